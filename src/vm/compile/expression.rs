//! Expressions that give a value.

use super::Compiler;
use crate::ir::{Attribute, Expr, ExprKind, GlobalRole, KindId, Operator, Type};
use crate::vm::code::{Class, Container, Op, Operand, Task, Word};
use crate::world::{List, Map, Point, Value};

/// A longer list is built item by item, so as not to take a register for each.
const SHORT_LIST: usize = 16;

impl Compiler<'_> {
    /// Where the value of `expr` is: in place if it has one, so it lasts only until that changes.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let class = Class::of(&expr.ty);
        if let Some(given) = self.hole(expr) {
            return given;
        }
        match &expr.kind {
            ExprKind::Local(local) => return self.local(*local),
            ExprKind::Item(pair, index)
                if Class::of(&pair.ty) == Class::Pair && self.constant(expr).is_none() =>
            {
                return Operand::Word(self.pair(pair) + *index as Word);
            }
            ExprKind::Global(var)
                if class == Class::Boxed && self.program[*var].role == GlobalRole::Var =>
            {
                return Operand::Var(var.0 as u32);
            }
            _ if class == Class::Boxed
                && let Some(value) = self.constant(expr) =>
            {
                return self.pooled(value);
            }
            _ => {}
        }
        self.fresh(expr)
    }

    /// The value of `expr`, in a register of its own.
    pub(super) fn fresh(&mut self, expr: &Expr) -> Operand {
        let to = self.reserve_for(&expr.ty);
        let is_computed =
            |field: &Expr| !matches!(field.kind, ExprKind::Local(_) | ExprKind::Item(..));
        match (&expr.kind, to) {
            // Nothing reads a fresh register, so its halves can be written as they come.
            (ExprKind::Tuple(fields), Operand::Pair(first))
                if fields.iter().all(is_computed) && self.constant(expr).is_none() =>
            {
                (first..).zip(fields).for_each(|(half, it)| self.compute(it, Operand::Word(half)));
            }
            _ => self.compute(expr, to),
        }
        to
    }

    /// As [`Self::operand`], but safe from whatever `later` may change.
    pub(super) fn operand_before(&mut self, expr: &Expr, later: &[&Expr]) -> Operand {
        match self.may_change(expr) && later.iter().any(|later| self.disturbs(later)) {
            true => self.fresh(expr),
            false => self.operand(expr),
        }
    }

    /// Whether `expr` names a place that can be assigned.
    pub(super) fn may_change(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Local(local) => self.function[*local].mutable,
            ExprKind::Global(id) => self.program[*id].role == GlobalRole::Var,
            ExprKind::Item(tuple, _) => self.may_change(tuple),
            _ => false,
        }
    }

    /// Left to right.
    pub(super) fn operands<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<Operand> {
        let all: Vec<_> = all.into_iter().collect();
        let last_to_disturb = all.iter().skip(1).rposition(|expr| self.disturbs(expr));
        let place = |(index, expr): (usize, &&Expr)| match last_to_disturb
            .is_some_and(|last| index <= last)
            && self.may_change(expr)
        {
            true => self.fresh(expr),
            false => self.operand(expr),
        };
        all.iter().enumerate().map(place).collect()
    }

    pub(super) fn word(&mut self, expr: &Expr) -> Word {
        let operand = self.operand(expr);
        self.as_word(operand)
    }

    pub(super) fn pair(&mut self, expr: &Expr) -> Word {
        let operand = self.operand(expr);
        self.as_pair(operand)
    }

    /// An operand is of another class than its use only after something that never finishes, such
    /// as `1 + fail "…"`; any register will do there.
    pub(super) fn as_word(&mut self, operand: Operand) -> Word {
        if let Operand::Word(word) = operand { word } else { self.words(1) }
    }

    pub(super) fn as_pair(&mut self, operand: Operand) -> Word {
        if let Operand::Pair(first) = operand { first } else { self.words(2) }
    }

    pub(super) fn two(&mut self, a: &Expr, b: &Expr) -> (Operand, Operand) {
        (self.operand_before(a, &[b]), self.operand(b))
    }

    pub(super) fn two_words(&mut self, a: &Expr, b: &Expr) -> (Word, Word) {
        let (a, b) = self.two(a, b);
        (self.as_word(a), self.as_word(b))
    }

    pub(super) fn two_pairs(&mut self, a: &Expr, b: &Expr) -> (Word, Word) {
        let (a, b) = self.two(a, b);
        (self.as_pair(a), self.as_pair(b))
    }

    pub(super) fn compute(&mut self, expr: &Expr, to: Operand) {
        if let Some(given) = self.hole(expr) {
            return self.copy(to, given);
        }
        if let (Operand::Word(to), true) = (to, self.guessed.contains(&expr.id)) {
            return self.task(Task::Guess { to });
        }
        if let Some(value) = self.constant(expr) {
            return self.load(to, value);
        }
        match expr.ty {
            Type::Never => self.discard(expr),
            Type::Unit => {
                self.discard(expr);
                self.load(to, Value::NOTHING);
            }
            _ => self.scoped_at(expr.span, |c| c.evaluate(expr, Some(to))),
        }
    }

    /// Compiles all that is no statement or control flow. A new form has to be listed here.
    pub(super) fn value(&mut self, expr: &Expr, to: Operand) {
        match &expr.kind {
            _ if let Some(local) = self.moved(expr) => self.hand_over(to, self.local(local)),
            ExprKind::Local(local) => self.copy(to, self.local(*local)),
            ExprKind::Global(var) => self.copy(to, Operand::Var(var.0 as u32)),
            ExprKind::Board => self.task(Task::Board { to }),
            ExprKind::Format(parts) => {
                let (types, parts, done) = (types_of(parts), self.operands(parts), self.label());
                // As in `word + letter`: a table spares the making of a text.
                if types == [Type::Char] {
                    let entry = |letter: char| (letter.into(), String::from(letter).into());
                    let map = self.pooled((' '..='~').map(entry).collect::<Map>());
                    self.emit(Op::Lookup { to, map, key: parts[0], target: done.0 });
                }
                self.task(Task::Format { to, parts, types });
                self.place(done);
            }
            ExprKind::Tuple(fields) => self.tuple_of(expr, fields, to),
            ExprKind::List(items) if items.len() <= SHORT_LIST => {
                let items = self.operands(items).into();
                self.emit(Op::MakeList { to, items });
            }
            ExprKind::List(items) => self.build(to, List::default(), |c, list| {
                for item in items {
                    c.scoped(|c| {
                        let item = c.operand(item);
                        c.emit(Op::Push { list, item });
                    });
                }
            }),
            ExprKind::Map(entries) => self.build(to, Map::default(), |c, map| {
                for (key, item) in entries {
                    c.scoped(|c| {
                        let (key, item) = c.two(key, item);
                        c.emit(Op::StoreKey { map, key, item });
                    });
                }
            }),
            ExprKind::Range { start, end, inclusive } => {
                let (start, end) = self.two_words(start, end);
                self.task(Task::Range { to, start, end, inclusive: *inclusive });
            }
            ExprKind::Comprehension { clauses, item } => self.list_of(clauses, item, to),
            ExprKind::OnlyPiece(kind) => {
                let to = self.as_word(to);
                self.emit(Op::OnlyPiece { to, kind: *kind });
            }
            ExprKind::Every { kind, at } => {
                let at = at.as_ref().map(|at| self.pair(at));
                self.task(Task::Every { to, kind: *kind, at });
            }
            ExprKind::Item(tuple, index) => {
                let whole = self.operand(tuple);
                self.typed_field(to, whole, &tuple.ty, *index);
            }
            ExprKind::Attribute(piece, attribute) => {
                let (kind, piece) = (piece.piece_kind(), self.word(piece));
                kind.into_iter().for_each(|kind| self.attribute(to, kind, piece, *attribute));
            }
            ExprKind::Index(items, key) => self.index(items, key, to),
            ExprKind::Slice(items, indices)
                if let Some(Operand::Boxed(items)) = self.moved(items).map(|it| self.local(it))
                    && let ExprKind::Range { start, end, inclusive } = &indices.kind =>
            {
                let (start, end) = self.two_words(start, end);
                self.task(Task::Cut { items, start, end, inclusive: *inclusive });
                self.hand_over(to, Operand::Boxed(items));
            }
            ExprKind::Slice(items, indices)
                if let ExprKind::Range { start, end, inclusive } = &indices.kind =>
            {
                let items = self.operand_before(items, &[indices]);
                let (start, end) = self.two_words(start, end);
                self.task(Task::Part { to, items, start, end, inclusive: *inclusive });
            }
            ExprKind::Slice(items, indices) => {
                let (items, indices) = self.two(items, indices);
                self.task(Task::Slice { to, items, indices });
            }
            ExprKind::Negate(a) if matches!(to, Operand::Boxed(_)) => {
                let by = self.pooled(-1_i64);
                self.scaled(a, by, to);
            }
            ExprKind::Negate(a) => {
                let a = self.operand(a);
                self.apply_constant(Operator::Multiply, to, a, &Value::Int(-1));
            }
            ExprKind::Arithmetic(operator, a, b) => self.arithmetic(*operator, a, b, to),
            ExprKind::Not(_)
            | ExprKind::Compare(..)
            | ExprKind::In(..)
            | ExprKind::And(..)
            | ExprKind::Or(..) => self.truth(expr, to),
            ExprKind::Spawn { kind, at, facing } => self.spawn(*kind, at, facing.as_deref(), to),
            ExprKind::Builtin(id, args) => self.builtin(*id, args, to),
            ExprKind::Intrinsic(intrinsic, args) => self.intrinsic(*intrinsic, args, to),
            ExprKind::Rule(arms) => self.rule(arms, to),
            ExprKind::Score(arms) => self.score(arms, to),
            ExprKind::Find { pattern, fields } => self.find(pattern, fields, to),
            ExprKind::Scalar(int) => self.load(to, *int),
            ExprKind::Text(text) => self.load(to, &**text),

            ExprKind::Mutate(place, how, item) => self.mutate(place, *how, item.as_deref(), to),
            ExprKind::Block(_)
            | ExprKind::Let(..)
            | ExprKind::Assign(..)
            | ExprKind::Update(..)
            | ExprKind::If { .. }
            | ExprKind::Match { .. }
            | ExprKind::For { .. }
            | ExprKind::While { .. }
            | ExprKind::Rounds(_)
            | ExprKind::Suppose(_)
            | ExprKind::Break
            | ExprKind::Continue
            | ExprKind::Return(_)
            | ExprKind::Require(_)
            | ExprKind::Call(..)
            | ExprKind::Fail { .. } => unreachable!("`evaluate` has compiled it"),
        }
    }

    /// Makes a collection, which `fill` adds to.
    pub(super) fn build(
        &mut self,
        to: Operand,
        empty: impl Into<Value>,
        fill: impl FnOnce(&mut Self, Container),
    ) {
        let growing = self.boxed();
        match empty.into() {
            // This keeps the memory of the last list that the register held.
            Value::List(_) => {
                self.emit(Op::MakeList { to: Operand::Boxed(growing), items: [].into() })
            }
            empty => self.load(Operand::Boxed(growing), empty),
        }
        self.scoped(|c| fill(c, Container::new(Operand::Boxed(growing), None)));
        self.hand_over(to, Operand::Boxed(growing));
        self.in_use.values = growing;
    }

    pub(super) fn attribute(&mut self, to: Operand, kind: KindId, piece: Word, name: Attribute) {
        if let Attribute::Field(field) = name {
            return self.emit(Op::PieceField { to, kind, piece, field: field as u32 });
        }
        let to = self.as_pair(to);
        self.emit(match name {
            Attribute::Pos => Op::Pos { to, piece, kind },
            _ => Op::Dir { to, piece, kind },
        });
    }

    fn index(&mut self, items: &Expr, key: &Expr, to: Operand) {
        if items.is_board() && !self.disturbs(key) {
            let (at, to) = (self.pair(key), self.as_word(to));
            return self.emit(Op::Cell { to, at });
        }
        if let ExprKind::Index(rows, row) = &items.kind
            && matches!((&rows.ty, &items.ty), (Type::List(_), Type::List(_) | Type::Text))
            && !self.disturbs(key)
        {
            let (rows, row) = self.two(rows, row);
            let row = self.as_word(row);
            self.scoped_at(items.span, |c| c.emit(Op::CheckRow { rows, row }));
            let index = self.word(key);
            return self.emit(Op::RowItem { to, rows, row, index });
        }
        let (container, key) = self.two(items, key);
        self.item(to, container, &items.ty, key);
    }

    /// `items[key]`.
    pub(super) fn item(&mut self, to: Operand, items: Operand, ty: &Type, key: Operand) {
        match ty {
            Type::Grid(_) => {
                let (to, at) = (self.as_word(to), self.as_pair(key));
                self.emit(Op::GridCell { to, grid: items, at });
            }
            Type::Map(key_type, _) => {
                let found = self.label();
                self.emit(Op::Lookup { to, map: items, key, target: found.0 });
                self.task(Task::Complain {
                    before: "the map has no key",
                    value: key,
                    ty: Type::clone(key_type),
                    help: "`get(m, k, default)` works whether or not the key is there",
                });
                self.place(found);
            }
            _ => {
                let index = self.as_word(key);
                self.emit(Op::ListItem { to, list: items, index });
            }
        }
    }

    fn arithmetic(&mut self, operator: Operator, a: &Expr, b: &Expr, to: Operand) {
        if self.tuple_arithmetic(operator, a, b, to) {
            return;
        }
        let commutes = matches!(operator, Operator::Add | Operator::Multiply);
        if let (Operand::Boxed(_), Type::Int) = (to, &a.ty) {
            let factor = self.operand_before(a, &[b]);
            self.scaled(b, factor, to);
        } else if let Operand::Boxed(_) = to {
            self.combined(operator, a, b, to);
        } else if let Some(b) = self.constant(b) {
            let a = self.operand(a);
            self.apply_constant(operator, to, a, &b);
        } else if commutes && let Some(a) = self.constant(a) {
            let b = self.operand(b);
            self.apply_constant(operator, to, b, &a);
        } else {
            let (a, b) = self.two(a, b);
            self.apply(operator, to, a, b);
        }
    }

    /// `a + b` and its like, where `a` is a text, a list or a tuple. A local that is not read again is
    /// changed where it is.
    fn combined(&mut self, operator: Operator, a: &Expr, b: &Expr, to: Operand) {
        let total = match self.moved(a).map(|local| self.local(local)) {
            Some(Operand::Boxed(local)) => local,
            _ => {
                let total = self.boxed();
                self.take(a, Operand::Boxed(total));
                total
            }
        };
        self.update_boxed(operator, total, b);
        self.hand_over(to, Operand::Boxed(total));
    }

    /// A text, a list or a tuple times an int that has been evaluated.
    fn scaled(&mut self, a: &Expr, by: Operand, to: Operand) {
        let total = self.boxed();
        self.compute(a, Operand::Boxed(total));
        self.task(Task::Update { operator: Operator::Multiply, to: total, by });
        self.hand_over(to, Operand::Boxed(total));
    }

    /// Arithmetic on ints and points.
    pub(super) fn apply(&mut self, operator: Operator, to: Operand, a: Operand, b: Operand) {
        use Operand::{Pair, Word};
        self.emit(match (operator, to, a, b) {
            (Operator::Add, Word(to), Word(a), Word(b)) => Op::Add { to, a, b },
            (Operator::Subtract, Word(to), Word(a), Word(b)) => Op::Subtract { to, a, b },
            (Operator::Multiply, Word(to), Word(a), Word(b)) => Op::Multiply { to, a, b },
            (Operator::Divide, Word(to), Word(a), Word(b)) => Op::Divide { to, a, b },
            (Operator::Remainder, Word(to), Word(a), Word(b)) => Op::Remainder { to, a, b },
            (Operator::Add, Pair(to), Pair(a), Pair(b)) => Op::AddPairs { to, a, b },
            (Operator::Subtract, Pair(to), Pair(a), Pair(b)) => Op::SubtractPairs { to, a, b },
            (_, Pair(to), Pair(a), Word(b)) | (_, Pair(to), Word(b), Pair(a)) => {
                Op::ScalePair { to, a, b }
            }
            // One of the two never finishes.
            _ => return,
        });
    }

    pub(super) fn apply_constant(
        &mut self,
        operator: Operator,
        to: Operand,
        a: Operand,
        b: &Value,
    ) {
        use Operand::{Pair, Word};
        let can_negate = |int: i64| int != i64::MIN;
        self.emit(match (operator, to, a, b) {
            (Operator::Add, Word(to), Word(a), &Value::Int(b)) => Op::AddConstant { to, a, b },
            (Operator::Subtract, Word(to), Word(a), &Value::Int(b)) if can_negate(b) => {
                Op::AddConstant { to, a, b: -b }
            }
            (Operator::Multiply, Word(to), Word(a), &Value::Int(b)) => {
                Op::MultiplyConstant { to, a, b }
            }
            (Operator::Divide, Word(to), Word(a), &Value::Int(b @ 1..)) => {
                Op::DivideConstant { to, a, b }
            }
            (Operator::Remainder, Word(to), Word(a), &Value::Int(b @ 1..)) => {
                Op::RemainderConstant { to, a, b }
            }
            (Operator::Add, Pair(to), Pair(a), &Value::Point(b)) => {
                Op::AddConstantPair { to, a, b }
            }
            (Operator::Subtract, Pair(to), Pair(a), &Value::Point(b @ Point { x, y }))
                if can_negate(x) && can_negate(y) =>
            {
                Op::AddConstantPair { to, a, b: -b }
            }
            _ => {
                let class = if let Value::Int(_) = b { Class::Word } else { Class::Pair };
                let loaded = self.reserve(class);
                self.load(loaded, b.clone());
                return self.apply(operator, to, a, loaded);
            }
        });
    }

    fn spawn(&mut self, kind: KindId, at: &Expr, facing: Option<&Expr>, to: Operand) {
        let at = self.operand_before(at, facing.as_slice());
        let facing = facing.map(|facing| self.pair(facing)).unwrap_or_else(|| {
            let to = self.words(2);
            self.emit(Op::LoadPair { to, value: Point::NORTH });
            to
        });
        let (at, fields, to) = (self.as_pair(at), self.in_use.values, self.as_word(to));
        for field in &self.program[kind].fields {
            let held = self.reserve(Class::Boxed);
            self.call(field.value, Some(held), |_, _, _| {});
        }
        self.emit(Op::Spawn { to, at, facing, fields, kind });
    }
}

pub(super) fn types_of(exprs: &[Expr]) -> Vec<Type> {
    exprs.iter().map(|expr| expr.ty.clone()).collect()
}
