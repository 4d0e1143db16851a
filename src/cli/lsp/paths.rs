//! The protocol knows a program by its URI, and `editor` by a name: the real path of a file, the name of
//! a bundled program, or else the URI itself, as for a text that has never been saved.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::builtins::bundled;
use crate::cli::files;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The most files and folders that are looked at in a search for variants.
const MOST_ENTRIES: usize = 20_000;

pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_ref().strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    Some(match path.strip_prefix('/') {
        Some(on_drive) if cfg!(windows) => on_drive.into(),
        Some(_) => (*path).into(),
        None => format!("//{path}").into(),
    })
}

pub(super) fn name_of(uri: &Uri) -> String {
    path_of(uri).map_or_else(|| uri.to_string(), |path| name_of_file(&path))
}

/// The same by whatever way the file is reached, even if it is not yet saved.
pub(super) fn name_of_file(path: &Path) -> String {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into());
    let stem = real.file_stem().unwrap_or_default().to_string_lossy();
    let is_copy = bundled::source(&stem).is_some()
        && copies().and_then(|folder| folder.canonicalize().ok()).as_deref() == real.parent();
    if is_copy { stem.into() } else { real.to_string_lossy().into() }
}

/// For a bundled program it is that of a copy, which is made now. `None` if that fails.
pub(super) fn uri_of(name: &str) -> Option<Uri> {
    let path = match bundled::source(name) {
        Some(text) => copy(name, text)?.to_string_lossy().into_owned(),
        None => name.into(),
    };
    let path =
        if cfg!(windows) { path.trim_start_matches(r"\\?\").replace('\\', "/") } else { path };
    Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).into())
}

fn copies() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("grid").join("bundled"))
}

/// A file is the one thing that every editor can open. It is read-only, since edits would be ignored.
fn copy(name: &str, text: &str) -> Option<PathBuf> {
    let path = copies()?.join(format!("{name}.grid"));
    if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
        fs::create_dir_all(path.parent()?).ok()?;
        fs::remove_file(&path).ok();
        files::replace(&path, text.as_bytes()).ok()?;
        let mut permissions = fs::metadata(&path).ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}

/// The names of the `.grid` files in `folder`, and in or under `roots`, the shallowest first.
/// Hidden folders and links to folders are not entered.
pub(super) fn programs_near(folder: Option<&Path>, roots: &[PathBuf]) -> Vec<String> {
    let near = folder.map(|folder| (folder.to_owned(), false));
    let mut folders: VecDeque<_> =
        near.into_iter().chain(roots.iter().map(|root| (root.clone(), true))).collect();
    let (mut names, mut entries) = (vec![], 0..MOST_ENTRIES);
    while let Some((folder, is_deep)) = folders.pop_front() {
        for (entry, _) in fs::read_dir(folder).into_iter().flatten().flatten().zip(&mut entries) {
            let name = entry.file_name().to_string_lossy().into_owned();
            match entry.file_type() {
                _ if name.starts_with('.') => {}
                Ok(kind) if kind.is_dir() => folders.extend(is_deep.then(|| (entry.path(), true))),
                _ => names.extend(name.ends_with(".grid").then(|| name_of_file(&entry.path()))),
            }
        }
    }
    names
}
