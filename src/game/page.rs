//! What there is to show at one time. Where it goes is up to the front end.

use crate::world::{Bounds, Point, Scene};

/// How the arrow keys are written in a [`KeyHelp`].
pub(super) const ARROWS: &str = "←↑↓→";

/// Its texts may quote the program, so a front end must escape them.
pub(crate) struct Page<'a> {
    /// For beside the title, such as `3 moves`.
    pub facts: Vec<String>,
    pub scene: &'a Scene,
    pub cursor: Option<Point>,
    /// Where the moves in question are made, and where they go.
    pub lit: Vec<Point>,
    /// Whether the board has a cursor, or might have.
    pub is_pointed_at: bool,
    /// Whether seeing all of a large board matters more than seeing its letters.
    pub may_shrink: bool,
    pub message: Option<Message>,
    /// Things to pick from, and which is picked.
    pub list: Option<(&'a [String], usize)>,
    pub keys: Vec<KeyHelp>,
}

#[derive(Clone, Debug)]
pub(crate) enum Message {
    Note(String),
    Good(String),
    Bad(String),
}

/// A key, and what it does.
pub(crate) type KeyHelp = (String, String);

/// How much of the board the front end shows.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub cells: Bounds,
    /// Whether there is more to scroll to.
    pub is_partial: bool,
}

pub(super) fn key_help(key: &str, meaning: &str) -> KeyHelp {
    (key.to_owned(), meaning.to_owned())
}
