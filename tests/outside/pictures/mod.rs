//! Pictures are decoded, and the play screen is driven through a terminal emulator.

mod decoded;
mod files;
mod gifs;
#[cfg(unix)]
mod levels;
#[cfg(unix)]
mod playing;
mod pngs;
#[cfg(unix)]
pub mod terminal;
mod traces;
#[cfg(unix)]
mod watching;

/// A red bead rolls east along a blue track until it meets the end: one step for each `.`.
const BEAD: &str = r##"
input track: grid
board = track
colors { 'o' = "#ff0000"; '.' = "#0000ff" }
rule roll { "o." -> ".o" }
main { print(settle roll()) }
"##;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
