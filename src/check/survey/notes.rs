//! What the checker writes down for a survey. In any other check, each call here does nothing.

use std::cell::RefCell;

use super::{About, CURSOR, Mention};
use crate::builtins::Builtin;
use crate::check::checker::Checker;
use crate::check::layers::{DeclarationId, Layer};
use crate::check::scope::{Meaning, Variable};
use crate::check::ty::Ty;
use crate::ir::{KindId, LocalId};
use crate::source::Span;
use crate::syntax::recovery::{Mended, Recovery};
use crate::syntax::tree::Name;

/// What a survey tells the checker, and where the checker leaves its answers.
pub(in crate::check) struct Inquiry<'a> {
    pub recovery: &'a Recovery,
    pub mentions: RefCell<Vec<Mention>>,
    pub offers: RefCell<Option<Vec<About>>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(recovery: &'a Recovery) -> Self {
        Inquiry { recovery, mentions: RefCell::default(), offers: RefCell::default() }
    }
}

/// Those of one draft.
pub(in crate::check) struct Notes<'a> {
    pub(super) inquiry: &'a Inquiry<'a>,
    /// Each span is that of a name, or of code that has the name in it.
    pub(super) names: Vec<(Span, Note<'a>)>,
    pub(super) cursor: Option<Cursor<'a>>,
}

impl<'a> Notes<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>) -> Self {
        Notes { inquiry, names: vec![], cursor: None }
    }
}

/// What a name means.
pub(in crate::check) enum Note<'a> {
    Declared(DeclarationId),
    /// The declaration whose lines a line `base` stands for.
    Inherited(DeclarationId),
    Local(Variable<'a>),
    /// A field of this type, which is a piece or a tuple.
    Field(Ty, &'a str),
    /// The same, where a tuple's field is given its name.
    NewField(Ty, &'a str),
    Builtin(&'static Builtin),
    Constant(&'a str),
}

pub(super) struct Cursor<'a> {
    pub wanted: Wanted,
    pub layer: Layer,
    /// The innermost first.
    pub locals: Vec<Variable<'a>>,
}

/// What sort of name can stand at the cursor.
pub(in crate::check) enum Wanted {
    /// A value or a call.
    Value,
    /// A value or a kind, in a pattern.
    Element,
    /// What follows a value of this type and a dot.
    Member(Ty),
    /// What follows `base.`.
    Inherited,
    Kind,
    Type,
    /// What a test can set.
    Setting,
    /// What an entry of the legend can state.
    StatedField(KindId),
    Mark,
}

impl<'a> Checker<'a> {
    #[inline]
    pub fn note(&mut self, span: Span, note: impl FnOnce() -> Note<'a>) {
        if let Some(notes) = &mut self.notes {
            notes.names.push((span, note()));
        }
    }

    pub fn note_local(&mut self, span: Span, local: LocalId) {
        if let Some(notes) = &mut self.notes {
            notes.names.push((span, Note::Local(self.scope.locals[local.0].clone())));
        }
    }

    /// Notes where each local of the present code is declared.
    pub fn note_locals(&mut self) {
        if let Some(notes) = &mut self.notes {
            let locals = self.scope.locals.iter().filter(|local| local.name != "_");
            notes.names.extend(locals.map(|local| (local.span, Note::Local(local.clone()))));
        }
    }

    /// Notes the names that code gives to the fields of a `tuple`.
    pub fn note_new_fields(&mut self, tuple: &Ty, names: impl Iterator<Item = &'a Name>) {
        if let Some(notes) = &mut self.notes {
            notes.names.extend(names.map(|it| (it.span, Note::NewField(tuple.clone(), &it.text))));
        }
    }

    /// Notes what is in scope, if `name` is the cursor.
    pub fn note_cursor(&mut self, name: &str, wanted: impl FnOnce() -> Wanted) {
        let Some(notes) = self.notes.as_mut().filter(|_| name == CURSOR) else { return };
        let local = |name| match self.scope.meaning(name)? {
            Meaning::Local(local) => Some(self.scope.locals[local.0].clone()),
            Meaning::SeveralPieces(_) => None,
        };
        let mut locals: Vec<_> = self.scope.names().filter_map(local).collect();
        locals.reverse();
        let wanted = match wanted() {
            Wanted::Value if self.scope.in_element => Wanted::Element,
            wanted => wanted,
        };
        notes.cursor = Some(Cursor { wanted, layer: self.scope.layer, locals });
    }

    /// How a declaration was mended, if it has a syntax error.
    pub fn mended(&self, id: DeclarationId) -> Option<&'a Mended> {
        self.notes.as_ref()?.inquiry.recovery.mended(self.layers[id].tree.span)
    }

    /// Leaves the answers with the inquiry, if there is one. This must be the last draft.
    pub fn answer_inquiry(&mut self) {
        let Some(Notes { inquiry, names, cursor }) = self.notes.take() else { return };
        inquiry.mentions.replace(self.mentions(names, inquiry.recovery));
        inquiry.offers.replace(cursor.map(|cursor| self.offers(&cursor)));
    }
}
