//! Templates.

use super::input::spelling;
use super::{Builder, Node, Rule, mistake};
use crate::source::{Result, closest, did_you_mean};
use crate::syntax::tree::{Hole, Template, TemplatePart};

const HOLES: [(&str, Hole); 6] = [
    ("int", Hole::Int),
    ("point", Hole::Point),
    ("char", Hole::Char),
    ("word", Hole::Word),
    ("[int]", Hole::Ints),
    ("text", Hole::Text),
];

impl<'a> Builder<'a> {
    pub(super) fn template(&self, node: &Node<'a>) -> Result<Template> {
        let part = |part: Node<'a>| match part.rule() {
            Rule::letters => self.unescape(&part, 0).map(TemplatePart::Letters),
            Rule::hole => self.hole(&part),
            _ => {
                let help = "a hole has a type, as in `{n: int}`; a brace is written `{{` or `}}`";
                Err(mistake(self.span(&part), "a template cannot interpolate a value", help))
            }
        };
        Ok(Template {
            parts: node.parts().map(part).collect::<Result<_>>()?,
            span: self.span(node),
        })
    }

    fn hole(&self, node: &Node<'a>) -> Result<TemplatePart> {
        let ty = self.annotation(&node.get(Rule::annotation))?;
        let spelt = spelling(&ty);
        let Some(&(_, hole)) = HOLES.iter().find(|(name, _)| *name == spelt) else {
            let all = "a hole takes an `int`, `point`, `char`, `word`, `[int]` or `text`";
            let meant =
                closest(&spelt, HOLES.map(|(name, _)| name)).filter(|_| !spelt.contains('['));
            let help = meant.map_or(all.into(), did_you_mean);
            return Err(mistake(ty.span, "no hole of a template takes this type", help));
        };
        Ok(TemplatePart::Hole(node.find(Rule::name).map(|name| self.name(&name)), hole))
    }
}
