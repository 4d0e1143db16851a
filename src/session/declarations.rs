//! What has been declared so far. A loaded program is one of these: an `extends`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Outcome;
use super::shelf::Shelf;
use crate::check::{self, Checked, Loader};
use crate::ir::{Effects, FunctionId, Program, Type};
use crate::source::{Code, Diagnostic, Result, Source, Sources, Span};
use crate::syntax::tokens::is_word_char;
use crate::syntax::{self, tree};
use crate::world::Value;
use tree::{DeclarationKind as Kind, Key};

#[derive(Clone)]
pub(super) struct Declarations {
    /// The entries that declared something.
    pub sources: Sources,
    /// All but those on the shelf.
    pub list: Vec<Declared>,
    pub shelf: Shelf,
    /// The names whose types depend on their uses.
    pub inferred: Vec<Arc<str>>,
    /// Whether the entry at hand declares values, for which code is run.
    pub declares_values: bool,
    pub bases: Rc<Bases>,
}

#[derive(Clone)]
pub(super) struct Declared {
    pub tree: Rc<tree::Declaration>,
    /// Of a `let` or `var` that took its value when it was typed. Its tree keeps only the type.
    pub taken: Option<(Value, Type)>,
    /// Orders it as first written: a replacement takes the place of what it replaces.
    pub place: Span,
}

/// Reads each extended program once, so that editing its file changes nothing before `:reload`.
pub(super) struct Bases {
    pub loader: Rc<dyn Loader>,
    /// Each after the name that it was asked for by, and who asked.
    loaded: RefCell<Vec<(String, Source, Source)>>,
}

/// A program that has passed the checker.
pub(super) struct Compiled {
    pub program: Rc<Program>,
    pub entry: Option<FunctionId>,
    pub warnings: Vec<Diagnostic>,
    pub inferred: Vec<Arc<str>>,
}

impl Compiled {
    pub fn entry_function(&self) -> FunctionId {
        self.entry.expect("it was checked with an entry")
    }

    pub fn effects(&self) -> &Effects {
        &self.program[self.entry_function()].effects
    }
}

impl Declarations {
    pub fn new(loader: Rc<dyn Loader>) -> Self {
        let bases = Rc::new(Bases { loader, loaded: RefCell::default() });
        let (sources, list, shelf, inferred) = Default::default();
        Self { sources, list, shelf, inferred, declares_values: false, bases }
    }

    /// The same, with nothing on the shelf.
    pub fn whole(&self) -> Self {
        let mut list: Vec<_> = self.list.iter().chain(self.shelf.all()).cloned().collect();
        list.sort_by_key(|each| each.place);
        Self { list, shelf: Shelf::default(), ..self.clone() }
    }

    pub fn forget_bases(&mut self) {
        self.bases = Self::new(self.bases.loader.clone()).bases;
    }

    /// Parses more declarations, which it does not add.
    pub fn parse(&mut self, source: Source) -> Result<Vec<tree::Declaration>> {
        let file = self.sources.add(source);
        let parsed = syntax::parse(file, &self.sources[file].text);
        Ok(parsed.map_err(|error| error.with_sources(&self.sources))?.declarations)
    }

    /// Each of `group` replaces an earlier one of its key. Two within it are left to the checker.
    pub fn add(&mut self, group: &[Declared]) {
        if group.iter().any(|each| matches!(each.tree.kind, Kind::Extends(_))) {
            self.forget_bases();
        }
        self.list.extend(group.iter().filter_map(|new| self.shelf.take(new.name())));
        let mut is_earlier = vec![true; self.list.len()];
        for new in group {
            let mut earlier = self.list.iter().zip(&is_earlier);
            let replaced =
                earlier.position(|(old, &is_earlier)| is_earlier && self.key(old) == self.key(new));
            match replaced {
                Some(index) => {
                    self.list[index] = Declared { place: self.list[index].place, ..new.clone() };
                    is_earlier[index] = false;
                }
                None => self.list.push(new.clone()),
            }
        }
        let spans: Vec<Span> = self.list.iter().map(|each| each.tree.span).collect();
        let has_parts = |whole: Span| spans.iter().filter(|&&span| span == whole).count() > 1;
        self.list.retain(|each| !each.is_unpacked() || has_parts(each.tree.span));
    }

    /// What a replacement has in common with what it replaces: for a level its title,
    /// and for a test all before its `->`.
    fn key<'a>(&'a self, declared: &'a Declared) -> Key<'a> {
        let test = match &declared.tree.kind {
            Kind::Test(test) => test,
            Kind::Level(level) => return Key::Keyword(self.sources.text(level.title.span)),
            _ => return declared.tree.key(),
        };
        let head = self.sources.text(Span { end: test.expected.span.start, ..declared.tree.span });
        Key::Keyword(head.rsplit_once("->").map_or(head, |(given, _)| given))
    }

    /// Checks the declarations as they will stay.
    pub fn commit(&mut self) -> Outcome<Compiled> {
        self.check(None).inspect(|checked| self.inferred = checked.inferred.clone())
    }

    /// What the checker has to say, it says with every declaration in view.
    pub fn check(&self, entry: Option<&tree::Block>) -> Outcome<Compiled> {
        let is_quiet = |it: &Compiled| it.warnings.iter().all(|each| each.kind() == Code::Unused);
        match self.check_needed(entry) {
            Ok(checked) if is_quiet(&checked) => Ok(checked),
            _ if !self.shelf.is_empty() => self.whole().check_needed(entry),
            outcome => outcome,
        }
    }

    /// Takes from the shelf only what the list and the entry need.
    pub fn check_needed(&self, entry: Option<&tree::Block>) -> Outcome<Compiled> {
        let named = self.list.iter().flat_map(|each| each.words(&self.sources));
        let named = named.chain(words(entry.map_or("", |block| self.sources.text(block.span))));
        let is_run = entry.is_some() || self.declares_values;
        let lent = self.shelf.lend(named.collect(), is_run, &self.sources);
        let declarations = self.list.iter().map(|each| &*each.tree).chain(lent).cloned().collect();
        let Checked { program, entry, diagnostics, inferred } = check::check(
            self.sources.clone(),
            &tree::File { declarations },
            check::Stage::Growing(entry),
            &*self.bases,
        );
        let Some(program) = program else { return Err(diagnostics.into()) };
        Ok(Compiled { program: program.into(), entry, warnings: diagnostics, inferred })
    }

    /// The name after `extends`.
    pub fn base_name(&self) -> Option<&str> {
        self.list.iter().find_map(|each| match &each.tree.kind {
            Kind::Extends(name) => Some(name.value.as_str()),
            _ => None,
        })
    }

    /// Every declaration in effect with its text: the typed ones, then those of each base in turn.
    pub fn written(&self) -> Vec<Written> {
        let own =
            self.whole().list.into_iter().map(|each| Written::new(each.tree, &self.sources, false));
        let mut all: Vec<Written> = own.collect();
        for inherited in self.bases.written() {
            // The levels of one file share their key.
            let is_beside =
                |it: &Written| it.is_inherited && it.tree.span.file == inherited.tree.span.file;
            if all.iter().all(|other| other.tree.key() != inherited.tree.key() || is_beside(other))
            {
                all.push(inherited);
            }
        }
        all
    }
}

impl Declared {
    pub fn new(tree: tree::Declaration) -> Self {
        Self { place: tree.span, tree: Rc::new(tree), taken: None }
    }

    /// Or its keyword, if it has none.
    pub fn name(&self) -> &str {
        self.tree.key().name()
    }

    /// Its own name, and all that it may use.
    pub fn words<'a>(&self, sources: &'a Sources) -> impl Iterator<Item = &'a str> + use<'a> {
        words(sources.text(if self.taken.is_some() {
            self.tree.name_span()
        } else {
            self.tree.span
        }))
    }

    /// Whether this is the nameless whole of a `let (a, b)`. Its parts share its span.
    pub fn is_unpacked(&self) -> bool {
        self.name().starts_with('(')
    }

    /// Of a `let` or a `var`.
    pub fn definition(&self) -> Option<&tree::Definition> {
        match &self.tree.kind {
            Kind::Let(definition) | Kind::Var(definition) => Some(definition),
            _ => None,
        }
    }
}

pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|char| !is_word_char(char)).filter(|word| !word.is_empty())
}

/// A declaration as its author wrote it.
pub(crate) struct Written {
    pub tree: Rc<tree::Declaration>,
    pub text: String,
    pub is_inherited: bool,
}

impl Written {
    fn new(tree: Rc<tree::Declaration>, sources: &Sources, is_inherited: bool) -> Self {
        Self { text: sources.text(tree.span).to_owned(), tree, is_inherited }
    }

    pub fn keyword(&self) -> &str {
        &self.tree.keyword.text
    }

    pub fn name(&self) -> Option<&str> {
        self.tree.name().map(|name| name.text.as_str())
    }

    /// A level's title as it is written, in its quotes.
    pub fn title(&self) -> Option<&str> {
        let Kind::Level(level) = &self.tree.kind else { return None };
        let start = (level.title.span.start - self.tree.span.start) as usize;
        Some(&self.text[start..][..level.title.span.bytes().len()])
    }
}

impl Bases {
    /// The program that the session extends, then the base of that, and so on.
    pub fn all(&self) -> Vec<Source> {
        self.loaded.borrow().iter().map(|(.., source)| source.clone()).collect()
    }

    /// Their declarations, but for the tests.
    pub fn written(&self) -> Vec<Written> {
        let (mut sources, mut all) = (Sources::default(), vec![]);
        for base in self.all() {
            let file = sources.add(base);
            let trees = syntax::parse(file, &sources[file].text).unwrap_or_default().declarations;
            all.extend(trees.into_iter().map(|tree| Written::new(tree.into(), &sources, true)));
        }
        all.retain(|each| each.keyword() != "test");
        all
    }

    /// The name of the first that would not be read as it was.
    pub fn changed(&self) -> Option<String> {
        self.loaded.borrow().iter().find_map(|(name, from, source)| {
            let is_same = self.loader.load(name, from).is_ok_and(|now| now.text == source.text);
            (!is_same).then(|| source.name.to_string())
        })
    }
}

impl Loader for Bases {
    fn load(&self, name: &str, from: &Source) -> Result<Source> {
        let mut loaded = self.loaded.borrow_mut();
        if let Some((.., source)) = loaded.iter().find(|it| it.0 == name && it.1.name == from.name)
        {
            return Ok(source.clone());
        }
        let source = self.loader.load(name, from)?;
        loaded.push((name.to_owned(), from.clone(), source.clone()));
        Ok(source)
    }
}
