//! `tuned/seating.py` in plain Rust: people take and leave seats until nothing changes.

use std::collections::HashMap;

type Point = (i32, i32);

const COMPASS: [Point; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The seats taken in the end. People look across the floor if `far`, and leave at `crowd` others.
fn settle(room: &[&[u8]], far: bool, crowd: usize) -> usize {
    let cell = |(x, y): Point| room.get(y as usize)?.get(x as usize).copied();
    let (width, height) = (room[0].len() as i32, room.len() as i32);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let seats: Vec<Point> = places.filter(|&p| cell(p) == Some(b'L')).collect();
    let index: HashMap<Point, usize> = seats.iter().copied().zip(0..).collect();
    let seen_from = |(x, y): Point, (dx, dy): Point| {
        let mut p = (x + dx, y + dy);
        while far && cell(p) == Some(b'.') {
            p = (p.0 + dx, p.1 + dy);
        }
        index.get(&p).copied()
    };
    let near: Vec<Vec<usize>> = seats
        .iter()
        .map(|&seat| COMPASS.iter().filter_map(|&way| seen_from(seat, way)).collect())
        .collect();

    let mut taken = vec![false; seats.len()];
    loop {
        let next = |(&is_taken, others): (&bool, &Vec<usize>)| {
            let people = others.iter().filter(|&&other| taken[other]).count();
            if is_taken { people < crowd } else { people == 0 }
        };
        let after: Vec<bool> = taken.iter().zip(&near).map(next).collect();
        if after == taken {
            return taken.iter().filter(|&&is_taken| is_taken).count();
        }
        taken = after;
    }
}

pub fn main(_: &[String]) {
    let text = super::input();
    let room: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    println!("{}", settle(&room, false, 4));
    println!("{}", settle(&room, true, 5));
}
