//! Messages on standard input and output. `lsp_server`'s own reader ends at the first message that is
//! not JSON, and allocates whatever a header asks for, so frames are read here.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::source::limits::MESSAGE_SIZE;

const LONGEST_HEADER: u64 = 1 << 10;

/// What is not a message of the protocol.
pub(super) struct Malformed {
    /// Null if it has none.
    id: Value,
    code: ErrorCode,
    why: String,
}

/// `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let unreadable = |why| Malformed { id: Value::Null, code: ErrorCode::ParseError, why };
    let Some(length) = read_length(input)? else {
        return Some(Err(unreadable("this message has no `Content-Length`".into())));
    };
    let (mut frame, mut body) = (input.take(length), vec![]);
    if let Err(refusal) = MESSAGE_SIZE.check(length, "this message") {
        io::copy(&mut frame, &mut io::sink()).ok()?;
        return Some(Err(unreadable(refusal.to_string())));
    }
    frame.read_to_end(&mut body).ok().filter(|&count| count as u64 == length)?;
    let json = serde_json::from_slice(&body);
    Some(json.map_err(|error| unreadable(format!("this is not JSON: {error}"))).and_then(message))
}

/// Reads the headers. A length may follow the body of a message that had none.
fn read_length(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = vec![];
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_header {
            return Some(length);
        }
        has_header |= !line.is_empty();
        length =
            line.rsplit_once("content-length:").map_or(length, |(_, it)| it.trim().parse().ok());
    }
}

fn message(json: Value) -> Result<Message, Malformed> {
    let id = json.get("id").cloned();
    let is_answer =
        json.get("method").is_none() && ["result", "error"].iter().any(|it| json.get(it).is_some());
    match json.is_object().then(|| serde_json::from_value(json).ok()).flatten() {
        Some(message @ Message::Request(_)) => Ok(message),
        Some(message @ Message::Response(_)) if is_answer => Ok(message),
        Some(message @ Message::Notification(_)) if id.is_none() => Ok(message),
        _ => Err(Malformed {
            id: id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default(),
            code: ErrorCode::InvalidRequest,
            why: "a request has a `method`, and an `id` that is a string or a 32-bit integer"
                .into(),
        }),
    }
}

/// If the client has gone, the end of the input will tell.
pub(super) fn send(message: impl Into<Message>) {
    message.into().write(&mut io::BufWriter::new(io::stdout().lock())).ok();
}

/// `lsp_server` has no reply with a null `id`.
pub(super) fn refuse(Malformed { id, code, why }: Malformed) {
    let error = json!({ "code": code as i32, "message": why });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
        .and_then(|()| output.flush())
        .ok();
}
