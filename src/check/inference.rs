//! Learns what an empty list or map holds from its uses, later ones too.
//!
//! Only `[]`, `[:]` and a `fail` used as a value have a type that their own text does not tell.
//! Each has an unknown, which outlives a draft of the program. Drafts are made until one learns
//! nothing new, so the last has every type in hand from its first line.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::checker::{Draft, words};
use super::layers::{Key, Layers};
use super::ty::{Ty, Unknown};
use crate::source::{Code, Diagnostic, Sources, Span};

/// A draft is needed for each empty list that waits on a later one. To keep checking linear, they
/// stop once there have been so many, and they have covered so much text.
const ENOUGH_DRAFTS: usize = 16;
const ENOUGH_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Unknowns {
    /// By the expression, and by which of its parts: a map has two.
    all: RefCell<BTreeMap<(Span, usize), Unknown>>,
    /// Nothing more will be learnt: what is still unknown is an `int`.
    closed: Cell<bool>,
    /// The expressions whose unknowns became ints in that way.
    defaulted: RefCell<Vec<Span>>,
}

impl Unknowns {
    pub fn of(&self, span: Span, part: usize) -> Ty {
        let fresh = || Unknown::new(self.closed.get().then_some(Ty::Int).into());
        Ty::Unknown(self.all.borrow_mut().entry((span, part)).or_insert_with(fresh).clone()).known()
    }

    /// Gives the first draft that has no gaps in its types, or one with errors.
    pub fn infer(&self, program_bytes: usize, make_draft: impl Fn() -> Draft) -> Draft {
        self.closed.set(false);
        for drafts in 1.. {
            let learnt_before = self.learnt();
            let draft = make_draft();
            let may_go_on = drafts < ENOUGH_DRAFTS || drafts * program_bytes < ENOUGH_BYTES;
            if self.learnt() > learnt_before && may_go_on {
                continue;
            }
            let is_complete = self.learnt() == learnt_before && self.open().is_empty();
            if is_complete || !draft.errors.is_empty() {
                return draft;
            }
            break;
        }
        let open = self.open();
        self.close();
        let mut draft = make_draft();
        if !draft.errors.is_empty() && !open.is_empty() {
            draft.errors = open.into_iter().map(cannot_tell).collect();
        }
        draft
    }

    /// Explains an `error` on a line of an entry that uses a name which was declared empty, with
    /// no type.
    pub fn explain(&self, error: Diagnostic, layers: &Layers<'_>, sources: &Sources) -> Diagnostic {
        let Some(span) = error.span().filter(|_| error.kind() == Code::Type) else { return error };
        let line =
            sources[span.file].text[..span.end as usize].lines().next_back().unwrap_or_default();
        let is_within = |span: &Span, whole: Span| {
            span.file == whole.file && whole.bytes().contains(&span.bytes().start)
        };
        let used =
            words(line).filter_map(|word| layers.latest(Key::Value(word))).map(|id| layers[id]);
        let mut empty = used.filter(|declared| {
            self.defaulted.borrow().iter().any(|span| is_within(span, declared.tree.span))
        });
        match empty.next() {
            Some(declared) => error.with_help(format!(
                "`{}` was declared empty, so it holds ints: declare it \
                 again with its type, as in `var seen: set[point] = set([])`",
                declared.name()
            )),
            None => error,
        }
    }

    fn learnt(&self) -> usize {
        self.all.borrow().values().filter(|unknown| unknown.borrow().is_some()).count()
    }

    fn open(&self) -> Vec<Span> {
        let all = self.all.borrow();
        all.iter().filter(|(_, unknown)| unknown.borrow().is_none()).map(|(key, _)| key.0).collect()
    }

    fn close(&self) {
        self.closed.set(true);
        self.defaulted.borrow_mut().extend(self.open());
        for unknown in self.all.borrow().values() {
            unknown.borrow_mut().get_or_insert(Ty::Int);
        }
    }
}

fn cannot_tell(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Type, "cannot tell what type of values this holds")
        .label(span, "no use of it tells")
        .with_help("write its type, as in `var path: [point] = []`")
}
