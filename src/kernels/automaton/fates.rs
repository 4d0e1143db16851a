//! The tables whose logic is short enough to stay in registers: those of up to four states that ask
//! one thing of their block. Life and its kin, Brian's Brain and Wireworld are such.

use super::blocks::{Block, Total};
use super::lanes::Lanes;
use super::table::Table;

/// A formula for the next state of a whole register of cells, which have `DEPTH` bit planes.
pub(super) trait Fate<const DEPTH: usize> {
    #[inline(always)]
    fn counted<V: Lanes>(&self, cells: [V; DEPTH]) -> V {
        cells[0]
    }

    fn next<V: Lanes>(&self, cells: [V; DEPTH], total: Total<V>) -> [V; DEPTH];
}

/// Born on three and surviving on two or three, which takes a quarter of the general logic.
pub(super) struct ThreeOrTwo;

impl Fate<1> for ThreeOrTwo {
    #[inline(always)]
    fn next<V: Lanes>(&self, [alive]: [V; 1], total: Total<V>) -> [V; 1] {
        let Total { ones, twos, carry, fours } = total;
        let (twos, fours) = (twos ^ carry, fours ^ twos & carry);
        [(ones ^ fours) & (twos ^ fours) & (ones | alive)]
    }
}

/// A function of some bits, as a polynomial over GF(2). Each term is all zeros or all ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Polynomial<const TERMS: usize>([u64; TERMS]);

impl<const TERMS: usize> Polynomial<TERMS> {
    /// The one that has these values at the numbers that its bits spell.
    fn through(value_at: impl Fn(usize) -> bool) -> Self {
        let mut terms = std::array::from_fn(|at| u64::from(value_at(at)).wrapping_neg());
        // The Möbius transform turns a function's values into its polynomial's terms.
        for bit in [1, 2, 4, 8, 16] {
            for index in (0..TERMS).filter(|index| index & bit != 0) {
                terms[index] ^= terms[index ^ bit];
            }
        }
        Polynomial(terms)
    }

    /// The four terms from `first` on, which differ in the two lowest bits.
    #[inline(always)]
    fn four_terms<V: Lanes>(&self, first: usize, [low, high]: [V; 2]) -> V {
        let terms = &self.0[first..first + 4];
        let without_high = V::repeat(terms[0]) ^ low & V::repeat(terms[1]);
        without_high ^ high & (V::repeat(terms[2]) ^ low & V::repeat(terms[3]))
    }
}

/// Any two-state rule, in the bits of `2 * total + alive`. A total is at most 9.
pub(super) type TwoStates = Polynomial<20>;

impl TwoStates {
    /// `None` unless the table has two states, counts only the block and never fails.
    pub fn of<B: Block>(table: &Table) -> Option<TwoStates> {
        if table.starts.len() != 2 || !B::serves(table) {
            return None;
        }
        let next = |alive, neighbours| {
            let holding = |&state: &u8| {
                if state == 1 { neighbours } else { B::NEIGHBOURS.len() - neighbours }
            };
            table.next(alive, |counter| counter.states.iter().map(holding).sum())
        };
        let lives =
            [by_count::<B>(|count| next(0, count))?, by_count::<B>(|count| next(1, count))?];
        Some(TwoStates::of_totals([counts_giving(&lives[0], 1), counts_giving(&lives[1], 1) << 1]))
    }

    /// From the totals, as bits, at which a dead cell and a live one will be alive.
    fn of_totals(totals: [u16; 2]) -> TwoStates {
        Polynomial::through(|at| totals[at % 2] >> (at / 2) & 1 == 1)
    }

    pub fn is_three_or_two(&self) -> bool {
        *self == TwoStates::of_totals([1 << 3, 1 << 3 | 1 << 4])
    }
}

impl Fate<1> for TwoStates {
    #[inline(always)]
    fn next<V: Lanes>(&self, [alive]: [V; 1], total: Total<V>) -> [V; 1] {
        let Total { ones, twos, carry, fours } = total;
        let (twos, carry) = (twos ^ carry, twos & carry);
        let (fours, eights, lowest) = (fours ^ carry, fours & carry, [alive, ones]);
        let low = self.four_terms(0, lowest) ^ twos & self.four_terms(4, lowest);
        let high = self.four_terms(8, lowest) ^ twos & self.four_terms(12, lowest);
        [low ^ fours & high ^ eights & self.four_terms(16, lowest)]
    }
}

/// Three or four states, of which at most two depend on their neighbours, each in one of two ways.
/// A two-state rule chooses the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct FourStates {
    counted: Polynomial<4>,
    /// Whether a state is the one that `choice` takes to be alive.
    is_second: Polynomial<4>,
    choice: TwoStates,
    /// Each plane of a state's next, with no neighbour counted.
    alone: [Polynomial<4>; 2],
    /// How its other next differs from that.
    flips: [Polynomial<4>; 2],
}

impl FourStates {
    pub fn of<B: Block>(table: &Table) -> Option<FourStates> {
        let counter = table.counters.first().filter(|_| B::serves(table))?;
        if !(3..=4).contains(&table.starts.len()) || table.counters.iter().any(|c| c != counter) {
            return None;
        }
        let is_counted = |state: usize| counter.states.contains(&(state as u8));
        let (mut alone, mut flips, mut choosers) = ([0; 4], [0; 4], vec![]);
        for state in 0..table.starts.len() {
            let next = &by_count::<B>(|count| table.next(state as u8, |_| count))?;
            alone[state] = next[0];
            let Some(&other) = next.iter().find(|&&next| next != alone[state]) else { continue };
            if next.iter().any(|&next| next != alone[state] && next != other) {
                return None;
            }
            flips[state] = alone[state] ^ other;
            choosers.push((state, counts_giving(next, other) << u16::from(is_counted(state))));
        }
        let [(_, first), (state, second)] = match choosers[..] {
            [only] => [only; 2],
            [first, second] => [first, second],
            _ => return None,
        };
        let planes = |of: [u8; 4]| [0, 1].map(|bit| Polynomial::through(|s| of[s] >> bit & 1 == 1));
        Some(FourStates {
            counted: Polynomial::through(is_counted),
            is_second: Polynomial::through(|other| other == state),
            choice: TwoStates::of_totals([first, second]),
            alone: planes(alone),
            flips: planes(flips),
        })
    }
}

impl Fate<2> for FourStates {
    #[inline(always)]
    fn counted<V: Lanes>(&self, cells: [V; 2]) -> V {
        self.counted.four_terms(0, cells)
    }

    #[inline(always)]
    fn next<V: Lanes>(&self, cells: [V; 2], total: Total<V>) -> [V; 2] {
        let [chosen] = self.choice.next([self.is_second.four_terms(0, cells)], total);
        [
            self.alone[0].four_terms(0, cells) ^ chosen & self.flips[0].four_terms(0, cells),
            self.alone[1].four_terms(0, cells) ^ chosen & self.flips[1].four_terms(0, cells),
        ]
    }
}

/// What one state becomes with each count of its neighbours. `None` if any count fails.
fn by_count<B: Block>(next: impl Fn(usize) -> Option<u8>) -> Option<Vec<u8>> {
    (0..=B::NEIGHBOURS.len()).map(next).collect()
}

/// The counts that lead to `state`, as bits.
fn counts_giving(by_count: &[u8], state: u8) -> u16 {
    by_count.iter().enumerate().map(|(count, &next)| u16::from(next == state) << count).sum()
}
