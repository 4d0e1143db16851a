//! A session, as the library offers it.

use std::fmt;
use std::rc::Rc;

use super::{Outcome, Reading, Workspace};
use crate::api::{BundledOnly, Options};
use crate::formats;
use crate::source::{Diagnostic, Result};
use crate::vm::Given;

/// Declarations and a position that grow entry by entry, as in the REPL.
///
/// ```
/// use gridlang::{Options, Program, Session};
///
/// let mut session = Session::new(&Options::new());
/// session.enter("extends \"sokoban\"")?;
/// session.set_input("######\n#@$ .#\n######")?;
/// assert_eq!(session.enter("walk(east)")?, "true\n######\n# @$.#\n######\n");
///
/// session.enter("win when crate.pos.x == 3")?;
/// assert_eq!(session.enter("won")?, "true\n");
///
/// let variant = Program::compile("variant.grid", &session.source()?)?;
/// assert_eq!(variant.run("######\n#@$ .#\n######", &Options::new())?, "1 r\n");
/// # Ok::<(), gridlang::Diagnostic>(())
/// ```
pub struct Session(Workspace);

impl Session {
    /// An empty session. An entry may extend a bundled program, but no file. A value that `options`
    /// sets takes effect when its `param` or `input` is first declared or inherited.
    pub fn new(options: &Options) -> Session {
        let mut workspace = Workspace::new(Rc::new(BundledOnly), options.settings.clone());
        workspace.await_declarations(Given { input: None, settings: options.values.clone() });
        Session(workspace)
    }

    /// Takes declarations, statements and expressions. Gives what they print, their values, and the
    /// position if it has changed.
    ///
    /// # Errors
    /// The entry's first error. The session is then as it was.
    pub fn enter(&mut self, entry: &str) -> Result<String> {
        let entry = formats::decode("entry", entry.into())?;
        shown(|output| self.0.enter(&entry.text, output))
    }

    /// Whether more lines may complete `entry`, so that a line editor should ask for them.
    pub fn is_unfinished(entry: &str) -> bool {
        super::read(entry) == Reading::Unfinished
    }

    /// Starts again with this input, and gives the starting position.
    ///
    /// # Errors
    /// If the position cannot be made from it. The session is then as it was.
    pub fn set_input(&mut self, input: impl Into<Vec<u8>>) -> Result<String> {
        let input = formats::decode("input", input.into())?;
        shown(|output| self.0.give_input(input, output))
    }

    /// Takes back the last entry that changed anything; gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// The declarations, as the text of a program.
    ///
    /// # Errors
    /// If a value is too large to be written out.
    pub fn source(&self) -> Result<String> {
        self.0.to_program(None)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

fn shown(work: impl FnOnce(&mut String) -> Outcome<()>) -> Result<String, Diagnostic> {
    let mut output = String::new();
    work(&mut output).map_err(|mut refusal| refusal.0.swap_remove(0))?;
    Ok(output)
}
