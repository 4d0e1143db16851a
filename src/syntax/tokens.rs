//! A rough split of any text into tokens.
