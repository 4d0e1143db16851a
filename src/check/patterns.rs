//! Patterns, with their `at`, `along` and guard; and `find`.

use super::checker::Checker;
use super::layers::Layer;
use super::scope::{Meaning, Origin};
use super::ty::{Field, Ty};
use super::typed::{Typed, Want};
use super::wording::invalid;
use crate::ir::{Along, Element, Expr, ExprKind, LocalId, Pattern, PatternForm};
use crate::source::{Span, plural};
use crate::syntax::tree::{self, Name};

/// A rule's own `at` and `along`, for the arms that have none.
#[derive(Clone, Copy, Default)]
pub(super) struct Course<'a> {
    pub layer: Layer,
    pub at: Option<&'a tree::Expr>,
    pub along: Option<&'a tree::Expr>,
}

impl<'a> Checker<'a> {
    /// Leaves the names of the match in scope. The pattern is whole unless an error was reported.
    pub fn pattern(&mut self, search: &'a tree::Search, course: Course<'a>) -> Pattern {
        let (written, span) = (&search.pattern, search.pattern.span);
        self.distinct(given_names(written), "parts of this pattern");
        self.check_rows(written);
        let outer = std::mem::replace(&mut self.scope.unmatched, given_names(written).collect());

        self.scope.in_element = true;
        let form = self.form(written);
        self.scope.in_element = false;
        let layer = self.scope.layer;
        let or_of_rule = |own: &'a Option<_>, of_rule: Option<_>| {
            own.as_ref().map(|own| (own, layer)).or(of_rule.map(|each| (each, course.layer)))
        };
        let at = or_of_rule(&search.at, course.at).map(|(at, layer)| {
            self.in_layer(layer, |this| this.point(at, "what follows `at`").lower())
        });
        let [here, way] =
            ["here", "way"].map(|name| self.scope.add(name, span, Ty::point(), Origin::Match));
        let mut pattern = Pattern { span, form, at, along: Along::East, guard: None, here, way };

        self.scope.bind("here", Meaning::Local(here));
        self.scope.flow.here = Some(here);
        if let Some((along, layer)) = or_of_rule(&search.along, course.along) {
            pattern.along = self.scoped(|this| {
                // A name in an arm must not take over a parameter in the rule's own `along`.
                let may_bind = |this: &Self, name: &str| {
                    search.along.is_some() || this.scope.meaning(name).is_none()
                };
                this.bind_names(written, &pattern, 1, may_bind);
                this.in_layer(layer, |this| this.along(along, &pattern))
            });
        }
        self.scope.unmatched = outer;

        self.scope.bind("way", Meaning::Local(way));
        self.bind_names(written, &pattern, usize::MAX, |_, _| true);
        pattern.guard =
            search.guard.as_ref().map(|guard| self.expect(guard, &Ty::Bool, "a guard").lower());
        pattern
    }

    fn check_rows(&mut self, written: &tree::Pattern) {
        let width = written.rows[0].len();
        if let Some(row) = written.rows.iter().find(|row| row.len() != width) {
            let cells = plural(row.len(), "cell");
            let message = format!("this row has {cells}, but the pattern's first has {width}");
            let error = invalid(message).at(row[0].span.to(row[row.len() - 1].span));
            self.report(error.with_help("fill it up with `_`, which matches any cell"));
        }
        if written.rows.len() > 1
            && let Some(run) = written.rows.iter().flatten().find(|element| element.run.is_some())
        {
            let error = invalid("only a pattern of one row can have a run").at(run.span);
            let help = "write each cell out, or look at the other rows in a guard";
            self.report(error.with_help(help));
        }
    }

    fn form(&mut self, written: &'a tree::Pattern) -> PatternForm {
        let mut elements: Vec<Element> = vec![];
        for (index, element) in written.rows.iter().flatten().enumerate() {
            let may_be_text = !written.bracketed && element.name.is_none() && element.run.is_none();
            match self.element(element, index == 0, may_be_text) {
                Ok(element) => elements.push(element),
                Err(text) => return PatternForm::Text(text.lower()),
            }
        }
        PatternForm::Elements { elements, width: written.rows[0].len() }
    }

    /// Gives the first `count` elements their names, as far as `may_bind` allows.
    fn bind_names(
        &mut self,
        written: &'a tree::Pattern,
        pattern: &Pattern,
        count: usize,
        may_bind: impl Fn(&Self, &str) -> bool,
    ) {
        let mut kinds: Vec<(&'a str, Meaning)> = vec![];
        let mut given = vec![];
        for (source, element) in written.rows.iter().flatten().zip(pattern.elements()).take(count) {
            let named = named_locals(source, element);
            given.extend(named.map(|(name, local)| (name, Meaning::Local(local))));
            let (Some(kind), Some(local)) = (element.kind(), element.piece) else { continue };
            let name = self.pieces[kind.0].1.name.text.as_str();
            match kinds.iter_mut().find(|(other, _)| *other == name) {
                Some((_, meaning)) => *meaning = Meaning::SeveralPieces(pattern.span),
                None if element.run.is_some() => {
                    kinds.push((name, Meaning::SeveralPieces(pattern.span)))
                }
                None => kinds.push((name, Meaning::Local(local))),
            }
        }
        for (name, meaning) in kinds.into_iter().chain(given) {
            if may_bind(self, name) {
                self.scope.bind(name, meaning);
            }
        }
    }

    fn along(&mut self, written: &'a tree::Expr, pattern: &Pattern) -> Along {
        let along = self.value(written);
        let along = match along.ty {
            Ty::Unknown(_) => Typed::unsure(along.span),
            Ty::List(_) => {
                self.deliver(along, Want::Type(&Ty::list(Ty::point()), "a list of directions"))
            }
            _ => self.deliver(along, Want::Type(&Ty::point(), "a direction")),
        };
        let along = along.lower();
        let own: Vec<LocalId> = pattern.locals().collect();
        let is_own = |part: &Expr| matches!(part.kind, ExprKind::Local(it) if own.contains(&it));
        let Some(used) = along.search(is_own) else { return Along::Given(along) };
        if let Some(run) = pattern.elements().first().filter(|first| first.run.is_some()) {
            let error = invalid("`along` cannot use a match that begins with a run");
            let error = error.at(used.span).label(run.span, "this needs the direction first");
            self.report(error.with_help("begin with one cell"));
        }
        Along::FromMatch(along)
    }

    pub fn find(&mut self, search: &'a tree::Search, span: Span) -> Typed {
        let pattern = self.sealed(|this| this.pattern(search, Course::default()));
        let elements = search.pattern.rows.iter().flatten().zip(pattern.elements());
        let given = elements.flat_map(|(source, element)| named_locals(source, element));

        let named: Vec<_> =
            [("here", pattern.here), ("way", pattern.way)].into_iter().chain(given).collect();
        let field = |&(name, local): &(&str, LocalId)| Field {
            name: Some(name.into()),
            ty: self.scope.locals[local.0].ty.clone(),
        };
        let found = Ty::tuple(named.iter().map(field));
        self.note_new_fields(&found, given_names(&search.pattern));
        let ty = Ty::list(found);
        let fields = named.into_iter().map(|(_, local)| local).collect();
        Typed::new(ExprKind::Find { pattern: Box::new(pattern), fields }, ty, span)
    }
}

/// The names given with `:`.
fn given_names(pattern: &tree::Pattern) -> impl Iterator<Item = &Name> {
    pattern.rows.iter().flatten().flat_map(|element| element.name.iter().chain(&element.cell_name))
}

/// The names that an element gives with `:`, and what they name.
fn named_locals<'a>(
    source: &'a tree::Element,
    element: &Element,
) -> impl Iterator<Item = (&'a str, LocalId)> + use<'a> {
    let own = source.name.as_ref().zip(element.piece.or(element.value));
    let named = own.into_iter().chain(source.cell_name.as_ref().zip(element.value));
    named.map(|(name, local)| (name.text.as_str(), local))
}
