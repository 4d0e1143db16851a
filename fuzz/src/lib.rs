//! What must hold whatever the bytes are. The targets use only the library's public API.

use gridlang::{Diagnostic, Options, Program};

pub fn compile(text: &str) -> Program {
    Program::compile("fuzz.grid", text).unwrap_or_else(|error| panic!("{}", error.report(false)))
}

/// A report is short, and can do nothing to a terminal.
pub fn check_report(diagnostic: &Diagnostic) {
    let report = diagnostic.report(false);
    assert!(report.len() < 20_000, "{report}");
    assert!(!report.contains(|letter: char| letter.is_control() && letter != '\n'), "{report:?}");
}

/// The output, or the message of a refusal. A `fail` is the program's way to report a finding.
pub fn run(program: &Program, input: &[u8], options: &Options) -> Result<String, String> {
    program.run(input, options).map_err(|error| {
        check_report(&error);
        assert_ne!(error.code(), "fail", "{}", error.report(false));
        error.message().to_owned()
    })
}
