//! Groups the pieces of a kind that are alike.

use hashbrown::HashMap;

use crate::world::Pieces;

/// The size of the table of recent groups, which spares most pieces the hashing.
const RECENT: usize = 256;

pub(super) struct Census {
    pub groups: Vec<Group>,
}

pub(super) struct Group {
    /// Of one member.
    pub slot: u32,
    pub count: usize,
}

impl Census {
    /// Tells `note` the group of each piece, in the order of their slots.
    #[inline]
    pub fn take(pieces: &Pieces, mut note: impl FnMut(u32)) -> Census {
        let (mut groups, mut known) = (Vec::<Group>::new(), HashMap::new());
        let mut group_of = |groups: &mut Vec<Group>, slot: u32| {
            *known.entry((pieces.pos(slot), pieces.dir(slot), pieces.fields(slot))).or_insert_with(
                || {
                    groups.push(Group { slot, count: 0 });
                    groups.len() as u32 - 1
                },
            )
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
            return Census { groups };
        };
        let mut recent = [(*first, group_of(&mut groups, 0)); RECENT];
        for (slot, &pos) in (0..).zip(places) {
            let line = &mut recent[pos.x.wrapping_add(pos.y.wrapping_mul(37)) as usize % RECENT];
            if line.0 != pos {
                *line = (pos, group_of(&mut groups, slot));
            }
            enter(&mut groups, line.1);
        }
        Census { groups }
    }
}
