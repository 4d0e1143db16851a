//! The loop that runs register code.

use smallvec::SmallVec;

use super::Machine;
use super::code::{Extent, Op, Operand, Routine, Target};
use super::operations::Then;
use super::perform::perform;
use super::state::Words;
use crate::ir::FunctionId;
use crate::source::Result;
use crate::world::Value;

pub(super) const FUEL_FOR_A_CALL: usize = 2;

/// Where the loop goes on after a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Jump,
    /// Wherever the frame that is now on top says.
    Unwound,
    /// Back to the native code that started the loop.
    Halt,
}

impl Flow {
    #[inline]
    pub fn jump_if(condition: bool) -> Flow {
        if condition { Flow::Jump } else { Flow::Next }
    }
}

impl Machine<'_> {
    /// On an error the frames stay, each with its place, for the chain of calls.
    pub(super) fn execute(&mut self, floor: usize) -> Result<()> {
        'frames: while self.state.stack.frames.len() > floor {
            if self.state.stack.top().routine.tier.is_due() {
                match self.run_natively()? {
                    Flow::Halt => return Ok(()),
                    Flow::Unwound => continue,
                    Flow::Next | Flow::Jump => {}
                }
            }
            let frame = self.state.stack.top();
            let (first, tier) = (frame.first, std::ptr::from_ref(&frame.routine.tier));
            let mut next = first.wrapping_add(frame.next as usize);
            // SAFETY: `w` is asked only for what ops name, and is taken anew after each call or task.
            let mut w = unsafe { Words::of(&mut self.state.stack) };

            macro_rules! save_place {
                () => {
                    self.state.stack.top().next =
                        ((next.addr() - first.addr()) / size_of::<Op>()) as Target
                };
            }
            macro_rules! go_to {
                ($target:expr) => {{
                    let from = std::mem::replace(&mut next, first.wrapping_add($target as usize));
                    // Keeps this a branch: a conditional move would make the next op wait.
                    std::hint::black_box(());
                    // SAFETY: the frame keeps its routine.
                    if next < from && unsafe { &*tier }.is_due() {
                        save_place!();
                        continue 'frames;
                    }
                }};
            }

            let error = loop {
                // SAFETY: the frame keeps its routine, and that is verified: every target is the
                // index of an op, and the last op never falls through.
                let op = unsafe { &*next };
                next = next.wrapping_add(1);
                match self.state.operate(w, op) {
                    Err(error) => break error,
                    Ok(Then::Next) => {}
                    Ok(Then::Jump(target)) => go_to!(target),
                    Ok(Then::Call(function, window, wanted)) => {
                        save_place!();
                        self.enter(function, window, wanted)?;
                        continue 'frames;
                    }
                    Ok(Then::Return) => {
                        self.state.stack.pop();
                        continue 'frames;
                    }
                    Ok(Then::Perform(task, target)) => {
                        save_place!();
                        match perform(self, task)? {
                            Flow::Next => {}
                            Flow::Jump => go_to!(target),
                            Flow::Unwound => continue 'frames,
                            Flow::Halt => return Ok(()),
                        }
                        w = unsafe { Words::of(&mut self.state.stack) };
                    }
                }
            };
            save_place!();
            return Err(error);
        }
        Ok(())
    }

    /// Begins a call. Gives false if a fast path has made it, so that there is no new frame.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        function: FunctionId,
        window: Extent,
        wanted: bool,
    ) -> Result<bool> {
        self.state.spend(FUEL_FOR_A_CALL)?;
        let routine = self.routine(function);
        if routine.is_offered && self.call_without_frame(&routine, window)? {
            return Ok(false);
        }
        self.state.stack.push(routine, window, wanted).map(|()| true)
    }

    /// Offers a call whose arguments lie in the registers from `window` on. If a fast path makes it,
    /// the result is left where a frame would have left it.
    #[inline(never)]
    fn call_without_frame(&mut self, routine: &Routine, window: Extent) -> Result<bool> {
        let in_window = |parameter| match parameter {
            Operand::Word(word) => Operand::Word(window.words + word),
            Operand::Pair(first) => Operand::Pair(window.words + first),
            Operand::Boxed(boxed) => Operand::Boxed(window.values + boxed),
            other => other,
        };
        let arg = |&parameter| self.state.get(in_window(parameter));
        let result = match &routine.parameters[..] {
            [] => self.offer_call(routine.owner, &[]),
            [only] => self.offer_call(routine.owner, &[arg(only)]),
            all => self
                .offer_call(routine.owner, &all.iter().map(arg).collect::<SmallVec<[Value; 4]>>()),
        };
        let Some(result) = result? else { return Ok(false) };
        for &parameter in &routine.parameters {
            if let boxed @ Operand::Boxed(_) = in_window(parameter) {
                self.state.stack.put(boxed, Value::NOTHING);
            }
        }
        self.state.stack.set_word(window.words, result);
        Ok(true)
    }
}
