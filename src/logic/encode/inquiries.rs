//! Questions about regions that get a variable, but at first no clauses: whether one starts at its
//! source, and how large one is where a counter would be costly. If a model has one wrong, a clause
//! is added about the very cells that show it.

use super::{Encoder, Lits};
use crate::logic::circuit::{Graph, Region};
use crate::logic::sat::{Lit, Sat};

#[derive(Default)]
pub(super) struct Inquiry {
    pub leads: Option<Lit>,
    /// Sizes in rising order, each with the literal that says that the region has at least that.
    pub sizes: Vec<(u32, Lit)>,
    /// How many models have had a size wrong.
    misses: u32,
}

/// A region as it is in a model.
struct Piece {
    /// Nearest first: each vertex, its parent's place in this list, and the literal that joins them.
    vertices: Vec<(u32, usize, Lit)>,
    /// One of these is true in any model in which the region has another vertex.
    exits: Lits,
}

impl Encoder {
    pub(super) fn leads(&mut self, index: u32) -> Lit {
        if let Some(leads) = self.inquiry(index).leads {
            return leads;
        }
        let (leads, circuit) = (self.sat.new_lit(), self.circuit.clone());
        self.inquiry(index).leads = Some(leads);
        let region @ &Region { graph, source, .. } = &circuit.regions[index as usize];
        let beside = &circuit.graphs[graph as usize][source as usize];
        let ways: Lits = beside.iter().map(|&next| self.alike(region, source, next)).collect();
        self.sat.add(&[&[leads], &ways]);
        for (_, &joins) in beside.iter().zip(&ways).filter(|(next, _)| **next < source) {
            self.sat.add(&[&[!leads, !joins]]);
        }
        // The part that is counted tells, unless the region goes on beyond it.
        if let Some((part, reach)) = self.counted_part(index) {
            let is_earlier = |vertex: usize| vertex < source as usize;
            let telling =
                part.nearest.iter().filter(|&&(it, steps)| is_earlier(it) || steps == reach);
            self.sat.add(&[&[leads], &telling.map(|it| part.members[it.0]).collect::<Lits>()]);
            for &(vertex, _) in part.nearest.iter().filter(|it| is_earlier(it.0)) {
                self.sat.add(&[&[!leads, !part.members[vertex]]]);
            }
        }
        leads
    }

    pub(super) fn ask_size(&mut self, region: u32, size: u32) -> Lit {
        let known = self.inquiry(region).sizes.binary_search_by_key(&size, |asked| asked.0);
        let place = known.unwrap_or_else(|place| {
            let lit = self.sat.new_lit();
            let sizes = &mut self.inquiry(region).sizes;
            let smaller = place.checked_sub(1).map_or(Lit::TRUE, |it| sizes[it].1);
            let larger = sizes.get(place).map_or(Lit::FALSE, |it| it.1);
            sizes.insert(place, (size, lit));
            self.sat.add(&[&[!lit, smaller]]);
            self.sat.add(&[&[!larger, lit]]);
            place
        });
        self.inquiry(region).sizes[place].1
    }

    fn inquiry(&mut self, index: u32) -> &mut Inquiry {
        let circuit = self.circuit.clone();
        self.join_alike(&circuit.regions[index as usize]);
        self.regions.inquiries.entry(index).or_default()
    }

    /// Adds to `clauses` for those that the last model has wrong. Gives the regions whose sizes have
    /// now been wrong so often that a counter is cheaper.
    pub(super) fn answer_inquiries(&mut self, clauses: &mut Vec<Lits>) -> Vec<u32> {
        const MOST_MISSES: u32 = 20;
        let (circuit, mut hopeless) = (self.circuit.clone(), vec![]);
        let mut inquiries = std::mem::take(&mut self.regions.inquiries);
        for (&index, inquiry) in &mut inquiries {
            let region = &circuit.regions[index as usize];
            let piece = self.piece(region, &circuit.graphs[region.graph as usize]);
            let closed = |lit: Lit| piece.exits.iter().copied().chain([lit]).collect::<Lits>();
            let earlier = piece.vertices.iter().position(|vertex| vertex.0 < region.source);
            match (inquiry.leads, earlier) {
                (Some(leads), Some(earlier)) if self.sat.holds(leads) => {
                    clauses.push(piece.path_to(earlier).map(|it| !it).chain([!leads]).collect());
                }
                (Some(leads), None) if !self.sat.holds(leads) => clauses.push(closed(leads)),
                _ => {}
            }
            let is_reached = |&(size, _): &(u32, Lit)| size as usize <= piece.vertices.len();
            let mut wrong =
                inquiry.sizes.iter().filter(|it| self.sat.holds(it.1) != is_reached(it));
            let Some(asked @ &(size, lit)) = wrong.next() else { continue };
            let tree = piece.vertices.iter().take(size as usize).map(|vertex| !vertex.2);
            clauses.push(if is_reached(asked) {
                tree.chain([lit]).collect()
            } else {
                closed(!lit)
            });
            inquiry.misses += u32::from(earlier.is_none());
            hopeless.extend((earlier.is_none() && inquiry.misses == MOST_MISSES).then_some(index));
        }
        self.regions.inquiries = inquiries;
        hopeless
    }

    fn piece(&mut self, region: &Region, graph: &Graph) -> Piece {
        let (mut vertices, mut exits) = (vec![(region.source, 0, Lit::TRUE)], Lits::new());
        let (mut is_in, mut done) = (vec![false; graph.len()], 0);
        is_in[region.source as usize] = true;
        while let Some(&(vertex, ..)) = vertices.get(done) {
            for &next in graph[vertex as usize].iter() {
                let joins = self.alike(region, vertex, next);
                if !self.sat.holds(joins) {
                    exits.push(joins);
                } else if !std::mem::replace(&mut is_in[next as usize], true) {
                    vertices.push((next, done, joins));
                }
            }
            done += 1;
        }
        Piece { vertices, exits }
    }
}

impl Piece {
    fn path_to(&self, place: usize) -> impl Iterator<Item = Lit> {
        let places =
            std::iter::successors(Some(place), |&it| (it > 0).then(|| self.vertices[it].1));
        places.map(|place| self.vertices[place].2)
    }
}
