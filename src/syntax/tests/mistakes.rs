//! Each snapshot shows mistakes beside the messages that they get.

use std::fmt::Write;

use super::parsed;

fn report(programs: &[&str]) -> String {
    let mut report = String::new();
    for program in programs {
        let error = parsed(program).err().unwrap_or_else(|| panic!("this parses: {program}"));
        let span = error.span().unwrap().bytes();
        let mut start = 0;
        for line in program.split('\n') {
            writeln!(report, "| {line}").unwrap();
            if (start..=start + line.len()).contains(&span.start) {
                let indent = " ".repeat(program[start..span.start].chars().count());
                let marks = "^".repeat(program[span.clone()].chars().count());
                writeln!(report, "  {indent}{marks} {}", error.message()).unwrap();
            }
            start += line.len() + 1;
        }
        let help = error.help().unwrap_or_else(|| panic!("no fix is offered: {program}"));
        writeln!(report, "  help: {help}\n").unwrap();
    }
    report
}

#[test]
fn from_python() {
    let report = report(&[
        "# counts the walls\nmain { }",
        "def double(n):\n    return 2 * n",
        "import math",
        "width = 10",
        "print(\"hello\")",
        "main {\n    if x > 1:\n        print(x)\n}",
        "main {\n    if a { } elif b { }\n}",
        "main {\n    if a { }\n    elif (b) { }\n}",
        "main { print(board[x, y]) }",
        "main { print(xs[1:3]) }",
        "main { print('hello') }",
        "main { print(f\"row {y}\") }",
        "main { print \"hello\" }",
        "main { print(x, end=\"\") }",
        "main { for i, x in enumerate(xs) { } }",
        "main { a, b = b, a }",
        "main { assert x > 0 }",
        "let half = 0.5",
        "let big = 2 ** 10",
        "let sign = 1 if x > 0 else -1",
        "let inside = 0 <= x < 8",
        "let points = {'a': 1}",
        "let seen = {1, 2}",
        "let same = a is b",
        "let best = max(xs, lambda x: -x)",
        "let most = max((x for x in xs), 0)",
        "let one = (1,)",
        "let sum = 1 + \\\n    2",
        "fn double(n) { 2 * n }",
        "main {\n    for i in range(8):\n        print(i)\n}",
        "main {\n    if a { }\n    else:\n        print(1)\n}",
        "let row = [1 if c == '#' else 0 for c in line]",
        "let backwards = xs[::-1]",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn from_c_and_its_kin() {
    let report = report(&[
        "#include <stdio.h>",
        "/* the board */",
        "int main() { }",
        "main() { }",
        "const size = 8",
        "win when a && b",
        "win when a || b",
        "lose when !alive",
        "main { n++ }",
        "main {\n    n--\n    print(n)\n}",
        "main { n /= 2 }",
        "main { int n = 0; }",
        "main { let mut n = 0 }",
        "main { var n; }",
        "main { n := 0 }",
        "main { for (int i = 0; i < 8; i++) { } }",
        "main { if (n = 1) { } }",
        "main { if (n == 1) print(n) }",
        "main { switch (n) { } }",
        "main { match n { 1 => 2 } }",
        "let sign = n > 0 ? 1 : -1",
        "let same = a === b",
        "let mask = 0xff",
        "let low = n & 1",
        "let rest = xs[1..=]",
        "let digits = 0...9",
        "fn double(n: int): int { 2 * n }",
        "main {\n    let all = a\n        and b\n}",
        "main { do { n += 1 } while (n < 8) }",
        "main { while (n > 0) n -= 1 }",
        "main { for (x in xs) { } }",
        "main { for x of xs { } }",
        "let cells: int[] = []",
        "let cells: Vec<int> = []",
        "fn double(int n) { }",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn from_puzzlescript() {
    let report = report(&[
        "title Block Pusher",
        "========\nOBJECTS\n========",
        "[ > player | crate ] -> [ > player | > crate ]",
        "rule push { [ > player | crate ] -> [ > player | > crate ] }",
        "rule swap { [ player | crate ] -> [ crate | player ] }",
        "rule walk { [ player | ] -> [ | player ] }",
        "rule walk { [ player, no wall ] -> [ _, player ] }",
        "rule eat { [ player, gem ] -> [ _, no gem ] }",
        "rule see { [ eye, ..., player ] -> { } }",
        "rule win { late [ crate ] -> { } }",
        "rule score { [ crate target ] -> { } }",
        "'a' -> 'b'",
        "win when all crate on target",
        "legend { @ = player }",
        "legend { '*' = crate and target }",
        "rule fall { down [ crate, _ ] -> [ _, crate ] }",
        "rule fall { [ crate, _ ] -> [ _, crate ] again }",
        "board =\n#####\n#.@.#",
        "(a comment)\nmain { }",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn brackets_and_quotes() {
    let report = report(&[
        "main {\n    print(max(1, 2)\n    print(3)\n}",
        "main {\n    if a {\n        print(1)\n    print(2)\n}",
        "rule fall {\n    'a' -> 'b'\n\nmain { fall() }",
        "main { print([1, 2) }",
        "main { print(1) }\n}",
        "let xs = [1, 2,",
        "main { print(\"hello) }",
        "main { print(\"{\") }",
        "main { print(\"}\") }",
        "main { print(\"{} cells\") }",
        "test \"{\" -> \"oops",
        "input table: grid of \"/\\\"",
        "let mirror = '\\'",
        "let tick = '''",
        "let none = ''",
        "let wall = '#",
        "let path = \"a\\d\"",
        "let odd = '\\u{d800}'",
        "puzzle “Maze”",
        "let wall = ‘#’",
        "rule r { 'a' → 'b' }",
        "let a\u{200b} = 1",
        "board = grid(\"\"\"\n    #.#\n    #.#\"\"\")",
        "board = grid(\"\"\"#.#\n    \"\"\")",
        "board = grid(\"\"\"\n  #.#\n    \"\"\")",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn slips() {
    let report = report(&[
        "rul fall { }",
        "Puzzle \"Maze\"",
        "win wehn score == 0",
        "win if score == 0",
        "rule r { 'a' alnog east -> 'b' }",
        "rule r { [player, emtpy floor] -> [_, player] }",
        "main { whiel a { } }",
        "main { setle fall() }",
        "main { if a { } esle { } }",
        "main { settle fall }",
        "main { spawn ball }",
        "main { print(every crate.len()) }",
        "main { print(1 2) }",
        "main { print(1) print(2) }",
        "main { let x = }",
        "main {\n    fn helper() { }\n}",
        "main { if c == 'a' | 'b' { } }",
        "let find = 1",
        "let big = 9223372036854775808",
        "let odd = a == not b",
        "rule r { 'a' => 'b' }",
        "rule r { 'a' 'b' }",
        "rule r { [\"a\", \"b\"] -> \"ba\" }",
        "rule r { \"\" -> { } }",
        "rule r(d in orthogonal) { }",
        "move walk(d: point) { }",
        "move go key \"F\" { }",
        "piece robot facing north",
        "legend { \"@\" = player }",
        "legend { '@' -> player }",
        "colors { '#' = gray }",
        "puzzle Maze",
        "puzzle \"Level {n}\"",
        "input table",
        "input name: string",
        "input rows: [[int]]",
        "input moves: text in \"LR\"",
        "test \"1\" \"2\"",
        "test \"1\" -> 2",
        "rule r { 'a' -> 'b' if around('a') > 1 }",
        "rule r { ['a', 'b'] -> ['b', 'a'] along south }",
        "rule r { [#, .] -> [., #] }",
        "rule r { 'a' -> }",
        "rule { 'a' -> 'b' }",
        "score = 10",
        "board { }",
        "fn f -> int { 1 }",
        "let my-name = 1",
        "main { print(1 + ) }",
        "win when a and",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn in_arms_and_legends() {
    let report = report(&[
        "rule r { [player, not crate | not rock] -> [_, player] }",
        "rule r { [player, '.' and not crate] -> [_, player] }",
        "rule r { [player, not crate on '.'] -> [_, player] }",
        "rule r { [player, not empty _] -> [_, player] }",
        "rule r { [player, spawn crate] -> [_, _] }",
        "rule r { [player, _] -> [_, spawn '#'] }",
        "rule r { [player, _+] -> [_, spawn beam+] }",
        "rule r { [player, _] -> [_, spawn crate { heavy = true }] }",
        "rule r { 'x' -> spawn crate on '.' }",
        "legend { 'R' = block { heavy: true } }",
        "legend { 'R' = block(heavy = true) }",
        "legend { 'R' = block on '.' { heavy = true } }",
    ]);
    insta::assert_snapshot!(report);
}
