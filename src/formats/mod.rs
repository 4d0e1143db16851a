//! Bytes to text, typed input, and the files of other puzzle programs. Reads no file itself.

mod decode;
mod document;
pub(crate) mod input;
mod integers;
mod life;
mod nonogram;
mod scan;
mod sokoban;
mod sudoku;
pub(crate) mod template;

pub(crate) use decode::decode;
pub(crate) use integers::TYPESET_MINUS;
pub(crate) use life::{read_life, write_rle};
pub(crate) use nonogram::read_nonogram;
pub(crate) use sokoban::read_sokoban;
pub(crate) use sudoku::read_sudoku;
