//! What each key means. A program's keys come first, and the commands make do with the rest.

use super::input::{Command, Input, Key, Next};
use super::page::{ARROWS, Billing, KeyHelp};
use crate::vm::MoveCall;
use crate::world::Point;

/// A command, its name, the letters that it has unless the program takes them, the letter that it
/// always has with Ctrl, and any other key.
type Binding = (Command, &'static str, &'static str, char, Option<Key>);

/// In the order of [`Command`].
const BINDINGS: [Binding; 10] = [
    (Command::Undo, "undo", "zu", 'z', Some(Key::Backspace)),
    (Command::Redo, "redo", "y", 'y', None),
    (Command::Restart, "restart", "r", 'r', Some(Key::Home)),
    (Command::Hint, "hint", "h?", 't', Some(Key::F1)),
    (Command::List, "moves", "m", 'o', Some(Key::Tab)),
    (Command::NextLevel, "level", "n]", 'n', Some(Key::PageDown)),
    (Command::PreviousLevel, "level", "p[", 'p', Some(Key::PageUp)),
    (Command::Levels, "pick level", "g", 'g', None),
    (Command::NewGame, "new game", "nc", 'e', None),
    (Command::Quit, "quit", "q", 'd', None),
];

/// Keys for [`Point::HEXAGONAL`]: those around `s`, and those around 5 on the number pad.
const HEX_KEYS: [&str; 2] = ["dxzawe", "631479"];

#[derive(Default)]
pub(super) struct Keys {
    /// The program's own.
    pub moves: Vec<(char, MoveCall)>,
    /// In a logic puzzle, those that enter a value. Backspace then erases.
    pub values: Vec<char>,
    /// Whether six keys stand for the directions of a hex board.
    pub has_hex_ways: bool,
    pub billing: Billing,
}

impl Keys {
    /// Turns a key that stands for a move, a hex direction or a command into that. Any other input
    /// stays as it is.
    pub fn translate(&self, input: Input) -> Input {
        let Input::Key(key) = input else { return input };
        if self.enters(key) {
            return input;
        }
        if let Key::Char(letter) = key {
            if let Some(call) = self.move_for(letter) {
                return Input::Move(call.clone());
            }
            if let Some(index) = self.hex_keys().find_map(|it| it.find(letter.to_ascii_lowercase()))
            {
                return Input::HexWay(Point::HEXAGONAL[index]);
            }
        }
        let is_bound = |&(_, _, letters, control, other): &Binding| match key {
            Key::Char(letter) => letters.contains(letter.to_ascii_lowercase()),
            _ => key == Key::Control(control) || Some(key) == other,
        };
        // A letter with two meanings has the one that applies.
        let bound = BINDINGS.into_iter().filter(is_bound).map(|(command, ..)| command);
        bound.min_by_key(|&command| !self.applies(command)).map_or(input, Input::Command)
    }

    /// The keys for directions, as the player is told them.
    pub fn ways(&self) -> String {
        match self.hex_keys().next().map(|keys| keys.as_bytes()) {
            Some(keys) => [4, 5, 3, 0, 2, 1].iter().map(|&at| char::from(keys[at])).collect(),
            None => ARROWS.to_owned(),
        }
    }

    /// The commands that lead to another level or game, where there is one.
    pub fn onward(&self) -> impl Iterator<Item = Command> {
        [Command::NextLevel, Command::Levels, Command::NewGame]
            .into_iter()
            .filter(|&it| self.applies(it))
    }

    /// What a command that leaves the level asks of the front end.
    pub fn leaving(&self, command: Command) -> Next {
        match command {
            _ if !self.applies(command) => Next::Wait,
            Command::NextLevel => Next::Level(1),
            Command::PreviousLevel => Next::Level(-1),
            Command::Levels => Next::Menu,
            Command::NewGame => Next::NewGame,
            Command::Quit => Next::Quit,
            _ => Next::Wait,
        }
    }

    fn applies(&self, command: Command) -> bool {
        match command {
            Command::NextLevel | Command::PreviousLevel => self.billing.has_levels,
            Command::Levels => self.billing.has_menu,
            Command::NewGame => self.billing.has_new_games,
            _ => true,
        }
    }

    /// The sets of which the program takes no key.
    fn hex_keys(&self) -> impl Iterator<Item = &'static str> {
        let is_free = |keys: &&str| {
            keys.chars().all(|key| self.move_for(key).is_none() && !self.enters(Key::Char(key)))
        };
        HEX_KEYS.into_iter().filter(move |keys| self.has_hex_ways && is_free(keys))
    }

    /// The key to tell the player: the first letter that is free, or else the control key.
    pub fn name_of(&self, command: Command) -> String {
        let (_, _, letters, control, _) = BINDINGS[command as usize];
        let free = letters.chars().find(|&letter| matches!(self.translate(Input::Key(Key::Char(letter))), Input::Command(it) if it == command));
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

    fn enters(&self, key: Key) -> bool {
        let Key::Char(key) = key else { return key == Key::Backspace && !self.values.is_empty() };
        self.values.iter().any(|own| own.to_lowercase().eq(key.to_lowercase()))
    }

    /// As `play` reads a key: in either case, unless both are declared.
    fn move_for(&self, key: char) -> Option<&MoveCall> {
        let is_alike = |own: char| own.to_lowercase().eq(key.to_lowercase());
        let exact = self.moves.iter().find(|(own, _)| *own == key);
        let found = exact.or_else(|| self.moves.iter().find(|(own, _)| is_alike(*own)));
        found.map(|(_, call)| call)
    }
}
