//! Random programs for the walker and the router, each compared with the interpreter.

use fastrand::Rng;

use crate::api;
use crate::vm::{Given, Settings};

/// Asserts that both engines give the same output, error and final position, and that `kernel` ran.
/// Gives whether the run ended well.
fn compare(source: &str, kernel: &str) -> bool {
    let program = api::compiled(source);
    let [(fast, explanation), (plain, _)] = [true, false].map(|fast_paths| {
        let mut output = String::new();
        let settings = Settings { fast_paths, ..Settings::default() };
        let mut machine = api::machine(&program, settings, &mut output);
        let outcome = api::run(&mut machine, &Given::default())
            .map(drop)
            .map_err(|error| error.report(false));
        let (end, explanation) =
            (outcome.map(|()| machine.position().clone()), api::explain(&machine));
        ((output, end), explanation)
    });
    assert_eq!(fast, plain, "{source}");
    assert!(explanation.iter().any(|line| line == kernel), "{explanation:?} for\n{source}");
    fast.1.is_ok()
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// A 7 x 5 board of `.`, `#`, `o` and holes, a piece of another kind, and a `var`.
fn scenery(rng: &mut Rng) -> String {
    let row = |rng: &mut Rng| {
        (0..7).map(|_| pick(rng, &[".", ".", ".", ".", "#", "o", "o", "x"])).collect()
    };
    let rows: Vec<String> = (0..4).map(|_| row(rng)).collect();
    let grid = format!("grid(\".......\\n{}\")", rows.join("\\n"));
    let board =
        pick(rng, &["G", "G.holes('x')", "torus(G)", "torus(G.holes('x'))"]).replace('G', &grid);
    format!("board = {board}\npiece post at (3, 2)\nvar wind = 1\n")
}

/// Something between two drives that a table has to notice.
fn disturbance(rng: &mut Rng, drive: &str) -> String {
    let (x, y) = (rng.usize(..7), rng.usize(..5));
    let write = format!(
        "if ({x}, {y}) in board {{ board[({x}, {y})] = '{}' }}",
        pick(rng, &["#", ".", "o"])
    );
    match rng.usize(..7) {
        0 => format!("post.pos = ({x}, {y})"),
        1 => "wind = -wind".into(),
        2 => "board = flipped(flipped(board))".into(),
        3 | 4 => format!("suppose {{ {write}; {drive} }}"),
        _ => write,
    }
}

fn main_of(rng: &mut Rng, mut drive: impl FnMut(&mut Rng) -> String) -> String {
    let mut step = |_| {
        let (first, supposed) = (drive(rng), drive(rng));
        format!("{first}\n{}\n", disturbance(rng, &supposed))
    };
    format!("main {{\n{}}}", (0..5).map(&mut step).collect::<String>())
}

const MOVES: [&str; 9] = [
    "bot.forward()",
    "bot.turn(right)",
    "bot.turn(wind)",
    "require board[bot.pos + bot.dir] == '.'; bot.forward()",
    "bot.forward(); require bot.pos in board and bot.pos != post.pos",
    "bot.load = (bot.load + 1) % 3; bot.turn(bot.load)",
    "require hop()",
    "bot.turn(board.count('o'))",
    "if bot.pos == (6, 4) { fail \"a pit\" at bot.pos }; bot.turn(back)",
];

#[test]
fn playing() {
    let mut ended_well = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut source = scenery(rng) + "piece bot { load = 0 } at (1, 0) facing east\n";
        source += "rule hop { [bot, 'o' | '.'] along bot.dir -> [_, bot] }\n";
        for key in ['a', 'b', 'c'] {
            source += &format!("move move_{key} key '{key}' {{ {} }}\n", pick(rng, &MOVES));
        }
        source += pick(
            rng,
            &["lose when bot.pos not in board\n", "lose when manhattan(bot.pos, (0, 0)) > 20\n"],
        );
        source += pick(rng, &["", "win when board[bot.pos] == 'o' and bot.load == 2\n"]);
        source += &main_of(rng, |rng| {
            let length = if rng.usize(..12) == 0 { 1500 } else { rng.usize(..30) };
            let mut keys: String =
                (0..length).map(|_| pick(rng, &["a", "b", "c", "a", "B", "c", " "])).collect();
            keys += if rng.usize(..60) == 0 { "z" } else { "" };
            format!("bot.pos = (1, 0); print(play(\"{keys}\"), bot, bot.load, won, lost)")
        });
        ended_well += usize::from(compare(&source, "play: walker"));
    }
    assert!((25..60).contains(&ended_well), "{ended_well} runs ended well");
}

/// Arms that look at no other ball.
const ARMS: [&str; 10] = [
    "ball on '.' -> { ball.pos += south }",
    "ball on '.' -> { ball.forward() }",
    "ball on 'o' -> { ball.pos += (wind, 1) }",
    "[ball, '#'] along ball.dir -> { ball.turn(right) }",
    "[ball, '#'] along south -> { ball.pos += east }",
    "ball on _ if ball.load < 3 and board[here + west] == 'o' -> { ball.load += 1 }",
    "ball on _ if here == post.pos -> { ball.pos += southwest }",
    "ball on _ if around('#') == 1 -> { ball.pos += southeast }",
    "['#', ball on '#'] -> { fail \"stuck\" at here }",
    "ball on '#' if ball.pos.x % 2 == 0 -> { remove(ball) }",
];

fn rule_of(rng: &mut Rng, arms: &[&str]) -> String {
    let arms: Vec<_> = (0..rng.usize(1..6)).map(|_| pick(rng, arms)).collect();
    format!("rule step {{\n{}\nball on '.' -> {{ ball.pos += south }}\n}}\n", arms.join("\n"))
}

#[test]
fn rounds_of_one_piece() {
    let arms = [&ARMS[..9], &["[ball, empty '.'] along [east, south] -> [_, ball]"]].concat();
    let mut ended_well = 0;
    for seed in 0..80 {
        let rng = &mut Rng::with_seed(seed);
        let mut source =
            scenery(rng) + "piece ball { load = 0 } at (1, 0)\n" + &rule_of(rng, &arms);
        source += &main_of(rng, |rng| {
            let rounds = pick(
                rng,
                &[
                    "print(loops step())",
                    "print(loops step())",
                    "repeat 13 { step() }",
                    "repeat 1_000_000_007 { step() }",
                    "print(suppose { loops step() } or settle step() > 2)",
                ],
            );
            format!("ball.pos = ({}, 0); {rounds}; print(ball, ball.load)", rng.usize(..7))
        });
        ended_well += usize::from(compare(&source, "step: walker"));
    }
    assert!((35..80).contains(&ended_well), "{ended_well} runs ended well");
}

#[test]
fn rounds_of_many_pieces() {
    let mut ended_well = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut source = scenery(rng) + "piece ball { load = 0 }\n" + &rule_of(rng, &ARMS);
        source += "score { ball on 'o' -> ball.pos.x; [ball, '#'] along orthogonal -> 100; ball -> ball.load - 1 }\n";
        source += &main_of(rng, |rng| {
            let (count, dir) = (rng.usize(2..40), pick(rng, &["east", "south"]));
            let rounds = pick(rng, &["settle", "settle", "loops"]);
            let spawns =
                format!("for i in 0..{count} {{ spawn ball at (i * i % 7, 0) facing {dir} }}");
            format!("{spawns}; print({rounds} step(), score, every ball)")
        });
        ended_well += usize::from(compare(&source, "step: router"));
    }
    assert!((8..40).contains(&ended_well), "{ended_well} runs ended well");
}

#[test]
fn a_piece_with_endless_states_is_handed_back() {
    let source = "piece bot { steps = 0 } at (0, 0)
        rule tick { bot if bot.steps < 20_000 -> { bot.steps += 1 } }
        main { print(settle tick(), bot.steps) }";
    assert!(compare(source, "tick: walker"));
}
