//! For a guard that no trial can judge, such as `around('#') == 1 + here.y % 2`. It is tried on every
//! cell of a square round the origin, large enough for all the numbers that it works with. A band
//! around the square stands for the rest of the plane: if the guard holds there, that is an error.

use std::cmp::Ordering::{Greater, Less};

use super::{fires_on_background, source_of};
use crate::analysis::{Locals, effects};
use crate::ir::{Expr, ExprKind, Operator, Program, Type};
use crate::source::{Diagnostic, Result};
use crate::vm::Machine;
use crate::vm::matcher::ArmCode;
use crate::world::{Bounds, List, Point, Value};

const MARGIN: u64 = 16;
const LARGEST_RADIUS: u64 = 2048;
/// Calls are followed no deeper than this.
const CALL_DEPTH: u32 = 4;

/// The square's cells, in reading order.
pub(super) fn places(machine: &mut Machine, arm: &ArmCode, ways: &[Point]) -> Result<Vec<Point>> {
    let guard = arm.guard.as_ref().ok_or_else(|| fires_on_background(arm))?;
    let ((owner, expr), program) = (source_of(machine, guard), machine.program);
    let (position, effects) = (machine.position(), effects(program, expr));
    let globals = effects.constants.iter().chain(&effects.reads.vars);
    let globals = globals.map(|&id| largest_in(&position.globals[id.0], &program[id].ty));
    let locals = Locals::of(program, [expr]);
    let locals = locals.all().zip(&guard.registers).filter(|&(local, _)| local != guard.here);
    let locals =
        locals.map(|(local, &at)| largest_in(&machine.state.get(at), &program[owner][local].ty));
    let (given, life) = (globals.chain(locals).fold(1, u64::max), reach_of(position.extent()));
    let [band, reach] = [given, given.max(life)]
        .map(|leaf| MARGIN.saturating_add(magnitude(program, expr, leaf, CALL_DEPTH)));
    let radius = life.saturating_add(reach);
    if radius.saturating_add(band) > LARGEST_RADIUS {
        let help =
            "start the guard with a test that fails on background, as in `around('#') > 0 and …`";
        let message =
            "this guard may hold on the plane's endless background, too far out to be tried";
        return Err(Diagnostic::run(message).at(expr.span).with_help(help));
    }
    let square = Bounds::EMPTY.including(Point::ZERO).grown(radius as i64);
    let (Bounds { min, max }, code) =
        (square.grown(band as i64), machine.fragment(owner, expr, []));
    for y in min.y..=max.y {
        let row: Vec<_> =
            (min.x..=max.x).map(|x| Point::new(x, y)).filter(|&p| !square.contains(p)).collect();
        let listed = &mut machine.matcher.top().listed;
        listed.start_on(&listed.shape.clone());
        listed.scan_places(&mut machine.state, ways, &row)?;
        while machine.matcher.top().listed.advance() {
            machine.matcher.top().listed.give_names(&mut machine.state, arm);
            let args = machine.state.get_all(&guard.registers);
            if machine.invoke(code.0.clone(), &args)?.bool() {
                return Err(fires_on_background(arm));
            }
        }
    }
    Ok(square.points().collect())
}

/// Roughly the largest number that `expr` works with, if no name stands for more than `leaf`.
fn magnitude(program: &Program, expr: &Expr, leaf: u64, depth: u32) -> u64 {
    let mut parts = vec![];
    expr.children(&mut |part| parts.push(magnitude(program, part, leaf, depth)));
    let largest = parts.iter().copied().max().unwrap_or(leaf);
    match expr.kind {
        ExprKind::Scalar(int) if expr.ty == Type::Int => int.unsigned_abs(),
        ExprKind::Scalar(_) => 0,
        ExprKind::Arithmetic(Operator::Add | Operator::Subtract, ..) => {
            parts[0].saturating_add(parts[1])
        }
        // `here.x / 10 == 5` holds at 50.
        ExprKind::Arithmetic(Operator::Multiply | Operator::Divide, ..) => {
            parts[0].saturating_mul(parts[1]).max(largest)
        }
        ExprKind::Call(callee, _) if depth > 0 => {
            magnitude(program, &program[callee].body, largest.max(leaf), depth - 1).max(largest)
        }
        _ => largest,
    }
}

fn largest_in(value: &Value, ty: &Type) -> u64 {
    let of_all = |items: &mut dyn Iterator<Item = (Value, &Type)>| {
        items.map(|(it, ty)| largest_in(&it, ty)).max().unwrap_or(0)
    };
    match (value, ty) {
        (Value::Int(int), Type::Int) => int.unsigned_abs(),
        (Value::Grid(grid), _) => reach_of(grid.bounds()),
        (Value::List(list), _) if let List::Range(range) = **list => {
            range.start.abs().max(range.end.abs()) as u64
        }
        (Value::List(list), _) if let List::Box(points) = &**list => {
            let ends = [Less, Greater].into_iter().filter_map(|end| points.extreme(end));
            let rows = list.iter().take(1).chain(list.iter().next_back()).map(|p| p.point());
            ends.chain(rows).map(Point::reach).max().unwrap_or(0)
        }
        (Value::Map(map), Type::Map(keys, items)) => {
            of_all(&mut map.iter().flat_map(|(k, v)| [(k.clone(), &**keys), (v.clone(), items)]))
        }
        (_, Type::List(item) | Type::Set(item)) => {
            of_all(&mut value.items().map(|it| (it, &**item)))
        }
        _ => of_all(&mut ty.fields().iter().enumerate().map(|(at, it)| (value.field(at), &it.ty))),
    }
}

fn reach_of(bounds: Bounds) -> u64 {
    bounds.min.reach().max(bounds.max.reach())
}
