//! The locals of the function being checked, and where its control may go.

use foldhash::HashMap;

use super::checker::{Checker, Typed};
use super::layers::{DeclarationId, Layer};
use super::ty::Ty;
use crate::ir::{Effects, Function, FunctionId, Local, LocalId, Role};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::tree::Name;

#[derive(Default)]
pub(super) struct Scope<'a> {
    /// Whose names the code sees.
    pub layer: Layer,
    /// The function whose body this is: calling itself does not count as a use.
    pub owner: Option<DeclarationId>,
    pub flow: Flow,
    pub locals: Vec<Variable<'a>>,
    /// The names of the pattern being checked, while it cannot use them yet.
    pub unmatched: Vec<&'a Name>,
    /// Whether the code is an element of a pattern.
    pub in_element: bool,
    names: HashMap<&'a str, Meaning>,
    /// What each name meant before it was bound, the innermost last.
    shadowed: Vec<(&'a str, Option<Meaning>)>,
}

#[derive(Clone, Default)]
pub(super) struct Flow {
    /// What `return` gives, where it may stand.
    pub result: Option<Ty>,
    /// Inside a loop: whether a `break` leaves it.
    pub breaks: Option<bool>,
    /// The first cell of the innermost match.
    pub here: Option<LocalId>,
}

pub(super) struct Variable<'a> {
    pub name: &'a str,
    pub span: Span,
    pub ty: Ty,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Parameter,
    Let,
    Var,
    Loop,
    Match,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Local(LocalId),
    /// The name of a kind that the pattern at this span matches more than once.
    SeveralPieces(Span),
}

impl<'a> Scope<'a> {
    pub fn new(layer: Layer) -> Self {
        Scope { layer, ..Scope::default() }
    }

    /// A local that no name means yet.
    pub fn add(&mut self, name: &'a str, span: Span, ty: Ty, origin: Origin) -> LocalId {
        self.locals.push(Variable { name, span, ty, origin });
        LocalId(self.locals.len() - 1)
    }

    pub fn bind(&mut self, name: &'a str, meaning: Meaning) {
        self.shadowed.push((name, self.names.insert(name, meaning)));
    }

    pub fn declare(&mut self, name: &'a Name, ty: Ty, origin: Origin) -> LocalId {
        let local = self.add(&name.text, name.span, ty, origin);
        self.bind(&name.text, Meaning::Local(local));
        local
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.get(name).copied()
    }

    /// The outermost first.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.shadowed.iter().map(|(name, _)| *name)
    }
}

impl<'a> Checker<'a> {
    /// Forgets afterwards the names that `check` binds.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.shadowed.len();
        let result = check(self);
        let Scope { names, shadowed, .. } = &mut self.scope;
        for (name, before) in shadowed.drain(outer..).rev() {
            match before {
                Some(meaning) => names.insert(name, meaning),
                None => names.remove(name),
            };
        }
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
        self.scope = outer;
        result
    }

    /// A function that can be called before [`Self::define`] gives it a body.
    pub fn reserve(&mut self, name: &str, span: Span) -> FunctionId {
        let body = Typed::unsure(span).lower();
        self.program.functions.push(Function {
            name: name.into(),
            doc: String::new(),
            span,
            role: Role::Body,
            parameters: 0,
            locals: vec![],
            result: body.ty.clone(),
            body,
            effects: Effects::default(),
        });
        FunctionId(self.program.functions.len() - 1)
    }

    /// Gives `function` the body that `check` makes, and that body's type as its result.
    pub fn define(
        &mut self,
        function: FunctionId,
        layer: Layer,
        parameters: &[(&'a Name, Ty)],
        check: impl FnOnce(&mut Self) -> Typed,
    ) -> Ty {
        self.apart(layer, |this| {
            for (name, ty) in parameters {
                this.scope.declare(name, ty.clone(), Origin::Parameter);
            }
            let body = check(this);
            let ty = body.ty.clone();
            let lower = |each: &Variable<'_>| Local {
                name: each.name.into(),
                ty: each.ty.lower(),
                mutable: each.origin == Origin::Var,
            };
            let function = &mut this.program.functions[function.0];
            function.parameters = parameters.len();
            function.locals = this.scope.locals.iter().map(lower).collect();
            function.body = body.lower();
            function.result = function.body.ty.clone();
            ty
        })
    }

    /// A function with no parameters, for an expression that a declaration holds.
    pub fn code(
        &mut self,
        name: &str,
        span: Span,
        layer: Layer,
        check: impl FnOnce(&mut Self) -> Typed,
    ) -> (FunctionId, Ty) {
        let function = self.reserve(name, span);
        (function, self.define(function, layer, &[], check))
    }

    /// Reports each of `names` that repeats an earlier one. They name things such as "parameters".
    pub fn distinct(&mut self, names: impl IntoIterator<Item = &'a Name>, things: &str) {
        let mut seen = HashMap::default();
        for name in names.into_iter().filter(|name| name.text != "_") {
            if let Some(first) = seen.insert(&name.text, name.span) {
                let error =
                    Diagnostic::new(Code::Name, format!("two {things} are named `{}`", name.text));
                self.report(
                    error
                        .label(name.span, "named again")
                        .label(first, "first named here")
                        .with_help("rename one"),
                );
            }
        }
    }
}
