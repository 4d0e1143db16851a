//! From the input to the starting position.

use std::rc::Rc;

use hashbrown::HashMap;

use super::given::{first_value, settable};
use super::keys::Keyboard;
use super::{Given, Machine, legend};
use crate::analysis::Needs;
use crate::formats::input::Reader;
use crate::ir::{FunctionId, GlobalRole, Setup};
use crate::source::{Result, Source};

impl Machine<'_> {
    /// Reads the input and runs the steps that `needs` lists, then `start` if it says so. It is
    /// called once, before any code is compiled, and may be given a position by `reset`.
    pub fn set_up(&mut self, needs: &Needs, given: &Given) -> Result<()> {
        self.set_up_and_measure(needs, given).map(drop)
    }

    /// The same, and gives how many bytes of the input were read.
    pub fn set_up_and_measure(&mut self, needs: &Needs, given: &Given) -> Result<usize> {
        try_set_up(self, needs, given).map_err(|error| error.with_sources(&self.sources))
    }

    /// Evaluates `legend` and `keys`; `set_up` does so itself whenever it makes the position.
    pub fn prepare_play(&mut self) -> Result<()> {
        legend::evaluate(self)?;
        self.keyboard = Rc::new(Keyboard::new(self).map_err(|it| it.with_sources(&self.sources))?);
        Ok(())
    }
}

fn try_set_up(machine: &mut Machine, needs: &Needs, given: &Given) -> Result<usize> {
    let mut settings = HashMap::new();
    for (name, text) in &given.settings {
        settings.insert(settable(machine, name)?, text);
    }
    let input = given.input.clone().unwrap_or_else(|| Source::new("input", ""));
    let mut reader = Reader::new(&input, machine.sources.add(input.clone()));
    let mut unread = machine.program.inputs.len();
    for &step in &needs.steps {
        if step.function(machine.program).is_some_and(|it| machine.program[it].effects.uses_keys) {
            machine.keyboard = Rc::new(Keyboard::new(machine)?);
        }
        match step {
            Setup::Global(id) => {
                let value = first_value(machine, id, settings.get(&id).copied(), &mut reader)?;
                machine.state.world.define(id, value);
                if machine.program.fills.contains(&id) {
                    machine.check_fill(id)?;
                }
                if machine.program[id].role == GlobalRole::Input {
                    unread -= 1;
                    // What is left over explains a misread better than what it leads to.
                    if unread == 0 && needs.whole_input {
                        reader.finish()?;
                    }
                }
            }
            Setup::Board(function) => set_up_board(machine, function)?,
            Setup::Place(_, function) => drop(machine.call(function, &[])?),
        }
    }
    if needs.whole_input {
        reader.finish()?;
    }
    if needs.position {
        machine.prepare_play()?;
        machine.program.start.map(|start| machine.call(start, &[])).transpose()?;
        machine.open_cells()?;
        super::marks::read_marks(machine)?;
    }
    Ok(reader.bytes_read())
}

fn set_up_board(machine: &mut Machine, function: FunctionId) -> Result<()> {
    let board = machine.call(function, &[])?.into_grid();
    board.sound()?;
    legend::evaluate(machine)?;
    legend::lift(machine, board)
}
