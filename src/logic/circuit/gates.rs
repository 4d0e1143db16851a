//! Making gates.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Bit, Bits, Circuit, Node, ValueMask};

impl Circuit {
    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        match (a, b) {
            (Bit::TRUE, other) | (other, Bit::TRUE) => other,
            _ => self.all([a, b]),
        }
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(|bit| !bit))
    }

    pub fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let Some((mut bits, merged)) = self.conjuncts(bits) else { return Bit::FALSE };
        if !merged.is_empty() {
            bits.extend(merged.into_iter().map(|(cell, values)| self.test(cell, values)));
            bits.sort_unstable_by_key(|&bit| (self.tested[bit.node()], bit));
        }
        match bits[..] {
            [] => Bit::TRUE,
            [only] => only,
            _ => self.add(Node::And(bits)),
        }
    }

    pub fn same(&mut self, a: Bit, b: Bit) -> Bit {
        let (forth, back) = (self.or(!a, b), self.or(a, !b));
        self.and(forth, back)
    }

    /// `bits` in order and each once, and apart from them one test for each cell that several test.
    /// `None` if it shows that they cannot all hold.
    fn conjuncts(&self, bits: impl IntoIterator<Item = Bit>) -> Option<(Bits, Tests)> {
        let mut keyed: SmallVec<[(u32, Bit); 32]> = SmallVec::new();
        for bit in bits {
            match bit {
                Bit::TRUE => {}
                Bit::FALSE => return None,
                _ => keyed.push((self.tested[bit.node()], bit)),
            }
        }
        keyed.sort_unstable();
        let (mut kept, mut merged) = (Bits::with_capacity(keyed.len()), Tests::new());
        for alike in keyed.chunk_by(|a, b| a.0 == b.0) {
            if alike.len() > 1 && self.as_test(alike[0].1).is_some() {
                let tests = alike.iter().filter_map(|&(_, bit)| self.as_test(bit));
                merged.push(tests.reduce(|a, b| (a.0, a.1 & b.1)).filter(|test| test.1 != 0)?);
                continue;
            }
            for &(_, bit) in alike {
                match kept.last() {
                    Some(&last) if last == !bit => return None,
                    Some(&last) if last == bit => {}
                    _ => kept.push(bit),
                }
            }
        }
        Some((kept, merged))
    }

    /// Whether a quick look, which starts with the first, shows that `bits` cannot all hold.
    pub fn clash(&self, bits: impl IntoIterator<Item = Bit>) -> bool {
        const MOST_LOOKED_AT: usize = 24;
        let mut all: SmallVec<[Bit; 32]> = bits.into_iter().take(MOST_LOOKED_AT).collect();
        let mut next = 0;
        while let Some(&bit) = all.get(next) {
            if let (Node::And(parts), true) = (&self.nodes[bit.node()], bit.is_positive()) {
                all.extend(parts.iter().copied().take(MOST_LOOKED_AT.saturating_sub(all.len())));
            }
            next += 1;
        }
        self.conjuncts(all).is_none()
    }

    /// Of `cases` exactly one is true. Gives whether it is one that `is_wanted`, by its index.
    pub fn one_of<T>(&mut self, cases: &[(T, Bit)], is_wanted: impl Fn(usize) -> bool) -> Bit {
        let few = 2 * (0..cases.len()).filter(|&index| is_wanted(index)).count() <= cases.len();
        let side = (0..cases.len()).filter(|&index| is_wanted(index) == few);
        self.any(side.map(|index| cases[index].1)).signed(few)
    }

    pub fn at_most_one(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let mut bits: Bits = bits.into_iter().filter(|&bit| bit != Bit::FALSE).collect();
        bits.sort_unstable();
        match bits[..] {
            [] | [_] => Bit::TRUE,
            [a, b] => !self.and(a, b),
            [Bit::TRUE, ref others @ ..] => !self.any(others.iter().copied()),
            _ => self.add(Node::AtMostOne(bits)),
        }
    }

    /// Names a list of bits of which exactly one is true, for [`Circuit::pairs`].
    pub fn side<T>(&mut self, cases: &[(T, Bit)]) -> u32 {
        let bits: Rc<[Bit]> = cases.iter().map(|&(_, bit)| bit).collect();
        *self.known_sides.entry(bits).or_insert_with_key(|bits| {
            self.sides.push(bits.clone());
            self.sides.len() as u32 - 1
        })
    }

    /// Whether the places of the true bits of two sides are among `pairs`, which are sorted.
    pub fn pairs(&mut self, sides: [u32; 2], pairs: Vec<(u32, u32)>) -> Bit {
        let [a, b] = sides.map(|side| self.sides[side as usize].clone());
        if pairs.len() == a.len() * b.len() {
            return Bit::TRUE;
        }
        let cell = |bit| self.as_test(bit).map(|(cell, _)| cell);
        if pairs.len() > 1 && (cell(a[0]).is_none() || cell(a[0]) != cell(b[0])) {
            return self.add(Node::Pairs { sides, pairs: pairs.into() });
        }
        let both = |&(i, j): &(u32, u32)| self.and(a[i as usize], b[j as usize]);
        let cases: Vec<_> = pairs.iter().map(both).collect();
        self.any(cases)
    }
}

type Tests = SmallVec<[(u32, ValueMask); 4]>;
