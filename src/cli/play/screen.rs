//! The play screen's layout: a heading, the board, a message, a list and the keys.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
use unicode_width::UnicodeWidthStr;

use super::terminal::{Terminal, terminal_size};
use crate::ir::Program;
use crate::render::{Camera, Colors, Marks, Pen, Rgb, Room, printable};
use crate::source::limits::with_commas;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::{Point, Scene};

/// Work that takes longer than this is shown, and can be stopped.
const PATIENCE: Duration = Duration::from_millis(150);

/// The most rows that one cell takes.
const LARGEST_CELL: usize = 4;
const LIST_ROWS: usize = 6;
/// Of so many rows of the screen, one may list keys.
const ROWS_FOR_KEYS: usize = 6;

/// Colours of the middle, which read on a dark terminal and on a light one.
const FAINT: Rgb = Rgb::hex(0x858ea1);
const GOOD: Rgb = Rgb::hex(0x009e73);
const BAD: Rgb = Rgb::hex(0xd55e00);

/// A key, and what it does.
pub(super) type KeyHelp = (String, String);

#[derive(Clone, Default)]
pub(super) enum Message {
    #[default]
    None,
    Note(String),
    Good(String),
    Bad(String),
}

/// All that is on the screen at one time.
pub(super) struct Page<'a> {
    /// Beside the title, such as `3 moves`.
    pub facts: Vec<String>,
    pub scene: &'a Scene,
    pub marks: Marks<'a>,
    /// Whether the board has a cursor, or might have.
    pub is_pointed_at: bool,
    /// Whether seeing all of a large board matters more than seeing its letters.
    pub may_shrink: bool,
    pub message: Message,
    /// Things to pick from, and which is picked.
    pub list: Option<(&'a [String], usize)>,
    pub keys: Vec<KeyHelp>,
}

/// What was drawn at some place on the screen.
pub(super) enum Target {
    Cell(Point),
    Item(usize),
}

pub(super) struct Screen {
    terminal: Terminal,
    /// While a hint is sought: when to give up. Any key stops that work, and not just Esc.
    pub search_ends: Option<Instant>,
    /// Whether the last interruption was meant only for the work in hand.
    pub was_stopped: bool,
    colors: Colors,
    title: String,
    /// The column and row of the board's corner.
    corner: (usize, usize),
    message_row: usize,
    /// The most that the keys have taken, so that the board stays put when they change.
    key_rows: usize,
    /// The items of the list that show, from the row below the message.
    listed: std::ops::Range<usize>,
    /// When the user last had the screen's attention.
    attended: Instant,
}

/// For a machine that works while the screen is up. Moves cannot print, and what `start` prints is
/// no part of a game.
impl Host for &RefCell<Screen> {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.borrow_mut().attend(progress)
    }
}

impl Screen {
    pub fn open(program: &Program, colors: Colors) -> Result<Screen> {
        Ok(Screen {
            terminal: Terminal::take()?,
            search_ends: None,
            was_stopped: false,
            colors,
            title: program.title.clone().unwrap_or_default(),
            corner: (0, 0),
            message_row: 0,
            key_rows: 0,
            listed: 0..0,
            attended: Instant::now(),
        })
    }

    pub fn next_event(&mut self, deadline: Option<Instant>) -> Result<Option<Event>> {
        let event = self.terminal.next_event(deadline);
        if let Ok(Some(Event::Resize(..))) = event {
            self.key_rows = 0;
        }
        (self.attended, self.was_stopped) = (Instant::now(), false);
        event
    }

    /// To be called often during any work. Shows its progress, and fails if the user stops it.
    pub fn attend(&mut self, progress: Progress) -> Result<()> {
        if self.attended.elapsed() < PATIENCE {
            return Ok(());
        }
        self.attended = Instant::now();
        let waiting = self.terminal.listen()?;
        let is_escape =
            |event: &Event| matches!(event, Event::Key(key) if key.code == KeyCode::Esc);
        let escape = waiting.iter().position(is_escape).and_then(|index| waiting.remove(index));
        if escape.is_some() || self.search_ends.is_some() && waiting.iter().any(Event::is_key) {
            self.was_stopped = true;
            return Err(Diagnostic::interrupted());
        }
        let left = self.search_ends.map(|end| end.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left.is_zero()) {
            return Err(Diagnostic::new(Code::Limit, "the search ran out of time"));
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

    pub fn draw(&mut self, camera: &mut Camera, page: &Page) -> Result<()> {
        let (columns, rows) = terminal_size();
        let width = columns.saturating_sub(2);
        let mut keys = self.key_lines(&page.keys, width);
        keys.truncate((rows / ROWS_FOR_KEYS).max(1));
        let list = self.list_lines(page.list, width, LIST_ROWS.min(rows / 3).max(1));
        self.key_rows = self.key_rows.max(keys.len());
        let footer = 1 + list.len() + self.key_rows;
        let free_rows = rows.saturating_sub(1 + footer);

        let (may_shrink, has_marks) = (page.may_shrink, page.is_pointed_at);
        let room = Room::new(self.colors, width, free_rows);
        let room = Room { largest: LARGEST_CELL, may_shrink, has_marks, ..room };
        let (board, board_width) = camera.lines(page.scene, room, page.marks);
        let above = free_rows.saturating_sub(board.len()) / 2;
        self.corner = (columns.saturating_sub(board_width) / 2, 1 + above);

        let mut lines = vec![self.heading(&page.facts, width)];
        lines.resize(self.corner.1, String::new());
        lines.extend(board.into_iter().map(|line| " ".repeat(self.corner.0) + &line));
        let is_snug = lines.len() + footer + 1 >= rows;
        lines.extend((!is_snug).then(String::new));
        self.message_row = lines.len();
        let message = match (&page.message, camera.left_out()) {
            (Message::None, Some(part)) => &Message::Note(part),
            (message, _) => message,
        };
        lines.push(self.message_line(message, columns));
        lines.extend(list);
        lines.resize(lines.len().max(rows.saturating_sub(keys.len())), String::new());
        lines.extend(keys);
        lines.truncate(rows);
        self.terminal.draw(lines)
    }

    pub fn target_at(&self, camera: &Camera, column: usize, row: usize) -> Option<Target> {
        if let Some(below) = row.checked_sub(self.message_row + 1) {
            return self.listed.clone().nth(below).map(Target::Item);
        }
        let (column, row) = (column.checked_sub(self.corner.0)?, row.checked_sub(self.corner.1)?);
        camera.cell_at(column, row).map(Target::Cell)
    }

    fn heading(&self, facts: &[String], width: usize) -> String {
        let facts = printable(&facts.join("   "), width);
        let title = printable(&self.title, width.saturating_sub(facts.width() + 2));
        let mut pen = Pen::new(self.colors);
        pen.spaces(1).bold(true).write(&title).bold(false);
        pen.spaces(width - title.width() - facts.width()).write(&facts);
        pen.finish()
    }

    fn message_line(&self, message: &Message, columns: usize) -> String {
        let (text, ink) = match message {
            Message::None => return String::new(),
            Message::Note(text) => (text, None),
            Message::Good(text) => (text, Some(GOOD)),
            Message::Bad(text) => (text, Some(BAD)),
        };
        let text = printable(text, columns.saturating_sub(2));
        let mut pen = Pen::new(self.colors);
        pen.spaces((columns - text.width()) / 2).ink(ink).bold(ink.is_some()).write(&text);
        pen.finish()
    }

    fn list_lines(
        &mut self,
        list: Option<(&[String], usize)>,
        width: usize,
        rows: usize,
    ) -> Vec<String> {
        let (items, picked) = list.unwrap_or_default();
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
