//! How the maker of a picture is stopped.

use std::io;

/// Asked often while a picture is made, with the bytes that are about to be allocated, which may be
/// 0. Its error ends the work, and is passed on as it is.
pub(crate) trait Permit: FnMut(usize) -> io::Result<()> {}

impl<F: FnMut(usize) -> io::Result<()>> Permit for F {}
