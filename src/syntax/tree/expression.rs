//! Statements and expressions.

use super::{Field, Infix, Name, Operator, Search, Template, Type};
use crate::source::Span;

/// `{ … }`. Its value is that of its last statement, if that is an expression.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

impl Block {
    /// `{ let BINDING: TYPE = VALUE; name }`.
    pub fn giving(name: &Name, binding: Binding, annotation: Option<Type>, value: Expr) -> Self {
        let span = value.span;
        let kinds = [
            StatementKind::Let { mutable: false, binding, annotation, value },
            StatementKind::Expr(Expr { kind: ExprKind::Name(name.text.clone()), span: name.span }),
        ];
        Block { statements: kinds.map(|kind| Statement { kind, span }).into(), span }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StatementKind {
    /// `let`, or `var` if it is `mutable`.
    Let {
        mutable: bool,
        binding: Binding,
        annotation: Option<Type>,
        value: Expr,
    },
    /// `=`, or with an operator `+=`, `-=`, `*=`. The target is any expression: the checker judges it.
    Assign {
        target: Expr,
        operator: Option<Operator>,
        value: Expr,
    },
    For {
        binding: Binding,
        items: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Repeat {
        count: Expr,
        body: Block,
    },
    Require(Expr),
    Return(Option<Expr>),
    Break,
    Continue,
    Expr(Expr),
}

/// What a `let`, a `for` or a comprehension names.
#[derive(Clone, Debug)]
pub(crate) enum Binding {
    Name(Name),
    Blank(Span),
    /// Two parts or more.
    Tuple(Vec<Binding>, Span),
    List(Vec<Binding>, Span),
    Template(Template),
}

impl Binding {
    pub fn span(&self) -> Span {
        let (Binding::Name(Name { span, .. })
        | Binding::Blank(span)
        | Binding::Tuple(_, span)
        | Binding::List(_, span)
        | Binding::Template(Template { span, .. })) = self;
        *span
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Binding::Name(name) => vec![name],
            Binding::Blank(_) => vec![],
            Binding::Tuple(parts, _) | Binding::List(parts, _) => {
                parts.iter().flat_map(Binding::names).collect()
            }
            Binding::Template(template) => template.holes().map(|(name, _)| name).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    /// With any parentheses around it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// A `-` before the digits is part of it.
    Int(i64),
    Bool(bool),
    Char(char),
    /// A picture, or a text with no interpolation.
    Text(String),
    /// A text with interpolation: the parts to join, the literal ones as [`ExprKind::Text`].
    Interpolation(Vec<Expr>),
    /// It parses anywhere, and means something in a case.
    Template(Template),
    /// Also `board`, `here`, `score`, `void` and `base`, none of which is reserved.
    Name(String),
    /// `_`. It parses anywhere, and means something in a pattern, a replacement, a case or an
    /// assignment's target.
    Blank,
    /// Two fields or more, or one that is named.
    Tuple(Vec<Field<Expr>>),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Comprehension(Box<Comprehension>),
    /// `f(x, y)`; or with a receiver `x.f(y)`, and so `base.drive()`.
    Call {
        receiver: Option<Box<Expr>>,
        name: Name,
        arguments: Vec<Expr>,
    },
    /// `p.x`, and so `base.board`.
    Field(Box<Expr>, Name),
    /// `pair.0`.
    Part {
        tuple: Box<Expr>,
        index: usize,
        index_span: Span,
    },
    /// `xs[i]`, `xs[a..b]`.
    Index(Box<Expr>, Box<Expr>),
    /// `xs[a..]`, `xs[..b]`, `xs[..=b]`: one end or both are missing.
    OpenSlice {
        whole: Box<Expr>,
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary {
        operator: Infix,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Range {
        start: Box<Expr>,
        end: Box<Expr>,
        inclusive: bool,
    },
    Block(Block),
    /// `if` and each `else if`, as condition and body; then the `else`.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    Match {
        subject: Box<Expr>,
        arms: Vec<MatchArm>,
    },
    Every {
        kind: Name,
        at: Option<Box<Expr>>,
    },
    Spawn {
        kind: Name,
        at: Box<Expr>,
        facing: Option<Box<Expr>>,
    },
    Find(Box<Search>),
    /// `settle fall()` has a block of that one call.
    Settle(Block),
    Loops(Block),
    Suppose(Block),
    Fail {
        message: Box<Expr>,
        at: Option<Box<Expr>>,
    },
}

/// `[item: value for x in xs if test by order]`; as a call's only argument it has no brackets.
#[derive(Clone, Debug)]
pub(crate) struct Comprehension {
    pub item: Expr,
    /// Makes it a map, whose keys are the items.
    pub value: Option<Expr>,
    /// The first is a `for`.
    pub clauses: Vec<Clause>,
    pub order: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Binding, Expr),
    If(Expr),
}

/// `'a' | 'b' -> …`. A body that is one statement with no braces is a block of it.
#[derive(Clone, Debug)]
pub(crate) struct MatchArm {
    /// Each is a value, a range, `_`, a template, or a tuple or list of those.
    pub cases: Vec<Expr>,
    pub body: Block,
}
