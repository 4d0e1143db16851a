//! Under `--watch`: notices when a file that the command has read is changed.
//!
//! Whatever reads a file calls [`follow`] first, so a base or an input is watched without being
//! listed anywhere, and so is one that is missing. Many editors save by renaming a new file over the
//! old, which would end a watch on the file itself, so it is the folder that is watched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::{Condvar, Mutex};

use crate::source::{Code, Diagnostic, Result};

/// A save is several events. It is over when none has come for so long, or else at the latest.
const QUIET: Duration = Duration::from_millis(60);
const LONGEST_SAVE: Duration = Duration::from_secs(1);
/// The most links that are followed, one after another.
const MOST_LINKS: usize = 40;

/// It is set only under `--watch`. Its thread locks `FOLLOWED`, so never use it while holding that.
static WATCHER: OnceLock<Mutex<RecommendedWatcher>> = OnceLock::new();
static FOLLOWED: Mutex<Followed> = Mutex::new(Followed::NOTHING);
static NEWS: Condvar = Condvar::new();
static HAS_CHANGED: AtomicBool = AtomicBool::new(false);
/// What has been read from standard input and from pipes, by name.
static STREAMS: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// All paths are absolute, and have no link among their folders.
struct Followed {
    files: BTreeSet<PathBuf>,
    /// A folder in which every program counts, also a new one.
    programs_in: Option<PathBuf>,
    /// The folders that the system watches for those.
    folders: BTreeSet<PathBuf>,
}

impl Followed {
    const NOTHING: Followed =
        Followed { files: BTreeSet::new(), programs_in: None, folders: BTreeSet::new() };

    fn includes(&self, path: &Path) -> bool {
        let is_program = path.file_name().is_some_and(|name| is_program(&name.to_string_lossy()));
        self.files.iter().any(|file| file.starts_with(path))
            || is_program && path.parent() == self.programs_in.as_deref()
    }
}

/// Whether a file of this name is among `./*.grid`.
pub(super) fn is_program(name: &str) -> bool {
    name.ends_with(".grid") && !name.starts_with('.')
}

pub(super) fn start() -> Result<()> {
    let watcher = notify::recommended_watcher(hear).map_err(|error| failure("files", &error))?;
    WATCHER.get_or_init(|| Mutex::new(watcher));
    Ok(())
}

fn hear(event: notify::Result<Event>) {
    let Ok(event) = event else { return };
    let followed = FOLLOWED.lock();
    let is_ours = event.paths.iter().any(|path| followed.includes(path));
    if event.need_rescan() || is_ours && !matches!(event.kind, EventKind::Access(_)) {
        HAS_CHANGED.store(true, SeqCst);
        NEWS.notify_all();
    }
}

/// Under `--watch`, a change to this file counts from now on; if it is a link, also one to its target.
pub(super) fn follow(path: &Path) -> Result<()> {
    let Some(watcher) = WATCHER.get() else { return Ok(()) };
    let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    for path in std::iter::successors(std::path::absolute(path).ok(), target).take(MOST_LINKS) {
        // Where the folder is missing too, the nearest one around it will tell when it is made.
        let existing = |folder: &Path| {
            Some((folder.canonicalize().ok()?, path.strip_prefix(folder).ok()?.to_owned()))
        };
        if let Some((folder, rest)) = path.ancestors().skip(1).find_map(existing) {
            FOLLOWED.lock().files.insert(folder.join(rest));
            watch(watcher, folder)?;
        }
    }
    Ok(())
}

/// Under `--watch`, a new program in the working folder counts as a change.
pub(super) fn follow_programs_here() -> Result<()> {
    let (Some(watcher), Ok(folder)) = (WATCHER.get(), Path::new(".").canonicalize()) else {
        return Ok(());
    };
    FOLLOWED.lock().programs_in = Some(folder.clone());
    watch(watcher, folder)
}

fn watch(watcher: &Mutex<RecommendedWatcher>, folder: PathBuf) -> Result<()> {
    if !FOLLOWED.lock().folders.insert(folder.clone()) {
        return Ok(());
    }
    let watched = watcher.lock().watch(&folder, RecursiveMode::NonRecursive);
    watched.map_err(|error| failure(&format!("`{}`", folder.display()), &error))
}

/// Reads what can be read only once. Under `--watch` it is kept for the next time.
pub(super) fn read_once(name: &str, read: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    if WATCHER.get().is_none() {
        return read();
    }
    if let Some(bytes) = STREAMS.lock().get(name) {
        return Ok(bytes.clone());
    }
    read().inspect(|bytes| _ = STREAMS.lock().insert(name.to_owned(), bytes.clone()))
}

/// Whether the work in hand is out of date.
pub(super) fn has_come() -> bool {
    HAS_CHANGED.load(SeqCst)
}

/// Waits for a change and for the end of its save. Then no file is followed until it is read again.
pub(super) fn wait() {
    let mut followed = FOLLOWED.lock();
    NEWS.wait_while(&mut followed, |_| !has_come());
    let began = Instant::now();
    while !NEWS.wait_for(&mut followed, QUIET).timed_out() && began.elapsed() < LONGEST_SAVE {}
    let Followed { folders, .. } = std::mem::replace(&mut *followed, Followed::NOTHING);
    HAS_CHANGED.store(false, SeqCst);
    drop(followed);
    if let Some(watcher) = WATCHER.get() {
        // This fails for a folder that has gone, and that is not watched any more.
        folders.iter().for_each(|folder| _ = watcher.lock().unwatch(folder));
    }
}

fn failure(what: &str, error: &notify::Error) -> Diagnostic {
    let reason = match &error.kind {
        notify::ErrorKind::Io(error) => error.kind().to_string(),
        notify::ErrorKind::MaxFilesWatch => "the system allows no more watches".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::new(Code::File, format!("cannot watch {what}: {reason}"))
}
