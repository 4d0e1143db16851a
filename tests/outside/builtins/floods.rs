//! `distances`, `region` and `regions` on random grids of every topology, against plain relaxation.

use crate::support::run;

const AGAINST_RELAXATION: &str = r#"
input drawn: text

/// Shortens distances by single steps until none can be.
fn relaxed(g: grid, start: point, open: char, dirs: [point], wraps: bool) -> map[point, int] {
    let places = set(g.points())
    var known = [start: 0]
    settle {
        for (p, steps) in known.items() {
            for d in dirs {
                var q = p + d
                if wraps { q = (q.x % g.width(), q.y % g.height()) }
                if q in places and g[q] == open and steps + 1 < known.get(q, 999) {
                    known[q] = steps + 1
                }
            }
        }
    }
    known
}

fn compare(g: grid, dirs: [point], wraps: bool) {
    var regions = []
    for p in g.points() {
        if any(p in region for region in regions) { continue }
        let reached = relaxed(g, p, g[p], dirs, wraps)
        regions.push([q for q in g.points() if q in reached])
        if g.region(p, dirs) != last(regions) { fail "the region of {p} in\n{g}" }
        if g.distances(p, '.', dirs) != relaxed(g, p, '.', dirs, wraps) {
            fail "the distances from {p} in\n{g}"
        }
    }
    if g.regions(dirs) != regions { fail "the regions of\n{g}" }
}

main {
    var compared = 0
    for picture in drawn.split("\n\n") {
        let g = grid(picture)
        for dirs in [orthogonal, compass] {
            for flat in [g, g.holes('x'), g.plane('.')] { compare(flat, dirs, false) }
            for round in [g.torus(), g.holes('x').torus()] { compare(round, dirs, true) }
        }
        compared += 1
    }
    print(compared)
}
"#;

#[test]
fn floods_agree_with_relaxation() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut picture = |_| {
        let (width, height) = (random.usize(1..7), random.usize(1..6));
        let mut cell = |_| random.choice(['.', '.', '.', '#', 'x']).unwrap();
        (0..height).map(|_| (0..width).map(&mut cell).collect::<String>() + "\n").collect()
    };
    let pictures: Vec<String> = (0..12).map(&mut picture).collect();
    assert_eq!(run(AGAINST_RELAXATION, &pictures.join("\n")).output(), "12\n");
}
