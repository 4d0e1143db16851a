//! The objects of `--json`. `docs/cli.md` describes their fields, which never change.

use serde_json::{Value, json};

use super::console;
use crate::source::{Diagnostic, Result};
use crate::vm::SearchStats;

/// One line: an object of this `type`, with these fields.
pub(super) fn print(kind: &str, fields: Value) -> Result<()> {
    let mut object = serde_json::Map::from_iter([("type".to_owned(), kind.into())]);
    if let Value::Object(fields) = fields {
        object.extend(fields);
    }
    // JSON allows the control chars from U+007F on, and the line separators, but they would steer
    // a terminal or split the line.
    let mut line = String::new();
    for c in Value::Object(object).to_string().chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => {
                line += &format!("\\u{:04x}", c as u32)
            }
            _ => line.push(c),
        }
    }
    console::print(&(line + "\n"))
}

pub(super) fn print_diagnostic(diagnostic: &Diagnostic) -> Result<()> {
    print("diagnostic", diagnostic.to_json())
}

pub(super) fn searches(searches: &[SearchStats]) -> Value {
    searches
        .iter()
        .map(|search| json!({ "states": search.states, "bytes": search.bytes, "seconds": search.time.as_secs_f64() }))
        .collect()
}
