//! Cellular automata from a table.
