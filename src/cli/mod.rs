//! The `grid` command: the only module that touches the terminal, files or the environment.
