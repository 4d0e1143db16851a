//! A diagnostic as people read it, and as programs do.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};
use serde_json::json;

use super::Diagnostic;
use super::diagnostic::{Details, Label};
use super::escape::escape;
use super::excerpt::Excerpt;

/// A message may quote a user's text, which has any size.
const MOST_CHARS_A_LINE: usize = 400;
const MOST_LINES: usize = 100;

impl Diagnostic {
    /// The message with the lines that caused it, its notes and its help, ending in a line end.
    /// It is safe to print: control chars are escaped, and only `color` brings in terminal codes.
    pub fn report(&self, color: bool) -> String {
        let theme =
            if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let help_word = theme.styles.help.style("help:").to_string();
        // miette has no place for notes before the help, so it draws only the message and source.
        let headline = Details { notes: vec![], help: None, ..Details::clone(&self.0) };
        let mut drawn = String::new();
        GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .render_report(&mut drawn, &Diagnostic(Box::new(headline)))
            .expect("an excerpt holds each of its labels");

        let message_lines = self.to_string().lines().count();
        // miette begins with the code and a blank line, and indents the message.
        let outdented = drawn.lines().skip(2).enumerate().map(|(index, line)| {
            line.strip_prefix("  ").filter(|_| index < message_lines).unwrap_or(line).to_owned()
        });
        let mut lines: Vec<String> = outdented.collect();
        for note in &self.0.notes {
            lines.extend(shortened(note).lines().map(|line| format!("  {line}")));
        }
        if let Some(help) = &self.0.help {
            lines.push(format!("  {help_word} {}", shortened(help).replace('\n', "\n        ")));
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        json!({
            "severity": if self.is_warning() { "warning" } else { "error" },
            "code": self.code(),
            "message": self.message(),
            "labels": self.0.labels.iter().filter_map(label_json).collect::<Vec<_>>(),
            "notes": self.0.notes,
            "help": self.0.help,
        })
    }

    fn excerpt(&self) -> &Excerpt {
        self.0.excerpt.get_or_init(|| Excerpt::new(&self.0.labels))
    }
}

fn label_json(label: &Label) -> Option<serde_json::Value> {
    let source = label.source.as_ref()?;
    let bytes = source.visible(label.span);
    let (start, end) = (source.place(bytes.start), source.place(bytes.end));
    Some(json!({
        "file": &*source.name,
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "text": label.text,
    }))
}

/// `text`, escaped, with an ellipsis for what would flood the screen.
pub(super) fn shortened(text: &str) -> String {
    let mut lines = text.lines();
    let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).map(shortened_line).collect();
    shown.extend(lines.next().map(|_| "…".to_owned()));
    shown.join("\n")
}

/// Keeps both ends, since a message says what is wrong before or after what it quotes.
fn shortened_line(line: &str) -> String {
    let half = MOST_CHARS_A_LINE / 2;
    match (line.char_indices().nth(half), line.char_indices().nth_back(half - 1)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{}…{}", escape(&line[..head]), escape(&line[tail..]))
        }
        _ => escape(line).into_owned(),
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shortened(self.message()))
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.code()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.is_warning() { Severity::Warning } else { Severity::Error })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let blocks: Vec<_> =
            self.0.help.iter().chain(&self.0.notes).map(|b| shortened(b)).collect();
        if blocks.is_empty() { None } else { Some(Box::new(blocks.join("\n"))) }
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt())
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt().labels()))
    }
}
