//! The sketches of an animation, kept out of memory until it is known how to frame them.

use std::io::{self, Read, Seek, Write};
use std::iter::repeat_n;

use super::sketch::{Sketch, SpriteId};
use super::view::View;

pub(super) struct Reel<S> {
    /// The sprites of each sketch, as runs: two bytes of id and one of length.
    store: S,
    /// Each sketch's view and surround, and how many bytes of the store it takes.
    frames: Vec<(View, SpriteId, usize)>,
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
        for run in sprites.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(u8::MAX.into())) {
            bytes.extend(run[0].to_le_bytes());
            bytes.push(run.len() as u8);
        }
        self.frames.push((*view, *surround, bytes.len()));
        self.store.write_all(&bytes)
    }

    /// The sketches, from the first.
    pub fn replay(self) -> io::Result<impl Iterator<Item = io::Result<Sketch>>> {
        let Reel { mut store, frames } = self;
        store.rewind()?;
        Ok(frames.into_iter().map(move |(view, surround, bytes)| {
            let mut bytes = vec![0; bytes];
            store.read_exact(&mut bytes)?;
            let mut sprites = Vec::with_capacity(view.area());
            for &[low, high, length] in bytes.as_chunks().0 {
                sprites.extend(repeat_n(SpriteId::from_le_bytes([low, high]), length.into()));
            }
            Ok(Sketch { view, sprites, surround })
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::world::Bounds;

    #[test]
    fn a_reel_gives_back_what_it_was_given() {
        let mut random = fastrand::Rng::with_seed(1);
        let sketches = [1, 127, 128, 129, 1024].map(|side| {
            let (view, mut sprites) = (View::of(Bounds::of_size(side, side.min(40))), vec![]);
            while sprites.len() < view.area() {
                let length = random.usize(1..=view.area() - sprites.len());
                sprites.resize(sprites.len() + length, random.u16(..) >> random.u32(..16));
            }
            Sketch { view, sprites, surround: random.u16(..) }
        });
        let mut reel = Reel::new(Cursor::new(vec![]));
        sketches.iter().for_each(|sketch| reel.push(sketch).unwrap());
        assert_eq!(reel.replay().unwrap().map(Result::unwrap).collect::<Vec<_>>(), sketches);
    }
}
