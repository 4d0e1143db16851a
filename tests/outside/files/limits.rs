//! What is too large is refused by name, at once. Each case here is quick even unoptimised.

use gridlang::{Options, Program};

use crate::support::Folder;

#[track_caller]
fn assert_over(limit: &str, program: &str, input: &str) {
    let outcome = Program::compile("big.grid", program).and_then(|p| p.run(input, &Options::new()));
    let error = outcome.expect_err(limit);
    let report = error.report(false);
    assert_eq!(error.code(), "limit", "{report}");
    assert!(error.message().contains(&format!("the {limit} limit")), "{report}");
    assert!(report.len() < 3000, "{report}");
}

/// The name, number and unit of each `limit(…)` in the source.
fn declared_limits() -> Vec<String> {
    let source = include_str!("../../../src/source/limits.rs");
    let declared = source.split("const ").filter(|it| it.contains(" limit(")).map(|declaration| {
        let [_, name, most, unit] = declaration.split('"').take(4).collect::<Vec<_>>()[..] else {
            panic!("{declaration}")
        };
        let most = most.replace("or_in_wasm(", "").replace('_', "");
        let most = most.split(',').nth(1).unwrap();
        let numbers = most.split("<<").map(|number| number.trim().parse::<u64>().unwrap());
        format!("{name}: {} {unit}", numbers.reduce(|number, shift| number << shift).unwrap())
    });
    declared.collect()
}

#[test]
fn the_manual_lists_every_limit_as_it_is() {
    let rows =
        include_str!("../../../docs/limits.md").lines().filter(|line| line.starts_with("| "));
    let mut listed: Vec<_> = (rows.skip(1).map(|row| row.split('|').map(str::trim).collect()))
        .map(|cells: Vec<_>| format!("{}: {}", cells[1], cells[2].replace(',', "")))
        .collect();
    let mut declared = declared_limits();
    listed.sort();
    declared.sort();
    assert_eq!(listed, declared, "docs/limits.md and src/source/limits.rs differ");
}

#[test]
fn a_program_cannot_be_too_deep_or_too_long() {
    let print = |value: String| format!("main {{ print({value}) }}");
    assert_over("nesting", &print(format!("{}1{}", "(".repeat(5000), ")".repeat(5000))), "");
    assert_over("chain length", &print(format!("{}1", "- ".repeat(5000))), "");
    assert_over("chain length", &print(format!("{}1", "1 + ".repeat(5000))), "");
    assert_over("chain length", &print("if false { 0 } else ".repeat(1500) + "{ 1 }"), "");
}

#[test]
fn a_type_cannot_double_line_by_line() {
    let lines = (0..60).map(|n| format!("let t{} = (t{n}, t{n})\n", n + 1));
    assert_over("type size", &format!("let t0 = 1\n{}", lines.collect::<String>()), "");
}

#[test]
fn a_file_cannot_extend_itself() {
    let folder = Folder::new();
    folder.write("a.grid", "extends \"./b.grid\"").write("b.grid", "extends \"./a.grid\"");
    assert!(folder.grid(&["a.grid"]).error().contains("extends itself"));
}

#[test]
fn endless_recursion_ends() {
    assert_over("call depth", "fn f(n: int) -> int { f(n + 1) + 1 }\nmain { print(f(0)) }", "");
}

#[test]
fn a_huge_value_is_refused_before_it_is_made() {
    assert_over("grid size", "board = filled(9_000_000, 9_000_000, 0)", "");
    assert_over("collection size", "main { print(set(0..99_999_999_999).len()) }", "");
    assert_over("collection size", "main { print(0..99_999_999_999) }", "");
    let far_cells =
        "board = plane(filled(1, 1, 1), 0)\nstart { board[(9_000_000, 9_000_000)] = 1 }";
    assert_over("grid size", far_cells, "");
    let wide_and_tall = format!("{}{}", "x".repeat(20_000), "\nx".repeat(20_000));
    assert_over("grid size", "input rows: grid\nboard = rows", &wide_and_tall);
}

#[test]
fn a_text_cannot_grow_for_ever() {
    let growing = "main { var t = \"xx\"; while true { t = t.replace(\"x\", t) } }";
    assert_over("text length", growing, "");
}

#[test]
fn a_list_that_is_only_measured_has_the_limit_too() {
    assert_over("collection size", "main { print([0 for n in 0..99_999_999_999].len()) }", "");
}

#[test]
fn run_lengths_cannot_spell_too_much() {
    assert_over("grid size", "extends \"life\"", "99999999999999o!");
    assert_over("pattern size", "extends \"life\"", "#r 23/3:T1,200000000\no!");
    assert_over("grid size", "extends \"sokoban\"", "99999999999999#|#@$.#");
    assert_over("grid size", "extends \"sokoban\"", "999(999(999(#)))|#@$.#");
}

#[test]
fn an_error_far_along_a_line_shows_a_window_of_it() {
    let commands = format!("{0}?{0}", "F".repeat(199_999));
    let error = Program::bundled("robot").unwrap().run(commands, &Options::new()).unwrap_err();
    let report = error.report(false);
    assert_eq!(super::place(&error), "input:1:200000");
    assert!(report.contains("FF?FF") && report.len() < 1000, "{report}");
}

#[test]
fn control_chars_are_shown_as_escapes() {
    let (folder, name) = (Folder::new(), if cfg!(unix) { "a\x1b[2J\x07.txt" } else { "a.txt" });
    folder.write(name, "F\x1b[31m\u{9b}\x08G");
    let report = folder.grid(&["run", "robot", name]).error().to_owned();
    assert!(!report.contains(|letter: char| letter.is_control() && letter != '\n'), "{report:?}");
    let json = folder.grid(&["run", "robot", name, "--json"]).stdout;
    assert!(serde_json::from_str::<serde_json::Value>(&json).unwrap().is_object(), "{json}");
}
