//! Packs positions into the fixed-width states of a [`Layout`], and unpacks them.

use super::capacity::Misfit;
use super::layout::{Crowd, Layout, Variable, only_slot};
use super::{Halt, Packing, arrange, have_one_shape};
use crate::ir::{Attribute, GlobalId, KindId};
use crate::source::Result;
use crate::world::{Change, Mark, Point, Value, World};

/// The kinds and `var`s that may have changed, a bit each. Several may share one.
#[derive(Clone, Copy)]
struct Touched {
    kinds: u64,
    vars: u64,
}

impl Touched {
    const ALL: Touched = Touched { kinds: !0, vars: !0 };

    #[inline]
    fn by(changes: &[Change]) -> Touched {
        let mut touched = Touched { kinds: 0, vars: 0 };
        for change in changes {
            match (change, change.piece(), change.var()) {
                (Change::Cell { .. }, ..) => {}
                (_, Some((KindId(kind), _)), _) => touched.kinds |= 1 << (kind % 64),
                (_, _, Some(GlobalId(var))) => touched.vars |= 1 << (var % 64),
                _ => return Touched::ALL,
            }
        }
        touched
    }

    #[inline]
    fn has_kind(self, KindId(kind): KindId) -> bool {
        self.kinds >> (kind % 64) & 1 != 0
    }

    #[inline]
    fn has(self, variable: Variable) -> bool {
        match variable {
            Variable::Var(GlobalId(var)) => self.vars >> (var % 64) & 1 != 0,
            Variable::Of(kind, _) => self.has_kind(kind),
        }
    }
}

#[inline]
fn write(world: &mut World, variable: Variable, value: Value) {
    match variable {
        Variable::Var(var) => world.set_var(var, value),
        Variable::Of(kind, attribute) => {
            let slot = only_slot(world.pieces(kind));
            match attribute {
                Attribute::Pos => world.set_pos(kind, slot, value.point()),
                Attribute::Dir => world.set_dir(kind, slot, value.point()),
                Attribute::Field(field) => world.set_field(kind, slot, field, value),
            }
        }
    }
}

impl Layout {
    #[inline]
    fn pack_cell(&self, world: &World, p: Point, state: &mut [u64]) -> Result<(), Misfit> {
        let cell = world.board().get(p);
        match self.encode_cell(p, cell) {
            Ok((field, code)) => field.set(state, code),
            Err(_) if cell == self.start.board.get(p) => {}
            Err(misfit) => return Err(misfit),
        }
        Ok(())
    }

    /// Brings the cells of a state up to date with some changes.
    #[inline]
    fn pack_cells(
        &self,
        world: &World,
        changes: &[Change],
        state: &mut [u64],
    ) -> Result<(), Misfit> {
        if changes.iter().any(|change| matches!(change, Change::Board(_))) {
            if !have_one_shape(&self.start.board, world.board()) {
                return Err(Misfit::Always("moves change the shape of the board"));
            }
            return world
                .board()
                .bounds()
                .points()
                .try_for_each(|p| self.pack_cell(world, p, state));
        }
        changes.iter().try_for_each(|change| match *change {
            Change::Cell { at, .. } => self.pack_cell(world, at, state),
            _ => Ok(()),
        })
    }

    /// The same for its pieces and `var`s.
    #[inline]
    fn pack_rest(
        &mut self,
        world: &World,
        touched: Touched,
        state: &mut [u64],
    ) -> Result<(), Misfit> {
        for crowd in self.crowds.iter().filter(|crowd| touched.has_kind(crowd.kind)) {
            let pieces = world.pieces(crowd.kind);
            crowd.region.clear(state);
            for slot in pieces.slots() {
                let (field, code) = crowd.encode_in_place(pieces, slot)?;
                if field.get(state) != 0 {
                    return Err(Crowd::SHARED);
                }
                field.set(state, code);
            }
        }
        for dictionary in self.dictionaries.iter_mut().filter(|it| touched.has(it.variable)) {
            let code = dictionary.encode(dictionary.variable.read(world.position()))?;
            dictionary.field.set(state, code);
        }
        if let Some(roamer) = self.roamer.as_ref().filter(|it| touched.has(it.place)) {
            let pos = roamer.place.read(world.position()).point();
            roamer.field.set(state, roamer.encode(pos)?);
        }
        Ok(())
    }
}

impl Packing for Layout {
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt> {
        state.clone_from(&self.first_cells);
        self.pack_cells(world, world.changes_since(start), state)?;
        Ok(self.pack_rest(world, Touched::ALL, state)?)
    }

    #[inline]
    fn repack(
        &mut self,
        world: &World,
        [_, moved]: [Mark; 2],
        before: &[u64],
        state: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        match (&mut state[..], before) {
            ([word], &[old]) => *word = old,
            _ => before.clone_into(state),
        }
        let changes = world.changes_since(moved);
        self.pack_cells(world, changes, state)?;
        Ok(self.pack_rest(world, Touched::by(changes), state)?)
    }

    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()> {
        let first_cells = self.cells.read(&self.first_cells);
        for ((p, code), (_, first)) in self.cells.read(state).zip(first_cells) {
            if code != first {
                world.write_cell(p, self.cell_values.values[code])?;
            }
        }
        for crowd in &self.crowds {
            let pieces =
                crowd.region.read_occupied(state).filter_map(|(p, code)| crowd.decode(p, code));
            arrange(world, crowd.kind, &pieces.collect::<Vec<_>>())?;
        }
        for dictionary in &self.dictionaries {
            let value = &dictionary.codes.values[dictionary.field.get(state)];
            write(world, dictionary.variable, value.clone());
        }
        if let Some(roamer) = &self.roamer {
            let pos = roamer.decode(roamer.field.get(state));
            write(world, roamer.place, pos.into());
        }
        Ok(())
    }
}
