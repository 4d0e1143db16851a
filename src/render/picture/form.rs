//! The patch of pixels that one place of a picture takes.

use std::ops::Range;

use crate::render::silhouette::hexagon_distance;

/// A smaller cell is one flat colour.
pub(super) const SHAPED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outline {
    Square,
    /// In rows so many pixels apart.
    Hexagon {
        pitch: usize,
    },
    /// An edge between two cells, or a corner where edges meet.
    Thin,
}

#[derive(Debug, PartialEq)]
pub(super) struct Form {
    pub outline: Outline,
    pub width: usize,
    /// The backdrop between two cells. It is whole pixels, so that straight edges are sharp.
    pub gap: usize,
    /// For each row, the columns that are this place's own. The boxes of hexagons overlap.
    pub rows: Vec<Range<usize>>,
}

impl Form {
    pub fn rectangle(outline: Outline, width: usize, height: usize) -> Form {
        let gap = if outline == Outline::Thin { 0 } else { width.div_ceil(18) };
        Form { outline, width, gap, rows: vec![0..width; height] }
    }

    /// One that is too small for a shape is a brick.
    pub fn hexagon(width: usize, pitch: usize) -> Form {
        if width < SHAPED {
            return Form::rectangle(Outline::Square, width, pitch);
        }
        let mut form = Form::rectangle(Outline::Hexagon { pitch }, width, (4 * pitch).div_ceil(3));
        for y in 0..form.height() {
            let mut own = (0..width).filter(|&x| form.distance(form.offset(x, y)) < 0.5);
            let (first, last) = (own.next(), own.next_back());
            form.rows[y] = first.map_or(0..0, |first| first..last.unwrap_or(first) + 1);
        }
        form
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn area(&self) -> usize {
        self.width * self.height()
    }

    /// The middle of what is drawn. An odd gap has its spare pixel on the right and below.
    pub fn centre(&self) -> (f32, f32) {
        let middle = |size: usize| (size - self.gap % 2) as f32 / 2.0;
        match self.outline {
            Outline::Hexagon { .. } => (middle(self.width), self.height() as f32 / 2.0),
            _ => (middle(self.width), middle(self.height())),
        }
    }

    /// From the centre to the middle of a pixel.
    pub fn offset(&self, x: usize, y: usize) -> (f32, f32) {
        let centre = self.centre();
        (x as f32 + 0.5 - centre.0, y as f32 + 0.5 - centre.1)
    }

    /// How many pixels an offset lies outside the place; negative inside.
    pub fn distance(&self, (x, y): (f32, f32)) -> f32 {
        let Outline::Hexagon { pitch } = self.outline else { return f32::NEG_INFINITY };
        hexagon_distance(x, y, self.width as f32, pitch as f32) + self.gap as f32 / 2.0
    }
}
