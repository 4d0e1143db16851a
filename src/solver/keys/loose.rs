//! *Loose* states have no fixed width, and can hold any position: the cells that differ from the
//! start, the pieces in sorted order, and the `var`s.

use std::rc::Rc;

use super::bytes::{Reader, Writer};
use super::layout::attribute_of;
use super::{Halt, Packing, arrange, have_one_shape};
use crate::ir::{Attribute, GlobalId, KindId, Parts, Program};
use crate::solver::outline::Outline;
use crate::source::Result;
use crate::world::{Change, Grid, Mark, PieceState, Pieces, Point, Value, World};

pub(crate) struct Loose<'p> {
    program: &'p Program,
    /// The board at the start, if moves write it.
    board: Option<Rc<Grid>>,
    kinds: Vec<Varying>,
    vars: Vec<GlobalId>,
    writer: Writer,
    points: Vec<Point>,
    slots: Vec<u32>,
    pieces: Vec<PieceState>,
}

/// The attributes of a kind, besides `pos`, that vary between pieces or states, and so are stored.
struct Varying {
    kind: KindId,
    attributes: Vec<Attribute>,
    /// A piece from which the other attributes are copied.
    model: PieceState,
}

impl Varying {
    fn new(kind: KindId, program: &Program, writes: &Parts, pieces: &Pieces) -> Varying {
        let field_count = program[kind].fields.len();
        let varies = |&attribute: &Attribute| {
            let mut values =
                pieces.slots().map(|slot| attribute_of(&pieces.state(slot), attribute));
            let first = values.next();
            writes.rosters.contains(&kind)
                || writes.attributes.contains(&(kind, attribute))
                || values.any(|value| Some(value) != first)
        };
        let others = [Attribute::Dir].into_iter().chain((0..field_count).map(Attribute::Field));
        let fields = vec![Value::NOTHING; field_count];
        let blank = PieceState { pos: Point::ZERO, dir: Point::NORTH, fields };
        Varying {
            kind,
            attributes: others.filter(varies).collect(),
            model: pieces.slots().next().map_or(blank, |slot| pieces.state(slot)),
        }
    }
}

impl<'p> Loose<'p> {
    pub fn new(program: &'p Program, outline: &Outline, world: &World) -> Loose<'p> {
        let writes = &outline.writes;
        let mut kinds = writes.kinds();
        if outline.replaces_board {
            // A board that wraps moves the pieces that stood off it.
            kinds.extend((0..program.kinds.len()).map(KindId));
        }
        let varying = |kind| Varying::new(kind, program, writes, world.pieces(kind));
        Loose {
            program,
            board: writes.board.then(|| world.position().board.clone()),
            kinds: kinds.into_iter().map(varying).collect(),
            vars: writes.vars.iter().copied().collect(),
            writer: Writer::default(),
            points: vec![],
            slots: vec![],
            pieces: vec![],
        }
    }

    fn write_board(&mut self, world: &World, start: Mark) {
        let Loose { board: Some(first), writer, points, .. } = self else { return };
        let board = world.board();
        let mut was_replaced = false;
        points.clear();
        for change in world.changes_since(start) {
            match change {
                Change::Cell { at, .. } => points.push(*at),
                Change::Board(_) => was_replaced = true,
                _ => {}
            }
        }
        if was_replaced {
            if !have_one_shape(first, board) {
                writer.count(0);
                return writer.grid(board);
            }
            points.clear();
            first.for_each_live(|p, _| points.push(p));
            if board.background().is_some() {
                board.for_each_live(|p, _| points.push(p));
            }
        }
        points.retain(|&p| board.get(p) != first.get(p));
        points.sort_unstable_by_key(|p| p.reading_order());
        points.dedup();
        writer.count(points.len() + 1);
        let mut last = 0;
        for &p in &*points {
            match first.index_of(p) {
                Some(index) => writer.count(index - std::mem::replace(&mut last, index)),
                None => writer.point(p),
            }
            writer.cell(board.get(p));
        }
    }

    fn read_board(&self, reader: &mut Reader, world: &mut World) -> Result<()> {
        let Some(first) = &self.board else { return Ok(()) };
        let Some(differences) = reader.count().checked_sub(1) else {
            world.set_board(Rc::new(reader.grid(first.cell_type())?));
            return Ok(());
        };
        let mut index = 0;
        for _ in 0..differences {
            let p = if first.background().is_some() {
                reader.point()
            } else {
                index += reader.count();
                Point::new((index % first.width()) as i64, (index / first.width()) as i64)
            };
            world.write_cell(p, reader.cell())?;
        }
        Ok(())
    }
}

impl Packing for Loose<'_> {
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt> {
        self.write_board(world, start);
        let Loose { writer, slots, .. } = self;
        for Varying { kind, attributes, .. } in &self.kinds {
            let pieces = world.pieces(*kind);
            slots.clear();
            slots.extend(pieces.slots());
            slots.sort_unstable_by(|&a, &b| pieces.order(a, b));
            writer.count(slots.len());
            for &slot in &*slots {
                writer.point(pieces.pos(slot));
                for &attribute in attributes {
                    match attribute {
                        Attribute::Field(field) => writer.value(&pieces.fields(slot)[field]),
                        _ => writer.point(pieces.dir(slot)),
                    }
                }
            }
        }
        self.vars.iter().for_each(|&var| writer.value(world.global(var)));
        writer.finish(state);
        Ok(())
    }

    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()> {
        let mut reader = Reader::new(state);
        self.read_board(&mut reader, world)?;
        for Varying { kind, attributes, model } in &self.kinds {
            let fields = &self.program[*kind].fields;
            self.pieces.clear();
            for _ in 0..reader.count() {
                let mut piece = PieceState { pos: reader.point(), ..model.clone() };
                for &attribute in attributes {
                    match attribute {
                        Attribute::Field(field) => {
                            piece.fields[field] = reader.value(&fields[field].ty)?
                        }
                        _ => piece.dir = reader.point(),
                    }
                }
                self.pieces.push(piece);
            }
            arrange(world, *kind, &self.pieces)?;
        }
        for &var in &self.vars {
            world.set_var(var, reader.value(&self.program[var].ty)?);
        }
        Ok(())
    }
}
