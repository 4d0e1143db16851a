//! Random replacement rules, called again and again, against the manual's three steps done plainly.

use fastrand::Rng;
use gridlang::{Engine, Options, Program};

type Point = (i64, i64);
/// The values that a cell of a pattern may hold, and what is written there.
type Cell = (Vec<char>, Option<char>);

const WAYS: [(Point, &str); 6] = [
    ((0, -1), "north"),
    ((1, 0), "east"),
    ((0, 1), "south"),
    ((-1, 0), "west"),
    ((-1, 1), "southwest"),
    ((2, 0), "(2, 0)"),
];

#[derive(Clone)]
struct Board {
    rows: Vec<Vec<char>>,
    wraps: bool,
}

impl Board {
    fn place(&self, (x, y): Point) -> Option<Point> {
        let (width, height) = (self.rows[0].len() as i64, self.rows.len() as i64);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        (is_inside || self.wraps).then(|| (x.rem_euclid(width), y.rem_euclid(height)))
    }

    fn get(&self, p: Point) -> Option<char> {
        self.place(p).map(|(x, y)| self.rows[y as usize][x as usize])
    }

    fn text(&self) -> String {
        self.rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}

struct Arm {
    width: usize,
    cells: Vec<Cell>,
    ways: Vec<usize>,
    /// The guard: the cell at this offset from `here` is not an `a`.
    guard: Option<Point>,
}

impl Arm {
    fn random(rng: &mut Rng, is_plain: bool) -> Arm {
        let (width, height) = [(1, 1), (2, 1), (2, 1), (3, 1), (2, 2)][rng.usize(..5)];
        let mut cell = || {
            let values = rng.choose_multiple('a'..='c', 1 + usize::from(rng.clone().bool()));
            (values, rng.choice([None, Some('a'), Some('b'), Some('c')]).unwrap())
        };
        let cells = (0..width * height).map(|_| cell()).collect();
        let ways = (0..rng.usize(1..3)).map(|_| rng.usize(..WAYS.len())).collect();
        Arm {
            width,
            cells,
            ways,
            guard: (!is_plain && rng.bool()).then(|| (rng.i64(-2..=2), rng.i64(-1..=1))),
        }
    }

    fn source(&self) -> String {
        let shape = |item: &dyn Fn(&Cell) -> String| {
            let row = |row: &[_]| row.iter().map(item).collect::<Vec<_>>().join(", ");
            self.cells.chunks(self.width).map(row).collect::<Vec<_>>().join("; ")
        };
        let quoted = |values: &[char]| values.iter().map(|c| format!("{c:?}")).collect::<Vec<_>>();
        let pattern = shape(&|(values, _)| quoted(values).join(" | "));
        let replacement = shape(&|(_, put)| put.map_or("_".into(), |c| format!("{c:?}")));
        let ways = self.ways.iter().map(|&way| WAYS[way].1).collect::<Vec<_>>().join(", ");
        let guard = self.guard.map_or(String::new(), |d| format!("if board[here + {d:?}] != 'a'"));
        format!("[{pattern}] along [{ways}] {guard} -> [{replacement}]\n")
    }

    /// The cells of a match, if there is one.
    fn places(&self, board: &Board, here: Point, way: Point) -> Option<Vec<Point>> {
        let mut places = vec![];
        for (index, (values, _)) in self.cells.iter().enumerate() {
            let (along, right) = ((index % self.width) as i64, (index / self.width) as i64);
            let p =
                (here.0 + along * way.0 - right * way.1, here.1 + along * way.1 + right * way.0);
            let p = board.place(p).filter(|p| !places.contains(p))?;
            places.push(values.contains(&board.get(p)?).then_some(p)?);
        }
        Some(places)
    }
}

fn apply(arms: &[Arm], board: &Board) -> Board {
    let (mut next, mut claimed) = (board.clone(), vec![]);
    let (width, height) = (board.rows[0].len() as i64, board.rows.len() as i64);
    for (arm, way) in
        arms.iter().flat_map(|arm| arm.ways.iter().map(move |&way| (arm, WAYS[way].0)))
    {
        for index in 0..width * height {
            let mirrored = |at, size, along: i64| if along < 0 { size - 1 - at } else { at };
            let here =
                (mirrored(index % width, width, way.0), mirrored(index / width, height, way.1));
            let Some(places) = arm.places(board, here, way) else { continue };
            let puts =
                places.iter().zip(&arm.cells).filter_map(|(&p, (_, put))| Some((p, (*put)?)));
            let mut needs: Vec<Point> = puts.clone().map(|(p, _)| p).collect();
            needs.extend(needs.is_empty().then_some(here));
            let holds =
                arm.guard.is_none_or(|d| board.get((here.0 + d.0, here.1 + d.1)) != Some('a'));
            if holds && !needs.iter().any(|need| claimed.contains(need)) {
                claimed.extend(needs);
                puts.for_each(|((x, y), put)| next.rows[y as usize][x as usize] = put);
            }
        }
    }
    next
}

#[test]
fn calls_with_writes_and_rollbacks_between_them() {
    let mut changes = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        // With no guard and no wrapping, `settle` goes to the sweep.
        let is_plain = seed % 2 == 0;
        let arms: Vec<_> = (0..rng.usize(1..4)).map(|_| Arm::random(rng, is_plain)).collect();
        let (width, height, wraps) = (
            [rng.usize(1..20), rng.usize(60..70)][usize::from(seed % 8 == 0)],
            rng.usize(1..9),
            !is_plain && rng.bool(),
        );
        let rows = (0..height).map(|_| (0..width).map(|_| rng.char('a'..='c')).collect()).collect();
        let mut board = Board { rows, wraps };
        let (input, mut main, mut expected) = (board.text(), String::new(), String::new());
        for _ in 0..12 {
            let next = apply(&arms, &board);
            let changed = next.rows != board.rows;
            changes += usize::from(changed);
            match rng.usize(..5) {
                0 => {
                    let (x, y, cell) =
                        (rng.usize(..width), rng.usize(..height), rng.char('a'..='c'));
                    main += &format!("board[({x}, {y})] = {cell:?}\n");
                    board.rows[y][x] = cell;
                }
                1 => {
                    main += "print(suppose { step() })\n";
                    expected += &format!("{changed}\n");
                }
                2 if let Some((rounds, end)) = settled(&arms, &board) => {
                    main += "print(settle step()); print(board)\n";
                    expected += &format!("{rounds}\n{}", end.text());
                    board = end;
                }
                _ => {
                    main += "print(step()); print(board)\n";
                    expected += &format!("{changed}\n{}", next.text());
                    board = next;
                }
            }
        }
        let (arms, edges) =
            (arms.iter().map(Arm::source), if wraps { "torus(cells)" } else { "cells" });
        let arms: String = arms.collect();
        let source = format!(
            "input cells: grid\nboard = {edges}\nrule step {{\n{arms}}}\nmain {{\n{main}}}"
        );
        let program = Program::compile("random.grid", &source).unwrap();
        for engine in [Engine::Auto, Engine::Interp] {
            let output = program.run(input.as_str(), &Options::new().engine(engine)).unwrap();
            assert_eq!(output, expected, "{engine:?}:\n{source}\n{input}");
        }
    }
    assert!(changes > 300, "only {changes} calls changed anything");
}

/// The rounds that change something and the board after them, if that takes few.
fn settled(arms: &[Arm], board: &Board) -> Option<(usize, Board)> {
    let mut board = board.clone();
    for rounds in 0..20 {
        let next = apply(arms, &board);
        if next.rows == board.rows {
            return Some((rounds, board));
        }
        board = next;
    }
    None
}
