//! What empty lists and maps hold.
//!
//! Only `[]`, `[:]` and a `fail` used as a value have a type that their own text does not tell.
//! Each has an unknown, which a use of it fills in, and which outlives a draft of the program.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::ty::{Ty, Unknown};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Unknowns {
    /// By the expression, and by which of its parts: a map has two.
    all: RefCell<BTreeMap<(Span, usize), Unknown>>,
    /// Nothing more will be learnt: what is still unknown is an `int`.
    pub closed: Cell<bool>,
    /// The expressions whose types were completed in that way.
    pub defaulted: RefCell<Vec<Span>>,
    /// The names of the declarations and fields whose types their own code has left open.
    pub inferred: RefCell<Vec<Arc<str>>>,
}

impl Unknowns {
    pub fn of(&self, span: Span, part: usize) -> Ty {
        let fresh = || Unknown::new(self.closed.get().then_some(Ty::Int).into());
        Ty::Unknown(self.all.borrow_mut().entry((span, part)).or_insert_with(fresh).clone()).known()
    }

    pub fn learnt(&self) -> usize {
        self.all.borrow().values().filter(|unknown| unknown.borrow().is_some()).count()
    }

    pub fn open(&self) -> Vec<Span> {
        let all = self.all.borrow();
        all.iter().filter(|(_, unknown)| unknown.borrow().is_none()).map(|(key, _)| key.0).collect()
    }

    pub fn close(&self) {
        self.closed.set(true);
        let all = self.all.borrow();
        let with_gaps = all.iter().filter(|(_, unknown)| Ty::Unknown((*unknown).clone()).has_gap());
        self.defaulted.borrow_mut().extend(with_gaps.map(|(key, _)| key.0));
        for unknown in all.values() {
            unknown.borrow_mut().get_or_insert(Ty::Int);
        }
    }
}
