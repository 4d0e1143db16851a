//! `grid new`.

use std::path::Path;

use super::status::Errors;
use super::{console, doc, files, load};
use crate::api::is_path;
use crate::ir::{Program, Role};
use crate::source::{Code, Diagnostic, Result, escape};

const STARTER: &str = include_str!("starter.grid");

pub(super) fn new(name: &str, base: Option<&str>) -> Result<(), Errors> {
    let stem = name.strip_suffix(".grid").unwrap_or(name);
    let title = stem.rsplit(std::path::is_separator).next().unwrap_or_default();
    if title.trim_matches('.').is_empty() {
        let error = Diagnostic::new(Code::Usage, "`grid new` needs the name of a file");
        return Err(error.with_help("write a name, as in `grid new mine`").into());
    }
    let file = format!("{stem}.grid");
    let path = Path::new(&file);
    let (text, can_be_played) = match base {
        None => (STARTER.replacen("\"TITLE\"", &literal(title), 1), true),
        Some(base) => {
            let program = load::program(base)?;
            (variant(title, &base_name(path, base)?, &program), !program.moves.is_empty())
        }
    };
    files::create(path, text.as_bytes()).map_err(|error| match path.exists() {
        true => error.with_help("choose another name: `grid new` never overwrites"),
        false => error,
    })?;
    let file = escape(&file);
    let file = if file.contains(' ') { format!("\"{file}\"") } else { file.into_owned() };
    let second =
        if can_be_played { format!("play {file}") } else { format!("repl {file} --example") };
    console::note(&format!("wrote {file}; try `grid test {file}` and `grid {second}`\n"));
    Ok(())
}

/// A program that extends `base`, changes nothing yet, and has its first test.
fn variant(title: &str, base: &str, program: &Program) -> String {
    let shown = escape(base);
    let mut text = format!(
        "/// A variant of {shown}.\npuzzle {}\nextends {}\n\n\
         // This program has every declaration of its base, which `grid show` prints.\n\
         // Declare one again to replace it; `base.NAME` is then the old one. For example:\n//\n",
        literal(title),
        literal(base),
    );
    for line in suggestions(program).join("\n\n").lines() {
        text += format!("//     {line}").trim_end();
        text += "\n";
    }
    match program.tests.first() {
        Some(test) => {
            text += "\n// The first test of the base. Change it along with the rules.\n";
            text += program.sources.text(test.span).trim_end();
            text + "\n"
        }
        None => text + "\n// Add tests as: test \"input\" -> \"output\"\n",
    }
}

/// Declarations that would be at home in a variant of `program`.
fn suggestions(program: &Program) -> Vec<String> {
    if !program.fills.is_empty() {
        let rule = "// Two opposite corners hold different values.\n\
                win when base.won and board[(0, 0)] != board[(board.width() - 1, board.height() - 1)]";
        return vec![rule.to_owned()];
    }
    let board = program.board.is_some().then(|| "board = torus(base.board)".to_owned());
    let mut suggestions = Vec::from_iter(board);
    if let Some(rule) = program.functions.iter().find(|each| matches!(each.role, Role::Rule)) {
        let header = doc::heading(program, rule.span);
        suggestions.push(format!("rule {header} {{\n    // Your own arms go here.\n    base\n}}"));
    }
    if suggestions.len() < 2 {
        suggestions.push("main { print(\"something else\") }".to_owned());
    }
    suggestions
}

/// How the new `file` must name `base`, since `extends` starts from the folder of its own file.
fn base_name(file: &Path, base: &str) -> Result<String> {
    if !is_path(base) {
        return Ok(base.to_owned());
    }
    let locate = |path: &Path| {
        let action = format!("find `{}`", path.display());
        path.canonicalize().map_err(|error| files::failure(&action, &error))
    };
    Ok(files::as_seen_from(&locate(files::folder_of(file))?, &locate(Path::new(base))?))
}

/// `text` as a text literal of the language.
fn literal(text: &str) -> String {
    let text =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
    format!("\"{}\"", escape(&text))
}
