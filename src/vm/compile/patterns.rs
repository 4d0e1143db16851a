//! Rules, `score` and `find`: the code around the matcher.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Compiler, Label};
use crate::analysis::{Locals, effects, guard_reach};
use crate::ir::{Along, Arm, Expr, ExprKind, LocalId, Pattern, PatternForm, ScoreArm, Type};
use crate::pattern::{Shape, Writes, check_ways, ways_in};
use crate::vm::code::{Class, Op, Operand, Task, Word};
use crate::vm::matcher::{ArmCode, Guard, MatchStep, Name, Purpose, ShapeSource, Ways};
use crate::world::{List, Point};

impl Compiler<'_> {
    fn step(&mut self, step: MatchStep, arm: &Rc<ArmCode>) {
        self.task(Task::Match { step, arm: arm.clone() });
    }

    fn step_or_jump(&mut self, step: MatchStep, arm: &Rc<ArmCode>, label: Label) {
        self.task_or_jump(Task::Match { step, arm: arm.clone() }, label);
    }

    /// Compiles `body` for each time that `step` finds something, giving it the label of the next.
    fn while_step(
        &mut self,
        step: MatchStep,
        arm: &Rc<ArmCode>,
        body: impl FnOnce(&mut Self, Label),
    ) {
        let (next, done) = (self.label_here(), self.label());
        self.step_or_jump(step, arm, done);
        body(self, next);
        self.place(done);
    }

    pub(super) fn rule(&mut self, arms: &[Arm], to: Operand) {
        let (changed, leave) = (self.as_word(to), self.label());
        self.task(Task::EnterRule);
        self.inline_rule(arms, leave);
        let codes: Vec<_> = arms.iter().enumerate().map(|(i, arm)| self.arm(i, arm)).collect();
        self.task_or_jump(Task::Apply, leave);
        for (arm, code) in arms.iter().zip(codes) {
            let Some(block) = &arm.block else { continue };
            self.while_step(MatchStep::NextBlock, &code, |c, next| {
                c.discard(block);
                c.jump(next);
            });
        }
        self.place(leave);
        self.task(Task::LeaveRule { changed });
    }

    /// Matches one arm. The registers of its names stay taken, for its block.
    fn arm(&mut self, index: usize, arm: &Arm) -> Rc<ArmCode> {
        let (pattern, (writes, computed)) =
            (&arm.pattern, Writes::lower(arm, |it| self.constant_int(it)));
        let in_block = Locals::of(self.program, &arm.block).read;
        let used = &in_block | &Locals::of(self.program, computed.iter().copied()).read;
        let purpose = Purpose::Rule { removes: !self.function.effects.writes.rosters.is_empty() };
        let described = self.describe(index, pattern, used, purpose);
        let kept = pattern.locals().filter(|it| in_block.contains(it)).map(|it| self.local(it));
        let kept = arm.block.as_ref().map(|_| kept.collect());
        // A parameter is the same for every match, so it is read where it lies.
        let outer = |expr: &&Expr| match expr.kind {
            ExprKind::Local(local) if pattern.locals().all(|own| own != local) => {
                Some(self.local(local))
            }
            _ => None,
        };
        let is_codeless =
            pattern.guard.is_none() && described.names.is_empty() && writes.computes_only_cells();
        let given = computed.iter().map(outer).collect::<Option<Vec<_>>>().filter(|_| is_codeless);
        let runs_code = given.is_none();
        let registers =
            given.unwrap_or_else(|| computed.iter().map(|it| self.reserve_for(&it.ty)).collect());
        let code = Rc::new(ArmCode { writes, kept, computed: registers, ..described });

        if runs_code || matches!(pattern.along, Along::FromMatch(_)) {
            self.each_match(pattern, &code, |c, next| {
                computed.iter().zip(&code.computed).for_each(|(expr, &to)| c.compute(expr, to));
                c.step_or_jump(MatchStep::Take, &code, next);
            });
        } else {
            let step = match self.shortcuts && arm.block.is_none() {
                true => MatchStep::TakePlainly,
                false => MatchStep::TakeAll,
            };
            self.scoped_at(pattern.span, |c| c.step(step, &code));
        }
        code
    }

    /// Evaluates what a pattern needs before any match, and declares the names that are `used`.
    fn describe(
        &mut self,
        index: usize,
        pattern: &Pattern,
        mut used: BTreeSet<LocalId>,
        purpose: Purpose,
    ) -> ArmCode {
        let shape = self.shape(pattern);
        let at = pattern.at.as_ref().map(|at| self.pair(at));
        let ways = match &pattern.along {
            Along::East => Ways::Known(vec![Point::EAST]),
            Along::FromMatch(_) => Ways::FromMatch,
            Along::Given(ways) => match self.constant(ways).filter(|it| check_ways(it).is_ok()) {
                Some(ways) => Ways::Known(ways_in(&ways).to_vec()),
                None => Ways::Computed(self.operand(ways)),
            },
        };
        // Only then is a refusal all a matter of cells.
        let is_plain = matches!(&shape, ShapeSource::Known(it) if it.is_plain())
            || matches!(&shape, ShapeSource::Computed(it, _) if it.is_plain());
        let guard_reach = (self.shortcuts && is_plain && !matches!(ways, Ways::FromMatch))
            .then(|| guard_reach(self.program, pattern, &|expr| self.constant(expr)))
            .flatten();

        let reviewed = self.reviewed(pattern).filter(|_| guard_reach.is_none());

        used.extend(
            Locals::of(self.program, pattern.guard.iter().chain(pattern.along.expr())).read,
        );
        let mut names = vec![(Name::Here, Some(pattern.here)), (Name::Way, Some(pattern.way))];
        for (at, element) in pattern.elements().iter().enumerate() {
            names.extend([(Name::Piece(at), element.piece), (Name::Value(at), element.value)]);
        }
        let names = names.into_iter().filter_map(|(name, local)| {
            local.filter(|local| used.contains(local)).map(|local| (name, self.declare(local)))
        });
        ArmCode {
            index,
            span: pattern.span,
            purpose,
            shape,
            at,
            ways,
            names: names.collect(),
            guard: pattern.guard.as_ref().map(|guard| self.guard(guard, pattern.here)),
            guard_reach,
            reviewed,
            writes: Writes::default(),
            computed: vec![],
            kept: None,
            memory: Default::default(),
        }
    }

    /// The outer locals and `var`s that a guard reads, if a try can fail after its fixed cells have
    /// fitted, and depends on nothing but cells and those scalars.
    fn reviewed(&self, pattern: &Pattern) -> Option<Vec<Operand>> {
        let (program, elements) = (self.program, pattern.elements());
        let effects = pattern.guard.as_ref().map(|it| effects(program, it)).unwrap_or_default();
        let locals = Locals::of(program, &pattern.guard);
        let fits = self.shortcuts
            && (pattern.guard.is_some() || elements.iter().any(|it| it.run.is_some()))
            && pattern.at.is_none()
            && !matches!(pattern.along, Along::FromMatch(_))
            && elements.iter().all(|it| it.ignores_pieces())
            && effects.reads.kinds().is_empty()
            && effects.writes.is_empty()
            && !(effects.random || effects.prints || effects.supposes || effects.requires)
            && locals.written.is_empty();
        let is_scalar = |ty: &Type| Class::of(ty) != Class::Boxed && !ty.holds_piece();
        let outer = locals.read.iter().filter(|&&local| !pattern.locals().any(|own| own == local));
        let outer = outer.map(|&it| is_scalar(&self.function[it].ty).then(|| self.local(it)));
        let vars = effects.reads.vars.iter();
        let vars = vars.map(|&it| is_scalar(&program[it].ty).then_some(Operand::Var(it.0 as u32)));
        fits.then(|| outer.chain(vars).collect()).flatten()
    }

    fn guard(&self, guard: &Expr, here: LocalId) -> Guard {
        let registers = Locals::of(self.program, [guard]).all().map(|it| self.local(it)).collect();
        Guard { expr: guard.id, here, registers, on_trial: Default::default() }
    }

    fn shape(&mut self, pattern: &Pattern) -> ShapeSource {
        if let Ok(shape) = Shape::lower(pattern, |expr| self.constant(expr).ok_or(())) {
            return ShapeSource::Known(Rc::new(shape));
        }
        let (elements, width) = match &pattern.form {
            PatternForm::Text(text) => return ShapeSource::Text(self.operand(text)),
            PatternForm::Elements { elements, width } => (elements, *width),
        };
        let (mut shape, mut computed) = (Shape::blank(elements, width), vec![]);
        for (index, element) in elements.iter().enumerate() {
            for cells in element.values() {
                match self.constant(cells) {
                    Some(cells) => shape.include(index, &cells),
                    None => computed.push((index, self.operand(cells))),
                }
            }
        }
        ShapeSource::Computed(shape, computed)
    }

    /// Compiles `take` for each match that its guard lets through. It ends by jumping to the label.
    fn each_match(
        &mut self,
        pattern: &Pattern,
        code: &Rc<ArmCode>,
        take: impl FnOnce(&mut Self, Label),
    ) {
        self.scoped_at(pattern.span, |c| {
            c.step(MatchStep::Scan, code);
            if let Along::FromMatch(ways) = &pattern.along {
                c.while_step(MatchStep::NextHead, code, |c, next| {
                    c.scoped(|c| {
                        let ways = c.operand(ways);
                        c.step(MatchStep::Extend(ways), code);
                    });
                    c.jump(next);
                });
                c.step(MatchStep::Extended, code);
            }
            c.while_step(MatchStep::Next, code, |c, next| {
                pattern.guard.iter().for_each(|guard| c.branch(guard, false, next));
                take(c, next);
            });
        });
    }

    pub(super) fn score(&mut self, arms: &[ScoreArm], to: Operand) {
        self.task(Task::OpenMatching);
        self.sum(to, |c, sum| {
            for (index, ScoreArm { pattern, value }) in arms.iter().enumerate() {
                c.scoped(|c| {
                    let (used, contested) = (Locals::of(c.program, [value]).read, arms.len() > 1);
                    let code =
                        Rc::new(c.describe(index, pattern, used, Purpose::Score { contested }));
                    c.each_match(pattern, &code, |c, next| {
                        let term = c.word(value);
                        c.emit(Op::Accumulate { sum, term });
                        c.step_or_jump(MatchStep::Take, &code, next);
                    });
                });
            }
        });
        self.task(Task::CloseMatching);
    }

    pub(super) fn find(&mut self, pattern: &Pattern, fields: &[LocalId], to: Operand) {
        self.build(to, List::default(), |c, list| {
            let item = c.reserve(Class::Boxed);
            c.each_found(pattern, fields, |c| {
                c.tuple(item, fields.iter().map(|&field| c.local(field)).collect());
                c.emit(Op::Push { list, item });
            });
        });
    }

    /// The length of a `find`, which needs no list.
    pub(super) fn count_found(&mut self, pattern: &Pattern, to: Word) {
        let count = self.words(1);
        self.emit(Op::Load { to: count, value: 0 });
        self.scoped(|c| {
            c.each_found(pattern, &[], |c| c.emit(Op::AddConstant { to: count, a: count, b: 1 }))
        });
        self.emit(Op::Copy { to, from: count });
    }

    /// Compiles `take` for each match of a `find`. It may read the names that are `used`.
    fn each_found(&mut self, pattern: &Pattern, used: &[LocalId], take: impl Fn(&mut Self)) {
        let code =
            Rc::new(self.describe(0, pattern, used.iter().copied().collect(), Purpose::Find));
        let done = self.label();
        if let Some(at) = code.at {
            self.inline_find(pattern, at, &take, done);
        }
        self.task(Task::OpenMatching);
        self.each_match(pattern, &code, |c, next| {
            take(c);
            c.step_or_jump(MatchStep::Take, &code, next);
        });
        self.task(Task::CloseMatching);
        self.place(done);
    }
}
