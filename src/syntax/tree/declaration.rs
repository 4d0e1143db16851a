//! What stands at the top level of a program.

use super::{Arm, Block, Cells, Expr, Field, Name, ScoreArm, Template, Text, Type};
use crate::source::Span;
use DeclarationKind as Kind;

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: DeclarationKind,
    /// The `///` lines above it, without their slashes, joined by `\n`. Empty if there are none.
    pub doc: String,
    /// Its first word, such as `rule` or `main`.
    pub keyword: Name,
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
    Level(Level),
    Marks(Vec<Line<Mark>>),
    Fill(Fill),
}

/// What is declared again in order to replace it, in a variant or in the REPL.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key<'a> {
    Value(&'a str),
    Function(&'a str),
    /// A declaration with no name, such as `board`, `main` or `fill '.'`.
    Keyword(&'a str),
}

impl<'a> Key<'a> {
    pub fn name(self) -> &'a str {
        let (Key::Value(name) | Key::Function(name) | Key::Keyword(name)) = self;
        name
    }
}

impl Declaration {
    pub fn key(&self) -> Key<'_> {
        match (&self.kind, self.name()) {
            (Kind::Rule(_) | Kind::Move(_) | Kind::Function(_), Some(name)) => {
                Key::Function(&name.text)
            }
            (Kind::Fill(fill), _) => Key::Keyword(&fill.heading),
            (_, Some(name)) => Key::Value(&name.text),
            (_, None) => Key::Keyword(&self.keyword.text),
        }
    }

    /// Of its name, or else of its keyword.
    pub fn name_span(&self) -> Span {
        self.name().unwrap_or(&self.keyword).span
    }

    /// The name that it declares, for the kinds that have one.
    pub fn name(&self) -> Option<&Name> {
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
    /// The `in 1..=9` of a `param`.
    pub range: Option<Expr>,
    pub value: Expr,
}

/// A line of a `rule`, `score`, `legend`, `colors` or `marks`.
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
    /// The `in 0..=7` of an `int` or `[int]`.
    pub range: Option<Expr>,
    /// The `of "#."` of a `text` or a `grid` of chars.
    pub of: Option<Text>,
    pub default: Option<Expr>,
}

/// What an `input` reads. The parser refuses every other type.
#[derive(Clone, Debug)]
pub(crate) enum InputShape {
    Int,
    Ints,
    Line,
    Lines,
    /// `[(char, int)]`, `[(turn: char, steps: int)]`: two fields or more.
    Records(Vec<Field<InputField>>),
    Text,
    Paragraphs,
    Grid,
    IntGrid,
    Template(Template),
    Templates(Template),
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

/// `'^' = guard { armed = true } facing north on '.'`.
#[derive(Clone, Debug)]
pub(crate) struct LegendEntry {
    /// A literal or a name.
    pub symbol: Expr,
    pub kind: Name,
    pub fields: Vec<Definition>,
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
    pub is_memo: bool,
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

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub title: Text,
    pub input: Text,
}

/// `areas = boxes`.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub name: Name,
    pub value: Expr,
}

/// `fill '.' with '1'..='9'`.
#[derive(Clone, Debug)]
pub(crate) struct Fill {
    /// `fill '.'`, spelt one way for one blank. It tells this `fill` from the others.
    pub heading: String,
    /// A literal or a name.
    pub blank: Expr,
    pub values: Expr,
}
