//! Each built-in once: its name, type, doc line, example and body.

mod declaration;

pub(crate) use declaration::*;

use crate::ir::BuiltinId;

/// The sections of the manual's page, each with its built-ins.
pub(crate) static SECTIONS: &[(&str, &[Builtin])] = &[];

pub(crate) fn all() -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
    let builtins = SECTIONS.iter().flat_map(|(_, builtins)| *builtins);
    builtins.enumerate().map(|(index, builtin)| (BuiltinId(index), builtin))
}

/// The overloads of a name, in the order in which the checker tries them.
pub(crate) fn named(name: &str) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
    all().filter(move |(_, builtin)| builtin.name == name)
}

pub(crate) fn get(id: BuiltinId) -> &'static Builtin {
    all().nth(id.0).expect("an id comes from the table").1
}
