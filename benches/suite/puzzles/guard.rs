//! `tuned/guard.py` in plain Rust: a guard's route, and the obstacles that would make it a loop.

use std::collections::HashSet;

type Point = (i32, i32);

fn cell(lab: &[Vec<u8>], x: i32, y: i32) -> Option<u8> {
    lab.get(y as usize)?.get(x as usize).copied()
}

fn route(lab: &[Vec<u8>], (mut x, mut y): Point) -> HashSet<Point> {
    let (mut dx, mut dy) = (0, -1);
    let mut seen = HashSet::from([(x, y)]);
    while let Some(ahead) = cell(lab, x + dx, y + dy) {
        if ahead == b'#' {
            (dx, dy) = (-dy, dx);
        } else {
            (x, y) = (x + dx, y + dy);
            seen.insert((x, y));
        }
    }
    seen
}

fn loops(lab: &[Vec<u8>], (mut x, mut y): Point) -> bool {
    let (mut dx, mut dy) = (0, -1);
    let mut turns = HashSet::new();
    while let Some(ahead) = cell(lab, x + dx, y + dy) {
        if ahead == b'#' {
            if !turns.insert((x, y, dx, dy)) {
                return true;
            }
            (dx, dy) = (-dy, dx);
        } else {
            (x, y) = (x + dx, y + dy);
        }
    }
    false
}

pub fn main(_: &[String]) {
    let mut lab: Vec<Vec<u8>> = super::input().lines().map(Vec::from).collect();
    let start = (0..)
        .zip(&lab)
        .find_map(|(y, row)| Some((row.iter().position(|&cell| cell == b'^')? as i32, y)))
        .expect("a guard");
    let visited = route(&lab, start);
    println!("{}", visited.len());
    let mut traps = 0;
    for &(x, y) in visited.iter().filter(|&&place| place != start) {
        lab[y as usize][x as usize] = b'#';
        traps += usize::from(loops(&lab, start));
        lab[y as usize][x as usize] = b'.';
    }
    println!("{traps}");
}
