//! Keeps the keywords of the editors' grammars in step with `grammar/grid.pest`.

use std::collections::BTreeSet;

use regex::Regex;

const PEST: &str = include_str!("../../grammar/grid.pest");
const TEXTMATE: &str = include_str!("../../editors/vscode/syntaxes/grid.tmLanguage.json");
const VIM: &str = include_str!("../../editors/vim/syntax/grid.vim");

type Words = BTreeSet<String>;

/// The words in the first group of each match, which `|` may join.
fn words(pattern: &str, text: &str) -> Words {
    let pattern = Regex::new(pattern).unwrap();
    let groups = pattern.captures_iter(text).map(|found| found.get(1).unwrap().as_str());
    groups.flat_map(|group| group.split('|')).map(String::from).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// The reserved words, and those that are keywords only in their place.
fn keywords() -> [Words; 2] {
    let reserved = words(r#""([a-z]+)""#, between(PEST, "\nreserved =", "}"));
    let all = words(r#""([a-z]+)" ~ !word_char"#, PEST);
    assert!(reserved.contains("while") && all.contains("along"));
    let placed = &all - &reserved;
    [reserved, placed]
}

#[test]
fn the_textmate_grammar_has_just_the_keywords() {
    let grammar: serde_json::Value = serde_json::from_str(TEXTMATE).unwrap();
    let rules = ["reserved", "placed"].map(|name| grammar["repository"][name].to_string());
    assert_eq!(rules.map(|rule| words(r"\\b\(([a-z|]+)\)", &rule)), keywords());
}

#[test]
fn the_vim_syntax_has_just_the_keywords() {
    let sections = ["\" Reserved words", "\" Words that are keywords only"];
    assert_eq!(sections.map(|it| words(r"<\(([a-z|]+)\)>", between(VIM, it, "\n\n"))), keywords());
}
