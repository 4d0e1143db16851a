//! Pictures are decoded, and the play screen is driven through a terminal emulator.

mod decoded;
mod files;
mod gifs;
mod hexagons;
#[cfg(unix)]
mod levels;
mod marks;
mod paper;
#[cfg(unix)]
mod pencil;
#[cfg(unix)]
mod playing;
mod pngs;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod screens;
#[cfg(unix)]
pub mod terminal;
mod traces;
#[cfg(unix)]
mod watching;

use decoded::Picture;

use crate::support::Folder;

/// A red bead rolls east along a blue track until it meets the end: one step for each `.`.
const BEAD: &str = r##"
input track: grid
board = track
colors { 'o' = "#ff0000"; '.' = "#0000ff" }
rule roll { "o." -> ".o" }
main { print(settle roll()) }
"##;

/// What `--png` saves of a run.
fn picture(program: &str, input: &str) -> Picture {
    let folder = Folder::new();
    folder.write("p.grid", program).piped(&["run", "p.grid", "--png", "out.png"], input).output();
    Picture::of_png(&folder.path("out.png"))
}

/// What `--gif` saves of a command on `p.grid`.
fn frames(program: &str, args: &[&str]) -> Vec<Picture> {
    let folder = Folder::new();
    folder.write("p.grid", program).grid(&[args, &["--gif", "out.gif"]].concat()).output();
    Picture::of_gif(&folder.path("out.gif"))
}

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
