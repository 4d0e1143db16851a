//! Levels in a session, and changing one input among several.

use super::{Conversation, results};
use crate::support::Folder;

const TWO: &str = "input map: grid\nboard = map\nlevel \"One\" \"a\"\nlevel \"Two\" \"bb\"\n";

const ORDER: &str = "input count: int in 1..=9
input shape: grid
input names: [line]
main { print(count, shape, names) }";

#[test]
fn levels_are_declared_picked_edited_and_saved() {
    let folder = Folder::new();
    let entries =
        ":level 2\nlevel \"One\" \"c\"\nlevel \"Two\" \"dd\"\n:level One\n:undo\n:save mine";
    assert_eq!(folder.piped(&[], format!("{TWO}{entries}")).output(), "bb\ndd\nc\ndd\n");
    assert_eq!(folder.grid(&["run", "mine.grid", "--level", "1"]).output(), "c\n");
    assert_eq!(folder.grid(&["run", "mine.grid", "--level", "2"]).output(), "dd\n");
}

#[test]
fn the_level_in_hand_follows_its_file() {
    let folder = Folder::new();
    let mut repl = Conversation::start(folder.write("p.grid", TWO), &[]);
    assert!(repl.ask(":load p.grid").contains("`:level 1`"));
    assert_eq!(repl.ask(":load p.grid --level 2"), "bb\n");
    assert!(repl.ask(":doc level").starts_with("level \"One\" \"a\"\nlevel \"Two\" \"bb\"\n"));
    folder.write("p.grid", TWO.replace("bb", "eee"));
    assert_eq!(repl.ask(":reload"), "eee\n");
    assert!(repl.ask("level \"Mine\" \"m\"").contains("take the place of all the loaded ones"));
    assert!(repl.ask(":level 2").contains("the program has 1 level"));
}

#[test]
fn a_param_keeps_its_range_when_it_is_saved() {
    let folder = Folder::new();
    folder.piped(&[], ":load sokoban\n:level 2\n:save mine").output();
    assert!(folder.grid(&["run", "mine.grid", "-i", "#@$.#"]).error().contains("no level 2"));
    assert_eq!(folder.grid(&["run", "mine.grid", "-i", "#@$.#\n\n#.$@#"]).output(), "1 l\n");
}

#[test]
fn setting_one_input_leaves_the_others_as_they_were() {
    let start = format!("{ORDER}\n:input \"2\\nab\\n\\nAnn\\nBo\"\n");
    let cases = [
        (":set count=5", "5 ab [\"Ann\", \"Bo\"]"),
        (":set shape=\"\"\"\nc\nd\n\"\"\"", "2 c\nd [\"Ann\", \"Bo\"]"),
        (":set names=Cy\n:set count=3\n:set count=4", "4 ab [\"Cy\"]"),
        (":set count=5\n:undo", "2 ab [\"Ann\", \"Bo\"]"),
        (":set count=5\n:input \"7\\nz\"", "7 z []"),
    ];
    for (entries, printed) in cases {
        assert_eq!(results(&format!("{start}{entries}\n:run")).trim_end(), printed);
    }
    let folder = Folder::new();
    folder.piped(&[], format!("{start}:set count=5\n:run\n:save mine")).output();
    assert!(folder.grid(&["test", "mine.grid"]).output().contains("1 passed"));
}

#[test]
fn one_input_of_a_loaded_program_is_declared_again() {
    let folder = Folder::new();
    let entries = ":load p.grid\ninput shape: line\n:input \"2\\na b\\nAnn\"\n:run\n:save mine";
    let printed = "2 a b [\"Ann\"]\n";
    assert_eq!(folder.write("p.grid", ORDER).piped(&[], entries).output(), printed);
    assert_eq!(folder.grid(&["run", "mine.grid", "--example"]).output(), printed);
}
