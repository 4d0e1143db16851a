//! Mistakes in the language's own forms: a misspelt word, a missing part, a thing out of its place.

use super::{Kind, Rule, Site, expected, quote};
use crate::source::{Diagnostic, closest, did_you_mean};
use crate::syntax::tokens::{DECLARING, RESERVED, is_keyword};

pub(super) fn misplaced(site: &Site) -> Option<Diagnostic> {
    let Site { found, next, .. } = *site;
    let head = site.head();
    let at_top = site.open.is_empty();
    let wants_declaration = at_top && site.statement.is_empty() && !site.expects(Rule::statement);
    let like_pattern = matches!(head.kind, Kind::Char | Kind::OpenQuote) || head.text == "[";
    let is_arm = like_pattern && site.line_ahead().contains("->");
    let starts_later_line = site.previous.kind != Kind::Nothing && site.starts_line();
    let continues = matches!(found.text, "+" | "*" | "/" | "." | "and" | "or" | "==" | "|" | "->");

    if continues && site.statement.is_empty() && starts_later_line {
        let help =
            format!("move `{}` to the end of the line before, which then continues", found.text);
        return site.teach(found, format!("a line cannot begin with `{}`", found.text), help);
    }
    if found.text == "else" && site.statement.is_empty() {
        return site.teach(found, "this `else` follows no `if`", "write `if c { … } else { … }`");
    }
    let in_lines = matches!(site.owner(), "rule" | "score" | "match" | "legend" | "colors");
    if !in_lines && is_arm && (at_top || found.text == "->") {
        let help = "write `rule name { … }` around it, then call `name()`";
        return site.teach(head, "an arm belongs in a rule", help);
    }
    if wants_declaration && found.kind == Kind::Word {
        if next.text == "=" && closest(found.text, ["board"]).is_none() {
            let name = quote(found);
            let help = format!("write `let {name} = …`, or `var {name} = …` for what can change");
            return site.teach(found, "a new name needs `let`, `var` or `param`", help);
        }
        if RESERVED.contains(&found.text) || matches!(next.text, "(" | "." | "+=" | "-=") {
            let message = "a statement cannot stand among the declarations";
            return site.teach(found, message, "put it in `main { … }`");
        }
    }
    let declares = DECLARING.contains(&head.text) && !RESERVED.contains(&head.text);
    let goes_on = site.statement.len() == 1 && (found.kind == Kind::Word || found.text == "{");
    if !at_top && declares && goes_on {
        let help = "move it to the top level, or close the braces before it";
        return site.teach(head, format!("`{}` cannot be declared within braces", head.text), help);
    }
    None
}

pub(super) fn misspelt(site: &Site) -> Option<Diagnostic> {
    let keywords: Vec<String> = expected::keywords(site).collect();
    let mut wanted: Vec<&str> = keywords.iter().map(String::as_str).collect();
    if site.expects(Rule::declaration) {
        wanted.extend(DECLARING);
    }
    if site.expects(Rule::operator) {
        wanted.extend(["and", "or"]);
    }
    // A misspelt keyword reads as a name, and it is the word after it that does not fit.
    let after_name =
        !site.starts_line() && site.statement.iter().nth_back(1).is_none_or(|it| it.text != ".");
    let declaring =
        DECLARING.into_iter().filter(|_| site.open.is_empty() && site.statement.len() == 1);
    let earlier = RESERVED.into_iter().chain(declaring).filter(|_| after_name);
    let earlier = earlier.chain(site.is_in_pattern().then_some("empty"));
    let begins_value = !matches!(site.found.kind, Kind::Symbol | Kind::LineEnd | Kind::Nothing);
    let is_one_word_before = (site.statement.len() == 1 && site.found.text == "{") || begins_value;

    let suspects = [
        (site.found, closest(site.found.text, wanted)),
        (site.previous, closest(site.previous.text, earlier).filter(|_| is_one_word_before)),
    ];
    suspects.into_iter().find_map(|(word, meant)| {
        let is_word = word.kind == Kind::Word && word.text.len() > 1 && !is_keyword(word.text);
        let meant = meant.filter(|_| is_word)?;
        site.teach(word, format!("`{}` is not a keyword", word.text), did_you_mean(meant))
    })
}

pub(super) fn in_declaration(site: &Site) -> Option<Diagnostic> {
    let Site { previous, found, .. } = *site;
    let name = quote(previous);
    let in_parameters = site.open.len() == 1 && site.innermost() == "(";
    if site.is_in_pattern() {
        return in_pattern(site);
    }
    let here = |message: &str| site.error(found, message);
    let before = |message: &str| site.error(site.previous, message);
    Some(match (site.owner(), site.head().text, found.text) {
        ("", "fn" | "rule", "," | ")") if in_parameters && site.expects(Rule::COLON) => {
            before(&format!("`{name}` needs a type"))
                .with_help(format!("write `{name}: int`, for example"))
        }
        ("", "rule", "in") if in_parameters && site.expects(Rule::COLON) => {
            here("a rule's parameter has a type; only a move's ranges over a list")
                .with_help(format!("write `{name}: point`, for example"))
        }
        ("", "move", ":" | "," | ")") if in_parameters && site.expects(Rule::IN) => {
            before("a move's parameter needs the list of its choices")
                .with_help(format!("write `{name} in orthogonal`, for example"))
        }
        ("rule" | "score", _, "if" | "along" | "at") if site.has_passed("->") => {
            here(&format!("an arm's `{}` comes before its `->`", found.text))
                .with_help("write `PATTERN at POINT along DIRECTIONS if GUARD -> EFFECT`")
        }
        ("", "let" | "var" | "param" | "fn" | "rule" | "move" | "piece" | "input", "-")
            if site.statement.len() == 2 =>
        {
            here("a name cannot hold a `-`").with_help("write `_` between its words")
        }
        ("", "main", "(") => here("`main` is no function").with_help("write `main { … }`"),
        ("", "move", "\"") if site.is_after("key") => here("`key` takes one char")
            .with_help("write `key 'F'`, or `keys \"urdl\"` for several"),
        ("", "move", _) if site.is_after("keys") && found.kind == Kind::Char => {
            here("`keys` takes a text").with_help("write `keys \"urdl\"`, or `key 'F'` for one")
        }
        ("", "piece", "facing") if !site.has_passed("at") => {
            here("`facing` needs a place before it")
                .with_help("write `piece robot at (3, 4) facing north`")
        }
        ("", "piece", "{") if site.has_passed("at") => {
            here("fields come before `at`").with_help("write `piece cart { turns = 0 } at (3, 4)`")
        }
        ("legend" | "colors", _, "\"") if site.statement.is_empty() || site.is_after("on") => {
            here("a cell is a char, not a text").with_help("write `'x'` in single quotes")
        }
        _ => return None,
    })
}

fn in_pattern(site: &Site) -> Option<Diagnostic> {
    let in_row = site.innermost() == "[" && site.expects(Rule::COMMA);
    let (message, help) = match site.found.kind {
        Kind::OpenQuote if !site.statement.is_empty() => (
            "a cell of a pattern is a char, not a text",
            "write `'x'` in single quotes; a text stands alone, for a whole row",
        ),
        Kind::Char | Kind::Word | Kind::Number if in_row => (
            "a `,` is missing between two cells",
            "write `[player, crate]` for two cells, and `crate on '.'` for a piece on one",
        ),
        _ => return None,
    };
    site.teach(site.found, message, help)
}

pub(super) fn in_statement(site: &Site) -> Option<Diagnostic> {
    let Site { previous, found, .. } = *site;
    let head = site.head().text;
    let wants_name =
        [Rule::name, Rule::binding, Rule::parameter, Rule::move_parameter, Rule::definition];
    let wants_name = wants_name.iter().any(|&rule| site.expects(rule));
    let in_condition = ["if", "while", "when", "require"].iter().any(|word| site.has_passed(word));
    let ends_line =
        matches!(found.kind, Kind::LineEnd | Kind::Nothing) || matches!(found.text, ";" | "}");
    let is_bare_name = |word| site.statement.len() == 1 && head == word;
    let is_about_values = site.expects(Rule::operator) || matches!(head, "let" | "var" | "for");
    let follows_value = site.expects(Rule::operator)
        && matches!(found.kind, Kind::Word | Kind::Number | Kind::Char | Kind::OpenQuote)
        && !is_keyword(found.text);
    let follows_comprehension =
        site.is_after(",") && !expected::wants_value(site) && site.has_passed("for");
    let here = |message: &str| site.error(found, message);
    let before = |message: &str| site.error(site.previous, message);
    Some(match found.text {
        word if RESERVED.contains(&word) && wants_name && !expected::wants_value(site) => {
            here(&format!("`{word}` is a keyword, so it cannot be a name"))
                .with_help("choose another name")
        }
        "=" if RESERVED.contains(&head) && is_bare_name(head) => {
            before(&format!("`{head}` is a keyword, so it cannot be a name"))
                .with_help("choose another name")
        }
        "=" if in_condition => here("`=` assigns, and does not compare").with_help("write `==`"),
        "," if site.innermost() == "{"
            && site.open_text().is_some()
            && previous.kind == Kind::Number =>
        {
            here("in a text, braces hold one value")
                .with_help("for a regular expression's own braces, write `{{1,3}}`")
        }
        "," if matches!(site.innermost(), "" | "{") && is_about_values => {
            here("a tuple needs its parentheses").with_help("write `(a, b)`")
        }
        _ if site.innermost() == "("
            && site.expects(Rule::CLOSE_PAREN)
            && (found.text == "for" || follows_comprehension) =>
        {
            here("a comprehension needs square brackets, unless it is a call's only argument")
                .with_help("write `[f(x) for x in xs]`")
        }
        "|" if site.expects(Rule::operator) && site.owner() != "match" => here(
            "`|` stands only in a pattern or between the cases of a `match`",
        )
        .with_help(
            "write `a or b`, `x in ['a', 'b']`, `bit_or(a, b)` for ints, or `union(a, b)` for sets",
        ),
        "." if site.statement.iter().nth_back(1).is_some_and(|word| word.text == "every") => {
            here("`every` needs parentheses here")
                .with_help(format!("write `(every {}).len()`", quote(previous)))
        }
        _ if ends_line && matches!(head, "let" | "var") && site.expects(Rule::EQUALS) => {
            before(&format!("a `{head}` needs its value"))
                .with_help(format!("write `{head} n = 0`"))
        }
        _ if follows_value && site.expects(Rule::COMMA) && site.innermost() != "{" => {
            here(&format!("a `,` is missing before `{}`", quote(found)))
                .with_help("put a comma between two values, or an operator")
        }
        _ if follows_value && site.expects(Rule::END) && site.is_after(")") => {
            here("two statements run together")
                .with_help("put a `;` between them, or give each its own line")
        }
        _ => return None,
    })
}
