//! The few lines that a diagnostic shows, made safe for miette to draw: a long line is cut to a
//! window, control chars are escaped, and passages of several files lie end to end in one text.

use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::diagnostic::Label;
use super::escape::{escape, push_escaped};
use super::report::shortened;
use super::{LineColumn, Source};

/// The most chars shown of a line.
const WINDOW: usize = 110;
/// The chars that a window shows before its label.
const LEAD_IN: usize = 40;
/// Labels this many lines apart, or fewer, share a box.
const NEARBY_LINES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Excerpt {
    text: String,
    passages: Vec<Passage>,
    /// Each spans a part of `text`, and comes with its column in the file.
    labels: Vec<(LabeledSpan, usize)>,
}

/// Consecutive lines of one file: one box of the report.
#[derive(Clone, Debug)]
struct Passage {
    file: String,
    first_line: usize,
    /// In [`Excerpt::text`].
    bytes: Range<usize>,
}

/// A label, cut down to the first line that it covers.
struct Marker<'a> {
    source: &'a Source,
    bytes: Range<usize>,
    line: Range<usize>,
    place: LineColumn,
    text: &'a str,
    is_cause: bool,
}

impl Excerpt {
    pub fn new(labels: &[Label]) -> Excerpt {
        let mut groups: Vec<Vec<Marker>> = vec![];
        for mark in (0..).zip(labels).filter_map(|(n, label)| Marker::new(label, n == 0)) {
            let suits = |group: &&mut Vec<Marker>| {
                group.iter().any(|other| other.is_near(&mark))
                    && !group.iter().any(|other| other.clashes_with(&mark))
            };
            match groups.iter_mut().find(suits) {
                Some(group) => group.push(mark),
                None => groups.push(vec![mark]),
            }
        }
        let mut excerpt = Excerpt::default();
        for mut marks in groups {
            marks.sort_by_key(|mark| mark.bytes.start);
            excerpt.add_passage(&marks);
        }
        excerpt
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> + '_ {
        self.labels.iter().map(|(label, _)| label.clone())
    }

    fn add_passage(&mut self, marks: &[Marker]) {
        let (first, last) = (&marks[0], &marks[marks.len() - 1]);
        let (start, mut offset) = (self.text.len(), first.line.start);
        for line in first.source.text[first.line.start..last.line.end].split('\n') {
            let on_line: Vec<_> = marks.iter().filter(|mark| mark.line.start == offset).collect();
            self.add_line(line, &on_line);
            offset += line.len() + 1;
        }
        let file = escape(&first.source.name).into_owned();
        let bytes = start..self.text.len();
        self.passages.push(Passage { file, first_line: first.place.line, bytes });
    }

    fn add_line(&mut self, line: &str, marks: &[&Marker]) {
        let in_line = |mark: &Marker, offset: usize| offset - mark.line.start;
        let shown = window(line, marks.first().map_or(0, |mark| in_line(mark, mark.bytes.start)));
        if shown.start > 0 {
            self.text.push('…');
        }
        // Where each char of the window, and its end, come to lie in `text`.
        let mut moved = vec![];
        for (offset, c) in line[shown.clone()].char_indices() {
            moved.push((shown.start + offset, self.text.len()));
            if c == '\t' { self.text.push(c) } else { push_escaped(&mut self.text, c) }
        }
        let end = self.text.len();
        let move_to = |offset| moved.iter().find(|(old, _)| *old >= offset).map_or(end, |m| m.1);
        for mark in marks {
            let [start, end] =
                [mark.bytes.start, mark.bytes.end].map(|o| move_to(in_line(mark, o)));
            let text = (!mark.text.is_empty()).then(|| shortened(mark.text));
            let label = if mark.is_cause {
                LabeledSpan::new_primary_with_span(text, start..end)
            } else {
                LabeledSpan::new_with_span(text, start..end)
            };
            self.labels.push((label, mark.place.column));
        }
        self.text.push_str(if shown.end < line.len() { "…\n" } else { "\n" });
    }
}

/// The bytes of `line` to show, so that `focus` is among them.
fn window(line: &str, focus: usize) -> Range<usize> {
    let chars_after = line[focus..].chars().take(WINDOW).count();
    let lead_in = LEAD_IN.max(WINDOW - chars_after);
    let start = line[..focus].char_indices().rev().take(lead_in).last().map_or(0, |(at, _)| at);
    let end = line[start..].char_indices().nth(WINDOW).map_or(line.len(), |(at, _)| start + at);
    start..end
}

impl<'a> Marker<'a> {
    fn new(label: &'a Label, is_cause: bool) -> Option<Marker<'a>> {
        let source = label.source.as_ref()?;
        let Range { start, end } = source.visible(label.span);
        let (before, after) = source.text.as_bytes().split_at(start);
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let line_end = start + memchr::memchr(b'\n', after).unwrap_or(after.len());
        let (bytes, line) = (start..end.min(line_end), line_start..line_end);
        let (place, text) = (source.place(start), &label.text);
        Some(Marker { source, bytes, line, place, text, is_cause })
    }

    fn is_near(&self, other: &Marker) -> bool {
        Arc::ptr_eq(&self.source.text, &other.source.text)
            && self.place.line.abs_diff(other.place.line) <= NEARBY_LINES
    }

    /// Whether the two are on one line, but too far apart for one window.
    fn clashes_with(&self, other: &Marker) -> bool {
        self.place.line == other.place.line
            && self.place.column.abs_diff(other.place.column) >= WINDOW - LEAD_IN
            && self.source.text[self.line.clone()].chars().nth(WINDOW).is_some()
    }
}

impl SourceCode for Excerpt {
    /// Gives the passage that holds `span` or, if no context is wanted, only its lines.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let holds_span =
            |passage: &&Passage| passage.bytes.start <= start && end < passage.bytes.end;
        let passage = self.passages.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        let text = self.text.as_bytes();
        let mut bytes = passage.bytes.clone();
        if lines_before + lines_after == 0 {
            bytes.start = memchr::memrchr(b'\n', &text[..start]).map_or(0, |at| at + 1);
            bytes.end = memchr::memchr(b'\n', &text[end..]).map_or(bytes.end, |at| end + at + 1);
        }
        let lines_in = |bytes: Range<usize>| memchr::memchr_iter(b'\n', &text[bytes]).count();
        let label = self.labels.iter().find(|(label, _)| label.offset() == start);
        Ok(Box::new(MietteSpanContents::new_named(
            passage.file.clone(),
            &text[bytes.clone()],
            bytes.clone().into(),
            passage.first_line - 1 + lines_in(passage.bytes.start..bytes.start),
            label.map_or(0, |(_, column)| column - 1),
            lines_in(bytes),
        )))
    }
}
