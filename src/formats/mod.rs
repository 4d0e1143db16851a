//! Typed input, pictures, and Life and Sokoban files. Reads no file itself.
