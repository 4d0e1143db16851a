//! `grid doc`: the keywords, built-ins, constants and bundled programs, each on a short page.

mod program;

pub(super) use program::heading;

use super::load;
use crate::api::is_path;
use crate::builtins::bundled::{self, PROGRAMS};
use crate::builtins::{self, Builtin, SECTIONS};
use crate::check::CONSTANTS;
use crate::editor::keywords;
use crate::source::{Code, Diagnostic, Result, closest};

/// The width of a paragraph, in chars.
const WIDTH: usize = 76;

/// The page on everything that has this name. Without a name, the list of all names.
pub(super) fn page(name: Option<&str>) -> Result<String> {
    let Some(name) = name else { return Ok(index()) };
    let name = name.strip_suffix("()").unwrap_or(name);
    let keywords = keywords::all().filter(|entry| entry.names.contains(&name));
    let constants = CONSTANTS.iter().filter(|constant| constant.name == name);
    let mut parts: Vec<_> = keywords.map(|entry| part(name, entry.text, entry.example)).collect();
    parts.extend(constants.map(|it| part(&format!("{name}: {}", it.ty), it.doc, "")));
    parts.extend(builtins::named(name).map(|(_, builtin)| builtin_part(builtin)));
    if is_path(name) || bundled::source(name).is_some() {
        let program = load::program(name).map_err(|mut errors| errors.0.remove(0))?;
        parts.push(program::page(name, &program));
    }
    if parts.is_empty() {
        let help = match closest(name, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`grid doc` lists them".to_owned(),
        };
        let message = format!("no keyword, built-in or bundled program is named `{name}`");
        return Err(Diagnostic::new(Code::Usage, message).with_help(help));
    }
    Ok(parts.join("\n"))
}

/// Every name that has a page.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    groups().into_iter().flat_map(|(_, names)| names)
}

fn groups() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut keywords: Vec<_> = keywords::all().flat_map(|entry| entry.names).collect();
    keywords.sort_unstable();
    let constants = CONSTANTS.iter().map(|constant| constant.name).collect();
    let mut groups = vec![("Keywords and types", keywords), ("Constants", constants)];
    for (title, section) in SECTIONS {
        let overloads = section.chunk_by(|a, b| a.name == b.name);
        groups.push((title, overloads.map(|overloads| overloads[0].name).collect()));
    }
    groups.push(("Bundled programs", PROGRAMS.iter().map(|(name, _)| *name).collect()));
    groups
}

fn index() -> String {
    let parts = groups().into_iter().map(|(title, names)| part(title, &names.join(" "), "") + "\n");
    parts.collect::<String>() + "`grid doc NAME` explains one.\n"
}

fn builtin_part(builtin: &Builtin) -> String {
    let (code, printed) = builtin.example;
    let printed: String = printed.lines().map(|line| format!("\n// {line}")).collect();
    part(&builtin.signature(), builtin.doc, &indented(&format!("{code}{printed}")))
}

/// `example` is indented once already.
fn part(title: &str, text: &str, example: &str) -> String {
    let gap = if example.is_empty() { "" } else { "\n" };
    format!("{title}\n{}{gap}{}", indented(&wrapped(text)), indented(example))
}

fn indented(text: &str) -> String {
    text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

fn wrapped(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&words, options.word_separator(textwrap::WordSeparator::AsciiSpace))
}
