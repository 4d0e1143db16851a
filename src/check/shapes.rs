//! Fits the types of arguments to the shapes of one built-in's signature.

use super::checker::Typed;
use super::ty::{Field, Trial, Ty};
use crate::builtins::{Builtin, Shape};
use crate::ir::Kind;

#[derive(Clone, Copy)]
pub(super) enum Fit {
    Exact,
    /// By filling in an unknown.
    Guessed,
    /// It depends on an unknown.
    Waits,
    /// At the argument of this index.
    Fails(usize),
}

/// One attempt. Whatever it has taught the unknowns stays, unless it is withdrawn.
#[derive(Default)]
pub(super) struct Fitting {
    /// What `T`, `U`, `K` and `C` stand for.
    variables: [Option<Ty>; 4],
    trial: Trial,
    waits: bool,
    failed_at: Option<usize>,
}

const KEY: usize = 2;
const CELL: usize = 3;

fn variable(shape: Shape) -> Option<usize> {
    match shape {
        Shape::T => Some(0),
        Shape::U => Some(1),
        Shape::K => Some(KEY),
        Shape::C => Some(CELL),
        _ => None,
    }
}

impl Fitting {
    /// `cell` is `C`, where no argument tells it.
    pub fn of(builtin: &Builtin, arguments: &[Typed], cell: Option<Ty>) -> Fitting {
        let mut fitting = Fitting::default();
        fitting.variables[CELL] = cell;
        let mut pairs = builtin.parameters.iter().zip(arguments);
        fitting.failed_at =
            pairs.position(|(parameter, argument)| !fitting.fit(parameter.shape, &argument.ty));
        fitting
    }

    pub fn withdrawn(mut self) -> Fit {
        let fit = match self.failed_at {
            Some(index) => Fit::Fails(index),
            None if self.waits => Fit::Waits,
            None if self.trial.has_guessed() => Fit::Guessed,
            None => Fit::Exact,
        };
        self.trial.undo();
        fit
    }

    pub fn orders_pieces(&self) -> bool {
        self.variables[KEY].as_ref().is_some_and(Ty::holds_piece)
    }

    fn fit(&mut self, shape: Shape, ty: &Ty) -> bool {
        let ty = ty.known();
        if let Some(index) = variable(shape) {
            return self.bind(index, ty);
        }
        match (shape, &ty) {
            (Shape::Rest, _) | (Shape::Piece, Ty::Piece(_)) => true,
            (Shape::Point, _) if ty.is_point() => true,
            (Shape::Int | Shape::Bool | Shape::Char | Shape::Text | Shape::Point, _) => {
                let wanted = self.ty(shape);
                self.trial.unify(&wanted, &ty)
            }
            (_, Ty::Unknown(_)) => {
                self.waits = true;
                true
            }
            (Shape::Cells, Ty::List(item) | Ty::Set(item)) => self.fit(Shape::C, item),
            (Shape::Cells, _) => self.fit(Shape::C, &ty),
            (Shape::Items(shape), _) => ty.item().is_some_and(|item| self.fit(*shape, &item)),
            (Shape::List(shape), Ty::List(item)) | (Shape::Set(shape), Ty::Set(item)) => {
                self.fit(*shape, item)
            }
            (Shape::Map(keys, values), Ty::Map(key, value)) => {
                self.fit(*keys, key) && self.fit(*values, value)
            }
            (Shape::Grid(shape), Ty::Grid(cell)) => self.fit(*shape, &Ty::cell(*cell)),
            (Shape::Tuple(shapes), Ty::Tuple(fields)) => {
                shapes.len() == fields.len()
                    && shapes
                        .iter()
                        .zip(&**fields)
                        .all(|((_, shape), field)| self.fit(*shape, &field.ty))
            }
            _ => false,
        }
    }

    fn bind(&mut self, index: usize, ty: Ty) -> bool {
        match &self.variables[index] {
            Some(bound) => return self.trial.unify(bound, &ty),
            None if index == CELL && ty.is_open() => self.waits = true,
            None if index == CELL && ty.as_cell().is_none() => return false,
            None => {}
        }
        self.variables[index] = Some(ty);
        true
    }

    /// The one type of this shape; unsure if it has several.
    pub fn ty(&self, shape: Shape) -> Ty {
        match shape {
            Shape::Unit => Ty::Unit,
            Shape::Int => Ty::Int,
            Shape::Bool => Ty::Bool,
            Shape::Char => Ty::Char,
            Shape::Text => Ty::Text,
            Shape::Point => Ty::point(),
            Shape::List(item) => Ty::list(self.ty(*item)),
            Shape::Set(item) => Ty::set(self.ty(*item)),
            Shape::Map(key, value) => Ty::map(self.ty(*key), self.ty(*value)),
            Shape::Grid(cell) => self.ty(*cell).as_cell().map_or(Ty::Unsure, Ty::Grid),
            Shape::Tuple(fields) => Ty::tuple(fields.iter().map(|&(name, shape)| Field {
                name: (!name.is_empty()).then(|| name.into()),
                ty: self.ty(shape),
            })),
            _ => variable(shape)
                .and_then(|index| self.variables[index].as_ref())
                .map_or(Ty::Unsure, Ty::known),
        }
    }

    /// A type of this shape, for advice on how to get one.
    pub fn example(&self, shape: Shape) -> Ty {
        match (shape, self.ty(shape)) {
            (Shape::Cells, _) => self.ty(Shape::C),
            (Shape::C, Ty::Unsure) => Ty::Char,
            (Shape::Items(item), _) => Ty::List(self.ty(*item).into()),
            (Shape::Grid(_), Ty::Unsure) => Ty::Grid(crate::ir::CellType::Char),
            (_, ty) => ty,
        }
    }

    /// For a message: "a grid", "an `int`".
    pub fn described(&self, shape: Shape, kinds: &[Kind]) -> String {
        match (shape, self.ty(shape)) {
            (Shape::Cells, _) => format!("{} or a list of them", self.described(Shape::C, kinds)),
            (Shape::Items(item), _) => match self.ty(*item) {
                Ty::Unsure => "a list, range, set, map or text".into(),
                item => Ty::list(item).described(kinds),
            },
            (Shape::C, Ty::Unsure) => "a `char` or an `int`".into(),
            (Shape::Piece, _) => "a piece".into(),
            (Shape::Grid(_), Ty::Unsure) => "a grid".into(),
            (Shape::List(Shape::List(_)), Ty::Unsure) => "a list of rows".into(),
            (Shape::List(_), Ty::Unsure) => "a list".into(),
            (Shape::Set(_), Ty::Unsure) => "a set".into(),
            (Shape::Map(..), Ty::Unsure) => "a map".into(),
            (_, Ty::Unsure) => format!("a `{shape}`"),
            (_, Ty::Unknown(_)) => "something that does not hold the collection itself".into(),
            (_, ty) => ty.described(kinds),
        }
    }
}
