//! Bytes to text, typed input, and Life and Sokoban files. Reads no file itself.

mod decode;
pub(crate) mod input;
mod scan;

pub(crate) use decode::decode;
