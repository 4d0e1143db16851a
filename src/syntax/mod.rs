//! Program text to a syntax tree. Knows nothing of names or types.
