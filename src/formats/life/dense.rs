//! Short runs of `b` and `o`, read a block at a time. In a random pattern their lengths are random,
//! so a reader that branches on each run spends its time on mispredicted branches.

use super::canvas::Canvas;
use crate::formats::scan::bits;
use crate::source::Result;

pub(super) const BLOCK: usize = 64;
/// A count's digits, which are read from behind its letter, and one more to see that it has no third.
const BEHIND: usize = 3;

/// Paints blocks from the byte `at` on, and gives the start of the first that holds anything else.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt"
))]
pub(super) fn paint(
    bytes: &[u8],
    mut at: usize,
    pen: &mut (i64, i64),
    canvas: &mut Canvas,
) -> Result<usize> {
    // The header's last digits must not be taken for a count.
    if at < BEHIND || bytes[at - 1].is_ascii_digit() {
        return Ok(at);
    }
    // The cells from the pen on that wait to be painted.
    let (mut waiting, mut filled) = (0u64, 0);
    while let Some(window) = bytes[at - BEHIND..].first_chunk()
        && let Some(block) = Block::read(window)
        && canvas.holds(*pen, (filled + block.widths.iter().sum::<u64>()) as i64)
    {
        let (mut words, mut full) = ([0; 9], 0);
        for (cells, width) in block.cells.into_iter().zip(block.widths) {
            let both = u128::from(waiting) | u128::from(cells) << (filled % 64);
            let is_full = filled + width >= 64;
            words[full] = both as u64;
            waiting = if is_full { (both >> 64) as u64 } else { both as u64 };
            (full, filled) = (full + usize::from(is_full), (filled + width) % 64);
        }
        for &word in &words[..full] {
            canvas.bits(*pen, word);
            pen.0 += 64;
        }
        canvas.check_memory()?;
        at += block.length;
    }
    if waiting != 0 {
        canvas.bits(*pen, waiting);
    }
    pen.0 += filled as i64;
    Ok(at)
}

/// The cells that each eight bytes spell.
struct Block {
    cells: [u64; 8],
    widths: [u64; 8],
    /// In bytes, up to the last whole run.
    length: usize,
}

impl Block {
    /// Every loop here treats all bytes alike, so that it compiles to vector code.
    #[inline(always)]
    fn read(window: &[u8; BEHIND + BLOCK]) -> Option<Block> {
        let (mut lengths, mut live_lengths, mut is_odd) = ([0u8; BLOCK], [0u8; BLOCK], false);
        for at in 0..BLOCK {
            let digit = |back: usize| window[BEHIND + at - back].wrapping_sub(b'0');
            let (byte, ones, tens) = (window[BEHIND + at], digit(1), digit(2));
            let (has_ones, has_tens) = (ones < 10, (ones < 10) & (tens < 10));
            let tens = if has_tens { tens } else { 0 };
            let count = if has_ones { tens * 10 + ones } else { 1 };
            let is_run = (byte == b'b') | (byte == b'o');
            let is_short = (count != 0) & (count < 64) & !(has_tens & (digit(3) < 10));
            is_odd |= !(is_run & is_short | (digit(0) < 10) | (byte == b'\n') & !has_ones);
            lengths[at] = if is_run { count } else { 0 };
            live_lengths[at] = if byte == b'o' { count } else { 0 };
        }
        let runs = bits(&lengths, |length| length != 0);
        if is_odd || runs == 0 {
            return None;
        }
        let [lengths, live_lengths] = [lengths, live_lengths].map(|bytes| -> [u64; 8] {
            std::array::from_fn(|group| u64::from_le_bytes(bytes.as_chunks().0[group]))
        });
        let (mut cells, mut widths) = ([0u64; 8], [0u64; 8]);
        for group in 0..8 {
            for byte in (0..8).rev() {
                let [length, live] =
                    [lengths[group], live_lengths[group]].map(|l| l >> (8 * byte) & 63);
                cells[group] = cells[group] << length | !(u64::MAX << live);
                widths[group] += length;
            }
        }
        if widths.iter().fold(0, |all, width| all | width) >= 64 {
            return None;
        }
        Some(Block { cells, widths, length: runs.ilog2() as usize + 1 })
    }
}
