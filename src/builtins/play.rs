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

    /// Each value that `x` takes in a position that moves can reach, with the least cost of that.
    #[example("var n = 0\nmove up { require n < 2; n += 1 }\nreachable(n * 10)", "[0: 0, 10: 1, 20: 2]")]
    fn reachable(x: K) -> map[K, int] { @Intrinsic::Reachable }

    /// The values that `x` takes along all the cheapest ways to win, both ends included.
    #[example("var n = 0\nmove up(by in 1..=2) { n += by }\nwin when n >= 4\non_cheapest(n)", "set([0, 2, 4])")]
    fn on_cheapest(x: K) -> set[K] { @Intrinsic::OnCheapest }

    /// How many cheapest ways there are to win.
    #[example("var n = 0\nmove up(by in 1..=2) { require n < 3; n += by }\nwin when n == 3\nways()", "2")]
    fn ways() -> int { @Intrinsic::Ways }

    /// In a move: adds `n`, which is never negative, to the cost of the outermost move.
    #[example("var n = 0\nmove up cost 0 { n += 1; pay(n) }\nwin when n == 3\nsolve().cost", "6")]
    fn pay(n: int) -> nothing { @Intrinsic::Pay }

    /// Removes all pieces, makes `picture` the board, and lifts pieces off it by the legend.
    #[example("board = grid(\"c.\")\npiece cat\nlegend { 'c' = cat }\nload(grid(\"..c\"))\ncat.pos", "(2, 0)")]
    fn load(picture: grid[C]) -> nothing { @Intrinsic::Load }
}
