//! Loops over what a built-in would list, which make no such list.

use super::Compiler;
use super::iteration::Body;
use crate::ir::{Binding, Expr, ExprKind, Special, Type};
use crate::vm::code::{Op, Operand, Task};
use crate::world::{Directions, List, Topology, Value};

impl<'c> Compiler<'c> {
    /// Gives `false`, with nothing compiled, if `items` is no such call.
    pub(super) fn walk(
        &mut self,
        binding: &Binding,
        items: &Expr,
        ordered: bool,
        body: Body<'_, 'c>,
    ) -> bool {
        let ExprKind::Builtin(id, args) = &items.kind else { return false };
        match (id.special, binding) {
            (Some(Special::Points), _) => self.walk_points(binding, items, &args[0], body),
            (Some(Special::Neighbours), _) => {
                return self.walk_neighbours(binding, items, args, body);
            }
            (
                Some(of @ (Special::Zip | Special::Enumerate | Special::Entries)),
                Binding::Tuple(parts),
            ) => {
                binding.locals().into_iter().for_each(|local| _ = self.declare(local));
                self.walk_pairs(parts, items, (of, args), ordered, body);
            }
            (Some(of @ (Special::AllSubsets | Special::Subsets | Special::Permutations)), _)
                if args.iter().all(|arg| arg.ty != Type::Never) =>
            {
                self.walk_choices(binding, items, of, args, body);
            }
            _ => return false,
        }
        true
    }

    fn walk_points(&mut self, binding: &Binding, call: &Expr, grid: &Expr, body: Body<'_, 'c>) {
        let (min, max, holed, held) = (self.words(2), self.words(2), self.words(1), self.boxed());
        let (first, exit) = (self.in_use.values, self.label());
        self.scoped_at(call.span, |c| {
            let grid = c.operand(grid);
            c.task_or_jump(Task::Survey { min, max, holed, held, grid }, exit);
        });
        self.scan_box(
            binding,
            (min, max),
            &mut |c, p, skip| {
                let (is_there, to) = (c.label(), c.words(1));
                c.jump_on(holed, false, is_there);
                c.emit(Op::Contains { to, items: Operand::Boxed(held), item: Operand::Pair(p) });
                c.jump_on(to, false, skip);
                c.place(is_there);
            },
            body,
        );
        self.place(exit);
        self.clear_from(first);
    }

    /// For a constant grid with edges and constant directions. A sum can then overflow only so far out
    /// that no neighbour is on the grid, so nothing has run before the error.
    fn walk_neighbours(
        &mut self,
        binding: &Binding,
        call: &Expr,
        args: &[Expr],
        body: Body<'_, 'c>,
    ) -> bool {
        let (Some(Value::Grid(grid)), Some(dirs)) =
            (self.constant(&args[0]), self.constant(&args[2]))
        else {
            return false;
        };
        let is_short = matches!(dirs, Value::Int(_)) || dirs.len() <= 64;
        let Some(Ok(dirs)) = is_short.then(|| Directions::given_or(&dirs, grid.sides())) else {
            return false;
        };
        // A trial on a plane has to hear of the call.
        if self.program.board.is_some()
            || grid.topology() != Topology::Edges
            || grid.sound().is_err()
            || dirs.iter().any(|d| d.reach() > 1 << 32)
        {
            return false;
        }
        let (from, dirs) = (self.fresh(&args[1]), self.pooled(List::Points(dirs.to_vec())));
        let (from, p, cursor) = (self.as_pair(from), self.words(2), self.words(1));
        self.bind_point(binding, p);
        let [next, exit] = [self.label(), self.label()];
        self.emit(Op::Load { to: cursor, value: 0 });
        self.jump(next);
        let target = self.label_here().0;
        self.scoped_at(call.span, |c| c.emit(Op::AddPairs { to: p, a: p, b: from }));
        for (axis, length) in (p..).zip([grid.width(), grid.height()]) {
            self.jump_within(axis, (0, length as i128 - 1), false, next);
        }
        if grid.may_have_holes() {
            let (to, items) = (self.words(1), self.pooled(Value::Grid(grid)));
            self.emit(Op::Contains { to, items, item: Operand::Pair(p) });
            self.jump_on(to, false, next);
        }
        self.scoped(|c| c.unpack(binding, Operand::Pair(p), &Type::point()));
        body(self, next, exit);
        self.place(next);
        self.emit(Op::NextItem { to: Operand::Pair(p), items: dirs, cursor, target });
        self.place(exit);
        true
    }

    fn walk_choices(
        &mut self,
        binding: &Binding,
        call: &Expr,
        of: Special,
        args: &[Expr],
        body: Body<'_, 'c>,
    ) {
        let (items, indices, [next, exit]) =
            (self.boxed(), self.boxed(), [self.label(), self.label()]);
        let first = self.in_use.values;
        self.scoped_at(call.span, |c| {
            let args = c.operands(args);
            c.task_or_jump(Task::FirstChoice { items, indices, of, args }, exit);
        });
        binding.locals().into_iter().for_each(|local| _ = self.declare(local));
        let to = match binding {
            Binding::Local(local) if let Operand::Boxed(to) = self.local(*local) => to,
            _ => self.boxed(),
        };
        let top = self.label_here();
        self.task(Task::Choose { to, items, indices });
        self.scoped(|c| {
            c.unpack(binding, Operand::Boxed(to), call.ty.item().unwrap_or(&Type::Never))
        });
        body(self, next, exit);
        self.place(next);
        self.task_or_jump(Task::NextChoice { items, indices, of }, top);
        self.place(exit);
        self.clear_from(first);
    }

    fn walk_pairs(
        &mut self,
        parts: &[Binding],
        call: &Expr,
        (of, args): (Special, &[Expr]),
        sorted: bool,
        body: Body<'_, 'c>,
    ) {
        let (firsts, seconds, index) = (self.boxed(), self.boxed(), self.words(2));
        self.scoped_at(call.span, |c| {
            let args = c.operands(args);
            c.task(Task::Unzip { firsts, seconds, count: index + 1, of, args, sorted });
        });
        self.emit(Op::Load { to: index, value: 0 });
        let fields = call.ty.item().map_or(&[][..], Type::fields);
        self.count_up(index, false, &mut |c, next, exit| {
            for ((part, field), list) in parts.iter().zip(fields).zip([firsts, seconds]) {
                c.scoped(|c| {
                    let to = match part {
                        Binding::Ignore => return,
                        Binding::Local(local) => c.local(*local),
                        _ => c.reserve_for(&field.ty),
                    };
                    match of == Special::Enumerate && list == firsts {
                        true => c.copy(to, Operand::Word(index)),
                        false => c.emit(Op::ListItem { to, list: Operand::Boxed(list), index }),
                    }
                    c.unpack(part, to, &field.ty);
                });
            }
            body(c, next, exit);
        });
    }
}
