//! How the IR refers to built-ins. No engine knows one by its name.

/// A built-in that only computes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BuiltinId {
    /// Into the table of built-ins.
    pub index: usize,
    pub special: Option<Special>,
}

/// The built-ins that an engine may compile inline or reason about, one for each signature that
/// matters. A declaration says which it is with `#[special(…)]`.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    // Of one collection.
    Len, Count, Sum, Any, All, Least, Greatest, List, Set, Map, Tally, Join, First, Last,
    Product, CountItem, IndexOf, Sorted, Reversed, Values,
    // That list the items of a text or the keys of a map.
    Listed,
    // That only move items or cells about, and never look at them.
    Rearranges,
    // That list choices among items, and never look at them either. `Subsets` takes a size.
    AllSubsets, Subsets, Permutations,
    // That list pairs.
    Zip, Enumerate, Entries,
    // The items of a list of pairs, each an item and its key, in the order of the keys.
    OrderedBy,
    // Of a text and a regular expression.
    Matches,
    // That gives grids which may be faulty.
    Levels,
    // Of scalars, points and maps.
    Min, Max, Abs, Sign, Manhattan, Turned, IntOfBool, Text, Get, Box, BitAnd, BitOr, BitXor,
    // Of a grid.
    Width, Height, Bounds, Points, PointsOf, Locate, CountOf, Neighbours, Ray, Flood, Fits, Crop,
    Regions, Holes,
    // That give their first argument with some changes.
    Stamp, Union, Difference, Intersection,
    // That state the rules of logic puzzles. `Connected` takes points, and `ConnectedCells` a grid.
    Distinct, Runs, Connected, ConnectedCells, Congruent,
}

/// A built-in that needs the position or the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intrinsic {
    Print,
    Random,
    Play,
    Solve,
    /// These two take a `Call`, whose function is to be read in each position, and whose arguments
    /// are locals.
    Reachable,
    OnCheapest,
    Ways,
    Solutions,
    Guess,
    /// A list of the move `put`: the open cells or, given one of them, what it may hold. A call of
    /// that move is an ordinary `Call`.
    Put,
    Pay,
    Load,
    View,
    Won,
    Lost,
    Stuck,
    /// The piece, then the steps.
    Forward,
    /// The piece, then the turn.
    Turn,
    Remove,
    /// `here`, then the cells to count, then the list of directions, or nothing for the board's own.
    Around,
}

/// A built-in that changes its first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mutation {
    Push,
    Pop,
    PopMin,
    Add,
    Remove,
}
