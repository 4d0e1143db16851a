//! Colours, and how many of them a terminal can show.

/// What a terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Colors {
    /// No escape codes at all.
    #[default]
    Plain,
    /// The 256 colours that nearly every terminal has.
    Indexed,
    /// 24 bits.
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Around the board, between its cells, and in its holes.
    pub const BACKDROP: Rgb = Rgb::hex(0x12151c);
    pub const WHITE: Rgb = Rgb::hex(0xffffff);
    /// The lines between areas, and what a picture writes beside the board.
    pub const CHALK: Rgb = Rgb::hex(0xd5dae4);

    pub const fn hex(code: u32) -> Rgb {
        let [_, red, green, blue] = code.to_be_bytes();
        Rgb([red, green, blue])
    }

    /// So far, from 0 to 1, of the way to `other`.
    pub fn toward(self, other: Rgb, share: f32) -> Rgb {
        let blend = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share;
        Rgb(std::array::from_fn(|channel| blend(self.0[channel], other.0[channel]).round() as u8))
    }

    /// Dark or light, whichever reads better on this colour.
    pub fn ink(self) -> Rgb {
        if self.is_light() { Rgb::BACKDROP } else { Rgb::WHITE }
    }

    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        luminance > 0.19
    }

    /// The squared distance, weighted roughly as the eye weighs the channels.
    pub fn distance(self, other: Rgb) -> u32 {
        let gap = |channel: usize| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2);
        3 * gap(0) + 4 * gap(1) + 2 * gap(2)
    }

    /// The nearest of a terminal's colours 16 to 255; the first 16 differ from user to user.
    pub(super) fn terminal_index(self) -> u8 {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let level = |channel: u8| (0..6).min_by_key(|&n| LEVELS[n].abs_diff(channel)).unwrap_or(0);
        let [red, green, blue] = self.0.map(level);
        let in_cube = Rgb([LEVELS[red], LEVELS[green], LEVELS[blue]]);
        let mean = self.0.iter().map(|&channel| usize::from(channel)).sum::<usize>() / 3;
        let shade = (mean.saturating_sub(3) / 10).min(23) as u8;
        match self.distance(in_cube) <= self.distance(Rgb([8 + 10 * shade; 3])) {
            true => (16 + 36 * red + 6 * green + blue) as u8,
            false => 232 + shade,
        }
    }
}
