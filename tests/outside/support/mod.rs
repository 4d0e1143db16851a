//! Runs the `grid` binary as a user would, in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_grid");

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn output(&self) -> &str {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        &self.stdout
    }

    /// The message of a run that must have failed.
    #[track_caller]
    pub fn error(&self) -> &str {
        assert_eq!(self.status, 1, "{}{}", self.stdout, self.stderr);
        &self.stderr
    }
}

/// An empty working folder, which is also the home folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(self.root()).env("HOME", self.root());
        // `CI` asks for colour on any terminal, even a dumb one.
        let colors = ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI"];
        for name in ["XDG_DATA_HOME", "XDG_STATE_HOME", "COLUMNS"].into_iter().chain(colors) {
            command.env_remove(name);
        }
        command
    }

    /// A shell command, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, BINARY]).current_dir(self.root()).env("HOME", self.root());
        command
    }

    pub fn grid(&self, args: &[&str]) -> Outcome {
        self.piped(args, "")
    }

    pub fn piped(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut command = self.command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref());
        let output = std::thread::scope(|scope| {
            // A program that needs no input reads none, so the write may fail.
            scope.spawn(move || pipe.write_all(bytes).ok());
            child.wait_with_output().unwrap()
        });
        Outcome {
            status: output.status.code().expect("`grid` was killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn grid(args: &[&str]) -> Outcome {
    Folder::new().grid(args)
}

/// Runs a program, as `puzzle.grid`, on `input` with further `options`.
pub fn run_with(program: &str, input: &str, options: &[&str]) -> Outcome {
    let args = [&["run", "puzzle.grid"], options].concat();
    Folder::new().write("puzzle.grid", program).piped(&args, input)
}

/// Runs a program on both engines, which must agree.
#[track_caller]
pub fn run(program: &str, input: &str) -> Outcome {
    let auto = run_with(program, input, &[]);
    let interp = run_with(program, input, &["--engine", "interp"]);
    assert_eq!(auto, interp, "the engines differ on\n{program}\nwith input\n{input}");
    auto
}
