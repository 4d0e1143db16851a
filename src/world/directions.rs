//! The `dirs` of a search or of `around`, which depend on the grid if the program leaves them out.

use std::ops::Deref;
use std::rc::Rc;

use super::{List, Point, Value};
use crate::source::Result;

pub(crate) enum Directions {
    Given(Rc<List>),
    Usual(&'static [Point]),
}

impl Directions {
    /// For an argument that was left out, the checker passes [`Value::NOTHING`].
    #[inline]
    pub fn given_or(argument: &Value, usual: &'static [Point]) -> Result<Directions> {
        if let Value::Int(_) = argument {
            return Ok(Directions::Usual(usual));
        }
        let given = argument.as_list();
        given.check_length().map(|_| Directions::Given(given))
    }
}

impl Deref for Directions {
    type Target = [Point];

    #[inline]
    fn deref(&self) -> &[Point] {
        match self {
            Directions::Given(list) => list.points(),
            Directions::Usual(directions) => directions,
        }
    }
}
