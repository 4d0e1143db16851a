//! Frames and their registers, all on the heap. A callee's registers begin among its caller's, so
//! arguments are evaluated where they are needed.

use std::ops::Range;
use std::rc::Rc;

use crate::source::{Diagnostic, Result, limits};
use crate::vm::Progress;
use crate::vm::code::{Boxed, Extent, Op, Operand, Routine, Target, Word};
use crate::vm::rounds::Tally;
use crate::vm::scopes::Depths;
use crate::world::{Edit, Mark, Point, Value, push_in_place};

#[derive(Default)]
pub(in crate::vm) struct Stack {
    pub frames: Vec<Frame>,
    pub words: Vec<i64>,
    pub values: Vec<Value>,
    /// The top frame's.
    pub base: Base,
    pub constants: Vec<Value>,
    pub scopes: Vec<Scope>,
    /// How many of `play`, `solve` and `stuck` are running.
    pub games: usize,
    /// The register, path and inverse of each edit of a local in the rounds that are under way.
    pub local_edits: Vec<(usize, Vec<Value>, Edit)>,
}

/// What is open while code runs, and has to be closed on every way out.
pub(in crate::vm) enum Scope {
    Suppose(Mark),
    /// `refusal` is where the move's frame goes on if the move is illegal.
    Move {
        mark: Mark,
        outside: Depths,
        refusal: Target,
    },
    /// With a mark only if someone asks whether the call changed anything.
    Rule(Option<Mark>),
    Rounds(Box<Tally>),
    /// One round, run by native code when there were so many frames.
    Replay(usize),
}

pub(in crate::vm) struct Frame {
    pub routine: Rc<Routine>,
    /// The routine's first op, which saves two loads at each call and return.
    pub first: *const Op,
    /// Kept up to date only when the frame is left.
    pub next: Target,
    /// Whether the caller uses the result, which a rule has to work for.
    pub wanted: bool,
    /// From the registers of the frame below to its own.
    pub window: Extent,
}

/// Where a frame's registers begin.
#[derive(Clone, Copy, Default)]
pub(in crate::vm) struct Base {
    pub words: usize,
    pub values: usize,
}

impl Base {
    #[inline]
    fn after(self, extent: Extent) -> Base {
        Base {
            words: self.words + extent.words as usize,
            values: self.values + extent.values as usize,
        }
    }
}

impl Stack {
    #[inline]
    pub fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code runs only in a frame")
    }

    #[inline(always)]
    pub fn push(&mut self, routine: Rc<Routine>, window: Extent, wanted: bool) -> Result<()> {
        if self.frames.len() >= limits::CALL_DEPTH.most {
            return Err(too_deep());
        }
        let base = self.base.after(window);
        let end = base.after(routine.size);
        if end.words > self.words.len() || end.values > self.values.len() {
            self.grow(end);
        }
        let first = routine.ops.as_ptr();
        push_in_place(&mut self.frames, || Frame { routine, first, next: 0, wanted, window });
        self.base = base;
        Ok(())
    }

    #[inline(never)]
    fn grow(&mut self, end: Base) {
        self.words.resize(self.words.len().max(end.words), 0);
        self.values.resize(self.values.len().max(end.values), Value::NOTHING);
    }

    /// Leaves the top frame, and in its registers nothing but its result.
    #[inline(always)]
    pub fn pop(&mut self) {
        let Some(Frame { routine, window, .. }) = self.frames.pop() else { return };
        let kept = u32::from(matches!(routine.result, Operand::Boxed(_)));
        if routine.size.values > kept {
            self.clear(kept..routine.size.values);
        }
        self.base.words -= window.words as usize;
        self.base.values -= window.values as usize;
    }

    #[inline(never)]
    pub fn clear(&mut self, registers: Range<Boxed>) {
        for boxed in registers {
            self.boxed(boxed).release();
        }
    }

    #[inline(never)]
    pub fn hand_over(&mut self, to: Boxed, from: Boxed) {
        self.values.swap(self.base.values + to as usize, self.base.values + from as usize);
        self.boxed(from).release();
    }

    /// That of the outermost rounds.
    pub fn progress(&self) -> Progress {
        let outermost = self.scopes.iter().take(4).find_map(|scope| match scope {
            Scope::Rounds(tally) => Some(tally.progress(&self.words)),
            _ => None,
        });
        outermost.unwrap_or(Progress::Running)
    }

    pub fn truncate(&mut self, frames: usize) {
        while self.frames.len() > frames {
            self.pop();
        }
    }

    #[inline]
    pub fn word(&self, word: Word) -> i64 {
        self.words[self.base.words + word as usize]
    }

    #[inline]
    pub fn set_word(&mut self, word: Word, int: i64) {
        self.words[self.base.words + word as usize] = int;
    }

    #[inline]
    pub fn pair(&self, first: Word) -> Point {
        Point::new(self.word(first), self.word(first + 1))
    }

    #[inline]
    pub fn set_pair(&mut self, first: Word, pair: Point) {
        self.set_word(first, pair.x);
        self.set_word(first + 1, pair.y);
    }

    /// Tells a register from those of every other frame.
    #[inline(always)]
    pub fn address_of(&self, boxed: Boxed) -> usize {
        self.base.values + boxed as usize
    }

    #[inline]
    pub fn boxed(&mut self, boxed: Boxed) -> &mut Value {
        &mut self.values[self.base.values + boxed as usize]
    }

    #[inline(always)]
    pub fn put(&mut self, to: Operand, value: Value) {
        match (to, value) {
            (Operand::Boxed(boxed), value) => self.boxed(boxed).replace_by(value),
            (Operand::Word(word), Value::Int(int)) => self.set_word(word, int),
            (Operand::Pair(first), Value::Point(pair)) => self.set_pair(first, pair),
            (to, value) => misplaced(to, value),
        }
    }
}

#[cold]
fn too_deep() -> Diagnostic {
    let help = "a function that calls itself needs a case in which it stops";
    limits::CALL_DEPTH.refusal("this chain of calls").with_help(help)
}

#[cold]
fn misplaced(to: Operand, value: Value) -> ! {
    unreachable!("the checker lets no {value:?} get to {to:?}")
}
