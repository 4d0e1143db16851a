//! One level on the screen, played or watched, from its start until the user leaves it.

use std::cell::RefCell;

use super::game::Game;
use super::keys::Command;
use super::player::Player;
use super::screen::{Message, Screen};
use super::show::{self, Pace};
use crate::ir::{GlobalId, Program};
use crate::source::{Result, Sources};
use crate::vm::{Host, Machine, Settings};
use crate::world::{Position, Value};

/// A position to play from, with all that a machine needs to take it up.
pub(super) struct Start<'a> {
    pub program: &'a Program,
    settings: Settings,
    sources: Sources,
    position: Position,
    generator: u64,
}

/// The level in hand, where the program has levels.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub number: i64,
    /// Sets a level up, to be the start of the next [`Exit::Restart`].
    pub load: &'a dyn Fn(i64) -> Result<()>,
}

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Quit,
    Restart,
}

/// What lasts from one level to the next.
pub(super) struct Stage<'a> {
    pub screen: &'a RefCell<Screen>,
    pub pace: Pace,
    /// For when the screen is gone: the moves made, or what a watched program printed.
    pub printed: String,
}

impl<'a> Stage<'a> {
    pub fn new(screen: &'a RefCell<Screen>) -> Stage<'a> {
        Stage { screen, pace: Pace::default(), printed: String::new() }
    }

    /// A game that is played leaves `start` at the position reached.
    pub fn perform(&mut self, start: &mut Start, level: Option<Level>) -> Result<Exit> {
        self.printed.clear();
        if start.program.moves.is_empty() {
            return show::watch(self, start, level);
        }
        let mut host = self.screen;
        let mut player = Player::new(Game::new(start.machine(&mut host)?)?, self.screen, level);
        let exit = player.run();
        if player.game.made > 0 {
            self.printed = format!("{}\n", player.game.moves());
        }
        *start = Start::of(start.program, &player.game.machine);
        exit
    }
}

impl<'a> Start<'a> {
    pub fn of(program: &'a Program, machine: &Machine) -> Start<'a> {
        Start {
            program,
            settings: machine.settings.clone(),
            sources: machine.sources.clone(),
            position: machine.position().clone(),
            generator: machine.generator,
        }
    }

    pub fn constant(&self, id: GlobalId) -> &Value {
        &self.position.globals[id.0]
    }

    pub fn machine<'h>(&self, host: &'h mut dyn Host) -> Result<Machine<'h>>
    where
        'a: 'h,
    {
        let mut machine = crate::api::machine(self.program, self.settings.clone(), host);
        machine.sources = self.sources.clone();
        self.hand_to(&mut machine);
        machine.prepare_play()?;
        Ok(machine)
    }

    pub fn hand_to(&self, machine: &mut Machine) {
        machine.reset(self.position.clone());
        machine.generator = self.generator;
    }
}

impl Level<'_> {
    /// For the next level or the previous. If the program refuses that one, `message` says why.
    pub fn leave(self, command: Command, message: &mut Message) -> Option<Exit> {
        let step = if command == Command::NextLevel { 1 } else { -1 };
        let loaded = (self.load)(self.number.saturating_add(step));
        let refused = loaded.map_err(|error| *message = Message::Note(error.message().to_owned()));
        refused.ok().map(|()| Exit::Restart)
    }
}
