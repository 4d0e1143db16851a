//! Where a game starts, and the way from one level to the next.

use super::page::Message;
use super::timeline::Snapshot;
use crate::analysis::Needs;
use crate::ir::{GlobalRole, Program, Setup, Type};
use crate::source::{Code, Result, Sources};
use crate::vm::{Given, Host, Machine, Settings};

/// A program has levels if it uses an int `param` of this name.
const LEVEL: &str = "level";

/// Makes a machine with its engines. That is the work of `api`, which `game` may not import.
pub(crate) type MakeMachine = for<'a> fn(&'a Program, Settings, &'a mut dyn Host) -> Machine<'a>;

/// The levels of one program on one input, and the start of the level in hand.
#[derive(Clone)]
pub(crate) struct Levels<'p> {
    pub program: &'p Program,
    make: MakeMachine,
    settings: Settings,
    sources: Sources,
    start: Snapshot,
    /// The level's number, and what sets up another. `None` if there is no other.
    numbered: Option<(i64, Given)>,
    /// A faulty level that the player has been told of, and may now pass over.
    faulty: Option<i64>,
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
        let (mut machine, needs) = (make(program, settings, host), Levels::needs(program));
        machine.set_up(&needs, &given)?;
        let param = program.global_named(LEVEL).filter(|&id| {
            let is_number = program[id].role == GlobalRole::Param && program[id].ty == Type::Int;
            is_number && needs.steps.contains(&Setup::Global(id))
        });
        let numbered = param.map(|id| (machine.position().globals[id.0].int(), given));
        Ok(Levels { numbered, ..Levels::only(program, &machine, make) })
    }

    /// One level, which starts from the position of this machine of `program`.
    pub fn only(program: &'p Program, machine: &Machine, make: MakeMachine) -> Levels<'p> {
        let (settings, sources) = (machine.settings.clone(), machine.sources.clone());
        let start = Snapshot::of(machine);
        Levels { program, make, settings, sources, start, numbered: None, faulty: None }
    }

    /// A new machine, at the start of the level in hand.
    pub fn machine<'h>(&'h self, host: &'h mut dyn Host) -> Result<Machine<'h>> {
        let mut machine = (self.make)(self.program, self.settings.clone(), host);
        machine.sources = self.sources.clone();
        self.start.restore(&mut machine);
        machine.prepare_play().map(|()| machine)
    }

    pub fn number(&self) -> Option<i64> {
        self.numbered.as_ref().map(|&(number, _)| number)
    }

    /// Goes to the next level (`way` is 1) or the previous (-1), and gives whether it could. If
    /// there are levels, the `message` says why not. Fails only if the host stops it.
    pub fn turn(
        &mut self,
        way: i64,
        host: &mut dyn Host,
        message: &mut Option<Message>,
    ) -> Result<bool> {
        let Levels { program, make, settings, numbered, .. } = &*self;
        let Some((number, given)) = numbered else { return Ok(false) };
        let mut open = |number: i64| {
            let mut given = given.clone();
            given.settings.retain(|(name, _)| name != LEVEL);
            given.settings.push((LEVEL.to_owned(), number.to_string()));
            match Levels::open(program, settings.clone(), given, *make, host) {
                Err(error) if error.kind() == Code::Interrupted => Err(error),
                opened => Ok(opened),
            }
        };
        let passed = self.faulty.filter(|faulty| faulty.cmp(number) == way.cmp(&0));
        let wanted = passed.unwrap_or(*number).saturating_add(way);
        let error = match open(wanted)? {
            Ok(levels) => {
                *self = levels;
                return Ok(true);
            }
            Err(error) => error,
        };
        // No program says how many levels it has, so an error may only mean that they have run out.
        let is_faulty = error.kind() == Code::Input || open(wanted.saturating_add(way))?.is_ok();
        self.faulty = is_faulty.then_some(wanted);
        let note = if is_faulty {
            format!("cannot play level {wanted} (again skips it): {}", error.message())
        } else if error.kind() == Code::Run {
            format!("this is the {} level", if way > 0 { "last" } else { "first" })
        } else {
            error.message().to_owned()
        };
        *message = Some(Message::Note(note));
        Ok(false)
    }
}
