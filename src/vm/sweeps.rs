//! Hands `settle` of a rule that only replaces cells to the sweep.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::rounds::Served;
use super::vm::Routine;
use super::{Machine, is_the_programs};
use crate::ir::{Arm, CellTest, Element, Expr, ExprKind, FunctionId, Item, LocalId, PatternForm};
use crate::kernels::sweep::{Offset, Pass, Source, Stop, Sweep};
use crate::source::Result;
use crate::world::{BYTE_HOLE, CellSet, LogCursor, Point, Topology, Value};

/// Each holds a copy of the board, so a rule that is called in more ways is left to the matcher.
const MOST_SWEEPS: usize = 16;
const MOST_REACH: u64 = 16;
/// Below this the matcher is as quick; above it the copies would take too much memory.
const BOARD_CELLS: RangeInclusive<usize> = 32..=1 << 24;

type Call = (FunctionId, Vec<Value>);

#[derive(Default)]
pub(super) struct Sweeps {
    /// By rule and arguments; `None` where the sweep cannot serve them.
    calls: HashMap<Call, Option<(Sweep, LogCursor)>>,
    /// By the address of the expression.
    fragments: HashMap<*const Expr, Routine>,
}

impl Machine<'_> {
    pub(super) fn sweep(&mut self, rule: FunctionId, args: &[Value]) -> Result<Served> {
        self.world.prepare_for_scans();
        let (board, call) = (self.world.board(), (rule, args.to_vec()));
        let size = (board.width(), board.height());
        let cells = board.bytes().filter(|_| board.topology() == Topology::Edges).map(<[u8]>::len);
        let is_full =
            self.sweeps.calls.len() >= MOST_SWEEPS && !self.sweeps.calls.contains_key(&call);
        if is_full || !cells.is_some_and(|cells| BOARD_CELLS.contains(&cells)) {
            return Ok(Served::Partly(0));
        }
        let mut kept = match self.sweeps.calls.remove(&call) {
            Some(kept) if kept.as_ref().is_none_or(|(sweep, _)| sweep.size() == size) => kept,
            _ => self.make_sweep(rule, args, size)?.map(|sweep| (sweep, LogCursor::default())),
        };
        let served = match &mut kept {
            Some((sweep, cursor)) => self.settle_by(sweep, cursor)?,
            None => Served::Partly(0),
        };
        self.service.note_sweep(self.program[rule].span, kept.is_some());
        self.sweeps.calls.insert(call, kept);
        Ok(served)
    }

    fn settle_by(&mut self, sweep: &mut Sweep, cursor: &mut LogCursor) -> Result<Served> {
        let (board, (width, height)) = (self.world.board(), sweep.size());
        let bytes = board.bytes().unwrap_or_default();
        match self.world.written_since(*cursor).filter(|cells| cells.len() < width * height / 64) {
            Some(written) => {
                let cells = written.iter().map(|p| (p.x as usize, p.y as usize));
                cells.for_each(|(x, y)| sweep.set(x, y, bytes[y * width + x]));
            }
            None => sweep.load(bytes),
        }
        let (rounds, stop) = sweep.settle(|work| self.spend(work))?;
        for (x, y, cell) in sweep.changes(self.world.board().bytes().unwrap_or_default()) {
            self.world.write_cell(Point::new(x as i64, y as i64), cell.into())?;
        }
        *cursor = self.world.log_cursor();
        Ok(if stop == Stop::Settled {
            Served::Wholly(rounds as i64)
        } else {
            Served::Partly(rounds)
        })
    }

    /// `None` if some arm might fail, or does not fit in bytes.
    fn make_sweep(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        size: (usize, usize),
    ) -> Result<Option<Sweep>> {
        let ExprKind::Rule(arms) = &self.program[rule].body.kind else { return Ok(None) };
        let mut passes = vec![];
        for arm in arms {
            match self.passes_of(rule, args, arm) {
                Ok(Some(more)) => passes.extend(more),
                Err(error) if !is_the_programs(&error) => return Err(error),
                Ok(None) | Err(_) => return Ok(None),
            }
        }
        let offsets = passes.iter().flat_map(|pass| &pass.tests).map(|(offset, _)| offset);
        let reach = offsets.map(|(x, y)| x.unsigned_abs().max(y.unsigned_abs())).max().unwrap_or(0);
        Ok((reach <= MOST_REACH).then(|| Sweep::new(size, &passes, reach as usize)))
    }

    fn passes_of(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        arm: &Arm,
    ) -> Result<Option<Vec<Pass>>> {
        let pattern = &arm.pattern;
        let PatternForm::Elements { elements, width } = &pattern.form else { return Ok(None) };
        let tests = elements.iter().map(|element| self.bytes_passing(rule, args, element));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let may_be_void = |at: usize| tests[at].last().is_some_and(|it| it.contains(&BYTE_HOLE));
        // For each cell that is written, its value or the element whose value it takes.
        let mut writes: Vec<(usize, Result<u8, usize>)> = vec![];
        for (at, cell) in
            arm.items().iter().enumerate().filter_map(|(i, it)| Some((i, Item::expr(it)?)))
        {
            let source = match pattern.element_valued_as(cell) {
                Some(from) => Some(Err(from)).filter(|_| !may_be_void(from)),
                None => u8::try_from(self.given(rule, args, cell)?.int()).ok().map(Ok),
            };
            match source.filter(|&source| source != Ok(BYTE_HOLE) && !may_be_void(at)) {
                Some(source) => writes.push((at, source)),
                None => return Ok(None),
            }
        }
        // With nothing to write, a match still claims `here`.
        writes.extend(writes.is_empty().then_some((0, Err(0))));
        let ways =
            match pattern.along.expr().map(|ways| self.given(rule, args, ways)).transpose()? {
                None => vec![Point::EAST],
                Some(Value::Point(way)) => vec![way],
                Some(ways) => ways.as_list().points().to_vec(),
            };
        let is_step = |way: &Point| {
            (1..=MOST_REACH).contains(&way.x.unsigned_abs().max(way.y.unsigned_abs()))
        };
        let pass = |way: &Point| {
            let offset = |at: usize| -> Offset {
                let p = *way * (at % width) as i64 + way.turned(1) * (at / width) as i64;
                (p.x, p.y)
            };
            let source = |from: Result<u8, usize>| {
                from.map_or_else(|at| Source::Cell(offset(at)), Source::Value)
            };
            Pass {
                tests: tests
                    .iter()
                    .enumerate()
                    .map(|(at, test)| (offset(at), test.clone()))
                    .collect(),
                writes: writes.iter().map(|&(at, from)| (offset(at), source(from))).collect(),
                right_to_left: way.x < 0,
                bottom_to_top: way.y < 0,
            }
        };
        Ok((!may_be_void(0) && ways.iter().all(is_step)).then(|| ways.iter().map(pass).collect()))
    }

    fn bytes_passing(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        element: &Element,
    ) -> Result<Vec<RangeInclusive<u8>>> {
        let CellTest::Values { values, negated, void } = &element.cell else {
            return Ok(vec![0..=BYTE_HOLE]);
        };
        let mut cells = CellSet::default();
        for value in values {
            cells.include(&self.given(rule, args, value)?);
        }
        let passes = |&byte: &u8| {
            if byte == BYTE_HOLE { *void } else { cells.contains(byte.into()) != *negated }
        };
        let bytes: Vec<u8> = (0..=u8::MAX).filter(passes).collect();
        Ok(bytes.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect())
    }

    /// The value of an expression that uses only the rule's parameters.
    fn given(&mut self, rule: FunctionId, args: &[Value], expr: &Expr) -> Result<Value> {
        let routine = match self.sweeps.fragments.get(&std::ptr::from_ref(expr)) {
            Some(&routine) => routine,
            None => {
                let parameters: Vec<_> = (0..args.len()).map(LocalId).collect();
                let routine = self.fragment(rule, expr, &parameters, &[]);
                *self.sweeps.fragments.entry(expr).or_insert(routine)
            }
        };
        self.call(routine, args)
    }
}
