//! The step of a two-state rule on the eight neighbours, which is short enough to stay in registers.
//!
//! The loops are plain words that the compiler widens to whatever vectors its caller may use.

use super::table::{Counter, Table};
use super::window::{Change, MOST_ROWS, Window};

const EIGHT_NEIGHBOURS: [(i8, i8); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The live cells in each cell's three by three block, itself included, as sums of bit planes:
/// `ones + 2 * (twos + carry) + 4 * fours`.
#[derive(Clone, Copy)]
pub(super) struct Total {
    ones: u64,
    twos: u64,
    carry: u64,
    fours: u64,
}

/// Decides 64 cells at once.
pub(super) trait Fate {
    fn next(&self, alive: u64, total: Total) -> u64;
}

/// Born on three and surviving on two or three, which takes a quarter of the general logic.
pub(super) struct ThreeOrTwo;

impl Fate for ThreeOrTwo {
    #[inline(always)]
    fn next(&self, alive: u64, Total { ones, twos, carry, fours }: Total) -> u64 {
        let (twos, fours) = (twos ^ carry, fours ^ twos & carry);
        (ones ^ fours) & (twos ^ fours) & (ones | alive)
    }
}

/// Any rule, as a polynomial over GF(2) in the bits of `2 * total + alive`. Each term is all
/// zeros or all ones. A total is at most 9, so the terms stop at 20.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Polynomial([u64; 20]);

impl Polynomial {
    /// The table as a polynomial, if it has two states, asks only about the eight neighbours and
    /// never fails.
    pub fn of(table: &Table) -> Option<Polynomial> {
        let is_eight = |counter: &Counter| {
            let offsets = &counter.offsets;
            offsets.len() == 8 && EIGHT_NEIGHBOURS.iter().all(|offset| offsets.contains(offset))
        };
        if table.starts.len() != 2 || !table.counters.iter().all(is_eight) {
            return None;
        }
        Polynomial::through(|alive, neighbours| {
            let holding = |&state: &u8| if state == 1 { neighbours } else { 8 - neighbours };
            table.next(alive, |counter| counter.states.iter().map(holding).sum())
        })
    }

    pub fn is_three_or_two(&self) -> bool {
        let next = |alive, neighbours| Some(u8::from(neighbours | usize::from(alive) == 3));
        Polynomial::through(next).as_ref() == Some(self)
    }

    fn through(next: impl Fn(u8, usize) -> Option<u8>) -> Option<Polynomial> {
        let mut terms = [0; 20];
        for alive in 0..2 {
            for neighbours in 0..=8 {
                let lives = u64::from(next(alive as u8, neighbours)?);
                terms[2 * (neighbours + alive) + alive] = lives.wrapping_neg();
            }
        }
        // The Möbius transform turns a function's values into its polynomial's terms.
        for bit in [1, 2, 4, 8, 16] {
            for index in (0..20).filter(|index| index & bit != 0) {
                terms[index] ^= terms[index ^ bit];
            }
        }
        Some(Polynomial(terms))
    }

    /// The four terms from `first` on, which differ in `alive` and `ones`.
    #[inline(always)]
    fn four_terms(&self, first: usize, alive: u64, ones: u64) -> u64 {
        let terms = &self.0;
        terms[first]
            ^ alive & terms[first + 1]
            ^ ones & (terms[first + 2] ^ alive & terms[first + 3])
    }
}

impl Fate for Polynomial {
    #[inline(always)]
    fn next(&self, alive: u64, Total { ones, twos, carry, fours }: Total) -> u64 {
        let (twos, carry) = (twos ^ carry, twos & carry);
        let (fours, eights) = (fours ^ carry, fours & carry);
        let low = self.four_terms(0, alive, ones) ^ twos & self.four_terms(4, alive, ones);
        let high = self.four_terms(8, alive, ones) ^ twos & self.four_terms(12, alive, ones);
        low ^ fours & high ^ eights & self.four_terms(16, alive, ones)
    }
}

/// Room for the sums across each row of a window, and the rows just above and below it.
#[repr(align(64))]
pub(super) struct RowSums {
    ones: [u64; MOST_ROWS + 2 * MARGIN],
    twos: [u64; MOST_ROWS + 2 * MARGIN],
}

/// Where the window's first row is in [`RowSums`]: on a cache line.
const MARGIN: usize = 8;

impl RowSums {
    pub fn new() -> Self {
        RowSums { ones: [0; _], twos: [0; _] }
    }
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn sum_across([west, middle, east]: [u64; 3]) -> (u64, u64) {
    add(middle << 1 | west >> 63, middle, middle >> 1 | east << 63)
}

/// Writes the window's next generation into the same rows of the strip `out`.
#[inline(always)]
pub(super) fn step(
    fate: &impl Fate,
    window: &Window,
    sums: &mut RowSums,
    out: &mut [u64],
) -> Change {
    let (rows, RowSums { ones, twos }) = (window.rows, sums);
    assert!((1..=MOST_ROWS).contains(&rows));
    let [west, middle, east] = window.body(0);
    (ones[MARGIN - 1], twos[MARGIN - 1]) = sum_across(window.row_above(0, 1));
    (ones[MARGIN + rows], twos[MARGIN + rows]) = sum_across(window.row_below(0, 1));
    for row in 0..rows {
        (ones[MARGIN + row], twos[MARGIN + row]) = sum_across([west[row], middle[row], east[row]]);
    }

    let out = &mut out[window.first..][..rows];
    let (top, bottom, mut anywhere) = (out[0], out[rows - 1], 0);
    for row in 0..rows {
        let at = MARGIN + row;
        let (ones, carry) = add(ones[at - 1], ones[at], ones[at + 1]);
        let (twos, fours) = add(twos[at - 1], twos[at], twos[at + 1]);
        let next = fate.next(middle[row], Total { ones, twos, carry, fours }) & window.columns;
        anywhere |= next ^ out[row];
        out[row] = next;
    }
    Change { anywhere, top: top ^ out[0], bottom: bottom ^ out[rows - 1], failed: false }
}
