//! What keeps a `repeat` from skipping cycles, for `--explain` and the progress line.
//!
//! Most often it is one value that never comes round again, such as a total that the body reads.
//! So each local and `var` that the body changes is measured at every checkpoint, and the first
//! that has only ever grown, or only shrunk, takes the blame.

use std::cell::RefCell;
use std::sync::Arc;

use crate::source::Span;
use crate::vm::code::Operand;
use crate::vm::state::State;
use crate::world::Value;

/// What is known of one `repeat` in the program.
pub(in crate::vm) struct Inquiry {
    pub span: Span,
    /// Each value that may be to blame, with the words that say so.
    pub suspects: Vec<(Operand, Arc<str>)>,
    /// About the latest run of it that was long enough to tell.
    pub finding: RefCell<Option<Finding>>,
}

#[derive(Clone)]
pub(crate) enum Finding {
    Skips { period: u64 },
    Hindered(Arc<str>),
}

/// How a suspect has gone so far, in one run.
#[derive(Clone, Copy)]
pub(super) struct Trend {
    size: i128,
    rises: bool,
    falls: bool,
}

impl Inquiry {
    /// Due at each checkpoint. `trends` starts empty.
    pub(super) fn measure(&self, trends: &mut Vec<Trend>, state: &State) {
        let sizes = self.suspects.iter().map(|&(value, _)| size(&state.get(value)));
        if trends.len() < self.suspects.len() {
            return trends.extend(sizes.map(|size| Trend { size, rises: true, falls: true }));
        }
        for (Trend { size: then, rises, falls }, now) in trends.iter_mut().zip(sizes) {
            (*rises, *falls, *then) = (*rises && now > *then, *falls && now < *then, now);
        }
        let culprit = trends.iter().zip(&self.suspects).find(|(it, _)| it.rises || it.falls);
        let why =
            culprit.map_or_else(|| "no state has come round again".into(), |(_, it)| it.1.clone());
        self.finding.replace(Some(Finding::Hindered(why)));
    }
}

fn size(value: &Value) -> i128 {
    match value {
        Value::Int(int) => (*int).into(),
        Value::Point(p) => i128::from(p.x).abs() + i128::from(p.y).abs(),
        Value::Text(text) => text.as_str().len() as i128,
        Value::List(_) | Value::Set(_) | Value::Map(_) => value.len() as i128,
        Value::Packed(..) | Value::Tuple(_) | Value::Grid(_) => 0,
    }
}
