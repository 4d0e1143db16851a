//! Pieces, and the legend that says how they are written in pictures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::position::{Piece, PieceId};
use super::{Evaluator, Flow, error};
use crate::ir::{Attribute, CellType, Expr, KindId};
use crate::world::{Figure, Grid, Point, Scene, Value, to_char};

/// An entry of the legend, evaluated.
#[derive(Clone)]
pub(super) struct LegendEntry {
    symbol: i64,
    kind: KindId,
    facing: Option<Point>,
    on: Option<i64>,
    fields: BTreeMap<usize, Value>,
}

/// A piece value, with the kind that its type gives it.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub id: PieceId,
    pub kind: KindId,
}

impl Evaluator<'_> {
    pub(super) fn spawn(&mut self, kind: KindId, pos: Point, dir: Point) -> Flow {
        let fields = self.new_fields(kind, &BTreeMap::new())?;
        Ok(self.add_piece(Piece { kind, pos: self.position.board.wrap(pos), dir, fields }))
    }

    pub(super) fn add_piece(&mut self, piece: Piece) -> Value {
        self.births += 1;
        self.position.pieces.push((self.births, piece));
        self.births.into()
    }

    /// Those that are not `stated` "are evaluated at each spawn".
    fn new_fields(&mut self, kind: KindId, stated: &BTreeMap<usize, Value>) -> Flow<Vec<Value>> {
        let fields = self.program[kind].fields.iter().enumerate();
        fields
            .map(|(index, field)| {
                stated.get(&index).cloned().map_or_else(|| self.call(field.value, &[]), Ok)
            })
            .collect()
    }

    pub(super) fn only_piece(&self, kind: KindId) -> Flow {
        let found = match self.position.every(kind, None)[..] {
            [only] => return Ok(only.into()),
            [] => "there is none".into(),
            ref several => format!("there are {}", several.len()),
        };
        let name = &self.program[kind].name;
        Err(error(format!("`{name}` means the only {name}, but {found}")))
    }

    pub(super) fn reference(&mut self, expr: &Expr) -> Flow<Reference> {
        let id = self.eval(expr)?.int();
        Ok(Reference { id, kind: expr.piece_kind().expect("the checker saw a piece") })
    }

    /// "Using one that was removed or undone is an error."
    pub(super) fn piece(&mut self, Reference { id, kind }: Reference) -> Flow<&mut Piece> {
        let name = &self.program[kind].name;
        let gone = || format!("this {name} is gone: it was removed, or its `spawn` was undone");
        let found = self.position.pieces.iter_mut().find(|(each, _)| *each == id);
        found.map(|(_, piece)| piece).ok_or_else(|| error(gone()))
    }

    pub(super) fn attribute(&mut self, piece: Reference, attribute: Attribute) -> Flow {
        let piece = self.piece(piece)?;
        Ok(match attribute {
            Attribute::Pos => piece.pos.into(),
            Attribute::Dir => piece.dir.into(),
            Attribute::Field(field) => piece.fields[field].clone(),
        })
    }

    pub(super) fn set_attribute(
        &mut self,
        piece: Reference,
        attribute: Attribute,
        value: Value,
    ) -> Flow<()> {
        match attribute {
            Attribute::Pos => self.piece(piece)?.pos = self.position.board.wrap(value.point()),
            Attribute::Dir => self.piece(piece)?.dir = value.point(),
            Attribute::Field(field) => self.piece(piece)?.fields[field] = value,
        }
        Ok(())
    }

    pub(super) fn evaluate_legend(&mut self) -> Flow<()> {
        let mut legend = vec![];
        for entry in &self.program.legend {
            let facing = entry.facing.map(|it| self.call(it, &[])).transpose()?;
            let on = entry.on.map(|it| self.call(it, &[])).transpose()?;
            let (facing, on) = (facing.map(|it| it.point()), on.map(|it| it.int()));
            let fields = entry.fields.iter().map(|&(index, it)| Ok((index, self.call(it, &[])?)));
            let fields = fields.collect::<Flow<_>>()?;
            legend.push(LegendEntry { symbol: entry.symbol, kind: entry.kind, facing, on, fields });
        }
        self.legend = legend;
        Ok(())
    }

    /// It "removes all pieces, makes `picture` the board and lifts pieces off it by the legend".
    pub(super) fn load_picture(&mut self, picture: Rc<Grid>) -> Flow<()> {
        self.position.pieces.clear();
        self.position.board = picture;
        self.indivisibly(Self::lift_pieces)
    }

    /// The legend "lifts them off the declared board, leaving the value after `on`, or else a
    /// space, 0 or the background".
    pub(super) fn lift_pieces(&mut self) -> Flow<()> {
        let declared = self.position.board.clone();
        let blank = declared.background().unwrap_or(declared.cell_type().blank());
        self.spend(declared.width().saturating_mul(declared.height()))?;
        let mut lifted = vec![];
        for p in declared.bounds().points() {
            if let Some(entry) = self.legend.iter().find(|it| it.symbol == declared.get(p)) {
                Rc::make_mut(&mut self.position.board).write(p, entry.on.unwrap_or(blank))?;
                lifted.push((p, entry.clone()));
            }
        }
        for (pos, LegendEntry { kind, facing, fields, .. }) in lifted {
            let fields = self.new_fields(kind, &fields)?;
            self.add_piece(Piece { kind, pos, dir: facing.unwrap_or(Point::NORTH), fields });
        }
        Ok(())
    }

    /// The board, and the piece that shows on each cell: "the kind declared first".
    pub(super) fn scene(&self) -> Scene {
        let board = match self.program.board {
            Some(_) => self.position.board.clone(),
            None => Rc::new(Grid::plane(CellType::Char, ' ' as i64)),
        };
        let figure = |(_, piece): &(_, Piece)| {
            let Piece { kind, pos, dir, .. } = *piece;
            Figure { kind, pos, dir, symbol: self.symbol(piece, &board) }
        };
        let mut figures: Vec<_> = self.position.sorted(|_| true).into_iter().map(figure).collect();
        figures.sort_by_key(|figure| (figure.pos.y, figure.pos.x));
        figures.dedup_by_key(|figure| figure.pos);
        Scene { figures, ..Scene::of_grid(board) }
    }

    /// "A piece is drawn by the entry that fits best. If none fits, `on` is left out of account;
    /// failing that, it is its kind's first letter."
    fn symbol(&self, piece: &Piece, board: &Grid) -> char {
        let stated =
            |it: &LegendEntry| it.facing.iter().len() + it.on.iter().len() + it.fields.len();
        let best = |minds_the_cell: bool| {
            let fits = |entry: &&LegendEntry| {
                entry.kind == piece.kind
                    && entry.facing.is_none_or(|facing| facing == piece.dir)
                    && entry.fields.iter().all(|(&index, value)| piece.fields[index] == *value)
                    && entry.on.is_none_or(|on| !minds_the_cell || on == board.get(piece.pos))
            };
            self.legend.iter().filter(fits).min_by_key(|entry| Reverse(stated(entry)))
        };
        let best = best(true).or_else(|| best(false));
        let symbol = best.and_then(|entry| match board.cell_type() {
            CellType::Char => Some(to_char(entry.symbol)),
            CellType::Int => char::from_digit(entry.symbol.try_into().ok()?, 10),
        });
        symbol.or(self.program[piece.kind].name.chars().next()).expect("a name has a letter")
    }
}
