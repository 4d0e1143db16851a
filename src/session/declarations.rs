//! What has been declared so far. A loaded program is one of these: an `extends`.

use std::cell::RefCell;
use std::rc::Rc;

use super::Outcome;
use crate::check::{self, Checked, Loader};
use crate::ir::{Effects, FunctionId, Program, Type};
use crate::source::{Diagnostic, Result, Source, Sources, Span};
use crate::syntax::{self, tree};
use crate::world::Value;
use tree::{DeclarationKind as Kind, Key};

#[derive(Clone)]
pub(super) struct Declarations {
    /// The entries that declared something.
    pub sources: Sources,
    /// As first written: a replacement takes the place of what it replaces.
    pub list: Vec<Declared>,
    pub bases: Rc<Bases>,
}

#[derive(Clone)]
pub(super) struct Declared {
    pub tree: Rc<tree::Declaration>,
    /// Of a `let` or `var` that took its value when it was typed. Its tree keeps only the type.
    pub taken: Option<(Value, Type)>,
}

/// Reads each extended program once, so that editing its file changes nothing before `:reload`.
pub(super) struct Bases {
    loader: Rc<dyn Loader>,
    /// Each after the name that it was asked for by, and who asked.
    loaded: RefCell<Vec<(String, Source, Source)>>,
}

/// A program that has passed the checker.
pub(super) struct Compiled {
    pub program: Rc<Program>,
    pub entry: Option<FunctionId>,
    pub warnings: Vec<Diagnostic>,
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
        Self { sources: Sources::default(), list: vec![], bases }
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
        let mut is_earlier = vec![true; self.list.len()];
        for new in group {
            let mut earlier = self.list.iter().zip(&is_earlier);
            let replaced =
                earlier.position(|(old, &is_earlier)| is_earlier && self.key(old) == self.key(new));
            match replaced {
                Some(index) => (self.list[index], is_earlier[index]) = (new.clone(), false),
                None => self.list.push(new.clone()),
            }
        }
        let spans: Vec<Span> = self.list.iter().map(|each| each.tree.span).collect();
        let has_parts = |whole: Span| spans.iter().filter(|&&span| span == whole).count() > 1;
        self.list.retain(|each| !each.is_unpacked() || has_parts(each.tree.span));
    }

    /// What a replacement has in common with what it replaces: for a test, all before its `->`.
    fn key<'a>(&'a self, declared: &'a Declared) -> Key<'a> {
        let Kind::Test(test) = &declared.tree.kind else { return declared.tree.key() };
        let head = self.sources.text(Span { end: test.expected.span.start, ..declared.tree.span });
        Key::Keyword(head.rsplit_once("->").map_or(head, |(given, _)| given))
    }

    pub fn check(&self, entry: Option<&tree::Block>) -> Outcome<Compiled> {
        let declarations = self.list.iter().map(|each| (*each.tree).clone()).collect();
        let file = tree::File { declarations };
        let Checked { program, entry, diagnostics } =
            check::check(self.sources.clone(), &file, entry, &*self.bases);
        match program {
            Some(program) => Ok(Compiled { program: program.into(), entry, warnings: diagnostics }),
            None => Err(diagnostics.into()),
        }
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
            self.list.iter().map(|each| Written::new(each.tree.clone(), &self.sources, false));
        let mut all: Vec<Written> = own.collect();
        for inherited in self.bases.written() {
            if all.iter().all(|other| other.tree.key() != inherited.tree.key()) {
                all.push(inherited);
            }
        }
        all
    }
}

impl Declared {
    pub fn new(tree: tree::Declaration) -> Self {
        Self { tree: Rc::new(tree), taken: None }
    }

    /// Whether this is the nameless whole of a `let (a, b)`. Its parts share its span.
    pub fn is_unpacked(&self) -> bool {
        self.tree.name().is_some_and(|name| name.text.starts_with('('))
    }

    /// Of a `let` or a `var`.
    pub fn definition(&self) -> Option<&tree::Definition> {
        match &self.tree.kind {
            Kind::Let(definition) | Kind::Var(definition) => Some(definition),
            _ => None,
        }
    }

    /// The same `let` or `var`, with the type and value of `other`.
    pub fn defined_as(&self, other: &tree::Declaration) -> tree::Declaration {
        let mut tree = (*self.tree).clone();
        if let (Kind::Let(own) | Kind::Var(own), Kind::Let(other)) = (&mut tree.kind, &other.kind) {
            (own.annotation, own.value) = (other.annotation.clone(), other.value.clone());
        }
        tree
    }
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
