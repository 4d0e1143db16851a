//! Rules and `score`: their arms, inherited ones too, and replacements.

use super::checker::Checker;
use super::layers::{DeclarationId, Layer};
use super::names::no_base;
use super::patterns::Course;
use super::places::void_is_written;
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::{invalid, name_error, type_error};
use crate::ir::{Arm, Element, ExprKind, Item, Pattern, PatternForm, Replacement, ScoreArm};
use crate::source::{Diagnostic, Span, plural};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Line};

impl<'a> Checker<'a> {
    /// The lines of a declaration, each with its layer, and with those inherited for each `base`.
    pub fn lines<T>(
        &mut self,
        id: DeclarationId,
        lines_of: fn(&'a Declaration) -> Option<&'a Vec<Line<T>>>,
    ) -> Vec<(Layer, &'a T)> {
        let declared = self.layers[id];
        let (mut all, mut first_base) = (vec![], None);
        for line in lines_of(&declared.tree.kind).into_iter().flatten() {
            let span = match line {
                Line::Own(line) => {
                    all.push((declared.layer, line));
                    continue;
                }
                Line::Base(span) => *span,
            };
            let below = self.layers.below(declared.key, declared.layer);
            let below = below.filter(|&id| lines_of(&self.layers[id].tree.kind).is_some());
            match (first_base.replace(span), below) {
                (Some(first), _) => {
                    let error = invalid("`base` stands here twice");
                    self.report(error.label(span, "again").label(first, "first here"));
                }
                (None, Some(below)) => all.extend(self.lines(below, lines_of)),
                (None, None) if declared.layer == 0 => self.report(no_base(span)),
                (None, None) if declared.tree.name().is_some() => {
                    let message = format!("the base program has no rule `{}`", declared.name());
                    let help = "give this rule the name of the one whose arms it is to inherit";
                    self.report(name_error(message).at(span).with_help(help));
                }
                // A base with no `legend`, `colors` or `score` has no lines to hand down.
                (None, None) => {}
            }
        }
        all
    }

    pub fn rule(&mut self, id: DeclarationId, rule: &'a tree::Rule) -> Typed {
        let lines = self.lines(id, |declaration| match declaration {
            Declaration::Rule(rule) => Some(&rule.arms),
            _ => None,
        });
        let course =
            Course { layer: self.scope.layer, at: rule.at.as_ref(), along: rule.along.as_ref() };
        let arms = lines.into_iter().map(|(layer, arm)| {
            self.in_layer(layer, |this| this.sealed(|this| this.arm(arm, course)))
        });
        Typed::new(ExprKind::Rule(arms.collect()), Ty::Bool, self.layers[id].tree.span)
    }

    pub fn score(&mut self, id: DeclarationId) -> Typed {
        let lines = self.lines(id, |declaration| match declaration {
            Declaration::Score(arms) => Some(arms),
            _ => None,
        });
        let check = |this: &mut Self, arm: &'a tree::ScoreArm| ScoreArm {
            pattern: this.pattern(&arm.search, Course::default()),
            value: this.expect(&arm.value, &Ty::Int, "what a match scores").lower(),
        };
        let arms = lines
            .into_iter()
            .map(|(layer, arm)| self.in_layer(layer, |this| this.sealed(|this| check(this, arm))));
        Typed::new(ExprKind::Score(arms.collect()), Ty::Int, self.layers[id].tree.span)
    }

    fn arm(&mut self, arm: &'a tree::Arm, course: Course<'a>) -> Arm {
        let pattern = self.pattern(&arm.search, course);
        let span = arm.span;
        // `-> fail "why"` needs no braces, however long the pattern is.
        if let (Some(tree::Replacement { rows, bracketed: false, .. }), None) =
            (&arm.replacement, &arm.block)
            && let tree::ReplacementItem::Value(
                fail @ tree::Expr { kind: tree::ExprKind::Fail { .. }, .. },
            ) = &rows[0][0]
        {
            let block = Some(self.expression(fail, Want::Nothing).lower());
            return Arm { span, pattern, replacement: None, block };
        }
        let replacement =
            arm.replacement.as_ref().and_then(|each| self.replacement(each, &pattern));
        let block = arm.block.as_ref().map(|block| self.block(block, Want::Nothing).lower());
        Arm { span, pattern, replacement, block }
    }

    fn replacement(
        &mut self,
        written: &'a tree::Replacement,
        pattern: &Pattern,
    ) -> Option<Replacement> {
        let items = written.rows.iter().flatten().map(|item| match item {
            tree::ReplacementItem::Value(value) => self.item(value, written, pattern),
            tree::ReplacementItem::Fill { span, .. }
            | tree::ReplacementItem::Spawn { span, .. } => {
                self.report(invalid("a replacement cannot hold this").at(*span));
                None
            }
        });
        let items: Vec<Option<Item>> = items.collect();
        let is_sure = items.iter().all(Option::is_some);
        let has_runs = pattern.elements().iter().any(|element| element.run.is_some());
        // An item with an error may have been meant for a run or a text.
        let error = match (&items[..], &pattern.form) {
            _ if !is_sure && (has_runs || !written.bracketed) => None,
            ([Some(Item::Text(_))], PatternForm::Elements { elements, width })
                if has_runs || elements.len() > *width =>
            {
                let error = invalid("a text can replace only one row with no run").at(written.span);
                Some(error.with_help("write the replacement cell by cell, in `[ ]`"))
            }
            ([Some(Item::Text(_))], _) => None,
            (_, PatternForm::Text(_)) => wrong_rows(written, pattern, 1),
            (_, PatternForm::Elements { elements, width }) if elements.len() % width != 0 => None,
            (_, PatternForm::Elements { elements, width }) => {
                wrong_rows(written, pattern, elements.len() / width)
                    .or_else(|| unnamed_run(written, &items, pattern))
                    .or_else(|| wrong_length(written, pattern, *width))
            }
        };
        if let Some(error) = error.or_else(|| self.piece_moved_twice(&items)) {
            self.report(error);
            return None;
        }
        Some(Replacement { span: written.span, items: items.into_iter().collect::<Option<_>>()? })
    }

    fn item(
        &mut self,
        item: &'a tree::Expr,
        whole: &tree::Replacement,
        pattern: &Pattern,
    ) -> Option<Item> {
        if let tree::ExprKind::Blank = item.kind {
            return Some(Item::Keep);
        }
        if self.is_void(item) {
            let help = "write a blank cell, or `_` to leave the place as it is";
            self.report(void_is_written(item.span).with_help(help));
            return None;
        }
        let found = self.expression(item, Want::Anything);
        if let ExprKind::Local(local) = found.kind {
            let is_run = |it: &Element| it.run.is_some() && it.piece.or(it.value) == Some(local);
            if let Some(run) = pattern.elements().iter().position(is_run) {
                return Some(Item::Run(run));
            }
        }
        if matches!(found.kind, ExprKind::Spawn { .. }) || matches!(found.ty, Ty::Unit) {
            let block = format!("{{ {} }}", self.quote(item.span, "…"));
            let error = type_error("a replacement says what cells become, but this is an action");
            let help = format!("put it in a block, as in `-> {block}` or `-> […] then {block}`");
            self.report(error.at(item.span).with_help(help));
            return None;
        }
        match found.ty {
            Ty::Unsure | Ty::Unknown(_) => return None,
            Ty::Piece(_) => return Some(Item::Move(found.lower())),
            _ => {}
        }
        let cell = self.cell_type("this replacement", item.span);
        let found = match (&found.ty, &cell) {
            (Ty::Text, Ty::Char) if !whole.bracketed => return Some(Item::Text(found.lower())),
            (Ty::Never, _) => found.in_place_of(cell),
            _ => self.deliver(found, Want::Type(&cell, "a cell of this board")),
        };
        (!found.ty.is_unsure()).then(|| Item::Write(found.lower()))
    }

    fn piece_moved_twice(&self, items: &[Option<Item>]) -> Option<Diagnostic> {
        let mut moved = foldhash::HashMap::<_, Span>::default();
        items.iter().find_map(|item| {
            let Some(Item::Move(piece)) = item else { return None };
            let ExprKind::Local(local) = piece.kind else { return None };
            let first = moved.insert(local, piece.span)?;
            let message =
                format!("`{}` cannot move to two cells", self.quote(piece.span, "this piece"));
            let error = invalid(message).label(piece.span, "and here").label(first, "here");
            Some(error.with_help("to make another piece, add `then { spawn … at … }`"))
        })
    }
}

fn wrong_rows(written: &tree::Replacement, pattern: &Pattern, rows: usize) -> Option<Diagnostic> {
    (written.rows.len() != rows).then(|| {
        let (given, wanted) = (plural(written.rows.len(), "row"), plural(rows, "row"));
        invalid(format!("this replacement has {given}, but its pattern has {rows}"))
            .label(written.span, given)
            .label(pattern.span, wanted)
            .with_help("a replacement has its pattern's shape, and `;` starts a row")
    })
}

fn unnamed_run(
    written: &tree::Replacement,
    items: &[Option<Item>],
    pattern: &Pattern,
) -> Option<Diagnostic> {
    let mut uses = vec![0; pattern.elements().len()];
    for item in items {
        if let Some(Item::Run(run)) = item {
            uses[*run] += 1;
        }
    }
    let mut elements = pattern.elements().iter().zip(uses);
    let (run, uses) = elements.find(|(element, uses)| element.run.is_some() && *uses != 1)?;
    let message = match uses {
        0 => "this replacement leaves a run out".into(),
        _ => format!("this replacement names a run {uses} times"),
    };
    let error = invalid(message).at(written.span).label(run.span, "this run");
    Some(error.with_help(
        "name each run and write it once, as in `['@', row: 'o'+, '.'] -> ['.', '@', row]`",
    ))
}

fn wrong_length(
    written: &tree::Replacement,
    pattern: &Pattern,
    width: usize,
) -> Option<Diagnostic> {
    let length = written.rows.iter().map(Vec::len).find(|&length| length != width)?;
    let (given, wanted) = (plural(length, "cell"), plural(width, "cell"));
    let what =
        if written.rows.len() > 1 { "a row of this replacement" } else { "this replacement" };
    let error = invalid(format!("{what} has {given}, but its pattern has {width}"));
    let help = match length < width {
        true => "write `_` for each cell that stays as it is",
        false => {
            "a replacement changes only what is matched: add `_` to the pattern for each further \
             cell"
        }
    };
    Some(error.label(written.span, given).label(pattern.span, wanted).with_help(help))
}
