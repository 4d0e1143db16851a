//! Ints, chars, texts and pictures.

use super::{Builder, Node, Rule, mistake};
use crate::source::{NO_BREAK_SPACES, Result, Span};
use crate::syntax::tree::{Expr, ExprKind, Text};

impl<'a> Builder<'a> {
    pub(super) fn integer(&self, node: &Node, negative: bool) -> Result<ExprKind> {
        let digits = node.text().chars().filter(|&digit| digit != '_');
        let signed: String = negative.then_some('-').into_iter().chain(digits).collect();
        signed.parse().map(ExprKind::Int).map_err(|_| {
            let help = format!("an int is from {} to {}", i64::MIN, i64::MAX);
            mistake(self.span(node), "this number is too large for an int", help)
        })
    }

    pub(super) fn character(&self, node: &Node) -> Result<char> {
        let value = self.unescape(node, 1)?;
        Ok(value.chars().next().expect("the grammar requires one char"))
    }

    /// A picture or a text, which may interpolate or be a template.
    pub(super) fn quoted(&self, node: &Node<'a>) -> Result<Expr> {
        let part = |part: Node<'a>| match part.rule() {
            Rule::letters => {
                Ok(Expr { kind: ExprKind::Text(self.unescape(&part, 0)?), span: self.span(&part) })
            }
            _ => self.expr(&part.get(Rule::expr)),
        };
        let kind = if node.has(Rule::hole) {
            ExprKind::Template(self.template(node)?)
        } else if node.has(Rule::interpolation) {
            ExprKind::Interpolation(node.parts().map(part).collect::<Result<_>>()?)
        } else {
            ExprKind::Text(self.fixed_text(node)?.value)
        };
        Ok(Expr { kind, span: self.span(node) })
    }

    /// A picture or a text, where its value must be known before anything runs.
    pub(super) fn fixed_text(&self, node: &Node<'a>) -> Result<Text> {
        if let Some(hole) = node.find(Rule::interpolation).or_else(|| node.find(Rule::hole)) {
            let help = "for the braces themselves, write `{{` and `}}`";
            return Err(mistake(self.span(&hole), "this text cannot interpolate a value", help));
        }
        let value = match node.rule() {
            Rule::picture => self.picture(node)?,
            Rule::plain_text => self.unescape(node, 1)?,
            _ => node.parts().map(|letters| self.unescape(&letters, 0)).collect::<Result<_>>()?,
        };
        Ok(Text { value, span: self.span(node) })
    }

    /// The value of a token that has `quotes` quote marks at either end.
    pub(super) fn unescape(&self, node: &Node, quotes: usize) -> Result<String> {
        let end = node.bytes().end - quotes;
        let mut rest = &node.text()[quotes..node.text().len() - quotes];
        let mut value = String::with_capacity(rest.len());
        while let Some(first) = rest.chars().next() {
            let (char, length) = match first {
                '\\' => self.escape(rest, end - rest.len())?,
                '{' | '}' if node.rule() == Rule::letters => (first, 2),
                _ => (plain_space(first), first.len_utf8()),
            };
            value.push(char);
            rest = &rest[length..];
        }
        Ok(value)
    }

    /// The char that the escape at the head of `text` stands for, and the escape's length.
    fn escape(&self, text: &str, start: usize) -> Result<(char, usize)> {
        let letter = text[1..].chars().next().expect("the grammar puts a char after a backslash");
        let span = |length| Span::new(self.file, start..start + length);
        let char = match letter {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            '0' => '\0',
            '\\' | '\'' | '"' => letter,
            'u' => {
                let digits = text[2..].strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let length = digits.map_or(2, |(digits, _)| digits.len() + 4);
                let digits = digits.filter(|(digits, _)| !digits.starts_with('+'));
                let code = digits.and_then(|(digits, _)| u32::from_str_radix(digits, 16).ok());
                let help = "write its code point in hexadecimal, as in `\\u{2588}`";
                let unknown = || mistake(span(length), "this escape names no char", help);
                return Ok((code.and_then(char::from_u32).ok_or_else(unknown)?, length));
            }
            _ => {
                let help = match letter {
                    '{' | '}' => "for a brace, write `{{` or `}}`",
                    _ => {
                        r#"for a backslash, write `\\`; the other escapes are \n \t \r \0 \' \" \u{…}"#
                    }
                };
                let message = format!("`\\{letter}` is not an escape");
                return Err(mistake(span(1 + letter.len_utf8()), message, help));
            }
        };
        Ok((char, 2))
    }

    fn picture(&self, node: &Node) -> Result<String> {
        let written = node.text();
        let first_row = written.find('\n').map_or(0, |end| end + 1);
        let last_line = written.rfind('\n').map_or(0, |end| end + 1);
        let indent: String =
            written[last_line..].trim_end_matches('"').chars().map(plain_space).collect();
        let mut rows = vec![];
        let mut start = node.bytes().start + first_row;
        for line in written[first_row..last_line].split_terminator('\n') {
            let row: String = line.trim_end_matches('\r').chars().map(plain_space).collect();
            rows.push(match row.strip_prefix(&indent) {
                Some(row) => row.to_owned(),
                None if row.trim().is_empty() => String::new(),
                None => {
                    let span = Span::new(self.file, start..start + line.len());
                    let end = node.bytes().end;
                    let message = "this row is not indented like the picture's closing quotes";
                    let help =
                        "every row begins with the same spaces or tabs as the closing `\"\"\"`";
                    let quotes = Span::new(self.file, end - 3..end);
                    return Err(mistake(span, message, help).label(quotes, "the left edge"));
                }
            });
            start += line.len() + 1;
        }
        Ok(rows.join("\n"))
    }
}

pub(crate) fn plain_space(char: char) -> char {
    if NO_BREAK_SPACES.contains(&char) { ' ' } else { char }
}
