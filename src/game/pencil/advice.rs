//! What the rules say of the entries so far: which are broken, and what follows from them.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::form::Form;
use crate::logic::{Coach, Hint, Rule};
use crate::source::{Code, Result};
use crate::vm::Machine;
use crate::world::{Point, Position};

pub(super) struct Advice {
    /// Or why there is none. The puzzle can then still be played and won.
    coach: Result<Coach, String>,
    pub broken: Vec<Rule>,
    /// It stands until an entry changes.
    pub hint: Option<Hint>,
    lemmas: Lemmas,
}

/// The corners that hints have found to be forced. A corner follows its edges, so it is no hint to
/// give, but only a step on the way to one. They are kept, since each costs a search.
#[derive(Default)]
struct Lemmas {
    /// They hold for as long as these entries stand.
    premises: Vec<(Point, i64)>,
    forced: Vec<(Point, i64, Vec<Rule>)>,
}

impl Advice {
    pub fn new(form: &Form, machine: &mut Machine) -> Result<Advice> {
        let now = machine.position().clone();
        machine.reset(Position { board: Rc::new(form.unfilled()), ..now.clone() });
        let coach = Coach::new(machine);
        machine.reset(now);
        Ok(Advice {
            coach: or_reason(coach)?,
            broken: vec![],
            hint: None,
            lemmas: Lemmas::default(),
        })
    }

    /// Why the rules are not being checked.
    pub fn failure(&self) -> Option<&str> {
        self.coach.as_ref().err().map(String::as_str)
    }

    /// Finds the broken rules, after an entry has changed.
    pub fn check(&mut self, form: &Form, machine: &mut Machine) -> Result<()> {
        (self.broken, self.hint) = (vec![], None);
        let Ok(coach) = &mut self.coach else { return Ok(()) };
        match or_reason(coach.broken(machine, &form.decided()))? {
            Ok(broken) => self.broken = broken,
            Err(reason) => self.coach = Err(reason),
        }
        Ok(())
    }

    /// Gives the reason if there is no hint to be had.
    pub fn seek(&mut self, form: &Form, machine: &mut Machine) -> Result<Option<String>> {
        let hint = match &mut self.coach {
            Ok(coach) => or_reason(self.lemmas.hint(coach, form, machine))?,
            Err(reason) => Err(reason.clone()),
        };
        let refusal = hint.as_ref().err().map(|reason| format!("no hint: {reason}"));
        self.hint = hint.ok();
        Ok(refusal)
    }

    /// The cells to mark as at fault. A hint has the board to itself.
    pub fn faulted(&self) -> HashSet<Point> {
        match self.hint {
            Some(Hint::Wrong(cell)) => [cell].into(),
            Some(Hint::Forced { .. }) => HashSet::new(),
            _ => self.broken.iter().flat_map(|rule| rule.cells.iter().copied()).collect(),
        }
    }
}

impl Lemmas {
    /// A hint for a cell that the player can fill.
    fn hint(&mut self, coach: &mut Coach, form: &Form, machine: &mut Machine) -> Result<Hint> {
        let mut entries = form.decided();
        let decided: HashMap<Point, i64> = entries.iter().copied().collect();
        let still_hold = self.premises.iter().all(|(p, value)| decided.get(p) == Some(value));
        self.forced.retain(|(corner, ..)| still_hold && !decided.contains_key(corner));
        self.premises = entries.clone();
        entries.extend(self.forced.iter().map(|&(corner, value, _)| (corner, value)));
        loop {
            match coach.hint(machine, &entries)? {
                Hint::Forced { cell, value, rules } if form.follows(cell) => {
                    entries.push((cell, value));
                    self.forced.push((cell, value, rules));
                }
                Hint::Forced { cell, value, mut rules } => {
                    for (corner, _, reasons) in self.forced.iter().rev() {
                        if rules.iter().any(|rule| rule.cells.contains(corner)) {
                            rules.extend(reasons.iter().cloned());
                        }
                    }
                    return Ok(Hint::Forced { cell, value, rules });
                }
                Hint::Wrong(cell) if form.follows(cell) => entries.retain(|&(p, _)| p != cell),
                hint => return Ok(hint),
            }
        }
    }
}

/// Only an interruption stays an error.
fn or_reason<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Err(error) if error.kind() == Code::Interrupted => Err(error),
        outcome => Ok(outcome.map_err(|error| error.message().to_owned())),
    }
}
