//! Breaks the lines that are too long, from the outside in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::layout::{Joint, JointKind, Layout, STEP};
use super::print::Place;
use crate::syntax::Rule;

const LINE_WIDTH: usize = 100;
/// Further in than this, breaking a line would leave hardly anything on each.
const DEEPEST_INDENT: usize = 60;
/// Brackets around less than this are not worth two more lines.
const NARROWEST_BRACKETS: usize = 12;

/// How much a joint is wanted: the least is taken.
type Rank = (bool, JointKind, Reverse<usize>);

/// Breaks each long line at its best joint. Gives whether there was any.
pub(super) fn wrap(layout: &mut Layout, places: &[Place]) -> bool {
    let lines = places.chunk_by(|one, next| one.line == next.line);
    let long_lines: BTreeMap<usize, usize> = lines
        .filter_map(<[Place]>::last)
        .filter(|last| last.end > LINE_WIDTH && last.indent <= DEEPEST_INDENT)
        .map(|last| (last.line, last.end))
        .collect();
    let mut best: BTreeMap<usize, (Rank, &Joint, Vec<usize>)> = BTreeMap::new();
    for joint in &layout.joints {
        for points in joint.points.chunk_by(|&one, &next| places[one].line == places[next].line) {
            let line = places[points[0]].line;
            let Some(&length) = long_lines.get(&line) else { continue };
            let points =
                Vec::from_iter(points.iter().copied().filter(|&it| !layout.tokens[it].starts_line));
            if let Some(rank) = rank(layout, places, joint, &points, length)
                && best.get(&line).is_none_or(|(other, ..)| rank <= *other)
            {
                best.insert(line, (rank, joint, points));
            }
        }
    }
    let breaks = best.into_values().flat_map(|(_, joint, points)| match joint.kind {
        kind if opens(kind) => {
            joint.points.iter().copied().chain(statements(layout, joint)).collect()
        }
        JointKind::SmallItems | JointKind::Sum | JointKind::Product => fill(places, &points),
        _ => points,
    });
    let breaks: Vec<usize> = breaks.collect();
    breaks.iter().for_each(|&point| layout.tokens[point].starts_line = true);
    !breaks.is_empty()
}

/// `points` are those of the `joint` within a line of this `length`. `None` if they are of no use.
fn rank(
    layout: &Layout,
    places: &[Place],
    joint: &Joint,
    points: &[usize],
    length: usize,
) -> Option<Rank> {
    let (&first, kind) = (points.first()?, joint.kind);
    let around = layout.tokens[joint.points[0] - usize::from(opens(kind))].within;
    if around.is_some_and(|open| !layout.tokens[open + 1].starts_line) {
        return None;
    }
    if kind > JointKind::Body && places[first - 1].end > LINE_WIDTH {
        return None;
    }
    let inside = match (kind, points) {
        (JointKind::Brackets, &[start, end]) => places[end].start - places[start].start,
        (JointKind::Brackets, _) => length / 2,
        _ => return Some((false, kind, Reverse(0))),
    };
    (inside >= NARROWEST_BRACKETS).then_some((inside < length / 2, kind, Reverse(inside)))
}

/// Whether a joint's first point comes right after the bracket that it opens.
fn opens(kind: JointKind) -> bool {
    matches!(kind, JointKind::Body | JointKind::Brackets)
}

/// Where each statement or arm begins within the braces that a joint opens.
fn statements(layout: &Layout, joint: &Joint) -> impl Iterator<Item = usize> {
    let is_first = |index: usize, open: usize| {
        let (token, brace) = (&layout.tokens[index], &layout.tokens[open]);
        let holds_statements = brace.rule == Rule::OPEN_BRACE && brace.parent != Rule::colors;
        holds_statements && token.within == Some(open) && token.seam.glue == "; "
    };
    let insides = joint.points.chunks_exact(2).map(|ends| ends[0]..ends[1]);
    insides.flat_map(move |inside| inside.clone().filter(move |&it| is_first(it, inside.start - 1)))
}

/// The `points` of one line at which to break, so that each new line takes as much as fits.
fn fill(places: &[Place], points: &[usize]) -> Vec<usize> {
    let last = points[points.len() - 1];
    let rest = places[last..].iter().take_while(|place| place.line == places[last].line).count();
    let ends = points.iter().skip(1).copied().chain([last + rest]);
    // How far the last break has moved things to the left. A comma may yet follow an item.
    let (mut shift, mut breaks) = (0, vec![]);
    for (&point, end) in points.iter().zip(ends) {
        if places[end - 1].end + 1 > LINE_WIDTH + shift {
            shift = places[point].start.saturating_sub(places[point].indent + STEP);
            breaks.push(point);
        }
    }
    breaks
}
