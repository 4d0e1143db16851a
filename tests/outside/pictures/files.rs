//! A picture's file appears whole or not at all, and never in place of something else.

use std::fs;

use super::BEAD;
use super::decoded::Picture;
use crate::support::Folder;

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.root()).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_path_that_cannot_be_written_is_reported_before_the_run() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("folder/file", "");
    for option in ["--gif", "--png"] {
        for path in ["missing/a", "folder", "folder/file/a", "new/", &"long".repeat(100)] {
            let outcome = folder.grid(&["run", "p.grid", "-i", "o.", option, path]);
            assert!(
                outcome.error().contains(&format!("cannot write `{:.20}", path)),
                "{outcome:?}"
            );
            assert_eq!(outcome.stdout, "");
        }
    }
    assert_eq!(names(&folder), ["folder", "p.grid"]);
}

#[test]
fn a_run_that_fails_leaves_the_old_pictures_and_nothing_else() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD.replace("print(settle roll())", "roll(); fail \"derailed\""));
    folder.write("a.gif", "old");
    let outcome = folder.grid(&["run", "p.grid", "-i", "o.", "--gif", "a.gif", "--png", "a.png"]);
    assert!(outcome.error().contains("derailed"));
    assert_eq!(names(&folder), ["a.gif", "p.grid"]);
    assert_eq!(fs::read(folder.path("a.gif")).unwrap(), b"old");
}

#[test]
fn an_old_picture_is_replaced() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("a.gif", "old");
    folder.grid(&["run", "p.grid", "-i", "o.", "--gif", "a.gif"]).output();
    assert_eq!(Picture::of_gif(&folder.path("a.gif")).len(), 2);
    assert_eq!(names(&folder), ["a.gif", "p.grid"]);
}

#[test]
fn an_input_that_is_taken_for_the_name_of_the_picture_survives() {
    let folder = Folder::new();
    let outcome =
        folder.write("acorn.rle", "3o!").piped(&["run", "life", "--gif", "acorn.rle"], "o!");
    assert!(outcome.error().contains("it holds something else"));
    assert_eq!(fs::read(folder.path("acorn.rle")).unwrap(), b"3o!");
}

#[test]
fn what_cannot_be_meant_is_a_usage_error() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("sum.grid", "main { print(1 + 1) }");
    let cases: [(&[&str], &str); 5] = [
        (&["run", "p.grid", "-i", "o.", "--gif", "a", "--png", "./a"], "the same file"),
        (&["run", "p.grid", "-i", "o.", "--trace", "--every", "0"], "a whole number, 1 or more"),
        (&["run", "p.grid", "-i", "o.", "--animate"], "needs a terminal"),
        (&["run", "sum.grid", "--png", "a.png"], "no board"),
        (&["play", "sokoban"], "needs a terminal"),
    ];
    for (args, message) in cases {
        let outcome = folder.grid(args);
        assert!(outcome.status == 2 && outcome.stderr.contains(message), "{args:?}: {outcome:?}");
    }
    assert_eq!(names(&folder), ["p.grid", "sum.grid"]);
}

#[test]
fn the_gallery_has_a_small_picture_of_every_program() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/gallery.md")).unwrap();
    for entry in fs::read_dir(root.join("programs")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let paths = ["gif", "png"].map(|extension| format!("pictures/{name}.{extension}"));
        let path = paths.iter().find(|path| page.contains(*path)).expect(&name);
        // The published crate leaves the pictures out.
        if root.join("docs/pictures").exists() {
            assert!(fs::metadata(root.join("docs").join(path)).unwrap().len() < 150_000, "{path}");
        }
    }
}
