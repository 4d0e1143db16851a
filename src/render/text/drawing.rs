//! What the steps that draw one window share.

use super::Window;
use super::layers::Layers;
use super::sheet::Sheet;
use crate::render::{Colors, Theme};
use crate::world::Scene;

/// A window that is being drawn.
pub(super) struct Drawing<'a> {
    pub window: &'a Window,
    pub theme: &'a Theme,
    pub scene: &'a Scene,
    /// In reading order.
    pub places: &'a [Layers],
    pub sheet: Sheet,
}

impl Drawing<'_> {
    pub fn has_brackets(&self) -> bool {
        self.window.room.colors == Colors::Plain && self.window.room.has_brackets
    }
}
