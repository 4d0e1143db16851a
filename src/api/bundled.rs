//! Finds a bundled program by its name.

use crate::builtins::bundled::{self, PROGRAMS};
use crate::check::Loader;
use crate::source::{Code, Diagnostic, Result, Source, closest};

/// Whether `name` means a file, and not a bundled program.
pub(crate) fn is_path(name: &str) -> bool {
    name.contains(std::path::is_separator) || name.ends_with(".grid")
}

pub(crate) fn bundled_source(name: &str) -> Result<Source> {
    let text = bundled::source(name).ok_or_else(|| {
        let help = match closest(name, PROGRAMS.iter().map(|(name, _)| *name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`grid list` shows them; a file's name has a `/` or ends in `.grid`".into(),
        };
        Diagnostic::new(Code::Name, format!("no bundled program is named `{name}`")).with_help(help)
    })?;
    Ok(Source::new(name, text))
}

/// The library's loader, which reads no files.
pub(crate) struct BundledOnly;

impl Loader for BundledOnly {
    fn load(&self, name: &str, _from: &Source) -> Result<Source> {
        if is_path(name) {
            let message = format!("cannot extend `{name}`: the library reads no files");
            return Err(Diagnostic::new(Code::File, message));
        }
        bundled_source(name)
    }
}
