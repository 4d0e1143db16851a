//! A table with a place for every key of a box. It is always sorted.

use std::mem;

use super::span::Span;
use crate::world::Point;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Dense<V> {
    pub span: Span,
    /// A bit for each place: whether its key is there.
    pub bits: Vec<u64>,
    pub items: Vec<V>,
    pub len: usize,
}

impl<V: Clone + Default> Dense<V> {
    pub fn new(span: Span) -> Dense<V> {
        let places = span.places();
        Dense {
            span,
            bits: vec![0; places.div_ceil(64)],
            items: (0..places).map(|_| V::default()).collect(),
            len: 0,
        }
    }

    #[inline(always)]
    fn taken_place(&self, key: Point) -> Option<usize> {
        self.span.place_of(key).filter(|place| self.bits[place / 64] >> (place % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn get(&self, key: Point) -> Option<&V> {
        self.items.get(self.taken_place(key)?)
    }

    #[inline]
    pub fn get_mut(&mut self, key: Point) -> Option<&mut V> {
        self.taken_place(key).map(|place| &mut self.items[place])
    }

    /// Gives the item that was there.
    #[inline(always)]
    pub fn put(&mut self, place: usize, item: V) -> Option<V> {
        let (word, bit) = (&mut self.bits[place / 64], 1 << (place % 64));
        let old = mem::replace(&mut self.items[place], item);
        if mem::replace(word, *word | bit) & bit != 0 {
            return Some(old);
        }
        // A free place holds the default, which owns nothing.
        mem::forget(old);
        self.len += 1;
        None
    }

    #[inline(always)]
    pub fn take(&mut self, key: Point) -> Option<V> {
        let place = self.taken_place(key)?;
        self.bits[place / 64] &= !(1 << (place % 64));
        self.len -= 1;
        Some(mem::take(&mut self.items[place]))
    }

    /// Least key first.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Point, &V)> + Clone {
        let (mut words, mut bits) = (0, 0_u64);
        let (mut origin, mut end, mut step) = (Point::ZERO, 0, Point::ZERO);
        (0..self.len).map(move |_| {
            while bits == 0 {
                (bits, words) = (self.bits[words], words + 1);
            }
            let place = 64 * (words - 1) + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            if place >= end {
                (origin, end, step) = self.span.stretch_from(place);
                origin = origin - step * place as i64;
            }
            (origin + step * place as i64, &self.items[place])
        })
    }
}

impl Dense<()> {
    /// Joins the bits of two small sets, if they have the same box.
    #[inline]
    pub fn combined(&self, other: &Dense<()>, join: impl Fn(u64, u64) -> u64) -> Option<Dense<()>> {
        const MOST_WORDS: usize = 8;
        (self.bits.len() <= MOST_WORDS && self.span == other.span).then(|| {
            let bits: Vec<_> =
                self.bits.iter().zip(&other.bits).map(|(&a, &b)| join(a, b)).collect();
            let len = bits.iter().map(|word| word.count_ones() as usize).sum();
            Dense { span: self.span.clone(), bits, items: self.items.clone(), len }
        })
    }
}
