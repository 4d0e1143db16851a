//! An error in the input points into the input, and one while running shows how it came about.

use crate::support::{Folder, grid, run};

fn bagatelle(rows: &str, throws: &str) -> String {
    let table = format!("|                    |\n{rows}\n----------------------\n\n{throws}\n");
    Folder::new()
        .write("table.txt", table)
        .grid(&["run", "bagatelle", "table.txt"])
        .error()
        .to_owned()
}

#[test]
fn in_the_input() {
    let reports = [
        grid(&["run", "robot", "-i", "FFXG"]).error().to_owned(),
        grid(&["run", "glider", "-i", "8 0"]).error().to_owned(),
        bagatelle("|                    |", "3 20"),
        bagatelle("|       |", "12"),
        bagatelle("|   \\/               |", "3"),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn while_running() {
    let programs = [
        "board = filled(3, 2, 0)\nfn peek(p: point) -> int { board[p] }\nfn scan() -> int { peek((3, 1)) }\nmain { print(scan()) }",
        "board = filled(3, 2, 10)\nmain { board[(1, 1)] = 200; fail \"too hot\" at (1, 1) }",
        "board = grid(\"ab\")\nrule spill { ['b', void] -> [_, 'b'] }\nmain { spill() }",
        "board = torus(grid(\"o..\"))\nrule roll { \"o.\" -> \".o\" }\nmain { settle roll() }",
        "board = plane(grid(\"o\"), '.')\nrule grow { '.' -> 'o' }\nmain { grow() }",
        "piece cat\nmain { print(cat.pos) }",
        "piece cat at (0, 0)\nmain { let c = cat; remove(c); c.forward() }",
        "let ages = [\"ant\": 1]\nmain { print(ages[\"bee\"]) }",
        "fn down(n: int) -> int { down(n + 1) }\nmain { print(down(0)) }",
        "var n = 0\nmove up key 'u' { n += 1 }\nmove add(k in 1..4) { n += k }\nmain { play(\"u add(2) x\") }",
    ];
    insta::assert_snapshot!(programs.map(|program| run(program, "").error().to_owned()).join("\n"));
}
