//! What a symbolic value is made of. Whatever depends on no open cell is [`Sym::Known`].

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Form, Later, SymGrid};
use crate::logic::circuit::{Bit, Sum};
use crate::world::{List, Map, Set, Value, to_char};

#[derive(Clone)]
pub(in crate::logic) enum Sym {
    Known(Value),
    /// A bool, or an int that is 0 or 1.
    Bit(Bit),
    /// Any other int or char.
    Sum(Rc<Sum>),
    /// One of some known tuples, texts or grids.
    Choice(Rc<Cases>),
    Tuple(Rc<[Sym]>),
    List(Items),
    Text(Items),
    Set(Rc<Entries>),
    Map(Rc<Entries>),
    Grid(Rc<SymGrid>),
    Later(Rc<Later>),
}

/// Values in rising order, each with a bit, of which exactly one is true.
pub(in crate::logic) type Cases = Vec<(Value, Bit)>;

/// A list is those of its items that are there: what a filter leaves.
pub(in crate::logic) type Items = Rc<Vec<Item>>;

/// Each key that a set or a map may have. In a set the values mean nothing.
pub(in crate::logic) type Entries = BTreeMap<Value, Item>;

#[derive(Clone)]
pub(in crate::logic) struct Item {
    pub is_there: Bit,
    pub value: Sym,
}

impl Item {
    pub fn sure(value: impl Into<Sym>) -> Item {
        Item { is_there: Bit::TRUE, value: value.into() }
    }

    pub fn maybe(is_there: Bit, value: impl Into<Sym>) -> Item {
        Item { is_there, value: value.into() }
    }

    fn is_known(&self) -> bool {
        self.is_there == Bit::TRUE && self.value.known().is_some()
    }
}

pub(super) fn are_all_there(items: &[Item]) -> bool {
    items.iter().all(|item| item.is_there == Bit::TRUE)
}

impl<T: Into<Value>> From<T> for Sym {
    fn from(value: T) -> Sym {
        Sym::Known(value.into())
    }
}

impl Sym {
    pub const NOTHING: Sym = Sym::Known(Value::NOTHING);

    pub fn bit(bit: Bit) -> Sym {
        match bit {
            Bit::TRUE | Bit::FALSE => (bit == Bit::TRUE).into(),
            _ => Sym::Bit(bit),
        }
    }

    pub fn sum(sum: Sum) -> Sym {
        match (sum.least, sum.spread) {
            (value, 0) => value.into(),
            (0, 1) => Sym::bit(sum.terms[0][1].1),
            _ => Sym::Sum(Rc::new(sum)),
        }
    }

    pub fn count(bits: impl IntoIterator<Item = Bit>) -> Sym {
        Sym::sum(Sum::count(bits))
    }

    pub fn tuple(fields: Vec<Sym>) -> Sym {
        Sym::all_known(&fields)
            .map_or_else(|| Sym::Tuple(fields.into()), |it| Value::tuple(&it[..]).into())
    }

    pub fn list(mut items: Vec<Item>) -> Sym {
        items.retain(|item| item.is_there != Bit::FALSE);
        match items.iter().all(Item::is_known) {
            true => {
                items.into_iter().filter_map(|it| it.value.into_known()).collect::<List>().into()
            }
            false => Sym::List(Rc::new(items)),
        }
    }

    pub fn text(letters: Vec<Item>) -> Sym {
        match Sym::list(letters) {
            Sym::List(letters) => Sym::Text(letters),
            Sym::Known(list) => list.items().map(|it| to_char(it.int())).collect::<String>().into(),
            _ => unreachable!("a list is one of the two"),
        }
    }

    /// A list or a text, whichever this is.
    pub fn with_items(&self, items: Vec<Item>) -> Sym {
        let is_text = match self {
            Sym::Choice(cases) => matches!(cases[0].0, Value::Text(_)),
            _ => matches!(self, Sym::Text(_) | Sym::Known(Value::Text(_))),
        };
        if is_text { Sym::text(items) } else { Sym::list(items) }
    }

    pub fn set(mut entries: Entries) -> Sym {
        entries.retain(|_, entry| entry.is_there != Bit::FALSE);
        match entries.values().all(Item::is_known) {
            true => entries.into_keys().collect::<Set>().into(),
            false => Sym::Set(Rc::new(entries)),
        }
    }

    pub fn map(mut entries: Entries) -> Sym {
        entries.retain(|_, entry| entry.is_there != Bit::FALSE);
        let pair = |(key, entry): (Value, Item)| Some((key, entry.value.into_known()?));
        match entries.values().all(Item::is_known) {
            true => entries.into_iter().filter_map(pair).collect::<Map>().into(),
            false => Sym::Map(Rc::new(entries)),
        }
    }

    /// A set or a map, whichever this is.
    pub fn with_entries(&self, entries: Entries) -> Sym {
        if self.is_map() { Sym::map(entries) } else { Sym::set(entries) }
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Sym::Map(_) | Sym::Known(Value::Map(_)))
    }

    pub fn is_set_or_map(&self) -> bool {
        self.is_map()
            || matches!(self, Sym::Set(_) | Sym::Known(Value::Set(_)))
            || matches!(self.form(), Some(Form::Set(_)))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Sym::Known(Value::Int(_)) | Sym::Bit(_) | Sym::Sum(_))
            || matches!(
                self.form(),
                Some(Form::SetSize(_) | Form::RegionSize(_) | Form::Distance(..))
            )
    }

    pub fn is_tuple(&self) -> bool {
        match self {
            Sym::Known(value) => value.is_tuple(),
            Sym::Choice(cases) => cases[0].0.is_tuple(),
            _ => matches!(self, Sym::Tuple(_)) || matches!(self.form(), Some(Form::RegionStart(_))),
        }
    }

    pub fn is_grid(&self) -> bool {
        match self {
            Sym::Choice(cases) => matches!(cases[0].0, Value::Grid(_)),
            _ => matches!(self, Sym::Grid(_) | Sym::Known(Value::Grid(_))),
        }
    }

    /// Whether it holds no collection that depends on the board, so that it has few cases.
    pub fn is_simple(&self) -> bool {
        match self {
            Sym::Tuple(fields) => fields.iter().all(Sym::is_simple),
            _ => {
                matches!(self, Sym::Known(_) | Sym::Choice(_))
                    || self.is_number()
                    || self.is_tuple()
            }
        }
    }

    pub(super) fn form(&self) -> Option<&Form> {
        if let Sym::Later(later) = self { Some(&later.form) } else { None }
    }

    pub fn known(&self) -> Option<&Value> {
        if let Sym::Known(value) = self { Some(value) } else { None }
    }

    fn into_known(self) -> Option<Value> {
        if let Sym::Known(value) = self { Some(value) } else { None }
    }

    pub fn all_known(syms: &[Sym]) -> Option<smallvec::SmallVec<[Value; 4]>> {
        syms.iter().map(|sym| sym.known().cloned()).collect()
    }

    /// A quick test that the two are the same on every board. It may miss that.
    pub fn is(&self, other: &Sym) -> bool {
        match (self, other) {
            (Sym::Known(a), Sym::Known(b)) => a == b,
            (Sym::Bit(a), Sym::Bit(b)) => a == b,
            (Sym::Sum(a), Sym::Sum(b)) => a == b,
            (Sym::Choice(a), Sym::Choice(b)) => Rc::ptr_eq(a, b),
            (Sym::Tuple(a), Sym::Tuple(b)) => a.iter().zip(b.iter()).all(|(a, b)| a.is(b)),
            (Sym::List(a), Sym::List(b)) | (Sym::Text(a), Sym::Text(b)) => Rc::ptr_eq(a, b),
            (Sym::Set(a), Sym::Set(b)) | (Sym::Map(a), Sym::Map(b)) => Rc::ptr_eq(a, b),
            (Sym::Grid(a), Sym::Grid(b)) => Rc::ptr_eq(a, b),
            (Sym::Later(a), Sym::Later(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// What a tuple or a collection is made of, for [`Sym::assembled`].
    pub(super) fn parts(&self) -> Vec<Sym> {
        let both = |item: &Item| [Sym::bit(item.is_there), item.value.clone()];
        match self {
            Sym::Tuple(fields) => fields.to_vec(),
            Sym::List(items) | Sym::Text(items) => items.iter().flat_map(both).collect(),
            Sym::Set(entries) | Sym::Map(entries) => entries.values().flat_map(both).collect(),
            Sym::Grid(grid) => grid.cells.iter().flat_map(both).collect(),
            _ => vec![],
        }
    }

    /// Its value where its parts have these.
    pub(super) fn assembled(&self, parts: &[Value]) -> Value {
        let maybe = parts.chunks(2).map(|pair| pair[0].bool().then(|| pair[1].clone()));
        match self {
            Sym::List(_) => maybe.flatten().collect::<List>().into(),
            Sym::Text(_) => maybe.flatten().map(|it| to_char(it.int())).collect::<String>().into(),
            Sym::Set(entries) | Sym::Map(entries) => {
                let pairs = entries.keys().zip(maybe).filter_map(|(k, v)| Some((k.clone(), v?)));
                match self.is_map() {
                    true => pairs.collect::<Map>().into(),
                    false => pairs.map(|(key, _)| key).collect::<Set>().into(),
                }
            }
            Sym::Grid(grid) => grid.assembled(maybe).into(),
            _ => Value::tuple(parts),
        }
    }

    /// Its value on a board. It asks `holds` about the bits that decide that. Nothing in it may
    /// still be left for later: see [`super::Algebra::bits_in`].
    pub fn value(&self, holds: &mut dyn FnMut(Bit) -> bool) -> Value {
        match self {
            Sym::Known(value) => value.clone(),
            Sym::Bit(bit) => holds(*bit).into(),
            Sym::Sum(sum) => {
                let cases = sum.terms.iter().filter_map(|it| it.iter().find(|case| holds(case.1)));
                (sum.least + cases.map(|case| case.0).sum::<i64>()).into()
            }
            Sym::Choice(cases) => {
                cases.iter().find(|it| holds(it.1)).unwrap_or(&cases[0]).0.clone()
            }
            Sym::Later(later) => later.value.get().expect("it has been worked out").value(holds),
            _ => self.assembled(&self.parts().iter().map(|it| it.value(holds)).collect::<Vec<_>>()),
        }
    }
}
