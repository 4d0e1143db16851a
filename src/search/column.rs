//! A list that grows block by block. Unlike a `Vec`, it never needs twice its memory to grow.

use std::ops::{Index, IndexMut};

/// The items in a block.
pub(super) const BLOCK: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Column<T> {
    blocks: Vec<Vec<T>>,
}

impl<T> Column<T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        match self.blocks.last_mut() {
            Some(block) if block.len() < BLOCK => block.push(item),
            _ => self.blocks.push(vec![item]),
        }
    }
}

impl<T> Index<u32> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.blocks[index as usize / BLOCK][index as usize % BLOCK]
    }
}

impl<T> IndexMut<u32> for Column<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.blocks[index as usize / BLOCK][index as usize % BLOCK]
    }
}
