//! Each input type, as people type it.

use gridlang::{Diagnostic, Options, Program};

use super::place;

/// Prints the inputs, which are named `a` and `b`, as the items of a list are printed.
fn program(types: &[&str]) -> Program {
    let names = &["a", "b"][..types.len()];
    let inputs = names.iter().zip(types).map(|(name, ty)| format!("input {name}: {ty}\n"));
    let prints = names.iter().zip(types).map(|(name, ty)| match ty.starts_with("grid") {
        true => format!("[join(row, \",\") for row in {name}.rows()]"),
        false => format!("[{name}]"),
    });
    let (inputs, prints) = (inputs.collect::<String>(), prints.collect::<Vec<_>>().join(", "));
    Program::compile("read.grid", &format!("{inputs}main {{ print({prints}) }}")).unwrap()
}

fn read(types: &[&str], input: &str) -> Result<String, Diagnostic> {
    program(types).run(input, &Options::new()).map(|output| output.trim_end().to_owned())
}

#[track_caller]
fn assert_all_read_as(types: &[&str], inputs: &[&str], expected: &str) {
    for input in inputs {
        let outcome = read(types, input).map_err(|error| error.report(false));
        assert_eq!(outcome.as_deref(), Ok(expected), "{input:?}");
    }
}

#[test]
fn ints_may_be_separated_in_any_usual_way() {
    let inputs = [
        "3 -4 50",
        "3,-4,50",
        "3, -4, 50,",
        "3;-4;50",
        "\"3\",\"-4\",\"50\"",
        "3\t-4\t50",
        "3\n-4\n50\n",
        "[3, -4, 50]",
        "[\n  3,\n  -4,\n  50\n]",
        "(3) {-4} +050",
        "\n \n  3\u{a0}\u{2212}4 5_0 \n\t\n",
    ];
    assert_all_read_as(&["[int]"], &inputs, "[[3, -4, 50]]");
    assert_all_read_as(&["int", "[int]"], &inputs, "[3] [[-4, 50]]");
}

#[test]
fn an_empty_line_ends_a_list() {
    let inputs = ["1 2\n\n3", "1\n2\n \t\n3", "\n\n1,2,\n\n\n\n3\n\n"];
    assert_all_read_as(&["[int]", "[int]"], &inputs, "[[1, 2]] [[3]]");
    assert_all_read_as(&["[line]", "line"], &["a\n b\n\nc"], r#"[["a", " b"]] ["c"]"#);
}

#[test]
fn what_is_missing_is_empty_or_its_default() {
    assert_all_read_as(&["[int]", "text"], &["", " \n"], r#"[[]] [""]"#);
    assert_all_read_as(&["int", "int = 5"], &["1", "(1)\n"], "[1] [5]");
}

#[test]
fn a_part_may_start_in_the_line_of_an_int() {
    assert_all_read_as(&["int", "line"], &["7 up we go", "7,\nup we go"], r#"[7] ["up we go"]"#);
    assert_all_read_as(&["int", "grid"], &["7\n x\nyz"], r#"[7] [" ,x", "y,z"]"#);
}

#[test]
fn tuples_are_a_line_each() {
    let inputs = ["R 5 far\nU -1 near", "R5,far\n(U, -1, near)", "R\t5\tfar\nU;-1;near;\n"];
    let expected = r#"[[('R', 5, "far"), ('U', -1, "near")]]"#;
    assert_all_read_as(&["[(char, int, word)]"], &inputs, expected);
}

#[test]
fn commands_may_be_in_either_case_or_spaced_out() {
    let inputs = ["FFRG", "ffrg", "F f R g", " FF\nRG\n\n", "F\tF\u{a0}R\u{3000}G"];
    assert_all_read_as(&["text of \"FLRG\""], &inputs, r#"["FFRG"]"#);
    assert_all_read_as(&["text of \"aA\""], &["aAa"], r#"["aAa"]"#);
}

#[test]
fn spaces_are_cells_and_trimmed_rows_are_padded() {
    let inputs = [" x \ny  ", " x \ny", "\n \n x\ny  \n\n"];
    assert_all_read_as(&["grid"], &inputs, r#"[" ,x, ", "y, , "]"#);
    assert_all_read_as(&["grid", "int"], &["ab\n  \n\n1"], r#"["a,b", " , "] [1]"#);
    assert_all_read_as(&["grid", "int"], &["ab\n \n1"], r#"["a,b"] [1]"#);
    assert_all_read_as(&["grid"], &["a\n\nb"], r#"["a", " ", "b"]"#);
}

#[test]
fn a_row_of_spaces_may_come_first_or_alone() {
    let inputs = ["  \n  \nab\n  \n", "\n \n  \n  \nab\n  "];
    assert_all_read_as(&["grid"], &inputs, r#"[" , ", " , ", "a,b", " , "]"#);
    assert_all_read_as(&["grid of \"* \""], &["  \n  ", "\n  \n  \n\n"], r#"[" , ", " , "]"#);
    assert_all_read_as(&["grid"], &[" ", " \n"], r#"[" "]"#);
    assert_all_read_as(&["grid", "int"], &["  \n\n5"], r#"[" , "] [5]"#);
    assert_all_read_as(&["grid", "int"], &[" \n\nab\n\n5"], r#"["a,b"] [5]"#);
    assert_all_read_as(&["int", "grid"], &["5 \n \na", "5\n\n \na"], r#"[5] [" ", "a"]"#);
    // The line that ends one part is no row of the next.
    assert_all_read_as(&["grid", "grid"], &["ab\n \nc"], r#"["a,b"] ["c"]"#);
    assert_all_read_as(&["[int]", "grid"], &["1\n \nc"], r#"[[1]] ["c"]"#);
    for nothing in ["", "\n", "\r\n\r\n"] {
        assert!(read(&["grid"], nothing).unwrap_err().message().contains("is missing"));
    }
}

#[test]
fn where_a_space_is_no_cell_it_is_only_layout() {
    let inputs = ["#.\n.#", "#.  \n.#\t", "    #.\n    .#", "\t#.\n\t.#", "  \n#.\n.#"];
    assert_all_read_as(&["grid of \"#.\""], &inputs, r##"["#,.", ".,#"]"##);
}

#[test]
fn an_emoji_is_a_cell() {
    assert_all_read_as(&["grid"], &["🙂a\n❤\u{fe0f}é"], r#"["🙂,a", "❤,é"]"#);
}

#[test]
fn an_int_grid_is_digits_or_numbers() {
    let inputs =
        ["12\n30", "1 2\n3 0", "1,2\n3,0,", " 1\t2\n 3\t0", "[[1, 2], [3, 0]]", "1;2\n3;0"];
    assert_all_read_as(&["grid[int]"], &inputs, r#"["1,2", "3,0"]"#);
    assert_all_read_as(&["grid[int]"], &["-1 200\n3 4"], r#"["-1,200", "3,4"]"#);
}

#[test]
fn a_table_that_only_looks_doubtful_is_read() {
    let inputs = [
        "01 02\n03 00",
        "1,2,\n3,0,",
        "\t1\t2\t\n\t3\t0",
        "\t1 2\n3 0\t\t",
        "{{1, 2}, {3, 0}}",
        "001,002\n003,000",
        "1,2,,\n3,0,,\n,,,\n",
        "[[1, 2]\n,[3, 0]]",
        "001\t002\n003\t000",
        "12\n30\n,",
        "1,\t2;\n3,\t0;",
        "sep=;\n1;2\n3;0",
        "\"sep=,\"\n1,2\n3,0",
        "\t\n1 2\n3 0",
    ];
    assert_all_read_as(&["grid[int]"], &inputs, r#"["1,2", "3,0"]"#);
    assert_all_read_as(&["grid[int]"], &["123 456\n789 100"], r#"["123,456", "789,100"]"#);
    assert_all_read_as(&["grid[int]"], &["1,2,3 4,5,6"], r#"["1,2,3,4,5,6"]"#);
    assert_all_read_as(&["int", "grid[int]"], &["5\t\n\t\n1\t2"], r#"[5] ["1,2"]"#);
    assert!(read(&["grid[int]"], &"255 128 100\n".repeat(9)).unwrap().contains("255,128,100"));
    let tall = "11 12\n21 22\n13 14\n23 24";
    assert_all_read_as(&["grid[int]"], &[tall], r#"["11,12", "21,22", "13,14", "23,24"]"#);
    assert_all_read_as(&["[int]"], &["1,2,3\n4,,\n", "[1, 2\n, 3, 4]"], "[[1, 2, 3, 4]]");
    assert_all_read_as(&["[(char, int)]"], &["\"R\",\"5\""], "[[('R', 5)]]");
}

/// A full Sudoku in groups of three digits, one of which is wrong.
fn mistyped_sudoku(gap: &str) -> String {
    let rows = [0, 3, 6, 1, 4, 7, 2, 5, 8]
        .map(|start| [0, 3, 6].map(|x| &"123456789123456789"[start + x..][..3]).join(gap));
    rows.join("\n").replacen('5', "6", 1)
}

#[test]
fn a_mistake_is_shown_at_its_place() {
    for (ty, input, at, cause) in [
        ("grid", "ab\nc\td", "2:2", "holds a tab"),
        ("grid of \"#.\"", "My table\n#.\n.#", "1:1", "if this line is a title"),
        ("grid of \"#.\"", "##\n#\n##", "2:1", "row 2 of `a` has 1 cell, expected 2"),
        ("grid of \"#.\"", "###\n##\n##", "1:1", "row 1 of `a` has 3 cells, expected 2"),
        ("grid of \"#.\"", "# .\n. #", "1:2", "nothing between them"),
        ("grid[int]", "Tiles\n12\n30", "1:1", "if this line is a title"),
        ("grid[int]", "1 2\n3 4 5\n6 7", "2:1", "has 3 cells, expected 2"),
        ("grid[int]", "1,,3\n,5,6\n7,8,", "1:3", "a cell of `a` is empty"),
        ("grid[int]", "1;2\n;4", "2:1", "write `0` for a blank"),
        ("grid[int]", "1, 2, 3\n4, , 6", "2:4", "is empty"),
        ("grid[int]", "1,2\n,\n3,4", "2:1", "is empty"),
        ("grid[int]", "1,2,\n3,4,5", "1:4", "is empty"),
        ("grid[int]", "[[1,,3], [4,,6]]", "1:5", "is empty"),
        ("grid[int]", "Tiles,,\n1,2,3", "1:7", "if this line is a title"),
        ("grid[int]", "7;1 000\n8;2 500", "1:3", "`1 000` may be one number or several"),
        ("grid[int]", "7;2,500\n8;1,250", "1:3", "`2,500` may be one number or two"),
        ("grid[int]", "2,500\t7\n1,250\t8", "1:1", "may be one number or two"),
        ("grid[int]", "0,5;1,5\n2,5;3,5", "1:1", "use one separator throughout"),
        ("grid[int]", "0,5 1,5\n2,5 3,5", "1:1", "may be one number or two"),
        ("grid[int]", "sep=;\n0,5\n2,5", "2:1", "may be one number or two"),
        ("grid[int]", "\t\t\n1\t2\t3", "1:1", "is empty"),
        ("grid[int]", &mistyped_sudoku(" "), "1:1", "9 digits or 3 numbers"),
        ("grid[int]", &mistyped_sudoku("\t"), "1:1", "9 digits or 3 numbers"),
        ("[int]", &format!(",{}", "12,".repeat(50)), "1:1", "is empty"),
        ("[int]", "1,2\n,4", "2:1", "is empty"),
        ("grid[int]", "1\t\t3\n\t5\t6", "1:3", "is empty"),
        ("grid[int]", "1\t\n\t2", "1:2", "is empty"),
        ("[int]", "1,2\n3, ,4", "2:4", "is empty"),
        ("[int]", &format!("{0},{0}", "12,".repeat(50)), "1:151", "is empty"),
        ("[(char, int)]", "R,,5", "1:3", "is empty"),
        ("grid[int]", "905 070\n000 302", "1:1", "`905 070` may be 6 digits or 2 numbers"),
        ("grid[int]", "12 34\n34 12\n\n21 43\n43 21", "1:1", "4 digits or 2 numbers"),
        ("grid[int]", "9.5 .7.\n... 3.2", "1:2", "write `0` for a blank"),
        ("grid[int]", "9.5\n..1", "1:2", "write `0` for a blank"),
        ("grid[int]", "1 2\n_ 3", "2:1", "write `0` for a blank"),
        ("grid", "a👍🏽", "1:3", "only part of a symbol"),
        ("int", "1.5", "1:1", "expected an integer for `a`, found `1.5`"),
        ("[int]", "1 2\n3 1e3", "2:3", "write a whole number"),
        ("int", "9223372036854775808", "1:1", "too large"),
        ("int in 0..=7", "\n 8", "2:2", "must be in 0..=7"),
        ("int", "1,000", "1:3", "left over"),
        ("[int]", "1\n\n2", "3:1", "ends at the first empty line"),
        ("text of \"FG\"", "FF\nFxG", "2:2", "expected one of `FG`"),
        ("[(char, int)]", "R 1\nU", "2:1", "expected 2 fields"),
        ("line", "ab\0cd", "1:3", "binary data"),
    ] {
        let error = read(&[ty], input).expect_err(input);
        assert_eq!((error.code(), place(&error)), ("input", format!("input:{at}")), "{input:?}");
        assert!(error.report(false).contains(cause), "{}", error.report(false));
    }
}

/// Long lists are read a block at a time, with the odd number and separator taken one by one.
#[test]
fn long_lists_of_ints_are_read_exactly() {
    let (any, ranged) = (program(&["[int]", "int"]), program(&["[int in 0..20]"]));
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (digits, is_tidy) = (random.u32(1..=11), random.bool());
        let (mut ints, mut text) = (vec![], String::new());
        for _ in 0..random.usize(1..200) {
            let is_odd = !is_tidy && random.u8(..20) == 0;
            let limit = 10i64.pow(random.u32(1..=digits));
            ints.push(random.i64(0..limit) * if is_odd { -1 } else { 1 });
            let gaps: &[&str] =
                if is_odd { &["\n ", "\u{2003}", "]["] } else { &[" ", "\n", ", "] };
            text += &format!("{}{}", ints[ints.len() - 1], random.choice(gaps).unwrap());
        }
        let output = any.run(format!("{text}\n\n{:70}7", ""), &Options::new()).unwrap();
        assert_eq!(output, format!("[{ints:?}] [7]\n"), "{text:?}");
    }
    let error = ranged.run(format!("{0}20\n{0}", "19\n".repeat(99)), &Options::new()).unwrap_err();
    assert_eq!(place(&error), "input:100:1");
}

#[test]
fn a_setting_is_written_as_an_input_or_as_a_literal() {
    for (declaration, spellings, expected) in [
        ("param a = 1", &["-1_000", " -1000"][..], "[-1000]"),
        ("param a = \"\"", &["x y", "\"x\\u{20}y\""], "[\"x y\"]"),
        ("param a = north", &["east", "1,0", "(1, 0)"], "[(1, 0)]"),
        ("param a = [0]", &["1,2", "[1, 2]", "1 2", "1..=2"], "[[1, 2]]"),
        ("param a = ['x': true]", &["y: false", "['y': false]"], "[['y': false]]"),
        ("input a: [int]", &["1,2", "[1, 2]", "1..3"], "[[1, 2]]"),
        ("input a: text of \"FG\"", &["f g", "\"fg\""], "[\"FG\"]"),
    ] {
        let program =
            Program::compile("set.grid", &format!("{declaration}\nmain {{ print([a]) }}"));
        for spelling in spellings {
            let output = program.as_ref().unwrap().run("", &Options::new().set("a", spelling));
            assert_eq!(output.unwrap().trim_end(), expected, "{spelling}");
        }
    }
}

#[test]
fn a_grid_setting_is_rows_or_a_literal_and_never_its_code() {
    for declaration in ["param a = grid(\"\")", "input a: grid", "input a: grid of \"xy \""] {
        let source = format!("{declaration}\nmain {{ print(a.width(), a.height()) }}");
        let program = Program::compile("set.grid", &source).unwrap();
        let size = |setting| program.run("", &Options::new().set("a", setting));
        for (setting, expected) in [
            ("xy\nx", "2 2\n"),
            (r#"grid([""])"#, "0 1\n"),
            ("grid([])", "0 0\n"),
            (r#"grid([" ", "xyx", ""])"#, "3 3\n"),
            (r#"["xy", "yx", "xx"]"#, "2 3\n"),
            (r#"grid("x\ny")"#, "1 2\n"),
            ("grid([['x', 'y']])", "2 1\n"),
        ] {
            assert_eq!(size(setting).unwrap(), expected, "{declaration}: {setting}");
        }
        for code in [r#"grid(["xy""#, "filled(2, 2, 'x')"] {
            assert_eq!(size(code).unwrap_err().code(), "usage", "{declaration}: {code}");
        }
    }
}
