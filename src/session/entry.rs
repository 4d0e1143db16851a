//! One entry: its declarations and statements, in the order typed.

use std::rc::Rc;

use foldhash::HashSet;

use super::changes::{Changes, depends_on_moment};
use super::declarations::{Compiled, Declarations, Declared, words};
use super::state::State;
use super::{Audience, Outcome, Refusal, listed, outline, show};
use crate::ir::{GlobalId, Type};
use crate::source::{Code, Diagnostic, FileId, Source};
use crate::syntax::{self, tree};
use crate::vm::Given;
use crate::world::Value;
use tree::{Block, DeclarationKind as Kind, Expr, ExprKind, Item, Key, Statement, StatementKind};

struct Entry<'a> {
    state: &'a mut State,
    audience: &'a mut dyn Audience,
    file: FileId,
    /// The names of what it has replaced.
    replaced: Vec<String>,
    has_declared: bool,
    has_restarted: bool,
    has_moved: bool,
    is_afresh: bool,
}

impl State {
    /// Gives whether the entry changed the declarations or the position.
    pub fn enter(&mut self, source: Source, audience: &mut dyn Audience) -> Outcome<bool> {
        let sources = self.declarations.sources.clone();
        let had_position = self.moment.has_started && self.moment.has_anything();
        let (file, items) = self.parse_entry(source)?;
        self.make_way_for(&items.iter().filter_map(Item::declaration).collect::<Vec<_>>())?;
        let mut entry = Entry {
            state: self,
            audience,
            file,
            replaced: vec![],
            has_declared: false,
            has_restarted: false,
            has_moved: false,
            is_afresh: false,
        };
        entry.run(items)?;
        let Entry { replaced, has_declared, has_restarted, has_moved, is_afresh, .. } = entry;

        let remarks = [
            (!replaced.is_empty()).then(|| format!("replaced {}", listed(&replaced))),
            (has_restarted && had_position && !is_afresh).then(|| "started again".to_owned()),
            is_afresh
                .then(|| "this program takes the place of all earlier declarations".to_owned()),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        if !remarks.is_empty() {
            audience.note(&remarks.join(", and "));
        }
        if !has_declared {
            self.declarations.sources = sources;
        }
        let has_moved = has_moved || has_restarted;
        if has_moved && self.moment.has_started {
            self.show(audience)?;
        }
        Ok(has_declared || has_moved)
    }

    pub fn parse_entry(&mut self, source: Source) -> Outcome<(FileId, Vec<Item>)> {
        let sources = &mut self.declarations.sources;
        let file = sources.add(source);
        let items = syntax::parse_entry(file, &sources[file].text);
        Ok((file, items.map_err(|error| Diagnostic::from(error).with_sources(sources))?))
    }
}

impl Entry<'_> {
    /// Declarations that stand together are checked together, so their order is free.
    fn run(&mut self, items: Vec<Item>) -> Outcome<()> {
        let (mut group, count) = (vec![], items.len());
        for (index, item) in items.into_iter().enumerate() {
            match item {
                Item::Declaration(declaration) => group.push(Declared::new(*declaration)),
                Item::Statement(statement) => {
                    self.declare(std::mem::take(&mut group))?;
                    self.perform(*statement, index + 1 == count)?;
                }
            }
        }
        self.declare(group)
    }

    /// Runs the code that was checked with the session's declarations.
    fn call(&mut self, checked: Compiled) -> Outcome<(Value, Type)> {
        let (entry, program) = (checked.entry_function(), &checked.program);
        let state = &mut *self.state;
        state.carry_to(program.clone());
        let before = (!checked.effects().writes.is_empty()).then(|| state.moment.clone());
        let needs = state.needs(&[entry], &[], false);
        let value = state.operate(needs, self.audience, |machine| machine.call(entry, &[]))?;
        if before.is_some_and(|before| state.moment.differs_from(&before)) {
            (self.has_moved, state.has_left_start) = (true, true);
        }
        Ok((value, program[entry].result.clone()))
    }

    fn perform(&mut self, statement: Statement, is_last: bool) -> Outcome<()> {
        let checked = self.state.declarations.check(Some(&statement.into()))?;
        // Of `step(); step()`, the first `true` is of no interest.
        let is_wanted = is_last || checked.effects().writes.is_empty();
        let (value, ty) = self.call(checked)?;
        if is_wanted && !matches!(ty, Type::Unit | Type::Never) {
            let text = show::value(&value, &ty, &self.state.moment, self.audience.room())?;
            self.audience.show(&text)?;
        }
        Ok(())
    }

    fn declare(&mut self, group: Vec<Declared>) -> Outcome<()> {
        if let [only] = &group[..]
            && let Some(assignment) = self.as_assignment(&only.tree)
        {
            self.perform(assignment, false)?;
            self.audience
                .note("this reads the position, so it assigns the board; it does not declare it");
            return Ok(());
        }
        if let Some(title) = title_of_whole_program(&group) {
            self.begin_afresh(title);
        }
        let is_program = group.iter().any(|each| sets_the_scene(&each.tree.kind));
        let mut waiting = vec![];
        for declared in group {
            match declared.definition().filter(|_| !is_program) {
                Some(definition) if self.takes_value_now(definition, &waiting) => {
                    self.declare_together(std::mem::take(&mut waiting))?;
                    waiting.push(self.take_value(&declared, definition)?);
                }
                _ => waiting.push(declared),
            }
        }
        self.declare_together(waiting)
    }

    /// A pasted program is no variant of what came before. Pasted again, it keeps its input.
    fn begin_afresh(&mut self, title: &str) {
        let state = &mut *self.state;
        if state.declarations.list.is_empty() {
            return;
        }
        if state.moment.program.title.as_deref() != Some(title) {
            (state.given, state.displaced) = (Given::default(), vec![]);
        }
        state.declarations.list.clear();
        state.declarations.forget_bases();
        state.forget_values(Rc::default());
        self.is_afresh = true;
    }

    /// As a declaration, `board = torus(board)` would be a cycle.
    fn as_assignment(&self, declaration: &tree::Declaration) -> Option<Statement> {
        let Kind::Board(value) = &declaration.kind else { return None };
        self.state.moment.program.board?;
        let checked = self.state.declarations.check(Some(&value.clone().into())).ok()?;
        let target = Expr { kind: ExprKind::Name("board".into()), span: declaration.keyword.span };
        let kind = StatementKind::Assign { target, operator: None, value: value.clone() };
        checked.effects().reads.board.then_some(Statement { kind, span: declaration.span })
    }

    /// Whether it would give something else if it were evaluated at the start, or could not be.
    fn takes_value_now(&self, definition: &tree::Definition, waiting: &[Declared]) -> bool {
        let mut trial = self.state.clone();
        trial.declarations.add(waiting);
        let Ok(checked) = trial.declarations.check(Some(&evaluating(definition))) else {
            return false;
        };
        let effects = checked.effects();
        // The whole of a `let (a, b)` is named after its parts.
        let mut earlier =
            words(&definition.name.text).flat_map(|it| checked.program.global_named(it));
        let uses_itself = earlier.any(|id| effects.constants.contains(&id));

        trial.moment.program = checked.program.clone();
        let needs = trial.needs(&[checked.entry_function()], &[], false);
        (depends_on_moment(effects) || effects.prints || uses_itself)
            && trial.lacking_input(&needs).is_none()
    }

    fn take_value(
        &mut self,
        declared: &Declared,
        definition: &tree::Definition,
    ) -> Outcome<Declared> {
        let checked = self.state.declarations.check(Some(&evaluating(definition)))?;
        let (value, ty) = self.call(checked)?;
        let tree = outline::of_value(&declared.tree, &ty, &self.state.program()).into();
        Ok(Declared { tree, taken: Some((value, ty)), place: declared.place })
    }

    fn declare_together(&mut self, group: Vec<Declared>) -> Outcome<()> {
        let Some((first, last)) = group.first().zip(group.last()) else { return Ok(()) };
        let replaced = replaced_by(&group, &self.state.declarations);
        let extends = group.iter().any(|each| matches!(each.tree.kind, Kind::Extends(_)));
        let has_level =
            |all: &[Declared]| all.iter().any(|it| matches!(it.tree.kind, Kind::Level(_)));
        let drops_levels = has_level(&group)
            && !has_level(&self.state.declarations.list)
            && !self.state.program().levels.is_empty();
        self.state.declarations.add(&group);
        let checked = self.state.declarations.commit();
        let Compiled { program, warnings, .. } = checked.map_err(|it| self.blame(it, &replaced))?;

        let is_declared = |name: &str| group.iter().any(|each| each.tree.key() == Key::Value(name));
        let old = self.state.program();
        // Of `:set n=1` and a later `param n = 2`, the later counts.
        let is_outdated = |name: &str| is_declared(name) && old.global_named(name).is_some();
        let State { given, displaced, .. } = &mut *self.state;
        given.settings.retain(|(name, _)| !is_outdated(name) || displaced.contains(name));
        let is_level_edited = self.state.follow_level(&program);
        let mut moment = self.state.moment.carried_to(program.clone());
        let changes = Changes::new(&old, &program, first.tree.span.to(last.tree.span));
        let is_watched = |id: &GlobalId| moment.is_known[id.0] || is_declared(&program[*id].name);
        let watched: Vec<GlobalId> = changes.affected_globals().filter(is_watched).collect();
        if extends || is_level_edited || changes.affect_start() || !moment.has_started {
            self.state.restart(program, self.audience)?;
            self.has_restarted |= self.state.moment.has_started || moment.has_started;
        } else {
            changes.affected_globals().for_each(|id| moment.is_known[id.0] = false);
            self.state.moment = moment;
            self.state.define_kept();
        }
        let evaluated = self.state.evaluate(&watched, self.audience);
        evaluated.map_err(|error| self.blame(error.into(), &replaced))?;

        let is_news = |warning: &&Diagnostic| {
            warning.kind() != Code::Unused && warning.span().is_some_and(|it| it.file == self.file)
        };
        warnings.iter().filter(is_news).for_each(|warning| self.audience.report(warning));
        if drops_levels {
            self.audience.note("typed levels take the place of all the loaded ones");
        }
        self.replaced.extend(replaced);
        (self.has_declared, self.state.run_output) = (true, None);
        Ok(())
    }

    /// Says why an error shows code that was not just typed.
    fn blame(&self, Refusal(errors): Refusal, replaced: &[String]) -> Refusal {
        let explain = |error: Diagnostic| match error.span() {
            Some(span) if span.file != self.file && !replaced.is_empty() => error.with_note(
                format!("replacing {} would break this, so nothing has changed", listed(replaced)),
            ),
            _ => error,
        };
        Refusal(errors.into_iter().map(explain).collect())
    }
}

/// The names in `group` that are declared already, here or in a base.
fn replaced_by(group: &[Declared], declarations: &Declarations) -> Vec<String> {
    let inherited = declarations.bases.written();
    let shelved = group.iter().filter_map(|each| declarations.shelf.get(each.name()));
    let typed = declarations.list.iter().chain(shelved).map(|each| each.tree.key());
    let known: HashSet<_> = typed.chain(inherited.iter().map(|each| each.tree.key())).collect();
    let is_one_of_many = |each: &Declared| matches!(each.tree.kind, Kind::Test(_) | Kind::Level(_));
    let named = group.iter().filter(|each| !each.is_unpacked() && !is_one_of_many(each));
    let keys = named.map(|each| each.tree.key());
    let replaced = keys.filter(|key| known.contains(key));
    replaced.map(|key| key.name().to_owned()).collect()
}

fn title_of_whole_program(group: &[Declared]) -> Option<&str> {
    group.iter().filter(|_| group.len() > 1).find_map(|each| match &each.tree.kind {
        Kind::Puzzle(title) => Some(title.value.as_str()),
        _ => None,
    })
}

/// Among such declarations a `let` is part of a program, and sees the position before `start`.
fn sets_the_scene(kind: &Kind) -> bool {
    use Kind::*;
    matches!(kind, Puzzle(_) | Extends(_) | Input(_) | Board(_) | Piece(_) | Legend(_) | Start(_))
}

fn evaluating(tree::Definition { name, annotation, value, .. }: &tree::Definition) -> Block {
    Block::giving(name, tree::Binding::Name(name.clone()), annotation.clone(), value.clone())
}
