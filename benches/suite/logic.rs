//! Logic puzzles: solved and proved unique beside `qqwing` and clingo, made, and hinted at.

use std::path::Path;

use crate::harness::{Case, Outcome, Problem, Row, Run, Suite, Target};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SUDOKUS: usize = 1500;
const INSTALL_QQWING: &str = "install Debian's `qqwing`";
/// What a user waits for without noticing.
const AT_ONCE: Target = Target::AtMost(0.2);

pub fn run(suite: &mut Suite) {
    suite.case("logic/sudoku", sudokus);
    for (genre, size) in [("nonogram", 25), ("slitherlink", 20), ("nurikabe", 10)] {
        suite.case(&format!("logic/{genre}"), |case| beside_clingo(case, genre, size));
    }
    suite.case("logic/generate", generate);
    #[cfg(unix)]
    suite.case("logic/hint", hint);
    suite.case("logic/large", large);
    suite.case("logic/pentominoes", pentominoes);
}

/// `qqwing` needs a minute or so to make the puzzles, so they are kept in `target`.
fn expert_sudokus(case: &Case) -> Outcome<String> {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("expert-sudokus.txt");
    let mut puzzles = std::fs::read_to_string(&kept).unwrap_or_default();
    while puzzles.lines().count() < SUDOKUS {
        let args = ["--generate", "500", "--difficulty", "expert", "--one-line"];
        puzzles += &case.peer("qqwing", &args, INSTALL_QQWING)?.at_most(1).measure()?.stdout;
        std::fs::write(&kept, &puzzles)?;
    }
    Ok(puzzles)
}

fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

/// The digits of the solutions, each of which must be the only one of its puzzle.
fn qqwing(case: &Case, file: &str, puzzles: usize) -> Outcome<(Run, String)> {
    let args = ["--solve", "--count-solutions", "--one-line"];
    let run = case.peer("qqwing", &args, INSTALL_QQWING)?.stdin(file).measure()?;
    case.agree(run.stdout.matches("is unique").count(), puzzles)?;
    let solutions = digits(&run.stdout);
    Ok((run, solutions))
}

fn sudokus(case: &mut Case) -> Outcome {
    case.write("puzzles", expert_sudokus(case)?)?;
    let (peer, solutions) = qqwing(case, "puzzles", SUDOKUS)?;
    let ours = case.grid(&["solve", "sudoku", "--unique", "--each-line", "puzzles"]).measure()?;
    case.agree(digits(&ours.stdout), solutions)?;
    case.report(Row::cost("1,500 expert puzzles", &ours, &peer).target(Target::AtMost(2.0)));
    Ok(())
}

/// The time of the run is that of clingo's grounding and solving alone.
fn clingo(case: &Case, genre: &str, file: &str) -> Outcome<Run> {
    let mut runs = vec![];
    for _ in 0..3 {
        let job = case.python("clingo/shading.py", &[genre])?.label("clingo");
        let run = match job.stdin(file).at_most(1).measure() {
            Err(Problem::Failed(why)) if why.contains("No module named 'clingo'") => {
                return Err(Problem::Skipped("no clingo: run `pip install clingo`".into()));
            }
            run => run?,
        };
        let (seconds, cells) = run.stdout.split_once('\n').unwrap_or_default();
        runs.push(Run { seconds: seconds.parse()?, stdout: cells.trim().to_owned(), ..run });
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(0))
}

/// Of a Slitherlink, the peer lists only the edges, and not the corners between them.
fn shaded_cells(board: &str, genre: &str) -> String {
    let rows = board.lines().enumerate();
    let cells = rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)));
    let cells = cells.filter(|(x, y)| genre != "slitherlink" || (x + y) % 2 == 1);
    cells.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

fn beside_clingo(case: &mut Case, genre: &str, size: usize) -> Outcome {
    let (mut ours, mut peer) = (vec![], vec![]);
    let puzzles = std::fs::read_to_string(format!("{ROOT}/benches/data/logic/{genre}.txt"))?;
    for puzzle in puzzles.split("--\n") {
        case.write("puzzle", puzzle)?;
        let by_clingo = clingo(case, genre, "puzzle")?;
        let solved = case.grid(&["solve", genre, "--unique", "puzzle"]).at_most(3).measure()?;
        case.agree(&shaded_cells(&solved.stdout, genre), &by_clingo.stdout)?;
        ours.push(solved);
        peer.push(by_clingo);
    }
    let what = format!("{} puzzles of {size} x {size}", ours.len());
    let row = Row::speed(&what, &Run::total(&ours)?, &Run::total(&peer)?);
    case.report(row.target(Target::AtLeast(2.0)));
    Ok(())
}

fn generate(case: &mut Case) -> Outcome {
    let made = (1..=10).map(|seed| {
        case.grid(&["generate", "sudoku", "--seed", &seed.to_string()]).at_most(3).measure()
    });
    let mut made = made.collect::<Outcome<Vec<_>>>()?;
    let lines = made.iter().map(|run| run.stdout.replace('\n', "") + "\n");
    case.write("made", lines.collect::<String>())?;
    case.optional(qqwing(case, "made", made.len()))?;
    made.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    case.report(Row::time("a Sudoku, the slowest of 10 seeds", &made[0]).target(AT_ONCE));
    Ok(())
}

/// From the key until an emulated terminal shows the hint, on a puzzle with no entries yet.
#[cfg(unix)]
fn hint(case: &mut Case) -> Outcome {
    use crate::screen::terminal::Terminal;

    let sudokus = expert_sudokus(case)?;
    let mut slowest: f64 = 0.0;
    for puzzle in sudokus.lines().take(10) {
        case.write("puzzle", puzzle)?;
        let mut command = std::process::Command::new(case.binary());
        command.args(["play", "sudoku", "puzzle"]).current_dir(case.folder());
        let mut terminal = Terminal::start(command, 120, 40);
        terminal.wait_for("Sudoku");
        let started = std::time::Instant::now();
        terminal.press("?").wait_for("again enters it");
        slowest = slowest.max(started.elapsed().as_secs_f64());
        case.agree(terminal.press("q").finish().0, 0)?;
    }
    case.report(Row::seconds("the slowest of 10 expert Sudoku", slowest).target(AT_ONCE));
    Ok(())
}

/// Both puzzles are easy to solve, so that nearly all of the time is that of encoding them.
fn large(case: &mut Case) -> Outcome {
    let mut random = fastrand::Rng::with_seed(25);
    let sudoku = Vec::from_iter(
        (0..25).map(|y| Vec::from_iter((0..25).map(|x| (y % 5 * 5 + y / 5 + x) % 25 + 1))),
    );
    let givens = sudoku
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(|&n| if random.u8(..100) < 60 { n } else { 0 })));
    case.write("sudoku", lines_of(givens))?;

    let picture = Vec::from_iter((0..50 * 50).map(|_| random.u8(..100) < 70));
    let clues = |along: usize, across: usize| {
        lines_of((0..50).map(|line| {
            let cells = Vec::from_iter((0..50).map(|at| picture[line * across + at * along]));
            cells.split(|shaded| !shaded).map(<[_]>::len).filter(|&run| run > 0).collect()
        }))
    };
    case.write("nonogram", clues(1, 50) + "\n" + &clues(50, 1))?;

    let any_sudoku = format!("{ROOT}/benches/programs/large-sudoku.grid");
    for (what, program, file) in [
        ("a 25 x 25 Sudoku", &*any_sudoku, "sudoku"),
        ("a 50 x 50 nonogram", "nonogram", "nonogram"),
    ] {
        let run = case.grid(&["solve", program, "--count", "--limit", "1", file]).measure()?;
        case.agree(run.stdout.trim(), "1")?;
        let row = Row::time(&format!("{what}, encoded and solved"), &run);
        case.report(row.target(Target::AtMost(1.0)));
        let row = Row::figure("its peak memory", run.peak_bytes as f64 / f64::from(1 << 20), "MiB");
        case.report(row.target(Target::AtMost(256.0)));
    }
    Ok(())
}

fn lines_of(rows: impl Iterator<Item = Vec<usize>>) -> String {
    rows.map(|row| Vec::from_iter(row.iter().map(usize::to_string)).join(" ") + "\n").collect()
}

fn pentominoes(case: &mut Case) -> Outcome {
    case.write("box", format!("{}\n", ".".repeat(20)).repeat(3))?;
    let run = case.grid(&["solve", "pentominoes", "--count", "box"]).at_most(3).measure()?;
    case.agree(run.stdout.trim(), "8")?;
    case.report(Row::time("the 8 tilings of 3 x 20", &run));
    Ok(())
}
