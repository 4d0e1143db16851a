//! `--gif`.

use super::decoded::Picture;
use super::{BEAD, BLUE, RED, frames};
use crate::support::Folder;

/// The column of the one red cell of a board of one row, all else in which is blue.
fn bead(frame: &Picture, columns: usize) -> usize {
    let colors: Vec<_> = (0..columns).map(|x| frame.cell((columns, 1), x, 0).middle()).collect();
    assert_eq!(colors.iter().filter(|&&color| color == BLUE).count(), columns - 1);
    colors.iter().position(|&color| color == RED).unwrap()
}

#[test]
fn is_the_start_and_then_a_frame_a_step() {
    let frames = frames(BEAD, &["run", "p.grid", "-i", "o...."]);
    assert_eq!(frames.iter().map(|frame| bead(frame, 5)).collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
}

#[test]
fn every_takes_each_nth_step() {
    let frames = frames(BEAD, &["run", "p.grid", "-i", "o.......", "--every", "3"]);
    assert_eq!(frames.iter().map(|frame| bead(frame, 8)).collect::<Vec<_>>(), [0, 3, 6]);
}

#[test]
fn a_run_without_steps_is_one_frame() {
    assert_eq!(frames(BEAD, &["run", "p.grid", "-i", "..o"]).len(), 1);
}

#[test]
fn a_step_that_changes_nothing_in_sight_is_a_frame() {
    let program =
        "board = grid(\"ab\")\nvar n = 0\nmove count { n += 1 }\nmain { count(); count() }";
    let frames = frames(program, &["run", "p.grid"]);
    assert!(frames.len() == 3 && frames[0] == frames[2]);
}

#[test]
fn solve_shows_its_solution_and_not_its_search() {
    let program =
        format!("{BEAD}\nmove push key 'p' {{ require roll() }}\nwin when board[(3, 0)] == 'o'");
    let frames = frames(&program, &["solve", "p.grid", "-i", "o....."]);
    assert_eq!(frames.iter().map(|frame| bead(frame, 6)).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn the_last_frame_is_the_png() {
    let folder = Folder::new();
    folder.grid(&["run", "robot", "-i", "FFRFG", "--gif", "a.gif", "--png", "a.png"]).output();
    let frames = Picture::of_gif(&folder.path("a.gif"));
    assert!(frames.len() == 5 && frames[4] == Picture::of_png(&folder.path("a.png")));
}

#[test]
fn both_engines_give_the_same_file() {
    let runs: [&[&str]; 6] = [
        &["robot", "-i", "FFLFFFFG"],
        &["bagatelle", "--example"],
        &["glider", "-i", "1 1", "--set", "generations=6"],
        &[
            "life",
            "-i",
            "x = 3, y = 3, rule = 23/3/4\nb2o$2o$bo!",
            "--set",
            "generations=9",
            "--every",
            "2",
        ],
        &["wireworld", "--example", "--set", "ticks=5"],
        &["ant", "--set", "steps=12", "--set", "turns=LRRL"],
    ];
    for args in runs {
        let [auto, interp] = ["auto", "interp"].map(|engine| {
            let folder = Folder::new();
            folder.grid(&[&["run", "--gif", "a.gif", "--engine", engine], args].concat()).output();
            std::fs::read(folder.path("a.gif")).unwrap()
        });
        assert!(auto == interp, "the engines differ on {args:?}");
    }
}

#[test]
fn the_frames_of_a_plane_share_one_view() {
    let program = r##"
        board = plane(grid("o"), '.')
        colors { 'o' = "#ff0000" }
        rule roll along west { "o." -> ".o" }
        main { repeat 5 { roll() } }
    "##;
    let frames = frames(program, &["run", "p.grid"]);
    // Six places, and one of ground all round.
    let red = |frame: &Picture| {
        Vec::from_iter((0..8).filter(|&x| frame.cell((8, 3), x, 1).middle() == RED))
    };
    assert_eq!(frames.iter().map(red).collect::<Vec<_>>(), [[6], [5], [4], [3], [2], [1]]);
}

#[test]
fn a_plane_that_dies_out_ends_empty() {
    let program = "board = plane(grid(\".\"), '.')\nrule fade { 'o' -> '.' }
        colors { 'o' = \"#ff0000\" }\nstart { board[(50, -50)] = 'o' }\nmain { fade() }";
    let frames = frames(program, &["run", "p.grid"]);
    assert!(frames.len() == 2 && frames[0].middle() == RED && !frames[1].colors().contains(&RED));
}

#[test]
fn a_plane_that_grows_vast_keeps_its_first_cell_in_sight() {
    let program = r##"
        board = plane(grid("o"), '.')
        move leap { board[(1_000_000_000_000, 0)] = 'o' }
        main { leap() }
    "##;
    let frames = frames(program, &["run", "p.grid"]);
    let ground = frames[0].middle();
    let live = |frame: &Picture| frame.pixels.iter().filter(|&&pixel| pixel != ground).count();
    assert!(frames[0].width <= 1024);
    assert_eq!(frames.iter().map(live).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn stops_at_the_most_frames_with_a_note_while_the_run_goes_on() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("track", format!("o{}", ".".repeat(1010)));
    let outcome = folder.grid(&["run", "p.grid", "track", "--gif", "a.gif"]);
    assert_eq!(outcome.output(), "1010\n");
    assert!(outcome.stderr.contains("ends early, at step 999: 1,000 frames"), "{}", outcome.stderr);
    let frames = Picture::of_gif(&folder.path("a.gif"));
    assert_eq!((frames.len(), frames[999].places_of(RED)), (1000, vec![(999, 0)]));

    folder.write("track", format!("o{}", ".".repeat(999)));
    assert_eq!(folder.grid(&["run", "p.grid", "track", "--gif", "a.gif"]).stderr, "");
}

#[test]
fn a_run_is_at_full_speed_after_the_last_frame() {
    // Only a run that is no longer watched can skip the rounds of a cycle.
    let program = r#"
        board = torus(filled(300, 1, '.'))
        piece bead at (0, 0)
        rule roll { bead -> { bead.pos += east } }
        main { repeat 3_000_000_000_007 { roll() }; print(bead.pos.x) }
    "#;
    let outcome = Folder::new().write("p.grid", program).grid(&["run", "p.grid", "--gif", "a.gif"]);
    assert_eq!(outcome.output(), "7\n");
}

#[test]
fn keeps_the_colours_of_cells_when_there_are_more_than_a_gif_holds() {
    let program = r##"
        board = grid([[25 * y + x for x in 0..25] for y in 0..12])
        colors { 1 = "#ff0000" }
    "##;
    assert!(frames(program, &["run", "p.grid"])[0].cell((25, 12), 1, 0).colors().contains(&RED));
}
