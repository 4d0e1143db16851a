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
            items: vec![V::default(); places],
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
    pub fn iter(&self) -> impl Iterator<Item = (Point, &V)> {
        let (mut words, mut first, mut bits) = (self.bits.iter().enumerate(), 0, 0_u64);
        (0..self.len).map_while(move |_| {
            while bits == 0 {
                (first, bits) = words.next().map(|(index, &word)| (64 * index, word))?;
            }
            let place = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some((self.span.key_at(place), &self.items[place]))
        })
    }
}
