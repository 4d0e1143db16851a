//! A decision tree that caches traces: nodes ask questions of a state, and leaves hold the effect
//! of a move, a verdict or a value. It grows by one trace whenever a state reaches a missing branch.

use std::ops::Range;

use super::credit::{self, Credit};
use super::keys::{BitField, Misfit};
use super::questions::{Grounds, Question};
use super::trace::{Answers, Conclusion, Subject, trace};
use crate::ir::Program;
use crate::search::Verdict;
use crate::vm::Obstacle;
use crate::world::Value;

/// A tree stops growing at this size.
const MOST_BYTES: usize = 48 << 20;
/// A wider field is asked for in parts, so that no node has room for many answers that never come.
const MOST_BITS_AT_ONCE: u32 = 10;
const BITS_OF_PART: u32 = 7;
/// A table serves every state, so a tree bears only this fraction of its cost.
const TABLE_DISCOUNT: Credit = 8;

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
    /// How many answers hold at once, if the question is a choice; else 0.
    choices: u16,
    /// Whether [`Grounds::answer_frequent`] takes the question.
    is_frequent: bool,
}

/// The edge at which a state found no answer in the tree.
#[derive(Clone, Copy)]
pub(super) struct Gap(usize);

#[derive(Default)]
pub(super) struct Tree<'s> {
    subject: Subject<'s>,
    nodes: Vec<Node>,
    /// The edge that leads to each node.
    sources: Vec<u32>,
    /// The first edge leads to the root.
    edges: Vec<Edge>,
    /// For each move: its cost, then what it adds to each word of a state. A negative cost is the
    /// complement of an index into `tolled`.
    effects: Vec<u64>,
    /// The costs of the moves that pay tolls, with the strides of those.
    tolled: Vec<(i64, Vec<i32>)>,
    verdicts: Vec<Verdict>,
    values: Vec<Value>,
    /// What it may still spend in this search. Code that reads so much that a trace is never used
    /// twice runs out, and is left to the interpreter.
    pub credit: Credit,
    pub earned: Credit,
    pub is_hoisted: bool,
    /// How many traces it has had, their steps, and from that what it saves with each call that it serves.
    traces: Credit,
    steps: Credit,
    call: Credit,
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
        Tree { subject, edges: vec![UNKNOWN], call: credit::call_like(0), ..Tree::default() }
    }

    /// Starts the counts of a search.
    pub fn begin(&mut self, loan: Credit) {
        (self.credit, self.earned, self.asked, self.missed) = (loan, 0, 0, 0);
    }

    pub fn questions(&self) -> usize {
        self.nodes.len()
    }

    /// If all moves so far have looked for the same piece or cells, starts a new tree that asks for
    /// those once, before the move is chosen.
    #[cold]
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
            let Tree { subject, credit, earned, asked, missed, .. } = *self;
            *self = Tree { credit, earned, asked, missed, ..Tree::new(subject) };
        }
        self.is_hoisted = true;
    }

    /// Counts a state for which it saved so many calls of the interpreter.
    #[inline]
    pub fn count_served(&mut self, calls: usize) {
        self.count(self.call * calls as Credit);
    }

    #[inline]
    pub fn count_missed(&mut self, calls: usize) {
        self.missed += 1;
        self.count(credit::share_of(self.call) * calls as Credit);
    }

    #[inline]
    fn count(&mut self, earned: Credit) {
        self.asked += 1;
        self.credit += earned;
        self.earned += earned;
    }

    /// Follows a state's answers from an edge, to a leaf, a gap or a choice. Gives the last edge.
    #[inline(always)]
    fn follow(
        &self,
        mut at: usize,
        grounds: &Grounds,
        state: &[u64],
    ) -> (usize, Option<Range<usize>>) {
        while let Some(node) = self.nodes.get(self.edges[at] as usize) {
            let first = node.first_edge as usize;
            if let Question::Code(field) = node.question {
                at = first + field.get(state);
                continue;
            } else if node.choices != 0 {
                return (at, Some(first..first + usize::from(node.choices)));
            }
            at = first
                + match node.is_frequent {
                    true => grounds.answer_frequent(&node.question, state),
                    false => grounds.answer(&node.question, state),
                };
        }
        (at, None)
    }

    /// Shows `visit` each legal move's cost, and what it adds to each word of `state`. Gives how many
    /// moves there were to try.
    #[inline(always)]
    pub fn moves(
        &self,
        grounds: &Grounds,
        state: &[u64],
        mut visit: impl FnMut(i64, &[u64]),
    ) -> Result<usize, Gap> {
        let (at, choice) = self.follow(0, grounds, state);
        self.moves_from(choice.unwrap_or(at..at + 1), grounds, state, &mut visit)
    }

    #[inline(always)]
    fn moves_from(
        &self,
        edges: Range<usize>,
        grounds: &Grounds,
        state: &[u64],
        visit: &mut impl FnMut(i64, &[u64]),
    ) -> Result<usize, Gap> {
        let mut tried = edges.len();
        for at in edges {
            let (at, choice) = self.follow(at, grounds, state);
            if let Some(edges) = choice {
                tried += self.moves_after_choice(edges, grounds, state, visit)? - 1;
                continue;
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
        Ok(tried)
    }

    /// The recursion, apart so that the first level can be inlined.
    #[inline(never)]
    fn moves_after_choice(
        &self,
        edges: Range<usize>,
        grounds: &Grounds,
        state: &[u64],
        visit: &mut impl FnMut(i64, &[u64]),
    ) -> Result<usize, Gap> {
        self.moves_from(edges, grounds, state, visit)
    }

    fn cost_with_tolls(&self, index: usize, grounds: &Grounds, state: &[u64]) -> i64 {
        let (cost, strides) = &self.tolled[index];
        let roamer = grounds.layout.roamer.as_ref().expect("only a roamer pays tolls");
        cost + strides.iter().map(|&stride| roamer.toll(state, stride)).sum::<i64>()
    }

    #[inline(always)]
    pub fn verdict(&self, grounds: &Grounds, state: &[u64]) -> Result<Verdict, Gap> {
        self.leaf(&self.verdicts, grounds, state).copied()
    }

    /// The same if it takes only one table, as many an `estimate` does.
    #[inline(always)]
    pub fn verdict_by_table(&self, grounds: &Grounds, state: &[u64]) -> Option<Verdict> {
        let &Node { question: ref total @ Question::Total(_), first_edge, .. } =
            self.nodes.first()?
        else {
            return None;
        };
        let edge = self.edges[first_edge as usize + grounds.answer_frequent(total, state)];
        self.verdicts.get((edge ^ LEAF) as usize).copied()
    }

    #[inline]
    pub fn value(&self, grounds: &Grounds, state: &[u64]) -> Result<Value, Gap> {
        self.leaf(&self.values, grounds, state).cloned()
    }

    /// The one of `leaves` that a state leads to, in a tree with no choices.
    #[inline(always)]
    fn leaf<'l, T>(&self, leaves: &'l [T], grounds: &Grounds, state: &[u64]) -> Result<&'l T, Gap> {
        let (at, _) = self.follow(0, grounds, state);
        leaves.get((self.edges[at] ^ LEAF) as usize).ok_or(Gap(at))
    }

    /// Fills a gap by tracing the code on `state`. Gives `false` if the interpreter must serve it.
    #[inline]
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
        self.add_trace(gap, program, grounds, state).map(|()| true)
    }

    #[cold]
    fn add_trace(
        &mut self,
        gap: usize,
        program: &Program,
        grounds: &mut Grounds,
        state: &[u64],
    ) -> Result<(), Misfit> {
        let choices = self.choices_before(gap);
        let trace =
            trace(program, grounds, self.subject, Answers::State { state, choices: &choices });
        let (steps, table_steps) = (trace.steps as Credit, trace.table_steps as Credit);
        self.credit -=
            credit::TRACE + credit::STEP * (steps - table_steps + table_steps / TABLE_DISCOUNT);
        (self.traces, self.steps) = (self.traces + 1, self.steps + steps - table_steps);
        self.call = credit::call_like(credit::STEP * self.steps / self.traces);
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
        Ok(())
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
            edge = self.sources[owner] as usize;
        }
        choices.reverse();
        choices
    }

    /// Adds the nodes of `path` that are missing, and ends it with `leaf`.
    fn graft(&mut self, path: &[(Question, usize)], leaf: Edge, grounds: &Grounds) {
        let mut at = 0;
        for (question, answer) in path.iter().copied().flat_map(in_parts) {
            if self.edges[at] == UNKNOWN {
                let answers = grounds.answers(question);
                if size_of::<Edge>() * answers > MOST_BYTES {
                    return self.edges[at] = UNGROUNDED;
                }
                self.credit -= answers as Credit;
                self.edges[at] = self.nodes.len() as Edge;
                let first_edge = self.edges.len() as u32;
                let choices = if let Question::Choice { count, .. } = question { count } else { 0 };
                self.nodes.push(Node {
                    question,
                    first_edge,
                    choices,
                    is_frequent: question.is_frequent(),
                });
                self.sources.push(at as u32);
                self.edges.resize(self.edges.len() + answers, UNKNOWN);
            }
            let node = self.nodes[self.edges[at] as usize];
            debug_assert_eq!(node.question, question, "the same answers lead to the same question");
            at = node.first_edge as usize + answer;
        }
        self.edges[at] = leaf;
    }
}

/// A question with its answer, or the same for each part of a wide field, the highest bits first.
fn in_parts((question, answer): (Question, usize)) -> impl Iterator<Item = (Question, usize)> {
    let parts = match question {
        Question::Code(field) if field.bits > MOST_BITS_AT_ONCE => {
            field.bits.div_ceil(BITS_OF_PART)
        }
        _ => 1,
    };
    (0..parts).rev().map(move |part| match question {
        Question::Code(BitField { offset, bits }) if parts > 1 => {
            let skipped = part * BITS_OF_PART;
            let bits = BITS_OF_PART.min(bits - skipped);
            let field = BitField { offset: offset + skipped, bits };
            (Question::Code(field), answer >> skipped & ((1 << bits) - 1))
        }
        _ => (question, answer),
    })
}
