//! Patterns whose place is known, as plain code: no list of matches, no claims and no queue.
//!
//! That holds for `find … at`, and for a rule whose arms all begin with a piece of one kind, while
//! there is only one. Every match needs that piece, so the first whose guard holds is the only one.
//!
//! ```text
//! [robot, '.'] along d -> [_, robot]      p = robot.pos + d; if board[p] == '.' { robot.pos = p; return }
//! ```
//!
//! The matcher's code follows this. Nothing changes until a match is taken, so whatever is unusual,
//! such as a replacement that would fail, jumps there and starts again.

use std::collections::BTreeSet;

use super::{Compiler, Label};
use crate::analysis::{Locals, effects};
use crate::ir::{
    Along, Arm, Attribute, Binding, CellTest, CellType, Element, Expr, ExprKind, Item, KindId,
    LocalId, Occupant, Pattern, PatternForm, Program, VOID,
};
use crate::pattern::{check_ways, ways_in};
use crate::vm::code::{Op, Operand, Pair, Task, Word};
use crate::vm::matcher::Demands;
use crate::world::{HOLE, Point};

/// Longer patterns, and more directions, are left to the matcher.
const MOST_ELEMENTS: usize = 32;
const MOST_WAYS: usize = 8;

/// The registers of a pattern that is being tried.
#[derive(Clone, Copy)]
struct Laid {
    here: Pair,
    way: Pair,
    /// How many cells a row has, not counting a run.
    width: usize,
    /// The run's length, and where `here` would be if the run's cells came before it.
    length: Word,
    shifted: Pair,
}

/// A cell's value, which is `void` off the board. On a board of ints, also whether it is on it.
type Read = (Word, Option<Word>);

impl Compiler<'_> {
    /// Jumps to `done` if it has made the call, and otherwise goes on.
    pub(super) fn inline_rule(&mut self, arms: &[Arm], done: Label) {
        let Some(kind) = arms.first().and_then(|arm| arm.pattern.elements().first()?.kind()) else {
            return;
        };
        if !arms.iter().all(|arm| self.is_inline_arm(arm, kind)) {
            return;
        }
        // This code is quicker than a call of any fast path.
        self.routine.is_offered = false;
        let matcher = self.label();
        self.demand(Ok(kind), arms.iter().map(|arm| &arm.pattern), matcher);
        self.scoped(|c| {
            let (piece, here) = (c.words(1), c.words(2));
            c.emit(Op::OnlyPiece { to: piece, kind });
            c.emit(Op::Pos { to: here, piece, kind });
            let is_read = arms.iter().any(|arm| reads_cell(&arm.pattern.elements()[0]));
            let ground = is_read.then(|| c.read_cell(here));
            for arm in arms {
                c.scoped_at(arm.pattern.span, |c| {
                    let pattern = &arm.pattern;
                    let used = used_by(c.program, arm);
                    pattern
                        .locals()
                        .filter(|it| used.contains(it))
                        .for_each(|it| _ = c.declare(it));
                    pattern.elements()[0]
                        .piece
                        .iter()
                        .for_each(|&it| c.name(it, Operand::Word(piece)));
                    c.each_inline_match(pattern, (here, ground), matcher, &mut |c, laid| {
                        c.replace(arm, laid, (kind, piece), matcher);
                        arm.block.iter().for_each(|block| c.discard(block));
                        c.jump(done);
                    });
                });
            }
        });
        self.jump(done);
        self.place(matcher);
    }

    /// The same for a `find` at a point, whose names have been declared.
    pub(super) fn inline_find(
        &mut self,
        pattern: &Pattern,
        at: Pair,
        take: impl Fn(&mut Self),
        done: Label,
    ) {
        let is_plain = |element: &Element| {
            element.ignores_pieces() && (element.run.is_none() || element.value.is_none())
        };
        // With known ways, nothing can turn out to be unusual after a match has been listed.
        if self.is_inline(pattern)
            && self.has_known_ways(pattern)
            && pattern.elements().iter().all(is_plain)
        {
            let matcher = self.label();
            self.demand(Err(at), [pattern].into_iter(), matcher);
            self.scoped_at(pattern.span, |c| {
                let first = Some(c.read_cell(at));
                c.each_inline_match(pattern, (at, first), matcher, &mut |c, _| take(c));
            });
            self.jump(done);
            self.place(matcher);
        }
    }

    fn demand<'p>(
        &mut self,
        start: Result<KindId, Pair>,
        patterns: impl Iterator<Item = &'p Pattern> + Clone,
        unmet: Label,
    ) {
        let demands = Demands {
            start,
            cells: patterns.clone().map(|it| it.elements().len()).max().unwrap_or(0),
            has_runs: patterns.clone().flat_map(Pattern::elements).any(|it| it.run.is_some()),
            has_several_rows: patterns.clone().any(Pattern::has_several_rows),
        };
        self.task_or_jump(Task::MatchInline { demands }, unmet);
    }

    /// True of a pattern with at most one run, which is not first and ends at an edge, and whose
    /// values can be had at any time without failing.
    fn is_inline(&self, pattern: &Pattern) -> bool {
        let elements = pattern.elements();
        let is_at_hand = |expr: &Expr| self.constant(expr).is_some() || self.is_parameter(expr);
        let runs = || elements.iter().filter(|it| it.run.is_some());
        self.shortcuts
            && self.program.board.is_some()
            && (1..=MOST_ELEMENTS).contains(&elements.len())
            && elements.iter().flat_map(Element::values).all(is_at_hand)
            && elements[0].run.is_none()
            && runs().count() <= 1
            && !runs().any(may_be_void)
            // A guard is compiled twice, which must not multiply.
            && pattern.guard.iter().all(|it| it.search(|it| !it.patterns().is_empty()).is_none())
    }

    fn is_parameter(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Local(local) if local.0 < self.function.parameters)
    }

    fn has_known_ways(&self, pattern: &Pattern) -> bool {
        let are_steps =
            |ways: &[Point]| ways.len() <= MOST_WAYS && ways.iter().all(|way| way.reach() == 1);
        pattern.along.expr().is_none_or(|along| {
            self.constant(along)
                .is_some_and(|it| check_ways(&it).is_ok() && are_steps(ways_in(&it)))
        })
    }

    fn is_inline_arm(&self, arm: &Arm, kind: KindId) -> bool {
        let (pattern, program) = (&arm.pattern, self.program);
        let [first, rest @ ..] = pattern.elements() else { return false };
        let is_the_piece =
            |expr: &Expr| matches!(expr.kind, ExprKind::Local(local) if Some(local) == first.piece);
        let has_one_way = pattern.along.expr().is_some_and(|along| match &along.kind {
            ExprKind::Attribute(piece, Attribute::Dir) => is_the_piece(piece),
            _ => self.is_parameter(along) && along.ty.is_point(),
        });
        let is_simple = |item: &Item| match item {
            Item::Keep | Item::Write(_) | Item::Run(_) | Item::Fill(..) => true,
            Item::Move(piece) => is_the_piece(piece),
            Item::Spawn(..) | Item::Text(_) => false,
        };
        let mut early = pattern.guard.iter().chain(arm.items().iter().flat_map(Item::exprs));
        let used = used_by(program, arm);
        let is_listed = |it: &Element| it.run.and(it.value).is_some_and(|run| used.contains(&run));
        let replaced = arm.items().iter().filter(|it| !is_run(it)).count();
        let fixed = pattern.elements().iter().filter(|it| it.run.is_none()).count();
        self.is_inline(pattern)
            && pattern.at.is_none()
            && (has_one_way || self.has_known_ways(pattern))
            && first.occupant == Occupant::Piece(kind)
            && first.absent.is_empty()
            && rest.iter().all(|element| element.ignores_pieces() && !is_listed(element))
            && arm.items().iter().all(is_simple)
            && (arm.replacement.is_none() || replaced == fixed)
            && !early.any(|expr| effects(program, expr).random)
    }

    /// Gives a value to one of a pattern's names, if code uses it.
    fn name(&mut self, local: LocalId, value: Operand) {
        if let Some(register) = self.locals[local.0] {
            self.copy(register, value);
        }
    }

    /// Compiles `take` for each way along which the pattern matches at `here` and its guard holds.
    fn each_inline_match(
        &mut self,
        pattern: &Pattern,
        (here, first): (Pair, Option<Read>),
        unusual: Label,
        take: &mut dyn FnMut(&mut Self, Laid),
    ) {
        let width = match pattern.form {
            PatternForm::Elements { width, .. } if pattern.has_several_rows() => width,
            _ => usize::MAX,
        };
        let (way, length, shifted) = (self.words(2), self.words(1), self.words(2));
        let laid = Laid { here, way, width, length, shifted };
        let next = self.label();
        first.into_iter().for_each(|first| self.test_read(&pattern.elements()[0], first, next));
        let mut try_way = |c: &mut Self, misfit: Label| {
            c.name(pattern.here, Operand::Pair(here));
            c.name(pattern.way, Operand::Pair(way));
            c.test_elements(pattern.elements(), laid, misfit);
            pattern.guard.iter().for_each(|guard| c.branch(guard, false, misfit));
            take(c, laid);
        };
        match &pattern.along {
            Along::East => self.load(Operand::Pair(way), Point::EAST),
            Along::Given(along) | Along::FromMatch(along) if along.ty.is_point() => {
                self.compute(along, Operand::Pair(way));
                if !self.has_known_ways(pattern) {
                    self.require_step(way, unusual);
                }
            }
            Along::Given(ways) | Along::FromMatch(ways) => {
                // The loop declares `way` anew, and the matcher's code has to find the old register.
                let outer = self.locals[pattern.way.0];
                self.for_each(&Binding::Local(pattern.way), ways, true, &mut |c, next, _| {
                    c.copy(Operand::Pair(way), c.local(pattern.way));
                    try_way(c, next);
                });
                self.locals[pattern.way.0] = outer;
                return self.place(next);
            }
        }
        try_way(self, next);
        self.place(next);
    }

    /// Jumps unless `way` is a direction of the compass.
    fn require_step(&mut self, way: Pair, otherwise: Label) {
        let is_step = self.label();
        self.jump_within(way, (-1, 1), false, otherwise);
        self.jump_within(way + 1, (-1, 1), false, otherwise);
        self.jump_on(way, true, is_step);
        self.jump_on(way + 1, false, otherwise);
        self.place(is_step);
    }

    /// The place of the cell of this index, counted from `start`.
    fn nth_place(&mut self, start: Pair, index: usize, Laid { way, width, .. }: Laid) -> Pair {
        let mut place = start;
        for (steps, turn) in [(index % width, 0), (index / width, 1)] {
            if steps == 0 {
                continue;
            }
            let (to, number, mut step) = (self.words(2), self.words(1), way);
            if turn != 0 {
                self.emit(Op::Load { to: number, value: turn });
                self.emit(Op::TurnPair { to, a: step, b: number });
                step = to;
            }
            if steps > 1 {
                self.emit(Op::Load { to: number, value: steps as i64 });
                self.emit(Op::ScalePair { to, a: step, b: number });
                step = to;
            }
            self.emit(Op::AddPairs { to, a: place, b: step });
            place = to;
        }
        place
    }

    /// Tests all but the first.
    fn test_elements(&mut self, elements: &[Element], laid: Laid, misfit: Label) {
        let Laid { here, way, length, shifted, .. } = laid;
        let run = elements.iter().position(|it| it.run.is_some()).unwrap_or(elements.len());
        for (index, element) in elements[..run].iter().enumerate().skip(1) {
            let at = self.nth_place(here, index, laid);
            self.test_cell(element, at, misfit);
        }
        let Some(least) = elements.get(run).and_then(|it| it.run) else { return };

        // The run goes as far as it can, then gives cells back until the rest fits.
        self.copy(Operand::Pair(shifted), Operand::Pair(here));
        self.emit(Op::Load { to: length, value: 0 });
        let [longer, shorter, rest, fits] = [(); 4].map(|()| self.label());
        self.place(longer);
        let at = self.nth_place(shifted, run, laid);
        self.test_cell(&elements[run], at, rest);
        self.emit(Op::AddPairs { to: shifted, a: shifted, b: way });
        self.emit(Op::AddConstant { to: length, a: length, b: 1 });
        self.emit(Op::Loop { target: longer.0 });
        self.place(rest);
        self.jump_within(length, (least as i128, i128::MAX), false, misfit);
        for (index, element) in (run..).zip(&elements[run + 1..]) {
            let at = self.nth_place(shifted, index, laid);
            self.test_cell(element, at, shorter);
        }
        self.jump(fits);
        self.place(shorter);
        self.emit(Op::SubtractPairs { to: shifted, a: shifted, b: way });
        self.emit(Op::AddConstant { to: length, a: length, b: -1 });
        self.emit(Op::Loop { target: rest.0 });
        self.place(fits);
    }

    fn read_cell(&mut self, at: Pair) -> Read {
        let (cell, done) = (self.words(1), self.label());
        let is_on = (self.program.board == Some(CellType::Int)).then(|| self.words(1));
        if let Some(is_on) = is_on {
            self.emit(Op::Load { to: cell, value: VOID });
            self.emit(Op::OnBoard { to: is_on, at });
            self.jump_on(is_on, false, done);
        }
        self.emit(Op::Cell { to: cell, at });
        self.place(done);
        (cell, is_on)
    }

    fn test_cell(&mut self, element: &Element, at: Pair, misfit: Label) {
        let read = self.read_cell(at);
        self.test_read(element, read, misfit);
    }

    /// Jumps if a cell does not pass an element's test, and otherwise gives its value its name.
    fn test_read(&mut self, element: &Element, (cell, is_on): Read, misfit: Label) {
        let (values, negated) = match &element.cell {
            CellTest::Anywhere => (&[][..], true),
            CellTest::Values { values, negated, .. } => (&values[..], *negated),
        };
        let passes = self.label();
        let off_board = if may_be_void(element) { passes } else { misfit };
        match is_on {
            Some(is_on) => self.jump_on(is_on, false, off_board),
            None => self.jump_within(cell, (VOID.into(), VOID.into()), true, off_board),
        }
        let if_listed = if negated { misfit } else { passes };
        for value in values {
            match self.constant_int(value).map(i128::from) {
                Some(value) => self.jump_within(cell, (value, value), true, if_listed),
                None if value.ty.item().is_some() => self.among(cell, value, true, if_listed),
                None => {
                    let value = self.word(value);
                    self.emit(Op::IfEqual { a: cell, b: value, target: if_listed.0 });
                }
            }
        }
        if !negated {
            self.jump(misfit);
        }
        self.place(passes);
        if let (Some(name), None) = (element.value, element.run) {
            self.name(name, Operand::Word(cell));
        }
    }

    /// Makes an arm's replacement, unless it might fail.
    fn replace(&mut self, arm: &Arm, laid: Laid, (kind, piece): (KindId, Word), unusual: Label) {
        let (elements, items) = (arm.pattern.elements(), arm.items());
        // The place of each element or item, given the index of the run among them.
        let place = |c: &mut Self, index: usize, run: Option<usize>| match run {
            Some(run) if index > run => c.nth_place(laid.shifted, index - 1, laid),
            _ => c.nth_place(laid.here, index, laid),
        };
        let (run, spliced) =
            (elements.iter().position(|it| it.run.is_some()), items.iter().position(is_run));
        if items.iter().any(|item| !matches!(item, Item::Keep | Item::Move(_))) {
            for index in (0..elements.len()).filter(|&index| may_be_void(&elements[index])) {
                let (at, is_on) = (place(self, index, run), self.words(1));
                self.emit(Op::OnBoard { to: is_on, at });
                self.jump_on(is_on, false, unusual);
            }
        }
        let no_cell =
            i128::from(if self.program.board == Some(CellType::Char) { VOID } else { HOLE });
        let mut cells = vec![];
        for item in items {
            let (Item::Write(value) | Item::Fill(_, Some(value))) = item else {
                cells.push(None);
                continue;
            };
            let cell = self.words(1);
            self.compute(value, Operand::Word(cell));
            self.jump_within(cell, (no_cell, no_cell), true, unusual);
            cells.push(Some(cell));
        }
        // The run goes first, while its cells are as they were.
        if let Some((from, to)) = run.zip(spliced)
            && !matches!(items[to], Item::Fill(_, None))
        {
            self.write_run(laid, from, to, cells[to]);
        }
        for (index, (item, cell)) in items.iter().zip(cells).enumerate() {
            match (item, cell) {
                (Item::Move(_), _) => {
                    let pos = place(self, index, spliced);
                    self.emit(Op::SetPos { piece, pos, kind });
                }
                (Item::Write(_), Some(cell)) => {
                    let at = place(self, index, spliced);
                    self.emit(Op::WriteCell { at, cell });
                }
                _ => {}
            }
        }
    }

    /// Writes as many cells as the run has, from the index `to` on: `filling`, or else those of the
    /// run, which begins at the index `from`.
    fn write_run(&mut self, laid: Laid, from: usize, to: usize, filling: Option<Word>) {
        let (cursor, left, end) = (self.words(2), self.words(1), self.label());
        // A run that moves ahead is copied from its far end, since the two may overlap.
        let is_backward = to > from;
        self.copy(
            Operand::Pair(cursor),
            Operand::Pair(if is_backward { laid.shifted } else { laid.here }),
        );
        self.emit(Op::Copy { to: left, from: laid.length });
        let next = self.label_here();
        self.jump_on(left, false, end);
        if is_backward {
            self.emit(Op::SubtractPairs { to: cursor, a: cursor, b: laid.way });
        }
        let cell = filling.unwrap_or_else(|| {
            let (at, cell) = (self.nth_place(cursor, from, laid), self.words(1));
            self.emit(Op::Cell { to: cell, at });
            cell
        });
        let at = self.nth_place(cursor, to, laid);
        self.emit(Op::WriteCell { at, cell });
        if !is_backward {
            self.emit(Op::AddPairs { to: cursor, a: cursor, b: laid.way });
        }
        self.emit(Op::AddConstant { to: left, a: left, b: -1 });
        self.emit(Op::Loop { target: next.0 });
        self.place(end);
    }
}

/// The locals that an arm's code reads.
fn used_by(program: &Program, arm: &Arm) -> BTreeSet<LocalId> {
    let mut code = vec![];
    arm.children(&mut |expr| code.push(expr));
    Locals::of(program, code).read
}

fn reads_cell(element: &Element) -> bool {
    element.value.is_some() || !matches!(element.cell, CellTest::Anywhere)
}

fn may_be_void(element: &Element) -> bool {
    !matches!(element.cell, CellTest::Values { void: false, .. })
}

fn is_run(item: &Item) -> bool {
    matches!(item, Item::Run(_) | Item::Fill(..))
}
