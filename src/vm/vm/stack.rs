//! Frames and their registers, all on the heap. A callee's registers begin among its caller's, so
//! arguments are evaluated where they are needed.

use std::ops::Range;
use std::rc::Rc;

use super::{Boxed, Code, Extent, Op, Operand, Routine, Target, Word};
use crate::source::{Diagnostic, Result, limits};
use crate::vm::Machine;
use crate::world::{Point, Value, push_in_place};

#[derive(Default)]
pub(in crate::vm) struct Stack {
    pub frames: Vec<Frame>,
    pub(super) words: Vec<i64>,
    pub(super) values: Vec<Value>,
    /// The top frame's.
    pub(super) base: Base,
    pub constants: Vec<Value>,
}

pub(in crate::vm) struct Frame {
    pub code: Rc<Code>,
    /// The code's first op, which saves two loads at each call and return.
    pub(super) first: *const Op,
    /// Kept up to date only when the frame is left.
    pub next: Target,
    /// Whether the caller uses the result, which a rule has to work for.
    pub wanted: bool,
    /// From the registers of the frame below to its own.
    window: Extent,
}

/// Where a frame's registers begin.
#[derive(Clone, Copy, Default)]
pub(super) struct Base {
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
    pub(super) fn push(&mut self, code: Rc<Code>, window: Extent, wanted: bool) -> Result<()> {
        if self.frames.len() >= limits::CALL_DEPTH.most {
            return Err(too_deep());
        }
        let base = self.base.after(window);
        let end = base.after(code.size);
        if end.words > self.words.len() || end.values > self.values.len() {
            self.grow(end);
        }
        let first = code.ops.as_ptr();
        push_in_place(&mut self.frames, || Frame { code, first, next: 0, wanted, window });
        self.base = base;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, end: Base) {
        self.words.resize(self.words.len().max(end.words + 256), 0);
        self.values.resize(self.values.len().max(end.values + 64), Value::NOTHING);
    }

    /// Leaves the top frame, and in its registers nothing but its result.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        let Some(Frame { code, window, .. }) = self.frames.pop() else { return };
        let kept = u32::from(matches!(code.result, Operand::Boxed(_)));
        if code.size.values > kept {
            self.clear(kept..code.size.values);
        }
        self.base.words -= window.words as usize;
        self.base.values -= window.values as usize;
    }

    #[inline(never)]
    pub(super) fn clear(&mut self, registers: Range<Boxed>) {
        for boxed in registers {
            self.boxed(boxed).replace_by(Value::NOTHING);
        }
    }

    #[inline(never)]
    pub(super) fn hand_over(&mut self, to: Boxed, from: Boxed) {
        self.values.swap(self.base.values + to as usize, self.base.values + from as usize);
        self.boxed(from).replace_by(Value::NOTHING);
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

impl Machine<'_> {
    /// An operand that is not in words, where it lies.
    #[inline(always)]
    pub(in crate::vm) fn peek(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Boxed(boxed) => &self.stack.values[self.stack.base.values + boxed as usize],
            Operand::Constant(index) => &self.stack.constants[index as usize],
            Operand::Var(var) => &self.world.position().globals[var as usize],
            Operand::Word(_) | Operand::Pair(_) => unreachable!("words hold no collection"),
        }
    }

    #[inline(always)]
    pub(in crate::vm) fn get(&self, operand: Operand) -> Value {
        match operand {
            Operand::Word(word) => Value::Int(self.stack.word(word)),
            Operand::Pair(first) => Value::Point(self.stack.pair(first)),
            _ => self.peek(operand).clone(),
        }
    }

    /// Starts a call whose registers begin at `window`. Gives `false` if it is over already.
    #[inline(always)]
    pub(super) fn enter(&mut self, routine: Routine, window: Extent, wanted: bool) -> Result<bool> {
        self.spend(2)?;
        let code = self.code(routine);
        if code.lone.is_some() && self.call_without_frame(&code, window)? {
            return Ok(false);
        }
        self.stack.push(code, window, wanted).map(|()| true)
    }

    #[inline(never)]
    fn call_without_frame(&mut self, code: &Code, window: Extent) -> Result<bool> {
        let way = match code.parameters[..] {
            [Operand::Pair(way)] => self.stack.pair(window.words + way),
            _ => Point::ZERO,
        };
        let changed = code.lone.as_ref().map_or(Ok(None), |rule| self.call_alone(rule, way))?;
        Ok(changed.map(|changed| self.stack.set_word(window.words, changed.into())).is_some())
    }

    /// Runs a routine to its end, above whatever is running. A move whose arguments are `trusted`
    /// does not look for them among its choices.
    #[inline]
    pub(in crate::vm) fn invoke(
        &mut self,
        routine: Routine,
        args: &[Value],
        trusted: bool,
    ) -> Result<Value> {
        let code = self.code(routine);
        let window = self.stack.frames.last().map_or_else(Extent::default, |frame| frame.code.size);
        let (depths, result) = (self.depths(), code.result);
        self.stack.push(code.clone(), window, true)?;
        let base = self.stack.base;
        for (&parameter, arg) in code.parameters.iter().zip(args) {
            match (parameter, arg) {
                (Operand::Pair(first), Value::Point(point)) => self.stack.set_pair(first, *point),
                _ => self.stack.put(parameter, arg.clone()),
            }
        }
        if trusted {
            self.stack.top().next = code.unchecked_entry;
        }
        if let Err(error) = self.execute_nested(depths.frames) {
            let error = self.with_calls(error, depths.frames);
            self.unwind(depths);
            return Err(error);
        }
        let words = &self.stack.words[base.words..];
        Ok(match result {
            Operand::Word(_) => Value::Int(words[0]),
            Operand::Pair(_) => Value::Point(Point::new(words[0], words[1])),
            _ => std::mem::take(&mut self.stack.values[base.values]),
        })
    }

    /// Runs until only `floor` frames are left. Only native code that runs code again deepens the
    /// native stack, so this is where it has to grow.
    #[inline]
    pub(in crate::vm) fn execute_nested(&mut self, floor: usize) -> Result<()> {
        match floor < 8 {
            true => self.execute(floor),
            false => crate::source::with_room(|| self.execute(floor)),
        }
    }
}
