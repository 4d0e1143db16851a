//! The formatter. It changes only what lies between tokens, so it needs no names or types.
//!
//! The author decides where lines end, so that a table stays a table, and the formatter decides the
//! rest. That is the other way round from a pretty-printer, so it uses none. `if a{f(1 ,2)⏎}` goes
//! through it like this:
//!
//! 1. [`read`] makes a [`Layout`](layout::Layout): the tokens, each with what stands before it in
//!    mid-line and how it is indented if it starts a line. Here only `}` does.
//! 2. [`layout`] adds the line ends that follow from others. The block holds one, so it is *opened*:
//!    `f` starts a line too.
//! 3. [`print`] writes the text: `if a {⏎    f(1, 2)⏎}`.
//! 4. [`wrap`] adds line ends to each line that is too long, and then it is back to 2.
//!
//! That stops at a text which no step would change, so formatting it again changes nothing.

mod layout;
mod pictures;
mod print;
mod read;
mod spacing;
#[cfg(test)]
mod tests;
mod wrap;

use crate::source::{Code, Diagnostic, FileId, Result};

/// A program in the one style, with `\n` line ends; or its first syntax error, which points into
/// `file`.
pub(crate) fn format(file: FileId, text: &str) -> Result<String> {
    let mut layout = read::read(file, text)?;
    let formatted = loop {
        layout.open_brackets();
        let page = print::print(&layout)?;
        if !wrap::wrap(&mut layout, &page.places) {
            break page.text;
        }
    };
    // Line ends have meaning here, and a slip in moving them must not cost anyone their program.
    if !read::read(file, &formatted).is_ok_and(|again| again.says_the_same_as(&layout)) {
        let message = "this program cannot be formatted without changing its meaning";
        return Err(Diagnostic::new(Code::Syntax, message).with_help("that is a bug in `grid`"));
    }
    Ok(formatted)
}
