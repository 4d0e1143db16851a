//! Mistakes in the language's own forms: a misspelt word, a missing part, a thing out of its place.

use super::{Kind, Rule, Site, expected, quote};
use crate::source::{Diagnostic, closest};
use crate::syntax::tokens::{DECLARING, RESERVED, is_keyword};

pub(super) fn misplaced(site: &Site) -> Option<Diagnostic> {
    let Site { found, next, .. } = *site;
    let head = site.head();
    let at_top = site.open.is_empty();
    let wants_declaration = at_top && site.statement.is_empty() && !site.expects(Rule::statement);
    let like_pattern = matches!(head.kind, Kind::Char | Kind::OpenQuote) || head.text == "[";
    let is_arm = like_pattern && site.line_ahead().contains("->");
    let continues = matches!(found.text, "+" | "*" | "/" | "." | "and" | "or" | "==" | "|" | "->");

    if site.statement.is_empty()
        && continues
        && site.previous.kind != Kind::Nothing
        && site.starts_line()
    {
        let help =
            format!("move `{}` to the end of the line before, which then continues", found.text);
        return site.teach(found, format!("a line cannot begin with `{}`", found.text), help);
    }
    if found.text == "else" && site.statement.is_empty() {
        return site.teach(found, "this `else` follows no `if`", "write `if c { … } else { … }`");
    }
    let in_lines = matches!(site.owner(), "rule" | "score" | "match" | "legend" | "colors");
    if !in_lines && is_arm && (at_top || found.text == "->") {
        return site.teach(
            head,
            "an arm belongs in a rule",
            "write `rule name { … }` around it, then call `name()`",
        );
    }
    if wants_declaration && found.kind == Kind::Word {
        if next.text == "=" && closest(found.text, ["board"]).is_none() {
            let name = quote(found);
            let help = format!("write `let {name} = …`, or `var {name} = …` for what can change");
            return site.teach(found, "a new name needs `let`, `var` or `param`", help);
        }
        if RESERVED.contains(&found.text) || matches!(next.text, "(" | "." | "+=" | "-=") {
            return site.teach(
                found,
                "a statement cannot stand among the declarations",
                "put it in `main { … }`",
            );
        }
    }
    let declares = DECLARING.contains(&head.text) && !RESERVED.contains(&head.text);
    if !at_top
        && declares
        && site.statement.len() == 1
        && (found.kind == Kind::Word || found.text == "{")
    {
        let message = format!("`{}` cannot be declared within braces", head.text);
        return site.teach(
            head,
            message,
            "move it to the top level, or close the braces before it",
        );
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
        site.teach(
            word,
            format!("`{}` is not a keyword", word.text),
            format!("did you mean `{meant}`?"),
        )
    })
}

pub(super) fn in_declaration(site: &Site) -> Option<Diagnostic> {
    let Site { previous, found, .. } = *site;
    let name = quote(previous);
    let in_parameters = site.open.len() == 1 && site.innermost() == "(";
    if site.is_in_pattern() {
        return match (found.kind, found.text) {
            (Kind::OpenQuote, _) if !site.statement.is_empty() => site.teach(
                found,
                "a cell of a pattern is a char, not a text",
                "write `'x'` in single quotes; a text stands alone, for a whole row",
            ),
            (Kind::Char | Kind::Word | Kind::Number, _)
                if site.innermost() == "[" && site.expects(Rule::COMMA) =>
            {
                let help =
                    "write `[player, crate]` for two cells, and `crate on '.'` for a piece on one";
                site.teach(found, "a `,` is missing between two cells", help)
            }
            _ => None,
        };
    }
    match (site.owner(), site.head().text, found.text) {
        ("", "fn" | "rule", "," | ")") if in_parameters && site.expects(Rule::COLON) => site.teach(
            previous,
            format!("`{name}` needs a type"),
            format!("write `{name}: int`, for example"),
        ),
        ("", "rule", "in") if in_parameters && site.expects(Rule::COLON) => site.teach(
            found,
            "a rule's parameter has a type; only a move's ranges over a list",
            format!("write `{name}: point`, for example"),
        ),
        ("", "move", ":" | "," | ")") if in_parameters && site.expects(Rule::IN) => site.teach(
            previous,
            "a move's parameter needs the list of its choices",
            format!("write `{name} in orthogonal`, for example"),
        ),
        ("rule" | "score", _, "if" | "along" | "at") if site.has_passed("->") => site.teach(
            found,
            format!("an arm's `{}` comes before its `->`", found.text),
            "write `PATTERN at POINT along DIRECTIONS if GUARD -> EFFECT`",
        ),
        ("", "let" | "var" | "param" | "fn" | "rule" | "move" | "piece" | "input", "-")
            if site.statement.len() == 2 =>
        {
            site.teach(found, "a name cannot hold a `-`", "write `_` between its words")
        }
        ("", "main", "(") => site.teach(found, "`main` is no function", "write `main { … }`"),
        ("", "move", "\"") if site.is_after("key") => site.teach(
            found,
            "`key` takes one char",
            "write `key 'F'`, or `keys \"urdl\"` for several",
        ),
        ("", "move", _) if site.is_after("keys") && found.kind == Kind::Char => {
            site.teach(found, "`keys` takes a text", "write `keys \"urdl\"`, or `key 'F'` for one")
        }
        ("", "piece", "facing") if !site.has_passed("at") => site.teach(
            found,
            "`facing` needs a place before it",
            "write `piece robot at (3, 4) facing north`",
        ),
        ("", "piece", "{") if site.has_passed("at") => site.teach(
            found,
            "fields come before `at`",
            "write `piece cart { turns = 0 } at (3, 4)`",
        ),
        ("legend" | "colors", _, "\"") if site.statement.is_empty() || site.is_after("on") => {
            site.teach(found, "a cell is a char, not a text", "write `'x'` in single quotes")
        }
        _ => None,
    }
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
    match found.text {
        word if RESERVED.contains(&word) && wants_name && !expected::wants_value(site) => site
            .teach(
                found,
                format!("`{word}` is a keyword, so it cannot be a name"),
                "choose another name",
            ),
        "=" if RESERVED.contains(&head) && is_bare_name(head) => site.teach(
            previous,
            format!("`{head}` is a keyword, so it cannot be a name"),
            "choose another name",
        ),
        "=" if in_condition => site.teach(found, "`=` assigns, and does not compare", "write `==`"),
        "," if matches!(site.innermost(), "" | "{") && is_about_values => {
            site.teach(found, "a tuple needs its parentheses", "write `(a, b)`")
        }
        "for" if site.innermost() == "(" && site.expects(Rule::CLOSE_PAREN) => site.teach(
            found,
            "a comprehension needs square brackets, unless it is a call's only argument",
            "write `[f(x) for x in xs]`",
        ),
        "for" if site.innermost() == "[" && site.has_passed(":") => site.teach(
            found,
            "a comprehension gives a list, never a map",
            "make a map from pairs, as in `map((x, f(x)) for x in xs)`",
        ),
        "|" if site.expects(Rule::operator) && site.owner() != "match" => site.teach(
            found,
            "`|` stands only in a pattern or between the cases of a `match`",
            "write `a or b`, `x in ['a', 'b']`, or `bit_or(a, b)` for ints",
        ),
        "." if site.statement.iter().nth_back(1).is_some_and(|word| word.text == "every") => site
            .teach(
                found,
                "`every` needs parentheses here",
                format!("write `(every {}).len()`", quote(previous)),
            ),
        _ if ends_line && matches!(head, "let" | "var") && site.expects(Rule::EQUALS) => site
            .teach(
                previous,
                format!("a `{head}` needs its value"),
                format!("write `{head} n = 0`"),
            ),
        _ if follows_value && site.expects(Rule::COMMA) && site.innermost() != "{" => site.teach(
            found,
            format!("a `,` is missing before `{}`", quote(found)),
            "put a comma between two values, or an operator",
        ),
        _ if follows_value && site.expects(Rule::END) && site.is_after(")") => site.teach(
            found,
            "two statements run together",
            "put a `;` between them, or give each its own line",
        ),
        _ => None,
    }
}
