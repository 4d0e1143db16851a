//! Holds the architecture: which module may import which, and which may touch the outside world.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each imports only those before it.
const ORDER: [&str; 22] = [
    "source",
    "kernels",
    "search",
    "syntax",
    "ir",
    "world",
    "formats",
    "builtins",
    "analysis",
    "check",
    "pattern",
    "vm",
    "fast",
    "solver",
    "logic",
    "render",
    "game",
    "api",
    "session",
    "editor",
    "playground",
    "cli",
];

/// In these, no file imports another that imports it, however far round.
const WITHOUT_CIRCLES: [&str; 13] = [
    "pattern",
    "analysis",
    "fast",
    "solver",
    "formats",
    "render",
    "render/picture",
    "render/text",
    "game",
    "playground",
    "cli",
    "cli/play",
    "cli/repl",
];

/// What reaches the terminal, files, the environment or the exit status.
const OUTSIDE: [&str; 15] = [
    "fs::",
    "env::",
    "process::",
    "net::",
    "stdin(",
    "stdout(",
    "stderr(",
    "print!",
    "println!",
    "dbg!",
    "terminal::",
    "crossterm",
    "rustyline",
    "indicatif",
    "tempfile",
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The code of each file, less comments and tests, which may use anything.
fn code_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = vec![];
    let declarations = std::fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name == "tests" || declarations.contains(&format!("#[cfg(test)]\nmod {name};")) {
            continue;
        } else if path.is_dir() {
            files.extend(code_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.split("\nmod tests {").next().unwrap().lines();
            files.push((path, lines.filter(|line| !line.trim().starts_with("//")).collect()));
        }
    }
    files
}

/// The names that follow `prefix`, such as `crate::`, alone or in braces.
fn imports<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    fn first_word(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut modules = vec![];
    for path in code.split(prefix).skip(1) {
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if c == '{' || c == ',' => modules.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
        modules.push(first_word(path));
    }
    modules.retain(|module| !module.is_empty());
    modules
}

#[test]
fn imports_are_found_in_every_spelling() {
    let code = "use crate::ir::{A, B}; use crate::{api, plan::{C, D}, cli::E}; crate::world::f()";
    assert_eq!(imports(code, "crate::"), ["ir", "api", "plan", "cli", "world"]);
}

#[test]
fn every_module_has_its_place() {
    let entries = std::fs::read_dir(source_folder()).unwrap();
    for name in entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let others = ["lib.rs", "main.rs", "reference"];
        assert!(ORDER.contains(&&*name) || others.contains(&&*name), "{name}");
    }
}

#[test]
fn the_reference_is_for_tests_only_and_knows_no_engine() {
    let library = std::fs::read_to_string(source_folder().join("lib.rs")).unwrap();
    assert!(library.contains("#[cfg(test)]\nmod reference;"));
    let folder = source_folder().join("reference");
    // `generated` runs the engines, to compare them with the evaluator.
    let evaluator = code_in(&folder).into_iter().filter(|it| it.0.parent() == Some(&folder));
    let evaluator: String = evaluator.map(|(_, code)| code).collect();
    let mut shared = imports(&evaluator, "crate::");
    shared.sort_unstable();
    shared.dedup();
    assert_eq!(shared, ["builtins", "formats", "ir", "source", "world"]);
}

#[test]
fn a_module_imports_only_those_before_it() {
    for (rank, module) in ORDER.iter().enumerate() {
        for (path, code) in code_in(&source_folder().join(module)) {
            for import in imports(&code, "crate::") {
                assert!(ORDER[..=rank].contains(&import), "{} uses `{import}`", path.display());
            }
        }
    }
}

/// For each file or folder in a module, the names by which it uses the others.
fn parts_of(module: &str) -> BTreeMap<String, Vec<String>> {
    let (folder, mut parts) = (source_folder().join(module), BTreeMap::<_, Vec<_>>::new());
    let exports = std::fs::read_to_string(folder.join("mod.rs")).unwrap();
    let home_of = |name: &str| {
        let uses =
            exports.split(';').filter_map(|item| item.split_once("use ")?.1.split_once("::"));
        let mut homes =
            uses.filter(|(_, names)| imports(&format!("::{names}"), "::").contains(&name));
        homes.next().map_or(name, |(home, _)| home).to_owned()
    };
    for (path, code) in code_in(&folder) {
        let steps = Vec::from_iter(path.strip_prefix(&folder).unwrap());
        let part = steps[0].to_str().unwrap().trim_end_matches(".rs");
        let mut used = imports(&code, &format!("crate::{}::", module.replace('/', "::")));
        if steps.len() == 1 || steps[1] == "mod.rs" {
            used.extend(imports(&code, "super::"));
        }
        let others = used.into_iter().map(home_of).filter(|home| home != part);
        parts.entry(part.to_owned()).or_default().extend(others);
    }
    parts
}

#[test]
fn files_import_each_other_in_no_circle() {
    for module in WITHOUT_CIRCLES {
        let mut parts = parts_of(module);
        assert!(parts.len() > 2 && parts.values().flatten().any(|used| parts.contains_key(used)));
        while let Some(leaf) =
            parts.keys().find(|&part| !parts[part].iter().any(|used| parts.contains_key(used)))
        {
            parts.remove(&leaf.clone());
        }
        assert!(parts.is_empty(), "there is a circle in `{module}`, among {:?}", parts.keys());
    }
}

#[test]
fn only_the_command_line_touches_the_outside() {
    let touches = |code: &str, word: &str| {
        let is_whole =
            |at: usize| word.ends_with('!') || !code[..at].ends_with(char::is_alphanumeric);
        code.match_indices(word).any(|(at, _)| is_whole(at))
    };
    for module in ORDER {
        let files = code_in(&source_folder().join(module));
        let found = files.iter().find_map(|(path, code)| {
            OUTSIDE.iter().find(|word| touches(code, word)).map(|word| (path, word))
        });
        assert_eq!(found.is_some(), module == "cli", "{module}: {found:?}");
    }
}

/// `std`'s clock panics in a browser.
#[test]
fn only_the_command_line_reads_the_clock_of_std() {
    for module in ORDER {
        let files = code_in(&source_folder().join(module));
        let is_timed = |it: &&(_, String)| it.1.contains("Instant") && !it.1.contains("web_time::");
        assert_eq!(files.iter().find(is_timed).is_some(), module == "cli", "{module}");
    }
}
