//! The steps of a run, for a player that can pause and go back.
//!
//! A worker cannot wait in the middle of a run, so it keeps a *window* of consecutive steps. For a step
//! outside it the run is made again, which gives the same steps, and is broken off once the new
//! window is full.

use std::io::Cursor;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};
use web_time::Instant;

use super::host::BrowserHost;
use super::outline::has_picture;
use super::stage::{Stage, nothing_to_show, unwritable};
use crate::analysis::Needs;
use crate::api;
use crate::ir::Program;
use crate::render::Animation;
use crate::source::limits::ANIMATION_FRAMES;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Host, Machine, Progress, Settings};
use crate::world::Scene;

/// A window has at most so many steps, and so many cells and pieces in all.
const MOST_STEPS: usize = 20_000;
const MOST_CELLS: u128 = 1 << 24;
/// What a step counts for beside its cells, since a plane is stored in whole tiles.
const UNSEEN_CELLS: u128 = 1024;
/// Once it has this many steps, it is also full after so long. Watching slows a run down.
const ENOUGH_STEPS: usize = 250;
const ENOUGH_TIME: Duration = Duration::from_millis(40);

/// What is done from the starting position. It gives the same steps every time.
pub(super) type Script = Rc<dyn Fn(&mut Machine) -> Result<()>>;

pub(super) struct Film {
    pub program: Rc<Program>,
    pub settings: Settings,
    pub given: Given,
    pub needs: Needs,
    pub script: Script,
    pub seen: Seen,
}

/// What is known of a film so far.
#[derive(Default)]
pub(super) struct Seen {
    /// The number of the window's first step.
    first: u64,
    window: Vec<Scene>,
    /// The greatest step that there is known to be, and whether it is known to be the last.
    reached: u64,
    is_whole: bool,
    /// The position in which the run ends.
    end: Option<Scene>,
}

impl Film {
    /// Does `task` from the starting position, and keeps the steps from the one of number `from`. Once
    /// the window is full, the task goes on at full speed if it `goes_on`, and else is interrupted.
    pub fn record<T>(
        &mut self,
        (from, goes_on): (u64, bool),
        host: &mut dyn Host,
        task: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let is_full = !has_picture(&self.program);
        let mut camera =
            Camera { host, from, goes_on, scenes: vec![], cells: 0, began: None, is_full };
        let mut machine = api::machine(&self.program, self.settings.clone(), &mut camera);
        machine.set_up(&self.needs, &self.given)?;
        let (outcome, end) = (task(&mut machine), machine.scene());
        drop(machine);
        let Camera { mut scenes, is_full, .. } = camera;
        // `main` may write to the board after its last step.
        if !is_full && scenes.last() != Some(&end) {
            scenes.push(end.clone());
        }
        let seen = &mut self.seen;
        seen.reached = seen.reached.max((from + scenes.len() as u64).saturating_sub(1));
        (seen.first, seen.window, seen.is_whole) = (from, scenes, seen.is_whole || !is_full);
        if goes_on || !is_full {
            seen.end = Some(end);
        }
        outcome
    }

    /// Shows the start.
    pub fn put_on(&self, stage: &mut Stage) -> Value {
        let Some(first) = self.seen.window.first() else {
            stage.clear();
            return Value::Null;
        };
        stage.begin(&self.program, first);
        self.place(Some(0))
    }

    /// Shows a step, or the last one known if that is nearer. `None` is the end of the run.
    pub fn seek(
        &mut self,
        step: Option<u64>,
        host: &BrowserHost,
        stage: &mut Stage,
    ) -> Result<Value> {
        if let (None, Some(end)) = (step, &self.seen.end) {
            stage.show(end.clone());
            return Ok(self.place(self.seen.is_whole.then_some(self.seen.reached)));
        }
        let Seen { first, reached, is_whole, ref window, .. } = self.seen;
        let step = step.unwrap_or(reached).min(if is_whole { reached } else { u64::MAX });
        let length = window.len() as u64;
        if !(first..first + length).contains(&step) {
            let from =
                if step < first { step.saturating_sub(length / 2) } else { step.min(reached) };
            self.load(from, host)?;
        }
        let Seen { first, window, .. } = &self.seen;
        let last = window.len().checked_sub(1).ok_or_else(nothing_to_show)?;
        let index = usize::try_from(step - first).map_or(last, |index| index.min(last));
        stage.show(window[index].clone());
        Ok(self.place(Some(first + index as u64)))
    }

    /// Fills the window. An error of the program's is where the film ends, and is told as news.
    pub fn load(&mut self, from: u64, host: &BrowserHost) -> Result<()> {
        let (script, had_end) = (self.script.clone(), self.seen.end.is_some());
        match self.record((from, false), &mut host.muted(), |machine| script(machine)) {
            Err(error) if self.seen.window.is_empty() => return Err(error),
            Err(error) if error.kind() != Code::Interrupted && !had_end => host.clone().warn(error),
            _ => {}
        }
        Ok(())
    }

    fn place(&self, step: Option<u64>) -> Value {
        let Seen { reached, is_whole, ref end, .. } = self.seen;
        json!({ "step": step, "reached": reached, "isWhole": is_whole, "hasEnd": end.is_some() })
    }

    /// A run that is known to be long has its steps spread over the frames. Gives whether it was cut short.
    pub fn gif(&self, host: &BrowserHost, bytes: &mut Vec<u8>) -> Result<Value> {
        let steps = if self.seen.is_whole { self.seen.reached + 1 } else { 1 };
        let every = steps.div_ceil(ANIMATION_FRAMES.most as u64 - 1);
        let (program, host) = (&*self.program, &mut host.muted());
        let mut animator =
            Animator { program, host, every, frames: 0, animation: None, last: None };
        let mut machine = api::machine(program, self.settings.clone(), &mut animator);
        machine.set_up(&self.needs, &self.given)?;
        // An error ends the picture as it ended the run.
        let (outcome, end) = ((self.script)(&mut machine), machine.scene());
        drop(machine);
        let is_cut = outcome.is_err_and(|error| error.kind() == Code::Interrupted);
        if !is_cut && animator.last.as_ref() != Some(&end) {
            animator.add(&end)?;
        }
        let animation = animator.animation.filter(|_| has_picture(program));
        animation.ok_or_else(nothing_to_show)?.write(bytes, Some(1)).map_err(unwritable)?;
        Ok(json!({ "cutAt": is_cut.then_some(animator.frames) }))
    }
}

/// A host that fills a window.
struct Camera<'h> {
    host: &'h mut dyn Host,
    from: u64,
    goes_on: bool,
    scenes: Vec<Scene>,
    cells: u128,
    began: Option<Instant>,
    /// Whether a step has come that there was no room for.
    is_full: bool,
}

impl Host for Camera<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.host.write(text)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning);
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }

    fn step_interval(&self) -> Option<u64> {
        (!self.is_full).then_some(if self.scenes.is_empty() { self.from.max(1) } else { 1 })
    }

    fn step(&mut self, number: u64, scene: &Scene) -> Result<()> {
        if number < self.from {
            return Ok(());
        }
        let count = self.scenes.len();
        let is_late =
            count >= ENOUGH_STEPS && self.began.is_some_and(|it| it.elapsed() > ENOUGH_TIME);
        self.is_full = count >= MOST_STEPS || count >= 2 && self.cells > MOST_CELLS || is_late;
        if self.is_full {
            return if self.goes_on { Ok(()) } else { Err(Diagnostic::interrupted()) };
        }
        self.began.get_or_insert_with(Instant::now);
        self.cells += UNSEEN_CELLS + scene.board.live_count() + 8 * scene.figures.len() as u128;
        self.scenes.push(scene.clone());
        Ok(())
    }
}

/// A host that makes a frame of every so many steps, and interrupts the run when it has enough.
struct Animator<'a> {
    program: &'a Program,
    host: &'a mut dyn Host,
    every: u64,
    frames: usize,
    animation: Option<Animation<Cursor<Vec<u8>>>>,
    last: Option<Scene>,
}

impl Animator<'_> {
    fn add(&mut self, scene: &Scene) -> Result<()> {
        let start = || Animation::new(self.program, scene, Cursor::default());
        (self.frames, self.last) = (self.frames + 1, Some(scene.clone()));
        self.animation.get_or_insert_with(start).add(scene).map_err(unwritable)
    }
}

impl Host for Animator<'_> {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }

    fn step_interval(&self) -> Option<u64> {
        Some(self.every)
    }

    fn step(&mut self, _: u64, scene: &Scene) -> Result<()> {
        self.host.poll(Progress::Running)?;
        if self.frames < ANIMATION_FRAMES.most {
            self.add(scene)
        } else {
            Err(Diagnostic::interrupted())
        }
    }
}
