//! Declarations cut down to their types, for the checker. The code that is left never runs.

use crate::check::type_name;
use crate::ir::{CellType, Program, Type};
use crate::source::Span;
use crate::syntax::tree::{
    self, Declaration, DeclarationKind as Kind, Expr, ExprKind, Field, Name, TypeKind,
};

/// A `let` or `var` whose value, of type `ty`, is kept elsewhere.
pub(super) fn of_value(declaration: &Declaration, ty: &Type, program: &Program) -> Declaration {
    let span = declaration.name_span();
    defined_as(declaration, Some(annotation(ty, span, program)), failing(span))
}

/// None unless it is a `fn`.
pub(super) fn of_function(declaration: &Declaration) -> Option<Declaration> {
    let mut outline = declaration.clone();
    let Kind::Function(function) = &mut outline.kind else { return None };
    function.body = failing(function.name.span).into();
    Some(outline)
}

/// The same `let` or `var`, with another type and value.
pub(super) fn defined_as(
    declaration: &Declaration,
    annotation: Option<tree::Type>,
    value: Expr,
) -> Declaration {
    let mut changed = declaration.clone();
    if let Kind::Let(own) | Kind::Var(own) = &mut changed.kind {
        (own.annotation, own.value) = (annotation, value);
    }
    changed
}

fn failing(span: Span) -> Expr {
    let message = Box::new(Expr { kind: ExprKind::Text(String::new()), span });
    Expr { kind: ExprKind::Fail { message, at: None }, span }
}

fn annotation(ty: &Type, span: Span, program: &Program) -> tree::Type {
    let (name, part) =
        (|text: &str| Name { text: text.to_owned(), span }, |ty| annotation(ty, span, program));
    let kind = match ty {
        Type::List(item) => TypeKind::List(Box::new(part(item))),
        Type::Set(item) => TypeKind::Named(name("set"), vec![part(item)]),
        Type::Map(key, value) => TypeKind::Named(name("map"), vec![part(key), part(value)]),
        Type::Grid(CellType::Int) => TypeKind::Named(name("grid"), vec![part(&Type::Int)]),
        Type::Tuple(fields) => {
            let fields = fields
                .iter()
                .map(|it| Field { name: it.name.as_deref().map(name), value: part(&it.ty) });
            TypeKind::Tuple(fields.collect())
        }
        _ => TypeKind::Named(name(&type_name(ty, program)), vec![]),
    };
    tree::Type { kind, span }
}
