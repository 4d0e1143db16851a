//! Where a picture goes: tried before the run, and written after it.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::cli::console::{self, Console};
use crate::cli::files::{self, Draft, folder_of};
use crate::source::{Code, Diagnostic, Result};

pub(super) struct PictureFile {
    pub path: PathBuf,
    pub target: Target,
}

#[derive(PartialEq, Eq)]
pub(super) enum Target {
    /// A regular file, by its canonical path.
    File(PathBuf),
    /// A pipe or a device, which is written to and never replaced.
    Stream,
    StandardOutput,
}

impl PictureFile {
    /// Makes sure that the picture can be written, and leaves no trace.
    pub fn new(path: &Path, extension: &str, console: Console) -> Result<PictureFile> {
        let failure = |error| files::write_failure(path, error);
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let is_named_so = real.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let target = match fs::metadata(path) {
            _ if is_standard_output(path) => claim_standard_output(extension, console)?,
            Ok(old) if old.is_dir() => return Err(failure(io::ErrorKind::IsADirectory.into())),
            Ok(old) if !old.is_file() => Target::Stream,
            // In `--gif acorn.rle` the picture's name was forgotten, and the input must survive that.
            Ok(old) if old.len() > 0 && !is_named_so => {
                let message = format!("cannot write `{}`: it holds something else", path.display());
                let help = format!("only a file whose name ends in `.{extension}` is replaced");
                return Err(Diagnostic::new(Code::File, message).with_help(help));
            }
            _ => Target::File(files::try_replacing(path).map_err(failure)?),
        };
        Ok(PictureFile { path: path.into(), target })
    }

    /// An empty file with no name, on the disk where the picture goes.
    pub fn scratch(&self) -> Result<File> {
        let scratch = match &self.target {
            Target::File(file) => tempfile::tempfile_in(folder_of(file)),
            _ => tempfile::tempfile(),
        };
        scratch.map_err(|error| files::write_failure(&self.path, error))
    }

    /// A stream gets the picture at once, and a file when the draft is committed.
    pub fn write(
        &self,
        picture: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<Draft>> {
        if self.target != Target::StandardOutput {
            return files::write(&self.path, picture);
        }
        files::fill(io::stdout(), picture).map(|()| None).map_err(console::output_failure)
    }
}

fn claim_standard_output(extension: &str, console: Console) -> Result<Target> {
    if !console.json && !io::stdout().is_terminal() {
        console::give_up_standard_output();
        return Ok(Target::StandardOutput);
    }
    let obstacle = if console.json { "`--json` writes there" } else { "it is a terminal" };
    let message = format!("the picture cannot go to standard output: {obstacle}");
    let help = format!("name a file, as in `--{extension} out.{extension}`");
    Err(Diagnostic::new(Code::Usage, message).with_help(help))
}

/// Under any name, such as `/dev/stdout` or the file that it is sent to. `/dev/null` can be shared.
fn is_standard_output(path: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(named), Ok(out)) = (nix::sys::stat::stat(path), nix::sys::stat::fstat(io::stdout()))
        && (named.st_dev, named.st_ino) == (out.st_dev, out.st_ino)
    {
        return path != Path::new("/dev/null");
    }
    path == Path::new("-")
}
