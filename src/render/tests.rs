use std::io::Cursor;

use unicode_width::UnicodeWidthStr;

use super::reel::Reel;
use super::sketch::Sketch;
use super::view::View;
use super::*;
use crate::ir::{CellType, Program};
use crate::world::{Bounds, Grid, Point, Scene};

fn scene(width: usize, height: usize, mut cell: impl FnMut(Point) -> char) -> Scene {
    let board = Grid::from_fn(CellType::Char, width, height, |p| cell(p) as i64).unwrap();
    Scene { board: board.into(), figures: vec![] }
}

/// A line as it shows, without its colours.
fn visible(line: &str) -> String {
    let mut parts = line.split('\x1b');
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect()
}

#[test]
fn a_reel_gives_back_what_it_was_given() {
    let mut random = fastrand::Rng::with_seed(1);
    let sketches = [1, 127, 128, 129, 1024].map(|side| {
        let (view, mut sprites) = (View::of(Bounds::of_size(side, side.min(40))), vec![]);
        while sprites.len() < view.area() {
            let length = random.usize(1..=view.area() - sprites.len());
            sprites.resize(sprites.len() + length, random.u16(..) >> random.u32(..16));
        }
        Sketch { view, sprites, surround: random.u16(..) }
    });
    let mut reel = Reel::new(Cursor::new(vec![]));
    sketches.iter().for_each(|sketch| reel.push(sketch).unwrap());
    assert_eq!(reel.replay().unwrap().map(Result::unwrap).collect::<Vec<_>>(), sketches);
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
