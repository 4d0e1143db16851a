//! Life and Sokoban files through the bundled programs. The many spellings of a Life pattern are
//! tested beside its readers.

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
        ("sokoban", "Title\n\n\n\n######\n#@$.@#\n######", "6:5"),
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

/// The pattern and its rule, as they were read.
fn as_rle(file: &str) -> String {
    life(file, 0, "rle").trim_end().to_owned()
}

fn refusal(file: &str) -> String {
    let error = Program::bundled("life").unwrap().run(file, &Options::new()).expect_err(file);
    format!("{} {}", place(&error), error.message())
}

#[test]
fn only_what_names_a_rule_changes_it() {
    for (file, rule) in [
        ("x = 2, y = 1, rules = B36/S23\n2o!", "B36/S23"),
        ("x = 2, y = 1, RuleString = 23/36\n2o!", "B36/S23"),
        ("!Rule: B36/S23 (HighLife)\nOO", "B36/S23"),
        ("#C Rule: B36/S23\nx = 2, y = 1\n2o!", "B3/S23"),
        ("#C Rule: never push a block\n# rule = 23/36\n2o!", "B3/S23"),
        ("#C rule = B36/S23\nOO", "B3/S23"),
        ("[M2]\n#C Rule: B36/S23\n#R B2/S\n**$\n4 1 0 0 0", "B2/S"),
    ] {
        assert_eq!(as_rle(file), format!("x = 2, y = 1, rule = {rule}\n2o!"), "{file}");
    }
    assert!(refusal("x = 2, y = 1, rlue = B36/S23\n2o!").contains("found `rlue`"));
}

#[test]
fn plaintext_may_be_indented_by_tabs() {
    for file in ["\t.O\n\tO.", "\t!Name: two\n\t\t.O\n\t\tO", "  \t O\n  \tO", "\t.#\n\t#."] {
        assert_eq!(as_rle(file), "x = 2, y = 2, rule = B3/S23\nbo$o!", "{file}");
    }
    assert!(refusal("        .O\n\tO.").starts_with("input:2:1 "));
}

#[test]
fn a_timeline_gives_its_last_frame() {
    let two = "[M2]\n#FRAMES 3 0 2^0\n***$\n4 1 0 0 0\n#FRAME 0 2\n*$*$*$\n4 3 0 0 0\n";
    for (last, pattern) in [(4, "x = 1, y = 3"), (2, "x = 3, y = 1"), (0, "x = 0, y = 0")] {
        assert!(as_rle(&format!("{two}#FRAME 1 4\n#FRAME 2 {last}")).starts_with(pattern));
    }
    for cut_short in [two.to_owned(), format!("{two}#FRAME 1 5")] {
        assert!(refusal(&cut_short).contains("its last frame has no square"));
    }
}

#[test]
fn an_mcell_file_gives_its_rule_its_board_and_its_cells() {
    for (lines, rle) in [
        (
            "#GAME Life\n#RULE 23/36\n#D 2 cells\n#L .A$\n#L A",
            "x = 2, y = 2, rule = B36/S23\nbo$o!",
        ),
        ("#L A$\nA.1\n#L 0A\n\nRegards", "x = 12, y = 2, rule = B3/S23\no$ob10o!"),
        ("#CCOLORS 9\n#L C2.A", "x = 4, y = 1, rule = B3/S23\no2bo!"),
        ("#GAME Generations\n#RULE /2/30\n#L 2B2$aA", "x = 2, y = 3, rule = /2/30\n2B2$pA!"),
        ("#RULE 23/3\n#BOARD 7x4\n#WRAP 1\n#L 3A", "x = 7, y = 4, rule = B3/S23:T7,4\n2$2b3o!"),
        ("#BOARD 4x3\n#WRAP 0\n#RULE 23/03\n#L A", "x = 4, y = 3, rule = B03/S23:P4,3\n$2bo!"),
    ] {
        assert_eq!(as_rle(&format!("#MCell 4.20\n{lines}")), rle);
    }
    for (lines, cause) in [
        ("#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", "input:2:7 the MCell game `Cyclic CA` is not"),
        ("#GAME Rules table\n#GOLLY WireWorld\n#L A", "input:3:8 the rule `WireWorld` is not"),
        ("#BOARD 9\n#L A", "input:2:8 expected a size"),
        ("#BOARD 2x2\n#L 3A", "does not fit the 2 x 2 board"),
        ("#BOARD 9x9\n#L 9999999999999$A", "does not fit the 9 x 9 board"),
        ("#BOARD 9x9\n#L 99999999999999999999$A", "pattern reach limit"),
        ("#GAME Generations\n#RULE /2/3\n#L AC", "input:4:5 a cell has state 3"),
        ("#L A?", "input:2:5 expected a run of cells"),
        ("#L A$12", "ends in the middle of a run"),
    ] {
        let refusal = refusal(&format!("#MCell 4.20\n{lines}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_output_is_named_in_either_case_and_no_other_word_will_do() {
    assert_eq!(life("2o$2o!", 1, "RLE"), "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
    let outcome =
        Program::bundled("life").unwrap().run("o!", &Options::new().set("output", "cells"));
    assert!(outcome.unwrap_err().message().contains("found `cells`"));
}
