//! `--json`, whose fields are a promise.

use expect_test::expect;
use serde_json::{Value, json};

use super::{folder, whole};
use crate::support::{Folder, Outcome};

#[track_caller]
fn objects(outcome: &Outcome, status: i32) -> Vec<Value> {
    assert_eq!((outcome.status, outcome.stderr.as_str()), (status, ""));
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_run_is_one_line_whether_it_fails_or_not() {
    let folder = Folder::new();
    folder.write("p.grid", "input n: int\nmain { print(n); if n > 1 { fail \"too many\" } }");
    folder.write("a", "1\n2\n");
    expect![[r#"
        {"type":"result","program":"p.grid","file":"a","line":1,"ok":true,"output":"1\n","error":null,"searches":[]}
        {"type":"result","program":"p.grid","file":"a","line":2,"ok":false,"output":"2\n","error":{"severity":"error","code":"fail","message":"too many","labels":[{"file":"p.grid","line":2,"column":29,"end_line":2,"end_column":44,"text":""}],"notes":["in the run for line 2 of `a`"],"help":null},"searches":[]}
        {"type":"result","program":"p.grid","file":"b","line":null,"ok":false,"output":"","error":{"severity":"error","code":"file","message":"cannot read `b`: there is no such file or folder","labels":[],"notes":[],"help":null},"searches":[]}
        -- status 1
    "#]].assert_eq(&whole(folder.grid(&["p.grid", "a", "b", "--each-line", "--json"])));
}

#[test]
fn check_gives_a_line_for_each_diagnostic() {
    let folder = Folder::new();
    folder
        .write("a.grid", "main { print(\"é\", nort) }")
        .write("b.grid", "let spare = 1\nmain { }");
    expect![[r#"
        {"type":"diagnostic","severity":"error","code":"name","message":"no value is named `nort`","labels":[{"file":"a.grid","line":1,"column":19,"end_line":1,"end_column":23,"text":"not declared"}],"notes":[],"help":"did you mean `north`?"}
        {"type":"diagnostic","severity":"warning","code":"unused","message":"`let spare` is never used","labels":[{"file":"b.grid","line":1,"column":5,"end_line":1,"end_column":10,"text":""}],"notes":[],"help":"remove it, or name it `_spare` to keep it"}
        -- status 1
    "#]].assert_eq(&whole(folder.grid(&["check", "a.grid", "b.grid", "--json"])));
    assert_eq!(objects(&folder.grid(&["a.grid", "--json"]), 1)[0]["type"], "diagnostic");
    assert_eq!(objects(&folder.grid(&["run", "nothing", "--json"]), 2)[0]["code"], "usage");
}

#[test]
fn solve_gives_the_solution_and_its_search() {
    let folder = folder();
    for (goal, status, cost, moves) in
        [("4", 0, json!(2), json!("aa")), ("1", 3, json!(null), json!(null))]
    {
        let mut lines =
            objects(&folder.grid(&["solve", "count.grid", "-i", goal, "--json"]), status);
        let search = lines[0]["searches"].take()[0].clone();
        assert!(search["states"].as_u64() > Some(0) && search["bytes"].is_u64(), "{search}");
        let expected = json!({
            "type": "solution", "program": "count.grid", "file": null, "found": status == 0,
            "cost": cost, "moves": moves, "output": "", "searches": null,
        });
        assert_eq!(lines, [expected]);
    }
}

#[test]
fn test_gives_a_line_for_each_test_and_engine() {
    let folder = folder();
    folder.write("more.grid", "extends \"./double.grid\"\n\ntest \"1\" -> fails \"odd\"");
    expect![[r#"
        {"type":"test","program":"double.grid","number":1,"line":4,"engine":"auto","ok":true,"expected_output":"42","expected_error":null,"output":"42\n","error":null}
        {"type":"test","program":"double.grid","number":1,"line":4,"engine":"interp","ok":true,"expected_output":"42","expected_error":null,"output":"42\n","error":null}
        {"type":"test","program":"more.grid","number":1,"line":3,"engine":"auto","ok":false,"expected_output":null,"expected_error":"odd","output":"2\n","error":null}
        {"type":"test","program":"more.grid","number":1,"line":3,"engine":"interp","ok":false,"expected_output":null,"expected_error":"odd","output":"2\n","error":null}
        -- status 1
    "#]].assert_eq(&whole(folder.grid(&["test", "double.grid", "more.grid", "--json"])));
    let lines = objects(&folder.grid(&["test", "double.grid", "--json", "--engine", "interp"]), 0);
    assert_eq!(lines.iter().map(|line| &line["engine"]).collect::<Vec<_>>(), ["interp"]);
}

#[test]
fn any_text_stays_valid_json() {
    let folder = Folder::new();
    folder.write("p.grid", "input t: text\nmain { print(t); fail t }");
    let text = "\"\\\u{1b}[2J\u{7f}\u{9b}\u{2028}\t🙂\nx";
    let outcome = folder.grid(&["p.grid", "-i", text, "--json"]);
    assert!(!outcome.stdout.trim_end().contains(char::is_control), "{outcome:?}");
    let line = &objects(&outcome, 1)[0];
    assert_eq!(line["output"], format!("{text}\n"));
    assert_eq!(line["error"]["message"], text);
}
