//! All that is known of one version of a program and its bases.

use std::ops::Range;

use crate::check::{self, Loader, Mention, Survey};
use crate::source::{Source, Span};
use crate::syntax::tree::{Declaration, DeclarationKind};

pub(crate) struct Analysis {
    pub(super) survey: Survey,
}

/// Some bytes of a program or of one of its bases.
#[derive(Clone)]
pub(crate) struct Place {
    pub source: Source,
    pub bytes: Range<usize>,
}

impl Analysis {
    /// The text may be anything, but its lines must end in `\n`.
    pub fn new(source: Source, loader: &dyn Loader) -> Analysis {
        Analysis { survey: check::survey(source, loader) }
    }

    pub fn source(&self) -> &Source {
        &self.survey.sources[self.survey.chain[0]]
    }

    /// The program, then each base under it.
    pub fn chain(&self) -> impl Iterator<Item = &Source> {
        self.survey.chain.iter().map(|&file| &self.survey.sources[file])
    }

    /// Whether a change to the file of this name may change the analysis.
    pub fn depends_on(&self, name: &str) -> bool {
        !self.survey.has_all_bases || self.chain().any(|source| &*source.name == name)
    }

    pub fn has_errors(&self) -> bool {
        !self.survey.diagnostics.iter().all(|each| each.is_warning())
    }

    /// The keyword of each `test`, in order.
    pub fn tests(&self) -> impl Iterator<Item = Range<usize>> {
        let tests =
            self.declarations().filter(|each| matches!(each.kind, DeclarationKind::Test(_)));
        tests.map(|test| self.bytes(test.keyword.span))
    }

    /// Where the name `at` a byte is declared; for the text of `extends`, the start of the base.
    pub fn definition(&self, at: usize) -> Option<Place> {
        if self.extends().is_some_and(|name| name.contains(&at)) {
            return self.chain().nth(1).map(|base| Place { source: base.clone(), bytes: 0..0 });
        }
        Some(self.place(self.mention_at(at)?.definition?))
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.survey.tree.declarations.iter()
    }

    /// The text that names the base.
    pub(super) fn extends(&self) -> Option<Range<usize>> {
        self.declarations().find_map(|each| match &each.kind {
            DeclarationKind::Extends(name) => Some(self.bytes(name.span)),
            _ => None,
        })
    }

    /// The bytes of a part of one of [`Self::declarations`].
    pub(super) fn bytes(&self, span: Span) -> Range<usize> {
        self.survey.recovery.home(span).bytes()
    }

    pub(super) fn place(&self, span: Span) -> Place {
        Place { source: self.survey.sources[span.file].clone(), bytes: span.bytes() }
    }

    pub(super) fn is_own(&self, span: Span) -> bool {
        span.file == self.survey.chain[0]
    }

    /// The name that a cursor `at` this byte is in, or has just left.
    pub(super) fn mention_at(&self, at: usize) -> Option<&Mention> {
        let all = &self.survey.mentions;
        let before = all.partition_point(|it| self.is_own(it.span) && it.span.bytes().end < at);
        all.get(before).filter(|it| self.is_own(it.span) && it.span.bytes().start <= at)
    }
}
