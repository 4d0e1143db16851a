//! Sums whose terms each read one cell or piece. Asking for the terms one by one would tell every
//! state from every other, so they are tabled, and only the total is asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::rc::Rc;

use super::{Answers, FAILS, Inquiry, Stop, Traced, Tracer};
use crate::analysis::Locals;
use crate::ir::{Clause, Expr, ExprKind, KindId, LocalId, Program, Special, Type};
use crate::pattern::CellTest;
use crate::solver::questions::{Question, Total};
use crate::world::{List, Point, Value};

const MOST_TABLE_STEPS: usize = 2_000_000;
const MOST_TABLES: usize = 256;

/// The candidates for a list's items, the same in every state. [`Tracer::draw`] tells which it has.
pub(super) enum Pool {
    Items(Rc<List>),
    /// Those of the points that hold one of the cells.
    Cells(Vec<Point>, CellTest),
    /// The pieces of a crowd that stand at the points.
    Crowd(Vec<Point>, KindId),
}

impl Pool {
    pub fn len(&self) -> usize {
        match self {
            Pool::Items(list) => list.len(),
            Pool::Cells(points, _) | Pool::Crowd(points, _) => points.len(),
        }
    }

    /// Whether an earlier candidate is the same as this one.
    pub fn repeats_at(&self, index: usize) -> bool {
        let Pool::Items(list) = self else { return false };
        let item = list.get(index);
        !matches!(**list, List::Range(_)) && list.iter().take(index).any(|earlier| earlier == item)
    }
}

/// The locals that an expression takes from around it, unless one is a piece or is assigned.
fn outer_locals(program: &Program, expr: &Expr) -> Option<BTreeSet<LocalId>> {
    let Locals { read, written } = Locals::of(program, [expr]);
    let is_outer = |part: &Expr| matches!(part.kind, ExprKind::Local(it) if read.contains(&it));
    let is_outer_piece = |part: &Expr| is_outer(part) && part.ty.holds_piece();
    (written.is_empty() && expr.search(is_outer_piece).is_none()).then_some(read)
}

impl Tracer<'_> {
    pub(super) fn pool(&mut self, list: &Expr) -> Traced<Pool> {
        match &list.unbraced().kind {
            ExprKind::Every { kind, at: None } if self.draft.is_empty() => {
                if let Some(crowd) = self.grounds.layout.crowd(*kind) {
                    return Ok(Pool::Crowd(crowd.region.places.values.clone(), *kind));
                }
            }
            ExprKind::Builtin(id, args)
                if id.special == Some(Special::PointsOf) && !self.is_board_fixed() =>
            {
                if let [board, cells] = &args[..]
                    && board.is_board()
                {
                    let cells = CellTest::of(&self.unchanging(|tracer| tracer.value(cells))?);
                    let mut points = self.grounds.seek(&cells).fixed.clone();
                    points.extend(&self.grounds.layout.cells.places.values);
                    self.spend(points.len() / 8)?;
                    points.sort_unstable_by_key(|p| p.reading_order());
                    return Ok(Pool::Cells(points, cells));
                }
            }
            _ => {}
        }
        Ok(Pool::Items(self.value(list)?.as_list()))
    }

    /// One of a pool's items, if the list has it in this state.
    pub(super) fn draw(&mut self, pool: &Pool, index: usize) -> Traced<Option<Value>> {
        Ok(match pool {
            Pool::Items(list) => Some(list.get(index)),
            Pool::Cells(points, cells) => {
                self.cell_is(points[index].into(), cells)?.then(|| points[index].into())
            }
            Pool::Crowd(points, kind) => {
                self.every_at(*kind, points[index].into())?.pop().map(Value::from)
            }
        })
    }

    /// `sum`, `count`, `any` and their like of a comprehension; `None` if the list must be built.
    pub(super) fn reduce(
        &mut self,
        expr: &Expr,
        special: Option<Special>,
        clauses: &[Clause],
        item: &Expr,
    ) -> Traced<Option<Value>> {
        let term_of: fn(&Value) -> i64 = match special {
            Some(Special::Sum | Special::Any) => Value::int,
            Some(Special::All) => |item| 1 - item.int(),
            Some(Special::Count | Special::Len) => |_| 1,
            _ => return Ok(None),
        };
        let total =
            self.comprehension_by_table(expr, clauses, |tracer| Ok(term_of(&tracer.value(item)?)))?;
        if expr.ty != Type::Bool {
            return Ok(total.map(Value::from));
        }
        let is_zero = match total {
            Some(total) => total == 0,
            None => {
                self.comprehend(clauses, &mut |tracer| Ok(term_of(&tracer.value(item)?) == 0))?
            }
        };
        Ok(Some((is_zero == (special == Some(Special::All))).into()))
    }

    fn comprehension_by_table(
        &mut self,
        expr: &Expr,
        clauses: &[Clause],
        term: impl Fn(&mut Self) -> Traced<i64>,
    ) -> Traced<Option<i64>> {
        let [Clause::For(binding, items), rest @ ..] = clauses else { return Ok(None) };
        let Some(outer) = outer_locals(self.program, expr) else { return Ok(None) };
        let outer = outer.iter().map(|local| self.locals[local.0].clone().exact());
        let Ok(outer) = outer.collect() else { return Ok(None) };
        self.by_table(expr, outer, |tracer| {
            let pool = tracer.pool(items)?;
            tracer.tabulate(pool.len(), |tracer, index| {
                let Some(item) = tracer.draw(&pool, index)? else { return Ok(0) };
                tracer.bind(binding, item.into())?;
                let mut sum = 0_i64;
                tracer.comprehend(rest, &mut |tracer| {
                    sum = sum.checked_add(term(tracer)?).ok_or(FAILS)?;
                    Ok(true)
                })?;
                Ok(sum)
            })
        })
    }

    /// The sum of `term` over all cells, if it can be tabled.
    pub(super) fn sum_over_board(
        &mut self,
        expr: &Expr,
        outer: Vec<Value>,
        term: impl Fn(&mut Self, Point) -> Traced<i64>,
    ) -> Traced<Option<i64>> {
        self.by_table(expr, outer, |tracer| {
            tracer.check_edges()?;
            let (width, height) = (tracer.first_board().width(), tracer.first_board().height());
            tracer.tabulate(width * height, |tracer, index| {
                term(tracer, Point::new((index % width) as i64, (index / width) as i64))
            })
        })
    }

    /// The total of `expr` with these outer values, if `build` could table it, now or earlier.
    fn by_table(
        &mut self,
        expr: &Expr,
        outer: Vec<Value>,
        build: impl FnOnce(&mut Self) -> Traced<Total>,
    ) -> Traced<Option<i64>> {
        let is_sealed = matches!(self.inquiry.answers, Answers::Sealed { .. });
        if !self.grounds.tables || is_sealed || !self.draft.is_empty() {
            return Ok(None);
        }
        let key = (expr.id, outer);
        if !self.grounds.tabled.contains_key(&key) && self.grounds.tabled.len() < MOST_TABLES {
            let total = self.in_private(build).ok();
            let number = total.is_some().then_some(self.grounds.totals.len() as u32);
            self.grounds.totals.extend(total);
            self.grounds.tabled.insert(key.clone(), number);
        }
        let Some(&Some(number)) = self.grounds.tabled.get(&key) else { return Ok(None) };
        let Total { least, values, .. } = self.grounds.totals[number as usize];
        Ok(Some(least + if values == 1 { 0 } else { self.ask(Question::Total(number))? as i64 }))
    }

    /// Runs `work` in isolation: it sees none of this trace's answers, and adds no questions to it.
    fn in_private<T>(&mut self, work: impl FnOnce(&mut Self) -> Traced<T>) -> Traced<T> {
        let sealed = Inquiry::new(Answers::Sealed { field: None, code: 0 });
        let inquiry = mem::replace(&mut self.inquiry, sealed);
        let steps_left = mem::replace(&mut self.steps_left, MOST_TABLE_STEPS);
        let met = mem::take(&mut self.met);
        let result = work(self);
        self.table_steps += MOST_TABLE_STEPS - self.steps_left;
        (self.inquiry, self.steps_left, self.met, self.culprit) = (inquiry, steps_left, met, None);
        self.draft.clear();
        result
    }

    /// Evaluates each term for every code of the one field that it reads.
    fn tabulate(
        &mut self,
        count: usize,
        mut term: impl FnMut(&mut Self, usize) -> Traced<i64>,
    ) -> Traced<Total> {
        const UNTABLED: Stop = Stop::Beyond("is no sum of single fields");
        if !self.inquiry.path.is_empty() || !self.draft.is_empty() {
            return Err(UNTABLED);
        }
        let (mut constant, mut terms, listed) = (0_i64, BTreeMap::new(), self.met.len());
        for index in 0..count {
            let mut term_for = |tracer: &mut Self, code| {
                tracer.spend(1)?;
                tracer.inquiry = Inquiry::new(Answers::Sealed { field: None, code });
                tracer.met.truncate(listed);
                term(tracer, index)
                    .and_then(|term| tracer.draft.is_empty().then_some(term).ok_or(UNTABLED))
            };
            let first = term_for(self, 0)?;
            let Answers::Sealed { field: Some(field), .. } = self.inquiry.answers else {
                constant = constant.checked_add(first).ok_or(FAILS)?;
                continue;
            };
            let codes = self.grounds.layout.region_of(field).ok_or(UNTABLED)?.codes;
            let sums = terms.entry(field).or_insert(vec![0_i64; codes]);
            for (code, sum) in sums.iter_mut().enumerate() {
                let term = if code == 0 { first } else { term_for(self, code)? };
                *sum = sum.checked_add(term).ok_or(FAILS)?;
            }
        }
        Total::new(constant, terms).ok_or(UNTABLED)
    }
}
