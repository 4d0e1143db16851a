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
