//! Decides, before an entry, what may be on the [shelf](super::shelf).

use foldhash::{HashMap, HashSet};

use super::Outcome;
use super::changes::depends_on_moment;
use super::declarations::{Declared, words};
use super::shelf::helper_name;
use super::state::State;
use crate::syntax::tree::{Declaration, Key};

impl State {
    /// Shelves what an entry that declares `new` cannot affect, and nothing else.
    pub fn make_way_for(&mut self, new: &[&Declaration]) -> Outcome<()> {
        self.declarations.declares_values =
            new.iter().any(|each| matches!(each.key(), Key::Value(_)));
        let names: Option<Vec<&str>> = new.iter().map(|each| helper_name(each)).collect();
        let Some(names) = names else { return self.unshelve() };
        let in_use = self.shelve()?;
        if names.iter().any(|&name| in_use.contains(name) || self.declarations.shelf.names(name)) {
            self.unshelve()?;
        }
        Ok(())
    }

    /// Gives the words of all that stays.
    fn shelve(&mut self) -> Outcome<HashSet<String>> {
        let (before, program) = (self.declarations.clone(), self.program());
        let effects: HashMap<_, _> =
            program.functions.iter().map(|each| (each.span, &each.effects)).collect();
        // Code that names a value such as `[]` may be what decides its type.
        let is_inferred = |word: &str| before.inferred.iter().any(|name| **name == *word);
        let is_helper = |each: &Declared| {
            let Some(effects) = effects.get(&each.tree.name_span()) else { return false };
            let is_timeless = !depends_on_moment(effects) && !effects.prints;
            helper_name(&each.tree).is_some()
                && (is_timeless || each.definition().is_none())
                && before.shelf.get(each.name()).is_none()
                && !each.words(&before.sources).any(is_inferred)
        };

        let bases = before.bases.all();
        let mut open: Vec<&str> = bases.iter().flat_map(|base| words(&base.text)).collect();
        let (mut idle, mut in_use) = (HashMap::default(), HashSet::default());
        for each in &before.list {
            let stays = if is_helper(each) { idle.insert(each.name(), each) } else { Some(each) };
            open.extend(stays.into_iter().flat_map(|it| it.words(&before.sources)));
        }
        while let Some(word) = open.pop() {
            if before.shelf.get(word).is_some() {
                self.unshelve()?;
                return self.shelve();
            }
            open.extend(idle.remove(word).into_iter().flat_map(|it| it.words(&before.sources)));
            in_use.insert(word);
        }

        self.declarations.list.retain(|each| !idle.contains_key(each.name()));
        let shelf = &mut self.declarations.shelf;
        for each in idle.into_values() {
            shelf.put(each.clone(), effects[&each.tree.name_span()], &before.sources);
        }
        for (global, value) in self.moment.known() {
            shelf.keep(&global.name, value, &global.ty, &program);
        }
        Ok(in_use.into_iter().map(str::to_owned).collect())
    }

    fn unshelve(&mut self) -> Outcome<()> {
        if !self.declarations.shelf.is_empty() {
            let whole = self.declarations.whole();
            self.carry_to(whole.check(None)?.program);
            self.declarations = whole;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::api::BundledOnly;
    use crate::session::Workspace;

    #[test]
    fn an_entry_is_checked_without_the_chain_of_helpers_before_it() {
        let mut workspace = Workspace::new(std::rc::Rc::new(BundledOnly), Default::default());
        let mut shown = String::new();
        workspace.enter("let a0 = 0; fn f0() -> int { 0 }", &mut shown).unwrap();
        for (n, m) in (0..30).zip(1..) {
            let function = format!("fn f{m}() -> int {{ f{n}() + a{m} }}");
            for entry in [format!("let a{m} = a{n} + 1"), function, format!("a{m}")] {
                workspace.enter(&entry, &mut shown).unwrap();
                assert!(workspace.program().functions.len() <= 3, "{entry}");
            }
        }
        workspace.enter("f30()", &mut shown).unwrap();
        assert!(shown.ends_with("30\n465\n"));
    }
}
