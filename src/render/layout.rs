//! Where the cells of a picture go, and how large they are.

use super::sketch::{LONGEST_LETTERED, Sketcher, SpriteId};
use super::sprite::{LETTERED, SHAPED};
use super::view::View;

/// Cells grow until the longer side of the board has about this many pixels.
const WANTED_SIDE: usize = 500;
const LARGEST_CELL: usize = 56;
/// Each further digit of the longest number needs this many pixels.
const DIGIT_WIDTH: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub view: View,
    /// The side of a place in pixels.
    pub side: usize,
    /// The pixels of backdrop around the places.
    pub margin: usize,
}

impl Layout {
    pub fn new(sketcher: &Sketcher) -> Layout {
        let view = sketcher.view();
        let mut side = (WANTED_SIDE / view.longest_side()).clamp(1, LARGEST_CELL);
        if view.longest_side() <= LONGEST_LETTERED {
            let longest_label = sketcher.sprites.iter().map(|sprite| sprite.label.chars().count());
            let legible = match longest_label.max() {
                Some(letters @ 1..) => (LETTERED + DIGIT_WIDTH * (letters - 1)).min(LARGEST_CELL),
                _ if sketcher.sprites.iter().any(|sprite| sprite.figure.is_some()) => SHAPED + 2,
                _ => 1,
            };
            side = side.max(legible);
        }
        Layout { view, side, margin: if side < SHAPED { 0 } else { side / 4 } }
    }

    /// The width and height in pixels.
    pub fn size(self) -> (usize, usize) {
        let pixels = |places: usize| places * self.side + 2 * self.margin;
        (pixels(self.view.places.width()), pixels(self.view.places.height()))
    }

    /// The whole picture, row by row. `sprites` are the pixels of each, one after another.
    pub fn paint<P: Copy>(self, places: &[SpriteId], backdrop: P, sprites: &[P]) -> Vec<P> {
        let (width, height) = self.size();
        let mut pixels = vec![backdrop; width * height];
        for (y, row) in places.chunks(self.view.places.width()).enumerate() {
            let start = (self.margin + y * self.side) * width + self.margin;
            for (x, &id) in row.iter().enumerate() {
                self.stamp(sprites, id, &mut pixels[start + x * self.side..], width);
            }
        }
        pixels
    }

    /// Copies one of the sprites to the start of `pixels`, whose rows are `width` long.
    #[inline]
    pub fn stamp<P: Copy>(self, sprites: &[P], id: SpriteId, pixels: &mut [P], width: usize) {
        let area = self.side * self.side;
        let sprite = &sprites[usize::from(id) * area..][..area];
        if let [pixel] = sprite {
            return pixels[0] = *pixel;
        }
        for (y, row) in sprite.chunks_exact(self.side).enumerate() {
            pixels[y * width..][..self.side].copy_from_slice(row);
        }
    }
}
