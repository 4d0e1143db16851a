//! The three founding puzzles: start-up, their kernels beside the interpreter, and beside plain Rust.

use std::fmt::Write;

use fastrand::Rng;

use crate::harness::{Case, Outcome, Row, Run, Suite, Target};

const COMMANDS: usize = 50_000_000;
const THROWS: usize = 5_000_000;
const ROWS: usize = 10_000;
/// The interpreter moves every ball in every round, so it gets this many throws.
const THROWS_INTERPRETED: usize = 500;

const MAT: [&[u8; 7]; 5] = [b"ERLBIXN", b"OAQYCTG", b"FWHPDZS", b".KVUMJ.", b"... ..."];
const HEADINGS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub fn run(suite: &mut Suite) {
    suite.case("founding/examples", |case| {
        for name in ["robot", "glider", "bagatelle"] {
            let ours = case.grid(&["run", name, "--example"]).measure()?;
            case.report(
                Row::time(&format!("{name}, a published example"), &ours)
                    .target(Target::AtMost(0.005)),
            );
        }
        Ok(())
    });
    suite.case("founding/robot", |case| {
        let ours = beside_rust(case, "robot", &commands(COMMANDS), |ours, peer| {
            Row::speed("50 million commands", ours, peer).target(Target::AtLeast(2.0))
        })?;
        let tenth = grows_in_line(case, "robot", &commands(COMMANDS / 10), &ours)?;
        beside_interpreter(case, "robot", "5 million commands", &tenth)
    });
    suite.case("founding/bagatelle", |case| {
        let ours = beside_rust(case, "bagatelle", &table(ROWS, THROWS), |ours, peer| {
            Row::cost("5 million throws on 10,000 rows", ours, peer).target(Target::AtMost(4.0))
        })?;
        grows_in_line(case, "bagatelle", &table(ROWS / 10, THROWS / 10), &ours)?;
        case.write("input", table(ROWS, THROWS_INTERPRETED))?;
        let few = case.grid(&["run", "bagatelle", "input"]).measure()?;
        beside_interpreter(case, "bagatelle", "500 throws on 10,000 rows", &few)
    });
}

fn beside_rust(
    case: &mut Case,
    name: &str,
    input: &str,
    row: fn(&Run, &Run) -> Row,
) -> Outcome<Run> {
    case.write("input", input)?;
    let ours = case.grid(&["run", name, "input"]).measure()?;
    let peer = case.native(name, &["input"])?.measure()?;
    case.agree(&ours.stdout, &peer.stdout)?;
    case.report(row(&ours, &peer));
    Ok(ours)
}

fn grows_in_line(case: &mut Case, name: &str, tenth: &str, full: &Run) -> Outcome<Run> {
    case.write("input", tenth)?;
    let tenth = case.grid(&["run", name, "input"]).measure()?;
    let memory = full.peak_bytes as f64 / tenth.peak_bytes as f64;
    case.report(
        Row::cost("time, beside a tenth of the input", full, &tenth).target(Target::AtMost(15.0)),
    );
    case.report(Row::figure("memory, the same", memory, "x as much").target(Target::AtMost(15.0)));
    Ok(tenth)
}

/// On the input that `kernel` ran on.
fn beside_interpreter(case: &mut Case, name: &str, what: &str, kernel: &Run) -> Outcome {
    let job = case.grid(&["run", name, "input", "--engine", "interp"]);
    let interpreter = job.label("--engine interp").measure()?;
    case.agree(&kernel.stdout, &interpreter.stdout)?;
    case.report(Row::speed(what, kernel, &interpreter).target(Target::AtLeast(10.0)));
    Ok(())
}

fn square(x: i32, y: i32) -> Option<u8> {
    MAT.get(y as usize)?.get(x as usize).copied().filter(|&letter| letter != b'.')
}

/// Random, but for never driving off the mat.
fn commands(count: usize) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    let (mut x, mut y, mut heading) = (3, 4, 0);
    while text.len() < count {
        let (command, (dx, dy)) = (['F', 'L', 'R'][rng.usize(..3)], HEADINGS[heading]);
        match command {
            'L' => heading = (heading + 3) % 4,
            'R' => heading = (heading + 1) % 4,
            _ if square(x + dx, y + dy).is_some() => (x, y) = (x + dx, y + dy),
            _ => continue,
        }
        text.push(command);
    }
    text + "G\n"
}

/// Deflectors on a fifth of the cells, none of which traps a ball.
fn table(rows: usize, throws: usize) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    for _ in 0..rows {
        text.push('|');
        for column in 0..20 {
            text.push(match rng.usize(..10) {
                0 if column > 0 && !text.ends_with('\\') => '/',
                1 if column < 19 => '\\',
                _ => ' ',
            });
        }
        text.push_str("|\n");
    }
    text.push_str("----------------------\n\n");
    (0..throws).for_each(|_| write!(text, "{} ", rng.usize(..20)).unwrap());
    text
}

pub fn plain_robot(args: &[String]) {
    let text = std::fs::read_to_string(&args[0]).unwrap();
    let commands = text.split_once('G').map_or("", |(before, _)| before);
    let (mut x, mut y, mut heading) = (3, 4, 0);
    for command in commands.bytes() {
        match command {
            b'L' => heading = (heading + 3) % 4,
            b'R' => heading = (heading + 1) % 4,
            b'F' => {
                (x, y) = (x + HEADINGS[heading].0, y + HEADINGS[heading].1);
                if square(x, y).is_none() {
                    return println!("Out of mat");
                }
            }
            _ => {}
        }
    }
    println!("{}", char::from(square(x, y).unwrap()).to_string().trim());
}

/// Scores each of the 20 columns once.
pub fn plain_bagatelle(args: &[String]) {
    let text = std::fs::read_to_string(&args[0]).unwrap();
    let (table, throws) = text.split_once("\n\n").unwrap();
    let rows: Vec<&[u8]> = table.lines().map(str::as_bytes).collect();
    let worth: [u64; 20] = std::array::from_fn(|column| {
        let slot = rows.iter().fold(column, |column, row| match row[column + 1] {
            b'/' => column - 1,
            b'\\' => column + 1,
            _ => column,
        });
        slot.min(19 - slot) as u64
    });
    let throws = throws.split_ascii_whitespace().map(|throw| throw.parse::<usize>().unwrap());
    println!("{}", throws.map(|throw| worth[throw]).sum::<u64>());
}
