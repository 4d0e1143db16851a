//! What newcomers type out of habit from Python, C and its kin, or PuzzleScript.

use super::{Kind, Rule, Site, Token, quote};
use crate::source::Diagnostic;

const PUSH: &str = "write `[player, crate, empty ' '] along d -> [_, player, crate]`";
const FUNCTION: &str = "write `fn double(n: int) -> int { 2 * n }`";
const COUNTING: &str = "write `for i in 0..10 { … }`";
const MATCH: &str = "write `match x { 'a' | 'b' -> 1; _ -> 0 }`";

pub(super) fn puzzlescript(site: &Site) -> Option<Diagnostic> {
    let found = site.found;
    let is_section = |word| {
        ["OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"]
            .contains(&word)
    };
    if site.statement.is_empty() && (is_section(found.text) || site.line_ahead().starts_with("==="))
    {
        let help = "declare `piece`, `legend`, `rule` and `win when` in any order: see `grid show sokoban`";
        return site.teach(found, "a program has no sections", help);
    }
    let line = site.line_ahead().trim_end();
    if site.is_after("=") && site.starts_line() && line.starts_with(['#', '.']) {
        let help = "write `grid(\"\"\"` on one line, then the rows, then `\"\"\")`";
        return site.teach(found, "a board's rows go in a picture", help);
    }
    let is_condition = matches!(site.head().text, "win" | "lose") && found.kind == Kind::Word;
    if is_condition && matches!(site.previous.text, "all" | "no" | "some" | "any") {
        let help = "write `all(board[c.pos] == '.' for c in every crate)`, or `any(…)`";
        return site.teach(site.previous, "a condition is an expression that gives a `bool`", help);
    }
    if site.owner() == "legend" && matches!(found.text, "and" | "or") {
        let help = "write `'*' = crate on '.'`: what never moves is a cell, and needs no piece";
        return site.teach(found, "a legend entry is one piece, and the cell under it", help);
    }
    if site.open.is_empty() && site.statement.is_empty() && found.text == "(" {
        return site.teach(found, "parentheses do not make a comment", "write `// …`");
    }
    let in_arm =
        site.owner() == "rule" || (site.head().text == "[" && site.line_ahead().contains("->"));
    if !in_arm {
        return None;
    }
    let in_row = site.innermost() == "[";
    let starts_cell = site.is_after("[") || site.is_after("|") || site.is_after(",");
    let moving = ["v", "up", "down", "left", "right", "moving", "stationary"];
    let here = |message: &str| site.error(found, message);
    let before = |message: &str| site.error(site.previous, message);
    Some(match (site.previous.text, found.text) {
        (_, ">" | "<" | "^") if in_row && starts_cell => {
            here("a pattern has no movement arrows: the arm runs `along` a direction")
                .with_help(PUSH)
        }
        (_, "|") if in_row && site.has_passed("->") => here("cells are separated by `,`")
            .with_help(format!("{PUSH}; in a pattern, `|` means \"or\"")),
        ("|", "]" | "|") if in_row => before("cells are separated by `,`, and none is left blank")
            .with_help("`_` is any cell, and `empty _` one with no piece on it"),
        ("]", "again") => here("there is no `again`")
            .with_help("`settle fall()` calls a rule until it changes nothing"),
        (_, "...") if in_row => here("a run of any cells is `_*`")
            .with_help("write `[a, _*, b]`, on both sides of the arrow"),
        ("no", _) if in_row && found.kind == Kind::Word && site.has_passed("->") => {
            before("there is no `no`").with_help(format!(
                "to take the piece away, write `_` here, and add `then {{ remove({}) }}`",
                quote(found)
            ))
        }
        ("no", _) if in_row && found.kind == Kind::Word => before("there is no `no`").with_help(
            format!("write `not {}`; `empty _` is a cell with no piece at all", quote(found)),
        ),
        (word, _) if in_row && found.kind == Kind::Word && moving.contains(&word) => {
            before("a piece has no movement: the arm runs `along` a direction").with_help(PUSH)
        }
        (_, "[") if site.statement.len() == 1 && site.previous.kind == Kind::Word => {
            before("an arm begins with its pattern").with_help(
                "a direction follows it: `[a, b] along south -> …`; rules run when they are called",
            )
        }
        _ => return None,
    })
}

/// A statement or declaration that begins with another language's keyword.
pub(super) fn foreign_statement(site: &Site) -> Option<Diagnostic> {
    let stops_at_once = site.statement.len() <= 1 && site.found.kind != Kind::Nothing;
    let word = match site.found.text {
        "elif" | "elsif" | "elseif" => site.found,
        "mut" => site.found,
        _ if site.is_after("mut") => site.previous,
        _ if stops_at_once || matches!(site.found.text, "{" | ":") => site.head(),
        _ => return None,
    };
    let after = if word.start == site.found.start { site.next } else { site.found };
    let help = match word.text {
        "elif" | "elsif" | "elseif" => "write `else if`",
        "def" | "function" | "func" | "fun" | "void" => FUNCTION,
        "switch" | "case" | "default" => MATCH,
        "foreach" => "write `for x in xs { … }`",
        "do" | "loop" | "until" => "write `while true { … }`, and leave it with `break`",
        "const" | "final" | "auto" | "val" | "static" => "write `let name = …`",
        "mut" => "write `var name = …` for what can change",
        "global" | "nonlocal" => "a top-level `var` can be assigned anywhere",
        "import" | "from" | "use" | "using" | "include" => {
            "the built-ins are always there, and `extends \"./other.grid\"` builds on a program"
        }
        "class" | "struct" => {
            "write `piece cart { turns = 0 }`, or a tuple: `(cost: 3, moves: \"ur\")`"
        }
        "assert" => "write `if not … { fail \"why\" }`",
        "raise" | "throw" => "write `fail \"why\"`",
        "try" => "an error always ends the run; `suppose { … }` tries something and puts it back",
        "title" => "write `puzzle \"Title\"`",
        "colours" => "write `colors`",
        "int" | "char" | "bool" | "long" | "float" | "string" if after.kind == Kind::Word => {
            let help = "write `let n = 5` or `var n: int = 5`, and `fn f(n: int) -> int { … }`";
            return site.teach(word, "a type comes after the name, not before it", help);
        }
        _ => return None,
    };
    site.teach(word, format!("there is no `{}`", word.text), help)
}

pub(super) fn foreign_symbol(site: &Site) -> Option<Diagnostic> {
    let Site { previous, found, .. } = *site;
    // The grammar may have taken the first half of a symbol for one of ours.
    let touching = previous.kind == Kind::Symbol && previous.bytes().end == found.start;
    let both = touching.then(|| &site.text[previous.start..found.bytes().end]);
    let both = both.map(|text| Token { text, ..previous });
    let last = Some(previous).filter(|token| token.text == "--");
    [both, Some(found), last].into_iter().flatten().find_map(|symbol| {
        let help = instead_of(symbol.text, site)?;
        site.teach(symbol, format!("there is no `{}`", symbol.text), help)
    })
}

fn instead_of(symbol: &str, site: &Site) -> Option<&'static str> {
    Some(match symbol {
        "=>" => "write `->`",
        "&&" => "write `and`",
        "&" => "write `and`; for ints `bit_and(a, b)`, and for sets `intersection(a, b)`",
        "||" if site.is_in_pattern() => "write `|` between a cell's values",
        "||" => "write `or`",
        "!" | "~" => "write `not`",
        "++" => "write `n += 1`",
        "--" => "write `n -= 1`",
        "**" => "for a power, write `pow(a, b)`",
        "^" => "write `pow(a, b)` for a power, or `bit_xor(a, b)`",
        "<<" | ">>" => "multiply or divide by `pow(2, n)`",
        "/=" => "write `n = n / 2`",
        "%=" => "write `n = n % 2`",
        "===" => "write `==`",
        "!==" | "<>" => "write `!=`",
        ":=" => "write `let name = …`, or `var name = …` for what can change",
        "::" if site.innermost() == "[" => "write `reversed(xs)`, or a slice such as `xs[1..3]`",
        "::" => "write `.`",
        "..." | "..<" => "`0..8` stops before 8, and `0..=8` takes it in",
        "?" if site.is_in_pattern() => "write two arms, one with the cell and one without",
        "?" => "write `if c { a } else { b }`",
        "/*" => "a comment begins with `//` and runs to the end of the line",
        "`" => "a text is written like `\"row {y}\"`",
        "is" => "write `==` or `!=`",
        "as" => "convert with `int(x)`, `text(x)` or `char(n)`",
        _ => return None,
    })
}

pub(super) fn foreign_form(site: &Site) -> Option<Diagnostic> {
    let Site { previous, found, .. } = *site;
    let head = site.head().text;
    let opener = site.open.last();
    let after_value = |token: Token| token.closes() || token.kind == Kind::Word;
    let in_index = site.innermost() == "[" && !site.expects(Rule::COMMA);
    let in_index = in_index && opener.is_some_and(|open| after_value(open.after));
    let in_literal_braces = site.innermost() == "{"
        && opener.is_some_and(|open| matches!(open.after.text, "=" | "(" | "," | "return" | "in"))
        || site.innermost() == "{" && site.owner() == "{";
    let takes_block =
        site.expects(Rule::OPEN_BRACE) || (head == "else" && site.statement.len() <= 1);
    let here = |message: &str| site.error(found, message);
    let before = |message: &str| site.error(site.previous, message);
    Some(match found.text {
        symbol if found.kind == Kind::Symbol && is_bare_char(site) => {
            here("a char goes in single quotes").with_help(format!("write `'{symbol}'`"))
        }
        "#" if site.line_ahead().starts_with("#include") => {
            here("there is no `#include`").with_help("the built-ins are always there")
        }
        "#" => {
            here("a comment begins with `//`").with_help("write `//` for `#`; the char is `'#'`")
        }
        "]" | "<" if site.has_passed(":") && is_in_type(site) => here(
            "this is not how a type is written",
        )
        .with_help("a list is `[int]`; others are `set[int]`, `map[char, int]` and `grid[int]`"),
        _ if matches!(head, "fn" | "rule")
            && site.expects(Rule::COLON)
            && found.kind == Kind::Word
            && found.text != "in" =>
        {
            let help = format!("write `{}: {}`", quote(found), quote(previous));
            before("a type comes after the name, not before it").with_help(help)
        }
        "\\" if site.next.kind == Kind::LineEnd => here("a line does not continue after `\\`")
            .with_help("it continues after an operator or a comma, and within `( )` or `[ ]`"),
        "=" | ";" | ":" if head == "for" && site.innermost() == "(" => {
            site.error(site.head(), "`for` walks through a list or a range").with_help(COUNTING)
        }
        _ if head == "for"
            && site.statement.get(1).is_some_and(|it| it.text == "(")
            && site.innermost() == "("
            && !site.has_passed("in") =>
        {
            site.error(site.head(), "`for` is written with `in` and no parentheses")
                .with_help(COUNTING)
        }
        "," if in_index => {
            here("a cell is reached by one point").with_help("write `board[(x, y)]` or `board[p]`")
        }
        ":" if in_index => here("a slice is written with a range")
            .with_help("write `xs[1..3]`, `xs[1..]` or `xs[..3]`"),
        ":" if in_literal_braces => {
            here("a map goes in square brackets").with_help("write `['a': 1, 'b': 2]`, or `[:]`")
        }
        "," if in_literal_braces => {
            here("braces hold statements").with_help("a list is `[1, 2]`, and a set `set([1, 2])`")
        }
        ":" if head == "fn" && site.is_after(")") && site.next.kind == Kind::Word => {
            here("a result's type follows `->`").with_help(FUNCTION)
        }
        ":" if takes_block => here("a block goes in braces, not after `:`")
            .with_help("write `{`, the block's lines, and `}`"),
        "then" | "do" if takes_block => {
            here("a block goes in braces").with_help(format!("write `{head} … {{ … }}`"))
        }
        "if" if site.expects(Rule::ARROW) && opener.is_some_and(|it| it.statement.iter().any(|it| it.text == "match")) => {
            here("a case of `match` has no guard").with_help("write the `if` after the `->`")
        }
        "if" if site.line_ahead().contains(" else ") && !site.starts_line() => {
            here("`if` comes before its values").with_help("write `if c { a } else { b }`")
        }
        "else" if site.innermost() == "[" && site.has_passed("for") => {
            here("a comprehension's `if` only leaves items out")
                .with_help("to choose, write `[if c { a } else { b } for x in xs]`")
        }
        "\"" if matches!(previous.text, "f" | "r") && previous.bytes().end == found.start => {
            before(&format!("a text has no `{}` before it", previous.text))
                .with_help("every text interpolates: `\"row {y}\"`")
        }
        "=" if site.innermost() == "("
            && site.expects(Rule::CLOSE_PAREN)
            && !site.has_passed("if")
            && !matches!(head, "fn" | "rule" | "move" | "while")
            && opener.is_some_and(|open| open.after.kind == Kind::Word) =>
        {
            let callee = opener.map_or("", |open| open.after.text);
            let in_order = || format!("leave out `{} =`: arguments go by their order", quote(previous));
            let help = named_argument(callee, previous.text).map_or_else(in_order, String::from);
            before("arguments have no names").with_help(help)
        }
        _ if site.is_after("lambda") => before("there is no `lambda`")
            .with_help("write `[f(x) for x in xs]` to apply, `[x for x in xs by KEY]` to sort, or declare a `fn`"),
        _ if head == "print" && site.statement.len() == 1 => {
            before("`print` needs parentheses").with_help("write `print(x)`")
        }
        _ => return None,
    })
}

/// Our form for an argument that Python names.
fn named_argument(callee: &str, name: &str) -> Option<&'static str> {
    Some(match (callee, name) {
        ("min", "key") => "the least by a key is `first(x for x in xs by KEY)`",
        ("max", "key") => "the greatest by a key is `last(x for x in xs by KEY)`",
        (_, "key") => "to sort by a key, write `[x for x in xs by KEY]`",
        ("min", "default") => "write `first([x for x in xs by x], DEFAULT)`",
        ("max", "default") => "write `last([x for x in xs by x], DEFAULT)`",
        ("sorted" | "sort", "reverse") => {
            "write `reversed(sorted(xs))`, or `[x for x in xs by -x]`"
        }
        ("print", "sep" | "end") => "put the line together first, as in `print(join(xs, \",\"))`",
        ("enumerate", "start") => "write `zip(1..=len(xs), xs)`",
        _ => return None,
    })
}

/// Whether it stopped within an annotation, where no value could stand.
fn is_in_type(site: &Site) -> bool {
    let after_name = site.previous.kind == Kind::Word && site.expects(Rule::OPEN_BRACKET);
    (after_name || site.expects(Rule::annotation)) && !site.expects(Rule::operator)
}

/// Whether a symbol stands for itself where a cell is wanted, as in `[#, .]` or `@ = player`.
fn is_bare_char(site: &Site) -> bool {
    let wants_cell = site.is_in_pattern() || matches!(site.owner(), "legend" | "colors");
    let stands_alone = matches!(site.next.text, "," | "]" | "=" | "->");
    wants_cell && stands_alone && "#.@$*+%&!?^~".contains(site.found.text)
}
