//! Assignment. Each change makes a changed copy of a local's whole value.

use std::rc::Rc;

use super::Walker;
use super::expressions::tries_moves;
use crate::ir::{Access, Expr, LocalId, Mutation, Operator, Place, Root, Target};
use crate::logic::algebra::{Flow, Item, Sym};
use crate::logic::circuit::Bit;

/// A local, and the indexes, keys, points and field numbers that lead into it.
type Location = (LocalId, Vec<Sym>);

impl<'p> Walker<'_, 'p> {
    pub(super) fn assign(&mut self, target: &'p Target, value: &'p Expr) -> Flow {
        let locations = target.places().into_iter().map(|place| self.locate(place));
        let mut locations = locations.collect::<Flow<Vec<_>>>()?.into_iter();
        let value = self.eval(value)?;
        self.unpack(target, value, &mut locations).map(|()| Sym::NOTHING)
    }

    fn unpack(
        &mut self,
        target: &Target,
        value: Sym,
        locations: &mut impl Iterator<Item = Location>,
    ) -> Flow<()> {
        match target {
            Target::Ignore => Ok(()),
            Target::Place(_) => locations.next().map_or(Ok(()), |it| self.store(&it, value)),
            Target::Tuple(parts) => (parts.iter().zip(self.algebra.fields(&value)?))
                .try_for_each(|(part, field)| self.unpack(part, field, locations)),
        }
    }

    pub(super) fn update(&mut self, place: &'p Place, operator: Operator, by: &'p Expr) -> Flow {
        let location = self.locate(place)?;
        let (old, by) = (self.fetch(&location)?, self.eval(by)?);
        let new = self.algebra.operate(operator, &old, &by)?;
        self.store(&location, new).map(|()| Sym::NOTHING)
    }

    pub(super) fn mutate(
        &mut self,
        place: &'p Place,
        how: Mutation,
        item: Option<&'p Expr>,
    ) -> Flow {
        let location = self.locate(place)?;
        let item = item.map_or(Ok(Sym::NOTHING), |item| self.eval(item))?;
        let (whole, algebra) = (self.fetch(&location)?, &mut self.algebra);
        let (result, new) = match how {
            Mutation::Push => {
                let mut items = Rc::unwrap_or_clone(algebra.items(&whole)?);
                algebra.spend(items.len())?;
                items.push(Item::sure(item));
                (Sym::NOTHING, Sym::list(items))
            }
            Mutation::Pop => {
                let items = algebra.items(&whole)?;
                let last = algebra.last(&items)?;
                (algebra.or_else(last, None)?, Sym::list(algebra.without_last(&items)))
            }
            Mutation::PopMin => {
                let least = algebra.extreme(&whole, true)?;
                (least.clone(), self.with_entry(&whole, &least, None)?)
            }
            Mutation::Add | Mutation::Remove => {
                let (was_there, adds) = (algebra.contains(&whole, &item)?, how == Mutation::Add);
                let new = self.with_entry(&whole, &item, adds.then_some(&Sym::NOTHING))?;
                (Sym::bit(was_there.signed(!adds)), new)
            }
        };
        self.store(&location, new).map(|()| result)
    }

    fn with_entry(&mut self, whole: &Sym, key: &Sym, value: Option<&Sym>) -> Flow {
        let mut entries = Rc::unwrap_or_clone(self.algebra.entries(whole)?);
        self.algebra.spend(entries.len())?;
        self.algebra.put(&mut entries, Bit::TRUE, key, value)?;
        Ok(whole.with_entries(entries))
    }

    fn locate(&mut self, place: &'p Place) -> Flow<Location> {
        let Root::Local(local) = place.root else { return Err(tries_moves()) };
        let path = place.path.iter().map(|access| match access {
            Access::Item(field) => Ok((*field).into()),
            Access::Index(index) => self.eval(index),
        });
        Ok((local, path.collect::<Flow<_>>()?))
    }

    fn fetch(&mut self, (local, path): &Location) -> Flow {
        path.iter()
            .try_fold(self.frame.locals[local.0].clone(), |whole, key| self.part(&whole, key))
    }

    fn store(&mut self, (local, path): &Location, new: Sym) -> Flow<()> {
        let old = self.frame.locals[local.0].clone();
        self.frame.locals[local.0] = self.changed(&old, path, new)?;
        Ok(())
    }

    fn part(&mut self, whole: &Sym, key: &Sym) -> Flow {
        match key {
            Sym::Known(field) if whole.is_tuple() => {
                self.algebra.field(whole, field.int() as usize)
            }
            _ => self.index(whole, key),
        }
    }

    /// `whole`, with `new` at the end of `path`.
    fn changed(&mut self, whole: &Sym, path: &[Sym], new: Sym) -> Flow {
        let (key, new) = match path {
            [] => return Ok(new),
            [key] => (key, new),
            [key, rest @ ..] => {
                let part = self.part(whole, key)?;
                (key, self.changed(&part, rest, new)?)
            }
        };
        if whole.is_map() {
            return self.with_entry(whole, key, Some(&new));
        }
        self.split(key, |this, key| {
            let algebra = &mut this.algebra;
            if whole.is_grid() {
                return algebra.write(whole, key.point(), new.clone());
            } else if whole.is_tuple() {
                let mut fields = algebra.fields(whole)?;
                fields[key.int() as usize] = new.clone();
                return Ok(Sym::tuple(fields));
            }
            let items = algebra.items(whole)?;
            let mut items = algebra.closed_up(&items, items.len())?;
            algebra.spend(items.len())?;
            let item = usize::try_from(key.int()).ok().and_then(|index| items.get_mut(index));
            let Some(item) = item else { return algebra.fail() };
            algebra.fail_if(!item.is_there)?;
            item.value = new.clone();
            Ok(Sym::list(items))
        })
    }
}
