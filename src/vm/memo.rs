//! The results that a `memo fn` keeps. They belong to its compiled code, which holds the values of
//! the constants too, so the two are thrown away together.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::world::Value;

#[derive(Clone, Default)]
pub(super) struct Memo(Rc<RefCell<HashMap<Box<[Value]>, Value>>>);

impl Memo {
    pub fn recall(&self, args: &[Value]) -> Option<Value> {
        self.0.borrow().get(args).cloned()
    }

    pub fn keep(&self, args: &[Value], result: Value) {
        self.0.borrow_mut().insert(args.into(), result);
    }
}
