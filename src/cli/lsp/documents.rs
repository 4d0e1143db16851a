//! The texts that the editor has open, which count in place of their files.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use lsp_types::Uri;

use super::paths;
use super::testing::Run;
use crate::api::{bundled_source, is_path};
use crate::check::Loader;
use crate::cli::{files, load};
use crate::editor::{Analysis, Encoding, Lines, with_plain_line_ends};
use crate::source::limits::PROGRAM_SIZE;
use crate::source::{Code, Diagnostic, Result, Source};

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub source: Source,
    pub lines: Lines,
    pub has_crlf: bool,
    /// Its tests, from when it is saved until it or a base is changed.
    pub tests: Option<Run>,
    /// Whether the editor has its diagnostics as they are now.
    pub is_published: bool,
    analysis: OnceCell<Analysis>,
}

pub(super) struct Documents {
    pub encoding: Encoding,
    /// The folders of the editor's workspace.
    pub roots: Vec<PathBuf>,
    /// By name: see `paths`.
    pub open: BTreeMap<String, Document>,
}

impl Documents {
    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.values().find(|it| it.uri == *uri).or_else(|| self.open.get(&paths::name_of(uri)))
    }

    pub fn set(&mut self, uri: Uri, version: i32, text: String, has_crlf: bool) {
        let name =
            self.get(&uri).map_or_else(|| paths::name_of(&uri), |it| it.source.name.to_string());
        let source = Source::new(&name, with_plain_line_ends(text));
        let lines = Lines::new(&source.text, self.encoding);
        let (tests, is_published, analysis) = Default::default();
        let document =
            Document { uri, version, source, lines, has_crlf, tests, is_published, analysis };
        self.forget(&name);
        self.open.insert(name, document);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(name) = self.get(uri).map(|document| document.source.name.clone()) {
            self.open.remove(&*name);
            self.forget(&name);
        }
    }

    /// Forgets all that was worked out from the program of this name.
    pub fn forget(&mut self, name: &str) {
        for document in self.open.values_mut() {
            if document.analysis.get().is_some_and(|analysis| analysis.depends_on(name)) {
                document.analysis.take();
                (document.tests, document.is_published) = (None, false);
            }
        }
    }

    pub fn analysis<'a>(&self, document: &'a Document) -> &'a Analysis {
        document.analysis.get_or_init(|| Analysis::new(document.source.clone(), self))
    }

    /// The other programs that may share a name with `document`: its bases, all that is open, and the
    /// files around it. Only those that have one of the `words` are looked at.
    pub fn family(&self, document: &Document, words: &[&str]) -> Vec<Analysis> {
        let own = &*document.source.name;
        let folder = Path::new(own).parent().filter(|folder| folder.is_absolute());
        let mut names = BTreeSet::from_iter(paths::programs_near(folder, &self.roots));
        names.extend(self.open.keys().cloned());
        let bases = self.analysis(document).chain().map(|source| source.name.to_string());
        names.extend(bases);
        names.remove(own);
        let sources =
            names.iter().filter_map(|name| bundled_source(name).or_else(|_| self.read(name)).ok());
        let candidates = sources.filter(|it| words.iter().any(|word| it.text.contains(word)));
        candidates.map(|source| Analysis::new(source, self)).collect()
    }

    pub fn uri_of(&self, name: &str) -> Option<Uri> {
        self.open.get(name).map(|document| document.uri.clone()).or_else(|| paths::uri_of(name))
    }

    fn read(&self, name: &str) -> Result<Source> {
        if let Some(document) = self.open.get(name) {
            return Ok(document.source.clone());
        }
        let text = match fs::metadata(name) {
            // A pipe or a device may never end, or be the one that the editor speaks through.
            Ok(it) if !it.is_file() && !it.is_dir() => {
                return Err(Diagnostic::new(Code::File, format!("`{name}` is not a plain file")));
            }
            Ok(it) if it.len() <= PROGRAM_SIZE.most as u64 => fs::read_to_string(name).ok(),
            _ => None,
        };
        // UTF-8 is not tidied as it is for a run, so that its columns stay those of the editor.
        let Some(text) = text else { return files::read(Path::new(name), PROGRAM_SIZE) };
        Ok(Source::new(name, with_plain_line_ends(text.trim_start_matches('\u{feff}').into())))
    }
}

impl Loader for Documents {
    fn load(&self, name: &str, from: &Source) -> Result<Source> {
        let folder = Path::new(&*from.name).parent().unwrap_or(Path::new(""));
        let path = folder.join(name);
        match is_path(name).then(|| paths::name_of_file(&path)) {
            Some(name) if self.open.contains_key(&name) || path.exists() => {
                bundled_source(&name).or_else(|_| self.read(&name))
            }
            // It has the best words for what is not there.
            _ => load::Files.load(name, from),
        }
    }
}
