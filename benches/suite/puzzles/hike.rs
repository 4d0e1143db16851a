//! `tuned/hike.py` in plain Rust: the longest hike, by trying every way between the junctions.

use std::collections::{HashMap, HashSet};

type Point = (i32, i32);
/// For each junction, the junctions next to it and how far they are.
type Links = HashMap<Point, Vec<(Point, u32)>>;

fn neighbours(trails: &HashSet<Point>, (x, y): Point) -> impl Iterator<Item = Point> {
    [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)].into_iter().filter(|q| trails.contains(q))
}

/// `None` if there is no way on from `p`.
fn longest(links: &Links, visited: &mut HashSet<Point>, p: Point, exit: Point) -> Option<u32> {
    if p == exit {
        return Some(0);
    }
    visited.insert(p);
    let mut best = None;
    for &(q, steps) in &links[&p] {
        if !visited.contains(&q) {
            best = best.max(longest(links, visited, q, exit).map(|rest| steps + rest));
        }
    }
    visited.remove(&p);
    best
}

pub fn main(_: &[String]) {
    let text = super::input();
    let forest: Vec<&str> = text.lines().collect();
    let mut trails = HashSet::new();
    for (y, row) in (0..).zip(&forest) {
        trails.extend((0..).zip(row.bytes()).filter(|&(_, c)| c != b'#').map(|(x, _)| (x, y)));
    }
    let (entrance, exit) = ((1, 0), (forest[0].len() as i32 - 2, forest.len() as i32 - 1));
    let forks = trails.iter().copied().filter(|&p| neighbours(&trails, p).count() > 2);
    let junctions: HashSet<Point> = forks.chain([entrance, exit]).collect();

    let follow = |mut previous: Point, mut p: Point| {
        let mut steps = 1;
        while !junctions.contains(&p) {
            let next = neighbours(&trails, p).find(|&q| q != previous).expect("no dead ends");
            (previous, p, steps) = (p, next, steps + 1);
        }
        (p, steps)
    };
    let links_of = |p| neighbours(&trails, p).map(|q| follow(p, q)).collect();
    let links: Links = junctions.iter().map(|&p| (p, links_of(p))).collect();
    println!("{}", longest(&links, &mut HashSet::new(), entrance, exit).expect("a way through"));
}
