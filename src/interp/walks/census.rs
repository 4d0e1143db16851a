//! Groups the pieces of a kind that are alike.

use hashbrown::HashMap;

use crate::world::{Pieces, Point};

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
        let mut recent: [Option<(Point, Point, u32)>; RECENT] = [None; RECENT];
        for slot in pieces.slots() {
            let (pos, dir, fields) = (pieces.pos(slot), pieces.dir(slot), pieces.fields(slot));
            let line = &mut recent[pos.x.wrapping_add(pos.y.wrapping_mul(37)) as usize % RECENT];
            let group = match *line {
                Some((at, facing, group)) if at == pos && facing == dir && fields.is_empty() => {
                    group
                }
                _ => {
                    let group = *known.entry((pos, dir, fields)).or_insert_with(|| {
                        groups.push(Group { slot, count: 0 });
                        groups.len() as u32 - 1
                    });
                    *line = Some((pos, dir, group));
                    group
                }
            };
            groups[group as usize].count += 1;
            note(group);
        }
        Census { groups }
    }
}
