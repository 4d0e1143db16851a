//! Life and Sokoban files through the bundled programs. Their many spellings are tested beside the
//! readers.

use gridlang::{Options, Program};

use super::place;

fn life(file: &str, generations: u32, output: &str) -> String {
    let options = Options::new().set("generations", generations).set("output", output);
    Program::bundled("life").unwrap().run(file, &options).unwrap()
}

#[test]
fn a_glider_comes_round_its_torus() {
    let written = "x = 8, y = 8, rule = B3/S23:T8,8\n3$4bo$5bo$3b3o!\n";
    assert_eq!(life("x = 3, y = 3, rule = 23/3:T8,8\nbo$2bo$3o!", 32, "rle"), written);
    assert_eq!(life(written, 0, "rle"), written);
}

#[test]
fn a_box_has_hard_edges() {
    assert_eq!(life("x = 3, y = 1, rule = B3/S23:P3,1\n3o!", 1, "population"), "1\n");
}

#[test]
fn a_generations_rule_ages_its_cells() {
    let written = "x = 2, y = 3, rule = /2/3\n2A$2B$2A!\n";
    assert_eq!(life("x = 2, y = 1, rule = B2/S/C3\n2o!", 1, "rle"), written);
}

#[test]
fn a_macrocell_file_runs() {
    let r_pentomino = "[M2]\n#R B3/S23\n.**$**$.*$\n4 0 0 0 1\n";
    assert_eq!(life(r_pentomino, 1103, "population"), "116\n");
}

#[test]
fn an_error_points_into_the_file() {
    for (program, file, at) in [
        ("life", "\n#C two\nx = 1, y = 1, rule = WireWorld\no!", "3:22"),
        ("life", "x = 1, y = 1, rule = B3/S23:K9*,9\no!", "1:28"),
        ("life", "bo$2bo$\n3o?!", "2:3"),
        ("sokoban", "#####\n#@$.#\n#####\n\n######\n#@$.@#\n######", "6:5"),
        ("sokoban", "<Level>\n<L>####</L>\n<L>#@x#</L>\n</Level>", "3:6"),
    ] {
        let error = Program::bundled(program).unwrap().run(file, &Options::new()).unwrap_err();
        assert_eq!(place(&error), format!("input:{at}"), "{file}");
    }
}

#[test]
fn a_program_can_point_at_a_cell_of_a_level() {
    let source = "input file: text\nboard = read_sokoban(file)[0]\n\
                  main { fail \"a crate\" at board.locate('$') }";
    let program = Program::compile("point.grid", source).unwrap();
    let error = program.run("\nTitle\n ####\n#@-b.#\n ####", &Options::new()).unwrap_err();
    assert_eq!(place(&error), "input:4:4");
}
