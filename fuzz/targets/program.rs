//! The parser and the checker.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    gridlang::check("fuzz.grid", text).iter().for_each(gridlang_fuzz::check_report);
});
