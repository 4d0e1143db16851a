//! Sokoban collections. Each format finds its levels' rows, and [`level`] makes grids of them.

mod level;
mod slc;
mod xsb;

use self::level::Levels;
use super::document::Document;
use crate::source::{Code, Diagnostic, Result};
use crate::world::{Grid, Text};

/// A faulty level keeps its place and its fault. Only a file without a sound level is refused.
pub(crate) fn read_sokoban(text: &Text) -> Result<Vec<Grid>> {
    let file = Document(text);
    let mut levels = Levels::new(file);
    match slc::is_xml(file.whole()) {
        true => slc::read(file, &mut levels)?,
        false => xsb::read(file.whole(), &mut levels)?,
    }
    let Some(first) = levels.grids.first() else {
        return Err(Diagnostic::new(Code::Input, "there is no Sokoban level in the input")
            .with_help("draw one with `#` for walls, `@` the player, `$` crates and `.` goals"));
    };
    if levels.grids.iter().all(|level| level.sound().is_err()) {
        first.sound()?;
    }
    Ok(levels.grids)
}
