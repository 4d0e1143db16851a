//! The style, by example; and what must hold of any program.

use std::path::Path;

use expect_test::{Expect, expect};
use fastrand::Rng;
use rayon::prelude::*;
use regex::Regex;

use super::format;
use crate::reference::generated_program;
use crate::source::FileId;
use crate::syntax::parse;
use crate::syntax::tokens::{Kind, tokens};

const SEEDS: u64 = 36;

/// The syntax tree, less its places.
fn meaning(text: &str) -> Option<String> {
    static SPAN: std::sync::LazyLock<Regex> =
        std::sync::LazyLock::new(|| Regex::new(r"start: [0-9]+, end: [0-9]+").unwrap());
    let tree = parse(FileId::default(), text).ok()?;
    Some(SPAN.replace_all(&format!("{tree:?}"), "").into_owned())
}

fn comments(text: &str) -> Vec<&str> {
    tokens(text).filter(|it| it.kind == Kind::Comment).map(|it| it.text.trim_end()).collect()
}

/// Formats a program, and checks that its meaning and comments stay, and that once is enough.
#[track_caller]
fn formatted(text: &str) -> String {
    let once =
        format(FileId::default(), text).unwrap_or_else(|it| panic!("{}\n{text}", it.message()));
    assert!(meaning(&once) == meaning(text), "{text}\nmeans something else as\n{once}");
    assert_eq!(comments(&once), comments(text), "{text}");
    let twice = format(FileId::default(), &once).unwrap();
    assert!(twice == once, "{text}\nbecomes\n{once}\nand then\n{twice}");
    once
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    expected.assert_eq(&formatted(text));
}

#[track_caller]
fn stays(text: &str) {
    assert_eq!(formatted(text), text);
}

#[test]
fn spaces_follow_the_role_of_a_token() {
    check(
        "input  n :[ int in 0 .. 9 ]\nlet a:map [char ,(x:int,y : int)]=[ : ];let b=- 1- -xs [ 1 .. ] . len ( )*2\n\
         rule r (d:point)along -d{[a:'x' *,not'#'|'.';_,_,]if a not  in b->[ a,_ + ],base}\n\
         fn f ( )->int{ ;g(1 ,2 ,);(1 .0) ; }\nmain\n{\n}\ntest\"1\"with a=1,b=2->\"{a+b}\"",
        expect![[r#"
            input n: [int in 0..9]
            let a: map[char, (x: int, y: int)] = [:]
            let b = -1 - -xs[1..].len() * 2
            rule r(d: point) along -d { [a: 'x'*, not '#' | '.'; _, _] if a not in b -> [a, _+]; base }
            fn f() -> int { g(1, 2); (1. 0) }
            main {}
            test "1" with a = 1, b = 2 -> "{a+b}"
        "#]],
    );
}

#[test]
fn brackets_that_hold_a_line_end_are_opened() {
    check(
        "main { if a { b }\nelse { c\n}\nlet t = [1, 2,\n3, 4]\nprint(f(\nx\n))\nlet s = (a\n+ b\n, c) }",
        expect![[r#"
            main {
                if a {
                    b
                } else {
                    c
                }
                let t = [
                    1, 2,
                    3, 4,
                ]
                print(f(
                    x
                ))
                let s = (
                    a +
                        b,
                    c,
                )
            }
        "#]],
    );
}

#[test]
fn the_authors_line_ends_and_empty_lines_stay() {
    stays(
        "win when a and\n    b\n\n\ncolors {\n    1 = \"red\"; 2 = \"tan\"\n\n    3 = \"blue\"\n}\n",
    );
    stays(
        "fn f() -> int {\n    if a { 1 }\n    else { 2 }\n}\nlet x = if a { 1 }\n    else { 2 }\n",
    );
    stays("main {\n    while a and\n            b {\n        c\n    }\n}\n");
    stays("rule r {\n    'a'+ -> 'b'+;\n    base\n}\n");
    assert_eq!(formatted("\n\n// only this\n\n\n"), "// only this\n");
    assert_eq!(formatted(" \n;\n"), "");
}

#[test]
fn comments_stay_beside_their_code() {
    check(
        "#!/usr/bin/env grid \n  /// Doc.  \nmain // head\n{ // open\nf(a // first\n, b // last\n// closing\n)\n\
         // end\n}   // after\n// tail",
        expect![[r#"
            #!/usr/bin/env grid
            /// Doc.
            main // head
            { // open
                f(
                    a, // first
                    b, // last
                    // closing
                )
                // end
            } // after
            // tail
        "#]],
    );
}

#[test]
fn a_picture_is_moved_with_every_char() {
    let text = "test \"\"\"  \n\t# \n\t  \n\n\t\t// é\n\t\"\"\" ->\n\"\"\"\n a\n\"\"\"";
    let expected =
        "test \"\"\"\n    # \n      \n\n    \t// é\n    \"\"\" -> \"\"\"\n     a\n    \"\"\"\n";
    assert_eq!(formatted(text), expected);
    assert_eq!(formatted(&text.replace('\n', "\r\n")), expected);
}

#[test]
fn a_pattern_laid_out_as_a_picture_keeps_its_rows() {
    check(
        "rule r {\n['M', _,   'S';  // top\n _,   'A', _]   ->   [_,   _, 'x';\n                      'y', _, _]\n\
         [\n  'a',  _;\n    _, 'b'\n  ] -> { f() }\n}",
        expect![[r#"
            rule r {
                ['M', _,   'S';  // top
                 _,   'A', _] -> [_,   _, 'x';
                                  'y', _, _]
                [
                    'a',  _;
                      _, 'b'
                ] -> { f() }
            }
        "#]],
    );
}

#[test]
fn long_lines_are_broken_from_the_outside_in() {
    let text = "let a = [@ for @ in @ if @ and @]\n\
        let b = f(@, @, @, @, @)\n\
        win when @ and @ and f(@) or @ == @\n\
        main { if @ { @ } else { f(); print(@, @) } }\n\
        rule r { [@, @] if @ -> [@, @] }\n\
        fn f(@: int, @: int, @: int) -> int { 1 }\n";
    let numbers = Vec::from_iter((1000..1020).map(|number| number.to_string())).join(",");
    check(
        &(text.replace('@', "a_name_of_twenty_two__") + &format!("let c = [{numbers}]")),
        expect![[r#"
            let a = [
                a_name_of_twenty_two__
                for a_name_of_twenty_two__ in a_name_of_twenty_two__
                if a_name_of_twenty_two__ and a_name_of_twenty_two__
            ]
            let b = f(
                a_name_of_twenty_two__,
                a_name_of_twenty_two__,
                a_name_of_twenty_two__,
                a_name_of_twenty_two__,
                a_name_of_twenty_two__,
            )
            win when a_name_of_twenty_two__ and a_name_of_twenty_two__ and f(a_name_of_twenty_two__) or
                a_name_of_twenty_two__ == a_name_of_twenty_two__
            main {
                if a_name_of_twenty_two__ {
                    a_name_of_twenty_two__
                } else {
                    f()
                    print(a_name_of_twenty_two__, a_name_of_twenty_two__)
                }
            }
            rule r {
                [a_name_of_twenty_two__, a_name_of_twenty_two__] if a_name_of_twenty_two__ ->
                    [a_name_of_twenty_two__, a_name_of_twenty_two__]
            }
            fn f(a_name_of_twenty_two__: int, a_name_of_twenty_two__: int, a_name_of_twenty_two__: int) -> int {
                1
            }
            let c = [
                1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015,
                1016, 1017, 1018, 1019,
            ]
        "#]],
    );
    stays(&format!("test \"{}\" -> \"1\"\nlet a = f(1) // {0}\n", " long".repeat(30)));
}

#[test]
fn the_deepest_and_longest_code_is_formatted() {
    formatted(&format!("let a = {}1{}", "f(x, [".repeat(90), "])".repeat(90)));
    formatted(&format!("let a = 1{}", " + f(2)".repeat(900)));
}

/// The texts of the files in a folder of the project that have this ending.
fn files(folder: &str, ending: &str) -> Vec<String> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == ending));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn programs_of_the_project() -> Vec<String> {
    let folders = ["programs", "benches/programs", "src/cli/new"];
    let mut programs = folders.map(|folder| files(folder, "grid")).concat();
    let block = Regex::new(r"(?ms)^```grid( \S+\.grid)?\n(.*?)^```").unwrap();
    for page in [files("docs", "md"), files(".", "md")].concat() {
        programs.extend(block.captures_iter(&page).map(|found| found[2].to_owned()));
    }
    programs
}

/// Puts comments, line ends and spaces between tokens, wherever the program means the same after it.
fn littered(text: &str, random: &mut Rng) -> String {
    let (mut pieces, mut quotes, mut start) = (vec![String::new()], 0, 0);
    for token in tokens(text) {
        quotes +=
            i32::from(token.kind == Kind::OpenQuote) - i32::from(token.kind == Kind::CloseQuote);
        if quotes == 0 && token.kind != Kind::Comment {
            let end = token.bytes().end;
            pieces.push(text[std::mem::replace(&mut start, end)..end].to_owned());
        }
    }
    pieces.push(text[start..].to_owned());
    // A declaration at a time, so that parsing it again stays cheap.
    let mut littered = String::new();
    let mut first = 0;
    for end in 1..=pieces.len() {
        let is_whole = end == pieces.len()
            || pieces[end - 1].ends_with('\n') && pieces[end].starts_with(char::is_alphabetic);
        let Some(meant) = is_whole.then(|| meaning(&pieces[first..end].concat())).flatten() else {
            continue;
        };
        for attempt in 0..(end - first).div_ceil(3).min(4) {
            let at = random.usize(first..end);
            let litter = [&format!(" // note {attempt}\n"), "\n// own line\n", "\n", "\n\n", " \t"];
            let before = pieces[at].clone();
            pieces[at] += litter[random.usize(..litter.len())];
            if meaning(&pieces[first..end].concat()).as_ref() != Some(&meant) {
                pieces[at] = before;
            }
        }
        littered += &pieces[std::mem::replace(&mut first, end)..end].concat();
    }
    littered + &pieces[first..].concat()
}

#[test]
fn every_program_of_the_project_and_its_manual_keeps_its_meaning() {
    let programs = programs_of_the_project();
    assert!(programs.len() > 60);
    programs.par_iter().enumerate().for_each(|(seed, text)| {
        formatted(text);
        formatted(&littered(text, &mut Rng::with_seed(seed as u64)));
    });
}

#[test]
fn generated_programs_keep_their_meaning_with_comments_anywhere() {
    let with_comments = |seed| {
        let text = generated_program(seed);
        formatted(&text);
        comments(&formatted(&littered(&text, &mut Rng::with_seed(seed)))).len()
    };
    let kept: usize = (0..SEEDS).into_par_iter().map(with_comments).sum();
    assert!(kept > 3 * SEEDS as usize, "only {kept} comments were put in");
}

#[test]
fn a_comment_may_follow_any_token_of_any_form() {
    let forms = [
        "input a: [(char, int)] = []",
        "piece p { a = 1, b: [int] = [] } at (0, 0) facing north",
        "legend { 'a' = p { a = 2 } facing east on '.'; base }",
        "rule r(d: point) along d { [a: p on '.', 'x' | 'y'+; _] if a.b -> [_, '~'+] then { f() } }",
        "move m(d in [1, 2], e in 0..3) keys \"ab\" cost 1 + 2 { require not a and b }",
        "fn f(a: int) -> (x: int, y: int) { if a { 1 } else if b { 2 } else { xs[1..].g(-1).0 } }",
        "main { for (a, [b]) in c { x += match a { 1 | 2 -> 3, _ -> suppose { 4 } } } }",
        "let a = [k: v for k in (find ['a'; 'b'] along d) if k not in s by -k]",
        "test \"a\" with a = 1, b = (2, 3), -> fails \"b\"",
    ];
    for form in forms {
        let ends = tokens(form).map(|token| token.bytes().end);
        let texts = ends.map(|end| format!("{} // note\n{}", &form[..end], &form[end..]));
        let parsing = texts.filter(|text| meaning(text).is_some());
        assert!(parsing.inspect(|text| drop(formatted(text))).count() > 4, "{form}");
    }
}
