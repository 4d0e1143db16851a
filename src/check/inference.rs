//! Types a program in drafts, until one learns nothing new about what its empty lists hold. The last
//! draft thus has every type in hand from its first line.

use super::checker::{Checker, Fault};
use super::layers::Layers;
use super::survey::Inquiry;
use super::unknowns::Unknowns;
use super::wording::type_error;
use crate::source::Sources;
use crate::syntax::tree;

/// A draft is needed for each empty list that waits on a later one. To keep checking linear, they
/// stop once there have been so many, and they have covered so much text.
const ENOUGH_DRAFTS: usize = 16;
const ENOUGH_BYTES: usize = 1 << 20;

/// Gives the first draft that has no gaps in its types, or one with errors. Its effects are not yet
/// known, and code with an error has a stand-in.
pub(super) fn infer<'a>(
    layers: &'a Layers<'a>,
    sources: &'a Sources,
    unknowns: &'a Unknowns,
    entry: Option<&'a tree::Block>,
    inquiry: Option<&'a Inquiry<'a>>,
) -> Checker<'a> {
    let make_draft = || Checker::new(layers, sources, unknowns, inquiry).whole_program(entry);
    let bytes = layers.bytes();
    unknowns.closed.set(false);
    for drafts in 1.. {
        let learnt_before = unknowns.learnt();
        let draft = make_draft();
        let has_learnt = unknowns.learnt() > learnt_before;
        if has_learnt && (drafts < ENOUGH_DRAFTS || drafts * bytes < ENOUGH_BYTES) {
            continue;
        }
        if (!has_learnt && unknowns.open().is_empty()) || !draft.faults.is_empty() {
            return draft;
        }
        break;
    }
    let open = unknowns.open();
    unknowns.close();
    let mut draft = make_draft();
    if !draft.faults.is_empty() && !open.is_empty() {
        let cannot_tell = |span| {
            let error = type_error("cannot tell what type of values this holds")
                .label(span, "no use of it tells")
                .with_help("write its type, as in `var path: [point] = []`");
            Fault { error, layer: layers.top, involved: vec![] }
        };
        draft.faults = open.into_iter().map(cannot_tell).collect();
    }
    draft
}
