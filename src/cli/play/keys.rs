//! What each key means. A program's keys come first, and the screen makes do with the rest.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEventKind};

use super::screen::KeyHelp;
use crate::vm::MoveCall;
use crate::world::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Undo,
    Redo,
    Restart,
    Hint,
    List,
    NextLevel,
    PreviousLevel,
    Quit,
}

pub(super) enum Press {
    Move(MoveCall),
    Command(Command),
    Arrow(Point),
    ShiftedArrow(Point),
    Enter,
    Space,
    Escape,
}

/// A command has its letters unless the program takes them, and its control key always.
struct Binding {
    command: Command,
    name: &'static str,
    letters: &'static str,
    control: char,
    special: Option<KeyCode>,
}

const fn bind(
    command: Command,
    name: &'static str,
    letters: &'static str,
    control: char,
    special: Option<KeyCode>,
) -> Binding {
    Binding { command, name, letters, control, special }
}

/// In the order of [`Command`].
const BINDINGS: [Binding; 8] = [
    bind(Command::Undo, "undo", "zu", 'z', Some(KeyCode::Backspace)),
    bind(Command::Redo, "redo", "y", 'y', None),
    bind(Command::Restart, "restart", "r", 'r', Some(KeyCode::Home)),
    bind(Command::Hint, "hint", "h?", 't', Some(KeyCode::F(1))),
    bind(Command::List, "moves", "m", 'o', Some(KeyCode::Tab)),
    bind(Command::NextLevel, "level", "n]", 'n', Some(KeyCode::PageDown)),
    bind(Command::PreviousLevel, "level", "p[", 'p', Some(KeyCode::PageUp)),
    bind(Command::Quit, "quit", "q", 'd', None),
];

/// The program's keys.
#[derive(Default)]
pub(super) struct Keys(pub Vec<(char, MoveCall)>);

impl Keys {
    pub fn press(&self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Press> {
        let command = |is_it: &dyn Fn(&Binding) -> bool| {
            BINDINGS.iter().find(|binding| is_it(binding)).map(|it| Press::Command(it.command))
        };
        let arrow = match modifiers.contains(KeyModifiers::SHIFT) {
            true => Press::ShiftedArrow,
            false => Press::Arrow,
        };
        match code {
            KeyCode::Up => Some(arrow(Point::NORTH)),
            KeyCode::Right => Some(arrow(Point::EAST)),
            KeyCode::Down => Some(arrow(Point::SOUTH)),
            KeyCode::Left => Some(arrow(Point::WEST)),
            KeyCode::Enter => Some(Press::Enter),
            KeyCode::Esc => Some(Press::Escape),
            KeyCode::Char(' ') => Some(Press::Space),
            // Some terminals send these for Enter and Backspace.
            KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Some(Press::Enter),
            KeyCode::Char('h') if modifiers == KeyModifiers::CONTROL => {
                Some(Press::Command(Command::Undo))
            }
            KeyCode::Char(key) if modifiers == KeyModifiers::CONTROL => {
                command(&|it| it.control == key)
            }
            KeyCode::Char(key) => match self.move_for(key) {
                Some(call) => Some(Press::Move(call.clone())),
                None => command(&|it| it.letters.contains(key.to_ascii_lowercase())),
            },
            _ => command(&|it| it.special == Some(code)),
        }
    }

    /// The key to tell the player: the first letter that is free, or else the control key.
    pub fn name_of(&self, command: Command) -> String {
        let Binding { letters, control, .. } = BINDINGS[command as usize];
        let free = letters.chars().find(|&letter| self.move_for(letter).is_none());
        free.map_or_else(|| format!("ctrl-{control}"), String::from)
    }

    /// That of the next level tells of the previous too.
    pub fn help(&self, command: Command) -> KeyHelp {
        let mut key = self.name_of(command);
        if command == Command::NextLevel {
            key = format!("{key}/{}", self.name_of(Command::PreviousLevel));
        }
        (key, BINDINGS[command as usize].name.to_owned())
    }

    /// As `play` reads a key: in either case, unless both are declared.
    fn move_for(&self, key: char) -> Option<&MoveCall> {
        let is_alike = |own: char| own.to_lowercase().eq(key.to_lowercase());
        let exact = self.0.iter().find(|(own, _)| *own == key);
        exact.or_else(|| self.0.iter().find(|(own, _)| is_alike(*own))).map(|(_, call)| call)
    }
}

/// The way that a mouse wheel scrolls.
pub(super) fn scrolled(event: MouseEventKind) -> Option<Point> {
    match event {
        MouseEventKind::ScrollUp => Some(Point::NORTH),
        MouseEventKind::ScrollRight => Some(Point::EAST),
        MouseEventKind::ScrollDown => Some(Point::SOUTH),
        MouseEventKind::ScrollLeft => Some(Point::WEST),
        _ => None,
    }
}
