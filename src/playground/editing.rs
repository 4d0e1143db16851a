//! The answers of `editor`, with offsets in UTF-16 units, as JavaScript counts.

use std::ops::Range;

use serde_json::{Value, json};

use super::work::{PROGRAM, Work};
use crate::check::{About, Role};
use crate::editor::{self, Analysis, Style};
use crate::source::{NO_BREAK_SPACES, Result, Source, Sources};

/// The byte at which each UTF-16 unit of a text is, and then its end.
struct Units(Vec<usize>);

impl Units {
    fn of(text: &str) -> Units {
        let starts =
            text.char_indices().flat_map(|(at, it)| std::iter::repeat_n(at, it.len_utf16()));
        Units(starts.chain([text.len()]).collect())
    }

    fn byte(&self, unit: &Value) -> usize {
        let unit = unit.as_u64().and_then(|unit| usize::try_from(unit).ok());
        self.0[unit.unwrap_or(0).min(self.0.len() - 1)]
    }

    fn range(&self, Range { start, end }: Range<usize>) -> [usize; 2] {
        [start, end].map(|byte| self.0.partition_point(|&at| at < byte))
    }
}

/// A no-break space is read as a space, as in a file, and that moves no offset.
fn source(work: &Work) -> (Source, Units) {
    let text = work.program.replace(NO_BREAK_SPACES, " ");
    let units = Units::of(&text);
    (Source::new(PROGRAM, text), units)
}

pub(super) fn analyse(work: &Work) -> Value {
    let (source, units) = source(work);
    let analysis = Analysis::new(source, work);
    let highlights = analysis.highlights().into_iter().map(|(bytes, style)| {
        let [from, to] = units.range(bytes);
        json!([from, to, style_name(style)])
    });
    let problems = analysis.problems().map(|problem| {
        let ([from, to], is_warning) = (units.range(problem.bytes), problem.diagnostic.is_warning());
        let severity = if is_warning { "warning" } else { "error" };
        json!({ "from": from, "to": to, "severity": severity, "message": problem.message, "fix": problem.fix })
    });
    json!({ "highlights": Value::from_iter(highlights), "problems": Value::from_iter(problems) })
}

pub(super) fn hover(work: &Work, at: &Value) -> Value {
    let (source, units) = source(work);
    Analysis::new(source, work).hover(units.byte(at)).map_or(Value::Null, |(bytes, about)| {
        let [from, to] = units.range(bytes);
        json!({ "from": from, "to": to, "about": about_json(&about) })
    })
}

pub(super) fn complete(work: &Work, at: &Value) -> Value {
    let (source, units) = source(work);
    let found = editor::complete(&source, units.byte(at), work);
    let offers = Value::from_iter(found.offers.iter().map(about_json));
    json!({ "from": units.range(found.typed)[0], "offers": offers })
}

pub(super) fn format(work: &Work) -> Result<Value> {
    let mut sources = Sources::default();
    let file = sources.add(source(work).0);
    let formatted = editor::format::format(file, &sources[file].text);
    formatted.map(Value::from).map_err(|error| error.with_sources(&sources))
}

fn about_json(About { name, role, heading, doc, .. }: &About) -> Value {
    json!({ "name": name, "role": role_name(*role), "heading": heading, "doc": doc })
}

fn style_name(style: Style) -> &'static str {
    match style {
        Style::Comment { is_doc: true } => "doc",
        Style::Comment { is_doc: false } => "comment",
        Style::Text => "text",
        Style::Number => "number",
        Style::Operator => "operator",
        Style::Name { role, .. } => role_name(role),
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Constant => "constant",
        Role::Variable | Role::Parameter => "variable",
        Role::Function => "function",
        Role::Kind => "class",
        Role::Field => "property",
        Role::Type => "type",
        Role::Keyword => "keyword",
        Role::Program => "namespace",
    }
}
