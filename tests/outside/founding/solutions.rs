//! Each puzzle on random inputs, against a plain solution written from its statement.

use fastrand::Rng;
use gridlang::{Engine, Options, Program};

#[track_caller]
fn assert_gives(program: &Program, input: &str, options: Options, expected: Result<String, &str>) {
    for engine in [Engine::Auto, Engine::Interp] {
        match (program.run(input, &options.clone().engine(engine)), &expected) {
            (Ok(output), Ok(expected)) => assert_eq!(&output, expected, "{engine:?} on\n{input}"),
            (Err(error), Err(part)) => {
                assert!(error.message().contains(part), "{error} on\n{input}")
            }
            (outcome, _) => panic!("{engine:?} gave {outcome:?}, not {expected:?}, on\n{input}"),
        }
    }
}

fn square(x: i32, y: i32) -> Option<char> {
    let mat = ["ERLBIXN", "OAQYCTG", "FWHPDZS", ".KVUMJ.", "... ..."];
    mat.get(y as usize)?.chars().nth(x as usize).filter(|&letter| letter != '.')
}

/// The square that the commands lead to, unless they leave the mat.
fn drive(commands: &str) -> Option<char> {
    let (mut x, mut y, mut dx, mut dy) = (3, 4, 0, -1);
    for command in commands.chars() {
        match command {
            'F' => (x, y) = (x + dx, y + dy),
            'L' => (dx, dy) = (dy, -dx),
            _ => (dx, dy) = (-dy, dx),
        }
        square(x, y)?;
    }
    square(x, y)
}

#[test]
fn robot() {
    let (program, mut rng) = (Program::bundled("robot").unwrap(), Rng::with_seed(1));
    for round in 0..200 {
        let mut commands = String::new();
        // The long ones keep to the mat, so that the walker takes whole strides.
        let is_long = round % 50 == 0;
        for _ in 0..if is_long { 1600 } else { rng.usize(..25) } {
            commands.push(['F', 'F', 'L', 'R'][rng.usize(..4)]);
            if is_long && drive(&commands).is_none() {
                commands.pop();
            }
        }
        let ending = ["G", "GFFFFFG", "FFFG", ""][rng.usize(..4)];
        let input = commands + ending;
        let expected = match drive(input.split_once('G').map_or("", |(before, _)| before)) {
            Some(letter) => letter.to_string().trim().to_owned(),
            None => "Out of mat".to_owned(),
        };
        assert_gives(&program, &input, Options::new(), Ok(expected + "\n"));
    }
}

#[test]
fn glider() {
    let (program, mut rng) = (Program::bundled("glider").unwrap(), Rng::with_seed(2));
    for _ in 0..40 {
        let (x, y, generations) = (rng.i32(0..8), rng.i32(0..8), rng.u32(..40));
        let mut alive =
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(a, b)| (x + a, y + b)).to_vec();
        for _ in 0..generations {
            let lives = |&(x, y): &(i32, i32)| {
                let near =
                    alive.iter().filter(|(a, b)| (a - x).abs().max((b - y).abs()) == 1).count();
                near == 3 || near == 2 && alive.contains(&(x, y))
            };
            alive = (0..100).map(|cell| (cell % 10, cell / 10)).filter(lives).collect();
        }
        let cell = |x, y| if alive.contains(&(x, y)) { "*|" } else { "_|" };
        let row = |y| format!("|{}\n", (0..10).map(|x| cell(x, y)).collect::<String>());
        let options = Options::new().set("generations", generations);
        assert_gives(&program, &format!("{x} {y}"), options, Ok((0..10).map(row).collect()));
    }
}

fn worth(rows: &[Vec<char>], mut column: usize) -> Result<usize, &'static str> {
    for row in rows {
        match (row[column + 1], row[column], row[column + 2]) {
            ('/', '\\' | '|', _) | ('\\', _, '/' | '|') => return Err("trapped"),
            ('/', ..) => column -= 1,
            ('\\', ..) => column += 1,
            _ => {}
        }
    }
    Ok(b"01234567899876543210"[column] as usize - '0' as usize)
}

#[test]
fn bagatelle() {
    let (program, mut rng) = (Program::bundled("bagatelle").unwrap(), Rng::with_seed(3));
    let mut trapped = 0;
    for _ in 0..120 {
        let (height, sparseness) = (rng.usize(1..12), rng.usize(8..80));
        let mut cell = |x| match (x, rng.usize(..sparseness)) {
            (0 | 21, _) => '|',
            (_, 0) => '/',
            (_, 1) => '\\',
            _ => ' ',
        };
        let rows: Vec<Vec<char>> = (0..height).map(|_| (0..22).map(&mut cell).collect()).collect();
        let throws: Vec<usize> =
            (0..[0, 1, 5, 150][rng.usize(..4)]).map(|_| rng.usize(..20)).collect();
        let total: Result<usize, _> = throws.iter().map(|&throw| worth(&rows, throw)).sum();
        trapped += usize::from(total.is_err());

        let table: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let throws: String = throws.iter().map(|throw| format!("{throw} ")).collect();
        let input = format!("{table}{}\n\n{throws}", "-".repeat(22));
        assert_gives(&program, &input, Options::new(), total.map(|total| format!("{total}\n")));
    }
    assert!((5..60).contains(&trapped), "{trapped} tables trap a ball");
}
