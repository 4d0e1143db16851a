//! The SAT solver, behind a small trait. Nothing else names `batsat`.

use std::cell::Cell;
use std::ops::Not;
use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, SolverInterface, Theory, TheoryArg, lbool};

/// A variable of the solver, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Lit(u32);

impl Lit {
    pub const TRUE: Lit = Lit(0);
    pub const FALSE: Lit = Lit(1);

    /// This if `sign` is true, and else its negation.
    pub fn signed(self, sign: bool) -> Lit {
        if sign { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

pub(super) trait Sat {
    fn new_lit(&mut self) -> Lit;
    /// Requires one of the literals in `parts`.
    fn add(&mut self, parts: &[&[Lit]]);
    /// Whether the clauses and the assumptions can all hold. It often tells `goes_on` how many
    /// conflicts there have been, and gives `None` once that says no.
    fn solve(&mut self, assumed: &[Lit], goes_on: &mut dyn FnMut(u64) -> bool) -> Option<bool>;
    /// After a solve that succeeded: the value that it gave to `lit`.
    fn holds(&self, lit: Lit) -> bool;
    /// After a solve that failed: whether it needed this assumption for that.
    fn was_needed(&self, assumption: Lit) -> bool;
    /// Whether `lit` is known to follow from the clauses.
    fn is_proved(&self, lit: Lit) -> bool;
    fn size(&self) -> Size;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub variables: u64,
    pub clauses: u64,
    pub conflicts: u64,
    /// The literals that have been propagated: a measure of time that is the same on every run.
    pub work: u64,
}

pub(super) struct Batsat {
    solver: batsat::Solver<Counter>,
    signals: Rc<Signals>,
    clause: Vec<batsat::Lit>,
}

impl Batsat {
    pub fn new() -> Batsat {
        let signals = Rc::new(Signals::default());
        let mut solver = batsat::Solver::new(Default::default(), Counter(signals.clone()));
        solver.new_var_default();
        solver.add_clause_reuse(&mut vec![theirs(Lit::TRUE)]);
        Batsat { solver, signals, clause: vec![] }
    }
}

fn theirs(Lit(code): Lit) -> batsat::Lit {
    batsat::Lit::new(batsat::Var::unsafe_from_idx(code >> 1), code & 1 == 0)
}

impl Sat for Batsat {
    fn new_lit(&mut self) -> Lit {
        Lit(self.solver.new_var_default().idx() << 1)
    }

    fn add(&mut self, parts: &[&[Lit]]) {
        self.clause.clear();
        for &lit in parts.iter().copied().flatten() {
            match lit {
                Lit::TRUE => return,
                Lit::FALSE => {}
                _ => self.clause.push(theirs(lit)),
            }
        }
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn solve(&mut self, assumed: &[Lit], goes_on: &mut dyn FnMut(u64) -> bool) -> Option<bool> {
        self.signals.must_stop.set(false);
        let assumed: Vec<_> = assumed.iter().copied().map(theirs).collect();
        let mut poller = Poller { signals: &self.signals, goes_on, levels: 0, decisions: 0 };
        let answer = self.solver.solve_limited_th(&mut poller, &assumed);
        (answer != lbool::UNDEF).then_some(answer == lbool::TRUE)
    }

    fn holds(&self, lit: Lit) -> bool {
        self.solver.value_lit(theirs(lit)) == lbool::TRUE
    }

    fn was_needed(&self, assumption: Lit) -> bool {
        self.solver.unsat_core_contains_lit(theirs(!assumption))
    }

    fn is_proved(&self, lit: Lit) -> bool {
        self.solver.value_lvl_0(theirs(lit)) == lbool::TRUE
    }

    fn size(&self) -> Size {
        Size {
            variables: self.solver.num_vars().into(),
            clauses: self.solver.num_clauses(),
            conflicts: self.signals.conflicts.get(),
            work: self.solver.num_propagations(),
        }
    }
}

/// What the solver's callbacks, which it owns, share with the [`Poller`] of one solve.
#[derive(Default)]
struct Signals {
    conflicts: Cell<u64>,
    must_stop: Cell<bool>,
}

struct Counter(Rc<Signals>);

impl Callbacks for Counter {
    fn on_new_clause(&mut self, _: &[batsat::Lit], kind: ClauseKind) {
        self.0.conflicts.update(|count| count + u64::from(kind == ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.0.must_stop.get()
    }
}

/// A theory that says nothing. It is the one hook of the solver that may borrow from its caller.
struct Poller<'a> {
    signals: &'a Signals,
    goes_on: &'a mut dyn FnMut(u64) -> bool,
    levels: usize,
    decisions: u64,
}

impl Theory for Poller<'_> {
    fn partial_check(&mut self, _: &mut TheoryArg) {
        const DECISIONS_BETWEEN_POLLS: u64 = 32;
        self.decisions += 1;
        if self.decisions.is_multiple_of(DECISIONS_BETWEEN_POLLS)
            && !(self.goes_on)(self.signals.conflicts.get())
        {
            self.signals.must_stop.set(true);
        }
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: batsat::Lit) -> &[batsat::Lit] {
        unreachable!("it propagates nothing")
    }
}
