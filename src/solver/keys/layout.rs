//! The layout of a fixed-width state: which bits hold each thing that moves can write. The bits
//! hold a *code*, a small number that stands for a value.

use std::hash::Hash;

use hashbrown::HashMap;

use super::capacity::{Capacity, Look, Misfit, OFF_THE_BOARD};
use super::roamer::Roamer;
use crate::ir::{Attribute, GlobalId, KindId, Parts, Program, Type};
use crate::world::{Grid, PieceState, Pieces, Point, Position, Value};

/// Beyond this, a list of what differs from the start is likely to be shorter.
const MOST_WORDS: usize = 32;
const MOST_DENSE_BITS: u32 = 22;
const MOST_VARIABLE_BITS: u32 = 20;
/// A dictionary keeps each value whole, outside the search's count of memory, so this bounds them.
const MOST_DICTIONARY_WEIGHT: usize = 1 << 23;
const WEIGHT_OF_ENTRY: usize = 8;
const TOO_WIDE: &str = "moves write too many cells";
const TOO_VARIED: &str = "what moves write takes too many values";

/// Some bits of a state, all in one word, that hold a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct BitField {
    pub offset: u32,
    pub bits: u32,
}

impl BitField {
    #[inline]
    pub fn get(self, state: &[u64]) -> usize {
        (state[self.offset as usize / 64] >> (self.offset % 64) & ((1 << self.bits) - 1)) as usize
    }

    #[inline]
    pub fn set(self, state: &mut [u64], code: usize) {
        self.add(state, code as i64 - self.get(state) as i64);
    }

    #[inline]
    pub fn add(self, state: &mut [u64], change: i64) {
        let word = &mut state[self.offset as usize / 64];
        *word = word.wrapping_add((change as u64) << (self.offset % 64));
    }
}

/// Interns values: each gets the next code when it is first seen.
pub(crate) struct Codes<T> {
    pub values: Vec<T>,
    codes: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Codes<T> {
    fn of(values: impl IntoIterator<Item = T>) -> Codes<T> {
        let mut codes = Codes { values: vec![], codes: HashMap::new() };
        values.into_iter().for_each(|value| _ = codes.add(value));
        codes
    }

    fn add(&mut self, value: T) -> usize {
        *self.codes.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }

    #[inline]
    pub fn code(&self, value: &T) -> Option<usize> {
        self.codes.get(value).copied()
    }
}

/// A run of equal fields, one for each of some places in reading order. No field crosses a byte.
pub(crate) struct Region {
    pub first: BitField,
    pub places: Codes<Point>,
    /// How many codes are in use.
    pub codes: usize,
}

impl Region {
    #[inline]
    pub fn field(&self, index: usize) -> BitField {
        BitField { offset: self.first.offset + index as u32 * self.first.bits, ..self.first }
    }

    #[inline]
    pub fn field_at(&self, p: Point) -> Option<BitField> {
        self.places.code(&p).map(|index| self.field(index))
    }

    pub fn len(&self) -> usize {
        self.places.values.len()
    }

    pub fn index_of(&self, field: BitField) -> Option<usize> {
        let index = (field.offset.checked_sub(self.first.offset)? / self.first.bits) as usize;
        (index < self.len()).then_some(index)
    }

    /// Gives every place the code 0.
    #[inline]
    pub fn clear(&self, state: &mut [u64]) {
        let (mut bit, end) = (self.first.offset, self.field(self.len()).offset);
        while bit < end {
            let bits = (64 - bit % 64).min(end - bit);
            state[bit as usize / 64] &= !(u64::MAX >> (64 - bits) << (bit % 64));
            bit += bits;
        }
    }

    /// Each place with its code.
    pub fn read(&self, state: &[u64]) -> impl Iterator<Item = (Point, usize)> {
        self.places.values.iter().enumerate().map(|(index, &p)| (p, self.field(index).get(state)))
    }

    /// The same, but it skips the places whose code is 0.
    pub fn read_occupied(&self, state: &[u64]) -> impl Iterator<Item = (Point, usize)> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while let Some(&p) = self.places.values.get(index) {
                let field = self.field(index);
                let rest = state[field.offset as usize / 64] >> (field.offset % 64);
                let zeros = rest.trailing_zeros().min(64 - field.offset % 64) / field.bits;
                index += zeros.max(1) as usize;
                if zeros == 0 {
                    return Some((p, field.get(state)));
                }
            }
            None
        })
    }
}

/// A *crowd*: the pieces of a kind that has, or may come to have, several. They are stored by
/// place, so swapping two that are alike makes no new state. Code 0 is no piece; any other is one
/// more than the code of the piece's [`Look`].
pub(crate) struct Crowd {
    pub kind: KindId,
    pub region: Region,
    pub looks: Codes<Look>,
}

impl Crowd {
    pub fn encode(&self, piece: PieceState) -> Result<(BitField, usize), Misfit> {
        let field = self.region.field_at(piece.pos).ok_or(Misfit::Place(self.kind, piece.pos))?;
        let look = (piece.dir, piece.fields);
        Ok((field, 1 + self.looks.code(&look).ok_or(Misfit::Look(self.kind, look))?))
    }

    /// The same, with no copy of a piece that has the first look, as most do.
    #[inline]
    pub fn encode_in_place(&self, pieces: &Pieces, slot: u32) -> Result<(BitField, usize), Misfit> {
        let is_alike =
            |(dir, fields): &Look| *dir == pieces.dir(slot) && fields == pieces.fields(slot);
        match self.region.field_at(pieces.pos(slot)) {
            Some(field) if self.looks.values.first().is_some_and(is_alike) => Ok((field, 1)),
            _ => self.encode(pieces.state(slot)),
        }
    }

    pub fn decode(&self, pos: Point, code: usize) -> Option<PieceState> {
        let (dir, fields) = self.looks.values[code.checked_sub(1)?].clone();
        Some(PieceState { pos, dir, fields })
    }

    pub const SHARED: Misfit = Misfit::Always("pieces of a kind share a cell");
}

/// A single value that has a bit field to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Var(GlobalId),
    /// An attribute of the only piece of a kind.
    Of(KindId, Attribute),
}

/// The codes of one variable's values, given out as the values are met.
pub(crate) struct Dictionary {
    pub variable: Variable,
    pub field: BitField,
    pub codes: Codes<Value>,
    weight: usize,
}

impl Dictionary {
    #[inline]
    pub fn encode(&mut self, value: Value) -> Result<usize, Misfit> {
        self.codes.code(&value).map_or_else(|| self.add(value), Ok)
    }

    #[cold]
    fn add(&mut self, value: Value) -> Result<usize, Misfit> {
        if self.codes.values.len() >> self.field.bits != 0 {
            return Err(Misfit::Full(self.variable));
        }
        self.weight += WEIGHT_OF_ENTRY + value.weight();
        if self.weight > MOST_DICTIONARY_WEIGHT {
            return Err(Misfit::Always(TOO_VARIED));
        }
        Ok(self.codes.add(value))
    }
}

impl Variable {
    #[inline]
    pub fn read(self, position: &Position) -> Value {
        match self {
            Variable::Var(var) => position.globals[var.0].clone(),
            Variable::Of(kind, attribute) => {
                let pieces = &position.pieces[kind.0];
                let slot = only_slot(pieces);
                match attribute {
                    Attribute::Pos => pieces.pos(slot).into(),
                    Attribute::Dir => pieces.dir(slot).into(),
                    Attribute::Field(field) => pieces.fields(slot)[field].clone(),
                }
            }
        }
    }

    /// The width of its field in bits, until it overflows.
    fn first_bits(self, program: &Program, board: &Grid) -> u32 {
        let ty = match self {
            Variable::Of(_, Attribute::Pos) => {
                return bits_for(board.bounds().area().clamp(16, 1 << 16) as usize);
            }
            Variable::Of(_, Attribute::Dir) => return 2,
            Variable::Of(kind, Attribute::Field(field)) => &program[kind].fields[field].ty,
            Variable::Var(var) => &program[var].ty,
        };
        if *ty == Type::Bool { 1 } else { 4 }
    }
}

#[inline]
pub(super) fn only_slot(pieces: &Pieces) -> u32 {
    pieces.slots().next().expect("the kind has one piece")
}

pub(crate) fn attribute_of(piece: &PieceState, attribute: Attribute) -> Value {
    match attribute {
        Attribute::Pos => piece.pos.into(),
        Attribute::Dir => piece.dir.into(),
        Attribute::Field(field) => piece.fields[field].clone(),
    }
}

pub(super) fn bits_for(codes: usize) -> u32 {
    codes.max(2).next_power_of_two().ilog2()
}

pub(crate) struct Layout {
    /// The position that the search begins with. All that a state leaves out is read from here.
    pub start: Position,
    /// The cells that are written. Their codes are those of `cell_values`.
    pub cells: Region,
    pub cell_values: Codes<i64>,
    /// A state with the cells of the start, and nothing else.
    pub first_cells: Vec<u64>,
    pub crowds: Vec<Crowd>,
    pub dictionaries: Vec<Dictionary>,
    pub roamer: Option<Roamer>,
    pub words: usize,
    /// A small bound on states as numbers, if they are dense enough to index an array.
    pub dense_below: Option<usize>,
}

/// Allocates bit fields; holds the offset of the first free bit.
struct Bits(u32);

impl Bits {
    fn field(&mut self, bits: u32) -> BitField {
        let fits = self.0 % 64 + bits <= 64;
        let offset = if fits { self.0 } else { self.0.next_multiple_of(64) };
        self.0 = offset + bits;
        BitField { offset, bits }
    }

    fn region(&mut self, places: Vec<Point>, codes: usize) -> Result<Region, &'static str> {
        let bits = bits_for(codes).next_power_of_two();
        if bits > 8 {
            return Err(TOO_VARIED);
        }
        if places.len() * bits as usize > 64 * MOST_WORDS {
            return Err(TOO_WIDE);
        }
        let first = BitField { offset: self.0.next_multiple_of(bits), bits };
        self.0 = first.offset + bits * places.len() as u32;
        Ok(Region { first, places: Codes::of(places), codes })
    }

    fn crowd(
        &mut self,
        kind: KindId,
        start: &Position,
        capacity: &Capacity,
    ) -> Result<Crowd, &'static str> {
        let (pieces, board) = (&start.pieces[kind.0], &*start.board);
        let mut area = capacity.stood_on.get(&kind).cloned().unwrap_or_default();
        for pos in pieces.slots().map(|slot| pieces.pos(slot)) {
            if !board.contains(pos) {
                return Err(OFF_THE_BOARD);
            }
            area.seed(pos, board);
        }
        let looks = pieces.slots().map(|slot| (pieces.dir(slot), pieces.fields(slot).to_vec()));
        let looks =
            Codes::of(looks.chain(capacity.looks.get(&kind).into_iter().flatten().cloned()));
        Ok(Crowd { kind, region: self.region(area.places(board), 1 + looks.values.len())?, looks })
    }
}

impl Layout {
    /// On a board of `roaming_from` cells or more, a piece that alone moves becomes a [`Roamer`]. If
    /// none moves, so does a `var` that has held many points.
    pub fn new(
        program: &Program,
        writes: &Parts,
        start: Position,
        capacity: &Capacity,
        roaming_from: usize,
    ) -> Result<Layout, &'static str> {
        let (board, mut bits) = (&*start.board, Bits(0));
        let is_lone =
            |kind: &KindId| start.pieces[kind.0].len() == 1 && !writes.rosters.contains(kind);
        let (lone, several): (Vec<_>, Vec<_>) = writes.kinds().into_iter().partition(is_lone);
        if board.background().is_some() && (writes.board || !several.is_empty()) {
            return Err("the board is a plane");
        }

        let places = capacity.written.places(board);
        let values =
            places.iter().map(|&p| board.get(p)).chain(capacity.cell_values.iter().copied());
        let cell_values = Codes::of(values);
        let cells = bits.region(places, cell_values.values.len())?;
        let crowds = several.iter().map(|&kind| bits.crowd(kind, &start, capacity));
        let crowds = crowds.collect::<Result<Vec<_>, _>>()?;

        let wanders = |&&var: &&GlobalId| {
            program[var].ty.is_point()
                && (roaming_from == 0 || capacity.overflows.contains_key(&Variable::Var(var)))
        };
        let place = match lone[..] {
            [kind] => Some(Variable::Of(kind, Attribute::Pos)),
            [] => writes.vars.iter().find(wanders).map(|&var| Variable::Var(var)),
            _ => None,
        };
        let may_roam =
            crowds.is_empty() && !capacity.strays && board.bounds().area() >= roaming_from as u128;
        let roamer = place.filter(|_| may_roam).and_then(|place| {
            Roamer::new(place, &start, &cells, capacity.looks_far, |size| bits.field(size))
        });
        let roams = roamer.as_ref().map(|roamer| roamer.place);
        let attributes = writes.attributes.iter().filter(|(kind, _)| lone.contains(kind));
        let variables = attributes.map(|&(kind, attribute)| Variable::Of(kind, attribute));
        let variables = variables.chain(writes.vars.iter().map(|&var| Variable::Var(var)));
        let mut dictionaries = vec![];
        for variable in variables.filter(|&variable| Some(variable) != roams) {
            let size = variable.first_bits(program, board)
                + 4 * capacity.overflows.get(&variable).unwrap_or(&0);
            if size >= MOST_VARIABLE_BITS + 4 {
                return Err(TOO_VARIED);
            }
            let field = bits.field(size.min(MOST_VARIABLE_BITS));
            let codes = Codes::of([variable.read(&start)]);
            dictionaries.push(Dictionary { variable, field, codes, weight: 0 });
        }

        let words = bits.0.div_ceil(64).max(1) as usize;
        if words > MOST_WORDS {
            return Err(TOO_WIDE);
        }
        let dense_below = (roamer.is_some() && bits.0 <= MOST_DENSE_BITS).then(|| 1 << bits.0);
        let mut first_cells = vec![0; words];
        for (index, &p) in cells.places.values.iter().enumerate() {
            cells.field(index).set(&mut first_cells, cell_values.codes[&board.get(p)]);
        }
        Ok(Layout {
            start,
            cells,
            cell_values,
            first_cells,
            crowds,
            dictionaries,
            roamer,
            words,
            dense_below,
        })
    }

    pub fn encode_cell(&self, p: Point, cell: i64) -> Result<(BitField, usize), Misfit> {
        let field = self.cells.field_at(p).ok_or(Misfit::Cell(p))?;
        Ok((field, self.cell_values.code(&cell).ok_or(Misfit::CellValue(cell))?))
    }

    /// Whether states hold a variable, so that its value at the start decides nothing.
    pub fn holds(&self, variable: Variable) -> bool {
        self.roamer.iter().any(|roamer| roamer.place == variable)
            || self.dictionaries.iter().any(|dictionary| dictionary.variable == variable)
    }

    pub fn crowd(&self, kind: KindId) -> Option<&Crowd> {
        self.crowds.iter().find(|crowd| crowd.kind == kind)
    }

    pub fn dictionary(&mut self, variable: Variable) -> Option<&mut Dictionary> {
        self.dictionaries.iter_mut().find(|dictionary| dictionary.variable == variable)
    }

    pub fn region_of(&self, field: BitField) -> Option<&Region> {
        let crowds = self.crowds.iter().map(|crowd| &crowd.region);
        crowds.chain([&self.cells]).find(|region| region.index_of(field).is_some())
    }

    /// How many codes a field has in use; `None` for the roamer's.
    pub fn codes_in(&self, field: BitField) -> Option<usize> {
        let dictionary = self.dictionaries.iter().find(|dictionary| dictionary.field == field);
        let in_region = || self.region_of(field).map(|region| region.codes);
        dictionary.map(|dictionary| dictionary.codes.values.len()).or_else(in_region)
    }
}
