//! The tints that lie over cells, whatever they hold: of a cage, a given, and a broken rule.

use hashbrown::{HashMap, HashSet};

use super::{Lattice, Rgb};
use crate::world::{HOLE, Point, Scene};

/// The cells of a broken rule.
pub(super) const FAULT: Rgb = Rgb::hex(0xef2d2d);

/// For cages. None is red, which would look like a fault.
const TINTS: [u32; 5] = [0xf5c518, 0x3b9cf5, 0x35c26b, 0x9a6cf0, 0x8a8f99];

/// The cages of a larger board are not searched for their neighbours, and have no tints.
const SEARCHED_CELLS: u128 = 1 << 16;

pub(super) struct Washes {
    /// For each cage, an index into [`TINTS`].
    tints: HashMap<i64, usize>,
}

impl Washes {
    /// Gives each cage the tint that is rarest among those that touch it.
    pub fn new(Scene { board, marks, .. }: &Scene) -> Washes {
        let (mut order, mut neighbours) = (vec![], HashMap::<i64, HashSet<i64>>::new());
        if marks.cages.is_some() && marks.bounds.area() <= SEARCHED_CELLS {
            let reach = if marks.edges { 2 } else { 1 };
            for p in marks.bounds.points().filter(|&p| marks.cage(p) != HOLE) {
                order.extend((!neighbours.contains_key(&marks.cage(p))).then(|| marks.cage(p)));
                let near =
                    Lattice::of(board).sides().iter().map(|&way| marks.cage(p + way * reach));
                neighbours.entry(marks.cage(p)).or_default().extend(near);
            }
        }
        let mut tints = HashMap::new();
        for cage in order {
            let uses =
                |tint| neighbours[&cage].iter().filter(|it| tints.get(*it) == Some(&tint)).count();
            let rarest = (0..TINTS.len()).min_by_key(|&tint| uses(tint));
            tints.insert(cage, rarest.unwrap_or(0));
        }
        Washes { tints }
    }

    /// What becomes of a colour that fills the cell at `p`.
    pub fn over(&self, scene: &Scene, p: Point, mut color: Rgb) -> Rgb {
        if let Some(&tint) = self.tints.get(&scene.marks.cage(p)) {
            color = color.toward(Rgb::hex(TINTS[tint]), 0.25);
        }
        if scene.givens.as_ref().is_some_and(|givens| givens.is_given_value(p)) {
            color = color.toward(color.ink(), if color.is_light() { 0.08 } else { 0.12 });
        }
        if scene.annotations.faulted.contains(&p) { color.toward(FAULT, 0.4) } else { color }
    }
}
