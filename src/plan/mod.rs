//! Decides which fast path serves a rule or a call.
