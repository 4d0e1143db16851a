//! Finds where a part of a local is taken out only to be replaced:
//!
//! ```text
//! var row = rows[y]; row.push(1); rows[y] = row
//! state.seen = visit(state.seen, n)
//! ```
//!
//! Nothing reads that part in between, so the local can let go of it, and the change makes no copy.

use hashbrown::HashSet;

use super::questions::{Locals, is_steady, jumps, parts_used};
use crate::ir::{Access, Binding, Expr, ExprId, ExprKind, Function, Place, Program, Root, Target};

/// How many statements may lie between the read and the assignment.
const LONGEST: usize = 32;

/// The reads of such parts.
pub(crate) fn loans(program: &Program, function: &Function) -> HashSet<ExprId> {
    let mut found = HashSet::new();
    function.body.traverse(&mut |expr| match &expr.kind {
        ExprKind::Block(statements) => {
            for (index, statement) in statements.iter().enumerate() {
                if let ExprKind::Let(Binding::Local(_), read) = &statement.kind
                    && is_put_back(program, read, &statements[index + 1..])
                {
                    found.insert(read.id);
                }
            }
        }
        ExprKind::Assign(Target::Place(place), value)
            if let ExprKind::Call(_, args) = &value.unbraced().kind
                && let Some(read) = args.iter().find(|arg| is_read_of(arg, place))
                && is_spared(program, read, place, args.iter().filter(|arg| arg.id != read.id)) =>
        {
            found.insert(read.id);
        }
        _ => {}
    });
    found
}

fn is_put_back(program: &Program, read: &Expr, later: &[Expr]) -> bool {
    let assignment =
        later.iter().take(LONGEST).enumerate().find_map(|(index, it)| match &it.kind {
            ExprKind::Assign(Target::Place(place), value) if is_read_of(read, place) => {
                Some((index, place, &**value))
            }
            _ => None,
        });
    assignment.is_some_and(|(index, place, value)| {
        is_spared(program, read, place, later[..index].iter().chain([value]))
    })
}

fn is_read_of(read: &Expr, place: &Place) -> bool {
    !place.path.is_empty() && place.is_looked_up_by(read)
}

/// Whether `code` runs to its end without a look at `place`, and its indexes stay as `read` had them.
fn is_spared<'e>(
    program: &Program,
    read: &Expr,
    place: &Place,
    code: impl Iterator<Item = &'e Expr>,
) -> bool {
    let Root::Local(root) = place.root else { return false };
    let (code, mut keys): (Vec<_>, _) = (code.collect(), vec![]);
    place.children(&mut |key| keys.push(key));
    let written = Locals::of(program, code.iter().copied()).written;
    let is_apart = |field| matches!((field, &place.path[0]), (Some(a), Access::Item(b)) if a != *b);
    is_steady(program, read)
        && Locals::of(program, keys).all().all(|it| it != root && !written.contains(&it))
        && !code.iter().any(|it| jumps(program, it))
        && parts_used(program, code).iter().all(|&(it, field)| it != root || is_apart(field))
}
