//! The parser that pest makes from the grammar, and a way to pick parts out of what it matched.

use std::ops::Range;

use pest::iterators::Pair;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/grid.pest"]
pub(super) struct Grammar;

/// A match of one grammar rule.
#[derive(Clone)]
pub(crate) struct Node<'a>(Pair<'a, Rule>);

impl<'a> From<Pair<'a, Rule>> for Node<'a> {
    fn from(pair: Pair<'a, Rule>) -> Self {
        Self(pair)
    }
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.0.as_rule()
    }

    /// Up to the end of its last token: pest's own span may take in white space and a comment.
    pub fn bytes(&self) -> Range<usize> {
        let mut last = self.clone();
        while last.rule() != Rule::text
            && let Some(part) = last.parts().next_back()
        {
            last = part;
        }
        self.0.as_span().start()..last.0.as_span().end()
    }

    /// The text of a token.
    pub fn text(&self) -> &'a str {
        self.0.as_str()
    }

    pub fn parts(&self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + use<'a> {
        self.0.clone().into_inner().map(Node)
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'a> {
        self.parts().filter(move |part| part.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// The part that follows a keyword.
    pub fn after(&self, keyword: Rule) -> Option<Self> {
        self.parts().skip_while(|part| part.rule() != keyword).nth(1)
    }

    pub fn get(&self, rule: Rule) -> Self {
        self.find(rule).expect("the grammar requires this part")
    }

    pub fn first(&self) -> Self {
        self.parts().next().expect("the grammar requires a part")
    }

    pub fn last(&self) -> Self {
        self.parts().next_back().expect("the grammar requires a part")
    }
}
