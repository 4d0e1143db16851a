//! Assignment, and what may be assigned.

use super::checker::Checker;
use super::constants;
use super::scope::Origin;
use super::survey::Wanted;
use super::ty::Ty;
use super::typed::Typed;
use super::wording::{name_error, type_error};
use crate::ir::{
    Access, Expr, ExprKind, GlobalId, GlobalRole, LocalId, Operator, Place, Root, Target, Type,
    VOID,
};
use crate::source::{Code, Diagnostic, Result, Span};
use crate::syntax::tree;

impl<'a> Checker<'a> {
    pub fn assignment(
        &mut self,
        target: &'a tree::Expr,
        value: &'a tree::Expr,
        span: Span,
    ) -> Typed {
        let role = format!("`{}`", self.quote(target.span, "this"));
        let mut types = vec![];
        let (written, target) = (target, self.target(target, &mut types));
        let value = match (&written.kind, &types[..]) {
            (tree::ExprKind::Tuple(_) | tree::ExprKind::Blank, _) => {
                let value = self.value(value);
                self.unpack_into(written, &value.ty, &mut types.into_iter(), value.span);
                value
            }
            (_, types) => self.expect(value, &types[0], &role),
        };
        let Some(target) = target else { return Typed::unsure(span) };
        if let (Target::Place(place), ExprKind::Scalar(VOID), Ty::Char) =
            (&target, &value.kind, &value.ty)
            && matches!(place.root, Root::Board)
        {
            self.report(void_is_written(value.span));
        }
        Typed::new(ExprKind::Assign(target, value.boxed()), Ty::Unit, span)
    }

    /// Also lists the types of its places, in order.
    fn target(&mut self, target: &'a tree::Expr, types: &mut Vec<Ty>) -> Option<Target> {
        match &target.kind {
            tree::ExprKind::Blank => Some(Target::Ignore),
            tree::ExprKind::Tuple(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| self.target(&part.value, types)).collect();
                parts.into_iter().collect::<Option<_>>().map(Target::Tuple)
            }
            _ => {
                let found = self.assigned(target);
                let ty = found.ty.clone();
                let place = self.place(found);
                types.push(if place.is_some() { ty } else { Ty::Unsure });
                place.map(Target::Place)
            }
        }
    }

    fn unpack_into(
        &mut self,
        target: &tree::Expr,
        ty: &Ty,
        types: &mut impl Iterator<Item = Ty>,
        value: Span,
    ) {
        match &target.kind {
            tree::ExprKind::Blank => {}
            tree::ExprKind::Tuple(parts) => {
                for (part, ty) in
                    parts.iter().zip(self.unpacked(ty, parts.len(), target.span, Origin::Var))
                {
                    self.unpack_into(&part.value, &ty, types, value);
                }
            }
            _ => {
                let wanted = types.next().expect("each place has a type");
                if !wanted.unify(ty) {
                    let (code, wanted, given) =
                        (self.quote(target.span, "this"), self.a(&wanted), self.a(ty));
                    let message =
                        format!("`{code}` must be {wanted}, but its part of the value is {given}");
                    self.report(type_error(message).label(target.span, wanted).at(value));
                }
            }
        }
    }

    /// The left side of an assignment, as if it were read.
    fn assigned(&mut self, target: &'a tree::Expr) -> Typed {
        let Some(name) = self.undeclared(target) else { return self.value(target) };
        self.note_cursor(name, || Wanted::Value);
        let (message, help) = match constants::named(name) {
            Some(constants::Value::Board) => return self.value(target),
            Some(_) => (format!("the built-in `{name}` cannot be assigned"), None),
            None => (format!("no variable is named `{name}`"), self.near_value(name)),
        };
        let help = help.unwrap_or_else(|| format!("declare a variable with `var {name} = …`"));
        self.refuse_once(name, target.span, name_error(message).with_help(help))
    }

    pub fn update(
        &mut self,
        target: &'a tree::Expr,
        operator: Operator,
        value: &'a tree::Expr,
        span: Span,
    ) -> Typed {
        let (target, value) = (self.assigned(target), self.value(value));
        if operator == Operator::Add && matches!(value.ty, Ty::Text | Ty::Char) {
            target.ty.unify(&Ty::Text);
        }
        let ty = self.arithmetic_type(operator, &target, &value);
        if !ty.unify(&target.ty) {
            let (code, wanted, given) =
                (self.quote(target.span, "this"), self.a(&target.ty), self.a(&ty));
            let error =
                type_error(format!("`{code}` must stay {wanted}, but this makes it {given}"));
            let help = format!("declare `{code}` as {given} from the start");
            return self.refuse(span, error.with_help(help));
        }
        let Some(place) = self.place(target).filter(|_| !ty.is_unsure()) else {
            return Typed::unsure(span);
        };
        Typed::new(ExprKind::Update(place, operator, value.joined_to(&ty).boxed()), Ty::Unit, span)
    }

    /// The place that `found` reads, if it can be changed.
    pub fn place(&mut self, found: Typed) -> Option<Place> {
        if found.ty.is_unsure() {
            return None;
        }
        let expr = found.lower();
        let (ty, span) = (expr.ty.clone(), expr.span);
        let (root, path) = self.root_and_path(expr).map_err(|error| self.report(error)).ok()?;
        Some(Place { root, path, ty, span })
    }

    fn root_and_path(&self, mut expr: Expr) -> Result<(Root, Vec<Access>)> {
        let mut path = vec![];
        let root = loop {
            let span = expr.span;
            expr = match expr.kind {
                ExprKind::Local(local) => break self.local_root(local, span)?,
                ExprKind::Global(global) => break self.global_root(global, span)?,
                ExprKind::Board => break Root::Board,
                ExprKind::Attribute(piece, attribute) => break Root::Piece(piece, attribute),
                ExprKind::Item(tuple, index) => {
                    path.push(Access::Item(index));
                    *tuple
                }
                ExprKind::Index(whole, _) if whole.ty == Type::Text => {
                    let help = "work on a list of its chars, as in `var cs = chars(t)`, and \
                        `join(cs)` them";
                    let error = type_error("a text's chars cannot be changed").at(span);
                    return Err(error.with_help(help));
                }
                ExprKind::Index(whole, index) => {
                    path.push(Access::Index(*index));
                    *whole
                }
                ExprKind::OnlyPiece(_) => return Err(self.piece_is_assigned(span)),
                _ => {
                    let error = type_error("this cannot be changed: it is a value, not a variable");
                    let help = "put it in a `var` first, and change that";
                    return Err(error.at(span).with_help(help));
                }
            };
        };
        path.reverse();
        Ok((root, path))
    }

    fn piece_is_assigned(&self, span: Span) -> Diagnostic {
        let name = self.quote(span, "…");
        type_error(format!("`{name}` is a piece, and cannot be assigned"))
            .at(span)
            .with_help(format!("to move it, write `{name}.pos = …`"))
    }

    fn local_root(&self, id: LocalId, span: Span) -> Result<Root> {
        let local = &self.scope.locals[id.0];
        let name = local.name;
        let copy = format!("change a copy of it: `var {name} = {name}`");
        let (what, help) = match local.origin {
            Origin::Var => return Ok(Root::Local(id)),
            Origin::Let => ("a `let`", format!("declare it with `var {name}`")),
            _ if matches!(local.ty, Ty::Piece(_)) => return Err(self.piece_is_assigned(span)),
            Origin::Parameter => {
                ("a parameter", format!("{copy}; the caller sees only what is returned"))
            }
            Origin::Loop => ("a loop's variable", copy),
            Origin::Case => ("a name of this case", copy),
            Origin::Match => (
                "a name of the match",
                "write the cell with a replacement, or with `board[here] = …`".into(),
            ),
        };
        Err(unchangeable(name, what, span, local.span).with_help(help))
    }

    fn global_root(&self, id: GlobalId, span: Span) -> Result<Root> {
        let global = &self.program[id];
        let name = &global.name;
        let copy = format!("keep a copy that can change: `var current = {name}`");
        let (what, help) = match global.role {
            GlobalRole::Var => return Ok(Root::Var(id)),
            GlobalRole::Let => (
                "a `let`",
                format!("declare it with `var {name}`, which makes it part of the position"),
            ),
            GlobalRole::Input if matches!(global.ty, Type::Grid(_)) => {
                ("an input", format!("declare `board = {name}`, and change `board`"))
            }
            GlobalRole::Input => ("an input", copy),
            GlobalRole::Param => ("a `param`", copy),
        };
        Err(unchangeable(name, what, span, global.span).with_help(help))
    }
}

fn unchangeable(name: &str, what: &str, span: Span, declared: Span) -> Diagnostic {
    Diagnostic::new(Code::Effect, format!("`{name}` cannot be changed: it is {what}"))
        .label(span, "changed here")
        .label(declared, "declared here")
}

pub(super) fn void_is_written(span: Span) -> Diagnostic {
    type_error("`void` cannot be written: it is what lies off the board")
        .at(span)
        .with_help("write a blank cell, or make holes with `board = board.holes(…)`")
}
