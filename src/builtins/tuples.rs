//! Tuples of ints of any length, as points in more dimensions.

use super::collections::short_list;
use crate::ir::{Operator, Type};
use crate::source::pace::{STEP, pace};
use crate::source::{Result, limits};
use crate::world::arithmetic::{self, overflow};
use crate::world::{List, Value};

builtins! {
    /// The 2n tuples that are one step from a tuple of n ints, sorted.
    #[example("touching((5, 5))", "[(4, 5), (5, 4), (5, 6), (6, 5)]")]
    fn touching(p: V) -> [V] {
        let axes = 0..dimensions(p);
        let steps = axes.clone().map(|axis| (axis, -1)).chain(axes.rev().map(|axis| (axis, 1)));
        steps.map(|(axis, step)| moved(p, |it| if it == axis { step } else { 0 })).collect::<Result<List>>()?
    }

    /// The 3ⁿ − 1 tuples around a tuple of n ints, sorted.
    #[example("len(surrounding((0, 0, 0)))", "26")]
    fn surrounding(p: V) -> [V] {
        let axes = u32::try_from(dimensions(p)).unwrap_or(u32::MAX);
        let block = limits::LIST_LENGTH.check(3_usize.saturating_pow(axes), "this list")?;
        // The digits of each number, in base 3, are its steps along the axes.
        #[expect(clippy::cast_possible_truncation, reason = "an axis is less than `axes`")]
        let step = |number: usize, axis: usize| (number / 3_usize.pow(axes - 1 - axis as u32) % 3) as i64 - 1;
        let others = (0..block).filter(|&number| number != block / 2);
        others.map(|number| moved(p, |axis| step(number, axis))).collect::<Result<List>>()?
    }
}

fn dimensions(p: &Value) -> usize {
    p.fields().len()
}

fn tuple_of(dimensions: usize, field: impl FnMut(usize) -> Result<i64>) -> Result<Value> {
    let fields: smallvec::SmallVec<[Value; 4]> =
        (0..dimensions).map(field).map(|it| it.map(Value::Int)).collect::<Result<_>>()?;
    Ok(Value::tuple(&fields[..]))
}

fn moved(p: &Value, step: impl Fn(usize) -> i64) -> Result<Value> {
    tuple_of(dimensions(p), |axis| arithmetic::ints(Operator::Add, p.field(axis).int(), step(axis)))
}

pub(super) fn manhattan(p: &Value, q: &Value) -> u128 {
    (0..dimensions(p))
        .map(|axis| u128::from(p.field(axis).int().abs_diff(q.field(axis).int())))
        .sum()
}

/// Only the total has to fit, as for ints. `ty` is that of the collection.
pub(super) fn sum(tuples: &Value, ty: &Type) -> Result<Value> {
    let tuples = short_list(tuples)?;
    tuple_of(ty.item().map_or(0, |item| item.fields().len()), |axis| {
        let terms =
            tuples.iter().inspect(|_| pace(STEP)).map(|it| i128::from(it.field(axis).int()));
        terms.sum::<i128>().try_into().map_err(|_| overflow())
    })
}
