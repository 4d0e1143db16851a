//! Compiles the IR to register code and runs it.
