//! How each token is coloured. A name is coloured by what it means, so a keyword that is used as a name
//! looks like a name.

use std::ops::Range;

use super::analysis::Analysis;
use crate::check::{Mention, Role};
use crate::syntax::tokens::{Kind, Token, is_keyword, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Comment { is_doc: bool },
    Text,
    Number,
    Operator,
    Name { role: Role, declares: bool, is_built_in: bool },
}

/// Those of annotations, inputs and holes.
const TYPES: [&str; 10] =
    ["int", "bool", "char", "text", "point", "grid", "set", "map", "line", "word"];

impl Analysis {
    /// In order, and none runs over a line end.
    pub fn highlights(&self) -> Vec<(Range<usize>, Style)> {
        let (mut all, mut previous) = (vec![], "");
        for token in tokens(&self.source().text) {
            let is_member = std::mem::replace(&mut previous, token.text) == ".";
            let Some(style) = self.style(token, is_member) else { continue };
            let mut start = token.start;
            for line in token.text.split('\n') {
                all.extend((!line.is_empty()).then_some((start..start + line.len(), style)));
                start += line.len() + 1;
            }
        }
        all
    }

    fn style(&self, token: Token, is_member: bool) -> Option<Style> {
        let plain = |role| Style::Name { role, declares: false, is_built_in: false };
        Some(match token.kind {
            Kind::Comment => Style::Comment { is_doc: token.text.starts_with("///") },
            Kind::Number => Style::Number,
            Kind::Char | Kind::Picture | Kind::Unclosed => Style::Text,
            Kind::OpenQuote | Kind::Letters | Kind::CloseQuote => Style::Text,
            Kind::Symbol if token.text.contains(['+', '-', '*', '/', '%', '=', '<', '>', '|']) => {
                Style::Operator
            }
            Kind::Symbol if token.text == ".." => Style::Operator,
            Kind::Word => match self.mention_at(token.start) {
                Some(Mention { about, declares, .. }) if about.is_keyword && *declares => {
                    plain(Role::Keyword)
                }
                Some(Mention { about, declares, .. }) => Style::Name {
                    role: about.role,
                    declares: *declares,
                    is_built_in: about.is_built_in,
                },
                None if is_member => return None,
                None if is_keyword(token.text) => plain(Role::Keyword),
                None if TYPES.contains(&token.text) => plain(Role::Type),
                None => return None,
            },
            Kind::Symbol | Kind::LineEnd | Kind::Nothing => return None,
        })
    }
}
