//! `play`: makes the moves that a text spells.

use std::ops::Range;

use super::engines::offer_keys;
use super::keys::{Keyboard, Misread};
use super::{Machine, Playing, Probe};
use crate::ir::Parts;
use crate::source::{Code, Diagnostic, Result, Span, limits};
use crate::world::{Change, Holder, Text};

/// So few keys in a repeat are not worth offering to a fast path.
const FEW_KEYS: usize = 32;
/// A whole `play` of so few keys is offered only until there have been so many of them.
const TINY_PLAY: usize = 4;
const MOST_TINY_PLAYS: u64 = 256;
const KEYS_AT_A_TIME: usize = 1 << 16;

pub(crate) struct Played {
    pub made: u64,
    pub refused: u64,
    pub rest: Text,
}

/// One call of `play`.
struct Player<'p, 'm> {
    machine: &'p mut Machine<'m>,
    keyboard: &'p Keyboard,
    moves: &'p Text,
    playing: Playing,
}

impl Machine<'_> {
    /// The language's `play`, for a caller outside the program.
    pub fn play(&mut self, moves: &Text) -> Result<Played> {
        self.play_at(moves, Span::default()).map_err(|error| error.with_sources(&self.sources))
    }

    pub(super) fn play_at(&mut self, moves: &Text, span: Span) -> Result<Played> {
        self.engines.plays.insert(span);
        let playing = Playing { span, is_over: self.is_over()?, ..Playing::default() };
        let mut player = Player { keyboard: &self.keyboard.clone(), machine: self, moves, playing };
        player.play_to(moves.as_str().trim_end().len(), 0)?;
        let Playing { made, refused, read, .. } = player.playing;
        Ok(Played { made, refused, rest: moves.part(read..moves.as_str().len()) })
    }
}

impl Player<'_, '_> {
    /// Plays on up to the byte `end`, within so many repeats.
    fn play_to(&mut self, end: usize, depth: usize) -> Result<()> {
        let (text, keyboard, program) =
            (&self.moves.as_str()[..end], self.keyboard, self.machine.program);
        let (keys, engines) = (end - self.playing.read, &mut self.machine.engines);
        let is_offered = match depth {
            0 if keys <= TINY_PLAY => {
                engines.tiny_plays += 1;
                engines.tiny_plays <= MOST_TINY_PLAYS
            }
            _ => depth == 0 || keys > FEW_KEYS,
        };
        let mut takers = if is_offered { (1 << engines.paths.len()) - 1 } else { 0 };
        while !self.playing.is_over && self.playing.read < end {
            if takers != 0 && !self.machine.state.meter.is_watched() {
                offer_keys(self.machine, &mut takers, text, &mut self.playing)?;
                if self.playing.is_over || self.playing.read == end {
                    break;
                }
            }
            let (start, rest, moves) = (self.playing.read, &text[self.playing.read..], self.moves);
            let located = |misread| locate(misread, moves, start);
            if !keyboard.keyless.is_empty()
                && let Some(written) = keyboard
                    .read_keyless(program, &mut self.machine.state.world, rest)
                    .map_err(located)?
            {
                self.playing.read += written.length;
                self.make(|machine| {
                    let Some(call) = &written.call else { return Ok(false) };
                    Ok(machine.call(program[call.id].function, &call.args)?.bool())
                })?;
                continue;
            }
            let letter = rest.chars().next().unwrap_or(' ');
            self.playing.read += letter.len_utf8();
            match keyboard.find(letter) {
                Some(key) => self.make(|machine| machine.make_move(&keyboard.keys[key].1))?,
                None if letter.is_whitespace() => {}
                None if letter.is_ascii_digit() && keyboard.reads_counts() => {
                    let (count, repeated, length) =
                        read_repeat(rest, keyboard, depth).map_err(located)?;
                    self.repeat(count, start + repeated.start..start + repeated.end, depth)?;
                    self.playing.read = start + length;
                }
                None => return Err(located(keyboard.unknown_key(program, letter))),
            }
        }
        Ok(())
    }

    /// Plays these bytes of the moves so many times.
    #[cold]
    fn repeat(&mut self, mut count: u64, bytes: Range<usize>, depth: usize) -> Result<()> {
        let keys = &self.moves.as_str()[bytes.clone()];
        if keys.chars().all(|key| self.keyboard.find(key).is_some()) && !keys.is_empty() {
            // Written out, many at a time, they can go to a fast path.
            while count > FEW_KEYS as u64 && !self.playing.is_over {
                let times = count.min(KEYS_AT_A_TIME.div_ceil(keys.len()) as u64);
                let (moves, playing) =
                    (&keys.repeat(times as usize).into(), Playing { read: 0, ..self.playing });
                let mut player =
                    Player { machine: self.machine, keyboard: self.keyboard, moves, playing };
                player.play_to(moves.as_str().len(), 0)?;
                (self.playing, count) = (player.playing, count - times);
            }
        }
        for _ in 0..count {
            let before = self.playing.made + self.playing.refused;
            self.playing.read = bytes.start;
            self.play_to(bytes.end, depth + 1)?;
            if self.playing.made + self.playing.refused == before {
                break;
            }
        }
        Ok(())
    }

    /// Asks whether the game is over only if the move changed something that decides it.
    #[inline(always)]
    fn make(&mut self, make: impl FnOnce(&mut Machine) -> Result<bool>) -> Result<()> {
        let Player { machine, playing, keyboard, .. } = self;
        let mark = keyboard.endings.is_some().then(|| machine.state.world.mark());
        let legal = make(machine);
        let matters = mark.zip(keyboard.endings.as_ref()).is_some_and(|(mark, endings)| {
            let world = &mut machine.state.world;
            let matters = world.changes_since(mark).iter().any(|it| touches(it, endings));
            world.commit(mark);
            matters
        });
        *if legal? { &mut playing.made } else { &mut playing.refused } += 1;
        playing.is_over = matters && machine.is_over()?;
        machine.state.spend(4)
    }
}

/// Of `3r` or `2(ul)` at the start of `text`: the count, the bytes to repeat, and the whole length.
#[cold]
fn read_repeat(
    text: &str,
    keyboard: &Keyboard,
    depth: usize,
) -> Result<(u64, Range<usize>, usize), Misread> {
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    // Tools break long solutions into lines anywhere.
    let start = text.len() - text[digits..].trim_start().len();
    let misread = |end, message| {
        (
            0..end,
            Diagnostic::new(Code::Input, message).with_help("`3r` is `rrr`, and `2(ul)` is `ulul`"),
        )
    };
    let count = text[..digits].parse().map_err(|_| misread(digits, "this count is too large"))?;
    limits::NESTING.check(depth + 1, "this repeat").map_err(|error| (0..digits, error))?;
    match text[start..].chars().next() {
        Some(key) if keyboard.find(key).is_some() => {
            Ok((count, start..start + key.len_utf8(), start + key.len_utf8()))
        }
        Some('(') => {
            let mut open = 0;
            let length = text[start..].bytes().position(|byte| {
                open += i64::from(byte == b'(') - i64::from(byte == b')');
                open == 0
            });
            let end =
                start + length.ok_or_else(|| misread(start + 1, "this bracket is never closed"))?;
            Ok((count, start + 1..end, end + 1))
        }
        _ => Err(misread(digits, "no key or bracket follows this count")),
    }
}

/// Points into the input, if that is where the moves came from.
fn locate((bytes, error): Misread, moves: &Text, start: usize) -> Diagnostic {
    match moves.span_of(start + bytes.start..start + bytes.end) {
        Some(span) => error.at(span),
        None => {
            let place = moves.as_str()[..start].chars().count() + 1;
            error.with_note(format!("at char {place} of the moves"))
        }
    }
}

#[inline]
fn touches(change: &Change, parts: &Parts) -> bool {
    match *change {
        Change::Cell { .. } | Change::Board(_) => parts.board,
        Change::Var { var, .. } => parts.vars.contains(&var),
        Change::Edit(ref edit) if let Holder::Var(var) = edit.0 => parts.vars.contains(&var),
        Change::Pieces { .. } => false,

        // Code with no parameters gets at a piece only through its kind.
        _ => change.piece().is_some_and(|(kind, _)| parts.rosters.contains(&kind)),
    }
}
