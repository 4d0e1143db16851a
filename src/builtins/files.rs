//! Reading and writing the files of other puzzle programs.

use crate::formats;
use crate::world::{List, Value};

builtins! {
    /// The pattern and the rule of a Life file: RLE, plaintext, Life 1.05 or 1.06, macrocell or MCell.
    /// `cells` is a plane with background 0, or the torus or box that the rule's `:T` or `:P` names.
    #[example(r#"read_life("x = 3, y = 2, rule = 23/36\nobo$3o!").cells"#, "101\n111")]
    fn read_life(file: text)
        -> (cells: grid[int], birth: [int], survival: [int], states: int, rule: text)
        using call
    {
        let (cells, rule) = formats::read_life(file, call.threads)?;
        let [birth, survival] = [rule.birth, rule.survival].map(|counts| List::Ints(counts.list()));
        Value::tuple([
            cells.into(),
            birth.into(),
            survival.into(),
            rule.states.into(),
            rule.to_string().into(),
        ])
    }

    /// `g` as an RLE file that names `rule`, in lines of at most 70 chars.
    #[example(r#"write_rle(grid([[1, 0], [1, 1]]), "B3/S23")"#, "x = 2, y = 2, rule = B3/S23\no$2o!")]
    fn write_rle(g: grid[int], rule: text) -> text { formats::write_rle(g, rule.as_str())? }

    /// The levels of a Sokoban collection, as XSB, run lengths or `.slc`, each in the chars `#@+$*.`
    /// and space. A faulty level keeps its place in the list, and is an error once it is used.
    #[example("read_sokoban(\"5#|#pb.#|5#\")[0]", "#####\n#@$.#\n#####")]
    #[special(Levels)]
    fn read_sokoban(file: text) -> [grid] {
        formats::read_sokoban(file)?.into_iter().map(Value::from).collect::<List>()
    }

    /// The puzzles of a Sudoku file, each on one line or as rows, with `.` for a blank.
    #[example(r#"read_sudoku("1000 0020 0300 0004")[0]"#, "1...\n..2.\n.3..\n...4")]
    fn read_sudoku(file: text) -> [grid] {
        formats::read_sudoku(file)?.into_iter().map(Value::from).collect::<List>()
    }

    /// The clues of a `.non` file, or of row clues, an empty line and column clues.
    #[example(r#"read_nonogram("1 1\n0\n\n1\n0\n1")"#, "(rows: [[1, 1], []], columns: [[1], [], [1]])")]
    fn read_nonogram(file: text) -> (rows: [[int]], columns: [[int]]) {
        let list = |clues: Vec<Vec<i64>>| clues.into_iter().map(|it| List::Ints(it).into());
        Value::tuple(formats::read_nonogram(file)?.map(|it| list(it).collect::<List>().into()))
    }
}
