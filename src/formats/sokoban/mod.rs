//! Sokoban collections. Each format finds its levels' rows, and [`level`] makes grids of them.

mod level;
mod slc;
#[cfg(test)]
mod tests;
mod xsb;

use self::level::Levels;
use super::document::Document;
use crate::source::{Code, Diagnostic, Result};
use crate::world::{Grid, Text};

pub(crate) fn read_sokoban(text: &Text) -> Result<Vec<Grid>> {
    let file = Document(text);
    let mut levels = Levels::new(file);
    match slc::is_xml(file.whole()) {
        true => slc::read(file, &mut levels)?,
        false => xsb::read(file.whole(), &mut levels)?,
    }
    if levels.grids.is_empty() {
        return Err(Diagnostic::new(Code::Input, "there is no Sokoban level in the input")
            .with_help("draw one with `#` for walls, `@` the player, `$` crates and `.` goals"));
    }
    Ok(levels.grids)
}
