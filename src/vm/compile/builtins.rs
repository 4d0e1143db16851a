//! Calls of built-ins. The few that inner loops are full of become ops.

use super::Compiler;
use super::constant::value_of;
use super::expression::types_of;
use crate::builtins;
use crate::ir::{BuiltinId, Expr, ExprKind, FunctionId, Intrinsic, Special, Type};
use crate::vm::code::{Cells, Class, Op, Operand, Task};
use crate::world::{CellSet, Map, Value};

impl Compiler<'_> {
    pub(super) fn builtin(&mut self, id: BuiltinId, args: &[Expr], to: Operand) {
        if let Some(unlisted) = without_a_list(id, args) {
            return self.builtin(id, &unlisted, to);
        }
        if !id.special.is_some_and(|special| self.inline(id, special, args, to)) {
            let (types, operands, done) = (types_of(args), self.operands(args), self.label());
            if let Some((key, table)) = self.table_of(id, args, to) {
                let map = self.pooled(table);
                self.emit(Op::Lookup { to, map, key: operands[key], target: done.0 });
            }
            self.task(match (id.special, &types[..]) {
                (Some(Special::Text), [Type::Int]) => Task::Format { to, parts: operands, types },
                _ => Task::Builtin { to, builtin: builtins::get(id), args: operands, types },
            });
            self.place(done);
        }
    }

    /// For a call such as `direction(c)` or `pow(2, n)`, in which only one scalar varies: which
    /// argument that is, and the results for its usual values. A table is quicker than a call.
    fn table_of(&self, id: BuiltinId, args: &[Expr], to: Operand) -> Option<(usize, Map)> {
        let is_small = !matches!(to, Operand::Boxed(_)) || id.special == Some(Special::Text);
        if !is_small || !args.iter().all(|arg| matches!(arg.ty, Type::Int | Type::Char)) {
            return None;
        }
        let known: Vec<_> = args.iter().map(|arg| self.constant(arg)).collect();
        let [key] = (0..args.len()).filter(|&it| known[it].is_none()).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut values: Vec<_> = known.into_iter().map(Option::unwrap_or_default).collect();
        let (builtin, types) = (builtins::get(id), types_of(args));
        let entry = |usual| {
            values[key] = Value::Int(usual);
            Some((Value::Int(usual), value_of(builtin, &values, &types)?))
        };
        let first = if types[key] == Type::Char { ' ' as i64 } else { 0 };
        Some((key, (first..127).filter_map(entry).collect()))
    }

    fn inline(&mut self, id: BuiltinId, special: Special, args: &[Expr], to: Operand) -> bool {
        if let [items] = args
            && self.reduce(special, items, to)
        {
            return true;
        }
        match (special, args, to) {
            (Special::Len | Special::Count, [items], Operand::Word(to)) => {
                if let ExprKind::Every { kind, at } = &items.kind {
                    let at = at.as_ref().map(|at| self.pair(at));
                    self.emit(Op::CountPieces { to, kind: *kind, at });
                } else if let ExprKind::Find { pattern, .. } = &items.kind {
                    self.scoped_at(items.span, |c| c.count_found(pattern, to));
                } else if let ExprKind::Builtin(BuiltinId { special: Some(how), .. }, sets) =
                    &items.kind
                    && matches!(how, Special::Intersection | Special::Difference)
                    && sets.iter().all(|set| set.ty != Type::Never)
                {
                    let (set, other) = self.two(&sets[0], &sets[1]);
                    self.emit(Op::Overlap {
                        shared: *how == Special::Intersection,
                        to,
                        set,
                        other,
                    });
                } else {
                    let items = self.operand(items);
                    self.emit(Op::Length { to, items });
                }
            }
            (Special::Width | Special::Height, [grid], _) if grid.is_board() => {
                let size = self.words(2);
                self.task(Task::BoardSize { to: size });
                self.field(to, Operand::Pair(size), usize::from(special == Special::Height));
            }
            (Special::Width | Special::Height, [grid], _) if grid.ty != Type::Never => {
                let (grid, size) = (self.operand(grid), self.words(2));
                self.emit(Op::Size { to: size, grid });
                self.field(to, Operand::Pair(size), usize::from(special == Special::Height));
            }
            (Special::Abs, [a], Operand::Word(to)) => {
                let a = self.word(a);
                self.emit(Op::Abs { to, a });
            }
            (Special::Sign, [a], Operand::Word(to)) => {
                let a = self.word(a);
                self.emit(Op::Sign { to, a });
            }
            (Special::Sign, [p], Operand::Pair(to)) => {
                let p = self.pair(p);
                (0..2).for_each(|axis| self.emit(Op::Sign { to: to + axis, a: p + axis }));
            }
            (Special::Min | Special::Max, [a, b], Operand::Word(to)) => {
                let (a, b) = self.two_words(a, b);
                self.emit(if special == Special::Min {
                    Op::Min { to, a, b }
                } else {
                    Op::Max { to, a, b }
                });
            }
            (Special::BitAnd | Special::BitOr | Special::BitXor, [a, b], Operand::Word(to)) => {
                let (a, b) = self.two_words(a, b);
                self.emit(match special {
                    Special::BitAnd => Op::And { to, a, b },
                    Special::BitOr => Op::Or { to, a, b },
                    _ => Op::Xor { to, a, b },
                });
            }
            (Special::Manhattan, [a, b], Operand::Word(to)) => {
                let ((a, b), gap) = (self.two_pairs(a, b), self.words(2));
                self.emit(Op::SubtractPairs { to: gap, a, b });
                (gap..gap + 2).for_each(|a| self.emit(Op::Abs { to: a, a }));
                self.emit(Op::Add { to, a: gap, b: gap + 1 });
            }
            (Special::Turned, [direction, turn], Operand::Pair(to)) => {
                let (a, b) = self.two(direction, turn);
                let (a, b) = (self.as_pair(a), self.as_word(b));
                self.emit(Op::TurnPair { to, a, b });
            }
            (Special::First | Special::Last, [items, otherwise @ ..], _)
                if let Some(end) = self.end_by_key(special, items) =>
            {
                let mut operands = vec![end];
                operands.extend(self.operands(otherwise));
                self.task(Task::Builtin {
                    to,
                    builtin: builtins::get(id),
                    args: operands,
                    types: types_of(args),
                });
            }
            (Special::First | Special::Last, [items, otherwise @ ..], _)
                if let ExprKind::Comprehension { clauses, item } = &items.kind
                    && args.iter().chain([&**item]).all(|it| it.ty != Type::Never) =>
            {
                self.end_of(special, (clauses, item), otherwise.first(), to);
            }
            (
                Special::First | Special::Last | Special::Least | Special::Greatest,
                [items, ..],
                _,
            ) if matches!(items.ty, Type::Set(_) | Type::Map(..))
                || matches!(
                    (special, &items.ty),
                    (Special::First | Special::Last, Type::List(_))
                ) =>
            {
                let (types, args, found) = (types_of(args), self.operands(args), self.label());
                let is_first = matches!(special, Special::First | Special::Least);
                self.emit(Op::End { is_first, to, items: args[0], target: found.0 });
                self.task(Task::Builtin { to, builtin: builtins::get(id), args, types });
                self.place(found);
            }
            (Special::Neighbours, _, Operand::Boxed(list))
                if args.iter().all(|it| it.ty != Type::Never) =>
            {
                let (types, operands, listed) = (types_of(args), self.operands(args), self.label());
                let dirs = match operands[2] {
                    Operand::Word(_) => self.pooled(Value::NOTHING),
                    given => given,
                };
                let (grid, at) = (operands[0], self.as_pair(operands[1]));
                self.emit(Op::Neighbours { to: list, grid, at, dirs, target: listed.0 });
                self.task(Task::Builtin { to, builtin: builtins::get(id), args: operands, types });
                self.place(listed);
            }
            (
                Special::Sum
                | Special::Least
                | Special::Greatest
                | Special::Sorted
                | Special::Set
                | Special::Tally
                | Special::CountItem,
                [items, rest @ ..],
                _,
            ) if items.ty.item().is_some_and(|item| Class::of(item) != Class::Boxed)
                && let Some(values) = self.unsorted_values(items) =>
            {
                let (types, operands) =
                    (types_of(args), [vec![values], self.operands(rest)].concat());
                self.task(Task::Builtin { to, builtin: builtins::get(id), args: operands, types });
            }
            (Special::Stamp | Special::Union | Special::Difference, ..) => {
                return self.change_moved(id, args, to);
            }
            (Special::IntOfBool, [truth], _) => self.compute(truth, to),
            (Special::Get, _, _) => {
                let (operands, found) = (self.operands(args), self.label());
                self.emit(Op::Lookup { to, map: operands[0], key: operands[1], target: found.0 });
                self.copy(to, operands[2]);
                self.place(found);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Expr], to: Operand) {
        let task = match intrinsic {
            Intrinsic::Print => Task::Print { parts: self.operands(args), types: types_of(args) },
            Intrinsic::Random => Task::Random { to, items: self.operand(&args[0]) },
            Intrinsic::Play => Task::Play { to, moves: self.operand(&args[0]), span: self.span },
            Intrinsic::Solve => Task::Solve { to },
            Intrinsic::Reachable | Intrinsic::OnCheapest => {
                let ExprKind::Call(function, ref locals) = args[0].kind else {
                    unreachable!("the checker makes a function of what a search reads")
                };
                let args = self.operands(locals);
                match intrinsic {
                    Intrinsic::Reachable => Task::Reachable { to, function, args },
                    _ => Task::OnCheapest { to, function, args },
                }
            }
            Intrinsic::Ways => Task::Ways { to },
            Intrinsic::Solutions => Task::Solutions { to, limit: self.word(&args[0]) },
            Intrinsic::Guess => Task::GuessBoard { to },
            Intrinsic::Put => Task::PutChoices { to, at: args.first().map(|at| self.pair(at)) },
            Intrinsic::Pay => Task::Pay { amount: self.word(&args[0]) },
            Intrinsic::View => Task::View { to },
            Intrinsic::Stuck => Task::Stuck { to: self.as_word(to) },
            Intrinsic::Lost => return self.condition(self.program.lose, to),
            Intrinsic::Won => return self.won(to),
            Intrinsic::Forward | Intrinsic::Turn => return self.steer(intrinsic, args),
            Intrinsic::Remove => match (self.word(&args[0]), args[0].piece_kind()) {
                (piece, Some(kind)) => Task::Remove { kind, piece },
                (_, None) => return,
            },
            Intrinsic::Load => Task::LoadPicture { picture: self.operand(&args[0]) },
            Intrinsic::Around => {
                let here = self.pair(&args[0]);
                let cells = match self.constant(&args[1]) {
                    Some(cells) => Cells::Known(CellSet::of(&cells)),
                    None => Cells::Computed(self.operand_before(&args[1], &[&args[2]])),
                };
                let directions = self.operand(&args[2]);
                Task::Around { to: self.as_word(to), here, cells, directions }
            }
        };
        self.task(task);
    }

    fn condition(&mut self, declared: Option<FunctionId>, to: Operand) {
        match declared {
            Some(function) => self.call(function, Some(to), |_, _, _| {}),
            None => self.load(to, false),
        }
    }

    /// Lost beats won. So does a blank that is left, where there is a `fill` and hence no `lose`.
    fn won(&mut self, to: Operand) {
        let (lost, [is_lost, end]) = (self.words(1), [self.label(), self.label()]);
        match self.program.fills.is_empty() {
            true => self.condition(self.program.lose, Operand::Word(lost)),
            false => self.task(Task::HasBlank { to: lost }),
        }
        self.jump_on(lost, true, is_lost);
        self.condition(self.program.win, to);
        self.jump(end);
        self.place(is_lost);
        self.load(to, false);
        self.place(end);
    }

    /// `forward` or `turn`.
    fn steer(&mut self, intrinsic: Intrinsic, args: &[Expr]) {
        let (piece, amount) = self.two_words(&args[0], &args[1]);
        let Some(kind) = args[0].piece_kind() else { return };
        let (dir, pos) = (self.words(2), self.words(2));
        self.emit(Op::Dir { to: dir, piece, kind });
        if intrinsic == Intrinsic::Turn {
            self.emit(Op::TurnDir { dir, turn: amount });
            return self.emit(Op::SetDir { piece, dir, kind });
        }
        if self.constant(&args[1]) != Some(Value::Int(1)) {
            self.emit(Op::ScalePair { to: dir, a: dir, b: amount });
        }
        self.emit(Op::Pos { to: pos, piece, kind });
        self.emit(Op::AddPairs { to: pos, a: pos, b: dir });
        self.emit(Op::SetPos { piece, pos, kind });
    }
}

/// The map of `keys(m)` or the text of `chars(t)`, which has the same items; or else `items` itself.
pub(super) fn unlisted(items: &Expr) -> &Expr {
    match &items.kind {
        ExprKind::Builtin(BuiltinId { special: Some(Special::Listed), .. }, args)
            if args[0].ty != Type::Never =>
        {
            &args[0]
        }
        _ => items,
    }
}

/// The arguments of a call such as `len(keys(m))`, with the map or text in place of its list.
fn without_a_list(id: BuiltinId, args: &[Expr]) -> Option<Vec<Expr>> {
    use Special::{Count, Entries, First, Greatest, Last, Least, Len, Listed, Set, Values};
    let (ExprKind::Builtin(listing, inner), rest) = (&args.first()?.kind, &args[1..]) else {
        return None;
    };
    let is_needless = matches!(
        (id.special?, listing.special?),
        (Len | Count, Listed | Values | Entries) | (First | Last | Least | Greatest | Set, Listed)
    );
    (is_needless && inner[0].ty != Type::Never).then(|| [&inner[..1], rest].concat())
}
