//! `play`: makes the moves that a text spells.

use super::keys::Misread;
use super::{Machine, MoveCall};
use crate::ir::{CellType, Parts};
use crate::source::{Code, Diagnostic, Result, Span};
use crate::world::{Change, Holder, Text, cell_literal};

pub(crate) struct Played {
    pub made: u64,
    pub refused: u64,
    pub rest: Text,
}

/// How far a text has been played.
#[derive(Default)]
pub(super) struct Playing {
    /// In bytes.
    pub read: usize,
    pub made: u64,
    pub refused: u64,
    pub is_over: bool,
}

impl Machine<'_> {
    /// The language's `play`, for a caller outside the program.
    pub fn play(&mut self, moves: &Text) -> Result<Played> {
        self.play_at(moves, Span::default()).map_err(|error| error.with_sources(&self.sources))
    }

    pub(super) fn play_at(&mut self, moves: &Text, site: Span) -> Result<Played> {
        let text = moves.as_str().trim_end();
        let mut playing = Playing { is_over: self.is_over()?, ..Playing::default() };
        let (keyboard, plan) = (self.keyboard.clone(), self.plan.clone());
        let mut may_walk = true;
        self.service.note_play(site);
        while !playing.is_over && playing.read < text.len() {
            if may_walk && !self.steps.are_watched() {
                may_walk = false;
                self.walk_keys(text, &mut playing, site)?;
                continue;
            }
            let rest = &text[playing.read..];
            let letter = rest.chars().next().unwrap_or(' ');
            let located = |misread| locate(misread, moves, playing.read);
            let keyless = match keyboard.keyless.is_empty() {
                true => None,
                false => self.read_keyless(rest).map_err(located)?,
            };
            let (call, length, trusted) = match (&keyless, keyboard.find(letter)) {
                (Some(written), _) => (written.call.as_ref(), written.length, false),
                (None, Some(key)) => (Some(&keyboard.keys[key].1), letter.len_utf8(), true),
                (None, None) if letter.is_whitespace() => {
                    playing.read += letter.len_utf8();
                    continue;
                }
                (None, None) => return Err(located(self.unknown_key(letter))),
            };
            playing.read += length;
            match call {
                Some(call) => self.play_one(call, trusted, &plan.endings, &mut playing)?,
                None => playing.refused += 1,
            }
        }
        let Playing { made, refused, read, .. } = playing;
        Ok(Played { made, refused, rest: moves.part(read..moves.as_str().len()) })
    }

    /// Asks whether the game is over only if the move changed something that decides it.
    #[inline]
    fn play_one(
        &mut self,
        call: &MoveCall,
        trusted: bool,
        endings: &Parts,
        playing: &mut Playing,
    ) -> Result<()> {
        let mark = self.world.mark();
        let legal = self.invoke(self.program[call.id].function.into(), &call.args, trusted);
        let matters = self.world.changes_since(mark).iter().any(|change| touches(change, endings));
        self.world.commit(mark);
        *if legal?.bool() { &mut playing.made } else { &mut playing.refused } += 1;
        playing.is_over = matters && self.is_over()?;
        self.spend(4)
    }

    #[cold]
    fn unknown_key(&self, key: char) -> Misread {
        let keys = self.keys().iter().map(|(key, _)| format!("`{key}`"));
        let keyless = self.keyboard.keyless.iter().map(|&id| format!("`{}`", self.pattern_of(id)));
        let help = match keys.chain(keyless).collect::<Vec<_>>() {
            moves if moves.is_empty() => "the program declares no `move`".into(),
            moves => format!("the moves are {}", moves.join(", ")),
        };
        let message = format!("no move has the key {}", cell_literal(CellType::Char, key as i64));
        (0..key.len_utf8(), Diagnostic::new(Code::Input, message).with_help(help))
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
        // Code with no parameters gets at a piece only through its kind.
        _ => change.piece().is_some_and(|(kind, _)| parts.rosters.contains(&kind)),
    }
}
