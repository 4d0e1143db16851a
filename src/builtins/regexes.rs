//! Regular expressions, by the `regex` crate.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use regex::Regex;

use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, escape_lines};
use crate::world::List;

/// So many compiled expressions are kept, so that a loop compiles its own only once.
const MOST_KEPT: usize = 64;

builtins! {
    /// Every match of a regular expression, in order and without overlaps. The syntax is that of
    /// Rust's `regex` crate. In a text, write `\\d` for `\d` and `{{3}}` for `{3}`.
    #[example(r#"matches("10R5L", "\\d+|[LR]")"#, r#"["10", "R", "5", "L"]"#)]
    #[special(Matches)]
    fn matches(t: text, regex: text) -> [text] {
        let mut found = List::default();
        for each in compiled(regex.as_str())?.find_iter(t.as_str()) {
            pace(4 * STEP + each.len());
            found.push(t.part(each.range()).into())?;
        }
        found
    }
}

fn compiled(written: &str) -> Result<Rc<Regex>> {
    thread_local!(static KEPT: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default());
    if let Some(regex) = KEPT.with_borrow(|kept| kept.get(written).cloned()) {
        return Ok(regex);
    }
    let regex = Rc::new(Regex::new(written).map_err(|error| refusal(&error.to_string()))?);
    KEPT.with_borrow_mut(|kept| {
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        kept.insert(written.into(), regex.clone());
    });
    Ok(regex)
}

/// The crate's report is a heading, the expression with its fault marked, and then the reason.
fn refusal(report: &str) -> Diagnostic {
    let (marked, reason) = report.rsplit_once("\nerror: ").unwrap_or(("", report));
    let error = Diagnostic::run(format!("this regular expression cannot be used: {reason}"));
    match marked.split_once('\n') {
        Some((_, marked)) => error.with_note(escape_lines(marked)),
        None => error,
    }
}
