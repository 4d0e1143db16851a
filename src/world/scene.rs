//! A position as it is seen: the board, and the piece that shows on each cell.

use std::rc::Rc;

use hashbrown::HashSet;

use super::display::grid_text;
use super::{Bounds, Fill, Givens, Grid, HOLE, Legend, Marks, Point, Position, to_char};
use crate::ir::{CellType, KindId, Program};
use crate::source::Result;

/// Cheap to make and to keep: the board is shared.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    /// For a program with no board, a plane of spaces.
    pub board: Rc<Grid>,
    /// One for each place where any piece stands, on the board or off it, in reading order.
    pub figures: Vec<Figure>,
    /// Empty if the board has been replaced by one that they do not suit.
    pub marks: Rc<Marks>,
    /// `None` without `fill`.
    pub givens: Option<Givens>,
    pub annotations: Rc<Annotations>,
}

/// What the play screen of a logic puzzle adds to the board.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Annotations {
    /// The player has marked these cells so.
    pub known_blank: HashSet<Point>,
    /// The cells of broken rules, or an entry that is wrong.
    pub faulted: HashSet<Point>,
}

/// A piece as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub kind: KindId,
    pub pos: Point,
    pub dir: Point,
    pub symbol: char,
}

/// The one char that shows a cell value, if there is one.
pub(crate) fn glyph(cell_type: CellType, cell: i64) -> Option<char> {
    match cell_type {
        CellType::Char => Some(to_char(cell)),
        CellType::Int => char::from_digit(u32::try_from(cell).ok()?, 10),
    }
}

impl Scene {
    pub fn new(program: &Program, legend: &Legend, position: &Position) -> Scene {
        let board = match program.board {
            Some(_) => position.board.clone(),
            None => Rc::new(Grid::plane(CellType::Char, ' ' as i64)),
        };
        let (mut figures, mut taken) = (vec![], HashSet::new());
        for (index, pieces) in position.pieces.iter().enumerate() {
            let kind = KindId(index);
            let initial = program[kind].name.chars().next().unwrap_or('?');
            for slot in pieces.sorted_slots() {
                let (pos, dir) = (pieces.pos(slot), pieces.dir(slot));
                if taken.insert(pos) {
                    let symbol = legend.symbol(kind, dir, pieces.fields(slot), board.get(pos));
                    let symbol = symbol.and_then(|cell| glyph(board.cell_type(), cell));
                    figures.push(Figure { kind, pos, dir, symbol: symbol.unwrap_or(initial) });
                }
            }
        }
        figures.sort_unstable_by_key(|figure| figure.pos.reading_order());
        let marks =
            if position.marks.suit(&board) { position.marks.clone() } else { Rc::default() };
        let givens = position.givens.clone().filter(|givens| givens.bounds() == board.bounds());
        let fills = || program.fills.iter().map(|id| Fill::of(&position.globals[id.0])).collect();
        let givens = givens.map(|board| Givens { board, fills: fills() });
        Scene { figures, marks, givens, ..Scene::of_grid(board) }
    }

    /// With no pieces and no marks.
    pub fn of_grid(board: Rc<Grid>) -> Scene {
        let (figures, marks, givens, annotations) = Default::default();
        Scene { board, figures, marks, givens, annotations }
    }

    /// Whether it is drawn as a pencil puzzle is: with marks, or with cells to fill in.
    pub fn is_pencil_puzzle(&self) -> bool {
        !self.marks.is_empty() || self.givens.is_some()
    }

    /// Whether `p` is a cell for the player of a logic puzzle to fill.
    pub fn is_open(&self, p: Point) -> bool {
        self.givens.as_ref().is_some_and(|givens| givens.is_open(p))
    }

    /// The board's bounds. On a plane they are widened to include the pieces.
    pub fn bounds(&self) -> Bounds {
        let on_plane = self.figures.iter().filter(|_| self.board.background().is_some());
        on_plane.fold(self.board.bounds(), |bounds, figure| bounds.including(figure.pos))
    }

    pub fn figure_at(&self, p: Point) -> Option<&Figure> {
        let key = |figure: &Figure| figure.pos.reading_order();
        Some(&self.figures[self.figures.binary_search_by_key(&p.reading_order(), key).ok()?])
    }

    /// The part within `bounds`, as `print` writes a grid.
    pub fn text(&self, bounds: Bounds) -> Result<String> {
        let mut text = String::new();
        let symbol = |p| self.figure_at(p).filter(|_| self.board.contains(p)).map(|f| f.symbol);
        grid_text(&mut text, &self.board, bounds, &symbol)?;
        Ok(text)
    }

    /// The language's `view()`. Numbers that are not digits take the columns that they print in.
    pub fn view(&self) -> Result<Grid> {
        let Some(mut view) = self.board_as_chars()? else {
            let text = self.text(self.bounds())?;
            let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
            let cell = |p: Point| *rows[p.y as usize].get(p.x as usize).unwrap_or(&' ') as i64;
            let width = rows.iter().map(Vec::len).max().unwrap_or(0);
            return Grid::from_fn(CellType::Char, width, rows.len(), cell);
        };
        for figure in self.figures.iter().filter(|figure| self.board.contains(figure.pos)) {
            view.set(figure.pos, figure.symbol as i64);
        }
        Ok(view)
    }

    fn board_as_chars(&self) -> Result<Option<Grid>> {
        let board = &*self.board;
        if board.cell_type() == CellType::Char {
            return Ok(Some(board.clone()));
        }
        Grid::checked_area(board.width(), board.height())?;
        let digit = |cell| glyph(CellType::Int, cell).map(|digit| digit as i64);
        let mut chars = match board.background().map(digit) {
            Some(Some(background)) => Grid::plane(CellType::Char, background),
            Some(None) => return Ok(None),
            None => Grid::filled(CellType::Char, board.width(), board.height(), HOLE)?,
        };
        let mut all_digits = true;
        board.for_each_live(|p, cell| match digit(cell) {
            Some(digit) => chars.set(p, digit),
            None => all_digits = false,
        });
        Ok(all_digits.then(|| chars.with_hex(board.is_hex())))
    }
}
