//! The stores and orders that have a shortcut, each against the plainest way to do the same.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Grid, List, Pieces, Point, Text, Value};
use crate::ir::CellType;

#[test]
fn a_plane_holds_what_a_map_does() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let values = [0, 1, 46, 254, 255, 256, -1, i64::MAX];
        let background = values[seed as usize % values.len()];
        let (mut plane, mut map) = (Grid::plane(CellType::Int, background), BTreeMap::new());
        for _ in 0..400 {
            let (p, cell) = (Point::new(rng.i64(-10..4), rng.i64(5..12)), values[rng.usize(..8)]);
            assert_eq!(plane.get(p), *map.get(&p).unwrap_or(&background));
            plane.set(p, cell);
            map.insert(p, cell);
        }
        map.retain(|_, cell| *cell != background);
        let (mut live, mut anew) = (BTreeMap::new(), Grid::plane(CellType::Int, background));
        plane.for_each_live(|p, cell| _ = live.insert(p, cell));
        map.iter().for_each(|(&p, &cell)| anew.set(p, cell));
        assert!(live == map && plane == anew, "seed {seed}");
    }
}

#[test]
fn pieces_are_sorted_by_words_as_they_are_in_full() {
    let mut crowded = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        // Now and then one that no word has room for.
        let mut near = |reach: i64, limit: i64| match rng.u16(..400) {
            0 => limit,
            1 => -limit - 1,
            2 => limit - 1,
            _ => rng.i64(-reach..=reach),
        };
        let (mut pieces, spread) = (Pieces::new(2), seed as i64 % 4);
        for stamp in 1..seed as u32 / 3 {
            let pos = Point::new(near(spread, 1 << 14), near(spread, 1 << 14));
            let (dir, age) = (Point::new(near(1, 2), near(0, 2)), near(2, 1 << 25));
            let first = if seed % 5 == 0 { age.to_string().into() } else { Value::Int(age) };
            pieces.insert(1000 - stamp, pos, dir, &[first, near(1, 9).into()]);
        }
        let mut in_full: Vec<_> = pieces.slots().collect();
        in_full.sort_by_key(|&slot| {
            let state = pieces.state(slot);
            (state.pos.y, state.pos.x, state, pieces.piece(slot).stamp)
        });
        assert_eq!(pieces.sorted_slots(), in_full, "seed {seed}");
        crowded += usize::from(in_full.windows(8).any(|it| pieces.pos(it[0]) == pieces.pos(it[7])));
    }
    assert!(crowded > 50, "{crowded}");
}

#[test]
fn texts_are_compared_and_indexed_as_their_chars_are() {
    let mut rng = Rng::with_seed(1);
    let mut any = |start: &str| -> String {
        let more = (0..rng.usize(..4)).map(|_| ['\0', 'a', 'b', 'é', '█', '🙂'][rng.usize(..6)]);
        start.chars().chain(more).collect()
    };
    for start in ["", "abcde", "abcdefg", &"a".repeat(253)].repeat(1000) {
        let (a, b) = (any(start), any(start));
        let (first, second) = (Text::from(&*a), Text::from(&*b));
        assert_eq!((first.cmp(&second), first == second), (a.chars().cmp(b.chars()), a == b));
        assert!((0..first.len()).map(|index| first.char_at(index)).eq(a.chars()));
        let codes: Vec<_> = a.chars().map(|letter| letter as i64).collect();
        assert_eq!(Text::of_letters(&codes).as_str(), a);
        assert_eq!(first.letters(), List::Ints(codes));
    }
}
