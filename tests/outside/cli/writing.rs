//! `grid new`.

use std::fs;

use expect_test::expect;

use super::{done, folder, whole};
use crate::support::{Folder, grid};

#[test]
fn the_starter_is_clean_and_passes_its_tests() {
    let folder = Folder::new();
    expect![[r#"
        -- standard error
        wrote mine.grid; try `grid test mine.grid` and `grid play mine.grid`
        -- status 0
    "#]]
    .assert_eq(&whole(folder.grid(&["new", "mine"])));
    assert_eq!(folder.grid(&["check", "mine.grid"]), done(""));
    assert_eq!(folder.grid(&["test"]), done("mine.grid: 2 passed\n"));
}

#[test]
fn it_never_overwrites_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("mine.grid", "precious");
    let attempts: [&[&str]; 4] = [
        &["new", "mine.grid"],
        &["new", "nowhere/mine"],
        &["new", ""],
        &["new", "a", "--from", "robto"],
    ];
    expect![[r#"
        -- standard error
        × cannot write `mine.grid`: it exists already
          help: choose another name: `grid new` never overwrites
        -- status 1
        -- standard error
        × cannot write `nowhere/mine.grid`: there is no such file or folder
        -- status 1
        -- standard error
        × `grid new` needs the name of a file
          help: write a name, as in `grid new mine`
        -- status 2
        -- standard error
        × no bundled program is named `robto`
          help: did you mean `robot`?
        -- status 2
    "#]]
    .assert_eq(&attempts.map(|args| whole(folder.grid(args))).concat());
    assert_eq!(fs::read_to_string(folder.path("mine.grid")).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn a_variant_of_any_bundled_program_is_clean_with_its_suggestions_too() {
    for name in grid(&["list"]).output().lines().filter_map(|line| line.split(' ').next()) {
        let folder = Folder::new();
        folder.grid(&["new", "mine", "--from", name]).output();
        let text = fs::read_to_string(folder.path("mine.grid")).unwrap();
        folder.write("bold.grid", text.replace("\n//     ", "\n"));
        assert_eq!(folder.grid(&["check", "mine.grid", "bold.grid"]), done(""), "{text}");
    }
}

#[test]
fn a_variant_passes_the_first_test_of_its_base() {
    let folder = folder();
    folder.write("variants/notes", "");
    folder.grid(&["new", "variants/twin", "--from", "double.grid"]).output();
    folder.grid(&["new", "variants/balls", "--from", "bagatelle"]).output();
    expect![[r#"
        /// A variant of ../double.grid.
        puzzle "twin"
        extends "../double.grid"

        // This program has every declaration of its base, which `grid show` prints.
        // Declare one again to replace it; `base.NAME` is then the old one. For example:
        //
        //     main { print("something else") }

        // The first test of the base. Change it along with the rules.
        test "21" -> "42"
    "#]]
    .assert_eq(&fs::read_to_string(folder.path("variants/twin.grid")).unwrap());
    let tested = folder.grid(&["test", "variants/twin.grid", "variants/balls.grid"]);
    assert!(tested.output().ends_with("in all: 2 passed\n"));
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_the_program() {
    let (folder, name) = (Folder::new(), "a\"b{c}\\\nd.grid");
    folder.grid(&["new", name]).output();
    folder.grid(&["new", "child", "--from", name]).output();
    assert_eq!(folder.grid(&["child.grid", "--example"]), done("8 steps\n"));
}
