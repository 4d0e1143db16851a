//! What each key means. A program's keys come first, and the commands make do with the rest.

use super::input::{Command, Input, Key};
use super::page::KeyHelp;
use crate::vm::MoveCall;

/// A command, its name, the letters that it has unless the program takes them, the letter that it
/// always has with Ctrl, and any other key.
type Binding = (Command, &'static str, &'static str, char, Option<Key>);

/// In the order of [`Command`].
const BINDINGS: [Binding; 8] = [
    (Command::Undo, "undo", "zu", 'z', Some(Key::Backspace)),
    (Command::Redo, "redo", "y", 'y', None),
    (Command::Restart, "restart", "r", 'r', Some(Key::Home)),
    (Command::Hint, "hint", "h?", 't', Some(Key::F1)),
    (Command::List, "moves", "m", 'o', Some(Key::Tab)),
    (Command::NextLevel, "level", "n]", 'n', Some(Key::PageDown)),
    (Command::PreviousLevel, "level", "p[", 'p', Some(Key::PageUp)),
    (Command::Quit, "quit", "q", 'd', None),
];

/// The program's keys.
#[derive(Default)]
pub(super) struct Keys(pub Vec<(char, MoveCall)>);

impl Keys {
    /// Turns a key that stands for a move or a command into that. Any other input stays as it is.
    pub fn translate(&self, input: Input) -> Input {
        let Input::Key(key) = input else { return input };
        if let Key::Char(letter) = key
            && let Some(call) = self.move_for(letter)
        {
            return Input::Move(call.clone());
        }
        let is_bound = |&(_, _, letters, control, other): &Binding| match key {
            Key::Char(letter) => letters.contains(letter.to_ascii_lowercase()),
            _ => key == Key::Control(control) || Some(key) == other,
        };
        BINDINGS.into_iter().find(is_bound).map_or(input, |(command, ..)| Input::Command(command))
    }

    /// The key to tell the player: the first letter that is free, or else the control key.
    pub fn name_of(&self, command: Command) -> String {
        let (_, _, letters, control, _) = BINDINGS[command as usize];
        let free = letters.chars().find(|&letter| self.move_for(letter).is_none());
        free.map_or_else(|| format!("ctrl-{control}"), String::from)
    }

    /// A command's key and name. The entry for the next level covers the previous one too.
    pub fn help(&self, command: Command) -> KeyHelp {
        let (mut key, (_, name, ..)) = (self.name_of(command), BINDINGS[command as usize]);
        if command == Command::NextLevel {
            key = format!("{key}/{}", self.name_of(Command::PreviousLevel));
        }
        (key, name.to_owned())
    }

    /// As `play` reads a key: in either case, unless both are declared. Space is never a move's.
    fn move_for(&self, key: char) -> Option<&MoveCall> {
        let is_alike = |own: char| own.to_lowercase().eq(key.to_lowercase());
        let exact = self.0.iter().find(|(own, _)| *own == key);
        let found = exact.or_else(|| self.0.iter().find(|(own, _)| is_alike(*own)));
        found.filter(|_| key != ' ').map(|(_, call)| call)
    }
}
