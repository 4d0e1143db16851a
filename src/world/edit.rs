//! Changes inside a value. Each gives the edit that takes it back, so that the journal never has to
//! copy a collection.

use std::mem;
use std::rc::Rc;

use super::value::{checked_index, mistyped};
use super::{Part, Value, arithmetic};
use crate::ir::Operator;
use crate::source::{Diagnostic, Result, limits};

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// At a map's missing key, adds the key.
    Set(Value),
    Update(Operator, Value),
    /// Takes the path's last key out of its map.
    Unset,
    Push(Value),
    Pop,
    PopMin,
    /// Cuts a list to so many items, or a text to so many bytes.
    Truncate(usize),
    /// Of a list.
    Rebuild(Vec<Part>),
    Add(Value),
    Remove(Value),
}

impl Edit {
    /// Applies this at the end of `path`, whose keys are a tuple's or list's index, a map's key or a
    /// grid's point. Gives its inverse, or nothing if nothing changed.
    pub fn apply(self, value: &mut Value, path: &[Value]) -> Result<Option<Edit>> {
        let Some((key, rest)) = path.split_first() else { return self.apply_here(value) };
        match value {
            Value::List(list) => {
                let index = checked_index(key.int(), list.len(), "list")?;
                Rc::make_mut(list).update(index, |item| self.apply(item, rest))
            }
            Value::Tuple(_) | Value::Packed(..) => {
                value.change_fields(|fields| self.apply(&mut fields[key.int() as usize], rest))
            }
            Value::Point(point) if key.int() == 0 => self.apply_to_int(&mut point.x),
            Value::Point(point) => self.apply_to_int(&mut point.y),
            Value::Grid(grid) => {
                let mut cell = grid.read_to_write(key.point())?;
                let inverse = self.apply_to_int(&mut cell)?;
                if inverse.is_some() {
                    Rc::make_mut(grid).write(key.point(), cell)?;
                }
                Ok(inverse)
            }
            Value::Map(map) => match (self, rest) {
                (Edit::Unset, []) => Ok(Rc::make_mut(map).remove(key).map(Edit::Set)),
                (Edit::Set(new), []) => {
                    limits::LIST_LENGTH.check(map.len(), "this map")?;
                    Ok(match Rc::make_mut(map).insert(key.clone(), new.clone()) {
                        Some(old) => restoring(old, &new),
                        None => Some(Edit::Unset),
                    })
                }
                (edit, _) => match Rc::make_mut(map).get_mut(key) {
                    Some(item) => edit.apply(item, rest),
                    None => Err(Diagnostic::run("the map has no such key").with_help(
                        "`m[k] = get(m, k, 0) + 1` works whether or not the key is there",
                    )),
                },
            },
            _ => mistyped(),
        }
    }

    fn apply_to_int(self, int: &mut i64) -> Result<Option<Edit>> {
        let mut value = Value::Int(*int);
        let inverse = self.apply_here(&mut value)?;
        *int = value.int();
        Ok(inverse)
    }

    fn apply_here(self, value: &mut Value) -> Result<Option<Edit>> {
        Ok(match self {
            Edit::Set(new) => restoring(mem::replace(value, new), value),
            Edit::Update(operator, more @ (Value::Text(_) | Value::List(_))) => {
                let old = stored_length(value);
                arithmetic::update(operator, value, &more)?;
                (stored_length(value) != old).then_some(Edit::Truncate(old))
            }
            Edit::Update(operator, by) => {
                let new = arithmetic::apply(operator, value.clone(), by)?;
                restoring(mem::replace(value, new), value)
            }
            Edit::Push(item) => {
                value.list_mut().push(item)?;
                Some(Edit::Truncate(value.len() - 1))
            }
            Edit::Pop => Some(Edit::Push(value.list_mut().pop().ok_or_else(nothing_to_pop)?)),
            Edit::PopMin => {
                let least = value.set().end(true).ok_or_else(no_least_to_pop)?;
                return Edit::Remove(least).apply_here(value);
            }
            Edit::Truncate(len) => {
                match value {
                    Value::Text(_) => value.text_mut().truncate(len),
                    _ => value.list_mut().truncate(len),
                }
                None
            }
            Edit::Rebuild(parts) => {
                let inverse = value.parts_to_undo(&parts).map(Edit::Rebuild);
                let inverse = inverse.unwrap_or_else(|| Edit::Set(value.clone()));
                value.rebuild(&parts).map(|()| Some(inverse))?
            }
            Edit::Add(item) => {
                limits::LIST_LENGTH.check(value.len(), "this set")?;
                value.set_mut().insert(item.clone()).then_some(Edit::Remove(item))
            }
            Edit::Remove(item) => value.set_mut().remove(&item).then_some(Edit::Add(item)),
            Edit::Unset => mistyped(),
        })
    }

    /// Applies an inverse to the value that its edit left.
    pub(super) fn undo(self, value: &mut Value, path: &[Value]) {
        self.apply(value, path).expect("an inverse fits the value that its edit left");
    }

    /// Whether this makes a collection smaller (-1) or larger (1), where that is certain.
    pub(super) fn growth(&self) -> Option<i64> {
        match self {
            Edit::Unset | Edit::Pop | Edit::PopMin | Edit::Truncate(_) | Edit::Remove(_) => {
                Some(-1)
            }
            Edit::Push(_) | Edit::Add(_) => Some(1),
            Edit::Set(_) | Edit::Update(..) | Edit::Rebuild(_) => None,
        }
    }
}

#[cold]
pub(crate) fn nothing_to_pop() -> Diagnostic {
    Diagnostic::run("there is nothing to `pop`: the list is empty")
}

#[cold]
pub(crate) fn no_least_to_pop() -> Diagnostic {
    Diagnostic::run("there is nothing for `pop_min` to take: the set is empty")
}

/// The inverse of replacing `old` by `new`. Only scalars are compared, since that costs nothing.
fn restoring(old: Value, new: &Value) -> Option<Edit> {
    let is_same = matches!(old, Value::Int(_) | Value::Point(_)) && old == *new;
    (!is_same).then_some(Edit::Set(old))
}

fn stored_length(value: &Value) -> usize {
    if let Value::Text(text) = value { text.as_str().len() } else { value.len() }
}
