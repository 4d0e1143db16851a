//! Built-ins. Most are simply called; those that look at the board ask no more of it than they need.

use super::position::{Location, Origin};
use super::{FAILS, Stop, Traced, Tracer};
use crate::builtins::{self, Body, Call};
use crate::ir::{
    Attribute, BuiltinId, CellType, Expr, ExprKind, Intrinsic, Operator, Special, Type, VOID,
};
use crate::pattern::CellTest;
use crate::world::{Directions, Grid, HOLE, List, Point, Topology, Value, arithmetic};

impl Tracer<'_> {
    pub(super) fn builtin(&mut self, expr: &Expr, id: BuiltinId, args: &[Expr]) -> Traced<Value> {
        use Special::*;
        if let [list] = args
            && let ExprKind::Comprehension { clauses, item } = &list.kind
            && let Some(value) = self.reduce(expr, id.special, clauses, item)?
        {
            return Ok(value);
        }
        let values = match (id.special, args) {
            (Some(survey @ (PointsOf | Locate | CountOf)), [board, cells])
                if board.is_board() && !self.is_board_fixed() =>
            {
                let cells = self.unchanging(|tracer| tracer.value(cells))?;
                return self.survey(expr, survey, cells);
            }
            (Some(Rearranges), [board, line])
                if board.is_board()
                    && matches!(expr.ty, Type::List(_))
                    && !self.is_board_fixed() =>
            {
                let line = self.unchanging(|tracer| tracer.value(line))?;
                return self.line_of_board(id, line);
            }
            (Some(Points | Width | Height | Bounds | Neighbours | Ray), [board, ..])
                if board.is_board() =>
            {
                [vec![Value::Grid(self.first_board().clone())], self.values(&args[1..])?].concat()
            }
            _ => self.values(args)?,
        };
        let Body::Native(native) = builtins::get(id).body else { return Err(FAILS) };
        let types: Vec<_> = args.iter().map(|arg| arg.ty.clone()).collect();
        let value = native(Call { args: &values, types: &types, threads: Some(1) })?;
        self.spend(match &value {
            Value::List(_) | Value::Set(_) | Value::Map(_) | Value::Text(_) => value.len() / 8,
            Value::Grid(grid) => usize::try_from(grid.live_count() / 8).unwrap_or(usize::MAX),
            _ => 0,
        })?;
        Ok(value)
    }

    /// `row` or `column`. Called on a board of the cells' numbers, it tells which cells to ask for.
    fn line_of_board(&mut self, id: BuiltinId, line: Value) -> Traced<Value> {
        let Body::Native(native) = builtins::get(id).body else { return Err(FAILS) };
        let board = self.first_board().clone();
        self.spend(board.weight())?;
        let number =
            |p| board.index_of(p).filter(|_| board.contains(p)).map_or(HOLE, |it| it as i64 + 1);
        let numbers = Grid::from_fn(CellType::Int, board.width(), board.height(), number)?;
        let args = [numbers.with_wrapping(board.topology() == Topology::Torus).into(), line];
        let (width, blank) = (board.width() as i64, board.cell_type().blank());
        let numbers = native(Call { args: &args, types: &[], threads: Some(1) })?;
        let cell = |number: Value| match number.int() - 1 {
            -1 => Ok(blank),
            index => self.cell(Point::new(index % width, index / width).into()),
        };
        Ok(List::Ints(numbers.items().map(cell).collect::<Traced<_>>()?).into())
    }

    /// `points`, `locate` or `count` of the board's cells that hold one of `values`.
    fn survey(&mut self, expr: &Expr, survey: Special, values: Value) -> Traced<Value> {
        let cells = CellTest::of(&values);
        let term = |tracer: &mut Self, p: Point| Ok(tracer.cell_is(p.into(), &cells)?.into());
        if survey == Special::CountOf
            && let Some(count) = self.sum_over_board(expr, vec![values], term)?
        {
            return Ok(count.into());
        }
        let points = self.points_holding(&cells)?;
        match survey {
            Special::CountOf => Ok(points.len().into()),
            Special::Locate => points.first().map(|&p| p.into()).ok_or(FAILS),
            _ => Ok(List::Points(points).into()),
        }
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Expr]) -> Traced<Value> {
        let (win, lose) = (self.program.win, self.program.lose);
        match intrinsic {
            Intrinsic::Lost => return Ok(self.declared(lose)?.into()),
            Intrinsic::Won => {
                return Ok((self.declared(lose)? == 0 && self.declared(win)? != 0).into());
            }
            Intrinsic::Around => return self.around(args),
            Intrinsic::Forward => {
                let (piece, steps) = (self.piece(&args[0])?, self.value(&args[1])?.int());
                let dir = self.attribute(piece, Attribute::Dir)?.value.point();
                let by = arithmetic::points(Operator::Multiply, dir, Point::new(steps, steps))?;
                let to = self.attribute(piece, Attribute::Pos)?.locus().moved(Operator::Add, by)?;
                self.set_attribute(piece, Attribute::Pos, to.into())?;
            }
            Intrinsic::Turn => {
                let (piece, turn) = (self.piece(&args[0])?, self.value(&args[1])?.int());
                let dir = self.attribute(piece, Attribute::Dir)?.value.point();
                self.first_board().check_turn()?;
                let turned = Value::from(arithmetic::turned(dir, turn)?);
                self.set_attribute(piece, Attribute::Dir, turned.into())?;
            }
            Intrinsic::Remove => {
                let piece = self.piece(&args[0])?;
                self.check_present(piece)?;
                if let Origin::Listed(_) = self.met[piece].origin {
                    return Err(Stop::Beyond("supposes a piece away"));
                }
                self.write(Location::IsPresent(piece), false.into())?;
            }
            Intrinsic::View => return Err(Stop::Beyond("reads the whole board")),
            Intrinsic::Load => return Err(Stop::Beyond("replaces the board")),
            Intrinsic::Pay => self.pay(&args[0])?,
            Intrinsic::Play
            | Intrinsic::Solve
            | Intrinsic::Stuck
            | Intrinsic::Reachable
            | Intrinsic::OnCheapest
            | Intrinsic::Ways
            | Intrinsic::Solutions
            | Intrinsic::Guess
            | Intrinsic::Put => {
                return Err(Stop::Beyond("tries other moves"));
            }
            Intrinsic::Print | Intrinsic::Random => return Err(FAILS),
        }
        Ok(Value::NOTHING)
    }

    fn around(&mut self, args: &[Expr]) -> Traced<Value> {
        let (here, values) = (self.locus(&args[0])?, self.value(&args[1])?);
        let (cells, mut count) = (CellTest::of(&values), 0_i64);
        if cells.passes(VOID) {
            return Err(Stop::Beyond("counts places off the board"));
        }
        let directions = self.value(&args[2])?;
        for &d in Directions::given_or(&directions, self.first_board().ring())?.iter() {
            self.spend(1)?;
            count += i64::from(self.cell_is(here.moved(Operator::Add, d)?, &cells)?);
        }
        Ok(count.into())
    }
}
