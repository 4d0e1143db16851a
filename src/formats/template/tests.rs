//! Templates against a plain search that tries every length for each `text` hole.

use super::*;

fn plainly(steps: &[Step], text: &str, at: usize) -> Option<Vec<Range<usize>>> {
    let Some((step, later)) = steps.split_first() else {
        return text[at..].trim_start_matches(SPACES).is_empty().then(Vec::new);
    };
    let ends = match step {
        Step::Hole { takes: Hole::Text, .. } => {
            (at..=text.len()).filter(|&end| text.is_char_boundary(end)).collect()
        }
        _ => vec![at + length(step, later, &text[at..]).ok()?],
    };
    ends.into_iter().find_map(|end| {
        let own = matches!(step, Step::Hole { .. }).then_some(at..end);
        Some(own.into_iter().chain(plainly(later, text, end)?).collect())
    })
}

#[test]
fn a_text_hole_takes_as_little_as_lets_the_rest_fit() {
    const BITS: [&str; 12] = ["a", "ab", "é", "1", "-2", "34", ",", " ", " ", "\n", "-", ":"];
    const HOLES: [Hole; 8] = [
        Hole::Text,
        Hole::Text,
        Hole::Text,
        Hole::Int,
        Hole::Point,
        Hole::Char,
        Hole::Word,
        Hole::Ints,
    ];
    let (mut random, mut with_several) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..100_000 {
        let mut template = Template { steps: vec![], span: Default::default() };
        for _ in 0..random.usize(1..6) {
            match random.choice(HOLES).filter(|_| random.u8(..3) > 0) {
                Some(takes) => template.steps.push(Step::Hole { takes, is_kept: true }),
                None => template.push_letters(BITS[random.usize(..BITS.len())]),
            }
        }
        let text: String =
            (0..random.usize(..10)).map(|_| BITS[random.usize(..BITS.len())]).collect();
        let (mut parts, steps) = (Parts::new(), &template.steps);
        let found = find_parts(steps, &text, &mut parts).ok().map(|()| parts.to_vec());
        assert_eq!(found, plainly(steps, &text, 0), "{steps:?} on {text:?}");
        assert_eq!(take_apart(&template, &text.into(), Code::Run).is_ok(), found.is_some());
        let open = steps.iter().filter(|it| matches!(it, Step::Hole { takes: Hole::Text, .. }));
        with_several += usize::from(found.is_some() && open.count() > 1);
    }
    assert!(with_several > 3000, "only {with_several} fitted with several `text` holes");
}
