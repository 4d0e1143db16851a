//! The tests that run when a program is saved.

use expect_test::expect;
use serde_json::json;

use super::client::Editor;

/// It never ends if `n` is 0.
const PROGRAM: &str =
    "input n: int\nmain {\n    while n == 0 { random([1, 2]) }\n    print(12 / (n - 1))\n}\n";

fn with_limit(seconds: f64) -> Editor {
    Editor::with(json!({ "initializationOptions": { "testSeconds": seconds } })).0
}

fn wait_for(editor: &mut Editor, name: &str, count: usize) -> String {
    let uri = editor.uri(name);
    loop {
        let params = &editor.receive()["params"];
        if params["uri"] == uri && params["diagnostics"].as_array().unwrap().len() >= count {
            return editor
                .problems(name)
                .replace(editor.folder.root().canonicalize().unwrap().to_str().unwrap(), "");
        }
    }
}

#[test]
fn a_failure_shows_at_its_test_while_an_endless_test_still_runs() {
    let mut editor = with_limit(1000.0);
    let tests = "test \"0\" -> \"\"\ntest \"2\" -> \"12\"\ntest \"3\" -> \"7\"\ntest \"4\" -> fails \"no\"\n";
    let params = editor.type_in("a.grid", &format!("{PROGRAM}‸{tests}"));
    assert_eq!(editor.problems("a.grid"), "", "nothing runs before it is saved");
    editor.did("Save", "a.grid");
    expect![[r#"
        8 «test» test 3 printed something else
          │ expected │ actual
        1 │ 7        │ 6
          │ ^        │ ^
        9 «test» test 4 should fail with "no", but ran to its end
    "#]]
    .assert_eq(&wait_for(&mut editor, "a.grid", 2));
    assert!(editor.request("textDocument/hover", params).is_object());

    // There are more endless tests than testers, so the last runs only if a change stops the others.
    editor.type_in("a.grid", &format!("{PROGRAM}{}", "test \"0\" -> \"\"\n".repeat(8)));
    assert_eq!(editor.problems("a.grid"), "");
    editor.did("Save", "a.grid");
    editor.type_in("a.grid", &format!("{PROGRAM}test \"1\" -> \"\""));
    editor.did("Save", "a.grid");
    let problems = wait_for(&mut editor, "a.grid", 1);
    assert!(
        problems.starts_with("6 «test» test 1 ended in an error\n") && problems.contains("zero"),
        "{problems}"
    );
}

#[test]
fn a_test_is_stopped_at_the_time_limit() {
    let mut editor = with_limit(0.25);
    editor.type_in("a.grid", &format!("{PROGRAM}test \"0\" -> \"\""));
    editor.did("Save", "a.grid");
    assert!(
        wait_for(&mut editor, "a.grid", 1).starts_with("6 «test» test 1 was stopped after 0.25 s")
    );
}

#[test]
fn saving_a_base_runs_the_tests_of_its_open_variants() {
    let mut editor = with_limit(1000.0);
    editor.type_in("base.grid", PROGRAM);
    editor.type_in("a.grid", "extends \"./base.grid\"\ntest \"2\" -> \"12\"");
    editor.type_in("base.grid", &PROGRAM.replace("12", "13"));
    editor.did("Save", "base.grid");
    assert!(wait_for(&mut editor, "a.grid", 1).contains("1 │ 12       │ 13"));
}
