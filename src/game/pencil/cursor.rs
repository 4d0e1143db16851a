//! Where the arrow keys take the cursor of a logic puzzle.

use super::form::Form;
use crate::game::hand::stepped;
use crate::world::{Point, Scene};

pub(super) struct Cursor {
    pub at: Point,
    /// The last way that it went across, and down. On an edge, that tells which end is in front.
    heading: Point,
}

impl Cursor {
    pub fn new(form: &Form) -> Cursor {
        Cursor { at: form.cells().next().unwrap_or(Point::ZERO), heading: Point::new(-1, -1) }
    }

    pub fn step(&mut self, way: Point, is_arrow: bool, form: &Form, scene: &Scene) {
        if !scene.marks.edges {
            return self.at = stepped(self.at, way, is_arrow, &scene.board);
        }
        let is_edge = |p: Point| scene.marks.is_edge(p);
        let (fills_cells, at) = (form.cells().any(|p| !is_edge(p)), self.at);
        let is_stop = |&p: &Point| form.fill_at(p).is_some() || fills_cells && !is_edge(p);
        let ahead = (1..).map(|steps| at + way * steps).take_while(|&p| scene.bounds().contains(p));
        // Where only edges are filled, the cursor traces them as a pen would: it turns the corner
        // that it was heading for.
        let front =
            if way.x == 0 { Point::new(self.heading.x, 0) } else { Point::new(0, self.heading.y) };
        let is_across = scene.marks.is_thin(if way.x == 0 { at.y } else { at.x });
        let turns = [front, front * -1].map(|end| at + end + way);
        let turns = turns.into_iter().filter(|_| is_across && !fills_cells);
        self.at = turns.chain(ahead).find(is_stop).unwrap_or(at);
        self.heading = if way.x == 0 {
            Point::new(self.heading.x, way.y)
        } else {
            Point::new(way.x, self.heading.y)
        };
    }
}
