//! The objects of `--json`. `docs/cli.md` describes their fields, which never change.

use std::io::{self, BufWriter, Write};

use serde_core::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};

use super::files;
use crate::source::Result;
use crate::vm::SearchStats;

/// One line: an object of this `type`, with these fields.
pub(super) fn print(kind: &str, mut fields: Value) -> Result<()> {
    if let Value::Object(fields) = &mut fields {
        fields.shift_insert(0, "type".to_owned(), kind.into());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let written = fields.serialize(&mut Serializer::with_formatter(&mut out, Tame));
    let ended = written.map_err(io::Error::from).and_then(|()| writeln!(out));
    ended.and_then(|()| out.flush()).map_err(files::output_failure)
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

pub(super) fn searches(searches: &[SearchStats]) -> Value {
    let fields = |search: &SearchStats| {
        let seconds = search.time.as_secs_f64();
        json!({ "states": search.states, "bytes": search.bytes, "seconds": seconds })
    };
    searches.iter().map(fields).collect()
}
