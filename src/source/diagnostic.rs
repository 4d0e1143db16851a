//! The one type of every error and warning.

use std::sync::OnceLock;

use super::excerpt::Excerpt;
use super::report::shortened;
use super::{Source, Sources, Span};

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// What kind of thing went wrong. Its name is the `code` that users and `--json` see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    Syntax,
    /// A name that is unknown, or declared twice.
    Name,
    Type,
    /// Code that writes, prints or requires where it may not.
    Effect,
    /// A declaration or pattern that cannot mean anything, such as a dependency cycle.
    Declaration,
    Input,
    /// An error while running, such as an index out of range.
    Run,
    /// The program's own `fail`.
    Fail,
    Limit,
    /// A file that cannot be read or written.
    File,
    /// A setting that names nothing, or has the wrong type.
    Usage,
    Interrupted,
    /// Whoever read the output has gone away.
    ClosedPipe,
    Unused,
    Unreachable,
    /// Valid code that is seldom what was meant.
    Suspicious,
}

/// An error or a warning, with the places in the program or the input that caused it.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(super) Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    pub code: Code,
    pub message: String,
    /// The first is the cause; the others explain it.
    pub labels: Vec<Label>,
    /// Blocks shown as they are below the source: the chain of calls, a piece of the board.
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// See [`Diagnostic::for_no_puzzle`].
    pub is_for_no_puzzle: bool,
    /// The labelled lines, cut out when first shown.
    pub excerpt: OnceLock<Excerpt>,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub span: Span,
    pub text: String,
    /// Filled by [`Diagnostic::with_sources`], so that the diagnostic can outlive the run.
    pub source: Option<Source>,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        let (labels, notes, help, is_for_no_puzzle, excerpt) = Default::default();
        Self(Box::new(Details {
            code,
            message: message.into(),
            labels,
            notes,
            help,
            is_for_no_puzzle,
            excerpt,
        }))
    }

    /// A run-time error. Whoever knows the span attaches it.
    #[cold]
    pub(crate) fn run(message: impl Into<String>) -> Self {
        Self::new(Code::Run, message)
    }

    #[cold]
    pub(crate) fn interrupted() -> Self {
        Self::new(Code::Interrupted, "interrupted")
    }

    /// The error for an input that holds only comments and titles. Among many lines, such a one can
    /// be passed over.
    pub(crate) fn for_no_puzzle(message: &str) -> Self {
        let mut error = Self::new(Code::Input, message);
        error.0.is_for_no_puzzle = true;
        error
    }

    pub(crate) fn is_for_no_puzzle(&self) -> bool {
        self.0.is_for_no_puzzle
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.labels.push(Label { span, text: text.into(), source: None });
        self
    }

    pub(crate) fn at(self, span: Span) -> Self {
        self.label(span, "")
    }

    /// Points at `span` unless something nearer to the cause already has a label.
    pub(crate) fn or_at(self, span: Span) -> Self {
        if self.0.labels.is_empty() { self.at(span) } else { self }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn with_any_help(self, help: Option<impl Into<String>>) -> Self {
        help.into_iter().fold(self, Self::with_help)
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Attaches to each label the source that it is in. Needed before the diagnostic is shown.
    pub(crate) fn with_sources(mut self, sources: &Sources) -> Self {
        for label in self.0.labels.iter_mut().filter(|label| label.source.is_none()) {
            if let Some((source, span)) =
                sources.get(label.span.file).map(|it| it.trace(label.span))
            {
                (label.source, label.span) = (Some(source), span);
            }
        }
        self.0.excerpt.take();
        self
    }

    /// The same, with each label where `place` puts it.
    pub(crate) fn moved(mut self, place: impl Fn(Span) -> Span) -> Self {
        self.0.labels.iter_mut().for_each(|label| label.span = place(label.span));
        self
    }

    /// Each place with its words, the cause first.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Span, &str)> {
        self.0.labels.iter().map(|label| (label.span, &*label.text))
    }

    /// The message, the notes and the help, for a reader who has the source in view.
    pub(crate) fn in_words(&self) -> String {
        let help = self.help().map(|help| format!("help: {help}"));
        let blocks = [&self.0.message].into_iter().chain(&self.0.notes).chain(&help);
        blocks.map(|block| shortened(block)).collect::<Vec<_>>().join("\n")
    }

    /// Whether it has a place, and is ready to be shown.
    pub(crate) fn has_sources(&self) -> bool {
        self.0.labels.first().is_some_and(|label| label.source.is_some())
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    /// True if the program or its input caused this, unlike a limit, Ctrl-C or a closed pipe.
    pub(crate) fn is_the_programs(&self) -> bool {
        matches!(self.0.code, Code::Run | Code::Fail | Code::Input)
    }

    pub(crate) fn span(&self) -> Option<Span> {
        self.0.labels.first().map(|label| label.span)
    }

    pub(crate) fn points_into(&self, source: &Source) -> bool {
        let mut sources = self.0.labels.iter().filter_map(|label| label.source.as_ref());
        sources.any(|labelled| labelled.name == source.name)
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to put it right, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The kind of thing that went wrong, as a word that stays the same between releases: `syntax`,
    /// `type`, `input`, `limit` and so on.
    pub fn code(&self) -> &'static str {
        match self.0.code {
            Code::Syntax => "syntax",
            Code::Name => "name",
            Code::Type => "type",
            Code::Effect => "effect",
            Code::Declaration => "declaration",
            Code::Input => "input",
            Code::Run => "run",
            Code::Fail => "fail",
            Code::Limit => "limit",
            Code::File => "file",
            Code::Usage => "usage",
            Code::Interrupted => "interrupted",
            Code::ClosedPipe => "closed-pipe",
            Code::Unused => "unused",
            Code::Unreachable => "unreachable",
            Code::Suspicious => "suspicious",
        }
    }

    /// Whether this is only a warning, which does not stop a program from running.
    pub fn is_warning(&self) -> bool {
        matches!(self.0.code, Code::Unused | Code::Unreachable | Code::Suspicious)
    }
}
