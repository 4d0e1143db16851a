//! Values that depend on the open cells, and the language's operations on them. It knows nothing
//! of expressions, locals or rules.
//!
//! A [`Sym`] has a value on every filled board. Where an operation would fail it has an arbitrary
//! one, and [`Algebra::failures`] says where that is.

mod choosing;
mod comparing;
mod grids;
mod lists;
mod numbers;
mod rearranging;
mod regions;
mod shapes;
mod tables;
mod tabulating;
mod value;

use std::cell::OnceCell;
use std::rc::Rc;

pub(super) use grids::SymGrid;
use hashbrown::HashMap;
pub(super) use value::{Cases, Entries, Item, Items, Sym};

use super::circuit::{Bit, Circuit, Term};
use crate::source::{Diagnostic, Span, limits};
use crate::world::Point;

/// Every way to leave an evaluation other than with a value.
pub(super) enum Stop {
    /// No board gets past this point.
    Ended,
    /// Only the interpreter can judge this.
    Beyond(Obstacle),
    TooLarge,
    Error(Diagnostic),
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// Reads on from "it": `works on too many cells at once`.
    pub reason: &'static str,
    pub help: &'static str,
    pub span: Option<Span>,
}

pub(super) type Flow<T = Sym> = Result<T, Stop>;

impl Stop {
    pub fn beyond(reason: &'static str, help: &'static str) -> Stop {
        Stop::Beyond(Obstacle { reason, help, span: None })
    }

    fn too_many_cases() -> Stop {
        Stop::beyond(
            "has too many cases to try each",
            "say it of a cell or two at a time, with `all`, `any`, `count`, `sum`, `runs` or `find`",
        )
    }

    fn overflow() -> Stop {
        Stop::beyond("may be too large for an int", "keep the numbers of a rule smaller")
    }
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(error)
    }
}

/// A value that is worked out only if it has to be, since the usual questions about it have a
/// better encoding.
pub(super) struct Later {
    form: Form,
    value: OnceCell<Sym>,
}

enum Form {
    /// From the first up to, not including, the second.
    Range(Sym, Sym),
    Sorted(Items),
    Set(Items),
    SetSize(Items),
    /// The lengths of the runs of true bits.
    Runs(Vec<Bit>),
    Region(regions::Region),
    RegionSize(regions::Region),
    /// The first point of one.
    RegionStart(regions::Region),
    /// For each cell its region, and whether that starts there.
    Regions(Vec<(regions::Region, Bit)>),
    /// What `distances` gives for this vertex.
    Distance(Rc<regions::Spreading>, usize),
}

pub(super) struct Algebra {
    pub circuit: Circuit,
    /// On a board where one of these is true, an operation has failed. The caller takes them.
    pub failures: Vec<Bit>,
    /// By a grid's address and the directions: the grid, its graph and its colours.
    maps: HashMap<(*const SymGrid, Vec<Point>), regions::Coloring>,
}

impl Algebra {
    pub fn new(circuit: Circuit) -> Algebra {
        Algebra { circuit, failures: vec![], maps: HashMap::new() }
    }

    /// Counts so many small steps of work, before they are done.
    pub fn spend(&mut self, steps: usize) -> Flow<()> {
        const BYTES_A_STEP: usize = 8;
        let bytes = steps.saturating_mul(BYTES_A_STEP);
        if self.circuit.size.saturating_add(bytes) > limits::RULE_SIZE.most {
            return Err(Stop::TooLarge);
        }
        self.circuit.grow(bytes);
        Ok(())
    }

    pub fn fail_if(&mut self, condition: Bit) -> Flow<()> {
        self.failures.extend((condition != Bit::FALSE).then_some(condition));
        if condition == Bit::TRUE { Err(Stop::Ended) } else { Ok(()) }
    }

    pub fn fail<T>(&mut self) -> Flow<T> {
        self.failures.push(Bit::TRUE);
        Err(Stop::Ended)
    }

    /// What the interpreter gave. An error of the program's is a failure on every board.
    pub fn given<T>(&mut self, outcome: crate::source::Result<T>) -> Flow<T> {
        match outcome {
            Err(error) if error.is_the_programs() => self.fail(),
            outcome => Ok(outcome?),
        }
    }

    fn later(form: Form) -> Sym {
        Sym::Later(Rc::new(Later { form, value: OnceCell::new() }))
    }

    /// `sym`, worked out if it was left for later.
    pub fn now<'s>(&mut self, sym: &'s Sym) -> Flow<&'s Sym> {
        let Sym::Later(later) = sym else { return Ok(sym) };
        if let Some(value) = later.value.get() {
            return Ok(value);
        }
        let value = match &later.form {
            Form::Range(start, end) => self.range_items(start, end)?,
            Form::Sorted(items) => self.ordered(items, items)?,
            Form::Set(items) => Sym::set(self.entries_of(items)?),
            Form::SetSize(items) => self.count_different(items)?,
            Form::Runs(bits) => self.run_lengths(bits)?,
            Form::Region(region) => self.region_points(region),
            Form::RegionSize(region) => {
                let points = self.region_points(region);
                self.len(&points)?
            }
            Form::RegionStart(region) => {
                let points = self.region_points(region);
                let first = self.items(&points).and_then(|points| self.first(&points))?;
                first.map_or(Sym::NOTHING, |first| first.value)
            }
            Form::Regions(all) => regions::each_once(all),
            Form::Distance(spreading, vertex) => self.distance(spreading, *vertex)?,
        };
        Ok(later.value.get_or_init(|| value))
    }

    /// The values that an int or a char may have.
    fn term(&mut self, number: &Sym) -> Flow<Term> {
        Ok(self.cases(number)?.iter().map(|(value, bit)| (value.int(), *bit)).collect())
    }
}
