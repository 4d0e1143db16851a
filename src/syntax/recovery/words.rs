//! The keywords that may come next in a declaration, by what the grammar expects there.

use super::mend::{Mender, blank_line};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{DECLARING, JOINING, Kind, RESERVED, tokens};

const BEGIN_STATEMENT: [&str; 9] =
    ["let", "var", "for", "while", "repeat", "require", "return", "break", "continue"];
const BEGIN_VALUE: [&str; 12] = [
    "if", "match", "not", "true", "false", "every", "find", "spawn", "settle", "loops", "suppose",
    "fail",
];
const INPUT_TYPES: [&str; 6] = ["int", "line", "text", "grid", "char", "word"];
const HOLE_TYPES: [&str; 5] = ["int", "point", "char", "word", "text"];

/// The most broken lines that are skipped on the way to the end.
const MOST_SKIPPED: usize = 8;

/// The words of the language that may follow `start`, which is a declaration up to some token.
pub(crate) fn words_after(start: &str) -> Vec<&'static str> {
    // Nothing takes this char, so the grammar stops at it.
    let mut text = format!("{start}?");
    for _ in 0..MOST_SKIPPED {
        let Some(stop) = Mender::default().stop(&text) else { break };
        if stop.at >= start.len() {
            return stop.expected.into_iter().flat_map(|rule| words_of(rule, start)).collect();
        } else if !blank_line(&mut text, stop.at) {
            break;
        }
    }
    vec![]
}

fn words_of(rule: Rule, start: &str) -> Vec<&'static str> {
    let count = |kind| tokens(start).filter(|token| token.kind == kind).count();
    let is_input =
        || tokens(start).find(|it| it.kind == Kind::Word).is_some_and(|it| it.text == "input");
    match rule {
        Rule::declaration => DECLARING.into(),
        Rule::statement => [&BEGIN_STATEMENT[..], &BEGIN_VALUE].concat(),
        Rule::expr | Rule::sum | Rule::field | Rule::item => BEGIN_VALUE.into(),
        Rule::pattern | Rule::element => vec!["empty", "not"],
        Rule::cells => vec!["not"],
        Rule::operator => vec!["and", "or", "in", "not"],
        Rule::annotation if count(Kind::OpenQuote) > count(Kind::CloseQuote) => HOLE_TYPES.into(),
        Rule::input_shape | Rule::annotation | Rule::field_type if is_input() => INPUT_TYPES.into(),
        // A keyword's rule is named as it is, in capitals.
        _ => {
            let name = format!("{rule:?}");
            let keywords = RESERVED.into_iter().chain(DECLARING).chain(JOINING);
            keywords.filter(|word| word.to_uppercase() == name).take(1).collect()
        }
    }
}
