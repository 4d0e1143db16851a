//! Conditions to clauses, for `fill`.
#![allow(dead_code)]

use std::rc::Rc;

use crate::source::{Diagnostic, Result, Span};
use crate::vm::{Filler, Machine};
use crate::world::{Grid, Point};

fn unbuilt<T>() -> Result<T> {
    Err(Diagnostic::run("`fill` cannot be solved yet"))
}

pub(crate) struct Logic;

impl Filler for Logic {
    fn solutions(&self, _: &mut Machine, _limit: usize) -> Result<Vec<Rc<Grid>>> {
        unbuilt()
    }

    fn guess(&self, _: &mut Machine) -> Result<Option<Rc<Grid>>> {
        unbuilt()
    }
}

pub(crate) struct Solutions;

impl Solutions {
    pub fn new(_: &mut Machine) -> Result<Solutions> {
        unbuilt()
    }

    pub fn next(&mut self, _: &mut Machine) -> Result<Option<Rc<Grid>>> {
        unbuilt()
    }
}

pub(crate) fn generate(_: &mut Machine) -> Result<Option<Rc<Grid>>> {
    unbuilt()
}

pub(crate) struct Coach;

impl Coach {
    pub fn new(_: &mut Machine) -> Result<Coach> {
        unbuilt()
    }

    pub fn broken(&mut self, _: &mut Machine, _entries: &[(Point, i64)]) -> Result<Vec<Rule>> {
        unbuilt()
    }

    pub fn hint(&mut self, _: &mut Machine, _entries: &[(Point, i64)]) -> Result<Hint> {
        unbuilt()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub span: Span,
    pub loop_values: String,
    pub cells: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(crate) enum Hint {
    Forced { cell: Point, value: i64, rules: Vec<Rule> },
    Wrong(Point),
    NothingForced,
    Unsolvable,
}
