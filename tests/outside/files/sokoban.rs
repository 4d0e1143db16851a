//! Sokoban collections as they are published, mailed and mistyped.

use std::sync::LazyLock;

use gridlang::{Diagnostic, Options, Program};

use super::place;

const FIRST: &str = "  ####\n###  #\n#@$ .#\n######";
const SECOND: &str = "#####\n#+$*#\n#####";

static SOKOBAN: LazyLock<Program> = LazyLock::new(|| Program::bundled("sokoban").unwrap());

/// Every level, each of which must be sound.
fn levels(text: &str) -> Result<Vec<String>, Diagnostic> {
    let source = "input file: text\nmain { for level in read_sokoban(file) { print(level, '~') } }";
    let output = Program::compile("levels.grid", source).unwrap().run(text, &Options::new())?;
    let trimmed = |level: &str| level.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    Ok(output.split_terminator("~\n").map(trimmed).collect())
}

#[track_caller]
fn read(text: &str) -> Vec<String> {
    levels(text).unwrap_or_else(|error| panic!("{text}\n{}", error.report(false)))
}

fn solve(file: &str, level: usize) -> Result<String, Diagnostic> {
    SOKOBAN.run(file, &Options::new().set("level", level))
}

#[test]
fn titles_comments_and_notes_are_no_levels() {
    for between in [
        "",
        "; 2",
        "Level #2",
        "#2",
        "# 2",
        "## 2 ##",
        "### The second ###",
        "# ...",
        "Title: 2 (#@$.#)\nAuthor: A. Puzzler\nSolution: 3rU2(dl)",
        "\n####################\n# Part two, by @me #\n####################\n",
        "\n#####\n#   #\n#####\n",
        "----------",
        "**********",
        "#2a",
        "#12.",
        "##7.",
        "#3 *",
        "F# @ 9$.\n",
        "; 5#|#@$.#|5#",
        "|#|Title|#moves|#pushes|",
        "\n#######\n# Bob #\n#######\n",
        "## Go ##",
        "; #@$.#",
        "Comment:\nIt ends like this:\n#####\n#@ *#\n#####\nComment-End:",
        "Comment:\nwhich has no end",
    ] {
        let text = format!("{between}\n{FIRST}\n{between}\n{SECOND}\n{between}");
        assert_eq!(read(&text), [FIRST, SECOND], "{between}");
    }
}

#[test]
fn every_spelling_gives_the_usual_chars() {
    for text in [
        "--####\n###__#\n#pb-.#\n######\n\n#####\n#PbB#\n#####",
        "2-4#|3#2-#|#@$-.#|6#\n5#|#+$*#|5#",
        "2-2(2#)|3#2-#|\n#@$-.#|3(##)\n\n5#\n#+$*# ; the player starts on a goal\n5#|",
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<SokobanLevels xmlns=\"levels\">\
         <Title>#@$.# &amp; more</Title><LevelCollection>\n\
         <Level Id=\"1\"><L>  ####</L><L>###  #</L>\n<L>#&#64;$ .#</L><L>######</L></Level>\
         <Level><L>#####</L><!-- a note --><L>#+$*#</L><L>#####</L></Level>\
         </LevelCollection></SokobanLevels>",
    ] {
        assert_eq!(read(text), [FIRST, SECOND], "{text}");
    }
}

#[test]
fn walls_may_be_missing() {
    for level in ["#@$.#", "@$.", " ***\n#@$.#\n *** ", "####\n#@.#\n####"] {
        assert_eq!(read(level), [level.trim_end()]);
    }
    assert_eq!(read("3#|2(#-#|)#@#"), ["###\n# #\n# #\n#@#"]);
}

#[test]
fn a_faulty_level_is_named() {
    let nested = format!("#@$.{}#{}", "9(".repeat(20), ")".repeat(20));
    let deep = format!("#@$.{}#{}", "(".repeat(300), ")".repeat(300));
    for (level, cause) in [
        ("#####\n# $.#\n#####", "level 2 has no player"),
        ("######\n#@$.+#\n######", "level 2 has 2 players"),
        ("######\n#@$$.#\n######", "level 2 has too few goals: 1 goal for 2 crates"),
        ("######\n#@x$.#\n######", "level 2 holds `x`, which is no cell"),
        ("######\n#@$.#x\n######", "level 2 holds `x`, which is no cell"),
        ("\t#####\n#@$.#\n#####", "level 2 holds a tab, which is no cell"),
        ("5#|#@$.#|2(#", "level 2 has a `(` that is not closed"),
        ("5#|#@0$.#|5#", "level 2 has a run of length 0"),
        ("99999999999999#|#@$.#", "grid size limit"),
        ("99999#|#@$.#99999|#", "grid size limit"),
        (&nested, "grid size limit"),
        (&deep, "nesting limit"),
    ] {
        let error = levels(&format!("{FIRST}\n\n{level}")).expect_err(level);
        assert!(error.message().contains(cause), "{level}: {}", error.message());
    }
}

#[test]
fn a_file_without_a_level_is_refused() {
    let deep = format!("<?xml version=\"1.0\"?>{}", "<a b='/>'><!-- </a> -->".repeat(100_000));
    for (text, cause) in [
        ("", "there is no Sokoban level"),
        ("Just words", "there is no Sokoban level"),
        ("#####\n#   #\n#####", "level 1 has no player"),
        ("<Level><L>#@$.#</Level>", "not valid XML"),
        ("<?xml version=\"1.0\"?><Level></Level>", "level 1 has no player"),
        ("<?xml version=\"1.0\"?><Level><L>#@$.#</L>", "ends before this tag is closed"),
        (&deep, "nesting limit"),
    ] {
        let error = levels(text).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {}", error.message());
    }
}

#[test]
fn a_faulty_level_fails_only_when_it_is_asked_for() {
    let slc = |text: &str| {
        let level =
            |rows: &str| format!("<Level><L>{}</L></Level>", rows.replace('\n', "</L>\n<L>"));
        text.split("\n\n").map(level).collect::<Vec<_>>().join("\n\n")
    };
    for (faulty, line) in [
        ("#####\n# $.#\n#####", 6),
        ("######\n#@$.@#\n######", 7),
        ("######\n#@$$.#\n######", 6),
        ("######\n#@$ .#\n# ?? #\n# $. #\n######", 8),
        ("5#|#@0$.#|5#", 6),
    ] {
        let text = format!("{FIRST}\n\n{faulty}\n\n#####\n#.$@#\n#####");
        for file in [slc(&text), text.replace("\n\n", "\n-----\n"), text] {
            assert_eq!(solve(&file, 1).unwrap(), "2 rr\n", "{file}");
            assert_eq!(solve(&file, 3).unwrap(), "1 l\n", "{file}");
            let error = solve(&file, 2).expect_err(&file);
            assert!(error.message().starts_with("level 2 "), "{file}: {}", error.message());
            assert!(place(&error).starts_with(&format!("input:{line}:")), "{file}");
        }
    }
}

#[test]
fn a_faulty_level_fails_however_it_is_used() {
    let uses = ["print(l)", "print([l])", "print(l.count('$'))", "print(l[(1, 0)])", "board = l"];
    let after_the_first = ["g.width() > 0", "g[(0, 0)] == 'a'"]
        .map(|test| format!("print(first(1 for g in [board, l] if {test}))"));
    for code in uses.map(String::from).into_iter().chain(after_the_first) {
        let source = format!(
            "input file: text\nboard = grid(\"a\")\nmain {{ let l = read_sokoban(file)[1]; {code} }}"
        );
        let program = Program::compile("levels.grid", &source).unwrap();
        let error =
            program.run(format!("{FIRST}\n\n#####\n# $.#\n#####"), &Options::new()).unwrap_err();
        assert!(error.message().contains("level 2 has no player"), "{code}: {}", error.message());
    }
}

#[test]
fn a_variant_may_bring_levels_that_are_no_sokoban() {
    let source = "extends \"sokoban\"\nlet levels = [grid(\"~@$.~\")]";
    assert_eq!(
        Program::compile("own.grid", source).unwrap().run("", &Options::new()).unwrap(),
        "1 r\n"
    );
}

#[test]
fn a_slip_in_any_place_is_reported_in_its_line() {
    let rows = ["#######", "#     #", "#@ $ .#", "#  $ .#", "#######"];
    for (y, x) in (0..5).flat_map(|y| (0..7).map(move |x| (y, x))) {
        for slip in ["3", "4", "x", "é", "qq", "oops"] {
            let mut rows = rows.map(String::from);
            rows[y].replace_range(x..(x + slip.chars().count()).min(7), slip);
            // Little is left of an outer wall that a whole word has replaced.
            if slip == "oops" && y % 4 == 0 {
                continue;
            }
            let file = format!("{FIRST}\nTitle: two\n{}\nAuthor: me\n\n{SECOND}", rows.join("\n"));
            let error = solve(&file, 2).expect_err(&file);
            assert!(place(&error).starts_with(&format!("input:{}:", y + 6)), "{file}");
            assert!(solve(&file, 3).is_ok() && solve(&file, 4).is_err(), "{file}");
        }
    }
    let error = solve("3####\n#@ $.#\n######", 1).unwrap_err();
    assert_eq!(place(&error), "input:1:1");
    let error = solve("#####\n#@$.#\n;   #\n#####", 1).unwrap_err();
    assert_eq!(place(&error), "input:3:1");
}

#[test]
fn a_damaged_level_keeps_its_number() {
    for (damaged, at, cause) in [
        ("######\n#.$ q#\n######", "7:5", "`q`"),
        ("#######\n#     #\n# .$W #\n#     #\n#######", "8:5", "`W`"),
        ("#####\n#o* #\n#####", "7:2", "`o`"),
        ("6#|#.$z@#|6#", "6:7", "`z`"),
        ("6#|#.$-@#|63", "6:12", "`3`"),
        ("6#|#.$@;#|6#", "6:8", "`;`"),
        ("5#|#.$@#|5# Easy", "6:13", "`E`"),
        ("No. 2: 5#|#.$@#|5#", "6:1", "`N`"),
        ("7#|#.-$\n-@#|7#", "6:7", "inside a row"),
        ("7#|#@$.\n$.#|7#", "6:7", "inside a row"),
        ("8#|#@$.#\n$.#|8#", "6:8", "inside a row"),
        ("-4#|2\n#@-#|#.$-#|5#", "6:5", "`2`"),
        ("5#|#.$@#\n|5#", "6:8", "inside a row"),
        ("[pre]#####\n#.$@#\n#####[/pre]", "6:1", "`[`"),
        ("#####\n#.$@#\n#####[/pre]", "8:6", "`[`"),
        ("\"#####\n#.$@#\n#####\"", "6:1", "`\"`"),
        ("\"#####\",\n\"#.$ #\",\n\"#  @#\",\n\"#####\"", "6:1", "`\"`"),
    ] {
        let file = format!("{FIRST}\n\n{damaged}\n\n#####\n#.$@#\n#####");
        let error = solve(&file, 2).expect_err(damaged);
        assert!(error.message().contains(cause), "{damaged}: {}", error.message());
        assert_eq!(place(&error), format!("input:{at}"), "{damaged}");
        assert_eq!(solve(&file, 3).expect(damaged), "1 l\n");
    }
}

#[test]
fn a_run_length_level_may_wrap_between_rows() {
    for text in ["5#|\n#+$*#|5#", "5#|#+$*#\n5#", "5#\n#+$*#|5#"] {
        assert_eq!(read(text), [SECOND], "{text}");
    }
}

#[test]
fn a_new_page_or_a_joined_file_may_start_with_a_level() {
    for mark in ["\x0c", "\n\x0c", "\u{feff}", "\n\u{feff}"] {
        assert_eq!(read(&format!("{SECOND}\n{mark}{FIRST}")), [SECOND, FIRST], "{mark:?}");
    }
}

#[test]
fn some_rows_may_have_run_lengths_and_others_none() {
    assert_eq!(read("8#\n#@3-$.#\n########"), ["########\n#@   $.#\n########"]);
    assert_eq!(read("###\n#@4#\n#-$.#\n5#"), ["###\n#@####\n# $.#\n#####"]);
}

#[test]
fn a_row_of_only_floor_is_a_row() {
    let level = "#####\n#@$.#\n#####\n\n ###\n #*#\n ###";
    for floor in ["-----", "-", "_____", "     "] {
        let text = level.replace("\n\n", &format!("\n{floor}\n"));
        assert_eq!(read(&format!("{text}\n{floor}\n{SECOND}")), [level, SECOND], "{floor}");
    }
    assert_eq!(read("5#\n#@$.#\n5#\n5-\n-3#\n-#*#\n-3#"), [level]);
    assert_eq!(read("###\n#*#\n###\n---\n#####\n#@$.#"), ["###\n#*#\n###\n\n#####\n#@$.#"]);
    assert_eq!(read("#####\n#@--#\n-----\n#-$.#\n#####"), ["#####\n#@  #\n\n# $.#\n#####"]);
    let rows = "<L>#####</L><L>#@$.#</L><L>#####</L><L/><L> ###</L><L> #*#</L><L> ###</L>";
    assert_eq!(read(&format!("<Level>{rows}</Level>")), [level]);
}

#[test]
fn a_margin_is_no_part_of_a_level() {
    let text = format!("; 1\n{FIRST}\nComment:\n#@*#\nComment-End:\n\n; 2\n{SECOND}");
    for margin in ["\t", "\t\t", "  \t", "> ", ">", "> > ", "| ", ">>\t"] {
        let indented: String = text.lines().map(|line| format!("{margin}{line}\n")).collect();
        assert_eq!(read(&indented), [FIRST, SECOND], "{margin:?}");
    }
}

#[test]
fn a_stray_line_does_not_cut_a_level_in_two() {
    for stray in ["", "; the player's row is next"] {
        let text = FIRST.replace("\n#@", &format!("\n{stray}\n#@"));
        assert_eq!(read(&format!("{text}\n\n{SECOND}")), [FIRST, SECOND]);
    }
    assert_eq!(read(&format!("{FIRST}\n\n{SECOND}").replace('\n', "\n\n")), [FIRST, SECOND]);
}

#[test]
fn an_slc_file_may_have_a_doctype_and_any_entities() {
    for (prolog, title, row) in [
        ("<!DOCTYPE SokobanLevels SYSTEM \"absent.dtd\">", "Caf&eacute; &copy;", "#+$*#"),
        ("<!DOCTYPE SokobanLevels [<!ELEMENT L (#PCDATA)><!ENTITY w '#'>]>", "&w;", "&w;+$*&w;"),
        ("<?xml version='1.0' encoding='utf-16'?><!-- <L> -->", "Push & pull", "&#x23;+$*#&nbsp;"),
        ("", "<![CDATA[<L>#@#</L>]]>", "#<![CDATA[+$]]>*#"),
    ] {
        let file = format!(
            "{prolog}\n<SokobanLevels><Title>{title}</Title><LevelCollection Copyright='A & B'>\
             <Level><L>#####</L><L>{row}</L><L>#####</L></Level></LevelCollection></SokobanLevels>"
        );
        assert_eq!(read(&file), [SECOND], "{file}");
    }
}

#[test]
fn pushes_can_be_printed_as_capitals() {
    let lurd = |level| SOKOBAN.run(level, &Options::new().set("capital_pushes", true)).unwrap();
    assert_eq!(lurd("######\n#@ $.#\n#  ###\n######"), "2 rR\n");
    assert_eq!(lurd("#####\n#@$.#\n##$##\n##.##\n#####"), "2 RD\n");
    assert_eq!(lurd("#@.$#"), "no solution\n");
}
