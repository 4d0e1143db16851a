//! Statements: assignments, loops and jumps.

use std::vec::IntoIter;

use super::expression::combine;
use super::position::{Location, Met, Origin};
use super::{FAILS, Held, Stop, Traced, Tracer};
use crate::analysis::{Locals, jumps};
use crate::ir::{Access, Binding, Expr, ExprKind, KindId, LocalId, Mutation, Place};
use crate::ir::{Root, Rounds, RoundsForm, Target, Type};
use crate::world::{Edit, PieceState, Point, Value};

/// A place whose piece and indexes have been evaluated.
struct Address {
    root: Base,
    path: Vec<Value>,
}

#[derive(Clone, Copy)]
enum Base {
    Local(LocalId),
    At(Location),
}

impl Tracer<'_> {
    pub(super) fn execute(&mut self, expr: &Expr) -> Traced<Value> {
        match &expr.kind {
            ExprKind::Let(binding, value) => {
                let held = self.held(value)?;
                self.bind(binding, held)?;
            }
            ExprKind::Assign(target, value) => {
                let addresses = target.places().into_iter().map(|place| self.address(place));
                let mut addresses = addresses.collect::<Traced<Vec<_>>>()?.into_iter();
                let held = self.held(value)?;
                self.assign(target, &mut addresses, held)?;
            }
            ExprKind::Update(place, operator, by) => {
                let address = self.address(place)?;
                let by = self.unchanging(|tracer| tracer.held(by))?;
                if address.path.is_empty() {
                    let held = combine(*operator, self.load(address.root)?, by)?;
                    self.store(address.root, held)?;
                } else {
                    self.edit(&address, Edit::Update(*operator, by.exact()?))?;
                }
            }
            ExprKind::Mutate(place, mutation, arg) => {
                return self.mutate(place, *mutation, arg.as_deref());
            }
            ExprKind::For { binding, items, body } => {
                for item in self.value(items)?.items() {
                    self.bind(binding, item.into())?;
                    if !self.round(body)? {
                        break;
                    }
                }
            }
            ExprKind::While { condition, body } => {
                while self.holds(condition)? && self.round(body)? {}
            }
            ExprKind::Rounds(rounds) => return self.rounds(rounds),
            ExprKind::Suppose(body) => {
                let before = self.draft.clone();
                let value = self.value(body);
                self.draft = before;
                return value;
            }
            ExprKind::Break => return Err(Stop::Break),
            ExprKind::Continue => return Err(Stop::Continue),
            ExprKind::Return(value) => {
                let value = value.as_ref().map_or(Ok(Value::NOTHING), |value| self.value(value))?;
                return Err(Stop::Return(value));
            }
            ExprKind::Require(condition) if self.holds(condition)? => {}
            ExprKind::Require(_) => return Err(Stop::Illegal),
            ExprKind::Spawn { kind, at, facing } => {
                return self.spawn(*kind, at, facing.as_deref());
            }
            _ => return Err(FAILS),
        }
        Ok(Value::NOTHING)
    }

    pub(super) fn bind(&mut self, binding: &Binding, held: Held) -> Traced<()> {
        self.spend(1)?;
        match binding {
            Binding::Ignore => {}
            Binding::Local(local) => self.set_local(*local, held),
            Binding::List(parts, _) if held.value.len() != parts.len() => return Err(FAILS),
            Binding::List(parts, _) => {
                parts
                    .iter()
                    .zip(held.value.items())
                    .try_for_each(|(part, item)| self.bind(part, item.into()))?;
            }
            Binding::Template(..) => return Err(Stop::Beyond("takes a text apart")),
            Binding::Tuple(parts) => {
                let tuple = held.exact()?;
                for (index, part) in parts.iter().enumerate() {
                    self.bind(part, tuple.field(index).into())?;
                }
            }
        }
        Ok(())
    }

    /// Runs a loop's body, and gives whether the loop goes on.
    fn round(&mut self, body: &Expr) -> Traced<bool> {
        match self.held(body) {
            Ok(_) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    /// A cycle runs out of steps, and so is left to the interpreter.
    fn rounds(&mut self, Rounds { form, body }: &Rounds) -> Traced<Value> {
        if let RoundsForm::Repeat(count) = form {
            let mut left = self.value(count)?.int();
            while left > 0 && self.round(body)? {
                left -= 1;
            }
            return Ok(Value::NOTHING);
        }
        if jumps(self.program, body) || !Locals::of(self.program, [body]).written.is_empty() {
            return Err(Stop::Beyond("settles locals as well as the position"));
        }
        let mut changing = 0_i64;
        loop {
            let mut before = self.draft.clone();
            self.round(body)?;
            // Paying is no change.
            before.extend(self.draft.clone().into_iter().filter(|(it, _)| it.is_payment()));
            if self.draft == before {
                return Ok(if let RoundsForm::Settle = form { changing } else { 0 }.into());
            }
            if !self.differs_from(&before) {
                return Err(Stop::Beyond("swaps pieces that are alike"));
            }
            changing += 1;
        }
    }

    fn spawn(&mut self, kind: KindId, at: &Expr, facing: Option<&Expr>) -> Traced<Value> {
        let pos = self.value(at)?.point();
        let dir = facing.map_or(Ok(Point::NORTH), |dir| self.value(dir).map(|dir| dir.point()))?;
        let fields = self.program[kind].fields.iter().map(|field| self.call(field.value, vec![]));
        let fields = fields.collect::<Traced<_>>()?;
        self.add_piece(kind, PieceState { pos: self.first_board().wrap(pos), dir, fields })
    }

    pub(super) fn add_piece(&mut self, kind: KindId, first: PieceState) -> Traced<Value> {
        if self.grounds.layout.crowd(kind).is_none() {
            return Err(Stop::Beyond("supposes a new piece"));
        }
        self.spend(self.met.len())?;
        let piece = self.meet(Met { kind, origin: Origin::Spawned, first });
        self.write(Location::IsPresent(piece), true.into())?;
        Ok(piece.into())
    }

    fn address(&mut self, place: &Place) -> Traced<Address> {
        let root = match &place.root {
            Root::Local(local) => Some(Base::Local(*local)),
            Root::Var(var) => Some(Base::At(Location::Var(*var))),
            Root::Piece(piece, attribute) => {
                Some(Base::At(Location::Attribute(self.piece(piece)?, *attribute)))
            }
            Root::Board => None,
        };
        let key = |access: &Access| match access {
            Access::Item(index) => Ok((*index).into()),
            Access::Index(index) => self.value(index),
        };
        let path = place.path.iter().map(key).collect::<Traced<Vec<_>>>()?;
        match (root, &path[..]) {
            (Some(root), _) => Ok(Address { root, path }),
            (None, [p]) => {
                self.first_board().read_to_write(p.point())?;
                let cell = Location::Cell(self.first_board().wrap(p.point()));
                Ok(Address { root: Base::At(cell), path: vec![] })
            }
            (None, _) => Err(Stop::Beyond("replaces the board")),
        }
    }

    fn load(&mut self, base: Base) -> Traced<Held> {
        match base {
            Base::Local(local) => Ok(self.locals[local.0].clone()),
            Base::At(Location::Attribute(piece, attribute)) => self.attribute(piece, attribute),
            Base::At(location) => self.held_at(location),
        }
    }

    fn store(&mut self, base: Base, held: Held) -> Traced<()> {
        if let Value::Text(_) | Value::List(_) = held.value {
            self.spend(held.value.len() / 16)?;
        }
        match base {
            Base::Local(local) => self.set_local(local, held),
            Base::At(Location::Cell(p)) => self.write_cell(p.into(), held.value.int())?,
            Base::At(Location::Attribute(piece, which)) => {
                self.set_attribute(piece, which, held)?
            }
            Base::At(location) if held.is_offset != self.is_offset(location) => {
                return Err(Stop::Particular);
            }
            Base::At(location) => self.write(location, held.value)?,
        }
        Ok(())
    }

    /// Gives the edit's inverse, if it changed anything.
    fn edit(&mut self, address: &Address, edit: Edit) -> Traced<Option<Edit>> {
        let mut value = self.load(address.root)?.exact()?;
        let inverse = edit.apply(&mut value, &address.path)?;
        self.store(address.root, value.into())?;
        Ok(inverse)
    }

    /// `addresses` has those of the target's places, in order.
    fn assign(
        &mut self,
        target: &Target,
        addresses: &mut IntoIter<Address>,
        held: Held,
    ) -> Traced<()> {
        match target {
            Target::Ignore => {}
            Target::Place(_) => match addresses.next().expect("each place has an address") {
                Address { root, path } if path.is_empty() => self.store(root, held)?,
                address => _ = self.edit(&address, Edit::Set(held.exact()?))?,
            },
            Target::Tuple(parts) => {
                let tuple = held.exact()?;
                for (index, part) in parts.iter().enumerate() {
                    self.assign(part, addresses, tuple.field(index).into())?;
                }
            }
        }
        Ok(())
    }

    fn mutate(&mut self, place: &Place, mutation: Mutation, arg: Option<&Expr>) -> Traced<Value> {
        let mut address = self.address(place)?;
        let arg = arg.map_or(Ok(Value::NOTHING), |arg| self.value(arg))?;
        let edit = match mutation {
            Mutation::Push => Edit::Push(arg),
            Mutation::Pop => Edit::Pop,
            Mutation::PopMin => Edit::PopMin,
            Mutation::Add => Edit::Add(arg),
            Mutation::Remove if matches!(place.ty, Type::Map(..)) => {
                address.path.push(arg);
                Edit::Unset
            }
            Mutation::Remove => Edit::Remove(arg),
        };
        Ok(match self.edit(&address, edit)? {
            Some(Edit::Push(popped)) => popped,
            Some(Edit::Add(popped)) if mutation == Mutation::PopMin => popped,
            inverse => inverse.is_some().into(),
        })
    }
}
