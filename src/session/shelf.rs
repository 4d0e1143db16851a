//! Keeps the cost of an entry from growing with the number of declarations before it.
//!
//! A *helper* is a `let`, `fn` or rule that matters only to code which names it. Before each entry,
//! the helpers that no other kind of declaration leads to are put on the shelf, with their values.
//! The entry is checked and run with the rest, and with the helpers that it names:
//!
//! ```text
//! board = filled(n, n, 0)    stays, and so does `n`
//! let a = 1                  shelved
//! let b = a + 1              shelved, with the value 2
//! b * b                      checked with the board, `n`, and `b` as a mere `int`
//! let a = 5                  `b` names `a`, so everything comes off the shelf
//! ```
//!
//! What code names is taken to be every word of its text, which errs only towards checking more.

use std::rc::Rc;

use foldhash::HashSet;
use rpds::{HashTrieMap, HashTrieSet};

use super::declarations::Declared;
use super::outline;
use crate::ir::{Effects, Program, Type};
use crate::source::Sources;
use crate::syntax::tokens::is_word_char;
use crate::syntax::tree::{Declaration, DeclarationKind as Kind};
use crate::world::Value;

/// Cheap to clone, as each entry works on a copy.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    helpers: HashTrieMap<String, Helper>,
    /// The words of the helpers, less each one's own name.
    named: HashTrieSet<String>,
}

#[derive(Clone)]
struct Helper {
    declared: Declared,
    /// Of a `let` that has been evaluated.
    value: Option<Value>,
    /// Its types without its code, which spares the helpers that it names in turn. That will do for
    /// a `let` with its value, and for a `fn` with no effects where nothing is run.
    outline: Option<Rc<Declaration>>,
}

impl Shelf {
    pub fn is_empty(&self) -> bool {
        self.helpers.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &Declared> {
        self.helpers.values().map(|helper| &helper.declared)
    }

    pub fn get(&self, name: &str) -> Option<&Declared> {
        self.helpers.get(name).map(|helper| &helper.declared)
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.helpers.get(name)?.value.as_ref()
    }

    /// Whether a helper may depend on what `name` means.
    pub fn names(&self, name: &str) -> bool {
        self.named.contains(name)
    }

    pub fn take(&mut self, name: &str) -> Option<Declared> {
        let declared = self.get(name)?.clone();
        self.helpers.remove_mut(name);
        Some(declared)
    }

    pub fn put(&mut self, declared: Declared, effects: &Effects, sources: &Sources) {
        let name = declared.name().to_owned();
        for word in declared.words(sources).filter(|&word| word != name) {
            self.named.insert_mut(word.to_owned());
        }
        let is_pure =
            *effects == Effects { constants: effects.constants.clone(), ..Effects::default() };
        let outline = outline::of_function(&declared.tree).filter(|_| is_pure).map(Rc::new);
        let value = declared.taken.clone().map(|(value, _)| value);
        self.helpers.insert_mut(name, Helper { declared, value, outline });
    }

    /// Keeps the value of the `let` of this name, if that is on the shelf.
    pub fn keep(&mut self, name: &str, value: &Value, ty: &Type, program: &Program) {
        let Some(helper) = self.helpers.get(name) else { return };
        if helper.value.is_some() || helper.declared.definition().is_none() {
            return;
        }
        // The checker reads a `let` that is written out, for its warnings.
        let leads_on = |word| word != name && self.helpers.contains_key(word);
        let outline = helper.declared.words(&program.sources).any(leads_on);
        let outline = outline.then(|| outline::of_value(&helper.declared.tree, ty, program).into());
        let helper =
            Helper { declared: helper.declared.clone(), value: Some(value.clone()), outline };
        self.helpers.insert_mut(name.to_owned(), helper);
    }

    /// The helpers that code with these `words` needs.
    pub fn lend<'a>(
        &'a self,
        mut words: Vec<&'a str>,
        is_run: bool,
        sources: &'a Sources,
    ) -> Vec<&'a Declaration> {
        let (mut lent, mut seen) = (vec![], HashSet::default());
        while let Some(word) = words.pop() {
            let Some(helper) = self.helpers.get(word).filter(|_| seen.insert(word)) else {
                continue;
            };
            let outline = helper.outline.as_ref().filter(|_| helper.value.is_some() || !is_run);
            if outline.is_none() {
                words.extend(helper.declared.words(sources));
            }
            lent.push(&**outline.unwrap_or(&helper.declared.tree));
        }
        lent
    }
}

/// The name of a declaration of a kind that may be a helper.
pub(super) fn helper_name(declaration: &Declaration) -> Option<&str> {
    let name = declaration.name().filter(|name| name.text.chars().all(is_word_char))?;
    matches!(declaration.kind, Kind::Let(_) | Kind::Function(_) | Kind::Rule(_))
        .then_some(&name.text)
}
