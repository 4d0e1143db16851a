//! Packs positions to the fixed width of a layout.

use super::interpreted::{Halt, Packing, arrange, have_one_shape};
use super::layout::{Crowd, Layout, Slot};
use super::questions::Grounds;
use super::room::Misfit;
use crate::ir::{Attribute, KindId};
use crate::source::Result;
use crate::world::{Change, Edit, Holder, Mark, Point, World};

pub(super) struct Fixed {
    pub grounds: Grounds,
    /// A state with the cells of the start, and nothing else.
    first_cells: Vec<u64>,
}

impl Fixed {
    pub fn new(grounds: Grounds) -> Result<Fixed, Misfit> {
        let layout = &grounds.layout;
        let mut first_cells = vec![0; layout.words];
        for &p in &layout.cells.places.values {
            let (field, code) = layout.encode_cell(p, layout.start.board.get(p))?;
            field.set(&mut first_cells, code);
        }
        Ok(Fixed { grounds, first_cells })
    }
}

fn pack_cell(layout: &Layout, world: &World, p: Point, state: &mut [u64]) -> Result<(), Misfit> {
    let cell = world.board().get(p);
    if cell != layout.start.board.get(p) {
        let (field, code) = layout.encode_cell(p, cell)?;
        field.set(state, code);
    }
    Ok(())
}

fn only_slot(world: &World, kind: KindId) -> u32 {
    world.pieces(kind).slots().next().expect("the kind has one piece")
}

impl Packing for Fixed {
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt> {
        let layout = &mut self.grounds.layout;
        state.clone_from(&self.first_cells);
        let changes = world.changes_since(start);
        if changes.iter().any(|change| matches!(change, Change::Board(_))) {
            if !have_one_shape(&layout.start.board, world.board()) {
                return Err(Misfit::Always("moves change the shape of the board").into());
            }
            world.board().bounds().points().try_for_each(|p| pack_cell(layout, world, p, state))?;
        } else {
            for change in changes {
                if let Change::Cell { at, .. } = change {
                    pack_cell(layout, world, *at, state)?;
                }
            }
        }
        for crowd in &layout.crowds {
            let pieces = world.pieces(crowd.kind);
            for slot in pieces.slots() {
                let (field, code) = crowd.encode(pieces.state(slot))?;
                if field.get(state) != 0 {
                    return Err(Crowd::SHARED.into());
                }
                field.set(state, code);
            }
        }
        for dictionary in &mut layout.dictionaries {
            let code = dictionary.encode(dictionary.slot.read(world.position()))?;
            dictionary.field.set(state, code);
        }
        if let Some(roamer) = &layout.roamer {
            let pos = world.pieces(roamer.kind).pos(only_slot(world, roamer.kind));
            roamer.field.set(state, roamer.encode(pos)?);
        }
        Ok(())
    }

    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()> {
        let layout = &self.grounds.layout;
        for ((p, code), (_, first)) in
            layout.cells.read(state).zip(layout.cells.read(&self.first_cells))
        {
            if code != first {
                world.write_cell(p, layout.cell_values.values[code])?;
            }
        }
        for crowd in &layout.crowds {
            let pieces = crowd.region.read(state).filter_map(|(p, code)| crowd.decode(p, code));
            arrange(world, crowd.kind, &pieces.collect::<Vec<_>>())?;
        }
        for dictionary in &layout.dictionaries {
            let value = dictionary.codes.values[dictionary.field.get(state)].clone();
            match dictionary.slot {
                Slot::Var(var) => world.set_var(var, value),
                Slot::Of(kind, attribute) => {
                    let slot = only_slot(world, kind);
                    match attribute {
                        Attribute::Pos => world.set_pos(kind, slot, value.point()),
                        Attribute::Dir => world.set_dir(kind, slot, value.point()),
                        Attribute::Field(field) => {
                            world.edit(
                                Holder::Field { kind, slot, field },
                                &[],
                                Edit::Set(value),
                            )?;
                        }
                    }
                }
            }
        }
        if let Some(roamer) = &layout.roamer {
            let pos = roamer.decode(roamer.field.get(state));
            world.set_pos(roamer.kind, only_slot(world, roamer.kind), pos);
        }
        Ok(())
    }
}
