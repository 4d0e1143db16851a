//! Rules that move one player take a shortcut through the matcher. It must change nothing.

use fastrand::Rng;
use gridlang::{Engine, Options, Program};

use crate::support::run_with;

const WITH_PIECES: [&str; 9] = [
    "[player, empty '.'] -> [_, player]",
    "[player, crate, empty '.' | 'o'] -> [_, player, crate]",
    "[player, row: crate+, empty not '#'] -> [_, player, row]",
    "[crate, player, empty _] -> [_, crate, player]",
    "[player on under: _, next: 'o'] -> [next, under]",
    "[player, oil: 'o'*, last: _] -> [oil, last, player]",
    "[player, '#'; _, empty '.'] -> [_, _; '#', player]",
    "[player, void] -> [_, player]",
    "[player, '#'] along south -> ['.', '.']",
];

const WITH_CELLS: [&str; 6] = [
    "\"@.\" -> \".@\"",
    "['@', row: 'o'*, '.'] -> ['.', '@', row]",
    "['@', row: not '#'+, last: 'o'] -> ['.', last, row]",
    "['@', a: _, b: not '#'] -> ['o', b, '@']",
    "['@', '#', 'o'] -> ['@', _, '@']",
    "['@', void] -> ['.', '@']",
];

#[test]
fn both_engines_push_alike() {
    let (mut moves_made, mut served) = (0, 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (arms, pieces) = match seed % 2 {
            0 => (
                &WITH_PIECES[..],
                "piece player\npiece crate\nlegend { '@' = player on '.'; '$' = crate on '.' }",
            ),
            _ => (&WITH_CELLS[..], ""),
        };
        let mut chosen: Vec<_> =
            (0..rng.usize(1..4)).map(|_| arms[rng.usize(..arms.len())]).collect();
        chosen.push(arms[0]);
        let (chosen, call) = (chosen.join("\n"), ["require push(d)", "push(d)"][rng.usize(..2)]);
        let source = format!(
            "input level: grid\ninput route: text\nboard = level\n{pieces}
            rule push(d: point) along d {{\n{chosen}\n}}
            move walk(d in orthogonal) keys \"urdl\" {{ {call} }}
            win when board[(0, 0)] == '@' or view()[(6, 4)] == '$'
            main {{
                print(play(route))
                for d in compass {{ print(push(d), suppose {{ push(-d) }}) }}
                print(view())
            }}"
        );
        let mut cell = |at| {
            if at == 17 { '@' } else { rng.choice("....oo$#".chars().collect::<Vec<_>>()).unwrap() }
        };
        let level: String = (0..40).map(|at| if at % 8 == 7 { '\n' } else { cell(at) }).collect();
        let route: String = (0..60).map(|_| ['u', 'r', 'd', 'l'][rng.usize(..4)]).collect();
        let program = Program::compile("push.grid", &source).unwrap();
        let [fast, plain] = [Engine::Auto, Engine::Interp].map(|engine| {
            let output = program.run(format!("{level}\n{route}"), &Options::new().engine(engine));
            output.map_err(|error| error.report(false))
        });
        assert_eq!(fast, plain, "{source}\n{level}\n{route}");
        let explained = run_with(&source, &format!("{level}\n{route}"), &["--explain"]).stderr;
        served += usize::from(explained.contains("(called through the mover)"));
        let made = |output: String| output["(made: ".len()..output.find(',')?].parse::<u32>().ok();
        moves_made += fast.ok().and_then(made).unwrap_or(0);
    }
    // The others have an arm that can fail, or that leaves its mover where it is.
    assert!(served > 100, "the shortcut ran for only {served} programs");
    assert!(moves_made > 4000, "only {moves_made} moves were made");
}
