//! Shows one position after another in a terminal, and keeps the action in sight.

use super::{Allowance, Highlights, Room, Window};
use crate::ir::Program;
use crate::render::{Lattice, Theme, extent, middle, union, widened};
use crate::world::{Bounds, Point, Scene};

/// A board with more cells is not searched for what has changed.
const COMPARED_CELLS: u128 = 1 << 20;

/// The least room around what is on a plane.
const PLANE_MARGIN: i64 = 8;

pub(crate) struct Camera {
    theme: Theme,
    allowance: Allowance,
    /// The places that can be scrolled to. On a plane they only grow, and in leaps, so the picture
    /// holds still.
    whole: Bounds,
    window: Option<Window>,
    /// What was shown last.
    scene: Scene,
    cursor: Option<Point>,
    /// The user has chosen where to look, and only a piece that moves takes the view away.
    is_panned: bool,
}

impl Camera {
    pub fn new(program: &Program, first: &Scene) -> Camera {
        let (theme, scene) = (Theme::new(program, first), first.clone());
        Camera {
            theme,
            allowance: Allowance::of(first),
            whole: Bounds::EMPTY,
            window: None,
            scene,
            cursor: None,
            is_panned: false,
        }
    }

    /// The lines that show `scene`, and the columns that they take.
    pub fn lines(
        &mut self,
        scene: &Scene,
        room: Room,
        highlights: Highlights,
    ) -> (Vec<String>, usize) {
        self.take_in(scene);
        let cursor = highlights.chosen.first().copied();
        let is_resized = self.window.as_ref().is_none_or(|window| window.room != room);
        let focus = match cursor {
            Some(_) if is_resized || cursor != self.cursor => cursor,
            _ if is_resized => None,
            _ => self.action(scene),
        };
        // In a new room it looks afresh for what matters, unless nothing stands out.
        let before = self.window.as_ref().filter(|_| !is_resized || scene.figures.is_empty());
        let focus = focus.map(|cell| Lattice::of(&scene.board).place(cell));
        let window =
            Window::fit(&self.theme, scene, &self.allowance, self.whole, room, focus, before);
        let drawn = (window.lines(&mut self.theme, scene, highlights), window.width());
        (self.window, self.scene, self.cursor) = (Some(window), scene.clone(), cursor);
        drawn
    }

    /// Scrolls a quarter of the window that way.
    pub fn pan(&mut self, way: Point) {
        self.is_panned = true;
        if let Some(shown) = self.window.as_mut().map(|window| &mut window.plan.shown) {
            let along =
                |at: i64, way: i64, size: usize| at.saturating_add(way * size.div_ceil(4) as i64);
            let (x, y) = (shown.min.x, shown.min.y);
            let min = Point::new(along(x, way.x, shown.width()), along(y, way.y, shown.height()));
            *shown = Bounds { min, max: shown.max + (min - shown.min) };
        }
    }

    /// The box around the cells that were drawn.
    pub fn shown(&self) -> Bounds {
        self.window.as_ref().map_or(Bounds::EMPTY, |window| window.cells(&self.scene))
    }

    /// The cell that was drawn so far from the corner of the lines.
    pub fn cell_at(&self, column: usize, row: usize) -> Option<Point> {
        self.window.as_ref()?.cell_at(column, row).filter(|&cell| self.shown().contains(cell))
    }

    /// Says which part shows, unless all of it does.
    pub fn left_out(&self) -> Option<String> {
        let (window, all) = (self.window.as_ref()?, extent(&self.scene));
        let shown = window.plan.shown;
        window.left_out(&self.scene, all).filter(|_| union(shown, all) != shown)
    }

    fn take_in(&mut self, scene: &Scene) {
        if scene.marks != self.scene.marks {
            self.allowance = Allowance::of(scene);
        }
        let all = extent(scene);
        if scene.board.background().is_none() {
            self.whole = all;
        } else if self.whole.is_empty() || union(self.whole, all) != self.whole {
            let margin = (all.width().max(all.height()) / 8) as i64 + PLANE_MARGIN;
            self.whole = union(self.whole, widened(all, margin));
        }
    }

    /// A piece of the first kind that has moved, or else the middle of the cells that have changed.
    /// Changes that are too far apart to show together are followed only if none is in sight.
    fn action(&self, scene: &Scene) -> Option<Point> {
        let (shown, lattice) = (self.window.as_ref()?.plan.shown, Lattice::of(&scene.board));
        let is_shown = |cell: Point| shown.contains(lattice.place(cell));
        if shown == self.whole {
            return None;
        }
        let moved = scene.figures.iter().filter(|&now| self.scene.figure_at(now.pos) != Some(now));
        if let Some(figure) = moved.min_by_key(|figure| (figure.kind, !is_shown(figure.pos))) {
            return Some(figure.pos);
        }
        let changed = if self.is_panned { vec![] } else { self.changed_cells(scene) };
        let around = changed.iter().copied().fold(Bounds::EMPTY, Bounds::including);
        if (1..=shown.width() / 2).contains(&around.width())
            && around.height() <= shown.height() / 2
        {
            return Some(middle(around));
        }
        let is_in_sight = changed.iter().any(|&p| is_shown(p));
        changed.into_iter().min_by_key(|p| p.reading_order()).filter(|_| !is_in_sight)
    }

    /// The cells that differ from what was shown last. On a plane, only those that are now live.
    fn changed_cells(&self, scene: &Scene) -> Vec<Point> {
        let mut changed = vec![];
        if scene.board.live_count() <= COMPARED_CELLS {
            let (before, now) = (&self.scene.board, &scene.board);
            now.for_each_live(|p, cell| changed.extend((before.get(p) != cell).then_some(p)));
        }
        changed
    }
}
