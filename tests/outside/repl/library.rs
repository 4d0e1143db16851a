//! The library's session.

use gridlang::{Options, Session};

#[test]
fn entries_build_on_one_another_and_can_be_undone() {
    let mut session = Session::new(&Options::new().set("step", 5));
    session.enter("param step = 1\r\nvar total = 0").unwrap();
    assert_eq!(session.enter("total += step").unwrap(), "total = 5\n");
    assert_eq!(session.enter("total = 9; total / 0").unwrap_err().code(), "run");
    assert_eq!(session.enter("total").unwrap(), "5\n");
    assert_eq!(session.source().unwrap(), "param step = 5\n\nvar total = 0\n");

    assert!(session.undo());
    assert_eq!(session.enter("total").unwrap(), "0\n");
    assert!(session.undo() && !session.undo());
    assert_eq!(session.enter("total").unwrap_err().code(), "name");
}

#[test]
fn it_tells_an_unfinished_entry_and_reads_no_file() {
    assert!(Session::is_unfinished("rule r {") && !Session::is_unfinished("rule r { }"));
    let error = Session::new(&Options::new()).enter("extends \"./Cargo.toml\"").unwrap_err();
    assert_eq!(error.code(), "file");
}

/// What a session carries from entry to entry must be what one run would have.
#[test]
fn a_game_entry_by_entry_ends_as_it_does_in_one_run() {
    let mut random = fastrand::Rng::with_seed(4);
    let keys: String = (0..25).map(|_| random.choice(['u', 'r', 'd', 'l']).unwrap()).collect();
    let options = Options::new().seed(9);
    let mut session = Session::new(&options);
    session.enter("extends \"2048\"").unwrap();
    for (turn, key) in keys.chars().enumerate() {
        session.enter(&format!("var a{turn} = 0; piece p{turn}; play(\"{key}\")")).unwrap();
    }
    let whole = gridlang::Program::bundled("2048").unwrap().run(keys, &options).unwrap();
    assert_eq!(session.enter("print(board); print(gained)").unwrap(), whole);
}

#[test]
fn a_whole_program_takes_the_place_of_what_was_declared() {
    let mut session = Session::new(&Options::new());
    session.enter("extends \"tilt\"\nlet old = 1").unwrap();
    session.set_input("O.").unwrap();
    let program =
        |extra| format!("puzzle \"Sum\"\ninput n: int\nboard = filled(1, 1, n + {extra})");
    assert_eq!(session.enter(&program(1)).unwrap(), "");
    assert_eq!(session.enter("old").unwrap_err().code(), "name");
    assert_eq!(session.set_input("4").unwrap(), "5\n");
    assert_eq!(session.enter(&program(2)).unwrap(), "6\n");
}

/// A session checks an entry with only the declarations that it needs, but a test with all of them.
#[test]
fn declarations_that_an_entry_does_not_name_make_no_difference() {
    let forms = [
        "let A = N",
        "let A = B + N",
        "let A = F(B)",
        "let A = 6 / (B - N)",
        "let A = count",
        "let A = 'x'",
        "let A = len(empty)",
        "var A = B",
        "let (A, other) = (B, N)",
        "let abs = N",
        "let F = B",
        "fn F(n: int) -> int { n + A }",
        "fn F(n: int) -> int { abs(n) }",
        "fn abs(n: int) -> int { N }",
        "fn F(n: int) -> int { count += 1; n }",
        "fn F(n: int) -> int { empty.push('a'); n }",
        "fn h(n: int) -> int { F(n) }",
        "start { count = A }",
        "A + B",
        "F(A)",
        "h(N)",
        "empty + ['b']",
    ];
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [mut lean, mut whole] = [(); 2].map(|()| Session::new(&Options::new()));
        let mut entry = "var count = 0; var empty = []; let a = 1; let b = 2; let c = 3".to_owned();
        for _ in 0..40 {
            let said = |outcome: Result<_, gridlang::Diagnostic>| {
                outcome.map_err(|it| it.message().to_owned())
            };
            let with_all = whole.enter(&format!("test -> \"\"\n{entry}"));
            assert_eq!(said(lean.enter(&entry)), said(with_all), "seed {seed}: {entry}");
            entry = random.choice(forms).unwrap().to_owned();
            for (mark, choices) in [('A', "abcd"), ('B', "abcd"), ('F', "fg"), ('N', "123")] {
                let choice = random.choice(choices.as_bytes()).unwrap();
                entry = entry.replace(mark, &char::from(*choice).to_string());
            }
        }
        assert_eq!(format!("test -> \"\"\n\n{}", lean.source().unwrap()), whole.source().unwrap());
    }
}
