//! Hands `settle` of a rule that only replaces cells by cells to the sweep kernel, which works on a
//! copy of the board. The copy is kept between calls, and told only of the cells written since.
//! Where much has changed, a rule that only slides things along goes to the slide kernel instead.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::codeless::{self, Codeless};
use crate::ir::{Arm, ExprKind, FunctionId, Item, Program};
use crate::kernels::slide::Slide;
use crate::kernels::sweep::{self, Pass, Stop, Sweep};
use crate::pattern::{CellTest, Filling, offset};
use crate::source::Result;
use crate::vm::{Account, Calls, FastPath, Fit, Probe, Served, Site};
use crate::world::{BYTE_HOLE, LogCursor, Point, Topology, Value, widen};

/// Each sweep holds a copy of the board, so any further rules or arguments are left to the matcher.
const MOST_SWEEPS: usize = 16;
const MOST_REACH: u64 = 16;
/// Fewer than one cell in this many are written one by one.
const FEW_WRITES: usize = 64;
/// Below this the matcher is as quick; above it the copies would take too much memory.
const BOARD_CELLS: RangeInclusive<usize> = 32..=1 << 24;

type Call = (FunctionId, Vec<Value>);

pub(super) struct Sweeps {
    /// The rules that fit, and whether each has been served.
    rules: HashMap<FunctionId, bool>,
    /// By rule and arguments; `None` where the sweep cannot serve them.
    calls: HashMap<Call, Option<Kernels>>,
}

struct Kernels {
    sweep: Sweep,
    slide: Option<Slide>,
    /// How far the sweep's copy is up to date.
    cursor: LogCursor,
}

impl Sweeps {
    pub fn new(program: &Program) -> Sweeps {
        let fits = |rule: FunctionId, arm: &Arm| {
            arm.pattern.elements().iter().all(|it| it.ignores_pieces() && it.run.is_none())
                && !arm.items().iter().any(|item| matches!(item, Item::Spawn(..)))
                && codeless::fits(program, rule, arm, program[rule].parameters)
        };
        let rules = program.rules().filter(|&(rule, arms)| arms.iter().all(|arm| fits(rule, arm)));
        Sweeps { rules: rules.map(|(rule, _)| (rule, false)).collect(), calls: HashMap::new() }
    }
}

impl FastPath for Sweeps {
    fn fit(&self, function: FunctionId) -> Fit {
        Fit { rounds: self.rules.contains_key(&function), ..Fit::default() }
    }

    fn call(
        &mut self,
        vm: &mut dyn Probe,
        rule: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        let ExprKind::Rule(arms) = &vm.program()[rule].body.kind else { return Ok(Served::NOT) };
        let is_misshapen =
            vm.world().board().is_hex() && arms.iter().any(|arm| arm.pattern.has_several_rows());
        if calls != Calls::Settle || is_misshapen {
            return Ok(Served::NOT);
        }
        vm.world().prepare_for_scans();
        let (board, call) = (vm.world().board(), (rule, args.to_vec()));
        let size = (board.width(), board.height());
        let cells = board.bytes().filter(|_| board.topology() == Topology::Edges).map(<[u8]>::len);
        let is_full = self.calls.len() >= MOST_SWEEPS && !self.calls.contains_key(&call);
        if is_full || !cells.is_some_and(|cells| BOARD_CELLS.contains(&cells)) {
            return Ok(Served::NOT);
        }
        let mut kept = match self.calls.remove(&call) {
            Some(kept) if kept.as_ref().is_none_or(|it| it.sweep.size() == size) => kept,
            _ => make(vm, rule, arms, args, size)?,
        };
        let served = kept.as_mut().map(|kernels| settle(vm, kernels)).transpose()?;
        self.rules.extend(served.map(|_| (rule, true)));
        self.calls.insert(call, kept);
        Ok(served.unwrap_or(Served::NOT))
    }

    fn account(&self, site: Site) -> Option<Account> {
        let Site::Rule(rule) = site else { return None };
        self.rules.get(&rule)?.then_some(Account::Helped("settled by the sweep"))
    }
}

fn settle(vm: &mut dyn Probe, Kernels { sweep, slide, cursor }: &mut Kernels) -> Result<Served> {
    let (world, (width, height)) = (vm.world(), sweep.size());
    let bytes = world.board().bytes().unwrap_or_default();
    match world.written_since(*cursor).filter(|cells| cells.len() < width * height / FEW_WRITES) {
        Some(written) => {
            let cells = written.iter().map(|p| (p.x as usize, p.y as usize));
            cells.for_each(|(x, y)| sweep.set(x, y, bytes[y * width + x]));
        }
        None => {
            if let Some(slide) = slide {
                let mut cells = bytes.to_vec();
                let rounds = slide.settle(&mut cells, width);
                // After few changes the sweep does better, since the next call can go on from there.
                let changes = cells.iter().zip(bytes).filter(|(new, old)| new != old).count();
                if changes > cells.len() / FEW_WRITES {
                    world.board_mut().swap_bytes(&mut cells);
                    return vm.spend(cells.len() / 4).map(|()| Served::Wholly(rounds as i64));
                }
            }
            sweep.load(bytes);
        }
    }
    let (rounds, stop) = sweep.settle(|work| vm.spend(work))?;
    let world = vm.world();
    for (x, y, cell) in sweep.changes(world.board().bytes().unwrap_or_default()) {
        world.write_cell(Point::new(x as i64, y as i64), cell.into())?;
    }
    *cursor = world.log_cursor();
    Ok(if stop == Stop::Settled { Served::Wholly(rounds as i64) } else { Served::Partly(rounds) })
}

/// Builds the kernels for one call; `None` if some arm might fail, or does not fit the kernel.
fn make(
    vm: &mut dyn Probe,
    rule: FunctionId,
    arms: &[Arm],
    args: &[Value],
    size: (usize, usize),
) -> Result<Option<Kernels>> {
    let mut passes = vec![];
    for arm in arms {
        let Some(arm) = codeless::lower(vm, rule, args, arm)? else { return Ok(None) };
        passes.extend(arm.ways.iter().map(|&way| pass(&arm, way)));
    }
    let Some(passes) = passes.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    let offsets = passes.iter().flat_map(|pass| &pass.tests).map(|&((x, y), _)| Point::new(x, y));
    let reach = offsets.map(Point::reach).max().unwrap_or(0);
    Ok((reach <= MOST_REACH).then(|| Kernels {
        sweep: Sweep::new(size, &passes, reach as usize),
        slide: Slide::of(&passes),
        cursor: LogCursor::default(),
    }))
}

fn pass(Codeless { shape, writes, .. }: &Codeless, way: Point) -> Option<Pass> {
    let pair = |p: Point| (p.x, p.y);
    let write = |(to, source)| match source {
        Filling::Value(cell) => {
            let byte = u8::try_from(cell).ok().filter(|&byte| byte != BYTE_HOLE)?;
            Some((pair(to), sweep::Source::Value(byte)))
        }
        Filling::Cell(from) => Some((pair(to), sweep::Source::Cell(pair(from)))),
    };
    let tests =
        shape.elements.iter().map(|it| (pair(offset(it.step, way)), bytes_passing(&it.test)));
    let fits = !shape.elements.first()?.test.void && (1..=MOST_REACH).contains(&way.reach());
    let writes = writes.laid(shape, way).into_iter().map(write).collect::<Option<_>>()?;
    let (right_to_left, bottom_to_top) = (way.x < 0, way.y < 0);
    fits.then_some(Pass { tests: tests.collect(), writes, right_to_left, bottom_to_top })
}

fn bytes_passing(test: &CellTest) -> Vec<RangeInclusive<u8>> {
    let passes = |&byte: &u8| test.passes(widen(byte));
    let bytes: Vec<u8> = (0..=u8::MAX).filter(passes).collect();
    bytes.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
}
