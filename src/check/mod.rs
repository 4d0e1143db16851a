//! Resolves `extends`, names, types and effects, and gives the IR.
