//! What the library offers: compile a program and run it.
