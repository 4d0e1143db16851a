//! `read_life` in every format, and `write_rle`, whose text must read back the same.

#![no_main]

use std::sync::LazyLock;

use gridlang::{Options, Program};
use gridlang_fuzz::{compile, run};

const ROUND_TRIP: &str = r#"
input file: text

main {
    let first = read_life(file)
    let live = first.cells.count(1..256)
    if first.cells.width() < 500 and first.cells.height() < 500 {
        let written = write_rle(first.cells, first.rule)
        let second = read_life(written)
        if second.cells.count(1..256) != live or write_rle(second.cells, second.rule) != written {
            fail "this reads back as something else: {written}"
        }
    }
}
"#;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile(ROUND_TRIP));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(&PROGRAM, bytes, &Options::new()).ok();
});
