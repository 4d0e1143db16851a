//! The results that a `memo fn` keeps. They belong to its compiled code, which holds the values of
//! the constants too, so the two are thrown away together.

use std::cell::RefCell;
use std::rc::Rc;

use crate::world::{Map, Value};

#[derive(Clone, Default)]
pub(super) struct Memo(Rc<RefCell<Map>>);

impl Memo {
    pub fn recall(&self, args: &[Value]) -> Option<Value> {
        self.0.borrow().get(&key(args)).cloned()
    }

    pub fn keep(&self, args: &[Value], result: Value) {
        self.0.borrow_mut().insert(key(args), result);
    }
}

fn key(args: &[Value]) -> Value {
    if let [only] = args { only.clone() } else { Value::tuple(args) }
}
