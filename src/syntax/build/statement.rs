//! Blocks, statements and what they bind.

use super::{Builder, Node, Rule};
use crate::source::Result;
use crate::syntax::tree::{Binding, Block, Expr, ExprKind, Operator, Statement, StatementKind};

impl<'a> Builder<'a> {
    pub(super) fn block(&self, node: &Node<'a>) -> Result<Block> {
        let statements = self.each(node, Rule::statement, Self::statement)?;
        Ok(Block { statements, span: self.span(node) })
    }

    pub(super) fn statement(&self, node: &Node<'a>) -> Result<Statement> {
        use StatementKind as Kind;
        let first = node.first();
        let binding = || self.binding(&node.get(Rule::binding));
        let expr = || self.expr(&node.get(Rule::expr));
        let body = || self.nested(node, || self.block(&node.last()));
        let kind = match first.rule() {
            Rule::LET | Rule::VAR => Kind::Let {
                mutable: first.rule() == Rule::VAR,
                binding: binding()?,
                annotation: self.optional(node.find(Rule::annotation), Self::annotation)?,
                value: expr()?,
            },
            Rule::FOR => Kind::For { binding: binding()?, items: expr()?, body: body()? },
            Rule::WHILE => Kind::While { condition: expr()?, body: body()? },
            Rule::REPEAT => Kind::Repeat { count: expr()?, body: body()? },
            Rule::REQUIRE => Kind::Require(expr()?),
            Rule::RETURN => Kind::Return(self.expr_after(node, Rule::RETURN)?),
            Rule::BREAK => Kind::Break,
            Rule::CONTINUE => Kind::Continue,
            _ => match node.after(Rule::expr) {
                None => Kind::Expr(self.expr(&first)?),
                Some(sign) => Kind::Assign {
                    target: self.expr(&first)?,
                    operator: Operator::spelt(sign.text().trim_end_matches('=')),
                    value: self.expr(&node.last())?,
                },
            },
        };
        Ok(Statement { kind, span: self.span(node) })
    }

    pub(super) fn binding(&self, node: &Node<'a>) -> Result<Binding> {
        let first = node.first();
        match first.rule() {
            Rule::name => Ok(Binding::Name(self.name(&first))),
            Rule::BLANK => Ok(Binding::Blank(self.span(node))),
            Rule::text => self.template(&first).map(Binding::Template),
            _ => {
                let parts = self.nested(node, || self.each(node, Rule::binding, Self::binding))?;
                if first.rule() == Rule::OPEN_BRACKET {
                    return Ok(Binding::List(parts, self.span(node)));
                }
                Ok(match <[Binding; 1]>::try_from(parts) {
                    Ok([only]) => only,
                    Err(parts) => Binding::Tuple(parts, self.span(node)),
                })
            }
        }
    }
}

impl From<Expr> for Block {
    fn from(expr: Expr) -> Self {
        Statement { span: expr.span, kind: StatementKind::Expr(expr) }.into()
    }
}

impl From<Statement> for Block {
    /// The statement's own block if it is one, else a block around it.
    fn from(statement: Statement) -> Self {
        match statement.kind {
            StatementKind::Expr(Expr { kind: ExprKind::Block(block), .. }) => block,
            _ => Block { span: statement.span, statements: vec![statement] },
        }
    }
}
