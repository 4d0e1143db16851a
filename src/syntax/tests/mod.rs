mod fine_print;
mod limits;
mod mistakes;
mod shapes;

use super::*;

fn parsed(text: &str) -> Result<tree::File> {
    parse(FileId::default(), text)
}

fn bundled_programs() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "grid"));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn bundled_programs_parse_however_they_were_saved() {
    for text in bundled_programs() {
        let count = parsed(&text).unwrap().declarations.len();
        let savings = [
            text.replace(' ', "\u{a0}"),
            text.replace('\n', "\r\n"),
            format!("#!/usr/bin/env grid\n{text}"),
            format!("\u{feff}{}", text.trim_end()),
        ];
        for saved in savings {
            assert_eq!(parsed(&saved).unwrap().declarations.len(), count);
        }
    }
}

#[test]
fn the_keyword_lists_are_the_grammars() {
    let listed = [&tokens::RESERVED[..], &tokens::DECLARING, &tokens::JOINING].concat();
    let grammar = include_str!("../../../grammar/grid.pest");
    let (_, keywords) = grammar.split_once("---- Keywords ----").unwrap();
    for word in keywords.split('"').skip(1).step_by(2) {
        assert!(listed.contains(&word), "{word}");
    }
    for word in listed {
        let is_name = parsed(&format!("let {word} = 1")).is_ok();
        assert_eq!(is_name, !tokens::RESERVED.contains(&word), "{word}");
    }
}

#[test]
fn an_entry_is_unfinished_only_if_more_lines_can_finish_it() {
    let outcome = |text| match parse_entry(FileId::default(), text) {
        Ok(_) => "whole",
        Err(EntryError::Unfinished(_)) => "unfinished",
        Err(EntryError::Wrong(_)) => "wrong",
    };
    for text in ["score\n", "let x = 1; x + 1\n", "if a { b }\n", "board[p] = 'x'\n", "// {\n"] {
        assert_eq!(outcome(text), "whole", "{text}");
    }
    for text in ["let x =\n", "1 +\n", "[1,\n2\n", "rule r {\n", "\"\"\"\nab\n", "test \"\" ->\n"] {
        assert_eq!(outcome(text), "unfinished", "{text}");
    }
    for text in ["let x\n", "\"ab\n", "\"{1 +\n", "(1]\n", "main { 1 2\n", "\"\"\"ab\n", "}\n"] {
        assert_eq!(outcome(text), "wrong", "{text}");
    }
}

/// Whatever is cut out of a program or put into it, the error is at a real place and in plain words.
#[test]
fn damaged_programs_get_plain_errors() {
    let scraps =
        ["\"", "'", "{", "}", "(", "]", "\\", "é", "\n", "\"\"\"", " if ", ":", ",", ".", "1"];
    let mut random = fastrand::Rng::with_seed(1);
    for text in bundled_programs() {
        let chars: Vec<char> = text.chars().take(900).collect();
        for _ in 0..20 {
            let cut = random.usize(..chars.len());
            let resume = (cut + random.usize(..4)).min(chars.len());
            let scrap = random.choice(scraps).unwrap().chars();
            let parts = chars[..cut].iter().copied().chain(scrap);
            let damaged: String = parts.chain(chars[resume..].iter().copied()).collect();
            let Err(error) = parsed(&damaged) else { continue };
            assert!(damaged.get(error.span().unwrap().bytes()).is_some(), "{damaged}");
            let unquoted = error.message().split('`').step_by(2).collect::<String>();
            assert!(!unquoted.contains('_'), "{}", error.message());
        }
    }
}
