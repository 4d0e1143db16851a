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
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("acorn.rle", folder.path("link.gif")).unwrap();
        let outcome = folder.piped(&["run", "life", "--gif", "link.gif"], "o!");
        assert!(outcome.error().contains("it holds something else"));
    }
    assert_eq!(fs::read(folder.path("acorn.rle")).unwrap(), b"3o!");
}

#[test]
fn what_cannot_be_meant_is_a_usage_error() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("sum.grid", "main { print(1 + 1) }");
    let cases: [(&[&str], &str); 6] = [
        (&["run", "p.grid", "-i", "o.", "--gif", "-", "--png", "-"], "the same file"),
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
fn a_search_that_finds_no_solution_leaves_the_old_pictures() {
    let folder = Folder::new();
    folder.write("a.gif", "old").write("a.png", "old");
    let outcome =
        folder.grid(&["solve", "sokoban", "-i", "#.@$ #", "--gif", "a.gif", "--png", "a.png"]);
    assert_eq!((outcome.status, &*outcome.stderr), (3, "no picture is saved\n"));
    assert_eq!(["a.gif", "a.png"].map(|name| fs::read(folder.path(name)).unwrap()), [b"old"; 2]);
}

#[test]
fn every_with_no_steps_to_show_is_warned_of() {
    let folder = Folder::new();
    let stderr = |option: &[&str]| {
        let args = [&["run", "p.grid", "-i", "o..", "--every", "2"], option].concat();
        let outcome = folder.write("p.grid", BEAD).grid(&args);
        assert_eq!(outcome.output(), "2\n");
        outcome.stderr
    };
    assert!(stderr(&[]).contains("`--every` does nothing"));
    assert!(stderr(&["--png", "a.png"]).contains("`--every` does nothing"));
    assert_eq!(stderr(&["--gif", "a.gif"]), "");
}

#[cfg(unix)]
#[test]
fn a_picture_has_standard_output_to_itself_under_any_name() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD);
    for option in ["--png", "--gif"] {
        folder
            .grid(&["run", "p.grid", "-i", "o..", option, &format!("a.{}", &option[2..])])
            .output();
        let picture = fs::read(folder.path(&format!("a.{}", &option[2..]))).unwrap();
        for ending in
            ["- > out", "- | cat > out", "/dev/stdout > out", "/dev/fd/1 | cat > out", "out > out"]
        {
            let script = format!("\"$0\" p.grid -i o.. {option} {ending}");
            assert_eq!(folder.shell(&script).output().unwrap().stderr, b"2\n", "{script}");
            assert!(fs::read(folder.path("out")).unwrap() == picture, "{script}");
        }
    }
    assert_eq!(names(&folder), ["a.gif", "a.png", "out", "p.grid"]);
    let beside_json = folder.grid(&["p.grid", "-i", "o.", "--png", "-", "--json"]);
    assert!(beside_json.status == 2 && beside_json.stdout.contains("cannot go to standard output"));
    let unwanted =
        folder.shell("\"$0\" p.grid -i o. --png /dev/null > /dev/null").output().unwrap();
    assert!(unwanted.status.success() && unwanted.stderr.is_empty());
    let (status, text) =
        super::playing::start(&folder, &["p.grid", "-i", "o.", "--png", "-"]).finish();
    assert!(status == 2 && text.contains("it is a terminal"), "{text}");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_even_if_it_leads_nowhere_yet() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("sub/file", "");
    let links = [("a.png", "sub/b.png"), ("sub/b.png", "real.png"), ("loop.png", "loop.png")];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let run = |options: &[&str]| folder.grid(&[&["p.grid", "-i", "o."], options].concat());
    assert!(run(&["--png", "a.png", "--gif", "sub/real.png"]).stderr.contains("the same file"));
    run(&["--png", "a.png"]).output();
    assert!(fs::read(folder.path("sub/real.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(run(&["--png", "loop.png"]).error().contains("cannot write `loop.png`"));
    assert!(links.iter().all(|(link, _)| folder.path(link).is_symlink()));
}

#[cfg(target_os = "linux")]
#[test]
fn no_picture_is_replaced_unless_everything_could_be_written() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD).write("a.gif", "old");
    for ending in ["--png /dev/full", "> /dev/full"] {
        let script = format!("\"$0\" p.grid -i o. --gif a.gif {ending}");
        assert_eq!(folder.shell(&script).output().unwrap().status.code(), Some(1));
        assert_eq!(fs::read(folder.path("a.gif")).unwrap(), b"old");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_gif_keeps_to_one_thread_if_told_to() {
    use std::io::Read;

    let folder = Folder::new();
    let args = ["run", "life", "-i", "b2o$2o$bo!", "--set", "generations=300", "--threads", "1"];
    let mut command = folder.command(&[&args[..], &["--gif", "-"]].concat());
    let piped = std::process::Stdio::piped;
    let mut child = command.stdout(piped()).stderr(piped()).spawn().unwrap();
    // By now frames have been compressed, and the rest do not fit in the pipe.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 4096]).unwrap();
    let threads = fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    assert!(child.wait_with_output().unwrap().stdout.len() > 1 << 16);
    assert_eq!(threads, 2, "the other one only waits for signals");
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
