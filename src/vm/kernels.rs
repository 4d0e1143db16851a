//! Hands rule calls to the kernels, and remembers who served what, for `--explain`.

use hashbrown::{HashMap, HashSet};

use super::Machine;
use super::rounds::Served;
use super::vm::{Flow, Operand, Word};
use crate::ir::{ExprKind, FunctionId, Intrinsic, Role};
use crate::plan::Obstacle;
use crate::source::{Code, Diagnostic, Result, Span};
use crate::world::Value;

/// How a rule is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Calls {
    /// `wanted`: the result is used.
    Once {
        wanted: bool,
    },
    Repeat(u64),
    Settle,
    Loops,
}

/// The kernel that served a rule or a `play`, or else why the one that might have did not.
pub(super) type Path = Result<&'static str, Obstacle>;

#[derive(Default)]
pub(super) struct Service {
    /// By the span of the rule's name, or of the call of `play`.
    paths: HashMap<Span, Option<Path>>,
    swept: HashSet<Span>,
}

/// Whether an error says something about the program, and not that the run has to stop. A kernel
/// leaves such an error for the interpreter to meet in its turn.
pub(super) fn is_the_programs(error: &Diagnostic) -> bool {
    matches!(error.kind(), Code::Run | Code::Fail | Code::Input)
}

impl Service {
    pub fn note_sweep(&mut self, site: Span, served: bool) {
        self.swept.extend(served.then_some(site));
    }

    pub fn note_play(&mut self, site: Span) {
        self.paths.entry(site).or_default();
    }

    /// Having served once counts for more than any refusal.
    pub fn note(&mut self, site: Span, path: Path) {
        let known = self.paths.entry(site).or_default();
        if !matches!(known, Some(Ok(_))) {
            *known = Some(path);
        }
    }
}

impl Machine<'_> {
    /// Not while a kernel is trying something out, whose reads have to be seen.
    pub(super) fn may_use_kernels(&self) -> bool {
        self.settings.fast_paths && self.reads.depth == 0 && self.matchings.only.is_none()
    }

    pub(super) fn serve(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        if !self.may_use_kernels() {
            return Ok(Served::Partly(0));
        }
        if self.plan.automaton(rule).is_err() {
            return match calls == Calls::Settle && self.plan.is_sweep(rule) {
                true => self.sweep(rule, args),
                false => self.walk_rounds(rule, args, calls),
            };
        }
        let outcome = self.unwatched(|machine| machine.run_automaton(rule, args, calls))?;
        Ok(outcome.map_or(Served::Partly(0), Served::Wholly))
    }

    pub(super) fn try_automaton(
        &mut self,
        rule: FunctionId,
        args: &[Operand],
        to: Word,
    ) -> Result<Flow> {
        let wanted = self.stack.top().wanted || self.steps.are_watched();
        let Served::Wholly(changed) =
            self.serve(rule, &self.get_all(args), Calls::Once { wanted })?
        else {
            return Ok(Flow::Next);
        };
        self.stack.set_word(to, changed);
        self.count_step(changed != 0)?;
        self.spend(Value::Grid(self.world.position().board.clone()).weight() / 8)?;
        Ok(Flow::Jump)
    }

    pub(super) fn quick_score(&mut self) -> Result<Option<i64>> {
        if !self.may_use_kernels() {
            return Ok(None);
        }
        match self.plan.scored_kind {
            Some(kind) => self.score_by_census(kind),
            None => self.score_from_counts(),
        }
    }

    /// The lines of `--explain`, after a run.
    pub fn explain(&self) -> Vec<String> {
        let (program, mut lines) = (self.program, vec![]);
        for (index, function) in program.functions.iter().enumerate() {
            if let Role::Rule = function.role {
                let rule = FunctionId(index);
                let declined = self.automata.obstacle(rule).cloned();
                let was_run = self.routines[index].is_some();
                let planned = match self.plan.path_of_rule(program, rule) {
                    Ok(_) if was_run || declined.is_some() => Err(declined.unwrap_or_else(|| {
                        Obstacle::new(
                            "it is not the whole body of `settle`, `loops` or `repeat`",
                            function.span,
                        )
                    })),
                    planned => planned,
                };
                lines.push(self.line(&function.name, function.span, planned, was_run));
            }
            function.body.traverse(&mut |expr| {
                if let ExprKind::Intrinsic(Intrinsic::Play, _) = expr.kind {
                    let planned = match &self.plan.playing {
                        Some(walk) => walk.as_ref().map(|_| "walker").map_err(Clone::clone),
                        None => Err(Obstacle::new("there is no move", expr.span)),
                    };
                    lines.push(self.line("play", expr.span, planned, false));
                }
            });
        }
        lines.extend(self.remarks.iter().cloned());
        lines
    }

    fn line(&self, name: &str, site: Span, planned: Path, was_run: bool) -> String {
        let taken = self.service.paths.get(&site);
        let path = match taken.cloned().flatten().unwrap_or(planned) {
            _ if !self.settings.fast_paths => "interpreter (fast paths are off)".into(),
            Ok(kernel) => kernel.into(),
            Err(why) => format!("interpreter ({}, at {})", why.reason, self.location(why.span)),
        };
        let note = match self.service.swept.contains(&site) {
            true => " (settled by the sweep)",
            false if was_run || taken.is_some() => "",
            false => " (not called)",
        };
        format!("{name}: {path}{note}")
    }
}
