//! Hints: the solver's way to win, given out a move at a time.

use std::time::Duration;

use super::rivals::take_turns;
use crate::analysis::effects_of_playing;
use crate::source::Result;
use crate::vm::{Machine, MoveCall};

/// How long a hint is sought at first, and how many times longer after each search that ran out.
const FIRST_SEARCH: Duration = Duration::from_secs(5);
const GROWTH: u32 = 4;

#[derive(Default)]
pub(super) struct Hints {
    /// What is left of the way, last move first, for as long as the player keeps to it.
    way: Vec<MoveCall>,
    is_shown: bool,
    /// How many searches from this position have run out of time.
    pub timeouts: u32,
    /// Why this game has no hints.
    pub refusal: Option<&'static str>,
}

impl Hints {
    pub fn new(machine: &mut Machine) -> Result<Hints> {
        let program = machine.program;
        let refusal = if program.win.is_none() || effects_of_playing(program).random {
            Some("hints need a `win when`, and moves without `random`")
        } else {
            take_turns(machine)?
                .then_some("no hints: two sides take turns, and the solver would play both")
        };
        Ok(Hints { refusal, ..Hints::default() })
    }

    /// The move that is being hinted at, and how many are to go with it.
    pub fn shown(&self) -> Option<(&MoveCall, usize)> {
        self.way.last().filter(|_| self.is_shown).map(|call| (call, self.way.len()))
    }

    /// Shows the next move, if it is known. Gives whether it is.
    pub fn show(&mut self) -> bool {
        self.is_shown = !self.way.is_empty();
        self.is_shown
    }

    /// How long the next search may take.
    pub fn patience(&self) -> Duration {
        FIRST_SEARCH * GROWTH.saturating_pow(self.timeouts)
    }

    /// Leaves nothing to show if there is no way to win.
    pub fn search(&mut self, machine: &mut Machine) -> Result<()> {
        let (program, mut way) = (machine.program, machine.solve()?.calls);
        // A later move may name a piece that has yet to be spawned.
        let takes_piece = |call: &MoveCall| {
            program[program[call.id].function].parameter_types().any(|ty| ty.holds_piece())
        };
        way.truncate(1 + way.iter().skip(1).take_while(|call| !takes_piece(call)).count());
        way.reverse();
        self.way = way;
        Ok(())
    }

    /// The position has changed, by this move or else by undo, redo or restart.
    pub fn pass(&mut self, made: Option<&MoveCall>) {
        if self.way.pop().as_ref() != made {
            self.way.clear();
        }
        (self.is_shown, self.timeouts) = (false, 0);
    }
}
