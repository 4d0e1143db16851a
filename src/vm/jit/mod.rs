//! Native code for hot routines, made by Cranelift: a tier over the same register code.
//!
//! The VM's frames stay the only record of a run. Native code keeps every register where the VM
//! keeps it, so either tier can take over from the other between any two ops:
//!
//! ```text
//! Add w1 w1 w2     load w1 and w2, unless the block has them; add; on overflow, hand back to the
//!                  VM at this op, which then words the error; else store w1
//! Cell w3 w4:5     read the byte if it lies within the edges; else call the VM's code for the op
//! Insert …         call the VM's code for the op
//! ```
//!
//! So an op has one meaning, in `vm::operations`, and what is inline here is only its common case.
//!
//! | file | holds |
//! |---|---|
//! | `translate.rs` | a routine's blocks, registers and loops |
//! | `calls.rs` | a call from one native routine to another |
//! | `arithmetic.rs`, `collections.rs`, `tables.rs`, `values.rs`, `pieces.rs`, `texts.rs` | the ops that are inline |
//! | `helpers.rs` | what native code calls in the VM |
//! | `layout.rs` | where it finds things in memory |

mod arithmetic;
mod calls;
mod collections;
mod helpers;
mod layout;
mod pieces;
mod tables;
mod texts;
mod translate;
mod values;

use std::cell::Cell;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::Machine;
use super::code::{Op, Routine, Target};
use super::execute::Flow;
use crate::ir::FunctionId;
use crate::source::{Diagnostic, Result, limits};
pub(super) use helpers::{Exit, OpHelper};
use layout::Layout;

/// A routine is compiled once its calls and loops have taken about three times as long as that will:
/// after so many of them, and so many more for each op.
const HEAT: u32 = 20_000;
const HEAT_FOR_AN_OP: u32 = 1000;
/// A few that turn out not to be worth it cost a run some milliseconds. After so many, each has to
/// wait this many times as long.
const EAGER_ROUTINES: usize = 8;
const PATIENCE: u32 = 4;
/// Cranelift cannot be stopped, so it gets no routine that would take it long.
const MOST_OPS: usize = 10_000;

/// How many native routines may run, each inside the last. The VM's own frames are on the heap.
const MOST_NESTED: usize = 200;

/// Runs the top frame from one of its ops. If that returns, it leaves the frame to be popped.
type Code = unsafe extern "C" fn(&mut Machine, Target) -> Exit;

/// A routine's way to native code.
#[derive(Default)]
pub(super) struct Tier {
    /// The calls and rounds of loops until the VM next asks for native code.
    countdown: Cell<u32>,
    code: Cell<Option<Code>>,
    /// Whether the countdown is over, or has only not begun.
    has_counted: Cell<bool>,
}

impl Tier {
    #[inline(always)]
    pub fn is_native(&self) -> bool {
        self.code.get().is_some()
    }

    /// Counts a call or a round of a loop. Gives whether to ask for native code.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.countdown.get().checked_sub(1).map(|left| self.countdown.set(left)).is_none()
    }
}

#[derive(Default)]
pub(super) struct Jit {
    /// Made for the first hot routine. `Some(None)` if this machine cannot run native code.
    backend: Option<Option<Backend>>,
    /// Why native code has stopped with [`Exit::Failed`].
    error: Option<Diagnostic>,
    /// With so many frames, a call goes back through the VM's loop. There is room for them.
    ceiling: usize,
    /// The function of each routine that has been compiled.
    pub compiled: Vec<FunctionId>,
}

struct Backend {
    module: Option<JITModule>,
    layout: Layout,
}

impl Machine<'_> {
    /// Runs the top frame as native code, if it is hot. `Flow::Next` if the VM is to go on with the
    /// frame that is then on top.
    #[inline(always)]
    pub(super) fn run_natively(&mut self) -> Result<Flow> {
        let Some(code) = self.native_code() else { return Ok(Flow::Next) };
        let (entry, frames) = (self.state.stack.top().next, &mut self.state.stack.frames);
        frames.reserve(MOST_NESTED);
        let ceiling = limits::CALL_DEPTH.most.min(frames.len() + MOST_NESTED);
        let outer = std::mem::replace(&mut self.jit.ceiling, ceiling);
        // SAFETY: the code is that of the top frame's routine, and it takes any entry.
        let exit = unsafe { code(self, entry) };
        self.jit.ceiling = outer;
        match exit {
            Exit::Interpret => Ok(Flow::Next),
            Exit::Halt => Ok(Flow::Halt),
            Exit::Failed => Err(self.jit.error.take().expect("a helper has left it there")),
            Exit::Next => {
                self.state.stack.pop();
                Ok(Flow::Unwound)
            }
            Exit::Jump | Exit::Unwound => Ok(Flow::Unwound),
        }
    }

    /// For the top frame, whose countdown has run out. Native code notes no reads.
    #[inline(always)]
    fn native_code(&mut self) -> Option<Code> {
        let code = self.state.stack.top().routine.tier.code.get();
        code.or_else(|| self.warm_up()).filter(|_| !self.state.reads.is_on)
    }

    #[cold]
    fn warm_up(&mut self) -> Option<Code> {
        let routine = self.state.stack.top().routine.clone();
        let (tier, ops) = (&routine.tier, routine.ops.len());
        if !self.settings.fast_paths || ops > MOST_OPS {
            tier.countdown.set(u32::MAX);
        } else if !tier.has_counted.replace(true) && !self.settings.compiles_at_once {
            let patience = if self.jit.compiled.len() < EAGER_ROUTINES { 1 } else { PATIENCE };
            tier.countdown.set(patience * (HEAT + HEAT_FOR_AN_OP * ops as u32));
        } else {
            let code = self.compile_natively(&routine);
            self.jit.compiled.extend(code.map(|_| routine.owner));
            tier.code.set(code);
            tier.countdown.set(if code.is_some() { 0 } else { u32::MAX });
        }
        tier.code.get()
    }

    fn compile_natively(&mut self, routine: &Routine) -> Option<Code> {
        if self.jit.backend.is_none() {
            self.jit.backend = Some(Backend::new(self));
        }
        let Backend { module: Some(module), layout } = self.jit.backend.as_mut()?.as_mut()? else {
            return None;
        };
        let (mut context, target) = (module.make_context(), module.target_config());
        let scratch = &mut FunctionBuilderContext::new();
        translate::routine(
            routine,
            &self.compiled.functions,
            &self.state.stack.constants,
            layout,
            &mut context.func,
            scratch,
            target,
        );
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}\n{}", routine.listing(self.program));
        defined.ok()?;
        // This is where the system may refuse executable memory.
        module.finalize_definitions().ok()?;
        // SAFETY: `translate` has given the function this signature.
        Some(unsafe { std::mem::transmute::<*const u8, Code>(module.get_finalized_function(id)) })
    }
}

impl Backend {
    fn new(machine: &Machine) -> Option<Backend> {
        let mut flags = settings::builder();
        // The optimiser costs more time than it wins: values live in the frame, not in its view.
        flags.set("opt_level", "none").ok()?;
        flags.set("enable_verifier", "false").ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let layout = Layout::of(machine)?;
        Some(Backend {
            module: Some(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()))),
            layout,
        })
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: only its machine runs this code, and that is being dropped.
            unsafe { module.free_memory() }
        }
    }
}

/// Makes native code go on from after `op`, or an error point at it.
#[inline(always)]
fn save_place(machine: &mut Machine, op: &Op) {
    let frame = machine.state.stack.top();
    frame.next =
        ((std::ptr::from_ref(op).addr() - frame.first.addr()) / size_of::<Op>()) as Target + 1;
}
