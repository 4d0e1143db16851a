//! Extends, names, types and effects: turns a syntax tree into the IR.

use crate::ir::{FunctionId, Program, Type};
use crate::source::{Code, Diagnostic, Result, Source, Sources};
use crate::syntax::tree;

/// Finds the programs that `extends` names.
pub(crate) trait Loader {
    /// The bundled program `name` or, if `name` has a `/` or ends in `.grid`, the file at that path
    /// from the folder of `from`. The caller gives an error its span.
    fn load(&self, name: &str, from: &Source) -> Result<Source>;
}

pub(crate) struct Checked {
    /// Present if there is no error.
    pub program: Option<Program>,
    /// The function of the entry given to [`check`], if there is no error.
    pub entry: Option<FunctionId>,
    /// The first syntax error, or else every error and warning, ready to be shown.
    pub diagnostics: Vec<Diagnostic>,
}

/// A value that every program may name without declaring it.
pub(crate) struct Constant {
    pub name: &'static str,
    pub ty: &'static str,
    pub doc: &'static str,
}

pub(crate) static CONSTANTS: &[Constant] = &[];

/// Parses and checks a program and those that it extends.
pub(crate) fn compile(_source: Source, loader: &dyn Loader) -> Checked {
    check(Sources::default(), &tree::File::default(), None, loader)
}

/// Checks a parsed program, whose spans point into `sources`.
pub(crate) fn check(
    _sources: Sources,
    _file: &tree::File,
    _entry: Option<&tree::Block>,
    _loader: &dyn Loader,
) -> Checked {
    let diagnostics = vec![Diagnostic::new(Code::Type, "the checker has not landed")];
    Checked { program: None, entry: None, diagnostics }
}

/// A type as a program would write it.
pub(crate) fn type_name(ty: &Type, _program: &Program) -> String {
    format!("{ty:?}")
}
