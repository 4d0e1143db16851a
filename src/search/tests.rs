//! Every method against Bellman-Ford, on random graphs.

use super::*;

#[derive(Default)]
struct Graph {
    edges: Vec<Vec<(usize, i64)>>,
    won: Vec<bool>,
    lost: Vec<bool>,
    estimates: Vec<i64>,
    /// Of every state. Without it they differ.
    width: Option<usize>,
}

impl Space for Graph {
    type Error = ();

    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), ()> {
        for &(to, cost) in &self.edges[state[0] as usize] {
            next.push(&self.state_of(to), cost);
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
    fn state_of(&self, node: usize) -> Vec<u64> {
        vec![node as u64; self.width.unwrap_or(1 + node % 3)]
    }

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
            width: None,
        }
    }

    /// Each node has `degree` edges that go at most `span` on, and only the last is won. An estimate
    /// is too low by less than `error`.
    fn braid(seed: u64, size: usize, degree: usize, span: usize, error: i64) -> Graph {
        let (mut graph, mut random) = (Graph::line(size, 1), fastrand::Rng::with_seed(seed));
        for (node, edges) in graph.edges.iter_mut().enumerate() {
            let near = node.saturating_sub(1)..=size.min(node + span);
            *edges = (0..degree).map(|_| (random.usize(near.clone()), random.i64(0..3))).collect();
        }
        let estimate = |cost: Option<i64>| cost.map_or(99, |cost| cost - random.i64(0..error));
        Graph { estimates: graph.costs_to_win().into_iter().map(estimate).collect(), ..graph }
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
        search(self, &self.state_of(0), Options { width: self.width, ..options }).unwrap()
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
fn dives_that_skip_repeats_still_find_the_cheapest() {
    let mut passed = [0; 3];
    for seed in 0..300 {
        let mut graph = Graph::braid(seed, 24, 3, 4, 6);
        let is_solvable = graph.costs_to_win()[0].is_some();
        for (width, passed) in [None, Some(1), Some(2)].into_iter().zip(&mut passed) {
            graph.width = width;
            for most_bytes in [0, 400].into_iter().filter(|_| is_solvable) {
                let options = Options { most_bytes, ..options(Method::Deepening) };
                *passed += graph.assert_cheapest(options).passed;
            }
        }
    }
    assert!(passed[1].max(passed[2]) < passed[0] * 3 / 4, "{passed:?}");
}

/// Where ways seldom meet, the search goes back and forth between diving and storing.
#[test]
fn a_way_that_a_dive_has_skipped_is_not_lost_to_storing() {
    let mut deepened = 0;
    for seed in 0..1100 {
        let mut graph = Graph { width: Some(1), ..Graph::braid(seed, 60, 2, 12, 30) };
        for deepen_after in [2, 6] {
            let effort =
                graph.assert_cheapest(Options { deepen_after, ..options(Method::Deepening) });
            deepened += usize::from(effort.method == Method::Deepening);
        }
    }
    assert!(deepened > 200, "{deepened}");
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
        assert_eq!(
            ending(Options { most_states: 1000, ..options(method) }),
            Ending::GaveUp(Limit::States)
        );
        assert_eq!(
            ending(Options { most_bytes: 9000, ..options(method) }),
            Ending::GaveUp(Limit::Memory)
        );
        let enough = Options { most_states: 1001, ..options(method) };
        assert!(matches!(ending(enough), Ending::Found { .. }));
    }
    assert_eq!(
        Graph::line(3, i64::MAX / 2).solve(options(Method::Dijkstra)).0,
        Ending::GaveUp(Limit::Cost)
    );
}

impl Graph {
    fn is_open(&self, node: usize) -> bool {
        !self.won[node] && !self.lost[node]
    }

    fn costs_from_start(&self) -> Vec<Option<i64>> {
        let mut costs = vec![None; self.edges.len()];
        costs[0] = (!self.lost[0]).then_some(0);
        for node in (0..costs.len()).cycle().take(costs.len().pow(2)) {
            let Some(paid) = costs[node].filter(|_| self.is_open(node)) else { continue };
            for &(to, cost) in self.edges[node].iter().filter(|edge| !self.lost[edge.0]) {
                costs[to] = Some(costs[to].unwrap_or(i64::MAX).min(paid + cost));
            }
        }
        costs
    }

    /// Follows each cheapest way from `node`. One with more moves than there are nodes has a cycle.
    fn count_ways(&self, node: usize, moves: usize, to_win: &[Option<i64>]) -> Option<i64> {
        if !self.is_open(node) || moves > self.edges.len() {
            return (moves <= self.edges.len())
                .then_some(self.won[node] && !self.lost[node])
                .map(i64::from);
        }
        let is_cheapest = |&&(to, cost): &&(usize, i64)| {
            to_win[to].is_some_and(|rest| Some(rest + cost) == to_win[node])
        };
        let edges = self.edges[node].iter().filter(is_cheapest);
        edges.map(|&(to, _)| self.count_ways(to, moves + 1, to_win)).sum()
    }

    fn chart(&mut self, options: Options, extent: Extent) -> Result<Chart, Limit> {
        chart(self, &self.state_of(0), options, extent).unwrap().0
    }

    fn assert_ways(&mut self, method: Method) -> Count {
        let (paid, to_win) = (self.costs_from_start(), self.costs_to_win());
        let chart = self.chart(options(method), Extent::CheapestWays).unwrap();
        let (ways, mut on_way) = (chart.ways(), vec![None; paid.len()]);
        chart.along(&ways).for_each(|(state, cost)| on_way[state[0] as usize] = Some(cost));
        let due = |node: usize| (paid[node]? + to_win[node]? == to_win[0]?).then_some(paid[node]?);
        assert_eq!(on_way, (0..paid.len()).map(due).collect::<Vec<_>>());
        assert_eq!(chart.least_win(), to_win[0]);
        assert_eq!(
            ways.count,
            self.count_ways(0, 0, &to_win).map_or(Count::Endless, Count::Exactly)
        );
        ways.count
    }
}

#[test]
fn a_chart_of_everywhere_has_each_least_cost() {
    let cases = [(Method::BreadthFirst, &[1][..]), (Method::Dijkstra, &[0, 1, 5, 1 << 40])];
    for (seed, (method, costs)) in (0..1000).zip(cases.into_iter().cycle()) {
        let mut graph = Graph::random(seed, costs);
        let mut charted = vec![None; graph.edges.len()];
        for (state, cost) in graph.chart(options(method), Extent::Everywhere).unwrap().reached() {
            charted[state[0] as usize] = Some(cost);
        }
        assert_eq!(charted, graph.costs_from_start());
    }
}

#[test]
fn a_chart_has_all_the_cheapest_ways_under_any_lower_bound() {
    let mut counts = vec![];
    for seed in 0..2000 {
        counts.push(Graph::random(seed, &[1]).assert_ways(Method::BreadthFirst));
        let mut graph = Graph::random(seed, &[0, 0, 1, 2]);
        counts.push(graph.assert_ways(Method::Dijkstra));
        let (exact, mut random) = (graph.costs_to_win(), fastrand::Rng::with_seed(seed));
        graph.estimates = exact.iter().map(|cost| random.i64(-1..=cost.unwrap_or(9))).collect();
        graph.assert_ways(Method::Deepening);
    }
    assert!(counts.iter().filter(|&&count| count == Count::Endless).count() > 50);
    assert!(counts.iter().filter(|count| matches!(count, Count::Exactly(2..))).count() > 50);
}

#[test]
fn a_chart_gives_up_only_at_a_limit_that_matters() {
    let limit = |mut graph: Graph, options, extent| graph.chart(options, extent).err();
    let plenty = options(Method::Dijkstra);
    for extent in [Extent::Everywhere, Extent::CheapestWays] {
        let long = |options| limit(Graph::line(1000, 1), options, extent);
        assert_eq!(long(Options { most_states: 1000, ..plenty }), Some(Limit::States));
        assert_eq!(long(Options { most_states: 1001, ..plenty }), None);
        assert_eq!(long(Options { most_bytes: 9000, ..plenty }), Some(Limit::Memory));
        let mut costly = Graph::line(3, i64::MAX / 2);
        assert_eq!(costly.chart(plenty, extent).err(), Some(Limit::Cost));
        costly.lost[3] = true;
        assert_eq!(limit(costly, plenty, extent), None);
    }
}
