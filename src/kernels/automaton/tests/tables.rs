//! Tables to test with: Life's, and random ones of every form that is stepped in its own way.

use fastrand::Rng;

use crate::kernels::automaton::{Counter, Entry, MOST_REACH, Rule, Table};

fn eight_neighbours() -> Vec<(i8, i8)> {
    (0..9).filter(|&index| index != 4).map(|index| (index % 3 - 1, index / 3 - 1)).collect()
}

fn six_neighbours() -> Vec<(i8, i8)> {
    vec![(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
}

/// A table that asks about eight neighbours, made to ask about those of a hex grid.
fn on_hexes(mut table: Table) -> Table {
    table.counters.iter_mut().for_each(|counter| counter.offsets = six_neighbours());
    for entry in &mut table.entries {
        if let Entry::Asks { by_count, .. } = entry {
            by_count.truncate(7);
        }
    }
    table
}

/// Birth and survival as bits by count.
pub(super) fn lifelike(birth: u16, survival: u16) -> Table {
    let asks = |counts: u16| Entry::Asks {
        counter: 0,
        by_count: (0..9).map(|count| usize::from(counts >> count & 1)).collect(),
    };
    Table {
        counters: vec![Counter { offsets: eight_neighbours(), states: vec![1] }],
        entries: vec![Entry::Becomes(0), Entry::Becomes(1), asks(birth), asks(survival)],
        starts: vec![2, 3],
        edge: 0,
    }
}

pub(super) fn life() -> Table {
    lifelike(0b1000, 0b1100)
}

/// Three or four states and one counter, most often with few enough choices to stay in registers.
fn few_states(rng: &mut Rng) -> Table {
    let states = rng.u8(3..=4);
    let counted = (0..states).filter(|_| rng.bool()).collect();
    let counters = vec![Counter { offsets: eight_neighbours(), states: counted }];
    let mut entries: Vec<_> = (0..states).map(Entry::Becomes).collect();
    let mut start = |_| {
        let ways: Vec<_> =
            (0..[1, 1, 2, 2, 2, 3][rng.usize(..6)]).map(|_| rng.u8(..states)).collect();
        let by_count = (0..9).map(|_| ways[rng.usize(..ways.len())].into()).collect();
        entries.push(Entry::Asks { counter: 0, by_count });
        entries.len() - 1
    };
    let starts = (0..states).map(&mut start).collect();
    Table { counters, entries, starts, edge: rng.u8(..states) }
}

pub(super) fn any_table(rng: &mut Rng) -> Table {
    match rng.u8(..11) {
        8 | 9 => return on_hexes(few_states(rng)),
        10 => return on_hexes(Table { edge: rng.u8(..2), ..lifelike(rng.u16(..), rng.u16(..)) }),
        0 => return life(),
        2 | 3 => return few_states(rng),
        1 => return Table { edge: rng.u8(..2), ..lifelike(rng.u16(..), rng.u16(..)) },
        _ => {}
    }
    let states = [1, 2, 2, 3, 4, 5, 9, 256][rng.usize(..8)];
    let reach = [1, 1, 1, 2, 3, MOST_REACH as i8][rng.usize(..6)];
    let mut table = Table { edge: rng.usize(..states) as u8, ..Table::default() };
    for _ in 0..rng.usize(1..4) {
        let offsets = match rng.bool() {
            true => eight_neighbours(),
            false => (0..rng.usize(..6))
                .map(|_| (rng.i8(-reach..=reach), rng.i8(-reach..=reach)))
                .collect(),
        };
        let states = (0..states).filter(|_| rng.bool()).map(|state| state as u8).collect();
        table.counters.push(Counter { offsets, states });
    }
    let failing = rng.u8(..4) == 0;
    for _ in 0..states {
        let start = any_entry(rng, &mut table, states, 2, failing);
        table.starts.push(start);
    }
    table
}

fn any_entry(rng: &mut Rng, table: &mut Table, states: usize, depth: u8, failing: bool) -> usize {
    let entry = if depth > 0 && rng.u8(..5) < 2 * depth && (states < 10 || rng.u8(..16) == 0) {
        let counter = rng.usize(..table.counters.len());
        let counts = 0..=table.counters[counter].offsets.len();
        let by_count = counts.map(|_| any_entry(rng, table, states, depth - 1, failing)).collect();
        Entry::Asks { counter, by_count }
    } else if failing && rng.u8(..40) == 0 {
        Entry::Fails
    } else {
        Entry::Becomes(if rng.bool() { 0 } else { rng.usize(..states) as u8 })
    };
    table.entries.push(entry);
    table.entries.len() - 1
}

pub(super) fn table_for_a_plane(rng: &mut Rng) -> Table {
    let all_or_none = |c: &Counter| if c.states.contains(&0) { c.offsets.len() } else { 0 };
    let keeps_background = |table: &Table| table.next(0, all_or_none) == Some(0);
    std::iter::repeat_with(|| any_table(rng)).find(keeps_background).unwrap()
}

#[test]
fn hex_rules_of_few_states_stay_in_registers() {
    let work = |table| Rule::new(&table).work_on(64, 64);
    assert_eq!(work(on_hexes(lifelike(0b100, 0b11000))), work(life()));
    let fading = || {
        let mut table = lifelike(0b100, 0);
        table.entries.push(Entry::Becomes(2));
        Table { starts: vec![2, 4, 0], ..table }
    };
    assert_eq!(work(on_hexes(fading())), work(fading()));
}
