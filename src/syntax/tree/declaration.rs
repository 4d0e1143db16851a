//! What stands at the top level of a program.

use super::{Arm, Block, Cells, Expr, Field, Name, ScoreArm, Text, Type};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: DeclarationKind,
    /// The `///` lines above it, without their slashes, joined by `\n`. Empty if there are none.
    pub doc: String,
    /// Its first word, such as `rule` or `main`.
    pub keyword: Span,
    /// From its first word to its end; the doc comment is not part of it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum DeclarationKind {
    Puzzle(Text),
    Extends(Text),
    Input(Input),
    Param(Definition),
    Let(Definition),
    Var(Definition),
    Board(Expr),
    Piece(Piece),
    Legend(Vec<Line<LegendEntry>>),
    Colors(Vec<Line<ColorEntry>>),
    Rule(Rule),
    Move(Move),
    Score(Vec<Line<ScoreArm>>),
    Win(Expr),
    Lose(Expr),
    Estimate(Expr),
    Function(Function),
    Start(Block),
    Main(Block),
    Test(Test),
}

impl Declaration {
    /// The name that it declares, for the kinds that have one.
    pub fn name(&self) -> Option<&Name> {
        use DeclarationKind as Kind;
        match &self.kind {
            Kind::Param(Definition { name, .. })
            | Kind::Let(Definition { name, .. })
            | Kind::Var(Definition { name, .. })
            | Kind::Input(Input { name, .. })
            | Kind::Piece(Piece { name, .. })
            | Kind::Rule(Rule { name, .. })
            | Kind::Move(Move { name, .. })
            | Kind::Function(Function { name, .. }) => Some(name),
            _ => None,
        }
    }
}

/// `name: TYPE = EXPR`, in a `param`, a top-level `let` or `var`, or a piece's field.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub annotation: Option<Type>,
    pub value: Expr,
}

/// A line of a `rule`, `score`, `legend` or `colors`.
#[derive(Clone, Debug)]
pub(crate) enum Line<T> {
    Own(T),
    /// `base`: the inherited lines.
    Base(Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: Name,
    pub shape: InputShape,
    pub default: Option<Expr>,
}

/// What an `input` reads. The parser refuses every other type.
#[derive(Clone, Debug)]
pub(crate) enum InputShape {
    /// `int`, `int in 0..=7`.
    Int {
        range: Option<Expr>,
    },
    /// `[int]`, `[int in 0..20]`.
    Ints {
        range: Option<Expr>,
    },
    Line,
    Lines,
    /// `[(char, int)]`, `[(turn: char, steps: int)]`: two fields or more.
    Records(Vec<Field<InputField>>),
    Text {
        of: Option<Text>,
    },
    /// `grid`, `grid[char]`, `grid of "#."`.
    Grid {
        of: Option<Text>,
    },
    IntGrid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputField {
    Int,
    Char,
    Word,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: Name,
    pub fields: Vec<Definition>,
    pub at: Option<Expr>,
    /// Only with `at`.
    pub facing: Option<Expr>,
}

/// `'^' = guard facing north on '.'`.
#[derive(Clone, Debug)]
pub(crate) struct LegendEntry {
    /// A literal or a name.
    pub symbol: Expr,
    pub kind: Name,
    pub facing: Option<Expr>,
    pub on: Option<Expr>,
    pub span: Span,
}

/// `'a'..='z' = "gray"`. A kind is a `key` of one name.
#[derive(Clone, Debug)]
pub(crate) struct ColorEntry {
    pub key: Cells,
    pub color: Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub at: Option<Expr>,
    pub along: Option<Expr>,
    pub arms: Vec<Line<Arm>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub name: Name,
    pub parameters: Vec<MoveParameter>,
    /// `keys "urdl"`; `key 'F'` is a text of one char.
    pub keys: Option<Text>,
    pub cost: Option<Expr>,
    pub body: Block,
}

/// `d in orthogonal`.
#[derive(Clone, Debug)]
pub(crate) struct MoveParameter {
    pub name: Name,
    pub choices: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: Name,
    pub annotation: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub input: Option<Text>,
    /// `with steps = 4, output = "rle"`.
    pub settings: Vec<(Name, Expr)>,
    /// The output; or, if it `fails`, part of the message.
    pub expected: Text,
    pub fails: bool,
}
