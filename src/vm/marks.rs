//! Evaluates `marks` on the starting position, and checks that each fits the board.

use hashbrown::HashMap;

use super::Machine;
use crate::ir::{CellType, MarkKind};
use crate::source::pace::{STEP, pace, stoppable};
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Fill, Grid, HOLE, Marks, Point, Side, Value};

/// No more of a text or a list is kept, since no more could be drawn.
const MOST_KEPT: usize = 256;

pub(super) fn read_marks(machine: &mut Machine) -> Result<()> {
    let (program, board) = (machine.program, machine.position().board.clone());
    if program.marks.is_empty() {
        return Ok(());
    }
    let mut marks = Marks { bounds: board.bounds(), ..Marks::default() };
    let evaluated = program.marks.iter().map(|mark| {
        machine.unwatched(|machine| machine.call(mark.value, &[])).map(|value| (mark, value))
    });
    let mut evaluated = evaluated.collect::<Result<Vec<_>>>()?;
    // How long a margin may be depends on `edges`.
    evaluated.sort_by_key(|(mark, _)| mark.kind != MarkKind::Edges);
    for (mark, value) in evaluated {
        let function = &program[mark.value];
        stoppable(|| add(&mut marks, mark.kind, &function.name, &value, &board))
            .map_err(|error| error.at(function.body.span))?;
    }
    if !marks.labels.is_empty() && is_only_shaded(&machine.fills()) {
        marks.clues = std::mem::take(&mut marks.labels);
    }
    machine.state.world.define_marks(marks);
    Ok(())
}

/// Whether it is a logic puzzle in which each open cell is left blank or takes just one value.
fn is_only_shaded(fills: &[Fill]) -> bool {
    !fills.is_empty() && fills.iter().all(|fill| fill.may_stay_blank() && fill.values.len() == 2)
}

fn add(marks: &mut Marks, kind: MarkKind, name: &str, value: &Value, board: &Grid) -> Result<()> {
    let side = match kind {
        MarkKind::Areas => {
            return areas(name, value.grid(), board).map(|it| marks.areas = Some(it));
        }
        MarkKind::Cages => {
            return areas(name, value.grid(), board).map(|it| marks.cages = Some(it));
        }
        MarkKind::Labels => return labels(value, board).map(|it| marks.labels = it),
        MarkKind::Edges if value.bool() && board.is_hex() => {
            let error = Diagnostic::run("`edges` needs square cells, but the board is hex");
            return Err(error.with_help("`areas` draws lines between hexagons"));
        }
        MarkKind::Edges => {
            marks.edges = value.bool();
            return Ok(());
        }
        MarkKind::Left => Side::Left,
        MarkKind::Right => Side::Right,
        MarkKind::Top => Side::Top,
        MarkKind::Bottom => Side::Bottom,
    };
    marks.margins[side as usize] = margin(marks, side, name, value)?;
    Ok(())
}

fn areas(name: &str, areas: &Grid, board: &Grid) -> Result<Grid> {
    let [size, wanted] = [areas, board].map(|grid| format!("{} x {}", grid.width(), grid.height()));
    if size != wanted {
        return Err(Diagnostic::run(format!("`{name}` is {size}, but the board is {wanted}")));
    }
    let (from, to) = (areas.bounds().min, board.bounds().min);
    let area = |p: Point| if board.contains(to + p) { areas.get(from + p) } else { HOLE };
    Grid::from_fn(CellType::Int, board.width(), board.height(), area)
}

fn labels(labels: &Value, board: &Grid) -> Result<HashMap<Point, String>> {
    let label = |(key, label): (Value, &Value)| {
        let p = board.wrap(key.point());
        if board.background().is_none() && !board.bounds().contains(p) {
            let size = format!("{} x {}", board.width(), board.height());
            let error = Diagnostic::run(format!("`labels` has {p}, which is off the {size} board"));
            return Err(error.with_help("a point is `(x, y)`, and both count from 0"));
        }
        Ok((p, spelled(label)))
    };
    labels.map().sorted().into_iter().map(label).collect()
}

/// An entry for each row or column. With `edges`, the list may leave out the thin ones.
fn margin(marks: &Marks, side: Side, name: &str, list: &Value) -> Result<Vec<Vec<String>>> {
    let (unit, first, count) = match side.is_by_row() {
        true => ("row", marks.bounds.min.y, marks.bounds.height()),
        false => ("column", marks.bounds.min.x, marks.bounds.width()),
    };
    let is_thin = |index: usize| marks.is_thin(first.wrapping_add(index as i64));
    let of_cells = if marks.edges { (count + usize::from(!is_thin(0))) / 2 } else { count };
    if list.len() != count && list.len() != of_cells {
        let (items, lines) = (plural(list.len(), "item"), plural(count, unit));
        let error = Diagnostic::run(format!("`{name}` has {items}, but the board has {lines}"));
        return Err(error.with_help(match marks.edges {
            true => format!(
                "give one for each {unit}, or one for each of the {of_cells} that are not thin"
            ),
            false => format!("give one for each {unit}; an empty text or list draws nothing"),
        }));
    }
    let mut entries = list.items();
    let entry = |index: usize| {
        pace(STEP + size_of::<Vec<String>>());
        let is_left_out = list.len() != count && is_thin(index);
        match if is_left_out { None } else { entries.next() } {
            Some(clues @ Value::List(_)) => {
                clues.items().take(MOST_KEPT).map(|it| spelled(&it)).collect()
            }
            clue => clue.iter().map(spelled).collect(),
        }
    };
    Ok((0..count).map(entry).collect())
}

/// An int or a text.
fn spelled(value: &Value) -> String {
    pace(STEP + size_of::<String>());
    match value {
        Value::Text(text) => text.as_str().chars().take(MOST_KEPT).collect(),
        int => int.int().to_string(),
    }
}
