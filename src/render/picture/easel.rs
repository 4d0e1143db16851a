//! Pictures for a screen that pans and zooms: of any part of a board, at any size, with a cursor.
//!
//! Positions are in *units*. A cell is one unit wide, and the place `(0, 0)` begins at the origin.

use hashbrown::HashMap;

use super::form::Outline;
use super::layout::{HEXAGON_PITCH, Layout};
use super::overlay::Overlay;
use super::sketch::{LONGEST_LETTERED, OFF_BOARD, Sketcher, SpriteId};
use crate::ir::Program;
use crate::render::{Highlights, Lattice, Rgb, extent, union, widened};
use crate::world::{Bounds, Point, Scene};

/// No cell has more pixels a side, nor has a picture that must show all of a board with marks.
const LARGEST_CELL: f64 = 256.0;
const LARGEST_WHOLE: usize = 3072;
/// Drawn sprites are kept up to so many pixels.
const KEPT_PIXELS: usize = 1 << 23;
/// A picture reaches so much further than the screen, so that a small pan needs no new one.
const OVERSCAN: f64 = 1.2;
/// The least room around what lives on a plane.
const PLANE_MARGIN: i64 = 4;
/// A point so near to a thin edge, in cells, is on it.
const EDGE_REACH: f32 = 0.22;

/// Mid-tones, which read on a dark board and on paper.
const CURSOR: Rgb = Rgb::hex(0x3b9dff);
const LIT: Rgb = Rgb::hex(0xffc23d);

type Pixel = [u8; 4];

pub(crate) struct Viewport {
    /// In pixels.
    pub size: (f64, f64),
    /// The most pixels that a cell gets when the board is fitted to the screen.
    pub largest_cell: f64,
    /// The middle of the screen, and the pixels of a unit. `None` fits the whole board.
    pub camera: Option<((f64, f64), f64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rectangle {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub(crate) struct Picture {
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
    pub size: (usize, usize),
    /// Where the picture lies, and where all of the board does.
    pub covers: Rectangle,
    pub whole: Rectangle,
    /// The pixels that it has for a unit.
    pub scale: f64,
    pub backdrop: Rgb,
}

/// Draws the scenes of one run or game, in colours that stay the same.
pub(crate) struct Easel {
    sketcher: Sketcher,
    /// The places of a plane that show. They change seldom, so that the picture keeps still.
    room: Bounds,
    /// The sprites that have been drawn in the last picture's forms, and where each is among them.
    sprites: Vec<Pixel>,
    slots: HashMap<SpriteId, SpriteId>,
    last: Option<(Layout, Rectangle)>,
}

impl Easel {
    pub fn new(program: &Program, first: &Scene) -> Easel {
        let (sprites, slots, last) = Default::default();
        Easel { sketcher: Sketcher::new(program, first), room: Bounds::EMPTY, sprites, slots, last }
    }

    /// The places of a plane to show: what lives on it, with some to spare, in the shape of the screen.
    fn room_for(&mut self, scene: &Scene, (width, height): (f64, f64)) -> Bounds {
        let places =
            Some(extent(scene)).filter(|it| !it.is_empty()).unwrap_or(Bounds::of_size(1, 1));
        let longest = |bounds: Bounds| bounds.size().x.max(bounds.size().y);
        let wanted = widened(places, PLANE_MARGIN.max(longest(places) / 4));
        if longest(wanted) < longest(self.room) / 3 {
            self.room = wanted;
        } else if union(self.room, widened(places, 1)) != self.room {
            self.room = union(self.room, wanted);
        }
        let (Bounds { min, max }, size) = (self.room, self.room.size());
        let shape = width / height * pitch(Lattice::of(&scene.board));
        let spare = |wanted: f64, had: i64| ((wanted - had as f64) / 2.0).max(0.0) as i64;
        let (x, y) = (spare(size.y as f64 * shape, size.x), spare(size.x as f64 / shape, size.y));
        let moved = |p: Point, sign: i64| {
            Point::new(p.x.saturating_add(sign * x), p.y.saturating_add(sign * y))
        };
        Bounds { min: moved(min, -1), max: moved(max, 1) }
    }

    pub fn draw(&mut self, scene: &Scene, highlights: Highlights, viewport: &Viewport) -> Picture {
        let is_plane = scene.board.background().is_some();
        let all = if is_plane { self.room_for(scene, viewport.size) } else { extent(scene) };
        let has_marks =
            !scene.marks.is_empty() && all.width().max(all.height()) <= LONGEST_LETTERED;
        let part = in_sight(viewport, Lattice::of(&scene.board), all, is_plane);
        let part = part.filter(|&part| is_plane || part != all && !has_marks);
        self.sketcher.frame(part.or(is_plane.then_some(all)));

        let sketch = self.sketcher.sketch(scene);
        let layout = self.lay_out(viewport, has_marks);
        let places = sketch.seen_in(layout.view);
        let (places, backdrop) = (self.drawn(places, &layout), self.sketcher.stock().backdrop);
        let mut pixels = layout.paint(&places, opaque(backdrop), &self.sprites);
        let overlay = Overlay::new(&layout, &self.sketcher);
        overlay.cover(&mut pixels, overlay.colors.iter().copied().map(opaque));
        highlights.lit.iter().for_each(|&cell| outline(&layout, cell, LIT, 0.25, &mut pixels));
        highlights.chosen.iter().for_each(|&cell| outline(&layout, cell, CURSOR, 0.0, &mut pixels));

        let (covers, size) = (covered(&layout), layout.size);
        let whole = if part.is_some() { rectangle(all, layout.lattice) } else { covers };
        self.last = Some((layout, covers));
        let scale = size.0 as f64 / covers.width;
        Picture { pixels: pixels.into_flattened(), size, covers, whole, scale, backdrop }
    }

    /// The cell of the last picture at a position. A thin edge is easier to hit than it is wide.
    pub fn cell_at(&self, (x, y): (f64, f64)) -> Option<Point> {
        let (layout, covers) = self.last.as_ref()?;
        let x = ((x - covers.left) / covers.width * layout.size.0 as f64) as f32;
        let y = ((y - covers.top) / covers.height * layout.size.1 as f64) as f32;
        let (side, Bounds { min, max }) = (layout.forms[0].width as f32, layout.view.places);
        let gap = |place: Point| {
            let (centre, form) = layout.centre(place);
            (centre.0 - x, centre.1 - y, form.outline)
        };
        let nearest = |places: &mut dyn Iterator<Item = Point>, by: &dyn Fn(Point) -> f32| {
            places.min_by(|&one, &other| by(one).total_cmp(&by(other)))
        };
        let row =
            nearest(&mut (min.y..=max.y).map(|y| Point::new(min.x, y)), &|p| gap(p).1.abs())?.y;
        let rows = (row - 1).max(min.y)..=(row + 1).min(max.y);
        let mut near = rows.flat_map(|y| (min.x..=max.x).map(move |x| Point::new(x, y)));
        let remoteness = |place: Point| {
            let (dx, dy, outline) = gap(place);
            let form = layout.centre(place).1;
            match outline {
                Outline::Thin if form.width == form.height() => f32::INFINITY,
                Outline::Thin => dx.hypot(dy) * 0.5 - (0.5 - EDGE_REACH) * side * 0.25,
                _ => dx.hypot(dy),
            }
        };
        let place = nearest(&mut near, &remoteness)?;
        let (dx, dy, _) = gap(place);
        let is_on = dx.abs().max(dy.abs()) <= 0.6 * side;
        let shift = layout.view.shift;
        is_on.then(|| layout.lattice.cell(Point::new(place.x << shift, place.y << shift)))
    }

    /// Where the middle of a cell is.
    pub fn middle_of(&self, cell: Point) -> (f64, f64) {
        let (lattice, place) = (self.sketcher.lattice, self.sketcher.lattice.place(cell));
        match &self.last {
            Some((layout, covers))
                if layout.view.shift == 0 && layout.view.places.contains(place) =>
            {
                let ((x, y), _) = layout.centre(place);
                let (across, down) =
                    (f64::from(x) / layout.size.0 as f64, f64::from(y) / layout.size.1 as f64);
                (covers.left + across * covers.width, covers.top + down * covers.height)
            }
            _ => (place.x as f64 + 0.5, (place.y as f64 + 0.5) * pitch(lattice)),
        }
    }

    fn lay_out(&self, viewport: &Viewport, has_marks: bool) -> Layout {
        let view = self.sketcher.view();
        let sized = |side: usize| Layout::sized(&self.sketcher, Some(side.max(1)));
        if let Some((_, scale)) = viewport.camera {
            let side =
                (scale * 2_f64.powi(view.shift.cast_signed())).min(LARGEST_CELL).round() as usize;
            return sized(if has_marks {
                side.min(LARGEST_WHOLE / view.longest_side())
            } else {
                side
            });
        }
        let mut side = viewport.largest_cell.min(LARGEST_CELL) as usize;
        loop {
            let layout = sized(side);
            let share = (viewport.size.0 / layout.size.0 as f64)
                .min(viewport.size.1 / layout.size.1 as f64);
            if share >= 1.0 || side <= 1 {
                return layout;
            }
            side = ((side as f64 * share).ceil() as usize).min(side - 1);
        }
    }

    /// Draws the sprites that are new, and gives each place the slot of its sprite.
    fn drawn(&mut self, mut places: Vec<SpriteId>, layout: &Layout) -> Vec<SpriteId> {
        let is_as_before = self.last.as_ref().is_some_and(|(last, _)| last.forms == layout.forms);
        if !is_as_before || self.sprites.len() > KEPT_PIXELS {
            (self.sprites, self.slots) = Default::default();
        }
        let mut slot_of = |id: SpriteId| {
            let next = self.slots.len() as SpriteId;
            *self.slots.entry(id).or_insert_with(|| {
                self.sprites.extend(self.sketcher.pixels_of(id, &layout.forms).map(opaque));
                next
            })
        };
        let mut recent = (OFF_BOARD, slot_of(OFF_BOARD));
        for id in &mut places {
            if *id != recent.0 {
                recent = (*id, slot_of(*id));
            }
            *id = recent.1;
        }
        places
    }
}

/// The places that a camera sees. A plane has them everywhere, and a board within `all`.
fn in_sight(viewport: &Viewport, lattice: Lattice, all: Bounds, is_plane: bool) -> Option<Bounds> {
    let ((x, y), scale) = viewport.camera?;
    let [across, down] =
        [viewport.size.0, viewport.size.1].map(|size| OVERSCAN * size / scale / 2.0 + 1.0);
    let corner = |sign: f64| {
        let p = Point::new(
            (x + sign * across).floor() as i64,
            ((y + sign * down) / pitch(lattice)).floor() as i64,
        );
        let Bounds { min, max } = if is_plane { Bounds::of_size(1, 1).grown(1 << 62) } else { all };
        Point::new(p.x.max(min.x).min(max.x), p.y.max(min.y).min(max.y))
    };
    Some(Bounds { min: corner(-1.0), max: corner(1.0) })
}

/// The units from one row to the next.
fn pitch(lattice: Lattice) -> f64 {
    if lattice == Lattice::Hex { HEXAGON_PITCH.into() } else { 1.0 }
}

fn rectangle(places: Bounds, lattice: Lattice) -> Rectangle {
    let (min, size) = (places.min, places.size());
    let [top, height] = [min.y, size.y].map(|rows| rows as f64 * pitch(lattice));
    Rectangle { left: min.x as f64, top, width: size.x as f64, height }
}

/// Where a picture lies, margins and all.
fn covered(layout: &Layout) -> Rectangle {
    let (min, cells) = (layout.view.places.min, 2_f64.powi(layout.view.shift.cast_signed()));
    let ((left, top), _) = layout.locate(0, 0);
    let (side, stagger) =
        (layout.forms[0].width as f64, f64::from(layout.lattice.is_staggered(min.y)) / 2.0);
    let rise = (side * pitch(layout.lattice)).round();
    let (across, down) = (cells / side, cells * pitch(layout.lattice) / rise);
    Rectangle {
        left: (min.x as f64 + stagger) * cells - left as f64 * across,
        top: min.y as f64 * cells * pitch(layout.lattice) - top as f64 * down,
        width: layout.size.0 as f64 * across,
        height: layout.size.1 as f64 * down,
    }
}

/// Draws a ring just inside a cell, and tints the rest of it by the share `tint`.
fn outline(layout: &Layout, cell: Point, color: Rgb, tint: f32, pixels: &mut [Pixel]) {
    let (place, view) = (layout.lattice.place(cell), layout.view);
    if view.shift > 0 || !view.places.contains(place) {
        return;
    }
    let inset = place - view.places.min;
    let ((left, top), form) = layout.locate(inset.x as usize, inset.y as usize);
    let (form, width) = (&layout.forms[form], (layout.forms[0].width as f32 / 16.0).max(1.5));
    let half = |size: usize| size as f32 / 2.0;
    for (y, own) in form.rows.iter().enumerate() {
        for x in own.clone() {
            let (dx, dy) = form.offset(x, y);
            let to_box = (dx.abs() - half(form.width)).max(dy.abs() - half(form.height()));
            let share = (0.5 + width + to_box.max(form.distance((dx, dy)))).clamp(tint, 1.0);
            let index = (top + y as isize) * layout.size.0 as isize + left + x as isize;
            if let Some(pixel) = pixels.get_mut(index as usize) {
                *pixel = opaque(Rgb([pixel[0], pixel[1], pixel[2]]).toward(color, share));
            }
        }
    }
}

fn opaque(Rgb([red, green, blue]): Rgb) -> Pixel {
    [red, green, blue, u8::MAX]
}
