//! Declarations and type annotations.

use super::{Builder, Node, Rule};
use crate::source::Result;
use crate::syntax::tree::{self, *};

impl<'a> Builder<'a> {
    /// One declaration, or several for a `let` or `var` that unpacks.
    pub(super) fn declarations(&self, node: &Node<'a>) -> Result<Vec<DeclarationKind>> {
        use DeclarationKind as Kind;
        let last = node.last();
        Ok(vec![match node.rule() {
            Rule::global => return self.globals(node),
            Rule::puzzle => Kind::Puzzle(self.fixed_text(&last)?),
            Rule::extends => Kind::Extends(self.fixed_text(&last)?),
            Rule::input => Kind::Input(self.input(node)?),
            Rule::param => Kind::Param(self.definition(node)?),
            Rule::board => Kind::Board(self.expr(&last)?),
            Rule::piece => Kind::Piece(self.piece(node)?),
            Rule::legend => {
                Kind::Legend(self.lines(node, Rule::legend_entry, Self::legend_entry)?)
            }
            Rule::colors => Kind::Colors(self.lines(node, Rule::color_entry, Self::color_entry)?),
            Rule::rule_declaration => Kind::Rule(self.rule(node)?),
            Rule::move_declaration => Kind::Move(self.move_declaration(node)?),
            Rule::score => Kind::Score(self.lines(node, Rule::score_arm, Self::score_arm)?),
            Rule::win => Kind::Win(self.expr(&last)?),
            Rule::lose => Kind::Lose(self.expr(&last)?),
            Rule::estimate => Kind::Estimate(self.expr(&last)?),
            Rule::fill => Kind::Fill(self.fill(node)?),
            Rule::function => Kind::Function(self.function(node)?),
            Rule::start => Kind::Start(self.block(&last)?),
            Rule::main => Kind::Main(self.block(&last)?),
            Rule::test => Kind::Test(self.test(node)?),
            Rule::level => Kind::Level(Level {
                title: self.fixed_text(&node.get(Rule::plain_text))?,
                input: self.fixed_text(&last)?,
            }),
            Rule::marks => Kind::Marks(self.lines(node, Rule::mark, Self::mark)?),
            other => unreachable!("{other:?} is no declaration"),
        }])
    }

    /// `let (w, h) = E` declares the whole of `E` under a name that nobody can type, then
    /// `w = { let (w, _) = whole; w }` and so on: later phases meet only plain names.
    fn globals(&self, node: &Node<'a>) -> Result<Vec<DeclarationKind>> {
        let declare = if node.has(Rule::VAR) { DeclarationKind::Var } else { DeclarationKind::Let };
        let binding = self.binding(&node.get(Rule::binding))?;
        let annotation = self.optional(node.find(Rule::annotation), Self::annotation)?;
        let value = self.expr(&node.last())?;
        if let Binding::Name(name) = binding {
            return Ok(vec![declare(Definition { name, annotation, range: None, value })]);
        }

        let written = node.get(Rule::binding);
        let names = binding.names();
        self.chained(binding.size(), &written, || Ok(()))?;
        let spelt: Vec<&str> = names.iter().map(|name| name.text.as_str()).collect();
        let whole = Name { text: format!("({})", spelt.join(", ")), span: self.span(&written) };
        let mention = Expr { kind: ExprKind::Name(whole.text.clone()), span: value.span };
        let unpacked = names.iter().map(|&name| {
            let block = Block::giving(name, binding.only(name), None, mention.clone());
            let value = Expr { span: block.span, kind: ExprKind::Block(block) };
            declare(Definition { name: name.clone(), annotation: None, range: None, value })
        });
        let first =
            DeclarationKind::Let(Definition { name: whole, annotation, range: None, value });
        Ok(std::iter::once(first).chain(unpacked).collect())
    }

    fn definition(&self, node: &Node<'a>) -> Result<Definition> {
        Ok(Definition {
            name: self.name(&node.get(Rule::name)),
            annotation: self.optional(node.find(Rule::annotation), Self::annotation)?,
            range: self.expr_after(node, Rule::IN)?,
            value: self.expr(&node.last())?,
        })
    }

    fn piece(&self, node: &Node<'a>) -> Result<Piece> {
        Ok(Piece {
            name: self.name(&node.get(Rule::name)),
            fields: self.each(node, Rule::definition, Self::definition)?,
            at: self.expr_after(node, Rule::AT)?,
            facing: self.expr_after(node, Rule::FACING)?,
        })
    }

    fn lines<T>(
        &self,
        node: &Node<'a>,
        own: Rule,
        build: fn(&Self, &Node<'a>) -> Result<T>,
    ) -> Result<Vec<Line<T>>> {
        let line = |part: Node<'a>| match part.rule() {
            Rule::BASE => Some(Ok(Line::Base(self.span(&part)))),
            rule => (rule == own).then(|| build(self, &part).map(Line::Own)),
        };
        node.parts().filter_map(line).collect()
    }

    fn legend_entry(&self, node: &Node<'a>) -> Result<LegendEntry> {
        Ok(LegendEntry {
            symbol: self.value(&node.first())?,
            kind: self.name(&node.get(Rule::name)),
            fields: self.each(node, Rule::definition, Self::definition)?,
            facing: self.expr_after(node, Rule::FACING)?,
            on: self.optional(node.after(Rule::ON), Self::value)?,
            span: self.span(node),
        })
    }

    fn color_entry(&self, node: &Node<'a>) -> Result<ColorEntry> {
        Ok(ColorEntry { key: self.cells(&node.first())?, color: self.fixed_text(&node.last())? })
    }

    fn fill(&self, node: &Node<'a>) -> Result<Fill> {
        let written = node.get(Rule::value);
        let blank = self.value(&written)?;
        let heading = match blank.kind {
            ExprKind::Char(letter) => format!("fill {letter:?}"),
            ExprKind::Int(int) => format!("fill {int}"),
            _ => format!("fill {}", written.text()),
        };
        Ok(Fill { heading, blank, values: self.expr(&node.last())? })
    }

    fn mark(&self, node: &Node<'a>) -> Result<Mark> {
        Ok(Mark { name: self.name(&node.first()), value: self.expr(&node.last())? })
    }

    fn rule(&self, node: &Node<'a>) -> Result<tree::Rule> {
        Ok(tree::Rule {
            name: self.name(&node.get(Rule::name)),
            parameters: self.each(node, Rule::parameter, Self::parameter)?,
            at: self.expr_after(node, Rule::AT)?,
            along: self.expr_after(node, Rule::ALONG)?,
            arms: self.lines(node, Rule::arm, Self::arm)?,
        })
    }

    fn move_declaration(&self, node: &Node<'a>) -> Result<Move> {
        let parameters = self.each(node, Rule::move_parameter, |_, parameter| {
            let choices = self.expr(&parameter.last())?;
            Ok(MoveParameter { name: self.name(&parameter.first()), choices })
        })?;
        let keys = match node.find(Rule::character) {
            Some(key) => Some(Text { value: self.character(&key)?.into(), span: self.span(&key) }),
            None => self.optional(node.after(Rule::KEYS), Self::fixed_text)?,
        };
        Ok(Move {
            name: self.name(&node.get(Rule::name)),
            parameters,
            keys,
            cost: self.expr_after(node, Rule::COST)?,
            body: self.block(&node.last())?,
        })
    }

    fn function(&self, node: &Node<'a>) -> Result<Function> {
        Ok(Function {
            is_memo: node.has(Rule::MEMO),
            name: self.name(&node.get(Rule::name)),
            parameters: self.each(node, Rule::parameter, Self::parameter)?,
            result: self.optional(node.find(Rule::annotation), Self::annotation)?,
            body: self.block(&node.last())?,
        })
    }

    fn parameter(&self, node: &Node<'a>) -> Result<Parameter> {
        Ok(Parameter { name: self.name(&node.first()), annotation: self.annotation(&node.last())? })
    }

    fn test(&self, node: &Node<'a>) -> Result<Test> {
        let is_text = |part: &Node| matches!(part.rule(), Rule::picture | Rule::plain_text);
        let input = self.optional(node.after(Rule::TEST).filter(is_text), Self::fixed_text)?;
        let settings = self.each(node, Rule::setting, |_, setting| {
            let value = setting.last();
            let value = if is_text(&value) { self.quoted(&value)? } else { self.expr(&value)? };
            Ok((self.name(&setting.first()), value))
        })?;
        let expected = self.fixed_text(&node.last())?;
        Ok(Test { input, settings, expected, fails: node.has(Rule::FAILS) })
    }

    pub(super) fn annotation(&self, node: &Node<'a>) -> Result<Type> {
        let span = self.span(node);
        let first = node.first();
        let kind = self.nested(node, || {
            Ok(match first.rule() {
                Rule::name => {
                    let arguments = self.each(node, Rule::annotation, Self::annotation)?;
                    TypeKind::Named(self.name(&first), arguments)
                }
                Rule::OPEN_BRACKET => {
                    TypeKind::List(Box::new(self.annotation(&node.get(Rule::annotation))?))
                }
                _ => {
                    self.tuple(node, Rule::field_type, Self::annotation, TypeKind::Tuple, |it| {
                        it.kind
                    })?
                }
            })
        })?;
        Ok(Type { kind, span })
    }
}

impl Binding {
    /// How many parts it has, itself among them.
    fn size(&self) -> usize {
        1 + match self {
            Binding::Name(_) | Binding::Blank(_) => 0,
            Binding::Tuple(parts, _) | Binding::List(parts, _) => {
                parts.iter().map(Self::size).sum()
            }
            Binding::Template(template) => template.parts.len(),
        }
    }

    /// The same shape, with `_` for every other name.
    fn only(&self, kept: &Name) -> Binding {
        let only = |parts: &[Binding]| parts.iter().map(|part| part.only(kept)).collect();
        match self {
            Binding::Name(name) if name.span != kept.span => Binding::Blank(name.span),
            Binding::Name(_) | Binding::Blank(_) => self.clone(),
            Binding::Tuple(parts, span) => Binding::Tuple(only(parts), *span),
            Binding::List(parts, span) => Binding::List(only(parts), *span),
            Binding::Template(template) => {
                let mut template = template.clone();
                for part in &mut template.parts {
                    if let TemplatePart::Hole(name, _) = part {
                        name.take_if(|name| name.span != kept.span);
                    }
                }
                Binding::Template(template)
            }
        }
    }
}
