//! Every mention of one thing, in a family of programs.
//!
//! Each analysis knows only its own chain of bases. Things that share a mention are the same thing:
//! that joins the variants of one base, and also a kind with the piece that a pattern names after it.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::analysis::{Analysis, Place};
use crate::check::Mention;

/// The mentions in `analysis` and `others` of the name `at` a byte of `analysis`, by file and in order.
pub(crate) fn references<'a>(
    analysis: &'a Analysis,
    at: usize,
    others: &'a [Analysis],
) -> Vec<(Place, &'a Mention)> {
    let key = |analysis: &'a Analysis, mention: &Mention| {
        (&*analysis.survey.sources[mention.span.file].name, mention.span.start)
    };
    let Some(first) = analysis.mention_at(at) else { return vec![] };
    let namesakes = |analysis: &'a Analysis| {
        let all = analysis.survey.mentions.iter();
        (analysis, Vec::from_iter(all.filter(|it| it.about.name == first.about.name)))
    };
    let family: Vec<_> = [analysis].into_iter().chain(others).map(namesakes).collect();

    let mut found = BTreeMap::from([(key(analysis, first), (analysis.place(first.span), first))]);
    let mut count = 0;
    while std::mem::replace(&mut count, found.len()) < count {
        for (analysis, mentions) in &family {
            let known = mentions.iter().filter(|it| found.contains_key(&key(analysis, it)));
            let symbols: HashSet<usize> = known.map(|mention| mention.symbol).collect();
            for &mention in mentions.iter().filter(|it| symbols.contains(&it.symbol)) {
                let place = || (analysis.place(mention.span), mention);
                found.entry(key(analysis, mention)).or_insert_with(place);
            }
        }
    }
    found.into_values().collect()
}
