//! Clauses for "these vertices are one piece", and for "they are not".

use super::Encoder;
use super::cuts::OnePiece;
use crate::logic::circuit::{Bit, Graph};
use crate::logic::sat::{Lit, Sat};

impl Encoder {
    pub(super) fn connected(&mut self, unless: &[Lit], graph: &Graph, bits: &[Bit], sign: bool) {
        let members: Vec<Lit> = bits.iter().map(|&bit| self.exactly(bit)).collect();
        if sign {
            return self.pieces.push(OnePiece::new(unless, graph, &members));
        }
        // The members fall on two sides, which do not touch and are not empty.
        let mut side = || members.iter().map(|_| self.sat.new_lit()).collect::<Vec<_>>();
        let (near, far) = (side(), side());
        for (vertex, &member) in members.iter().enumerate() {
            self.sat.add(&[&[!near[vertex], member]]);
            self.sat.add(&[&[!far[vertex], member]]);
            self.sat.add(&[&[!far[vertex], !near[vertex]]]);
            for &next in &graph[vertex] {
                self.sat.add(&[&[!near[vertex], !members[next as usize], near[next as usize]]]);
            }
        }
        self.sat.add(&[unless, &near]);
        self.sat.add(&[unless, &far]);
    }

    /// Adds clauses that the last model breaks, if it is wrong about what is connected. Gives whether
    /// it did.
    pub fn cut_off_model(&mut self) -> bool {
        let mut answers = vec![];
        let hopeless = self.answer_inquiries(&mut answers);
        let cuts: Vec<_> = self.pieces.iter().flat_map(|piece| piece.cuts(&self.sat)).collect();
        for (inside, rim) in &cuts {
            let is_used = match inside[..] {
                [only] => only,
                _ => self.sat.new_lit(),
            };
            inside.iter().for_each(|&member| self.sat.add(&[&[!member, is_used]]));
            self.sat.add(&[&[!is_used], rim]);
        }
        answers.iter().for_each(|clause| self.sat.add(&[clause]));
        for region in hopeless {
            for (size, asked) in self.regions.inquiries[&region].sizes.clone() {
                let counted = self.count_region(region, size);
                self.sat.add(&[&[!asked, counted]]);
                self.sat.add(&[&[asked, !counted]]);
            }
        }
        !cuts.is_empty() || !answers.is_empty()
    }
}
