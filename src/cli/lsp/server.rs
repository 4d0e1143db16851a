//! The life of the server, from `initialize` to `exit`, and what it does when a text changes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DidSaveTextDocumentParams, MessageType, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent as Change, Uri,
};
use serde_json::{Value, from_value, json};

use super::documents::Documents;
use super::requests::{self, Answer, refusal};
use super::testing::{Failure, Testers};
use super::transport::{self, Malformed};
use super::{convert, diagnostics, paths};
use crate::cli::status::Status;
use crate::editor::{Encoding, Lines, with_plain_line_ends};

const ENCODINGS: [(&str, Encoding); 3] =
    [("utf-16", Encoding::Utf16), ("utf-8", Encoding::Utf8), ("utf-32", Encoding::Utf32)];

pub(super) enum Event {
    Message(Result<Message, Malformed>),
    TestFailed(Failure),
    /// Of the input.
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

pub(super) struct Server {
    phase: Phase,
    documents: Documents,
    testers: Testers,
    /// Whether the editor can be asked to tell of changes to files that it does not have open.
    can_watch_files: bool,
}

impl Server {
    pub fn new(events: Sender<Event>) -> Server {
        let (roots, open, can_watch_files) = Default::default();
        let documents = Documents { encoding: Encoding::Utf16, roots, open };
        let testers = Testers::new(move |failure| _ = events.send(Event::TestFailed(failure)));
        Server { phase: Phase::Starting, documents, testers, can_watch_files }
    }

    /// Gives a status when it is time to end.
    pub fn take(&mut self, event: Event) -> Option<Status> {
        let status = Status::done_if(self.phase == Phase::ShutDown);
        match event {
            Event::End => return Some(status),
            Event::Message(Err(malformed)) => transport::refuse(malformed),
            Event::Message(Ok(Message::Response(_))) => {}
            Event::Message(Ok(Message::Request(Request { id, method, params }))) => {
                self.publish();
                transport::send(Response {
                    id,
                    response_result: guarded(|| self.answer(&method, params)),
                });
            }
            Event::Message(Ok(Message::Notification(Notification { method, params }))) => {
                if method == "exit" {
                    return Some(status);
                }
                let hear = || {
                    self.hear(&method, params).map_err(|it| refusal(ErrorCode::InvalidParams, it))
                };
                if let Err(error) = guarded(hear) {
                    log(&format!("`{method}` is ignored: {}", error.message));
                }
            }
            Event::TestFailed(failure) => {
                for document in self.documents.open.values_mut() {
                    let is_news = document.tests.as_mut().is_some_and(|run| run.hear(&failure));
                    document.is_published &= !is_news;
                }
            }
        }
        None
    }

    /// Sends the diagnostics that may have changed.
    pub fn publish(&mut self) {
        for document in self.documents.open.values().filter(|document| !document.is_published) {
            match guarded(|| Ok(diagnostics::all(&self.documents, document))) {
                Ok(all) => send_diagnostics(document.uri.clone(), Some(document.version), all),
                Err(error) => log(&error.message),
            }
        }
        self.documents.open.values_mut().for_each(|document| document.is_published = true);
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => self.initialize(&params),
            (Phase::Starting, _) => {
                Err(refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first"))
            }
            (Phase::Serving, "initialize") => {
                Err(refusal(ErrorCode::InvalidRequest, "`initialize` comes only once"))
            }
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.documents.open.clear();
                Ok(Value::Null)
            }
            (Phase::Serving, _) => requests::answer(&self.documents, method, params),
            (Phase::ShutDown, _) => {
                Err(refusal(ErrorCode::InvalidRequest, "only `exit` follows `shutdown`"))
            }
        }
    }

    /// Reads only what it needs, so that an oddity elsewhere in a client's long list does no harm.
    fn initialize(&mut self, params: &Value) -> Answer<Value> {
        let (capabilities, option) =
            (&params["capabilities"], &params["initializationOptions"]["testSeconds"]);
        if !params.is_object() {
            return Err(refusal(ErrorCode::InvalidParams, "`initialize` takes an object"));
        }
        if !option.is_null() {
            let limit =
                option.as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            let wrong =
                || refusal(ErrorCode::InvalidParams, "`testSeconds` is a number, 0 or more");
            self.testers.time_limit = limit.ok_or_else(wrong)?;
        }
        let offered = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let mut known = offered.filter_map(|name| ENCODINGS.into_iter().find(|it| name == it.0));
        let (name, encoding) = known.next().unwrap_or(ENCODINGS[0]);

        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        self.documents.roots =
            uris.filter_map(|uri| paths::path_of(&uri.as_str()?.into())).collect();
        self.documents.roots.dedup();
        self.documents.encoding = encoding;
        self.can_watch_files =
            capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        self.phase = Phase::Serving;
        Ok(json!({
            "capabilities": requests::capabilities(name),
            "serverInfo": { "name": "grid", "version": env!("CARGO_PKG_VERSION") },
        }))
    }

    fn hear(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            _ if self.phase != Phase::Serving => {}
            "initialized" if self.can_watch_files => watch_files(),
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: it } = from_value(params)?;
                let has_crlf = it.text.contains("\r\n");
                self.documents.set(it.uri, it.version, it.text, has_crlf);
            }
            "textDocument/didChange" => self.change(from_value(params)?),
            "textDocument/didSave" => {
                let DidSaveTextDocumentParams { text_document, .. } = from_value(params)?;
                self.run_tests(&text_document.uri);
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                self.documents.close(&text_document.uri);
                send_diagnostics(text_document.uri, None, vec![]);
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = from_value(params)?;
                for name in changes.iter().map(|change| paths::name_of(&change.uri)) {
                    if !self.documents.open.contains_key(&name) {
                        self.documents.forget(&name);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The server asks for whole texts, but also takes edits.
    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        let Some(document) = self.documents.get(&uri) else { return };
        let (mut text, mut has_crlf) = (document.source.text.clone(), document.has_crlf);
        for change in params.content_changes {
            let changed = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    has_crlf = whole.text.contains("\r\n");
                    whole.text
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::new(&text, self.documents.encoding);
                    let [start, end] = [part.range.start, part.range.end]
                        .map(|position| convert::offset(&lines, position).unwrap_or(text.len()));
                    [&text[..start], &with_plain_line_ends(part.text), &text[end.max(start)..]]
                        .concat()
                }
            };
            text = with_plain_line_ends(changed).into();
        }
        let text = Arc::unwrap_or_clone(text);
        self.documents.set(uri, params.text_document.version, text, has_crlf);
    }

    /// Those of a document that was saved, and of its open variants.
    fn run_tests(&mut self, saved: &Uri) {
        let Some(saved) = self.documents.get(saved).map(|it| it.source.name.clone()) else {
            return;
        };
        // A base that is not open may have been changed by another program.
        self.documents.forget(&saved);
        let start = |(name, document): (&String, _)| {
            let analysis = self.documents.analysis(document);
            let is_due = analysis.depends_on(&saved) && !analysis.has_errors();
            is_due.then(|| (name.clone(), self.testers.start(analysis)))
        };
        for (name, run) in Vec::from_iter(self.documents.open.iter().filter_map(start)) {
            self.documents.open.entry(name).and_modify(|document| document.tests = Some(run));
        }
    }
}

/// A fault in one answer must not take the editor's other help with it.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let fault = || refusal(ErrorCode::InternalError, "`grid` has a bug: see its standard error");
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault()))
}

fn send_diagnostics(uri: Uri, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) {
    let params = PublishDiagnosticsParams { uri, version, diagnostics };
    transport::send(Notification::new("textDocument/publishDiagnostics".into(), params));
}

fn log(message: &str) {
    let params = json!({ "type": MessageType::Error, "message": message });
    transport::send(Notification::new("window/logMessage".into(), params));
}

fn watch_files() {
    let registration = json!({
        "id": "bases",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*.grid" }] },
    });
    let params = json!({ "registrations": [registration] });
    transport::send(Request::new(0.into(), "client/registerCapability".into(), params));
}
