//! Asks the VM for a stencil's windows, and for what becomes of one cell of the board.

use hashbrown::HashMap;

use super::fit;
use crate::fast::one_cell::only_cell;
use crate::ir::{Arm, Expr, FunctionId, Item, LocalId};
use crate::kernels::stencil::{Lists, OFF, Offset, Stencil, Window};
use crate::pattern::{check_ways, ways_in};
use crate::source::{Code, Diagnostic};
use crate::vm::{Action, Fragment, Outcome, Probe};
use crate::world::{CellSet, Grid, Point, Topology, Value};

/// What a probe costs, in the units of the balance.
const PROBE: i64 = 128;
/// The farthest offset in a window, and the most places.
const MOST_REACH: u64 = 16;
const MOST_PLACES: usize = 24;

/// Why a step was not made.
pub(super) enum Halt {
    /// The VM will make the call.
    Refused(&'static str),
    /// The run is over, as after Ctrl-C.
    Error(Diagnostic),
}

impl Halt {
    pub const LARGE_VALUES: Halt = Halt::Refused("a cell's value does not fit in a byte");
    const LARGE_TABLE: Halt = Halt::Refused("its table is too large to pay for itself");
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Halt {
        match error.kind() {
            Code::Limit => Halt::Refused("an arm may not finish"),
            _ if error.is_the_programs() => Halt::Refused("an arm fails"),
            _ => Halt::Error(error),
        }
    }
}

pub(super) struct Prober<'m, 'a> {
    pub vm: &'m mut dyn Probe<'a>,
    pub owner: FunctionId,
    pub arms: &'m [Arm],
    pub args: &'m [Value],
    pub board: &'m Grid,
    pub balance: &'m mut i64,
}

impl Prober<'_, '_> {
    fn pay(&mut self, price: i64) -> Result<(), Halt> {
        *self.balance -= price;
        if *self.balance < 0 { Err(Halt::LARGE_TABLE) } else { Ok(()) }
    }

    /// For each arm, the values that it matches.
    pub fn matched(&mut self) -> Result<Vec<[bool; 256]>, Halt> {
        let mut matched = vec![];
        for arm in self.arms {
            let (values, negated) = only_cell(&arm.pattern).expect("the rule fits");
            let mut listed = CellSet::default();
            self.pay(4 * PROBE)?;
            for expr in values {
                let fragment = Fragment { owner: self.owner, expr, holes: &[] };
                listed.include(&self.vm.evaluate(fragment, &|it| self.args[it.0].clone())?);
            }
            let matches =
                |cell| cell != usize::from(OFF) && listed.contains(cell as i64) != negated;
            matched.push(std::array::from_fn(matches));
        }
        Ok(matched)
    }

    pub fn window(&mut self, window: fit::Window) -> Result<Window, Halt> {
        let (board, fit::Window::Listed(code)) = (self.board, window) else {
            let wraps = self.board.topology() == Topology::Torus;
            return Ok(Window::Offsets { offsets: vec![], wraps });
        };
        let (mut lists, mut classes) = (Lists::default(), HashMap::new());
        let (cells, mut lengths) = (board.width() * board.height(), vec![]);
        // A part of the lists would be of no use.
        if *self.balance < (cells * code.len()) as i64 * PROBE {
            return Err(Halt::LARGE_TABLE);
        }
        for here in board.bounds().points() {
            let start = lists.places.len();
            lengths.clear();
            for &(owner, expr) in &code {
                self.pay(PROBE)?;
                // One that fails does so for every cell of its class, if the code gets there.
                let places = match self
                    .vm
                    .evaluate(Fragment { owner, expr, holes: &[] }, &|_| here.into())
                {
                    Err(error) if error.is_the_programs() => None,
                    places => Some(places?),
                };
                places.iter().try_for_each(check_ways)?;
                let places = places.as_ref().map(ways_in);
                if lists.places.len() - start + places.map_or(0, <[_]>::len) > MOST_PLACES {
                    return Err(Halt::LARGE_TABLE);
                }
                let index = |&p: &Point| board.index_of(board.wrap(p)).unwrap_or(cells) as u32;
                lists.places.extend(places.unwrap_or_default().iter().map(index));
                lengths.push(places.map(<[_]>::len));
            }
            let class = classes.len() as u32;
            let class = *classes.entry_ref(&lengths[..]).or_insert(class);
            let end = u32::try_from(lists.places.len()).map_err(|_| Halt::LARGE_TABLE)?;
            lists.cells.push((class, end));
            lists.longest = lists.longest.max(lists.places.len() - start);
        }
        let classes: HashMap<Vec<_>, u32> = classes;
        let go_off = lists.places.contains(&(cells as u32));
        Ok(Window::Listed(Lists { classes: classes.len(), go_off, ..lists }))
    }

    /// Puts the next value of each cell in `next`. If a probe reads beyond the window, that is
    /// widened and the step starts again.
    pub fn step(
        &mut self,
        stencil: &mut Stencil,
        matched: &[[bool; 256]],
        active: &[bool; 256],
        next: &mut [u8],
    ) -> Result<(), Halt> {
        let (cells, mut read) = (self.board.bytes().ok_or(Halt::LARGE_VALUES)?, vec![]);
        loop {
            if !stencil.prepare(cells) || stencil.size() > MOST_PLACES {
                return Err(Halt::LARGE_TABLE);
            }
            let (known, mut beyond) = (stencil.offsets().map(<[_]>::to_vec), vec![]);
            let outcome = stencil.step(cells, active, next, |index| {
                let width = self.board.width();
                let here = Point::new((index % width) as i64, (index / width) as i64);
                let cell = self.next_value(here, cells[index], matched, &mut read).map_err(Some)?;
                let Some(known) = &known else { return Ok(cell) };
                for &p in read.iter().filter(|&&p| p != here) {
                    let offset = self.offset(here, p).map_err(Some)?;
                    beyond.extend((!known.contains(&offset)).then_some(offset));
                }
                if beyond.is_empty() { Ok(cell) } else { Err(None) }
            });
            match outcome {
                Ok(()) => return Ok(()),
                Err(Some(halt)) => return Err(halt),
                Err(None) => stencil.widen(beyond),
            }
            self.pay(cells.len() as i64)?;
        }
    }

    /// On a torus, the shortest.
    fn offset(&self, here: Point, cell: Point) -> Result<Offset, Halt> {
        let half = Point::new(self.board.width() as i64 / 2, self.board.height() as i64 / 2);
        let offset = self.board.wrap(cell - here + half) - half;
        match offset.reach() <= MOST_REACH {
            true => Ok((offset.x as isize, offset.y as isize)),
            false => Err(Halt::Refused("an arm reads cells that are far away")),
        }
    }

    /// What the rule makes of the cell at `here`. `read` gets the cells that this depends on.
    fn next_value(
        &mut self,
        here: Point,
        cell: u8,
        matched: &[[bool; 256]],
        read: &mut Vec<Point>,
    ) -> Result<u8, Halt> {
        read.clear();
        for (arm, _) in self.arms.iter().zip(matched).filter(|it| it.1[usize::from(cell)]) {
            let mut evaluate = |expr: &Expr| -> Result<i64, Halt> {
                self.pay(2 * PROBE)?;
                let local = |local: LocalId| match self.args.get(local.0) {
                    Some(arg) => arg.clone(),
                    None if local == arm.pattern.here => here.into(),
                    None if local == arm.pattern.way => Point::EAST.into(),
                    None => i64::from(cell).into(),
                };
                let fragment = Fragment { owner: self.owner, expr, holes: &[] };
                let (outcome, cells) = self.vm.observe(Action::Evaluate(fragment, &local), None);
                let (Outcome::Gave(value), Some(cells)) = (outcome?, cells) else {
                    return Err(Halt::LARGE_TABLE);
                };
                read.extend(cells);
                Ok(value)
            };
            if arm.pattern.guard.as_ref().map(&mut evaluate).transpose()? != Some(0) {
                let [Item::Write(value)] = arm.items() else { return Ok(cell) };
                let value = u8::try_from(evaluate(value)?).ok().filter(|&it| it != OFF);
                return value.ok_or(Halt::LARGE_VALUES);
            }
        }
        Ok(cell)
    }
}
