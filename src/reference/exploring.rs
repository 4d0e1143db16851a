//! `reachable`, `on_cheapest` and `ways`: all from one plain graph of whole positions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::position::Position;
use super::solving::too_costly;
use super::{Evaluator, Exit, Flow, NoAnswer, error};
use crate::ir::{Expr, ExprKind};
use crate::world::{Map, Set, Value};

/// A position that is not lost, with the least cost of reaching it.
struct Node {
    position: Position,
    cost: i128,
    is_won: bool,
    /// For each move that leads here at that cost, the node that it is made in.
    sources: Vec<usize>,
}

impl Evaluator<'_> {
    /// "Each value that `x` takes in a position that moves can reach, this one included, and that is
    /// not lost, with the least cost of that."
    pub(super) fn reachable(&mut self, x: &Expr) -> Flow {
        let mut least = Map::default();
        for node in self.explore(false)? {
            let value = self.value_at(x, &node)?;
            if least.get_mut(&value).is_none() {
                least.insert(value, (node.cost as i64).into());
            }
        }
        Ok(least.into())
    }

    /// "The values that `x` takes along all the cheapest ways to win, both ends included."
    pub(super) fn on_cheapest(&mut self, x: &Expr) -> Flow {
        let nodes = self.explore(true)?;
        let mut waiting = wins(&nodes);
        let (mut seen, mut values) = (BTreeSet::new(), vec![]);
        while let Some(index) = waiting.pop() {
            if seen.insert(index) {
                values.push(self.value_at(x, &nodes[index])?);
                waiting.extend(&nodes[index].sources);
            }
        }
        Ok(values.into_iter().collect::<Set>().into())
    }

    /// "How many cheapest ways there are, as lists of moves." They are walked backwards, all at
    /// once, a move at a time. One with as many moves as there are positions has gone round a cycle.
    pub(super) fn count_ways(&mut self) -> Flow {
        let nodes = self.explore(true)?;
        let mut walkers: BTreeMap<_, u128> = wins(&nodes).into_iter().map(|win| (win, 1)).collect();
        let mut ways = 0_u128;
        for _ in &nodes {
            self.spend(walkers.len())?;
            ways = ways.saturating_add(walkers.get(&0).copied().unwrap_or(0));
            for (index, count) in std::mem::take(&mut walkers) {
                for &source in &nodes[index].sources {
                    let there = walkers.entry(source).or_default();
                    *there = there.saturating_add(count);
                }
            }
        }
        if !walkers.is_empty() {
            return Err(error(
                "the cheapest ways are endless, since moves that cost nothing can lead back to where they began",
            ));
        }
        let ways = i64::try_from(ways).map(Value::from);
        ways.map_err(|_| error("overflow: there are more cheapest ways than an int can hold"))
    }

    fn value_at(&mut self, x: &Expr, node: &Node) -> Flow {
        let ExprKind::Call(function, locals) = &x.kind else { unreachable!("`x` is lifted") };
        let locals = self.eval_all(locals)?;
        in_any_order(self.suppose(|this| {
            this.position = node.position.clone();
            this.call(*function, &locals)
        }))
    }

    /// The positions that moves can reach, cheapest first; with `to_win`, only as far as the cost of
    /// winning. It does not "go on from a won or lost position".
    fn explore(&mut self, to_win: bool) -> Flow<Vec<Node>> {
        self.suppose(|this| {
            this.refuse_chance()?;
            if to_win && this.program.win.is_none() {
                return Ok(vec![]);
            }
            let nodes = in_any_order(this.dijkstra(to_win))?;
            match nodes.last() {
                Some(dearest) if dearest.cost > i64::MAX.into() => Err(too_costly()),
                _ => Ok(nodes),
            }
        })
    }

    fn dijkstra(&mut self, to_win: bool) -> Flow<Vec<Node>> {
        #[expect(clippy::mutable_key_type, reason = "a plane only caches its bounds")]
        let mut indices = HashMap::new();
        let (mut nodes, mut waiting) = (Vec::<Node>::new(), BTreeMap::<_, Vec<_>>::new());
        let mut most = i128::MAX;
        waiting.entry(0).or_default().extend(self.arrival(0, vec![])?);
        while let Some((cost, arrivals)) = waiting.pop_first().filter(|(cost, _)| *cost <= most) {
            for node in arrivals {
                let index =
                    *indices.entry(node.position.contents(self.program)).or_insert(nodes.len());
                if let Some(known) = nodes.get_mut(index) {
                    known.sources.extend(node.sources.iter().filter(|_| known.cost == cost));
                    continue;
                }
                if !node.is_won {
                    for next in self.successors(&node, index)? {
                        waiting.entry(next.cost).or_default().push(next);
                    }
                } else if to_win {
                    most = cost;
                }
                nodes.push(node);
            }
        }
        Ok(nodes)
    }

    /// "A move with the same arguments is the same move", however often its lists give them.
    fn successors(&mut self, node: &Node, index: usize) -> Flow<Vec<Node>> {
        let mut successors = vec![];
        for declared in &self.program.moves {
            self.position = node.position.clone();
            let choices = self.choices(declared)?;
            for (at, choice) in choices.iter().enumerate() {
                self.position = node.position.clone();
                if choices[..at].iter().all(|earlier| earlier.args != choice.args)
                    && let Some(price) = self.pay_for(choice)?
                {
                    successors.extend(self.arrival(node.cost + i128::from(price), vec![index])?);
                }
            }
        }
        Ok(successors)
    }

    /// The present position, unless it is lost.
    fn arrival(&mut self, cost: i128, sources: Vec<usize>) -> Flow<Option<Node>> {
        if self.is_lost()? {
            return Ok(None);
        }
        Ok(Some(Node { is_won: self.meets_win()?, position: self.position.clone(), cost, sources }))
    }
}

fn wins(nodes: &[Node]) -> Vec<usize> {
    (0..nodes.len()).filter(|&index| nodes[index].is_won).collect()
}

/// Which error a search meets, if any, depends on the order in which it goes.
fn in_any_order<T>(result: Flow<T>) -> Flow<T> {
    match result {
        Err(Exit::Error(_)) => Err(Exit::NoAnswer(NoAnswer::SearchMayFail)),
        result => result,
    }
}
