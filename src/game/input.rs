//! What a player does, and what a front end is asked to do about it.

use std::time::Duration;

use crate::vm::MoveCall;
use crate::world::Point;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Key(Key),
    /// A mouse button or a finger went down on this cell.
    Press(Point, Button),
    /// It has reached this one, and is still down.
    Drag(Point),
    /// It came up on this one.
    Release(Point),
    /// A click on this item of the page's list, or of its palette.
    Pick(usize),
    /// What a key may stand for. A front end with buttons can send these itself.
    Command(Command),
    Move(MoveCall),
    /// One of the six directions of a hex board.
    HexWay(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    /// A letter in lower case, with Ctrl held.
    Control(char),
    Arrow(Point),
    ShiftedArrow(Point),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    Home,
    PageUp,
    PageDown,
    F1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Main,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Undo,
    Redo,
    Restart,
    Hint,
    List,
    NextLevel,
    PreviousLevel,
    Levels,
    NewGame,
    Quit,
}

/// What the front end has to do after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// Draw the page again, and wait for input.
    Wait,
    /// Scroll the board this way.
    Pan(Point),
    /// Call [`Game::search`](super::Game::search), and have the host stop it after so long.
    Search(Duration),
    /// Let a show's program run on to its next step.
    Step,
    /// Run a show's program again from the start.
    Rerun,
    /// Call [`Levels::turn`](super::Levels::turn) with this, which is 1 or -1.
    Level(i64),
    /// Let the player pick from the [`Levels::menu`](super::Levels::menu).
    Menu,
    /// Call [`Levels::reseed`](super::Levels::reseed).
    NewGame,
    Quit,
}
