//! The open cells. A test of one cell has one form, however it was written, so that tests of the
//! same cell fold.

use std::rc::Rc;

use super::{Bit, Circuit, Node, Term};
use crate::world::Point;

/// A bit for each of a cell's values, by index.
pub(in crate::logic) type ValueMask = u128;

pub(in crate::logic) struct Cell {
    pub at: Point,
    /// Each value, in order, with the bit that says that the cell holds it.
    pub values: Term,
}

impl Cell {
    pub fn holds(&self, value: i64) -> Bit {
        let index = self.values.binary_search_by_key(&value, |&(value, _)| value);
        index.map_or(Bit::FALSE, |index| self.values[index].1)
    }

    /// `None` if it has too many values for a mask.
    fn all_values(&self) -> Option<ValueMask> {
        let spare = (ValueMask::BITS as usize).checked_sub(self.values.len())?;
        Some(ValueMask::MAX >> spare)
    }
}

impl Circuit {
    /// Adds an open cell. Its `values` are sorted, and there is at least one.
    pub fn open(&mut self, at: Point, values: &[i64]) -> Term {
        let cell = self.cells.len() as u32;
        let values: Term = match *values {
            [only] => Rc::new([(only, Bit::TRUE)]),
            [first, second] => {
                let bit = self.add(Node::Holds { cell, value: 1 });
                Rc::new([(first, !bit), (second, bit)])
            }
            _ => (values.iter().zip(0..))
                .map(|(&it, value)| (it, self.add(Node::Holds { cell, value })))
                .collect(),
        };
        self.cells.push(Cell { at, values: values.clone() });
        values
    }

    /// If `bit` tests one cell: that cell, and the values that pass.
    pub(super) fn as_test(&self, bit: Bit) -> Option<(u32, ValueMask)> {
        let (cell, values) = match self.nodes[bit.node()] {
            Node::Holds { cell, value } => (cell, ValueMask::checked_shl(1, value)?),
            Node::Among { cell, values } => (cell, values),
            _ => return None,
        };
        let all = self.cells[cell as usize].all_values()?;
        Some((cell, if bit.is_positive() { values } else { all & !values }))
    }

    pub(super) fn test(&mut self, cell: u32, values: ValueMask) -> Bit {
        let own = &self.cells[cell as usize];
        let others = own.all_values().unwrap_or_default() & !values;
        let only = |mask: ValueMask| own.values[mask.trailing_zeros() as usize].1;
        match (values.count_ones(), others.count_ones()) {
            (0, _) => Bit::FALSE,
            (_, 0) => Bit::TRUE,
            (1, _) => only(values),
            (_, 1) => !only(others),
            _ if values & 1 == 0 => self.add(Node::Among { cell, values }),
            _ => !self.add(Node::Among { cell, values: others }),
        }
    }
}
