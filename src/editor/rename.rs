//! Gives a thing another name, unless that would change what any program of its family means.

use std::ops::Range;

use super::analysis::{Analysis, Place};
use super::references::references;
use crate::builtins::bundled;
use crate::check::Loader;
use crate::source::{Code, Diagnostic, Result, Source, escape};
use crate::syntax::{self, tree};

impl Analysis {
    /// The name `at` a byte.
    pub fn renamed_at(&self, at: usize) -> Result<Range<usize>> {
        let places = renamed_places(self, at, &[])?;
        let is_here = |it: &Place| it.source.name == self.source().name && it.bytes.end >= at;
        Ok(places.into_iter().find(is_here).map_or(at..at, |place| place.bytes))
    }
}

/// Where to write `name`, in order to rename what is `at` a byte of `analysis`.
pub(crate) fn rename(
    analysis: &Analysis,
    at: usize,
    name: &str,
    others: &[Analysis],
    loader: &dyn Loader,
) -> Result<Vec<Place>> {
    let places = renamed_places(analysis, at, others)?;
    if !is_name(name) {
        return Err(refusal(format!("`{}` cannot be a name", escape(name))));
    }
    let renamed = Renamed { places: &places, name, loader };
    let is_touched = |source: &Source| places.iter().any(|it| it.source.name == source.name);
    for before in [analysis].into_iter().chain(others).filter(|it| it.chain().any(is_touched)) {
        let file = escape(&before.source().name);
        if !before.survey.recovery.errors.is_empty() {
            return Err(refusal(format!(
                "`{file}` has a syntax error, which may hide a use of it"
            )));
        }
        let after = Analysis::new(renamed.edit(before.source()), &renamed);
        let new_error = errors(&after).nth(errors(before).count()).and(errors(&after).next());
        if let Some(error) = new_error {
            return Err(refusal(format!("that would break `{file}`: {error}")));
        }
        if symbols(before) != symbols(&after) {
            return Err(refusal(format!("`{name}` already means something else in `{file}`")));
        }
    }
    Ok(places)
}

fn renamed_places(analysis: &Analysis, at: usize, others: &[Analysis]) -> Result<Vec<Place>> {
    let found = references(analysis, at, others);
    let Some((_, first)) = found.first() else {
        return Err(refusal("there is no name here".into()));
    };
    let name = &first.about.name;
    let is_bundled = |place: &&Place| bundled::source(&place.source.name).is_some();
    if found
        .iter()
        .any(|(_, it)| it.about.is_keyword || it.about.is_built_in || it.definition.is_none())
    {
        Err(refusal(format!("`{name}` is part of the language, and cannot be renamed")))
    } else if let Some(place) = found.iter().map(|(place, _)| place).find(is_bundled) {
        let base = &place.source.name;
        Err(refusal(format!("`{name}` belongs to the bundled `{base}`, which cannot be changed")))
    } else {
        Ok(found.into_iter().map(|(place, _)| place).collect())
    }
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::new(Code::Name, message)
}

fn is_name(word: &str) -> bool {
    let parsed = syntax::parse(Default::default(), &format!("piece {word}")).unwrap_or_default();
    parsed.declarations.first().and_then(tree::Declaration::name).is_some_and(|it| it.text == word)
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis.survey.diagnostics.iter().filter(|each| !each.is_warning())
}

/// Which mentions mean the same.
fn symbols(analysis: &Analysis) -> Vec<usize> {
    analysis.survey.mentions.iter().map(|mention| mention.symbol).collect()
}

/// The files as they will be.
struct Renamed<'a> {
    places: &'a [Place],
    name: &'a str,
    loader: &'a dyn Loader,
}

impl Renamed<'_> {
    fn edit(&self, source: &Source) -> Source {
        let (mut text, mut done) = (String::new(), 0);
        for place in self.places.iter().filter(|it| it.source.name == source.name) {
            text.extend([&source.text[done..place.bytes.start], self.name]);
            done = place.bytes.end;
        }
        Source::new(&source.name, text + &source.text[done..])
    }
}

impl Loader for Renamed<'_> {
    fn load(&self, name: &str, from: &Source) -> Result<Source> {
        self.loader.load(name, from).map(|source| self.edit(&source))
    }
}
