//! `list`, `show`, `doc`, `completions` and `--help`.

use std::path::Path;

use expect_test::expect;

use super::{done, whole};
use crate::support::{Folder, grid};

const COMMANDS: [&str; 13] = [
    "run",
    "repl",
    "check",
    "test",
    "fmt",
    "solve",
    "play",
    "new",
    "list",
    "show",
    "doc",
    "completions",
    "lsp",
];

fn project_file(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

#[test]
fn list_has_a_line_for_each_program_that_show_prints() {
    let listed = grid(&["list"]);
    let count =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap().count();
    assert_eq!(listed.output().lines().count(), count);
    for (name, summary) in listed.output().lines().map(|line| line.split_once("  ").unwrap()) {
        assert!(summary.ends_with('.') && summary.trim().len() > 20, "{name}: {summary}");
        assert_eq!(grid(&["show", name]), done(&project_file(&format!("programs/{name}.grid"))));
    }
}

#[test]
fn doc_explains_keywords_constants_and_built_ins() {
    let pages =
        ["settle", "north", "score", "gcd", "setle"].map(|name| whole(grid(&["doc", name])));
    expect![[r#"
        settle
            Runs a call or a block until a round changes nothing, and gives the number
            of rounds that changed something. If a state comes round again, that is an
            error.

                settle fall()
                let rounds = settle { go_east(); go_south() }
        -- status 0
        north: point
            The direction up: `(0, -1)`.
        -- status 0
        score
            Declares what each match of some patterns is worth.

                score { 'O' -> board.height() - here.y }

        score: int
            The sum of the `score` block's values over all its matches.
        -- status 0
        gcd(a: int, b: int) -> int
            The greatest common divisor, never negative.

                gcd(12, 18)
                // 6
        -- status 0
        -- standard error
        × no keyword, built-in or bundled program is named `setle`
          help: did you mean `settle`?
        -- status 2
    "#]]
    .assert_eq(&pages.concat());
}

#[test]
fn doc_gives_a_programs_inputs_params_and_moves() {
    let folder = Folder::new();
    let program = "/// Climb to the top.\npuzzle \"Stairs\"\n\
        /// How high it is.\ninput top: int in 1..=9 // at most\nparam stride = 2\nvar n = 0\n\
        /// One stride up.\nmove up key '{' { n += stride }\nwin when n >= top\ntest \"3\" -> \"\"";
    folder.write("stairs.grid", program);
    expect![[r#"
        stairs.grid: Stairs
            Climb to the top.

        Inputs, in order
            top: int in 1..=9
                How high it is.

        Params, for --set
            stride = 2

        Moves
            up key '{'
                One stride up.

        Try
            grid run stairs.grid --example
            grid play stairs.grid
            grid show stairs.grid
        -- status 0
    "#]]
    .assert_eq(&whole(folder.grid(&["doc", "stairs.grid"])));
    assert!(grid(&["doc", "robot-mat"]).output().contains("drive key 'F'"));
}

#[test]
fn every_name_in_the_index_has_a_page() {
    let (folder, index) = (Folder::new(), grid(&["doc"]));
    let lists = index.output().lines().filter(|line| line.starts_with(' '));
    let names: Vec<_> = lists.flat_map(str::split_whitespace).collect();
    assert!(["rule", "around", "void", "stamp", "sokoban"].iter().all(|name| names.contains(name)));
    for name in names {
        assert!(folder.grid(&["doc", name]).output().starts_with(name), "{name}");
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = grid(&["completions", shell]);
        let mut words = COMMANDS.iter().chain(&["each-line"]);
        assert!(script.output().contains("rush-hour") || ["elvish", "powershell"].contains(&shell));
        assert!(words.all(|word| script.output().contains(word)), "{shell}");
    }
}

#[test]
fn help_shows_the_commands_and_examples() {
    expect![[r#"
        A language for grid puzzles: write the rules once, then run, test, play, solve and draw them

        Usage: grid [OPTIONS] [COMMAND]

        Commands:
          run          Run a program on its input
          repl         Try out rules, entry by entry; `grid` alone does the same
          check        Report a program's errors and warnings, and run nothing
          test         Run the tests that programs declare, on both engines
          fmt          Put programs in the one style, in place
          solve        Find a cheapest way to win, or fill in a logic puzzle
          generate     Make a new logic puzzle that has one solution
          play         Play a program in the terminal
          new          Write NAME.grid, a working start with a test; never overwrites
          list         List the bundled programs
          show         Print a program's source
          doc          Explain a keyword, built-in, constant or program
          completions  Print a completion script for a shell
          lsp          Serve an editor, by the Language Server Protocol
          help         Print this message or the help of the given subcommand(s)

        Options:
              --color <WHEN>  When to use colour; auto follows the terminal and NO_COLOR [default: auto]
                              [possible values: auto, always, never]
          -h, --help          Print help
          -V, --version       Print version

        Examples:
          grid list                       see the bundled programs
          grid run robot -i FFFRFFLFG     run one
          grid play sokoban               play one
          grid new mine --from robot      start a variant of your own
          grid mine.grid input.txt        short for `grid run mine.grid input.txt`
          grid                            try things out in the REPL

        Exit status: 0 done; 1 the program, its input or a test failed; 2 the command line is wrong; 3 no
        solution; 4 several solutions; 130 interrupted.
        -- status 0
    "#]].assert_eq(&whole(grid(&["--help"])));
    expect![[r#"
        Run a program on its input

        Usage: grid run [OPTIONS] <PROGRAM> [FILE]...

        Arguments:
          <PROGRAM>  A file (it has a `/` or ends in `.grid`), or the name of a bundled program
          [FILE]...  The input, a run for each file; `-` or no file is standard input

        Options:
              --json          Print a line of JSON for each result or diagnostic
              --watch         Do it again whenever the program, a base or an input file changes
              --color <WHEN>  When to use colour; auto follows the terminal and NO_COLOR [default: auto]
                              [possible values: auto, always, never]
          -h, --help          Print help

        Input:
              --each-line         Make every line of the input one run
          -i, --input <TEXT>      The input itself, instead of a file
              --example           Take the input and settings of the program's first test
              --level <LEVEL>     Take the level that has this number or title
              --set <NAME=VALUE>  Set a param or an input; a text needs no quotes
              --seed <N>          Seed `random`, and so `guess` and `generate` [default: 0]

        Engine:
              --threads <N>      The most threads to use
              --engine <ENGINE>  What runs the rules; interp turns the fast paths off [default: auto]
                                 [possible values: auto, interp]
              --max-states <N>   The most states that the solver may keep
              --explain          Say on standard error which fast path each rule took, or why none
              --bytecode         Print on standard error the register code of each function that ran

        Watching:
              --trace       Print the position after each step, on standard error
              --animate     Draw the steps in place, in the terminal
              --gif <FILE>  Save the steps as an animation
              --png <FILE>  Save the last position as a picture
              --every <N>   Show only every Nth step

        Examples:
          grid run robot -i FFFRFFLFG
          grid run bagatelle monday.txt tuesday.txt
          grid run robot --each-line commands.txt
          grid run life acorn.rle --set generations=5206
          grid run tilt --example --set spins=3 --gif tilt.gif
        -- status 0
    "#]].assert_eq(&whole(grid(&["run", "--help"])));
    assert_eq!(grid(&["--version"]), done(&format!("grid {}\n", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn the_manual_has_every_command_and_option() {
    let manual = project_file("docs/cli.md");
    for command in COMMANDS {
        assert!(manual.contains(&format!("`grid {command}")), "{command}");
        let help = grid(&[command, "--help"]);
        let words = help.output().split([' ', '\n', ',']);
        for option in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(option), "{option}");
        }
    }
}
