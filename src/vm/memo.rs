//! The results that a `memo fn` keeps. They belong to its compiled code, which holds the values of
//! the constants too, so the two are thrown away together.

use std::cell::RefCell;
use std::rc::Rc;

use super::code::Operand;
use super::state::State;
use crate::world::{Map, Point, Value};

#[derive(Clone, Default)]
pub(super) struct Memo(Rc<RefCell<Map>>);

impl Memo {
    pub fn recall(&self, state: &State, args: &[Operand]) -> Option<Value> {
        self.0.borrow().get(&key(state, args)).cloned()
    }

    pub fn keep(&self, state: &State, args: &[Operand], result: Operand) {
        self.0.borrow_mut().insert(key(state, args), state.get(result));
    }
}

#[inline(always)]
fn key(state: &State, args: &[Operand]) -> Value {
    match *args {
        [only] => state.get(only),
        [Operand::Word(x), Operand::Word(y)] => {
            Point::new(state.stack.word(x), state.stack.word(y)).into()
        }
        [a, b] => Value::tuple([state.get(a), state.get(b)]),
        [a, b, c] => Value::tuple([state.get(a), state.get(b), state.get(c)]),
        _ => Value::tuple(&state.get_all(args)[..]),
    }
}
