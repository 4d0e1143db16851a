//! `grid fmt`.

use std::fs;

use super::done;
use crate::support::{Folder, Outcome};

const UNTIDY: &str = "main{print( \"é\",1+2 )}";
const TIDY: &str = "main { print(\"é\", 1 + 2) }\n";

fn text_of(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn the_bundled_programs_and_the_starter_are_in_the_style() {
    let folder = Folder::new();
    for name in ["programs", "src/cli/new"] {
        let mut command = folder.command(&["fmt", "--check"]);
        let output = command.current_dir(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).output();
        let output = output.unwrap();
        assert!(output.status.success(), "run `grid fmt` in {name}: {output:?}");
    }
}

#[test]
fn formats_the_programs_here_and_check_only_lists_them() {
    let folder = Folder::new();
    folder.write("a.grid", UNTIDY).write("b.grid", TIDY).write("below/c.grid", UNTIDY);
    let listed = Outcome { status: 1, ..done("a.grid\n") };
    assert_eq!(folder.grid(&["fmt", "--check"]), listed);
    assert_eq!(text_of(&folder, "a.grid"), UNTIDY);

    assert_eq!(folder.grid(&["fmt"]), done(""));
    assert_eq!([text_of(&folder, "a.grid"), text_of(&folder, "below/c.grid")], [TIDY, UNTIDY]);
    assert_eq!(folder.grid(&["fmt", "--check"]), done(""));
    assert!(Folder::new().grid(&["fmt"]).error().contains("no `.grid` file"));
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::new();
    assert_eq!(folder.piped(&["fmt", "-"], UNTIDY), done(TIDY));
    #[cfg(unix)]
    assert_eq!(folder.piped(&["fmt", "/dev/stdin"], UNTIDY), done(TIDY));
    assert_eq!(folder.piped(&["fmt", "--check", "-"], UNTIDY).status, 1);
    assert_eq!(folder.piped(&["fmt", "--check", "-"], TIDY), done(""));
    let broken = folder.piped(&["fmt", "-"], "main {");
    assert!(broken.error().contains("standard input:1:") && broken.stdout.is_empty());
}

#[test]
fn a_file_that_does_not_parse_is_left_and_the_others_are_done() {
    let folder = Folder::new();
    folder.write("a.grid", "main{ 1 +* }").write("b.grid", "let x=no_such_name");
    let outcome = folder.grid(&["fmt", "a.grid", "missing.grid", "b.grid"]);
    assert!(outcome.error().contains("a.grid:1:") && outcome.error().contains("`missing.grid`"));
    assert_eq!(text_of(&folder, "a.grid"), "main{ 1 +* }");
    assert_eq!(text_of(&folder, "b.grid"), "let x = no_such_name\n");
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 2);
}

#[test]
fn a_file_ends_up_in_plain_utf8_however_it_was_saved() {
    let utf16 = format!("\u{feff}{TIDY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let savings: [(Vec<u8>, bool); 5] = [
        (TIDY.replace('\n', "\r\n").into(), false),
        (format!("\u{feff}{TIDY}").into(), false),
        (TIDY.trim_end().into(), false),
        (utf16, true),
        (TIDY.chars().map(|char| char as u8).collect(), true),
    ];
    for (saved, is_recoded) in savings {
        let folder = Folder::new();
        let outcome = folder.write("a.grid", saved).grid(&["fmt"]);
        assert_eq!((outcome.status, outcome.stderr.contains("now in UTF-8")), (0, is_recoded));
        assert_eq!(text_of(&folder, "a.grid"), TIDY);
    }

    let (folder, damaged) = (Folder::new(), b"\xef\xbb\xbfmain{} // \xff");
    assert!(folder.write("a.grid", damaged).grid(&["fmt"]).error().contains("would lose a byte"));
    assert_eq!(fs::read(folder.path("a.grid")).unwrap(), damaged);

    let mixed = b"main{print(\"\xc3\xa9\")} // caf\xe9";
    assert!(folder.write("a.grid", mixed).grid(&["fmt"]).error().contains("only partly UTF-8"));
    assert_eq!(fs::read(folder.path("a.grid")).unwrap(), mixed);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay_and_a_tidy_file_is_not_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = Folder::new();
    let (real, link) =
        (folder.write("real/a.grid", UNTIDY).path("real/a.grid"), folder.path("l.grid"));
    symlink("real/a.grid", &link).unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o444)).unwrap();
    assert!(folder.grid(&["fmt"]).error().contains("permission denied"));
    assert_eq!(text_of(&folder, "l.grid"), UNTIDY);

    fs::set_permissions(&real, PermissionsExt::from_mode(0o750)).unwrap();
    assert_eq!(folder.grid(&["fmt"]), done(""));
    let written = fs::metadata(&real).unwrap();
    assert!(link.is_symlink() && written.mode() & 0o777 == 0o750);
    assert_eq!(text_of(&folder, "real/a.grid"), TIDY);

    assert_eq!(folder.grid(&["fmt"]), done(""));
    assert_eq!(fs::metadata(&real).unwrap().ino(), written.ino());
}
