//! What the user has written, and errors as the page shows them.

use std::rc::Rc;

use serde_json::{Value, json};

use crate::api::{bundled_source, is_path};
use crate::check::{self, Checked, Loader};
use crate::formats;
use crate::ir::{GlobalRole, Program};
use crate::source::{Code, Diagnostic, Result, Source};
use crate::vm::{Given, Settings};

/// The names by which errors point into the two editors.
pub(super) const PROGRAM: &str = "program";
pub(super) const INPUT: &str = "input";

pub(super) struct Errors(pub Vec<Diagnostic>);

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Errors {
        Errors(vec![error])
    }
}

/// As `--json` has it, with the report that the terminal would show.
pub(super) fn error_json(error: &Diagnostic) -> Value {
    let mut fields = error.to_json();
    fields["report"] = error.report(false).into();
    fields
}

pub(super) fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A program with its input and settings.
pub(super) struct Work<'a> {
    pub program: &'a str,
    pub input: &'a str,
    fields: &'a Value,
}

impl<'a> Work<'a> {
    pub fn read(fields: &'a Value) -> Work<'a> {
        Work { program: text_of(&fields["program"]), input: text_of(&fields["input"]), fields }
    }

    pub fn compile(&self) -> Result<Rc<Program>, Errors> {
        let source = formats::decode(PROGRAM, self.program.into())?;
        let Checked { program, mut diagnostics, .. } = check::compile(source, self);
        diagnostics.retain(|diagnostic| !diagnostic.is_warning());
        program.map(Rc::new).ok_or(Errors(diagnostics))
    }

    pub fn settings(&self) -> Settings {
        Settings { seed: self.fields["seed"].as_u64().unwrap_or(0), ..Settings::default() }
    }

    /// With no input, a program that has levels gets the first.
    pub fn given(&self, program: &Program) -> Result<Given> {
        match program.levels.first() {
            Some(level) if self.input.is_empty() => Ok(self.given_instead(program, &level.input)),
            _ => Ok(Given {
                input: Some(formats::decode(INPUT, self.input.into())?),
                settings: self.values(program),
            }),
        }
    }

    /// For an input that is one level, so that the `param level` has nothing to pick from.
    pub fn given_instead(&self, program: &Program, input: &Source) -> Given {
        let mut settings = self.values(program);
        settings.retain(|(name, _)| program.global_named(name) != program.level_param());
        Given { input: Some(input.clone()), settings }
    }

    /// A setting outlives its `param`, which may only be being renamed.
    fn values(&self, program: &Program) -> Vec<(String, String)> {
        let is_settable = |name: &str| {
            let role = program.global_named(name).map(|id| program[id].role);
            matches!(role, Some(GlobalRole::Param | GlobalRole::Input))
        };
        let all = self.fields["settings"].as_object().into_iter().flatten();
        let settable = all.filter(|(name, _)| is_settable(name));
        settable.map(|(name, value)| (name.clone(), text_of(value).to_owned())).collect()
    }
}

/// A base is a bundled program, or a file that came with the work.
impl Loader for Work<'_> {
    fn load(&self, name: &str, _from: &Source) -> Result<Source> {
        if !is_path(name) {
            return bundled_source(name);
        }
        let file = name.rsplit('/').next().unwrap_or(name);
        let text = self.fields["bases"][file].as_str().ok_or_else(|| {
            Diagnostic::new(
                Code::File,
                format!("cannot extend `{name}`: there is no such file here"),
            )
            .with_help(format!("drop `{file}` on the page, and it is kept with this program"))
        })?;
        formats::decode(file, text.into())
    }
}

pub(super) fn settings_json(settings: &[(String, String)]) -> Value {
    Value::Object(settings.iter().map(|(name, value)| (name.clone(), json!(value))).collect())
}
