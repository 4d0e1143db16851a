//! Entries of the REPL. Whole programs are tested from outside.

use super::*;

use crate::api::BundledOnly;
use crate::source::Result;

/// The type of the statements in `text`, given its declarations; or the first error.
fn entry_type(text: &str) -> Result<String> {
    let mut sources = Sources::default();
    let id = sources.add(Source::new("entry", format!("{text}\n")));
    let (mut file, mut statements) = (tree::File::default(), vec![]);
    for item in syntax::parse_entry(id, &sources[id].text)? {
        match item {
            tree::Item::Declaration(declaration) => file.declarations.push(*declaration),
            tree::Item::Statement(statement) => statements.push(*statement),
        }
    }
    let block = tree::Block { span: statements[0].span, statements };
    match check(sources, &file, Some(&block), &BundledOnly) {
        Checked { program: Some(program), entry: Some(entry), .. } => {
            Ok(type_name(&program[entry].result, &program))
        }
        Checked { mut diagnostics, .. } => Err(diagnostics.remove(0)),
    }
}

#[test]
fn an_entry_gives_the_value_of_its_last_line_if_it_has_one() {
    assert_eq!(entry_type("let p = east\nprint(p)\n[p: 'a']").unwrap(), "map[point, char]");
    assert_eq!(entry_type("if true { 1 } else { 2 }").unwrap(), "int");
    assert_eq!(
        entry_type("var n = 0\nif true { n = 1 } else { settle { n = 2 } }").unwrap(),
        "nothing"
    );
}

#[test]
fn branches_that_differ_do_not_lose_their_values_silently() {
    let error = entry_type("if true { 1 } else { 'a' }").unwrap_err();
    assert_eq!(error.message(), "this value is thrown away");
}

#[test]
fn an_entry_does_not_decide_the_type_of_a_var() {
    let error = entry_type("var seen = set([])\nseen.add(east)").unwrap_err();
    assert!(error.help().is_some_and(|help| help.starts_with("`seen` was declared empty")));
}
