//! The list from which a player picks a level.

use super::input::{Command, Input, Key};
use super::keys::Keys;
use super::page::{Message, Page, key_help, moved_in_list};
use crate::source::plural;
use crate::world::Scene;

pub(crate) struct Menu {
    numbers: Vec<i64>,
    names: Vec<String>,
    picked: usize,
    /// The number that is being typed.
    typed: i64,
}

/// What the player has made of the list.
pub(crate) enum Verdict {
    Undecided,
    Level(i64),
    Closed,
    Quit,
}

impl Menu {
    /// A level is its number, its title, and the fewest moves in which it has been won.
    pub(super) fn new(levels: Vec<(i64, Option<&str>, Option<usize>)>, picked: usize) -> Menu {
        let name = |&(number, title, won): &(i64, Option<&str>, Option<usize>)| {
            let name = title.map_or(format!("level {number}"), |it| format!("{number}. {it}"));
            name + &won.map(|it| format!(" (won in {})", plural(it, "move"))).unwrap_or_default()
        };
        let numbers = levels.iter().map(|level| level.0).collect();
        Menu { numbers, names: levels.iter().map(name).collect(), picked, typed: 0 }
    }

    pub fn answer(&mut self, input: Input) -> Verdict {
        let typed = std::mem::take(&mut self.typed);
        match Keys::default().translate(input) {
            Input::Key(Key::Enter | Key::Char(' ')) => return self.take(self.picked),
            Input::Pick(index) => return self.take(index),
            Input::Key(Key::Escape) | Input::Command(Command::Levels) => return Verdict::Closed,
            Input::Command(Command::Quit) => return Verdict::Quit,
            Input::Key(Key::Arrow(way)) => {
                self.picked = moved_in_list(self.picked, way, self.names.len());
            }
            Input::Key(Key::Char(letter)) if let Some(digit) = letter.to_digit(10) => {
                let longer = typed.saturating_mul(10).saturating_add(digit.into());
                let place =
                    |number| Some((number, self.numbers.iter().position(|&it| it == number)?));
                (self.typed, self.picked) =
                    place(longer).or(place(digit.into())).unwrap_or((0, self.picked));
            }
            _ => {}
        }
        Verdict::Undecided
    }

    /// `scene` is what the player leaves behind.
    pub fn page<'a>(&'a self, scene: &'a Scene, facts: Vec<String>) -> Page<'a> {
        let keys = [("↑↓/number", "pick"), ("enter", "play"), ("esc", "back")];
        let keys = keys.into_iter().map(|(key, meaning)| key_help(key, meaning));
        Page {
            message: Some(Message::Note("pick a level".into())),
            list: Some((&self.names, self.picked)),
            keys: keys.chain([Keys::default().help(Command::Quit)]).collect(),
            ..Page::showing(scene, facts)
        }
    }

    fn take(&self, index: usize) -> Verdict {
        self.numbers.get(index).map_or(Verdict::Undecided, |&number| Verdict::Level(number))
    }
}
