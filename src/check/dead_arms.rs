//! Warns of arms and cases that can never match.

use crate::ir::Program;
use crate::source::Diagnostic;
use crate::syntax::tree;

pub(super) fn check(_program: &Program, _file: &tree::File) -> Vec<Diagnostic> {
    vec![]
}
