use super::{fails, prints};

#[test]
fn numbers_are_exact_or_an_error() {
    prints(&[
        ("[gcd(-12, 18), gcd(0, 0), lcm(-4, 6), lcm(0, 0)]", "[6, 0, 12, 0]"),
        ("lcm(4_000_000_000, 6_000_000_000)", "12000000000"),
        ("[pow(0, 0), pow(-2, 63), pow(-1, 9_000_000_001)]", "[1, -9223372036854775808, -1]"),
        ("[bit_and(-1, 5), bit_or(-8, 1), bit_xor(-1, 5)]", "[5, -7, -6]"),
        ("[sign(0), sign(9), abs(0)]", "[0, 1, 0]"),
    ]);
    fails(&[
        ("pow(2, 63)", "overflow"),
        ("pow(2, 9_000_000_000)", "overflow"),
        ("pow(2, -1)", "no negative power"),
        ("abs(pow(-2, 63))", "overflow"),
        ("gcd(pow(-2, 63), 0)", "overflow"),
        ("lcm(pow(2, 62), 3)", "overflow"),
        ("manhattan((pow(2, 62), 0), (0, pow(2, 62)))", "overflow"),
        ("turned((0, pow(-2, 63)), right)", "overflow"),
    ]);
}

#[test]
fn points_turn_and_line_up() {
    prints(&[
        (
            "[turned((2, 1), turn) for turn in [left, ahead, back, 5]]",
            "[(1, -2), (2, 1), (-2, -1), (-1, 2)]",
        ),
        ("segment((1, 1), (1, 1))", "[(1, 1)]"),
        ("segment((1, 1), (1, -1))", "[(1, 1), (1, 0), (1, -1)]"),
        (
            r#"all([direction(c) for c in four] == orthogonal for four in split("URDL urdl NESW nesw ^>v<"))"#,
            "true",
        ),
    ]);
    fails(&[
        ("segment((0, 0), (2, 1))", "not on a straight or diagonal line"),
        ("segment((0, 0), (9_000_000_000, 0))", "collection size limit"),
        ("direction('x')", "'x' is not a direction"),
    ]);
}

/// SplitMix64's first outputs from 0 are e220a8397b1dcdaf, 6e789e6aa1b965f4 and 06c45d188009454f.
#[test]
fn random_draws_from_splitmix64() {
    prints(&[
        ("random(0..65536)", &0xe220.to_string()),
        ("random(0..4_294_967_296)", &0x6e78_9e6a.to_string()),
        ("random(set(0..256))", "6"),
    ]);
}
