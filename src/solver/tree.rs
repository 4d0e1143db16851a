//! A decision tree that caches traces: nodes ask questions of a state, and leaves hold the effect
//! of a move, a verdict or a value. It grows by one trace whenever a state reaches a missing branch.

use super::keys::Misfit;
use super::questions::{Grounds, Question};
use super::trace::{Answers, Conclusion, Subject, trace};
use crate::ir::Program;
use crate::search::Verdict;
use crate::vm::Obstacle;
use crate::world::Value;

/// A tree stops growing at this size.
const MOST_BYTES: usize = 48 << 20;
/// The steps of tracing that a tree may spend before it has been of any use.
const FIRST_CREDIT: i64 = 1 << 18;
/// Making room for so many answers takes as long as one step.
const EDGES_PER_STEP: usize = 32;

/// Where an answer leads: one of the constants, a node's index, or a leaf's with [`LEAF`] set.
type Edge = u32;

const LEAF: Edge = 1 << 31;
const UNKNOWN: Edge = Edge::MAX;
const UNGROUNDED: Edge = Edge::MAX - 1;
/// A move that is illegal, or that costs something and changes nothing.
const NOWHERE: Edge = Edge::MAX - 2;

#[derive(Clone, Copy)]
struct Node {
    question: Question,
    first_edge: u32,
    /// The edge that leads here.
    from: u32,
}

/// The edge at which a state found no answer in the tree.
#[derive(Clone, Copy)]
pub(super) struct Gap(usize);

#[derive(Default)]
pub(super) struct Tree<'s> {
    subject: Subject<'s>,
    nodes: Vec<Node>,
    /// The first edge leads to the root.
    edges: Vec<Edge>,
    /// For each move: its cost, then what it adds to each word of a state. A negative cost is the
    /// complement of an index into `tolled`.
    effects: Vec<u64>,
    /// The costs of the moves that pay tolls, with the strides of those.
    tolled: Vec<(i64, Vec<i32>)>,
    verdicts: Vec<Verdict>,
    values: Vec<Value>,
    /// The steps of tracing that it may still spend. Code that reads so much that a trace is never
    /// used twice runs out, and is left to the interpreter.
    credit: i64,
    /// The questions that every trace so far has asked.
    shared: Option<Vec<Question>>,
    /// The first thing that could not be traced.
    pub obstacle: Option<Obstacle>,
    /// How many states the tree was asked about, and how many of them it could not serve.
    pub asked: u64,
    pub missed: u64,
}

impl<'s> Tree<'s> {
    pub fn new(subject: Subject<'s>) -> Tree<'s> {
        Tree { subject, edges: vec![UNKNOWN], credit: FIRST_CREDIT, ..Tree::default() }
    }

    pub fn questions(&self) -> usize {
        self.nodes.len()
    }

    /// If all moves so far have looked for the same piece or cells, starts a new tree that asks for
    /// those once, before the move is chosen.
    pub fn hoist(&mut self, grounds: &mut Grounds) {
        let is_search = |question: &Question| match *question {
            Question::Code(field) => {
                grounds.layout.dictionaries.iter().any(|each| each.field == field)
            }
            Question::Next { from, .. } => from == 0,
            _ => false,
        };
        let prelude: Vec<_> = self.shared.iter().flatten().copied().filter(is_search).collect();
        if !prelude.is_empty() {
            grounds.prelude = prelude;
            let Tree { subject, credit, asked, missed, .. } = *self;
            *self = Tree { credit, asked, missed, ..Tree::new(subject) };
        }
    }

    pub fn earn(&mut self, steps: i64) {
        self.credit += steps;
    }

    /// Shows `visit` each legal move's cost, and what it adds to each word of `state`.
    #[inline]
    pub fn moves(
        &self,
        grounds: &Grounds,
        state: &[u64],
        visit: &mut impl FnMut(i64, &[u64]),
    ) -> Result<(), Gap> {
        self.moves_from(0..1, grounds, state, visit)
    }

    fn moves_from(
        &self,
        edges: std::ops::Range<usize>,
        grounds: &Grounds,
        state: &[u64],
        visit: &mut impl FnMut(i64, &[u64]),
    ) -> Result<(), Gap> {
        'edges: for mut at in edges {
            while let Some(node) = self.nodes.get(self.edges[at] as usize) {
                let first = node.first_edge as usize;
                if let Question::Choice { count, .. } = node.question {
                    self.moves_from(first..first + count as usize, grounds, state, visit)?;
                    continue 'edges;
                }
                at = first + grounds.answer(node.question, state);
            }
            match self.edges[at] {
                NOWHERE => {}
                UNKNOWN | UNGROUNDED => return Err(Gap(at)),
                leaf => {
                    let effect = &self.effects[(leaf ^ LEAF) as usize..][..=state.len()];
                    let cost = match effect[0] as i64 {
                        cost @ 0.. => cost,
                        tolled => self.cost_with_tolls(!tolled as usize, grounds, state),
                    };
                    visit(cost, &effect[1..]);
                }
            }
        }
        Ok(())
    }

    fn cost_with_tolls(&self, index: usize, grounds: &Grounds, state: &[u64]) -> i64 {
        let (cost, strides) = &self.tolled[index];
        let roamer = grounds.layout.roamer.as_ref().expect("only a roamer pays tolls");
        cost + strides.iter().map(|&stride| roamer.toll(state, stride)).sum::<i64>()
    }

    #[inline]
    pub fn verdict(&self, grounds: &Grounds, state: &[u64]) -> Result<Verdict, Gap> {
        self.leaf(&self.verdicts, grounds, state).copied()
    }

    #[inline]
    pub fn value(&self, grounds: &Grounds, state: &[u64]) -> Result<Value, Gap> {
        self.leaf(&self.values, grounds, state).cloned()
    }

    /// The one of `leaves` that a state leads to, in a tree with no choices.
    #[inline]
    fn leaf<'l, T>(&self, leaves: &'l [T], grounds: &Grounds, state: &[u64]) -> Result<&'l T, Gap> {
        let mut at = 0;
        while let Some(node) = self.nodes.get(self.edges[at] as usize) {
            at = node.first_edge as usize + grounds.answer(node.question, state);
        }
        leaves.get((self.edges[at] ^ LEAF) as usize).ok_or(Gap(at))
    }

    /// Fills a gap by tracing the code on `state`. Gives `false` if the interpreter must serve it.
    #[cold]
    pub fn grow(
        &mut self,
        Gap(gap): Gap,
        program: &Program,
        grounds: &mut Grounds,
        state: &[u64],
    ) -> Result<bool, Misfit> {
        if self.edges[gap] == UNGROUNDED || self.credit <= 0 || self.bytes() > MOST_BYTES {
            return Ok(false);
        }
        let choices = self.choices_before(gap);
        let trace =
            trace(program, grounds, self.subject, Answers::State { state, choices: &choices });
        self.credit -= trace.steps as i64;
        let asked = || trace.path.iter().map(|&(question, _)| question);
        let shared = self.shared.get_or_insert_with(|| asked().collect());
        shared.retain(|question| asked().any(|asked| asked == *question));
        let leaf = match trace.conclusion {
            // What a value only supposes is not worth searching again for.
            Conclusion::Misfit(_) if matches!(self.subject, Subject::Value(_)) => UNGROUNDED,
            Conclusion::Misfit(misfit) => return Err(misfit),
            Conclusion::Ungrounded(obstacle) => {
                self.obstacle.get_or_insert(obstacle);
                UNGROUNDED
            }
            Conclusion::Illegal => NOWHERE,
            Conclusion::Moved { cost: 1.., changes, .. } if changes.is_empty() => NOWHERE,
            Conclusion::Moved { mut cost, tolls, changes } => {
                if !tolls.is_empty() {
                    self.tolled.push((cost, tolls));
                    cost = !(self.tolled.len() as i64 - 1);
                }
                let first = self.effects.len();
                self.effects.push(cost as u64);
                self.effects.resize(first + 1 + state.len(), 0);
                for (field, change) in changes {
                    field.add(&mut self.effects[first + 1..], change);
                }
                LEAF | first as Edge
            }
            Conclusion::Judged(verdict) => {
                self.verdicts.push(verdict);
                LEAF | (self.verdicts.len() - 1) as Edge
            }
            Conclusion::Gave(value) => {
                self.values.push(value);
                LEAF | (self.values.len() - 1) as Edge
            }
        };
        self.graft(&trace.path, leaf, grounds);
        Ok(true)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + size_of_val(&self.effects[..])
    }

    /// The choices that were made on the way to an edge.
    fn choices_before(&self, mut edge: usize) -> Vec<usize> {
        let mut choices = vec![];
        while edge != 0 {
            let owner = self.nodes.partition_point(|node| node.first_edge as usize <= edge) - 1;
            let node = self.nodes[owner];
            if let Question::Choice { .. } = node.question {
                choices.push(edge - node.first_edge as usize);
            }
            edge = node.from as usize;
        }
        choices.reverse();
        choices
    }

    /// Adds the nodes of `path` that are missing, and ends it with `leaf`.
    fn graft(&mut self, path: &[(Question, usize)], leaf: Edge, grounds: &Grounds) {
        let mut at = 0;
        for &(question, answer) in path {
            if self.edges[at] == UNKNOWN {
                let answers = grounds.answers(question);
                if size_of::<Edge>() * answers > MOST_BYTES {
                    return self.edges[at] = UNGROUNDED;
                }
                self.credit -= (answers / EDGES_PER_STEP) as i64;
                self.edges[at] = self.nodes.len() as Edge;
                let first_edge = self.edges.len() as u32;
                self.nodes.push(Node { question, first_edge, from: at as u32 });
                self.edges.resize(self.edges.len() + answers, UNKNOWN);
            }
            let node = self.nodes[self.edges[at] as usize];
            debug_assert_eq!(node.question, question, "the same answers lead to the same question");
            at = node.first_edge as usize + answer;
        }
        self.edges[at] = leaf;
    }
}
