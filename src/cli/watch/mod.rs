//! Shows and saves the steps of `run` and `solve`: `--trace`, `--animate`, `--gif` and `--png`.

mod flipbook;
mod picture_file;
mod trace;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use self::flipbook::Flipbook;
use self::picture_file::{PictureFile, Target};
use super::args::WatchOptions;
use super::files::{self, Draft};
use super::host::{BUFFER, ProcessHost};
use super::{console, ending, outbox};
use crate::ir::Program;
use crate::render::{Animation, Colors, write_png};
use crate::source::limits::{ANIMATION_FRAMES, with_commas};
use crate::source::pace::stoppable;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::Scene;

/// A host that shows and saves the steps of one run, and passes output and polls on to `host`.
pub(super) struct Watcher<'a> {
    program: &'a Program,
    host: &'a mut ProcessHost,
    every: u64,
    trace: Option<Colors>,
    flipbook: Option<Flipbook>,
    gif: Option<PictureFile>,
    animation: Option<Animation<File>>,
    png: Option<PictureFile>,
    /// How many steps have come. One more than an animation holds shows that it ends early.
    frames: usize,
}

impl<'a> Watcher<'a> {
    /// Refuses now whatever could not be shown or saved later.
    pub fn new(
        options: &WatchOptions,
        program: &'a Program,
        host: &'a mut ProcessHost,
    ) -> Result<Watcher<'a>> {
        if options.is_on() && program.board.is_none() && program.kinds.is_empty() {
            let message = "there is nothing to show: this program has no board and no pieces";
            return Err(Diagnostic::new(Code::Usage, message));
        }
        let console = host.console;
        let file = |path: &Option<PathBuf>, extension| {
            path.as_ref().map(|path| PictureFile::new(path, extension, console)).transpose()
        };
        let (gif, png) = (file(&options.gif, "gif")?, file(&options.png, "png")?);
        if let (Some(gif), Some(png)) = (&gif, &png)
            && gif.target == png.target
            && gif.target != Target::Stream
        {
            return Err(Diagnostic::new(Code::Usage, "`--gif` and `--png` name the same file"));
        }
        let every = options.every.unwrap_or(1);
        let trace = options.trace.then(|| console.stderr_colors());
        let flipbook = options.animate.then(|| Flipbook::new(console)).transpose()?;
        Ok(Watcher { program, host, every, trace, flipbook, gif, animation: None, png, frames: 0 })
    }

    /// After a run that ended well in the position `last`: saves the files, on at most so many threads.
    pub fn finish(mut self, last: &Scene, threads: Option<usize>) -> Result<()> {
        let is_cut = self.frames > ANIMATION_FRAMES.most;
        if let Some(flipbook) = self.flipbook.as_mut().filter(|_| is_cut || self.every > 1) {
            flipbook.show(self.program, last, "the last position").map_err(unwritable)?;
        }
        // A run whose output is lost has failed, and must replace no picture.
        let is_lost = |error: &Diagnostic| error.kind() != Code::ClosedPipe;
        self.host.flush().err().filter(is_lost).map_or(Ok(()), Err)?;
        if self.animation.is_none() {
            self.add_frame(last)?;
        }
        let mut drafts = vec![];
        if let (Some(file), Some(animation)) = (&self.gif, self.animation) {
            drafts.extend(stoppable(|| file.write(|out| animation.write(out, threads)))?);
        }
        if let Some(file) = &self.png {
            drafts.extend(stoppable(|| file.write(|out| write_png(self.program, last, out)))?);
        }
        self.host.poll(Progress::Running)?;
        ending::undisturbed(|| drafts.into_iter().try_for_each(Draft::commit))?;
        if is_cut && (self.gif.is_some() || self.flipbook.is_some()) {
            let most = ANIMATION_FRAMES.most as u64;
            let [most, step] = [most, (most - 1) * self.every].map(with_commas);
            self.host.flush()?;
            console::note(&format!(
                "note: the animation ends early, at step {step}: {most} frames is the most, \
                 and `--every N` spreads them over a longer run\n"
            ));
        }
        Ok(())
    }

    fn add_frame(&mut self, scene: &Scene) -> Result<()> {
        let Some(file) = &self.gif else { return Ok(()) };
        let animation = match &mut self.animation {
            Some(animation) => animation,
            none => none.insert(Animation::new(self.program, scene, file.scratch()?)),
        };
        stoppable(|| animation.add(scene).map_err(|error| files::write_failure(&file.path, error)))
    }

    fn is_animating(&self) -> bool {
        (self.gif.is_some() || self.flipbook.is_some()) && self.frames <= ANIMATION_FRAMES.most
    }
}

impl Host for Watcher<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.host.write(text)?;
        match &mut self.flipbook {
            Some(flipbook) if outbox::with(|held| held.len()) > BUFFER => {
                flipbook.erase().map_err(unwritable)?;
                self.host.flush()
            }
            _ => Ok(()),
        }
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning);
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
        if let Some(flipbook) = &mut self.flipbook {
            let caption = format!("step {}", with_commas(number));
            flipbook.show(self.program, scene, &caption).map_err(unwritable)?;
        }
        self.add_frame(scene)
    }
}

fn unwritable(error: io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Diagnostic::new(Code::ClosedPipe, "standard error was closed"),
        _ => files::failure("show the steps", &error),
    }
}
