//! Warns of arms and cases that can never match.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

use super::alphabet::Alphabet;
use super::literals;
use crate::ir::{
    Arm, Case, CellTest, Element, Expr, ExprKind, Item, Occupant, Pattern, PatternForm, Program,
};
use crate::source::{Code, Diagnostic};
use crate::syntax::tree;

/// Keeps the work linear: an arm is compared with no more than so many of those before it.
const MOST_COMPARED: usize = 64;
/// A range of more values is taken to have one that the board can hold.
const MOST_VALUES: usize = 256;

/// Inherited arms are left alone: a variant often makes them idle on purpose.
pub(super) fn check(program: &Program, file: &tree::File) -> Vec<Diagnostic> {
    let own: HashSet<_> = file.declarations.iter().map(|each| each.span.file).collect();
    let alphabet = Alphabet::of(program);
    let mut warnings = vec![];
    for function in &program.functions {
        function.body.traverse(&mut |expr| {
            let never = |element| impossible(element, &alphabet, program);
            let patterns = expr.patterns();
            warnings.extend(patterns.iter().filter_map(|it| it.elements().iter().find_map(never)));
            match &expr.kind {
                ExprKind::Rule(arms) => {
                    let wins = |a: usize, b: usize| always_claims_first(&arms[a], &arms[b]);
                    warnings.extend(overtaken(&patterns, wins, program));
                }
                ExprKind::Score(_) => {
                    let wins = |a: usize, b: usize| same_pieces(patterns[a], patterns[b]);
                    warnings.extend(overtaken(&patterns, wins, program));
                }
                ExprKind::Match { cases, .. } => warnings.extend(dead_cases(cases)),
                _ => {}
            }
        });
    }
    warnings.retain(|warning| warning.span().is_some_and(|span| own.contains(&span.file)));
    warnings
}

fn impossible(element: &Element, alphabet: &Alphabet<'_>, program: &Program) -> Option<Diagnostic> {
    if let Some(kind) =
        element.kind().filter(|kind| element.absent.contains(kind) && element.run != Some(0))
    {
        let name = &program[kind].name;
        let warning = Diagnostic::new(Code::Unreachable, "this pattern can never match")
            .label(element.span, format!("a {name} stands here, so there is one"));
        let help =
            format!("for one that is alone, use a guard: `if len(every {name} at here) == 1`");
        return Some(warning.with_help(help));
    }
    let CellTest::Values { values, negated: false, void: false } = &element.cell else {
        return None;
    };
    let values = cells(values, program).filter(|_| element.run != Some(0))?;
    let mut absence = None;
    for (count, value) in values.into_iter().flatten().enumerate() {
        absence = Some(alphabet.absence(value).filter(|_| count < MOST_VALUES)?);
    }
    let warning = Diagnostic::new(Code::Unreachable, "this pattern can never match");
    Some(match absence {
        None => warning
            .label(element.span, "no value fits this")
            .with_help("`a..b` leaves `b` out, and `a..=b` takes it in"),
        Some((cause, label, help)) => {
            warning.label(element.span, "no cell holds this").label(cause, label).with_help(help)
        }
    })
}

fn cells(values: &[Expr], program: &Program) -> Option<Vec<RangeInclusive<i64>>> {
    let ranges: Option<Vec<_>> =
        values.iter().map(|value| literals::ranges(value, program)).collect();
    Some(ranges?.concat())
}

/// The arms whose every match is also one of an earlier arm, which `wins` over them.
fn overtaken(
    arms: &[&Pattern],
    wins: impl Fn(usize, usize) -> bool,
    program: &Program,
) -> Vec<Diagnostic> {
    let warning = |arm: usize| {
        let mut before = arm.saturating_sub(MOST_COMPARED)..arm;
        let first = before.find(|&it| covers(arms[it], arms[arm], program) && wins(it, arm))?;
        let message = "this arm can never fire: an earlier one takes all its matches";
        let warning = Diagnostic::new(Code::Unreachable, message)
            .label(arms[arm].span, "never reached")
            .label(arms[first].span, "this matches first")
            .with_help("put the more particular arm first, or give the earlier one a guard");
        Some(warning)
    };
    (0..arms.len()).filter_map(warning).collect()
}

/// Whether `wide` matches wherever `narrow` does.
fn covers(wide: &Pattern, narrow: &Pattern, program: &Program) -> bool {
    let PatternForm::Elements { elements: wides, width } = &wide.form else { return false };
    let PatternForm::Elements { elements: narrows, width: other } = &narrow.form else {
        return false;
    };
    let is_same = |a: Option<&Expr>, b: Option<&Expr>| {
        let text = |expr: &Expr| program.sources.text(expr.span);
        let is_plain = |expr: &Expr| {
            expr.search(|part| matches!(part.kind, ExprKind::Call(..) | ExprKind::Intrinsic(..)))
                .is_none()
        };
        a.map(text) == b.map(text) && a.is_none_or(is_plain)
    };
    wide.guard.is_none()
        && (wides.len(), width) == (narrows.len(), other)
        && wides.iter().zip(narrows).all(|(wide, narrow)| element_covers(wide, narrow, program))
        && (wide.at.is_none() || is_same(wide.at.as_ref(), narrow.at.as_ref()))
        && is_same(wide.along.expr(), narrow.along.expr())
}

fn element_covers(wide: &Element, narrow: &Element, program: &Program) -> bool {
    let cell_covers = || match (&wide.cell, &narrow.cell) {
        (CellTest::Anywhere, _) => Some(true),
        (_, CellTest::Anywhere)
        | (CellTest::Values { void: false, .. }, CellTest::Values { void: true, .. }) => {
            Some(false)
        }
        (CellTest::Values { values, negated: true, .. }, _) if values.is_empty() => Some(true),
        (
            CellTest::Values { values: wides, negated: outside, .. },
            CellTest::Values { values: narrows, negated, .. },
        ) => {
            let (wides, narrows) = (cells(wides, program)?, cells(narrows, program)?);
            let overlap = |a: &RangeInclusive<i64>, b: &RangeInclusive<i64>| {
                a.start() <= b.end() && b.start() <= a.end()
            };
            Some(match (outside, negated) {
                _ if wides.len().max(narrows.len()) > MOST_COMPARED => false,
                (false, false) => includes(&wides, &narrows),
                (true, true) => includes(&narrows, &wides),
                (true, false) => !wides.iter().any(|a| narrows.iter().any(|b| overlap(a, b))),
                (false, true) => false,
            })
        }
    };
    wide.run.is_none()
        && narrow.run.is_none()
        && (wide.occupant == Occupant::Any || wide.occupant == narrow.occupant)
        && (narrow.occupant == Occupant::None
            || wide.absent.iter().all(|kind| narrow.absent.contains(kind)))
        && cell_covers() == Some(true)
}

fn includes(wides: &[RangeInclusive<i64>], narrows: &[RangeInclusive<i64>]) -> bool {
    narrows.iter().all(|narrow| {
        wides.iter().any(|wide| wide.contains(narrow.start()) && wide.contains(narrow.end()))
    })
}

fn same_pieces(a: &Pattern, b: &Pattern) -> bool {
    a.elements().iter().map(Element::kind).eq(b.elements().iter().map(Element::kind))
}

/// Whether `later` needs all that `first` does, so that it is dropped if `first` is taken or
/// dropped.
fn always_claims_first(first: &Arm, later: &Arm) -> bool {
    let needs = |arm: &Arm| {
        let is_written = |index: usize| {
            !matches!(arm.items().get(index), None | Some(Item::Keep))
                || matches!(arm.items(), [Item::Text(_)])
        };
        let elements = arm.pattern.elements().iter().enumerate();
        let mut needs: Vec<[bool; 2]> = elements
            .map(|(index, element)| [is_written(index), element.kind().is_some()])
            .collect();
        needs[0][0] |= !needs.as_flattened().contains(&true);
        needs
    };
    let (first, later) = (needs(first).concat(), needs(later).concat());
    first.into_iter().zip(later).all(|(first, later)| !first || later)
}

fn dead_cases(cases: &[(Case, Expr)]) -> Vec<Diagnostic> {
    let mut seen = HashMap::default();
    let (mut warnings, mut catch_all) = (vec![], None);
    let warning = |span, why| {
        Diagnostic::new(Code::Unreachable, format!("this case can never match: {why}"))
            .label(span, "never reached")
    };
    for (case, body) in cases {
        if let Some(first) = catch_all {
            let warning =
                warning(body.span, "`_` comes before it").label(first, "this takes all the rest");
            warnings.push(warning.with_help("put `_` last"));
            continue;
        }
        let choices = if let Case::Either(all) = case { all } else { std::slice::from_ref(case) };
        for choice in choices {
            let (value, span) = match choice {
                Case::Equal(Expr { kind: ExprKind::Scalar(int), span, .. }) => ((*int, ""), *span),
                Case::Equal(Expr { kind: ExprKind::Text(text), span, .. }) => ((0, &**text), *span),
                Case::Any => {
                    catch_all = Some(body.span);
                    continue;
                }
                _ => continue,
            };
            warnings.extend(seen.insert(value, span).map(|first| {
                warning(span, "an earlier one has the same value")
                    .label(first, "this matches first")
                    .with_help("remove it, or correct its value")
            }));
        }
    }
    warnings
}
