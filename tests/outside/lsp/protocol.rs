//! The server's life, malformed messages, and positions.

use serde_json::{Value, json};

use super::client::Editor;

#[test]
fn it_serves_only_between_initialize_and_shutdown() {
    let mut editor = Editor::unready();
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32002);
    let wrong = json!({ "initializationOptions": { "testSeconds": -1 } });
    assert_eq!(editor.ask("initialize", wrong)["error"]["code"], -32602);
    assert_eq!(
        editor.request("initialize", json!({ "capabilities": {} }))["serverInfo"]["name"],
        "grid"
    );
    assert_eq!(editor.ask("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.exit(), Some(0));

    assert_eq!(Editor::new().exit(), Some(1), "an exit with no shutdown");
    assert_eq!(crate::support::grid(&["lsp", "--stdio"]).status, 1, "the input just ends");
}

#[test]
fn what_is_malformed_gets_an_error_and_the_server_lives() {
    let mut editor = Editor::new();
    let mut refused = |body: &str| {
        editor.send(body);
        let reply = editor.reply();
        (reply["id"].clone(), reply["error"]["code"].as_i64().unwrap())
    };
    assert_eq!(refused("{ not JSON"), (Value::Null, -32700));
    assert_eq!(refused(""), (Value::Null, -32700));
    assert_eq!(refused(&"[".repeat(100_000)), (Value::Null, -32700));
    assert_eq!(refused(r#"[1, "shutdown"]"#), (Value::Null, -32600));
    assert_eq!(refused(r#"{"id": 7}"#), (json!(7), -32600));
    assert_eq!(refused(r#"{"id": "a", "method": 3}"#), (json!("a"), -32600));
    assert_eq!(refused(r#"{"id": 1.5, "method": "shutdown"}"#), (json!(1.5), -32600));
    assert_eq!(refused(r#"{"id": "b", "method": "dance"}"#), (json!("b"), -32601));
    assert_eq!(refused(r#"{"id": 8, "method": "textDocument/hover"}"#), (json!(8), -32602));

    editor.write(b"Content-Length: 2\r\n\r\n\xff\xfe");
    assert_eq!(editor.reply()["error"]["code"], -32700);
    editor.write("Content-Length: many\r\n\r\n{}");
    assert_eq!(editor.reply()["error"]["code"], -32700);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    assert_eq!(editor.receive()["method"], "window/logMessage");

    let at = editor.type_in("a.grid", "let a = ‸north\n");
    for (part, wrong) in [
        ("position", json!({ "line": 2, "character": 0 })),
        ("position", json!({ "line": -1, "character": 0 })),
        ("textDocument", json!({ "uri": "file:///not/open.grid" })),
    ] {
        let mut params = at.clone();
        params[part] = wrong;
        assert_eq!(editor.ask("textDocument/hover", params)["error"]["code"], -32602);
    }
    // The protocol says that a column beyond the line means its end.
    let mut params = at;
    params["position"]["character"] = u32::MAX.into();
    assert_eq!(editor.request("textDocument/hover", params)["range"]["start"]["character"], 8);
}

#[test]
fn columns_count_in_the_agreed_encoding_with_any_line_ends() {
    // Before `nort` on its line are 17 ASCII chars, an `é` and an emoji.
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 17 + 1 + 2),
        (json!(["utf-8", "utf-16"]), "utf-8", 17 + 2 + 4),
        (json!(["latin-1", "utf-32"]), "utf-32", 17 + 1 + 1),
    ] {
        let general = json!({ "general": { "positionEncodings": offered } });
        let (mut editor, capabilities) = Editor::with(json!({ "capabilities": general }));
        assert_eq!(capabilities["positionEncoding"], agreed);
        for end in ["\n", "\r\n", "\r"] {
            let text = "// 🙂\n\nmain { print(\"é🙂\", nort, west) }\n".replace('\n', end);
            let mut params = editor.type_in("a.grid", &text);
            let [start, end] = [column, column + 4].map(|it| json!({ "line": 2, "character": it }));
            assert_eq!(
                editor.diagnostics("a.grid")[0]["range"],
                json!({ "start": start, "end": end })
            );

            params["position"] = json!({ "line": 2, "character": column + 6 });
            let hover = editor.request("textDocument/hover", params.clone());
            assert_eq!(hover["range"]["end"]["character"], column + 10);
            let tokens = editor.request("textDocument/semanticTokens/full", params);
            let tokens: Vec<u64> = serde_json::from_value(tokens["data"].clone()).unwrap();
            // The last token is `west`, and the first is the comment.
            let on_line: u64 = tokens.chunks(5).skip(1).map(|token| token[1]).sum();
            assert_eq!(on_line, column + 6);
        }
    }
}

#[test]
fn it_takes_edits_as_well_as_whole_texts_and_texts_with_no_file() {
    let mut editor = Editor::new();
    editor.type_in("a.grid", "main {\r\n  print(\"🙂\", nort)\r\n}");
    assert_eq!(editor.diagnostics("a.grid").len(), 1);
    let at = json!({ "line": 1, "character": 18 });
    let change = json!({ "range": { "start": at, "end": at }, "text": "h,\r\n1" });
    let document = json!({ "uri": editor.uri("a.grid"), "version": 99 });
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    );
    let published = editor.receive();
    assert_eq!(
        (&published["params"]["version"], &published["params"]["diagnostics"]),
        (&json!(99), &json!([]))
    );

    let document =
        json!({ "uri": "untitled:1", "languageId": "grid", "version": 1, "text": "main { x }" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(editor.receive()["params"]["diagnostics"][0]["code"], "name");
}
