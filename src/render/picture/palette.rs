//! The sprites of an animation in the 256 colours of a GIF.

use hashbrown::HashMap;

use crate::render::Rgb;
use crate::source::pace::pace;

pub(super) struct Palette {
    /// Red, green and blue for each index.
    pub channels: Vec<u8>,
    /// The indexes of each sprite's pixels, one sprite after another.
    pub pixels: Vec<u8>,
}

impl Palette {
    /// Lets the frame before show through.
    pub const UNCHANGED: u8 = 0;
    pub const BACKDROP: u8 = 1;

    /// The commonest colours are exact. So if any must give way to their nearest, it is the shades
    /// of edges.
    pub fn new(pixels: &[Rgb], backdrop: Rgb) -> Palette {
        let runs = || pixels.chunk_by(|one, next| one == next);
        let mut counts: HashMap<_, _> = [(backdrop, u64::MAX / 2)].into();
        runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len() as u64);
        let mut colors: Vec<Rgb> = counts.keys().copied().collect();
        colors.sort_unstable_by_key(|color| (u64::MAX - counts[color], color.0));
        colors.truncate(255);

        let nearest = |pixel: Rgb| {
            let indexed = (Palette::BACKDROP..=u8::MAX).zip(&colors);
            let nearest = indexed.min_by_key(|(_, color)| color.distance(pixel));
            nearest.map_or(Palette::BACKDROP, |(index, _)| index)
        };
        let indexes: HashMap<Rgb, u8> = counts.keys().map(|&rgb| (rgb, nearest(rgb))).collect();
        pace(pixels.len());
        let mut indexed = Vec::with_capacity(pixels.len());
        runs().for_each(|run| indexed.resize(indexed.len() + run.len(), indexes[&run[0]]));
        let channels = [backdrop].iter().chain(&colors).flat_map(|color| color.0).collect();
        Palette { channels, pixels: indexed }
    }
}
