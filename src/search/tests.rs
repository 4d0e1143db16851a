//! Every method against Bellman-Ford, on random graphs.

use super::*;

#[derive(Default)]
struct Graph {
    edges: Vec<Vec<(usize, i64)>>,
    won: Vec<bool>,
    lost: Vec<bool>,
    estimates: Vec<i64>,
}

/// States differ in width.
fn state_of(node: usize) -> Vec<u64> {
    vec![node as u64; 1 + node % 3]
}

impl Space for Graph {
    type Error = ();

    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), ()> {
        for &(to, cost) in &self.edges[state[0] as usize] {
            next.push(&state_of(to), cost);
        }
        Ok(())
    }

    fn judge(&mut self, state: &[u64]) -> Result<Verdict, ()> {
        Ok(match state[0] as usize {
            node if self.lost[node] => Verdict::Lost,
            node if self.won[node] => Verdict::Won,
            node => Verdict::Open { estimate: self.estimates[node] },
        })
    }

    fn poll(&mut self, _: u64, _: i64) -> Result<(), ()> {
        Ok(())
    }
}

impl Graph {
    fn random(seed: u64, costs: &[i64]) -> Graph {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = random.usize(2..16);
        let mut graph = Graph::default();
        for _ in 0..size {
            let degree = random.usize(0..4);
            let edge = |_| (random.usize(0..size), costs[random.usize(0..costs.len())]);
            graph.edges.push((0..degree).map(edge).collect());
            graph.won.push(random.u8(0..8) == 0);
            graph.lost.push(random.u8(0..8) == 0);
        }
        graph.estimates = vec![0; size];
        graph
    }

    fn line(length: usize, cost: i64) -> Graph {
        Graph {
            edges: (0..=length).map(|node| vec![(node + 1, cost), (node / 2, cost)]).collect(),
            won: (0..=length).map(|node| node == length).collect(),
            lost: vec![false; length + 1],
            estimates: vec![0; length + 1],
        }
    }

    fn costs_to_win(&self) -> Vec<Option<i64>> {
        let mut costs = vec![None; self.edges.len()];
        for _ in 0..costs.len() {
            for node in (0..costs.len()).filter(|&node| !self.lost[node]) {
                let ways =
                    self.edges[node].iter().filter_map(|&(to, cost)| Some(costs[to]? + cost));
                costs[node] = if self.won[node] { Some(0) } else { ways.min() };
            }
        }
        costs
    }

    fn solve(&mut self, options: Options) -> (Ending, Effort) {
        search(self, &state_of(0), options).unwrap()
    }

    fn assert_cheapest(&mut self, options: Options) -> Effort {
        let (ending, effort) = self.solve(options);
        let Some(least) = self.costs_to_win()[0] else {
            assert_eq!(ending, Ending::Unsolvable);
            return effort;
        };
        let Ending::Found { cost, path } = ending else { panic!("{ending:?}") };
        let nodes: Vec<_> = path.iter().map(|state| state[0] as usize).collect();
        let step = |pair: &[usize]| {
            let edges = self.edges[pair[0]].iter().filter(|edge| edge.0 == pair[1]);
            edges.map(|edge| edge.1).min().unwrap()
        };
        assert_eq!((cost, nodes.windows(2).map(step).sum()), (least, least));
        assert!(self.won[nodes[nodes.len() - 1]] && nodes.iter().all(|&node| !self.lost[node]));
        effort
    }
}

fn options(method: Method) -> Options {
    let (most_states, most_bytes, deepen_after) = (u64::MAX, usize::MAX, usize::MAX);
    Options { method, most_states, most_bytes, deepen_after, ..Options::default() }
}

#[test]
fn breadth_first_and_dijkstra_find_the_cheapest() {
    for seed in 0..500 {
        Graph::random(seed, &[1]).assert_cheapest(options(Method::BreadthFirst));
        Graph::random(seed, &[0, 1, 5, 1 << 40]).assert_cheapest(options(Method::Dijkstra));
    }
}

#[test]
fn any_lower_bound_serves_as_an_estimate_however_little_is_stored() {
    let mut deepened = 0;
    for seed in 0..500 {
        let mut graph = Graph::random(seed, &[0, 1, 2, 3]);
        let (exact, mut random) = (graph.costs_to_win(), fastrand::Rng::with_seed(seed));
        graph.estimates = exact.iter().map(|cost| random.i64(-1..=cost.unwrap_or(9))).collect();
        graph.assert_cheapest(options(Method::AStar));
        graph.assert_cheapest(Options { deepen_after: 1, ..options(Method::Deepening) });
        for most_bytes in [0, 300].into_iter().filter(|_| exact[0].is_some()) {
            let effort =
                graph.assert_cheapest(Options { most_bytes, ..options(Method::Deepening) });
            deepened += usize::from(effort.method == Method::Deepening);
        }
    }
    assert!(deepened > 100);
}

#[test]
fn states_survive_the_growth_of_the_store() {
    for dense_below in [None, Some(40_001)] {
        let (ending, effort) =
            Graph::line(40_000, 1).solve(Options { dense_below, ..options(Method::BreadthFirst) });
        assert!(matches!(ending, Ending::Found { cost: 40_000, .. }));
        assert_eq!(effort.stored, 40_001);
    }
}

#[test]
fn running_out_of_room_is_not_unsolvable() {
    for method in [Method::BreadthFirst, Method::Dijkstra] {
        let ending = |options| Graph::line(1000, 1).solve(options).0;
        assert_eq!(ending(Options { most_states: 1000, ..options(method) }), Ending::TooManyStates);
        assert_eq!(ending(Options { most_bytes: 9000, ..options(method) }), Ending::OutOfMemory);
        let enough = Options { most_states: 1001, ..options(method) };
        assert!(matches!(ending(enough), Ending::Found { .. }));
    }
    assert_eq!(Graph::line(3, i64::MAX / 2).solve(options(Method::Dijkstra)).0, Ending::TooCostly);
}
