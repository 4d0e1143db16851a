//! The answers of `editor`, in the protocol's types.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use lsp_types::{
    self as lsp, CompletionItemKind, DocumentSymbol, Location, MarkupContent, MarkupKind, Position,
    SemanticToken, SymbolKind, Uri,
};

use super::documents::Documents;
use crate::check::{About, Role};
use crate::editor::{Encoding, Heading, Lines, Place, Style};
use crate::source::escape_lines;

/// A token's type is its index here, and each of its modifiers a bit.
pub(super) const TOKEN_TYPES: [&str; 11] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "variable",
    "parameter",
    "function",
    "struct",
    "property",
    "type",
];
pub(super) const TOKEN_MODIFIERS: [&str; 4] =
    ["declaration", "readonly", "defaultLibrary", "documentation"];

pub(super) fn range(lines: &Lines, bytes: Range<usize>) -> lsp::Range {
    let [start, end] = [bytes.start, bytes.end].map(|offset| {
        let (line, column) = lines.position(offset);
        Position { line: line as u32, character: column as u32 }
    });
    lsp::Range { start, end }
}

pub(super) fn offset(lines: &Lines, position: Position) -> Option<usize> {
    lines.offset(position.line as usize, position.character as usize)
}

/// Finds places in any file, and reads the lines of each file once.
pub(super) struct Locator<'a> {
    documents: &'a Documents,
    files: HashMap<Arc<str>, Option<(Uri, Lines)>>,
}

impl Locator<'_> {
    pub fn new(documents: &Documents) -> Locator<'_> {
        Locator { documents, files: HashMap::new() }
    }

    pub fn locate(&mut self, Place { source, bytes }: Place) -> Option<Location> {
        let documents = self.documents;
        let read = || {
            Some((documents.uri_of(&source.name)?, Lines::new(&source.text, documents.encoding)))
        };
        let (uri, lines) = self.files.entry(source.name.clone()).or_insert_with(read).as_ref()?;
        Some(Location { uri: uri.clone(), range: range(lines, bytes) })
    }
}

pub(super) fn markdown(text: &str) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: escape_lines(text.trim_end()) }
}

pub(super) fn documentation(about: &About) -> Option<lsp::Documentation> {
    (!about.doc.is_empty()).then(|| markdown(&about.doc).into())
}

pub(super) fn completion_kind(role: Role) -> CompletionItemKind {
    match role {
        Role::Constant => CompletionItemKind::Constant,
        Role::Variable | Role::Parameter => CompletionItemKind::Variable,
        Role::Function => CompletionItemKind::Function,
        Role::Kind => CompletionItemKind::Struct,
        Role::Field => CompletionItemKind::Field,
        Role::Type => CompletionItemKind::Class,
        Role::Keyword => CompletionItemKind::Keyword,
        Role::Program => CompletionItemKind::Module,
    }
}

#[expect(deprecated, reason = "the type has a field `deprecated`, and no default")]
pub(super) fn symbol(lines: &Lines, heading: Heading) -> DocumentSymbol {
    let parts: Vec<_> = heading.parts.into_iter().map(|part| symbol(lines, part)).collect();
    DocumentSymbol {
        name: heading.name,
        detail: heading.detail.as_deref().map(escape_lines),
        kind: match heading.role {
            Role::Constant => SymbolKind::Constant,
            Role::Variable | Role::Parameter => SymbolKind::Variable,
            Role::Function => SymbolKind::Function,
            Role::Kind | Role::Type => SymbolKind::Struct,
            Role::Field => SymbolKind::Field,
            Role::Keyword | Role::Program => SymbolKind::Module,
        },
        tags: None,
        deprecated: None,
        range: range(lines, heading.bytes),
        selection_range: range(lines, heading.name_bytes),
        children: (!parts.is_empty()).then_some(parts),
    }
}

/// Each token's place counts from the start of the one before.
pub(super) fn semantic_tokens(
    text: &str,
    encoding: Encoding,
    highlights: Vec<(Range<usize>, Style)>,
) -> Vec<SemanticToken> {
    let mut previous = 0;
    let token = |(bytes, style): (Range<usize>, Style)| {
        let between = &text[std::mem::replace(&mut previous, bytes.start)..bytes.start];
        let (name, modifiers) = token_type(style);
        SemanticToken {
            delta_line: between.matches('\n').count() as u32,
            delta_start: encoding.width(between.rsplit('\n').next().unwrap_or(between)) as u32,
            length: encoding.width(&text[bytes]) as u32,
            token_type: TOKEN_TYPES.iter().position(|it| *it == name).expect("it is listed") as u32,
            token_modifiers_bitset: (0..)
                .zip(modifiers)
                .map(|(bit, has)| u32::from(has) << bit)
                .sum(),
        }
    };
    highlights.into_iter().map(token).collect()
}

fn token_type(style: Style) -> (&'static str, [bool; TOKEN_MODIFIERS.len()]) {
    let plain = |name| (name, [false; _]);
    match style {
        Style::Comment { is_doc } => ("comment", [false, false, false, is_doc]),
        Style::Text => plain("string"),
        Style::Number => plain("number"),
        Style::Operator => plain("operator"),
        Style::Name { role, declares, is_built_in } => {
            let name = match role {
                Role::Keyword | Role::Program => return plain("keyword"),
                Role::Constant | Role::Variable => "variable",
                Role::Parameter => "parameter",
                Role::Function => "function",
                Role::Kind => "struct",
                Role::Field => "property",
                Role::Type => "type",
            };
            (name, [declares, role == Role::Constant, is_built_in, false])
        }
    }
}
