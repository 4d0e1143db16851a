use super::{read_life, write_rle};
use crate::ir::CellType;
use crate::world::{Grid, Point, Text, Topology};

type Cells = Vec<(i64, i64, i64)>;

const GLIDER: [(i64, i64, i64); 5] = [(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)];

#[track_caller]
fn read(text: &str) -> (Grid, String) {
    let (grid, rule) = read_life(&Text::from(text.to_owned()), None).unwrap();
    (grid, rule.to_string())
}

#[track_caller]
fn refusal(text: &str) -> String {
    read_life(&Text::from(text.to_owned()), None).expect_err(text).message().to_owned()
}

/// In reading order.
fn live(grid: &Grid) -> Cells {
    let mut cells = vec![];
    grid.for_each_live(|p, state| cells.extend((state != 0).then_some((p.x, p.y, state))));
    cells.sort_by_key(|&(x, y, _)| (y, x));
    cells
}

fn glider_at(left: i64, top: i64) -> Cells {
    GLIDER.map(|(x, y, state)| (left + x, top + y, state)).into()
}

#[test]
fn every_spelling_of_a_glider_gives_its_cells() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbob$2bo$3o!",
        "x=3,y=3\nbo$2bo$3o!",
        "X = 3, Y = 3, Rule = b3/s23,\nbo$2bo$3o!",
        "x = 3 y = 3 rule = Life bo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 0, y = 0, h = 1, rule = B3/S23, v = 2\nbo$2bo$3o!",
        "bo$2bo$3o!",
        "bo$\n2bo$\n3o",
        "#N Glider\n#C costs $3!\n#R -1 -1\n\n  x = 3, y = 3\n#C here too\nbo$2bo$\n # and\n3o!",
        "Code: Select all\n\nx = 3, y = 3\nbo$2bo$3o!\nFound in 1969. x = 2 #",
        "x = 3, y = 3\nb o $ 2\nb o\t$\n3 o !",
        "Found it!\n*****\nx = 3, y = 3\nbo$2bo$3o!",
        "#Ref:https://example.org/glider\nbo$2bo$3o!",
        ".A$2.A$3A!",
        "bx$2by$3z!",
        "!Name: Glider\n!\n.O.\n..O\nOOO\n",
        ".*\n..*\n***",
        " o\n  o\nooo",
        "# a glider\n.#.\n..#\n###",
        "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "1,0\n2,1\n0,2\n1,2\n2,2",
    ] {
        let (grid, rule) = read(text);
        assert_eq!((live(&grid), rule.as_str()), (glider_at(0, 0), "B3/S23"), "{text}");
        assert_eq!(grid.topology(), Topology::Plane { background: 0 });
    }
}

#[test]
fn empty_rows_and_far_places_are_kept() {
    assert_eq!(live(&read("o3$o!").0), [(0, 0, 1), (0, 3, 1)]);
    assert_eq!(live(&read("!two\n\nO\n\n.O").0), [(0, 0, 1), (1, 2, 1)]);
    assert_eq!(live(&read("#Life 1.06\n-7 9000000000").0), [(-7, 9_000_000_000, 1)]);
    let far = "#CXRLE Pos=-5000000000000,77 Gen=4\nx = 3, y = 3\nbo$2bo$3o!";
    assert_eq!(live(&read(far).0), glider_at(-5_000_000_000_000, 77));
    assert_eq!(live(&read("x = 0, y = 0, rule = B3/S23\n!").0), []);
}

#[test]
fn letters_name_every_state() {
    let (grid, _) = read("x = 5, y = 1, rule = /2/256\nAX.pAy\nO!");
    assert_eq!(live(&grid), [(0, 0, 1), (1, 0, 24), (3, 0, 25), (4, 0, 255)]);
    assert_eq!(write_rle(&grid, "/2/256").unwrap(), "x = 5, y = 1, rule = /2/256\nAX.pAyO!");
}

#[test]
fn rules_are_read_in_every_spelling() {
    let spellings: [(&str, &[&str]); 7] = [
        ("B3/S23", &["b3s23", "23/3", "S23/B3", "s32b3", "LIFE", "B3_S23", "B3 / S23", "23/3/2"]),
        ("B2/S", &["B2/S", "/2", "b2s", "B2"]),
        ("/2/3", &["/2/3", "B2/S/C3", "b2/s/3", "g3b2s", "B2/S/G3"]),
        ("345/2/4", &["345/2/4", "B2/S345/C4"]),
        ("B3/S23:T30,20", &["B3/S23:T30,20", "life:t30, 20"]),
        ("B03/S23:P8,8", &["B03/S23:P8"]),
        ("B36/S23", &["B36/S23:T0,0"]),
    ];
    for (usual, others) in spellings {
        for other in others {
            assert_eq!(read(&format!("x = 1, y = 1, rule = {other}\no!")).1, usual, "{other}");
        }
    }
    for text in [
        "#r 23/36\no!",
        "#rB36/S23\no!",
        "#Life 1.05\n#R 23/36\n*",
        "!Rule: B36/S23\nO",
        "[M2]\n#R B36/S23",
    ] {
        assert_eq!(read(text).1, "B36/S23", "{text}");
    }
}

#[test]
fn other_rules_and_topologies_are_refused_by_name() {
    let rules = "LifeHistory WireWorld B2-a/S12 B2c3/S23 B2/S2c3 B2/S34H B2/S013V W110 B9/S 23 \
                 R5,C0,M1,S34..58,B34..45,NM B3/S23/C1 /2/257 B3/B6 B3/S23/3/3 B03/S23";
    for rule in rules.split_whitespace() {
        let message = refusal(&format!("x = 1, y = 1, rule = {rule}\no!"));
        assert_eq!(message, format!("the rule `{rule}` is not supported"));
    }
    for suffix in [":K40*,20", ":C40,20", ":S30", ":T30+7,20", ":T0,68", ":P9,0", ":Tx", ":Q1"] {
        let message = refusal(&format!("x = 1, y = 1, rule = B3/S23{suffix}\no!"));
        assert_eq!(message, format!("the topology `{suffix}` is not supported"));
    }
}

#[test]
fn a_pattern_stands_on_a_board_where_golly_puts_it() {
    let (torus, _) = read("x = 3, y = 3, rule = B3/S23:T10,7\nbo$2bo$3o!");
    assert_eq!((torus.topology(), torus.width(), torus.height()), (Topology::Torus, 10, 7));
    assert_eq!(live(&torus), glider_at(4, 2));
    let (unsized_, _) = read("x = 0, y = 0, rule = B3/S23:P10,7\nbo$2bo$3o!");
    assert_eq!((unsized_.topology(), live(&unsized_)), (Topology::Edges, glider_at(0, 0)));
    let placed = "#CXRLE Pos=-4,1\nx = 3, y = 3, rule = B3/S23:T10,7\nbo$2bo$3o!";
    assert_eq!(live(&read(placed).0), glider_at(1, 4));
    let rows = "#Life 1.05\n#R 23/3:T10,7\n#P -1 -1\n.*\n..*\n***";
    assert_eq!(live(&read(rows).0), glider_at(4, 2));
}

#[test]
fn macrocell_files_are_read_without_expanding_them() {
    let two_states = "[M2] (by hand)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1";
    assert_eq!(live(&read(two_states).0), glider_at(0, 1));
    assert_eq!(live(&read(&two_states.replace("S23", "S23:T8,8")).0), glider_at(4, 5));
    let three_states = "[M2]\n#R /2/3\n1 1 0 0 2\n2 1 0 0 0";
    assert_eq!(live(&read(three_states).0), [(-2, -1, 1), (-1, 0, 2)]);
    let doublings = (1..=30).map(|line| format!("{} {line} {line} {line} {line}\n", line + 3));
    let huge = format!("[M2]\n**$**$\n{}", doublings.collect::<String>());
    assert_eq!(read(&huge).0.live_count(), 4 << 60);
}

#[test]
fn a_damaged_file_is_refused() {
    for (text, cause) in [
        ("", "no Life pattern"),
        ("#C only a comment", "no Life pattern"),
        ("x = 3, y = 3\nbo$2b?$3o!", "found `?`"),
        ("x = three, y = 3\no!", "expected a size for `x`"),
        ("bo$2bo$3", "ends in the middle of a run"),
        ("1 0 1o!", "found two numbers"),
        (".O.\nOOO\nrule = B36/S23", "a cell has state"),
        ("0o!", "length of 0"),
        ("AB!", "a cell has state 2"),
        ("x = 3, y = 1, rule = B3/S23:T2,2\n3o!", "does not fit the 2 x 2 board"),
        ("#CXRLE Pos=1\no!", "expected a position"),
        (".O.\n.Q.", "found `Q`"),
        (". O .\n. . O", "found a space"),
        ("#Life 1.06\n1 2\n3", "expected a cell's `x y`"),
        ("[M2]\n*$\n4 0 0 0 2", "no square 2"),
        ("[M2]\n*$\n5 0 0 0 1", "not half as wide"),
        ("[M2]\n*$\n**$", "it ends before"),
        ("[M2]\n*********$", "at most 8 rows"),
        ("99999999999999o!", "grid size limit"),
        ("99999999999999999999999bo!", "pattern reach limit"),
        ("[M2]\n200 0 0 0 0", "pattern reach limit"),
        ("x = 1, y = 1, rule = B3/S23:T9000000,9000000\no!", "grid size limit"),
        ("x = 1, y = 1, rule = B3/S23:T1,200000000\no!", "pattern size limit"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn rle_is_written_as_golly_writes_it() {
    let (grid, rule) = read("#Life 1.06\n-70 -3\n-69 -3\n5 -3\n-69 99999999999");
    let written = "x = 76, y = 100000000003, rule = B3/S23\n2o73bo100000000002$bo!";
    assert_eq!(write_rle(&grid, &rule).unwrap(), written);
    assert_eq!(write_rle(&Grid::plane(CellType::Int, 0), "").unwrap(), "x = 0, y = 0\n!");
    let negative = Grid::filled(CellType::Int, 1, 1, -1).unwrap();
    assert!(write_rle(&negative, "").unwrap_err().message().contains("(0, 0) holds -1"));
    assert!(write_rle(&grid, "B3/S23\no!").unwrap_err().message().contains("one line"));
}

/// The runs are long enough, and varied enough, to go in and out of the reader of whole blocks.
#[test]
fn random_patterns_come_back_as_they_were_written() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let (width, height) = (random.usize(1..1500), random.usize(1..5));
        let (states, longest) = (random.choice([2, 2, 2, 30]).unwrap(), 1 << random.u32(1..8));
        let (mut state, mut left) = (0, 0);
        let grid = Grid::from_fn(CellType::Int, width, height, |_: Point| {
            if left == 0 {
                let most = random.u32(1..=longest);
                (state, left) = (random.i64(0..states), random.u32(1..=most));
            }
            left -= 1;
            state
        });
        let grid = grid.unwrap();
        for suffix in [String::new(), format!(":T{width},{height}")] {
            let text = write_rle(&grid, &format!("23/3/{states}{suffix}")).unwrap();
            assert!(text.lines().all(|line| line.len() <= 70));
            let (header, runs) = text.split_once('\n').unwrap();
            let mut rewrapped = runs.replace('\n', "");
            rewrapped.insert(random.usize(..rewrapped.len()), '\n');
            for text in [&text, &format!("{header}\n{rewrapped}")] {
                assert_eq!(live(&read(text).0), live(&grid), "{text}");
            }
        }
    }
}

#[test]
fn a_two_state_board_takes_a_bit_a_cell() {
    let (grid, _) = read("x = 1, y = 1, rule = B3/S23:T16384,16384\no!");
    assert!(grid.as_field().unwrap().0.bytes() < 16384 * 16384 / 8 * 101 / 100);
    assert_eq!(grid.get(Point::new(8192, 8192)), 1);
}

#[test]
fn threads_read_the_same_cells_and_the_same_errors() {
    let oddities = ["", "\n#C 3$ in a comment\n", "1\n2$", "0$", "200o", "900$", "?", "!"];
    for (seed, oddity) in (0..).zip(oddities.into_iter().cycle().take(32)) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (rule, letters) =
            [("B3/S23", ['b', 'o', 'o']), ("/2/3", ['.', 'A', 'B'])][rng.usize(..2)];
        let mut row = |_| {
            let mut run = |_| format!("{}{}", rng.u8(1..5), letters[rng.usize(..3)]);
            (0..30).map(&mut run).collect::<String>() + ["$", "$\n", "3$"][rng.usize(..3)]
        };
        let mut rows: Vec<_> = (0..40).map(&mut row).collect();
        rows.insert(rng.usize(..40), oddity.to_owned());
        let text =
            Text::from(format!("x = 130, y = 140, rule = {rule}:T131,141\n{}", rows.concat()));
        let [alone, shared] = [1, 2].map(|threads| {
            let read = read_life(&text, Some(threads));
            read.map(|(grid, _)| grid).map_err(|error| format!("{error:?}"))
        });
        assert_eq!(alone, shared, "seed {seed}");
        assert!(alone.is_ok() || !oddity.is_empty());
    }
}
