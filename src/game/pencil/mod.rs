//! Playing a program with `fill`: a logic puzzle, whose open cells are filled in as with a pencil.
//!
//! What the player has decided for a cell is its *entry*: a value, or `None`. The blank as an entry
//! means "known to be blank". A *stroke* is all that one key, click or drag enters, and is what the
//! player counts and undoes as a move. Underneath, it is any number of `put`s on the [`Timeline`].

mod advice;
mod cursor;
mod form;
mod telling;

use std::rc::Rc;

use self::advice::Advice;
use self::cursor::Cursor;
use self::form::{Entry, Form};
use super::input::{Button, Command, Input, Key};
use super::page::Message;
use super::timeline::Timeline;
use crate::logic::Hint;
use crate::source::Result;
use crate::world::{Annotations, Point};

/// With no more values than this, the first click on a cell fills it. With more, it only goes there.
const FEW_VALUES: usize = 3;

pub(super) struct Pencil {
    form: Form,
    cursor: Cursor,
    advice: Advice,
    /// How many `put`s had been made at the start, and at the end of each stroke.
    strokes: Vec<usize>,
    /// How many strokes have been made and not undone.
    pub made: usize,
    /// Whether the next entry belongs to the last stroke.
    is_down: bool,
    /// The first keys of a value that takes several.
    typed: String,
    brush: Option<Brush>,
    /// The answer to the last input.
    note: Option<Message>,
}

/// What a drag does to the cells that it passes.
#[derive(Clone, Copy)]
struct Brush {
    at: Point,
    /// Only cells with this entry change.
    over: Entry,
    entry: Entry,
}

impl Pencil {
    pub fn new(timeline: &mut Timeline) -> Result<Pencil> {
        let form = Form::new(timeline);
        let (cursor, advice) = (Cursor::new(&form), Advice::new(&form, &mut timeline.machine)?);
        let (made, is_down, typed, brush, note) = Default::default();
        Ok(Pencil { form, cursor, advice, strokes: vec![0], made, is_down, typed, brush, note })
    }

    /// The keys that enter something, and so are not free for commands.
    pub fn keys(&self) -> Vec<char> {
        self.form.keys()
    }

    /// Gives whether the input was for the pencil, and needs no other answer.
    pub fn answer(&mut self, input: &Input, timeline: &mut Timeline) -> Result<bool> {
        let typed = std::mem::take(&mut self.typed);
        if !matches!(input, Input::Drag(_) | Input::Release(_)) {
            (self.brush, self.note) = (None, None);
            self.is_down &= !typed.is_empty() && matches!(input, Input::Key(Key::Char(_)));
        }
        let (before, here) = (timeline.made, self.cursor.at);
        match *input {
            Input::Command(Command::Undo) => {
                self.go_to(self.made.checked_sub(1), "undo", timeline)?
            }
            Input::Command(Command::Redo) => self.go_to(Some(self.made + 1), "redo", timeline)?,
            Input::Command(Command::Restart) => self.go_to(Some(0), "undo", timeline)?,
            Input::Command(Command::List) => {}
            Input::Key(Key::Escape) if self.advice.hint.is_some() => self.advice.hint = None,
            Input::Command(Command::Hint) => match self.advice.hint {
                Some(Hint::Forced { cell, value, .. }) => {
                    self.enter(cell, Some(value), timeline)?
                }
                Some(Hint::Wrong(cell)) => self.enter(cell, None, timeline)?,
                _ => return Ok(!timeline.is_open()),
            },
            Input::Key(Key::Escape) | Input::Command(_) => return Ok(false),
            _ if !timeline.is_open() => return Ok(!matches!(input, Input::Key(Key::Enter))),
            Input::Key(Key::Arrow(way)) => self.cursor.step(way, true, &self.form, &timeline.scene),
            Input::HexWay(way) => self.cursor.step(way, false, &self.form, &timeline.scene),
            Input::Key(Key::ShiftedArrow(way)) => self.extend(way, timeline)?,
            Input::Key(Key::Enter) => self.enter(here, self.form.next_entry(here), timeline)?,
            Input::Key(Key::Backspace | Key::Delete) => self.enter(here, None, timeline)?,
            Input::Key(Key::Char(key)) => self.type_key(typed, key, timeline)?,
            Input::Pick(index) => {
                if let Some(&entry) = self.form.choices(here).get(index) {
                    self.enter(here, entry, timeline)?;
                }
            }
            Input::Press(p, button) => self.press(p, button, timeline)?,
            Input::Drag(p) => self.drag(p, timeline)?,
            Input::Release(p) => self.drag(p, timeline).map(|()| self.brush = None)?,
            Input::Key(_) | Input::Move(_) => {}
        }
        if timeline.made != before {
            self.review(timeline)?;
        }
        self.annotate(timeline);
        Ok(true)
    }

    /// Seeks a hint, and takes the cursor to its cell.
    pub fn search(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.note = self.advice.seek(&self.form, &mut timeline.machine)?.map(Message::Bad);
        if let Some(Hint::Forced { cell, .. } | Hint::Wrong(cell)) = self.advice.hint {
            self.cursor.at = cell;
        }
        self.annotate(timeline);
        Ok(())
    }

    /// Takes over the moves that are on the timeline, at the start or after a replay.
    pub fn take_over(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.strokes = vec![0];
        for (made, (p, _)) in (1..).zip(timeline.calls().map(form::read_put)) {
            if self.form.follows(p) && self.strokes.len() > 1 {
                self.strokes.pop();
            }
            self.strokes.push(made);
        }
        self.made = self.strokes.len() - 1;
        self.review(timeline).map(|()| self.annotate(timeline))
    }

    /// Goes on after the host has stopped some work, and does not begin it again.
    pub fn resume(&mut self, timeline: &mut Timeline) {
        self.form.read(timeline);
        self.annotate(timeline);
    }

    fn review(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.form.read(timeline);
        self.advice.check(&self.form, &mut timeline.machine)
    }

    fn annotate(&self, timeline: &mut Timeline) {
        let (known_blank, faulted) = (self.form.known_blanks(), self.advice.faulted());
        timeline.scene.annotations = Rc::new(Annotations { known_blank, faulted });
    }

    fn go_to(&mut self, made: Option<usize>, verb: &str, timeline: &mut Timeline) -> Result<()> {
        let Some(made) = made.filter(|&made| made < self.strokes.len()) else {
            self.note = Some(Message::Note(format!("there is nothing to {verb}")));
            return Ok(());
        };
        self.made = made;
        timeline.go_to(self.strokes[made]).map(drop)
    }

    fn press(&mut self, p: Point, button: Button, timeline: &mut Timeline) -> Result<()> {
        let was_there = std::mem::replace(&mut self.cursor.at, p) == p;
        let Some(fill) = self.form.fill_at(p) else { return Ok(()) };
        let over = self.form.entry(p);
        let entry = match button {
            Button::Other => self.form.crossed_out(p),
            Button::Main if was_there || fill.values.len() <= FEW_VALUES => self.form.next_entry(p),
            Button::Main => {
                self.brush = Some(Brush { at: p, over: None, entry: over });
                return Ok(());
            }
        };
        self.brush = Some(Brush { at: p, over, entry });
        self.enter(p, entry, timeline)
    }

    /// A pointer that moves fast leaps over cells, so those in line between are painted too.
    fn drag(&mut self, to: Point, timeline: &mut Timeline) -> Result<()> {
        let Some(brush) = self.brush.filter(|brush| brush.at != to) else { return Ok(()) };
        self.brush = Some(Brush { at: to, ..brush });
        let gap = to - brush.at;
        let way = Point::new(gap.x.signum(), gap.y.signum());
        let passed = if gap.x == 0 || gap.y == 0 { (gap.x + gap.y).abs() } else { 1 };
        for p in (0..passed).rev().map(|back| to - way * back) {
            if self.form.takes(p, brush.entry) && self.form.entry(p) == brush.over {
                self.cursor.at = p;
                self.enter(p, brush.entry, timeline)?;
            }
        }
        Ok(())
    }

    /// Moves the cursor, and takes the entry along.
    fn extend(&mut self, way: Point, timeline: &mut Timeline) -> Result<()> {
        let entry = self.form.entry(self.cursor.at);
        self.cursor.step(way, true, &self.form, &timeline.scene);
        let p = self.cursor.at;
        if self.form.takes(p, entry) { self.enter(p, entry, timeline) } else { Ok(()) }
    }

    /// `typed` are the keys before this one, if they begin a longer value: 1 and then 2 is 12.
    fn type_key(&mut self, typed: String, key: char, timeline: &mut Timeline) -> Result<()> {
        let here = self.cursor.at;
        for keys in [format!("{typed}{key}"), key.to_string()] {
            let (value, may_go_on) = self.form.spelled_by(here, &keys);
            if may_go_on {
                self.typed = keys;
            }
            match value {
                Some(value) => return self.enter(here, Some(value), timeline),
                None if may_go_on => return Ok(()),
                None => self.is_down = false,
            }
        }
        if self.form.crosses_out(here, key) {
            return self.enter(here, self.form.crossed_out(here), timeline);
        }
        self.note = Some(Message::Note(format!("`{key}` is no value of this cell")));
        Ok(())
    }

    /// Makes the `put`s that give a cell this entry, and its corners what follows from it.
    fn enter(&mut self, p: Point, entry: Entry, timeline: &mut Timeline) -> Result<()> {
        if self.form.fill_at(p).is_none() {
            self.note = Some(Message::Note("that cell is given, and cannot be changed".into()));
            return Ok(());
        }
        for (p, value) in self.form.puts_for(p, entry) {
            if !timeline.make(&form::put(p, value))? {
                break;
            }
            self.form.note_put(p, value);
            self.made += usize::from(!std::mem::replace(&mut self.is_down, true));
            self.strokes.truncate(self.made);
            self.strokes.push(timeline.made);
        }
        Ok(())
    }
}
