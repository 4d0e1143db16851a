//! The swatches beside the lines of `colors`.

use std::ops::Range;

use super::analysis::Analysis;
use crate::syntax::tree::{ColorEntry, DeclarationKind, Line};

impl Analysis {
    /// The bytes between each colour's quotes, and its red, green and blue.
    pub fn colors(&self) -> Vec<(Range<usize>, [u8; 3])> {
        let lines = self.declarations().flat_map(|each| match &each.kind {
            DeclarationKind::Colors(lines) => &lines[..],
            _ => &[],
        });
        let swatch = |line: &Line<_>| {
            let Line::Own(ColorEntry { color, .. }) = line else { return None };
            let [red, green, blue, _] = csscolorparser::parse(&color.value).ok()?.to_rgba8();
            let bytes = self.bytes(color.span);
            let written = self.source().text[bytes.clone()].strip_prefix('"')?.strip_suffix('"')?;
            (!written.contains('\n'))
                .then_some((bytes.start + 1..bytes.end - 1, [red, green, blue]))
        };
        lines.filter_map(swatch).collect()
    }
}

/// How a program writes this colour.
pub(crate) fn color_name([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
