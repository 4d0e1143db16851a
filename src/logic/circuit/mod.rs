//! Conditions on the open cells, as a graph in which equal parts are shared and constants are
//! folded. It knows nothing of the language, nor of clauses.
//!
//! Every [`Bit`] is true or false on every filled board. A node comes after all that it reads.

mod cells;
mod gates;
mod sums;

use std::hash::BuildHasher;
use std::ops::Not;
use std::rc::Rc;

pub(super) use cells::{Cell, ValueMask};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use smallvec::SmallVec;
pub(super) use sums::{Sum, Term};

use crate::source::pace::pace;

/// A node's truth, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bit(u32);

impl Bit {
    pub const TRUE: Bit = Bit(0);
    pub const FALSE: Bit = Bit(1);

    pub fn constant(truth: bool) -> Bit {
        Bit::TRUE.signed(truth)
    }

    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// This if `sign` is true, and else its negation.
    pub fn signed(self, sign: bool) -> Bit {
        if sign { self } else { !self }
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        Bit(self.0 ^ 1)
    }
}

const NO_CELL: u32 = u32::MAX;

pub(super) type Bits = SmallVec<[Bit; 4]>;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Node {
    True,
    /// An open cell holds its value of this index.
    Holds {
        cell: u32,
        value: u32,
    },
    /// It holds one of several.
    Among {
        cell: u32,
        values: ValueMask,
    },
    And(Bits),
    AtMostOne(Bits),
    /// The terms of this index add up to at least so much.
    AtLeast(u32, i64),
    /// Each side is the index of a list of bits of which exactly one is true, and the places of
    /// those two are among `pairs`, which are sorted.
    Pairs {
        sides: [u32; 2],
        pairs: Box<[(u32, u32)]>,
    },
    /// The runs of true bits have these lengths.
    Runs {
        bits: Box<[Bit]>,
        lengths: Box<[u32]>,
    },
    /// The vertices whose bits are true are one piece.
    Connected {
        graph: u32,
        members: Box<[Bit]>,
    },
    InRegion {
        region: u32,
        vertex: u32,
    },
    RegionAtLeast {
        region: u32,
        size: u32,
    },
    /// No vertex of the region comes before its source.
    Leads {
        region: u32,
    },
    /// The rule of this index, which only the interpreter can judge from these bits and the board.
    /// It is never negated.
    Interpreted(u32, Box<[Bit]>),
}

impl Node {
    /// The region that it asks about.
    pub fn region(&self) -> Option<u32> {
        match *self {
            Node::InRegion { region, .. } | Node::RegionAtLeast { region, .. } => Some(region),
            Node::Leads { region } => Some(region),
            _ => None,
        }
    }
}

/// The neighbours of each vertex. Each is a neighbour of its neighbours.
pub(super) type Graph = Vec<SmallVec<[u32; 4]>>;

/// The vertices that a path of one colour joins to `source`.
pub(super) struct Region {
    pub graph: u32,
    /// For each vertex, the colours that it may have, sorted. It has at most one.
    pub colors: Rc<[Term]>,
    pub source: u32,
}

pub(super) struct Circuit {
    pub cells: Vec<Cell>,
    pub nodes: Vec<Node>,
    pub terms: Vec<Rc<[Term]>>,
    pub sides: Vec<Rc<[Bit]>>,
    pub graphs: Vec<Graph>,
    pub regions: Vec<Region>,
    /// Roughly the bytes that all this takes.
    pub size: usize,
    /// By node, the cell that it tests, or [`NO_CELL`].
    tested: Vec<u32>,
    known_nodes: HashTable<u32>,
    known_terms: HashMap<Rc<[Term]>, u32>,
    known_sides: HashMap<Rc<[Bit]>, u32>,
    hasher: DefaultHashBuilder,
}

impl Circuit {
    pub fn with_room(nodes: usize) -> Circuit {
        let mut circuit = Circuit {
            cells: vec![],
            nodes: Vec::with_capacity(nodes),
            tested: vec![NO_CELL],
            terms: vec![],
            sides: vec![],
            graphs: vec![],
            regions: vec![],
            size: 0,
            known_nodes: HashTable::with_capacity(nodes),
            known_terms: HashMap::new(),
            known_sides: HashMap::new(),
            hasher: DefaultHashBuilder::default(),
        };
        circuit.nodes.push(Node::True);
        circuit
    }

    /// Adds a node, unless there is one like it.
    pub fn add(&mut self, node: Node) -> Bit {
        let (hash, nodes, hasher) = (self.hasher.hash_one(&node), &self.nodes, &self.hasher);
        if let Some(&index) = self.known_nodes.find(hash, |&it| nodes[it as usize] == node) {
            return Bit(index << 1);
        }
        let index = nodes.len() as u32;
        self.known_nodes.insert_unique(hash, index, |&it| hasher.hash_one(&nodes[it as usize]));
        let parts = match &node {
            Node::And(bits) | Node::AtMostOne(bits) => bits.len(),
            Node::Pairs { pairs, .. } => 2 * pairs.len(),
            Node::Runs { bits, .. } | Node::Connected { members: bits, .. } => bits.len(),
            _ => 0,
        };
        self.grow(size_of::<Node>() + parts * size_of::<Bit>());
        self.tested.push(match node {
            Node::Holds { cell, .. } | Node::Among { cell, .. } => cell,
            _ => NO_CELL,
        });
        self.nodes.push(node);
        Bit(index << 1)
    }

    pub fn grow(&mut self, bytes: usize) {
        pace(bytes);
        self.size = self.size.saturating_add(bytes);
    }

    /// Visits the bits that a node reads. Those of a region are in [`Region::colors`] instead.
    pub fn inputs(&self, node: usize, mut visit: impl FnMut(Bit)) {
        match &self.nodes[node] {
            Node::True | Node::Holds { .. } | Node::Among { .. } => {}
            Node::InRegion { .. } | Node::RegionAtLeast { .. } | Node::Leads { .. } => {}
            Node::And(bits) | Node::AtMostOne(bits) => bits.iter().copied().for_each(visit),
            Node::Runs { bits, .. }
            | Node::Connected { members: bits, .. }
            | Node::Interpreted(_, bits) => bits.iter().copied().for_each(visit),
            Node::AtLeast(terms, _) => {
                let cases = self.terms[*terms as usize].iter().flat_map(|term| term.iter());
                cases.for_each(|&(_, bit)| visit(bit));
            }
            Node::Pairs { sides, .. } => {
                sides
                    .iter()
                    .flat_map(|&it| self.sides[it as usize].iter().copied())
                    .for_each(visit);
            }
        }
    }

    /// The open cells that `bit` depends on, in order; `None` if that may be any.
    pub fn support(&self, bit: Bit) -> Option<Vec<usize>> {
        let (mut waiting, mut cells) = (vec![bit.node()], vec![]);
        let mut seen = hashbrown::HashSet::new();
        while let Some(node) = waiting.pop() {
            match self.nodes[node] {
                Node::Holds { cell, .. } | Node::Among { cell, .. } => cells.push(cell as usize),
                Node::Interpreted(..) => return None,
                ref node if node.region().is_some() => return None,
                _ => self.inputs(node, |input| {
                    waiting.extend(seen.insert(input.node()).then_some(input.node()));
                }),
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }
}
