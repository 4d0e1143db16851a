//! Assignment: each change makes a changed copy of the whole value, and stores that.

use super::expressions::operate;
use super::pieces::Reference;
use super::{Evaluator, Flow, error};
use crate::ir::{Access, Attribute, Expr, Mutation, Operator, Place, Root, Target};
use crate::world::{Value, checked_index, no_least_to_pop, nothing_to_pop};

/// A place whose piece and indexes have been evaluated.
struct Location {
    holder: Holder,
    /// The indexes, keys, points and field numbers that lead into what the holder holds.
    path: Vec<Value>,
}

#[derive(Clone, Copy)]
enum Holder {
    Local(usize),
    Var(usize),
    Board,
    Piece(Reference, Attribute),
}

impl Evaluator<'_> {
    /// "An assignment's indexes before its value."
    pub(super) fn assign(&mut self, target: &Target, value: &Expr) -> Flow {
        let locations = target.places().into_iter().map(|place| self.locate(place));
        let locations = locations.collect::<Flow<Vec<_>>>()?;
        let parts = unpack(target, self.eval(value)?);
        for (location, part) in locations.iter().zip(parts) {
            self.write(location, part).map_err(|error| match target {
                Target::Place(place) => error.or_at(place.span),
                _ => error,
            })?;
        }
        Ok(Value::NOTHING)
    }

    /// "`x += f()` reads `x` first."
    pub(super) fn update(&mut self, place: &Place, operator: Operator, by: &Expr) -> Flow {
        let location = self.locate(place)?;
        let new = operate(operator, self.read(&location)?, self.eval(by)?)?;
        self.write(&location, new)?;
        Ok(Value::NOTHING)
    }

    /// `push`, `pop`, `pop_min`, `add` and `remove`.
    pub(super) fn mutate(
        &mut self,
        place: &Place,
        mutation: Mutation,
        item: &Option<Box<Expr>>,
    ) -> Flow {
        let (location, item) = (self.locate(place)?, self.eval_any(item)?.unwrap_or_default());
        let mut items = self.read(&location)?;
        let result = match (mutation, &items) {
            (Mutation::Push, _) => items.list_mut().push(item).map(|()| Value::NOTHING)?,
            (Mutation::Pop, _) => items.list_mut().pop().ok_or_else(nothing_to_pop)?,
            (Mutation::PopMin, _) => {
                let least = items.items().next().ok_or_else(no_least_to_pop)?;
                items.set_mut().remove(&least);
                least
            }
            (Mutation::Add, _) => items.set_mut().insert(item).into(),
            (Mutation::Remove, Value::Set(_)) => items.set_mut().remove(&item).into(),
            (Mutation::Remove, _) => items.map_mut().remove(&item).is_some().into(),
        };
        self.write(&location, items)?;
        Ok(result)
    }

    fn locate(&mut self, place: &Place) -> Flow<Location> {
        let holder = match &place.root {
            Root::Local(local) => Holder::Local(local.0),
            Root::Var(var) => Holder::Var(var.0),
            Root::Board => Holder::Board,
            Root::Piece(piece, attribute) => Holder::Piece(self.reference(piece)?, *attribute),
        };
        let path = place.path.iter().map(|access| match access {
            Access::Item(field) => Ok(Value::from(*field)),
            Access::Index(index) => self.eval(index),
        });
        Ok(Location { holder, path: path.collect::<Flow<_>>()? })
    }

    fn held_by(&mut self, holder: Holder) -> Flow {
        Ok(match holder {
            Holder::Local(local) => self.locals[local].clone(),
            Holder::Var(var) => self.position.globals[var].clone(),
            Holder::Board => Value::Grid(self.position.board.clone()),
            Holder::Piece(piece, attribute) => self.attribute(piece, attribute)?,
        })
    }

    fn read(&mut self, Location { holder, path }: &Location) -> Flow {
        path.iter().try_fold(self.held_by(*holder)?, |whole, key| part(&whole, key))
    }

    fn write(&mut self, Location { holder, path }: &Location, new: Value) -> Flow<()> {
        let old = self.held_by(*holder)?;
        self.spend(old.weight())?;
        let whole = changed(old, path, new)?;
        match *holder {
            Holder::Local(local) => self.locals[local] = whole,
            Holder::Var(var) => self.position.globals[var] = whole,
            Holder::Board => {
                self.position.board = whole.into_grid();
                self.position.wrap_pieces();
            }
            Holder::Piece(piece, attribute) => self.set_attribute(piece, attribute, whole)?,
        }
        Ok(())
    }
}

/// The parts of `value` that go to the places of `target`, in their order.
fn unpack(target: &Target, value: Value) -> Vec<Value> {
    match target {
        Target::Ignore => vec![],
        Target::Place(_) => vec![value],
        Target::Tuple(parts) => {
            parts.iter().enumerate().flat_map(|(i, part)| unpack(part, value.field(i))).collect()
        }
    }
}

fn part(whole: &Value, key: &Value) -> Flow {
    match whole {
        _ if whole.is_tuple() => Ok(whole.field(key.int() as usize)),
        _ => whole.index(key)?.ok_or_else(|| error("the map has no such key")),
    }
}

/// `whole`, with `new` at the end of `path`. Only the last step may add a key to a map.
fn changed(mut whole: Value, path: &[Value], new: Value) -> Flow {
    let (key, new) = match path {
        [] => return Ok(new),
        [key] => (key, new),
        [key, rest @ ..] => (key, changed(part(&whole, key)?, rest, new)?),
    };
    let with_field = |mut fields: Vec<Value>, new| {
        fields[key.int() as usize] = new;
        Value::tuple(fields)
    };
    match &whole {
        Value::Point(_) | Value::Packed(..) | Value::Tuple(_) => {
            return Ok(with_field(whole.fields().to_vec(), new));
        }
        Value::List(items) => {
            let index = checked_index(key.int(), items.len(), "list")?;
            whole.list_mut().update(index, |item| Ok(std::mem::replace(item, new)))?;
        }
        Value::Map(_) => drop(whole.map_mut().insert(key.clone(), new)),
        Value::Grid(_) => whole.grid_mut().write(key.point(), new.int())?,
        Value::Int(_) | Value::Text(_) | Value::Set(_) => unreachable!("no path leads into these"),
    }
    Ok(whole)
}
