//! Help for what people write out of habit from Python, C, JavaScript and PuzzleScript.

use super::ty::Ty;
use super::typed::Typed;
use crate::ir::{CellType, ExprKind, Operator};

pub(super) const LIST_ITEM: &str = "each item of this list";
pub(super) const IF_BRANCH: &str = "each branch of this `if`";
pub(super) const MATCH_CASE: &str = "each case of this `match`";

/// For a value that is not declared.
pub(super) fn value(name: &str) -> Option<&'static str> {
    Some(match name {
        "True" | "TRUE" => "write `true`",
        "False" | "FALSE" => "write `false`",
        "None" | "null" | "NULL" | "nil" | "undefined" => {
            "there is no null: use a value that cannot occur, such as -1, or an empty list"
        }
        "pass" => "leave the block empty: `{ }`",
        "self" | "this" => "in an arm, a kind's name is the piece that was matched",
        "up" | "UP" => "the direction up is `north`",
        "down" | "DOWN" => "the direction down is `south`",
        "horizontal" => "write `[east, west]`",
        "vertical" => "write `[north, south]`",
        "inf" | "infinity" | "Infinity" | "INT_MAX" => "use a large int, such as `1_000_000_000`",
        "math" | "Math" | "std" | "np" | "sys" | "console" | "itertools" | "collections" | "re"
        | "heapq" => {
            "there are no modules: call a built-in by its name alone, and see `grid doc` for them \
             all"
        }
        "empty" => "say which cells, as in `empty _` for any cell with no piece on it",
        "win" => "`won` tells whether `win when` holds",
        "lose" => "`lost` tells whether `lose when` holds",
        "cancel" => "to make a move illegal, write `require CONDITION` in it",
        "again" => "to apply a rule until nothing changes, call it as `settle NAME()`",
        _ => return None,
    })
}

/// For a function that is not declared. A method has a `receiver`.
pub(super) fn function(name: &str, receiver: Option<&Ty>) -> Option<&'static str> {
    Some(match (name, receiver) {
        ("append" | "push_back" | "insert", Some(Ty::Set(_))) => "write `add`",
        ("insert" | "put", Some(Ty::Map(..))) => "write `m[key] = value`",
        ("append" | "push_back", _) => "write `push`",
        ("extend" | "concat", _) => "`xs += ys` joins two lists",
        ("insert", _) => "join slices, as in `xs = xs[..i] + [x] + xs[i..]`",
        ("popleft" | "pop_front" | "shift", _) => {
            "for a queue, keep the index of its head and read `queue[head]`"
        }
        ("discard" | "delete" | "erase", _) => "write `remove`",
        ("size" | "length", Some(Ty::Grid(_))) => "a grid has `width()` and `height()`",
        ("size" | "length" | "lenght" | "strlen" | "sizeof", _) => "write `len`",
        ("is_empty" | "empty" | "isEmpty", _) => "ask `len(xs) == 0`",
        ("contains" | "includes" | "has" | "contains_key", _) => "ask `x in xs`",
        ("index" | "indexOf" | "find" | "position", Some(Ty::Grid(_))) => "write `locate`",
        ("index" | "indexOf" | "find" | "position", _) => "write `index_of`",
        ("sort", _) => "write `xs = sorted(xs)`, or `xs = [x for x in xs by KEY]`",
        ("reverse" | "rev", _) => "`reversed` gives a reversed list: `xs = reversed(xs)`",
        ("copy" | "clone" | "deepcopy", _) => "leave it out: values are copied on assignment",
        ("clear", _) => "assign an empty one: `[]`, `set([])` or `[:]`",
        ("range" | "xrange", _) => "write `0..n`, or `1..=n` to take in the end",
        ("str" | "string" | "String" | "to_string" | "toString" | "repr", _) => {
            "write `text(x)`, or `\"{x}\"`"
        }
        ("format" | "sprintf", _) => "put values in the text itself, as in `\"row {y}\"`",
        ("printf" | "println" | "puts" | "log" | "echo" | "write" | "message", _) => {
            "write `print`, with values in the text itself: `print(\"row {y}\")`"
        }
        ("input" | "scanf" | "readline" | "read" | "open" | "gets", _) => {
            "declare what the program reads, as in `input n: int` or `input rows: [line]`"
        }
        ("parse" | "parseInt" | "atoi" | "to_int", _) => "write `int`",
        ("sqrt", _) => "write `isqrt`, which rounds down",
        ("float" | "round" | "floor" | "ceil", _) => "there are only ints, and `/` rounds down",
        ("ord", _) => "write `code`",
        ("chr", _) => "write `char`",
        ("strip", _) => "write `trim`",
        ("splitlines", _) => "write `lines`",
        ("toUpperCase" | "toupper", _) => "write `upper`",
        ("toLowerCase" | "tolower", _) => "write `lower`",
        ("substring" | "substr" | "slice", _) => "write `t[a..b]`",
        ("startswith" | "startsWith", _) => "write `starts_with`",
        ("combinations", _) => "write `subsets(xs, n)`",
        ("isdigit" | "is_digit", _) => "ask `c in '0'..='9'`",
        ("isalpha", _) => "ask `lower(c) in 'a'..='z'`",
        ("Counter", _) => "write `tally`",
        ("pairwise" | "windows", _) => "write `pairs`",
        ("findall" | "finditer" | "search", _) => "write `matches(t, regex)`, or use a template",
        ("heappush", _) => "a set is the priority queue: write `s.add(x)`",
        ("heappop", _) => "a set is the priority queue: write `s.pop_min()`",
        ("deque", _) => "for a queue, use a list and keep the index of its head",
        ("next", _) => "write `first(xs)`, or `first(xs, otherwise)`",
        ("dict" | "Map" | "defaultdict", _) => {
            "an empty map is `[:]`, and `get(m, key, 0)` reads with a default"
        }
        ("rand" | "randint" | "randrange" | "choice", _) => {
            "`random` picks an item, as in `random(1..=6)`"
        }
        ("exit" | "abort" | "panic" | "error", _) => {
            "`fail \"why\"` ends the run with an error, and `return` leaves `main`"
        }
        ("assert", _) => "write `if not CONDITION { fail \"why\" }`",
        ("move" | "step", Some(Ty::Piece(_))) => "write `forward()`, or assign to its `pos`",
        ("main" | "start", None) => "it runs by itself; put what you want to call in a `fn`",
        _ => return higher_order(name),
    })
}

/// For what takes a function in another language.
pub(super) fn higher_order(name: &str) -> Option<&'static str> {
    matches!(name, "map" | "filter" | "forEach")
        .then_some("write a comprehension, as in `[f(x) for x in xs if keep(x)]`")
}

/// For a built-in that is given what its namesake takes in another language.
pub(super) fn arguments(name: &str, arguments: &[Typed]) -> Option<&'static str> {
    let types: Vec<Ty> = arguments.iter().map(|each| each.ty.known()).collect();
    Some(match (name, &types[..]) {
        ("join", [Ty::Text | Ty::Char, Ty::List(_) | Ty::Set(_)]) => {
            "the items come first, as in `words.join(\", \")`"
        }
        ("map", [_, _]) => return higher_order(name),
        ("set", []) => "an empty set is `set([])`",
        ("list", []) => "an empty list is `[]`",
        ("add", [Ty::List(_), _]) => "a list has `push`",
        ("push", [Ty::Set(_), _]) => "a set has `add`",
        ("push" | "add", [Ty::Text, _]) => "`t += c` adds to a text",
        ("remove", [Ty::List(_), _]) => {
            "keep the others, as in `xs = [x for x in xs if x != unwanted]`"
        }
        ("pop", [Ty::List(_), _]) => {
            "`pop` takes the last item; for a queue, keep the index of its head"
        }
        ("get", [Ty::Map(..), _]) => "give a default, as in `m.get(key, 0)`, or write `m[key]`",
        ("sum" | "min" | "max" | "set" | "list" | "sorted", [Ty::Grid(_)]) => {
            "`cells(g)` lists a grid's values, and `g.points()` its places"
        }
        ("len", [Ty::Grid(_)]) => "a grid has `width()` and `height()`",
        ("len" | "count" | "first", [Ty::Piece(_)]) => {
            "a kind's name is its only piece: `every KIND` lists them all"
        }
        ("random", [] | [Ty::Int] | [Ty::Int, Ty::Int]) => {
            "it picks from a list or range, as in `random(1..=6)`"
        }
        ("min", [Ty::List(_) | Ty::Set(_), Ty::Int]) => {
            "write `first([x for x in xs by x], DEFAULT)`"
        }
        ("max", [Ty::List(_) | Ty::Set(_), Ty::Int]) => {
            "write `last([x for x in xs by x], DEFAULT)`"
        }
        ("min" | "max", [_, _, _, ..]) => "put them in a list, as in `max([a, b, c])`",
        ("sum", [Ty::List(item)]) if matches!(item.known(), Ty::Bool) => {
            "write `count(x for x in xs if …)`"
        }
        ("int", [Ty::Int]) => "leave it out: this is an `int` already, and `/` rounds down",
        ("turn", [_, Ty::Tuple(_)]) => {
            "a turn is `left`, `right` or `back`; to face a direction, assign to the piece's `dir`"
        }
        ("forward", [_, Ty::Tuple(_)]) => "to step in a direction, add it to the piece's `pos`",
        _ => return None,
    })
}

/// For a field that a value, written as `code`, does not have.
pub(super) fn field(owner: &Ty, name: &str, code: &str) -> Option<String> {
    Some(match (owner, name) {
        (Ty::Piece(_), "x" | "y") => format!("write `{code}.pos.{name}`"),
        (Ty::Piece(_), "position") => format!("write `{code}.pos`"),
        (Ty::Piece(_), "direction" | "facing") => format!("write `{code}.dir`"),
        (Ty::List(item), _) if matches!(item.known(), Ty::Piece(_)) && name != "len" => {
            format!("this is a list of pieces: go through it, as in `[p.{name} for p in {code}]`")
        }
        (Ty::List(_) | Ty::Set(_) | Ty::Map(..) | Ty::Text, "length" | "size") => {
            format!("write `{code}.len()`")
        }
        _ => return None,
    })
}

/// For a type that is not declared.
pub(super) fn type_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "str" | "string" | "String" => "write `text`",
        "integer" | "long" | "number" | "i32" | "i64" | "u32" | "u64" | "usize" | "size_t" => {
            "write `int`"
        }
        "float" | "double" | "f32" | "f64" => {
            "there are no floats: scale the numbers up, and write `int`"
        }
        "boolean" => "write `bool`",
        "list" | "List" | "array" | "Vec" | "vector" => "a list's type is written as in `[int]`",
        "dict" | "Dict" | "HashMap" => "a map's type is written as in `map[char, int]`",
        "tuple" | "Tuple" => "a tuple's type is written as in `(int, text)`",
        "void" | "None" => "leave `-> …` out for a function that gives nothing",
        "piece" => "write the name of its kind",
        "board" => "write `grid` or `grid[int]`",
        "dir" | "direction" | "pos" => "write `point`",
        "line" | "word" => "outside an `input`, write `text`",
        _ => return None,
    })
}

/// For a value that differs in type from those beside it, which a message calls `role`.
pub(super) fn role(role: &str) -> Option<&'static str> {
    Some(match role {
        LIST_ITEM => {
            "a list's items all have one type; a tuple, as in `(1, \"two\")`, can mix them"
        }
        IF_BRANCH | MATCH_CASE => {
            "give them all the type of the first, or let each `print` its own value"
        }
        _ => return None,
    })
}

/// How to get a `wanted` from `found`, which is written as `code`.
pub(super) fn conversion(found: &Typed, wanted: &Ty, code: &str) -> Option<String> {
    let wanted = wanted.known();
    let is_literal = |quote: char| code.starts_with(quote);
    Some(match (&found.kind, &found.ty.known(), &wanted) {
        (ExprKind::Text(text), _, Ty::Char) if text.chars().count() == 1 => {
            format!("a char has single quotes: `{:?}`", text.chars().next()?)
        }
        (_, Ty::Text, Ty::Char) if !is_literal('"') => format!("its first char is `{code}[0]`"),
        (ExprKind::Scalar(point), Ty::Char, Ty::Text) if is_literal('\'') => {
            format!("a text has double quotes: `{:?}`", char::from_u32(*point as u32)?.to_string())
        }
        (ExprKind::Scalar(point @ 0x30..=0x39), Ty::Char, Ty::Int) => {
            format!("write `{}`, with no quotes", point - 0x30)
        }
        (ExprKind::Scalar(_), Ty::Char, Ty::Int) => "write a number, with no quotes".into(),
        (ExprKind::Scalar(digit @ 0..=9), Ty::Int, Ty::Char) => {
            format!("a char has quotes: `'{digit}'`")
        }
        (_, Ty::Int, Ty::Char) => format!("`digit({code})` is the char of 0 to 9"),
        (ExprKind::Text(text), _, Ty::Int) => {
            format!("write `{}`, with no quotes", text.parse::<i64>().ok()?)
        }
        (_, Ty::Char | Ty::Text | Ty::Bool, Ty::Int) => format!("convert it with `int({code})`"),
        (_, Ty::Int | Ty::Char | Ty::Bool | Ty::Grid(_), Ty::Text) => {
            format!("convert it with `text({code})`")
        }
        (_, Ty::List(_), Ty::Text) => format!("join its items with `join({code})`"),
        (ExprKind::Scalar(1), Ty::Int, Ty::Bool) => "write `true`".into(),
        (ExprKind::Scalar(0), Ty::Int, Ty::Bool) => "write `false`".into(),
        (_, Ty::Int, Ty::Bool) => format!("compare it, as in `{code} != 0`"),
        (_, Ty::List(_) | Ty::Set(_) | Ty::Map(..) | Ty::Text, Ty::Bool) => {
            format!("ask `len({code}) > 0`")
        }
        (_, Ty::Char, Ty::Bool) => format!("compare it, as in `{code} == '#'`"),
        (_, Ty::Int, Ty::Tuple(_)) if wanted.is_point() => {
            turn_for_direction(code).unwrap_or("a point is written `(x, y)`".into())
        }
        (_, Ty::Piece(_), Ty::Tuple(_)) if wanted.is_point() => {
            format!("its place is `{code}.pos`")
        }
        (_, Ty::Char, Ty::Tuple(_)) if wanted.is_point() => {
            format!("`direction({code})` reads a letter or an arrow")
        }
        (ExprKind::List(_), _, Ty::Tuple(_)) => "write it in round brackets, as in `(x, y)`".into(),
        (ExprKind::Tuple(_), _, Ty::List(_)) => "a list has square brackets".into(),
        (ExprKind::OnlyPiece(_), _, Ty::List(_)) => {
            format!("`{code}` is the only piece of its kind: `every {code}` lists them all")
        }
        (_, Ty::Int, Ty::List(_)) => format!("to count up to it, write `0..{code}`"),
        (_, Ty::Grid(_), Ty::List(_)) => {
            format!("write `{code}.points()` for its places, or `{code}.rows()` for its rows")
        }
        (_, Ty::Set(_) | Ty::Text, Ty::List(_)) => format!("convert it with `list({code})`"),
        (_, Ty::List(_), Ty::Set(_)) => format!("convert it with `set({code})`"),
        (ExprKind::List(items), _, Ty::Map(..)) if items.is_empty() => {
            "an empty map is `[:]`".into()
        }
        (_, Ty::Text | Ty::List(_), Ty::Grid(_)) => {
            format!("make a grid of it: `grid({})`", if code == "x" { "…" } else { code })
        }
        (_, Ty::Grid(CellType::Char), Ty::Grid(CellType::Int)) => {
            "read it as `grid[int]`, or make it with `filled(w, h, 0)`".into()
        }
        _ => return None,
    })
}

/// For operands that `operator` does not take, each with its type and its code.
pub(super) fn arithmetic(
    operator: Operator,
    left: (&Ty, &str),
    right: (&Ty, &str),
) -> Option<String> {
    use Operator::*;
    let ((a, x), (b, y)) = (left, right);
    Some(match (operator, a, b) {
        (Add, Ty::Text, _) => {
            format!("put it in the text, as in `\"… {{{y}}}\"`, or write `text({y})`")
        }
        (Add, _, Ty::Text) => {
            format!("put it in the text, as in `\"{{{x}}} …\"`, or write `text({x})`")
        }
        (Remainder, Ty::Text, _) => format!("put values in the text itself, as in `\"… {{{y}}}\"`"),
        (Add, Ty::Char, Ty::Char) => format!("to join them, write `\"{{{x}}}{{{y}}}\"`"),
        (Add | Subtract, Ty::Char, Ty::Int | Ty::Char) | (Add | Subtract, Ty::Int, Ty::Char) => {
            "`int(c)` is a digit's value, `code(c)` a char's number, and `char(n)` the way back"
                .into()
        }
        (Add, Ty::List(_), Ty::List(_)) => "a list's items all have one type".into(),
        (Add, Ty::List(_), _) => format!("put the item in a list of its own: `[{y}]`"),
        (Add, Ty::Set(_), Ty::Set(_)) => format!("write `union({x}, {y})`"),
        (Subtract, Ty::Set(_), Ty::Set(_)) => format!("write `difference({x}, {y})`"),
        (Multiply, Ty::Set(_), Ty::Set(_)) => format!("write `intersection({x}, {y})`"),
        (Add, Ty::Map(..), Ty::Map(..)) => format!("write `map(items({x}) + items({y}))`"),
        (Add | Subtract, Ty::Tuple(_), Ty::Tuple(_)) => {
            "tuples are added field by field, so both must be ints, and of one length".into()
        }
        (Add, Ty::Set(_), _) => format!("`{x}.add(item)` puts an item in a set"),
        (_, Ty::Piece(_), _) => format!("its place is `{x}.pos`"),
        (_, _, Ty::Piece(_)) => format!("its place is `{y}.pos`"),
        (_, Ty::Bool, _) => format!("`int({x})` is 1 or 0"),
        (_, _, Ty::Bool) => format!("`int({y})` is 1 or 0"),
        (Add | Subtract, _, Ty::Int) if a.is_point() => {
            turn_for_direction(y).unwrap_or_else(|| {
                format!("step by a direction, as in `{x} + east`, or use `{x}.x` and `{x}.y`")
            })
        }
        (Multiply | Divide | Remainder, ..) if a.is_point() => {
            format!("work on `{x}.x` and `{x}.y` one at a time")
        }
        _ => return None,
    })
}

fn turn_for_direction(code: &str) -> Option<String> {
    Some(match code {
        "left" => "`left` is a turn; the direction is `west`".into(),
        "right" => "`right` is a turn; the direction is `east`".into(),
        "ahead" | "back" => format!("`{code}` is a turn; `turned(d, {code})` is a direction"),
        _ => return None,
    })
}
