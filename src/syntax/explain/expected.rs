//! The message of last resort: what was expected and what was found, in a user's words.

use super::literals::BRACES;
use super::{Kind, Rule, Site, quote};
use crate::source::{Diagnostic, joined};
use crate::syntax::tree::Infix;

pub(super) fn plainly(site: &Site) -> Diagnostic {
    let found = match site.found.kind {
        Kind::Nothing => "the end of the code".to_owned(),
        Kind::LineEnd => "the end of the line".to_owned(),
        Kind::OpenQuote => "a text".to_owned(),
        Kind::Picture => "a picture".to_owned(),
        _ => format!("`{}`", quote(site.found)),
    };
    let message = match phrases(site).as_slice() {
        [] => format!("{found} cannot stand here"),
        wanted => format!("expected {}, found {found}", joined(wanted, "or")),
    };
    site.error(site.found, message).with_any_help(usage(site))
}

/// The keywords that could have come next.
pub(super) fn keywords<'a>(site: &Site<'a>) -> impl Iterator<Item = String> + use<'a> {
    site.expected.iter().filter(|&&rule| phrase(rule).is_none()).filter_map(|&rule| keyword(rule))
}

pub(super) fn wants_value(site: &Site) -> bool {
    [Rule::expr, Rule::sum, Rule::item, Rule::tuple, Rule::TRUE]
        .iter()
        .any(|&rule| site.expects(rule))
}

fn phrases(site: &Site) -> Vec<String> {
    // Whatever can begin a value goes without saying.
    if wants_value(site) {
        return vec!["a value".to_owned()];
    }
    if site.expects(Rule::END) && site.expects(Rule::operator) {
        return vec!["an operator".to_owned(), "the end of the statement".to_owned()];
    }
    let things = site.expected.iter().filter_map(|&rule| phrase(rule)).filter(|it| !it.is_empty());
    let words = keywords(site).map(|word| format!("`{word}`"));
    let mut phrases = vec![];
    for phrase in things.map(str::to_owned).chain(words) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases
}

/// A keyword's rule is the word in capitals.
fn keyword(rule: Rule) -> Option<String> {
    let name = format!("{rule:?}");
    name.chars().all(|letter| letter.is_ascii_uppercase()).then(|| name.to_lowercase())
}

/// Empty for what merely could have made the last thing longer.
fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::declaration => "a declaration",
        Rule::statement => "a statement",
        Rule::field | Rule::items | Rule::item | Rule::named => "a value",
        Rule::round => "a call or a block",
        Rule::name | Rule::word | Rule::binding | Rule::definition | Rule::setting | Rule::mark => {
            "a name"
        }
        Rule::parameter | Rule::move_parameter => "a parameter",
        Rule::annotation | Rule::field_type | Rule::input_shape => "a type",
        Rule::arm | Rule::score_arm | Rule::search | Rule::pattern => "a pattern",
        Rule::elements | Rule::element | Rule::cells | Rule::choice | Rule::value => "a cell",
        Rule::legend_entry | Rule::color_entry | Rule::character => "a char",
        Rule::case => "a case",
        Rule::integer => "an int",
        Rule::text | Rule::plain_text => "a text",
        Rule::OPEN_PAREN => "`(`",
        Rule::OPEN_BRACE => "`{`",
        Rule::CLOSE_PAREN => "`)`",
        Rule::CLOSE_BRACKET => "`]`",
        Rule::CLOSE_BRACE => "`}`",
        Rule::END => "the end of the line",
        Rule::COMMA => "`,`",
        Rule::COLON => "`:`",
        Rule::ARROW => "`->`",
        Rule::EQUALS => "`=`",
        Rule::OPEN_BRACKET | Rule::SEMICOLON | Rule::DOT | Rule::DOTS | Rule::BAR => "",
        Rule::MINUS | Rule::BLANK | Rule::EOI | Rule::BASE | Rule::NOT | Rule::BY => "",
        _ => return None,
    })
}

/// How the form that was begun is written.
fn usage(site: &Site) -> Option<String> {
    if site.open_text().is_some() {
        return Some(BRACES.to_owned());
    }
    let is_operator = Infix::spelt(site.previous.text).is_some() || site.is_after("..");
    if is_operator && wants_value(site) {
        let sign = site.previous.text;
        return Some(format!("write a value after `{sign}`, or take the `{sign}` away"));
    }
    let example = match (site.owner(), site.head().text) {
        ("rule", _) => {
            return Some("an arm is like `[player, ' '] along east -> [_, player]`".into());
        }
        ("score", _) => "score { crate on '.' -> 10 }",
        ("legend", _) => "legend { '^' = guard facing north on '.' }",
        ("colors", _) => "colors { '#' = \"gray\"; crate = \"#d08020\" }",
        ("marks", _) => "marks { areas = boxes; labels = totals }",
        ("piece", _) => "piece cart { turns = 0 }",
        ("match", _) => "match x { 'a' | 'b' -> 1; _ -> 0 }",
        (_, "if" | "else") if site.expects(Rule::OPEN_BRACE) => "if c { … } else { … }",
        (_, "while") if site.expects(Rule::OPEN_BRACE) => "while n > 0 { … }",
        (_, "let" | "var") if site.open.iter().all(|open| open.bracket.text == "{") => "let n = 5",
        (_, "for") => "for x in xs { … }",
        (_, "repeat") => "repeat 10 { … }",
        (_, "spawn") => "spawn ball at (3, 0) facing south",
        ("", _) if site.statement.is_empty() => {
            let help = "a declaration begins with a word such as `let`, `rule`, `fn` or `main`";
            return Some(help.into());
        }
        ("", "puzzle") => "puzzle \"Title\"",
        ("", "extends") => "extends \"sokoban\"",
        ("", "input") => "input table: grid",
        ("", "board") => "board = filled(8, 8, '.')",
        ("", "score") => "score { crate on '.' -> 10 }",
        ("", "param") => "param steps = 100",
        ("", "piece") => "piece robot at (3, 4) facing north",
        ("", "rule") => "rule push(d: point) along d { … }",
        ("", "move") => "move walk(d in orthogonal) keys \"urdl\" { … }",
        ("", "fn") => "fn double(n: int) -> int { 2 * n }",
        ("", "fill") => "fill '.' with '1'..='9'",
        ("", "win") => "win when score == 0",
        ("", "lose") => "lose when robot.pos not in board",
        ("", "level") => "level \"Title\" \"input\"",
        ("", "test") => "test \"input\" -> \"output\"",
        _ => return None,
    };
    Some(format!("it is written like `{example}`"))
}
