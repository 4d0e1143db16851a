//! What there is to show at one time. Where it goes is up to the front end.

use crate::world::{Bounds, Point, Scene};

/// How the arrow keys are written in a [`KeyHelp`].
pub(super) const ARROWS: &str = "←↑↓→";

/// The left and right arrows leap over so many items of a list.
const LIST_LEAP: i64 = 10;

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
    /// In a logic puzzle, what a click can enter at the cursor.
    pub palette: Vec<String>,
    pub keys: Vec<KeyHelp>,
}

impl<'a> Page<'a> {
    /// For a board that is only looked at.
    pub(super) fn showing(scene: &'a Scene, facts: Vec<String>) -> Page<'a> {
        Page {
            facts,
            scene,
            cursor: None,
            lit: vec![],
            is_pointed_at: false,
            may_shrink: true,
            message: None,
            list: None,
            palette: vec![],
            keys: vec![],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Message {
    Note(String),
    Good(String),
    Bad(String),
}

/// What a page says of the level in hand, and which ways lead to another.
#[derive(Clone, Default)]
pub(crate) struct Billing {
    pub facts: Vec<String>,
    pub has_levels: bool,
    /// Whether it is known which levels there are, so that they can be listed.
    pub has_menu: bool,
    /// Whether another seed gives another game.
    pub has_new_games: bool,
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

/// Where an arrow key leads in a list of `length` items.
pub(super) fn moved_in_list(picked: usize, way: Point, length: usize) -> usize {
    picked.saturating_add_signed((way.y + LIST_LEAP * way.x) as isize).min(length - 1)
}
