//! Expressions that give a value.

use std::rc::Rc;

use super::looking::off_the_grid;
use super::position::Location;
use super::{FAILS, Held, Locus, MOST_DEPTH, Stop, Traced, Tracer};
use crate::ir::{Attribute, Binding, Type};
use crate::ir::{Case, Clause, Comparison, Expr, ExprKind, FunctionId, Operator, Role};
use crate::pattern::CellTest;
use crate::world::{Grid, HOLE, IntRange, List, Map, Point, Value, arithmetic};

/// The board is read whole only if no more cells than this are written.
const MOST_CELLS_READ_WHOLE: usize = 16;
/// A larger offset could overflow where the point itself does not, or the other way round.
const MOST_OFFSET: u64 = 1 << 32;

fn pieces_value(pieces: Vec<usize>) -> Value {
    pieces.into_iter().map(Value::from).collect::<List>().into()
}

/// The piece and the point of `kind.pos == point`.
fn only_piece_at<'e>(pos: &'e Expr, point: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
    let ExprKind::Attribute(piece, Attribute::Pos) = &pos.kind else { return None };
    matches!(piece.kind, ExprKind::OnlyPiece(_)).then_some((piece, point))
}

impl Locus {
    pub(super) fn moved(self, operator: Operator, by: Point) -> Traced<Locus> {
        if self.is_offset && by.x.unsigned_abs().max(by.y.unsigned_abs()) > MOST_OFFSET {
            return Err(Stop::Particular);
        }
        Ok(Locus { p: arithmetic::points(operator, self.p, by)?, ..self })
    }
}

pub(super) fn combine(operator: Operator, a: Held, b: Held) -> Traced<Held> {
    match operator {
        Operator::Add | Operator::Subtract if a.is_offset => {
            return Ok(a.locus().moved(operator, b.exact()?.point())?.into());
        }
        Operator::Add if b.is_offset => return combine(operator, b, a),
        _ => {}
    }
    Ok(arithmetic::apply(operator, a.exact()?, b.exact()?)?.into())
}

impl Tracer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Traced<Value> {
        self.held(expr)?.exact()
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Traced<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn holds(&mut self, expr: &Expr) -> Traced<bool> {
        Ok(self.value(expr)?.bool())
    }

    pub(super) fn locus(&mut self, expr: &Expr) -> Traced<Locus> {
        Ok(self.held(expr)?.locus())
    }

    pub(super) fn piece(&mut self, expr: &Expr) -> Traced<usize> {
        Ok(self.value(expr)?.int() as usize)
    }

    /// Takes a step, one level further down the native stack.
    pub(super) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Traced<T>) -> Traced<T> {
        self.depth += 1;
        let result = match self.spend(1) {
            Ok(()) if self.depth > MOST_DEPTH => Err(Stop::Beyond("nests too deeply")),
            Ok(()) => work(self),
            Err(stop) => Err(stop),
        };
        self.depth -= 1;
        result
    }

    pub(super) fn held(&mut self, expr: &Expr) -> Traced<Held> {
        let held = self.deeper(|tracer| tracer.evaluate(expr));
        if let Err(Stop::Beyond(_)) = held {
            self.culprit.get_or_insert(expr.span);
        }
        held
    }

    /// Evaluates the forms that can give an offset from the roamer, and passes the others on.
    fn evaluate(&mut self, expr: &Expr) -> Traced<Held> {
        match &expr.kind {
            ExprKind::Local(local) => Ok(self.locals[local.0].clone()),
            ExprKind::Global(id) => self.held_at(Location::Var(*id)),
            ExprKind::Attribute(piece, attribute) => {
                let piece = self.piece(piece)?;
                self.attribute(piece, *attribute)
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let held = combine(*operator, self.held(a)?, self.held(b)?)?;
                if let Value::Text(_) | Value::List(_) = held.value {
                    self.spend(held.value.len())?;
                }
                Ok(held)
            }
            ExprKind::Block(items) => {
                items.iter().try_fold(Held::default(), |_, item| self.held(item))
            }
            ExprKind::If { condition, then, otherwise } => {
                let branch = if self.holds(condition)? { Some(then) } else { otherwise.as_ref() };
                branch.map_or(Ok(Held::default()), |branch| self.held(branch))
            }
            _ => self.evaluate_exactly(expr).map(Held::from),
        }
    }

    fn evaluate_exactly(&mut self, expr: &Expr) -> Traced<Value> {
        match &expr.kind {
            ExprKind::Scalar(scalar) => Ok((*scalar).into()),

            ExprKind::Item(tuple, index) => Ok(self.value(tuple)?.field(*index)),
            ExprKind::Index(whole, key) => self.index(whole, key),
            ExprKind::Not(operand) => Ok((!self.holds(operand)?).into()),
            ExprKind::Compare(comparison, a, b) => self.compare(*comparison, a, b).map(Value::from),
            ExprKind::And(a, b) => Ok((self.holds(a)? && self.holds(b)?).into()),
            ExprKind::Or(a, b) => Ok((self.holds(a)? || self.holds(b)?).into()),
            ExprKind::Call(function, args) => self.call_with(*function, args),
            ExprKind::Builtin(id, args) => self.builtin(expr, *id, args),
            ExprKind::Intrinsic(intrinsic, args) => self.intrinsic(*intrinsic, args),
            ExprKind::Rule(arms) => self.apply(arms).map(Value::from),
            ExprKind::Score(arms) => self.score(expr, arms).map(Value::from),
            ExprKind::Find { pattern, fields } => self.find(pattern, fields),
            _ => self.construct(expr),
        }
    }

    /// The rarer forms, apart so that the frames of the others stay small.
    fn construct(&mut self, expr: &Expr) -> Traced<Value> {
        Ok(match &expr.kind {
            ExprKind::Text(text) => Value::from(&**text),
            ExprKind::Tuple(items) => Value::tuple(self.values(items)?),
            ExprKind::List(items) => self.values(items)?.into_iter().collect::<List>().into(),
            ExprKind::Map(pairs) => {
                let pairs =
                    pairs.iter().map(|(key, item)| Ok((self.value(key)?, self.value(item)?)));
                pairs.collect::<Traced<Map>>()?.into()
            }
            ExprKind::Range { start, end, inclusive } => {
                let (start, end) = (self.value(start)?.int(), self.value(end)?.int());
                List::Range(IntRange::new(start, end, *inclusive)).into()
            }
            ExprKind::Comprehension { clauses, item } => {
                let mut items = vec![];
                self.comprehend(clauses, &mut |tracer| {
                    items.push(tracer.value(item)?);
                    Ok(true)
                })?;
                items.into_iter().collect::<List>().into()
            }
            ExprKind::Board => Value::Grid(self.whole_board()?),
            ExprKind::OnlyPiece(kind) => match self.every(*kind)?[..] {
                [piece] => piece.into(),
                _ => return Err(FAILS),
            },
            ExprKind::Every { kind, at: None } => pieces_value(self.every(*kind)?),
            ExprKind::Every { kind, at: Some(at) } => {
                let locus = self.locus(at)?;
                pieces_value(self.every_at(*kind, locus)?)
            }
            ExprKind::Slice(whole, indices) => {
                self.value(whole)?.slice(self.value(indices)?.list())?
            }
            ExprKind::Negate(operand) => {
                combine(Operator::Multiply, self.held(operand)?, Value::Int(-1).into())?.value
            }
            ExprKind::In(item, whole) => self.is_in(item, whole)?.into(),
            ExprKind::Match { subject, cases } => {
                let subject = self.value(subject)?;
                for (case, body) in cases {
                    if self.fits(&subject, case)? {
                        return self.value(body);
                    }
                }
                return Err(FAILS);
            }
            ExprKind::Format(_) => return Err(Stop::Beyond("puts a text together")),
            _ => return self.execute(expr),
        })
    }

    /// Evaluates an operand that follows `board`. It must not write, since the board is read later.
    pub(super) fn unchanging<T>(&mut self, work: impl FnOnce(&mut Self) -> Traced<T>) -> Traced<T> {
        let before = self.draft.clone();
        let result = work(self)?;
        (self.draft == before).then_some(result).ok_or(Stop::Beyond("writes within an operand"))
    }

    /// The language's `board[p]`.
    pub(super) fn board_at(&mut self, locus: Locus) -> Traced<i64> {
        match self.cell(locus)? {
            HOLE => off_the_grid(self.first_board()),
            cell => Ok(cell),
        }
    }

    fn whole_board(&mut self) -> Traced<Rc<Grid>> {
        let (mut board, places) = (self.first_board().clone(), &self.grounds.layout.cells.places);
        if places.values.len() > MOST_CELLS_READ_WHOLE {
            return Err(Stop::Beyond("reads the whole board"));
        }
        for p in places.values.clone() {
            Rc::make_mut(&mut board).set(p, self.cell(p.into())?);
        }
        Ok(board)
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Traced<bool> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            return Ok(comparison.holds(self.value(a)?.cmp(&self.value(b)?)));
        }
        let are_equal = if (a.is_board() || b.is_board()) && !self.is_board_fixed() {
            let other = self.unchanging(|tracer| tracer.value(if a.is_board() { b } else { a }))?;
            self.board_equals(other.grid())?
        } else if let (ExprKind::Index(board, at), ExprKind::Scalar(cell @ 0..), Type::Char) =
            (&a.kind, &b.kind, &a.ty)
            && self.names_board(board)
        {
            let locus = self.unchanging(|tracer| tracer.locus(at))?;
            self.cell_is(locus, &CellTest::of(&Value::Int(*cell)))?
        } else if let ExprKind::Index(grid, at) = &a.kind
            && matches!(grid.ty, Type::Grid(_))
            && !self.names_board(grid)
        {
            self.cell_equals(grid, at, b)?
        } else if let Some((piece, point)) = only_piece_at(a, b).or(only_piece_at(b, a)) {
            let (piece, locus) =
                self.unchanging(|tracer| Ok((tracer.piece(piece)?, tracer.locus(point)?)))?;
            self.stands_at(piece, locus)?
        } else {
            match (self.held(a)?, self.held(b)?) {
                (a, b) if a.is_offset || b.is_offset => self.are_one(a.locus(), b.locus())?,
                (a, b) => a.value == b.value,
            }
        };
        Ok(are_equal == (comparison == Comparison::Equal))
    }

    /// Compares the board with a grid, asking about cells only up to the first difference.
    fn board_equals(&mut self, other: &Grid) -> Traced<bool> {
        let board = self.first_board().clone();
        let shape = |grid: &Grid| (grid.topology(), grid.bounds(), grid.is_hex());
        if shape(&board) != shape(other) {
            return Ok(false);
        }
        for p in board.bounds().points() {
            self.spend(1)?;
            let is_same = match other.get(p) {
                HOLE => !board.contains(p),
                cell => self.cell_is(p.into(), &CellTest::of(&cell.into()))?,
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn fits(&mut self, subject: &Value, case: &Case) -> Traced<bool> {
        match case {
            Case::Any => Ok(true),
            Case::Equal(expr) => Ok(self.value(expr)? == *subject),
            Case::Within(range) => Ok(self.value(range)?.contains(subject)),
            Case::Tuple(cases) => cases.iter().enumerate().try_fold(true, |fits, (index, case)| {
                Ok(fits && self.fits(&subject.field(index), case)?)
            }),
            Case::List(cases) => cases
                .iter()
                .zip(subject.items())
                .try_fold(subject.len() == cases.len(), |fits, (case, item)| {
                    Ok(fits && self.fits(&item, case)?)
                }),
            Case::Bind(local) => {
                self.bind(&Binding::Local(*local), subject.clone().into()).map(|()| true)
            }
            Case::Template(..) => Err(Stop::Beyond("takes a text apart")),
            Case::Either(cases) => {
                cases.iter().try_fold(false, |fits, case| Ok(fits || self.fits(subject, case)?))
            }
        }
    }

    /// Calls `visit` for each round of a comprehension while it gives `true`; gives whether it did.
    pub(super) fn comprehend(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Traced<bool>,
    ) -> Traced<bool> {
        match clauses {
            [] => visit(self),
            _ if clauses.len() > MOST_DEPTH / 8 => Err(Stop::Beyond("nests too deeply")),
            [Clause::If(condition), rest @ ..] => {
                Ok(!self.holds(condition)? || self.comprehend(rest, visit)?)
            }
            [Clause::For(binding, items), rest @ ..] => {
                for item in self.value(items)?.items() {
                    self.bind(binding, item.into())?;
                    if !self.comprehend(rest, visit)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    fn call_with(&mut self, function: FunctionId, args: &[Expr]) -> Traced<Value> {
        let args = args.iter().map(|arg| self.held(arg)).collect::<Traced<Vec<_>>>()?;
        let Role::Move { choices } = &self.program[function].role else {
            return self.call(function, args);
        };
        for (index, &list) in choices.iter().enumerate() {
            if !self.call(list, args[..index].to_vec())?.contains(&args[index].clone().exact()?) {
                return Ok(false.into());
            }
        }
        let before = self.draft.clone();
        match self.call(function, args) {
            Err(Stop::Illegal) => {
                self.draft = before;
                Ok(false.into())
            }
            result => result.map(|_| true.into()),
        }
    }
}
