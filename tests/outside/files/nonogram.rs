//! `read_nonogram`.

use gridlang::{Diagnostic, Options, Program};

use super::place;

fn read(file: &str) -> Result<String, Diagnostic> {
    let source = "input file: text\nmain { print(read_nonogram(file)) }";
    Program::compile("read.grid", source).unwrap().run(file, &Options::new())
}

#[test]
fn every_spelling_gives_the_same_clues() {
    // #.#.
    // ....
    // ##..
    for file in [
        "title \"A test\"\nby \"us\"\nwidth 4\nheight 3\n\nrows\n1,1\n0\n2\n\ncolumns\n1,1\n1\n1\n0\n\ngoal \"101000001100\"\n",
        "width 4\nheight 3\ncolumns\n1, 1\n1\n1\n\nrows\n1 1\n\n2\n",
        "width 4\nheight 3\nrows\n1,1\n\n2\n\ncolumns\n1,1\n1\n1\n\n",
        "# a comment\r\nRows:\r\n\r\n1 1\r\n0\r\n2\r\n\r\nColumns:\r\n1 1\r\n1\r\n1\r\n0\r\n",
        "rows 3\n1,1\n\n0\n\n2\n\ncolumns 4\n1,1\n1\n1\n0",
        "1 1\n0\n2\n\n1 1\n1\n1\n0",
        "A title\n\n1\t1\n-\n2\n\n\n1\t1\n1\n1\n-",
        "1;1\n0;\n2;\n;\n1;1\n1;\n1;\n0;",
        "[1, 1]\n[]\n[2]\n\n[1, 1]\n[1]\n[1]\n[]",
    ] {
        let clues = read(file).unwrap_or_else(|error| panic!("{}", error.report(false)));
        assert_eq!(clues, "(rows: [[1, 1], [], [2]], columns: [[1, 1], [1], [1], []])\n", "{file}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (file, message, at) in [
        ("1\n1 1\n\n2\n1", "the clue of row 2 needs 3 cells, but a row has 2", "2:1"),
        ("1\n1\n\n3\n1", "the clue of column 1 needs 3 cells, but a column has 2", "4:1"),
        ("1\n1", "expected an empty line and the clues of the columns, found the end", "2:1"),
        (
            "1\n\n1\n\n1",
            "expected the clues of the rows and of the columns, found a third block",
            "5:1",
        ),
        ("height 1\nrows\n1\n1\ncolumns\n2", "expected the clues of 1 row, found 2", "4:1"),
        ("width 2\nrows\n2\ncolumns\n1", "expected the clues of 2 columns, found 1", "5:1"),
        ("width five\nrows\n1\ncolumns\n1", "expected the number of columns, found `five`", "1:7"),
        ("rows\n1,2a\ncolumns\n1", "expected the length of a run, found `2a`", "2:3"),
        ("rows\n-1\ncolumns\n1", "expected the length of a run, found `-1`", "2:1"),
        ("rows\n1\ncolumns", "no column has a clue", "3:1"),
        ("rows\n1\ncolumns\n1\nrows\n1", "`rows` is given twice", "5:1"),
        ("1\ncolumns\n1", "this clue follows neither `rows` nor `columns`", "1:1"),
    ] {
        let error = read(file).expect_err(file);
        assert_eq!((error.message(), place(&error)), (message, format!("input:{at}")), "{file}");
    }
    assert_eq!(read("rows\n1").unwrap_err().message(), "the nonogram has no `columns`");
    assert_eq!(read("").unwrap_err().message(), "there is no nonogram in the input");
}
