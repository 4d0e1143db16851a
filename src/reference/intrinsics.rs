//! The built-ins that need more than their arguments, and values as `print` writes them.

use super::expressions::operate;
use super::{Evaluator, Flow, error};
use crate::ir::{Attribute, Expr, Intrinsic, Operator, Type};
use crate::source::Result;
use crate::world::{List, Point, Value, arithmetic, literal, to_text};

impl Evaluator<'_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Expr]) -> Flow {
        Ok(match intrinsic {
            Intrinsic::Print => {
                let line = self.texts(args)?.join(" ");
                self.output += &(line + "\n");
                Value::NOTHING
            }
            Intrinsic::Random => {
                let items = self.eval(&args[0])?.as_list();
                self.random(&items)?
            }
            Intrinsic::Play => {
                let moves = self.eval(&args[0])?;
                self.play(moves.str())?
            }
            Intrinsic::Solve => self.solve()?,
            Intrinsic::Reachable => self.reachable(&args[0])?,
            Intrinsic::OnCheapest => self.on_cheapest(&args[0])?,
            Intrinsic::Ways => self.count_ways()?,
            Intrinsic::Solutions => {
                let limit = self.eval(&args[0])?.int();
                self.solutions(limit)?
            }
            Intrinsic::Guess => self.guess()?.into(),
            Intrinsic::Put => {
                let at = self.eval_all(args)?.pop();
                self.put_choices(at)
            }
            Intrinsic::Pay => match self.eval(&args[0])?.int() {
                amount @ 0.. => {
                    self.position.paid += i128::from(amount);
                    Value::NOTHING
                }
                amount => {
                    return Err(error(format!(
                        "`pay` takes no negative amount, but this is {amount}"
                    )));
                }
            },
            Intrinsic::View => self.scene().view()?.into(),
            Intrinsic::Won => (!self.is_lost()? && self.meets_win()?).into(),
            Intrinsic::Lost => self.is_lost()?.into(),
            Intrinsic::Stuck => self.is_stuck()?.into(),
            Intrinsic::Forward => {
                let (piece, steps) = (self.reference(&args[0])?, self.eval(&args[1])?);
                let way = operate(Operator::Multiply, self.piece(piece)?.dir.into(), steps)?;
                let pos = operate(Operator::Add, self.piece(piece)?.pos.into(), way)?;
                self.set_attribute(piece, Attribute::Pos, pos)?;
                Value::NOTHING
            }
            Intrinsic::Turn => {
                let (piece, quarters) = (self.reference(&args[0])?, self.eval(&args[1])?.int());
                self.piece(piece)?;
                self.position.board.check_turn()?;
                let piece = self.piece(piece)?;
                piece.dir = arithmetic::turned(piece.dir, quarters)?;
                Value::NOTHING
            }
            Intrinsic::Load => {
                let picture = self.eval(&args[0])?.into_grid();
                self.load_picture(picture)?;
                Value::NOTHING
            }
            Intrinsic::Remove => {
                let piece = self.reference(&args[0])?;
                self.piece(piece)?;
                self.position.pieces.retain(|(id, _)| *id != piece.id);
                Value::NOTHING
            }
            Intrinsic::Around => {
                let [here, cells, dirs] = &self.eval_all(args)?[..] else { unreachable!() };
                let board = &self.position.board;
                let dirs: Vec<Point> = match args[2].ty {
                    Type::Unit if board.is_hex() => Point::HEXAGONAL.into(),
                    Type::Unit => Point::COMPASS.map(|(dir, _)| dir).into(),
                    _ => dirs.items().map(|dir| dir.point()).collect(),
                };
                let neighbours = dirs.iter().map(|&dir| board.read(here.point() + dir));
                neighbours.flatten().filter(|&cell| is_among(cell, cells)).count().into()
            }
        })
    }

    /// "`random` draws from SplitMix64", and "takes item `(next * len) >> 64`".
    pub(super) fn random(&mut self, items: &List) -> Flow {
        if items.is_empty() {
            return Err(error("`random` needs at least one item, but there are none"));
        }
        self.generator = self.generator.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut next = self.generator;
        next = (next ^ next >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        next = (next ^ next >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        next ^= next >> 31;
        Ok(items.get(((u128::from(next) * items.len() as u128) >> 64) as usize))
    }

    /// Evaluates all of `exprs`, and then writes each as `text(x)` does.
    pub(super) fn texts(&mut self, exprs: &[Expr]) -> Flow<Vec<String>> {
        let values = self.eval_all(exprs)?;
        let texts = values.iter().zip(exprs).map(|(value, expr)| match expr.ty.holds_piece() {
            true => self.literal(value, &expr.ty),
            false => to_text(value, &expr.ty),
        });
        Ok(texts.collect::<Result<_>>()?)
    }

    /// A value as a program would write it. A piece says what and where it is.
    pub(super) fn literal(&self, value: &Value, ty: &Type) -> Result<String> {
        Ok(match ty {
            Type::Piece(kind) => {
                let name = &self.program[*kind].name;
                let Some(piece) = self.position.piece(value.int()) else {
                    return Ok(format!("a removed {name}"));
                };
                let dir = piece.dir.direction_name().map_or(piece.dir.to_string(), str::to_owned);
                format!("{name} at {} facing {dir}", piece.pos)
            }
            Type::List(item) if ty.holds_piece() => {
                let items = value.items().map(|each| self.literal(&each, item));
                format!("[{}]", items.collect::<Result<Vec<_>>>()?.join(", "))
            }
            Type::Tuple(fields) if ty.holds_piece() => {
                let fields = fields.iter().enumerate().map(|(i, field)| {
                    let name = field.name.as_ref().map(|name| format!("{name}: "));
                    Ok(name.unwrap_or_default() + &self.literal(&value.field(i), &field.ty)?)
                });
                format!("({})", fields.collect::<Result<Vec<_>>>()?.join(", "))
            }
            _ => literal(value, ty)?,
        })
    }
}

/// `cells` is "one cell value; a list, set or range of them; a text, for any of its chars; or `not`
/// and one of those". The checker makes that a tuple of what is left out.
pub(super) fn is_among(cell: i64, cells: &Value) -> bool {
    match cells {
        Value::Int(only) => cell == *only,
        _ if cells.is_tuple() => !cells.fields().iter().any(|cells| is_among(cell, cells)),
        _ => cells.contains(&cell.into()),
    }
}
