use unicode_width::UnicodeWidthStr;

use super::*;
use crate::ir::{CellType, Program};
use crate::render::{Colors, printable};
use crate::world::{Grid, HOLE, Marks, Point, Scene};

fn scene(width: usize, height: usize, mut cell: impl FnMut(Point) -> char) -> Scene {
    let board = Grid::from_fn(CellType::Char, width, height, |p| cell(p) as i64).unwrap();
    Scene::of_grid(board.into())
}

/// A line as it shows, without its colours.
fn visible(line: &str) -> String {
    let mut parts = line.split('\x1b');
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect()
}

#[test]
fn a_board_stays_within_its_room_and_a_click_finds_the_cursor() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let (width, height) = (random.usize(1..40), random.usize(1..30));
        let scene = scene(width, height, |_| random.choice(['.', '#', 'a', '🙂', '/']).unwrap());
        let colors = random.choice([Colors::Plain, Colors::Indexed, Colors::True]).unwrap();
        let room = Room::new(colors, random.usize(4..90), random.usize(1..30));
        let room = Room { largest: 4, has_brackets: true, ..room };
        let mut camera = Camera::new(&Program::default(), &scene);
        for _ in 0..2 {
            let cursor = Point::new(random.i64(0..width as i64), random.i64(0..height as i64));
            let (lines, columns) =
                camera.lines(&scene, room, Highlights { chosen: &[cursor], lit: &[] });
            assert!(lines.len() <= room.rows && columns <= room.columns);
            assert!(camera.shown().contains(cursor));
            for (row, line) in lines.iter().map(|line| visible(line)).enumerate() {
                assert!(line.width() == columns || colors == Colors::Plain, "{line:?}");
                if let Some(at) = line.find('[') {
                    assert_eq!(camera.cell_at(line[..at].width(), row), Some(cursor));
                }
            }
        }
    }
}

/// A board of square or hex cells, with any of the marks that suit it.
fn marked_scene(random: &mut fastrand::Rng) -> Scene {
    let (width, height, is_hex) = (random.usize(1..16), random.usize(1..12), random.bool());
    let cell = |_| random.choice(['.' as i64, '#' as i64, 'a' as i64, 'o' as i64, HOLE]).unwrap();
    let board = Grid::from_fn(CellType::Char, width, height, cell).unwrap().with_hex(is_hex);
    let mut marks =
        Marks { bounds: board.bounds(), edges: !is_hex && random.bool(), ..Marks::default() };
    let text = |random: &mut fastrand::Rng| {
        random
            .choice(["", "7", "12", "世界", "\x1b\n", "e\u{301}", "rather a long one"])
            .unwrap()
            .to_owned()
    };
    if random.bool() {
        marks.areas = Grid::from_fn(CellType::Int, width, height, |_| random.i64(0..3)).ok();
    }
    for _ in 0..random.usize(0..3) {
        let p = random.choice(Vec::from_iter(board.bounds().points())).unwrap();
        marks.labels.insert(p, text(random));
    }
    for (margin, count) in marks.margins.iter_mut().zip([height, height, width, width]) {
        if random.usize(0..3) == 0 {
            *margin = (0..count)
                .map(|_| (0..random.usize(0..3)).map(|_| text(random)).collect())
                .collect();
        }
    }
    Scene { marks: marks.into(), ..Scene::of_grid(board.into()) }
}

#[test]
fn hexagons_and_marks_stay_within_their_room_and_a_click_finds_the_cursor() {
    let (mut random, mut clicks) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..400 {
        let scene = marked_scene(&mut random);
        let cells = Vec::from_iter(scene.bounds().points().filter(|&p| scene.board.contains(p)));
        let colors = random.choice([Colors::Plain, Colors::True]).unwrap();
        let room = Room::new(colors, random.usize(0..120), random.usize(0..45));
        let room = Room { largest: 4, has_brackets: true, may_shrink: random.bool(), ..room };
        for _ in 0..2 {
            let mut camera = Camera::new(&Program::default(), &scene);
            let cursor = random.choice(&cells).copied();
            let highlights = Highlights { chosen: cursor.as_slice(), lit: &[] };
            let (lines, columns) = camera.lines(&scene, room, highlights);
            assert!(lines.len() <= room.rows.max(1) && columns <= room.columns.max(1));
            assert!(cursor.is_none_or(|cursor| camera.shown().contains(cursor)));
            for (row, line) in lines.iter().map(|line| visible(line)).enumerate() {
                assert!(line.width() <= columns && !line.contains(char::is_control), "{line:?}");
                if let Some(at) = line.find('[').filter(|_| line.contains(']')) {
                    assert_eq!(camera.cell_at(line[..at].width() + 1, row), cursor, "{lines:#?}");
                    clicks += 1;
                }
            }
            camera.pan(random.choice(Point::ORTHOGONAL).unwrap());
            assert!(camera.lines(&scene, room, highlights).0.len() <= room.rows.max(1));
        }
    }
    assert!(clicks > 300, "{clicks}");
}

#[test]
fn the_camera_follows_a_change_far_away() {
    let with_spark = |spark: Point| scene(200, 200, |p| if p == spark { '*' } else { '.' });
    let (first, room) = (with_spark(Point::new(-1, -1)), Room::new(Colors::Plain, 40, 20));
    let mut camera = Camera::new(&Program::default(), &first);
    camera.lines(&first, room, Highlights::default());
    let (lines, _) = camera.lines(&with_spark(Point::new(150, 90)), room, Highlights::default());
    assert!(lines.concat().contains('*'));
}

#[test]
fn text_is_escaped_and_cut_to_its_columns() {
    assert_eq!(printable("a\x1b\n", 20), "a\\u{1b}\\n");
    assert_eq!(printable("🙂🙂🙂", 5), "🙂🙂…");
    assert_eq!(printable("abc", 0), "");
}
