//! Draws the programs' pictures in `docs/pictures` again, and writes `docs/gallery.md`:
//!
//!     cargo run --example gallery

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

/// The gallery's sections. Each picture is the arguments of `grid`, but for the file to save.
const SECTIONS: [(&str, &[&[&str]]); 5] = [
    (
        "The founding puzzles and their variants",
        &[
            &["run", "robot", "--example", "--gif"],
            &["run", "glider", "-i", "0 0", "--set", "generations=28", "--gif"],
            &["run", "bagatelle", "--example", "--gif"],
            &["run", "robot-mat", "--example", "--gif"],
            &["solve", "robot-spell", "--example", "--gif"],
            &["run", "bagatelle-pegs", "--example", "--gif"],
        ],
    ),
    (
        "Puzzles that the solver finishes",
        &[
            &["solve", "sokoban", "--example", "--level", "5", "--gif"],
            &["solve", "potholes", "--level", "7", "--gif"],
            &["solve", "rush-hour", "--example", "--gif"],
            &["solve", "fifteen", "--example", "--gif"],
            &["solve", "pegs", "--example", "--gif"],
            &["solve", "ice", "--example", "--gif"],
            &["solve", "maze", "--example", "--gif"],
            &["run", "rover", "--example", "--png"],
        ],
    ),
    (
        "Logic puzzles",
        &[
            &["solve", "sudoku", "--example", "--png"],
            &["solve", "killer-sudoku", "--example", "--png"],
            &["solve", "nonogram", "--level", "4", "--png"],
            &["solve", "akari", "--level", "3", "--png"],
            &["solve", "star-battle", "--level", "4", "--png"],
            &["solve", "nurikabe", "--level", "4", "--png"],
            &["solve", "slitherlink", "--level", "4", "--png"],
            &["solve", "pentominoes", "--level", "4", "--png"],
        ],
    ),
    (
        "Games and pastimes",
        &[
            &["run", "2048", "--example", "--every", "2", "--gif"],
            &["run", "connect-four", "--example", "--gif"],
            &["run", "minesweeper", "--example", "--png"],
            &["solve", "lights-out", "--example", "--gif"],
            &["run", "word-search", "--example", "--gif"],
            &["run", "patrol", "--example", "--gif"],
        ],
    ),
    (
        "Automata and simulations",
        &[
            &["run", "life", "--example", "--set", "generations=100", "--gif"],
            &["run", "ant", "--png"],
            &["run", "wireworld", "--example", "--set", "ticks=48", "--gif"],
            &["run", "forest-fire", "--gif"],
            &["run", "snowflake", "--gif"],
            &["run", "sand", "--example", "--every", "2", "--gif"],
            &["run", "tilt", "--example", "--set", "spins=1", "--gif"],
        ],
    ),
];

const INTRODUCTION: &str = "\
# Gallery

Every program that comes with `grid`. None has any drawing code beyond its `colors` and `marks`. Try one with
`grid play NAME`, read it with `grid show NAME`, or start your own from it with `grid new mine --from NAME`.

Beside each picture is the command that drew it. `cargo run --example gallery` draws them all again and
writes this page. [Playing and watching](playing.md) describes the options.
";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // Cargo builds no binary for an example, so this one stands in for `grid` too.
    if env::args_os().len() > 1 {
        return Ok(gridlang::command_line());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut page = INTRODUCTION.to_owned();
    for (heading, pictures) in SECTIONS {
        write!(page, "\n## {heading}\n\n| | |\n|---|---|\n")?;
        for args in pictures {
            let (name, format) = (args[1], args[args.len() - 1].trim_start_matches('-'));
            let file = format!("{name}.{format}");
            let mut grid = Command::new(env::current_exe()?);
            let outcome =
                grid.args(*args).arg(&file).current_dir(root.join("docs/pictures")).output()?;
            if !outcome.status.success() {
                return Err(format!("{name}: {}", String::from_utf8_lossy(&outcome.stderr)).into());
            }
            let source = fs::read_to_string(root.join(format!("programs/{name}.grid")))?;
            let (about, command) = (description(&source), shlex::try_join(args.iter().copied())?);
            let picture = format!(r#"<img src="pictures/{file}" alt="{name}" width="260">"#);
            let title = format!("**[{name}](../programs/{name}.grid)**");
            writeln!(page, "| {picture} | {title}<br>{about}<br><br>`grid {command} {file}` |")?;
        }
    }
    fs::write(root.join("docs/gallery.md"), page)?;
    Ok(ExitCode::SUCCESS)
}

/// A program's opening comment, as the text of a table's cell.
fn description(source: &str) -> String {
    let lines: Vec<_> = source.lines().map_while(|line| line.strip_prefix("/// ")).collect();
    ['\\', '|', '*', '_']
        .iter()
        .fold(lines.join(" "), |text, &mark| text.replace(mark, &format!("\\{mark}")))
}
