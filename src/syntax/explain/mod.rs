//! Words the grammar's refusal of a text. pest says where it stopped and what would have let it go on;
//! from the tokens around that place we work out what the author meant.

mod arms;
mod brackets;
mod expected;
mod habits;
mod literals;
mod slips;

use super::grammar::Rule;
use super::tokens::{Kind, Token, tokens};
use crate::source::{Code, Diagnostic, FileId, Span};

/// The first that has something to say is heard.
const READINGS: [fn(&Site) -> Option<Diagnostic>; 12] = [
    literals::broken_text,
    literals::broken_token,
    brackets::unmatched,
    habits::puzzlescript,
    arms::misused,
    habits::foreign_statement,
    habits::foreign_symbol,
    habits::foreign_form,
    slips::misplaced,
    slips::misspelt,
    slips::in_declaration,
    slips::in_statement,
];

/// Why a REPL entry does not parse.
#[derive(Debug)]
pub(crate) enum EntryError {
    /// More lines may complete it. The diagnostic is what to say if none come.
    Unfinished(Diagnostic),
    Wrong(Diagnostic),
}

impl From<Diagnostic> for EntryError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Wrong(diagnostic)
    }
}

impl From<EntryError> for Diagnostic {
    fn from(error: EntryError) -> Self {
        let (EntryError::Unfinished(diagnostic) | EntryError::Wrong(diagnostic)) = error;
        diagnostic
    }
}

pub(super) fn failure(file: FileId, text: &str, at: usize, expected: &[Rule]) -> EntryError {
    let site = Site::new(file, text, at, expected);
    let diagnostic = READINGS.iter().find_map(|read| read(&site));
    let diagnostic = diagnostic.unwrap_or_else(|| expected::plainly(&site));
    let ran_out = site.found.kind == Kind::Nothing || literals::is_open_picture(site.found);
    if ran_out && site.open_text().is_none() {
        EntryError::Unfinished(diagnostic)
    } else {
        EntryError::Wrong(diagnostic)
    }
}

/// The place where parsing stopped. All that comes before it is well formed.
struct Site<'a> {
    file: FileId,
    text: &'a str,
    expected: &'a [Rule],
    /// The brackets and texts that are open there, outermost first.
    open: Vec<Open<'a>>,
    /// The tokens so far of the innermost statement, declaration or arm.
    statement: Vec<Token<'a>>,
    /// The last token before it that is no line end.
    previous: Token<'a>,
    found: Token<'a>,
    next: Token<'a>,
}

struct Open<'a> {
    bracket: Token<'a>,
    /// The token before the bracket.
    after: Token<'a>,
    /// For a brace, the statement that it interrupts.
    statement: Vec<Token<'a>>,
}

impl<'a> Site<'a> {
    fn new(file: FileId, text: &'a str, at: usize, expected: &'a [Rule]) -> Self {
        let nothing = Token { kind: Kind::Nothing, text: "", start: text.len() };
        let ahead = tokens(&text[at..]).filter(|token| token.kind != Kind::Comment);
        let mut ahead = ahead.map(|token| Token { start: token.start + at, ..token });
        let (found, next) = (ahead.next().unwrap_or(nothing), ahead.next().unwrap_or(nothing));
        let (open, statement) = (vec![], vec![]);
        let mut site =
            Self { file, text, expected, open, statement, previous: nothing, found, next };
        for token in tokens(&text[..at]).filter(|token| token.kind != Kind::Comment) {
            site.pass(token);
        }
        site
    }

    fn pass(&mut self, token: Token<'a>) {
        let is = |symbol| token.kind == Kind::Symbol && token.text == symbol;
        if token.kind == Kind::LineEnd || is(";") {
            let continues = self.previous.kind == Kind::Symbol && !self.previous.closes();
            if matches!(self.innermost(), "" | "{") && (is(";") || !continues || self.is_after(","))
            {
                self.statement.clear();
            }
            if token.kind == Kind::LineEnd {
                return;
            }
        } else if token.closes() || token.kind == Kind::CloseQuote {
            if let Some(open) = self.open.pop().filter(|_| is("}")) {
                self.statement = open.statement;
            }
            self.statement.push(token);
        } else {
            self.statement.push(token);
            if token.opens() || token.kind == Kind::OpenQuote {
                let statement = if is("{") { std::mem::take(&mut self.statement) } else { vec![] };
                self.open.push(Open { bracket: token, after: self.previous, statement });
            }
        }
        self.previous = token;
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn is_after(&self, text: &str) -> bool {
        self.previous.text == text
    }

    /// The innermost open bracket or quote; nothing at the top level.
    fn innermost(&self) -> &'a str {
        self.open.last().map_or("", |open| open.bracket.text)
    }

    /// The opening quote of the outermost text that is open.
    fn open_text(&self) -> Option<Token<'a>> {
        self.open.iter().map(|open| open.bracket).find(|token| token.kind == Kind::OpenQuote)
    }

    /// The first token of the statement, declaration or arm.
    fn head(&self) -> Token<'a> {
        self.statement.first().copied().unwrap_or(self.found)
    }

    /// The first word of the statement or declaration that opened the innermost braces.
    fn owner(&self) -> &'a str {
        let statements = self.open.iter().rev().map(|open| &open.statement);
        statements.filter_map(|statement| statement.first()).next().map_or("", |head| head.text)
    }

    fn has_passed(&self, text: &str) -> bool {
        self.statement.iter().any(|token| token.text == text && token.kind != Kind::Letters)
    }

    /// Whether it is in an arm, before the `->`.
    fn is_in_pattern(&self) -> bool {
        let in_arm = matches!(self.owner(), "rule" | "score") && !self.has_passed("->");
        (in_arm || self.has_passed("find"))
            && !["if", "at", "along"].iter().any(|w| self.has_passed(w))
    }

    /// Whether the token found is the first on its line.
    fn starts_line(&self) -> bool {
        let end = self.previous.bytes().end;
        self.text.get(end..self.found.start).is_none_or(|space| space.contains('\n'))
    }

    /// The rest of the line, from the token found.
    fn line_ahead(&self) -> &'a str {
        self.text[self.found.start..].lines().next().unwrap_or("")
    }

    fn span(&self, token: Token) -> Span {
        Span::new(self.file, token.bytes())
    }

    fn error(&self, token: Token, message: impl Into<String>) -> Diagnostic {
        let has_width = !matches!(token.kind, Kind::Nothing | Kind::LineEnd);
        let span = self.span(if has_width { token } else { self.previous });
        Diagnostic::new(Code::Syntax, message).at(span)
    }

    fn teach(
        &self,
        token: Token,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<Diagnostic> {
        Some(self.error(token, message).with_help(help))
    }
}

/// A token as a message quotes it: a very long one is cut short.
fn quote(token: Token) -> String {
    match token.text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &token.text[..end]),
        None => token.text.to_owned(),
    }
}
