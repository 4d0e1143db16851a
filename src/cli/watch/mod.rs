//! Shows the steps of a run.

use crate::interp::Host;
use crate::ir::Program;
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result};
use crate::world::Scene;

#[derive(clap::Args, Default)]
pub(super) struct WatchOptions {
    /// Print the position after each step, on standard error
    #[arg(long)]
    pub trace: bool,
    /// Draw the steps in place
    #[arg(long)]
    pub animate: bool,
}

impl WatchOptions {
    pub fn is_on(&self) -> bool {
        self.trace || self.animate
    }

    pub fn saves_files(&self) -> bool {
        false
    }
}

pub(super) struct Watcher<'a>(&'a mut dyn Host);

impl<'a> Watcher<'a> {
    pub fn new(_: &WatchOptions, _: &Program, _: Colors, _: &'a mut dyn Host) -> Result<Self> {
        Err(Diagnostic::new(Code::Usage, "watching has not landed"))
    }

    pub fn finish(self, _: Option<&Scene>) -> Result<()> {
        Ok(())
    }
}

impl Host for Watcher<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.0.write(text)
    }
}
