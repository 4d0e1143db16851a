//! What a function reads and writes. `analysis` works it out.

use std::collections::BTreeSet;

use super::*;

pub(crate) type KindSet = BTreeSet<KindId>;

/// Parts of the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub board: bool,
    pub vars: BTreeSet<GlobalId>,
    /// Which pieces of these kinds exist: read by a kind's name, written by `spawn` and `remove`.
    pub rosters: KindSet,
    pub attributes: BTreeSet<(KindId, Attribute)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    pub reads: Parts,
    /// What may be different afterwards, so not what `suppose` puts back.
    pub writes: Parts,
    /// The inputs, params and `let`s read.
    pub constants: BTreeSet<GlobalId>,
    pub prints: bool,
    pub random: bool,
    /// It needs a move to be running, for `require` or `pay`.
    pub requires: bool,
    /// It may add to the cost of the outermost move.
    pub pays: bool,
    /// It tries positions out: `suppose`, `stuck` or `solve`.
    pub supposes: bool,
    /// It reads or spells moves by their keys: `play` or `solve`.
    pub uses_keys: bool,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        !self.board && self.vars.is_empty() && self.kinds().is_empty()
    }

    /// The kinds of which anything is included.
    pub fn kinds(&self) -> KindSet {
        self.attributes.iter().map(|&(kind, _)| kind).chain(self.rosters.iter().copied()).collect()
    }

    pub fn include(&mut self, other: &Parts) {
        self.board |= other.board;
        self.vars.extend(&other.vars);
        self.rosters.extend(&other.rosters);
        self.attributes.extend(&other.attributes);
    }
}

impl Effects {
    pub fn include(&mut self, other: &Effects) {
        self.reads.include(&other.reads);
        self.writes.include(&other.writes);
        self.constants.extend(&other.constants);
        self.prints |= other.prints;
        self.random |= other.random;
        self.requires |= other.requires;
        self.pays |= other.pays;
        self.supposes |= other.supposes;
        self.uses_keys |= other.uses_keys;
    }
}

impl Program {
    /// Whether any move may call `pay`.
    pub fn pays(&self) -> bool {
        self.moves.iter().any(|each| self[each.function].effects.pays)
    }
}
