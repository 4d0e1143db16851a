//! Reads a grid that is drawn with `+---+` and `|`.

use crate::ir::CellType;
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, to_index};
use crate::world::{Bounds, Grid, HOLE, Point};

pub(super) fn boxed(picture: &str) -> Result<Grid> {
    let mut drawing = Drawing::new(picture)?;
    let (columns, rows) = drawing.rulings();
    let spaces = |rulings: &[i64]| rulings.len().saturating_sub(1);
    let mut grid = Grid::filled(CellType::Char, spaces(&columns), spaces(&rows), HOLE)?;
    for p in grid.bounds().points() {
        pace(STEP);
        let (x, y) = (to_index(p.x), to_index(p.y));
        let min = Point::new(columns[x], rows[y]);
        let frame = Bounds { min, max: Point::new(columns[x + 1], rows[y + 1]) };
        if frame.points().all(|p| outline(frame, p).is_none_or(|ink| drawing.at(p) == ink)) {
            grid.set(p, drawing.take_box(frame)? as i64);
        }
    }
    drawing.check_all_taken()?;
    Ok(grid)
}

/// What a box with this frame has drawn at `p`; nothing for its inside.
fn outline(Bounds { min, max }: Bounds, p: Point) -> Option<char> {
    match (p.x == min.x || p.x == max.x, p.y == min.y || p.y == max.y) {
        (true, true) => Some('+'),
        (true, false) => Some('|'),
        (false, true) => Some('-'),
        (false, false) => None,
    }
}

struct Drawing {
    /// Each char, and whether a box accounts for it.
    lines: Vec<Vec<(char, bool)>>,
}

impl Drawing {
    fn new(picture: &str) -> Result<Drawing> {
        let width = picture.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        pace(Grid::checked_area(width, picture.lines().count())? * size_of::<(char, bool)>());
        let line = |line: &str| line.chars().map(|ink| (ink, ink == ' ')).collect();
        Ok(Drawing { lines: picture.lines().map(line).collect() })
    }

    fn at(&self, p: Point) -> char {
        self.lines[to_index(p.y)].get(to_index(p.x)).map_or(' ', |&(ink, _)| ink)
    }

    /// The rulings: the columns and the lines on which corners stand.
    fn rulings(&self) -> (Vec<i64>, Vec<i64>) {
        let (mut columns, mut rows, mut dashes, mut bars) = (vec![], vec![], vec![], vec![]);
        for (y, line) in (0..).zip(&self.lines) {
            // Between two walls, `+` and `-` are what a box holds.
            if line.iter().any(|&(ink, _)| ink == '|') {
                bars.push(y);
                continue;
            }
            for (x, &(ink, _)) in (0..).zip(line) {
                columns.extend((ink == '+').then_some(x));
                rows.extend((ink == '+').then_some(y));
                dashes.extend((ink == '-').then_some(x));
            }
        }
        (across_gaps(columns, dashes), across_gaps(rows, bars))
    }

    fn take_box(&mut self, frame: Bounds) -> Result<char> {
        let mut content = None;
        for p in frame.points() {
            let (ink, taken) = &mut self.lines[to_index(p.y)][to_index(p.x)];
            *taken = true;
            if *ink != ' ' && outline(frame, p).is_none() && content.replace(*ink).is_some() {
                let message = format!("{} is a second char in its box", mark(*ink, p));
                return Err(Diagnostic::run(message).with_help("a box holds one char, or none"));
            }
        }
        Ok(content.unwrap_or(' '))
    }

    fn check_all_taken(&self) -> Result<()> {
        for (y, line) in (0..).zip(&self.lines) {
            if let Some((x, &(ink, _))) = (0..).zip(line).find(|(_, (_, taken))| !taken) {
                let message = format!("{} is part of no box", mark(ink, Point::new(x, y)));
                let help = "a box has `+` at its corners, `-` above and below, `|` at its sides";
                return Err(Diagnostic::run(message).with_help(help));
            }
        }
        Ok(())
    }
}

fn mark(ink: char, p: Point) -> String {
    format!("the {ink:?} in line {}, column {} of the picture", p.y + 1, p.x + 1)
}

/// Sorts the rulings, and continues them where no `walls` are drawn: a gap as wide as two boxes is
/// two holes.
fn across_gaps(mut rulings: Vec<i64>, mut walls: Vec<i64>) -> Vec<i64> {
    rulings.sort_unstable();
    rulings.dedup();
    walls.sort_unstable();
    let is_drawn = |pair: &[i64]| walls.binary_search(&(pair[0] + 1)).is_ok();
    let drawn = rulings.windows(2).filter(|pair| is_drawn(pair));
    let Some(pitch) = drawn.map(|pair| pair[1] - pair[0]).min() else { return vec![] };
    let between = |pair: &[i64]| {
        let gap = pair[1] - pair[0];
        let step = if is_drawn(pair) || gap % pitch != 0 { gap } else { pitch };
        (pair[0]..pair[1]).step_by(to_index(step))
    };
    rulings.windows(2).flat_map(between).chain(rulings.last().copied()).collect()
}
