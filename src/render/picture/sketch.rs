//! A *sketch* is a scene reduced to one sprite for each place of a [`View`]: all that a picture
//! needs of it, in bounded memory.

use hashbrown::HashMap;

use super::form::Form;
use super::sprite::Sprite;
use super::view::View;
use crate::ir::Program;
use crate::render::extent::{hex_extent, places_of_halves};
use crate::render::lattice::read_places;
use crate::render::silhouette::Silhouette;
use crate::render::stock::Stock;
use crate::render::theme::Paint;
use crate::render::{Lattice, Rgb, Theme, extent, printable, union, widened};
use crate::source::pace::{STEP, pace};
use crate::world::{Bounds, Grid, HOLE, Marks, Point, Scene};

/// A board with a longer side is too fine for letters.
pub(super) const LONGEST_LETTERED: usize = 150;

/// Past this many different sprites, new ones lose their labels, so that ids do not run out.
const MOST_LABELLED: usize = 50_000;

/// The most chars of a note.
const LONGEST_NOTE: usize = 8;

/// A plane with more live cells than this is sampled.
const MOST_VISITED: u128 = 1 << 28;
/// How many cells of each place are then read.
const SAMPLED: usize = 32;

/// An index into [`Sketcher::sprites`]. Where places merge, the greatest id shows.
pub(super) type SpriteId = u16;

pub(super) const OFF_BOARD: SpriteId = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sketch {
    pub view: View,
    /// In reading order.
    pub sprites: Vec<SpriteId>,
    /// What lies beyond the view.
    pub surround: SpriteId,
}

impl Sketch {
    /// The sprites of a view that takes this one in.
    pub fn seen_in(self, view: View) -> Vec<SpriteId> {
        if view == self.view {
            return self.sprites;
        }
        let mut sprites = vec![self.surround; view.area()];
        if view.shift == self.view.shift {
            let (corner, width) = (self.view.places.min, self.view.places.width());
            let (inset, across) = (corner - view.places.min, view.places.width());
            // The one place of an empty sketch may lie anywhere.
            if union(view.places, self.view.places) == view.places {
                for (y, row) in (inset.y as usize..).zip(self.sprites.chunks(width)) {
                    sprites[y * across + inset.x as usize..][..width].copy_from_slice(row);
                }
            }
            return sprites;
        }
        let places = self.view.corners().zip(self.sprites).filter(|&(_, id)| id != self.surround);
        for (index, id) in places.filter_map(|(cell, id)| Some((view.index_of(cell)?, id))) {
            let shown = &mut sprites[index];
            *shown = if *shown == self.surround { id } else { id.max(*shown) };
        }
        sprites
    }
}

/// Sketches the scenes of one run, and keeps the sprites that they use.
///
/// It meets values in reading order whichever store a board is in, so both engines give the same
/// colours and ids.
pub(super) struct Sketcher {
    theme: Theme,
    pub sprites: Vec<Sprite>,
    /// Its marks are those of the picture.
    pub first: Scene,
    /// That of the last scene.
    pub lattice: Lattice,
    /// Around all the places that were sketched.
    seen: Bounds,
    /// The same in half cells, for as long as every board has been of hexagons, and no plane.
    seen_halves: Option<Bounds>,
    has_plane: bool,
    /// The places to sketch, if not all of a scene's.
    frame: Option<Bounds>,
    ids: HashMap<Sprite, SpriteId>,
}

impl Sketcher {
    pub fn new(program: &Program, first: &Scene) -> Sketcher {
        let mut sketcher = Sketcher {
            theme: Theme::new(program, first),
            sprites: vec![],
            first: first.clone(),
            lattice: Lattice::of(&first.board),
            seen: Bounds::EMPTY,
            seen_halves: Some(Bounds::EMPTY),
            has_plane: false,
            frame: None,
            ids: HashMap::new(),
        };
        sketcher.id_of(Sprite::default());
        sketcher
    }

    pub fn stock(&self) -> Stock {
        self.theme.stock
    }

    /// The one view that shows every sketch so far. A plane has no edge, so some ground shows around it.
    pub fn view(&self) -> View {
        View::of(if self.has_plane && self.frame.is_none() {
            widened(self.seen, 1)
        } else {
            self.seen
        })
    }

    /// By how many half cells the picture reaches further right than the even rows of the view do,
    /// at its left end and at its right.
    pub fn overhangs(&self) -> [isize; 2] {
        match self.seen_halves.filter(|it| !it.is_empty() && self.view().shift == 0) {
            Some(Bounds { min, max }) => [-(min.x & 1) as isize, (max.x & 1) as isize],
            None => [0, (self.lattice == Lattice::Hex).into()],
        }
    }

    /// `None` if the picture is too fine for them, or has turned into one that they do not suit.
    pub fn marks(&self) -> Option<&Marks> {
        let is_legible = self.frame.is_none()
            && self.view().longest_side() <= LONGEST_LETTERED
            && self.view().shift == 0;
        (is_legible && self.lattice == Lattice::of(&self.first.board)).then_some(&*self.first.marks)
    }

    /// The pixels of each sprite so far, one after another, and each in all these forms.
    pub fn pixels(&self, forms: &[Form]) -> Vec<Rgb> {
        let area: usize = forms.iter().map(Form::area).sum();
        pace(self.sprites.len() * area * size_of::<Rgb>());
        let mut pixels = Vec::with_capacity(self.sprites.len() * area);
        for sprite in &self.sprites {
            pace(area * STEP);
            pixels.extend(forms.iter().flat_map(|form| sprite.pixels(form, self.theme.stock)));
        }
        pixels
    }

    pub fn sketch(&mut self, scene: &Scene) -> Sketch {
        let halves = (scene.board.is_hex() && self.frame.is_none()).then(|| hex_extent(scene));
        let places = halves.map(places_of_halves).or(self.frame).unwrap_or_else(|| extent(scene));
        self.lattice = Lattice::of(&scene.board);
        self.seen = union(self.seen, places);
        self.has_plane |= scene.board.background().is_some();
        let both = self.seen_halves.zip(halves).filter(|_| !self.has_plane);
        self.seen_halves = both.map(|(seen, halves)| union(seen, halves));
        let view = View::of(places);
        let background = scene.board.background().map(|cell| self.theme.cell(cell));
        let surround = self.id_of(Sprite { cell: background, ..Sprite::default() });
        let mut sprites = match view.shift {
            0 => self.cell_by_cell(scene, view),
            _ => self.reduced(&scene.board, view),
        };
        // The view of a hex board may reach half a cell further than the picture does.
        let is_seen = |p| halves.is_none_or(|halves| halves.contains(Lattice::Hex.in_halves(p)));
        for figure in scene.figures.iter().filter(|figure| is_seen(figure.pos)) {
            if let Some(index) = view.index_of(self.lattice.place(figure.pos)) {
                let under = self.sprites[usize::from(sprites[index])].clone();
                let figure = Some(self.theme.figure(figure, self.lattice));
                sprites[index] = self.id_of(Sprite { figure, ..under });
            }
        }
        Sketch { view, sprites, surround }
    }

    fn cell_by_cell(&mut self, scene: &Scene, view: View) -> Vec<SpriteId> {
        let cells = cells_in(&scene.board, view);
        let looks_around = self.theme.joins_letters || scene.is_pencil_puzzle();
        if view.longest_side() <= LONGEST_LETTERED && looks_around {
            let sprite = |(place, cell)| {
                let sprite = self.marked_sprite(scene, self.lattice.cell(place), cell, view);
                self.id_of(sprite)
            };
            return view.corners().zip(cells).map(sprite).collect();
        }
        let mut recent = [(HOLE, OFF_BOARD); 256];
        let sprite = |cell: i64| {
            let known = &mut recent[usize::from(cell as u8)];
            if known.0 != cell {
                let paint = (cell != HOLE).then(|| self.theme.cell(cell));
                *known = (cell, self.id_of(self.sprite_of(cell, paint, view)));
            }
            known.1
        };
        cells.into_iter().map(sprite).collect()
    }

    /// Each place takes the colour of its greatest value, the stronger the fuller it is. One live
    /// cell is enough to show.
    fn reduced(&mut self, board: &Grid, view: View) -> Vec<SpriteId> {
        pace(view.area() * size_of::<(i64, u64)>());
        let ((empty, ground), lattice) = (self.theme.ground, self.lattice);
        let mut tallies = vec![(board.background().unwrap_or(HOLE), 0u64); view.area()];
        let mut tally = |p: Point, cell: i64| {
            let Some((greatest, count)) = view.index_of(p).map(|index| &mut tallies[index]) else {
                return;
            };
            if cell != empty {
                *greatest = if *count == 0 { cell } else { cell.max(*greatest) };
                *count += 1;
            } else if *count == 0 {
                *greatest = cell;
            }
        };
        let mut cells_read = (1u128 << view.shift).pow(2);
        if board.live_count() <= MOST_VISITED {
            board.for_each_live(|p, cell| tally(lattice.place(p), cell));
        } else {
            let mut row = vec![0; SAMPLED.min(1 << view.shift.min(16))];
            cells_read = row.len() as u128;
            for corner in view.corners() {
                read_places(board, corner, &mut row);
                row.iter().for_each(|&cell| tally(corner, cell));
            }
        }
        let mut known: HashMap<_, _> = [((HOLE, 0), OFF_BOARD)].into();
        let mut sprite = |cell: i64, quarters: u8| {
            let color = self.theme.cell(cell).color;
            let color = ground.toward(color, 0.4 + 0.15 * f32::from(quarters));
            let cell = Some(Paint { shape: Silhouette::Block, color });
            self.id_of(Sprite { cell, ..Sprite::default() })
        };
        let shaded = |(cell, count): (i64, u64)| {
            let quarters = (4 * u128::from(count)).div_ceil(cells_read) as u8;
            *known.entry((cell, quarters)).or_insert_with(|| sprite(cell, quarters))
        };
        tallies.into_iter().map(shaded).collect()
    }

    /// The sprite of the cell at `p`, with all that depends on its place.
    fn marked_sprite(&mut self, scene: &Scene, p: Point, value: i64, view: View) -> Sprite {
        let (paint, marks) = (self.theme.cell_at(scene, p, value), &scene.marks);
        let plain = self.sprite_of(value, paint, view);
        let text = |text: Option<&String>| paint.and(text).map(|it| printable(it, LONGEST_NOTE));
        let is_caged = marks.cage(p) != HOLE && !marks.edges && self.lattice == Lattice::Square;
        let ground = self.theme.washed(scene, p, self.theme.ground.1);
        Sprite {
            label: text(marks.clues.get(&p)).unwrap_or(plain.label),
            note: text(marks.labels.get(&p)).unwrap_or_default(),
            ground: (ground != self.theme.ground.1).then_some(ground),
            pen: self.theme.pen_at(scene, p, value),
            cage: is_caged.then(|| Point::COMPASS.map(|(way, _)| !marks.fences(p, p + way))),
            ..plain
        }
    }

    fn sprite_of(&self, value: i64, cell: Option<Paint>, view: View) -> Sprite {
        let mut label = String::new();
        if view.longest_side() <= LONGEST_LETTERED && self.theme.is_labelled(value) {
            self.theme.spell(value, &mut label);
        }
        Sprite { cell, label, ..Sprite::default() }
    }

    fn id_of(&mut self, sprite: Sprite) -> SpriteId {
        if let Some(&id) = self.ids.get(&sprite) {
            return id;
        }
        if self.sprites.len() >= MOST_LABELLED && sprite.label.len() + sprite.note.len() > 0 {
            return self.id_of(Sprite { label: String::new(), note: String::new(), ..sprite });
        }
        let Ok(id) = SpriteId::try_from(self.sprites.len()) else { return SpriteId::MAX };
        self.sprites.push(sprite.clone());
        self.ids.insert(sprite, id);
        id
    }
}

#[cfg(feature = "web")]
impl Sketcher {
    /// Forgets which places were sketched, and from now on sketches only these, if there are any.
    pub fn frame(&mut self, places: Option<Bounds>) {
        (self.frame, self.has_plane) = (places, false);
        (self.seen, self.seen_halves) = (Bounds::EMPTY, Some(Bounds::EMPTY));
    }

    /// As [`Sketcher::pixels`], for one sprite.
    pub fn pixels_of(&self, id: SpriteId, forms: &[Form]) -> impl Iterator<Item = Rgb> {
        let sprite = &self.sprites[usize::from(id)];
        forms.iter().flat_map(|form| sprite.pixels(form, self.theme.stock))
    }
}

/// The values of a view that has one cell a place.
fn cells_in(board: &Grid, view: View) -> Vec<i64> {
    let mut cells = vec![board.background().unwrap_or(HOLE); view.area()];
    if board.background().is_some() {
        let index_of = |p| view.index_of(Lattice::of(board).place(p));
        board.for_each_live(|p, cell| index_of(p).into_iter().for_each(|at| cells[at] = cell));
        return cells;
    }
    let Bounds { min, max } = view.places;
    for (y, row) in (min.y..=max.y).zip(cells.chunks_mut(view.places.width())) {
        read_places(board, Point::new(min.x, y), row);
    }
    cells
}
