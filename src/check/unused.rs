//! Declarations that nothing uses.

use super::checker::Checker;
use super::layers::Declared;
use super::wording::invalid;
use crate::source::{Code, Diagnostic};
use crate::syntax::tree::{DeclarationKind as Declaration, Key};

impl Checker<'_> {
    /// A warning for each of the program's own; but an error for a `fn main` that would not run.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let unused = self.layers.in_order().filter(|id| !self.used.contains(id));
        let is_reported = |declared: &Declared<'_>| {
            declared.layer == self.layers.top
                && !matches!(declared.key, Key::Keyword(_))
                && !matches!(declared.tree.kind, Declaration::Move(_))
                && !declared.name().starts_with('_')
        };
        let has_main = self.program.main.is_some();
        let reported = unused.map(|id| self.layers[id]).filter(is_reported);
        reported.map(|each| never_used(each, has_main)).collect()
    }
}

fn never_used(declared: Declared<'_>, has_main: bool) -> Diagnostic {
    let (keyword, name) = (declared.keyword(), declared.name());
    let help = match (keyword, name) {
        ("fn", "main") if !has_main => {
            return invalid("a `fn` named `main` is never run")
                .at(declared.span())
                .with_help("write `main { … }`, with no `fn` and no `()`");
        }
        ("fn", "start") => {
            "for it to run first, write `start { … }`, with no `fn` and no `()`".into()
        }
        ("rule", _) => {
            format!("a rule runs only when it is called, as in `{name}()` or `settle {name}()`")
        }
        _ => format!("remove it, or name it `_{name}` to keep it"),
    };
    Diagnostic::new(Code::Unused, format!("`{keyword} {name}` is never used"))
        .at(declared.span())
        .with_help(help)
}
