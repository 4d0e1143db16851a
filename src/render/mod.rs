//! A position as terminal text, PNG or GIF. Writes only to what it is given.
