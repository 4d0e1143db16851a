//! Which declaration a name means, in a program and the bases under it.

use std::ops::Index;

use foldhash::HashMap;

use super::wording::name_error;
use crate::source::{Diagnostic, Result, Span};
use crate::syntax::tree::{self, DeclarationKind as Kind, Key};

/// One program of a chain of variants; the one that extends nothing is 0.
pub(super) type Layer = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DeclarationId(usize);

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub tree: &'a tree::Declaration,
    pub key: Key<'a>,
    pub layer: Layer,
}

#[derive(Default)]
pub(super) struct Layers<'a> {
    declarations: Vec<Declared<'a>>,
    /// The declarations of each key, from the lowest layer up.
    versions: HashMap<Key<'a>, Vec<DeclarationId>>,
    /// As first written: a replacement takes the place of what it replaces.
    keys: Vec<Key<'a>>,
    /// The layer whose inputs are read.
    input_layer: Layer,
    pub top: Layer,
    pub tests: Vec<(&'a tree::Test, Span)>,
    /// Those of the highest layer that has any.
    pub levels: Vec<&'a tree::Level>,
}

impl<'a> Layers<'a> {
    /// Stacks `files`, the lowest first. Also gives an error for whatever one declares twice.
    pub fn new(files: impl Iterator<Item = &'a tree::File>) -> (Self, Vec<Diagnostic>) {
        let mut layers = Layers::default();
        let mut errors = vec![];
        for (layer, file) in files.enumerate() {
            layers.top = layer;
            layers.tests.clear();
            if file.declarations.iter().any(|each| layers.outdates_levels(&each.kind)) {
                layers.levels.clear();
            }
            errors.extend(file.declarations.iter().filter_map(|each| layers.add(each).err()));
        }
        (layers, errors)
    }

    /// The levels of a logic puzzle are made for its rules, and suit no others.
    fn outdates_levels(&self, declaration: &Kind) -> bool {
        match declaration {
            Kind::Level(_) => true,
            Kind::Input(_) | Kind::Board(_) | Kind::Fill(_) | Kind::Win(_) => {
                self.declarations.iter().any(|each| matches!(each.tree.kind, Kind::Fill(_)))
            }
            _ => false,
        }
    }

    fn add(&mut self, tree: &'a tree::Declaration) -> Result<(), Diagnostic> {
        match &tree.kind {
            Kind::Test(test) => {
                self.tests.push((test, tree.span));
                return Ok(());
            }
            Kind::Level(level) => {
                self.levels.push(level);
                return Ok(());
            }
            Kind::Input(_) => self.input_layer = self.top,
            _ => {}
        }
        let key = tree.key();
        let declared = Declared { tree, key, layer: self.top };
        match self.latest(key).map(|id| self[id]) {
            Some(first) if first.layer == self.top => return Err(declared_twice(first, declared)),
            Some(_) => {}
            None => self.keys.push(key),
        }
        self.versions.entry(key).or_default().push(DeclarationId(self.declarations.len()));
        self.declarations.push(declared);
        Ok(())
    }

    /// The declaration that replaces all others of its key.
    pub fn latest(&self, key: Key<'_>) -> Option<DeclarationId> {
        self.versions.get(&key)?.last().copied()
    }

    /// What code in `layer` means by `key`. It does not see the names that its variants add.
    pub fn visible(&self, key: Key<'_>, layer: Layer) -> Option<DeclarationId> {
        let versions = self.versions.get(&key)?;
        versions.last().copied().filter(|_| self[versions[0]].layer <= layer)
    }

    /// What code in `layer` means by `base.key`.
    pub fn below(&self, key: Key<'_>, layer: Layer) -> Option<DeclarationId> {
        self.versions.get(&key)?.iter().copied().rfind(|&id| self[id].layer < layer)
    }

    /// Every declaration as first written, each after those that it replaces.
    pub fn in_order(&self) -> impl Iterator<Item = DeclarationId> {
        self.keys.iter().flat_map(|key| &self.versions[key]).copied()
    }

    pub fn keys_visible(&self, layer: Layer) -> impl Iterator<Item = Key<'a>> {
        self.keys.iter().copied().filter(move |&key| self.visible(key, layer).is_some())
    }

    /// The size of all the declarations' text.
    pub fn bytes(&self) -> usize {
        self.declarations.iter().map(|each| each.tree.span.bytes().len()).sum()
    }

    pub fn is_replaced(&self, id: DeclarationId) -> bool {
        self.latest(self[id].key) != Some(id)
    }

    /// Whether this is an input of a base, where a variant has inputs of its own.
    pub fn is_dropped_input(&self, id: DeclarationId) -> bool {
        matches!(self[id].tree.kind, Kind::Input(_)) && self[id].layer < self.input_layer
    }

    /// The declarations that are checked whether or not anything reaches them.
    pub fn roots(&self) -> Vec<DeclarationId> {
        let current = || self.in_order().filter(|&id| !self.is_replaced(id));
        // What only served an input that is gone must not stand in the variant's way.
        let has_lost_input = current().any(|id| self.is_dropped_input(id));
        let is_optional = |id: DeclarationId| {
            has_lost_input
                && self[id].layer < self.input_layer
                && matches!(self[id].tree.kind, Kind::Let(_) | Kind::Function(_) | Kind::Rule(_))
        };
        current().filter(|&id| !self.is_dropped_input(id) && !is_optional(id)).collect()
    }

    /// The inputs as their own layer writes them.
    pub fn inputs(&self) -> impl Iterator<Item = DeclarationId> {
        let is_read = |&id: &DeclarationId| {
            matches!(self[id].tree.kind, Kind::Input(_)) && !self.is_dropped_input(id)
        };
        (0..self.declarations.len()).map(DeclarationId).filter(is_read)
    }
}

impl<'a> Index<DeclarationId> for Layers<'a> {
    type Output = Declared<'a>;

    fn index(&self, id: DeclarationId) -> &Declared<'a> {
        &self.declarations[id.0]
    }
}

impl<'a> Declared<'a> {
    pub fn name(&self) -> &'a str {
        self.key.name()
    }

    pub fn span(&self) -> Span {
        self.tree.name_span()
    }

    pub fn keyword(&self) -> &'a str {
        &self.tree.keyword.text
    }
}

fn declared_twice(first: Declared<'_>, again: Declared<'_>) -> Diagnostic {
    let help = match again.key {
        Key::Keyword("win" | "lose") => "join the two conditions with `or`",
        Key::Keyword("board") => "to change the board later, assign to it in `start` or `main`",
        Key::Keyword("extends") => "a variant has one base, which may itself extend another",
        Key::Keyword(_) if matches!(again.tree.kind, Kind::Fill(_)) => {
            "a blank has one list of values: join the two, or mark some cells with another blank"
        }
        Key::Keyword(_) => "a program has only one: put the two together",
        Key::Function(_) => {
            "a name means one function, rule or move, whatever its parameters: rename one"
        }
        Key::Value(_) => "rename one",
    };
    name_error(format!("`{}` is declared twice", again.name()))
        .label(again.span(), "declared again")
        .label(first.span(), "first declared here")
        .with_help(help)
}
