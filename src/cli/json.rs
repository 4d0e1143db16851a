//! The objects of `--json`. `docs/cli.md` describes their fields, which never change.

use std::io::{self, Write};

use serde_core::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};

/// One line: an object of this `type`, with these fields.
pub(super) fn write(out: &mut dyn Write, kind: &str, mut fields: Value) -> io::Result<()> {
    if let Value::Object(fields) = &mut fields {
        fields.shift_insert(0, "type".to_owned(), kind.into());
    }
    fields.serialize(&mut Serializer::with_formatter(&mut *out, Tame))?;
    writeln!(out)
}

/// JSON allows the control chars from U+007F on, and the line separators, but they would steer a
/// terminal or split the line.
struct Tame;

impl Formatter for Tame {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let is_wild = |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}');
        text.split_inclusive(is_wild).try_for_each(|part| match part.char_indices().next_back() {
            Some((at, c)) if is_wild(c) => write!(out, "{}\\u{:04x}", &part[..at], c as u32),
            _ => out.write_all(part.as_bytes()),
        })
    }
}
