//! The objects of `--json`. `docs/cli.md` describes their fields, which never change.

use serde_json::{Value, json};

use super::console;
use crate::interp::SearchStats;
use crate::source::{Diagnostic, Result};

/// One line: an object of this `type`, with these fields.
pub(super) fn line(kind: &str, fields: Value) -> String {
    let mut object = serde_json::Map::from_iter([("type".to_owned(), kind.into())]);
    if let Value::Object(fields) = fields {
        object.extend(fields);
    }
    format!("{}\n", Value::Object(object))
}

pub(super) fn print(kind: &str, fields: Value) -> Result<()> {
    console::print(&line(kind, fields))
}

pub(super) fn print_diagnostic(diagnostic: &Diagnostic) -> Result<()> {
    print("diagnostic", diagnostic.to_json())
}

pub(super) fn searches(searches: &[SearchStats]) -> Value {
    searches
        .iter()
        .map(|search| json!({ "states": search.states, "bytes": search.bytes }))
        .collect()
}
