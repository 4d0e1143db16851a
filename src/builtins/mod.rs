//! Each built-in once: its name, type, doc line, example and body. Also the bundled programs.

#[macro_use]
mod macros;

mod boxed;
pub(crate) mod bundled;
mod choices;
mod collections;
mod cuts;
mod declaration;
mod files;
mod grids;
mod hexes;
mod logic;
mod numbers;
mod ordering;
#[cfg(test)]
mod page;
mod play;
mod regexes;
mod searches;
mod sets;
mod shapes;
mod signature;
#[cfg(test)]
mod tests;
mod texts;
mod tuples;

pub(crate) use choices::{first_choice, next_choice};
pub(crate) use collections::{no_items_for, unzipped};
pub(crate) use declaration::*;
pub(crate) use grids::listable_bounds;

use crate::ir::{BuiltinId, Special};
use crate::world::{List, Value};

/// The sections of the manual's page, each with its built-ins.
pub(crate) static SECTIONS: &[(&str, &[Builtin])] = &[
    ("Grids", grids::ALL),
    ("Shapes", shapes::ALL),
    ("Cutting and joining", cuts::ALL),
    ("Hex grids", hexes::ALL),
    ("Searching a grid", searches::ALL),
    ("Puzzle files", files::ALL),
    ("Lists, sets and maps", collections::ALL),
    ("Combining sets and maps", sets::ALL),
    ("Choices", choices::ALL),
    ("Text", texts::ALL),
    ("Regular expressions", regexes::ALL),
    ("Numbers and points", numbers::ALL),
    ("Tuples of ints", tuples::ALL),
    ("Pieces and play", play::ALL),
    ("Logic puzzles", logic::ALL),
];

/// Those that a program can name come first.
fn table() -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
    let all = SECTIONS.iter().flat_map(|(_, builtins)| *builtins).chain(ordering::ALL);
    (0..).zip(all).map(|(index, it)| (BuiltinId { index, special: it.special }, it))
}

/// All that a program can name.
pub(crate) fn all() -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
    table().take(SECTIONS.iter().map(|(_, builtins)| builtins.len()).sum())
}

/// The built-in that some form of the language stands for, whatever names the program declares.
pub(crate) fn special(special: Special) -> BuiltinId {
    table().map(|(id, _)| id).find(|id| id.special == Some(special)).expect("it is declared")
}

/// The overloads of a name, in the order in which the checker tries them.
pub(crate) fn named(name: &str) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
    all().filter(move |(_, builtin)| builtin.name == name)
}

pub(crate) fn get(id: BuiltinId) -> &'static Builtin {
    let all = SECTIONS.iter().flat_map(|(_, builtins)| *builtins);
    all.chain(ordering::ALL).nth(id.index).expect("an id comes from the table")
}

/// What `stamp`, `union` or `difference` would change in its first argument, if making those changes
/// one by one is quicker than a copy.
pub(crate) fn few_changes(args: &[Value]) -> Option<List> {
    match args {
        [Value::Set(whole), Value::Set(part)] if part.len() <= whole.len() => {
            Some(part.listed(false))
        }
        [Value::Grid(g), Value::Grid(shape), p] if shapes::is_small_beside(shape, g) => {
            shapes::stamped_cells(g, shape, p.point())
        }
        _ => None,
    }
}
