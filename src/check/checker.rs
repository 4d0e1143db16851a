//! The state of one draft of the IR, and what every part of the checker does with it.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::habits;
use super::layers::{DeclarationId, Layer, Layers};
use super::scope::{Flow, Scope};
use super::survey::{Inquiry, Notes};
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::unknowns::Unknowns;
use super::wording::{quote, type_error};
use crate::ir::{ExprKind, FunctionId, GlobalId, KindId, Program};
use crate::source::limits::TYPE_SIZE;
use crate::source::{Diagnostic, Sources, Span};
use crate::syntax::tree::{self, Name};

/// Keeps a flood of errors in one long function linear.
const MOST_INVOLVED: usize = 256;

pub(super) struct Checker<'a> {
    pub layers: &'a Layers<'a>,
    pub sources: &'a Sources,
    pub unknowns: &'a Unknowns,
    pub program: Program,
    /// The function of an entry of the REPL.
    pub entry: Option<FunctionId>,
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
    pub faults: Vec<Fault>,
    /// Only in a survey.
    pub notes: Option<Notes<'a>>,
}

/// An error, with the declarations that it involves.
pub(super) struct Fault {
    pub error: Diagnostic,
    /// Of the code that has the error.
    pub layer: Layer,
    /// What that code had named up to the error, and where: the latest first.
    pub involved: Vec<(DeclarationId, Span)>,
}

/// Something whose type is worked out from its code, when it is first needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Declaration(DeclarationId),
    Field(KindId, usize),
}

#[derive(Clone)]
pub(super) struct Signature<'a> {
    pub parameters: Rc<[(&'a Name, Ty)]>,
    pub result: Ty,
}

impl<'a> Checker<'a> {
    pub fn new(
        layers: &'a Layers<'a>,
        sources: &'a Sources,
        unknowns: &'a Unknowns,
        inquiry: Option<&'a Inquiry<'a>>,
    ) -> Self {
        let syntax_errors =
            inquiry.into_iter().flat_map(|inquiry| &inquiry.recovery.errors).cloned();
        let faults =
            syntax_errors.map(|error| Fault { error, layer: layers.top, involved: vec![] });
        Checker {
            layers,
            sources,
            unknowns,
            program: Program { sources: sources.clone(), ..Program::default() },
            entry: None,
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
            faults: faults.collect(),
            notes: inquiry.map(Notes::new),
        }
    }

    /// Forgets afterwards the names that `check` binds.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.mark();
        let result = check(self);
        self.scope.forget_since(mark);
        result
    }

    /// As [`Self::scoped`], for code that `return`, `break` and `continue` cannot leave.
    pub fn sealed<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let inner = Flow { here: self.scope.flow.here, ..Flow::default() };
        let outer = std::mem::replace(&mut self.scope.flow, inner);
        let result = self.scoped(check);
        self.scope.flow = outer;
        result
    }

    /// Checks code that was written in another layer, with the same locals.
    pub fn in_layer<T>(&mut self, layer: Layer, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.layer, layer);
        let result = check(self);
        self.scope.layer = outer;
        result
    }

    /// Checks code of another declaration, which sees none of the present locals.
    pub fn apart<T>(&mut self, layer: Layer, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, Scope::new(layer));
        let result = check(self);
        self.note_locals();
        self.scope = outer;
        result
    }

    pub fn report(&mut self, error: Diagnostic) {
        let involved = self.scope.uses.iter().rev().take(MOST_INVOLVED).copied().collect();
        self.faults.push(Fault { error, layer: self.scope.layer, involved });
    }

    /// Reports only the first error about `name`: one change will put them all right.
    pub fn report_once(&mut self, name: &'a str, error: Diagnostic) {
        if self.reported.insert(name) {
            self.report(error);
        }
    }

    /// Reports the error, and gives a stand-in for the code at `span`.
    pub fn refuse(&mut self, span: Span, error: Diagnostic) -> Typed {
        self.report(error.or_at(span));
        Typed::unsure(span)
    }

    /// As [`Self::refuse`], but only the first error about `name` is reported.
    pub fn refuse_once(&mut self, name: &'a str, span: Span, error: Diagnostic) -> Typed {
        self.report_once(name, error.or_at(span));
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
            let error = TYPE_SIZE.refusal("the type of this value");
            return self.refuse_once(TYPE_SIZE.name, found.span, error);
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
                let help = self.result_help(&function.name, ty);
                return self.report_once(self.sources.text(function.span), error.with_help(help));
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
