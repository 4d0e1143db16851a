//! Which parts of a guard depend on where `here` is, and not just on what lies around it.
//!
//! A plane has endlessly many places, so a guard cannot be run at each. But suppose that all that
//! it does with `here` is to add offsets and look at cells: then it does the same at every place
//! that sees only background, and one run speaks for them all. In
//!
//! ```text
//! here.x < 1 and board[here + north] == '#'
//! ```
//!
//! `here + north` moves with `here`, and the cell is the same wherever that is background. But
//! `here.x < 1` differs from place to place, so it is listed, and `vm::plane` tries both answers.

use hashbrown::HashMap;

use super::acts::{Act, own_acts};
use super::questions::{Locals, jumps};
use crate::ir::*;
use crate::source::with_room;

/// What becomes of a value when `here` moves from one place of pure background to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Motion {
    /// The value stays the same.
    Still,
    /// An int that moves as this coordinate does.
    Axis(usize),
    /// A point that moves along.
    Point,
    /// A list of such points.
    Points,
    /// A collection whose items may change, but not its length.
    Carried,
    /// The value may change in any way.
    Wild,
}

use Motion::{Axis, Carried, Point, Points, Still, Wild};

/// The conditions in a pattern's guard, and in the `fn`s that it calls, that may be true at one place
/// of pure background and false at another. At worst that is the whole guard.
pub(crate) fn conditions_on_place(
    program: &Program,
    owner: FunctionId,
    here: LocalId,
    guard: &Expr,
) -> Vec<ExprId> {
    let mut locals = vec![Still; program[owner].locals.len()];
    locals[here.0] = Point;
    let (calls, mut found) = (&mut HashMap::new(), vec![]);
    let mut survey = Survey { program, calls, locals, returned: None, conditions: &mut found };
    if survey.motion(guard) == Still { found } else { vec![guard.id] }
}

/// Goes through one function, or the guard.
struct Survey<'s> {
    program: &'s Program,
    /// The results of functions, by their arguments.
    calls: &'s mut HashMap<(FunctionId, Vec<Motion>), Motion>,
    /// A local keeps the motion that it is declared with.
    locals: Vec<Motion>,
    returned: Option<Motion>,
    conditions: &'s mut Vec<ExprId>,
}

/// The one motion of all of these, if they have one.
fn shared(motions: impl IntoIterator<Item = Motion>) -> Option<Motion> {
    motions.into_iter().reduce(|a, b| if a == b { a } else { Wild })
}

impl Survey<'_> {
    fn motion(&mut self, expr: &Expr) -> Motion {
        let motion = with_room(|| self.work_out(expr));
        if motion == Wild && expr.ty == Type::Bool && self.guess(expr) { Still } else { motion }
    }

    /// Lists `expr` as a condition whose value the VM will guess, unless it has effects that a
    /// guess would skip. Gives whether it did.
    fn guess(&mut self, expr: &Expr) -> bool {
        let program = self.program;
        let is_idle = Locals::of(program, [expr]).written.is_empty() && !jumps(program, expr);
        self.conditions.extend(is_idle.then_some(expr.id));
        is_idle
    }

    fn work_out(&mut self, expr: &Expr) -> Motion {
        use ExprKind::*;
        use Operator::{Add, Subtract};
        // These forms bind locals, which must be classed before the parts that use them.
        match &expr.kind {
            Let(binding, value) => return self.bind(binding, value, |whole| whole),
            For { binding, items, body } => {
                let items = self.bind(binding, items, item_of);
                return if items == Still && self.motion(body) != Wild { Still } else { Wild };
            }
            Comprehension { clauses, item } => {
                let is_tame = clauses.iter().all(|clause| match clause {
                    Clause::For(binding, items) => self.bind(binding, items, item_of) == Still,
                    Clause::If(condition) => self.motion(condition) == Still,
                });
                return if is_tame { list_of(self.motion(item)) } else { Wild };
            }
            // If the subject is listed, it is the case that is guessed.
            Match { subject, cases } => {
                let binds = cases.iter().any(|(case, _)| !case.locals().is_empty());
                let mut is_tame = self.motion(subject) == Still || (!binds && self.guess(subject));
                for (case, _) in cases {
                    case.children(&mut |part| is_tame &= self.motion(part) == Still);
                }
                let bodies = shared(cases.iter().map(|(_, body)| self.motion(body)));
                return bodies.filter(|_| is_tame).unwrap_or(Wild);
            }
            Find { pattern, .. } if let Some(at) = &pattern.at => {
                self.locals[pattern.here.0] = self.motion(at);
            }
            _ => {}
        }
        let mut parts = vec![];
        expr.children(&mut |part| parts.push(self.motion(part)));
        let is_still = |parts: &[Motion]| parts.iter().all(|&part| part == Still);
        let local = |place: &Place| match (&place.root, &place.path[..]) {
            (Root::Local(local), []) => self.locals[local.0],
            _ => Still,
        };
        let mut is_wild = parts.contains(&Wild);
        own_acts(self.program, expr, |act| is_wild |= matches!(act, Act::Draw | Act::Suppose));
        match (&expr.kind, &parts[..]) {
            _ if is_wild => Wild,
            (Local(local), _) => self.locals[local.0],
            (Block(_), [.., last]) if expr.ty != Type::Unit => *last,
            (If { .. }, [Still, branches @ ..]) => shared(branches.to_vec()).unwrap_or(Still),
            (Return(_), _) => {
                self.returned = shared(self.returned.into_iter().chain(parts));
                Still
            }
            (Call(callee, _), _) => self.call(*callee, parts),
            (Item(_, axis), [Point]) => Axis(*axis),
            (Tuple(_), [Axis(0), Axis(1)]) | (Index(..), [Points, Still]) => Point,
            (List(_), _) => list_of(shared(parts).unwrap_or(Still)),
            (Arithmetic(Add | Subtract, ..), &[it @ (Point | Axis(_)), Still]) => it,
            (Arithmetic(Add, ..), &[Still, it @ (Point | Axis(_))]) => it,
            (Arithmetic(Subtract, ..) | Compare(..), &[a @ (Point | Axis(_)), b]) if a == b => {
                Still
            }
            (Assign(Target::Place(place), _), &[it]) if local(place) == it && it != Still => Still,
            (Update(place, Add | Subtract, _), [Still])
                if matches!(local(place), Point | Axis(_)) =>
            {
                Still
            }
            // The VM records which cells these read.
            (Index(grid, _), [Still, Point]) if matches!(grid.ty, Type::Grid(_)) => Still,
            (In(_, board), [Point, Still]) if board.is_board() => Still,
            (Every { .. }, [Point]) | (In(..), [Point, Points]) => Still,
            (Intrinsic(crate::ir::Intrinsic::Around, _), [Point, Still, Still]) => Still,
            (Find { pattern, .. }, _) if self.locals[pattern.here.0] == Point => {
                let moving = parts.iter().filter(|&&part| part != Still).count();
                if moving == 1 { Carried } else { Wild }
            }
            (Builtin(BuiltinId { special: Some(special), .. }, _), _) if !is_still(&parts) => {
                builtin(*special, &parts, &expr.ty)
            }
            _ if is_still(&parts) && self.changes_only_what_is_still(expr) => Still,
            _ => Wild,
        }
    }

    fn changes_only_what_is_still(&self, expr: &Expr) -> bool {
        let moves =
            |place: &&Place| matches!(place.root, Root::Local(it) if self.locals[it.0] != Still);
        !expr.places().iter().any(moves)
    }

    /// Gives `binding` the `part` of a value. The result is `Still`, unless that is wild.
    fn bind(&mut self, binding: &Binding, value: &Expr, part: fn(Motion) -> Motion) -> Motion {
        match (binding, part(self.motion(value))) {
            (_, Wild) => return Wild,
            (_, motion) if motion != Still && binding.may_misfit() => return Wild,
            (Binding::Local(local), motion) => self.locals[local.0] = motion,
            (Binding::Tuple(axes), Point) => {
                for (axis, name) in axes.iter().enumerate() {
                    name.locals().iter().for_each(|local| self.locals[local.0] = Axis(axis));
                }
            }
            (_, motion) => binding.locals().iter().for_each(|local| self.locals[local.0] = motion),
        }
        Still
    }

    fn call(&mut self, callee: FunctionId, args: Vec<Motion>) -> Motion {
        let (program, function) = (self.program, &self.program[callee]);
        if function.effects.random || args.iter().all(|&arg| arg == Still) {
            return if function.effects.random { Wild } else { Still };
        }
        let key = (callee, args.clone());
        if let Some(&known) = self.calls.get(&key) {
            return known;
        } else if !matches!(function.role, Role::Fn)
            || function.is_memo
            || !function.effects.writes.is_empty()
        {
            return Wild;
        }
        // A call of itself is taken to give a still value, which is then checked.
        self.calls.insert(key.clone(), Still);
        let mut locals = args;
        locals.resize(function.locals.len(), Still);
        let (calls, conditions) = (&mut *self.calls, &mut *self.conditions);
        let mut survey = Survey { program, calls, locals, returned: None, conditions };
        let last = Some(survey.motion(&function.body));
        let last = last.filter(|&it| it == Wild || function.body.ty != Type::Never);
        let mut result = shared(survey.returned.into_iter().chain(last)).unwrap_or(Still);
        if result != Still
            && super::reachable(program, super::callees(program, callee)).contains(&callee)
        {
            self.calls.values_mut().for_each(|known| *known = Wild);
            result = Wild;
        }
        self.calls.insert(key, result);
        result
    }
}

fn builtin(special: Special, args: &[Motion], result: &Type) -> Motion {
    match (special, args) {
        (Special::Len | Special::Count, [Points | Carried]) => Still,
        (Special::Fits, [Still, Still, Point, Still]) => Still,
        (Special::Crop, [Still, Point, Still, Still]) => Still,
        (Special::Neighbours | Special::Ray | Special::Flood, [Still, Point, rest @ ..])
            if rest.iter().all(|&arg| arg == Still) =>
        {
            if let Type::List(_) = result {
                Points
            } else {
                Carried
            }
        }
        _ => Wild,
    }
}

fn list_of(item: Motion) -> Motion {
    match item {
        Still | Wild => item,
        Point => Points,
        Axis(_) | Points | Carried => Carried,
    }
}

fn item_of(list: Motion) -> Motion {
    match list {
        Still => Still,
        Points => Point,
        _ => Wild,
    }
}
