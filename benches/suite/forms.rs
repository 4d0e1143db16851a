//! Short forms of the language beside the long way to the same answer. None may be slower.

use crate::harness::{Case, Outcome, Row, Suite, Target};

/// Best times vary by about this much.
const AS_FAST: Target = Target::AtLeast(0.9);

/// A name, what is compared, and then the program with the form and the one without.
const FORMS: &[[&str; 4]] = &[
    [
        "template-input",
        "a template input, beside `split` and `ints`",
        r#"input orders: ["{verb: text} {a: point} through {b: point}"]
        main { print(sum(a.x + b.y for (verb, a, b) in orders if verb == "toggle")) }"#,
        LONG_ORDERS,
    ],
    [
        "template-match",
        "templates in `match`, beside `split` and `ints`",
        r#"input orders: [line]
        main {
            print(sum(match order {
                "toggle {a: point} through {b: point}" -> a.x + b.y
                "turn {_: word} {a: point} through {b: point}" -> 0
            } for order in orders))
        }"#,
        LONG_ORDERS,
    ],
    [
        "by",
        "`first` with `by`, beside `min` of pairs",
        "main { print(first(n for n in 1..5_000_000 by n * 7919 % 10007)) }",
        "main { print(min((n * 7919 % 10007, n) for n in 1..5_000_000).1) }",
    ],
    [
        "memo",
        "`memo fn`, beside a map in a `var`",
        "memo fn f(x: int, y: int) -> int { if x * y == 0 { 1 } else { (f(x - 1, y) + f(x, y - 1)) % 1009 } }
        main { print(f(1000, 1000)) }",
        "var known = [:]
        fn f(x: int, y: int) -> int {
            if (x, y) not in known { known[(x, y)] = if x * y == 0 { 1 } else { (f(x - 1, y) + f(x, y - 1)) % 1009 } }
            known[(x, y)]
        }
        main { print(f(1000, 1000)) }",
    ],
    [
        "pop-min",
        "`pop_min`, beside `min` and `remove`",
        "main { var s = set(0..9999); for n in 0..500_000 { s.add(s.pop_min() + 9999) }; print(min(s)) }",
        "main { var s = set(0..9999); for n in 0..500_000 { let x = min(s); s.remove(x); s.add(x + 9999) }; print(min(s)) }",
    ],
    [
        "tally",
        "`tally`, beside `get` in a loop",
        "main { print(tally(n * n % 10007 for n in 0..5_000_000)[1]) }",
        "main { var m = [:]; for n in 0..5_000_000 { let k = n * n % 10007; m[k] = m.get(k, 0) + 1 }; print(m[1]) }",
    ],
    [
        "box",
        "`for` over `box`, beside two loops",
        "main { var g = filled(3000, 3000, 0); for p in box((0, 0), (2999, 2999)) { g[p] += p.x % 2 }; print(g.count(1)) }",
        "main { var g = filled(3000, 3000, 0); for y in 0..3000 { for x in 0..3000 { g[(x, y)] += x % 2 } }; print(g.count(1)) }",
    ],
    [
        "triples",
        "adding tuples of three, beside field by field",
        "main { var p = (0, 0, 0); for n in 0..3_000_000 { p = p + (n, 1, 2) }; print(p) }",
        "main { var p = (0, 0, 0); for n in 0..3_000_000 { let d = (n, 1, 2); p = (p.0 + d.0, p.1 + d.1, p.2 + d.2) }; print(p) }",
    ],
    [
        "reachable",
        "`reachable`, beside a search with a list and a map",
        "board = filled(700, 700, '.')
        piece walker at (0, 0)
        move walk(d in orthogonal) { walker.pos += d; require board[walker.pos] == '.' }
        main { print(sum(values(reachable(walker.pos)))) }",
        "board = filled(700, 700, '.')
        main {
            var (queue, head, far) = ([(0, 0)], 0, [(0, 0): 0])
            while head < len(queue) {
                let p = queue[head]
                head += 1
                for d in orthogonal {
                    if board[p + d] == '.' and p + d not in far { far[p + d] = far[p] + 1; queue.push(p + d) }
                }
            }
            print(sum(values(far)))
        }",
    ],
];

const LONG_ORDERS: &str = r#"input orders: [line]
    main {
        var total = 0
        for order in orders {
            let (n, verb) = (ints(order), order.split()[0])
            if verb == "toggle" { total += n[0] + n[3] }
        }
        print(total)
    }"#;

pub fn run(suite: &mut Suite) {
    for &[name, what, short, long] in FORMS {
        suite.case(&format!("forms/{name}"), |case| compare(case, what, [short, long]));
    }
}

fn compare(case: &mut Case, what: &str, programs: [&str; 2]) -> Outcome {
    let order = |n: usize| {
        let verb = ["toggle", "turn on", "turn off"][n % 3];
        format!("{verb} {},{} through {},{}\n", n % 997, n % 991, n % 983, n % 977)
    };
    let lines = if programs[0].starts_with("input") { 500_000 } else { 0 };
    case.write("input", (0..lines).map(order).collect::<String>())?;
    let [short, long] = programs.map(|program| {
        case.write("form.grid", program)?;
        case.grid(&["run", "form.grid"]).stdin("input").measure()
    });
    let (short, long) = (short?, long?);
    case.agree(&short.stdout, &long.stdout)?;
    case.report(Row::speed(what, &short, &long).target(AS_FAST));
    Ok(())
}
