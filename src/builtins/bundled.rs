//! The programs of `programs/`, embedded in the binary.

macro_rules! programs {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../programs/", $name, ".grid")))),*]
    };
}

/// Each program's name and source, by name.
pub(crate) static PROGRAMS: &[(&str, &str)] = programs! {
    "2048" "akari" "ant" "bagatelle" "bagatelle-pegs" "connect-four" "fifteen" "forest-fire" "glider"
    "ice" "killer-sudoku" "life" "lights-out" "maze" "minesweeper" "nonogram" "nurikabe" "patrol"
    "pegs" "pentominoes" "potholes" "robot" "robot-mat" "robot-spell" "rover" "rush-hour" "sand"
    "slitherlink" "snowflake" "sokoban" "star-battle" "sudoku" "tilt" "wireworld" "word-search"
};

pub(crate) fn source(name: &str) -> Option<&'static str> {
    PROGRAMS.iter().find(|(bundled, _)| *bundled == name).map(|(_, source)| *source)
}
