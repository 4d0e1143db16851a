//! Patterns that fit a plane's background. They cannot be tried everywhere, so they are tried once
//! far from everything, and then wherever they would read something else than they did there.

use super::scan::piece_places;
use super::shape::offset;
use super::{ArmCode, Shape, Ways};
use crate::ir::Occupant;
use crate::source::{Diagnostic, Result, limits};
use crate::vm::Machine;
use crate::world::{Bounds, Point};

/// From a plane's bounds to a place that is surely background.
const FAR: Point = Point::new(1_000_003, 1_000_033);
/// A guard that hands the whole board to a built-in is tried this far beyond the bounds.
const MARGIN: Point = Point::new(16, 16);

/// A try on pure background, while its guards are running.
pub(super) struct Trial {
    at: Point,
    first_read: usize,
}

impl Machine<'_> {
    fn bounds_with_pieces(&self) -> Bounds {
        piece_places(&self.world).fold(self.world.board().bounds(), Bounds::including)
    }

    /// Offers the matches on pure background, none of which may be taken, and notes what they read.
    pub(super) fn try_on_background(
        &mut self,
        arm: &ArmCode,
        shape: &Shape,
        ways: &[Point],
    ) -> Result<()> {
        if let Ways::FromMatch = arm.ways {
            return self.scan_heads_near_life(arm, shape);
        }
        let trial =
            Trial { at: self.bounds_with_pieces().max + FAR, first_read: self.reads.begin() };
        self.reads.everything = false;
        self.scan_places(shape, ways, &[trial.at])?;
        self.matchings.top().trial = Some(trial);
        Ok(())
    }

    pub(super) fn scan_after_trial(&mut self, arm: &ArmCode, trial: Trial) -> Result<()> {
        let is_near = |offset: &Point| {
            offset.x.unsigned_abs().max(offset.y.unsigned_abs()) < FAR.x as u64 / 2
        };
        let read = self.reads.end(trial.first_read).iter().map(|&p| p - trial.at);
        let offsets = read.filter(is_near).chain([Point::ZERO]).collect();
        let bounds = self.bounds_with_pieces();
        let swept = match std::mem::replace(&mut self.reads.everything, true) {
            true if !bounds.is_empty() => {
                Bounds { min: bounds.min - MARGIN, max: bounds.max + MARGIN }
            }
            _ => Bounds::EMPTY,
        };
        let places = self.places_near_life(offsets, swept)?;
        let matching = self.matchings.top();
        matching.found.clear();
        matching.next = 0;
        let shape = matching.shape.clone();
        self.scan_places(&shape, &self.ways_of(arm), &places)
    }

    /// Where the way comes from the match, a later element has to fix the place, for any direction
    /// of the compass.
    fn scan_heads_near_life(&mut self, arm: &ArmCode, head: &Shape) -> Result<()> {
        let (whole, background) = (self.shape_of(arm), self.world.board().background());
        let anchor = whole.elements[..whole.fixed].iter().find(|element| {
            matches!(element.occupant, Occupant::Piece(_))
                || background.is_some_and(|cell| !element.test.passes(cell))
        });
        let step = anchor.ok_or_else(|| fires_on_background(arm))?.step;
        let offsets = Point::COMPASS.iter().map(|&(way, _)| offset(step, way)).chain([Point::ZERO]);
        let places = self.places_near_life(offsets.collect(), Bounds::EMPTY)?;
        self.scan_places(head, &[Point::EAST], &places)
    }

    /// Refuses a way along which [`Self::scan_heads_near_life`] would have missed matches.
    pub(super) fn check_way_from(&self, head: Point, shape: &Shape, way: Point) -> Result<()> {
        let board = self.world.board();
        let is_anchored = shape.pieces.first().is_some_and(|piece| piece.0 == 0);
        if board.background() != Some(board.get(head))
            || is_anchored
            || way.direction_name().is_some()
        {
            return Ok(());
        }
        let message = format!(
            "from a plane's background, `along` must give a direction of the compass, not {way}"
        );
        Err(Diagnostic::run(message))
    }

    /// In reading order: each place from which an offset leads to a live cell or a piece, and `more`.
    fn places_near_life(&self, mut offsets: Vec<Point>, more: Bounds) -> Result<Vec<Point>> {
        offsets.sort_unstable();
        offsets.dedup();
        let board = self.world.board();
        let count = (board.live_count() * offsets.len() as u128).saturating_add(more.area());
        limits::LIST_LENGTH.check(count, "matching this plane")?;
        let mut places: Vec<_> = more.points().collect();
        let mut surround = |p: Point| places.extend(offsets.iter().map(|&offset| p - offset));
        board.for_each_live(|p, _| surround(p));
        piece_places(&self.world).for_each(surround);
        places.sort_unstable_by_key(|p| p.reading_order());
        places.dedup();
        Ok(places)
    }
}

#[cold]
pub(super) fn fires_on_background(arm: &ArmCode) -> Diagnostic {
    Diagnostic::run("this matches the plane's background, and so in endlessly many places")
        .at(arm.span)
        .with_help("ask for a cell that is not background, or fix the place with `at` or a piece")
}
