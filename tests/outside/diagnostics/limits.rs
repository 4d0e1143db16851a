//! Programs that are very long, very deep or very wrong.

use crate::support::Folder;

fn messages(program: &str) -> Vec<String> {
    gridlang::check("puzzle.grid", program).iter().map(|each| each.message().into()).collect()
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

const TYPE_SIZE: &str = "the type of this value is over the type size limit of 1,000 parts";

#[test]
fn types_that_double_line_by_line_are_refused_once() {
    let doublings = lines(80, |n| format!("let t{} = (t{n}, t{n})", n + 1));
    assert_eq!(messages(&format!("let t0 = 1\n{doublings}main {{ print(t80) }}")), [TYPE_SIZE]);
    assert_eq!(messages(&format!("main {{\nlet t0 = 1\n{doublings}print(t80) }}")), [TYPE_SIZE]);
}

#[test]
fn types_that_double_through_later_uses_are_refused() {
    let lists = lines(61, |n| format!("var t{n} = []"));
    let uses = lines(60, |n| format!("t{n}.push((t{0}, t{0}))", n + 1));
    let messages = messages(&format!("main {{\n{lists}{uses}t60.push(1) }}"));
    assert_eq!(messages, [TYPE_SIZE]);
}

#[test]
fn a_list_cannot_hold_itself() {
    assert_eq!(
        messages("main { var xs = []; xs.push(xs) }"),
        ["`push` needs something that does not hold the collection itself here, but this is a \
            list"]
    );
}

#[test]
fn empty_lists_may_wait_on_each_other_in_a_long_line() {
    let lists = lines(41, |n| format!("var t{n} = []"));
    let uses = lines(40, |n| format!("t{n}.push((t{}[0].x, 0))", n + 1));
    assert_eq!(messages(&format!("main {{\n{lists}{uses}t40.push(east) }}")), [""; 0]);
}

#[test]
fn a_long_else_if_chain_is_checked() {
    let chain = lines(990, |n| format!("else if n == {n} {{ {n} }}"));
    let program = format!("input n: int\nmain {{ print(if n < 0 {{ 0 }}\n{chain}else {{ 1 }}) }}");
    assert_eq!(messages(&program), [""; 0]);
}

#[test]
fn constants_may_each_need_the_next() {
    let chain = lines(3000, |n| format!("let c{n} = c{} + 1", n + 1));
    assert_eq!(messages(&format!("{chain}let c3000 = 0\nmain {{ print(c0) }}")), [""; 0]);
    assert_eq!(
        messages(&format!("{chain}let c3000 = c0")),
        ["`c0` depends on itself, through `c1`, `c2`, `c3`, `c4`, `c5`, `c6`, `c7`, `c8` and \
            2992 more"]
    );
}

#[test]
fn an_effect_is_traced_through_a_long_chain_of_calls() {
    let chain = lines(2000, |n| format!("fn f{n}() {{ f{}() }}", n + 1));
    let program = format!("move go {{ f0() }}\n{chain}fn f2000() {{ print(1) }}");
    assert_eq!(messages(&program), ["a move cannot print"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let messages = messages(&format!("main {{\n{}}}", lines(1000, |n| format!("print(x{n})"))));
    assert_eq!(messages.len(), 201);
    assert_eq!(messages[199], "no value is named `x199`");
    assert_eq!(messages[200], "800 more are not shown: the report length limit is 200");
}

#[test]
fn variants_cannot_extend_each_other() {
    let folder = Folder::new();
    folder.write("a.grid", "extends \"./b.grid\"").write("b.grid", "extends \"./a.grid\"");
    let outcome = folder.grid(&["check", "a.grid"]);
    assert!(outcome.error().contains("`a.grid` extends itself, through `"), "{outcome:?}");
}

#[test]
fn a_chain_of_variants_has_a_limit() {
    let folder = Folder::new();
    for n in 0..70 {
        folder.write(&format!("v{n}.grid"), format!("extends \"./v{}.grid\"", n + 1));
    }
    assert!(folder.grid(&["check", "v0.grid"]).error().contains("`extends` depth limit of 64"));
}
