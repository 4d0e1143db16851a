//! `read_sokoban` in every format. Whatever can be used must be a level.

#![no_main]

use std::sync::LazyLock;

use gridlang::{Options, Program};
use gridlang_fuzz::{compile, run};

const EVERY_LEVEL: &str = r##"
input file: text

main {
    for level in read_sokoban(file) {
        let has_pieces = level.count(['@', '+']) == 1 and level.count('$') <= level.count(['.', '+'])
        if not has_pieces or level.count(chars("#@+$*. ")) != level.width() * level.height() {
            fail "this is no level: {level}"
        }
    }
}
"##;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile(EVERY_LEVEL));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(&PROGRAM, bytes, &Options::new()).ok();
});
