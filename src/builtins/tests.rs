//! No built-in can forget Ctrl-C and the memory limit: each is called on large arguments.

use super::{Body, Call, Scheme, all};
use crate::ir::{CellType, Type};
use crate::source::pace::paced;
use crate::world::{Grid, List, Map, Point, Set, Value};

/// A value and its type. The `n`th item of a collection differs from the others.
fn sample(scheme: Scheme, n: i64) -> (Value, Type) {
    // Each grid is large by itself.
    let count =
        |of| if let Scheme::Grid(_) | Scheme::List(Scheme::Grid(_)) = of { 2 } else { 1000 };
    let items = |of| (0..count(of)).map(move |n| sample(of, n).0);
    let ty = match scheme {
        Scheme::Text => Type::Text,
        Scheme::List(&of) | Scheme::Items(&of) | Scheme::Walked(&of) => {
            Type::List(sample(of, 0).1.into())
        }
        Scheme::V => Type::point(),
        _ => Type::Int,
    };
    let value = match scheme {
        Scheme::Text if n == 0 => "o$2o 1\n".repeat(2000).into(),
        Scheme::Text => "o".into(),
        Scheme::Point | Scheme::V => Point::new(n % 3 - 1, n % 2).into(),
        Scheme::Grid(_) => Grid::filled(CellType::Int, 200, 200, 1).unwrap().into(),
        Scheme::List(&of) | Scheme::Items(&of) | Scheme::Walked(&of) => {
            items(of).collect::<List>().into()
        }
        Scheme::Set(&of) => items(of).collect::<Set>().into(),
        Scheme::Map(&key, &of) => items(key).zip(items(of)).collect::<Map>().into(),
        Scheme::Tuple(fields) => {
            Value::tuple(Vec::from_iter(fields.iter().map(|it| sample(it.1, n).0)))
        }
        _ => n.into(),
    };
    (value, ty)
}

#[test]
fn whatever_makes_a_large_value_has_paced_itself() {
    let (mut large, mut forgetful) = (0, vec![]);
    for (_, builtin) in all() {
        let Body::Native(body) = builtin.body else { continue };
        let arguments = (0..).zip(builtin.parameters).map(|(n, it)| sample(it.scheme, n));
        let (args, types): (Vec<_>, Vec<_>) = arguments.unzip();
        let (made, bytes) = paced(|| body(Call { args: &args, types: &types, threads: Some(1) }));
        if let Some(made) = made.ok().filter(|made| made.weight() > 100 && !made.is_shared()) {
            forgetful.extend((bytes < made.weight()).then_some(builtin.name));
            large += 1;
        }
    }
    assert!(forgetful.is_empty(), "these never call `pace`: {forgetful:?}");
    assert!(large > 30, "only {large} built-ins made something large");
}
