//! A position as a PNG, and the steps of a run as a GIF.
//!
//! A scene is first a *sketch*, which names a sprite for each place. A `Layout` then sizes the
//! places, each sprite is drawn once, and is stamped wherever it stands. The marks that never
//! change, area lines and margins, go on top as an `Overlay`.

mod animation;
#[cfg(feature = "web")]
mod easel;
mod form;
mod layout;
mod lettering;
mod overlay;
mod palette;
mod reel;
mod sketch;
mod sprite;
mod still;
mod view;

pub(crate) use animation::Animation;
#[cfg(feature = "web")]
pub(crate) use easel::{Easel, Rectangle, Viewport};
pub(crate) use still::write_png;
