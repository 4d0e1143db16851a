//! `play`: makes the moves that a text spells.

use super::Machine;
use super::keys::{Keyboard, Misread};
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
            let (start, rest) = (playing.read, &text[playing.read..]);
            let located = |misread| locate(misread, moves, start);
            if !keyboard.keyless.is_empty()
                && let Some(written) = self.read_keyless(rest).map_err(located)?
            {
                playing.read += written.length;
                self.play_one(&plan.endings, &mut playing, |machine| {
                    let Some(call) = &written.call else { return Ok(false) };
                    Ok(machine.call(machine.program[call.id].function, &call.args)?.bool())
                })?;
                continue;
            }
            let letter = rest.chars().next().unwrap_or(' ');
            playing.read += letter.len_utf8();
            match keyboard.find(letter) {
                Some(key) => {
                    self.play_one(&plan.endings, &mut playing, |it| it.press(&keyboard, key))?
                }
                None if letter.is_whitespace() => {}
                None => return Err(located(self.unknown_key(letter))),
            }
        }
        let Playing { made, refused, read, .. } = playing;
        Ok(Played { made, refused, rest: moves.part(read..moves.as_str().len()) })
    }

    /// Asks whether the game is over only if the move changed something that decides it.
    #[inline(always)]
    fn play_one(
        &mut self,
        endings: &Parts,
        playing: &mut Playing,
        make: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let mark = self.world.mark();
        let legal = make(self);
        let matters = self.world.changes_since(mark).iter().any(|change| touches(change, endings));
        self.world.commit(mark);
        *if legal? { &mut playing.made } else { &mut playing.refused } += 1;
        playing.is_over = matters && self.is_over()?;
        self.spend(4)
    }

    /// Makes the move of a key, and gives whether it was legal.
    #[inline(always)]
    fn press(&mut self, keyboard: &Keyboard, key: usize) -> Result<bool> {
        if let Some(call) = &keyboard.rule_calls[key]
            && let Some(code) = self.routines[call.rule.0].clone()
            && let Some(rule) = &code.lone
            && let Some(changed) = self.call_alone(rule, call.way)?
        {
            return Ok(changed || !call.is_required);
        }
        self.make_move(&keyboard.keys[key].1)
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
