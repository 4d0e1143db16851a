//! What a run-time error shows beside its message: the chain of calls, and the board around a place.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::State;
use crate::ir::Type;
use crate::source::{Code, Diagnostic, Sources, escape_lines};
use crate::world::{Bounds, Point, Printer, Value};

/// How far to each side of a place the board is shown.
const SURROUNDINGS: Point = Point::new(12, 3);
/// Of a longer chain, only so many calls at each end are shown.
const CALLS_AT_EACH_END: usize = 4;
const LONGEST_VALUE: usize = 60;

impl State<'_> {
    /// Finishes an error that ends the frames above `floor`. They must still be there.
    #[cold]
    pub fn with_calls(&self, error: Diagnostic, floor: usize, sources: &Sources) -> Diagnostic {
        if let Code::Interrupted | Code::ClosedPipe | Code::File = error.kind() {
            return error;
        }
        let place = |index: usize| {
            let frame = &self.stack.frames[index];
            (
                &self.program[frame.routine.owner].name,
                frame.routine.spans[frame.next.max(1) as usize - 1],
            )
        };
        let depth = self.stack.frames.len();
        if error.has_sources() || depth <= floor {
            return error.with_sources(sources);
        }
        let mut error = error.or_at(place(depth - 1).1);
        if depth > 1 {
            let mut chain = String::new();
            for (from_top, index) in (0..depth).rev().enumerate() {
                let (name, span) = place(index);
                if from_top < CALLS_AT_EACH_END || index < CALLS_AT_EACH_END {
                    let verb = if from_top == 0 { "in" } else { "called from" };
                    let _ = writeln!(chain, "{verb} `{name}` at {}", sources.location(span));
                } else if from_top == CALLS_AT_EACH_END {
                    let hidden = (depth - 2 * CALLS_AT_EACH_END) as u64;
                    let _ =
                        writeln!(chain, "… {} more", crate::source::limits::with_commas(hidden));
                }
            }
            error = error.with_note(chain.trim_end());
        }
        error.with_sources(sources)
    }

    /// The language's `fail`.
    #[cold]
    pub fn failure(&mut self, message: &str, at: Option<Point>, sources: &Sources) -> Diagnostic {
        let mut error = Diagnostic::new(Code::Fail, message);
        let Some(at) = at else { return error };
        let board = self.world.board();
        if let Some(cell) = board.span_of(board.wrap(at), sources) {
            let frame = self.stack.top();
            let statement = frame.routine.spans[frame.next as usize - 1];
            error = error.label(cell, format!("at {at}")).at(statement);
        }
        self.with_board(error, at)
    }

    /// Adds the board as it is now around `p`, with arrows at its row and column.
    #[cold]
    pub fn with_board(&self, error: Diagnostic, p: Point) -> Diagnostic {
        let scene = self.scene();
        let (all, p) = (scene.bounds(), scene.board.wrap(p));
        let near = |axis: fn(Point) -> i64| {
            let (at, reach) = (axis(p), axis(SURROUNDINGS));
            (
                at.saturating_sub(reach).max(axis(all.min)),
                at.saturating_add(reach).min(axis(all.max)),
            )
        };
        let ((left, right), (top, bottom)) = (near(|p| p.x), near(|p| p.y));
        let shown = Bounds { min: Point::new(left, top), max: Point::new(right, bottom) };
        let before =
            Bounds { max: Point::new(p.x, p.y), min: Point::new(shown.including(p).min.x, p.y) };
        let (Ok(picture), Ok(before), false) =
            (scene.text(shown.including(p)), scene.text(before), shown.is_empty())
        else {
            return error.with_note(format!("at {p}"));
        };
        let (picture, mut note) = (escape_lines(&picture), format!("the board around {p}:"));
        let columns = shown.including(p).width();
        let width = picture.lines().next().map_or(0, UnicodeWidthStr::width);
        // Numbers stand in columns of one width; chars take what they take.
        let indent = match scene.board.cell_type() {
            crate::ir::CellType::Char => escape_lines(&before).width(),
            crate::ir::CellType::Int => {
                let pitch = (width + 1) / columns;
                let cells = (p.x - shown.including(p).min.x + 1) as usize;
                if width > columns { cells * pitch - 1 } else { cells }
            }
        };
        let _ = write!(note, "\n  {:>indent$}", "↓");
        for (y, row) in (shown.including(p).min.y..).zip(picture.split('\n')) {
            let _ = write!(note, "\n{} {row}", if y == p.y { '→' } else { ' ' });
        }
        error.with_note(note)
    }

    /// A value as its literal, cut short if it is long.
    pub fn briefly(&self, value: &Value, ty: &Type) -> String {
        let pieces = Some((self.program, self.world.position()));
        let mut printer = Printer { text: String::new(), pieces };
        let _ = printer.literal(value, ty);
        match printer.text.char_indices().nth(LONGEST_VALUE) {
            Some((end, _)) => format!("{}…", &printer.text[..end]),
            None => printer.text,
        }
    }
}
