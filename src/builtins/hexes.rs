//! Grids of six-sided cells.

use crate::world::arithmetic::overflow;

builtins! {
    /// `g` with six-sided cells: each row lies half a cell to the right of the one above.
    #[example(r#"hex(grid("ab\ncd"))"#, "a b\n c d")]
    fn hex(g: grid[C]) -> grid[C] { g.clone().with_hex(true) }

    /// The number of steps from `a` to `b` on a hex grid.
    #[example("hex_distance((0, 0), (2, -2))", "2")]
    fn hex_distance(a: point, b: point) -> int {
        let (x, y) = (i128::from(b.x) - i128::from(a.x), i128::from(b.y) - i128::from(a.y));
        i64::try_from(x.abs().max(y.abs()).max((x + y).abs())).map_err(|_| overflow())?
    }

    /// `d` turned clockwise by so many sixths, as a direction of a hex grid.
    #[example("east.hex_turned(2)", "(-1, 1)")]
    fn hex_turned(d: point, sixths: int) -> point { d.hex_turned(sixths).ok_or_else(overflow)? }
}
