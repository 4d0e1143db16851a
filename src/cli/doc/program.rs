//! What `grid doc` says of a program: what it reads, what can be set, its moves and its levels.

use super::{indented, wrapped};
use crate::ir::{GlobalRole, Program};
use crate::source::{Span, escape, escape_lines};
use crate::syntax::tokens::tokens;

pub(super) fn page(name: &str, program: &Program) -> String {
    let mut page = match &program.title {
        Some(title) => format!("{name}: {}\n", title.replace('\n', " ")),
        None => format!("{name}\n"),
    };
    page += &indented(&wrapped(&program.doc));

    let inputs = program.inputs.iter().map(|input| &program[input.global]);
    let params = program.globals.iter().filter(|it| it.role == GlobalRole::Param && !it.replaced);
    let fills = program.fills.iter().map(|&id| &program[id]);
    let own_moves = program.moves.iter().filter(|_| program.fills.is_empty());
    let moves = own_moves.map(|each| &program[each.function]);
    let sections: [(&str, Vec<(Span, &str)>); 4] = [
        ("Inputs, in order", inputs.map(|input| (input.span, &*input.doc)).collect()),
        ("Params, for --set", params.map(|param| (param.span, &*param.doc)).collect()),
        ("Open cells", fills.map(|fill| (fill.span, &*fill.doc)).collect()),
        ("Moves", moves.map(|function| (function.span, &*function.doc)).collect()),
    ];
    for (title, declarations) in sections.iter().filter(|(_, all)| !all.is_empty()) {
        page += &format!("\n{title}\n");
        for &(span, doc) in declarations {
            page += &indented(&format!("{}\n{}", heading(program, span), indented(&wrapped(doc))));
        }
    }

    if !program.levels.is_empty() {
        page += "\nLevels, for --level\n";
        for (number, level) in (1..).zip(&program.levels) {
            page += &format!("    {number}. {}\n", escape(&level.title));
        }
    }

    let name = escape(name);
    page += "\nTry\n";
    page.extend((!program.tests.is_empty()).then(|| format!("    grid run {name} --example\n")));
    page.extend(
        (!program.fills.is_empty()).then(|| format!("    grid solve {name} --example --unique\n")),
    );
    page.extend((!program.moves.is_empty()).then(|| format!("    grid play {name}\n")));
    escape_lines(&format!("{page}    grid show {name}\n"))
}

/// A declaration as it is written, from its name up to its block or the end of its line.
pub(in crate::cli) fn heading(program: &Program, name: Span) -> &str {
    let rest = &program.sources[name.file].text[name.start as usize..];
    let line = rest.lines().next().unwrap_or_default();
    let ends = tokens(line).filter(|token| token.text == "{" || token.text.starts_with("//"));
    line[..ends.map(|token| token.start).next().unwrap_or(line.len())].trim_end()
}
