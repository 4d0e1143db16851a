//! Rules, `score` and `find`: the code around the matcher.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Compiler, Label};
use crate::ir::{self, Along, Arm, Expr, ExprKind, Item, LocalId, Operator, Pattern, ScoreArm};
use crate::vm::matcher::{
    ArmCode, LoneRule, MatchTask, Name, Output, Purpose, Put, Shape, ShapeSource, Ways,
};
use crate::vm::vm::{Class, Op, Operand, ScopeTask, Task};
use crate::world::{List, Point, Value};

type Locals = BTreeSet<LocalId>;

/// The locals that any of these read.
fn read_by<'e>(code: impl IntoIterator<Item = &'e Expr>) -> Locals {
    let mut read = Locals::new();
    for expr in code {
        expr.traverse(&mut |part| {
            if let ExprKind::Local(local) = part.kind {
                read.insert(local);
            }
        });
    }
    read
}

impl Compiler<'_> {
    fn matcher(&mut self, task: MatchTask) {
        self.task(Task::Match(task));
    }

    fn matcher_or_jump(&mut self, task: MatchTask, label: Label) {
        self.task_or_jump(Task::Match(task), label);
    }

    pub(super) fn rule(&mut self, arms: &[Arm], to: Operand) {
        let (rule, changed) = (self.code.owner, self.as_word(to));
        let [leave, end] = [self.label(), self.label()];
        let is_automaton = self.plan.automaton(rule).is_ok();
        if self.fast_paths && is_automaton {
            let args = self.code.parameters.clone();
            self.task_or_jump(Task::TryAutomaton { rule, args, changed }, end);
        }
        self.task(Task::Scope(ScopeTask::EnterRule));
        let opened = self.code.ops.len();
        let codes: Vec<_> = arms.iter().enumerate().map(|(i, arm)| self.arm(i, arm)).collect();
        // One op for each arm: none of them runs any code.
        if self.fast_paths && !is_automaton && self.code.ops.len() == opened + arms.len() {
            self.code.lone = LoneRule::new(&codes, &self.code.parameters);
        }
        self.matcher_or_jump(MatchTask::Apply, leave);
        for (arm, code) in arms.iter().zip(codes) {
            let Some(block) = &arm.block else { continue };
            let (top, done) = (self.label_here(), self.label());
            self.matcher_or_jump(MatchTask::NextBlock(code), done);
            self.discard(block);
            self.jump(top);
            self.place(done);
        }
        self.place(leave);
        self.task(Task::Scope(ScopeTask::LeaveRule { changed }));
        self.place(end);
    }

    /// Matches one arm. The registers of its names stay taken, for its block.
    fn arm(&mut self, index: usize, arm: &Arm) -> Rc<ArmCode> {
        let pattern = &arm.pattern;
        let (mut outputs, mut computed, mut cells) = (vec![], vec![], 0);
        let width = match pattern.form {
            ir::PatternForm::Elements { ref elements, width } if width < elements.len() => width,
            _ => usize::MAX,
        };
        for item in arm.items() {
            let step = Point::new((cells % width) as i64, (cells / width) as i64);
            outputs.extend(self.put(item, pattern, &mut computed).map(|put| Output { step, put }));
            cells += usize::from(!matches!(item, Item::Run(_)));
        }
        let in_block = read_by(&arm.block);
        let used = &in_block | &read_by(computed.iter().map(|&(expr, _)| expr));
        let code = self.describe(index, pattern, used, |c| Purpose::Rule {
            outputs,
            replacement: arm.replacement.as_ref().map(|replacement| (replacement.span, cells)),
            kept: arm.block.as_ref().map(|_| {
                pattern.locals().filter(|it| in_block.contains(it)).map(|it| c.local(it)).collect()
            }),
            removes: !c.function.effects.writes.rosters.is_empty(),
        });
        let runs_code = pattern.guard.is_some() || !computed.is_empty() || !code.names.is_empty();
        if runs_code || matches!(pattern.along, Along::FromMatch(_)) {
            self.each_match(pattern, &code, |c, next| {
                computed.iter().for_each(|&(expr, to)| c.compute(expr, to));
                c.matcher_or_jump(MatchTask::Take(code.clone()), next);
            });
        } else {
            let task = match self.fast_paths && code.is_plain_replacement() {
                true => MatchTask::TakePlainly(code.clone()),
                false => MatchTask::TakeAll(code.clone()),
            };
            self.scoped_at(pattern.span, |c| c.matcher(task));
        }
        code
    }

    /// What the matcher can put down unaided; all else is added to `computed`.
    fn put<'e>(
        &mut self,
        item: &'e Item,
        pattern: &Pattern,
        computed: &mut Vec<(&'e Expr, Operand)>,
    ) -> Option<Put> {
        let elements = pattern.elements();
        let piece_named = |expr: &Expr| match expr.kind {
            ExprKind::Local(name) => elements.iter().position(|it| it.piece == Some(name)),
            _ => None,
        };
        let mut compute = |c: &mut Self, expr: &'e Expr| {
            let to = c.reserve_for(&expr.ty);
            computed.push((expr, to));
            to
        };
        Some(match item {
            Item::Keep => return None,
            &Item::Run(run) => {
                elements[run].kind().map_or(Put::CellsOf(run), |kind| Put::PiecesOf(run, kind))
            }
            Item::Write(cell) if let Some(cell) = self.constant_int(cell) => Put::Cell(cell),
            Item::Write(cell) if let Some(at) = pattern.element_valued_as(cell) => Put::CellsOf(at),
            Item::Write(cell) => {
                let cell = compute(self, cell);
                Put::ComputedCell(self.as_word(cell))
            }
            Item::Move(piece) => match (piece_named(piece), piece.piece_kind()?) {
                (Some(at), kind) => Put::PiecesOf(at, kind),
                (None, kind) => {
                    let piece = compute(self, piece);
                    Put::ComputedPiece(kind, self.as_word(piece))
                }
            },
            Item::Text(text) => Put::Text(compute(self, text)),
        })
    }

    /// Evaluates what a pattern needs before any match, and declares the names that are `used`.
    fn describe(
        &mut self,
        index: usize,
        pattern: &Pattern,
        mut used: Locals,
        purpose: impl FnOnce(&Self) -> Purpose,
    ) -> Rc<ArmCode> {
        let shape = self.shape(pattern);
        let at = pattern.at.as_ref().map(|at| self.pair(at));
        let ways = match &pattern.along {
            Along::East => Ways::Known(vec![Point::EAST]),
            Along::FromMatch(_) => Ways::FromMatch,
            Along::Given(ways) => match self.constant(ways) {
                Some(Value::Point(way)) => Ways::Known(vec![way]),
                Some(ways) => Ways::Known(ways.as_list().points().to_vec()),
                None => Ways::Computed(self.operand(ways)),
            },
        };
        let guard_reach = self.guard_reach(pattern);
        used.extend(read_by(pattern.guard.iter().chain(pattern.along.expr())));
        let mut names = vec![(Name::Here, Some(pattern.here)), (Name::Way, Some(pattern.way))];
        for (at, element) in pattern.elements().iter().enumerate() {
            names.extend([(Name::Piece(at), element.piece), (Name::Value(at), element.value)]);
        }
        let names = names.into_iter().filter_map(|(name, local)| {
            local.filter(|local| used.contains(local)).map(|local| (name, self.declare(local)))
        });
        let (names, span, memory) = (names.collect(), pattern.span, Default::default());
        let purpose = purpose(self);
        Rc::new(ArmCode { index, span, shape, at, ways, names, purpose, guard_reach, memory })
    }

    fn shape(&mut self, pattern: &Pattern) -> ShapeSource {
        let (elements, width) = match &pattern.form {
            ir::PatternForm::Elements { elements, width } => (elements, *width),
            ir::PatternForm::Text(text) => {
                return match self.constant(text) {
                    Some(text) => ShapeSource::Known(Rc::new(Shape::of_text(text.str()))),
                    None => ShapeSource::Text(self.operand(text)),
                };
            }
        };
        let (mut shape, mut computed) = (Shape::new(elements, width), vec![]);
        for (index, element) in elements.iter().enumerate() {
            for cells in element.values() {
                match self.constant(cells) {
                    Some(cells) => shape.include(index, &cells),
                    None => computed.push((index, self.operand(cells))),
                }
            }
        }
        match computed.is_empty() {
            true => ShapeSource::Known(Rc::new(shape)),
            false => ShapeSource::Computed(shape, computed),
        }
    }

    /// Compiles `take` for each match that its guard lets through. It ends by jumping to the label.
    fn each_match(
        &mut self,
        pattern: &Pattern,
        code: &Rc<ArmCode>,
        take: impl FnOnce(&mut Self, Label),
    ) {
        self.scoped_at(pattern.span, |c| {
            c.matcher(MatchTask::Scan(code.clone()));
            if let Along::FromMatch(ways) = &pattern.along {
                let (top, done) = (c.label_here(), c.label());
                c.matcher_or_jump(MatchTask::NextHead(code.clone()), done);
                c.scoped(|c| {
                    let ways = c.operand(ways);
                    c.matcher(MatchTask::Extend(code.clone(), ways));
                });
                c.jump(top);
                c.place(done);
                c.matcher(MatchTask::Extended(code.clone()));
            }
            let (next, done) = (c.label_here(), c.label());
            c.matcher_or_jump(MatchTask::Next(code.clone()), done);
            pattern.guard.iter().for_each(|guard| c.branch(guard, false, next));
            take(c, next);
            c.place(done);
        });
    }

    pub(super) fn score(&mut self, arms: &[ScoreArm], to: Operand) {
        let (total, end) = (self.words(1), self.label());
        if self.fast_paths {
            self.task_or_jump(Task::TryQuickScore { to: total }, end);
        }
        self.emit(Op::Load { to: total, value: 0 });
        self.matcher(MatchTask::Open);
        for (index, ScoreArm { pattern, value }) in arms.iter().enumerate() {
            self.scoped(|c| {
                let purpose = |_: &Self| Purpose::Score { contested: arms.len() > 1 };
                let code = c.describe(index, pattern, read_by([value]), purpose);
                c.each_match(pattern, &code, |c, next| {
                    let taken = c.label();
                    c.matcher_or_jump(MatchTask::Take(code.clone()), taken);
                    c.place(taken);
                    let (total, term) = (Operand::Word(total), c.operand(value));
                    c.apply(Operator::Add, total, total, term);
                    c.jump(next);
                });
            });
        }
        self.matcher(MatchTask::Close);
        self.place(end);
        self.copy(to, Operand::Word(total));
    }

    pub(super) fn find(&mut self, pattern: &Pattern, fields: &[LocalId], to: Operand) {
        self.build(to, List::default(), |c, list| {
            let code = c.describe(0, pattern, fields.iter().copied().collect(), |_| Purpose::Find);
            c.matcher(MatchTask::Open);
            let item = c.reserve(Class::Boxed);
            c.each_match(pattern, &code, |c, next| {
                c.tuple(item, fields.iter().map(|&field| c.local(field)).collect());
                c.emit(Op::Push { list, item });
                c.matcher_or_jump(MatchTask::Take(code.clone()), next);
            });
            c.matcher(MatchTask::Close);
        });
    }
}
