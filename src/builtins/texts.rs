//! Texts and chars. A part of an input stays one, so that errors can still point into it.

use std::num::IntErrorKind;

use smallvec::SmallVec;

use super::collections::short_list;
use crate::formats::TYPESET_MINUS;
use crate::ir::{Type, VOID};
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, limits};
use crate::world::{Items, List, Printer, Text, Value, literal, to_char, to_text};

builtins! {
    /// Writes the values with a space between them, then a line end.
    #[example(r#"print("at", (1, 2), ['a'])"#, "at (1, 2) ['a']")]
    fn print(values: ...) -> nothing { @Intrinsic::Print }

    /// `x` as `print` writes it: a char or text bare, anything inside a collection as its literal,
    /// a grid as its rows. A grid of ints has a digit a cell if all are 0 to 9, else right-aligned
    /// columns. A hole is a space.
    #[example("text(grid([[2, 16], [128, 4]]))", "  2  16\n128   4")]
    #[special(Text)]
    fn text(x: T) -> text using call { to_text(x, &call.types[0])? }

    /// The texts of the items, with `separator` between them.
    #[example(r#"join([1, 2, 3], ", ")"#, "1, 2, 3")]
    #[special(Join)]
    fn join(xs: items[T], separator: text = "") -> text using call {
        join(xs, &call.types[0], separator.as_str())?
    }

    /// The same, with a char between them.
    #[example(r#"join("abc", '|')"#, "a|b|c")]
    #[special(Join)]
    fn join(xs: items[T], separator: char) -> text using call {
        join(xs, &call.types[0], &spelled(separator))?
    }

    /// The words of `t`: what lies between white space.
    #[example(r#"split(" turn  left ")"#, r#"["turn", "left"]"#)]
    fn split(t: text) -> [text] { parts(t, t.as_str().split_whitespace())? }

    /// The parts of `t` between separators, empty ones too.
    #[example(r#"split("a -> b", " -> ")"#, r#"["a", "b"]"#)]
    fn split(t: text, separator: text) -> [text] {
        match not_empty(separator, "the separator")? {
            // A char is found several times as fast as a text.
            short if let &[byte] = short.as_bytes() => parts(t, t.as_str().split(char::from(byte)))?,
            long => parts(t, t.as_str().split(long))?,
        }
    }

    /// The same, at a char.
    #[example(r#"split("a,,b", ',')"#, r#"["a", "", "b"]"#)]
    fn split(t: text, separator: char) -> [text] {
        parts(t, t.as_str().split(|c| c as i64 == separator.int()))?
    }

    /// The lines of `t`, without their line ends.
    #[example(r#"lines("ab\ncd\n")"#, r#"["ab", "cd"]"#)]
    fn lines(t: text) -> [text] { parts(t, t.as_str().lines())? }

    /// The chars of `t`.
    #[example(r#"chars("ab")"#, "['a', 'b']")]
    #[special(Listed)]
    fn chars(t: text) -> [char] {
        limits::LIST_LENGTH.check(t.len(), "this list")?;
        t.letters()
    }

    /// Every integer in `t`. A `-` right before one is its sign.
    #[example(r#"ints("x=12, y=-3")"#, "[12, -3]")]
    fn ints(t: text) -> [int] { List::Ints(ints(t)?) }

    /// `t` without white space at either end.
    #[example(r#"trim("  go ") + "!""#, "go!")]
    fn trim(t: text) -> text { part(t, t.as_str().trim()) }

    /// `t` in capital letters.
    #[example(r#"upper("urdl")"#, "URDL")]
    fn upper(t: text) -> text { in_case(t, str::to_uppercase)? }

    /// The capital of `c`, or `c` if no single char is.
    #[example("upper('a')", "A")]
    fn upper(c: char) -> char { recased(c, char::to_uppercase) }

    /// `t` in small letters.
    #[example(r#"lower("URDL")"#, "urdl")]
    fn lower(t: text) -> text { in_case(t, str::to_lowercase)? }

    /// The small letter of `c`, or `c` if no single char is.
    #[example("lower('A')", "a")]
    fn lower(c: char) -> char { recased(c, char::to_lowercase) }

    /// `t` with `new` for every `old`, from left to right.
    #[example(r#"replace("F2F2", "2", "FF")"#, "FFFFFF")]
    fn replace(t: text, old: text, new: text) -> text {
        replace(t.as_str(), not_empty(old, "the text to replace")?, new.as_str())?
    }

    /// The same, char for char.
    #[example(r#"replace("a-b", '-', '+')"#, "a+b")]
    fn replace(t: text, old: char, new: char) -> text {
        match old.int() {
            VOID => t.as_str().to_owned(),
            _ => replace(t.as_str(), &spelled(old), &spelled(new))?,
        }
    }

    /// What is before the first `x`; all of `t` if there is none.
    #[example(r#"before("FFGF", 'G')"#, "FF")]
    fn before(t: text, x: char) -> text { before(t, x) }

    /// The same, for a text.
    #[example(r#"before("a -> b", " ->")"#, "a")]
    fn before(t: text, x: text) -> text { before(t, &x.as_str().into()) }

    /// What is after the first `x`; nothing if there is none.
    #[example(r#"after("FFGL", 'G')"#, "L")]
    fn after(t: text, x: char) -> text { after(t, x) }

    /// The same, for a text.
    #[example(r#"after("a -> b", "-> ")"#, "b")]
    fn after(t: text, x: text) -> text { after(t, &x.as_str().into()) }

    /// Whether `t` begins with `part`.
    #[example(r#"starts_with("turn on", "turn")"#, "true")]
    fn starts_with(t: text, part: text) -> bool { t.as_str().starts_with(part.as_str()) }

    /// Whether `t` ends with `part`.
    #[example(r#"ends_with("turn on", "off")"#, "false")]
    fn ends_with(t: text, part: text) -> bool { t.as_str().ends_with(part.as_str()) }

    /// The number written in `t`, which may have a sign, and white space around it.
    #[example(r#"int("-42") + 1"#, "-41")]
    fn int(t: text) -> int { number(t, t.as_str().trim(), 10)? }

    /// The same, in a base from 2 to 36, whose digits go on with letters in either case.
    #[example(r#"[int("101", 2), int("ff", 16)]"#, "[5, 255]")]
    fn int(t: text, base: int) -> int {
        let Ok(base @ 2..=36) = u32::try_from(base) else {
            return Err(Diagnostic::run(format!("a base is 2 to 36, not {base}")));
        };
        number(t, t.as_str().trim(), base)?
    }

    /// The value of a digit.
    #[example("int('7') + 1", "8")]
    fn int(digit: char) -> int {
        let value = to_char(digit.int()).to_digit(10).ok_or_else(|| {
            Diagnostic::run(format!("{} is not a digit", quoted(digit, &Type::Char)))
                .with_help("`code(c)` is the code point of any char")
        })?;
        i64::from(value)
    }

    /// 1 for true, 0 for false.
    #[example("int(2 > 1)", "1")]
    #[special(IntOfBool)]
    fn int(b: bool) -> int { b }

    /// The char that writes `n`, which is 0 to 9.
    #[example("[digit(7)]", "['7']")]
    fn digit(n: int) -> char {
        let digit = u32::try_from(n).ok().and_then(|n| char::from_digit(n, 10));
        digit.ok_or_else(|| Diagnostic::run(format!("`digit` takes 0 to 9, not {n}")))?
    }

    /// The code point of `c`.
    #[example("code('c') - code('a')", "2")]
    fn code(c: char) -> int {
        let code = Some(c.int()).filter(|&code| code != VOID);
        code.ok_or_else(|| Diagnostic::run("`void` has no code point"))?
    }

    /// The char with the code point `n`.
    #[example("char(code('a') + 2)", "c")]
    fn char(n: int) -> char {
        let letter = u32::try_from(n).ok().and_then(char::from_u32);
        letter.ok_or_else(|| Diagnostic::run(format!("no char has the code point {n}")))?
    }
}

/// A value's literal, cut short to fit in a message.
pub(super) fn quoted(value: &Value, ty: &Type) -> String {
    let literal = literal(value, ty).unwrap_or_default();
    match literal.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &literal[..end]),
        None => literal,
    }
}

fn spelled(letter: &Value) -> String {
    to_char(letter.int()).into()
}

fn within_limit(text: String) -> Result<String> {
    limits::TEXT_LENGTH.check(text.len(), "this text").map(|_| text)
}

pub(super) fn not_empty<'a>(text: &'a Text, what: &str) -> Result<&'a str> {
    match text.as_str() {
        "" => Err(Diagnostic::run(format!("{what} is empty"))),
        text => Ok(text),
    }
}

/// The part of `whole` that `slice` was cut from.
fn part(whole: &Text, slice: &str) -> Text {
    let start = slice.as_ptr().addr() - whole.as_str().as_ptr().addr();
    whole.part(start..start + slice.len())
}

fn parts<'a>(whole: &Text, slices: impl Iterator<Item = &'a str> + Clone) -> Result<List> {
    if whole.as_str().len() >= limits::LIST_LENGTH.most {
        limits::LIST_LENGTH.check(slices.clone().count(), "this list")?;
    }
    Ok(slices.map(|slice| part(whole, slice).into()).collect())
}

fn before(text: &Text, x: &Value) -> Text {
    text.part(0..text.find(x).map_or(text.as_str().len(), |found| found.start))
}

fn after(text: &Text, x: &Value) -> Text {
    let end = text.as_str().len();
    text.part(text.find(x).map_or(end, |found| found.end)..end)
}

fn join(xs: &Value, ty: &Type, separator: &str) -> Result<Text> {
    let (list, item_type) = (short_list(xs)?, ty.item().unwrap_or(&Type::Never));
    let separators = list.len().saturating_sub(1).saturating_mul(separator.len());
    limits::TEXT_LENGTH.check(separators, "this text")?;
    let joined: Text = match (list.items(), item_type, separator) {
        (Items::Ints(codes), Type::Char, "") => Text::of_letters(codes),
        (Items::Values(texts), Type::Text, _) => {
            let texts: SmallVec<[&str; 16]> = texts.iter().map(Value::str).collect();
            let length = texts.iter().fold(separators, |sum, it| sum.saturating_add(it.len()));
            pace(STEP * texts.len() + limits::TEXT_LENGTH.check(length, "this text")?);
            texts.join(separator).into()
        }
        _ => {
            let mut printer = Printer::default();
            for (index, item) in list.iter().enumerate() {
                printer.text.push_str(if index > 0 { separator } else { "" });
                printer.bare(&item, item_type)?;
            }
            printer.text.into()
        }
    };
    limits::TEXT_LENGTH.check(joined.as_bytes().len(), "this text").map(|_| joined)
}

fn replace(text: &str, old: &str, new: &str) -> Result<String> {
    let growth = new.len().saturating_sub(old.len());
    let found = if growth > 0 { text.matches(old).count() } else { 0 };
    let length = found.saturating_mul(growth).saturating_add(text.len());
    pace(limits::TEXT_LENGTH.check(length, "this text")?);
    Ok(text.replace(old, new))
}

/// Line by line, which can be stopped.
fn in_case(text: &Text, case: fn(&str) -> String) -> Result<String> {
    let lines = text.as_str().split_inclusive('\n').inspect(|line| pace(line.len()));
    within_limit(lines.map(case).collect())
}

fn recased<I: ExactSizeIterator<Item = char>>(letter: &Value, case: fn(char) -> I) -> Value {
    let single = (letter.int() != VOID).then(|| case(to_char(letter.int())));
    let single = single.filter(|letters| letters.len() == 1).and_then(|mut letters| letters.next());
    single.map_or_else(|| letter.clone(), Value::from)
}

/// Reads `digits`, a slice of `whole`.
fn number(whole: &Text, digits: &str, base: u32) -> Result<i64> {
    let typeset = digits.strip_prefix(TYPESET_MINUS).map(|digits| format!("-{digits}"));
    i64::from_str_radix(typeset.as_deref().unwrap_or(digits), base).map_err(|error| {
        let culprit = part(whole, digits);
        let span = culprit.span_of(0..digits.len());
        let shown = quoted(&culprit.into(), &Type::Text);
        let error = Diagnostic::run(match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                format!("overflow: {shown} does not fit in an int")
            }
            _ if base == 10 => format!("{shown} is not a number"),
            _ => format!("{shown} is not a number in base {base}"),
        });
        span.into_iter().fold(error, Diagnostic::at)
    })
}

fn ints(text: &Text) -> Result<Vec<i64>> {
    let (mut ints, mut rest) = (vec![], text.as_str());
    while let Some(first) = rest.bytes().position(|byte| byte.is_ascii_digit()) {
        let end = first + rest[first..].bytes().take_while(u8::is_ascii_digit).count();
        let start = rest[..first].strip_suffix(['-', TYPESET_MINUS]).map_or(first, str::len);
        limits::LIST_LENGTH.check(ints.len() + 1, "this list")?;
        pace(8);
        ints.push(number(text, &rest[start..end], 10)?);
        rest = &rest[end..];
    }
    Ok(ints)
}
