//! The outlines of cells and pieces, shared by pictures and the terminal's large cells.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

/// Which of a cell's neighbours, in the order of `Point::ORTHOGONAL`, are one thing with it.
pub(super) type Joins = [bool; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Silhouette {
    /// A plain cell, with nothing written on it.
    Ground,
    /// Fills its cell, so that neighbours make a wall.
    Block,
    Tile(Joins),
    Disc,
    Dot,
    /// A line through the centre, in this direction.
    Stroke(i8, i8),
    Cross,
    /// A small ×, on a cell that is known to be blank.
    Saltire,
    Star,
    Square,
    Diamond,
    /// A drop whose tip points in this direction.
    Pointer(i8, i8),
}

impl Silhouette {
    pub const TILE: Silhouette = Silhouette::Tile([false; 4]);

    /// Whether it hides the ground under it.
    pub fn fills_cell(self) -> bool {
        matches!(self, Silhouette::Ground | Silhouette::Block | Silhouette::Tile(_))
    }

    /// The same on a hexagon, where a slanting neighbour lies at 60 degrees and not at 45.
    pub fn on_hexagon(self) -> Silhouette {
        match self {
            Silhouette::Stroke(dx, dy) => Silhouette::Stroke(4 * dx, 7 * dy),
            Silhouette::Pointer(dx, dy) => Silhouette::Pointer(4 * dx, 7 * dy),
            shape => shape,
        }
    }

    /// How far `(x, y)` is outside the outline; negative inside. The cell runs from -1 to 1.
    pub fn distance(self, x: f32, y: f32) -> f32 {
        match self {
            Silhouette::Block => -1.0,
            Silhouette::Ground => rounded_square(x, y, 1.0, 0.2),
            Silhouette::Tile([north, east, south, west]) => {
                let x = if (east && x > 0.0) || (west && x < 0.0) { 0.0 } else { x };
                let y = if (south && y > 0.0) || (north && y < 0.0) { 0.0 } else { y };
                rounded_square(x, y, 1.0, 0.2)
            }
            Silhouette::Disc => x.hypot(y) - 0.82,
            Silhouette::Dot => x.hypot(y) - 0.3,
            Silhouette::Stroke(dx, dy) => {
                let (along, across) = turned(x, y, dx, dy);
                let reach = if dx != 0 && dy != 0 { 1.15 } else { 2.0 };
                (along.abs() - reach).max(0.0).hypot(across) - 0.2
            }
            Silhouette::Cross => x.abs().min(y.abs()) - 0.2,
            Silhouette::Saltire => {
                let (along, across) = turned(x.abs(), y.abs(), 1, 1);
                (along - 0.4).max(0.0).hypot(across) - 0.07
            }
            Silhouette::Star => star(x, y - 0.07),
            Silhouette::Square => rounded_square(x, y, 0.82, 0.18),
            Silhouette::Diamond => {
                rounded_square((x + y) * FRAC_1_SQRT_2, (x - y) * FRAC_1_SQRT_2, 0.72, 0.16)
            }
            Silhouette::Pointer(dx, dy) => {
                let (along, across) = turned(x, y, dx, dy);
                let along = along + 0.1;
                match along > across.abs() {
                    true => (along + across.abs()) * FRAC_1_SQRT_2 - 0.74,
                    false => along.hypot(across) - 0.74,
                }
            }
        }
    }
}

/// How far `(x, y)` is outside a hexagon about the origin, of the size that tiles the plane in
/// columns `width` apart and rows `pitch` apart.
pub(super) fn hexagon_distance(x: f32, y: f32, width: f32, pitch: f32) -> f32 {
    let (half, rise) = (width / 2.0, pitch / 3.0);
    let slanting = ((y.abs() - 2.0 * rise) * half + x.abs() * rise) / half.hypot(rise);
    slanting.max(x.abs() - half)
}

/// A five-pointed star with a tip at the top. Each half of a tip is folded onto one.
fn star(x: f32, y: f32) -> f32 {
    const TIP: f32 = 0.82;
    let from_tip = ((x.atan2(-y) + TAU / 10.0).rem_euclid(TAU / 5.0) - TAU / 10.0).abs();
    let (along, across) = (x.hypot(y) * from_tip.cos(), x.hypot(y) * from_tip.sin());
    let (sin, cos) = (TAU / 16.0).sin_cos();
    across * cos - (TIP - along) * sin
}

fn rounded_square(x: f32, y: f32, half: f32, radius: f32) -> f32 {
    let (x, y) = (x.abs() - half + radius, y.abs() - half + radius);
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - radius
}

/// `(x, y)` measured along a direction and across it.
fn turned(x: f32, y: f32, dx: i8, dy: i8) -> (f32, f32) {
    let (dx, dy) = (f32::from(dx), f32::from(dy));
    let length = dx.hypot(dy);
    ((x * dx + y * dy) / length, (y * dx - x * dy) / length)
}
