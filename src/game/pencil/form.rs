//! The open cells of a logic puzzle: what each may take, and what has been entered.
//!
//! Entries are read from the moves alone, so the moves that are printed or stored lose nothing.
//! `put` of the blank erases a cell that holds a value. On a blank cell it changes no board, and
//! marks the cell as known to be blank, or takes that mark away.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use crate::game::timeline::Timeline;
use crate::ir::{CellType, MoveId};
use crate::vm::MoveCall;
use crate::world::{Fill, Grid, Point, Value, to_char};

/// `None` while a cell is undecided.
pub(super) type Entry = Option<i64>;

/// Marks a cell as known to be blank, unless it is a value's key.
const CROSS_KEY: char = 'x';

pub(super) struct Form {
    fills: Rc<[Fill]>,
    /// In reading order.
    open: Vec<Point>,
    fill_of: HashMap<Point, usize>,
    /// The corners that follow their edges, and that the player therefore never fills.
    following: HashSet<Point>,
    /// The board when the game began. In the REPL, it may be partly filled.
    first: Rc<Grid>,
    entries: HashMap<Point, i64>,
}

pub(super) fn put(p: Point, value: i64) -> MoveCall {
    MoveCall { id: MoveId(0), args: [Value::from(p), Value::from(value)].into() }
}

pub(super) fn read_put(call: &MoveCall) -> (Point, i64) {
    (call.args[0].point(), call.args[1].int())
}

impl Form {
    pub fn new(Timeline { machine, scene, .. }: &Timeline) -> Form {
        let (fills, open, marks) = (machine.fills(), machine.open_at_start(), &scene.marks);
        let fill_of: HashMap<_, _> = open.iter().copied().collect();
        let follows = |&(p, fill): &(Point, usize)| {
            let is_corner = marks.is_thin(p.x) && marks.is_thin(p.y);
            let has_edge = beside(&scene.board, p).any(|edge| fill_of.contains_key(&edge));
            (is_corner && has_edge && fills[fill].may_stay_blank()).then_some(p)
        };
        let following = open.iter().filter_map(follows).collect();
        let (open, first) = (open.into_iter().map(|(p, _)| p).collect(), scene.board.clone());
        Form { fills, open, fill_of, following, first, entries: HashMap::new() }
    }

    /// Works out the entries from the moves made.
    pub fn read(&mut self, timeline: &Timeline) {
        let first = self.open.iter().map(|&p| (p, self.first.get(p)));
        self.entries = first.filter(|&(p, value)| value != self.fill(p).blank).collect();
        timeline.calls().map(read_put).for_each(|(p, value)| self.note_put(p, value));
    }

    pub fn note_put(&mut self, p: Point, value: i64) {
        let fill = self.fill(p);
        if value != fill.blank || fill.may_stay_blank() && self.entry(p).is_none() {
            self.entries.insert(p, value);
        } else {
            self.entries.remove(&p);
        }
    }

    /// The board with no entry.
    pub fn unfilled(&self) -> Grid {
        let mut board = Grid::clone(&self.first);
        self.open.iter().for_each(|&p| board.set(p, self.fill(p).blank));
        board
    }

    /// The cells that the player fills, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.open.iter().copied().filter(|&p| !self.follows(p))
    }

    pub fn follows(&self, p: Point) -> bool {
        self.following.contains(&p)
    }

    /// `None` unless the player fills this cell.
    pub fn fill_at(&self, p: Point) -> Option<&Fill> {
        self.fill_of.get(&p).filter(|_| !self.follows(p)).map(|&index| &self.fills[index])
    }

    /// On a given, the first fill stands in, so that the keys and the palette stay as they are.
    pub fn fill(&self, p: Point) -> &Fill {
        &self.fills[self.fill_of.get(&p).copied().unwrap_or(0)]
    }

    pub fn entry(&self, p: Point) -> Entry {
        self.entries.get(&p).copied()
    }

    pub fn takes(&self, p: Point, entry: Entry) -> bool {
        self.fill_at(p).is_some_and(|fill| entry.is_none_or(|value| fill.values.contains(&value)))
    }

    /// The entries, in reading order. A corner is known to be blank once all its edges are.
    pub fn decided(&self) -> Vec<(Point, i64)> {
        let is_blank =
            |edge| self.fill_at(edge).is_none_or(|it| self.entry(edge) == Some(it.blank));
        let decided = |&p: &Point| match self.entry(p) {
            None if self.follows(p) && beside(&self.first, p).all(is_blank) => {
                Some((p, self.fill(p).blank))
            }
            entry => Some((p, entry?)),
        };
        self.open.iter().filter_map(decided).collect()
    }

    pub fn known_blanks(&self) -> HashSet<Point> {
        self.cells().filter(|&p| self.entry(p) == Some(self.fill(p).blank)).collect()
    }

    /// How many cells are undecided that may not stay blank.
    pub fn unfilled_count(&self) -> usize {
        self.cells().filter(|&p| self.entry(p).is_none() && !self.fill(p).may_stay_blank()).count()
    }

    /// All that can be entered at `p`, in the order in which clicks go through it.
    pub fn choices(&self, p: Point) -> Vec<Entry> {
        let fill = self.fill(p);
        let values = drawn_values(fill).chain(fill.may_stay_blank().then_some(fill.blank));
        values.map(Some).chain([None]).collect()
    }

    pub fn next_entry(&self, p: Point) -> Entry {
        let entry = self.entry(p);
        let (choices, is_entry) = (self.choices(p), |choice: &Entry| *choice == entry);
        choices[choices.iter().position(is_entry).map_or(0, |at| (at + 1) % choices.len())]
    }

    /// What the other button enters: known blank if the cell can be and is not, or else nothing.
    pub fn crossed_out(&self, p: Point) -> Entry {
        let fill = self.fill(p);
        Some(fill.blank).filter(|&blank| fill.may_stay_blank() && self.entry(p) != Some(blank))
    }

    /// The `put`s that give `p` this entry, and then keep its corners in step.
    pub fn puts_for(&self, p: Point, entry: Entry) -> Vec<(Point, i64)> {
        let blank = self.fill(p).blank;
        let mut puts = match (self.entry(p), entry) {
            (old, new) if old == new => return vec![],
            (Some(_), Some(new)) if new == blank => vec![(p, blank); 2],
            (_, new) => vec![(p, new.unwrap_or(blank))],
        };
        let line_on = |edge: Point| match self.fill_at(edge) {
            Some(fill) => {
                if edge == p { entry } else { self.entry(edge) }.filter(|&it| it != fill.blank)
            }
            None => drawn_values(self.fill(p)).find(|&given| given == self.first.get(edge)),
        };
        for corner in beside(&self.first, p).filter(|&corner| self.follows(corner)) {
            let (fill, line) = (self.fill(corner), beside(&self.first, corner).find_map(line_on));
            let wanted =
                line.and_then(|line| drawn_values(fill).min_by_key(|&value| value != line));
            if wanted != self.entry(corner) {
                puts.push((corner, wanted.unwrap_or(fill.blank)));
            }
        }
        puts
    }

    /// A value as it is written.
    pub fn name(&self, value: i64) -> String {
        match self.first.cell_type() {
            CellType::Char => to_char(value).to_string(),
            CellType::Int => value.to_string(),
        }
    }

    /// The value of `p` that these keys spell, in either case unless both are values, and whether
    /// they also begin a longer one.
    pub fn spelled_by(&self, p: Point, keys: &str) -> (Option<i64>, bool) {
        let names = Vec::from_iter(drawn_values(self.fill(p)).map(|it| (it, self.name(it))));
        let alike = names.iter().filter(|(_, name)| name.to_lowercase() == keys.to_lowercase());
        let value = alike.min_by_key(|(_, name)| name != keys).map(|&(value, _)| value);
        (value, names.iter().any(|(_, name)| name.starts_with(keys) && name != keys))
    }

    /// Whether a key that is no value's does what the other button does.
    pub fn crosses_out(&self, p: Point, key: char) -> bool {
        [' ', '.', '0', CROSS_KEY].contains(&key.to_ascii_lowercase())
            || self.name(self.fill(p).blank) == key.to_string()
    }

    /// Each char that a value or a blank is written with.
    pub fn keys(&self) -> Vec<char> {
        let values = self.fills.iter().flat_map(|fill| fill.values.iter().chain([&fill.blank]));
        let mut keys = Vec::from_iter(values.map(|&it| self.name(it)).collect::<String>().chars());
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// The values other than the blank.
pub(super) fn drawn_values(fill: &Fill) -> impl Iterator<Item = i64> {
    fill.values.iter().copied().filter(|&value| value != fill.blank)
}

fn beside(board: &Grid, p: Point) -> impl Iterator<Item = Point> {
    Point::ORTHOGONAL.into_iter().map(move |way| board.wrap(p + way)).filter(|&q| board.contains(q))
}
