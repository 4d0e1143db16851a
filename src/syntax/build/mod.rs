//! What the grammar matched, to the tree. Refuses what a grammar cannot word well, such as an unknown
//! escape, and holds the tree's depth within the limits.

mod declaration;
mod expression;
mod input;
mod literal;
mod operators;
mod pattern;
mod statement;
mod template;

pub(crate) use literal::plain_space;

use std::cell::Cell;

use super::grammar::{Node, Rule};
use super::tree::{Declaration, Item, Name};
use crate::source::limits::{CHAIN_LENGTH, Limit, NESTING};
use crate::source::{Code, Diagnostic, FileId, Result, Span};

pub(super) struct Builder<'a> {
    file: FileId,
    source: &'a str,
    /// How many forms enclose the one being built.
    nesting: Cell<usize>,
    /// The links of all the chains that enclose it: each may put it one deeper in the tree.
    links: Cell<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(file: FileId, source: &'a str) -> Self {
        Self { file, source, nesting: Cell::new(0), links: Cell::new(0) }
    }

    pub fn items(&self, nodes: impl Iterator<Item = Node<'a>>) -> Result<Vec<Item>> {
        let mut items = vec![];
        let mut previous_end = 0;
        for node in nodes.filter(|node| matches!(node.rule(), Rule::declaration | Rule::statement))
        {
            let span = self.span(&node);
            if node.rule() == Rule::statement {
                items.push(Item::Statement(Box::new(self.statement(&node)?)));
            } else {
                let doc = doc_comment(&self.source[previous_end..span.start as usize]);
                let form = node.first();
                let keyword = self.name(&form.find(Rule::FN).unwrap_or_else(|| form.first()));
                for kind in self.declarations(&form)? {
                    let (doc, keyword) = (doc.clone(), keyword.clone());
                    let declaration = Declaration { kind, doc, keyword, span };
                    items.push(Item::Declaration(Box::new(declaration)));
                }
            }
            previous_end = span.end as usize;
        }
        Ok(items)
    }

    fn span(&self, node: &Node) -> Span {
        Span::new(self.file, node.bytes())
    }

    fn name(&self, node: &Node) -> Name {
        Name { text: node.text().to_owned(), span: self.span(node) }
    }

    /// Builds something that may hold more of its own kind.
    fn nested<T>(&self, node: &Node, build: impl FnOnce() -> Result<T>) -> Result<T> {
        self.within(NESTING, &self.nesting, 1, node, build)
    }

    /// Builds `links` operators, calls or branches in a row.
    fn chained<T>(
        &self,
        links: usize,
        node: &Node,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.within(CHAIN_LENGTH, &self.links, links, node, build)
    }

    fn within<T>(
        &self,
        limit: Limit,
        used: &Cell<usize>,
        more: usize,
        node: &Node,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let before = used.get();
        if before + more > limit.most {
            let refusal = limit.refusal("this code").at(self.span(&node.first()));
            return Err(refusal.with_help("name some of its parts with `let` or `fn`"));
        }
        used.set(before + more);
        let built = build();
        used.set(before);
        built
    }

    fn each<T>(
        &self,
        node: &Node<'a>,
        rule: Rule,
        build: impl Fn(&Self, &Node<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        node.all(rule).map(|part| build(self, &part)).collect()
    }

    fn optional<T>(
        &self,
        node: Option<Node<'a>>,
        build: impl Fn(&Self, &Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        node.map(|node| build(self, &node)).transpose()
    }
}

fn mistake(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(span).with_help(help)
}

/// The `///` lines in the space before a declaration.
fn doc_comment(space: &str) -> String {
    let lines = space.lines().filter_map(|line| line.trim().strip_prefix("///"));
    let lines = lines.filter(|line| !line.starts_with('/'));
    lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
