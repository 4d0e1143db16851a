//! Fits the types of arguments to the shapes of one built-in's signature.

use super::ty::{Field, Trial, Ty};
use super::typed::Typed;
use crate::builtins::{Builtin, Scheme};
use crate::ir::Kind;

#[derive(Clone, Copy)]
pub(super) enum Fit {
    Exact,
    /// By filling in an unknown.
    Guessed,
    /// It depends on an unknown.
    Waits,
    /// It depends on an unknown, and an overload that can guess goes first.
    Yields,
    /// At the argument of this index.
    Fails(usize),
}

/// One attempt. Whatever it has taught the unknowns stays, unless it is withdrawn.
#[derive(Default)]
pub(super) struct Fitting {
    /// What `T`, `U`, `K`, `C` and `V` stand for.
    variables: [Option<Ty>; 5],
    trial: Trial,
    waits: bool,
    yields: bool,
    failed_at: Option<usize>,
}

const KEY: usize = 2;
const CELL: usize = 3;
const INTS: usize = 4;

fn variable(scheme: Scheme) -> Option<usize> {
    match scheme {
        Scheme::T => Some(0),
        Scheme::U => Some(1),
        Scheme::K => Some(KEY),
        Scheme::C => Some(CELL),
        Scheme::V => Some(INTS),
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
            pairs.position(|(parameter, argument)| !fitting.fit(parameter.scheme, &argument.ty));
        fitting
    }

    pub fn withdrawn(mut self) -> Fit {
        let fit = match self.failed_at {
            Some(index) => Fit::Fails(index),
            None if self.yields => Fit::Yields,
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

    fn fit(&mut self, scheme: Scheme, ty: &Ty) -> bool {
        let ty = ty.known();
        if let Scheme::V = scheme {
            return self.fit_ints(ty);
        }
        if let Some(index) = variable(scheme) {
            return self.bind(index, ty);
        }
        match (scheme, &ty) {
            (Scheme::Rest, _) | (Scheme::Piece, Ty::Piece(_)) => true,
            (Scheme::Point, _) if ty.is_point() => true,
            (Scheme::Int | Scheme::Bool | Scheme::Char | Scheme::Text | Scheme::Point, _) => {
                let wanted = self.ty(scheme);
                self.trial.unify(&wanted, &ty)
            }
            (_, Ty::Unknown(_)) => {
                self.waits = true;
                true
            }
            (Scheme::Cells, Ty::List(item) | Ty::Set(item)) => self.fit(Scheme::C, item),
            (Scheme::Cells, Ty::Text) => self.fit(Scheme::C, &Ty::Char),
            (Scheme::Cells, _) => self.fit(Scheme::C, &ty),
            (Scheme::Items(scheme) | Scheme::Walked(scheme), _) => {
                ty.item().is_some_and(|item| self.fit(*scheme, &item))
            }
            (Scheme::List(scheme), Ty::List(item)) | (Scheme::Set(scheme), Ty::Set(item)) => {
                self.fit(*scheme, item)
            }
            (Scheme::Map(keys, values), Ty::Map(key, value)) => {
                self.fit(*keys, key) && self.fit(*values, value)
            }
            (Scheme::Grid(scheme), Ty::Grid(cell)) => self.fit(*scheme, &Ty::cell(*cell)),
            (Scheme::Tuple(shapes), Ty::Tuple(fields)) => {
                shapes.len() == fields.len()
                    && shapes
                        .iter()
                        .zip(&**fields)
                        .all(|((_, scheme), field)| self.fit(*scheme, &field.ty))
            }
            _ => false,
        }
    }

    /// Only the length has to agree with `V`: the fields may have other names.
    fn fit_ints(&mut self, ty: Ty) -> bool {
        self.yields |= ty.has_gap();
        let Ty::Tuple(fields) = &ty else { return ty.is_open() };
        let is_int = |field: &Field| matches!(field.ty.known(), Ty::Int) || field.ty.is_open();
        fields.iter().all(is_int)
            && matches!(self.variables[INTS].get_or_insert(ty.clone()), Ty::Tuple(first) if first.len() == fields.len())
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

    /// The one type of this scheme; unsure if it has several.
    pub fn ty(&self, scheme: Scheme) -> Ty {
        match scheme {
            Scheme::Unit => Ty::Unit,
            Scheme::Int => Ty::Int,
            Scheme::Bool => Ty::Bool,
            Scheme::Char => Ty::Char,
            Scheme::Text => Ty::Text,
            Scheme::Point => Ty::point(),
            Scheme::List(item) => Ty::list(self.ty(*item)),
            Scheme::Set(item) => Ty::set(self.ty(*item)),
            Scheme::Map(key, value) => Ty::map(self.ty(*key), self.ty(*value)),
            Scheme::Grid(cell) => self.ty(*cell).as_cell().map_or(Ty::Unsure, Ty::Grid),
            Scheme::Tuple(fields) => Ty::tuple(fields.iter().map(|&(name, scheme)| Field {
                name: (!name.is_empty()).then(|| name.into()),
                ty: self.ty(scheme),
            })),
            _ => variable(scheme)
                .and_then(|index| self.variables[index].as_ref())
                .map_or(Ty::Unsure, Ty::known),
        }
    }

    /// A type of this scheme, for advice on how to get one.
    pub fn example(&self, scheme: Scheme) -> Ty {
        match (scheme, self.ty(scheme)) {
            (Scheme::Cells, _) => self.ty(Scheme::C),
            (Scheme::C, Ty::Unsure) => Ty::Char,
            (Scheme::Items(item) | Scheme::Walked(item), _) => Ty::List(self.ty(*item).into()),
            (Scheme::Grid(_), Ty::Unsure) => Ty::Grid(crate::ir::CellType::Char),
            (_, ty) => ty,
        }
    }

    /// For a message: "a grid", "an `int`".
    pub fn described(&self, scheme: Scheme, kinds: &[Kind]) -> String {
        match (scheme, self.ty(scheme)) {
            (Scheme::Cells, _) => format!("{} or a list of them", self.described(Scheme::C, kinds)),
            (Scheme::Items(Scheme::V), _) => "a list of tuples of ints".into(),
            (Scheme::V, Ty::Unsure) => "a tuple of ints".into(),
            (Scheme::Items(item) | Scheme::Walked(item), _) => match self.ty(*item) {
                Ty::Unsure => "a list, range, set, map or text".into(),
                item => Ty::list(item).described(kinds),
            },
            (Scheme::C, Ty::Unsure) => "a `char` or an `int`".into(),
            (Scheme::Piece, _) => "a piece".into(),
            (Scheme::Grid(_), Ty::Unsure) => "a grid".into(),
            (Scheme::List(Scheme::List(_)), Ty::Unsure) => "a list of rows".into(),
            (Scheme::List(_), Ty::Unsure) => "a list".into(),
            (Scheme::Set(_), Ty::Unsure) => "a set".into(),
            (Scheme::Map(..), Ty::Unsure) => "a map".into(),
            (_, Ty::Unsure) => format!("a `{scheme}`"),
            (_, Ty::Unknown(_)) => "something that does not hold the collection itself".into(),
            (_, ty) => ty.described(kinds),
        }
    }
}
