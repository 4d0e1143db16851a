//! Each built-in once.
