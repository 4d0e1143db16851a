//! `:why`: what becomes of each match of a rule call, and where an arm with none comes nearest.

mod report;

use super::show::room_or_page;
use super::state::State;
use super::{Audience, Outcome, listed};
use crate::ir::{Arm, Expr, ExprKind, FunctionId, PatternForm, Program, Role, Type};
use crate::render::Room;
use crate::source::{Code, Diagnostic, Result, Source, Span};
use crate::vm::TriedMatch;
use crate::world::{Point, Position, Value};

/// A longer pattern is not tried element by element.
const MOST_ELEMENTS: usize = 32;

/// Why an arm has no match.
enum Miss {
    /// Nothing fits the element that the pattern begins with.
    First(Span),
    /// The first elements fit as `start`, and the next does not fit its `cell`.
    Near { start: TriedMatch, element: Span, cell: Point },
}

struct Findings<'a> {
    program: &'a Program,
    position: &'a Position,
    arms: &'a [Arm],
    verdicts: Vec<TriedMatch>,
    /// By arm, where it is known.
    misses: Vec<Option<Miss>>,
}

impl State {
    pub fn why(&mut self, call: Source, audience: &mut dyn Audience) -> Outcome<()> {
        let checked = self.check_expression(call)?;
        let (entry, program) = (checked.entry_function(), checked.program);
        let (rule, arguments) = rule_call(&program, entry)?;
        self.carry_to(program.clone());
        let needs = self.needs(&[entry], &[], true);
        let (arguments, verdicts, scene) = self.operate(needs.clone(), audience, |machine| {
            let values = arguments.iter().map(|argument| machine.evaluate(entry, argument));
            let values = values.collect::<Result<Vec<Value>>>()?;
            let verdicts = machine.why(rule, &values)?;
            Ok((values, verdicts, machine.scene()))
        })?;

        let (arms, mut misses) = (arms_of(&program, rule), vec![]);
        for (index, arm) in arms.iter().enumerate() {
            misses.push(match verdicts.iter().any(|verdict| verdict.arm == index) {
                true => None,
                false => self.miss(rule, arm, &arguments, audience)?,
            });
        }
        let findings =
            Findings { program: &program, position: &self.moment.position, arms, verdicts, misses };
        let room = room_or_page(audience.room());
        let list = findings.list(room.columns);
        let rows = room.rows.saturating_sub(list.lines().count()).max(room.rows.div_ceil(2));
        Ok(audience.show(&(findings.boards(&scene, Room { rows, ..room }) + &list))?)
    }

    /// Tries ever shorter starts of a one-row pattern, each as the only arm of the rule.
    fn miss(
        &self,
        rule: FunctionId,
        arm: &Arm,
        arguments: &[Value],
        audience: &mut dyn Audience,
    ) -> Result<Option<Miss>> {
        let PatternForm::Elements { elements, width } = &arm.pattern.form else { return Ok(None) };
        let mut program = (*self.moment.program).clone();
        let whole_row = usize::from(elements.len() == *width);
        for length in (1..=(*width - whole_row).min(MOST_ELEMENTS)).rev() {
            let mut pattern = arm.pattern.clone();
            pattern.form =
                PatternForm::Elements { elements: elements[..length].to_vec(), width: length };
            pattern.guard = None;
            let block = Some(Expr::new(ExprKind::Block(vec![]), Type::Unit, arm.span));
            let start = Arm { span: arm.span, pattern, replacement: None, block };
            program.functions[rule.0].body.kind = ExprKind::Rule(vec![start]);

            let mut machine = crate::api::machine(&program, self.settings.clone(), audience);
            machine.reset(self.moment.position.clone());
            let found = match machine.why(rule, arguments) {
                Ok(verdicts) => verdicts.into_iter().next(),
                Err(error) if error.kind() == Code::Interrupted => return Err(error),
                // On a plane, the start of a pattern may be pure background.
                Err(_) => return Ok(None),
            };
            match found {
                Some(start) if length < *width => {
                    let next = start.cells.last().map_or(start.here, |&last| last + start.way);
                    let cell = self.moment.position.board.wrap(next);
                    return Ok(Some(Miss::Near { start, element: elements[length].span, cell }));
                }
                // The first row fits, so it is a later one that does not.
                Some(_) => return Ok(None),
                None => {}
            }
        }
        Ok(Some(Miss::First(elements[0].span)))
    }
}

fn arms_of(program: &Program, rule: FunctionId) -> &[Arm] {
    match &program[rule].body.kind {
        ExprKind::Rule(arms) => arms,
        _ => &[],
    }
}

fn rule_call(program: &Program, entry: FunctionId) -> Result<(FunctionId, &[Expr])> {
    let is_rule = |function: FunctionId| matches!(program[function].role, Role::Rule);
    let call = program[entry].body.unbraced();
    let callees = match &call.kind {
        ExprKind::Call(rule, arguments) if is_rule(*rule) => return Ok((*rule, arguments)),
        ExprKind::Call(function, _) => crate::analysis::callees(program, *function),
        _ => crate::analysis::callees(program, entry),
    };
    let rules = callees.into_iter().filter(|&callee| is_rule(callee));
    let rules: Vec<String> = rules.map(|rule| program[rule].name.to_string()).collect();
    let help = match rules.is_empty() {
        true => "write one such as `:why push(east)`".to_owned(),
        false => format!("ask about what this calls: {}", listed(&rules)),
    };
    let error = Diagnostic::new(Code::Usage, "`:why` takes the call of a rule").at(call.span);
    Err(error.with_help(help).with_sources(&program.sources))
}
