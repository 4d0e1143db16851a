//! `congruent`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Algebra, Flow, Item};
use crate::logic::circuit::Bit;
use crate::world::Point;

/// The points that a shape may have.
type Shape = BTreeMap<Point, Bit>;

impl Algebra {
    pub fn congruent(&mut self, a: &[Item], b: &[Item]) -> Flow<Bit> {
        let (a, b) = (self.shape(a)?, self.shape(b)?);
        self.spend(a.len().saturating_mul(b.len()).saturating_mul(8))?;
        let is_known = |shape: &Shape| shape.values().all(|&bit| bit == Bit::TRUE);
        match (is_known(&a), is_known(&b)) {
            _ if a.is_empty() || b.is_empty() => {
                Ok(!self.circuit.any(a.values().chain(b.values()).copied()))
            }
            (_, true) => Ok(self.is_a_placement(&a, &b)),
            (true, _) => Ok(self.is_a_placement(&b, &a)),
            _ => self.coincide(&a, &b),
        }
    }

    fn shape(&mut self, points: &[Item]) -> Flow<Shape> {
        Ok(self.entries_of(points)?.into_iter().map(|(p, it)| (p.point(), it.is_there)).collect())
    }

    /// Exactly one way to lay `piece` lies within `shape`, and it covers all of it.
    fn is_a_placement(&mut self, shape: &Shape, piece: &Shape) -> Bit {
        let mut covering: BTreeMap<Point, Vec<Bit>> = BTreeMap::new();
        let mut placements = vec![];
        for image in images(piece) {
            for &corner in shape.keys() {
                let cells = image.keys().map(|&offset| shape.get(&(corner + offset)).copied());
                let Some(cells) = cells.collect::<Option<Vec<_>>>() else { continue };
                let is_laid = self.circuit.all(cells);
                image.keys().for_each(|&it| covering.entry(corner + it).or_default().push(is_laid));
                placements.push(is_laid);
            }
        }
        let mut conditions =
            vec![self.circuit.any(placements.clone()), self.circuit.at_most_one(placements)];
        for (p, &is_there) in shape {
            let covers = covering.remove(p).unwrap_or_default();
            conditions.push(self.circuit.any(covers.into_iter().chain([!is_there])));
        }
        self.circuit.all(conditions)
    }

    /// Some image of `b`, moved, has the same points as `a`.
    fn coincide(&mut self, a: &Shape, b: &Shape) -> Flow<Bit> {
        let mut ways = vec![];
        for image in images(b) {
            let shifts = a.keys().flat_map(|&p| image.keys().map(move |&q| p - q));
            for shift in shifts.collect::<BTreeSet<_>>() {
                let has = |shape: &Shape, p| shape.get(&p).copied().unwrap_or(Bit::FALSE);
                let points = a.keys().copied().chain(image.keys().map(|&q| q + shift));
                ways.push(self.every(points, |this, p| {
                    Ok(this.circuit.same(has(a, p), has(&image, p - shift)))
                })?);
            }
        }
        Ok(self.circuit.any(ways))
    }
}

/// Its different turns and flips, each moved so that its least point is `(0, 0)`.
fn images(shape: &Shape) -> BTreeSet<Shape> {
    let image = |(flip, turn): (i64, i64)| {
        let turned = |p: &Point| Point::new(p.x.wrapping_mul(flip), p.y).turned(turn);
        let least = shape.keys().map(turned).min().unwrap_or_default();
        shape.iter().map(|(p, &bit)| (turned(p) - least, bit)).collect()
    };
    [1, -1].into_iter().flat_map(|flip| (0..4).map(move |turn| (flip, turn))).map(image).collect()
}
