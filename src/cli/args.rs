//! The command line: every command and option, and their help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::input::InputOptions;
use crate::api::is_path;
use crate::builtins::bundled;
use crate::source::escape;
use crate::vm::Settings;

macro_rules! examples {
    ($($line:literal)*) => { concat!("Examples:", $("\n  ", $line),*) };
}

const LOGIC: &str = "Logic puzzles";

/// A language for grid puzzles: write the rules once, then run, test, play, solve and draw them
#[derive(Parser)]
#[command(name = "grid", bin_name = "grid", version, max_term_width = 100)]
#[command(after_help = concat!(examples! {
    "grid list                       see the bundled programs"
    "grid run robot -i FFFRFFLFG     run one"
    "grid play sokoban               play one"
    "grid new mine --from robot      start a variant of your own"
    "grid mine.grid input.txt        short for `grid run mine.grid input.txt`"
    "grid                            try things out in the REPL"
}, "\n\nExit status: 0 done; 1 the program, its input or a test failed; 2 the command line is \
    wrong; 3 no solution; 4 several solutions; 130 interrupted."))]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// When to use colour; auto follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Run a program on its input
    #[command(after_help = examples! {
        "grid run robot -i FFFRFFLFG"
        "grid run bagatelle monday.txt tuesday.txt"
        "grid run robot --each-line commands.txt"
        "grid run life acorn.rle --set generations=5206"
        "grid run tilt --example --set spins=3 --gif tilt.gif"
    })]
    Run(RunArguments),

    /// Try out rules, entry by entry; `grid` alone does the same
    #[command(after_help = examples! { "grid repl" "grid repl sokoban --example" })]
    Repl(ReplArguments),

    /// Report a program's errors and warnings, and run nothing
    #[command(after_help = examples! { "grid check mine.grid" "grid check *.grid --json" })]
    Check {
        /// Files, or names of bundled programs
        #[arg(required = true, value_name = "PROGRAM")]
        programs: Vec<String>,

        /// Print a line of JSON for each diagnostic
        #[arg(long)]
        json: bool,
    },

    /// Run the tests that programs declare, on both engines
    #[command(after_help = examples! { "grid test" "grid test mine.grid --watch" "grid test --bundled" })]
    Test(TestArguments),

    /// Put programs in the one style, in place
    #[command(after_help = examples! { "grid fmt" "grid fmt --check *.grid" "grid fmt - < mine.grid" })]
    Fmt(FormatArguments),

    /// Find a cheapest way to win, or fill in a logic puzzle
    #[command(after_help = examples! {
        "grid solve sokoban levels.xsb --level 3"
        "grid solve fifteen --example --animate"
        "grid solve sokoban levels.xsb --levels"
        "grid solve sudoku puzzles.txt --each-line --unique"
    })]
    Solve(SolveArguments),

    /// Make a new logic puzzle that has one solution
    #[command(after_help = examples! {
        "grid generate sudoku --seed 7"
        "grid generate mine.grid layout.txt --png puzzle.png"
    })]
    Generate(GenerateArguments),

    /// Play a program in the terminal
    #[command(after_help = examples! { "grid play 2048" "grid play sokoban levels.xsb" "grid play mine.grid --watch" })]
    Play(PlayArguments),

    /// Write NAME.grid, a working start with a test; never overwrites
    #[command(after_help = examples! { "grid new mine" "grid new mine --from robot" })]
    New {
        /// The file to write; `.grid` is added
        name: String,

        /// Start a variant of this program
        #[arg(long, value_name = "PROGRAM")]
        from: Option<String>,
    },

    /// List the bundled programs
    List,

    /// Print a program's source
    #[command(after_help = examples! { "grid show robot" "grid show robot > mine.grid" })]
    Show {
        /// The name of a bundled program
        program: String,
    },

    /// Explain a keyword, built-in, constant or program
    #[command(after_help = examples! { "grid doc" "grid doc settle" "grid doc sokoban" })]
    Doc {
        /// What to explain; without it, all the names are listed
        name: Option<String>,
    },

    /// Print a completion script for a shell
    #[command(after_help = examples! {
        "source <(grid completions bash)"
        "grid completions fish > ~/.config/fish/completions/grid.fish"
    })]
    Completions { shell: Shell },

    /// Serve an editor, by the Language Server Protocol
    #[command(after_help = examples! { "grid lsp    the command for an editor to start" })]
    Lsp(LspArguments),
}

#[derive(Args)]
pub(super) struct RunArguments {
    /// A file (it has a `/` or ends in `.grid`), or the name of a bundled program
    pub program: String,

    /// The input, a run for each file; `-` or no file is standard input
    #[arg(id = "file", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Make every line of the input one run
    #[arg(long, help_heading = "Input")]
    pub each_line: bool,

    #[command(flatten)]
    pub options: WorkOptions,
}

#[derive(Args)]
pub(super) struct SolveArguments {
    /// A file (it has a `/` or ends in `.grid`), or the name of a bundled program
    pub program: String,

    /// The input; `-` or no file is standard input
    pub file: Option<PathBuf>,

    /// Print each level's least cost, cheapest ways and states, then the arms that no such way uses
    #[arg(long, conflicts_with_all = ["level", "each_line", "count", "all", "trace", "animate", "gif", "png", "every"])]
    pub levels: bool,

    /// Solve every line of the input
    #[arg(long, help_heading = "Input")]
    pub each_line: bool,

    /// Exit with 4, and print two, if there are several solutions
    #[arg(long, conflicts_with = "many", help_heading = LOGIC)]
    pub unique: bool,

    /// Print the number of solutions
    #[arg(long, group = "many", help_heading = LOGIC)]
    pub count: bool,

    /// Print every solution
    #[arg(long, group = "many", help_heading = LOGIC)]
    pub all: bool,

    /// Stop --count or --all at so many solutions
    #[arg(long, value_name = "N", value_parser = positive, requires = "many", help_heading = LOGIC)]
    pub limit: Option<u64>,

    #[command(flatten)]
    pub options: WorkOptions,
}

#[derive(Args)]
pub(super) struct GenerateArguments {
    /// A program with `fill`: a file, or the name of a bundled program
    pub program: String,

    /// The input, which gives the board; without any, that of the program's first test
    pub file: Option<PathBuf>,

    /// Print a line of JSON for the puzzle or a diagnostic
    #[arg(long)]
    pub json: bool,

    /// Save the puzzle as a picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Say on standard error how the rules became clauses
    #[arg(long)]
    pub explain: bool,

    #[command(flatten)]
    pub input: InputOptions,
}

// What `run` and `solve` share. A doc comment would replace their help.
#[derive(Args, Default)]
pub(super) struct WorkOptions {
    /// Print a line of JSON for each result or diagnostic
    #[arg(long)]
    pub json: bool,

    /// Do it again whenever the program, a base or an input file changes
    #[arg(id = "watch", long = "watch")]
    pub reruns: bool,

    /// The most threads to use
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engine")]
    pub threads: Option<u64>,

    /// What runs the rules; interp turns the fast paths off
    #[arg(long, default_value = "auto", help_heading = "Engine")]
    pub engine: EngineName,

    /// The most states that the solver may keep
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engine")]
    pub max_states: Option<u64>,

    /// Say on standard error which fast path each rule took, or why none
    #[arg(long, help_heading = "Engine")]
    pub explain: bool,

    /// Print on standard error the register code of each function that ran
    #[arg(long, help_heading = "Engine")]
    pub bytecode: bool,

    #[command(flatten)]
    pub input: InputOptions,

    #[command(flatten, next_help_heading = "Watching")]
    pub watch: WatchOptions,
}

#[derive(Args, Default)]
pub(super) struct WatchOptions {
    /// Print the position after each step, on standard error
    #[arg(long, conflicts_with = "animate")]
    pub trace: bool,
    /// Draw the steps in place, in the terminal
    #[arg(long)]
    pub animate: bool,
    /// Save the steps as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Save the last position as a picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Show only every Nth step
    #[arg(long, value_name = "N", value_parser = positive)]
    pub every: Option<u64>,
}

#[derive(Args)]
pub(super) struct PlayArguments {
    /// A file (it has a `/` or ends in `.grid`), or the name of a bundled program
    pub program: String,

    /// The input; without any, the program's levels, or else that of its first test
    pub file: Option<PathBuf>,

    /// Whenever the program, a base or the input file changes, load it and replay the moves
    #[arg(long)]
    pub watch: bool,

    #[command(flatten)]
    pub input: InputOptions,
}

#[derive(Args, Default)]
pub(super) struct ReplArguments {
    /// A program to load: a file, or the name of a bundled program
    pub program: Option<String>,

    /// Its input
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub input: InputOptions,
}

#[derive(Args)]
pub(super) struct LspArguments {
    /// Use standard input and output, as it always does; some editors ask for it
    #[arg(long)]
    stdio: bool,

    #[arg(long, hide = true)]
    pub run_test: bool,
}

#[derive(Args)]
pub(super) struct TestArguments {
    /// Files, or names of bundled programs; without any, ./*.grid
    #[arg(value_name = "PROGRAM")]
    pub programs: Vec<String>,

    /// Test the bundled programs
    #[arg(long)]
    pub bundled: bool,

    /// Use only this engine
    #[arg(long)]
    pub engine: Option<EngineName>,

    /// Test again whenever a program or a base changes
    #[arg(long)]
    pub watch: bool,

    /// Print a line of JSON for each test or diagnostic
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct FormatArguments {
    /// The files; `-` is standard input, and goes to standard output; without any, ./*.grid
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Change nothing, but list the files that would change, and fail if there are any
    #[arg(long)]
    pub check: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum EngineName {
    #[default]
    Auto,
    Interp,
}

impl EngineName {
    pub fn word(self) -> &'static str {
        if self == EngineName::Auto { "auto" } else { "interp" }
    }

    pub fn settings(self) -> Settings {
        Settings { fast_paths: self == EngineName::Auto, ..Settings::default() }
    }
}

impl WorkOptions {
    pub fn settings(&self) -> Settings {
        let (seed, threads) = (self.input.seed, self.threads.map(|most| most as usize));
        Settings { seed, threads, max_states: self.max_states, ..self.engine.settings() }
    }
}

impl WatchOptions {
    pub fn is_on(&self) -> bool {
        self.shows_steps() || self.png.is_some()
    }

    pub fn shows_steps(&self) -> bool {
        self.trace || self.animate || self.gif.is_some()
    }

    pub fn saves_files(&self) -> bool {
        self.gif.is_some() || self.png.is_some()
    }
}

fn positive(argument: &str) -> Result<u64, &'static str> {
    let number = argument.replace('_', "").parse().ok().filter(|&number| number > 0);
    number.ok_or("expected a whole number, 1 or more")
}

impl Command {
    /// Under `--watch`: whether there is any file that could change.
    pub fn watches_a_file(&self) -> Option<bool> {
        let any = |program: &str, files: &[PathBuf]| {
            is_path(program) || files.iter().any(|file| file.as_os_str() != "-")
        };
        match self {
            Command::Run(it) => it.options.reruns.then(|| any(&it.program, &it.files)),
            Command::Solve(it) => it.options.reruns.then(|| any(&it.program, it.file.as_slice())),
            Command::Play(it) => it.watch.then(|| any(&it.program, it.file.as_slice())),
            Command::Test(TestArguments { programs, bundled, watch: true, .. }) => {
                Some(programs.is_empty() && !bundled || programs.iter().any(|it| is_path(it)))
            }
            _ => None,
        }
    }

    pub fn wants_json(&self) -> bool {
        match self {
            Command::Run(RunArguments { options, .. })
            | Command::Solve(SolveArguments { options, .. }) => options.json,
            Command::Check { json, .. }
            | Command::Generate(GenerateArguments { json, .. })
            | Command::Test(TestArguments { json, .. }) => *json,
            _ => false,
        }
    }
}

impl Arguments {
    pub fn read(mut words: Vec<OsString>) -> Result<Arguments, clap::Error> {
        let first = match words.get(1).and_then(|word| word.to_str()) {
            Some("--color") => 3,
            Some(word) if word.starts_with("--color=") => 2,
            _ => 1,
        };
        if is_short_for_run(words.get(first..).unwrap_or_default()) {
            words.insert(first, "run".into());
        }
        let command = Arguments::command().color(color_asked_for(&words));
        let matches = command.try_get_matches_from(words).map_err(clarified)?;
        Arguments::from_arg_matches(&matches)
    }
}

/// Whether a program's path stands in place of a command, perhaps after options.
fn is_short_for_run(words: &[OsString]) -> bool {
    let mut words = words.iter().map(|word| word.to_string_lossy());
    match words.next() {
        Some(word) if word.starts_with('-') => words.any(|word| word.ends_with(".grid")),
        word => word.is_some_and(|word| is_path(&word)),
    }
}

/// Help and usage errors are written before `--color` has been parsed.
fn color_asked_for(words: &[OsString]) -> ColorChoice {
    let mut choices = words.iter().enumerate().filter_map(|(index, word)| {
        let choice = match word.to_str()?.strip_prefix("--color")? {
            "" => words.get(index + 1)?.to_str()?,
            rest => rest.strip_prefix('=')?,
        };
        choice.parse().ok()
    });
    choices.next_back().unwrap_or_default()
}

/// Escapes what an error quotes, and answers `grid robot` with a tip to write `grid run robot`.
fn clarified(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidSubcommand, ContextKind::InvalidArg, ContextKind::InvalidValue]
    {
        let Some(ContextValue::String(word)) = error.get(kind).cloned() else { continue };
        if kind == ContextKind::InvalidSubcommand && bundled::source(&word).is_some() {
            let tip = format!("to run the bundled program, write `grid run {word}`");
            error.remove(ContextKind::SuggestedSubcommand);
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        } else if escape(&word) != word {
            error.remove(ContextKind::Suggested);
            error.insert(kind, ContextValue::String(escape(&word).into_owned()));
        }
    }
    error
}
