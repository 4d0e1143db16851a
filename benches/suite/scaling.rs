//! Every reader, the compiler, the REPL and some loops, at one size and at ten times that.

use std::fmt::Write;
use std::io::Write as _;

use fastrand::Rng;
use flate2::write::GzEncoder;

use crate::harness::{Case, Outcome, Row, Suite, Target};

/// Ten times the work may take a little more than ten times as much, once it outgrows the caches.
const IN_LINE: Target = Target::AtMost(15.0);

/// An input with so many items, and the number that its program must print for it.
type Sample = (Vec<u8>, usize);

struct Reader {
    name: &'static str,
    /// Declares `a`.
    declaration: &'static str,
    measure: &'static str,
    items: usize,
    sample: fn(usize) -> Sample,
}

const fn typed(
    name: &'static str,
    declaration: &'static str,
    measure: &'static str,
    items: usize,
    sample: fn(usize) -> Sample,
) -> Reader {
    Reader { name, declaration, measure, items, sample }
}

const fn life(name: &'static str, cells: usize, sample: fn(usize) -> Sample) -> Reader {
    typed(name, "input a: text", "read_life(a).cells.count(1)", cells, sample)
}

const fn sokoban(name: &'static str, sample: fn(usize) -> Sample) -> Reader {
    typed(name, "input a: text", "read_sokoban(a).len()", 10_000, sample)
}

const READERS: &[Reader] = &[
    typed("commands", "input a: text of \"FLRG\"", "a.len()", 5_000_000, |n| {
        repeated("FFRFL", n, 5)
    }),
    typed("typed-commands", "input a: text of \"FL\"", "a.len()", 5_000_000, |n| {
        repeated("f l\r\n", n, 2)
    }),
    typed("ints", "input a: [int in 0..20]", "a.len()", 500_000, |n| {
        repeated("3 17 0 12 9\n", n, 5)
    }),
    typed("signed-ints", "input a: [int]", "a.len()", 500_000, |n| {
        repeated("-31, 4000000000\n", n, 2)
    }),
    typed("tuples", "input a: [(char, int)]", "a.len()", 200_000, |n| repeated("R 15\n", n, 1)),
    typed("lines", "input a: [line]", "a.len()", 200_000, |n| repeated("a line\n", n, 1)),
    typed("templates", "input a: [\"{c: char} to {p: point}\"]", "a.len()", 200_000, |n| {
        repeated("R to 1,5\n", n, 1)
    }),
    typed("paragraphs", "input a: [text]", "a.len()", 200_000, |n| repeated("a\nb\n\n", n, 1)),
    typed("utf-16", "input a: text of \"FL\"", "a.len()", 2_000_000, utf16),
    typed("gzip", "input a: text of \"FL\"", "a.len()", 5_000_000, gzipped),
    typed("grid", "input a: grid", "a.count('#')", 2_000_000, |n| rows(n, ".", "#")),
    typed("emoji-grid", "input a: grid", "a.count('🌲')", 200_000, |n| rows(n, "·", "🌲")),
    typed("int-grid", "input a: grid[int]", "a.count(12)", 200_000, |n| rows(n, "0 ", "12 ")),
    life("rle-plane", 1_600_000, |n| rle(n, false)),
    life("rle-torus", 1_600_000, |n| rle(n, true)),
    life("plaintext", 1_600_000, |n| rows(n, ".", "O")),
    life("life-1.05", 100_000, blocks),
    life("life-1.06", 100_000, points),
    life("macrocell", 10_000, macrocell),
    typed(
        "write-rle",
        "input a: text",
        "read_life(write_rle(read_life(a).cells, \"\")).cells.count(1)",
        1_600_000,
        |n| rle(n, false),
    ),
    sokoban("xsb", |n| repeated("; a level\n#######\n#@ $ .#\n#######\nTitle: #1\n\n", n, 1)),
    sokoban("run-lengths", |n| repeated("7#|#@2(-)$.#|7#\n", n, 1)),
    sokoban("slc", slc),
];

/// Loops that would copy or search all that they have made in each round. Each prints its `n`.
#[rustfmt::skip]
const LOOPS: &[(&str, usize, &str)] = &[
    ("append-by-plus", 30_000, r#"var s = ""
        main { for _ in 0..n { s = s + "x" + "y" }; print(s.len() / 2) }"#),
    ("append-to-item", 30_000, "main { var xs = [[0]]; for x in 1..n { xs[0] = xs[0] + [x] }; print(xs[0].len()) }"),
    ("append-to-default", 30_000, "main { var m = [1: [1]]; for x in 0..n { m[0] = m.get(0, []) + [x] }; print(m[0].len()) }"),
    ("append-in-settle", 10_000, "main { var xs: [int] = []; print(settle { if xs.len() < n { xs += [1] } }) }"),
    ("union", 10_000, "main { var s = set([0]); for x in 0..n { s = union(s, set([x])) }; print(s.len()) }"),
    ("stamp", 3000, "main {
        var g = filled(n, 100, 0)
        for x in 0..n { g = g.stamp(grid([[1]]), (x, 0)) }
        print(g.count(1)) }"),
    ("min-of-set", 3000, "main { var s = set(0..=n); while s.len() > 1 { s.remove(min(s)) }; print(max(s)) }"),
    ("plane-bounds", 3000, "board = plane(filled(n, 1, 1), 0)
        main {
        var total = 0
        for x in 0..n { total += int(board.width() == n - x); board[(x, 0)] = 0 }
        print(total) }"),
];

/// Makes a sample of so many items.
type Maker = fn(usize) -> Sample;

pub fn run(suite: &mut Suite) {
    for reader in READERS {
        suite.case(&format!("scaling/{}", reader.name), |case| {
            let Reader { declaration, measure, .. } = reader;
            case.write("read.grid", format!("{declaration}\nmain {{ print({measure}) }}"))?;
            compare(case, "sample.txt", &["read.grid", "sample.txt"], reader.items, reader.sample)
        });
    }
    for &(name, rounds, code) in LOOPS {
        suite.case(&format!("scaling/{name}"), |case| {
            case.write("loop.grid", format!("input n: int\n{code}"))?;
            compare(case, "n.txt", &["loop.grid", "n.txt"], rounds, |n| (n.to_string().into(), n))
        });
    }
    let programs: [(&str, Maker); 4] = [
        ("functions", functions),
        ("constants", constants),
        ("statements", statements),
        ("arms", arms),
    ];
    for (name, program) in programs {
        suite.case(&format!("scaling/compile-{name}"), |case| {
            compare(case, "long.grid", &["long.grid"], 1000, program)
        });
    }
    let sessions: [(&str, Maker); 3] =
        [("lets", let_entries), ("fns", fn_entries), ("expressions", expression_entries)];
    for (name, entries) in sessions {
        suite.case(&format!("scaling/repl-{name}"), |case| {
            compare(case, "entries", &["repl"], 100, entries)
        });
    }
}

/// `file` holds the sample. It is piped in unless `args` name it.
fn compare(
    case: &mut Case,
    file: &str,
    args: &[&str],
    items: usize,
    sample: fn(usize) -> Sample,
) -> Outcome {
    let measure = |items| -> Outcome<_> {
        let (content, answer) = sample(items);
        case.write(file, content)?;
        let job = if args.contains(&file) { case.grid(args) } else { case.grid(args).stdin(file) };
        let run = job.label("a tenth").at_most(5).measure()?;
        case.agree(run.stdout.trim(), &answer.to_string())?;
        Ok(run)
    };
    let (small, large) = (measure(items)?, measure(10 * items)?);
    let growth = large.peak_bytes as f64 / small.peak_bytes as f64;
    case.report(Row::cost(&format!("time, {} items", 10 * items), &large, &small).target(IN_LINE));
    case.report(Row::figure("memory", growth, "x as much").target(IN_LINE));
    Ok(())
}

fn repeated(text: &str, items: usize, items_in_text: usize) -> Sample {
    (text.repeat(items / items_in_text).into(), items)
}

fn utf16(items: usize) -> Sample {
    let text = format!("\u{feff}{}", "FLFLF\r\n".repeat(items / 5));
    (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), items)
}

fn gzipped(items: usize) -> Sample {
    let mut packer = GzEncoder::new(vec![], flate2::Compression::fast());
    let packed = packer.write_all(&repeated("FL", items, 2).0).and_then(|()| packer.finish());
    (packed.expect("memory takes any write"), items)
}

/// A square of about so many cells, half of them alive, and how many are.
fn soup(cells: usize) -> (Vec<Vec<bool>>, usize) {
    let (side, mut random) = (cells.isqrt(), Rng::with_seed(1));
    let rows: Vec<Vec<bool>> =
        (0..side).map(|_| (0..side).map(|_| random.bool()).collect()).collect();
    let live = rows.iter().flatten().filter(|&&is_alive| is_alive).count();
    (rows, live)
}

fn rows(cells: usize, dead: &str, alive: &str) -> Sample {
    let (rows, live) = soup(cells);
    let spell = |&is_alive: &bool| if is_alive { alive } else { dead };
    let text: String = rows.iter().flat_map(|row| row.iter().map(spell).chain(["\n"])).collect();
    (text.into(), live)
}

fn rle(cells: usize, wraps: bool) -> Sample {
    let (rows, live) = soup(cells);
    let side = rows.len();
    let topology = if wraps { format!(":T{side},{side}") } else { String::new() };
    let mut text = format!("x = {side}, y = {side}, rule = B3/S23{topology}");
    for row in rows {
        for (index, run) in row.chunk_by(|a, b| a == b).enumerate() {
            text.extend((index % 45 == 0).then_some('\n'));
            text.extend((run.len() > 1).then(|| run.len().to_string()));
            text.push(if run[0] { 'o' } else { 'b' });
        }
        text.push('$');
    }
    (text.into(), live)
}

/// The header, and a line or more for each number from 0 on.
fn numbered(header: &str, count: usize, line: impl Fn(usize) -> String) -> String {
    header.to_owned() + &(0..count).map(line).collect::<String>()
}

fn blocks(cells: usize) -> Sample {
    let glider = |n| format!("#P {} {}\n.*\n..*\n***\n", n % 500 * 9, n / 500 * 9);
    (numbered("#Life 1.05\n", cells / 5, glider).into(), cells)
}

fn points(cells: usize) -> Sample {
    (numbered("#Life 1.06\n", cells, |n| format!("{} {}\n", n % 999 * 3, n / 999)).into(), cells)
}

/// Random leaves, joined four by four.
fn macrocell(leaves: usize) -> Sample {
    let (mut text, mut random) = ("[M2]\n".to_owned(), Rng::with_seed(1));
    for _ in 0..8 * leaves {
        text.extend((0..8).map(|_| if random.bool() { '*' } else { '.' }));
        text += if (text.len() - 5) % 73 == 71 { "$\n" } else { "$" };
    }
    let (live, mut squares) = (text.matches('*').count(), 1..leaves + 1);
    for level in 4.. {
        for first in squares.clone().step_by(4) {
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|at| Some(first + at).filter(|n| squares.contains(n)).unwrap_or(0));
            writeln!(text, "{level} {a} {b} {c} {d}").expect("a string takes any write");
        }
        squares = squares.end..squares.end + squares.len().div_ceil(4);
        if squares.len() == 1 {
            break;
        }
    }
    (text.into(), live)
}

fn slc(levels: usize) -> Sample {
    let level = "<Level Id=\"a\"><L>#######</L><L>#@ $ .#</L><L>#######</L></Level>\n";
    (format!("<?xml version=\"1.0\"?><Levels>{}</Levels>", level.repeat(levels)).into(), levels)
}

fn functions(count: usize) -> Sample {
    let main = format!("main {{ print(f0(0)) }}\nfn f{count}(n: int) -> int {{ n }}\n");
    let function = |n| format!("fn f{n}(n: int) -> int {{ f{}(n + 1) }}\n", n + 1);
    (numbered(&main, count, function).into(), count)
}

fn constants(count: usize) -> Sample {
    let main = format!("main {{ print(c0) }}\nlet c{count} = 0\n");
    (numbered(&main, count, |n| format!("let c{n} = c{} + 1\n", n + 1)).into(), count)
}

fn statements(count: usize) -> Sample {
    let line = |n| format!("let v{} = if v{n} < 0 {{ 0 }} else {{ v{n} + 1 }}\n", n + 1);
    ((numbered("main {\nlet v0 = 0\n", count, line) + &format!("print(v{count}) }}")).into(), count)
}

fn arms(count: usize) -> Sample {
    let start =
        format!("board = filled(1, 1, {})\nmain {{ up(); print(board) }}\nrule up {{\n", count - 1);
    ((numbered(&start, count, |n| format!("{n} -> {}\n", n + 1)) + "}").into(), count)
}

fn let_entries(count: usize) -> Sample {
    let entries = numbered("let c0 = 0\n", count, |n| format!("let c{} = c{n} + 1\n", n + 1));
    (format!("{entries}c{count}").into(), count)
}

fn fn_entries(count: usize) -> Sample {
    let function = |n| format!("fn f{}() -> int {{ f{n}() + 1 }}\n", n + 1);
    let entries = numbered("fn f0() -> int { 0 }\n", count, function);
    (format!("{entries}f{count}()").into(), count)
}

/// Each after a declaration of its own. Only the last shows a value.
fn expression_entries(count: usize) -> Sample {
    let entries = |n| format!("let c{n} = {n} + 1\nif c{n} == {count} {{ print(c{n}) }}\n");
    (numbered("", count, entries).into(), count)
}
