//! Keeps vertices in one piece, lazily. No clause says so at first. If a model has several pieces,
//! each but one gets a *cut*: if any of it is used, so is some of the rim that parts it from that one.

use super::Lits;
use crate::logic::circuit::Graph;
use crate::logic::sat::{Lit, Sat};

pub(super) struct OnePiece {
    unless: Lits,
    /// Only of the vertices that may be members.
    graph: Graph,
    members: Vec<Lit>,
}

impl OnePiece {
    pub fn new(unless: &[Lit], whole: &Graph, all: &[Lit]) -> OnePiece {
        let kept: Vec<usize> = (0..all.len()).filter(|&it| all[it] != Lit::FALSE).collect();
        let mut renamed = vec![None; all.len()];
        (0..).zip(&kept).for_each(|(new, &old)| renamed[old] = Some(new));
        let neighbours =
            |&old: &usize| whole[old].iter().filter_map(|&it| renamed[it as usize]).collect();
        OnePiece {
            unless: unless.into(),
            graph: kept.iter().map(neighbours).collect(),
            members: kept.iter().map(|&old| all[old]).collect(),
        }
    }

    /// For the last model: the members of each piece that is cut off, and a clause that has to hold
    /// if any of them does.
    pub fn cuts(&self, sat: &impl Sat) -> Vec<(Lits, Lits)> {
        if self.unless.iter().any(|&lit| sat.holds(lit)) {
            return vec![];
        }
        let mut is_done: Vec<bool> = self.members.iter().map(|&lit| !sat.holds(lit)).collect();
        let mut pieces = vec![];
        for vertex in 0..is_done.len() {
            if !is_done[vertex] {
                pieces.push(self.flood(vertex, &mut is_done));
            }
        }
        if pieces.len() < 2 {
            return vec![];
        }
        // A vertex that is sure to be a member makes each cut hold for more boards.
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        let mut used = pieces.iter().flatten().copied();
        let anchor = used.find(|&it| sat.is_proved(self.members[it])).unwrap_or(pieces[0][0]);
        let cut = |piece: &Vec<usize>| {
            let rim = self.rim(piece, anchor).map(|vertex| self.members[vertex]);
            let clause = self.unless.iter().copied().chain([!self.members[anchor]]).chain(rim);
            (piece.iter().map(|&vertex| self.members[vertex]).collect(), clause.collect())
        };
        pieces.iter().filter(|piece| !piece.contains(&anchor)).map(cut).collect()
    }

    /// The vertices beside `piece` that a path from `anchor` can come to first.
    fn rim(&self, piece: &[usize], anchor: usize) -> impl Iterator<Item = usize> {
        let mut is_closed = vec![false; self.members.len()];
        piece.iter().for_each(|&vertex| is_closed[vertex] = true);
        let mut rim: Vec<usize> = piece.iter().flat_map(|&it| self.neighbours(it)).collect();
        rim.retain(|&vertex| !std::mem::replace(&mut is_closed[vertex], true));
        let mut is_outside = vec![false; self.members.len()];
        self.flood(anchor, &mut is_closed).into_iter().for_each(|it| is_outside[it] = true);
        rim.into_iter().filter(move |&vertex| self.neighbours(vertex).any(|it| is_outside[it]))
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.graph[vertex].iter().map(|&next| next as usize)
    }

    /// The vertices that can be reached from `start` without a closed one. It closes them.
    fn flood(&self, start: usize, is_closed: &mut [bool]) -> Vec<usize> {
        let (mut reached, mut done) = (vec![start], 0);
        is_closed[start] = true;
        while let Some(&vertex) = reached.get(done) {
            let next = self.neighbours(vertex);
            reached.extend(next.filter(|&it| !std::mem::replace(&mut is_closed[it], true)));
            done += 1;
        }
        reached
    }
}
