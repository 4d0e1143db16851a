//! The questions that the server answers, a function for each.

use std::collections::HashMap;

use lsp_server::{ErrorCode, ResponseError};
use lsp_types::*;
use serde_json::{Value, json};

use super::convert::{self, Locator, TOKEN_MODIFIERS, TOKEN_TYPES, range};
use super::diagnostics;
use super::documents::{Document, Documents};
use crate::editor::{self, Analysis, Place};
use crate::source::{FileId, escape_lines};

pub(super) type Answer<T> = Result<T, ResponseError>;

pub(super) fn refusal(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

pub(super) fn capabilities(encoding: &str) -> Value {
    json!({
        "positionEncoding": encoding,
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::Full, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["."] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QuickFix] },
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "colorProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS },
            "full": true,
        },
    })
}

pub(super) fn answer(documents: &Documents, method: &str, params: Value) -> Answer<Value> {
    fn by<R: Request>(
        handler: fn(&Documents, R::Params) -> Answer<R::Result>,
        (documents, params): (&Documents, Value),
    ) -> Answer<Value> {
        let params =
            serde_json::from_value(params).map_err(|it| refusal(ErrorCode::InvalidParams, it))?;
        Ok(json!(handler(documents, params)?))
    }
    let asked = (documents, params);
    match method {
        "textDocument/hover" => by::<HoverRequest>(hover, asked),
        "textDocument/completion" => by::<CompletionRequest>(completion, asked),
        "textDocument/signatureHelp" => by::<SignatureHelpRequest>(signature_help, asked),
        "textDocument/definition" => by::<DefinitionRequest>(definition, asked),
        "textDocument/references" => by::<ReferencesRequest>(references, asked),
        "textDocument/documentHighlight" => by::<DocumentHighlightRequest>(highlights, asked),
        "textDocument/prepareRename" => by::<PrepareRenameRequest>(prepare_rename, asked),
        "textDocument/rename" => by::<RenameRequest>(rename, asked),
        "textDocument/codeAction" => by::<CodeActionRequest>(quick_fixes, asked),
        "textDocument/documentSymbol" => by::<DocumentSymbolRequest>(outline, asked),
        "textDocument/semanticTokens/full" => by::<SemanticTokensRequest>(semantic_tokens, asked),
        "textDocument/formatting" => by::<DocumentFormattingRequest>(formatting, asked),
        "textDocument/documentColor" => by::<DocumentColorRequest>(colors, asked),
        "textDocument/colorPresentation" => by::<ColorPresentationRequest>(color_names, asked),
        _ => Err(refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
    }
}

impl Documents {
    fn asked(&self, TextDocumentIdentifier { uri }: &TextDocumentIdentifier) -> Answer<&Document> {
        self.get(uri)
            .ok_or_else(|| refusal(ErrorCode::InvalidParams, format!("`{uri}` is not open")))
    }

    fn cursor(&self, params: &TextDocumentPositionParams) -> Answer<(&Document, usize)> {
        let document = self.asked(&params.text_document)?;
        Ok((document, offset(document, params.position)?))
    }

    /// The programs that may mention the name `at` a byte of `document`, or have `another` word.
    fn relatives(&self, document: &Document, at: usize, another: Option<&str>) -> Vec<Analysis> {
        let Some((word, _)) = self.analysis(document).hover(at) else { return vec![] };
        let words = Vec::from_iter([&document.source.text[word]].into_iter().chain(another));
        self.family(document, &words)
    }
}

fn offset(document: &Document, position: Position) -> Answer<usize> {
    convert::offset(&document.lines, position).ok_or_else(|| {
        refusal(ErrorCode::InvalidParams, format!("the document has no line {}", position.line))
    })
}

fn hover(documents: &Documents, params: HoverParams) -> Answer<Option<Hover>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    Ok(documents.analysis(document).hover(at).map(|(bytes, about)| Hover {
        contents: convert::markdown(&format!("```grid\n{}\n```\n\n{}", about.heading, about.doc))
            .into(),
        range: Some(range(&document.lines, bytes)),
    }))
}

fn completion(
    documents: &Documents,
    params: CompletionParams,
) -> Answer<Option<CompletionResponse>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let found = editor::complete(&document.source, at, documents);
    let range = range(&document.lines, found.typed);
    let items = found.offers.iter().enumerate().map(|(index, about)| CompletionItem {
        label: about.name.clone(),
        kind: Some(convert::completion_kind(about.role)),
        detail: (about.heading != about.name).then(|| escape_lines(&about.heading)),
        documentation: convert::documentation(about),
        sort_text: Some(format!("{index:06}")),
        text_edit: Some(TextEdit { range, new_text: about.name.clone() }.into()),
        ..CompletionItem::default()
    });
    Ok(Some(Vec::from_iter(items).into()))
}

fn signature_help(
    documents: &Documents,
    params: SignatureHelpParams,
) -> Answer<Option<SignatureHelp>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let Some(found) = editor::signatures(&document.source, at, documents) else { return Ok(None) };
    let parameter =
        |label: &String| ParameterInformation { label: label.clone().into(), documentation: None };
    let signatures = found.overloads.iter().map(|(about, index)| SignatureInformation {
        label: about.heading.clone(),
        documentation: convert::documentation(about),
        parameters: Some(about.parameters.iter().map(parameter).collect()),
        active_parameter: Some(ActiveParameter::Int(*index as u32)),
    });
    Ok(Some(SignatureHelp {
        signatures: signatures.collect(),
        active_signature: Some(found.likeliest as u32),
        active_parameter: Some(ActiveParameter::Int(found.overloads[found.likeliest].1 as u32)),
    }))
}

fn definition(
    documents: &Documents,
    params: DefinitionParams,
) -> Answer<Option<DefinitionResponse>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let place = documents.analysis(document).definition(at);
    let location = place.and_then(|place| Locator::new(documents).locate(place));
    Ok(location.map(|location| Definition::Location(location).into()))
}

fn references(documents: &Documents, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let (others, mut locator) = (documents.relatives(document, at, None), Locator::new(documents));
    let mut found = editor::references(documents.analysis(document), at, &others);
    found.retain(|(_, mention)| params.context.include_declaration || !mention.declares);
    Ok(Some(found.into_iter().filter_map(|(place, _)| locator.locate(place)).collect()))
}

fn highlights(
    documents: &Documents,
    params: DocumentHighlightParams,
) -> Answer<Option<Vec<DocumentHighlight>>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let found = editor::references(documents.analysis(document), at, &[]).into_iter();
    let own = found.filter(|(place, _)| place.source.name == document.source.name);
    let highlight = |(place, _): (Place, _)| DocumentHighlight {
        range: range(&document.lines, place.bytes),
        kind: None,
    };
    Ok(Some(own.map(highlight).collect()))
}

fn prepare_rename(
    documents: &Documents,
    params: PrepareRenameParams,
) -> Answer<Option<PrepareRenameResult>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let bytes = documents.analysis(document).renamed_at(at);
    let bytes = bytes.map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
    Ok(Some(range(&document.lines, bytes).into()))
}

fn rename(documents: &Documents, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let (document, at) = documents.cursor(&params.text_document_position_params)?;
    let (name, mut locator) = (&params.new_name, Locator::new(documents));
    let others = documents.relatives(document, at, Some(name));
    let places = editor::rename(documents.analysis(document), at, name, &others, documents);
    let places = places.map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
    Ok(Some(replacing(places.into_iter().filter_map(|place| locator.locate(place)), name)))
}

fn replacing(locations: impl IntoIterator<Item = Location>, text: &str) -> WorkspaceEdit {
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for Location { uri, range } in locations {
        changes.entry(uri).or_default().push(TextEdit { range, new_text: text.into() });
    }
    WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }
}

fn quick_fixes(
    documents: &Documents,
    params: CodeActionParams,
) -> Answer<Option<Vec<CodeActionResponse>>> {
    let (document, mut locator) =
        (documents.asked(&params.text_document)?, Locator::new(documents));
    let start = offset(document, params.range.start)?;
    // A selection of whole lines may end on the line after the last.
    let end = offset(document, params.range.end).unwrap_or(usize::MAX);
    let problems = documents.analysis(document).problems();
    let near = problems.filter(|it| it.bytes.start <= end && start <= it.bytes.end);
    let actions = near.filter_map(|problem| {
        let fix = problem.fix.clone()?;
        let diagnostic = diagnostics::of_problem(problem, document, &mut locator);
        let location = Location { uri: document.uri.clone(), range: diagnostic.range };
        Some(CodeActionResponse::CodeAction(CodeAction {
            title: format!("Change to `{fix}`"),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic]),
            is_preferred: Some(true),
            edit: Some(replacing([location], &fix)),
            ..CodeAction::default()
        }))
    });
    Ok(Some(actions.collect()))
}

fn outline(
    documents: &Documents,
    params: DocumentSymbolParams,
) -> Answer<Option<DocumentSymbolResponse>> {
    let document = documents.asked(&params.text_document)?;
    let headings = documents.analysis(document).outline().into_iter();
    Ok(Some(Vec::from_iter(headings.map(|it| convert::symbol(&document.lines, it))).into()))
}

fn semantic_tokens(
    documents: &Documents,
    params: SemanticTokensParams,
) -> Answer<Option<SemanticTokens>> {
    let document = documents.asked(&params.text_document)?;
    let highlights = documents.analysis(document).highlights();
    let data = convert::semantic_tokens(&document.source.text, documents.encoding, highlights);
    Ok(Some(SemanticTokens { result_id: None, data }))
}

/// A text that does not parse is left alone: its error is on show already.
fn formatting(
    documents: &Documents,
    params: DocumentFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    let document = documents.asked(&params.text_document)?;
    let old = &*document.source.text;
    let Ok(new) = editor::format::format(FileId::default(), old) else { return Ok(None) };
    // `grid fmt` reads them as spaces.
    let new = new.replace(crate::source::NO_BREAK_SPACES, " ");
    // The lines that stay are left out at both ends, so the editor keeps its marks in them.
    let same = |(a, b): (&str, &str)| (a == b).then_some(a.len());
    let start: usize =
        old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(same).sum();
    let [old_rest, new_rest] = [old, &new].map(|text| text[start..].split_inclusive('\n').rev());
    let tail: usize = old_rest.zip(new_rest).map_while(same).sum();
    let line_end = if document.has_crlf { "\r\n" } else { "\n" };
    let edit = (*old != new).then(|| TextEdit {
        range: range(&document.lines, start..old.len() - tail),
        new_text: new[start..new.len() - tail].replace('\n', line_end),
    });
    Ok(Some(Vec::from_iter(edit)))
}

fn colors(documents: &Documents, params: DocumentColorParams) -> Answer<Vec<ColorInformation>> {
    let document = documents.asked(&params.text_document)?;
    let swatches = documents.analysis(document).colors().into_iter().map(|(bytes, rgb)| {
        let [red, green, blue] = rgb.map(|part| f32::from(part) / 255.0);
        ColorInformation {
            range: range(&document.lines, bytes),
            color: Color { red, green, blue, alpha: 1.0 },
        }
    });
    Ok(swatches.collect())
}

fn color_names(_: &Documents, params: ColorPresentationParams) -> Answer<Vec<ColorPresentation>> {
    let Color { red, green, blue, .. } = params.color;
    let label = editor::color_name([red, green, blue].map(|part| (part * 255.0).round() as u8));
    let text_edit = Some(TextEdit { range: params.range, new_text: label.clone() });
    Ok(vec![ColorPresentation { label, text_edit, additional_text_edits: None }])
}
