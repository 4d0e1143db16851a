//! `grid play`.

use crate::interp::{Given, Settings};
use crate::ir::Program;
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result};

pub(super) fn require_terminal() -> Result<()> {
    Err(Diagnostic::new(Code::Usage, "the play screen has not landed"))
}

pub(super) fn play(_: &Program, _: &Settings, _: &Given, _: Colors) -> Result<String> {
    require_terminal().map(|()| String::new())
}
