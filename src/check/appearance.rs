//! `legend` and `colors`: how pieces and cells are written and drawn.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::checker::{Checker, Subject};
use super::layers::{DeclarationId, Layer};
use super::literals;
use super::survey::{Note, Wanted};
use super::ty::Ty;
use super::wording::{invalid, name_error};
use crate::ir::{Color, ColorSubject, FunctionId, KindId, LegendEntry};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Key};

/// What an unknown colour is compared with. Every CSS name is taken.
const COMMON_COLORS: [&str; 16] = [
    "black", "blue", "brown", "cyan", "gold", "gray", "green", "magenta", "navy", "orange", "pink",
    "purple", "red", "silver", "white", "yellow",
];

impl<'a> Checker<'a> {
    pub fn legend(&mut self, id: DeclarationId) {
        let lines = self.lines(id, |declaration| match declaration {
            Declaration::Legend(lines) => Some(lines),
            _ => None,
        });
        let mut entries = vec![];
        let mut meanings: HashMap<i64, (Layer, Span)> = HashMap::default();
        for (layer, line) in lines {
            let Some(entry) = self.apart(layer, |this| this.legend_entry(line)) else { continue };
            match meanings.get(&entry.symbol) {
                Some(&(first_layer, first)) if first_layer == layer => {
                    let symbol = self.quote(line.symbol.span, "this symbol");
                    let error = invalid(format!("{symbol} is in the legend twice"));
                    self.report(error.label(entry.span, "again").label(first, "first here"));
                }
                Some(&(first_layer, _)) if first_layer > layer => {}
                _ => drop(meanings.insert(entry.symbol, (layer, entry.span))),
            }
            entries.push(entry);
        }
        // A variant's own meaning for a symbol wins over the inherited one.
        entries.retain(|entry| meanings[&entry.symbol].1 == entry.span);
        self.program.legend = entries;
    }

    fn legend_entry(&mut self, line: &'a tree::LegendEntry) -> Option<LegendEntry> {
        let cell = self.cell_type("a legend", line.span);
        let kind = self.kind(&line.kind);
        let symbol = self.expect(&line.symbol, &cell, "a symbol on this board");
        let mut part = |value: &'a Option<tree::Expr>, ty: &Ty, role: &str| {
            let value = value.as_ref()?;
            let check = |this: &mut Self| this.initial_value(value, Some(ty), role);
            Some(self.code("legend", line.span, self.scope.layer, check))
        };
        let facing = part(&line.facing, &Ty::point(), "a direction");
        let on = part(&line.on, &cell, "a cell of this board");
        self.distinct(line.fields.iter().map(|field| &field.name), "fields");
        let fields =
            line.fields.iter().filter_map(|field| self.stated_field(kind?, field)).collect();
        if symbol.ty.is_open() {
            return None;
        }
        let Some(symbol) = literals::scalar(&symbol.lower(), &self.program) else {
            self.report(not_written_out("a legend's symbol", line.symbol.span));
            return None;
        };
        Some(LegendEntry { span: line.span, symbol, kind: kind?, fields, facing, on })
    }

    fn stated_field(
        &mut self,
        kind: KindId,
        field: &'a tree::Definition,
    ) -> Option<(usize, FunctionId)> {
        let tree::Definition { name, value, .. } = field;
        self.note_cursor(&name.text, || Wanted::StatedField(kind));
        let Some(index) = self.program[kind].fields.iter().position(|it| *it.name == name.text)
        else {
            let kind = &self.program[kind];
            let message = format!("a `{}` has no field `{}` of its own", kind.name, name.text);
            let help =
                match (&*name.text, closest(&name.text, kind.fields.iter().map(|it| &*it.name))) {
                    ("dir", _) => "give the direction after the fields, as in `facing east`".into(),
                    ("pos", _) => "a piece stands where its symbol is in the picture".into(),
                    (_, Some(close)) => format!("did you mean `{close}`?"),
                    (field, None) => {
                        format!("declare it first: `piece {} {{ {field} = … }}`", kind.name)
                    }
                };
            self.report(name_error(message).at(name.span).with_help(help));
            return None;
        };
        self.note(name.span, || Note::Field(Ty::Piece(kind), &name.text));
        let (ty, role) =
            (self.type_of(Subject::Field(kind, index), name.span), format!("`{}`", name.text));
        let check = |this: &mut Self| this.initial_value(value, Some(&ty), &role);
        Some((index, self.code("legend", name.span, self.scope.layer, check)))
    }

    pub fn colors(&mut self, id: DeclarationId) {
        let mut lines = self.lines(id, |declaration| match declaration {
            Declaration::Colors(lines) => Some(lines),
            _ => None,
        });
        // The first that fits counts, and a variant's own colour wins wherever its `base` stands.
        lines.sort_by_key(|&(layer, _)| std::cmp::Reverse(layer));
        for (layer, line) in lines {
            self.apart(layer, |this| this.color_entry(line));
        }
    }

    fn color_entry(&mut self, line: &'a tree::ColorEntry) {
        let rgb = self.rgb(&line.color);
        if line.key.negated {
            let help = "list the exceptions first, and then `_` for all the rest";
            return self
                .report(invalid("`colors` takes no `not`").at(line.key.span).with_help(help));
        }
        for choice in &line.key.choices {
            let subjects = match self.kind_written(choice) {
                Some(kind) => vec![ColorSubject::Kind(kind)],
                None => self.colored_cells(choice).into_iter().map(ColorSubject::Cells).collect(),
            };
            self.program.colors.extend(subjects.into_iter().map(|subject| Color { subject, rgb }));
        }
    }

    fn colored_cells(&mut self, choice: &'a tree::Expr) -> Vec<RangeInclusive<i64>> {
        if let tree::ExprKind::Blank = choice.kind {
            return vec![i64::MIN..=i64::MAX];
        }
        // An inherited colour for the cells of a board that is replaced does no harm.
        let board = self.layers.latest(Key::Keyword("board"));
        let is_for_board = board.is_some_and(|id| self.layers[id].layer <= self.scope.layer);
        let cell = if is_for_board { self.cell_type("a colour", choice.span) } else { Ty::Unsure };
        let cells = self.value(choice);
        let cells = self.as_cells(cells, &cell);
        if cells.ty.is_open() {
            return vec![];
        }
        literals::ranges(&cells.lower(), &self.program).unwrap_or_else(|| {
            self.report(not_written_out("what is coloured", choice.span));
            vec![]
        })
    }

    fn rgb(&mut self, color: &tree::Text) -> [u8; 3] {
        let Ok(parsed) = csscolorparser::parse(&color.value) else {
            let help = match closest(&color.value, COMMON_COLORS) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => "write a CSS name such as \"gray\", or \"#d08020\"".into(),
            };
            let message = format!("{} is not a colour", self.quote(color.span, "this"));
            self.report(invalid(message).at(color.span).with_help(help));
            return [0; 3];
        };
        let [red, green, blue, _] = parsed.to_rgba8();
        [red, green, blue]
    }
}

fn not_written_out(what: &str, span: Span) -> Diagnostic {
    invalid(format!("{what} must be known before the program runs"))
        .label(span, "computed when it runs")
        .with_help("write the value itself, or the name of a `let` that is one")
}
