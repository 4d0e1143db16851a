//! The state of one draft of the IR, and what every part of the checker does with it.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::declarations::Subject;
use super::functions::Signature;
use super::habits;
use super::inference::Unknowns;
use super::layers::{DeclarationId, Declared, Key, Layers};
use super::scope::Scope;
use super::ty::Ty;
use crate::ir::{Expr, ExprKind, FunctionId, GlobalId, KindId, Program};
use crate::source::limits::TYPE_SIZE;
use crate::source::{Code, Diagnostic, Sources, Span};
use crate::syntax::tree;

/// A program that is typed, but whose effects are not yet known. Code with an error has a stand-in.
pub(super) struct Draft {
    pub program: Program,
    pub entry: Option<FunctionId>,
    pub errors: Vec<Diagnostic>,
    pub unused: Vec<Diagnostic>,
}

pub(super) struct Checker<'a> {
    pub layers: &'a Layers<'a>,
    pub sources: &'a Sources,
    pub unknowns: &'a Unknowns,
    pub program: Program,
    /// Of the code being checked.
    pub scope: Scope<'a>,

    pub globals: HashMap<DeclarationId, GlobalId>,
    pub kinds: HashMap<DeclarationId, KindId>,
    pub pieces: Vec<(DeclarationId, &'a tree::Piece)>,
    pub functions: HashMap<DeclarationId, FunctionId>,
    pub signatures: HashMap<DeclarationId, Signature<'a>>,
    /// Functions that something reaches, whose bodies are still to be checked.
    pub waiting: VecDeque<DeclarationId>,
    /// None while the type is being worked out.
    pub types: HashMap<Subject, Option<Ty>>,
    /// What is being worked out, each for the sake of the one before it.
    pub underway: Vec<Subject>,

    pub used: HashSet<DeclarationId>,
    /// What has had its one error, such as a name that is missing.
    pub reported: HashSet<&'a str>,
    pub errors: Vec<Diagnostic>,
}

/// An expression whose type may still have gaps.
#[derive(Clone)]
pub(super) struct Typed {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

/// What is to become of an expression's value.
#[derive(Clone, Copy)]
pub(super) enum Want<'w> {
    /// It is a statement.
    Nothing,
    /// A value if it has one, as at the end of an entry in the REPL.
    Anything,
    Value,
    /// A value of this type, for what a message would call by these words.
    Type(&'w Ty, &'w str),
}

impl Draft {
    pub fn of<'a>(
        layers: &'a Layers<'a>,
        sources: &'a Sources,
        unknowns: &'a Unknowns,
        entry: Option<&'a tree::Block>,
    ) -> Draft {
        let mut checker = Checker {
            layers,
            sources,
            unknowns,
            program: Program { sources: sources.clone(), ..Program::default() },
            scope: Scope::new(layers.top),
            globals: HashMap::default(),
            kinds: HashMap::default(),
            pieces: vec![],
            functions: HashMap::default(),
            signatures: HashMap::default(),
            waiting: VecDeque::new(),
            types: HashMap::default(),
            underway: vec![],
            used: HashSet::default(),
            reported: HashSet::default(),
            errors: vec![],
        };
        let entry = checker.whole_program(entry);
        let unused = checker.unused();
        Draft { program: checker.program, entry, errors: checker.errors, unused }
    }
}

impl Typed {
    pub fn new(kind: ExprKind, ty: Ty, span: Span) -> Typed {
        Typed { kind, ty: ty.known(), span }
    }

    pub fn scalar(value: i64, ty: Ty, span: Span) -> Typed {
        Typed::new(ExprKind::Scalar(value), ty, span)
    }

    pub fn text(text: &str, span: Span) -> Typed {
        Typed::new(ExprKind::Text(text.into()), Ty::Text, span)
    }

    /// Stands in for code that has an error, or that waits for an unknown.
    pub fn unsure(span: Span) -> Typed {
        let message = Typed::text("", span).boxed();
        Typed::new(ExprKind::Fail { message, at: None }, Ty::Unsure, span)
    }

    /// Code that never finishes, where a value of type `ty` is needed.
    pub fn in_place_of(self, ty: Ty) -> Typed {
        let span = self.span;
        Typed::new(ExprKind::Block(vec![self.lower()]), ty, span)
    }

    /// As one side of a `+` that gives a `sum`: a char that is joined to a text becomes one.
    pub fn joined_to(self, sum: &Ty) -> Typed {
        let span = self.span;
        match (self.ty.known(), sum) {
            (Ty::Char, Ty::Text) => {
                Typed::new(ExprKind::Format(vec![self.lower()]), Ty::Text, span)
            }
            _ => self,
        }
    }

    pub fn lower(self) -> Expr {
        Expr::new(self.kind, self.ty.lower(), self.span)
    }

    pub fn boxed(self) -> Box<Expr> {
        Box::new(self.lower())
    }
}

pub(super) fn lower_all(all: impl IntoIterator<Item = Typed>) -> Vec<Expr> {
    all.into_iter().map(Typed::lower).collect()
}

pub(super) fn type_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Type, message)
}

/// The names in a piece of code, among other words.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|char: char| !char.is_alphanumeric() && char != '_')
}

/// The code at `span` for a help line, or `otherwise` if it is too long for one.
pub(super) fn quote<'s>(sources: &'s Sources, span: Span, otherwise: &'s str) -> &'s str {
    let code = sources.text(span);
    if code.len() <= 32 && !code.contains('\n') { code } else { otherwise }
}

impl<'a> Checker<'a> {
    pub fn report(&mut self, error: Diagnostic) {
        if self.scope.layer == self.layers.top {
            return self.errors.push(error);
        }
        let Some(cause) = self.replacement_behind(&error) else {
            let note = "this is inherited code, which runs with the variant's declarations";
            return self.errors.push(error.with_note(note));
        };
        if self.reported.insert(cause.name()) {
            let help = "keep the type that the base gives it, or replace the code that uses it too";
            let error = error.label(cause.span(), "declared again, for inherited code too");
            self.errors.push(error.with_help(help));
        }
    }

    /// The variant's declaration that an error in inherited code points at or speaks of.
    fn replacement_behind(&self, error: &Diagnostic) -> Option<Declared<'a>> {
        let code = error.span().map_or("", |span| self.sources.text(span));
        let keys = words(code).chain(words(error.message())).flat_map(|word| match word {
            "board" | "around" => [Key::Keyword("board"); 2],
            _ => [Key::Value(word), Key::Function(word)],
        });
        keys.filter_map(|key| self.layers.visible(key, self.scope.layer))
            .map(|id| self.layers[id])
            .find(|declared| declared.layer > self.scope.layer)
    }

    /// Reports the error, and gives a stand-in for the code at `span`.
    pub fn refuse(&mut self, span: Span, error: Diagnostic) -> Typed {
        self.report(error.or_at(span));
        Typed::unsure(span)
    }

    /// "an `int`".
    pub fn a(&self, ty: &Ty) -> String {
        ty.described(&self.program.kinds)
    }

    pub fn quote(&self, span: Span, otherwise: &'a str) -> &'a str {
        quote(self.sources, span, otherwise)
    }

    /// The first line of the code at `span`.
    pub fn head(&self, span: Span) -> Span {
        let line = self.sources.text(span).lines().next().unwrap_or_default();
        Span { end: span.start + line.len() as u32, ..span }
    }

    /// Holds an expression to what is wanted of it.
    pub fn deliver(&mut self, found: Typed, want: Want<'_>) -> Typed {
        if found.ty.is_oversized() {
            self.report_once(
                TYPE_SIZE.name,
                TYPE_SIZE.refusal("the type of this value").at(found.span),
            );
            return Typed::unsure(found.span);
        }
        match want {
            Want::Value | Want::Type(..) if matches!(found.ty, Ty::Unit) => {
                self.refuse_nothing(&found, want);
                Typed::unsure(found.span)
            }
            Want::Type(ty, role) if !ty.unify(&found.ty) => {
                let (wanted, given) = (self.a(ty), self.a(&found.ty));
                let error = type_error(format!("{role} must be {wanted}, but this is {given}"));
                let help = self
                    .conversion_help(&found, ty)
                    .or_else(|| habits::role(role).map(String::from));
                let error = error.with_any_help(help);
                self.refuse(found.span, error.label(found.span, given))
            }
            _ => found,
        }
    }

    pub fn conversion_help(&self, found: &Typed, wanted: &Ty) -> Option<String> {
        habits::conversion(found, wanted, self.quote(found.span, "x"))
    }

    fn refuse_nothing(&mut self, found: &Typed, want: Want<'_>) {
        let (message, ty) = match want {
            Want::Type(ty, role) if !ty.is_open() => {
                (format!("{role} must be {}, but this gives nothing", self.a(ty)), ty)
            }
            _ => ("a value is needed here, but this gives nothing".into(), &Ty::Unsure),
        };
        let error = type_error(message).label(found.span, "gives nothing");
        let help = match &found.kind {
            ExprKind::Call(function, _) => {
                let function = &self.program[*function];
                let (name, help) =
                    (self.sources.text(function.span), self.result_help(&function.name, ty));
                return self.report_once(name, error.with_help(help));
            }
            ExprKind::Mutate(..) => "it changes the list in place, so call it on a line of its own",
            ExprKind::Intrinsic(..) => "call it on a line of its own, and write the value after it",
            _ if self.sources.text(found.span) == "{}" => {
                "an empty map is `[:]`, and an empty set `set([])`"
            }
            _ => "a block's value is that of its last line: end it with the value",
        };
        self.report(error.with_help(help));
    }

    /// Refuses a piece where only what lasts may stand. `place` is such as "a set".
    pub fn without_pieces(&mut self, ty: Ty, place: &str, span: Span) -> Ty {
        if !ty.holds_piece() {
            return ty;
        }
        let error = type_error(format!("{place} cannot hold a piece")).label(span, self.a(&ty));
        self.report(error.with_help("only locals hold pieces: keep its `pos` instead"));
        Ty::Unsure
    }
}
