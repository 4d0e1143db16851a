//! Reads files, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use super::changes;
use super::ending::{self, Duty};
use crate::formats;
use crate::source::limits::{INPUT_SIZE, Limit};
use crate::source::{Code, Diagnostic, Result, Source, escape};

pub(super) const STANDARD_INPUT: &str = "standard input";

/// A file's text, however it was saved.
pub(super) fn read(path: &Path, limit: Limit) -> Result<Source> {
    read_on(Some(1), path, limit)
}

/// [`read`], on at most so many threads.
pub(super) fn read_on(threads: Option<usize>, path: &Path, limit: Limit) -> Result<Source> {
    formats::decode(&path.to_string_lossy(), bytes_on(threads, path, limit)?)
}

/// A file as it is saved.
pub(super) fn bytes_of(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    bytes_on(Some(1), path, limit)
}

fn bytes_on(threads: Option<usize>, path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let name = path.to_string_lossy();
    let read = || {
        let file = File::open(path).map_err(|error| failure(&format!("read `{name}`"), &error))?;
        let size = size_of_file(&file);
        match read_in_parts(&file, limit.check(size, &format!("`{name}`"))?, threads) {
            Some(bytes) => Ok(bytes),
            None => read_all(&name, &file, size, limit),
        }
    };
    match fs::metadata(path) {
        Ok(pipe) if !pipe.is_file() && !pipe.is_dir() => changes::read_once(&name, read),
        _ => changes::follow(path).and_then(|()| read()),
    }
}

/// The names of `./*.grid`, in order. If there is none, the error has this `help`.
pub(super) fn programs_here(help: &str) -> Result<Vec<String>> {
    changes::follow_programs_here()?;
    let entries = fs::read_dir(".").map_err(|error| failure("read this folder", &error))?;
    let files = entries.flatten().filter(|entry| !entry.path().is_dir());
    let mut names: Vec<_> =
        files.map(|file| file.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| changes::is_program(name));
    names.sort();
    if names.is_empty() {
        return Err(
            Diagnostic::new(Code::File, "there is no `.grid` file in this folder").with_help(help)
        );
    }
    Ok(names)
}

/// Clearing and filling memory is most of the time that a large file takes, and threads can share
/// it. `None` if that is not worth it, or if anything is amiss: a plain read will say what.
#[cfg(unix)]
fn read_in_parts(file: &File, size: usize, threads: Option<usize>) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const PART: usize = 2 << 20;
    let read = || {
        let mut bytes = vec![0; size];
        let parts = bytes.par_chunks_mut(PART).enumerate();
        let fill = |(index, part): (usize, &mut [u8])| {
            file.read_exact_at(part, (index * PART) as u64).ok()
        };
        parts.try_for_each(fill)?;
        (file.read_at(&mut [0], size as u64).ok()? == 0).then_some(bytes)
    };
    (size >= 4 * PART).then(|| crate::source::threads::on_threads(threads, read))??
}

#[cfg(not(unix))]
fn read_in_parts(_: &File, _: usize, _: Option<usize>) -> Option<Vec<u8>> {
    None
}

pub(super) fn read_stdin() -> Result<Source> {
    formats::decode(STANDARD_INPUT, bytes_of_stdin(INPUT_SIZE)?)
}

pub(super) fn bytes_of_stdin(limit: Limit) -> Result<Vec<u8>> {
    #[cfg(unix)]
    let size = {
        let descriptor = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
        descriptor.map_or(0, |descriptor| size_of_file(&descriptor.into()))
    };
    #[cfg(not(unix))]
    let size = 0;
    changes::read_once(STANDARD_INPUT, || read_all(STANDARD_INPUT, io::stdin().lock(), size, limit))
}

/// Gives 0 for a pipe.
fn size_of_file(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// With the size known, the bytes are read into their final place.
fn read_all(name: &str, mut stream: impl Read, size: u64, limit: Limit) -> Result<Vec<u8>> {
    let what = format!("`{name}`");
    let mut bytes = Vec::with_capacity(limit.check(size, &what)?);
    let outcome = stream.by_ref().take(limit.most as u64).read_to_end(&mut bytes);
    let excess = match outcome {
        Ok(count) if count == limit.most => stream.read(&mut [0]),
        outcome => outcome.map(|_| 0),
    };
    match excess {
        Ok(0) => Ok(bytes),
        Ok(_) => Err(limit.refusal(&what)),
        Err(error) => Err(failure(&format!("read {what}"), &error)),
    }
}

/// Writes a file in place of any that is there, which stays as it was if that fails.
pub(super) fn replace(path: &Path, content: &[u8]) -> Result<()> {
    write(path, |out| out.write_all(content))?.map_or(Ok(()), Draft::commit)
}

/// Writes a draft, for the caller to commit. A pipe or a device gets the content at once instead.
pub(super) fn write(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Option<Draft>> {
    let write = || match fs::metadata(path) {
        Ok(old) if !old.is_file() => fill(File::create(path)?, content).map(|()| None),
        old => {
            let draft = Draft::new(path, replaceable(path)?)?.filled(content)?;
            if let Ok(old) = old {
                draft.file.as_file().set_permissions(old.permissions())?;
            }
            Ok(Some(draft))
        }
    };
    write().map_err(|error| write_failure(path, error))
}

/// Writes a file, unless there is one already.
pub(super) fn create(path: &Path, content: &[u8]) -> Result<()> {
    let create = || {
        let draft = Draft::new(path, path.into())?.filled(|out| out.write_all(content))?;
        Ok(draft.file.persist_noclobber(path).map(drop)?)
    };
    create().map_err(|error| write_failure(path, error))
}

/// Checks that [`write`] can make or replace a file, and leaves no trace. Gives its canonical path.
pub(super) fn try_replacing(path: &Path) -> io::Result<PathBuf> {
    let target = replaceable(path)?;
    if !target.exists() {
        ending::undisturbed(|| File::create_new(&target).and_then(|_| fs::remove_file(&target)))?;
    }
    Draft::new(path, target.clone())?;
    Ok(fs::canonicalize(folder_of(&target))?.join(target.file_name().unwrap_or_default()))
}

/// The file that `path` leads to, which need not exist yet. So a link stays a link.
fn replaceable(path: &Path) -> io::Result<PathBuf> {
    match (fs::metadata(path), fs::read_link(path)) {
        (Ok(old), _) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        // Among these is a circle of links.
        (Err(error), _) if error.kind() != io::ErrorKind::NotFound => Err(error),
        (_, Ok(next)) => replaceable(&folder_of(path).join(next)),
        (_, Err(_)) => Ok(path.into()),
    }
}

/// A file's new content, beside it under another name. Unless it is committed, it leaves no trace.
pub(super) struct Draft {
    file: NamedTempFile,
    /// What the user calls the file, and where that leads.
    path: PathBuf,
    target: PathBuf,
    _remove: Duty,
}

impl Draft {
    fn new(path: &Path, target: PathBuf) -> io::Result<Draft> {
        ending::undisturbed(|| {
            let create = |name: &Path| File::create_new(name);
            let file =
                tempfile::Builder::new().prefix(".grid").make_in(folder_of(&target), create)?;
            let name = file.path().to_owned();
            let _remove = Duty::new(move |_| _ = fs::remove_file(&name));
            Ok(Draft { file, path: path.into(), target, _remove })
        })
    }

    fn filled(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Draft> {
        fill(self.file.as_file(), content)?;
        self.file.as_file().sync_all().map(|()| self)
    }

    pub fn commit(self) -> Result<()> {
        self.file.persist(self.target).map(drop).map_err(|it| write_failure(&self.path, it.error))
    }
}

/// Writes through a buffer, and flushes it.
pub(super) fn fill(
    sink: impl Write,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(sink);
    content(&mut out).and_then(|()| out.flush())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// How a program in `folder` names `file` in its `extends`. Both paths must be canonical.
pub(super) fn as_seen_from(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let start = match folder.components().count() - shared {
        // No way leads from one drive to another.
        _ if shared == 0 => return file.to_string_lossy().into_owned(),
        0 => vec![Component::CurDir],
        ups => vec![Component::ParentDir; ups],
    };
    let steps = start.into_iter().chain(file.components().skip(shared));
    steps.map(|step| step.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(super) fn write_failure(path: &Path, error: io::Error) -> Diagnostic {
    failure(&format!("write `{}`", path.display()), &error)
}

/// `action` reads on from "cannot".
pub(super) fn failure(action: &str, error: &io::Error) -> Diagnostic {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::AlreadyExists => "it exists already".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    };
    Diagnostic::new(Code::File, format!("cannot {}: {reason}", escape(action)))
}
