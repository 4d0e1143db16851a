//! Runs the examples of the README and of `docs/`. Each page gets a folder, in which its fenced blocks
//! run in order, by what follows their opening fence:
//!
//! - `grid`: a program. It is checked, and its tests run. `grid NAME.grid` is also saved by that name.
//! - `grid example`: statements, an expression, and in comments what its value prints as.
//! - `text NAME`: saved as the file `NAME`.
//! - `console`: commands after `$`, each with its output; see [`console`].
//!
//! `grid fragment`, `sh` and any other language are not run.

mod console;

use std::path::{Path, PathBuf};

use crate::support::{Folder, Outcome};

type Verdict = Result<(), String>;

struct Block {
    line: usize,
    info: String,
    body: String,
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        [root.to_owned(), root.join("docs")].into_iter().flat_map(|d| d.read_dir().unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// A page's fenced blocks, and the lines outside them.
fn split(page: &str) -> (Vec<Block>, Vec<&str>) {
    let (mut blocks, mut prose, mut lines) = (vec![], vec![], (1..).zip(page.lines()));
    while let Some((line, text)) = lines.next() {
        let Some((indent, info)) = text.split_once("```").filter(|(at, _)| at.trim().is_empty())
        else {
            prose.push(text);
            continue;
        };
        let inside = lines.by_ref().map(|(_, text)| text.strip_prefix(indent).unwrap_or(text));
        let body = inside.take_while(|text| *text != "```").flat_map(|text| [text, "\n"]).collect();
        blocks.push(Block { line, info: info.to_owned(), body });
    }
    (blocks, prose)
}

fn run_block(folder: &Folder, Block { info, body, .. }: &Block) -> Verdict {
    match info.split_whitespace().collect::<Vec<_>>()[..] {
        ["grid"] => run_program(folder, "unnamed.grid", body),
        ["grid", "example"] => run_example(folder, body),
        ["grid", "fragment"] => Ok(()),
        ["grid", name] if name.ends_with(".grid") => run_program(folder, name, body),
        ["text", name] => {
            folder.write(name, body);
            Ok(())
        }
        ["console"] => console::run(folder, body),
        ["grid" | "console", ..] => Err(format!("`{info}` is no kind of block")),
        _ => Ok(()),
    }
}

fn succeeded(outcome: Outcome) -> Verdict {
    if outcome.status == 0 { Ok(()) } else { Err(outcome.stdout + &outcome.stderr) }
}

fn run_program(folder: &Folder, name: &str, source: &str) -> Verdict {
    let has_tests = source.lines().any(|line| line.starts_with("test "));
    succeeded(folder.write(name, source).grid(&[if has_tests { "test" } else { "check" }, name]))
}

/// Makes the example a program whose test is what the example says that it prints.
fn run_example(folder: &Folder, example: &str) -> Verdict {
    const DECLARATIONS: [&str; 9] =
        ["board =", "piece ", "legend ", "var ", "move ", "win ", "rule ", "fn ", "fill "];
    let (printed, code): (Vec<_>, Vec<_>) = example.lines().partition(|l| l.starts_with("//"));
    let printed: Vec<_> =
        printed.iter().map(|line| line.get("// ".len()..).unwrap_or("")).collect();
    let (last, code) = code.split_last().ok_or("the example has no code")?;
    let last = if last.starts_with("print(") { last.to_string() } else { format!("print({last})") };
    let (declarations, statements): (Vec<&str>, Vec<&str>) =
        code.iter().partition(|line| DECLARATIONS.iter().any(|word| line.starts_with(word)));
    let [declarations, statements, printed] =
        [declarations, statements, printed].map(|lines| lines.join("\n"));
    let source =
        format!("{declarations}\nmain {{\n{statements}\n{last}\n}}\ntest -> {printed:?}\n");
    run_program(folder, "unnamed.grid", &source)
}

/// Each block that fails: its line, and why.
fn failures(page: &str) -> Vec<(usize, String)> {
    let folder = Folder::new();
    let failure = |block: &Block| Some((block.line, run_block(&folder, block).err()?));
    split(page).0.iter().filter_map(failure).collect()
}

#[test]
fn every_example_runs_as_shown() {
    let mut report = String::new();
    for path in pages() {
        for (line, why) in failures(&std::fs::read_to_string(&path).unwrap()) {
            report += &format!("{}:{line}\n{why}\n", path.display());
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn a_wrong_example_of_any_kind_is_noticed() {
    let blocks = [
        "grid\nmain { print(nothing) }",
        "grid\nmain { print(1) }\ntest -> \"2\"",
        "grid example\n1 + 1\n// 3",
        "grid exmaple\n1 + 1\n// 2",
        "console\n$ grid run robot -i FFG\nQ",
        "console\n$ grid run robot -i FFG",
        "console\n$ grid run robot -i FFG\n...\nQ",
        "console\n$ grid\n> 1 + 1\n3",
        "console\n$ make",
    ];
    for block in blocks {
        assert_eq!(failures(&format!("```{block}\n```\n")).len(), 1, "{block}");
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let page = std::fs::read_to_string(page).unwrap();
    split(&page).1.iter().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).eq(anchor.chars())
    })
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = vec![];
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let outside_code: String = split(&page).1.join("\n").split('`').step_by(2).collect();
        let links = outside_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
