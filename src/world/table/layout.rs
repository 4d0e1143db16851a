//! Where native code finds the parts of a table that is an array.

use super::dense::Dense;
use super::flat::{Flat, Store};
use super::span::Span;
use super::{Keys, Table};
use crate::world::{Nesting, Point, offset_in};

/// Offsets in bytes. A table is an array if its first byte and that at `store` are both 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TableLayout {
    // In the table:
    pub store: i32,
    /// Of the array's address.
    pub array: i32,
    pub arrivals: i32,
    /// Of a word that is 0 unless there are heaps.
    pub heaps: i32,
    // In the array:
    /// Each is two words: its first coordinate and its length.
    pub axes: i32,
    pub bits: i32,
    pub items: i32,
    pub len: i32,
}

const _: () = assert!(size_of::<super::Heaps<i128>>() == size_of::<usize>());

impl<V: Clone + Default> Table<V> {
    pub fn layout() -> TableLayout {
        let mut flat = Flat::<V>::default();
        flat.store = Store::Dense(Dense::new(Span::at(Nesting::POINT, Point::ZERO)).into());
        let table = Table(Keys::Flat(flat));
        let Keys::Flat(flat @ Flat { store: Store::Dense(array), .. }) = &table.0 else {
            unreachable!("it was made so")
        };
        TableLayout {
            store: offset_in(&table, &flat.store),
            array: offset_in(&table, array),
            arrivals: offset_in(&table, &flat.arrivals),
            heaps: offset_in(&table, &flat.heaps),
            axes: offset_in(&**array, &array.span.axes),
            bits: offset_in(&**array, &array.bits),
            items: offset_in(&**array, &array.items),
            len: offset_in(&**array, &array.len),
        }
    }
}
