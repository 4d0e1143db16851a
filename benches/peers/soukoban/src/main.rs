//! Prints the fewest moves for the Sokoban level in a file, as the `soukoban` crate finds them.

use std::error::Error;

use soukoban::level::Level;
use soukoban::solver::{Algorithm, Solver, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: soukoban-peer LEVEL")?;
    let text = std::fs::read_to_string(path)?;
    let rows: Vec<_> = text.lines().filter(|line| line.trim_start().starts_with('#')).collect();
    let level: Level = rows.join("\n").parse()?;
    let solver = Solver::new(level.map().clone(), Strategy::MoveOptimal);
    println!("{}", solver.search(Algorithm::AStar)?.moves());
    Ok(())
}
