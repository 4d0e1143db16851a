//! Bytes to text, typed input, and Life and Sokoban files. Reads no file itself.

mod decode;
mod document;
pub(crate) mod input;
mod integers;
mod life;
mod scan;
mod sokoban;
pub(crate) mod template;

pub(crate) use decode::decode;
pub(crate) use integers::TYPESET_MINUS;
pub(crate) use life::{read_life, write_rle};
pub(crate) use sokoban::read_sokoban;
