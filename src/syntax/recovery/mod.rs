//! Reads a program that has syntax errors, for an editor.
//!
//! The text is split into declarations, and the grammar is tried on each. One that it refuses gives an
//! error, and is *mended*: changed until the grammar takes it. So
//!
//! ```text
//! fn cost(p: point) -> int { abs(p.x +
//! ```
//!
//! is read as `fn cost(p: point) -> int { abs(p.x + _missing_ ) }`, which still declares `cost`.

mod mend;
mod split;
mod words;

pub(crate) use mend::MISSING;
pub(crate) use split::declarations;
pub(crate) use words::words_after;

use super::parse;
use super::tree::File;
use crate::source::limits::{PROGRAM_SIZE, REPORT_LENGTH};
use crate::source::{Diagnostic, FileId, Source, Sources, Span};
use mend::Mender;

/// What was wrong with the files that have been read.
#[derive(Default)]
pub(crate) struct Recovery {
    /// One for each broken declaration.
    pub errors: Vec<Diagnostic>,
    /// The declarations that do not parse.
    pub broken: Vec<Span>,
    mended: Vec<Mended>,
}

/// A mended declaration. It may be longer than it was, so its text is a source of its own.
pub(crate) struct Mended {
    file: FileId,
    /// The part of the program that it begins with, byte for byte.
    home: Span,
    /// Whether the error comes after its first `{`, so that its parameters can be trusted.
    pub has_whole_heading: bool,
}

impl Recovery {
    /// Gives every declaration of `file` that parses or can be mended.
    pub fn parse(&mut self, file: FileId, sources: &mut Sources) -> File {
        let Source { name, text, .. } = sources[file].clone();
        let first_error = match parse(file, &text) {
            Ok(tree) => return tree,
            Err(error) => error,
        };
        let errors_before = self.errors.len();
        let (mut sound, mut all, mut mender) = (String::clone(&text), vec![], Mender::default());
        let parts = if text.len() > PROGRAM_SIZE.most { vec![] } else { declarations(&text) };
        for bytes in parts {
            let written = &text[bytes.clone()];
            let Err(error) = parse(file, written) else { continue };
            let home = Span::new(file, bytes.clone());
            let before_error = &written[..error.span().map_or(0, |span| span.end as usize)];
            self.errors.push(error.moved(|span| moved_to(home, span)));
            self.broken.push(home);
            if self.errors.len() > REPORT_LENGTH.most {
                return File::default();
            }
            sound.replace_range(bytes.clone(), &" ".repeat(bytes.len()));

            let Some((mended, kept)) = mender.mend(written) else { continue };
            let file = sources.add(Source::new(&name, mended));
            all.extend(parse(file, &sources[file].text).unwrap_or_default().declarations);
            let home = Span { end: home.start + kept as u32, ..home };
            self.mended.push(Mended { file, home, has_whole_heading: before_error.contains('{') });
        }
        match parse(file, &sound) {
            Ok(tree) => all.extend(tree.declarations),
            Err(_) if self.errors.len() == errors_before => self.errors.push(first_error),
            Err(error) => self.errors.push(error),
        }
        all.sort_by_key(|declaration| self.home(declaration.span).start);
        File { declarations: all }
    }

    /// The mended declaration that `span` is in.
    pub fn mended(&self, span: Span) -> Option<&Mended> {
        self.mended.iter().find(|mended| mended.file == span.file)
    }

    /// Where `span` is in the program as it is written.
    pub fn home(&self, span: Span) -> Span {
        self.mended(span).map_or(span, |mended| moved_to(mended.home, span))
    }
}

/// `span` counts from the start of `home`, and may go beyond its end.
fn moved_to(home: Span, span: Span) -> Span {
    let [start, end] = [span.start, span.end].map(|at| (home.start + at).min(home.end));
    Span { start, end, ..home }
}
