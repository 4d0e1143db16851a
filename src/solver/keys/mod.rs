//! Packs a position into a *state*: a few words, which the search hashes and stores as its key.
//!
//! A state of fixed width follows a `layout`, which has the `capacity` for what moves have written so
//! far; `fixed` packs it. A `loose` state is slower, but can hold any position.

mod bytes;
mod capacity;
mod fixed;
mod layout;
mod loose;
mod roamer;

pub(super) use capacity::{Capacity, Misfit};
pub(super) use layout::{BitField, Crowd, Dictionary, Layout, Region, Variable, attribute_of};
pub(super) use loose::Loose;
pub(super) use roamer::Roamer;

use crate::ir::KindId;
use crate::source::{Diagnostic, Result};
use crate::world::{Grid, Mark, PieceState, World};

/// What ends a search early.
pub(super) enum Halt {
    Error(Diagnostic),
    /// A position does not fit the layout, so the search must begin again with another.
    Misfit(Box<Misfit>),
}

impl From<Misfit> for Halt {
    fn from(misfit: Misfit) -> Halt {
        Halt::Misfit(Box::new(misfit))
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Halt {
        Halt::Error(error)
    }
}

/// Turns positions into states and back. Equal positions give equal states.
pub(super) trait Packing {
    /// Writes the state of `world`. `start` marks where in the journal the search began.
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt>;

    /// The same after a move from the state `before`, which began at the mark `moved`.
    fn repack(
        &mut self,
        world: &World,
        [start, _moved]: [Mark; 2],
        _before: &[u64],
        state: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        self.pack(world, start, state)
    }

    /// Puts a state's position in `world`, which must be as it was when the search began.
    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()>;
}

/// Whether writing cells can turn one grid into the other.
fn have_one_shape(a: &Grid, b: &Grid) -> bool {
    let have_same_holes = || a.bounds().points().all(|p| a.contains(p) == b.contains(p));
    (a.topology(), a.is_hex()) == (b.topology(), b.is_hex())
        && (a.background().is_some() || a.bounds() == b.bounds() && have_same_holes())
}

/// Makes `wanted` the pieces of a kind, reusing those that it has.
fn arrange(world: &mut World, kind: KindId, wanted: &[PieceState]) -> Result<()> {
    let slots: smallvec::SmallVec<[u32; 16]> = world.pieces(kind).slots().collect();
    slots.iter().zip(wanted).for_each(|(&slot, piece)| world.set_state(kind, slot, piece));
    slots.iter().skip(wanted.len()).for_each(|&slot| world.remove(kind, slot));
    for piece in wanted.iter().skip(slots.len()) {
        world.spawn(kind, piece.pos, piece.dir, &piece.fields)?;
    }
    Ok(())
}
