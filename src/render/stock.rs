//! What a board is drawn on: dark slate, or paper for a logic puzzle whose blank has a light colour.

use super::Rgb;

/// How strong a thin line on paper is, beside a thick one.
pub(super) const RULING: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stock {
    /// On paper, cells touch and thin lines part them. On slate they are tiles with gaps.
    pub is_paper: bool,
    /// An empty cell.
    pub ground: Rgb,
    /// Around the board, and in its holes.
    pub backdrop: Rgb,
    /// The lines between areas, and what is written beside the board.
    pub chalk: Rgb,
}

impl Stock {
    pub fn new(ground: Rgb, is_logic_puzzle: bool) -> Stock {
        let is_paper = is_logic_puzzle && ground.is_light();
        let (backdrop, chalk) =
            if is_paper { (ground, Rgb::BACKDROP) } else { (Rgb::BACKDROP, Rgb::CHALK) };
        Stock { is_paper, ground, backdrop, chalk }
    }

    /// Between two large cells of a terminal, where a line cannot be thin and so must be faint.
    pub fn gap(self) -> Rgb {
        self.backdrop.toward(self.chalk, if self.is_paper { RULING / 2.0 } else { 0.0 })
    }
}
