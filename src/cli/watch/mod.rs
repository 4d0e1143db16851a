//! Shows and saves the steps of `run` and `solve`: `--trace`, `--animate`, `--gif` and `--png`.

mod flipbook;
mod picture_file;
mod trace;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use self::flipbook::Flipbook;
use self::picture_file::PictureFile;
use super::args::positive;
use super::{console, files};
use crate::ir::Program;
use crate::render::{Animation, Colors, write_png};
use crate::source::limits::{ANIMATION_FRAMES, with_commas};
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::Scene;

/// While an animation plays, so many bytes of output wait for its end.
const HELD_OUTPUT: usize = 1 << 16;

#[derive(clap::Args, Clone, Debug, Default)]

pub(super) struct WatchOptions {
    /// Print the position after each step, on standard error
    #[arg(long, conflicts_with = "animate")]
    pub trace: bool,
    /// Draw the steps in place, in the terminal
    #[arg(long)]
    pub animate: bool,
    /// Save the steps as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Save the last position as a picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Show only every Nth step
    #[arg(long, value_name = "N", value_parser = positive)]
    pub every: Option<u64>,
}

impl WatchOptions {
    pub fn is_on(&self) -> bool {
        self.trace || self.animate || self.saves_files()
    }

    pub fn saves_files(&self) -> bool {
        self.gif.is_some() || self.png.is_some()
    }
}

/// A host that takes the steps of one run, and passes all else on.
pub(super) struct Watcher<'a> {
    program: &'a Program,
    host: &'a mut dyn Host,
    every: u64,
    trace: Option<Colors>,
    flipbook: Option<Flipbook>,
    held_output: String,
    gif: Option<PictureFile>,
    animation: Option<Animation<File>>,
    png: Option<PictureFile>,
    /// How many steps have come. One more than an animation holds shows that it ends early.
    frames: usize,
    last_frame: u64,
}

impl<'a> Watcher<'a> {
    /// Refuses now whatever could not be shown or saved later. `colors` are those of standard error.
    pub fn new(
        options: &WatchOptions,
        program: &'a Program,
        colors: Colors,
        host: &'a mut dyn Host,
    ) -> Result<Watcher<'a>> {
        if options.is_on() && program.board.is_none() && program.kinds.is_empty() {
            let message = "there is nothing to show: this program has no board and no pieces";
            return Err(Diagnostic::new(Code::Usage, message));
        }
        let gif = options.gif.as_ref().map(|path| PictureFile::new(path, "gif")).transpose()?;
        let png = options.png.as_ref().map(|path| PictureFile::new(path, "png")).transpose()?;
        if gif.as_ref().zip(png.as_ref()).is_some_and(|(gif, png)| gif.is_same_as(png)) {
            return Err(Diagnostic::new(Code::Usage, "`--gif` and `--png` name the same file"));
        }
        Ok(Watcher {
            program,
            host,
            every: options.every.unwrap_or(1),
            trace: options.trace.then_some(colors),
            flipbook: options.animate.then(|| Flipbook::new(colors)).transpose()?,
            held_output: String::new(),
            gif,
            animation: None,
            png,
            frames: 0,
            last_frame: 0,
        })
    }

    /// Saves the files, given the `last` position. A run that failed has none, and saves nothing.
    pub fn finish(mut self, last: Option<&Scene>) -> Result<()> {
        let is_cut = self.frames > ANIMATION_FRAMES.most;
        if let (Some(flipbook), Some(last)) = (&mut self.flipbook, last)
            && (is_cut || self.every > 1)
        {
            flipbook.show(self.program, last, "the last position").map_err(unwritable)?;
        }
        if !self.held_output.is_empty() {
            self.host.write(&self.held_output)?;
        }
        let Some(last) = last else { return Ok(()) };
        if let Some(file) = &self.gif {
            let animation = match self.animation.take() {
                Some(animation) => animation,
                None => self.begin_animation(file, last)?,
            };
            let mut polled = Ok(());
            let go_on = || {
                polled = self.host.poll(Progress::Running);
                if polled.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
            };
            let saved = file.save(|out| animation.write(out, go_on));
            polled.and(saved)?;
        }
        if let Some(file) = &self.png {
            file.save(|out| write_png(self.program, last, out))?;
        }
        if is_cut && (self.gif.is_some() || self.flipbook.is_some()) {
            let (most, step) = (ANIMATION_FRAMES.most as u64, self.last_frame);
            let (most, step) = (with_commas(most), with_commas(step));
            let note =
                format!("the animation ends early, at step {step}: {most} frames is the most");
            console::note(&format!(
                "note: {note}, and `--every N` spreads them over a longer run\n"
            ));
        }
        Ok(())
    }

    fn begin_animation(&self, file: &PictureFile, start: &Scene) -> Result<Animation<File>> {
        let animation = file.scratch().and_then(|it| Animation::new(self.program, start, it));
        animation.map_err(|error| file.failure(error))
    }

    fn is_animating(&self) -> bool {
        (self.gif.is_some() || self.flipbook.is_some()) && self.frames <= ANIMATION_FRAMES.most
    }
}

impl Host for Watcher<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        let Some(flipbook) = &mut self.flipbook else { return self.host.write(text) };
        self.held_output.push_str(text);
        if self.held_output.len() > HELD_OUTPUT {
            flipbook.erase().map_err(unwritable)?;
            self.host.write(&std::mem::take(&mut self.held_output))?;
        }
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }

    fn step_interval(&self) -> Option<u64> {
        (self.trace.is_some() || self.is_animating()).then_some(self.every)
    }

    fn step(&mut self, number: u64, scene: &Scene) -> Result<()> {
        // A step can take far longer to show than to make, so the machine's own polls are too rare.
        self.host.poll(Progress::Running)?;
        if let Some(colors) = self.trace {
            let entry = trace::entry(self.program, scene, number, colors);
            io::stderr().write_all(entry.as_bytes()).map_err(unwritable)?;
        }
        self.frames += 1;
        if !self.is_animating() {
            return Ok(());
        }
        self.last_frame = number;
        if let Some(flipbook) = &mut self.flipbook {
            let caption = format!("step {}", with_commas(number));
            flipbook.show(self.program, scene, &caption).map_err(unwritable)?;
        }
        match (&self.gif, &mut self.animation) {
            (Some(file), Some(animation)) => animation.add(scene).map_err(|e| file.failure(e))?,
            (Some(file), None) => self.animation = Some(self.begin_animation(file, scene)?),
            (None, _) => {}
        }
        Ok(())
    }
}

fn unwritable(error: io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Diagnostic::new(Code::ClosedPipe, "standard error was closed"),
        _ => files::failure("show the steps", &error),
    }
}
