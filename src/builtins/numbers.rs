//! Numbers, points and directions. Overflow is an error.

use super::texts::quoted;
use crate::ir::{Operator, Type};
use crate::source::{Diagnostic, Result, limits};
use crate::world::arithmetic::{self, gcd, overflow};
use crate::world::{List, Point, to_char};

builtins! {
    /// `n` without its sign.
    #[example("abs(-3)", "3")]
    #[special(Abs)]
    fn abs(n: int) -> int { abs(n)? }

    /// The same, of each coordinate.
    #[example("abs((-3, 2))", "(3, 2)")]
    fn abs(p: point) -> point { Point::new(abs(p.x)?, abs(p.y)?) }

    /// -1, 0 or 1.
    #[example("sign(-3)", "-1")]
    #[special(Sign)]
    fn sign(n: int) -> int { n.signum() }

    /// The same, of each coordinate: one step towards `p`.
    #[example("sign((5, -2))", "(1, -1)")]
    #[special(Sign)]
    fn sign(p: point) -> point { Point::new(p.x.signum(), p.y.signum()) }

    /// The greatest common divisor, never negative.
    #[example("gcd(12, 18)", "6")]
    fn gcd(a: int, b: int) -> int { narrow(gcd(a, b))? }

    /// The least common multiple, never negative.
    #[example("lcm(4, 6)", "12")]
    fn lcm(a: int, b: int) -> int {
        narrow((i128::from(a) * i128::from(b)).abs() / i128::from(gcd(a, b).max(1)))?
    }

    /// `a` to the power `b`, which is not negative.
    #[example("pow(2, 10)", "1024")]
    fn pow(a: int, b: int) -> int {
        if b < 0 {
            return Err(Diagnostic::run(format!("`pow` takes no negative power, but got {b}")));
        }
        // Past 64 only 0, 1 and -1 have powers that fit, and those depend on the parity alone.
        u32::try_from(b.min(64 + b % 2)).ok().and_then(|b| a.checked_pow(b)).ok_or_else(overflow)?
    }

    /// The square root of `n`, rounded down. An error if `n` is negative.
    #[example("isqrt(99)", "9")]
    fn isqrt(n: int) -> int {
        let negative = || Diagnostic::run(format!("`isqrt` takes no negative number, but got {n}"));
        n.checked_isqrt().ok_or_else(negative)?
    }

    /// The bits that are set in both, in two's complement. `pow(2, n)` is bit `n`.
    #[example("bit_and(12, 10)", "8")]
    #[special(BitAnd)]
    fn bit_and(a: int, b: int) -> int { a & b }

    /// The bits that are set in either.
    #[example("bit_or(12, 10)", "14")]
    #[special(BitOr)]
    fn bit_or(a: int, b: int) -> int { a | b }

    /// The bits that are set in just one.
    #[example("bit_xor(12, 10)", "6")]
    #[special(BitXor)]
    fn bit_xor(a: int, b: int) -> int { a ^ b }

    /// One of the items, each as likely. The same `--seed` gives the same draws in every release.
    #[example("random(1..=6)", "6")]
    fn random(xs: items[T]) -> T { @Intrinsic::Random }

    /// The number of orthogonal steps from `p` to `q`.
    #[example("manhattan((1, 1), (4, -1))", "5")]
    #[special(Manhattan)]
    fn manhattan(p: point, q: point) -> int {
        narrow(u128::from(p.x.abs_diff(q.x)) + u128::from(p.y.abs_diff(q.y)))?
    }

    /// The same, in any number of dimensions.
    #[example("manhattan((1, 1, 1), (4, -1, 0))", "6")]
    fn manhattan(p: V, q: V) -> int { narrow(super::tuples::manhattan(p, q))? }

    /// `d` turned clockwise by so many quarters.
    #[example("north.turned(right) == east", "true")]
    #[special(Turned)]
    fn turned(d: point, turn: int) -> point { arithmetic::turned(d, turn)? }

    /// The points from `p` to `q`, both included, on a straight or diagonal line.
    #[example("segment((0, 2), (2, 0))", "[(0, 2), (1, 1), (2, 0)]")]
    fn segment(p: point, q: point) -> [point] { List::Points(segment(p, q)?) }

    /// The direction for one of `URDL` or `NESW`, in either case, or of `^>v<`.
    #[example("direction('<')", "(-1, 0)")]
    fn direction(c: char) -> point {
        match to_char(c.int()) {
            'U' | 'u' | 'N' | 'n' | '^' => Point::NORTH,
            'R' | 'r' | 'E' | 'e' | '>' => Point::EAST,
            'D' | 'd' | 'S' | 's' | 'v' => Point::SOUTH,
            'L' | 'l' | 'W' | 'w' | '<' => Point::WEST,
            _ => {
                let message = format!("{} is not a direction", quoted(c, &Type::Char));
                let help = "the directions are U R D L, N E S W and ^ > v <";
                return Err(Diagnostic::run(message).with_help(help));
            }
        }
    }
}

/// The language's `p + d`.
#[inline]
pub(super) fn step(p: Point, d: Point) -> Result<Point> {
    arithmetic::points(Operator::Add, p, d)
}

fn narrow(wide: impl TryInto<i64>) -> Result<i64> {
    wide.try_into().map_err(|_| overflow())
}

fn abs(n: i64) -> Result<i64> {
    n.checked_abs().ok_or_else(overflow)
}

fn segment(p: Point, q: Point) -> Result<Vec<Point>> {
    let (across, down) = (p.x.abs_diff(q.x), p.y.abs_diff(q.y));
    if across != 0 && down != 0 && across != down {
        return Err(Diagnostic::run(format!("{p} and {q} are not on a straight or diagonal line")));
    }
    let length = limits::LIST_LENGTH.check(across.max(down).saturating_add(1), "this segment")?;
    let d = Point::new(q.x.cmp(&p.x) as i64, q.y.cmp(&p.y) as i64);
    Ok((0..length as i64).map(|steps| p + d * steps).collect())
}
