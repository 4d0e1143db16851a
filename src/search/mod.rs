//! Cheapest paths over any state space. Knows nothing of the language.
