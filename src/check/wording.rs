//! What the checker's messages share.

use crate::source::{Code, Diagnostic, Sources, Span, joined};

/// Longer lists are cut short.
const MOST_LISTED: usize = 8;

pub(super) fn type_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Type, message)
}

pub(super) fn name_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Name, message)
}

/// For a declaration or a pattern that cannot mean anything.
pub(super) fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Declaration, message)
}

/// "`a`, `b` and `c`".
pub(super) fn listed(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let mut all: Vec<_> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST_LISTED {
        all.splice(MOST_LISTED.., [format!("{} more", names.len() - MOST_LISTED)]);
    }
    joined(&all, conjunction)
}

/// The code at `span` for a help line, or `otherwise` if it is too long for one.
pub(super) fn quote<'s>(sources: &'s Sources, span: Span, otherwise: &'s str) -> &'s str {
    let code = sources.text(span);
    if code.len() <= 32 && !code.contains('\n') { code } else { otherwise }
}
