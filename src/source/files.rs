//! The texts that a run has read, and places in them.

use std::ops::{Index, Range};
use std::sync::Arc;

/// One of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(u32);

/// A range of bytes in a program or an input. The size limits keep offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of this span to the end of a later one in the same file.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// Whether the two share a byte.
    pub fn meets(self, other: Span) -> bool {
        self.file == other.file && self.start < other.end && other.start < self.end
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A program or an input, decoded: UTF-8 with `\n` line ends.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
    /// Shared, so that a text value can be a slice of a large input without copying it.
    pub text: Arc<String>,
    /// Above 1 where this is only a part of its file.
    first_line: usize,
    /// Where it stands in a program, if it is written there, as a level is.
    home: Option<Home>,
}

#[derive(Clone, Debug)]
struct Home {
    program: Arc<Source>,
    /// The byte in the program for each byte of the whole text, and for its end.
    offsets: Arc<[u32]>,
    /// The byte of the whole text at which this part of it starts.
    start: usize,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: Arc::new(text.into()), first_line: 1, home: None }
    }

    /// A text that is written in `program`, where its errors point. `offsets` has the place there of
    /// each of its bytes, and then of its end.
    pub fn within(program: &Source, name: &str, text: &str, offsets: Vec<u32>) -> Self {
        let home = Home { program: Arc::new(program.clone()), offsets: offsets.into(), start: 0 };
        Self { home: Some(home), ..Source::new(name, text) }
    }

    pub fn is_within_a_program(&self) -> bool {
        self.home.is_some()
    }

    /// The file in which a reader will find `span`, and its bytes there.
    pub(super) fn trace(&self, span: Span) -> (Source, Span) {
        let Some(Home { program, offsets, start }) = &self.home else {
            return (self.clone(), span);
        };
        let Range { start: first, end } = self.visible(span);
        (
            Source::clone(program),
            Span { start: offsets[start + first], end: offsets[start + end], ..span },
        )
    }

    /// Each line as a source of its own, whose places are still those in the whole file.
    pub fn lines(&self) -> impl Iterator<Item = Source> {
        self.text.lines().zip(self.first_line..).map(|(line, first_line)| Source {
            name: self.name.clone(),
            text: Arc::new(line.to_owned()),
            first_line,
            home: self.home.clone().map(|home| Home {
                start: home.start + (line.as_ptr().addr() - self.text.as_ptr().addr()),
                ..home
            }),
        })
    }

    pub fn place(&self, offset: usize) -> LineColumn {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = memchr::memrchr(b'\n', before.as_bytes()).map_or(0, |at| at + 1);
        let line = self.first_line + memchr::memchr_iter(b'\n', before.as_bytes()).count();
        LineColumn { line, column: 1 + before[line_start..].chars().count() }
    }

    /// The whole chars that `span` covers. The end of the text is moved back to the end of its last
    /// line, where there is something to see.
    pub(super) fn visible(&self, span: Span) -> Range<usize> {
        let start = self.text.floor_char_boundary(span.start as usize);
        if start == self.text.len() {
            let end = self.text.trim_end_matches('\n').len();
            return end..end;
        }
        start..self.text.ceil_char_boundary(span.end as usize).max(start)
    }
}

/// A line, and a column in chars, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// Every text that a span may point into. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(rpds::VectorSync<Source>);

impl Sources {
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push_back_mut(source);
        FileId(self.0.len() as u32 - 1)
    }

    pub fn get(&self, file: FileId) -> Option<&Source> {
        self.0.get(file.0 as usize)
    }

    /// `file:line:column`.
    pub fn location(&self, span: Span) -> String {
        let Some(source) = self.get(span.file) else { return String::new() };
        let place = source.place(span.start as usize);
        format!("{}:{}:{}", source.name, place.line, place.column)
    }

    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.bytes()]
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}
