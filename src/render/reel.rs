//! The sketches of an animation, kept out of memory until it is known how to frame them.

use std::io::{self, Read, Seek, Write};

use super::sketch::{Sketch, SpriteId};
use super::view::View;

/// Marks a byte of a number that more bytes follow.
const MORE: u8 = 0x80;

pub(super) struct Reel<S> {
    store: S,
    frames: Vec<Entry>,
}

/// A sketch, less its sprites, which take so many bytes of the store as runs.
struct Entry {
    view: View,
    surround: SpriteId,
    bytes: usize,
}

impl<S: Read + Write + Seek> Reel<S> {
    pub fn new(store: S) -> Reel<S> {
        Reel { store, frames: vec![] }
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn push(&mut self, Sketch { view, sprites, surround }: &Sketch) -> io::Result<()> {
        let mut bytes = vec![];
        for run in sprites.chunk_by(|one, next| one == next) {
            push_number(&mut bytes, run[0].into());
            push_number(&mut bytes, run.len());
        }
        self.frames.push(Entry { view: *view, surround: *surround, bytes: bytes.len() });
        self.store.write_all(&bytes)
    }

    /// The sketches, from the first.
    pub fn replay(self) -> io::Result<impl Iterator<Item = io::Result<Sketch>>> {
        let Reel { mut store, frames } = self;
        store.rewind()?;
        Ok(frames.into_iter().map(move |Entry { view, surround, bytes }| {
            let mut bytes = vec![0; bytes];
            store.read_exact(&mut bytes)?;
            let (mut bytes, mut sprites) = (bytes.into_iter(), Vec::with_capacity(view.area()));
            while let (Some(id), Some(length)) = (next_number(&mut bytes), next_number(&mut bytes))
            {
                sprites.resize(sprites.len() + length, id as SpriteId);
            }
            Ok(Sketch { view, sprites, surround })
        }))
    }
}

/// Seven bits a byte, the highest first.
fn push_number(bytes: &mut Vec<u8>, number: usize) {
    let higher = (1..=(number | 1).ilog2() / 7).rev();
    higher.for_each(|place| bytes.push((number >> (7 * place)) as u8 | MORE));
    bytes.push(number as u8 & !MORE);
}

fn next_number(bytes: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut number = 0;
    loop {
        let byte = bytes.next()?;
        number = number << 7 | usize::from(byte & !MORE);
        if byte & MORE == 0 {
            return Some(number);
        }
    }
}
