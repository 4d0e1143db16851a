//! The way into any expression, and the ones that build a value from parts.

use super::checker::Checker;
use super::habits::LIST_ITEM;
use super::ty::{Field, Ty};
use super::typed::{Typed, Want, lower_all};
use super::wording::{name_error, type_error};
use crate::ir::{ExprKind, KindId, RoundsForm};
use crate::source::{Span, with_room};
use crate::syntax::tree::{self, ExprKind as Written};

impl<'a> Checker<'a> {
    /// An expression that gives a value of any type.
    pub fn value(&mut self, expr: &'a tree::Expr) -> Typed {
        let found = self.expression(expr, Want::Value);
        match found.ty {
            Ty::Never => found.in_place_of(self.unknowns.of(expr.span, 0)),
            _ => found,
        }
    }

    /// An expression of type `ty`, for what a message would call `role`.
    pub fn expect(&mut self, expr: &'a tree::Expr, ty: &Ty, role: &str) -> Typed {
        let found = self.expression(expr, Want::Type(ty, role));
        match found.ty {
            Ty::Never => found.in_place_of(ty.clone()),
            _ => found,
        }
    }

    /// The value of a name, whose type is the annotated one even if the value is wrong.
    pub fn initial_value(&mut self, expr: &'a tree::Expr, ty: Option<&Ty>, role: &str) -> Typed {
        match ty {
            Some(ty) => Typed { ty: ty.known(), ..self.expect(expr, ty, role) },
            None => self.value(expr),
        }
    }

    pub fn condition(&mut self, expr: &'a tree::Expr) -> Typed {
        self.expect(expr, &Ty::Bool, "a condition")
    }

    pub fn point(&mut self, expr: &'a tree::Expr, role: &str) -> Typed {
        self.expect(expr, &Ty::point(), role)
    }

    pub fn expression(&mut self, expr: &'a tree::Expr, want: Want<'_>) -> Typed {
        with_room(|| self.any_form(expr, want))
    }

    fn any_form(&mut self, expr: &'a tree::Expr, want: Want<'_>) -> Typed {
        let span = expr.span;
        let found = match &expr.kind {
            // These hand what is wanted on to their last lines, so that an error points there.
            Written::Block(block) => return self.block(block, want),
            Written::If { branches, otherwise } => {
                return self.conditional(branches, otherwise.as_ref(), want, span);
            }
            Written::Match { subject, arms } => return self.selection(subject, arms, want, span),
            Written::Suppose(block) => {
                let body = self.block(block, want);
                let ty = body.ty.clone();
                return Typed::new(ExprKind::Suppose(body.boxed()), ty, span);
            }

            Written::Int(int) => Typed::scalar(*int, Ty::Int, span),
            Written::Bool(bool) => Typed::scalar(i64::from(*bool), Ty::Bool, span),
            Written::Char(char) => Typed::scalar(*char as i64, Ty::Char, span),
            Written::Text(text) => Typed::text(text, span),
            Written::Interpolation(parts) => {
                let parts = self.values(parts);
                Typed::new(ExprKind::Format(lower_all(parts)), Ty::Text, span)
            }
            Written::Template(_) => {
                let error = type_error("a template takes a text apart, and is not a value");
                let help =
                    "write `let \"{n: int}\" = line`; to put a value in a text, write `\"{n}\"`";
                self.refuse(span, error.with_help(help))
            }
            Written::Name(name) => self.name(name, span),
            Written::Blank => {
                let error = name_error("`_` is not a value");
                self.refuse(span, error.with_help("the underscore char is written `'_'`"))
            }
            Written::Tuple(fields) => self.tuple(fields, span),
            Written::List(items) => self.list(items, want, span),
            Written::Map(pairs) => self.map(pairs, span),
            Written::Range { start, end, inclusive } => self.range(start, end, *inclusive, span),
            Written::Comprehension(written) => {
                self.sealed(|this| this.comprehension(written, span))
            }
            Written::Call { receiver, name, arguments } => {
                self.call(name, receiver.as_deref(), arguments, span)
            }
            Written::Field(owner, name) => self.field(owner, name, span),
            Written::Part { tuple, index, index_span } => {
                self.part(tuple, *index, *index_span, span)
            }
            Written::Index(whole, index) => self.index(whole, index, span),
            Written::OpenSlice { whole, start, end, inclusive } => {
                self.open_slice(whole, [start, end].map(Option::as_deref), *inclusive, span)
            }
            Written::Negate(operand) => self.negate(operand, span),
            Written::Not(operand) => self.not(operand, span),
            Written::Binary { operator, left, right } => self.binary(*operator, left, right, span),
            Written::Every { kind, at } => self.every(kind, at.as_deref(), span),
            Written::Spawn { kind, at, facing } => {
                let kind = self.kind(kind);
                self.spawn(kind, at, facing.as_deref(), span)
            }
            Written::Find(search) => self.find(search, span),
            Written::Settle(body) => self.rounds(RoundsForm::Settle, body, Ty::Int, span),
            Written::Loops(body) => self.rounds(RoundsForm::Loops, body, Ty::Bool, span),
            Written::Fail { message, at } => {
                let message = self.expect(message, &Ty::Text, "the message of `fail`").boxed();
                let at = at.as_ref().map(|at| self.point(at, "what follows `at`").boxed());
                Typed::new(ExprKind::Fail { message, at }, Ty::Never, span)
            }
        };
        self.deliver(found, want)
    }

    pub fn values(&mut self, all: impl IntoIterator<Item = &'a tree::Expr>) -> Vec<Typed> {
        all.into_iter().map(|each| self.value(each)).collect()
    }

    fn tuple(&mut self, fields: &'a [tree::Field<tree::Expr>], span: Span) -> Typed {
        let mut values = vec![];
        let ty =
            self.tuple_type(fields, |this, field| values.push_mut(this.value(field)).ty.clone());
        Typed::new(ExprKind::Tuple(lower_all(values)), ty, span)
    }

    /// The type of a tuple, whose fields must have different names.
    pub fn tuple_type<T>(
        &mut self,
        fields: &'a [tree::Field<T>],
        mut type_of: impl FnMut(&mut Self, &'a T) -> Ty,
    ) -> Ty {
        self.distinct(fields.iter().filter_map(|field| field.name.as_ref()), "fields");
        let ty = Ty::tuple(fields.iter().map(|field| Field {
            name: field.name.as_ref().map(|name| name.text.as_str().into()),
            ty: type_of(self, &field.value),
        }));
        self.note_new_fields(&ty, fields.iter().filter_map(|field| field.name.as_ref()));
        ty
    }

    fn list(&mut self, items: &'a [tree::Expr], want: Want<'_>, span: Span) -> Typed {
        let (items, item) = match want {
            _ if items.is_empty() => (vec![], self.unknowns.of(span, 0)),
            Want::Type(Ty::List(item), _) => self.alike(items, Some(item.known()), LIST_ITEM),
            _ => self.alike(items, None, LIST_ITEM),
        };
        Typed::new(ExprKind::List(lower_all(items)), Ty::list(item), span)
    }

    fn map(&mut self, pairs: &'a [(tree::Expr, tree::Expr)], span: Span) -> Typed {
        let (keys, mut key) =
            self.alike(pairs.iter().map(|pair| &pair.0), None, "each key of this map");
        let (values, mut value) =
            self.alike(pairs.iter().map(|pair| &pair.1), None, "each value of this map");
        if pairs.is_empty() {
            (key, value) = (self.unknowns.of(span, 0), self.unknowns.of(span, 1));
        }
        let ty = self.map_type(key, value, span);
        let pairs = lower_all(keys).into_iter().zip(lower_all(values));
        Typed::new(ExprKind::Map(pairs.collect()), ty, span)
    }

    pub fn map_type(&mut self, key: Ty, value: Ty, span: Span) -> Ty {
        let [key, value] = [key, value].map(|ty| self.without_pieces(ty, "a map", span));
        Ty::map(key, value)
    }

    /// Values of one type, which is `ty` or else that of the first.
    fn alike(
        &mut self,
        all: impl IntoIterator<Item = &'a tree::Expr>,
        mut ty: Option<Ty>,
        role: &str,
    ) -> (Vec<Typed>, Ty) {
        let mut values = vec![];
        for each in all {
            let value = match &ty {
                Some(ty) => self.expect(each, ty, role),
                None => self.value(each),
            };
            // After one item that does not fit, there is no telling which type was meant.
            ty = Some(match ty {
                Some(ty) if ty.is_unsure() => ty,
                Some(ty) if !value.ty.is_unsure() => ty.merged(&value.ty),
                _ => value.ty.clone(),
            });
            values.push(value);
        }
        (values, ty.unwrap_or(Ty::Unsure))
    }

    fn range(
        &mut self,
        start: &'a tree::Expr,
        end: &'a tree::Expr,
        inclusive: bool,
        span: Span,
    ) -> Typed {
        let mut start = self.value(start);
        if start.ty.as_cell().is_none() && !start.ty.is_open() {
            let found = self.a(&start.ty);
            let error = type_error(format!("a range is of ints or chars, but this is {found}"));
            let help = match start.ty.is_point() {
                true => Some("for the points on a line, write `segment(p, q)`".into()),
                false => self.conversion_help(&start, &Ty::Char),
            };
            start = self.refuse(start.span, error.label(start.span, found).with_any_help(help));
        }
        let end = self.expect(end, &start.ty, "the end of this range");
        let ty = Ty::list(start.ty.known());
        Typed::new(ExprKind::Range { start: start.boxed(), end: end.boxed(), inclusive }, ty, span)
    }

    /// The type of what `user` gets by going through `items`.
    pub fn item_of(&mut self, items: &Typed, user: &str) -> Ty {
        if let Some(item) = items.ty.item() {
            return item;
        }
        if !items.ty.is_open() {
            let found = self.a(&items.ty);
            let message =
                format!("{user} needs a list, range, set, map or text, but this is {found}");
            let help = self.conversion_help(items, &Ty::List(Ty::Unsure.into()));
            self.report(type_error(message).label(items.span, found).with_any_help(help));
        }
        Ty::Unsure
    }

    fn every(&mut self, kind: &'a tree::Name, at: Option<&'a tree::Expr>, span: Span) -> Typed {
        let kind = self.kind(kind);
        let at = at.map(|at| self.point(at, "what follows `at`").boxed());
        let Some(kind) = kind else { return Typed::unsure(span) };
        Typed::new(ExprKind::Every { kind, at }, Ty::list(Ty::Piece(kind)), span)
    }

    pub fn spawn(
        &mut self,
        kind: Option<KindId>,
        at: &'a tree::Expr,
        facing: Option<&'a tree::Expr>,
        span: Span,
    ) -> Typed {
        let at = self.point(at, "what follows `at`").boxed();
        let facing = facing.map(|facing| self.point(facing, "a direction").boxed());
        let Some(kind) = kind else { return Typed::unsure(span) };
        Typed::new(ExprKind::Spawn { kind, at, facing }, Ty::Piece(kind), span)
    }
}
