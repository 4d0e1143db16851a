//! Parts of values: fields, indexes and slices.

use super::checker::{Checker, Subject};
use super::habits;
use super::scope::Origin;
use super::survey::{Note, Wanted};
use super::ty::Ty;
use super::typed::{Typed, Want, lower_all};
use super::wording::{listed, name_error, type_error};
use crate::builtins;
use crate::ir::{Attribute, Binding, ExprKind, KindId, Special};
use crate::source::{Diagnostic, Span, closest, did_you_mean, plural};
use crate::syntax::tree::{self, Key, Name};

impl<'a> Checker<'a> {
    pub fn field(&mut self, owner: &'a tree::Expr, name: &'a Name, span: Span) -> Typed {
        if self.undeclared(owner) == Some("base") {
            return self.base_value(name, span);
        }
        let owner = self.value(owner);
        self.note_cursor(&name.text, || Wanted::Member(owner.ty.clone()));
        match owner.ty.clone() {
            Ty::Unsure | Ty::Unknown(_) => return Typed::unsure(span),
            Ty::Piece(kind) => {
                self.scope.uses.push((self.pieces[kind.0].0, span));
                if let Some((attribute, ty)) = self.attribute(kind, name) {
                    self.note(name.span, || Note::Field(owner.ty.clone(), &name.text));
                    return Typed::new(ExprKind::Attribute(owner.boxed(), attribute), ty, span);
                }
            }
            Ty::Tuple(fields) => {
                let named =
                    fields.iter().position(|field| field.name.as_deref() == Some(&name.text));
                let axis = ["x", "y"].iter().position(|axis| *axis == name.text);
                if let Some(index) = named.or(axis.filter(|_| owner.ty.fits_point())) {
                    self.note(name.span, || Note::Field(owner.ty.clone(), &name.text));
                    let ty = fields[index].ty.clone();
                    return Typed::new(ExprKind::Item(owner.boxed(), index), ty, span);
                }
            }
            _ => {}
        }
        let message = format!("{} has no field `{}`", self.a(&owner.ty), name.text);
        let error = name_error(message).label(name.span, "no such field");
        let help = self.field_help(&owner, &name.text);
        self.refuse(span, error.with_any_help(help))
    }

    fn attribute(&mut self, kind: KindId, name: &Name) -> Option<(Attribute, Ty)> {
        Some(match name.text.as_str() {
            "pos" => (Attribute::Pos, Ty::point()),
            "dir" => (Attribute::Dir, Ty::point()),
            text => {
                let index =
                    self.program[kind].fields.iter().position(|field| *field.name == *text)?;
                (Attribute::Field(index), self.type_of(Subject::Field(kind, index), name.span))
            }
        })
    }

    /// The names that may follow a value of this type and a dot, with no brackets.
    pub fn field_names(&self, ty: &Ty) -> Vec<String> {
        let names: Vec<&str> = match ty {
            Ty::Piece(kind) => {
                let own = self.program[*kind].fields.iter().map(|field| &*field.name);
                ["pos", "dir"].into_iter().chain(own).collect()
            }
            Ty::Tuple(fields) => fields.iter().filter_map(|field| field.name.as_deref()).collect(),
            _ => vec![],
        };
        let names = if names.is_empty() && ty.is_point() { vec!["x", "y"] } else { names };
        names.into_iter().map(String::from).collect()
    }

    fn field_help(&mut self, owner: &Typed, name: &str) -> Option<String> {
        let code = self.quote(owner.span, "…");
        if let Some(help) = habits::field(&owner.ty, name, code) {
            return Some(help);
        }
        let names = self.field_names(&owner.ty);
        if let Some(meant) = closest(name, names.iter().map(String::as_str)) {
            return Some(did_you_mean(meant));
        }
        if self.declared(Key::Function(name)).is_some() || builtins::named(name).next().is_some() {
            return Some(format!("`{name}` is a function: call it, as in `{code}.{name}()`"));
        }
        match &owner.ty {
            _ if !names.is_empty() => Some(format!("it has {}", listed(&names, "and"))),
            Ty::Tuple(_) => {
                Some("its parts have no names: read them as `.0`, `.1` and so on".into())
            }
            _ => None,
        }
    }

    pub fn part(
        &mut self,
        tuple: &'a tree::Expr,
        index: usize,
        index_span: Span,
        span: Span,
    ) -> Typed {
        let tuple = self.value(tuple);
        let error = match tuple.ty.clone() {
            Ty::Unsure | Ty::Unknown(_) => return Typed::unsure(span),
            Ty::Tuple(fields) if index < fields.len() => {
                let ty = fields[index].ty.clone();
                return Typed::new(ExprKind::Item(tuple.boxed(), index), ty, span);
            }
            Ty::Tuple(fields) => {
                let (found, parts) = (self.a(&tuple.ty), plural(fields.len(), "part"));
                let help = format!("they count from 0, so the last is `.{}`", fields.len() - 1);
                type_error(format!("there is no `.{index}`: {found} has {parts}")).with_help(help)
            }
            ty => {
                let code = self.quote(tuple.span, "…");
                let help = matches!(ty, Ty::List(_) | Ty::Text)
                    .then(|| format!("write `{code}[{index}]`"));
                type_error(format!("only a tuple has a `.{index}`, but this is {}", self.a(&ty)))
                    .with_any_help(help)
            }
        };
        self.refuse(span, error.at(index_span))
    }

    pub fn index(&mut self, whole: &'a tree::Expr, index: &'a tree::Expr, span: Span) -> Typed {
        let (whole, index) = (self.value(whole), self.value(index));
        let is_sequence = matches!(whole.ty.known(), Ty::List(_) | Ty::Text);
        if is_sequence && matches!(index.ty, Ty::List(_)) {
            let range = self.deliver(index, Want::Type(&Ty::list(Ty::Int), "a slice's range"));
            let ty = whole.ty.clone();
            return Typed::new(ExprKind::Slice(whole.boxed(), range.boxed()), ty, span);
        }
        let (key, item, role) = match whole.ty.known() {
            Ty::Unsure | Ty::Unknown(_) => return Typed::unsure(span),
            _ if is_sequence && index.ty.is_unsure() => return Typed::unsure(span),
            Ty::List(item) => (Ty::Int, item.known(), "a list's index"),
            Ty::Text => (Ty::Int, Ty::Char, "a text's index"),
            Ty::Map(key, value) => (key.known(), value.known(), "a key of this map"),
            Ty::Grid(_) if matches!(index.ty, Ty::Int) => {
                let code = self.quote(whole.span, "g");
                let error = type_error("a grid's index must be a `point`, but this is an `int`");
                let help = format!("a cell is `{code}[(x, y)]`, and a row is `{code}.row(y)`");
                return self.refuse(span, error.label(index.span, "an `int`").with_help(help));
            }
            Ty::Grid(cell) => (Ty::point(), Ty::cell(cell), "a grid's index"),
            _ => return self.refuse(span, self.not_indexed(&whole, &index)),
        };
        let index = self.deliver(index, Want::Type(&key, role));
        if index.ty.is_unsure() {
            return Typed::unsure(span);
        }
        Typed::new(ExprKind::Index(whole.boxed(), index.boxed()), item, span)
    }

    /// `xs[a..]` is `{ let it = xs; it[a..len(it)] }`, and `xs[..b]` starts at 0.
    pub fn open_slice(
        &mut self,
        whole: &'a tree::Expr,
        ends: [Option<&'a tree::Expr>; 2],
        inclusive: bool,
        span: Span,
    ) -> Typed {
        let whole = self.value(whole);
        let [start, end] =
            ends.map(|it| it.map(|it| self.expect(it, &Ty::Int, "an end of a slice")));
        let ty = match whole.ty.known() {
            ty @ (Ty::List(_) | Ty::Text) => ty,
            Ty::Unsure | Ty::Unknown(_) => return Typed::unsure(span),
            ty => {
                let message =
                    format!("only a list or a text has slices, but this is {}", self.a(&ty));
                let help =
                    matches!(ty, Ty::Grid(_)).then_some("a part of a grid is `g.crop(p, w, h)`");
                return self.refuse(span, type_error(message).at(whole.span).with_any_help(help));
            }
        };
        let start = start.unwrap_or_else(|| Typed::scalar(0, Ty::Int, span)).boxed();
        let slice = |whole: Typed, end: Typed| {
            let range = ExprKind::Range { start, end: end.boxed(), inclusive };
            let range = Typed::new(range, Ty::list(Ty::Int), span);
            Typed::new(ExprKind::Slice(whole.boxed(), range.boxed()), ty.clone(), span)
        };
        if let Some(end) = end {
            return slice(whole, end);
        }
        let it = self.scope.add("_", whole.span, ty.clone(), Origin::Let);
        let read = || self.local(it, whole.span);
        let slice = slice(read(), read().through(Special::Len, Ty::Int));
        let named = Typed::new(ExprKind::Let(Binding::Local(it), whole.boxed()), Ty::Unit, span);
        Typed::new(ExprKind::Block(lower_all([named, slice])), ty, span)
    }

    fn not_indexed(&self, whole: &Typed, index: &Typed) -> Diagnostic {
        let (found, code) = (self.a(&whole.ty), self.quote(whole.span, "…"));
        let error = type_error(format!("{found} cannot be indexed")).label(whole.span, found);
        let help = match (&whole.ty, &index.kind) {
            (ty, _) if ty.is_point() => format!("its coordinates are `{code}.x` and `{code}.y`"),
            (Ty::Tuple(_), ExprKind::Scalar(part @ 0..)) => format!("write `{code}.{part}`"),
            (Ty::Tuple(_), _) => "read a tuple's parts as `.0` and `.1`, or use a list".into(),
            (Ty::Set(_), _) => format!("ask `x in {code}`, or index `list({code})`"),
            (Ty::Piece(kind), _) => {
                format!("the pieces of this kind are `(every {})[i]`", self.program[*kind].name)
            }
            _ => return error,
        };
        error.with_help(help)
    }
}
