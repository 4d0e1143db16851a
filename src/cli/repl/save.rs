//! `:save`.

use std::fs;
use std::path::{Path, PathBuf};

use super::commands::Done;
use super::output::Output;
use super::{Repl, usage, words};
use crate::api::is_path;
use crate::check;
use crate::cli::files;
use crate::cli::load::Files;
use crate::cli::status::Errors;
use crate::session::Audience;
use crate::source::{Code, Diagnostic, Result, Source};

impl Repl {
    pub(super) fn save(&mut self, argument: &str, output: &mut Output) -> Done {
        let path = match &words::split(argument)[..] {
            [name] if Path::new(name).extension().is_some() || Path::new(name).is_dir() => {
                PathBuf::from(name)
            }
            [name] => PathBuf::from(format!("{name}.grid")),
            _ => {
                return Err(usage("`:save` takes one file")
                    .with_help("put a name with spaces in quotes")
                    .into());
            }
        };
        let name = path.display();
        let cannot = |error| files::failure(&format!("write `{name}`"), &error);
        let folder = files::folder_of(&path).canonicalize().map_err(cannot)?;
        let target = folder.join(path.file_name().unwrap_or_default());
        let text = self.workspace.to_program(self.base_from(&folder)?.as_deref())?;
        if text.is_empty() {
            return Err(usage("nothing has been declared, so there is nothing to save").into());
        }
        self.require_loading(&target, &text)?;

        let is_base = |base: &str| {
            is_path(base) && Path::new(base).canonicalize().is_ok_and(|it| it == target)
        };
        let obstacle = match (self.saved.get(&target), fs::symlink_metadata(&path)) {
            _ if self.workspace.bases().iter().any(|base| is_base(&base.name)) => {
                "the saved program extends it"
            }
            (_, Err(_)) => return self.record(files::create, &path, target, text, output),
            (Some(ours), Ok(file))
                if file.is_file() && fs::read(&path).is_ok_and(|it| it == ours.as_bytes()) =>
            {
                return self.record(files::replace, &path, target, text, output);
            }
            (Some(_), _) => "it has changed since this session wrote it",
            (None, _) => "this session did not write it",
        };
        let refusal = Diagnostic::new(Code::File, format!("will not replace `{name}`: {obstacle}"));
        Err(refusal.with_help("choose another name").into())
    }

    /// Refuses a program that would not load, as when its base has been edited.
    fn require_loading(&self, target: &Path, text: &str) -> Done {
        let checked = check::compile(Source::new(&target.to_string_lossy(), text), &Files);
        if checked.program.is_some() {
            return Ok(());
        }
        let refusal = match self.workspace.changed_base() {
            Some(base) => usage(format!("nothing is saved: {}", has_changed(&base)))
                .with_help("mend what no longer fits it, and `:reload`"),
            None => usage("nothing is saved: the program would not load"),
        };
        Err(Errors([refusal].into_iter().chain(checked.diagnostics.into_iter().take(1)).collect()))
    }

    fn record(
        &mut self,
        write: fn(&Path, &[u8]) -> Result<()>,
        path: &Path,
        target: PathBuf,
        text: String,
        output: &mut Output,
    ) -> Done {
        write(path, text.as_bytes())?;
        self.saved.insert(target, text);
        let (given, program) = (self.workspace.given(), self.workspace.program());
        let is_set = |name: &str| given.settings.iter().any(|(set, _)| set == name);
        let has_input = given.input.is_some()
            || program.inputs.iter().any(|it| is_set(&program[it.global].name));
        let remark = match (self.workspace.saves_a_test(), has_input) {
            (true, _) => ", with the last `:run` as a test",
            (false, true) => " without the input; after a `:run`, that is saved as a test",
            (false, false) => "",
        };
        output.note(&format!("saved `{}`{remark}", path.display()));
        self.workspace.left_out().iter().for_each(|remark| output.note(remark));
        if let Some(base) = self.workspace.changed_base() {
            output.note(&format!("{}, so the saved program may differ", has_changed(&base)));
        }
        Ok(())
    }

    /// The loaded file, as a program in `folder` would name it.
    fn base_from(&self, folder: &Path) -> Result<Option<String>> {
        let Some(name) = self.workspace.base_name().filter(|name| is_path(name)) else {
            return Ok(None);
        };
        let cannot =
            |error| files::failure(&format!("find `{name}`, which the program extends"), &error);
        let base = Path::new(name).canonicalize().map_err(cannot)?;
        Ok(Some(files::as_seen_from(folder, &base)))
    }
}

fn has_changed(base: &str) -> String {
    format!("the base `{base}` has changed since it was loaded")
}
