//! Loads the chain of programs that a variant extends.

use super::wording::invalid;
use crate::source::limits::EXTENDS_DEPTH;
use crate::source::{Diagnostic, FileId, Result, Source, Sources};
use crate::syntax::tree;

/// Finds the programs that `extends` names.
pub(crate) trait Loader {
    /// The bundled program `name` or, if `name` has a `/` or ends in `.grid`, the file at that path
    /// from the folder of `from`. The caller gives an error its span.
    fn load(&self, name: &str, from: &Source) -> Result<Source>;
}

/// The base of `variant`, then the base of that, and so on.
pub(super) fn load_bases(
    variant: &tree::File,
    sources: &mut Sources,
    loader: &dyn Loader,
    mut parse: impl FnMut(FileId, &mut Sources) -> Result<tree::File>,
) -> Result<Vec<tree::File>> {
    let mut bases: Vec<tree::File> = vec![];
    let mut chain: Vec<FileId> = vec![];
    while let Some(name) = base_name(bases.last().unwrap_or(variant)) {
        let span = name.span;
        chain.push(span.file);
        EXTENDS_DEPTH
            .check(chain.len(), "this chain of variants")
            .map_err(|error| error.at(span))?;
        let source =
            loader.load(&name.value, &sources[span.file]).map_err(|error| error.or_at(span))?;
        // One file has many paths, but only one text.
        if let Some(first) = chain.iter().position(|&file| sources[file].text == source.text) {
            return Err(circle(&chain[first..], sources).label(span, "this closes the circle"));
        }
        let file = sources.add(source);
        bases.push(parse(file, sources)?);
    }
    Ok(bases)
}

pub(super) fn base_name(file: &tree::File) -> Option<&tree::Text> {
    file.declarations.iter().find_map(|declaration| match &declaration.kind {
        tree::DeclarationKind::Extends(name) => Some(name),
        _ => None,
    })
}

fn circle(files: &[FileId], sources: &Sources) -> Diagnostic {
    let names: Vec<_> = files.iter().map(|&file| format!("`{}`", sources[file].name)).collect();
    let message = match &names[1..] {
        [] => format!("{} extends itself", names[0]),
        others => format!("{} extends itself, through {}", names[0], others.join(", ")),
    };
    invalid(message).with_help(
        "extend another file, or a bundled program by its bare name: `extends \"robot\"`",
    )
}
