//! Groups the pieces of a kind that are alike, so that the work is done once for each group.

use hashbrown::HashMap;

use crate::ir::{FunctionId, KindId};
use crate::source::Result;
use crate::vm::{Action, Outcome, Probe, Served};
use crate::world::Pieces;

/// The size of the table of recent groups, which spares most pieces the hashing.
const RECENT: usize = 256;

pub(super) struct Group {
    /// The slot of one member.
    pub slot: u32,
    pub count: usize,
}

/// Gives the groups, and tells `note` the group of each piece, in the order of their slots.
#[inline]
pub(super) fn groups(pieces: &Pieces, mut note: impl FnMut(u32)) -> Vec<Group> {
    let (mut groups, mut known) = (Vec::<Group>::new(), HashMap::new());
    let mut group_of = |groups: &mut Vec<Group>, slot: u32| {
        let state = (pieces.pos(slot), pieces.dir(slot), pieces.fields(slot));
        *known.entry(state).or_insert_with(|| {
            groups.push(Group { slot, count: 0 });
            groups.len() as u32 - 1
        })
    };
    let mut enter = |groups: &mut [Group], group: u32| {
        groups[group as usize].count += 1;
        note(group);
    };
    let Some(places @ [first, ..]) = pieces.plain_places() else {
        for slot in pieces.slots() {
            let group = group_of(&mut groups, slot);
            enter(&mut groups, group);
        }
        return groups;
    };
    let mut recent = [(*first, group_of(&mut groups, 0)); RECENT];
    for (slot, &pos) in (0..).zip(places) {
        let line = &mut recent[pos.x.wrapping_add(pos.y.wrapping_mul(37)) as usize % RECENT];
        if line.0 != pos {
            *line = (pos, group_of(&mut groups, slot));
        }
        enter(&mut groups, line.1);
    }
    groups
}

/// Computes a `score` in which each piece of a kind scores for itself, by one call for each group.
pub(super) fn score(vm: &mut dyn Probe, score: FunctionId, kind: KindId) -> Result<Served> {
    const MANY_PIECES: usize = 64;
    let pieces = vm.world().pieces(kind);
    let groups = (pieces.len() >= MANY_PIECES).then(|| groups(pieces, |_| {}));
    let Some(groups) = groups.filter(|it| it.len() * 2 <= pieces.len()) else {
        return Ok(Served::NOT);
    };
    let mut total = 0_i128;
    for group in groups {
        match vm.observe(Action::Call(score, &[]), Some((kind, group.slot))).0 {
            Ok(Outcome::Gave(each)) => total += i128::from(each) * group.count as i128,
            Err(error) if !error.is_the_programs() => return Err(error),
            _ => return Ok(Served::NOT),
        }
    }
    Ok(total.try_into().map_or(Served::NOT, Served::Wholly))
}
