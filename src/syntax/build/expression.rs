//! The terms of an expression.

use super::{Builder, Node, Rule, mistake};
use crate::source::Result;
use crate::syntax::tree::{Block, Clause, Comprehension, Expr, ExprKind, Field, MatchArm};

impl<'a> Builder<'a> {
    pub(super) fn primary(&self, node: &Node<'a>) -> Result<Expr> {
        let boxed_after = |keyword| self.expr_after(node, keyword).map(|expr| expr.map(Box::new));
        let sum = || self.expr(&node.get(Rule::sum)).map(Box::new);
        let name = || self.name(&node.get(Rule::name));
        let kind = match node.rule() {
            Rule::text | Rule::picture => return self.quoted(node),
            Rule::integer => self.integer(node, false)?,
            Rule::character => ExprKind::Char(self.character(node)?),
            Rule::TRUE => ExprKind::Bool(true),
            Rule::FALSE => ExprKind::Bool(false),
            Rule::BLANK => ExprKind::Blank,
            Rule::name => ExprKind::Name(node.text().to_owned()),
            Rule::named => match node.find(Rule::arguments) {
                Some(list) => ExprKind::Call {
                    receiver: None,
                    name: name(),
                    arguments: self.arguments(&list)?,
                },
                None => ExprKind::Name(name().text),
            },
            Rule::tuple => {
                self.tuple(node, Rule::field, Self::expr, ExprKind::Tuple, |inner| inner.kind)?
            }
            Rule::collection => self.collection(node)?,
            Rule::block => ExprKind::Block(self.block(node)?),
            Rule::conditional => self.conditional(node)?,
            Rule::selection => ExprKind::Match {
                subject: Box::new(self.expr(&node.get(Rule::expr))?),
                arms: self.each(node, Rule::case, Self::match_arm)?,
            },
            Rule::suppose => ExprKind::Suppose(self.block(&node.last())?),
            Rule::settle if node.has(Rule::LOOPS) => ExprKind::Loops(self.round(node)?),
            Rule::settle => ExprKind::Settle(self.round(node)?),
            Rule::every => ExprKind::Every { kind: name(), at: boxed_after(Rule::AT)? },
            Rule::spawn => {
                ExprKind::Spawn { kind: name(), at: sum()?, facing: boxed_after(Rule::FACING)? }
            }
            Rule::find => ExprKind::Find(Box::new(self.search(&node.last())?)),
            Rule::fail => ExprKind::Fail { message: sum()?, at: boxed_after(Rule::AT)? },
            other => unreachable!("{other:?} is no term"),
        };
        Ok(Expr { kind, span: self.span(node) })
    }

    /// `term[i]`, `term.name`, `term.name(…)` or `term.0`.
    pub(super) fn suffixed(&self, term: Expr, suffix: &Node<'a>) -> Result<Expr> {
        let span = term.span.to(self.span(suffix));
        let term = Box::new(term);
        let kind = if suffix.rule() == Rule::index {
            self.index(term, suffix)?
        } else if let Some(part) = suffix.find(Rule::part) {
            let index_span = self.span(&part);
            let index = part.text().parse().map_err(|_| {
                mistake(index_span, "no tuple has so many parts", "a pair has `.0` and `.1`")
            })?;
            ExprKind::Part { tuple: term, index, index_span }
        } else {
            let name = self.name(&suffix.get(Rule::word));
            match self.optional(suffix.find(Rule::arguments), Self::arguments)? {
                Some(arguments) => ExprKind::Call { receiver: Some(term), name, arguments },
                None => ExprKind::Field(term, name),
            }
        };
        Ok(Expr { kind, span })
    }

    fn index(&self, whole: Box<Expr>, node: &Node<'a>) -> Result<ExprKind> {
        let Some(dots) = node.find(Rule::DOTS) else {
            return Ok(ExprKind::Index(whole, Box::new(self.expr(&node.get(Rule::expr))?)));
        };
        let given = self.optional(node.find(Rule::expr), Self::expr)?.map(Box::new);
        let is_end = node.after(Rule::DOTS).is_some_and(|next| next.rule() == Rule::expr);
        let (start, end) = if is_end { (None, given) } else { (given, None) };
        let inclusive = dots.text() == "..=";
        if inclusive && !is_end {
            let help = "`xs[1..]` goes up to the last item, and takes it in";
            return Err(mistake(self.span(&dots), "`..=` needs the end that it takes in", help));
        }
        Ok(ExprKind::OpenSlice { whole, start, end, inclusive })
    }

    /// A tuple of values or types; or what is `inner` to parentheses that only group.
    pub(super) fn tuple<T, Kind>(
        &self,
        node: &Node<'a>,
        rule: Rule,
        build: fn(&Self, &Node<'a>) -> Result<T>,
        tuple: fn(Vec<Field<T>>) -> Kind,
        inner: fn(T) -> Kind,
    ) -> Result<Kind> {
        let mut fields = self.each(node, rule, |_, field| {
            let name = field.find(Rule::name).map(|name| self.name(&name));
            Ok(Field { name, value: build(self, &field.last())? })
        })?;
        if !matches!(fields[..], [Field { name: None, .. }]) {
            return Ok(tuple(fields));
        }
        if let Some(comma) = node.find(Rule::COMMA) {
            let help = "leave out the comma, or write a list of one item: `[x]`";
            return Err(mistake(self.span(&comma), "a tuple has at least two parts", help));
        }
        Ok(inner(fields.remove(0).value))
    }

    fn arguments(&self, node: &Node<'a>) -> Result<Vec<Expr>> {
        let Some(clauses) = node.find(Rule::clauses) else {
            return self.each(node, Rule::expr, Self::expr);
        };
        let span = self.span(&node.get(Rule::expr)).to(self.span(&clauses));
        Ok(vec![Expr { kind: self.comprehension(node, &clauses)?, span }])
    }

    fn collection(&self, node: &Node<'a>) -> Result<ExprKind> {
        if let Some(clauses) = node.find(Rule::clauses) {
            return self.comprehension(node, &clauses);
        }
        let items = self.each(node, Rule::expr, Self::expr)?;
        if !node.has(Rule::COLON) {
            return Ok(ExprKind::List(items));
        }
        let mut items = items.into_iter();
        Ok(ExprKind::Map(std::iter::from_fn(|| items.next().zip(items.next())).collect()))
    }

    fn comprehension(&self, node: &Node<'a>, clauses: &Node<'a>) -> Result<ExprKind> {
        let written =
            || clauses.parts().filter(|part| !matches!(part.rule(), Rule::IF | Rule::order));
        let clause = |part: Node<'a>| match part.find(Rule::binding) {
            Some(binding) => Ok(Clause::For(self.binding(&binding)?, self.expr(&part.last())?)),
            None => self.expr(&part).map(Clause::If),
        };
        self.chained(written().count(), node, || {
            Ok(ExprKind::Comprehension(Box::new(Comprehension {
                item: self.expr(&node.get(Rule::expr))?,
                value: self.expr_after(node, Rule::COLON)?,
                clauses: written().map(clause).collect::<Result<_>>()?,
                order: self.optional(clauses.find(Rule::order).map(|by| by.last()), Self::expr)?,
            })))
        })
    }

    fn conditional(&self, node: &Node<'a>) -> Result<ExprKind> {
        self.chained(node.all(Rule::IF).count() - 1, node, || {
            let mut blocks = node.all(Rule::block);
            let branches = node.all(Rule::expr).zip(&mut blocks);
            let branches = branches.map(|(test, body)| Ok((self.expr(&test)?, self.block(&body)?)));
            let branches = branches.collect::<Result<_>>()?;
            Ok(ExprKind::If { branches, otherwise: self.optional(blocks.next(), Self::block)? })
        })
    }

    fn match_arm(&self, node: &Node<'a>) -> Result<MatchArm> {
        let cases = self.each(node, Rule::expr, Self::expr)?;
        Ok(MatchArm { cases, body: self.statement(&node.last())?.into() })
    }

    /// The call or block after `settle` or `loops`.
    fn round(&self, node: &Node<'a>) -> Result<Block> {
        let round = self.expr(&node.last())?;
        let keyword = node.first().text();
        let help = match &round.kind {
            ExprKind::Call { .. } | ExprKind::Block(_) => {
                return Ok(round.into());
            }
            ExprKind::Name(name) => format!("write `{keyword} {name}()`"),
            _ => format!("write `{keyword} fall()` or `{keyword} {{ … }}`"),
        };
        Err(mistake(round.span, format!("`{keyword}` takes a call or a block"), help))
    }
}
