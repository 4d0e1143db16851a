//! What follows an arm's `->`: each item, and whether together they have the pattern's shape.

use super::checker::{Checker, Subject};
use super::places::void_is_written;
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::{invalid, type_error};
use crate::ir::{Element, Expr, ExprKind, Item, Pattern, PatternForm, Replacement};
use crate::source::{Diagnostic, Span, plural};
use crate::syntax::tree::{self, ReplacementItem};

impl<'a> Checker<'a> {
    pub fn replacement(
        &mut self,
        written: &'a tree::Replacement,
        pattern: &Pattern,
    ) -> Option<Replacement> {
        let items = written.rows.iter().flatten().enumerate().map(|(index, item)| match item {
            ReplacementItem::Value(value) => self.item(value, written.bracketed, pattern),
            ReplacementItem::Fill { value, span } => self.fill(value, *span, index, pattern),
            ReplacementItem::Spawn { kind, facing, span } => {
                self.new_piece(kind, facing.as_ref(), *span)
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
        is_bracketed: bool,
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
        if let tree::ExprKind::Not(piece) = &item.kind
            && let Some(kind) = self.kind_written(piece)
        {
            let name = &self.program[kind].name;
            let error =
                invalid("`not` belongs in the pattern, and takes no piece away").at(item.span);
            let help = format!("write `_` here, and add `then {{ remove({name}) }}`");
            self.report(error.with_help(help));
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
            let mut help =
                format!("put it in a block, as in `-> {block}` or `-> […] then {block}`");
            if let ExprKind::Spawn { kind, .. } = found.kind {
                help = format!(
                    "`spawn {}` with no `at` adds one on this cell; or {help}",
                    self.program[kind].name
                );
            }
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
            (Ty::Text, Ty::Char) if !is_bracketed => return Some(Item::Text(found.lower())),
            (Ty::Never, _) => found.in_place_of(cell),
            _ => self.deliver(found, Want::Type(&cell, "a cell of this board")),
        };
        (!found.ty.is_unsure()).then(|| Item::Write(found.lower()))
    }

    /// A value with a run's sign, as the item of this `index`.
    fn fill(
        &mut self,
        value: &'a tree::Expr,
        span: Span,
        index: usize,
        pattern: &Pattern,
    ) -> Option<Item> {
        let (item, element) = (self.item(value, true, pattern)?, pattern.elements().get(index));
        let name = self.quote(value.span, "this");
        let error = match item {
            Item::Run(_) => invalid(format!("`{name}` is a run already, and takes no sign"))
                .at(span)
                .with_help(format!("write `{name}` alone to put the run here")),
            Item::Move(_) => type_error(format!(
                "only a cell's value can fill a run, but `{name}` is a piece"
            ))
            .at(span)
            .with_help(
                "to move a run of pieces, name it: `[player, row: crate+, _] -> [_, player, row]`",
            ),
            _ if element.is_none_or(|element| element.run.is_none()) => {
                invalid("this fills a run, but the pattern has no run in its place")
                    .at(span)
                    .label(element.map_or(pattern.span, |it| it.span), "this is in its place")
                    .with_help("give both the same place, as in `['#', '.'+, '#'] -> [_, '~'+, _]`")
            }
            item => return Some(Item::Fill(index, item.exprs().first().cloned())),
        };
        self.report(error);
        None
    }

    fn new_piece(
        &mut self,
        kind: &'a tree::Name,
        facing: Option<&'a tree::Expr>,
        span: Span,
    ) -> Option<Item> {
        let north = || {
            let axes = [0, -1].map(|it| Typed::new(ExprKind::Scalar(it), Ty::Int, span).lower());
            Typed::new(ExprKind::Tuple(axes.into()), Ty::point(), span)
        };
        let kind = self.kind(kind);
        let dir = facing.map_or_else(north, |facing| self.point(facing, "a direction"));
        let (kind, mut parts): (_, Vec<Expr>) = (kind?, vec![dir.lower()]);
        for index in 0..self.program[kind].fields.len() {
            let ty = self.type_of(Subject::Field(kind, index), span);
            let call = ExprKind::Call(self.program[kind].fields[index].value, vec![]);
            parts.push(Typed::new(call, ty, span).lower());
        }
        Some(Item::Spawn(kind, parts))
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
            Some(error.with_help("to make another piece, write `spawn` before its kind, as in `[crate, spawn crate]`"))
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
        if let Some(Item::Run(run) | Item::Fill(run, _)) = item {
            uses[*run] += 1;
        }
    }
    let mut elements = pattern.elements().iter().zip(uses);
    let (run, uses) = elements.find(|(element, uses)| element.run.is_some() && *uses != 1)?;
    let message = match uses {
        0 => "this replacement leaves a run out".into(),
        _ => format!("this replacement has a run {uses} times"),
    };
    let error = invalid(message).at(written.span).label(run.span, "this run");
    Some(error.with_help(
        "write each run once: by its name, as in `['@', row: 'o'+, '.'] -> ['.', '@', row]`, or in \
         its place as `'~'+`, which fills it, or `_+`, which keeps it",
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
