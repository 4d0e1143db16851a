//! What goes between two tokens of one statement or item.

use super::layout::{JointKind, Shape, Token};
use crate::syntax::Rule;

/// `follows_number` says whether a number stands before both.
pub(super) fn has_space_between(before: &Token, after: &Token, follows_number: bool) -> bool {
    use Rule::*;
    let is_dots = |token: &Token| matches!(token.shape, Shape::Plain(".." | "..="));
    match (before.rule, after.rule, after.parent) {
        // `1.0` would be read as a fraction.
        (DOT, part, _) if follows_number => true,
        (OPEN_PAREN | OPEN_BRACKET | DOT | MINUS, ..) => false,
        (_, CLOSE_PAREN | CLOSE_BRACKET | COMMA | COLON | DOT | run, _) => false,
        (_, OPEN_PAREN, arguments | function | rule_declaration | move_declaration) => false,
        (_, OPEN_BRACKET, index) | (name, OPEN_BRACKET, annotation) => false,
        _ => !is_dots(before) && !is_dots(after),
    }
}

/// A line may end in an operator or the like, unless braces or a picture follow. The next may begin
/// with `else`, `then` or, within brackets, a `.`.
pub(super) fn may_break_between(before: &Token, after: &Token) -> bool {
    use Rule::*;
    match (before.rule, after.rule) {
        (_, OPEN_BRACE | picture) => false,
        (operator | update | EQUALS | ARROW | BAR | DOT, _) | (_, ELSE | THEN | DOT) => true,
        _ => false,
    }
}

/// The kind of joint that follows a token.
pub(super) fn joint_after(token: &Token) -> Option<JointKind> {
    let Shape::Plain(text) = token.shape else { return None };
    Some(match (token.rule, text) {
        (Rule::ARROW, _) if token.parent != Rule::function => JointKind::Arrow,
        (Rule::operator, "or") => JointKind::Or,
        (Rule::operator, "and") => JointKind::And,
        (Rule::operator, "+" | "-") | (Rule::BAR, _) => JointKind::Sum,
        (Rule::operator, "*" | "/" | "%") => JointKind::Product,
        (Rule::operator, ".." | "..=") => return None,
        (Rule::operator, _) => JointKind::Comparison,
        _ => return None,
    })
}
