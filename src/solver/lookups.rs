//! A *lookup* asks what a grid or a collection has at some offset from the roamer, as in
//! `winds[pos - d * minute]` or `pos in walls`. Like the terrain, it spares a trace the roamer's place.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::world::{Grid, HOLE, Point, Value};

/// How many cells and items the things that are looked into may have together.
const MOST_SIZE: usize = 1 << 23;
const MOST_CELL_VALUES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Test {
    /// The language's `in`.
    Contains,
    /// Whether a grid's cell has this value, or else [`Test::OFF_THE_GRID`].
    Is(i64),
    /// The index of a grid's cell among [`Lookups::cell_values`].
    Cell,
}

impl Test {
    pub const OFF_THE_GRID: usize = 2;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lookup {
    /// From [`Lookups::number_of`].
    pub whole: usize,
    pub offset: Point,
    pub test: Test,
}

struct Whole {
    value: Value,
    /// Sorted. Empty if it is no grid, or has too many.
    cell_values: Vec<i64>,
}

#[derive(Default)]
pub(super) struct Lookups {
    wholes: Vec<Whole>,
    by_value: HashMap<Value, usize>,
    /// Saves hashing a large value in every trace. `wholes` keeps these addresses in use.
    by_address: HashMap<*const (), usize>,
    size: usize,
    lookups: Vec<Lookup>,
    numbers: HashMap<Lookup, u32>,
}

impl Lookups {
    /// The same for equal values, and `None` for one that cannot be kept. It adds the cells and
    /// items that it had to look at to `work`.
    pub fn number_of(&mut self, whole: &Value, work: &mut usize) -> Option<usize> {
        let (address, size) = match whole {
            Value::Grid(grid) if grid.background().is_none() && grid.sound().is_ok() => {
                (Rc::as_ptr(grid).cast(), grid.width() * grid.height())
            }
            Value::List(list) => (Rc::as_ptr(list).cast(), whole.len()),
            Value::Set(set) => (Rc::as_ptr(set).cast(), whole.len()),
            Value::Map(map) => (Rc::as_ptr(map).cast(), whole.len()),
            _ => return None,
        };
        if size > MOST_SIZE || self.by_address.contains_key(&address) {
            return self.by_address.get(&address).copied();
        }
        *work += size;
        if let Some(&number) = self.by_value.get(whole) {
            return Some(number);
        }
        self.size = Some(self.size + size + 1).filter(|&all| all <= MOST_SIZE)?;
        let (number, value) = (self.wholes.len(), whole.clone());
        self.by_address.insert(address, number);
        self.by_value.insert(whole.clone(), number);
        let cell_values = if let Value::Grid(grid) = whole { values_in(grid) } else { vec![] };
        self.wholes.push(Whole { value, cell_values });
        Some(number)
    }

    pub fn cell_values(&self, whole: usize) -> &[i64] {
        &self.wholes[whole].cell_values
    }

    pub fn add(&mut self, lookup: Lookup) -> u32 {
        *self.numbers.entry(lookup).or_insert_with(|| {
            self.lookups.push(lookup);
            self.lookups.len() as u32 - 1
        })
    }

    pub fn answer(&self, number: u32, roamer: Point) -> usize {
        let Lookup { whole, offset, test } = self.lookups[number as usize];
        let (Whole { value, cell_values }, p) = (&self.wholes[whole], roamer + offset);
        match test {
            Test::Contains => value.contains(&p.into()).into(),
            Test::Is(wanted) => match value.grid().get(p) {
                HOLE => Test::OFF_THE_GRID,
                cell => (cell == wanted).into(),
            },
            Test::Cell => {
                let cell = value.grid().get(p);
                cell_values.partition_point(|&other| other < cell)
            }
        }
    }

    pub fn answers(&self, number: u32) -> usize {
        let Lookup { whole, test, .. } = self.lookups[number as usize];
        match test {
            Test::Contains => 2,
            Test::Is(_) => 3,
            Test::Cell => self.cell_values(whole).len(),
        }
    }
}

fn values_in(grid: &Grid) -> Vec<i64> {
    let mut values = vec![HOLE];
    for cell in grid.bounds().points().map(|p| grid.get(p)) {
        match values.binary_search(&cell) {
            Ok(_) => {}
            Err(_) if values.len() == MOST_CELL_VALUES => return vec![],
            Err(index) => values.insert(index, cell),
        }
    }
    values
}
