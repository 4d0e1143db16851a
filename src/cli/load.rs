//! Finds and compiles the programs that the command line and `extends` name.

use std::path::{Path, PathBuf};

use super::files;
use super::status::Errors;
use crate::api::{bundled_source, is_path};
use crate::builtins::bundled;
use crate::check::{self, Checked, Loader};
use crate::ir::Program;
use crate::source::limits::PROGRAM_SIZE;
use crate::source::{Code, Diagnostic, Result, Source};

/// Loads from files, and from among the bundled programs.
pub(super) struct Files;

impl Loader for Files {
    fn load(&self, name: &str, from: &Source) -> Result<Source> {
        // A script that is run through a link finds its base beside the real file.
        let from = Path::new(&*from.name);
        let real = from.is_symlink().then(|| from.canonicalize().ok()).flatten();
        let folder = real.as_deref().unwrap_or(from).parent();
        find(name, folder.unwrap_or(Path::new("")))
    }
}

/// The source of a `PROGRAM` argument.
pub(super) fn source(name: &str) -> Result<Source> {
    find(name, Path::new("")).map_err(|error| match error.kind() {
        Code::Name => Diagnostic::new(Code::Usage, error.message())
            .with_help(error.help().unwrap_or_default()),
        _ => error,
    })
}

/// A `PROGRAM` argument, with its errors and warnings.
pub(super) fn checked(name: &str) -> Result<Checked> {
    Ok(check::compile(source(name)?, &Files))
}

/// A `PROGRAM` argument, ready to run. Its warnings are left to `grid check`.
pub(super) fn program(name: &str) -> Result<Program, Errors> {
    let Checked { program, mut diagnostics, .. } = checked(name)?;
    diagnostics.retain(|diagnostic| !diagnostic.is_warning());
    program.ok_or(Errors(diagnostics))
}

fn find(name: &str, folder: &Path) -> Result<Source> {
    if !is_path(name) {
        let mut spellings = [format!("{name}.grid"), name.to_owned()].into_iter();
        return bundled_source(name).map_err(|error| {
            match spellings.find(|file| folder.join(file).is_file()) {
                Some(file) => error.with_help(format!("for the file, write `./{file}`")),
                None => error,
            }
        });
    }
    let path: PathBuf = folder.join(name).components().collect();
    files::read(&path, PROGRAM_SIZE).map_err(|error| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match bundled::source(&stem) {
            Some(_) if !path.exists() => {
                error.with_help(format!("for the bundled program, write just `{stem}`"))
            }
            _ => error,
        }
    })
}
