//! What a layout must have room for. No analysis could tell which cells and values moves will
//! write, so the capacity starts small, and grows with each *misfit*: a position that does not fit.

use hashbrown::{HashMap, HashSet};

use super::layout::Variable;
use crate::ir::KindId;
use crate::world::{Grid, Point, Value};

/// After so many misfits an area is the whole board.
const MOST_AREA_MISFITS: usize = 8;

/// All that a piece holds but its place: its `dir` and fields.
pub(crate) type Look = (Point, Vec<Value>);

/// Why a position does not fit a layout.
#[derive(Clone, Debug)]
pub(crate) enum Misfit {
    Cell(Point),
    CellValue(i64),
    Place(KindId, Point),
    Look(KindId, Look),
    Full(Variable),
    /// The roamer looks further than its terrain is laid out for.
    Reach,
    /// The roamer goes too far off the board.
    Astray,
    /// No layout would do, for this reason.
    Always(&'static str),
}

impl Misfit {
    /// Whether to make room for a position that may never arise: not at the risk of loose states.
    pub fn is_worth_supposing(&self, board: &Grid) -> bool {
        match self {
            Misfit::Place(_, p) => board.contains(*p),
            Misfit::Cell(_) | Misfit::CellValue(_) | Misfit::Look(..) => true,
            Misfit::Full(_) | Misfit::Reach | Misfit::Astray | Misfit::Always(_) => false,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Capacity {
    pub written: Area,
    pub cell_values: Vec<i64>,
    pub stood_on: HashMap<KindId, Area>,
    pub looks: HashMap<KindId, Vec<Look>>,
    /// How often each variable has run out of codes.
    pub overflows: HashMap<Variable, u32>,
    pub looks_far: bool,
    pub strays: bool,
}

impl Capacity {
    /// Makes room for what did not fit, or says why there can be none.
    pub fn widen(&mut self, misfit: Misfit, board: &Grid) -> Result<(), &'static str> {
        match misfit {
            Misfit::Cell(p) => self.written.widen(p, board),
            Misfit::CellValue(cell) => self.cell_values.push(cell),
            Misfit::Place(_, p) if !board.contains(p) => return Err(OFF_THE_BOARD),
            Misfit::Place(kind, p) => self.stood_on.entry(kind).or_default().widen(p, board),
            Misfit::Look(kind, look) => self.looks.entry(kind).or_default().push(look),
            Misfit::Full(variable) => *self.overflows.entry(variable).or_default() += 1,
            Misfit::Reach => self.looks_far = true,
            Misfit::Astray => self.strays = true,
            Misfit::Always(reason) => return Err(reason),
        }
        Ok(())
    }
}

pub(super) const OFF_THE_BOARD: &str = "pieces leave the board";

/// A guess at the cells where something can happen: those that had the same value at the start as a
/// *seed*, a cell where it has happened.
#[derive(Clone, Default)]
pub(crate) struct Area {
    seeds: Vec<Point>,
    values: HashSet<i64>,
    /// Whether such cells count even where they do not join up with a seed.
    is_scattered: bool,
    misfits: usize,
}

impl Area {
    pub fn seed(&mut self, p: Point, board: &Grid) {
        self.seeds.push(p);
        self.values.insert(board.get(p));
    }

    fn widen(&mut self, p: Point, board: &Grid) {
        self.is_scattered |= self.values.contains(&board.get(p));
        self.misfits += 1;
        self.seed(p, board);
    }

    /// The cells of the area, in reading order. The board must not be a plane.
    pub fn places(&self, board: &Grid) -> Vec<Point> {
        let is_alike = |p: &Point| self.values.contains(&board.get(*p));
        if self.misfits > MOST_AREA_MISFITS {
            return board.bounds().points().filter(|&p| board.contains(p)).collect();
        }
        if self.is_scattered {
            return board.bounds().points().filter(is_alike).collect();
        }
        let (mut reached, mut waiting) = (HashSet::new(), self.seeds.clone());
        while let Some(p) = waiting.pop() {
            if reached.insert(p) {
                let neighbours = board.sides().iter().map(|&d| board.wrap(p + d));
                waiting.extend(neighbours.filter(is_alike));
            }
        }
        let mut places: Vec<_> = reached.into_iter().collect();
        places.sort_unstable_by_key(|p| p.reading_order());
        places
    }
}
