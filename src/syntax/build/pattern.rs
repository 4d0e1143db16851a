//! Patterns, and the arms that hold them.

use super::{Builder, Node, Rule, mistake};
use crate::source::{Result, Span};
use crate::syntax::tree::{
    Arm, Cells, Element, ElementKind, Expr, ExprKind, Pattern, Replacement, ReplacementItem,
    ScoreArm, Search,
};

impl<'a> Builder<'a> {
    pub(super) fn arm(&self, node: &Node<'a>) -> Result<Arm> {
        let written = node.after(Rule::ARROW).filter(|effect| effect.rule() != Rule::block);
        Ok(Arm {
            search: self.search(&node.first())?,
            replacement: self.optional(written, Self::replacement)?,
            block: self.optional(node.find(Rule::block), Self::block)?,
            span: self.span(node),
        })
    }

    pub(super) fn score_arm(&self, node: &Node<'a>) -> Result<ScoreArm> {
        let search = self.search(&node.first())?;
        Ok(ScoreArm { search, value: self.expr(&node.last())? })
    }

    pub(super) fn search(&self, node: &Node<'a>) -> Result<Search> {
        Ok(Search {
            pattern: self.pattern(&node.first())?,
            at: self.expr_after(node, Rule::AT)?,
            along: self.expr_after(node, Rule::ALONG)?,
            guard: self.expr_after(node, Rule::IF)?,
        })
    }

    fn pattern(&self, node: &Node<'a>) -> Result<Pattern> {
        let first = node.first();
        let rows = match first.rule() {
            Rule::element => vec![vec![self.element(&first)?]],
            Rule::OPEN_BRACKET => self.each(node, Rule::elements, |_, row| {
                self.each(row, Rule::element, Self::element)
            })?,
            _ => {
                let rows = self.spelled_out(&first)?.into_iter();
                rows.map(|row| row.into_iter().map(one_value).collect()).collect()
            }
        };
        Ok(Pattern { rows, bracketed: first.rule() != Rule::element, span: self.span(node) })
    }

    fn replacement(&self, node: &Node<'a>) -> Result<Replacement> {
        let (rows, bracketed) = if node.rule() == Rule::replacement {
            (self.each(node, Rule::items, |_, row| self.each(row, Rule::item, Self::item))?, true)
        } else {
            match (self.item(node)?, node.first().first()) {
                (ReplacementItem::Value(Expr { kind: ExprKind::Text(_), .. }), text)
                    if matches!(text.rule(), Rule::text | Rule::picture) =>
                {
                    let items = |row: Vec<_>| row.into_iter().map(ReplacementItem::Value).collect();
                    (self.spelled_out(&text)?.into_iter().map(items).collect(), true)
                }
                (item, _) => (vec![vec![item]], false),
            }
        };
        Ok(Replacement { rows, bracketed, span: self.span(node) })
    }

    fn item(&self, node: &Node<'a>) -> Result<ReplacementItem> {
        let (first, span) = (node.first(), self.span(node));
        if first.rule() == Rule::new_piece {
            let (kind, facing) = (first.get(Rule::name), self.expr_after(&first, Rule::FACING)?);
            return Ok(ReplacementItem::Spawn { kind: self.name(&kind), facing, span });
        }
        let value =
            if first.rule() == Rule::value { self.value(&first)? } else { self.expr(&first)? };
        Ok(match run(node) {
            Some(_) => ReplacementItem::Fill { value, span },
            None => ReplacementItem::Value(value),
        })
    }

    /// A literal text as a row of chars; a picture as a row for each line.
    fn spelled_out(&self, node: &Node<'a>) -> Result<Vec<Vec<Expr>>> {
        let text = self.fixed_text(node)?;
        let lines: Vec<&str> = match node.rule() {
            Rule::picture => text.value.split('\n').collect(),
            _ => vec![&text.value],
        };
        if lines.contains(&"") {
            let help = "write a char for each cell, as in `\"O.\"`";
            return Err(mistake(text.span, "a row of cells cannot be empty", help));
        }
        // Where nothing is escaped, each char can point at itself.
        let verbatim = node.text().len() == text.value.len() + 2;
        let cell = |(offset, char): (usize, char)| {
            let start = text.span.start as usize + 1 + offset;
            let own = Span::new(self.file, start..start + char.len_utf8());
            Expr { kind: ExprKind::Char(char), span: if verbatim { own } else { text.span } }
        };
        Ok(lines.iter().map(|line| line.char_indices().map(cell).collect()).collect())
    }

    fn element(&self, node: &Node<'a>) -> Result<Element> {
        let piece = node.find(Rule::piece_on);
        let kind = if let Some(empty) = node.find(Rule::empty_cell) {
            ElementKind::Empty(self.cells(&empty.last())?)
        } else if let Some(piece) = &piece {
            ElementKind::On { kind: self.name(&piece.first()), cells: self.cells(&piece.last())? }
        } else {
            ElementKind::Cells(self.cells(&node.get(Rule::cells))?)
        };
        Ok(Element {
            name: node.find(Rule::name).map(|name| self.name(&name)),
            kind,
            cell_name: piece.and_then(|it| it.all(Rule::name).nth(1)).map(|name| self.name(&name)),
            run: run(node),
            span: self.span(node),
        })
    }

    pub(super) fn cells(&self, node: &Node<'a>) -> Result<Cells> {
        let choices = self.each(node, Rule::choice, Self::choice)?;
        Ok(Cells { negated: node.has(Rule::NOT), choices, span: self.span(node) })
    }

    fn choice(&self, node: &Node<'a>) -> Result<Expr> {
        let start = self.value(&node.first())?;
        let Some(dots) = node.find(Rule::DOTS) else { return Ok(start) };
        let (start, end) = (Box::new(start), Box::new(self.value(&node.last())?));
        let kind = ExprKind::Range { start, end, inclusive: dots.text() == "..=" };
        Ok(Expr { kind, span: self.span(node) })
    }

    /// A cell's value: a literal, `_`, or a name and its fields.
    pub(super) fn value(&self, node: &Node<'a>) -> Result<Expr> {
        let first = node.first();
        let span = self.span(node);
        match first.rule() {
            Rule::MINUS => Ok(Expr { kind: self.integer(&node.last(), true)?, span }),
            Rule::name => self.chained(node.all(Rule::word).count(), node, || {
                let name = self.primary(&first)?;
                Ok(node.all(Rule::word).fold(name, |value, word| {
                    let span = span.to(self.span(&word));
                    Expr { kind: ExprKind::Field(Box::new(value), self.name(&word)), span }
                }))
            }),
            _ => self.primary(&first),
        }
    }
}

/// The fewest cells that the `*` or `+` in `node` stands for.
fn run(node: &Node) -> Option<usize> {
    node.find(Rule::run).map(|sign| usize::from(sign.text() == "+"))
}

fn one_value(value: Expr) -> Element {
    let span = value.span;
    let cells = Cells { negated: false, choices: vec![value], span };
    Element { name: None, kind: ElementKind::Cells(cells), cell_name: None, run: None, span }
}
