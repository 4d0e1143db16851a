//! The play screen's answer to a key, and saving an animation.

#[cfg(unix)]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/outside/pictures/terminal.rs"]
pub mod terminal;

use crate::harness::{Case, Outcome, Row, Suite, Target};

pub fn run(suite: &mut Suite) {
    #[cfg(unix)]
    suite.case("screen/keys", keys::measure);
    suite.case("screen/gif", gif);
}

fn gif(case: &mut Case) -> Outcome {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || String::from_iter((0..256).map(|_| if random.bool() { 'o' } else { 'b' }));
    let rows: Vec<_> = (0..256).map(|_| row()).collect();
    case.write(
        "soup.rle",
        format!("x = 256, y = 256, rule = B3/S23:T256,256\n{}!", rows.join("$\n")),
    )?;

    let run = ["run", "life", "soup.rle", "--set", "generations=999"];
    let saved = case.grid(&[&run[..], &["--gif", "soup.gif"]].concat()).measure()?;
    case.agree(&saved.stdout, &case.grid(&run).at_most(1).measure()?.stdout)?;
    let mut decoder = gif::Decoder::new(std::fs::File::open(case.folder().join("soup.gif"))?)?;
    let frames = std::iter::from_fn(|| decoder.read_next_frame().ok()?.map(drop)).count();
    case.agree(frames, 1000)?;
    case.report(Row::time("1,000 frames of a 256 x 256 soup", &saved).target(Target::AtMost(2.0)));
    Ok(())
}

#[cfg(unix)]
mod keys {
    use std::process::Command;
    use std::time::Instant;

    use super::terminal::{RIGHT, Terminal};
    use super::*;

    const SIDE: usize = 200;
    const PRESSES: usize = 90;

    pub fn measure(case: &mut Case) -> Outcome {
        let mut random = fastrand::Rng::with_seed(1);
        // The player walks east from the middle along a clear row, so the whole view scrolls.
        let warehouse = board(|x, y| match (x, y) {
            _ if [x, y].iter().any(|at| [0, SIDE - 1].contains(at)) => '#',
            (100, 100) => '@',
            (5, 5) => '$',
            (7, 5) => '.',
            (_, 100) => ' ',
            _ => random
                .choice("#     ".chars().chain((x % 8 == 0).then_some('*')).collect::<Vec<_>>())
                .unwrap_or(' '),
        });
        time_keys(case, "sokoban", &warehouse, RIGHT)?;
        let lights = board(|_, _| if random.bool() { 'O' } else { '.' });
        time_keys(case, "lights-out", &lights, "\r")
    }

    fn board(mut cell: impl FnMut(usize, usize) -> char) -> String {
        (0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| cell(x, y))) + "\n").collect()
    }

    /// From writing a key until an emulated terminal of 200 x 50 has taken in the whole answer.
    fn time_keys(case: &mut Case, program: &str, board: &str, key: &str) -> Outcome {
        case.write("board.txt", board)?;
        let mut command = Command::new(case.binary());
        command.args(["play", program, "board.txt"]).current_dir(case.folder());
        command.env("COLORTERM", "truecolor").env_remove("NO_COLOR");
        let mut terminal = Terminal::start(command, 200, 50);
        terminal.wait_for("0 moves");
        let mut time = |moves: usize| {
            let (heading, started) = (format!(" {moves} move"), Instant::now());
            let shows = |screen: &vt100::Screen| {
                screen.rows(0, 200).take(1).any(|it| it.contains(&heading))
            };
            terminal.press(key).wait_until(&heading, shows);
            started.elapsed().as_secs_f64()
        };
        let mut seconds: Vec<_> = (1..=PRESSES).map(&mut time).collect();
        seconds.sort_by(f64::total_cmp);
        case.agree(terminal.press("q").finish().0, 0)?;
        for (name, rank) in [("median", PRESSES / 2), ("95th percentile", PRESSES * 95 / 100)] {
            let what = format!("{program} 200 x 200, {name}");
            case.report(Row::seconds(&what, seconds[rank]).target(Target::AtMost(0.016)));
        }
        Ok(())
    }
}
