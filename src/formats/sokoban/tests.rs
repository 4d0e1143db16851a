use super::read_sokoban;
use crate::world::{Grid, Text};

const FIRST: &str = "  ####\n###  #\n#@$ .#\n######";
const SECOND: &str = "#####\n#+$*#\n#####";

fn picture(grid: &Grid) -> String {
    let rows = grid.bytes().unwrap().chunks(grid.width());
    rows.map(|row| str::from_utf8(row).unwrap().trim_end()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn read(text: &str) -> Vec<String> {
    read_sokoban(&Text::from(text.to_owned())).expect(text).iter().map(picture).collect()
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
        let error = read_sokoban(&Text::from(format!("{FIRST}\n\n{level}"))).expect_err(level);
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
        (&deep, "nesting limit"),
    ] {
        let error = read_sokoban(&Text::from(text.to_owned())).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {}", error.message());
    }
}
