//! A check for an editor. It goes on past syntax errors, and tells what each name means.
//!
//! The checker takes `notes` as it resolves names, which it does only in a survey. From those of its
//! last draft come the `mentions` of each name, and the `offers` for a name that is being typed.

mod about;
mod mentions;
mod notes;
mod offers;

pub(crate) use about::{About, Role};
pub(crate) use mentions::Mention;
pub(super) use notes::{Inquiry, Note, Notes, Wanted};

use foldhash::HashSet;

use super::extends::{self, Loader};
use super::{Stage, check_layers, extras};
use crate::source::{Code, Diagnostic, FileId, Source, Sources, Span};
use crate::syntax::recovery::Recovery;
use crate::syntax::tokens::tokens;
use crate::syntax::tree;

/// Where this name stands in a text, a survey lists the names that could stand there instead.
pub(crate) const CURSOR: &str = "_cursor_";

/// All its spans are in the texts as they are written, but those of `tree`: see [`Recovery::home`].
pub(crate) struct Survey {
    pub sources: Sources,
    /// The program, its base, the base of that, and so on.
    pub chain: Vec<FileId>,
    /// False if a base cannot be loaded.
    pub has_all_bases: bool,
    pub tree: tree::File,
    pub recovery: Recovery,
    pub diagnostics: Vec<Diagnostic>,
    /// Of the bases too, in order. Where a name has two meanings, the wider comes first.
    pub mentions: Vec<Mention>,
    /// For [`CURSOR`], the nearest first. `None` if no name is looked up there.
    pub offers: Option<Vec<About>>,
}

pub(crate) fn survey(source: Source, loader: &dyn Loader) -> Survey {
    let (mut sources, mut recovery, mut chain) = (Sources::default(), Recovery::default(), vec![]);
    let mut parse = |file, sources: &mut Sources| {
        chain.push(file);
        recovery.parse(file, sources)
    };
    let tree = parse(sources.add(source), &mut sources);
    let loaded =
        extends::load_bases(&tree, &mut sources, loader, |file, sources| Ok(parse(file, sources)));
    let (mut bases, failure) = loaded.map_or_else(|error| (vec![], Some(error)), |it| (it, None));
    extras::give_way(&tree, &mut bases, &sources);

    let inquiry = Inquiry::new(&recovery);
    let checked = check_layers(&sources, &bases, &tree, Stage::Finished, Some(&inquiry));
    let (mentions, offers) = (inquiry.mentions.take(), inquiry.offers.take());
    let has_all_bases = failure.is_none();
    let diagnostics = match failure {
        Some(error) => {
            let is_its_own = error.span().is_none_or(|span| recovery.mended(span).is_none());
            recovery.errors.iter().cloned().chain(is_its_own.then_some(error)).collect()
        }
        None if !recovery.errors.is_empty() => {
            without_echoes(checked.diagnostics, chain[0], &recovery, &sources)
        }
        None if checked.program.is_some() => checked.diagnostics,
        None => {
            let check_on =
                |bases: &[tree::File]| check_layers(&sources, bases, &tree, Stage::Finished, None);
            extras::without(bases, check_on).unwrap_or(checked).diagnostics
        }
    };
    Survey { sources, chain, has_all_bases, tree, recovery, diagnostics, mentions, offers }
}

/// Leaves out what may only follow from a syntax error: all about a mended declaration or inherited
/// code, and that a name is unknown or unused if a broken declaration has it.
fn without_echoes(
    mut diagnostics: Vec<Diagnostic>,
    file: FileId,
    recovery: &Recovery,
    sources: &Sources,
) -> Vec<Diagnostic> {
    let words = |span: Span| tokens(sources.text(span)).map(|token| token.text);
    let in_doubt: HashSet<&str> = recovery.broken.iter().copied().flat_map(words).collect();
    // A broken `extends` leaves every inherited name unknown.
    let lacks_base = in_doubt.contains("extends");
    diagnostics.retain(|each| match (each.kind(), each.span()) {
        (Code::Syntax, _) | (_, None) => true,
        (_, Some(span)) if span.file != file || lacks_base => false,
        (Code::Name | Code::Unused, Some(span)) => !in_doubt.contains(sources.text(span)),
        _ => true,
    });
    diagnostics.into_iter().map(|each| each.moved(|span| recovery.home(span))).collect()
}
