//! Decoding, typed input and `--set`. The first byte chooses the types.

#![no_main]

use std::sync::LazyLock;

use gridlang::{Options, Program};
use gridlang_fuzz::{compile, run};

const DECLARATIONS: [&str; 16] = [
    "input a: int; input b: [int]",
    "input a: [int in 0..20]; input b: line",
    "input a: int in -5..=5; input b: [(char, int, word)]",
    "input a: [line]; input b: text",
    "input a: line; input b: text of \"FLé🙂\"",
    "input a: grid; input b: grid",
    "input a: grid of \"#.\"; input b: grid of \"#. 🙂\"",
    "input a: grid[int]; input b: grid[int]",
    "input b: int = 5; input a: text of \"urdl\"",
    "input a: [(int, int)]; input b: int = 0",
    "param a = [(1, 'x')]; input b: int = 0",
    "param a = ['x': (to: north, names: [\"\"])]; input b: int = 0",
    "param a = set([1]); input b: int = 0",
    "param a = grid(\"x\"); input b: int = 0",
    "param a = filled(1, 1, 0); input b: int = 0",
    "param a = (true, \"\", 'x'); input b: int = 0",
];

/// Nothing is printed but `b`, since a few bytes can set `a` to a range that is too long to show.
static PROGRAMS: LazyLock<[Program; 16]> =
    LazyLock::new(|| DECLARATIONS.map(|each| compile(&format!("{each}\nmain {{ print(b) }}"))));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let program = &PROGRAMS[usize::from(choice) % PROGRAMS.len()];
    let outcome = run(program, input, &Options::new());
    let Ok(text) = str::from_utf8(input) else { return };
    run(program, b"", &Options::new().set("a", text)).ok();
    if !text.contains(['\r', '\u{feff}']) {
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(run(program, from_windows.as_bytes(), &Options::new()), outcome);
    }
});
