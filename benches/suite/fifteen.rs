//! IDA* with Manhattan distance, written for the 4 x 4 puzzle alone.

/// Row by row; 0 is the gap.
pub type Tiles = [u8; 16];

struct Search {
    tiles: Tiles,
    /// From each cell to the home of each tile.
    distances: [[i32; 16]; 16],
    neighbours: [Vec<usize>; 16],
}

impl Search {
    fn reaches_goal(&mut self, gap: usize, last: usize, distance: i32, moves: i32) -> bool {
        if distance == 0 {
            return true;
        }
        for index in 0..self.neighbours[gap].len() {
            let from = self.neighbours[gap][index];
            if from == last {
                continue;
            }
            let tile = self.tiles[from];
            let distances = &self.distances[usize::from(tile)];
            let distance = distance + distances[gap] - distances[from];
            if distance < moves {
                self.tiles[gap] = tile;
                if self.reaches_goal(from, gap, distance, moves - 1) {
                    return true;
                }
                self.tiles[from] = tile;
            }
        }
        false
    }
}

fn manhattan(a: usize, b: usize) -> i32 {
    ((a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)) as i32
}

/// `None` if it takes more than `most`.
pub fn fewest_moves(tiles: Tiles, most: i32) -> Option<i32> {
    let to_home = |tile: usize, cell| if tile == 0 { 0 } else { manhattan(tile - 1, cell) };
    let distances = std::array::from_fn(|tile| std::array::from_fn(|cell| to_home(tile, cell)));
    let neighbours = std::array::from_fn(|a| (0..16).filter(|&b| manhattan(a, b) == 1).collect());
    let distance = (0..16).map(|cell| to_home(tiles[cell].into(), cell)).sum();
    let gap = tiles.iter().position(|&tile| tile == 0)?;
    let mut search = Search { tiles, distances, neighbours };
    (distance..=most).step_by(2).find(|&moves| {
        search.tiles = tiles;
        search.reaches_goal(gap, gap, distance, moves)
    })
}

pub fn is_solvable(tiles: Tiles) -> bool {
    let out_of_order =
        |i: usize| tiles[..i].iter().filter(|&&t| tiles[i] != 0 && t > tiles[i]).count();
    let gap_row = tiles.iter().position(|&tile| tile == 0).unwrap_or(0) / 4;
    ((0..16).map(out_of_order).sum::<usize>() + gap_row) % 2 == 1
}

/// Takes the 16 tiles.
pub fn main(args: &[String]) {
    let tiles = std::array::from_fn(|cell| args[cell].parse().expect("a tile"));
    println!("{}", fewest_moves(tiles, 80).expect("a solvable position"));
}
