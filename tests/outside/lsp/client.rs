//! A small editor. It counts columns in UTF-16, unless a test agrees on something else.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Folder;

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub folder: Folder,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    /// By URI, as are the diagnostics that came last.
    texts: HashMap<String, String>,
    diagnostics: HashMap<String, Value>,
    /// Of requests and of versions.
    count: i64,
}

impl Editor {
    /// The server is started, and has been told nothing.
    pub fn unready() -> Editor {
        let folder = Folder::new();
        let mut command = folder.command(&["lsp"]);
        command.env_remove("XDG_CACHE_HOME").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (input, mut pipe) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut pipe)).try_for_each(|it| sender.send(it))
        });
        let (texts, diagnostics) = Default::default();
        Editor { folder, server, input, output, texts, diagnostics, count: 0 }
    }

    pub fn new() -> Editor {
        Editor::with(json!({})).0
    }

    /// Also gives the server's capabilities.
    pub fn with(mut params: Value) -> (Editor, Value) {
        let mut editor = Editor::unready();
        params["rootUri"] = editor.uri("").into();
        let capabilities = editor.request("initialize", params)["capabilities"].take();
        editor.notify("initialized", json!({}));
        (editor, capabilities)
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.root().canonicalize().unwrap().join(name);
        let path = path.to_str().unwrap().trim_start_matches(r"\\?\").replace('\\', "/");
        format!(
            "file:///{}",
            path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9")
        )
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub fn receive(&mut self) -> Value {
        let message = self.output.recv_timeout(PATIENCE).expect("the server says something");
        if message["method"] == "textDocument/publishDiagnostics" {
            let uri = message["params"]["uri"].as_str().unwrap().to_owned();
            self.diagnostics.insert(uri, message["params"]["diagnostics"].clone());
        }
        message
    }

    /// The next message that answers a request.
    pub fn reply(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|it| it.get("method").is_none()).unwrap()
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.count, "method": method, "params": params }),
        );
        let reply = self.reply();
        assert_eq!(reply["id"], self.count);
        reply
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.ask(method, params);
        assert!(reply.get("error").is_none(), "{reply}");
        reply["result"].take()
    }

    /// Opens or changes a document. Gives the parameters of a request about it, at its cursor.
    pub fn type_in(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace('‸', ""));
        self.count += 1;
        let mut document = json!({ "uri": uri, "version": self.count });
        if self.texts.insert(uri.clone(), text.clone()).is_some() {
            let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", params);
        } else {
            (document["languageId"], document["text"]) = ("grid".into(), text.into());
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        let before = marked.split('‸').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        json!({ "textDocument": { "uri": uri }, "position": position })
    }

    /// Asks about a text at its cursor.
    #[track_caller]
    pub fn about(&mut self, what: &str, marked: &str) -> Value {
        let params = self.type_in("a.grid", marked);
        self.request(&format!("textDocument/{what}"), params)
    }

    /// Tells that a document is saved or closed.
    pub fn did(&mut self, what: &str, name: &str) {
        let params = json!({ "textDocument": { "uri": self.uri(name) } });
        self.notify(&format!("textDocument/did{what}"), params);
    }

    /// The server publishes what is due before it answers anything.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.ask("$/anything", json!({}));
        self.diagnostics[&self.uri(name)].as_array().unwrap().clone()
    }

    /// Each as `LINE «CODE UNDERLINED» MESSAGE`.
    pub fn problems(&mut self, name: &str) -> String {
        let show = |it: &Value, editor: &Editor| {
            let place = editor.quote(&editor.uri(name), &it["range"]);
            format!("{place} {}\n", it["message"].as_str().unwrap())
        };
        self.diagnostics(name).iter().map(|it| show(it, self)).collect()
    }

    pub fn text(&self, uri: &str) -> String {
        let path = uri.strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap();
        let path = path.replace("%20", " ").replace("%C3%A9", "é");
        self.texts.get(uri).cloned().unwrap_or_else(|| std::fs::read_to_string(path).unwrap())
    }

    /// `LINE «CODE»`, with lines from 1.
    pub fn quote(&self, uri: &str, range: &Value) -> String {
        let text = self.text(uri);
        let line = range["start"]["line"].as_u64().unwrap() + 1;
        format!("{line} «{}»", &text[offset(&text, &range["start"])..offset(&text, &range["end"])])
    }

    /// `FILE:LINE «CODE»`.
    pub fn locate(&self, location: &Value) -> String {
        let uri = location["uri"].as_str().unwrap();
        format!("{}:{}", uri.rsplit('/').next().unwrap(), self.quote(uri, &location["range"]))
    }

    /// The text as `edits`, which are in order, would leave it.
    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let mut text = self.text(&self.uri(name));
        for edit in edits.as_array().unwrap().iter().rev() {
            let bytes =
                offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(bytes, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before: Vec<u16> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&before).unwrap().len()
}

fn read(pipe: &mut impl std::io::BufRead) -> Option<Value> {
    let mut header = String::new();
    pipe.read_line(&mut header).and_then(|_| pipe.read_line(&mut header)).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length: ")?.trim().parse().ok()?];
    pipe.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
