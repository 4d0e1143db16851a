//! Whether the edits of a value came to anything, told where possible without rebuilding it.

use hashbrown::HashSet;

use super::{Edit, Value};

/// One change of a value, with what it takes to undo it.
#[derive(Clone, Copy)]
pub(crate) enum Past<'a> {
    Replaced(&'a Value),
    /// The path, and the inverse of the edit.
    Edited(&'a [Value], &'a Edit),
}

/// Whether a value with this history, oldest first, is now different. Rebuilding its old value
/// copies it, so that is the last resort.
pub(crate) fn has_changed(now: &Value, history: &[Past<'_>]) -> bool {
    let as_edit = |past: &Past<'_>| match *past {
        Past::Edited(path, inverse) => Some((path.len(), inverse.growth(), inverse.is_store())),
        Past::Replaced(_) => None,
    };
    let (depth, growth, _) = match history.first() {
        None => return false,
        Some(Past::Replaced(old)) => return *old != now,
        Some(first) => as_edit(first).unwrap_or_default(),
    };
    let all = |test: &dyn Fn(_) -> bool| history.iter().all(|past| as_edit(past).is_some_and(test));
    if growth.is_some() && all(&|(_, other, _)| other == growth) {
        return true;
    }
    // Plain stores at one depth do not overlap, so each place's first old value tells.
    if all(&|(other, _, is_store)| other == depth && is_store) {
        let mut seen = HashSet::new();
        return history.iter().any(|past| {
            let Past::Edited(path, inverse) = *past else { return false };
            let (place, value) = follow(now, path);
            let old = if let Edit::Set(old) = inverse { Some(old) } else { None };
            seen.insert(place) && value.as_ref() != old
        });
    }
    let mut old = now.clone();
    for past in history.iter().rev() {
        match *past {
            Past::Replaced(earlier) => old = earlier.clone(),
            Past::Edited(path, inverse) => inverse.clone().undo(&mut old, path),
        }
    }
    old != *now
}

/// The path with its points wrapped, so that one place has one path, and the value at its end.
fn follow(value: &Value, path: &[Value]) -> (Vec<Value>, Option<Value>) {
    let (mut place, mut value) = (path.to_vec(), Some(value.clone()));
    for key in &mut place {
        if let Some(Value::Grid(grid)) = &value {
            *key = grid.wrap(key.point()).into();
        }
        value = value.and_then(|value| match value {
            Value::Point(_) | Value::Tuple(_) => Some(value.field(key.int() as usize)),
            _ => value.index(key).ok()?,
        });
    }
    (place, value)
}
