//! Clauses for a region: a variable for each vertex that may be in it. Members have the source's
//! colour, a neighbour of a member with that colour is one too, and [`OnePiece`] does the rest.
//!
//! A region has `n` vertices or more just if its part within `n - 1` steps of the source has, so a
//! question about its size needs only that part. So does any question, if a rule keeps it below `n`.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::counting::Counter;
use super::cuts::OnePiece;
use super::inquiries::Inquiry;
use super::{Encoder, Lits};
use crate::logic::circuit::{Node, Region, Term};
use crate::logic::sat::{Lit, Sat};
use crate::source::pace::{STEP, pace};

#[derive(Default)]
pub(super) struct Regions {
    /// By region and by how many steps they reach.
    parts: HashMap<(u32, u32), Rc<Part>>,
    sizes: HashMap<u32, Counter>,
    pub inquiries: BTreeMap<u32, Inquiry>,
    /// For two neighbours, by their colours' address: a literal that is true just if they are alike.
    alike: HashMap<(*const Term, u32, u32), Lit>,
    joined: HashSet<*const Term>,
}

pub(super) struct Part {
    /// By vertex.
    pub members: Vec<Lit>,
    /// The vertices that may be members, nearest first, each with the fewest steps to it.
    pub nearest: Vec<(usize, u32)>,
}

impl Encoder {
    /// The literal that is true just if `node` is, which asks about a region.
    pub(super) fn about_region(&mut self, node: &Node) -> Lit {
        match *node {
            Node::InRegion { region, vertex } => {
                self.part(region, u32::MAX).members[vertex as usize]
            }
            Node::RegionAtLeast { region, size } if self.is_counted(region) => {
                self.count_region(region, size)
            }
            Node::RegionAtLeast { region, size } => self.ask_size(region, size),
            Node::Leads { region } => self.leads(region),
            _ => unreachable!("no other node asks about a region"),
        }
    }

    /// A region whose colour is open is most often part of one whose colour is given, and so it is
    /// counted only if that is cheap.
    fn is_counted(&mut self, index: u32) -> bool {
        const CHEAP_SIZE: u32 = 6;
        let Some(&(asked, bound)) = self.facts.region_sizes.get(&index) else { return false };
        let circuit = self.circuit.clone();
        let region = &circuit.regions[index as usize];
        bound.is_some()
            || asked <= CHEAP_SIZE
            || self.colors(&region.colors[region.source as usize]).len() == 1
    }

    /// The part of the region that its counter is of, and how far that reaches.
    pub(super) fn counted_part(&mut self, region: u32) -> Option<(Rc<Part>, u32)> {
        let reach = self.is_counted(region).then(|| self.facts.region_sizes[&region].0 - 1)?;
        Some((self.part(region, reach), reach))
    }

    pub(super) fn count_region(&mut self, region: u32, size: u32) -> Lit {
        let mut counter = self.regions.sizes.remove(&region).unwrap_or_else(|| {
            let (asked, _) = self.facts.region_sizes[&region];
            let part = self.part(region, asked - 1);
            let mut counter = Counter::of_lits(part.nearest.iter().map(|it| part.members[it.0]));
            // A far member makes it large. Counting alone would see that only from a whole path.
            for &(vertex, steps) in part.nearest.iter().filter(|it| it.1 > 1) {
                let is_large = self.reaches(&mut counter, i64::from(steps) + 1);
                self.sat.add(&[&[!part.members[vertex], is_large]]);
            }
            counter
        });
        let lit = self.reaches(&mut counter, size.into());
        self.regions.sizes.insert(region, counter);
        lit
    }

    /// The region, as far as it can be followed without going more than `reach` from the source.
    fn part(&mut self, index: u32, reach: u32) -> Rc<Part> {
        let bound = self.facts.region_sizes.get(&index).and_then(|sizes| sizes.1);
        let reach = bound.map_or(reach, |bound| bound - 2);
        if let Some(part) = self.regions.parts.get(&(index, reach)) {
            return part.clone();
        }
        let circuit = self.circuit.clone();
        let region = &circuit.regions[index as usize];
        let graph = &circuit.graphs[region.graph as usize];
        let hues = self.colors(&region.colors[region.source as usize]);
        let part = Rc::new(self.members(region, &hues, reach));
        for &(vertex, steps) in &part.nearest {
            pace(STEP * hues.len());
            let (member, colors) = (part.members[vertex], &region.colors[vertex]);
            for &(hue, source_has_it) in &hues {
                let has_it = self.has_color(colors, hue);
                self.sat.add(&[&[!member, !source_has_it, has_it]]);
                self.sat.add(&[&[!member, source_has_it, !has_it]]);
            }
            let beside: Lits = graph[vertex].iter().map(|&it| part.members[it as usize]).collect();
            if steps > 0 {
                self.sat.add(&[&[!member], &beside]);
            }
            for (&next, &next_member) in graph[vertex].iter().zip(&beside) {
                if next_member == Lit::FALSE && bound.is_none() {
                    continue;
                }
                let differs = match hues[..] {
                    [(hue, source_has_it)] => {
                        [!source_has_it, !self.has_color(&region.colors[next as usize], hue)]
                    }
                    _ => [!self.alike(region, vertex as u32, next), Lit::FALSE],
                };
                self.sat.add(&[&[!member, next_member], &differs]);
            }
        }
        self.pieces.push(OnePiece::new(&[], graph, &part.members));
        self.regions.parts.insert((index, reach), part.clone());
        part
    }

    fn members(&mut self, region: &Region, hues: &[(i64, Lit)], reach: u32) -> Part {
        let (circuit, source) = (self.circuit.clone(), region.source as usize);
        let graph = &circuit.graphs[region.graph as usize];
        pace(size_of::<Lit>() * graph.len());
        let mut part = Part { members: vec![Lit::FALSE; graph.len()], nearest: vec![(source, 0)] };
        part.members[source] = Lit::TRUE;
        let mut done = 0;
        while let Some(&(vertex, steps)) = part.nearest.get(done).filter(|it| it.1 < reach) {
            for next in graph[vertex].iter().map(|&next| next as usize) {
                let mut may_have = |hue| self.has_color(&region.colors[next], hue) != Lit::FALSE;
                if part.members[next] == Lit::FALSE && hues.iter().any(|&(hue, _)| may_have(hue)) {
                    part.members[next] = self.sat.new_lit();
                    part.nearest.push((next, steps + 1));
                }
            }
            done += 1;
        }
        part
    }

    /// The colours that are not ruled out.
    fn colors(&mut self, colors: &Term) -> Vec<(i64, Lit)> {
        let lits = colors.iter().map(|&(hue, bit)| (hue, self.exactly(bit)));
        lits.filter(|&(_, lit)| lit != Lit::FALSE).collect()
    }

    fn has_color(&mut self, colors: &Term, hue: i64) -> Lit {
        let place = colors.binary_search_by_key(&hue, |&(hue, _)| hue);
        place.map_or(Lit::FALSE, |place| self.exactly(colors[place].1))
    }

    /// Makes the literal of [`Encoder::alike`] for all neighbours.
    pub(super) fn join_alike(&mut self, region: &Region) {
        let circuit = self.circuit.clone();
        if self.regions.joined.insert(region.colors.as_ptr()) {
            for (vertex, beside) in (0..).zip(&circuit.graphs[region.graph as usize]) {
                beside.iter().for_each(|&next| _ = self.alike(region, vertex, next));
            }
        }
    }

    pub(super) fn alike(&mut self, region: &Region, a: u32, b: u32) -> Lit {
        let key = (region.colors.as_ptr(), a.min(b), a.max(b));
        if let Some(&alike) = self.regions.alike.get(&key) {
            return alike;
        }
        let (alike, mut shared) = (self.sat.new_lit(), Lits::new());
        for (hue, a_has_it) in self.colors(&region.colors[a as usize]) {
            let b_has_it = self.has_color(&region.colors[b as usize], hue);
            self.sat.add(&[&[!a_has_it, !b_has_it, alike]]);
            self.sat.add(&[&[!a_has_it, b_has_it, !alike]]);
            self.sat.add(&[&[a_has_it, !b_has_it, !alike]]);
            shared.extend((b_has_it != Lit::FALSE).then_some(a_has_it));
        }
        self.sat.add(&[&[!alike], &shared]);
        self.regions.alike.insert(key, alike);
        alike
    }
}
