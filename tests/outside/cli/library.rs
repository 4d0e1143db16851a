//! The library's public items.

use gridlang::{Engine, Options, Program};

use super::{COUNT, DOUBLE};

#[test]
fn a_program_runs_many_times_and_from_many_threads() {
    let program = &Program::compile("double.grid", DOUBLE).unwrap();
    std::thread::scope(|scope| {
        for (times, engine) in [(3, Engine::Auto), (4, Engine::Interp)] {
            scope.spawn(move || {
                let options = Options::new().set("times", times).engine(engine).threads(1);
                assert_eq!(program.run("5", &options).unwrap(), format!("{}\n", 5 * times));
                assert_eq!(
                    program.run(b"\xef\xbb\xbf1\r\n", &options).unwrap(),
                    format!("{times}\n")
                );
            });
        }
    });
}

#[test]
fn options_reach_the_run() {
    let draw = Program::compile("draw", "main { print(random(0..1_000_000)) }").unwrap();
    let [first, again, other] =
        [1, 1, 2].map(|seed| draw.run("", &Options::new().seed(seed)).unwrap());
    assert!(first == again && first != other);

    let count =
        Program::compile("count", &format!("{COUNT}main {{ print(solve().cost) }}")).unwrap();
    assert_eq!(count.run("100", &Options::new()).unwrap(), "50\n");
    assert_eq!(count.run("100", &Options::new().max_states(5)).unwrap_err().code(), "limit");
}

#[test]
fn compile_gives_the_first_error_and_check_all() {
    let text = "main { print(nort); print(1 + true) }";
    let error = Program::compile("p.grid", text).unwrap_err();
    assert_eq!((error.code(), error.help()), ("name", Some("did you mean `north`?")));
    assert!(error.report(false).contains("[p.grid:1:14]"));
    let codes: Vec<_> = gridlang::check("p.grid", text).iter().map(|each| each.code()).collect();
    assert_eq!(codes, ["name", "type"]);
}

#[test]
fn it_extends_bundled_programs_and_reads_no_files() {
    let variant = Program::compile("variant", "extends \"robot\"").unwrap();
    assert_eq!(variant.run("FFG", &Options::new()).unwrap(), "P\n");
    let path = concat!("extends \"", env!("CARGO_MANIFEST_DIR"), "/programs/robot.grid\"");
    assert_eq!(Program::compile("variant", &path.replace('\\', "/")).unwrap_err().code(), "file");
    assert_eq!(Program::bundled("robto").unwrap_err().help(), Some("did you mean `robot`?"));
}
