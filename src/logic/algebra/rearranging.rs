//! Built-ins that only move items or cells about, such as `rows` and `chunks`. Each runs as it is,
//! on numbered tokens, and its signature tells where the tokens are in what it gives.

use std::rc::Rc;

use super::{Algebra, Flow, Item, Stop, Sym, SymGrid};
use crate::builtins::Scheme;
use crate::ir::CellType;
use crate::logic::circuit::Bit;
use crate::source::Result;
use crate::world::{Grid, HOLE, List, Value};

impl Algebra {
    /// Arguments that are neither items nor cells, nor hold any, are known. Each list has all its items.
    pub fn rearrange(
        &mut self,
        args: impl Iterator<Item = (Scheme, Sym)>,
        (result, cell_type): (Scheme, CellType),
        body: impl FnOnce(&[Value]) -> Result<Value>,
    ) -> Flow {
        // Token 0 is what `rows` makes of a hole.
        let mut tokens = vec![Sym::from(cell_type.blank())];
        let args = args.map(|(scheme, arg)| self.with_tokens(scheme, &arg, &mut tokens));
        let args = args.collect::<Flow<Vec<_>>>()?;
        let moved = self.given(body(&args))?;
        self.without_tokens(result, moved, &tokens, cell_type)
    }

    fn with_tokens(&mut self, scheme: Scheme, sym: &Sym, tokens: &mut Vec<Sym>) -> Flow<Value> {
        let mut token = |sym: &Sym| {
            tokens.push(sym.clone());
            tokens.len() as i64 - 1
        };
        Ok(match scheme {
            Scheme::T | Scheme::U | Scheme::C => token(sym).into(),
            Scheme::Grid(_) => {
                let grid = self.grid(sym)?;
                let mut numbered = like(&grid.with_sure_holes()?.shape, CellType::Int)?;
                self.spend(grid.cells.len())?;
                grid.points().for_each(|(p, cell)| numbered.set(p, token(&cell.value)));
                numbered.into()
            }
            Scheme::List(inner) | Scheme::Items(inner) | Scheme::Walked(inner) => {
                let items = self.items(sym)?;
                let item = |item: &Item| match item.is_there {
                    Bit::TRUE => self.with_tokens(*inner, &item.value, tokens),
                    _ => Err(Stop::too_many_cases()),
                };
                items.iter().map(item).collect::<Flow<List>>()?.into()
            }
            _ => sym.known().cloned().ok_or_else(Stop::too_many_cases)?,
        })
    }

    fn without_tokens(
        &mut self,
        scheme: Scheme,
        value: Value,
        tokens: &[Sym],
        of: CellType,
    ) -> Flow {
        self.spend(4)?;
        Ok(match scheme {
            Scheme::T | Scheme::U | Scheme::C => tokens[value.int() as usize].clone(),
            Scheme::Grid(_) => {
                let mut grid = SymGrid::of(&value.into_grid());
                self.spend(grid.cells.len())?;
                let mut shape = like(&grid.shape, of)?;
                grid.points().for_each(|(p, _)| shape.set(p, of.blank()));
                for cell in &mut grid.cells {
                    let token = cell.value.known().map_or(0, Value::int);
                    cell.value = tokens[token as usize].clone();
                }
                SymGrid { shape: Rc::new(shape), ..grid }.into_sym()
            }
            Scheme::List(inner) => {
                let item = |item| self.without_tokens(*inner, item, tokens, of).map(Item::sure);
                Sym::list(value.items().map(item).collect::<Flow<_>>()?)
            }
            Scheme::Tuple(fields) => {
                let fields = fields.iter().zip(value.fields());
                let field = |(&(_, inner), field)| self.without_tokens(inner, field, tokens, of);
                Sym::tuple(fields.map(field).collect::<Flow<_>>()?)
            }
            _ => value.into(),
        })
    }

    /// Each length that a list may have, with the list of that length.
    pub fn by_length(&mut self, whole: &Sym) -> Flow<Vec<(Bit, Sym)>> {
        let items = self.items(whole)?;
        let items = self.closed_up(&items, items.len())?;
        self.spend(items.len().saturating_pow(2))?;
        let reaches = |length: usize| match length.checked_sub(1) {
            Some(last) => items.get(last).map_or(Bit::FALSE, |item| item.is_there),
            None => Bit::TRUE,
        };
        let of_length = |length: usize| {
            let start = items[..length].iter().map(|item| Item::sure(item.value.clone()));
            (
                self.circuit.and(reaches(length), !reaches(length + 1)),
                whole.with_items(start.collect()),
            )
        };
        Ok((0..=items.len()).map(of_length).collect())
    }
}

/// A grid of holes with the size and the edges of `grid`.
fn like(grid: &Grid, cell_type: CellType) -> Result<Grid> {
    let holes = Grid::filled(cell_type, grid.width(), grid.height(), HOLE)?;
    let wraps = grid.topology() == crate::world::Topology::Torus;
    Ok(holes.with_wrapping(wraps).with_hex(grid.is_hex()))
}
