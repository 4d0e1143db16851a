//! Byte offsets as an editor's lines and columns, both from 0, and back.

use std::sync::Arc;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn width(self, text: &str) -> usize {
        match self {
            Encoding::Utf8 => text.len(),
            _ if text.is_ascii() => text.len(),
            Encoding::Utf16 => text.encode_utf16().count(),
            Encoding::Utf32 => text.chars().count(),
        }
    }
}

/// `text` with `\n` for each CRLF or lone CR. That changes the line and column of nothing.
pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

pub(crate) struct Lines {
    text: Arc<String>,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl Lines {
    pub fn new(text: &Arc<String>, encoding: Encoding) -> Lines {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Lines { text: text.clone(), starts: [0].into_iter().chain(ends).collect(), encoding }
    }

    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        (line, self.encoding.width(&self.text[self.starts[line]..offset]))
    }

    /// `None` if there is no such line. A column beyond the line means its end, and one within a char
    /// means the start of that char.
    pub fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let start = *self.starts.get(line)?;
        let end = self.starts.get(line + 1).map_or(self.text.len(), |next| next - 1);
        let mut width = 0;
        let beyond = self.text[start..end].char_indices().find(|(_, char)| {
            width += self.encoding.width(char.encode_utf8(&mut [0; 4]));
            width > column
        });
        Some(beyond.map_or(end, |(at, _)| start + at))
    }
}
