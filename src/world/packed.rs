//! Tuples of a few scalars, packed into two words so that they need no memory of their own.
//!
//! The scalars of a tuple, however it nests them, are its *leaves*: `(7, (2, 3), (0, -1))` has five.
//! Each gets a *lane* of bits, the first leaf the highest, so two packed tuples compare as their words
//! do. A tuple with a leaf that is too large for its lane is not packed.

use std::fmt;

use super::{Point, Value};
use crate::ir::Type;

const MOST_LEAVES: usize = Nesting::MOST_LEAVES;
const MOST_TOKENS: u32 = 12;

/// The bits of each lane, by the number of leaves. No lane is narrower than one that its leaf could
/// have in a longer tuple, so the parts of a packed tuple are packed too.
const WIDTHS: [&[u8]; MOST_LEAVES + 1] = [
    &[],
    &[64],
    &[64, 64],
    &[64, 32, 32],
    &[32, 32, 32, 32],
    &[32, 32, 21, 21, 22],
    &[32, 16, 16, 21, 21, 22],
    &[32, 16, 16, 16, 16, 16, 16],
    &[16; 8],
];

/// Where a leaf lies. Its sign bit is flipped, unless it is that of the word.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    /// 0 or 1.
    pub word: u8,
    /// The bits of the word that come before it.
    pub before: u8,
    /// 64 less its width.
    pub spare: u8,
}

static LANES: [[Lane; MOST_LEAVES]; MOST_LEAVES + 1] = {
    let mut lanes = [[Lane { word: 0, before: 0, spare: 0 }; MOST_LEAVES]; MOST_LEAVES + 1];
    let mut count = 0;
    while count <= MOST_LEAVES {
        let (mut leaf, mut used) = (0, 0);
        while leaf < count {
            let width = WIDTHS[count][leaf];
            lanes[count][leaf] = Lane { word: used / 64, before: used % 64, spare: 64 - width };
            (leaf, used) = (leaf + 1, used + width);
        }
        count += 1;
    }
    lanes
};

impl Lane {
    #[inline(always)]
    pub fn read(self, words: Point) -> i64 {
        let word = if self.word == 0 { words.x } else { words.y };
        (((word ^ i64::MIN) << self.before) ^ i64::MIN) >> self.spare
    }
}

/// How a tuple nests its leaves. From the lowest bit: four bits count the leaves, four the tokens, and
/// then each token has two.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Nesting(u32);

const CLOSE: u32 = 0;
const INT: u32 = 1;
const POINT: u32 = 2;
const OPEN: u32 = 3;

impl Nesting {
    pub const MOST_LEAVES: usize = 8;
    pub const INT: Nesting = Nesting(1);
    pub const POINT: Nesting = Nesting(2);

    /// `None` if no value of the type is a scalar, a point or a packed tuple.
    pub fn of(ty: &Type) -> Option<Nesting> {
        match ty {
            Type::Int | Type::Bool | Type::Char => Some(Nesting::INT),
            _ => Nesting::joining(ty.fields().iter().map(|field| Nesting::of(&field.ty))),
        }
    }

    /// That of a tuple of so many ints, if it can be packed.
    pub fn of_ints(count: usize) -> Option<Nesting> {
        Nesting::joining((0..count).map(|_| Some(Nesting::INT)))
    }

    #[inline]
    fn joining(parts: impl ExactSizeIterator<Item = Option<Nesting>>) -> Option<Nesting> {
        if parts.len() < 2 {
            return None;
        }
        let (mut leaves, mut count, mut tokens) = (0, 0, 0);
        for part in parts {
            let part = part?;
            let (more, length) = match part {
                Nesting::INT => (INT, 1),
                Nesting::POINT => (POINT, 1),
                _ => (OPEN | (part.0 >> 8) << 2, (part.0 >> 4 & 15) + 2),
            };
            tokens |= more << (2 * count);
            (leaves, count) = (leaves + part.leaves(), count + length);
            if leaves > MOST_LEAVES || count > MOST_TOKENS {
                return None;
            }
        }
        Some(Nesting::spelled(leaves, count, tokens))
    }

    fn spelled(leaves: usize, count: u32, tokens: u32) -> Nesting {
        if leaves == 2 { Nesting::POINT } else { Nesting(leaves as u32 | count << 4 | tokens << 8) }
    }

    /// As it is stored, for native code.
    #[cfg(feature = "jit")]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn leaves(self) -> usize {
        self.0 as usize & 15
    }

    #[inline(always)]
    pub fn lanes(self) -> &'static [Lane] {
        &LANES[self.leaves()][..self.leaves()]
    }

    /// Each field of a packed tuple, with the index of its first leaf.
    #[inline(always)]
    fn parts(self) -> impl Iterator<Item = (usize, Nesting)> {
        let (mut tokens, mut leaf) = (self.0 >> 8, 0);
        std::iter::from_fn(move || {
            let (part, length) = match tokens & 3 {
                CLOSE => return None,
                OPEN => Nesting::enclosed(tokens >> 2),
                leaves => (Nesting(leaves), 1),
            };
            (tokens, leaf) = (tokens >> (2 * length), leaf + part.leaves());
            Some((leaf - part.leaves(), part))
        })
    }

    /// The tuple that these tokens close, and how many it takes with its brackets.
    fn enclosed(tokens: u32) -> (Nesting, u32) {
        let (mut depth, mut leaves, mut count) = (0, 0, 0);
        loop {
            match tokens >> (2 * count) & 3 {
                CLOSE if depth == 0 => break,
                CLOSE => depth -= 1,
                OPEN => depth += 1,
                more => leaves += more as usize,
            }
            count += 1;
        }
        (Nesting::spelled(leaves, count, tokens & ((1 << (2 * count)) - 1)), count + 2)
    }

    /// The words for the leaves that `leaf` gives by index, if all fit.
    #[inline(always)]
    pub fn pack(self, leaf: impl Fn(usize) -> i64) -> Option<Point> {
        let (mut words, mut lost) = (Point::new(i64::MIN, i64::MIN), 0);
        for (index, lane) in self.lanes().iter().enumerate() {
            let int = leaf(index);
            let raised = int << lane.spare;
            lost |= (raised >> lane.spare) ^ int;
            let bits = ((raised ^ i64::MIN) as u64 >> lane.before) as i64;
            if lane.word == 0 { words.x ^= bits } else { words.y ^= bits }
        }
        (lost == 0).then_some(words)
    }

    /// The value that has these words: the inverse of [`Value::flat`].
    #[inline(always)]
    pub fn value(self, words: Point) -> Value {
        match self {
            Nesting::INT => Value::Int(words.x),
            Nesting::POINT => Value::Point(words),
            _ => Value::Packed(self, words),
        }
    }

    /// The value with these leaves, whether or not they fit.
    pub fn with_leaves(self, leaves: &[i64]) -> Value {
        if let Some(words) = self.pack(|index| leaves[index]) {
            return self.value(words);
        }
        Value::Tuple(self.parts().map(|(first, part)| part.with_leaves(&leaves[first..])).collect())
    }

    #[inline]
    pub(super) fn field(self, words: Point, index: usize) -> Value {
        let (first, part) = self.parts().nth(index).expect("the checker counts fields");
        let leaf = |index: usize| self.lanes()[first + index].read(words);
        match part {
            Nesting::INT => Value::Int(leaf(0)),
            Nesting::POINT => Value::Point(Point::new(leaf(0), leaf(1))),
            _ => Value::Packed(part, part.pack(leaf).expect("its own lanes are no narrower")),
        }
    }

    pub(super) fn field_count(self) -> usize {
        self.parts().count()
    }
}

/// The tuple with these fields as a point or packed, if it can be.
#[inline]
pub(super) fn pack(fields: &[Value]) -> Option<Value> {
    let nesting = Nesting::joining(fields.iter().map(|field| Some(field.flat()?.0)))?;
    let (mut leaves, mut count) = ([0; MOST_LEAVES], 0);
    for field in fields {
        let (part, words) = field.flat()?;
        for lane in part.lanes() {
            (leaves[count], count) = (lane.read(words), count + 1);
        }
    }
    Some(nesting.value(nesting.pack(|index| leaves[index])?))
}

impl Value {
    /// A scalar, a point or a packed tuple as two words, which have the order of the values.
    #[inline(always)]
    pub fn flat(&self) -> Option<(Nesting, Point)> {
        match *self {
            Value::Int(int) => Some((Nesting::INT, Point::new(int, 0))),
            Value::Point(point) => Some((Nesting::POINT, point)),
            Value::Packed(nesting, words) => Some((nesting, words)),
            _ => None,
        }
    }

    /// Visits the scalars of a value that holds nothing else.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(i64)) {
        match self {
            Value::Int(int) => visit(*int),
            Value::Point(point) => [point.x, point.y].into_iter().for_each(visit),
            Value::Packed(nesting, words) => {
                nesting.lanes().iter().for_each(|lane| visit(lane.read(*words)));
            }
            _ => self.fields().iter().for_each(|field| field.for_each_leaf(visit)),
        }
    }
}

impl fmt::Debug for Nesting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Nesting::INT => write!(f, "_"),
            Nesting::POINT => write!(f, "(_, _)"),
            _ => self.parts().fold(&mut f.debug_tuple(""), |all, (_, it)| all.field(&it)).finish(),
        }
    }
}
