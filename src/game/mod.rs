//! A game in progress: moves, controls, undo, hints and levels. It knows no terminal and no clock,
//! and never waits.
//!
//! A *front end*, such as the play screen, drives it in a loop: draw the [`Page`], hand over the
//! next [`Input`], and do what the [`Next`] that comes back asks. A program with moves is played as
//! a [`Game`], and any other is watched as a [`Show`]. Both start from one of its [`Levels`].

#[cfg(feature = "web")]
mod buttons;
mod catalog;
mod hand;
mod handles;
mod hints;
mod input;
mod keys;
mod levels;
mod menu;
mod page;
mod pencil;
mod player;
mod rivals;
mod show;
mod telling;
mod timeline;

pub(crate) use catalog::{Catalog, Level, choose_level, index_of};
#[cfg(feature = "web")]
pub(crate) use input::Command;
pub(crate) use input::{Button, Input, Key, Next};
pub(crate) use levels::{Bookmark, Levels};
pub(crate) use menu::Verdict;
pub(crate) use page::{KeyHelp, Message, Page, Sight};
pub(crate) use player::{Game, Stop};
pub(crate) use show::Show;
pub(crate) use timeline::Snapshot;
