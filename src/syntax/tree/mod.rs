//! The syntax tree: plain data, with a span on every node and no name resolved.
//!
//! No tree is deeper than `NESTING` plus `CHAIN_LENGTH` expressions, so later phases may recurse
//! over it.

mod declaration;
mod expression;
mod operator;
mod pattern;
mod template;

pub(crate) use declaration::*;
pub(crate) use expression::*;
pub(crate) use operator::*;
pub(crate) use pattern::*;
pub(crate) use template::*;

use crate::source::Span;

/// A whole program, its declarations as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct File {
    pub declarations: Vec<Declaration>,
}

/// One part of a REPL entry. What can be read as a declaration (`let`, `var`, `board =`) is one.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Declaration(Box<Declaration>),
    Statement(Box<Statement>),
}

impl Item {
    pub fn declaration(&self) -> Option<&Declaration> {
        if let Item::Declaration(declaration) = self { Some(declaration) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

/// A text or picture with no interpolation, its escapes undone. The span takes in the quotes.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub value: String,
    pub span: Span,
}

/// A part of a tuple, or of a tuple's type.
#[derive(Clone, Debug)]
pub(crate) struct Field<T> {
    pub name: Option<Name>,
    pub value: T,
}

#[derive(Clone, Debug)]
pub(crate) struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TypeKind {
    /// `int`, `crate`, `set[point]`, `map[char, int]`, `grid[int]`.
    Named(Name, Vec<Type>),
    List(Box<Type>),
    /// Two fields or more, or one that is named.
    Tuple(Vec<Field<Type>>),
}
