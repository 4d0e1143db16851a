//! The play screen: lays a page out as a heading, the board, a message, a list or a palette, and the
//! keys, and tells what a click is on.

use std::cell::RefCell;
use std::ops::Range;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::terminal::{Event, Terminal};
use crate::cli::console::terminal_size;
use crate::game::{Input, Key, KeyHelp, Message, Page, Sight, Stop};
use crate::ir::Program;
use crate::render::{Camera, Colors, Highlights, Pen, Rgb, Room, printable};
use crate::source::limits::with_commas;
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::{Bounds, Point};

/// Work that takes longer than this is shown, and can be stopped.
const PATIENCE: Duration = Duration::from_millis(150);

/// The most rows that one cell takes.
const LARGEST_CELL: usize = 4;
const LIST_ROWS: usize = 6;
/// A palette of no more is left out, since clicks on the cell go through it as fast.
const FEW_BUTTONS: usize = 3;
/// The help on keys may take one row in so many.
const ROWS_FOR_KEYS: usize = 6;

/// Mid-tones, which read on a dark terminal and on a light one.
const FAINT: Rgb = Rgb::hex(0x858ea1);
const GOOD: Rgb = Rgb::hex(0x009e73);
const BAD: Rgb = Rgb::hex(0xd55e00);
const BUTTON: Rgb = Rgb::hex(0x475069);

pub(super) struct Screen<'p> {
    terminal: Terminal,
    program: &'p Program,
    colors: Colors,
    /// `None` until the first page of a level is drawn.
    camera: Option<Camera>,
    /// While a hint is sought: when to give up. Any key stops that work, and not just Esc.
    search_ends: Option<Instant>,
    /// Why the last interruption came, if it was meant only for the work in hand.
    pub stop: Option<Stop>,
    /// The column and row of the board's corner.
    corner: (usize, usize),
    message_row: usize,
    /// The most rows that the keys have taken, so that the board stays put when they change.
    key_rows: usize,
    /// The items of the list that show, from the row below the message.
    listed: Range<usize>,
    /// The columns of each item of the palette that shows, in that row.
    swatches: Vec<Range<usize>>,
    /// When input was last looked for.
    attended: Instant,
}

/// For a machine that works while the screen is up. Moves cannot print, and what `start` prints is
/// no part of a game.
impl Host for &RefCell<Screen<'_>> {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.borrow_mut().attend(progress)
    }
}

impl<'p> Screen<'p> {
    pub fn on(terminal: Terminal, program: &'p Program, colors: Colors) -> Screen<'p> {
        Screen {
            terminal,
            program,
            colors,
            camera: None,
            search_ends: None,
            stop: None,
            corner: (0, 0),
            message_row: 0,
            key_rows: 0,
            listed: 0..0,
            swatches: vec![],
            attended: Instant::now(),
        }
    }

    pub fn into_terminal(self) -> Terminal {
        self.terminal
    }

    /// The next page is of a new start, and is looked at afresh.
    pub fn forget_board(&mut self) {
        self.camera = None;
    }

    pub fn pan(&mut self, way: Point) {
        self.camera.iter_mut().for_each(|camera| camera.pan(way));
    }

    /// The work until the next page is a search, which may take so long.
    pub fn begin_search(&mut self, patience: Duration) {
        self.search_ends = Instant::now().checked_add(patience);
    }

    /// `None` at the `deadline`, or after an event that only calls for drawing again.
    pub fn next_input(&mut self, deadline: Option<Instant>) -> Result<Option<Input>> {
        let event = self.terminal.next_event(deadline)?;
        self.attended = Instant::now();
        match event {
            Some(Event::Key(key)) => return Ok(Some(Input::Key(key))),
            Some(Event::Press(place, button)) => {
                let press = self.cell_at(place).map(|p| Input::Press(p, button));
                return Ok(press.or_else(|| self.item_at(place).map(Input::Pick)));
            }
            Some(Event::Drag(place)) => return Ok(self.cell_at(place).map(Input::Drag)),
            Some(Event::Release(place)) => return Ok(self.cell_at(place).map(Input::Release)),
            Some(Event::Scroll(way)) => self.pan(way),
            Some(Event::Resize) => self.key_rows = 0,
            None => {}
        }
        Ok(None)
    }

    /// Lets so much time pass, and gives `true`; or `false` as soon as an input is waiting.
    pub fn rest(&mut self, time: Duration) -> Result<bool> {
        self.terminal.rest_until(Instant::now() + time)
    }

    /// To be called often during any work. Shows its progress, and fails if it is to stop.
    fn attend(&mut self, progress: Progress) -> Result<()> {
        if self.attended.elapsed() < PATIENCE {
            return Ok(());
        }
        self.attended = Instant::now();
        let waiting = self.terminal.listen()?;
        let escape = waiting.iter().position(|event| matches!(event, Event::Key(Key::Escape)));
        let escape = escape.and_then(|index| waiting.remove(index));
        let has_key = waiting.iter().any(|event| matches!(event, Event::Key(_)));
        let left = self.search_ends.map(|end| end.saturating_duration_since(Instant::now()));
        self.stop = match left {
            _ if escape.is_some() || left.is_some() && has_key => Some(Stop::Cancelled),
            Some(Duration::ZERO) => Some(Stop::OutOfTime),
            _ => None,
        };
        if self.stop.is_some() {
            self.search_ends = None;
            return Err(Diagnostic::interrupted());
        }
        let mut work = match progress {
            Progress::Searching { states, .. } => {
                format!("searching, {} positions so far", with_commas(states))
            }
            _ if left.is_some() => "searching".to_owned(),
            _ => "working".to_owned(),
        };
        work.extend(left.map(|left| format!(", {} s left", left.as_secs() + 1)));
        let line = self.message_line(&Message::Note(work + "; esc cancels"), terminal_size().0);
        self.terminal.redraw_line(self.message_row, line)
    }

    pub fn draw<'a>(&mut self, page: impl FnOnce(Sight) -> Page<'a>) -> Result<()> {
        let cells = self.camera.as_ref().map_or(Bounds::EMPTY, Camera::shown);
        let is_partial = self.camera.as_ref().and_then(Camera::left_out).is_some();
        let page = page(Sight { cells, is_partial });
        self.search_ends = None;

        let (columns, rows) = terminal_size();
        let width = columns.saturating_sub(2);
        let mut keys = self.key_lines(&page.keys, width);
        keys.truncate((rows / ROWS_FOR_KEYS).max(1));
        let mut list = self.list_lines(&page, width, LIST_ROWS.min(rows / 3).max(1));
        self.swatches.clear();
        if page.palette.len() > FEW_BUTTONS {
            list.push(self.palette_line(&page.palette, columns));
        }
        self.key_rows = self.key_rows.max(keys.len());
        let footer = 1 + list.len() + self.key_rows;
        let free_rows = rows.saturating_sub(1 + footer);

        let (may_shrink, has_brackets) = (page.may_shrink, page.is_pointed_at);
        let room = Room::new(self.colors, width, free_rows);
        let room = Room { largest: LARGEST_CELL, may_shrink, has_brackets, ..room };
        let camera = self.camera.get_or_insert_with(|| Camera::new(self.program, page.scene));
        let marks = Highlights { chosen: page.cursor.as_slice(), lit: &page.lit };
        let (board, board_width) = camera.lines(page.scene, room, marks);
        let message = page.message.or_else(|| camera.left_out().map(Message::Note));
        let above = free_rows.saturating_sub(board.len()) / 2;
        self.corner = (columns.saturating_sub(board_width) / 2, 1 + above);

        let mut lines = vec![self.heading(&page.facts, width)];
        lines.resize(self.corner.1, String::new());
        lines.extend(board.into_iter().map(|line| " ".repeat(self.corner.0) + &line));
        let is_snug = lines.len() + footer + 1 >= rows;
        lines.extend((!is_snug).then(String::new));
        self.message_row = lines.len();
        lines.push(message.map(|it| self.message_line(&it, columns)).unwrap_or_default());
        lines.extend(list);
        lines.resize(lines.len().max(rows.saturating_sub(keys.len())), String::new());
        lines.extend(keys);
        lines.truncate(rows);
        self.terminal.draw(lines)
    }

    fn cell_at(&self, (column, row): (usize, usize)) -> Option<Point> {
        let (column, row) = (column.checked_sub(self.corner.0)?, row.checked_sub(self.corner.1)?);
        self.camera.as_ref()?.cell_at(column, row)
    }

    fn item_at(&self, (column, row): (usize, usize)) -> Option<usize> {
        let row = row.checked_sub(self.message_row + 1)?;
        let swatch = self.swatches.iter().position(|columns| columns.contains(&column));
        swatch.filter(|_| row == 0).or_else(|| self.listed.clone().nth(row))
    }

    fn heading(&self, facts: &[String], width: usize) -> String {
        let facts = printable(&facts.join("   "), width);
        let title = self.program.title.as_deref().unwrap_or_default();
        let title = printable(title, width.saturating_sub(facts.width() + 2));
        let mut pen = Pen::new(self.colors);
        pen.spaces(1).bold(true).write(&title).bold(false);
        pen.spaces(width - title.width() - facts.width()).write(&facts);
        pen.finish()
    }

    fn message_line(&self, message: &Message, columns: usize) -> String {
        let (text, ink) = match message {
            Message::Note(text) => (text, None),
            Message::Good(text) => (text, Some(GOOD)),
            Message::Bad(text) => (text, Some(BAD)),
        };
        let text = printable(text, columns.saturating_sub(2));
        let mut pen = Pen::new(self.colors);
        pen.spaces((columns - text.width()) / 2).ink(ink).bold(ink.is_some()).write(&text);
        pen.finish()
    }

    fn list_lines(&mut self, page: &Page, width: usize, rows: usize) -> Vec<String> {
        let (items, picked) = page.list.unwrap_or_default();
        let first = picked.saturating_sub(rows / 2).min(items.len().saturating_sub(rows));
        self.listed = first..items.len().min(first + rows);
        let widest = items.iter().map(|item| item.width()).max().unwrap_or(0);
        let line = |index: usize| {
            let mut pen = Pen::new(self.colors);
            pen.spaces(width.saturating_sub(widest + 2) / 2).bold(index == picked);
            pen.ink((index != picked).then_some(FAINT));
            pen.write(if index == picked { "> " } else { "  " });
            pen.write(&printable(&items[index], width.saturating_sub(2)));
            pen.finish()
        };
        self.listed.clone().map(line).collect()
    }

    /// A row of buttons, as many as fit.
    fn palette_line(&mut self, labels: &[String], columns: usize) -> String {
        let labels = Vec::from_iter(labels.iter().take(columns).map(|it| printable(it, columns)));
        let width = |padding: usize| labels.iter().map(|it| it.width() + 2 * padding + 1).sum();
        let padding = usize::from(width(1) + 2 <= columns);
        let (mut pen, mut start) =
            (Pen::new(self.colors), columns.saturating_sub(width(padding)).div_ceil(2));
        pen.spaces(start).ink(BUTTON.ink());
        for label in &labels {
            let end = start + label.width() + 2 * padding;
            if end + 1 >= columns {
                break;
            }
            pen.paper(BUTTON).spaces(padding).write(label).spaces(padding).paper(None).spaces(1);
            self.swatches.push(start..end);
            start = end + 1;
        }
        pen.finish()
    }

    fn key_lines(&self, keys: &[KeyHelp], width: usize) -> Vec<String> {
        let (mut lines, mut pen, mut used) = (vec![], Pen::new(self.colors), 0);
        for (key, meaning) in keys {
            let key = printable(key, width);
            let meaning = printable(meaning, width.saturating_sub(key.width() + 1));
            let needed = key.width() + 1 + meaning.width();
            if used > 0 && used + 2 + needed > width {
                lines.push(std::mem::replace(&mut pen, Pen::new(self.colors)).finish());
                used = 0;
            }
            pen.spaces(if used == 0 { 1 } else { 2 }).ink(None).bold(true).write(&key);
            pen.bold(false).ink(FAINT).spaces(1).write(&meaning);
            used += needed + if used == 0 { 0 } else { 2 };
        }
        lines.push(pen.finish());
        lines
    }
}
