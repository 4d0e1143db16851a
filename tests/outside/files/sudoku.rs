//! `read_sudoku`.

use gridlang::{Diagnostic, Options, Program};

use super::place;

const PUZZLE: &str =
    "..2...5.3.8....19.9..7.5..6......76..2....81..........3.9.7.......6.9...56.238..7";

/// Each puzzle on a line.
fn read(file: &str) -> Result<Vec<String>, Diagnostic> {
    let source = "input file: text\nmain { for g in read_sudoku(file) { print(join(g.cells())) } }";
    let printed = Program::compile("read.grid", source).unwrap().run(file, &Options::new())?;
    Ok(printed.lines().map(String::from).collect())
}

#[track_caller]
fn reads(file: &str, puzzles: &[&str]) {
    assert_eq!(read(file).unwrap_or_else(|it| panic!("{}", it.report(false))), puzzles, "{file}");
}

/// The nine rows, each as `spell` writes it, with `ruling` between the bands.
fn drawn(ruling: &str, spell: impl Fn(&str) -> String) -> String {
    let band = |band: usize| {
        String::from_iter((0..3).map(|y| spell(&PUZZLE[27 * band + 9 * y..][..9]) + "\n"))
    };
    [0, 1, 2].map(band).join(ruling)
}

fn rows() -> String {
    drawn("", str::to_owned)
}

fn grouped(row: &str, between: &str) -> String {
    [&row[..3], &row[3..6], &row[6..]].join(between)
}

fn parted(cells: &str, between: &str) -> String {
    Vec::from_iter(cells.chars().map(String::from)).join(between)
}

fn table(between: &str) -> String {
    drawn("", |row| parted(row, between).replace('.', ""))
}

#[test]
fn every_spelling_gives_the_same_puzzle() {
    let frame = "+-------+-------+-------+\n";
    let boxed = drawn(frame, |row| format!("| {} |", parted(&grouped(row, "|"), " ")));
    let files = [
        PUZZLE.to_owned(),
        PUZZLE.replace('.', "0"),
        PUZZLE.replace('.', "_"),
        PUZZLE.replace('.', "*"),
        PUZZLE.replace('.', "-"),
        parted(PUZZLE, " "),
        parted(PUZZLE, ",").replace('.', ""),
        format!("{PUZZLE} # hard, 27 givens"),
        format!("00015097c6c3 {PUZZLE}  7.2"),
        format!("Puzzle,Solution,\n{PUZZLE},{},", "1".repeat(81)),
        rows(),
        rows().replace('.', "*"),
        rows().replace('.', "X"),
        rows().replace('\n', "\r\n"),
        rows().replace('\n', "\n\n"),
        rows().replacen('\n', "\n \n", 1),
        drawn("\n", |row| grouped(row, " ").replace('.', "0")),
        drawn("", |row| format!("\t{row} // a row")),
        drawn("---+---+---\n", |row| grouped(row, "|")),
        drawn("---!---!---\n", |row| grouped(row, "!")),
        drawn("───┼───┼───\n", |row| grouped(row, "│")),
        format!("{frame}{boxed}{frame}"),
        format!(
            "*-----------*\n{}*-----------*",
            drawn("|---+---+---|\n", |row| format!("|{}|", grouped(row, "|")))
        ),
        format!("#Aan author\n#D 1, 2, 3, 4\n{}", rows()),
        format!("[Puzzle]\n{}[State]\n{}", rows(), rows().replace('.', "1")),
        format!("12.\n{}Difficulty: Easy\nNumber of Givens: 27\n", rows()),
        table(","),
        table(";"),
        table("\t"),
        table(",").replace('\n', ",\n"),
        table(",").replace('5', "5.0").replace('7', "\"7\""),
        format!("sep=,\nMy puzzle,,,,,,,,\n,,,,,,,,\n{}", table(",")),
        format!("{},,,,,,,,\n", table(",")),
        format!("[\n{}]", drawn("", |row| format!("  [{}],", parted(row, ", ").replace('.', "0")))),
    ];
    files.iter().for_each(|file| reads(file, &[PUZZLE]));
}

#[test]
fn a_file_may_hold_many() {
    let (other, rows) = (PUZZLE.replace('2', "4"), rows());
    let other_rows = rows.replace('2', "4");
    for file in [
        format!("# two\n{PUZZLE}\n\n; the second\n{other}"),
        format!("Grid 01\n{rows}Grid 02\n{other_rows}").replace('.', "0"),
        format!("{rows}\n{other_rows}"),
        format!("{rows}{other_rows}"),
        format!("{rows}{other}"),
        format!("1\n{rows}\n2\n{other_rows}"),
        format!("{},,,,,,,,\n{}", table(","), table(",").replace('2', "4")),
    ] {
        reads(&file, &[PUZZLE, &other]);
    }
    reads(&rows.repeat(20), &[PUZZLE; 20]);
}

#[test]
fn an_empty_first_row_of_a_table_is_a_row() {
    let file = format!(",,,,,,,,\n{}", table(",").split_once('\n').unwrap().1);
    reads(&file, &[&format!(".........{}", &PUZZLE[9..])]);
}

#[test]
fn other_sizes_are_read() {
    for file in ["1...\n..2.\n.3..\n...4", "1.....2..3.....4", "10 00\n00 20\n\n03 00\n00 04"] {
        reads(file, &["1.....2..3.....4"]);
    }
    reads("1.....2..3.....4\n4.....2..3.....1", &["1.....2..3.....4", "4.....2..3.....1"]);
    reads(&"12. ..6\n".repeat(6), &[&"12...6".repeat(6)]);

    let large = "1..A..G..9.B....".repeat(16);
    reads(&large, &[&large]);
    reads(&"1..a..g..9.b....\n".repeat(16), &[&large]);
    reads(&"1 0 0 10 | 0 0 16 0 | 0 9 0 11 | 0 0 0 0\n".repeat(16), &[&large]);
    reads(&"1,,,10,,,16,,,9,,11,,,,\n".repeat(16), &[&large]);
    reads(&"0..F............\n".repeat(16), &[&"0..F............".repeat(16)]);
    reads(
        &format!("25 10{}\n", " .".repeat(23)).repeat(25),
        &[&format!("PA{}", ".".repeat(23)).repeat(25)],
    );
}

#[test]
fn a_mistake_is_pointed_at() {
    let rows = rows();
    for (file, message, at) in [
        (PUZZLE[1..].to_owned(), "expected 81 cells on this line, found 80", "1:1"),
        (format!("{PUZZLE}\n{PUZZLE}5"), "expected 81 cells on this line, found 82", "2:1"),
        (PUZZLE.replacen('8', "o", 1), "`o` is no cell of a 9 x 9 Sudoku", "1:11"),
        (
            format!("{PUZZLE}\n{}", PUZZLE.replace('.', "?")),
            "`?` is no cell of a 9 x 9 Sudoku",
            "2:1",
        ),
        (rows.replacen("9..7", "9.7", 1), "expected 9 cells in this row, found 8", "3:1"),
        (rows.replacen("..2", "...2", 1), "expected 9 cells in this row, found 10", "1:1"),
        (rows.replacen("9..7", "9?.7", 1), "`?` is no cell of a 9 x 9 Sudoku", "3:2"),
        (rows[..80].to_owned(), "puzzle 1 has 8 rows of 9 cells, but needs 9", "8:1"),
        (format!("{}\n{rows}", &rows[..80]), "puzzle 1 has 8 rows of 9 cells, but needs 9", "8:1"),
        (format!("{}Grid 02\n{rows}", &rows[..80]), "expected row 9 of 9, found `Grid 02`", "9:1"),
        (format!("{rows}123456789"), "puzzle 1 has more than 9 rows", "10:1"),
        (table(",").replacen('8', "n/a", 1), "`n/a` is no cell of a 9 x 9 Sudoku", "2:2"),
        (table(",").replacen('8', "10", 1), "`10` is no cell of a 9 x 9 Sudoku", "2:2"),
        ("1...\n..5.\n....\n....".into(), "`5` is no cell of a 4 x 4 Sudoku", "2:3"),
        ("123".into(), "expected 9 cells in this row, found 3", "1:1"),
        ("hello".into(), "there is no Sudoku in the input", "1:1"),
    ] {
        let error = read(&file).expect_err(&file);
        assert_eq!((error.message(), place(&error)), (message, format!("input:{at}")), "{file}");
    }
}
