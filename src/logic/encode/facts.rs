//! What the rules settle outright, such as that a cell beside a given 5 is no 5. It is worked out
//! before any clause is written, so that the clauses leave it out.

use hashbrown::{HashMap, HashSet};

use super::runs;
use crate::logic::circuit::{Bit, Bits, Circuit, Node};
use crate::source::pace::{STEP, pace};

pub(super) struct Facts {
    /// By node.
    truths: Vec<Option<bool>>,
    /// By node: how many others read it on the way to a rule, up to 255.
    readers: Vec<u8>,
    /// By region: the largest size that a rule asks about, and a size that it must stay below.
    pub region_sizes: HashMap<u32, (u32, Option<u32>)>,
    pub is_contradictory: bool,
    learned: usize,
    /// The facts that still need clauses, each with the index of the rule that it is part of.
    pub unproved: Vec<(usize, Bit)>,
}

impl Facts {
    /// `required` must all hold. `optional` are what else will be encoded.
    pub fn new(circuit: &Circuit, required: &[Bit], optional: &[Bit]) -> Facts {
        let mut facts = Facts {
            truths: vec![None; circuit.nodes.len()],
            readers: vec![0; circuit.nodes.len()],
            region_sizes: HashMap::new(),
            is_contradictory: false,
            learned: 0,
            unproved: vec![],
        };
        facts.truths[Bit::TRUE.node()] = Some(true);
        for (rule, &bit) in required.iter().enumerate() {
            facts.take_apart(circuit, rule, bit);
        }
        facts.draw_conclusions(circuit);
        facts.fold(circuit);
        facts.count_readers(circuit, required.iter().chain(optional));
        facts
    }

    pub fn truth(&self, bit: Bit) -> Option<bool> {
        self.truths[bit.node()].map(|truth| truth == bit.is_positive())
    }

    pub fn has_one_reader(&self, bit: Bit) -> bool {
        self.readers[bit.node()] <= 1
    }

    /// Gives whether it is new.
    fn learn(&mut self, bit: Bit) -> bool {
        let before = self.truth(bit);
        self.is_contradictory |= before == Some(false);
        self.truths[bit.node()].get_or_insert(bit.is_positive());
        self.learned += usize::from(before.is_none());
        before.is_none()
    }

    fn take_apart(&mut self, circuit: &Circuit, rule: usize, whole: Bit) {
        let mut waiting: Bits = [whole][..].into();
        while let Some(bit) = waiting.pop() {
            if !self.learn(bit) {
                continue;
            }
            match circuit.nodes[bit.node()] {
                Node::And(ref parts) if bit.is_positive() => waiting.extend_from_slice(parts),
                Node::Holds { .. } => {}
                Node::Among { cell, values } => {
                    let cases = circuit.cells[cell as usize].values.iter().enumerate();
                    let out = cases.filter(|(it, _)| (values >> it & 1 == 1) != bit.is_positive());
                    waiting.extend(out.map(|(_, &(_, holds))| !holds));
                }
                _ => self.unproved.push((rule, bit)),
            }
        }
    }

    /// Takes each fact that follows from one other, until there is none or that gets slow.
    fn draw_conclusions(&mut self, circuit: &Circuit) {
        const MOST_PASSES: usize = 200;
        for _ in 0..MOST_PASSES {
            let (before, mut index) = (self.learned, 0);
            pace(STEP * (self.unproved.len() + circuit.cells.len()));
            self.narrow_cells(circuit);
            while let Some(&(rule, fact)) = self.unproved.get(index) {
                let (conclusions, is_all) = self.conclusions(circuit, fact);
                if is_all {
                    _ = self.unproved.swap_remove(index)
                } else {
                    index += 1
                }
                conclusions.into_iter().for_each(|bit| self.take_apart(circuit, rule, bit));
            }
            if self.learned == before || self.is_contradictory {
                break;
            }
        }
        self.narrow_cells(circuit);
        self.unproved.sort_unstable();
    }

    /// What follows from `fact`, and whether that is all that it says.
    fn conclusions(&self, circuit: &Circuit, fact: Bit) -> (Bits, bool) {
        let possible = |bit: &Bit| self.truth(*bit) != Some(false);
        let is_true = |bit: Bit| self.truth(bit) == Some(true);
        match (&circuit.nodes[fact.node()], fact.is_positive()) {
            (Node::And(parts), false) if parts.iter().any(|&part| is_true(!part)) => {
                (Bits::new(), true)
            }
            (Node::And(parts), false) => {
                let mut ways = parts.iter().map(|&part| !part).filter(possible);
                match (ways.next().unwrap_or(Bit::FALSE), ways.next()) {
                    (only, None) => ([only][..].into(), true),
                    _ => (Bits::new(), false),
                }
            }
            (Node::AtMostOne(bits), true) => match bits.iter().position(|&bit| is_true(bit)) {
                Some(one) => {
                    (bits[..one].iter().chain(&bits[one + 1..]).map(|&it| !it).collect(), true)
                }
                None => (Bits::new(), false),
            },
            (Node::Runs { bits, lengths }, true) => {
                let mut line: Vec<_> = bits.iter().map(|&bit| self.truth(bit)).collect();
                if !runs::narrow(&mut line, lengths) {
                    return ([Bit::FALSE][..].into(), true);
                }
                let known = bits.iter().zip(&line).filter(|(bit, _)| self.truth(**bit).is_none());
                let known = known.filter_map(|(bit, truth)| Some(bit.signed((*truth)?)));
                (known.collect(), runs::can_narrow(lengths) && line.iter().all(Option::is_some))
            }
            _ => (Bits::new(), false),
        }
    }

    /// A cell holds exactly one value.
    fn narrow_cells(&mut self, circuit: &Circuit) {
        for cell in &circuit.cells {
            let bits = || cell.values.iter().map(|&(_, bit)| bit);
            let mut possible = bits().filter(|&bit| self.truth(bit) != Some(false));
            let last_left = possible.next().filter(|_| possible.next().is_none());
            if let Some(held) = bits().find(|&bit| self.truth(bit) == Some(true)).or(last_left) {
                bits().for_each(|bit| _ = self.learn(bit.signed(bit == held)));
            }
        }
    }

    fn fold(&mut self, circuit: &Circuit) {
        for (index, node) in circuit.nodes.iter().enumerate() {
            let truth = match *node {
                _ if self.truths[index].is_some() => continue,
                Node::And(ref parts) => self.all(parts.iter().copied()),
                Node::Among { cell, values } => {
                    let cases = circuit.cells[cell as usize].values.iter().enumerate();
                    let none_of = |side: u128| {
                        let side = cases.clone().filter(move |(it, _)| values >> it & 1 == side);
                        self.all(side.map(|(_, &(_, holds))| !holds)) == Some(true)
                    };
                    none_of(0).then_some(true).or(none_of(1).then_some(false))
                }
                _ => None,
            };
            self.truths[index] = truth;
        }
    }

    fn all(&self, bits: impl Iterator<Item = Bit>) -> Option<bool> {
        let mut truth = Some(true);
        for bit in bits {
            match self.truth(bit) {
                Some(false) => return Some(false),
                None => truth = None,
                Some(true) => {}
            }
        }
        truth
    }

    fn count_readers<'b>(&mut self, circuit: &Circuit, rules: impl Iterator<Item = &'b Bit>) {
        let (readers, mut colorings) = (&mut self.readers, HashSet::new());
        rules.for_each(|rule| readers[rule.node()] = 1);
        for (index, node) in circuit.nodes.iter().enumerate().rev() {
            if readers[index] == 0 {
                continue;
            }
            circuit.inputs(index, |it| readers[it.node()] = readers[it.node()].saturating_add(1));
            if let Some(region) = node.region()
                && let colors = &circuit.regions[region as usize].colors
                && colorings.insert(colors.as_ptr())
            {
                colors
                    .iter()
                    .flat_map(|it| it.iter())
                    .for_each(|it| readers[it.1.node()] = u8::MAX);
            }
            if let Node::RegionAtLeast { region, size } = *node {
                let (asked, bound) = self.region_sizes.entry(region).or_default();
                *asked = size.max(*asked);
                if self.truths[index] == Some(false) {
                    *bound = Some(bound.map_or(size, |bound| bound.min(size)));
                }
            }
        }
    }
}
