//! The syntax tree: plain data, with a span on every node and no name resolved.
//!
//! No tree is deeper than `NESTING` plus `CHAIN_LENGTH` expressions, so later phases may recurse
//! over it.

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
    pub shape_span: Span,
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

/// A part of a tuple, or of a tuple's type.
#[derive(Clone, Debug)]
pub(crate) struct Field<T> {
    pub name: Option<Name>,
    pub value: T,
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

/// `SEARCH -> REPLACEMENT then { … }`: it has a replacement, a block or both.
#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub search: Search,
    pub replacement: Option<Replacement>,
    pub block: Option<Block>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct ScoreArm {
    pub search: Search,
    pub value: Expr,
    pub span: Span,
}

/// `PATTERN at POINT along DIRS if GUARD`: an arm up to its `->`, or what follows `find`.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub pattern: Pattern,
    pub at: Option<Expr>,
    pub along: Option<Expr>,
    pub guard: Option<Expr>,
    pub span: Span,
}

/// Rows of elements; none is empty, but their lengths may differ. A literal text is already spelled
/// out as chars. A named text is one element that is not `bracketed`.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub rows: Vec<Vec<Element>>,
    /// Written in `[ ]` or as a literal text, rather than as one element alone.
    pub bracketed: bool,
    pub span: Span,
}

/// `name: KIND*`.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub name: Option<Name>,
    pub kind: ElementKind,
    pub run: Option<Run>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ElementKind {
    /// Cell values; or, where it is one name, perhaps a kind of piece.
    Cells(Cells),
    /// `empty floor`.
    Empty(Cells),
    /// `crate on '.'`, `crate on c: _`.
    On { kind: Name, cell_name: Option<Name>, cells: Cells },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    /// `*`.
    ZeroOrMore,
    /// `+`.
    OneOrMore,
}

/// `not 'a'..='z' | floor | void`.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub negated: bool,
    /// One or more of: an int, a char, `_`, a name (`void` is one) with any `.field`s, a range of those.
    pub choices: Vec<Expr>,
    pub span: Span,
}

/// Rows of items, where [`ExprKind::Blank`] keeps the cell. A literal text is already spelled out as
/// chars, so its `_` is the char. One expression alone (a named text too) is not `bracketed`.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub rows: Vec<Vec<Expr>>,
    pub bracketed: bool,
    pub span: Span,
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

/// `{ … }`. Its value is that of its last statement, if that is an expression.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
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
    /// Also `board`, `here`, `score`, `void` and `base`, none of which is reserved.
    Name(String),
    /// `_`. It parses anywhere, and means something in a pattern, a replacement, a case or an
    /// assignment's target.
    Blank,
    /// Two fields or more, or one that is named.
    Tuple(Vec<Field<Expr>>),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    /// With brackets or as a call's only argument. The first clause is a `for`.
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    /// `f(x, y)`.
    Call {
        name: Name,
        arguments: Vec<Expr>,
    },
    /// `x.f(y)`, and so `base.drive()`.
    Method {
        receiver: Box<Expr>,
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
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary {
        operator: Operator,
        operator_span: Span,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    And,
    Or,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Binding, Expr),
    If(Expr),
}

/// `'a' | 'b' -> …`. A body that is one statement with no braces is a block of it.
#[derive(Clone, Debug)]
pub(crate) struct MatchArm {
    /// Each is a value, a range, `_`, or a tuple of those.
    pub cases: Vec<Expr>,
    pub body: Block,
}
