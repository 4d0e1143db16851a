//! Automata beside Golly's `bgolly`, a bare bit-plane loop and the interpreter.

pub mod bare_loop;
mod soup;

use self::soup::Soup;
use crate::harness::{Case, Outcome, Problem, Row, Run, Suite, Target};

const ACORN: &str = "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!\n";
const GOSPER_GUN: &str = "x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$
10bo5bo7bo$11bo3bo$12b2o!\n";
const BILLION: u64 = 1_000_000_000;

pub fn run(suite: &mut Suite) {
    let tori = [
        ("life-torus-1024", ("3", "23"), 1024, 2000, 20.0),
        ("day-and-night-torus-1024", ("3678", "34678"), 1024, 2000, 15.0),
        ("life-torus-4096", ("3", "23"), 4096, 200, 10.0),
    ];
    for (name, rule, side, generations, target) in tori {
        suite.case(&format!("automata/{name}"), |case| {
            let soup = Soup::new(side);
            case.write("a.rle", soup.rle(&format!("B{}/S{}:T{side},{side}", rule.0, rule.1)))?;
            let ours = life(case, generations, &[])?;
            let alone = life(case, generations, &["--threads", "1"])?;
            case.agree(&ours.stdout, &alone.stdout)?;
            case.write("a.bits", soup.bits())?;
            let bare = bare_loop(case, rule, generations, 1)?;
            case.agree(&ours.stdout, &bare.stdout)?;
            case.report(rate("the bare loop", side, generations, &bare));
            let row = Row::cost("one thread, beside the bare loop", &alone, &bare);
            case.report(row.target(Target::AtMost(2.0)));
            if side > 1024 {
                let shared = life(case, generations, &["--threads", "2"])?;
                let row = Row::speed("two threads, beside one", &shared, &alone);
                case.report(row.target(Target::AtLeast(1.6)));
                // Two processors may be halves of one core, and then nothing gains twice.
                let gain = 2.0 * bare.seconds / bare_loop(case, rule, generations, 2)?.seconds;
                case.report(Row::figure("two bare loops at once, beside one", gain, "x the rate"));
            }
            beside_golly(case, &ours, "QuickLife", generations, target)
        });
    }
    suite.case("automata/brians-brain-torus-512", |case| {
        case.write("a.rle", Soup::new(512).rle("/2/3:T512,512"))?;
        let ours = life(case, 1000, &[])?;
        case.report(rate("three states", 512, 1000, &ours));
        beside_golly(case, &ours, "Generations", 1000, 20.0)
    });
    let soup = |side| Soup::new(side).rle("B3/S23");
    let planes: [(_, &dyn Fn() -> String, _, _); 5] = [
        ("plane-512", &|| soup(512), "QuickLife", 10_000),
        ("plane-2048", &|| soup(2048), "QuickLife", 5000),
        ("billion-acorn", &|| ACORN.to_owned(), "HashLife", BILLION),
        ("billion-gosper-gun", &|| GOSPER_GUN.to_owned(), "HashLife", BILLION),
        ("billion-soup-128", &|| soup(128), "HashLife", BILLION),
    ];
    for (name, rle, algorithm, generations) in planes {
        suite.case(&format!("automata/{name}"), |case| {
            case.write("a.rle", rle())?;
            let ours = life(case, generations, &[])?;
            beside_golly(case, &ours, algorithm, generations, 1.0)
        });
    }
    suite.case("automata/glider-rule", glider_rule);
    suite.case("automata/memory-16384", memory);
}

fn life(case: &Case, generations: u64, options: &[&str]) -> Outcome<Run> {
    let setting = format!("generations={generations}");
    case.grid(&[&["run", "life", "a.rle", "--set", &setting], options].concat()).measure()
}

fn beside_golly(
    case: &mut Case,
    ours: &Run,
    algorithm: &str,
    generations: u64,
    target: f64,
) -> Outcome {
    let count = generations.to_string();
    let golly = |options: &[&str]| {
        let args = [&["-a", algorithm, "-m", &count], options, &["a.rle"]].concat();
        case.peer("bgolly", &args, "install the Debian package `golly`")
    };
    // It is timed silent. Otherwise it prints `generation: population` as it goes.
    let peer = golly(&["-q", "-q"])?.label(algorithm).measure()?;
    let counted = golly(&[])?.at_most(1).measure()?.stdout.replace(',', "");
    case.agree(Some(&*format!("{count}: {}", ours.stdout.trim())), counted.lines().last())?;
    let row = Row::speed(&format!("{generations} generations"), ours, &peer);
    case.report(row.target(Target::AtLeast(target)));
    Ok(())
}

/// So many copies of the bare loop on `a.bits`, less the time to start and to read that.
fn bare_loop(case: &Case, rule: (&str, &str), generations: u64, copies: u32) -> Outcome<Run> {
    let args = ["a.bits", rule.0, rule.1, &generations.to_string(), &copies.to_string()];
    let run = case.native("bare-loop", &args)?.label("bare loop").measure()?;
    let figures = run.stdout.trim().split_once(' ');
    let (population, seconds) = figures.ok_or(Problem::Failed(run.stdout.clone()))?;
    Ok(Run { seconds: seconds.parse()?, stdout: format!("{population}\n"), ..run })
}

fn rate(what: &str, side: usize, generations: u64, run: &Run) -> Row {
    let updates = (side * side) as f64 * generations as f64;
    Row::figure(what, updates / run.seconds / 1e9, "billion cells/s").of(run)
}

/// The rule of `glider.grid` on a soup with hard edges. The interpreter runs a hundredth of the
/// generations, and its time is scaled up.
fn glider_rule(case: &mut Case) -> Outcome {
    let program = "extends \"glider\"
input soup: grid of \"_*\"
board = soup
main { repeat generations { life() }; print(board.count('*')) }";
    case.write("soup.grid", program)?;
    let mut runs = vec![];
    for side in [320, 1024] {
        case.write("soup.txt", Soup::new(side).picture())?;
        let run = |generations: &str, engine: &str| {
            let args = ["run", "soup.grid", "soup.txt", "--set", generations, "--engine", engine];
            case.grid(&args).label(engine).measure()
        };
        let (ours, cut) = (run("generations=1000", "auto")?, run("generations=10", "interp")?);
        case.agree(&run("generations=10", "auto")?.stdout, &cut.stdout)?;
        let label = "interp, 10 generations x 100".to_owned();
        let scaled = Run { seconds: cut.seconds * 100.0, label, ..cut };
        let row = Row::speed(&format!("{side} x {side}, 1000 generations"), &ours, &scaled);
        case.report(row.target(Target::AtLeast(10.0)));
        runs.push(ours);
    }
    let row = Row::cost("full size, beside a tenth of the cells", &runs[1], &runs[0]);
    case.report(row.target(Target::AtMost(12.0)));
    Ok(())
}

/// Stripes fill the board from a short file, so that all the memory above an empty run is the
/// board's. It is held twice while it runs, and `life.grid` keeps the start in a constant.
fn memory(case: &mut Case) -> Outcome {
    const SIDE: usize = 16_384;
    case.write("a.rle", ACORN)?;
    let empty = life(case, 0, &[])?;
    let stripes = format!("{SIDE}o2$\n").repeat(SIDE / 2 - 1);
    let header = format!("x = {SIDE}, y = {SIDE}, rule = B3/S23:T{SIDE},{SIDE}");
    case.write("a.rle", format!("{header}\n{stripes}{SIDE}o!\n"))?;
    let ours = life(case, 100, &[])?;
    // Each live cell has two neighbours and each dead one six.
    case.agree(ours.stdout.trim(), &(SIDE * SIDE / 2).to_string())?;
    let bits = 8.0 * ours.peak_bytes.saturating_sub(empty.peak_bytes) as f64 / (SIDE * SIDE) as f64;
    case.report(Row::figure("peak memory", bits, "bits a cell").of(&ours));
    Ok(())
}
