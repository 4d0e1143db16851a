//! Holds the answers to the checker, on every bundled program, whole and damaged.

use super::*;
use crate::api::BundledOnly;
use crate::builtins::bundled::PROGRAMS;
use crate::check::{self, Role};
use crate::source::Source;
use crate::syntax::tokens::{Kind, is_keyword, tokens};

fn analysed(text: &str) -> Analysis {
    Analysis::new(Source::new("test.grid", text), &BundledOnly)
}

#[test]
fn every_name_of_every_bundled_program_has_a_meaning() {
    let marks = ["areas", "cages", "labels", "left", "right", "top", "bottom", "edges"];
    for (name, text) in PROGRAMS {
        let analysis = analysed(text);
        assert_eq!(analysis.problems().count(), 0, "{name}");
        let styled = analysis.highlights();
        for word in tokens(text).filter(|it| it.kind == Kind::Word && it.text != "_") {
            let is_styled = styled.iter().any(|(bytes, _)| *bytes == word.bytes());
            assert!(is_styled || marks.contains(&word.text), "{name}: {word:?}");
        }
        for mention in analysis.survey.mentions.iter() {
            assert_eq!(analysis.survey.sources.text(mention.span), mention.about.name, "{name}");
        }
    }
}

/// A use that is missed would be left with the old name, and `rename` would refuse the broken result.
#[test]
fn whatever_a_bundled_program_declares_can_be_renamed() {
    let (mut random, mut renamed) = (fastrand::Rng::with_seed(1), 0);
    for (name, text) in PROGRAMS.iter().filter(|(_, text)| !text.contains("extends")) {
        let analysis = analysed(text);
        let declared =
            analysis.survey.mentions.iter().filter(|it| it.declares && !it.about.is_keyword);
        for mention in random.choose_multiple(declared, 6) {
            let at = mention.span.start as usize;
            let outcome = rename(&analysis, at, "another_name", &[], &BundledOnly);
            assert!(outcome.is_ok(), "{name}: {}: {}", mention.about.name, outcome.err().unwrap());
            renamed += 1;
        }
    }
    assert!(renamed > 100, "{renamed}");
}

#[test]
fn each_name_is_offered_where_it_stands_even_if_the_text_ends_there() {
    let (mut random, mut asked, mut found_when_cut) = (fastrand::Rng::with_seed(2), 0, 0);
    for (name, text) in PROGRAMS {
        let analysis = analysed(text);
        let uses = analysis.survey.mentions.iter().filter(|it| {
            analysis.is_own(it.span) && !it.declares && it.about.role != Role::Keyword
        });
        for mention in random.choose_multiple(uses, 3) {
            let (at, wanted) = (mention.span.start as usize, &mention.about.name);
            let is_offered = |text: &str| {
                let offers = complete(&Source::new("test.grid", text), at, &BundledOnly).offers;
                offers.iter().any(|offer| offer.name == *wanted)
            };
            // A pattern's own names are declared by the element in which they stand.
            if mention.definition == Some(mention.span) {
                continue;
            }
            assert!(is_offered(text), "{name}: `{wanted}` at {at}");
            asked += 1;
            found_when_cut += usize::from(is_offered(&text[..at]));
        }
    }
    // The others are declared further on.
    assert!(asked > 60 && found_when_cut * 10 > asked * 7, "{found_when_cut} of {asked}");
}

#[test]
fn a_damaged_program_gets_answers_and_the_verdict_of_the_checker() {
    const SLIPS: [&str; 14] =
        ["", "{", "}", "(", ")", "[", "\"", "'", "\"\"\"", ".", "\n", " -> ", "🙂", "\nfn "];
    let (mut random, mut recovered) = (fastrand::Rng::with_seed(3), 0);
    for (_, whole) in PROGRAMS.iter().cycle().take(4 * PROGRAMS.len()) {
        let (mut text, mut at) = (whole.to_string(), 0);
        for _ in 0..random.usize(1..4) {
            at = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(at + random.usize(..12));
            text.replace_range(at..end, random.choice(SLIPS).unwrap());
        }
        let analysis = analysed(&text);
        let is_valid = check::compile(analysis.source().clone(), &BundledOnly).program.is_some();
        assert_eq!(analysis.has_errors(), !is_valid, "{text}");

        let mut places: Vec<_> = analysis.problems().map(|problem| problem.bytes).collect();
        places.extend(analysis.outline().into_iter().map(|heading| heading.bytes));
        places.extend(analysis.highlights().into_iter().map(|(bytes, _)| bytes));
        places.extend(analysis.colors().into_iter().map(|(bytes, _)| bytes));
        places.extend(analysis.hover(at).map(|(bytes, _)| bytes));
        places.push(complete(analysis.source(), at, &BundledOnly).typed);
        assert!(places.into_iter().all(|bytes| text.get(bytes).is_some()), "{text}");
        signatures(analysis.source(), at, &BundledOnly);

        let is_broken = !analysis.survey.recovery.errors.is_empty();
        let has_names = analysis.survey.mentions.iter().any(|it| !is_keyword(&it.about.name));
        recovered += usize::from(is_broken && has_names);
    }
    assert!(recovered > 40, "{recovered}");
}
