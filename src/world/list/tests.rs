//! Lists that are changed in place, against a plain vector.

use std::hash::BuildHasher;
use std::rc::Rc;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::{IntRange, List, Part};
use crate::world::{Edit, Point, Value};

fn any_item(rng: &mut Rng, sort: u64) -> Value {
    match sort % 3 {
        0 => rng.i64(..).into(),
        1 => Point::new(rng.i64(..), 7).into(),
        _ => rng.u32(..).to_string().into(),
    }
}

/// Mostly what programs write: a change at an end or in the middle, or a turn.
fn any_parts(rng: &mut Rng, len: usize, sort: u64) -> Vec<Part> {
    let (cut, few) = (rng.usize(..=len), rng.usize(..=len.min(2)));
    let mut new = Rng::with_seed(rng.u64(..));
    let mut new =
        || Part::New(Rc::new((0..new.usize(..4)).map(|_| any_item(&mut new, sort)).collect()));
    match rng.u8(..6) {
        0 => vec![new(), Part::Kept(0..len)],
        1 => vec![Part::Kept(few..len), new()],
        2 => vec![Part::Kept(0..cut), new(), Part::Kept((cut + few).min(len)..len)],
        3 => vec![Part::Kept(len - few..len), Part::Kept(0..len - few)],
        4 => vec![new(), Part::Kept(few..len), new(), Part::Kept(0..few), new()],
        _ => {
            let overlap = cut.saturating_sub(few);
            vec![Part::Kept(0..cut), Part::Kept(overlap..len), Part::Kept(cut..cut), new()]
        }
    }
}

fn assert_holds(list: &Value, plain: &[Value]) {
    let plain: List = plain.iter().cloned().collect();
    assert_eq!((list.list().points(), list.list().values()), (plain.points(), plain.values()));
    let (plain, hash) = (Value::from(plain), |it| FixedState::default().hash_one(it));
    assert!(*list == plain && hash(list) == hash(&plain));
}

#[test]
fn a_list_that_is_changed_in_place_agrees_with_a_vector() {
    let (mut rests, mut undone_in_place) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let mut plain: Vec<_> = (0..seed * 12).map(|_| any_item(&mut rng, seed)).collect();
        let mut list = Value::from(plain.iter().cloned().collect::<List>());
        for _ in 0..300 {
            let (item, len) = (any_item(&mut rng, seed), plain.len());
            match rng.u8(..10) {
                0 => {
                    list.list_to_grow(1).push(item.clone()).unwrap();
                    plain.push(item);
                }
                1 => assert_eq!(list.list_mut().pop(), plain.pop()),
                2 if len > 0 => {
                    let index = rng.usize(..len);
                    Edit::Set(item.clone()).apply(&mut list, &[index.into()]).unwrap();
                    assert_eq!(list.list().position(&item), Some(index));
                    plain[index] = item;
                }
                3..6 => {
                    let start = rng.usize(..=len.min(3));
                    let end = (len - usize::from(len > 0 && rng.u8(..4) == 0)).max(start);
                    list.cut(IntRange::new(start as i64, end as i64, false)).unwrap();
                    plain = plain[start..end].to_vec();
                }
                _ => {
                    let parts = any_parts(&mut rng, len, seed);
                    let items = |part: &Part| match part {
                        Part::Kept(range) => plain[range.clone()].to_vec(),
                        Part::New(new) => new.iter().collect(),
                    };
                    let rebuilt: Vec<_> = parts.iter().flat_map(items).collect();
                    let inverse = Edit::Rebuild(parts).apply(&mut list, &[]).unwrap().unwrap();
                    assert_holds(&list, &rebuilt);
                    if rng.u8(..4) == 0 {
                        undone_in_place += usize::from(matches!(inverse, Edit::Rebuild(_)));
                        inverse.undo(&mut list, &[]);
                    } else {
                        plain = rebuilt;
                    }
                }
            }
            assert_holds(&list, &plain);
            rests += usize::from(matches!(list.list(), List::Rest(_)));
        }
    }
    assert!(rests > 1000 && undone_in_place > 300, "{rests} {undone_in_place}");
}
