//! Values and the position, as a session shows them.

use super::Audience;
use super::moment::Moment;
use super::state::State;
use crate::ir::{Program, Type};
use crate::render::{Colors, Room, board_text};
use crate::source::limits::with_commas;
use crate::source::{Code, Diagnostic, Result, escape_lines};
use crate::vm::Machine;
use crate::world::{List, Printer, Scene, Value};

/// Where there is no terminal, a board is shown whole if no side of it is longer than this.
const LONGEST_SIDE: usize = 2000;
/// The columns and rows of what stands in for a terminal otherwise.
const PAGE: (usize, usize) = (200, 100);
/// Where there is no terminal, the most that is shown of a value.
const MOST_CHARS: usize = 100_000;
/// The most that a `var` takes of the line under the board.
const VAR_CHARS: usize = 40;

pub(super) fn room_or_page(room: Option<Room>) -> Room {
    room.unwrap_or(Room::new(Colors::Plain, PAGE.0, PAGE.1))
}

impl State {
    /// The board, and under it the `var`s, the score, and whether the game is over.
    pub fn show(&mut self, audience: &mut dyn Audience) -> Result<()> {
        let (program, room) = (self.program(), audience.room());
        let judges: Vec<_> =
            [program.score, program.win, program.lose].into_iter().flatten().collect();
        let mut needs = self.needs(&judges, &[], true);
        let can_judge = self.lacking_input(&needs).is_none();
        if !can_judge {
            needs = self.needs(&[], &[], true);
        }
        let (scene, verdicts) = self.clone().operate(needs, audience, |machine| {
            let scene = machine.scene();
            Ok((scene, if can_judge { verdicts(machine)? } else { vec![] }))
        })?;

        if self.moment.has_picture() {
            audience.show(&board(&program, &scene, room)?)?;
        }
        let mut facts = vec![];
        for id in self.moment.vars().filter(|&id| !program[id].replaced) {
            let value = &self.moment.position.globals[id.0];
            let shown = abridged(value, &program[id].ty, &self.moment, VAR_CHARS)?;
            facts.push(format!("{} = {shown}", program[id].name));
        }
        facts.extend(verdicts);
        if !facts.is_empty() {
            audience.show(&(facts.join(", ") + "\n"))?;
        }
        Ok(())
    }
}

/// A score may fail in mid-game, while a ball is still falling: that is no fault of the entry.
fn verdicts(machine: &mut Machine) -> Result<Vec<String>> {
    let score = machine.score().map(|score| score.map(|score| format!("score {score}")));
    let ending = match machine.lost() {
        Ok(false) => machine.won().map(|won| won.then(|| "won".to_owned())),
        lost => lost.map(|_| Some("lost".to_owned())),
    };
    let is_interruption = |error: &Diagnostic| error.kind() == Code::Interrupted;
    let kept =
        [score, ending].into_iter().filter(|it| it.as_ref().err().is_none_or(is_interruption));
    kept.filter_map(Result::transpose).collect()
}

/// Without a terminal it is what `print` would write, so that other programs can read it.
fn board(program: &Program, scene: &Scene, room: Option<Room>) -> Result<String> {
    let whole = scene.bounds();
    Ok(match room {
        None if whole.width().max(whole.height()) <= LONGEST_SIDE => {
            escape_lines(&scene.text(whole)?) + "\n"
        }
        _ => {
            // What grows on a plane is seen by its shape, not read.
            let may_shrink = scene.board.background().is_some();
            board_text(program, scene, Room { may_shrink, ..room_or_page(room) }, &[])
        }
    })
}

/// The value of an expression, with a line end.
pub(super) fn value(
    value: &Value,
    ty: &Type,
    moment: &Moment,
    room: Option<Room>,
) -> Result<String> {
    let most = room.map_or(MOST_CHARS, |room| room.columns * room.rows / 2);
    match ty {
        Type::Grid(_) => {
            let scene = Scene::of_grid(value.clone().into_grid());
            board(&moment.program, &scene, room)
        }
        Type::Text if value.len() <= most && value.str().contains('\n') => {
            Ok(escape_lines(value.str().trim_end_matches('\n')) + "\n")
        }
        _ => Ok(abridged(value, ty, moment, most)? + "\n"),
    }
}

/// A value as its literal; beyond `most` chars, the start of it and its size.
fn abridged(value: &Value, ty: &Type, moment: &Moment, most: usize) -> Result<String> {
    let mut printer =
        Printer { pieces: Some((&moment.program, &moment.position)), ..Printer::default() };
    match ty {
        Type::Grid(_) => {
            return Ok(format!("a {} x {} grid", value.grid().width(), value.grid().height()));
        }
        // A range may be too long to spell out.
        Type::List(_) => printer.literal(&value.items().take(most).collect::<List>().into(), ty)?,
        _ => printer.literal(value, ty)?,
    }
    let Some((end, _)) = printer.text.char_indices().nth(most) else { return Ok(printer.text) };
    let size = |unit| format!(" ({} {unit})", with_commas(value.len() as u64));
    let size = match ty {
        Type::Text => size("chars"),
        Type::List(_) | Type::Set(_) | Type::Map(..) => size("items"),
        _ => String::new(),
    };
    Ok(format!("{}…{size}", &printer.text[..end]))
}
