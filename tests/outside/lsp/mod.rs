//! `grid lsp`, driven as an editor drives it. In a text, `‸` marks the cursor.

mod client;
mod completion;
mod diagnostics;
mod display;
mod names;
mod protocol;
mod testing;
