//! Pieces, and making moves. All of these need the position, so the interpreter runs them.

builtins! {
    /// Moves a piece along its `dir`; backwards, if `steps` is negative.
    #[example("piece cat at (0, 0) facing east\ncat.forward(3)\ncat.pos", "(3, 0)")]
    fn forward(piece: piece, steps: int = 1) -> nothing { @Intrinsic::Forward }

    /// Turns a piece clockwise by so many quarters: `left`, `right`, `back` or any int.
    #[example("piece cat at (0, 0) facing east\ncat.turn(right)\ncat.dir == south", "true")]
    fn turn(piece: piece, turn: int) -> nothing { @Intrinsic::Turn }

    /// Takes a piece away.
    #[example("piece cat at (0, 0)\nremove(cat)\nlen(every cat)", "0")]
    fn remove(piece: piece) -> nothing { @Intrinsic::Remove }

    /// Makes the moves that the text spells, skipping illegal ones, until the position is won or
    /// lost. Gives how many were made and refused, and the text that is left.
    #[example(
        "var n = 0\nmove up key 'u' { n += 1 }\nwin when n == 2\nplay(\"uuu\")",
        r#"(made: 2, refused: 0, rest: "u")"#
    )]
    fn play(moves: text) -> (made: int, refused: int, rest: text) { @Intrinsic::Play }

    /// Finds a cheapest way from the position to a won one, and leaves the position as it was.
    #[example(
        "var n = 0\nmove up key 'u' { n += 1 }\nwin when n == 2\nsolve()",
        r#"(found: true, cost: 2, moves: "uu")"#
    )]
    fn solve() -> (found: bool, cost: int, moves: text) { @Intrinsic::Solve }
}
