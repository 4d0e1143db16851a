//! Static types.

use std::sync::Arc;

use super::KindId;

/// The char `void`. No code point is negative.
pub(crate) const VOID: i64 = -1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// Of what gives nothing.
    Unit,
    /// Of what never finishes: `fail`, `return`, `break`, `continue`.
    Never,
    Int,
    Bool,
    Char,
    Text,
    /// Field names do not change how a tuple is stored.
    Tuple(Arc<[TupleField]>),
    /// A range is a list too.
    List(Arc<Type>),
    Set(Arc<Type>),
    Map(Arc<Type>, Arc<Type>),
    Grid(CellType),
    Piece(KindId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TupleField {
    pub name: Option<Arc<str>>,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellType {
    Char,
    Int,
}

impl CellType {
    pub fn ty(self) -> Type {
        match self {
            CellType::Char => Type::Char,
            CellType::Int => Type::Int,
        }
    }

    /// What stands for nothing: a space, or 0.
    pub fn blank(self) -> i64 {
        match self {
            CellType::Char => ' ' as i64,
            CellType::Int => 0,
        }
    }
}

impl Type {
    pub fn tuple(items: impl IntoIterator<Item = Type>) -> Type {
        Type::Tuple(items.into_iter().map(|ty| TupleField { name: None, ty }).collect())
    }

    pub fn point() -> Type {
        Type::tuple([Type::Int, Type::Int])
    }

    pub fn list(item: Type) -> Type {
        Type::List(Arc::new(item))
    }

    /// Whether it is a text, a list, a set, a map or a grid, or a tuple with one inside.
    pub fn holds_collection(&self) -> bool {
        self.item().is_some()
            || matches!(self, Type::Grid(_))
            || self.fields().iter().any(|field| field.ty.holds_collection())
    }

    /// Any pair of ints is a point, whether or not its fields have names.
    pub fn is_point(&self) -> bool {
        matches!(self.fields(), [x, y] if x.ty == Type::Int && y.ty == Type::Int)
    }

    /// A tuple's fields; nothing for any other type.
    pub fn fields(&self) -> &[TupleField] {
        if let Type::Tuple(fields) = self { fields } else { &[] }
    }

    /// What a `for` over such a value gives.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Type::List(item) | Type::Set(item) | Type::Map(item, _) => Some(item),
            Type::Text => Some(&Type::Char),
            _ => None,
        }
    }

    /// The kinds of the pieces in such a value.
    pub fn kinds(&self) -> Vec<KindId> {
        match self {
            Type::Piece(kind) => vec![*kind],
            Type::List(item) => item.kinds(),
            _ => self.fields().iter().flat_map(|field| field.ty.kinds()).collect(),
        }
    }

    pub fn holds_piece(&self) -> bool {
        match self {
            Type::Piece(_) => true,
            Type::List(item) => item.holds_piece(),
            _ => self.fields().iter().any(|field| field.ty.holds_piece()),
        }
    }
}
