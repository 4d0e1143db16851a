//! Types while they are being inferred, and how two are made to agree.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::ir::{CellType, Kind, KindId, Program, TupleField, Type};
use crate::source::limits::TYPE_SIZE;

/// A [`Type`] that may have gaps.
#[derive(Clone, Debug)]
pub(super) enum Ty {
    Unit,
    Never,
    Int,
    Bool,
    Char,
    Text,
    Tuple(Rc<[Field]>),
    List(Rc<Ty>),
    Set(Rc<Ty>),
    Map(Rc<Ty>, Rc<Ty>),
    Grid(CellType),
    Piece(KindId),
    /// What an empty list or map holds, until a use tells.
    Unknown(Unknown),
    /// Of code that has an error, or that waits for an unknown. It fits everything and teaches
    /// nothing, so no error follows from it. It is never a part of another type.
    Unsure,
}

pub(super) type Unknown = Rc<RefCell<Option<Ty>>>;

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: Option<Arc<str>>,
    pub ty: Ty,
}

impl Ty {
    pub fn tuple(fields: impl IntoIterator<Item = Field>) -> Ty {
        let fields: Rc<[Field]> = fields.into_iter().collect();
        if fields.iter().any(|field| field.ty.is_unsure()) { Ty::Unsure } else { Ty::Tuple(fields) }
    }

    pub fn point() -> Ty {
        Ty::ints(2)
    }

    /// A tuple of so many ints.
    pub fn ints(count: usize) -> Ty {
        Ty::tuple(vec![Field { name: None, ty: Ty::Int }; count])
    }

    pub fn list(item: Ty) -> Ty {
        if item.is_unsure() { item } else { Ty::List(item.into()) }
    }

    pub fn set(item: Ty) -> Ty {
        if item.is_unsure() { item } else { Ty::Set(item.into()) }
    }

    pub fn map(key: Ty, value: Ty) -> Ty {
        let is_unsure = key.is_unsure() || value.is_unsure();
        if is_unsure { Ty::Unsure } else { Ty::Map(key.into(), value.into()) }
    }

    pub fn cell(cell: CellType) -> Ty {
        Ty::from(&cell.ty())
    }

    /// This, or what it has turned out to be.
    pub fn known(&self) -> Ty {
        let mut ty = self.clone();
        while let Ty::Unknown(unknown) = &ty {
            let Some(next) = unknown.borrow().clone() else { break };
            ty = next;
        }
        ty
    }

    pub fn is_unsure(&self) -> bool {
        matches!(self, Ty::Unsure)
    }

    /// Whether nothing can be said of it yet, not even that it is wrong.
    pub fn is_open(&self) -> bool {
        matches!(self.known(), Ty::Unknown(_) | Ty::Unsure)
    }

    pub fn is_point(&self) -> bool {
        let is_int = |field: &Field| matches!(field.ty.known(), Ty::Int);
        matches!(self.known(), Ty::Tuple(fields) if fields.len() == 2 && fields.iter().all(is_int))
    }

    /// Whether it is a point, or can become one.
    pub fn fits_point(&self) -> bool {
        self.is_point() || self.unify(&Ty::point())
    }

    /// How many ints it has, if it is a tuple of ints or can become one.
    pub fn dimensions(&self) -> Option<usize> {
        let Ty::Tuple(fields) = self.known() else { return None };
        self.unify(&Ty::ints(fields.len())).then_some(fields.len())
    }

    pub fn as_cell(&self) -> Option<CellType> {
        match self.known() {
            Ty::Char => Some(CellType::Char),
            Ty::Int => Some(CellType::Int),
            _ => None,
        }
    }

    /// What a `for` over such a value gives.
    pub fn item(&self) -> Option<Ty> {
        match self.known() {
            Ty::List(item) | Ty::Set(item) | Ty::Map(item, _) => Some(item.known()),
            Ty::Text => Some(Ty::Char),
            _ => None,
        }
    }

    pub fn holds_piece(&self) -> bool {
        self.has_part(&|part| matches!(part, Ty::Piece(_))) == Some(true)
    }

    pub fn has_gap(&self) -> bool {
        self.has_part(&|part| matches!(part, Ty::Unknown(_))) == Some(true)
    }

    pub fn is_oversized(&self) -> bool {
        self.has_part(&|_| false).is_none()
    }

    /// None if it has too many parts to tell: sharing lets a short program spell a vast type.
    fn has_part(&self, test: &dyn Fn(&Ty) -> bool) -> Option<bool> {
        fn search(ty: &Ty, test: &dyn Fn(&Ty) -> bool, budget: &mut usize) -> Option<bool> {
            *budget = budget.checked_sub(1)?;
            let ty = ty.known();
            Some(match &ty {
                Ty::List(item) | Ty::Set(item) => search(item, test, budget)?,
                Ty::Map(key, value) => search(key, test, budget)? | search(value, test, budget)?,
                Ty::Tuple(fields) => fields.iter().try_fold(false, |found, field| {
                    Some(found | search(&field.ty, test, budget)?)
                })?,
                _ => test(&ty),
            })
        }
        search(self, test, &mut { TYPE_SIZE.most })
    }

    /// Makes the two the same type if they can be, filling in unknowns.
    pub fn unify(&self, other: &Ty) -> bool {
        let mut trial = Trial::default();
        let agree = trial.unify(self, other);
        if !agree {
            trial.undo();
        }
        agree
    }

    /// The one type of two values that agree, with the field names that either has.
    pub fn merged(&self, other: &Ty) -> Ty {
        match (self.known(), other.known()) {
            (Ty::Unsure | Ty::Never, Ty::Never) => self.clone(),
            (Ty::Unsure | Ty::Never, other) => other,
            (ty, _) if ty.is_oversized() => ty,
            (Ty::List(a), Ty::List(b)) => Ty::list(a.merged(&b)),
            (Ty::Tuple(a), Ty::Tuple(b)) => Ty::tuple(a.iter().zip(&*b).map(|(a, b)| Field {
                name: a.name.clone().or_else(|| b.name.clone()),
                ty: a.ty.merged(&b.ty),
            })),
            (ty, _) => ty,
        }
    }

    /// The IR's type. One with gaps is lowered only for a draft that is thrown away.
    pub fn lower(&self) -> Type {
        if self.is_oversized() { Type::Never } else { self.lower_parts() }
    }

    fn lower_parts(&self) -> Type {
        let part = |ty: &Ty| Arc::new(ty.lower_parts());
        let field =
            |each: &Field| TupleField { name: each.name.clone(), ty: each.ty.lower_parts() };
        match self.known() {
            Ty::Unit => Type::Unit,
            Ty::Never | Ty::Unknown(_) | Ty::Unsure => Type::Never,
            Ty::Int => Type::Int,
            Ty::Bool => Type::Bool,
            Ty::Char => Type::Char,
            Ty::Text => Type::Text,
            Ty::Tuple(fields) => Type::Tuple(fields.iter().map(field).collect()),
            Ty::List(item) => Type::List(part(&item)),
            Ty::Set(item) => Type::Set(part(&item)),
            Ty::Map(key, value) => Type::Map(part(&key), part(&value)),
            Ty::Grid(cell) => Type::Grid(cell),
            Ty::Piece(kind) => Type::Piece(kind),
        }
    }

    /// As a program would write it.
    pub fn name(&self, kinds: &[Kind]) -> String {
        let field = |field: &Field| match &field.name {
            Some(name) => format!("{name}: {}", field.ty.name(kinds)),
            None => field.ty.name(kinds),
        };
        match self.known() {
            _ if self.is_oversized() => "…".into(),
            Ty::Unit | Ty::Never => "nothing".into(),
            Ty::Unknown(_) | Ty::Unsure => "_".into(),
            Ty::Int => "int".into(),
            Ty::Bool => "bool".into(),
            Ty::Char => "char".into(),
            Ty::Text => "text".into(),
            Ty::Tuple(fields) if self.is_point() && fields.iter().all(|f| f.name.is_none()) => {
                "point".into()
            }
            Ty::Tuple(fields) => {
                format!("({})", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
            Ty::List(item) => format!("[{}]", item.name(kinds)),
            Ty::Set(item) => format!("set[{}]", item.name(kinds)),
            Ty::Map(key, value) => format!("map[{}, {}]", key.name(kinds), value.name(kinds)),
            Ty::Grid(CellType::Char) => "grid".into(),
            Ty::Grid(CellType::Int) => "grid[int]".into(),
            Ty::Piece(kind) => kinds[kind.0].name.to_string(),
        }
    }

    /// For a message: "an `int`", "a `[char]`".
    pub fn described(&self, kinds: &[Kind]) -> String {
        let name = self.name(kinds);
        match self.known() {
            Ty::Unit | Ty::Never => name,
            Ty::List(item) if item.is_open() => "a list".into(),
            Ty::Set(item) if item.is_open() => "a set".into(),
            Ty::Map(key, value) if key.is_open() && value.is_open() => "a map".into(),
            _ if name.starts_with(['a', 'e', 'i', 'o']) => format!("an `{name}`"),
            _ => format!("a `{name}`"),
        }
    }
}

/// A type as a program would write it.
pub(crate) fn type_name(ty: &Type, program: &Program) -> String {
    Ty::from(ty).name(&program.kinds)
}

impl From<&Type> for Ty {
    fn from(ty: &Type) -> Ty {
        let field = |each: &TupleField| Field { name: each.name.clone(), ty: Ty::from(&each.ty) };
        match ty {
            Type::Unit => Ty::Unit,
            Type::Never => Ty::Never,
            Type::Int => Ty::Int,
            Type::Bool => Ty::Bool,
            Type::Char => Ty::Char,
            Type::Text => Ty::Text,
            Type::Tuple(fields) => Ty::tuple(fields.iter().map(field)),
            Type::List(item) => Ty::list(Ty::from(&**item)),
            Type::Set(item) => Ty::set(Ty::from(&**item)),
            Type::Map(key, value) => Ty::map(Ty::from(&**key), Ty::from(&**value)),
            Type::Grid(cell) => Ty::Grid(*cell),
            Type::Piece(kind) => Ty::Piece(*kind),
        }
    }
}

/// Unifications that can be taken back, as when an overload turns out not to fit.
#[derive(Default)]
pub(super) struct Trial {
    filled: Vec<Unknown>,
}

impl Trial {
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        self.unify_within(a, b, &mut { TYPE_SIZE.most })
    }

    pub fn has_guessed(&self) -> bool {
        !self.filled.is_empty()
    }

    pub fn undo(&mut self) {
        self.filled.drain(..).for_each(|unknown| drop(unknown.take()));
    }

    fn unify_within(&mut self, a: &Ty, b: &Ty, budget: &mut usize) -> bool {
        // A type of this size is refused where it is made.
        let Some(rest) = budget.checked_sub(1) else { return true };
        *budget = rest;
        match (a.known(), b.known()) {
            (Ty::Unsure | Ty::Never, _) | (_, Ty::Unsure | Ty::Never) => true,
            (Ty::Unknown(a), Ty::Unknown(b)) if Rc::ptr_eq(&a, &b) => true,
            (ty, Ty::Unknown(unknown)) | (Ty::Unknown(unknown), ty) => self.fill(unknown, ty),
            (Ty::List(a), Ty::List(b)) | (Ty::Set(a), Ty::Set(b)) => {
                self.unify_within(&a, &b, budget)
            }
            (Ty::Map(a, x), Ty::Map(b, y)) => {
                self.unify_within(&a, &b, budget) && self.unify_within(&x, &y, budget)
            }
            (Ty::Tuple(a), Ty::Tuple(b)) => {
                a.len() == b.len()
                    && a.iter().zip(&*b).all(|(a, b)| {
                        (a.name.is_none() || b.name.is_none() || a.name == b.name)
                            && self.unify_within(&a.ty, &b.ty, budget)
                    })
            }
            (Ty::Grid(a), Ty::Grid(b)) => a == b,
            (Ty::Piece(a), Ty::Piece(b)) => a == b,
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
        }
    }

    fn fill(&mut self, unknown: Unknown, ty: Ty) -> bool {
        let is_itself = |part: &Ty| matches!(part, Ty::Unknown(it) if Rc::ptr_eq(it, &unknown));
        if matches!(ty, Ty::Unit) || ty.has_part(&is_itself) != Some(false) {
            return false;
        }
        unknown.replace(Some(ty));
        self.filled.push(unknown);
        true
    }
}
