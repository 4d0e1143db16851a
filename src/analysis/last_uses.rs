//! Finds where a local that holds a collection is read for the last time. There the compiler moves the
//! value instead of sharing it, so that whoever gets it can change it without a copy:
//!
//! ```text
//! fn visit(seen: set[int], n: int) -> set[int] { var s = seen; s.add(n); s }
//! main { var seen = set([0]); for n in 1..9 { seen = visit(seen, n) } }
//! ```
//!
//! `seen = …` is about to replace `seen`, and `visit` never reads its parameter again. A record's fields
//! count one by one, as in `(path: s.path + [p], cost: s.cost + 1)`.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::questions::{LocalPart, Locals, disturbs, jumps, parts_used};
use crate::ir::{Expr, ExprId, ExprKind, Function, LocalId, Program, Root, Special, Type};
use crate::source::with_room;

/// The locals and fields whose present values nothing will read after some expression, nor holds in place.
type Dead = BTreeSet<LocalPart>;

/// Where such a read is itself an operand of a call, a slice or arithmetic, the other operands may read
/// the local too. It must then be moved after they have been evaluated.
pub(crate) fn last_uses(program: &Program, function: &Function) -> HashSet<ExprId> {
    let mut finder = Finder { program, function, found: HashSet::new() };
    let parameters = finder.movable((0..function.parameters).map(LocalId));
    finder.visit(&function.body, parameters);
    finder.found
}

fn revive_part(dead: &mut Dead, (local, field): LocalPart) {
    let last = (local, field.or(Some(usize::MAX)));
    dead.extract_if((local, field)..=last, |_| true).for_each(drop);
    dead.remove(&(local, None));
}

struct Finder<'p> {
    program: &'p Program,
    function: &'p Function,
    found: HashSet<ExprId>,
}

impl Finder<'_> {
    fn movable(&self, locals: impl IntoIterator<Item = LocalId>) -> Dead {
        let is_movable = |local: &LocalId| {
            let ty = &self.function[*local].ty;
            // A `memo fn` keeps its result under its parameters.
            let is_key = self.function.is_memo && local.0 < self.function.parameters;
            (ty.item().is_some() || matches!(ty, Type::Grid(_)) || !ty.fields().is_empty())
                && !ty.is_point()
                && !is_key
        };
        let parts = |local: LocalId| {
            let fields = self.function[local].ty.fields().iter().enumerate();
            let fields =
                fields.filter(|(_, it)| it.ty.holds_collection()).map(|(index, _)| Some(index));
            fields.chain([None]).map(move |field| (local, field))
        };
        locals.into_iter().filter(is_movable).flat_map(parts).collect()
    }

    /// Takes those that `code` mentions out of `dead`.
    fn revive<'e>(&self, dead: &mut Dead, code: impl IntoIterator<Item = &'e Expr>) {
        if !dead.is_empty() {
            parts_used(self.program, code).into_iter().for_each(|part| revive_part(dead, part));
        }
    }

    fn visit(&mut self, expr: &Expr, dead: Dead) {
        with_room(|| self.visit_parts(expr, dead));
    }

    fn visit_parts(&mut self, expr: &Expr, mut dead: Dead) {
        use ExprKind::*;
        for place in expr.places() {
            if let Root::Local(local) = place.root {
                revive_part(&mut dead, (local, None));
            }
        }
        match &expr.kind {
            Local(local) => self.found.extend(dead.contains(&(*local, None)).then_some(expr.id)),
            Item(tuple, field) if let Local(local) = tuple.kind => {
                self.found.extend(dead.contains(&(local, Some(*field))).then_some(expr.id));
            }
            Block(statements) => {
                for statement in statements {
                    if let Let(binding, _) = &statement.kind {
                        dead.extend(self.movable(binding.locals()));
                    }
                }
                for statement in statements.iter().rev() {
                    self.visit(statement, dead.clone());
                    self.revive(&mut dead, [statement]);
                }
            }
            If { condition, then, otherwise } => {
                let branches = || [&**then].into_iter().chain(otherwise.as_deref());
                branches().for_each(|branch| self.visit(branch, dead.clone()));
                self.revive(&mut dead, branches());
                self.visit(condition, dead);
            }
            Match { subject, cases } => {
                self.visit(subject, Dead::new());
                cases.iter().for_each(|(_, body)| self.visit(body, dead.clone()));
            }
            Return(Some(value)) => {
                self.visit(value, self.movable(Locals::of(self.program, [&**value]).all()));
            }
            Assign(target, value)
                if target.places().iter().all(|place| place.path.is_empty())
                    && !jumps(self.program, value) =>
            {
                let replaced = target.places().into_iter().filter_map(|place| match place.root {
                    Root::Local(local) => Some(local),
                    _ => None,
                });
                dead.extend(self.movable(replaced));
                self.operands(expr, &dead, false);
            }
            Let(..) | Assign(..) | Update(..) | Mutate(..) | Tuple(_) | List(_) | Item(..) => {
                self.operands(expr, &dead, false);
            }
            Call(..) | Slice(..) | Arithmetic(..) => self.operands(expr, &dead, true),
            Builtin(id, _) => {
                use Special::{Difference, Stamp, Union};
                self.operands(expr, &dead, matches!(id.special, Some(Stamp | Union | Difference)));
            }
            // These may run their parts again, or read a local that is none of their parts.
            _ => expr.children(&mut |child| self.visit(child, Dead::new())),
        }
    }

    /// For an expression that evaluates each of its parts once, and may hold them all until it ends.
    fn operands(&mut self, expr: &Expr, dead: &Dead, moves_late: bool) {
        const MOST_COMPARED: usize = 16;
        let mut all = vec![];
        expr.children(&mut |child| all.push(child));
        for (index, &operand) in all.iter().enumerate() {
            let others = || all[..index].iter().chain(&all[index + 1..]).copied();
            let mut dead = if all.len() <= MOST_COMPARED { dead.clone() } else { Dead::new() };
            let can_wait = |local| {
                let is_same = |it: &Expr| matches!(it.kind, ExprKind::Local(it) if it == local);
                moves_late && !others().any(|it| is_same(it) || disturbs(self.program, it))
            };
            if !matches!(operand.kind, ExprKind::Local(it) if dead.contains(&(it, None)) && can_wait(it))
            {
                self.revive(&mut dead, others());
            }
            self.visit(operand, dead);
        }
    }
}
