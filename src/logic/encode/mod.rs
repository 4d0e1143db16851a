//! Turns a circuit into clauses.
//!
//! A node gets a variable only if a rule needs one, and clauses only for the direction in which it
//! is needed: that the variable implies the node, or that its negation implies the node's. So in a
//! model only the cells' variables are sure to mean what they say. Every clause holds if each
//! variable has the true value of its node, and so no solution is lost.

mod connection;
mod counting;
mod cuts;
mod facts;
mod inquiries;
mod regions;
mod runs;

use std::rc::Rc;

use counting::Counter;
use cuts::OnePiece;
use facts::Facts;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::circuit::{Bit, Circuit, Node};
use super::sat::{Batsat, Lit, Sat};
use crate::source::pace::{STEP, pace};
use crate::source::{Result, limits};

type Lits = SmallVec<[Lit; 8]>;

pub(super) struct Encoder {
    pub sat: Batsat,
    /// The rules that the interpreter has to judge, each unless one of its literals is true.
    pub interpreted: Vec<(usize, Lits)>,
    circuit: Rc<Circuit>,
    facts: Facts,
    /// By node: its variable, and whether that has clauses for false and for true.
    variables: Vec<Option<(Lit, [bool; 2])>>,
    /// Those whose clauses are still to be written. A list, since a circuit can be deep.
    undefined: Vec<Bit>,
    counters: HashMap<u32, Counter>,
    regions: regions::Regions,
    pieces: Vec<OnePiece>,
}

impl Encoder {
    /// Encodes that all of `required` hold. Also gives a literal that implies each of `optional`.
    /// They read only the open `cells`. After each, `report` is told its index, which counts through
    /// both lists, and whether there are now too many clauses. It has to fail if so.
    pub fn new(
        circuit: &Rc<Circuit>,
        cells: &[usize],
        required: &[Bit],
        optional: &[Bit],
        mut report: impl FnMut(usize, bool) -> Result<()>,
    ) -> Result<(Encoder, Vec<Lit>)> {
        let mut encoder = Encoder {
            sat: Batsat::new(),
            interpreted: vec![],
            circuit: circuit.clone(),
            facts: Facts::new(circuit, required, optional),
            variables: vec![None; circuit.nodes.len()],
            undefined: vec![],
            counters: HashMap::new(),
            regions: Default::default(),
            pieces: vec![],
        };
        if encoder.facts.is_contradictory {
            encoder.sat.add(&[]);
            return Ok((encoder, vec![Lit::FALSE; optional.len()]));
        }
        for cell in cells.iter().map(|&cell| &circuit.cells[cell]) {
            let lits: Lits = cell.values.iter().map(|&(_, bit)| encoder.variable(bit)).collect();
            if lits.len() > 2 {
                encoder.sat.add(&[&lits]);
                encoder.at_most_one(&[], &lits);
            }
            report(0, !encoder.finish())?;
        }
        for (rule, bit) in std::mem::take(&mut encoder.facts.unproved) {
            encoder.define(&[], bit);
            report(rule, !encoder.finish())?;
        }
        let switch = |(index, &bit)| {
            let lit = encoder.implying(bit);
            report(required.len() + index, !encoder.finish()).map(|()| lit)
        };
        let switches = optional.iter().enumerate().map(switch).collect::<Result<_>>()?;
        Ok((encoder, switches))
    }

    /// The literal of a bit, with no clauses made for it.
    pub fn variable(&mut self, bit: Bit) -> Lit {
        if let Some(truth) = self.facts.truth(bit) {
            return Lit::TRUE.signed(truth);
        } else if let Some((lit, _)) = self.variables[bit.node()] {
            return lit.signed(bit.is_positive());
        }
        let made = match self.circuit.clone().nodes[bit.node()] {
            Node::Holds { .. } => (self.sat.new_lit(), [true; 2]),
            ref node if node.region().is_some() => (self.about_region(node), [true; 2]),
            _ => (self.sat.new_lit(), [false; 2]),
        };
        self.variables[bit.node()] = Some(made);
        made.0.signed(bit.is_positive())
    }

    /// Its value in the last model. It has a variable that is true just if it is.
    pub fn is_true(&mut self, bit: Bit) -> bool {
        let lit = self.variable(bit);
        self.sat.holds(lit)
    }

    /// A literal that is true only if `bit` is.
    fn implying(&mut self, bit: Bit) -> Lit {
        let lit = self.variable(bit);
        if let Some((_, is_defined)) = &mut self.variables[bit.node()]
            && !std::mem::replace(&mut is_defined[usize::from(bit.is_positive())], true)
        {
            self.undefined.push(bit);
        }
        lit
    }

    /// A literal that is true just if `bit` is.
    fn exactly(&mut self, bit: Bit) -> Lit {
        self.implying(!bit);
        self.implying(bit)
    }

    fn is_too_large(&self) -> bool {
        self.sat.size().clauses > limits::CLAUSES.most as u64
    }

    /// Writes the clauses that are owed. Gives `false` if there are too many.
    fn finish(&mut self) -> bool {
        while !self.is_too_large() {
            let Some(bit) = self.undefined.pop() else { return true };
            let lit = self.variable(bit);
            self.define(&[!lit], bit);
        }
        false
    }

    /// Writes that `bit` holds, unless one of `unless` does.
    fn require(&mut self, unless: &[Lit], bit: Bit) {
        if self.can_be_inlined(unless, bit) {
            return self.define(unless, bit);
        }
        let lit = self.implying(bit);
        self.sat.add(&[unless, &[lit]]);
    }

    /// A node that is read only once needs no variable. Deep ones get one, to spare the stack.
    fn can_be_inlined(&self, unless: &[Lit], bit: Bit) -> bool {
        let is_gate = match &self.circuit.nodes[bit.node()] {
            Node::And(parts) => parts.iter().all(|part| self.is_shallow(*part)),
            Node::True | Node::Holds { .. } => false,
            node => node.region().is_none(),
        };
        is_gate
            && unless.len() <= 2
            && self.facts.has_one_reader(bit)
            && self.facts.truth(bit).is_none()
            && self.variables[bit.node()].is_none()
    }

    fn is_shallow(&self, bit: Bit) -> bool {
        let is_and = |bit: &Bit| matches!(self.circuit.nodes[bit.node()], Node::And(_));
        !matches!(&self.circuit.nodes[bit.node()], Node::And(parts) if parts.iter().any(is_and))
    }

    /// The same as `require`, by what the node means.
    fn define(&mut self, unless: &[Lit], bit: Bit) {
        pace(STEP);
        let (circuit, sign) = (self.circuit.clone(), bit.is_positive());
        match circuit.nodes[bit.node()] {
            Node::True | Node::Holds { .. } => unreachable!("these need no clauses of their own"),
            Node::Among { cell, values } => {
                let mut passing = Lits::new();
                for (index, &(_, holds)) in circuit.cells[cell as usize].values.iter().enumerate() {
                    let holds = self.variable(holds);
                    match (values >> index & 1 == 1) == sign {
                        true => passing.push(holds),
                        false => self.sat.add(&[unless, &[!holds]]),
                    }
                }
                self.sat.add(&[unless, &passing]);
            }
            Node::And(ref parts) if sign => parts.iter().for_each(|&it| self.require(unless, it)),
            Node::And(ref parts) => self.any(unless, parts.iter().map(|&part| !part)),
            Node::AtMostOne(ref bits) if sign => {
                let lits: Lits = bits.iter().map(|&bit| !self.implying(!bit)).collect();
                self.at_most_one(unless, &lits);
            }
            Node::AtMostOne(ref bits) => self.at_least_two(unless, bits),
            Node::AtLeast(terms, bound) => self.at_least(unless, terms, bound, sign),
            Node::Pairs { sides, ref pairs } => {
                let [a, b] = sides.map(|side| &*circuit.sides[side as usize]);
                let mut swapped: Vec<_> = pairs.iter().map(|&(i, j)| (j, i)).collect();
                swapped.sort_unstable();
                self.supports(unless, a, b, pairs, sign);
                self.supports(unless, b, a, &swapped, sign);
            }
            Node::Runs { ref bits, ref lengths } => self.runs(unless, bits, lengths, sign),
            Node::Connected { graph, ref members } => {
                self.connected(unless, &circuit.graphs[graph as usize], members, sign);
            }
            ref
            node @ (Node::InRegion { .. } | Node::RegionAtLeast { .. } | Node::Leads { .. }) => {
                let lit = self.about_region(node);
                self.sat.add(&[unless, &[lit.signed(sign)]]);
            }
            Node::Interpreted(rule, ref bits) => {
                bits.iter().for_each(|&bit| _ = self.exactly(bit));
                self.interpreted.push((rule as usize, unless.into()));
            }
        }
    }

    fn any(&mut self, unless: &[Lit], bits: impl Iterator<Item = Bit> + Clone) {
        if bits.clone().any(|bit| self.facts.truth(bit) == Some(true)) {
            return;
        }
        let last = bits.clone().filter(|&bit| self.can_be_inlined(unless, bit)).last();
        let others = bits.filter(|&bit| Some(bit) != last).map(|bit| self.implying(bit));
        let clause: Lits =
            unless.iter().copied().chain(others).filter(|&lit| lit != Lit::FALSE).collect();
        match last {
            Some(last) => self.require(&clause, last),
            None => self.sat.add(&[&clause]),
        }
    }

    /// Each case of `a` needs a case of `b` that is paired with it or, without `sign`, is not.
    fn supports(&mut self, unless: &[Lit], a: &[Bit], b: &[Bit], pairs: &[(u32, u32)], sign: bool) {
        const MOST_EXCLUSIONS: usize = 2;
        let (mut rest, mut supported) = (pairs, Lits::new());
        for (i, &case) in (0..).zip(a) {
            let row;
            (row, rest) = rest.split_at(rest.partition_point(|pair| pair.0 == i));
            let allowed = if sign { row.len() } else { b.len() - row.len() };
            if allowed == 0 && self.variables[case.node()].is_none() {
                continue;
            }
            let own = if allowed == 0 { self.variable(case) } else { self.implying(case) };
            supported.extend((allowed > 0).then_some(own));
            if own == Lit::FALSE {
                continue;
            }
            pace(STEP * row.len());
            let listed = row.iter().map(|&(_, j)| b[j as usize]);
            let unlisted = (0..).zip(b).filter(|&(j, _)| row.binary_search(&(i, j)).is_err());
            let excludes = b.len() - allowed <= MOST_EXCLUSIONS.min(allowed.saturating_sub(1));
            let others: SmallVec<[Bit; 8]> = if sign != excludes {
                listed.collect()
            } else {
                unlisted.map(|it| *it.1).collect()
            };
            let others: Lits =
                others.iter().map(|it| self.implying(it.signed(!excludes))).collect();
            match excludes {
                true => others.iter().for_each(|&other| self.sat.add(&[unless, &[!own, other]])),
                false => self.sat.add(&[unless, &[!own], &others]),
            }
        }
        self.sat.add(&[unless, &supported]);
    }
}
