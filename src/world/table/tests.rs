//! Tables and packed tuples, each against the plainest way to hold the same.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::{Keys, Map, Set};
use crate::ir::Operator;
use crate::world::{Edit, Value, arithmetic};

/// A tuple as it is written, with the language's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Plain {
    Int(i64),
    Tuple(Vec<Plain>),
}

impl Plain {
    fn any_form(rng: &mut Rng, depth: u32) -> Plain {
        match depth == 0 || rng.bool() {
            true => Plain::Int(0),
            false => {
                Plain::Tuple((0..rng.u8(2..5)).map(|_| Plain::any_form(rng, depth - 1)).collect())
            }
        }
    }

    /// Another of the same form.
    fn with(&self, leaf: &mut impl FnMut() -> i64) -> Plain {
        match self {
            Plain::Int(_) => Plain::Int(leaf()),
            Plain::Tuple(fields) => Plain::Tuple(fields.iter().map(|it| it.with(leaf)).collect()),
        }
    }

    fn leaves(&self) -> Vec<i64> {
        match self {
            Plain::Int(int) => vec![*int],
            Plain::Tuple(fields) => fields.iter().flat_map(Plain::leaves).collect(),
        }
    }

    fn value(&self) -> Value {
        match self {
            Plain::Int(int) => Value::Int(*int),
            Plain::Tuple(fields) => Value::tuple(Vec::from_iter(fields.iter().map(Plain::value))),
        }
    }

    fn of(value: &Value) -> Plain {
        match value.is_tuple() {
            true => Plain::Tuple(value.fields().iter().map(Plain::of).collect()),
            false => Plain::Int(value.int()),
        }
    }
}

/// At the very edge of some lane.
fn awkward(rng: &mut Rng) -> i64 {
    let edge = 1_i64 << rng.choice([15, 20, 21, 31, 63]).unwrap();
    if rng.bool() { edge } else { edge.wrapping_neg() }.wrapping_sub(rng.i64(0..2))
}

fn hash(value: &Value) -> u64 {
    FixedState::default().hash_one(value)
}

#[test]
fn a_tuple_is_the_same_whether_or_not_it_is_packed() {
    let (mut rng, mut packed, mut mixed) = (Rng::with_seed(1), 0, 0);
    for _ in 0..20_000 {
        let form = Plain::any_form(&mut rng, 3);
        let mut leaf = || if rng.u8(..8) == 0 { awkward(&mut rng) } else { rng.i64(-1..2) };
        let (a, b) = (form.with(&mut leaf), form.with(&mut leaf));
        let (x, y) = (a.value(), b.value());
        assert_eq!((Plain::of(&x), x.cmp(&y), x == y), (a.clone(), a.cmp(&b), a == b));
        let mut leaves = vec![];
        x.for_each_leaf(&mut |leaf| leaves.push(leaf));
        assert_eq!(leaves, a.leaves());
        if let Value::Packed(nesting, _) = x {
            assert_eq!(nesting.with_leaves(&b.leaves()), y);
            packed += 1;
            mixed += usize::from(y.flat().is_none());
        }
        // Field by field, one becomes the other, and is then stored alike.
        if let Plain::Tuple(fields) = &b {
            let mut edited = x;
            for (index, field) in fields.iter().enumerate() {
                assert_eq!(y.field(index), field.value());
                Edit::Set(field.value()).apply(&mut edited, &[index.into()]).unwrap();
            }
            assert_eq!((hash(&edited), edited), (hash(&y), y));
        }
    }
    assert!(packed > 1000 && mixed > 100, "{packed} packed, {mixed} beside one that is not");
}

#[test]
fn sums_of_tuples_may_outgrow_their_lanes_and_come_back() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let form = Plain::Tuple(vec![Plain::Int(0); rng.usize(3..10)]);
        let mut leaf = || if rng.u8(..6) == 0 { awkward(&mut rng) / 2 } else { rng.i64(-2..3) };
        let (a, b) = (form.with(&mut leaf), form.with(&mut leaf));
        let sums = a.leaves().into_iter().zip(b.leaves()).map(|(a, b)| a.checked_add(b));
        let sum = sums.map(|sum| sum.map(Plain::Int)).collect::<Option<_>>().map(Plain::Tuple);
        let found = arithmetic::apply(Operator::Add, a.value(), b.value()).ok();
        assert_eq!(found, sum.map(|sum| sum.value()));
        if let Some(sum) = found {
            assert_eq!(arithmetic::apply(Operator::Subtract, sum, b.value()).ok(), Some(a.value()));
        }
    }
}

#[test]
fn sets_and_maps_agree_with_a_tree_in_every_store() {
    let (mut arrays, mut hashed, mut boxed, mut heaps, mut undone) = (0, 0, 0, 0, 0);
    let mut tuple_arrays = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let form = match seed % 3 {
            0 => Plain::Int(0),
            1 => Plain::Tuple(vec![Plain::Int(0); 2]),
            _ => Plain::any_form(&mut rng, 2),
        };
        let (mut set, mut map, mut tree) = (Set::default(), Map::default(), BTreeMap::new());
        let centre = rng.choice([0, -7, 1000, i64::MAX - 3, i64::MIN + 3]).unwrap();
        let (spread, drift, mut was_array) = (rng.i64(1..12), rng.i64(-2..3), false);
        for step in 0..400 {
            let key = form.with(&mut || match rng.u16(..600) {
                0 => awkward(&mut rng),
                _ => centre.saturating_add(rng.i64(-spread..=spread) + drift * step / 20),
            });
            let value = key.value();
            assert_eq!(map.get(&value), tree.get(&key));
            assert_eq!(set.contains(&value), tree.contains_key(&key));
            match rng.u8(..10) {
                0..6 => {
                    let old = tree.insert(key, Value::Int(step));
                    assert_eq!(set.insert(value.clone()), old.is_none());
                    assert_eq!(map.insert(value, step.into()), old);
                }
                6 | 7 => {
                    let old = tree.remove(&key);
                    assert_eq!((set.remove(&value), map.remove(&value)), (old.is_some(), old));
                }
                which => {
                    let end = if which == 8 { tree.pop_first() } else { tree.pop_last() };
                    let end = end.map(|(key, _)| key.value());
                    assert_eq!(
                        (set.end(which == 8), map.end(which == 8)),
                        (end.clone(), end.clone())
                    );
                    assert!(end.is_none_or(|end| set.remove(&end) && map.remove(&end).is_some()));
                }
            }
            assert_eq!((set.len(), map.len()), (tree.len(), tree.len()));
            if step % 100 < 3 {
                let hash = |set: &Set| FixedState::default().hash_one(set);
                assert_eq!(hash(&set), hash(&set.keys().collect()));
            }
            let is_array = set.is_array();
            tuple_arrays += usize::from(is_array && form.leaves().len() > 2);
            undone += usize::from(std::mem::replace(&mut was_array, is_array) && !is_array);
        }
        let entries: Vec<_> = tree.iter().map(|(key, item)| (key.value(), item)).collect();
        assert_eq!(map.sorted(), entries);
        let (keys, items) = map.unzipped(false);
        assert!(keys.iter().zip(items.iter()).all(|(key, item)| map.get(&key) == Some(&item)));
        assert!(set.listed(true).iter().eq(entries.iter().map(|it| it.0.clone())));
        // Its history does not show.
        let (set, anew) = (Value::from(set), Value::from(Set::of(&map.listed(false))));
        assert!(set == anew && set.cmp(&anew).is_eq() && hash(&set) == hash(&anew));
        match &map.0 {
            Keys::Flat(flat) => {
                *if flat.is_sorted() { &mut arrays } else { &mut hashed } += 1;
                heaps += usize::from(flat.heaps.are_built());
            }
            Keys::Boxed(..) => boxed += 1,
        }
    }
    let counts = [arrays, hashed, boxed, heaps, undone, tuple_arrays];
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn sets_are_combined_as_trees_are() {
    let mut bitwise = 0;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let form = Plain::any_form(&mut rng, 2);
        let [(a, x), (b, y)] = [(); 2].map(|()| {
            let (least, spread) = (rng.choice([0, 0, -3, 250]).unwrap(), rng.i64(1..12));
            let count = rng.usize(..40);
            let mut leaf = || match rng.u8(..100) {
                0 => awkward(&mut rng),
                _ => least + rng.i64(0..spread),
            };
            let keys: Vec<_> = (0..count).map(|_| form.with(&mut leaf)).collect();
            let values = keys.iter().map(Plain::value);
            let set = if rng.bool() { Set::of(&values.collect()) } else { values.collect() };
            (set, BTreeSet::from_iter(keys))
        });
        let made = [a.union(&b), a.intersection(&b), a.difference(&b)];
        for (set, tree) in made.iter().zip([&x | &y, &x & &y, &x - &y]) {
            assert_eq!(set.listed(true), tree.iter().map(Plain::value).collect());
            assert!(tree.iter().all(|key| set.contains(&key.value())));
        }
        assert_eq!(a.overlap(&b), x.intersection(&y).count());
        bitwise += usize::from(a.bitwise(&b, |a, _| a).is_some());
    }
    assert!(bitwise > 100, "{bitwise}");
}
