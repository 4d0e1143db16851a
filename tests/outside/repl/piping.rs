//! Entries that come from a pipe.

use super::results;
use crate::support::{Folder, grid};

#[test]
fn there_are_no_prompts_and_the_status_tells_of_a_failure() {
    let outcome = Folder::new().piped(&[], "1 + 1\n");
    assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (0, "2\n", ""));

    let outcome = Folder::new().piped(&[], "nothing\n1 + 1\n:quit\n3");
    assert!(outcome.error().contains("`nothing`"));
    assert_eq!(outcome.stdout, "2\n");
}

#[test]
fn entries_are_never_the_programs_input() {
    let folder = Folder::new();
    assert!(folder.piped(&["repl", "glider"], "x\n1 1\n").error().contains("needs the input `x`"));
    assert_eq!(folder.piped(&["repl", "glider", "-"], "1 1").status, 2);
}

#[test]
fn an_entry_goes_on_over_lines() {
    assert_eq!(results("let xs = [\n1,\n\n2]\nxs.\nlen() +\n1"), "3\n");
    assert_eq!(results("if false { 1 }\nelse if false { 2 }\nelse { 3 }\n4"), "3\n4\n");
    assert_eq!(results("grid(\"\"\"\n:quit\n\"\"\").width()"), "5\n");
}

#[test]
fn an_entry_that_the_end_cuts_off_is_an_error() {
    for entry in ["fn f() {\n", ":input \"\"\"\nrow\n"] {
        assert!(Folder::new().piped(&[], entry).error().contains("never closed"), "{entry}");
    }
}

#[test]
fn a_faulty_block_gives_one_error() {
    let outcome = Folder::new().piped(&[], "rule r {\n    'a' => 'b'\n    'b' -> 'c'\n}\n7");
    assert_eq!((outcome.error().matches('×').count(), &*outcome.stdout), (1, "7\n"));
}

#[test]
fn declarations_may_come_in_any_order() {
    assert_eq!(results("fn f() -> int { g() + n }\nfn g() -> int { 1 }\nlet n = 2\nf()"), "3\n");
    let outcome = Folder::new().piped(&[], "let a = b\nlet a = 1\na");
    assert_eq!((outcome.status, &*outcome.stdout), (1, "1\n"));
}

#[test]
fn a_file_of_entries_is_read_however_it_was_saved() {
    let entries = "\u{feff}let a = \"é\" +\r\n\"!\"\r\na\r\n";
    let wide: Vec<u8> = entries.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [entries.as_bytes(), &wide] {
        assert_eq!(Folder::new().piped(&[], saved).output(), "\"é!\"\n");
    }
}

#[test]
fn every_bundled_program_can_be_piped_in_and_saved() {
    for line in grid(&["list"]).output().lines() {
        let (folder, name) = (Folder::new(), line.split(' ').next().unwrap());
        let source = grid(&["show", name]).stdout;
        folder.piped(&[], format!("{source}\n:save copy.grid")).output();
        assert_eq!(folder.grid(&["check", "copy.grid"]).status, 0, "{name}");
    }
}
