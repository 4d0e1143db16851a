//! Takes one piece through its table: along a string of keys, or round after round.

use super::table::{ENDS, Filler, State, Step, Transitions};
use crate::source::Result;

/// Each table look-up depends on the last, so latency sets the speed. The walker therefore has a
/// second table, which takes a *stride* of this many keys in one look-up.
const STRIDE: usize = 4;
const MOST_STRIDE_ENTRIES: usize = 1 << 20;
/// For a byte that is no key. A stride with one or more of these indexes beyond the table.
const NO_KEY: u32 = 1 << 28;

/// What each byte of a text stands for.
pub(crate) struct Spelling {
    /// For each place in a stride, the byte's key times the weight of that place; or `NO_KEY`.
    digits: [[u32; 256]; STRIDE],
    /// How many different strides there are, if that is few enough for a table.
    row: Option<usize>,
}

impl Spelling {
    /// Only ASCII keys are read.
    pub fn new(keys: usize, key_of: impl Fn(u8) -> Option<usize>) -> Spelling {
        let row = keys.checked_pow(STRIDE as u32).filter(|&row| row <= 1 << 12);
        let mut digits = [[NO_KEY; 256]; STRIDE];
        for (byte, key) in (0..128).filter_map(|byte| Some((byte as usize, key_of(byte)?))) {
            for (place, digits) in digits.iter_mut().enumerate().take(row.map_or(1, |_| STRIDE)) {
                digits[byte] = (key * keys.pow(place as u32)) as u32;
            }
        }
        Spelling { digits, row }
    }

    fn key(&self, byte: u8) -> Option<usize> {
        Some(self.digits[0][byte as usize]).filter(|&key| key != NO_KEY).map(|key| key as usize)
    }

    #[inline(always)]
    fn stride(&self, bytes: &[u8; STRIDE]) -> usize {
        (0..STRIDE).map(|place| self.digits[place][bytes[place] as usize]).sum::<u32>() as usize
    }
}

/// For a state's row and a stride: the row of the state after it, and how many of its moves are
/// refused. Only for strides that have been taken, and that do not end the game.
#[derive(Default)]
pub(super) struct Strides {
    next_rows: Vec<u32>,
    refusals: Vec<u8>,
}

impl Strides {
    pub fn clear(&mut self) {
        self.next_rows.clear();
        self.refusals.clear();
    }

    /// Takes strides for as long as they are known. Gives the last row, and the numbers of strides
    /// and of refused moves.
    #[inline(never)]
    fn run(&self, spelling: &Spelling, keys: &[u8], mut row: usize) -> (usize, usize, u64) {
        let (mut taken, mut refused) = (0, 0);
        let refusals = &self.refusals[..self.next_rows.len()];
        for bytes in keys.as_chunks().0 {
            let index = row + spelling.stride(bytes);
            let Some(&next) = self.next_rows.get(index).filter(|&&next| next != u32::MAX) else {
                break;
            };
            (row, taken, refused) =
                (next as usize, taken + 1, refused + u64::from(refusals[index]));
        }
        (row, taken, refused)
    }

    fn learn(&mut self, index: usize, next_row: usize, refused: u64) {
        if index.max(next_row) < MOST_STRIDE_ENTRIES {
            let length = self.next_rows.len().max(index + 1);
            self.next_rows.resize(length, u32::MAX);
            self.refusals.resize(length, 0);
            (self.next_rows[index], self.refusals[index]) = (next_row as u32, refused as u8);
        }
    }
}

#[derive(Default)]
pub(crate) struct Walked {
    pub state: State,
    /// The bytes read. It stops early if the game is over, or at a key that the table cannot serve.
    pub read: usize,
    pub made: u64,
    pub refused: u64,
    pub is_over: bool,
}

/// Makes the moves that `keys` spell, skipping white space.
pub(crate) fn play(
    table: &mut Transitions,
    probe: &mut impl Filler,
    spelling: &Spelling,
    keys: &[u8],
    state: State,
) -> Result<Walked> {
    let mut walked = Walked { state, ..Walked::default() };
    let row = spelling.row.filter(|_| keys.len() >= 1 << 10).unwrap_or(0);
    'keys: while walked.read < keys.len() {
        if row > 0 {
            let rest = &keys[walked.read..];
            let (end, strides, refused) =
                table.strides.run(spelling, rest, walked.state as usize * row);
            walked.state = (end / row) as State;
            walked.read += strides * STRIDE;
            walked.made += (strides * STRIDE) as u64 - refused;
            walked.refused += refused;
        }
        let (from, refused_before, rest) = (walked.state, walked.refused, &keys[walked.read..]);
        for &byte in rest.iter().take(STRIDE) {
            match spelling.key(byte).map(|key| table.step(probe, walked.state, key)).transpose()? {
                Some(Some(Step::To(next))) => (walked.state, walked.made) = (next, walked.made + 1),
                Some(Some(Step::Refused)) => walked.refused += 1,
                Some(Some(Step::Ends(next))) => {
                    (walked.state, walked.made, walked.is_over) = (next, walked.made + 1, true);
                    walked.read += 1;
                    break 'keys;
                }
                None if byte.is_ascii_whitespace() => {}
                Some(None) | None => break 'keys,
            }
            walked.read += 1;
        }
        let stride = rest.first_chunk().map(|bytes| spelling.stride(bytes));
        if let Some(stride) = stride.filter(|&stride| stride < row) {
            let (index, next_row) = (from as usize * row + stride, walked.state as usize * row);
            table.strides.learn(index, next_row, walked.refused - refused_before);
        }
    }
    table.steps_taken += walked.made + walked.refused;
    Ok(walked)
}

/// When each state was last passed, on a clock that runs on from trail to trail.
#[derive(Default)]
pub(super) struct Visits {
    times: Vec<u64>,
    now: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrailEnd {
    /// The next step would change nothing.
    Rest,
    /// The state is the first to have come twice.
    Cycle { period: u64 },
    /// The next step is in no table.
    Unknown,
    /// As many steps were taken as were asked for.
    Pause,
}

/// Takes at most `most` steps of the only key. Gives the last state, and the steps to it.
pub(crate) fn trail(
    table: &mut Transitions,
    probe: &mut impl Filler,
    mut state: State,
    most: u64,
) -> Result<(State, u64, TrailEnd)> {
    let (start, mut steps) = (table.visits.now + 1, 0);
    // An error leaves the clock past every time that may have been written.
    table.visits.now += u64::from(ENDS);
    let ending = loop {
        if steps == most {
            break TrailEnd::Pause;
        }
        let times = &mut table.visits.times;
        if state as usize >= times.len() {
            times.resize(state as usize + 1, 0);
        }
        let last_time = std::mem::replace(&mut times[state as usize], start + steps);
        if last_time >= start {
            break TrailEnd::Cycle { period: start + steps - last_time };
        }
        let next = match table.entries.get(state as usize) {
            Some(&next @ ..ENDS) => next,
            _ => match table.step(probe, state, 0)? {
                Some(Step::To(next)) => next,
                _ => break TrailEnd::Unknown,
            },
        };
        if next == state {
            break TrailEnd::Rest;
        }
        (state, steps) = (next, steps + 1);
    };
    table.visits.now = start + steps;
    table.steps_taken += steps;
    Ok((state, steps, ending))
}
