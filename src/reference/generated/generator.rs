//! Writes a well-typed program from a seed, by the grammar in `grammar/`.
//! `grammar/common.txt` opens with the notation.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;

macro_rules! grammar_files {
    ($($name:literal)*) => { concat!($(include_str!(concat!("grammar/", $name, ".txt"))),*) };
}

const FILES: &str = grammar_files!(
    "common" "anything" "automata" "games" "grids" "guards" "held" "numbers" "patterns" "rewriting" "rounds"
    "unpacking" "values" "walks"
);
/// What a program is about: the symbol that it is written from. Seeds take these in turn.
#[rustfmt::skip]
const THEMES: [&str; 19] = [
    "anything", "guards", "held", "automaton", "anything", "walker", "pushing", "overflow",
    "anything", "patterns", "router", "puzzle", "anything", "rounds", "sweep", "reducers",
    "rewriter", "pushing", "values in place",
];
const SCALARS: [&str; 5] = ["int", "bool", "char", "point", "text"];
/// Ints and points are what puzzles are made of.
const USUAL_SCALARS: [&str; 8] = ["int", "int", "int", "point", "point", "bool", "char", "text"];
const KINDS: [&str; 2] = ["bug", "rock"];
/// How deep statements nest in statements, and expressions in expressions.
const DEPTH: usize = 2;

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::read(FILES));

/// The ways to write each symbol.
pub struct Grammar(HashMap<String, Vec<Way>>);

impl Grammar {
    pub fn read(text: &str) -> Grammar {
        let text = text.replace("\n    ", "\r");
        let mut grammar: HashMap<String, Vec<Way>> = HashMap::new();
        for section in text.split("\n= ").skip(1) {
            let mut lines =
                section.split('\n').filter(|line| !line.is_empty() && !line.starts_with("//"));
            let symbol = lines.next().unwrap();
            let lines: Vec<_> = lines.map(|line| line.replace('\r', "\n")).collect();
            let instances = if symbol.contains("$T") { &SCALARS[..] } else { &["$T"] };
            for scalar in instances {
                let ways = lines.iter().flat_map(|line| Way::read(&line.replace("$T", scalar)));
                grammar.entry(symbol.replace("$T", scalar)).or_default().extend(ways);
            }
        }
        Grammar(grammar)
    }

    /// A program about a board of chars or of ints, written from `symbol`.
    pub fn write(&self, symbol: &str, seed: u64) -> String {
        let mut rng = Rng::with_seed(seed);
        let cell_type = if rng.u8(..3) == 0 { "int" } else { "char" };
        let scope = Scope { flags: vec![cell_type.to_owned()], ..Scope::default() };
        Generator { grammar: self, rng, cell_type, names: 0 }.symbol(symbol, scope) + "\n"
    }
}

#[derive(Clone)]
struct Way {
    ends_soon: bool,
    conditions: Vec<String>,
    text: String,
}

impl Way {
    /// As many copies as its weight.
    fn read(line: &str) -> Vec<Way> {
        let mut way = Way { ends_soon: false, conditions: vec![], text: line.to_owned() };
        let mut weight = 1;
        loop {
            let (word, rest) = way.text.split_once(' ').unwrap_or((&way.text, ""));
            match word.strip_suffix('*').and_then(|number| number.parse().ok()) {
                Some(number) => weight = number,
                None if word == "." => way.ends_soon = true,
                None if word.starts_with(['?', '@']) => way.conditions.push(word.to_owned()),
                None => return vec![way; weight],
            }
            way.text = rest.to_owned();
        }
    }
}

#[derive(Clone, Default)]
struct Scope {
    flags: Vec<String>,
    variables: Vec<Variable>,
    statement_depth: usize,
    expression_depth: usize,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: String,
    is_mutable: bool,
}

impl Scope {
    fn change(&mut self, change: &str) {
        if let Some(flag) = change.strip_prefix('+') {
            self.flags.push(flag.to_owned());
        } else if let Some(flag) = change.strip_prefix('-') {
            self.flags.retain(|each| each != flag);
        } else {
            let (name, ty) = change["let ".len()..].split_once(": ").unwrap();
            let (name, ty) = (name.to_owned(), ty.to_owned());
            self.variables.push(Variable { name, ty, is_mutable: change.starts_with("var") });
        }
    }

    fn has(&self, flag: &str) -> bool {
        match flag.strip_prefix('!') {
            Some(flag) => !self.has(flag),
            None => self.flags.iter().any(|each| each == flag),
        }
    }
}

struct Generator<'g> {
    grammar: &'g Grammar,
    rng: Rng,
    cell_type: &'static str,
    names: usize,
}

pub fn theme(seed: u64) -> &'static str {
    THEMES[seed as usize % THEMES.len()]
}

pub fn program(seed: u64) -> String {
    GRAMMAR.write(theme(seed), seed)
}

impl Generator<'_> {
    fn symbol(&mut self, symbol: &str, mut scope: Scope) -> String {
        let ways = self.grammar.0.get(symbol).unwrap_or_else(|| panic!("no symbol `{symbol}`"));
        let mut is_deep = false;
        if symbol == "do" {
            scope.statement_depth += 1;
            is_deep = scope.statement_depth > DEPTH + 1;
        } else if SCALARS.contains(&symbol) || symbol == "cell" || symbol.contains('[') {
            scope.expression_depth += 1;
            is_deep = scope.expression_depth > DEPTH;
            let variable = self.variable(&scope, symbol, false);
            if let Some(name) = variable.filter(|_| self.rng.u8(..4) < if is_deep { 3 } else { 1 })
            {
                return name;
            }
        }
        let mut ways: Vec<_> = ways.iter().filter(|way| way.ends_soon || !is_deep).collect();
        self.rng.shuffle(&mut ways);
        let text = ways.into_iter().find_map(|way| self.instance(way, &scope));
        let text = text.unwrap_or_else(|| panic!("no way to write `{symbol}`"));
        let mut named = HashMap::new();
        let parts = text.split('`').enumerate().map(|(index, part)| {
            if index % 2 == 0 {
                return part.to_owned();
            }
            let (mut words, mut inner) = (part.split("; "), scope.clone());
            let symbol = words.next().unwrap();
            words.for_each(|change| inner.change(change));
            match symbol.split_once(" as ") {
                Some((symbol, name)) => {
                    named.entry(name).or_insert_with(|| self.symbol(symbol, inner)).clone()
                }
                None => self.symbol(symbol, inner),
            }
        });
        parts.collect()
    }

    /// The text of `way` with its `$` names filled in, if its conditions hold.
    fn instance(&mut self, way: &Way, scope: &Scope) -> Option<String> {
        let [first, second] = [(); 2].map(|()| self.rng.choice(USUAL_SCALARS).unwrap());
        let mut text = way.text.clone();
        for condition in &way.conditions {
            if let Some(flag) = condition.strip_prefix('?') {
                scope.has(flag).then_some(())?;
            } else {
                let ty = condition.trim_start_matches('@').replace("$T", first);
                text = text.replace("$v", &self.variable(scope, &ty, condition.starts_with("@@"))?);
            }
        }
        if text.contains('$') {
            self.names += 1;
            let (x, y) = (format!("x{}", self.names), format!("y{}", self.names));
            let kind = self.rng.choice(KINDS).unwrap();
            let meanings = [("$T", first), ("$U", second), ("$K", kind), ("$C", self.cell_type)];
            for (name, meaning) in meanings.into_iter().chain([("$x", &*x), ("$y", &*y)]) {
                text = text.replace(name, meaning);
            }
        }
        Some(text)
    }

    fn variable(&mut self, scope: &Scope, ty: &str, must_be_mutable: bool) -> Option<String> {
        let fits = |each: &&Variable| each.ty == ty && (each.is_mutable || !must_be_mutable);
        let variables: Vec<_> = scope.variables.iter().filter(fits).collect();
        self.rng.choice(variables).map(|variable| variable.name.clone())
    }
}
