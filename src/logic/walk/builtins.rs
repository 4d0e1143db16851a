//! Calls of built-ins. One that has no encoding of its own becomes a table.

use std::rc::Rc;

use super::Walker;
use super::calls::Callee;
use crate::builtins::{self, Body, Builtin, Call, Scheme};
use crate::ir::{BuiltinId, CellType, Expr, ExprKind, Special, Type};
use crate::logic::algebra::{Algebra, Flow, Item, Sym, SymGrid};
use crate::logic::circuit::Bit;
use crate::source::Result;
use crate::world::{Point, Value};

/// A call, but for its arguments' values.
#[derive(Clone, Copy)]
struct Site<'p> {
    builtin: &'static Builtin,
    args: &'p [Expr],
    result: &'p Type,
}

impl Site<'_> {
    fn types(self) -> Vec<Type> {
        self.args.iter().map(|arg| arg.ty.clone()).collect()
    }

    fn run(self, args: &[Value], types: &[Type]) -> Result<Value> {
        let Body::Native(body) = self.builtin.body else {
            unreachable!("the others have forms of their own")
        };
        body(Call { args, types, threads: Some(1) })
    }

    fn schemes(self) -> impl Iterator<Item = Scheme> {
        self.builtin.parameters.iter().map(|parameter| parameter.scheme)
    }
}

impl<'p> Walker<'_, 'p> {
    pub(super) fn builtin(&mut self, call: &'p Expr, id: BuiltinId, args: &'p [Expr]) -> Flow {
        if let Some(ExprKind::Comprehension { clauses, item }) = args.first().map(|it| &it.kind) {
            if let Some(value) = self.interpreted(call)? {
                return Ok(value);
            } else if let Some(which @ (Special::Any | Special::All)) = id.special {
                return self.decided(clauses, item, which == Special::Any);
            }
        }
        let (site, args) =
            (Site { builtin: builtins::get(id), args, result: &call.ty }, self.eval_all(args)?);
        match args.first() {
            Some(Sym::Grid(_)) => self
                .remembered(Callee::Builtin(id.index), args, |this, args| this.apply(site, args)),
            _ => self.apply(site, &args),
        }
    }

    fn apply(&mut self, site: Site, args: &[Sym]) -> Flow {
        if let Some(special) =
            site.builtin.special.filter(|_| args.iter().any(|it| it.known().is_none()))
        {
            // A place or a size has to be known, before a collection can be taken apart by it.
            let is_open = |(scheme, arg): (Scheme, &Sym)| {
                matches!(scheme, Scheme::Int | Scheme::Point) && arg.known().is_none()
            };
            let open = site.schemes().zip(args).position(is_open);
            let encoded = match open {
                None => self.encoded(site, special, args)?,
                Some(_) if args.iter().all(Sym::is_simple) => None,
                Some(index) => Some(self.split(&args[index], |this, value| {
                    this.apply(
                        site,
                        &[&args[..index], &[value.into()], &args[index + 1..]].concat(),
                    )
                })?),
            };
            if let Some(value) = encoded {
                return Ok(value);
            }
        }
        let types = site.types();
        self.algebra.tabulate(args, |args| site.run(args, &types))
    }

    fn encoded(&mut self, site: Site, special: Special, args: &[Sym]) -> Flow<Option<Sym>> {
        use Special::*;
        match special {
            Rearranges | AllSubsets | Subsets | Permutations | Crop | Stamp => {
                self.rearranged(site, args).map(Some)
            }
            Join => self.join(site, args),
            Get => self
                .split(&args[1], |this, key| {
                    let entry = this.algebra.entry(&args[0], &key)?;
                    this.algebra.or_else(entry, Some(&args[2]))
                })
                .map(Some),
            Connected => {
                let dirs = self.directions(&args[1], &Point::ORTHOGONAL)?;
                let points = self.algebra.unordered(&args[0])?;
                Ok(Some(Sym::bit(self.algebra.connected(&points, &dirs)?)))
            }
            _ if matches!(args[0], Sym::Grid(_))
                || args[0].is_grid() && !args.iter().all(Sym::is_simple) =>
            {
                let grid = self.algebra.grid(&args[0])?;
                self.of_grid(site, special, &grid, args)
            }
            _ if args[0].is_grid() => Ok(None),
            _ => of_items(&mut self.algebra, special, args),
        }
    }

    fn of_grid(
        &mut self,
        site: Site,
        special: Special,
        grid: &Rc<SymGrid>,
        args: &[Sym],
    ) -> Flow<Option<Sym>> {
        use Special::*;
        let point = |index: usize| args[index].known().map_or(Point::ZERO, Value::point);
        let dirs = |this: &mut Self| this.directions(&args[args.len() - 1], grid.shape.sides());
        let of_shape = |this: &mut Self| {
            let shape = Sym::Known(Value::Grid(grid.shape.clone()));
            let types = site.types();
            this.algebra.tabulate(&[&[shape], &args[1..]].concat(), |args| site.run(args, &types))
        };
        Ok(Some(match special {
            Width | Height | Bounds => of_shape(self)?,
            Points | Neighbours | Ray => {
                let points = of_shape(self)?;
                self.split(&points, |this, it| {
                    Ok(this.algebra.points_on(grid, &it, special == Ray))
                })?
            }
            PointsOf => Sym::list(self.algebra.points_of(grid, &args[1])?),
            CountOf => {
                Sym::count(self.algebra.points_of(grid, &args[1])?.iter().map(|it| it.is_there))
            }
            Locate => {
                let points = self.algebra.points_of(grid, &args[1])?;
                let first = self.algebra.first(&points)?;
                self.algebra.or_else(first, None)?
            }
            Holes => self.algebra.holes(grid, &args[1])?,
            Fits => {
                let shape = self.algebra.grid(&args[1])?;
                Sym::bit(self.algebra.fits(grid, &shape, point(2), &args[3])?)
            }
            Flood if matches!(site.result, Type::Map(..)) => dirs(self)
                .and_then(|dirs| self.algebra.distances(grid, point(1), &args[2], &dirs))?,
            Flood => dirs(self).and_then(|dirs| self.algebra.region(grid, point(1), &dirs))?,
            Regions => dirs(self).and_then(|dirs| self.algebra.regions(grid, &dirs))?,
            ConnectedCells => Sym::bit(self.algebra.connected_cells(grid, &args[1])?),
            _ => return Ok(None),
        }))
    }

    fn rearranged(&mut self, site: Site, args: &[Sym]) -> Flow {
        let types = [site.result, &site.args[0].ty];
        let cell_type = types.into_iter().find_map(cell_type).unwrap_or(CellType::Int);
        // The tokens are ints, whatever they stand for.
        let types = vec![Type::Int; args.len()];
        let with_first = |this: &mut Self, first: Sym| {
            let args = site.schemes().zip([first].into_iter().chain(args[1..].iter().cloned()));
            this.algebra
                .rearrange(args, (site.builtin.result, cell_type), |it| site.run(it, &types))
        };
        match site.builtin.parameters[0].scheme {
            Scheme::Items(_) | Scheme::Walked(_) | Scheme::List(_) => {
                let lengths = self.algebra.by_length(&args[0])?;
                self.branch(lengths, with_first)
            }
            _ => with_first(self, args[0].clone()),
        }
    }

    fn join(&mut self, site: Site, args: &[Sym]) -> Flow<Option<Sym>> {
        let Some(item_type) = site.args[0].ty.item() else { return Ok(None) };
        let separator = self.letters(&args[1], &site.args[1].ty)?;
        let (mut letters, mut has_begun) = (vec![], Bit::FALSE);
        for Item { is_there, value } in self.algebra.items(&args[0])?.iter() {
            let (own, circuit) = (self.letters(value, item_type)?, &mut self.algebra.circuit);
            let is_parted = circuit.and(has_begun, *is_there);
            for (when, part) in [(is_parted, &separator), (*is_there, &own)] {
                let letter =
                    |it: &Item| Item::maybe(circuit.and(when, it.is_there), it.value.clone());
                letters.extend(part.iter().map(letter));
            }
            has_begun = circuit.or(has_begun, *is_there);
        }
        Ok(Some(Sym::text(letters)))
    }
}

fn cell_type(ty: &Type) -> Option<CellType> {
    if let Type::Grid(cells) = ty { Some(*cells) } else { ty.item().and_then(cell_type) }
}

/// The built-ins whose first argument is a list, a text, a set, a map or a number.
fn of_items(algebra: &mut Algebra, special: Special, args: &[Sym]) -> Flow<Option<Sym>> {
    use Special::*;
    let whole = &args[0];
    Ok(Some(match special {
        Len | Count => algebra.len(whole)?,
        Set => algebra.set_of(whole)?,
        Least | Greatest => algebra.extreme(whole, special == Least)?,
        IntOfBool => whole.clone(),
        First if let Some(start) = Algebra::start_of(whole) => start,
        Min | Max if !args.iter().all(Sym::is_simple) => algebra
            .extreme(&Sym::list(args.iter().cloned().map(Item::sure).collect()), special == Min)?,
        Zip => algebra.zip(whole, &args[1])?,
        Enumerate => {
            let indices = algebra.range(Sym::NOTHING, i64::from(i32::MAX).into(), false)?;
            algebra.zip(&indices, whole)?
        }
        Union => algebra.combine(whole, &args[1], |it, a, b| it.circuit.or(a, b))?,
        Intersection => algebra.combine(whole, &args[1], |it, a, b| it.circuit.and(a, b))?,
        Difference => algebra.combine(whole, &args[1], |it, a, b| it.circuit.and(a, !b))?,
        Values | Entries => {
            let entry = |(key, entry): (&Value, &Item)| match special {
                Values => entry.clone(),
                _ => Item::maybe(
                    entry.is_there,
                    Sym::tuple(vec![key.clone().into(), entry.value.clone()]),
                ),
            };
            Sym::list(algebra.entries(whole)?.iter().map(entry).collect())
        }
        Sum | Product | Any | All | CountItem | Tally | Sorted | Distinct | Congruent => {
            let items = algebra.unordered(whole)?;
            match special {
                Sum => algebra.total(&items)?,
                Product => algebra.product(&items)?,
                Any => Sym::bit(algebra.contains(whole, &true.into())?),
                All => Sym::bit(!algebra.contains(whole, &false.into())?),
                CountItem => Sym::count(algebra.equalling(&items, &args[1])?),
                Tally => algebra.tally(&items)?,
                Sorted => Algebra::sorted(items),
                Distinct => Sym::bit(algebra.distinct(&items)?),
                _ => algebra
                    .unordered(&args[1])
                    .and_then(|it| algebra.congruent(&items, &it))
                    .map(Sym::bit)?,
            }
        }
        List | Listed | Reversed | First | Last | IndexOf | Runs | Map | OrderedBy => {
            let items = algebra.items(whole)?;
            match special {
                Reversed => Sym::list(items.iter().rev().cloned().collect()),
                First => algebra.first(&items).and_then(|it| algebra.or_else(it, args.get(1)))?,
                Last => algebra.last(&items).and_then(|it| algebra.or_else(it, args.get(1)))?,
                IndexOf => algebra.index_of(&items, &args[1])?,
                Runs => algebra.runs(&items, &args[1])?,
                Map => algebra.map_of(&items)?,
                OrderedBy => {
                    let mut column = |index| {
                        let field = |it: &Item| {
                            Ok(Item::maybe(it.is_there, algebra.field(&it.value, index)?))
                        };
                        items.iter().map(field).collect::<Flow<Vec<_>>>()
                    };
                    let (values, keys) = (column(0)?, column(1)?);
                    algebra.ordered(&values, &keys)?
                }
                _ => Sym::list(items.to_vec()),
            }
        }
        _ => return Ok(None),
    }))
}
