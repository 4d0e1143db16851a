//! `marks`: what is drawn on and beside the board.

use foldhash::HashMap;

use super::checker::Checker;
use super::layers::DeclarationId;
use super::survey::Wanted;
use super::ty::Ty;
use super::typed::Typed;
use super::wording::{listed, name_error, type_error};
use crate::ir::{Mark, MarkKind};
use crate::source::{closest, did_you_mean};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Name};

pub(super) const MARKS: [(&str, MarkKind); 8] = [
    ("areas", MarkKind::Areas),
    ("cages", MarkKind::Cages),
    ("labels", MarkKind::Labels),
    ("left", MarkKind::Left),
    ("right", MarkKind::Right),
    ("top", MarkKind::Top),
    ("bottom", MarkKind::Bottom),
    ("edges", MarkKind::Edges),
];

impl<'a> Checker<'a> {
    pub fn marks(&mut self, id: DeclarationId) {
        self.board_type("`marks`", self.layers[id].span());
        let mut lines = self.lines(id, |declaration| match declaration {
            Declaration::Marks(lines) => Some(lines),
            _ => None,
        });
        // A variant's own mark wins wherever its `base` stands.
        lines.sort_by_key(|&(layer, _)| std::cmp::Reverse(layer));
        let mut given = HashMap::default();
        for (layer, tree::Mark { name, value }) in lines {
            let Some(kind) = self.mark_kind(name) else { continue };
            match given.insert(&name.text, (layer, name.span)) {
                Some((other, first)) if other == layer => {
                    let error = name_error(format!("`{}` is given twice", name.text));
                    self.report(error.label(name.span, "again").label(first, "first here"));
                }
                Some(_) => {}
                None => {
                    let check = |this: &mut Self| this.mark_value(kind, name, value);
                    let value = self.code(&name.text, name.span, layer, check);
                    self.program.marks.push(Mark { kind, value });
                }
            }
        }
    }

    fn mark_kind(&mut self, name: &Name) -> Option<MarkKind> {
        self.note_cursor(&name.text, || Wanted::Mark);
        let kind = MARKS.iter().find(|(known, _)| *known == name.text).map(|&(_, kind)| kind);
        if kind.is_none() {
            let names = MARKS.map(|(name, _)| name);
            let all = || format!("the marks are {}", listed(&names, "and"));
            let help = closest(&name.text, names).map_or_else(all, did_you_mean);
            let error = name_error(format!("no mark is named `{}`", name.text));
            self.report(error.at(name.span).with_help(help));
        }
        kind
    }

    fn mark_value(&mut self, kind: MarkKind, name: &Name, value: &'a tree::Expr) -> Typed {
        let value = self.value(value);
        let is_label = |ty: &Ty| matches!(ty.known(), Ty::Int | Ty::Text) || ty.is_open();
        let is_clue = |ty: &Ty| is_label(ty) || ty.unify(&Ty::list(Ty::Int));
        let (fits, wanted) = match kind {
            MarkKind::Areas | MarkKind::Cages => (matches!(value.ty, Ty::Grid(_)), "a grid"),
            MarkKind::Edges => (value.ty.unify(&Ty::Bool), "a `bool`"),
            MarkKind::Labels => (
                matches!(&value.ty, Ty::Map(at, label) if at.fits_point() && is_label(label)),
                "a map from points to ints or texts",
            ),
            MarkKind::Left | MarkKind::Right | MarkKind::Top | MarkKind::Bottom => (
                matches!(&value.ty, Ty::List(clue) if is_clue(clue)),
                "a list of ints, texts or lists of ints",
            ),
        };
        if fits || value.ty.is_open() {
            return value;
        }
        let found = self.a(&value.ty);
        let error = type_error(format!("`{}` must be {wanted}, but this is {found}", name.text));
        self.refuse(value.span, error.label(value.span, found))
    }
}
