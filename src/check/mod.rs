//! Extends, names, types and effects: turns a syntax tree into the IR.
//!
//! `extends` and `layers` decide which declaration a name means. A `Checker` then types every
//! declaration and builds its IR, more than once if `inference` has an empty list to learn about.
//! What needs the effects of the whole program is checked last, on the IR.

mod access;
mod alphabet;
mod annotations;
mod appearance;
mod arguments;
mod bindings;
mod blame;
mod calls;
mod cases;
mod checker;
mod comprehensions;
mod constants;
mod control;
mod dead_arms;
mod declarations;
mod discards;
mod elements;
mod expressions;
mod extends;
mod extras;
mod fills;
mod functions;
mod habits;
mod inference;
mod inputs;
mod keys;
mod layers;
mod levels;
mod literals;
mod marks;
mod names;
mod operators;
mod overloads;
mod patterns;
mod places;
mod purity;
mod replacements;
mod rules;
mod schemes;
mod scope;
mod setup;
mod statements;
mod survey;
mod suspicions;
mod ty;
mod typed;
mod unknowns;
mod unused;
mod wording;

pub(crate) use constants::CONSTANTS;
pub(crate) use extends::Loader;
pub(crate) use survey::{About, CURSOR, Mention, Role, Survey, survey};
pub(crate) use ty::type_name;

use std::sync::Arc;

use crate::analysis::infer_effects;
use crate::ir::{FunctionId, Program};
use crate::source::limits::{Limit, REPORT_LENGTH};
use crate::source::{Code, Diagnostic, Source, Sources};
use crate::syntax::{self, tree};
use checker::Checker;
use inference::infer;
use layers::Layers;
use survey::Inquiry;
use unknowns::Unknowns;

/// Explaining an error may look at the whole program, so a flood of them is not explained.
const MOST_EXPLAINED: usize = 100;

#[derive(Default)]
pub(crate) struct Checked {
    /// Present if there is no error.
    pub program: Option<Program>,
    /// The function of the entry given to [`check`], if there is no error.
    pub entry: Option<FunctionId>,
    /// The first syntax error, or else every error and warning, ready to be shown.
    pub diagnostics: Vec<Diagnostic>,
    /// The names whose types depend on their uses, such as that of `var seen = []`.
    pub inferred: Vec<Arc<str>>,
}

/// Whether more declarations may still come.
#[derive(Clone, Copy)]
pub(crate) enum Stage<'a> {
    Finished,
    /// In the REPL. An entry is checked as one more function, which gives the value of its last
    /// expression.
    Growing(Option<&'a tree::Block>),
}

/// Parses and checks a program and those that it extends.
pub(crate) fn compile(source: Source, loader: &dyn Loader) -> Checked {
    let mut sources = Sources::default();
    let file = sources.add(source);
    match syntax::parse(file, &sources[file].text) {
        Ok(tree) => check(sources, &tree, Stage::Finished, loader),
        Err(error) => Checked::refused(vec![error], &sources),
    }
}

/// Checks a parsed program, whose spans point into `sources`.
pub(crate) fn check(
    mut sources: Sources,
    file: &tree::File,
    stage: Stage,
    loader: &dyn Loader,
) -> Checked {
    let parse = |file, sources: &mut Sources| syntax::parse(file, &sources[file].text);
    let mut bases = match extends::load_bases(file, &mut sources, loader, parse) {
        Ok(bases) => bases,
        Err(error) => return Checked::refused(vec![error], &sources),
    };
    extras::give_way(file, &mut bases, &sources);
    let check_on = |bases: &[tree::File]| check_layers(&sources, bases, file, stage, None);
    let checked = check_on(&bases);
    if checked.program.is_some() {
        checked
    } else {
        extras::without(bases, check_on).unwrap_or(checked)
    }
}

fn check_layers(
    sources: &Sources,
    bases: &[tree::File],
    file: &tree::File,
    stage: Stage,
    inquiry: Option<&Inquiry>,
) -> Checked {
    let entry = if let Stage::Growing(entry) = stage { entry } else { None };
    let files = || bases.iter().rev().chain([file]);
    let (layers, mut diagnostics) = Layers::new(files());
    let unknowns = Unknowns::default();
    // An entry must not decide the type of a `var` that outlives it.
    let mut draft = infer(&layers, sources, &unknowns, None, inquiry);
    draft.answer_inquiry();
    if entry.is_some() && draft.faults.is_empty() {
        draft = infer(&layers, sources, &unknowns, entry, None);
        let blame =
            |fault| blame::blame_empty(fault, &unknowns.defaulted.borrow(), &layers, sources);
        draft.faults = draft.faults.into_iter().map(blame).collect();
    }
    let unused = draft.unused();
    let Checker { mut program, entry, faults, .. } = draft;
    diagnostics.extend(blame::blame_replacements(faults, &layers, &program, |layer| {
        infer(&Layers::new(files().take(layer)).0, sources, &Unknowns::default(), None, None)
            .program
    }));

    let is_whole = diagnostics.is_empty();
    infer_effects(&mut program);
    let misuses = fills::check(&layers, &program, stage);
    let is_news = |error: &Diagnostic| {
        error.places().all(|(place, _)| misuses.iter().all(|it| it.span() != Some(place)))
    };
    diagnostics.extend(purity::check(&program).into_iter().filter(is_news));
    diagnostics.extend(misuses);
    diagnostics.extend(discards::check(&program, is_whole));
    diagnostics.extend(keys::check(&program));
    diagnostics.extend(setup::put_in_order(&mut program));
    diagnostics.extend(suspicions::check(&program, file, entry));
    if entry.is_none() {
        diagnostics.extend(unused);
        diagnostics.extend(levels::unread(&layers));
        diagnostics.extend(dead_arms::check(&program, file));
    }
    if !diagnostics.iter().all(Diagnostic::is_warning) {
        return Checked::refused(diagnostics, sources);
    }
    let diagnostics = in_reading_order(diagnostics, sources);
    Checked { program: Some(program), entry, diagnostics, inferred: unknowns.inferred.take() }
}

impl Checked {
    fn refused(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Self {
        Self { diagnostics: in_reading_order(diagnostics, sources), ..Self::default() }
    }
}

/// Errors, then warnings, each once: a rule's `along` is checked again for every arm.
fn in_reading_order(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|each| (each.is_warning(), each.span()));
    diagnostics.dedup_by(|a, b| a.span() == b.span() && a.message() == b.message());
    if let Some(next) = diagnostics.get(REPORT_LENGTH.most) {
        let (more, Limit { name, most, .. }) =
            (diagnostics.len() - REPORT_LENGTH.most, REPORT_LENGTH);
        let code = if next.is_warning() { next.kind() } else { Code::Limit };
        diagnostics.truncate(most);
        diagnostics.push(Diagnostic::new(
            code,
            format!("{more} more are not shown: the {name} limit is {most}"),
        ));
    }
    diagnostics.into_iter().map(|each| each.with_sources(sources)).collect()
}
