//! A program's declarations.

use std::ops::{Index, RangeInclusive};
use std::sync::Arc;

use super::*;
use crate::source::{Source, Sources, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// The program's file and those that it extends.
    pub sources: Sources,
    pub title: Option<String>,
    /// The doc comment of `puzzle`.
    pub doc: String,
    pub globals: Vec<Global>,
    /// In the order in which they read.
    pub inputs: Vec<Input>,
    pub board: Option<CellType>,
    /// In the order declared.
    pub kinds: Vec<Kind>,
    pub legend: Vec<LegendEntry>,
    /// The first that fits counts.
    pub colors: Vec<Color>,
    /// At most one of each kind.
    pub marks: Vec<Mark>,
    /// Every piece of code, also the expression of a declaration such as `let` or `win when`.
    pub functions: Vec<Function>,
    /// What a player may do, in the order declared.
    pub moves: Vec<Move>,
    /// For each `fill`, in the order declared, a constant that holds its blank and its values as a
    /// pair. If there is any, the only move is `put`.
    pub fills: Vec<GlobalId>,
    /// The steps that build the first position, dependencies first. `start` runs after them.
    pub setup: Vec<Setup>,
    pub score: Option<FunctionId>,
    pub win: Option<FunctionId>,
    pub lose: Option<FunctionId>,
    pub estimate: Option<FunctionId>,
    pub start: Option<FunctionId>,
    pub main: Option<FunctionId>,
    pub tests: Vec<Test>,
    pub levels: Vec<Level>,
    /// Whether it reads a file of levels, any of which may fail when it is first looked at.
    pub has_faulty_grids: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub name: Arc<str>,
    pub doc: String,
    pub span: Span,
    pub ty: Type,
    pub role: GlobalRole,
    /// Its value; for an input, its default.
    pub value: Option<FunctionId>,
    /// The `in …` of an input or a `param`: gives a `[int]`, as a rule a range.
    pub range: Option<FunctionId>,
    /// Reached only through `base` or by inherited code, or made by a `fill`: `--set` does not see it.
    pub replaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlobalRole {
    Input,
    Param,
    /// Also `base.board`.
    Let,
    /// The only one that is part of the position.
    Var,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setup {
    /// Reads an input, or evaluates a `param`, `let` or `var`.
    Global(GlobalId),
    /// Evaluates the board and lifts the legend's pieces off it.
    Board(FunctionId),
    /// Places a piece: the function's body is a `Spawn`.
    Place(KindId, FunctionId),
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub global: GlobalId,
    pub form: InputForm,
    /// The chars of `of "…"`.
    pub alphabet: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum InputForm {
    Int,
    Ints,
    Line,
    Lines,
    Tuples(Vec<InputField>),
    Text,
    Paragraphs,
    Grid(CellType),
    /// These read a line at a time or, if the template has several, a paragraph.
    Template(Arc<Template>),
    Templates(Arc<Template>),
}

impl InputForm {
    pub fn takes_the_rest(&self) -> bool {
        match self {
            InputForm::Text | InputForm::Paragraphs => true,
            InputForm::Templates(template) => template.has_lines(),
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub name: Arc<str>,
    pub span: Span,
    pub fields: Vec<PieceField>,
}

#[derive(Clone, Debug)]
pub(crate) struct PieceField {
    pub name: Arc<str>,
    pub ty: Type,
    /// Evaluated at each spawn.
    pub value: FunctionId,
}

#[derive(Clone, Debug)]
pub(crate) struct LegendEntry {
    pub span: Span,
    /// The cell value that stands for the piece.
    pub symbol: i64,
    pub kind: KindId,
    /// The fields that it states, each by its index in the kind.
    pub fields: Vec<(usize, FunctionId)>,
    pub facing: Option<FunctionId>,
    pub on: Option<FunctionId>,
}

/// Something that is drawn on or beside the board, and is no part of the position.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub value: FunctionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Areas,
    Cages,
    Labels,
    Left,
    Right,
    Top,
    Bottom,
    Edges,
}

#[derive(Clone, Debug)]
pub(crate) struct Color {
    pub subject: ColorSubject,
    pub rgb: [u8; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ColorSubject {
    Cells(RangeInclusive<i64>),
    Kind(KindId),
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// As a chain of calls shows it: `push`, `main`, `win`, `board`.
    pub name: Arc<str>,
    pub doc: String,
    /// Of its name or keyword.
    pub span: Span,
    pub role: Role,
    /// Declared with `memo fn`.
    pub is_memo: bool,
    /// How many of the first locals are parameters.
    pub parameters: usize,
    /// One for each binding; none is shared between scopes.
    pub locals: Vec<Local>,
    pub result: Type,
    pub body: Expr,
    /// Its own and those of all that it calls; filled in by `analysis`.
    pub effects: Effects,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    /// Declared with `fn`.
    Fn,
    /// The body is an `ExprKind::Rule`, and the result a `bool`.
    Rule,
    /// The body gives nothing, and the result is a `bool`: whether the move was legal.
    /// `choices` has a function for each parameter, which takes the parameters before it and gives
    /// a list, set, map or text. A move reached only through `base` is in no [`Move`].
    Move { choices: Vec<FunctionId> },
    /// The expression or block of any other declaration.
    Body,
}

#[derive(Clone, Debug)]
pub(crate) struct Local {
    pub name: Arc<str>,
    pub ty: Type,
    /// Declared with `var`. No other local is the root of a [`super::Place`].
    pub mutable: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub function: FunctionId,
    /// One for each combination of arguments, the last varying fastest. Where the checker cannot
    /// count the combinations, the interpreter does before `start`.
    pub keys: Option<(Vec<char>, Span)>,
    /// Takes the move's parameters.
    pub cost: Option<FunctionId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub span: Span,
    pub input: Option<String>,
    /// Each as `--set` would give it: a text or char bare, anything else as its literal.
    pub settings: Vec<(String, String)>,
    pub expected: Expected,
}

#[derive(Clone, Debug)]
pub(crate) enum Expected {
    Output(String),
    /// Part of the error's message.
    Failure(String),
}

/// A named input.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub title: String,
    /// Its name tells it from the other levels. Errors in it point into the program.
    pub input: Source,
}

impl Program {
    /// Each rule, with its arms.
    pub fn rules(&self) -> impl Iterator<Item = (FunctionId, &[Arm])> {
        (0..).zip(&self.functions).filter_map(|(index, function)| match &function.body.kind {
            ExprKind::Rule(arms) => Some((FunctionId(index), &arms[..])),
            _ => None,
        })
    }

    /// The code of all that the legend's entries state.
    pub fn legend_code(&self) -> impl Iterator<Item = FunctionId> {
        self.legend.iter().flat_map(|entry| {
            entry.fields.iter().map(|&(_, value)| value).chain(entry.facing).chain(entry.on)
        })
    }

    /// The int `param` named `level`, which picks one level from an input that has many.
    pub fn level_param(&self) -> Option<GlobalId> {
        let is_number =
            |&id: &GlobalId| self[id].role == GlobalRole::Param && self[id].ty == Type::Int;
        self.global_named("level").filter(is_number)
    }

    /// The input, param, `let` or `var` that a user means by `name`.
    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        let is_it = |global: &Global| !global.replaced && &*global.name == name;
        self.globals.iter().position(is_it).map(GlobalId)
    }
}

impl Move {
    /// Whether it is always written by a key. Space is a key on the play screen alone.
    pub fn is_keyed(&self) -> bool {
        self.keys.as_ref().is_some_and(|(keys, _)| !keys.contains(&' '))
    }
}

impl Setup {
    /// What it evaluates; for an input, its default.
    pub fn function(self, program: &Program) -> Option<FunctionId> {
        match self {
            Setup::Global(id) => program[id].value,
            Setup::Board(function) | Setup::Place(_, function) => Some(function),
        }
    }
}

impl Function {
    pub fn parameter_types(&self) -> impl Iterator<Item = &Type> {
        self.locals[..self.parameters].iter().map(|local| &local.ty)
    }

    /// The functions that list each parameter's values; none unless this is a move.
    pub fn choices(&self) -> &[FunctionId] {
        if let Role::Move { choices } = &self.role { choices } else { &[] }
    }
}

macro_rules! index {
    ($($owner:ident.$field:ident[$id:ty] -> $output:ty;)*) => {$(
        impl Index<$id> for $owner {
            type Output = $output;

            fn index(&self, id: $id) -> &$output {
                &self.$field[id.0]
            }
        }
    )*};
}

index! {
    Program.functions[FunctionId] -> Function;
    Program.globals[GlobalId] -> Global;
    Program.kinds[KindId] -> Kind;
    Program.moves[MoveId] -> Move;
    Function.locals[LocalId] -> Local;
}
