//! Expressions. A statement is an expression whose value, if any, is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub id: ExprId,
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// Identifies an expression, as a key for caching what is known of it. A clone has the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExprId(u64);

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// An int, a bool (0 or 1) or a char (its code point, or [`super::VOID`]).
    Scalar(i64),
    /// A text literal with no interpolations.
    Text(Arc<str>),
    /// A text with interpolations: its parts, each as `text(x)` writes it.
    Format(Vec<Expr>),
    /// `north` and its like are tuples of scalars, and `orthogonal` a list of those.
    Tuple(Vec<Expr>),
    /// `[a, b]`.
    List(Vec<Expr>),
    /// `[key: value]`.
    Map(Vec<(Expr, Expr)>),
    /// `start..end`, or `start..=end`.
    Range { start: Box<Expr>, end: Box<Expr>, inclusive: bool },
    /// `[item for x in xs if test]`.
    Comprehension { clauses: Vec<Clause>, item: Box<Expr> },

    /// A parameter, or a name that the function binds.
    Local(LocalId),
    /// An input, a `param`, or a `let` or `var` at the top level.
    Global(GlobalId),
    /// `board`.
    Board,
    /// A kind's name: its only piece.
    OnlyPiece(KindId),
    /// The list of all pieces of a kind, or of those at one point.
    Every { kind: KindId, at: Option<Box<Expr>> },
    /// A tuple's field; also `.x` and `.y`.
    Item(Box<Expr>, usize),
    /// A piece's `pos`, `dir` or field.
    Attribute(Box<Expr>, Attribute),
    /// Of a list, text, map or grid.
    Index(Box<Expr>, Box<Expr>),
    /// Of a list or text, by a `[int]`: as a rule, a range.
    Slice(Box<Expr>, Box<Expr>),

    /// Of an int or a tuple of ints.
    Negate(Box<Expr>),
    /// `not a`.
    Not(Box<Expr>),
    /// On two ints; `+` and `-` on two tuples of ints; `+` on two texts or two lists; `*` on an int
    /// and any of those, either way round. A char that stands for a text is wrapped in a `Format`.
    Arithmetic(Operator, Box<Expr>, Box<Expr>),
    /// `a == b`, `a < b` and their like.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// An item in a list, set or map; a char or text in a text; a point in a grid.
    In(Box<Expr>, Box<Expr>),
    /// `a and b`. Evaluates `b` only if `a` is true.
    And(Box<Expr>, Box<Expr>),
    /// `a or b`. Evaluates `b` only if `a` is false.
    Or(Box<Expr>, Box<Expr>),

    /// Its value is that of the last expression, unless its type is `Unit`.
    Block(Vec<Expr>),
    /// A local `let` or `var`.
    Let(Binding, Box<Expr>),
    /// `target = value`.
    Assign(Target, Box<Expr>),
    /// `+=`, `-=` or `*=`, on the same types as `Arithmetic`.
    Update(Place, Operator, Box<Expr>),
    /// `push`, `pop`, `pop_min`, `add`, or `remove` from a set or map. The two pops have no argument.
    Mutate(Place, Mutation, Option<Box<Expr>>),
    /// Where its type is `Unit`, a branch's value is dropped. So it is for `Match` and `Suppose`.
    If { condition: Box<Expr>, then: Box<Expr>, otherwise: Option<Box<Expr>> },
    /// The first case that fits counts.
    Match { subject: Box<Expr>, cases: Vec<(Case, Expr)> },
    /// `for binding in items { body }`.
    For { binding: Binding, items: Box<Expr>, body: Box<Expr> },
    /// `while condition { body }`.
    While { condition: Box<Expr>, body: Box<Expr> },
    /// `settle`, `loops` or `repeat`.
    Rounds(Box<Rounds>),
    /// Runs its body, then puts the position back.
    Suppose(Box<Expr>),
    /// Never leaves an arm's block, a guard or a comprehension.
    Break,
    /// Confined as `Break` is.
    Continue,
    /// Never in an arm. It may leave a `suppose`, as `break` and `continue` may.
    Return(Option<Box<Expr>>),
    /// Makes the running move illegal unless its condition holds.
    Require(Box<Expr>),
    /// Ends the run with the program's own error.
    Fail { message: Box<Expr>, at: Option<Box<Expr>> },
    /// Adds a piece.
    Spawn { kind: KindId, at: Box<Expr>, facing: Option<Box<Expr>> },

    /// Of a `fn`, a rule or a move. `score` is a call too.
    Call(FunctionId, Vec<Expr>),
    /// Of a built-in that only computes a value. Defaults are filled in.
    Builtin(BuiltinId, Vec<Expr>),
    /// Of a built-in that needs the interpreter. Defaults are filled in.
    Intrinsic(Intrinsic, Vec<Expr>),

    /// The whole body of a rule.
    Rule(Vec<Arm>),
    /// The whole body of `score`.
    Score(Vec<ScoreArm>),
    /// A list of tuples of `fields`: `here`, `way`, then the names given.
    Find { pattern: Box<Pattern>, fields: Vec<LocalId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Attribute {
    Pos,
    Dir,
    Field(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Binding, Expr),
    If(Expr),
}

/// The names that `let`, `var` and `for` give to a value or its parts.
#[derive(Clone, Debug)]
pub(crate) enum Binding {
    Ignore,
    Local(LocalId),
    Tuple(Vec<Binding>),
    /// A list of another length is an error at the span.
    List(Vec<Binding>, Span),
    /// With a local for each hole that is kept.
    Template(Arc<Template>, Vec<LocalId>),
}

/// The left side of `=`.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Ignore,
    Place(Place),
    Tuple(Vec<Target>),
}

/// Something that can be changed: `seen`, `board[p]`, `ball.pos.x`, `rows[y][x]`.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub root: Root,
    pub path: Vec<Access>,
    /// Of what is at the end of the path.
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Root {
    Local(LocalId),
    Var(GlobalId),
    Board,
    /// The last piece on the way: `balls[0].pos` has the root `Piece(balls[0], Pos)`.
    Piece(Box<Expr>, Attribute),
}

#[derive(Clone, Debug)]
pub(crate) enum Access {
    Item(usize),
    /// Into a list, a map or a grid; never a text.
    Index(Expr),
}

/// One case of a `match`.
#[derive(Clone, Debug)]
pub(crate) enum Case {
    Any,
    Equal(Expr),
    /// Fits what is `in` this range.
    Within(Expr),
    Tuple(Vec<Case>),
    /// Fits a list of this length.
    List(Vec<Case>),
    /// Fits anything, and names it.
    Bind(LocalId),
    /// With a local for each hole that is kept.
    Template(Arc<Template>, Vec<LocalId>),
    /// Each binds the same locals.
    Either(Vec<Case>),
}

/// `settle`, `loops` or `repeat`.
#[derive(Clone, Debug)]
pub(crate) struct Rounds {
    pub form: RoundsForm,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum RoundsForm {
    Settle,
    Loops,
    Repeat(Expr),
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Expr { id: ExprId(MADE.fetch_add(1, Ordering::Relaxed)), kind, ty, span }
    }

    pub fn is_board(&self) -> bool {
        matches!(self.kind, ExprKind::Board)
    }

    /// The kind of the piece that this gives.
    pub fn piece_kind(&self) -> Option<KindId> {
        if let Type::Piece(kind) = self.ty { Some(kind) } else { None }
    }

    /// This, less any braces around it.
    pub fn unbraced(&self) -> &Expr {
        match &self.kind {
            ExprKind::Block(items) if items.len() == 1 => items[0].unbraced(),
            _ => self,
        }
    }
}
