//! Packs positions into the fixed-width states of a [`Layout`], and unpacks them.

use super::layout::{Crowd, Layout, Variable, only_slot};
use super::{Halt, Packing, arrange, have_one_shape};

use super::capacity::Misfit;
use crate::ir::Attribute;
use crate::source::Result;
use crate::world::{Change, Mark, Point, Value, World};

fn pack_cell(layout: &Layout, world: &World, p: Point, state: &mut [u64]) -> Result<(), Misfit> {
    let cell = world.board().get(p);
    if cell != layout.start.board.get(p) {
        let (field, code) = layout.encode_cell(p, cell)?;
        field.set(state, code);
    }
    Ok(())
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

impl Packing for Layout {
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt> {
        state.clone_from(&self.first_cells);
        let changes = world.changes_since(start);
        if changes.iter().any(|change| matches!(change, Change::Board(_))) {
            if !have_one_shape(&self.start.board, world.board()) {
                return Err(Misfit::Always("moves change the shape of the board").into());
            }
            world.board().bounds().points().try_for_each(|p| pack_cell(self, world, p, state))?;
        } else {
            for change in changes {
                if let Change::Cell { at, .. } = change {
                    pack_cell(self, world, *at, state)?;
                }
            }
        }
        for crowd in &self.crowds {
            let pieces = world.pieces(crowd.kind);
            for slot in pieces.slots() {
                let (field, code) = crowd.encode_in_place(pieces, slot)?;
                if field.get(state) != 0 {
                    return Err(Crowd::SHARED.into());
                }
                field.set(state, code);
            }
        }
        for dictionary in &mut self.dictionaries {
            let code = dictionary.encode(dictionary.variable.read(world.position()))?;
            dictionary.field.set(state, code);
        }
        if let Some(roamer) = &self.roamer {
            let pos = roamer.place.read(world.position()).point();
            roamer.field.set(state, roamer.encode(pos)?);
        }
        Ok(())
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
        for dictionary in &mut self.dictionaries {
            dictionary.latest = dictionary.field.get(state);
            write(world, dictionary.variable, dictionary.codes.values[dictionary.latest].clone());
        }
        if let Some(roamer) = &self.roamer {
            let pos = roamer.decode(roamer.field.get(state));
            write(world, roamer.place, pos.into());
        }
        Ok(())
    }
}
