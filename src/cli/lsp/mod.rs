//! `grid lsp`: the language server. The answers come from `editor`; this is the protocol and the I/O.
//!
//! One thread reads messages, a few wait for tests, and the main thread takes what they send in turn.

mod convert;
mod diagnostics;
mod documents;
mod paths;
mod requests;
mod server;
mod testing;
mod transport;
mod worker;

use std::sync::mpsc;

use super::args::LspArguments;
use super::console::Console;
use super::status::{Outcome, Status};
use server::{Event, Server};

pub(super) fn lsp(arguments: &LspArguments, console: Console) -> Outcome {
    if arguments.run_test {
        return Ok(worker::run(console).map(|()| Status::Done)?);
    }
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while let Some(message) = transport::read(&mut input) {
            sender.send(Event::Message(message)).ok();
        }
        sender.send(Event::End).ok();
    });
    loop {
        // Of changes that come faster than they are checked, only the last is checked.
        let event = events.try_recv().or_else(|_| {
            server.publish();
            events.recv()
        });
        if let Some(status) = server.take(event.unwrap_or(Event::End)) {
            return Ok(status);
        }
    }
}
