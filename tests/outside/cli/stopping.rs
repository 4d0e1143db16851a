//! A run that is ended from outside, by a signal or for want of memory, still delivers its output.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rexpect::process::Signal::{self, SIGHUP, SIGINT, SIGTERM};
use serde_json::Value;

use super::process::{ENDLESS, first_line, start};
use crate::pictures::terminal::Terminal;
use crate::support::Folder;

/// Its one step shows that `before` has been printed. Then it is long in one built-in.
const BUSY: &str = "board = grid(\"a\")
rule turn { 'a' -> 'b' }
main {
    let near = [(x, y) for x in -40..=40 for y in -40..=40]
    print(\"before\")
    turn()
    print(filled(2000, 2000, 0).regions(near).len())
}";

fn send(child: &Child, signal: Signal) {
    let script = format!("kill -{} {}", signal as i32, child.id());
    assert!(Folder::new().shell(&script).status().unwrap().success());
}

/// Gives the rest of standard output and of standard error.
#[track_caller]
fn stop(child: Child, signal: Signal) -> (String, String) {
    send(&child, signal);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal as i32), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn await_step(child: &mut Child) {
    let mut trace = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(trace.any(|line| line.unwrap() == "step 1"));
}

#[test]
fn a_run_dies_of_ctrl_c_itself_and_output_does_not_wait_for_the_end() {
    let folder = Folder::new();
    let mut child = start(folder.write("endless.grid", ENDLESS), &["endless.grid"]);
    assert_eq!(first_line(&mut child), "begun");
    assert_eq!(stop(child, SIGINT).1, "× interrupted\n");
}

#[test]
fn ctrl_c_stops_every_thread_that_solves_a_line() {
    let folder = Folder::new();
    let program = "input n: int\nboard = filled(1, 1, 0)\nfill 0 with [n]\nwin when true\n\
                   start { var i = 0; while n > 1 { i += 1 } }";
    folder.write("lines.grid", program).write("lines.txt", "1\n2\n3\n4\n");
    let mut child = start(&folder, &["solve", "lines.grid", "lines.txt", "--each-line"]);
    assert_eq!(first_line(&mut child), "1");
    assert_eq!(stop(child, SIGINT).1, "× interrupted\n");
}

#[test]
fn ctrl_c_stops_a_loop_of_the_shell() {
    let folder = Folder::new();
    let script = "exec bash -c 'for i in 1 2; do \"$0\" endless.grid; done' \"$0\"";
    let mut terminal = Terminal::start(folder.write("endless.grid", ENDLESS).shell(script), 80, 24);
    let (status, text) = terminal.wait_for("begun").press("\x03").finish();
    assert_eq!((status, text.matches("begun").count()), (130, 1));
}

#[test]
fn what_was_printed_is_delivered_from_inside_a_long_built_in() {
    let folder = Folder::new();
    folder.write("busy.grid", BUSY);
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // An animation holds the output back until its end.
        let command = folder.shell("exec \"$0\" busy.grid --animate > out");
        let (status, _) =
            Terminal::start(command, 80, 24).wait_for("step 1").signal(signal).finish();
        assert_eq!(status, 128 + signal as i32);
        assert_eq!(fs::read_to_string(folder.path("out")).unwrap(), "before\n");
    }
}

#[test]
fn with_json_the_last_diagnostic_holds_what_was_printed() {
    let folder = Folder::new();
    for signal in [SIGINT, SIGTERM] {
        let mut child = start(folder.write("busy.grid", BUSY), &["busy.grid", "--json", "--trace"]);
        await_step(&mut child);
        let record: Value = serde_json::from_str(&stop(child, signal).0).unwrap();
        let fields = ["type", "code", "output"].map(|name| record[name].as_str().unwrap());
        assert_eq!(fields, ["diagnostic", "interrupted", "before\n"]);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut command = folder.shell("trap '' HUP; exec \"$0\" repl");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for (entry, value) in [("1 + 1\n", "2"), ("2 + 2\n", "4")] {
        child.stdin.as_mut().unwrap().write_all(entry.as_bytes()).unwrap();
        assert_eq!(first_line(&mut child), value);
        send(&child, SIGHUP);
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_job_that_was_stopped_for_wanting_the_terminal_can_be_killed() {
    let folder = Folder::new();
    for args in ["run robot", "repl", "play sokoban"] {
        let end = "while kill -0 $! 2>&-; do sleep 0.1; done; echo ended";
        let job = format!("set -m; \"$0\" {args} & wait $!; kill %1; {end}");
        let mut command = folder.shell("exec bash -c \"$JOB\" \"$0\"");
        command.env("JOB", job);
        let (_, text) = Terminal::start(command, 80, 24).finish();
        assert!(text.contains("ended"), "{args}: {text}");
    }
}

#[test]
fn a_signal_while_pictures_are_written_leaves_the_old_ones_and_nothing_else() {
    let folder = Folder::new();
    folder.write("p.grid", "board = grid(\"ab\")\nmain { print(1) }").write("a.gif", "old");
    // Nobody reads the pipe, so the run is held up with the GIF written but not yet in place.
    assert!(folder.shell("mkfifo pipe").status().unwrap().success());
    let entries = || fs::read_dir(folder.root()).unwrap().count();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let mut child = start(&folder, &["p.grid", "--gif", "a.gif", "--png", "pipe"]);
        assert_eq!(first_line(&mut child), "1");
        while entries() == 3 {
            std::thread::yield_now();
        }
        stop(child, signal);
        assert_eq!((entries(), fs::read(folder.path("a.gif")).unwrap()), (3, b"old".into()));
    }
}

#[test]
fn ctrl_c_stops_the_picture_of_a_huge_board() {
    let folder = Folder::new();
    folder.write("p.grid", "board = filled(16000, 16000, 'x')\nmain { print(1) }");
    let mut child = start(&folder, &["p.grid", "--png", "a.png"]);
    assert_eq!(first_line(&mut child), "1");
    assert_eq!(stop(child, SIGINT).1, "× interrupted\n");
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_reported_after_what_was_printed() {
    let folder = Folder::new();
    folder
        .write("hoard.grid", "main { print(\"before\"); var t = \"x\"; while true { t = t + t } }");
    let hoard = |option: &str| {
        let script = format!("ulimit -v 400000; exec \"$0\" hoard.grid {option}");
        let output = folder.shell(&script).output().unwrap();
        let said = (output.status.code(), String::from_utf8(output.stderr).unwrap());
        let expected = "× this run is over the memory limit that the system sets\n";
        assert_eq!(said, (Some(1), expected.to_owned()));
        output.stdout
    };
    assert_eq!(hoard(""), b"before\n");
    let record: Value = serde_json::from_slice(&hoard("--json")).unwrap();
    assert_eq!([&record["code"], &record["output"]], ["limit", "before\n"]);
}
