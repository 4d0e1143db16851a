//! How soon the language server answers, with the largest bundled program open.

use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::harness::{Case, Outcome, Problem, Row, Suite, Target};
use crate::repl::largest_program;

const SECONDS: Target = Target::AtMost(0.020);
const ROUNDS: usize = 41;
const URI: &str = "untitled:largest";

/// What each change is, the declaration that it adds, and the errors that it must give.
const CHANGES: [(&str, &str, usize); 3] = [
    ("a sound change", "fn _new(p: point) -> int { p.x }", 0),
    ("a misspelt name", "fn _new(p: point) -> int { nort.x }", 1),
    ("unfinished text", "fn _new(p: point) -> int { if abs(p.", 1),
];

pub fn run(suite: &mut Suite) {
    suite.case("lsp/change", |case| {
        let name = largest_program(case)?;
        let program =
            String::from_utf8(Command::new(case.binary()).args(["show", &name]).output()?.stdout)?;
        let mut server = Server::start(case)?;
        for (what, added, errors) in CHANGES {
            let seconds =
                median(|| case.agree(server.change(&format!("{added}\n{program}"))?, errors))?;
            case.report(
                Row::seconds(&format!("{name}: diagnostics of {what}"), seconds).target(SECONDS),
            );
        }
        let position = json!({ "line": 0, "character": CHANGES[2].1.len() });
        let params = json!({ "textDocument": { "uri": URI }, "position": position });
        let seconds = median(|| {
            let offers = server.request("textDocument/completion", params.clone())?;
            case.agree(&offers[0]["label"], &json!("x"))
        })?;
        case.report(Row::seconds(&format!("{name}: completion there"), seconds));
        drop(server.input);
        Ok(server.process.wait().map(drop)?)
    });
}

fn median(mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    let time = |_| {
        let started = Instant::now();
        work().map(|()| started.elapsed().as_secs_f64())
    };
    let mut times = (0..ROUNDS).map(time).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    version: i32,
}

impl Server {
    fn start(case: &Case) -> Outcome<Server> {
        let mut command = Command::new(case.binary());
        let mut process =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let mut server = Server { process, input, output: BufReader::new(output), version: 0 };
        server.request("initialize", json!({ "capabilities": {} }))?;
        let document = json!({ "uri": URI, "languageId": "grid", "version": 0, "text": "" });
        server.exchange(Notification::new(
            "textDocument/didOpen".into(),
            json!({ "textDocument": document }),
        ))?;
        Ok(server)
    }

    /// Gives the number of diagnostics.
    fn change(&mut self, text: &str) -> Outcome<usize> {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        let published =
            self.exchange(Notification::new("textDocument/didChange".into(), params))?;
        Ok(published["diagnostics"].as_array().map_or(usize::MAX, Vec::len))
    }

    fn request(&mut self, method: &str, params: Value) -> Outcome<Value> {
        self.exchange(Request::new(1.into(), method.into(), params))
    }

    /// Sends a message, and gives the content of the next that comes.
    fn exchange(&mut self, message: impl Into<Message>) -> Outcome<Value> {
        message.into().write(&mut self.input)?;
        match Message::read(&mut self.output)? {
            Some(Message::Notification(notification)) => Ok(notification.params),
            Some(Message::Response(response)) => {
                response.response_result.map_err(|it| Problem::Failed(it.message))
            }
            other => Err(Problem::Failed(format!("the server said {other:?}"))),
        }
    }
}
