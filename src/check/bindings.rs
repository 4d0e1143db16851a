//! The names that `let`, `for` and comprehensions give to a value or to its parts.

use std::sync::Arc;

use super::checker::Checker;
use super::scope::Origin;
use super::ty::Ty;
use super::wording::type_error;
use crate::ir::{Binding, Hole, Template, TemplateStep};
use crate::source::{Span, plural};
use crate::syntax::tree::{self, TemplatePart};

impl<'a> Checker<'a> {
    /// Declares the names that `binding` gives to a value of type `ty`.
    pub fn binding(&mut self, binding: &'a tree::Binding, ty: &Ty, origin: Origin) -> Binding {
        self.distinct(binding.names(), "parts");
        self.bind_parts(binding, ty, origin)
    }

    fn bind_parts(&mut self, binding: &'a tree::Binding, ty: &Ty, origin: Origin) -> Binding {
        match binding {
            tree::Binding::Blank(_) => Binding::Ignore,
            tree::Binding::Name(name) => {
                Binding::Local(self.scope.declare(name, ty.known(), origin))
            }
            tree::Binding::Tuple(parts, span) => {
                let types = self.unpacked(ty, parts.len(), *span, origin);
                let bind = |(part, ty)| self.bind_parts(part, ty, origin);
                Binding::Tuple(parts.iter().zip(&types).map(bind).collect())
            }
            tree::Binding::List(parts, span) => {
                let item = self.unpacked_item(ty, *span);
                Binding::List(
                    parts.iter().map(|part| self.bind_parts(part, &item, origin)).collect(),
                    *span,
                )
            }
            tree::Binding::Template(written) => {
                let template = self.template(written, ty);
                let declare = |(name, hole)| self.scope.declare(name, hole_type(hole), origin);
                Binding::Template(template, written.holes().map(declare).collect())
            }
        }
    }

    /// The types of the `count` parts into which the code at `span` unpacks a value.
    pub fn unpacked(&mut self, ty: &Ty, count: usize, span: Span, origin: Origin) -> Vec<Ty> {
        let found = self.a(ty);
        match ty.known() {
            Ty::Tuple(fields) if fields.len() == count => {
                return fields.iter().map(|field| field.ty.known()).collect();
            }
            Ty::Unknown(_) | Ty::Unsure => {}
            Ty::Tuple(fields) => {
                let (wanted, parts) = (plural(count, "part"), fields.len());
                let error = type_error(format!("this unpacks {wanted}, but {found} has {parts}"));
                self.report(error.at(span).with_help("write `_` for a part that is not wanted"));
            }
            ty => {
                let help = match ty {
                    Ty::List(_) => Some("a list is unpacked in square brackets: `[a, b]`"),
                    _ if origin == Origin::Loop => Some(
                        "for pairs, go through `enumerate(xs)`, `zip(xs, ys)` or a map's \
                         `items(m)`",
                    ),
                    Ty::Piece(_) => Some("unpack its `pos`"),
                    _ => None,
                };
                let error = type_error(format!("`( )` unpacks a tuple, but this is given {found}"));
                self.report(error.at(span).with_any_help(help));
            }
        }
        vec![Ty::Unsure; count]
    }

    /// The type of the items of a list that the code at `span` unpacks.
    pub fn unpacked_item(&mut self, ty: &Ty, span: Span) -> Ty {
        let help = match ty.known() {
            Ty::List(item) => return item.known(),
            Ty::Unknown(_) | Ty::Unsure => return Ty::Unsure,
            Ty::Tuple(_) => Some("a tuple is unpacked in round brackets: `(a, b)`"),
            Ty::Text => Some("unpack its `chars(…)`, or take it apart with a template"),
            Ty::Set(_) | Ty::Map(..) => Some("make it a list first: `list(…)`"),
            _ => None,
        };
        let error = type_error(format!("`[ ]` unpacks a list, but this is given {}", self.a(ty)));
        self.report(error.at(span).with_any_help(help));
        Ty::Unsure
    }

    /// A template that is to take apart a value of type `ty`.
    pub fn template(&mut self, written: &tree::Template, ty: &Ty) -> Arc<Template> {
        if !ty.unify(&Ty::Text) {
            let message =
                format!("a template takes a text apart, but this is given {}", self.a(ty));
            let help = matches!(ty.item(), Some(Ty::Text))
                .then_some("go through the texts, as in `for \"{n: int}\" in lines { … }`");
            self.report(type_error(message).at(written.span).with_any_help(help));
        }
        let mut template = Template { steps: vec![], span: written.span };
        for part in &written.parts {
            match *part {
                TemplatePart::Letters(ref letters) => template.push_letters(letters),
                TemplatePart::Hole(ref name, takes) => {
                    template.steps.push(TemplateStep::Hole { takes, is_kept: name.is_some() });
                }
            }
        }
        Arc::new(template)
    }
}

pub(super) fn hole_type(hole: Hole) -> Ty {
    match hole {
        Hole::Int => Ty::Int,
        Hole::Point => Ty::point(),
        Hole::Char => Ty::Char,
        Hole::Word | Hole::Text => Ty::Text,
        Hole::Ints => Ty::list(Ty::Int),
    }
}
