//! Reading and writing the files of other puzzle programs.

use super::Builtin;

pub(super) const ALL: &[Builtin] = &[];
