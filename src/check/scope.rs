//! The locals of the function being checked, and where its control may go.

use foldhash::HashMap;

use super::layers::{DeclarationId, Layer};
use super::ty::Ty;
use crate::ir::LocalId;
use crate::source::Span;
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
    /// The declarations that the code has named so far, and where.
    pub uses: Vec<(DeclarationId, Span)>,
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

#[derive(Clone)]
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
    Case,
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

    /// How many names are bound, for [`Self::forget_since`].
    pub fn mark(&self) -> usize {
        self.shadowed.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (name, before) in self.shadowed.drain(mark..).rev() {
            match before {
                Some(meaning) => self.names.insert(name, meaning),
                None => self.names.remove(name),
            };
        }
    }
}
