//! Rules that move one thing, such as a player or the one `@`. Every match needs that thing, so the
//! first is the only one that is taken: the call needs no frame, no list of matches and no claims.

mod keys;

use std::rc::Rc;

use smallvec::SmallVec;

use self::keys::Presses;
use super::codeless::{self, Codeless};
use crate::analysis::Locals;
use crate::ir::{Arm, ExprKind, FunctionId, KindId, Occupant, Program};
use crate::pattern::{CellTest, Found, Match, Scanner, Shape, Write, Writes, check_ways, ways_in};
use crate::source::Result;
use crate::vm::{Account, Calls, FastPath, Fit, Playing, Probe, Served, Site};
use crate::world::{LogCursor, Point, Value, World};

pub(super) struct Movers {
    /// By function.
    rules: Vec<Rule>,
    /// Worked out at the first `play`.
    presses: Option<Rc<Presses>>,
    /// Room to work in.
    found: Found,
    cells: Vec<(Point, i64)>,
}

/// What a call has changed: [`CELLS`], and the [`bit_of`] each kind of piece.
type Changes = u64;

const CELLS: Changes = 1 << 63;

/// Kinds may share one.
fn bit_of(kind: KindId) -> Changes {
    1 << kind.0.min(62)
}

enum Rule {
    Unfit,
    /// Its arms are codeless. Whether they have a mover is known once their values are.
    Uncalled,
    Lowered {
        mover: Mover,
        arms: Vec<MoverArm>,
        has_served: bool,
    },
}

enum Mover {
    Piece(KindId),
    /// The cells that pass the first element of every arm, as of a point in the log of writes.
    Cell(CellTest, SmallVec<[Point; 2]>, LogCursor),
    /// Those cells have turned out to be many.
    Crowd,
}

struct MoverArm {
    lowered: Codeless,
    /// The index of the mover's element.
    anchor: usize,
    /// The parameter that is its direction, if one is.
    along: Option<usize>,
}

/// The parameter that an arm's `along` is, if it is one.
fn parameter_along(arm: &Arm) -> Option<usize> {
    let along = arm.pattern.along.expr().filter(|along| along.ty.is_point())?;
    if let ExprKind::Local(parameter) = along.kind { Some(parameter.0) } else { None }
}

impl Movers {
    pub fn new(program: &Program) -> Movers {
        let mut rules: Vec<_> = program.functions.iter().map(|_| Rule::Unfit).collect();
        for (rule, arms) in program.rules() {
            let has_one_way = |arm: &Arm| {
                let is_constant = |along| Locals::of(program, [along]).read.is_empty();
                parameter_along(arm).is_some() || arm.pattern.along.expr().is_none_or(is_constant)
            };
            if arms.iter().all(|arm| codeless::fits(program, rule, arm, 0) && has_one_way(arm)) {
                rules[rule.0] = Rule::Uncalled;
            }
        }
        Movers { rules, presses: None, found: Found::default(), cells: vec![] }
    }

    /// Calls a rule, unless the VM has to.
    #[inline(always)]
    fn apply(
        &mut self,
        world: &mut World,
        rule: FunctionId,
        args: &[Value],
    ) -> Result<Option<Changes>> {
        let Movers { rules, found, cells, .. } = self;
        let Rule::Lowered { mover, arms, has_served } = &mut rules[rule.0] else {
            return Ok(None);
        };

        let Some((pos, slot)) = mover.find(world) else { return Ok(None) };
        // The VM looks for every arm's matches, and so meets the error of any: a run along a plane
        // may have no end, a hex board takes no second row, and a box may have too many directions.
        let (board, mut shapes) = (world.board(), arms.iter().map(|arm| &arm.lowered.shape));
        if board.background().is_some() && shapes.clone().any(|shape| shape.has_runs)
            || board.is_hex() && shapes.any(Shape::has_several_rows)
            || args.iter().any(|arg| check_ways(arg).is_err())
        {
            return Ok(None);
        }
        *has_served = true;
        world.index_all();
        for MoverArm { lowered, anchor, along } in &*arms {
            for &way in along.map_or(&lowered.ways[..], |parameter| ways_in(&args[parameter])) {
                found.clear();
                let (shape, view) = (&lowered.shape, &mut (&*world, |_| {}));
                let Some(mut scanner) = Scanner::new(view, shape, found, way) else { continue };
                scanner.pinned = slot.map(|slot| (*anchor, slot));
                scanner.try_with(*anchor, pos)?;
                if found.len() > 0 {
                    found.sort(0, way, shape, world);
                    let hand = found.get(0, shape, world.board());
                    return replace(world, hand, lowered, cells).map(Some);
                }
            }
        }
        Ok(Some(0))
    }
}

impl FastPath for Movers {
    fn fit(&self, function: FunctionId) -> Fit {
        Fit { single_calls: !matches!(self.rules[function.0], Rule::Unfit), ..Fit::default() }
    }

    fn call(
        &mut self,
        vm: &mut dyn Probe,
        rule: FunctionId,
        args: &[Value],
        _: Calls,
    ) -> Result<Served> {
        if let Rule::Uncalled = self.rules[rule.0] {
            self.rules[rule.0] = lower(vm, rule, args)?.unwrap_or(Rule::Unfit);
        }
        Ok(self
            .apply(vm.world(), rule, args)?
            .map_or(Served::NOT, |changes| Served::Wholly((changes != 0).into())))
    }

    fn play(&mut self, vm: &mut dyn Probe, keys: &str, playing: &mut Playing) -> Result<bool> {
        self.play_keys(vm, keys, playing)
    }

    fn account(&self, site: Site) -> Option<Account> {
        let Site::Rule(rule) = site else { return None };
        let has_served = matches!(self.rules[rule.0], Rule::Lowered { has_served: true, .. });
        has_served.then_some(Account::Helped("called through the mover"))
    }
}

#[inline(always)]
fn replace(
    world: &mut World,
    hand: Match,
    Codeless { writes, spawned, .. }: &Codeless,
    cells: &mut Vec<(Point, i64)>,
) -> Result<Changes> {
    let (mut changes, mut mark) = (0, None);
    cells.clear();
    hand.replace(
        writes,
        |_| Value::NOTHING,
        |p, write| match write {
            Write::Cell(cell) => cells.push((p, cell)),
            Write::CopyOf(from) => cells.push((p, world.board().get(from))),
            Write::Matched(kind, slot) if world.pieces(kind).pos(slot) == p => {}
            Write::Matched(kind, slot) => {
                // Only the journal can tell whether pieces that are alike merely change places.
                if changes == 0 && world.pieces(kind).len() > 1 {
                    mark = Some(world.mark());
                }
                changes |= bit_of(kind);
                world.set_pos(kind, slot, p);
            }
            Write::New(..) => {}
            Write::Computed(..) => unreachable!("a codeless arm computes nothing"),
        },
    );
    if let Some(mark) = mark {
        changes = if world.differs_from(mark) { changes } else { 0 };
        world.commit(mark);
    }
    for &(p, cell) in &*cells {
        changes |= if world.board().get(p) == cell { 0 } else { CELLS };
        world.write_cell(p, cell)?;
    }
    if !spawned.is_empty() {
        changes |= spawn(world, hand, writes, spawned)?;
    }
    Ok(changes)
}

#[inline(never)]
fn spawn(world: &mut World, hand: Match, writes: &Writes, spawned: &[Value]) -> Result<Changes> {
    let mut new = SmallVec::<[_; 2]>::new();
    hand.replace(
        writes,
        |_| Value::NOTHING,
        |p, write| {
            if let Write::New(kind, dir) = write {
                new.push((kind, p, dir));
            }
        },
    );
    new.into_iter().try_fold(0, |changes, (kind, p, dir)| {
        let fields = &spawned[dir + 1..][..world.pieces(kind).field_count()];
        world.spawn(kind, p, spawned[dir].point(), fields).map(|_| changes | bit_of(kind))
    })
}

/// `None` if the arms have no mover in common, or if one might fail.
#[cold]
fn lower(vm: &mut dyn Probe, rule: FunctionId, args: &[Value]) -> Result<Option<Rule>> {
    let ExprKind::Rule(arms) = &vm.program()[rule].body.kind else { return Ok(None) };
    let lowered = arms.iter().map(|arm| codeless::lower(vm, rule, args, arm));
    let Some(lowered) = lowered.collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
    let Some(first) = lowered.first().map(|arm| arm.shape.clone()) else { return Ok(None) };
    let kind = first.anchors().next().map(|(_, kind)| kind);
    let anchored = |(lowered, arm): (Codeless, &Arm)| {
        let Codeless { shape, writes, .. } = &lowered;
        let anchor = match kind {
            Some(kind) => shape.anchors().find(|anchor| anchor.1 == kind)?.0,
            None => (writes.fills_first_cell() && shape.head() == first.head()).then_some(0)?,
        };
        let may_be_endless = shape.elements.iter().any(|it| {
            it.run.is_some() && it.test.void && !matches!(it.occupant, Occupant::Piece(_))
        });
        let fits = shape.elements.get(anchor)?.run.is_none() && !may_be_endless;
        fits.then(|| MoverArm { lowered, anchor, along: parameter_along(arm) })
    };
    let mover = match (kind, first.elements.first()) {
        (Some(kind), _) => Mover::Piece(kind),
        (_, Some(head)) => Mover::Cell(head.test.clone(), SmallVec::new(), LogCursor::default()),
        _ => return Ok(None),
    };
    let arms = lowered.into_iter().zip(arms).map(anchored).collect::<Option<_>>();
    Ok(arms.map(|arms| Rule::Lowered { mover, arms, has_served: false }))
}

impl Mover {
    /// Its place, and its slot if it is a piece, if there is exactly one.
    #[inline(always)]
    fn find(&mut self, world: &World) -> Option<(Point, Option<u32>)> {
        match self {
            Mover::Piece(kind) => {
                let pieces = world.pieces(*kind);
                let slot = pieces.first_from(0).filter(|_| pieces.len() == 1)?.slot;
                Some((pieces.pos(slot), Some(slot)))
            }
            Mover::Cell(test, places, cursor) if world.board().background().is_none() => {
                let board = world.board();
                places.retain(|p| test.passes(board.get(*p)) && board.index_of(*p).is_some());
                let mut look = |p, cell| {
                    if test.passes(cell) && places.len() < 2 && !places.contains(&p) {
                        places.push(p);
                    }
                };
                match world.written_since(std::mem::replace(cursor, world.log_cursor())) {
                    Some(written) => written.iter().for_each(|&p| look(p, board.get(p))),
                    None => board.for_each_live(look),
                }
                match places[..] {
                    [] => None,
                    [place] => Some((place, None)),
                    _ => {
                        *self = Mover::Crowd;
                        None
                    }
                }
            }
            Mover::Cell(..) | Mover::Crowd => None,
        }
    }
}
