//! A file for a picture: tried before the run, and written after it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::files::{self, folder_of};
use crate::source::{Code, Diagnostic, Result};

pub(super) struct PictureFile {
    path: PathBuf,
    /// A pipe or a device, which is written to and never replaced.
    is_stream: bool,
}

impl PictureFile {
    /// Makes sure that the file can be written, and leaves no trace.
    pub fn new(path: &Path, extension: &str) -> Result<PictureFile> {
        let old = fs::metadata(path).ok();
        let is_stream = old.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir());
        let file = PictureFile { path: path.into(), is_stream };
        let is_named_so = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let tried = match old {
            _ if is_stream => Ok(()),
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if old.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            // In `--gif acorn.rle` the picture's name was forgotten, and the input must survive that.
            Some(old) if old.len() > 0 && !is_named_so => {
                let message = format!("cannot write `{}`: it holds something else", path.display());
                let help = format!("only a file whose name ends in `.{extension}` is replaced");
                return Err(Diagnostic::new(Code::File, message).with_help(help));
            }
            None if !path.is_symlink() => {
                File::create_new(path).and_then(|_| fs::remove_file(path))
            }
            _ => file.scratch().map(drop),
        };
        tried.map_err(|error| file.failure(error))?;
        Ok(file)
    }

    pub fn is_same_as(&self, other: &PictureFile) -> bool {
        let folder = |file: &PictureFile| fs::canonicalize(folder_of(&file.path)).ok();
        !self.is_stream
            && self.path.file_name() == other.path.file_name()
            && folder(self) == folder(other)
    }

    /// An empty file with no name, on the disk where the picture goes.
    pub fn scratch(&self) -> io::Result<File> {
        if self.is_stream {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(folder_of(&self.path))
        }
    }

    /// The file appears whole or not at all.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        files::replace_with(&self.path, write)
    }

    pub fn failure(&self, error: io::Error) -> Diagnostic {
        files::write_failure(&self.path, &error)
    }
}
