//! `level`: a named input, which is written in the program.

use foldhash::HashMap;

use super::checker::Checker;
use super::layers::Layers;
use super::wording::name_error;
use crate::ir::Level;
use crate::source::{Code, Diagnostic, Source};
use crate::syntax::tree;

impl Checker<'_> {
    pub fn levels(&mut self) {
        let mut titles = HashMap::default();
        for tree::Level { title, input } in &self.layers.levels {
            if let Some(first) = titles.insert(&title.value, title.span) {
                let error = name_error("two levels have this title").with_help("rename one");
                self.report(error.label(title.span, "again").label(first, "first here"));
            }
            let offsets = offsets(self.sources.text(input.span), &input.value);
            let offsets = offsets.into_iter().map(|at| input.span.start + at as u32).collect();
            let (home, name) = (&self.sources[input.span.file], format!("level {:?}", title.value));
            let input = Source::within(home, &name, &input.value, offsets);
            self.program.levels.push(Level { title: title.value.clone(), input });
        }
    }
}

/// Warns of levels in a program that takes no input.
pub(super) fn unread(layers: &Layers) -> Option<Diagnostic> {
    let first = layers.levels.first().filter(|_| layers.inputs().next().is_none())?;
    let warning = Diagnostic::new(Code::Unused, "nothing reads the levels").at(first.title.span);
    Some(warning.with_help("a level is an input: add `input map: grid` and `board = map`"))
}

/// For each byte of a text's `value`, and then for its end, where that is `written`.
fn offsets(written: &str, value: &str) -> Vec<usize> {
    let mut offsets = vec![];
    if written.starts_with("\"\"\"") {
        let mut start = written.find('\n').map_or(0, |end| end + 1);
        for (row, line) in value.split('\n').zip(written[start..].split('\n')) {
            let indent = line.chars().count().saturating_sub(row.chars().count());
            for (letter, (at, _)) in row.chars().zip(line.char_indices().skip(indent)) {
                offsets.resize(offsets.len() + letter.len_utf8(), start + at);
            }
            offsets.push(start + line.len());
            start += line.len() + 1;
        }
        return offsets;
    }
    let mut at = 1;
    for letter in value.chars() {
        offsets.resize(offsets.len() + letter.len_utf8(), at);
        at += match &written.as_bytes()[at..] {
            [b'\\', b'u', ..] => written[at..].find('}').map_or(2, |end| end + 1),
            [b'\\', ..] => 2,
            _ => written[at..].chars().next().map_or(0, char::len_utf8),
        };
    }
    offsets.push(at);
    offsets
}
