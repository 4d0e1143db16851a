//! A rough split of any text into tokens, for highlighting and for wording a syntax error.
//!
//! It never fails, and it decides nothing: what parses is up to the grammar alone.

use std::ops::Range;

/// The words that cannot be names.
pub(crate) const RESERVED: [&str; 25] = [
    "and", "break", "continue", "else", "every", "fail", "false", "find", "for", "if", "in", "let",
    "loops", "match", "not", "or", "repeat", "require", "return", "settle", "spawn", "suppose",
    "true", "var", "while",
];

/// The words that begin a declaration.
pub(crate) const DECLARING: [&str; 24] = [
    "board", "colors", "estimate", "extends", "fill", "fn", "input", "legend", "let", "level",
    "lose", "main", "marks", "memo", "move", "param", "piece", "puzzle", "rule", "score", "start",
    "test", "var", "win",
];

/// The words that are keywords only at their place within a declaration or a pattern.
pub(crate) const JOINING: [&str; 15] = [
    "along", "at", "base", "by", "cost", "empty", "facing", "fails", "key", "keys", "of", "on",
    "then", "when", "with",
];

/// Ours and other languages', the longest first.
const LONG_SYMBOLS: [&str; 20] = [
    "..=", "...", "..", "->", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&&",
    "||", ":=", "::", "/*", "--",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Whatever begins with a digit, `1.5` and `0x1f` too.
    Number,
    /// Single quotes around anything.
    Char,
    OpenQuote,
    /// The part of a text between its quotes and interpolations.
    Letters,
    CloseQuote,
    Picture,
    /// A `'` or `"""` with no partner, and all that it swallows.
    Unclosed,
    Comment,
    LineEnd,
    Symbol,
    /// Never given by [`tokens`]: it stands for what is found where there is nothing.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn opens(&self) -> bool {
        self.kind == Kind::Symbol && matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        self.kind == Kind::Symbol && matches!(self.text, ")" | "]" | "}")
    }
}

pub(crate) fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0, within: vec![], in_test: false, depth: 0, starts_line: true }
}

pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// The open texts, as `"`, and the braces open in them.
    within: Vec<char>,
    /// The texts of a test or a level do not interpolate.
    in_test: bool,
    depth: usize,
    starts_line: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let in_text = self.within.last() == Some(&'"');
        if !in_text {
            self.at += length_while(&self.text[self.at..], is_space);
        }
        let rest = &self.text[self.at..];
        let (kind, length) = match rest.chars().next()? {
            '\n' => (Kind::LineEnd, 1),
            _ if in_text => self.part_of_text(rest),
            first => self.code(first, rest),
        };
        let token = Token { kind, text: &rest[..length], start: self.at };
        self.at += length;
        self.follow(token);
        Some(token)
    }
}

impl Tokens<'_> {
    fn code(&self, first: char, rest: &str) -> (Kind, usize) {
        let line = || rest.find('\n').unwrap_or(rest.len());
        match first {
            '/' if rest.starts_with("//") => (Kind::Comment, line()),
            '#' if self.at == 0 && rest.starts_with("#!") => (Kind::Comment, line()),
            '"' if rest.starts_with("\"\"\"") => picture(rest),
            '"' => (Kind::OpenQuote, 1),
            '\'' => match unescaped(&rest[1..], |rest| rest.starts_with('\'')) + 1 {
                end if rest[end..].starts_with('\'') => (Kind::Char, end + 1),
                end => (Kind::Unclosed, end),
            },
            '0'..='9' => {
                let whole = length_while(rest, is_word_char);
                let fraction = rest[whole..].strip_prefix('.');
                let digits = fraction.map_or(0, |rest| length_while(rest, |c| c.is_ascii_digit()));
                (Kind::Number, if digits > 0 { whole + 1 + digits } else { whole })
            }
            _ if is_word_char(first) => (Kind::Word, length_while(rest, is_word_char)),
            _ => {
                let long = LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                (Kind::Symbol, long.map_or(first.len_utf8(), |symbol| symbol.len()))
            }
        }
    }

    fn part_of_text(&self, rest: &str) -> (Kind, usize) {
        let ends = |rest: &str| rest.starts_with('"') || (!self.in_test && rest.starts_with('{'));
        match unescaped(rest, ends) {
            0 if rest.starts_with('"') => (Kind::CloseQuote, 1),
            0 if rest.starts_with("{{") => (Kind::Letters, 2),
            0 => (Kind::Symbol, 1),
            length => (Kind::Letters, length),
        }
    }

    fn follow(&mut self, token: Token) {
        match (token.kind, token.text) {
            (Kind::LineEnd, _) => self.within.clear(),
            (Kind::OpenQuote, _) => self.within.push('"'),
            (Kind::Symbol, "{") if !self.within.is_empty() => self.within.push('{'),
            (Kind::CloseQuote, _) | (Kind::Symbol, "}") => drop(self.within.pop()),
            (Kind::Word, word) if self.starts_line && self.depth == 0 => {
                self.in_test = word == "test"
                    || (word == "level" && self.text[self.at..].trim_start().starts_with('"'));
            }
            _ => {}
        }
        self.depth =
            (self.depth + usize::from(token.opens())).saturating_sub(token.closes().into());
        self.starts_line = token.kind == Kind::LineEnd;
    }
}

/// Whether `word` is a keyword anywhere.
pub(crate) fn is_keyword(word: &str) -> bool {
    RESERVED.contains(&word) || DECLARING.contains(&word) || JOINING.contains(&word)
}

pub(crate) fn is_word_char(char: char) -> bool {
    char.is_alphanumeric() || char == '_'
}

fn is_space(char: char) -> bool {
    let breaks_line = matches!(char, '\n' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}');
    (char.is_whitespace() && !breaks_line) || char == '\u{feff}'
}

fn length_while(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|char| !wanted(char)).unwrap_or(text.len())
}

/// Where the line ends, or before that the first place outside an escape of which `stops` holds.
fn unescaped(text: &str, stops: impl Fn(&str) -> bool) -> usize {
    let mut rest = text;
    while let Some(first) = rest.chars().next().filter(|&first| first != '\n' && !stops(rest)) {
        let length = match rest[first.len_utf8()..].chars().next() {
            _ if rest.starts_with("\\u{") => 3,
            Some(second) if first == '\\' && second != '\n' => 1 + second.len_utf8(),
            _ => first.len_utf8(),
        };
        rest = &rest[length..];
    }
    text.len() - rest.len()
}

fn picture(text: &str) -> (Kind, usize) {
    for (line_end, _) in text.match_indices('\n') {
        let row = text[line_end + 1..].trim_start_matches(is_space);
        if row.starts_with("\"\"\"") {
            return (Kind::Picture, text.len() - row.len() + 3);
        }
    }
    (Kind::Unclosed, text.len())
}
