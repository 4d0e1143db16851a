//! The language's arithmetic: overflow is an error, and division floors.

use std::rc::Rc;

use super::value::mistyped;
use super::{List, Nesting, Point, Value};
use crate::ir::Operator;
use crate::source::pace::pace;
use crate::source::{Diagnostic, Result, limits, to_count};

#[cold]
pub(crate) fn overflow() -> Diagnostic {
    let help = format!("an int is {} to {}", i64::MIN, i64::MAX);
    Diagnostic::run("overflow: the result does not fit in an int").with_help(help)
}

#[inline(always)]
pub(crate) fn ints(operator: Operator, a: i64, b: i64) -> Result<i64> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide | Operator::Remainder if b == 0 => {
            return Err(Diagnostic::run("division by zero"));
        }
        Operator::Divide => a.checked_div(b).map(|whole| whole - i64::from(rounds_up(a % b, b))),
        Operator::Remainder => {
            let rest = a.wrapping_rem(b);
            Some(if rounds_up(rest, b) { rest + b } else { rest })
        }
    };
    result.ok_or_else(overflow)
}

/// Whether a truncating division that left `rest` gave one more than the floor.
#[inline(always)]
fn rounds_up(rest: i64, divisor: i64) -> bool {
    rest != 0 && (rest ^ divisor) < 0
}

/// Coordinate by coordinate.
#[inline(always)]
pub(crate) fn points(operator: Operator, a: Point, b: Point) -> Result<Point> {
    Ok(Point::new(ints(operator, a.x, b.x)?, ints(operator, a.y, b.y)?))
}

/// Clockwise by so many quarters.
#[inline]
pub(crate) fn turned(d: Point, quarters: i64) -> Result<Point> {
    let quarter = |d: Point, _| Some(Point::new(d.y.checked_neg()?, d.x));
    (0..quarters & 3).try_fold(d, quarter).ok_or_else(overflow)
}

/// `a + b` and its like.
pub(crate) fn apply(operator: Operator, mut a: Value, mut b: Value) -> Result<Value> {
    if matches!(a, Value::Int(_)) && !matches!(b, Value::Int(_)) {
        std::mem::swap(&mut a, &mut b);
    }
    update(operator, &mut a, &b).map(|()| a)
}

/// `a += b` and its like, without copying a text or list that is not shared.
pub(crate) fn update(operator: Operator, a: &mut Value, b: &Value) -> Result<()> {
    match (&mut *a, b) {
        (Value::Int(a), Value::Int(b)) => *a = ints(operator, *a, *b)?,
        (Value::Point(a), Value::Point(b)) => *a = points(operator, *a, *b)?,
        (Value::Point(a), Value::Int(b)) => *a = points(operator, *a, Point::new(*b, *b))?,
        (Value::Text(a), Value::Text(b)) => Rc::make_mut(a).append(b.as_str())?,
        (Value::List(_), Value::List(b)) => a.list_to_grow(b.len()).append(b)?,
        (Value::Packed(nesting, words), Value::Packed(_, by)) => {
            let mut leaves = [0; Nesting::MOST_LEAVES];
            for (leaf, lane) in leaves.iter_mut().zip(nesting.lanes()) {
                *leaf = ints(operator, lane.read(*words), lane.read(*by))?;
            }
            *a = nesting.with_leaves(&leaves);
        }
        (Value::Packed(..) | Value::Tuple(_), _) => a.change_fields(|fields| {
            fields.iter_mut().enumerate().try_for_each(|(index, a)| {
                let b = if let Value::Int(factor) = b { *factor } else { b.field(index).int() };
                ints(operator, a.int(), b).map(|int| *a = int.into())
            })
        })?,
        (Value::Text(text), Value::Int(times)) => {
            let (text, times) = (text.as_str(), to_count(*times));
            pace(limits::TEXT_LENGTH.check(text.len().saturating_mul(times), "this text")?);
            *a = text.repeat(times).into();
        }
        (Value::List(list), Value::Int(times)) => {
            let length = list.len().saturating_mul(to_count(*times));
            limits::LIST_LENGTH.check(length, "this list")?;
            *a = repeated(list, length).into();
        }
        _ => mistyped(),
    }
    Ok(())
}

/// The items of `list`, over and over up to this length.
fn repeated(list: &List, length: usize) -> List {
    match list {
        List::Ints(ints) if length > 0 => {
            pace(length * size_of::<i64>());
            List::Ints(ints.repeat(length / ints.len()))
        }
        _ => (0..length).map(|index| list.get(index % list.len())).collect(),
    }
}

pub(crate) fn gcd(a: i64, b: i64) -> u64 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
