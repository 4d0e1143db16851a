//! `grid solve --levels`.

use serde_json::{Value, json};

use crate::support::{Folder, Outcome};

/// No cheapest way takes a coin, and a move that meets a trap is taken back.
const GAME: &str = r#"input room: grid
board = room
piece hero
legend { '@' = hero on '.' }
rule step(d: point) along d {
    [hero, '.' | 'E'] -> [_, hero]
    [hero, 'D'] -> [_, '.']
    [hero, 'c'] -> [_, '.']
    [hero, 't'] -> [_, hero]
}
rule paint { 'x' -> '.' }
start { paint() }
move go(d in orthogonal) keys "urdl" { require step(d); require board[hero.pos] != 't' }
win when board[hero.pos] == 'E'
level "Open" "@..\n..E"
level "A door" "c@DE\n.t.#"
"#;

fn levels(program: &str, options: &[&str]) -> Outcome {
    let solve = |engine| {
        let args = [&["solve", "game.grid", "--levels", "--engine", engine], options].concat();
        Folder::new().write("game.grid", program).grid(&args)
    };
    let (auto, interp) = (solve("auto"), solve("interp"));
    if !options.contains(&"--json") {
        assert_eq!((auto.status, rows(&auto)), (interp.status, rows(&interp)));
    }
    auto
}

/// Each line, with single spaces, and less the number of states, which engines differ in.
fn rows(outcome: &Outcome) -> Vec<String> {
    let row = |line: &str| {
        let mut words: Vec<_> = line.split_whitespace().collect();
        words.pop_if(|last| last.parse::<u64>().is_ok());
        words.join(" ")
    };
    outcome.stdout.lines().map(row).collect()
}

#[test]
fn each_level_has_a_row_and_idle_arms_are_listed() {
    let outcome = levels(GAME, &[]);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert_eq!(
        rows(&outcome),
        [
            "level title cost ways states",
            "1 Open 3 3",
            "2 A door 3 1",
            "",
            "no cheapest way uses these arms:",
            "game.grid:8:5 in `step`: [hero, 'c'] -> [_, '.']",
            "game.grid:9:5 in `step`: [hero, 't'] -> [_, hero]",
        ]
    );
}

#[test]
fn an_arm_counts_on_any_cheapest_way_but_not_if_it_is_taken_back() {
    let program = r#"input row: grid
        board = row
        rule left_one { "a." -> ".a" }
        rule right_one { ".b" -> "b." }
        rule look { 'a' -> 'b' }
        move l { require suppose { look() }; require left_one() }
        move r { require right_one() }
        win when board[(1, 0)] != '.'
        level "Either" "a.b""#;
    let rows = rows(&levels(program, &[]));
    assert_eq!(rows[1], "1 Either 1 2");
    assert_eq!(rows[4..], ["game.grid:5:21 in `look`: 'a' -> 'b'"]);
}

#[test]
fn a_level_without_a_solution_gives_status_3_and_the_rest_go_on() {
    let outcome = levels(&format!("{GAME}level \"Shut\" \"@#E\"\nlevel \"Last\" \"@E\""), &[]);
    assert_eq!(outcome.status, 3);
    assert_eq!(rows(&outcome)[3..5], ["3 Shut no solution 0", "4 Last 1 1"]);
}

#[test]
fn endless_ways_are_many() {
    let outcome = levels(&format!("{GAME}move wait key 'w' cost 0 {{ }}"), &[]);
    assert_eq!((outcome.status, &*rows(&outcome)[1]), (0, "1 Open 3 many"));
}

#[test]
fn a_level_that_fails_is_named_and_no_arm_is_called_unused() {
    let outcome = levels(&format!("{GAME}level \"Nobody\" \"..E\"\nlevel \"Last\" \"@E\""), &[]);
    assert!(outcome.error().contains("in level 3"), "{outcome:?}");
    assert_eq!(rows(&outcome)[3..], ["3 Nobody error -", "4 Last 1 1"]);
}

#[test]
fn the_levels_of_a_file_have_numbers_only() {
    let file = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";
    let outcome =
        Folder::new().write("two.xsb", file).grid(&["solve", "sokoban", "two.xsb", "--levels"]);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert_eq!(rows(&outcome), ["level cost ways states", "1 1 1", "2 2 1"]);
}

#[test]
fn json_has_a_record_for_each_level_and_one_for_the_arms() {
    let outcome = levels(&format!("{GAME}level \"Shut\" \"@#E\""), &["--json"]);
    let records: Vec<Value> =
        outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = |record: &Value| {
        json!(
            ["type", "number", "title", "found", "cost", "ways", "states"]
                .map(|name| &record[name])
        )
    };
    assert_eq!(fields(&records[0]), json!(["level", 1, "Open", true, 3, 3, 6]));
    assert_eq!(fields(&records[2]), json!(["level", 3, "Shut", false, null, 0, 1]));
    let coin = json!({ "rule": "step", "number": 3, "place": "game.grid:8:5", "text": "[hero, 'c'] -> [_, '.']" });
    assert_eq!((&records[3]["type"], &records[3]["arms"][0]), (&json!("unused"), &coin));
    assert_eq!((outcome.status, records.len()), (3, 4));
}

#[test]
fn it_needs_levels_and_takes_all_of_them() {
    let outcome = levels("var n = 0\nmove up { n += 1 }\nwin when n == 1", &[]);
    assert!(outcome.status == 2 && outcome.stderr.contains("no levels"), "{outcome:?}");
    assert_eq!(levels(GAME, &["--level", "1"]).status, 2);
    assert_eq!(levels(GAME, &["--trace"]).status, 2);
}
