//! What an editor asks of a program's text. Nothing here does I/O or knows of a protocol: texts come
//! in, and answers go out with byte offsets.

pub(crate) mod format;
