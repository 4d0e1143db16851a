//! The elements of a pattern: what each asks of a cell and of what stands on it.

use super::checker::Checker;
use super::scope::Origin;
use super::survey::Note;
use super::ty::Ty;
use super::typed::Typed;
use super::wording::{invalid, name_error, type_error};
use crate::ir::{CellTest, Element, KindId, LocalId, Occupant};
use crate::source::{Result, Span};
use crate::syntax::tree::{self, ElementKind, ExprKind as Written, Name};

impl<'a> Checker<'a> {
    /// Where the element `may_be_text` and names one, gives that text as the `Err`.
    pub fn element(
        &mut self,
        written: &'a tree::Element,
        is_first: bool,
        may_be_text: bool,
    ) -> Result<Element, Box<Typed>> {
        let span = written.span;
        let (occupant, cells) = match &written.kind {
            ElementKind::Cells(cells) => match self.lone_kind(cells) {
                Some(kind) => (Some(Occupant::Piece(kind)), None),
                None => (Some(Occupant::Any), Some(cells)),
            },
            ElementKind::Empty(cells) => (Some(Occupant::None), Some(cells)),
            ElementKind::On { kind, cells } => (self.kind(kind).map(Occupant::Piece), Some(cells)),
        };

        let absent = cells.filter(|cells| cells.negated).map_or(&[][..], |cells| &cells.choices);
        let absent = absent.iter().filter_map(|choice| self.kind_written(choice)).collect();
        let (cell, cell_type) = match cells {
            Some(cells) => self.cell_test(cells, may_be_text && occupant == Some(Occupant::Any))?,
            None => (CellTest::Anywhere, Ty::Unsure),
        };

        let is_piece = !matches!(occupant, Some(Occupant::Any | Occupant::None));
        let value_name = if is_piece { &written.cell_name } else { &written.name }.as_ref();
        if let CellTest::Values { void: true, .. } = cell {
            let int_name = value_name.filter(|_| matches!(cell_type, Ty::Int));
            self.check_void(span, is_first && !is_piece, int_name);
        }
        let piece = is_piece.then(|| {
            let (kind_name, ty) = match occupant {
                Some(Occupant::Piece(kind)) => {
                    (self.pieces[kind.0].1.name.text.as_str(), Ty::Piece(kind))
                }
                _ => ("", Ty::Unsure),
            };
            let name = written.name.as_ref().map_or(kind_name, |name| &name.text);
            self.match_local(name, ty, written)
        });
        let value = value_name.map(|name| self.match_local(&name.text, cell_type, written));
        let (occupant, run) = (occupant.unwrap_or(Occupant::Any), written.run);
        Ok(Element { span, occupant, absent, cell, piece, value, run })
    }

    fn match_local(&mut self, name: &'a str, ty: Ty, element: &tree::Element) -> LocalId {
        if let "here" | "way" = name {
            let error = name_error(format!("every match has a `{name}` already")).at(element.span);
            self.report(error.with_help("choose another name"));
        }
        let ty = if element.run.is_some() { Ty::list(ty) } else { ty };
        self.scope.add(name, element.span, ty, Origin::Match)
    }

    fn lone_kind(&mut self, cells: &tree::Cells) -> Option<KindId> {
        match &cells.choices[..] {
            [only] if !cells.negated => self.kind_written(only),
            _ => None,
        }
    }

    fn check_void(&mut self, span: Span, is_anchor: bool, int_name: Option<&Name>) {
        if is_anchor {
            let error = invalid("a pattern cannot begin with `void`").at(span);
            let help = "turn it round: `[_, void] along west` is a cell on the west edge";
            self.report(error.with_help(help));
        } else if let Some(name) = int_name {
            let error =
                type_error(format!("`{}` may be `void`, which is no `int`", name.text)).at(span);
            self.report(error.with_help("give `void` an arm of its own, with no name"));
        }
    }

    /// Also gives the type of the board's cells.
    fn cell_test(
        &mut self,
        cells: &'a tree::Cells,
        may_be_text: bool,
    ) -> Result<(CellTest, Ty), Box<Typed>> {
        let (mut any, mut void, mut values) = (false, false, vec![]);
        for choice in &cells.choices {
            match choice.kind {
                Written::Blank => any = true,
                _ if self.is_void(choice) => {
                    self.note(choice.span, || Note::Constant("void"));
                    void = true;
                }
                _ if self.kind_written(choice).is_none() => values.push(self.value(choice)),
                // A kind after `not` asks nothing of the cell's value.
                _ if cells.negated => {}
                _ => values.push(self.kind_among_cells(choice, cells)),
            }
        }
        // A name that is not declared may have been meant for a kind, which needs no board.
        let is_wrong = !values.is_empty() && values.iter().all(|value| value.ty.is_unsure());
        let cell = if is_wrong { Ty::Unsure } else { self.cell_type("this pattern", cells.span) };
        if may_be_text
            && !cells.negated
            && cells.choices.len() == 1
            && matches!((&cell, &values[..]), (Ty::Char, [Typed { ty: Ty::Text, .. }]))
        {
            return Err(Box::new(values.remove(0)));
        }
        let values: Vec<_> =
            values.into_iter().map(|value| self.as_cells(value, &cell).lower()).collect();
        let void = void && !cells.negated;
        // Any cell is one that holds none of no values.
        let (values, negated) =
            if any { (vec![], !cells.negated) } else { (values, cells.negated) };
        Ok((CellTest::Values { values, negated, void }, cell))
    }

    fn kind_among_cells(&mut self, choice: &tree::Expr, cells: &tree::Cells) -> Typed {
        let name = self.sources.text(choice.span);
        let help = match cells.choices.len() {
            1 => format!("`{name}` alone matches that piece, and `not {name}` a cell with none"),
            _ => "write an arm for each kind".into(),
        };
        let message =
            format!("`{name}` is a kind of piece, but only a cell's value can stand here");
        self.refuse(choice.span, type_error(message).with_help(help))
    }

    /// Holds `found` to being a `cell`, or a list, set or range of them.
    pub fn as_cells(&mut self, found: Typed, cell: &Ty) -> Typed {
        let fits = match &found.ty {
            Ty::List(item) | Ty::Set(item) => cell.unify(item),
            Ty::Unknown(_) => return Typed::unsure(found.span),
            ty => cell.unify(ty),
        };
        if fits {
            return found;
        }
        let help = match (&found.ty, cell) {
            (Ty::Text, Ty::Char) => {
                Some("for any one of its chars, make it a list: `chars(…)`".into())
            }
            _ => self.conversion_help(&found, cell),
        };
        let (cells, given) = (cell.name(&self.program.kinds), self.a(&found.ty));
        let error =
            type_error(format!("the board's cells are of type `{cells}`, but this is {given}"));
        self.refuse(found.span, error.label(found.span, given).with_any_help(help))
    }
}
