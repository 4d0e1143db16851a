//! Precedence: the grammar gives an expression as a flat row of terms and operators.

use std::iter::Peekable;

use super::{Builder, Node, Rule, mistake};
use crate::source::{Result, Span};
use crate::syntax::tree::{Comparison, Expr, ExprKind, Infix, Operator};

/// The terms and operators that are still to be read.
type Row<'a> = Peekable<std::vec::IntoIter<Node<'a>>>;

/// Loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Sign,
}

impl Level {
    /// The level of an operator, and the next tighter one: that of its right side.
    fn of(operator: &str) -> (Level, Level) {
        match operator {
            "or" => (Level::Or, Level::And),
            "and" => (Level::And, Level::Not),
            ".." | "..=" => (Level::Range, Level::Sum),
            "+" | "-" => (Level::Sum, Level::Product),
            "*" | "/" | "%" => (Level::Product, Level::Sign),
            _ => (Level::Comparison, Level::Range),
        }
    }
}

impl Operator {
    pub(super) fn spelt(text: &str) -> Option<Self> {
        Some(match text {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            _ => return None,
        })
    }
}

impl Infix {
    pub(in crate::syntax) fn spelt(text: &str) -> Option<Self> {
        Some(match text {
            "==" => Self::Compare(Comparison::Equal),
            "!=" => Self::Compare(Comparison::NotEqual),
            "<" => Self::Compare(Comparison::Less),
            "<=" => Self::Compare(Comparison::LessOrEqual),
            ">" => Self::Compare(Comparison::Greater),
            ">=" => Self::Compare(Comparison::GreaterOrEqual),
            "in" => Self::In,
            "and" => Self::And,
            "or" => Self::Or,
            _ if text.starts_with("not") => Self::NotIn,
            _ => Self::Arithmetic(Operator::spelt(text)?),
        })
    }
}

impl<'a> Builder<'a> {
    pub(super) fn expr(&self, node: &Node<'a>) -> Result<Expr> {
        let parts: Vec<_> = node.parts().collect();
        let links = parts.iter().filter(|part| is_link(part) || is_suffix(part)).count();
        let mut row = parts.into_iter().peekable();
        self.nested(node, || self.chained(links, node, || self.operation(&mut row, Level::Or)))
    }

    pub(super) fn expr_after(&self, node: &Node<'a>, keyword: Rule) -> Result<Option<Expr>> {
        self.optional(node.after(keyword), Self::expr)
    }

    /// Takes from `row` the longest expression with no operator looser than `loosest`.
    fn operation(&self, row: &mut Row<'a>, loosest: Level) -> Result<Expr> {
        let mut left = self.operand(row, loosest)?;
        let mut previous = None;
        while let Some(sign) = row.next_if(|sign| Level::of(sign.text()).0 >= loosest) {
            let (level, tighter) = Level::of(sign.text());
            if previous.replace(level) == Some(level) {
                refuse_chain(level, self.span(&sign))?;
            }
            let right = Box::new(self.operation(row, tighter)?);
            let span = left.span.to(right.span);
            let start = Box::new(left);
            let kind = match Infix::spelt(sign.text()) {
                Some(operator) => ExprKind::Binary { operator, left: start, right },
                None => ExprKind::Range { start, end: right, inclusive: sign.text() == "..=" },
            };
            left = Expr { kind, span };
        }
        Ok(left)
    }

    fn operand(&self, row: &mut Row<'a>, loosest: Level) -> Result<Expr> {
        let first = row.next().expect("the grammar puts a term after each operator");
        let prefixed = |make: fn(Box<Expr>) -> ExprKind, operand: Expr| Expr {
            span: self.span(&first).to(operand.span),
            kind: make(Box::new(operand)),
        };
        match first.rule() {
            Rule::NOT if loosest > Level::Not => {
                let help = "write `a == (not b)`, or `a != b`";
                Err(mistake(self.span(&first), "`not` needs parentheses here", help))
            }
            Rule::NOT => Ok(prefixed(ExprKind::Not, self.operation(row, Level::Not)?)),
            Rule::MINUS => match row.next_if(|next| next.rule() == Rule::integer) {
                // The sign is read with the digits, or the least int could not be written.
                Some(digits) if !row.peek().is_some_and(is_suffix) => {
                    let span = self.span(&first).to(self.span(&digits));
                    Ok(Expr { kind: self.integer(&digits, true)?, span })
                }
                Some(digits) => Ok(prefixed(ExprKind::Negate, self.term(&digits, row)?)),
                None => Ok(prefixed(ExprKind::Negate, self.operand(row, Level::Sign)?)),
            },
            _ => self.term(&first, row),
        }
    }

    fn term(&self, primary: &Node<'a>, row: &mut Row<'a>) -> Result<Expr> {
        let mut term = self.primary(primary)?;
        while let Some(suffix) = row.next_if(is_suffix) {
            term = self.suffixed(term, &suffix)?;
        }
        Ok(term)
    }
}

fn is_link(node: &Node) -> bool {
    matches!(node.rule(), Rule::operator | Rule::NOT | Rule::MINUS)
}

fn is_suffix(node: &Node) -> bool {
    matches!(node.rule(), Rule::member | Rule::index)
}

fn refuse_chain(level: Level, second: Span) -> Result<()> {
    let (message, help) = match level {
        Level::Comparison => {
            ("comparisons cannot be chained", "write `a < b and b < c`, or `b in 0..8` for a range")
        }
        Level::Range => ("a range has two ends and no step", "write `[2 * i for i in 0..5]`"),
        _ => return Ok(()),
    };
    Err(mistake(second, message, help))
}
