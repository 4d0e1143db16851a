//! Making and reading tuples. One of scalars goes between words and its packed form in one op.

use super::Compiler;
use crate::ir::{Binding, Expr, ExprKind, Operator, Type};
use crate::vm::code::{Class, Op, Operand, Word};
use crate::world::{Nesting, Value};

/// For a type that is held as a value, and packed if it fits.
fn nesting_of(ty: &Type) -> Option<Nesting> {
    Nesting::of(ty).filter(|nesting| nesting.leaves() > 2)
}

fn leaf_count(ty: &Type) -> usize {
    Nesting::of(ty).map_or(0, Nesting::leaves)
}

/// The words of an operand that is not a value.
fn words_of(operand: Operand) -> Vec<Operand> {
    match operand {
        Operand::Pair(first) => vec![Operand::Word(first), Operand::Word(first + 1)],
        word => vec![word],
    }
}

/// Adds the fields of a tuple that is written out, and of those that are written out in it.
fn flatten<'e>(expr: &'e Expr, parts: &mut Vec<&'e Expr>) {
    match &expr.kind {
        ExprKind::Tuple(fields) => fields.iter().for_each(|field| flatten(field, parts)),
        _ => parts.push(expr),
    }
}

impl Compiler<'_> {
    pub(super) fn tuple_of(&mut self, expr: &Expr, fields: &[Expr], to: Operand) {
        if let (Operand::Boxed(to), Some(nesting)) = (to, nesting_of(&expr.ty))
            && let Some(leaves) = self.all_leaves(&[expr], nesting.leaves())
        {
            return self.emit(Op::Pack { to, nesting, leaves: leaves.into() });
        }
        let fields = self.operands(fields);
        self.tuple(to, fields);
    }

    /// `a + b`, `a - b` or `a * n` for a tuple of ints, leaf by leaf. Gives `false`, with nothing
    /// compiled, for anything else.
    pub(super) fn tuple_arithmetic(
        &mut self,
        operator: Operator,
        a: &Expr,
        b: &Expr,
        to: Operand,
    ) -> bool {
        let (Operand::Boxed(to), Some(nesting)) = (to, nesting_of(&a.ty)) else { return false };
        let (count, by_one) = (nesting.leaves(), operator == Operator::Multiply);
        let Some(all) = self.all_leaves(&[a, b], count + if by_one { 1 } else { count }) else {
            return false;
        };
        let (leaves, (a, b)) = (self.spare_words(count), all.split_at(count));
        for ((&to, &a), &b) in leaves.iter().zip(a).zip(b.iter().cycle()) {
            self.apply(operator, to, a, b);
        }
        self.emit(Op::Pack { to, nesting, leaves: leaves.into() });
        true
    }

    /// Evaluates these into words, if they have so many leaves. They have fewer if one never finishes.
    fn all_leaves(&mut self, exprs: &[&Expr], count: usize) -> Option<Vec<Operand>> {
        let mut parts = vec![];
        exprs.iter().for_each(|expr| flatten(expr, &mut parts));
        if parts.iter().map(|it| leaf_count(&it.ty)).sum::<usize>() != count {
            return None;
        }
        let operands = self.operands(parts.iter().copied());
        Some(
            parts
                .iter()
                .zip(operands)
                .flat_map(|(part, it)| self.leaves_of(it, &part.ty))
                .collect(),
        )
    }

    fn leaves_of(&mut self, value: Operand, ty: &Type) -> Vec<Operand> {
        let Some(nesting) = nesting_of(ty) else { return words_of(value) };
        let to = self.spare_words(nesting.leaves());
        self.emit(Op::Unpack { first: 0, tuple: value, nesting, to: to.clone().into() });
        to
    }

    fn spare_words(&mut self, count: usize) -> Vec<Operand> {
        (self.words(count as Word)..).take(count).map(Operand::Word).collect()
    }

    pub(super) fn tuple(&mut self, to: Operand, fields: Vec<Operand>) {
        match (to, &fields[..]) {
            (Operand::Pair(to), &[Operand::Word(x), Operand::Word(y)]) => {
                self.emit(Op::MakePair { to, x, y });
            }
            _ => self.emit(Op::MakeTuple { to, fields: fields.into() }),
        }
    }

    /// One value that tells all of these, to serve as a key.
    pub(super) fn bundle(&mut self, parts: Vec<Operand>) -> Operand {
        let words: Vec<_> = parts.iter().copied().flat_map(words_of).collect();
        let are_words = words.iter().all(|it| matches!(it, Operand::Word(_)));
        match (&parts[..], Nesting::of_ints(words.len()).filter(|_| are_words)) {
            ([], _) => self.pooled(Value::NOTHING),
            (&[only], _) => only,
            (_, Some(nesting)) if nesting != Nesting::POINT => {
                let to = self.boxed();
                self.emit(Op::Pack { to, nesting, leaves: words.into() });
                Operand::Boxed(to)
            }
            (_, nesting) => {
                let to = self.reserve(if nesting.is_some() { Class::Pair } else { Class::Boxed });
                self.tuple(to, parts);
                to
            }
        }
    }

    /// Replaces a field, which is in words, of the point or the tuple of scalars in a register.
    pub(super) fn replace_field(&mut self, tuple: Operand, ty: &Type, index: usize, by: Operand) {
        let mut leaves = self.leaves_of(tuple, ty);
        let first: usize = ty.fields()[..index].iter().map(|field| leaf_count(&field.ty)).sum();
        leaves[first..].iter_mut().zip(words_of(by)).for_each(|(leaf, new)| *leaf = new);
        match (tuple, nesting_of(ty)) {
            (Operand::Boxed(to), Some(nesting)) => {
                self.emit(Op::Pack { to, nesting, leaves: leaves.into() });
            }
            _ => self.tuple(tuple, leaves),
        }
    }

    pub(super) fn field(&mut self, to: Operand, tuple: Operand, index: usize) {
        match tuple {
            Operand::Pair(first) => self.copy(to, Operand::Word(first + index as Word)),
            _ => self.emit(Op::Field { to, tuple, index: index as u32 }),
        }
    }

    /// The same, but quicker for knowing the tuple's type.
    pub(super) fn typed_field(&mut self, to: Operand, tuple: Operand, ty: &Type, index: usize) {
        match (to, nesting_of(ty)) {
            (Operand::Word(_) | Operand::Pair(_), Some(nesting)) => {
                let before = ty.fields()[..index].iter().map(|field| leaf_count(&field.ty));
                let first = before.sum::<usize>() as u8;
                self.emit(Op::Unpack { first, tuple, nesting, to: words_of(to).into() });
            }
            _ => self.field(to, tuple, index),
        }
    }

    /// Gives the leaves of a tuple of scalars to locals in words. Gives `false`, with nothing compiled,
    /// if it is no such tuple or a local takes a larger part.
    pub(super) fn unpack_leaves(&mut self, binding: &Binding, tuple: Operand, ty: &Type) -> bool {
        let is_in_words = |&local: &_| Class::of(&self.function[local].ty) != Class::Boxed;
        let Some(nesting) = nesting_of(ty).filter(|_| binding.locals().iter().all(is_in_words))
        else {
            return false;
        };
        let to = self.leaf_registers(binding, ty).into();
        self.emit(Op::Unpack { first: 0, tuple, nesting, to });
        true
    }

    fn leaf_registers(&mut self, binding: &Binding, ty: &Type) -> Vec<Operand> {
        match binding {
            Binding::Local(local) => words_of(self.local(*local)),
            Binding::Tuple(parts) => {
                let parts = parts.iter().zip(ty.fields());
                parts.flat_map(|(part, field)| self.leaf_registers(part, &field.ty)).collect()
            }
            _ => self.spare_words(leaf_count(ty)),
        }
    }
}
