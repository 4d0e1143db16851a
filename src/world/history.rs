//! Tells whether a series of edits has left a value different, where possible without undoing them.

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
    let (depth, growth) = match history.first() {
        None => return false,
        Some(Past::Replaced(old)) => return *old != now,
        Some(Past::Edited(path, inverse)) => (path.len(), inverse.growth()),
    };
    // Edits that all add, or all take away, cannot cancel out.
    let grows_alike = |past| matches!(past, Past::Edited(_, inverse) if inverse.growth() == growth);
    if growth.is_some() && history.iter().copied().all(grows_alike) {
        return true;
    }
    // Plain stores at one depth do not overlap, so each place's first old value tells.
    let is_store = |past| match past {
        Past::Edited(path, Edit::Set(_) | Edit::Unset) => path.len() == depth,
        _ => false,
    };
    if history.iter().copied().all(is_store) {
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

/// Gives the path with any point on a torus wrapped, so that paths to one place are equal, and the
/// value at its end.
fn follow(value: &Value, path: &[Value]) -> (Vec<Value>, Option<Value>) {
    let (mut place, mut value) = (path.to_vec(), Some(value.clone()));
    for key in &mut place {
        if let Some(Value::Grid(grid)) = &value {
            *key = grid.wrap(key.point()).into();
        }
        value = value.and_then(|value| match value {
            _ if value.is_tuple() => Some(value.field(key.int() as usize)),
            _ => value.index(key).ok()?,
        });
    }
    (place, value)
}
