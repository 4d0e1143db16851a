//! Life-like and Generations rules in their many spellings, with Golly's `:T` and `:P`.

use std::fmt;

use crate::formats::document::Document;
use crate::formats::scan::{Part, quote};
use crate::kernels::automaton::Field;
use crate::source::limits::PATTERN_MEMORY;
use crate::source::{Code, Diagnostic, Result};
use crate::world::Grid;

/// Numbers of live neighbours, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LifeRule {
    pub birth: Counts,
    pub survival: Counts,
    pub states: usize,
    /// `None` on the unbounded plane.
    pub(super) board: Option<Board>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
}

pub(super) const RULES: &str =
    "Life-like rules such as `B3/S23` and Generations such as `B2/S/C3` can be run";
const TOPOLOGIES: &str = "a torus such as `:T30,20` and a box such as `:P30,20` can be run";

impl Counts {
    fn parse(digits: &str) -> Option<Counts> {
        let add = |counts: u16, digit: char| Some(counts | 1 << digit.to_digit(9)?);
        digits.chars().try_fold(0, add).map(Counts)
    }

    pub fn list(self) -> Vec<i64> {
        (0..=8).filter(|count| self.0 >> count & 1 != 0).collect()
    }
}

impl LifeRule {
    pub(super) const LIFE: LifeRule =
        LifeRule { birth: Counts(0b1000), survival: Counts(0b1100), states: 2, board: None };

    /// Refuses, by name, what cannot be run.
    pub(super) fn read(file: Document, written: Part) -> Result<LifeRule> {
        let suffix =
            written.from(written.start + written.text.find(':').unwrap_or(written.text.len()));
        let board = Board::parse(suffix.text)
            .map_err(|label| unsupported(file, "topology", suffix, label).with_help(TOPOLOGIES))?;
        LifeRule::read_on(file, written.until(suffix.start).trim(), board.zip(Some(suffix)))
    }

    /// The same, for a rule without its topology. `on` is its board, and where that is written.
    pub(super) fn read_on(file: Document, name: Part, on: Option<(Board, Part)>) -> Result<Self> {
        let refuse = |label, help| unsupported(file, "rule", name, label).with_help(help);
        let rule = LifeRule::parse(name.text).ok_or_else(|| refuse(family_of(name.text), RULES))?;
        if on.is_none() && rule.birth.0 & 1 != 0 {
            let help = "give it a board of some size, by adding `:T100,100` to the rule";
            return Err(refuse("`B0` would fill the endless plane at once", help));
        }
        if let Some((Board { width, height, .. }, size)) = on {
            let bytes = Field::bounded_bytes(width, height, rule.states);
            let fits =
                Grid::checked_area(width, height).and(PATTERN_MEMORY.check(bytes, "this board"));
            fits.map_err(|error| file.blame(error, size.bytes(), "this size"))?;
        }
        Ok(LifeRule { board: on.map(|(board, _)| board), ..rule })
    }

    #[inline]
    pub(super) fn check_state(&self, state: usize) -> Result<()> {
        if state < self.states { Ok(()) } else { Err(self.no_such_state(state)) }
    }

    #[cold]
    fn no_such_state(&self, state: usize) -> Diagnostic {
        let states = format!("the states of `{self}` are 0 to {}", self.states - 1);
        Diagnostic::new(Code::Input, format!("a cell has state {state}, but {states}"))
            .with_help("check that the file names the right rule")
    }

    /// A rule without its topology.
    pub(super) fn parse(name: &str) -> Option<LifeRule> {
        let name = name.to_ascii_lowercase();
        if matches!(name.as_str(), "" | "life" | "conway" | "conway's life") {
            return Some(LifeRule::LIFE);
        }
        // In the order in which they stand when they have no letter.
        let mut values: [Option<&str>; 3] = [None; 3];
        let mut unlettered = vec![];
        let fields = fields(&name);
        for field in fields.iter().map(|field| field.trim()) {
            let slot = match field.bytes().next() {
                Some(b's') => 0,
                Some(b'b') => 1,
                Some(b'c' | b'g') => 2,
                _ if fields.len() == 1 => return None,
                _ => {
                    unlettered.push(field);
                    continue;
                }
            };
            if values[slot].replace(&field[1..]).is_some() {
                return None;
            }
        }
        for field in unlettered {
            *values.iter_mut().find(|value| value.is_none())? = Some(field);
        }
        let [survival, birth, states] = values;
        survival.or(birth)?;
        Some(LifeRule {
            birth: Counts::parse(birth.unwrap_or_default())?,
            survival: Counts::parse(survival.unwrap_or_default())?,
            states: states.unwrap_or("2").parse().ok().filter(|n| (2..=256).contains(n))?,
            board: None,
        })
    }
}

fn unsupported(file: Document, what: &str, part: Part, label: &str) -> Diagnostic {
    file.error(format!("the {what} {} is not supported", quote(part.text)), part.bytes(), label)
}

/// Cuts at slashes, and before the `b` and `s` of `b3s23`. A `c` starts no field by itself, since
/// `B2c3` is a non-totalistic rule.
fn fields(name: &str) -> Vec<&str> {
    let mut fields = vec![];
    for mut rest in name.splitn(4, ['/', '_']).map(str::trim) {
        let first = fields.len();
        while let Some(at) = rest.rfind(['b', 's']).filter(|&at| at > 0 && fields.len() < 4) {
            fields.insert(first, &rest[at..]);
            rest = &rest[..at];
        }
        fields.insert(first, rest);
    }
    fields
}

/// What kind of rule one that cannot be run seems to be.
fn family_of(name: &str) -> &'static str {
    let name = name.to_ascii_lowercase();
    let without = |letters: &[char]| LifeRule::parse(&name.replace(letters, "")).is_some();
    match name.as_bytes() {
        [b'r', b'0'..=b'9', ..] => "a Larger than Life rule",
        [b'w', b'0'..=b'9', ..] => "a one-dimensional rule",
        [.., b'h'] if without(&['h']) => "a hexagonal rule",
        [.., b'v'] if without(&['v']) => "a rule on the von Neumann neighbourhood",
        _ if without(&['c', 'e', 'k', 'a', 'i', 'n', 'y', 'q', 'j', 'r', 't', 'w', 'z', '-']) => {
            "a non-totalistic rule"
        }
        _ => "neither Life-like nor Generations",
    }
}

impl Board {
    /// Reads a suffix such as `:T30,20`. The error describes a topology that cannot be run.
    fn parse(suffix: &str) -> Result<Option<Board>, &'static str> {
        let mut letters = suffix.trim_start_matches([':', ' ']).chars();
        let wraps = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
            None => return Ok(None),
            Some('T') => true,
            Some('P') => false,
            Some('K') => return Err("a Klein bottle"),
            Some('C') => return Err("a cross-surface"),
            Some('S') => return Err("a sphere"),
            Some(_) => return Err("not a known topology"),
        };
        let size = letters.as_str();
        if size.contains(['+', '-']) {
            return Err("its edges are shifted");
        }
        let side = |side: &str| side.trim().parse::<usize>().or(Err("not a width and a height"));
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        match (side(width)?, side(height)?) {
            (0, 0) => Ok(None),
            (0, _) | (_, 0) => Err("it is endless in one direction only"),
            (width, height) => Ok(Some(Board { width, height, wraps })),
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list().iter().try_for_each(|count| write!(f, "{count}"))
    }
}

/// As Golly spells it.
impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let LifeRule { birth, survival, states, board } = self;
        match states {
            2 => write!(f, "B{birth}/S{survival}")?,
            _ => write!(f, "{survival}/{birth}/{states}")?,
        }
        board.map_or(Ok(()), |Board { width, height, wraps }| {
            write!(f, ":{}{width},{height}", if wraps { 'T' } else { 'P' })
        })
    }
}
