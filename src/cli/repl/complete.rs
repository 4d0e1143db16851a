//! What Tab offers, and what is hinted after the cursor.

use std::collections::BTreeSet;
use std::path::is_separator;

use rustyline::completion::{FilenameCompleter, Pair};

use super::commands::{self, COMMANDS};
use crate::builtins::{self, bundled::PROGRAMS};
use crate::check::CONSTANTS;
use crate::cli::doc;
use crate::session::{Workspace, Written};
use crate::syntax::tokens::{DECLARING, JOINING, RESERVED, is_word_char, tokens};

const INDENT: &str = "    ";

/// Where in the typed text the candidates start, and the candidates.
pub(super) type Completions = (usize, Vec<Pair>);

/// The names of a session, as they are before an entry.
#[derive(Default)]
pub(super) struct Vocabulary {
    declared: Vec<Written>,
    fields: Vec<String>,
}

impl Vocabulary {
    pub fn of(workspace: &Workspace) -> Self {
        let fields = workspace.program().kinds.iter().flat_map(|kind| &kind.fields);
        let fields = fields.map(|field| field.name.to_string()).collect();
        Self { declared: workspace.written(), fields }
    }

    /// The ways to go on from `typed`.
    pub fn completions(&self, typed: &str) -> Completions {
        let start = typed.trim_end_matches(is_word_char).len();
        let Some((name, argument)) =
            commands::split(typed).or((typed.trim_start() == ":").then_some(("", "")))
        else {
            return self.in_code(typed, start);
        };
        if argument.is_empty() {
            let space = |argument: &str| if argument.is_empty() { "" } else { " " };
            let names = COMMANDS.iter().map(|it| format!("{}{}", it.name, space(it.argument)));
            return offer(typed, start, names);
        }
        let word_start = typed.trim_end_matches(|char: char| !char.is_whitespace()).len();
        let is_first = !argument.trim_start().contains(' ');
        let paths =
            || FilenameCompleter::new().complete_path(typed, typed.len()).unwrap_or_default();
        let is_option = typed[word_start..].starts_with('-');
        match name {
            "load" if is_option => offer(typed, word_start, ["--example", "--level ", "--set "]),
            "input" if is_option => offer(typed, word_start, ["--example", "--file "]),
            "load" if is_first => {
                let (start, mut files) = paths();
                let is_wanted = |it: &str| it.ends_with(".grid") || it.ends_with(is_separator);
                files.retain(|file| is_wanted(&file.replacement));
                let bundled = offer(typed, start, PROGRAMS.iter().map(|(name, _)| name)).1;
                (start, bundled.into_iter().chain(files).collect())
            }
            "load" | "save" => paths(),
            "input" if argument.trim_start().starts_with("--file ") => paths(),
            "set" if !argument.contains('=') => {
                offer(typed, start, self.names(&["param", "input"]).map(|name| format!("{name}=")))
            }
            "level" => {
                let start = typed.len() - argument.trim_start().len();
                offer(typed, start, self.declared.iter().filter_map(Written::title))
            }
            "why" if !argument.contains('(') => offer(typed, start, self.names(&["rule"])),
            "why" | "type" => self.in_code(typed, start),
            "doc" | "help" => {
                let pages = doc::names().map(str::to_owned);
                offer(typed, word_start, self.names(&DECLARING).map(str::to_owned).chain(pages))
            }
            _ => (start, vec![]),
        }
    }

    fn in_code(&self, typed: &str, start: usize) -> Completions {
        if typed.rsplit_once('\n').is_some_and(|(_, line)| line.trim().is_empty()) {
            return offer(typed, typed.len(), [INDENT]);
        }
        if let Some(text) = self.to_be_changed(typed) {
            return (0, vec![Pair { display: text.to_owned(), replacement: text.to_owned() }]);
        }
        if typed.strip_prefix("level ").is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
        {
            return offer(typed, "level ".len(), self.declared.iter().filter_map(Written::title));
        }
        let before = &typed[..start];
        let built_in = builtins::all().map(|(_, builtin)| builtin.name);
        let names: Vec<&str> = match before.trim() {
            keyword @ ("rule" | "move" | "fn") => self.names(&[keyword]).collect(),
            _ if before.ends_with("base.") => self.names(&DECLARING).chain(["board"]).collect(),
            _ if before.ends_with('.') && !before.ends_with("..") => {
                let fields = self.fields.iter().map(String::as_str).chain(["pos", "dir", "x", "y"]);
                self.names(&["fn"]).chain(fields).chain(built_in).collect()
            }
            // With nothing to go by, the session's own names are the news.
            _ if start == typed.len() => self.names(&DECLARING).collect(),
            _ => {
                let keywords = RESERVED.into_iter().chain(DECLARING).chain(JOINING);
                let constants = CONSTANTS.iter().map(|constant| constant.name);
                self.names(&DECLARING).chain(built_in).chain(constants).chain(keywords).collect()
            }
        };
        offer(typed, start, names)
    }

    fn names(&self, keywords: &[&str]) -> impl Iterator<Item = &str> {
        let declared = self.declared.iter().filter(|each| keywords.contains(&each.keyword()));
        declared.filter_map(Written::name).filter(|name| !name.starts_with('('))
    }

    /// The declaration whose head is all that has been typed: `rule push`, `level "One"`, or `score `.
    fn to_be_changed(&self, typed: &str) -> Option<&str> {
        let is_it = |each: &&Written| match each.name() {
            Some(name) => typed.split_whitespace().eq([each.keyword(), name]),
            None if let Some(title) = each.title() => typed.strip_prefix("level ") == Some(title),
            None => typed.strip_suffix(' ') == Some(each.keyword()),
        };
        let found = self.declared.iter().find(is_it)?;
        // Typed here, an inherited `base` would mean the inherited declaration itself.
        let would_change =
            found.is_inherited && tokens(&found.text).any(|token| token.text == "base");
        (!would_change).then_some(&found.text)
    }

    /// What to type next: a command's argument, or a call's parameters.
    pub fn hint(&self, typed: &str) -> Option<String> {
        if let Some((name, " ")) = commands::split(typed) {
            return Some(commands::named(name)?.argument.to_owned());
        }
        if self.to_be_changed(typed).is_some() {
            return Some("  (Tab fills in the rest)".to_owned());
        }
        let call = typed.strip_suffix('(')?;
        let (before, name) = call.split_at(call.trim_end_matches(is_word_char).len());
        let is_callable = |each: &&Written| matches!(each.keyword(), "rule" | "move" | "fn");
        let declared =
            self.declared.iter().filter(is_callable).find(|each| each.name() == Some(name));
        let signature = match declared {
            Some(declared) => declared.text.split(['{', '\n']).next()?.to_owned(),
            None => builtins::named(name).next()?.1.signature(),
        };
        let mut parameters = signature.split_once(&format!("{name}("))?.1;
        if before.ends_with('.') {
            parameters = parameters[parameters.find([',', ')'])?..].trim_start_matches([',', ' ']);
        }
        Some(parameters.trim_end().to_owned())
    }
}

/// Those of `names` that begin with what is typed from `start` on.
fn offer(typed: &str, start: usize, names: impl IntoIterator<Item: AsRef<str>>) -> Completions {
    let names = names.into_iter().map(|name| name.as_ref().to_owned());
    let fitting = BTreeSet::from_iter(names.filter(|name| name.starts_with(&typed[start..])));
    let pairs = fitting.into_iter().map(|name| Pair { display: name.clone(), replacement: name });
    (start, pairs.collect())
}
