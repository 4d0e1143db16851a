//! Hex boards on the kernel.

use super::on_the_kernel;
use crate::support::grid;

/// The sizes are those of a simulation written for the snowflake alone, on a set of points.
#[test]
fn the_snowflake_has_one_size_on_a_hexagon_a_torus_and_a_plane() {
    let output = grid(&["run", "snowflake", "--set", "steps=200"]);
    assert!(output.output().ends_with("\n99787 cells of ice\n"));
    for board in
        ["hexagon(30, '.')", "torus(hex(filled(70, 61, '.')))", "plane(hex(grid(\".\")), '.')"]
    {
        let program = format!(
            "board = {board}
            rule step {{ '.' if around('*') in [1, 3, 5, 6] -> '*' }}
            main {{ board[(29, 29)] = '*'; repeat 29 {{ step() }}; print(board.count('*')) }}"
        );
        assert_eq!(on_the_kernel(&program, ""), "2245\n", "{board}");
    }
}
