//! Assignments such as `s = s + t`, `q = q[1..]` and `g = g.stamp(…)`, whose value is the old one with a
//! small change. As written they would copy it, and a loop of them would take quadratic time.

use super::Compiler;
use super::expression::types_of;
use crate::builtins;
use crate::ir::{
    Binding, BuiltinId, Expr, ExprKind, LocalId, Mutation, Operator, Place, Root, Special, Type,
};
use crate::vm::code::{Class, Op, Operand, PlaceRoot, Task, Term};

pub(super) enum InPlace<'e> {
    /// The place as it is read, and all that is joined to it.
    Append(&'e Expr, Expr),
    /// Lists that are joined, of which some are slices of the place, or all of it.
    Rebuild(Vec<(&'e Expr, Option<Slice<'e>>)>),
    /// Its first argument is the place.
    Builtin(BuiltinId, Vec<Expr>),
    /// A condition, and the new value where it holds and where it does not.
    Either(Box<[Expr; 3]>),
}

/// A list as it is read, and the ends that are written out.
pub(super) struct Slice<'e> {
    whole: &'e Expr,
    ends: [Option<&'e Expr>; 2],
    inclusive: bool,
}

impl Slice<'_> {
    fn of(expr: &Expr) -> Slice<'_> {
        let (whole, ends, inclusive) = match &expr.kind {
            ExprKind::Slice(whole, indices)
                if let ExprKind::Range { start, end, inclusive } = &indices.kind =>
            {
                (&**whole, [Some(&**start), Some(&**end)], *inclusive)
            }
            _ if let Some((whole, start)) = as_open_slice(expr) => {
                (whole, [Some(start), None], false)
            }
            _ => (expr, [None; 2], false),
        };
        Slice { whole, ends, inclusive }
    }
}

/// The checker writes `whole[start..]` as `{ let it = whole; it[start..len(it)] }`.
fn as_open_slice(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let ExprKind::Block(statements) = &expr.kind else { return None };
    let [Expr { kind: ExprKind::Let(Binding::Local(it), whole), .. }, slice] = &statements[..]
    else {
        return None;
    };
    let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Local(local) if local == *it);
    let Slice { whole: sliced, ends: [Some(start), Some(end)], inclusive: false } =
        Slice::of(slice)
    else {
        return None;
    };
    let ExprKind::Builtin(BuiltinId { special: Some(Special::Len), .. }, args) = &end.kind else {
        return None;
    };
    (is_it(sliced) && is_it(&args[0]) && start.search(is_it).is_none()).then_some((whole, start))
}

/// Those of `a + b + c`, first to last; or else `sum` alone.
fn terms_of(sum: &Expr) -> Vec<&Expr> {
    let (mut terms, mut first) = (vec![], sum.unbraced());
    while let ExprKind::Arithmetic(Operator::Add, before, last) = &first.kind {
        terms.push(&**last);
        first = before;
    }
    terms.push(first);
    terms.reverse();
    terms
}

fn rebuilt<'e>(place: &Place, value: &'e Expr) -> Option<InPlace<'e>> {
    let own = |term| Some(Slice::of(term)).filter(|it| place.is_read_by(it.whole));
    let terms: Vec<_> = terms_of(value).into_iter().map(|it| (it, own(it))).collect();
    let are_lists = terms.iter().all(|(term, _)| matches!(term.ty, Type::List(_)));
    (are_lists && terms.iter().any(|(_, own)| own.is_some())).then_some(InPlace::Rebuild(terms))
}

impl InPlace<'_> {
    pub fn of<'e>(place: &Place, value: &'e Expr) -> Option<InPlace<'e>> {
        use Special::{Difference, Stamp, Union};
        let is_place = |expr| place.is_read_by(expr);
        match &value.unbraced().kind {
            ExprKind::If { condition, then, otherwise: Some(otherwise) }
                if place.path.is_empty() && !matches!(place.root, Root::Piece(..)) =>
            {
                InPlace::of(place, then).or_else(|| InPlace::of(place, otherwise))?;
                Some(InPlace::Either([condition, then, otherwise].map(|it| Expr::clone(it)).into()))
            }
            ExprKind::Builtin(
                id @ BuiltinId { special: Some(Stamp | Union | Difference), .. },
                args,
            ) if is_place(&args[0]) => Some(InPlace::Builtin(*id, args.clone())),
            // Reading a variable cannot fail, so it may as well come first.
            ExprKind::Builtin(id @ BuiltinId { special: Some(Union), .. }, args)
                if is_place(&args[1])
                    && matches!(args[1].kind, ExprKind::Local(_) | ExprKind::Global(_)) =>
            {
                Some(InPlace::Builtin(*id, args.iter().rev().cloned().collect()))
            }
            ExprKind::Arithmetic(Operator::Add, _, _) if value.ty.item().is_some() => {
                let mut terms = terms_of(value).into_iter();
                let first = terms.next()?;
                let more = terms.rev().cloned().reduce(|rest, term| {
                    let joined = ExprKind::Arithmetic(Operator::Add, term.into(), rest.into());
                    Expr::new(joined, value.ty.clone(), value.span)
                })?;
                if is_place(first) {
                    Some(InPlace::Append(first, more))
                } else {
                    after_get(place, first, more).or_else(|| rebuilt(place, value))
                }
            }
            ExprKind::Format(parts)
                if let [first, rest @ ..] = &parts[..]
                    && first.ty == Type::Text
                    && is_place(first) =>
            {
                let more = Expr::new(ExprKind::Format(rest.to_vec()), Type::Text, value.span);
                Some(InPlace::Append(first, more))
            }
            _ if is_place(value.unbraced()) => None,
            _ => rebuilt(place, value),
        }
    }
}

impl Compiler<'_> {
    /// Gives `false`, with nothing compiled, if the value has no such form.
    pub(super) fn assign_in_place(&mut self, place: &Place, value: &Expr) -> bool {
        match InPlace::of(place, value) {
            Some(InPlace::Append(read, more)) => {
                self.discard(read);
                self.update(place, Operator::Add, &more);
            }
            Some(InPlace::Builtin(id, args)) if !self.disturbs(value) => {
                self.scoped_at(value.unbraced().span, |c| c.change_by_builtin(place, id, &args));
            }
            Some(InPlace::Rebuild(terms)) if !self.disturbs(value) => {
                // A plain local is moved, and so cut where it is.
                if let (Root::Local(local), [], [_]) = (&place.root, &place.path[..], &terms[..])
                    && !self.is_logged(self.local(*local))
                {
                    return false;
                }
                self.scoped_at(value.unbraced().span, |c| c.rebuild(place, &terms));
            }
            Some(InPlace::Either(parts)) => {
                let ([condition, then, otherwise], [skip, end]) =
                    (*parts, [self.label(), self.label()]);
                self.branch(&condition, false, skip);
                self.scoped_at(self.span, |c| c.assign_place(place, &then));
                self.jump(end);
                self.place(skip);
                self.scoped_at(self.span, |c| c.assign_place(place, &otherwise));
                self.place(end);
            }
            _ => return false,
        }
        true
    }

    fn rebuild(&mut self, place: &Place, terms: &[(&Expr, Option<Slice>)]) {
        let located = self.locate(place, false);
        let compile = |(term, own): &(&Expr, Option<Slice>)| {
            let Some(Slice { whole, ends: [start, end], inclusive }) = *own else {
                return Term::Other(self.operand(term));
            };
            let ends = self.words(2);
            self.scoped_at(term.span, |c| {
                let items = c.operand(whole);
                match start {
                    Some(start) => c.compute(start, Operand::Word(ends)),
                    None => c.load(Operand::Word(ends), 0_i64),
                }
                match end {
                    Some(end) => c.compute(end, Operand::Word(ends + 1)),
                    None => c.emit(Op::Length { to: ends + 1, items }),
                }
                c.task(Task::CheckPart { items, start: ends, end: ends + 1, inclusive });
            });
            Term::Own { ends, inclusive }
        };
        let terms = terms.iter().map(compile).collect();
        let (root, path) =
            (self.root_of(&located).expect("a list is held"), self.path_of(&located));
        self.task(Task::Rebuild { root, path, terms });
    }

    /// The local that `expr` reads for the last time, if its value may be taken.
    pub(super) fn moved(&self, expr: &Expr) -> Option<LocalId> {
        let ExprKind::Local(local) = expr.kind else { return None };
        (self.last_uses.contains(&expr.id) && !self.is_logged(self.local(local))).then_some(local)
    }

    /// As `compute`, for a value that may be changed next. If it is a part of a local that will not be read
    /// again, the local lets go of it.
    pub(super) fn take(&mut self, expr: &Expr, to: Operand) {
        self.compute(expr, to);
        if (self.loans.contains(&expr.id) || self.last_uses.contains(&expr.id))
            && expr.ty.holds_collection()
            && let Some(place) = Place::in_local(expr).filter(|place| !place.path.is_empty())
        {
            self.scoped(|c| {
                let located = c.locate(&place, false);
                if let Some(PlaceRoot::Local(root)) = c.root_of(&located) {
                    let path = c.path_of(&located);
                    c.task(Task::Release { root, path });
                }
            });
        }
    }

    /// Compiles `stamp`, `union` or `difference` as a change of a local that is not read again. Gives
    /// `false`, with nothing compiled, if there is none.
    pub(super) fn change_moved(&mut self, id: BuiltinId, args: &[Expr], to: Operand) -> bool {
        let mut args = args.to_vec();
        if id.special == Some(Special::Union) && self.moved(&args[0]).is_none() {
            args.reverse();
        }
        let Some(local) = self.moved(&args[0]) else { return false };
        if args.iter().any(|arg| self.disturbs(arg)) {
            return false;
        }
        let (root, ty) = (Root::Local(local), args[0].ty.clone());
        self.change_by_builtin(&Place { root, path: vec![], ty, span: self.span }, id, &args);
        self.hand_over(to, self.local(local));
        true
    }

    /// Makes the built-in's changes one by one if they are few, and else stores its result.
    fn change_by_builtin(&mut self, place: &Place, id: BuiltinId, args: &[Expr]) {
        let (located, types, args) =
            (self.locate(place, false), types_of(args), self.operands(args));
        let (to, [whole, end]) = (self.reserve(Class::Boxed), [self.label(), self.label()]);
        if let (
            Some(Special::Stamp),
            Root::Local(_),
            [],
            &[Operand::Boxed(grid), shape, Operand::Pair(at)],
        ) = (id.special, &place.root, &place.path[..], &args[..])
            && !self.is_logged(args[0])
        {
            self.task_or_jump(Task::Stamp { grid, shape, at }, end);
        }
        self.task_or_jump(Task::FewChanges { to, args: args.clone() }, whole);
        if let Operand::Boxed(first) = args[0]
            && !(matches!(place.root, Root::Local(_)) && place.path.is_empty())
        {
            // While it is held here, a change would copy it.
            self.emit(Op::Clear { first, count: 1 });
        }
        match (id.special, &place.ty) {
            (special, Type::Set(item)) => self.each_of(to, Class::of(item), |c, item| {
                let how =
                    if special == Some(Special::Union) { Mutation::Add } else { Mutation::Remove };
                let changed = c.reserve(Class::Word);
                c.alter(located.clone(), how, item, changed);
            }),
            _ => self.each_of(to, Class::Boxed, |c, change| {
                let (at, cell) = (c.reserve(Class::Pair), c.reserve(Class::Word));
                c.field(at, change, 0);
                c.field(cell, change, 1);
                c.store(&located.clone().cell(at), cell);
            }),
        }
        self.jump(end);
        self.place(whole);
        self.task(Task::Builtin { to, builtin: builtins::get(id), args, types });
        self.store(&located, to);
        self.place(end);
    }
}

/// `m[k] = m.get(k, []) + more` appends if the key is there.
fn after_get(place: &Place, get: &Expr, more: Expr) -> Option<InPlace<'static>> {
    let ExprKind::Builtin(BuiltinId { special: Some(Special::Get), .. }, args) = &get.kind else {
        return None;
    };
    let [map, key, default] = &args[..] else { return None };
    let made = |kind, ty: &Type| Expr::new(kind, ty.clone(), get.span);
    let [map, key, more] = [map.clone(), key.clone(), more].map(Box::new);
    let item = made(ExprKind::Index(map.clone(), key.clone()), &get.ty);
    let is_literal = matches!(&default.kind, ExprKind::List(items) if items.is_empty())
        || matches!(default.kind, ExprKind::Text(_));
    (is_literal && place.is_read_by(&item)).then(|| {
        let joined = |first| {
            made(ExprKind::Arithmetic(Operator::Add, Box::new(first), more.clone()), &get.ty)
        };
        InPlace::Either(
            [made(ExprKind::In(key, map), &Type::Bool), joined(item), joined(default.clone())]
                .into(),
        )
    })
}
