//! Finds *dead* states, from which the game cannot be won, such as those with a crate in a corner.
//!
//! It solves a relaxed game, as a pattern database does: keep only the mover and a small *group* of
//! one crowd's pieces, and suppose that all else is just as each move needs it. If even then the
//! group cannot get home, to where `win` wants it, no state that contains it can win. A backward
//! search from the won positions finds the groups that can.

mod moves;

use std::collections::VecDeque;
use std::mem::replace;

use smallvec::SmallVec;

pub(super) use self::moves::Unpruned;
use self::moves::{GroundMove, GroundMoves};
use super::keys::{BitField, Region};
use super::questions::{Grounds, Question};
use crate::ir::{KindId, KindSet, Program};
use crate::kernels::ones;

/// The most pieces that are followed at once.
const LARGEST_GROUP: usize = 4;
/// With more pieces, looking up every group of the largest size takes longer than it saves.
const MOST_PIECES_FOR_LARGEST_GROUP: usize = 10;
const MOST_TABLE_WORDS: usize = 8 << 20;

/// A set of places, as a mask over a state: each place of the crowd has one bit.
type Bits = Vec<u64>;
/// The ranks of all pieces of a group but one, sorted.
type Group = SmallVec<[usize; LARGEST_GROUP]>;

fn has(bits: &[u64], bit: usize) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

fn insert(bits: &mut [u64], bit: usize) {
    bits[bit / 64] |= 1 << (bit % 64);
}

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + bit))
}

/// What a move does to a crowd, and what it needs not to be there.
#[derive(PartialEq)]
struct Step {
    from: usize,
    /// Where a piece can stand throughout.
    untouched: Bits,
    /// Pieces are alike, so it makes no difference which of those that leave is which that arrives.
    carried: Vec<(usize, usize)>,
    removed: Vec<usize>,
}

impl Step {
    fn new(case: &GroundMove, region: &Region, all: &[u64]) -> Step {
        let bit = |field: BitField| region.index_of(field).map(|_| field.offset as usize);
        let changes = || case.changes.iter().copied();
        let changed = |by| changes().filter(move |it| it.1 == by).filter_map(|it| bit(it.0));
        let vacant = case.answers.iter().filter_map(|answered| match *answered {
            (Question::Code(field), 0) => bit(field),
            _ => None,
        });
        let mut untouched = all.to_vec();
        vacant.chain(changed(-1)).for_each(|bit| untouched[bit / 64] &= !(1 << (bit % 64)));
        let carried: Vec<_> = changed(-1).zip(changed(1)).collect();
        let removed = changed(-1).skip(carried.len()).collect();
        Step { from: case.from, untouched, carried, removed }
    }

    /// Adds to the row that begins at word `before` each place from which this step leads into the
    /// row at `after`. Gives whether any was new.
    #[inline]
    fn take_back(&self, rows: &mut [u64], before: usize, after: usize) -> bool {
        let mut is_new = false;
        for (word, untouched) in self.untouched.iter().enumerate() {
            let gained = rows[after + word] & untouched & !rows[before + word];
            rows[before + word] |= gained;
            is_new |= gained != 0;
        }
        for &(from, to) in &self.carried {
            if has(&rows[after..], to) && !has(&rows[before..], from) {
                insert(&mut rows[before..], from);
                is_new = true;
            }
        }
        is_new
    }

    /// Where a piece stood before this step, if it can be at `bit` after it.
    #[inline]
    fn before(&self, bit: usize) -> Option<usize> {
        match has(&self.untouched, bit) {
            true => Some(bit),
            false => self.carried.iter().find(|&&(_, to)| to == bit).map(|&(from, _)| from),
        }
    }
}

/// The dead states that one crowd shows.
struct CrowdTable {
    kind: KindId,
    pieces: usize,
    all: Bits,
    homes: Bits,
    /// The steps, indexed by where they leave the mover.
    steps: Vec<Vec<Step>>,
    /// The places from which a lone piece can get home. A place's *rank* is its index here.
    hopeful: Vec<usize>,
    ranks: Vec<Option<u16>>,
    /// How many pieces are followed. One piece may be counted several times.
    size: usize,
    /// For each group and place of the mover, the places where one more piece makes the state dead.
    rows: Vec<u64>,
}

/// A group's index among all groups of its size, by the combinatorial number system.
#[inline]
fn number(group: &[usize]) -> usize {
    match *group {
        [] => 0,
        [a] => a,
        [a, b] => a + b * (b + 1) / 2,
        [a, b, c, ..] => a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6,
    }
}

/// All groups of so many members, in the order of their numbers.
fn groups(members: usize, ranks: usize) -> Vec<Group> {
    let Some(fewer) = members.checked_sub(1) else { return vec![Group::new()] };
    let ending_in = |last| {
        let shorter = groups(fewer, last + 1).into_iter();
        shorter.map(move |group| group.into_iter().chain([last]).collect())
    };
    (0..ranks).flat_map(ending_in).collect()
}

impl CrowdTable {
    fn new(moves: &GroundMoves, grounds: &Grounds, crowd: usize) -> CrowdTable {
        let (layout, homes) = (&grounds.layout, &moves.homes[crowd]);
        let (kind, region) = (layout.crowds[crowd].kind, &layout.crowds[crowd].region);
        let bits = |is_in: &dyn Fn(usize) -> bool| {
            let mut bits = vec![0; layout.words];
            let indices = (0..region.len()).filter(|&index| is_in(index));
            indices.for_each(|index| region.field(index).set(&mut bits, 1));
            bits
        };
        let (all, homes) = (bits(&|_| true), bits(&|index| homes[index]));
        let mut steps: Vec<Vec<Step>> = (0..moves.places).map(|_| vec![]).collect();
        for case in &moves.cases {
            let step = Step::new(case, region, &all);
            if !steps[case.to].contains(&step) {
                steps[case.to].push(step);
            }
        }
        let (pieces, ranks) = (layout.start.pieces[kind.0].len(), vec![None; 64 * layout.words]);
        let (hopeful, rows) = (vec![], vec![]);
        let mut table =
            CrowdTable { kind, pieces, all, homes, steps, hopeful, ranks, size: 0, rows };
        table.follow_one_more();
        let is_hopeful = |&bit: &usize| table.rows.chunks(layout.words).any(|row| !has(row, bit));
        table.hopeful = members(table.all.iter().copied()).filter(is_hopeful).collect();
        (0..).zip(&table.hopeful).for_each(|(rank, &bit)| table.ranks[bit] = Some(rank));
        table
    }

    /// The size of the rows in words with one more piece followed, unless that passes a limit.
    fn next_words(&self) -> Option<usize> {
        let largest = LARGEST_GROUP - usize::from(self.pieces > MOST_PIECES_FOR_LARGEST_GROUP);
        let last = Group::from_elem(self.hopeful.len().checked_sub(1)?, self.size);
        let words = (number(&last) + 1) * self.steps.len() * self.all.len();
        (self.size < largest.min(self.pieces) && words <= MOST_TABLE_WORDS).then_some(words)
    }

    /// Fills the rows for groups of one more piece, by a backward search.
    fn follow_one_more(&mut self) {
        let (groups, words, places) =
            (groups(self.size, self.hopeful.len()), self.all.len(), self.steps.len());
        let mut alive = vec![0; groups.len() * places * words];
        for (group, rows) in groups.iter().zip(alive.chunks_mut(places * words)) {
            self.seed(group, rows);
        }
        // Most steps leave a group where it is, so all its rows are dealt with together.
        let mut has_news: Vec<_> =
            alive.chunks(words).map(|row| row.iter().any(|&word| word != 0)).collect();
        let (mut waiting, mut is_waiting) =
            (VecDeque::from_iter(0..groups.len()), vec![true; groups.len()]);
        let mut news = VecDeque::new();
        while let Some(group) = waiting.pop_front() {
            is_waiting[group] = false;
            let bits: Group = groups[group].iter().map(|&rank| self.hopeful[rank]).collect();
            news.extend((0..places).filter(|place| has_news[group * places + place]));
            while let Some(place) = news.pop_front() {
                has_news[group * places + place] = false;
                for step in &self.steps[place] {
                    let stays = bits.iter().all(|&bit| has(&step.untouched, bit));
                    let earlier = if stays { Some(group) } else { self.group_before(step, &bits) };
                    let Some(earlier) = earlier else { continue };
                    let (before, after) = (earlier * places + step.from, group * places + place);
                    if !step.take_back(&mut alive, before * words, after * words)
                        || replace(&mut has_news[before], true)
                    {
                        continue;
                    }
                    if earlier == group {
                        news.push_back(step.from);
                    } else if !replace(&mut is_waiting[earlier], true) {
                        waiting.push_back(earlier);
                    }
                }
            }
        }
        alive.iter_mut().zip(self.all.iter().cycle()).for_each(|(word, all)| *word = all & !*word);
        (self.rows, self.size) = (alive, self.size + 1);
    }

    /// Marks as alive the groups that are home, and those of which one may be about to be removed.
    fn seed(&self, group: &Group, rows: &mut [u64]) {
        let bits = || group.iter().map(|&rank| self.hopeful[rank]);
        if bits().all(|bit| has(&self.homes, bit)) {
            rows.chunks_mut(self.all.len()).for_each(|row| row.copy_from_slice(&self.homes));
        }
        for step in self.steps.iter().flatten() {
            for &removed in &step.removed {
                let row = &mut rows[step.from * self.all.len()..][..self.all.len()];
                match bits().any(|bit| bit == removed) {
                    true => row.copy_from_slice(&self.all),
                    false => insert(row, removed),
                }
            }
        }
    }

    /// The number of the group that a step takes to these bits.
    #[inline]
    fn group_before(&self, step: &Step, after: &[usize]) -> Option<usize> {
        let mut group = [0; LARGEST_GROUP];
        for (before, &bit) in group.iter_mut().zip(after) {
            *before = self.ranks[step.before(bit)?]?.into();
        }
        group[..after.len()].sort_unstable();
        Some(number(&group[..after.len()]))
    }

    /// True if the piece at `bit` is in a group that cannot get home.
    fn dooms(&self, state: &[u64], place: usize, bit: usize) -> bool {
        let Some(moved) = self.ranks[bit].map(usize::from) else { return true };
        let is_dead = |group: &[usize]| {
            let row = &self.rows[(number(group) * self.steps.len() + place) * state.len()..];
            row.iter().zip(state).any(|(dead, held)| dead & held != 0)
        };
        if self.size <= 2 {
            return is_dead(&[moved][..self.size - 1]);
        }
        let mut others = SmallVec::<[usize; 16]>::new();
        for bit in members(state.iter().zip(&self.all).map(|(held, all)| held & all)) {
            let Some(b) = self.ranks[bit].map(usize::from).filter(|&rank| rank != moved) else {
                continue;
            };
            let is_doomed = match self.size {
                3 => is_dead(&[b.min(moved), b.max(moved)]),
                _ => others
                    .iter()
                    .any(|&a| is_dead(&[a.min(moved), moved.clamp(a, b), b.max(moved)])),
            };
            if is_doomed {
                return true;
            }
            others.push(b);
        }
        false
    }
}

/// A table for each crowd that `win` restricts.
pub(super) struct DeadStates {
    mover: BitField,
    tables: Vec<CrowdTable>,
}

impl DeadStates {
    /// `changing` has the kinds that moves spawn or remove.
    pub fn new(
        program: &Program,
        grounds: &mut Grounds,
        changing: &KindSet,
    ) -> Result<DeadStates, Unpruned> {
        let moves = GroundMoves::of(program, grounds, changing)?;
        let crowds = (0..moves.homes.len()).filter(|&crowd| moves.homes[crowd].contains(&false));
        let tables = crowds.map(|crowd| CrowdTable::new(&moves, grounds, crowd)).collect();
        Ok(DeadStates { mover: moves.mover, tables })
    }

    /// Follows larger groups, as far as a search of `states` states pays for: a word of a table
    /// costs about as much as a state. Gives the number of states at which to call this again.
    pub fn refine(&mut self, states: u64) -> u64 {
        let due = |table: &CrowdTable| table.next_words().map_or(u64::MAX, |words| words as u64);
        for table in &mut self.tables {
            while due(table) < states {
                table.follow_one_more();
            }
        }
        self.tables.iter().map(due).min().unwrap_or(u64::MAX)
    }

    /// True if the move between two states has put a piece where the game cannot be won.
    #[inline]
    pub fn is_fatal(&self, before: &[u64], after: &[u64]) -> bool {
        self.tables.iter().any(|table| {
            (0..after.len()).any(|word| {
                let arrived = after[word] & !before[word] & table.all[word];
                let bit = 64 * word + arrived.trailing_zeros() as usize;
                arrived != 0 && table.dooms(after, self.mover.get(after), bit)
            })
        })
    }

    /// Each kind that is followed, and how many of its pieces at once.
    pub fn followed(&self) -> impl Iterator<Item = (KindId, usize)> {
        self.tables.iter().map(|table| (table.kind, table.size))
    }
}
