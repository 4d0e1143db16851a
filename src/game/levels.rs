//! Where a game starts, the way from one level to the next, and which of them have been won.

use std::collections::BTreeMap;

use super::catalog::{Catalog, MakeMachine};
use super::menu::Menu;
use super::page::{Billing, Message};
use super::timeline::Snapshot;
use crate::analysis::Needs;
use crate::ir::{self, Program};
use crate::source::{Code, Result, Sources, plural};
use crate::vm::{Given, Host, Machine, Settings};
use crate::world::List;

/// The list of levels reaches so far to either side of the one in hand.
const MENU_REACH: usize = 5000;

/// The levels of one program, and the start of the level in hand.
#[derive(Clone)]
pub(crate) struct Levels<'p> {
    pub program: &'p Program,
    make: MakeMachine,
    settings: Settings,
    sources: Sources,
    start: Snapshot,
    /// What set up the level in hand. `None` if it is a position that was handed over.
    given: Option<Given>,
    /// All the levels, and the number of the one in hand. `None` if there is no other.
    numbered: Option<(Catalog<'p>, i64)>,
    /// A faulty level that the player has been told of, and may now pass over.
    faulty: Option<i64>,
    /// For each level that has been won, the fewest moves that it took.
    wins: BTreeMap<i64, usize>,
}

/// Which level was in hand, in terms that another version of the program can follow.
pub(crate) struct Bookmark {
    pub number: i64,
    pub title: Option<String>,
}

impl<'p> Levels<'p> {
    /// What must be set up to play a program, or to watch one that has no moves.
    pub fn needs(program: &Program) -> Needs {
        if program.moves.is_empty() { Needs::everything(program) } else { Needs::of_play(program) }
    }

    /// Sets up the level that `given` asks for.
    pub fn open(
        program: &'p Program,
        settings: Settings,
        given: Given,
        make: MakeMachine,
        host: &mut dyn Host,
    ) -> Result<Levels<'p>> {
        let needs = Levels::needs(program);
        let catalog =
            Catalog::of(program, &given, &needs, &mut make(program, settings.clone(), host))?;
        let mut machine = make(program, settings, host);
        machine.set_up(&needs, &given)?;
        let number = catalog.as_ref().map(|catalog| catalog.number_of(&given, &machine));
        let numbered = catalog.zip(number);
        Ok(Levels { given: Some(given), numbered, ..Levels::only(program, &machine, make) })
    }

    /// One level, which starts from the position of this machine of `program`.
    pub fn only(program: &'p Program, machine: &Machine, make: MakeMachine) -> Levels<'p> {
        let (settings, sources) = (machine.settings.clone(), machine.sources.clone());
        let (start, (given, numbered, faulty, wins)) = (Snapshot::of(machine), Default::default());
        Levels { program, make, settings, sources, start, given, numbered, faulty, wins }
    }

    /// A new machine, at the start of the level in hand.
    pub fn machine<'h>(&'h self, host: &'h mut dyn Host) -> Result<Machine<'h>> {
        let mut machine = (self.make)(self.program, self.settings.clone(), host);
        machine.sources = self.sources.clone();
        self.start.restore(&mut machine);
        machine.prepare_play().map(|()| machine)
    }

    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    pub fn billing(&self) -> Billing {
        let level = self.numbered.as_ref().map(|(catalog, number)| {
            let last = catalog.numbers().and_then(|numbers| numbers.iter().next_back());
            let last = last.map(|last| format!(" of {}", last.int())).unwrap_or_default();
            let title = catalog.title(*number).map(|title| format!(": {title}"));
            format!("level {number}{last}{}", title.unwrap_or_default())
        });
        let is_random = self.program.functions.iter().any(|function| function.effects.random);
        let seed = (is_random && self.seed() != 0).then(|| format!("seed {}", self.seed()));
        Billing {
            has_levels: level.is_some(),
            has_menu: self.place().is_some(),
            has_new_games: is_random && self.given.is_some(),
            facts: level.into_iter().chain(seed).collect(),
        }
    }

    /// Starts the level in hand again, with the next seed. Gives whether it could.
    pub fn reseed(&mut self, host: &mut dyn Host, message: &mut Option<Message>) -> Result<bool> {
        let Some(given) = self.given.clone() else { return Ok(false) };
        let seed = self.seed().wrapping_add(1);
        let outcome = self.set_up(given, seed, host)?;
        *message = outcome.as_ref().err().map(|error| {
            Message::Note(format!("cannot play with seed {seed}: {}", error.message()))
        });
        Ok(outcome.is_ok())
    }

    /// Goes to the next level (`way` is 1) or the previous (-1), and gives whether it could. If
    /// there are levels, the `message` says why not. Fails only if the host stops it.
    pub fn turn(
        &mut self,
        way: i64,
        host: &mut dyn Host,
        message: &mut Option<Message>,
    ) -> Result<bool> {
        let Some((catalog, number)) = self.numbered.clone() else { return Ok(false) };
        let from = self.faulty.filter(|faulty| faulty.cmp(&number) == way.cmp(&0));
        let from = from.unwrap_or(number);
        let the_end = format!("this is the {} level", if way > 0 { "last" } else { "first" });
        let Some(wanted) = catalog.neighbour(from, way) else {
            let beyond = format!("there is no level {}", from.saturating_add(way));
            let note = if from == number { format!("{beyond}; {the_end}") } else { beyond };
            *message = Some(Message::Note(note));
            return Ok(false);
        };
        let Err(error) = self.open_level(wanted, host)? else { return Ok(true) };
        // Where nothing says how many levels there are, an error may mean that they have run out.
        let is_faulty = catalog.numbers().is_some()
            || error.kind() == Code::Input
            || self.clone().open_level(wanted.saturating_add(way), host)?.is_ok();
        self.faulty = is_faulty.then_some(wanted);
        *message = Some(Message::Note(match error.kind() {
            _ if is_faulty => {
                format!("cannot play level {wanted} (again skips it): {}", error.message())
            }
            Code::Run => the_end,
            _ => error.message().to_owned(),
        }));
        Ok(false)
    }

    /// Goes to the level that was picked from the [`Menu`]; otherwise as [`Levels::turn`].
    pub fn jump(
        &mut self,
        number: i64,
        host: &mut dyn Host,
        message: &mut Option<Message>,
    ) -> Result<bool> {
        let Err(error) = self.open_level(number, host)? else { return Ok(true) };
        *message = Some(Message::Note(format!("cannot play level {number}: {}", error.message())));
        Ok(false)
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        let &(ref catalog, number) = self.numbered.as_ref()?;
        Some(Bookmark { number, title: catalog.title(number).map(String::from) })
    }

    /// Goes to the level of that title, or else of that number. Gives whether there is one.
    pub fn return_to(&mut self, bookmark: &Bookmark, host: &mut dyn Host) -> Result<bool> {
        let Some((catalog, current)) = &self.numbered else { return Ok(false) };
        let has_title = |level: &ir::Level| Some(&*level.title) == bookmark.title.as_deref();
        let titled = self.program.levels.iter().position(has_title);
        let number = titled.map_or(bookmark.number, |index| index as i64 + 1);
        let is_listed =
            |all: &List| catalog.place_of(number).is_some_and(|place| place < all.len());
        if number == *current {
            Ok(true)
        } else if catalog.numbers().is_none_or(is_listed) {
            self.open_level(number, host)?.map(|()| true)
        } else {
            Ok(false)
        }
    }

    /// Notes that the level in hand is won. If that ends the game, gives the closing words.
    pub fn win(&mut self, moves: usize) -> Option<String> {
        let (catalog, number) = self.numbered.as_ref()?;
        self.wins.entry(*number).and_modify(|best| *best = moves.min(*best)).or_insert(moves);
        let (won, all) = (self.wins.len(), catalog.numbers()?.len());
        if won == all {
            return Some(format!(
                "the end: every level is won, in {}",
                plural(self.wins.values().sum(), "move")
            ));
        }
        let is_last = catalog.neighbour(*number, 1).is_none();
        is_last.then(|| format!("the end, with {won} of {all} levels won"))
    }

    /// The levels to pick from, if it is known which there are.
    pub fn menu(&self) -> Option<Menu> {
        let ((catalog, _), place) = (self.numbered.as_ref()?, self.place()?);
        let (all, first) = (catalog.numbers()?, place.saturating_sub(MENU_REACH));
        let near = first..all.len().min(place.saturating_add(MENU_REACH));
        let entries = near.map(|index| all.get(index).int());
        let entries = entries.map(|it| (it, catalog.title(it), self.wins.get(&it).copied()));
        Some(Menu::new(entries.collect(), place - first))
    }

    fn place(&self) -> Option<usize> {
        self.numbered.as_ref().and_then(|(catalog, number)| catalog.place_of(*number))
    }

    fn open_level(&mut self, number: i64, host: &mut dyn Host) -> Result<Result<()>> {
        let Some((catalog, _)) = self.numbered.clone() else { return Ok(Ok(())) };
        let outcome = self.set_up(catalog.level(number).given, self.seed(), host)?;
        Ok(outcome.map(|()| (self.numbered, self.faulty) = (Some((catalog, number)), None)))
    }

    /// The outer error is the host's, and the inner the program's. Neither changes anything.
    fn set_up(&mut self, given: Given, seed: u64, host: &mut dyn Host) -> Result<Result<()>> {
        let settings = Settings { seed, ..self.settings.clone() };
        let mut machine = (self.make)(self.program, settings.clone(), host);
        match machine.set_up(&Levels::needs(self.program), &given) {
            Err(error) if error.kind() == Code::Interrupted => return Err(error),
            Err(error) => return Ok(Err(error)),
            Ok(()) => {}
        }
        (self.start, self.sources) = (Snapshot::of(&machine), machine.sources.clone());
        (self.settings, self.given) = (settings, Some(given));
        Ok(Ok(()))
    }
}
