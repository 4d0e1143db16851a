//! The matcher's own shortcuts: that they are taken, and change nothing but the work.

use fastrand::Rng;

use crate::api;
use crate::vm::{Given, Probe, Settings};

/// Asserts that both engines print the same. Gives the work with shortcuts, and without.
fn work_of(source: &str) -> [u64; 2] {
    let program = api::compiled(source);
    let [fast, plain] = [true, false].map(|fast_paths| {
        let mut output = String::new();
        let settings = Settings { fast_paths, ..Settings::default() };
        let mut machine = api::machine(&program, settings, &mut output);
        api::run(&mut machine, &Given::default()).unwrap();
        let work = machine.work();
        (output, work)
    });
    assert_eq!(fast.0, plain.0, "{source}");
    [fast.1, plain.1]
}

/// Water that runs down through cups, each of which leaves places where the last arm fails.
fn cups(seed: u64, count: usize, main: &str) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut rows = vec!["....|....".to_owned()];
    for _ in 0..count {
        let (left, width) = (rng.usize(1..4), rng.usize(2..4));
        let cup = |inside: &str| {
            format!("{:.<9}", format!("{}#{}#", ".".repeat(left), inside.repeat(width)))
        };
        rows.extend([".".repeat(9), cup("."), cup("."), cup("#")]);
    }
    format!(
        r##"board = grid({:?})
        var solid = '~'
        fn is_held(p: point) -> bool {{ board[p + south] == '#' or board[p + south] == solid }}
        rule flow {{
            "|." along south -> "||"
            "|." along [west, east] if is_held(here) -> "||"
            ['#', pool: '|'+, '#'] if all(is_held(here + (i, 0)) for i in 1..=len(pool)) -> [_, '~'+, _]
        }}
        main {{ {main}; print(board) }}"##,
        rows.join("\n")
    )
}

#[test]
fn the_work_of_a_front_grows_with_its_way_and_not_with_its_square() {
    let [short, long] = [30, 120].map(|count| work_of(&cups(1, count, "print(settle flow())")));
    assert!(long[0] < 6 * short[0] && long[1] > 10 * short[1], "{short:?} {long:?}");
}

#[test]
fn places_wake_when_what_they_read_changes() {
    for seed in 0..8 {
        let main = "solid = 'x'; repeat 90 { print(flow()) }; solid = '~'
            print(suppose { settle flow(); board })
            for y in 3..20 { board[(random(0..9), y)] = '#'; print(flow()) }
            print(settle flow())";
        work_of(&cups(seed, 6, main));
    }
}

#[test]
fn the_rule_of_a_lone_piece_needs_no_list_of_matches() {
    let program = api::compiled(
        r#"board = grid("..OO.O...#")
        piece robot at (0, 0)
        rule push(d: point) along d {
            [robot, '.'] -> [_, robot]
            [robot, row: 'O'+, '.'] -> [_, '.', row] then { robot.pos += d }
        }
        main { print(count(i for i in 0..50 if push(east)), view()) }"#,
    );
    for fast_paths in [true, false] {
        let (settings, mut output) =
            (Settings { fast_paths, ..Settings::default() }, String::new());
        let mut machine = api::machine(&program, settings, &mut output);
        api::run(&mut machine, &Given::default()).unwrap();
        let has_scanned = !machine.matcher.stack[0].listed.shape.elements.is_empty();
        assert_eq!(has_scanned, !fast_paths);
        drop(machine);
        assert_eq!(output, "5 .....rOOO#\n");
    }
}
