//! Programs that no kernel serves, beside ordinary CPython solutions; and what must not cost more
//! on a larger board or collection. The programs are in `benches/programs`.

use fastrand::Rng;

use crate::harness::{Case, Outcome, Problem, Row, Run, Suite, Target};

/// A program's name, what it does, and its input.
type Contest = (&'static str, &'static str, fn(&mut Rng) -> String);

const CONTESTS: [Contest; 10] = [
    ("herds", "two rules swept until they jam, 139 x 137", |rng| {
        picture(rng, 139, 137, &[('>', 1), ('v', 1), ('.', 2)])
    }),
    ("seep", "a rule swept to a fixed point, 700 x 700", |rng| {
        let rock = picture(rng, 700, 699, &[('#', 1), ('.', 3)]);
        format!("{}\n{rock}", "~".repeat(700))
    }),
    ("traffic", "2,000 pieces in each other's way, 300 ticks", |rng| {
        picture(rng, 100, 100, &[('#', 1), ('.', 15), ('^', 1), ('>', 1), ('v', 1), ('<', 1)])
    }),
    ("warehouse", "500,000 pushes of rows of boxes", |rng| {
        let house = walled(&picture(rng, 49, 49, &[('#', 1), ('O', 24), ('.', 25)]), '@');
        format!("{house}\n{}", picture(rng, 1000, 500, &[('^', 1), ('>', 1), ('v', 1), ('<', 1)]))
    }),
    ("gardens", "flood fills over a set, 500 x 500", |rng| {
        picture(rng, 500, 500, &[('A', 6), ('B', 3), ('C', 1)])
    }),
    ("beams", "110 searches over a set of pairs", |rng| {
        picture(rng, 110, 110, &[('.', 36), ('/', 1), ('\\', 1), ('|', 1), ('-', 1)])
    }),
    ("crowd", "a set and a map of 2,600 people, 100 rounds", |rng| {
        picture(rng, 72, 72, &[('#', 1), ('.', 1)])
    }),
    ("risk", "cheapest path with a map, 500 x 500", |rng| {
        picture(rng, 500, 500, &('1'..='9').map(|digit| (digit, 1)).collect::<Vec<_>>())
    }),
    ("rope", "a list of points, 20,000 pulls", |rng| {
        let mut pull = |_| format!("{} {}\n", ["U", "R", "D", "L"][rng.usize(..4)], rng.u8(1..20));
        (0..20_000).map(&mut pull).collect()
    }),
    ("words", "`find` in eight directions, 700 x 700", |rng| {
        picture(rng, 700, 700, &[('G', 1), ('R', 1), ('I', 1), ('D', 1)])
    }),
];

pub fn run(suite: &mut Suite) {
    let ratios = CONTESTS
        .map(|each| suite.case(&format!("programs/{}", each.0), |case| contest(case, each)));
    if let Some(ratios) = ratios.into_iter().collect::<Option<Vec<f64>>>() {
        suite.case("programs/mean", |case| {
            let row = Row::mean_speed("geometric mean of the ten", &ratios);
            case.report(row.target(Target::AtLeast(3.0)));
            Ok(())
        });
    }
    suite.case("gallery/sokoban-play", sokoban_play);
    suite.case("gallery/tilt", |case| {
        let platform = picture(&mut seeded(), 100, 100, &[('O', 4), ('#', 3), ('.', 13)]);
        bundled(case, "tilt", "a billion spins, 100 x 100", &platform)
    });
    suite.case("gallery/patrol", |case| {
        bundled(case, "patrol", "the longest walk of 2,000 labs, 130 x 130", &hard_lab())
    });
    suite.case("costs/move", move_on_a_larger_board);
    suite.case("costs/change", changes_do_not_copy);
}

fn contest(case: &mut Case, (name, what, input): Contest) -> Outcome<f64> {
    let args = ["run", &program(name), "--explain"];
    let (ours, peer) = side_by_side(case, &args, name, &input(&mut seeded()))?;
    let is_kernel =
        |line: &&str| [": walker", ": router", ": automaton"].iter().any(|k| line.contains(k));
    if let Some(line) = ours.stderr.lines().find(is_kernel) {
        return Err(Problem::Failed(format!("no kernel may serve this program, but `{line}`")));
    }
    case.report(Row::speed(what, &ours, &peer).target(Target::AtLeast(1.0)));
    Ok(peer.seconds / ours.seconds)
}

fn bundled(case: &mut Case, name: &str, what: &str, input: &str) -> Outcome {
    let (ours, peer) = side_by_side(case, &["run", name], name, input)?;
    case.report(Row::time(what, &ours).beside(&peer).target(Target::AtMost(0.2)));
    Ok(())
}

fn sokoban_play(case: &mut Case) -> Outcome {
    let rng = &mut seeded();
    let level = walled(&picture(rng, 17, 11, &[('#', 2), ('$', 1), ('.', 1), (' ', 20)]), '@');
    let moves = picture(rng, 1000, 5000, &[('u', 1), ('r', 1), ('d', 1), ('l', 1)]);
    let args = ["run", &program("sokoban-play")];
    let (ours, peer) = side_by_side(case, &args, "sokoban_play", &format!("{level}\n{moves}"))?;
    let row = Row::figure("`play` of 5 million random moves", 5.0 / ours.seconds, "million/s");
    case.report(row.of(&ours).beside(&peer).target(Target::AtLeast(10.0)));
    Ok(())
}

fn side_by_side(case: &Case, args: &[&str], script: &str, input: &str) -> Outcome<(Run, Run)> {
    case.write("input", input)?;
    let peer = case.python(&format!("{script}.py"), &[])?.stdin("input").measure()?;
    let ours = case.grid(args).stdin("input").measure()?;
    case.agree(&ours.stdout, &peer.stdout)?;
    Ok((ours, peer))
}

fn move_on_a_larger_board(case: &mut Case) -> Outcome {
    for mover in ["piece", "rare value"] {
        let [small, large] = [100, 1000].map(|side| {
            let run =
                with_settings(case, "wander", [format!("mover={mover}"), format!("side={side}")])?;
            case.agree(run.stdout.as_str(), "3000000\n").map(|()| run)
        });
        let what = format!("a {mover} on a board 100 times as large");
        case.report(Row::cost(&what, &large?, &small?).target(Target::AtMost(1.5)));
    }
    Ok(())
}

/// With a copy for each change, ten times the size would take a hundred times as long.
fn changes_do_not_copy(case: &mut Case) -> Outcome {
    for change in ["push", "add", "write"] {
        let [small, large] = [200_000, 2_000_000].map(|size| {
            let run =
                with_settings(case, "grow", [format!("change={change}"), format!("size={size}")])?;
            case.agree(&run.stdout, &format!("{size} {size}\n")).map(|()| run)
        });
        let what = format!("{change}: ten times the size, as many times");
        case.report(Row::cost(&what, &large?, &small?).target(Target::AtMost(25.0)));
    }
    Ok(())
}

fn with_settings(case: &Case, name: &str, [first, second]: [String; 2]) -> Outcome<Run> {
    case.grid(&["run", &program(name), "--set", &first, "--set", &second]).at_most(5).measure()
}

fn program(name: &str) -> String {
    format!("{}/benches/programs/{name}.grid", env!("CARGO_MANIFEST_DIR"))
}

fn seeded() -> Rng {
    Rng::with_seed(1)
}

/// Rows of random cells, each as common as its weight says.
fn picture(rng: &mut Rng, width: usize, height: usize, weights: &[(char, usize)]) -> String {
    let bag: Vec<char> = weights.iter().flat_map(|&(cell, weight)| vec![cell; weight]).collect();
    let mut text = String::new();
    for _ in 0..height {
        text.extend((0..width).map(|_| bag[rng.usize(..bag.len())]));
        text.push('\n');
    }
    text
}

/// A picture with a wall round it, and `middle` in its middle.
fn walled(picture: &str, middle: char) -> String {
    let mut rows: Vec<String> = picture.lines().map(|row| format!("#{row}#\n")).collect();
    let (width, height) = (rows[0].len() - 1, rows.len());
    rows[height / 2].replace_range(width / 2..=width / 2, &middle.to_string());
    let wall = "#".repeat(width);
    format!("{wall}\n{}{wall}\n", rows.concat())
}

/// Most random labs let the guard out at once, which would measure nothing.
fn hard_lab() -> String {
    let rng = &mut seeded();
    let labs = (0..2000).map(|_| picture(rng, LAB, LAB, &[('#', 1), ('.', 19)]));
    let mut lab = labs.max_by_key(|lab| steps_to_leave(lab.as_bytes())).expect("there are labs");
    let start = (LAB + 1) * (LAB / 2) + LAB / 2;
    lab.replace_range(start..=start, "^");
    lab
}

const LAB: usize = 130;

/// Of a guard who starts in the middle; `None` if she cannot start or never leaves.
fn steps_to_leave(lab: &[u8]) -> Option<usize> {
    let cell = |x: usize, y: usize| (x < LAB && y < LAB).then(|| lab[(LAB + 1) * y + x]);
    let (mut x, mut y, mut dx, mut dy) = (LAB / 2, LAB / 2, 0, -1);
    cell(x, y).filter(|&start| start == b'.')?;
    (0..4 * LAB * LAB).find(|_| {
        let ahead = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        match cell(ahead.0, ahead.1) {
            Some(b'#') => (dx, dy) = (-dy, dx),
            Some(_) => (x, y) = ahead,
            None => return true,
        }
        false
    })
}
