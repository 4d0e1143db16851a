//! `grid` as a process among others: pipes, a full disk and a terminal.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rexpect::session::{PtySession, spawn_command};

use super::folder;
use crate::support::{BINARY, Folder};

const CHATTER: &str = "main { var n = 0; while true { print(n); n += 1 } }";
pub const ENDLESS: &str = "main { print(\"begun\"); var n = 0; while n >= 0 { n += 1 } }";

pub fn start(folder: &Folder, args: &[&str]) -> Child {
    let mut command = folder.command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

/// The status and standard error. Standard input stays open.
fn end(mut child: Child) -> (Option<i32>, String) {
    let mut stderr = String::new();
    child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
    (child.wait().unwrap().code(), stderr)
}

fn in_terminal(folder: &Folder, args: &[&str]) -> PtySession {
    let mut command = folder.command(args);
    command.env("TERM", "xterm").env("NO_COLOR", "1");
    spawn_command(command, Some(120_000)).unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = start(folder.write("chatter.grid", CHATTER), &["chatter.grid"]);
    assert_eq!(first_line(&mut child), "0");
    drop(child.stdout.take());
    assert_eq!(end(child), (Some(0), String::new()));
}

#[test]
fn no_command_complains_of_a_pipe_that_nobody_reads() {
    let commands: [&[&str]; 6] = [
        &["list"],
        &["doc"],
        &["--help"],
        &["completions", "zsh"],
        &["run", "robot", "--example", "--json"],
        &["solve", "count.grid", "-i", "4"],
    ];
    let folder = folder();
    for args in commands {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args:?}");
    }
}

#[test]
fn a_program_that_needs_no_input_waits_for_none() {
    let folder = folder();
    folder.write("hello.grid", "main { print(1) }");
    for args in [&["hello.grid"][..], &["double.grid", "--set", "n=1"]] {
        assert_eq!(end(start(&folder, args)), (Some(0), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_once() {
    let folder = folder();
    folder.write("chatter.grid", CHATTER).write("one", "1");
    let commands: [&[&str]; 8] = [
        &["--help"],
        &["help", "run"],
        &["--version"],
        &["chatter.grid"],
        &["double.grid", "one", "one"],
        &["double.grid", "one", "one", "--json"],
        &["test"],
        &["list"],
    ];
    for args in commands {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(args).stdout(full).output().unwrap();
        let said = (output.status.code(), String::from_utf8(output.stderr).unwrap());
        let expected = "× cannot write the output: the disk is full\n";
        assert_eq!(said, (Some(1), expected.to_owned()), "{args:?}");
    }
}

#[test]
fn a_program_with_a_shebang_is_a_script() {
    let folder = folder();
    folder.write("twice", "#!/usr/bin/env grid\nextends \"./double.grid\"");
    fs::set_permissions(folder.path("twice"), Permissions::from_mode(0o755)).unwrap();
    // A copy made by another process: one that this process has written may still be busy.
    let mut command = Command::new("sh");
    command.args(["-c", "cp twice script && PATH=\"$0:$PATH\" ./script -i 4"]);
    command.arg(Path::new(BINARY).parent().unwrap()).current_dir(folder.root());
    assert_eq!(command.output().unwrap().stdout, b"8\n");
}

#[test]
fn a_terminal_is_told_what_to_type() {
    let folder = folder();
    let mut terminal = in_terminal(&folder, &["double.grid"]);
    terminal.exp_string("type `n`, then Ctrl-D on a new line").unwrap();
    terminal.send_line("17").unwrap();
    terminal.send_control('d').unwrap();
    terminal.exp_string("34").unwrap();
}

#[test]
fn a_terminal_shows_progress() {
    let folder = Folder::new();
    let mut terminal = in_terminal(folder.write("endless.grid", ENDLESS), &["endless.grid"]);
    terminal.exp_string("running (Ctrl-C stops)").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string(" interrupted").unwrap();
}

#[test]
fn clicolor_0_turns_colour_off_everywhere() {
    let folder = folder();
    let commands: [&[&str]; 4] = [
        &["run", "glider", "-i", "1.5"],
        &["run", "robot", "-i", "F", "--trace"],
        &["test"],
        &["list"],
    ];
    for args in commands {
        for (setting, has_color) in [("0", false), ("1", true)] {
            let mut command = folder.command(args);
            command.env("TERM", "xterm").env("CLICOLOR", setting);
            let shown = spawn_command(command, Some(120_000)).unwrap().exp_eof().unwrap();
            let is_styled =
                |code: &str| code.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with('m');
            assert_eq!(shown.split('\x1b').skip(1).any(is_styled), has_color, "{args:?}: {shown}");
        }
    }
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let folder = Folder::new();
    folder.write("endless.grid", ENDLESS);
    let start = |name, args: &[&str]| {
        let mut command = folder.command(args);
        command.env("TERM", name);
        spawn_command(command, Some(120_000)).unwrap()
    };
    let frames = start("dumb", &["run", "robot", "-i", "FG", "--animate"]).exp_eof().unwrap();
    assert!(frames.contains("step 1") && !frames.contains('\x1b'), "{frames:?}");

    let mut dumb = start("dumb", &["endless.grid"]);
    assert_eq!(dumb.exp_string("begun").unwrap(), "");
    // A run that began later shows its progress, so the first would have too.
    start("xterm", &["endless.grid"]).exp_string("running (Ctrl-C stops)").unwrap();
    dumb.send_control('c').unwrap();
    let rest = dumb.exp_eof().unwrap();
    assert!(rest.contains("interrupted") && !rest.contains('\x1b'), "{rest:?}");
}

#[test]
fn a_terminal_obeys_nothing_that_a_program_prints() {
    let folder = Folder::new();
    folder.write("loud.grid", r#"main { print("a\tb\u{1b}[2J\rc") }"#);
    let shown = in_terminal(&folder, &["loud.grid"]).exp_eof().unwrap();
    assert_eq!(shown, "a\tb\\u{1b}[2J\\rc\r\n");
    assert_eq!(folder.grid(&["loud.grid"]).output(), "a\tb\u{1b}[2J\rc\n");
}
