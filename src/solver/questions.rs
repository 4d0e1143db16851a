//! The *questions* that a trace can ask of a packed state. Each answer is a small number, which
//! picks a branch of a decision tree.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::HashMap;

use super::credit::Credit;
use super::keys::{BitField, Halt, Layout, Packing, Region, Roamer};
use super::lookups::Lookups;
use super::outline::Aim;
use crate::ir::ExprId;
use crate::pattern::CellTest;
use crate::source::Result;
use crate::world::{Mark, Point, Value, World};

/// A total with more values than this gets no table.
const MOST_TOTALS: i64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    /// The code that the field holds.
    Code(BitField),
    /// Whether the field holds this code.
    Is { field: BitField, code: u32 },
    /// Whether the code's bit is set in `codes`.
    Among { field: BitField, codes: u64 },
    /// One more than the first index from `from` on that a [`Finder`] finds; 0 for none.
    Next { finder: u32, from: u32 },
    /// A [`Total`], less the least that it can be.
    Total(u32),
    /// The terrain at this stride from the roamer: see `Roamer::stride`.
    Terrain(i32),
    /// Only whether that terrain is particular, off the board or on it.
    Footing(i32),
    /// Only whether that terrain is particular, or one of these: see `Roamer::among`.
    TerrainAmong { stride: i32, terrains: u64 },
    /// One of the [`Lookups`].
    Lookup(u32),
    /// Which move to make, or with which argument. All `count` answers hold at once.
    Choice { depth: u32, count: u16 },
}

impl Question {
    pub fn is_frequent(self) -> bool {
        matches!(self, Question::Code(_) | Question::Next { .. } | Question::Total(_))
    }

    /// The field that the question is about, if there is just one.
    pub fn field(self) -> Option<BitField> {
        match self {
            Question::Code(field) | Question::Is { field, .. } | Question::Among { field, .. } => {
                Some(field)
            }
            _ => None,
        }
    }

    /// The answer, given the code in its one field.
    pub fn answer_for(self, held: usize) -> usize {
        match self {
            Question::Is { code, .. } => usize::from(held == code as usize),
            Question::Among { codes, .. } => (codes >> held & 1) as usize,
            _ => held,
        }
    }
}

/// Finds the fields of a region that hold certain codes, a word at a time.
pub(super) struct Finder {
    /// Of the first field.
    offset: u32,
    /// How many fields there are to look through.
    pub len: usize,
    /// The bit after the last of them, and log2 of the bits in each.
    end: u32,
    shift: u32,
    /// The first code and any others, each repeated across a word.
    pattern: u64,
    more_patterns: Vec<u64>,
    /// All ones if it is the other codes that are wanted.
    flip: u64,
    /// The top bit of every field of a word.
    tops: u64,
    /// The code that is found, if there is only one.
    pub sole: Option<usize>,
}

impl Finder {
    pub fn new(region: &Region, is_wanted: impl Fn(usize) -> bool) -> Finder {
        let (wanted, others): (Vec<_>, Vec<_>) =
            (0..region.codes).partition(|&code| is_wanted(code));
        let bottoms = u64::MAX / ((1 << region.first.bits) - 1);
        let lists_others = (1..wanted.len()).contains(&others.len());
        let (listed, flip) = if lists_others { (&others, !0) } else { (&wanted, 0) };
        let mut patterns = listed.iter().map(|&code| code as u64 * bottoms);
        let len = if wanted.is_empty() { 0 } else { region.len() };
        Finder {
            offset: region.first.offset,
            len,
            end: region.field(len).offset,
            shift: region.first.bits.ilog2(),
            pattern: patterns.next().unwrap_or(0),
            more_patterns: patterns.collect(),
            flip,
            tops: bottoms << (region.first.bits - 1),
            sole: if let [code] = wanted[..] { Some(code) } else { None },
        }
    }

    #[inline(always)]
    fn next(&self, state: &[u64], from: u32) -> usize {
        let Finder { offset, end, shift, .. } = *self;
        let (mut bit, rest) = (offset + (from << shift), !self.tops);
        while bit < end {
            let word = state[bit as usize / 64];
            // The sum carries into a field's top bit unless its other bits are all 0.
            let zeros = |fields: u64| !(((fields & rest) + rest) | fields);
            let mut equal = zeros(word ^ self.pattern);
            if !self.more_patterns.is_empty() {
                std::hint::cold_path();
                self.more_patterns.iter().for_each(|pattern| equal |= zeros(word ^ pattern));
            }
            let found = ((equal ^ self.flip) & self.tops) >> (bit % 64);
            if found != 0 {
                bit += found.trailing_zeros();
                return if bit < end { 1 + ((bit - offset) >> shift) as usize } else { 0 };
            }
            bit = (bit | 63) + 1;
        }
        0
    }
}

/// A sum of terms that each depend on one field of a region, read a byte at a time.
pub(super) struct Total {
    pub least: i64,
    pub values: usize,
    /// Each field's term for each of its codes, less the least of them.
    pub terms: Vec<(BitField, Vec<u16>)>,
    /// For each word that has such fields, what each value of each of its bytes adds.
    words: Vec<(usize, [[u16; 256]; 8])>,
}

impl Total {
    pub fn new(constant: i64, terms: BTreeMap<BitField, Vec<i64>>) -> Option<Total> {
        let mut total = Total { least: constant, values: 1, terms: vec![], words: vec![] };
        for (field, by_code) in terms {
            let (least, most) = (*by_code.iter().min()?, *by_code.iter().max()?);
            total.least = total.least.checked_add(least)?;
            let spread = most.checked_sub(least)?;
            if spread > MOST_TOTALS - total.values as i64 {
                return None;
            }
            total.values += spread as usize;
            if spread > 0 {
                total.add(field, by_code.iter().map(|term| (term - least) as u16).collect());
            }
        }
        total.least.checked_add(total.values as i64).map(|_| total)
    }

    /// Fields come in order.
    fn add(&mut self, field: BitField, by_code: Vec<u16>) {
        let word = field.offset as usize / 64;
        if self.words.last().is_none_or(|(last, _)| *last != word) {
            self.words.push((word, [[0; 256]; 8]));
        }
        let (within, last) = (BitField { offset: field.offset % 8, ..field }, self.words.len() - 1);
        for (byte, sum) in (0..).zip(&mut self.words[last].1[field.offset as usize / 8 % 8]) {
            *sum += by_code.get(within.get(&[byte])).unwrap_or(&0);
        }
        self.terms.push((field, by_code));
    }

    #[inline(always)]
    fn read(&self, state: &[u64]) -> usize {
        let mut sum = 0;
        for (word, tables) in &self.words {
            for (table, byte) in tables.iter().zip(state[*word].to_le_bytes()) {
                sum += usize::from(table[usize::from(byte)]);
            }
        }
        sum
    }
}

/// Where to look for the cells that hold one of a set of values.
pub(super) struct Sought {
    /// Such cells that are never written. The finder looks among the rest.
    pub fixed: Vec<Point>,
    pub finder: u32,
    /// How many there are at the start.
    pub count: usize,
}

/// A layout, and all that has been worked out to answer questions about its states.
pub(super) struct Grounds {
    pub layout: Layout,
    pub aim: Aim,
    /// The first finders are those of the crowds, in their order.
    pub finders: Vec<Finder>,
    pub sought: HashMap<CellTest, Rc<Sought>>,
    pub totals: Vec<Total>,
    pub lookups: Lookups,
    /// The index in `totals`, if any, of an expression with these values of its free locals.
    pub tabled: HashMap<(ExprId, Vec<Value>), Option<u32>>,
    /// The questions that every move is expected to ask, which are asked once before it is chosen.
    pub prelude: Vec<Question>,
    /// Whether sums may become totals.
    pub tables: bool,
    /// What traces have cost since this was last taken.
    pub spent: Credit,
}

impl Grounds {
    pub fn new(layout: Layout, aim: Aim, tables: bool) -> Grounds {
        let crowds = layout.crowds.iter();
        let finders = crowds.map(|crowd| Finder::new(&crowd.region, |code| code != 0)).collect();
        let (sought, totals, lookups, tabled) = Default::default();
        Grounds {
            layout,
            aim,
            finders,
            sought,
            totals,
            lookups,
            tabled,
            prelude: vec![],
            tables,
            spent: 0,
        }
    }

    pub fn table_count(&self) -> usize {
        self.totals.iter().filter(|total| !total.terms.is_empty()).count()
    }

    /// Prepares the search for cells that pass a test. The board must not be a plane.
    pub fn seek(&mut self, cells: &CellTest) -> Rc<Sought> {
        if let Some(sought) = self.sought.get(cells) {
            return sought.clone();
        }
        let Layout { start, cells: region, cell_values, .. } = &self.layout;
        let mut fixed: Vec<_> =
            start.board.bounds().points().filter(|&p| cells.passes(start.board.get(p))).collect();
        let count = fixed.len();
        fixed.retain(|&p| region.field_at(p).is_none());
        let finder = self.finders.len() as u32;
        self.finders.push(Finder::new(region, |code| cells.passes(cell_values.values[code])));
        let sought = Rc::new(Sought { fixed, finder, count });
        self.sought.insert(cells.clone(), sought.clone());
        sought
    }

    /// These few are told apart by branches, which are quicker than the jump table of all questions.
    #[inline(always)]
    pub fn answer_frequent(&self, question: &Question, state: &[u64]) -> usize {
        match *question {
            Question::Code(field) => field.get(state),
            Question::Next { finder, from } => self.finders[finder as usize].next(state, from),
            Question::Total(total) => self.totals[total as usize].read(state),
            _ => 0,
        }
    }

    /// Answers a question from a state. A choice has no single answer, and gives 0.
    #[inline(always)]
    pub fn answer(&self, question: &Question, state: &[u64]) -> usize {
        match *question {
            Question::Code(_) | Question::Next { .. } | Question::Total(_) => {
                self.answer_frequent(question, state)
            }
            Question::Is { field, .. } | Question::Among { field, .. } => {
                question.answer_for(field.get(state))
            }
            Question::Terrain(stride) => {
                self.layout.roamer.as_ref().map_or(0, |roamer| roamer.terrain(state, stride))
            }
            Question::Footing(stride) => {
                self.layout.roamer.as_ref().map_or(0, |roamer| roamer.footing(state, stride))
            }
            Question::TerrainAmong { stride, terrains } => self
                .layout
                .roamer
                .as_ref()
                .map_or(0, |roamer| roamer.among(state, stride, terrains)),
            Question::Lookup(lookup) => self.look_up(lookup, state),
            Question::Choice { .. } => 0,
        }
    }

    #[inline(never)]
    fn look_up(&self, lookup: u32, state: &[u64]) -> usize {
        let Some(roamer) = &self.layout.roamer else { return 0 };
        self.lookups.answer(lookup, roamer.decode(roamer.field.get(state)))
    }

    /// How many answers a question has; they count from 0.
    pub fn answers(&self, question: Question) -> usize {
        match question {
            Question::Code(field) => {
                self.layout.region_of(field).map_or(1 << field.bits, |region| region.codes)
            }
            Question::Is { .. } | Question::Among { .. } => 2,
            Question::Next { finder, .. } => 1 + self.finders[finder as usize].len,
            Question::Total(total) => self.totals[total as usize].values,
            Question::Terrain(_) => {
                self.layout.roamer.as_ref().map_or(1, |roamer| roamer.terrains())
            }
            Question::Footing(_) | Question::TerrainAmong { .. } => Roamer::FOOTINGS,
            Question::Lookup(lookup) => self.lookups.answers(lookup),
            Question::Choice { count, .. } => count as usize,
        }
    }
}

impl Packing for Grounds {
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt> {
        self.layout.pack(world, start, state)
    }

    fn repack(
        &mut self,
        world: &World,
        marks: [Mark; 2],
        before: &[u64],
        state: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        self.layout.repack(world, marks, before, state)
    }

    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()> {
        self.layout.unpack(state, world)
    }
}
