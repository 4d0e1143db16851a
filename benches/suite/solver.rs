//! The solver, beside programs that were each written for one puzzle.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::fifteen;
use crate::harness::{Case, Outcome, Problem, Row, Run, Suite, Target};

const LEVELS: &str = "/usr/share/games/cavepacker/maps";
const FEWEST_MOVES: &str = include_str!("../data/microban-fewest-moves.tsv");
const SECONDS_A_LEVEL: &str = "5";
const BYTES_A_LEVEL: u64 = 2_000_000_000;

const ENGLISH_BOARD: &str = "  ooo  \n  ooo  \nooooooo\nooo.ooo\nooooooo\n  ooo  \n  ooo  \n";
/// A level and its fewest moves, both from a search written for this puzzle alone.
const TRAFFIC_JAM: (&str, u64) = ("E.AAA.\nEJJFKC\nXX.FKC\nLLGHKC\n..GHBB\n.DDII.\n", 44);

pub fn run(suite: &mut Suite) {
    suite.case("solver/microban", microban);
    suite.case("solver/fifteen", sliding_tiles);
    suite.case("solver/pegs", |case| timed(case, "pegs", "the English board", (ENGLISH_BOARD, 31)));
    suite.case("solver/rush-hour", |case| {
        timed(case, "rush-hour", &format!("a level of {} moves", TRAFFIC_JAM.1), TRAFFIC_JAM)
    });
    suite.case("solver/maze", maze);
}

/// What `grid solve --json` says.
struct Solved {
    run: Run,
    cost: u64,
    states: u64,
    bytes: u64,
}

impl Solved {
    fn from(run: Run) -> Outcome<Solved> {
        let json: Value = serde_json::from_str(&run.stdout)?;
        let search = &json["searches"][0];
        match [&json["cost"], &search["states"], &search["bytes"]].map(Value::as_u64) {
            [Some(cost), Some(states), Some(bytes)] => Ok(Solved { run, cost, states, bytes }),
            _ => Err(Problem::Failed(format!("no solution in {json}"))),
        }
    }
}

/// `None` if the command runs out of time or memory.
fn on_level(case: &Case, label: &str, command: &[&str], level: u64) -> Outcome<Option<Run>> {
    let path = format!("{LEVELS}/microban01_{level:04}.sok");
    let args = [&[SECONDS_A_LEVEL], command, &[&path]].concat();
    let job = case.peer("timeout", &args, "install GNU coreutils")?;
    Ok(job.label(label).at_most(1).measure().ok().filter(|run| run.peak_bytes <= BYTES_A_LEVEL))
}

fn microban(case: &mut Case) -> Outcome {
    if !Path::new(LEVELS).is_dir() {
        return Err(Problem::Skipped("no levels: install Debian's `cavepacker-data`".into()));
    }
    let listed = FEWEST_MOVES.lines().filter_map(|line| {
        let (level, moves) = line.split_once('\t')?;
        Some((level.parse().ok()?, moves.parse().ok()?))
    });
    let listed: BTreeMap<u64, u64> = listed.collect();
    let (binary, mut ours) = (case.binary().to_string_lossy().into_owned(), BTreeMap::new());
    for level in 1..=155 {
        if let Some(run) = on_level(case, "grid", &[&binary, "solve", "--json", "sokoban"], level)?
        {
            let solved = Solved::from(run)?;
            case.agree((level, solved.cost), (level, *listed.get(&level).unwrap_or(&solved.cost)))?;
            ours.insert(level, solved);
        }
    }
    let all = Run::total(ours.values().map(|solved| &solved.run))?;
    let row = Row::figure("solved in 5 s and 2 GB each, of 155", ours.len() as f64, "levels");
    case.report(row.of(&all).target(Target::AtLeast(147.0)));
    let known = ours.keys().filter(|level| listed.contains_key(level)).count();
    let row = Row::figure("of those, with the listed cost", known as f64, "levels");
    case.report(row.target(Target::AtLeast(listed.len() as f64)));

    let install = "run `cargo install --path benches/peers/soukoban`";
    drop(case.peer("soukoban-peer", &[], install)?);
    let mut both = vec![];
    for (&level, solved) in &ours {
        if let Some(peer) = on_level(case, "soukoban", &["soukoban-peer"], level)? {
            case.agree((level, solved.cost), (level, peer.stdout.trim().parse()?))?;
            both.push((solved, peer));
        }
    }
    let ours = Run::total(both.iter().map(|(solved, _)| &solved.run))?;
    let peer = Run::total(both.iter().map(|(_, peer)| peer))?;
    let what = format!("the {} that soukoban solves too", both.len());
    case.report(Row::speed(&what, &ours, &peer).target(Target::AtLeast(3.0)));
    let sum = |figure: fn(&Solved) -> u64| {
        both.iter().map(|(solved, _)| figure(solved) as f64).sum::<f64>()
    };
    let bytes = sum(|solved| solved.bytes) / sum(|solved| solved.states);
    case.report(
        Row::figure("memory on those, with the hash table", bytes, "bytes a state")
            .target(Target::AtMost(32.0)),
    );
    Ok(())
}

fn sliding_tiles(case: &mut Case) -> Outcome {
    let mut random = fastrand::Rng::with_seed(15);
    let shuffled = std::iter::repeat_with(|| {
        let mut tiles = std::array::from_fn(|cell| cell as u8);
        random.shuffle(&mut tiles);
        tiles
    });
    let is_wanted = |&tiles: &fifteen::Tiles| {
        fifteen::is_solvable(tiles)
            && fifteen::fewest_moves(tiles, 50).is_some_and(|moves| moves >= 40)
    };
    let (mut ours, mut peer) = (vec![], vec![]);
    for tiles in shuffled.filter(is_wanted).take(10) {
        let tiles = tiles.map(|tile| tile.to_string());
        case.write("tiles", tiles.chunks(4).map(|row| row.join(" ") + "\n").collect::<String>())?;
        let solved = case.grid(&["run", "fifteen", "tiles"]).at_most(1).measure()?;
        let args = tiles.each_ref().map(String::as_str);
        let by_hand = case.native("fifteen", &args)?.label("IDA* in Rust").at_most(1).measure()?;
        case.agree(&solved.stdout, &by_hand.stdout)?;
        ours.push(solved);
        peer.push(by_hand);
    }
    let row = Row::cost(
        "10 random positions of 40 to 50 moves",
        &Run::total(&ours)?,
        &Run::total(&peer)?,
    );
    case.report(row.target(Target::AtMost(4.0)));
    Ok(())
}

fn timed(case: &mut Case, program: &str, what: &str, (input, cost): (&str, u64)) -> Outcome {
    case.write("level", input)?;
    let solved = Solved::from(case.grid(&["solve", "--json", program, "level"]).measure()?)?;
    case.agree(solved.cost, cost)?;
    case.report(Row::time(what, &solved.run).target(Target::AtMost(1.0)));
    Ok(())
}

fn maze(case: &mut Case) -> Outcome {
    const SIDE: usize = 500;
    let mut random = fastrand::Rng::with_seed(500);
    let mut cells: Vec<_> = (0..SIDE * SIDE).map(|_| random.char('1'..='9')).collect();
    (cells[0], cells[SIDE * SIDE - 1]) = ('S', 'E');
    case.write(
        "maze.txt",
        cells.chunks(SIDE).flat_map(|row| row.iter().chain(&['\n'])).collect::<String>(),
    )?;
    let ours = case.grid(&["run", "maze", "maze.txt"]).measure()?;
    let peer = case.python("maze.py", &[])?.stdin("maze.txt").measure()?;
    case.agree(&ours.stdout, &peer.stdout)?;
    case.report(
        Row::speed("500 x 500, a cost on each cell", &ours, &peer).target(Target::AtLeast(5.0)),
    );
    Ok(())
}
