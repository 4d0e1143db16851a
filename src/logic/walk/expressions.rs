//! What each form of expression gives.

use std::cell::Cell;

use super::Walker;
use super::flow::Jump;
use crate::ir::{Clause, Expr, ExprKind, Intrinsic, Operator, Type};
use crate::logic::algebra::{Algebra, Entries, Flow, Item, Stop, Sym};
use crate::logic::circuit::Bit;
use crate::source::Diagnostic;
use crate::world::{Value, to_text};

/// Is told of each item of a comprehension or a `find`, on the path of the boards that have it.
/// The bit says which those are.
pub(super) type Sink<'s, W> = &'s mut dyn FnMut(&mut W, Bit) -> Flow<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Matters,
    /// Nor does it matter if an item comes several times.
    Any,
}

pub(super) struct Gathering {
    order: Order,
    /// False on the boards for which an item has decided it.
    goes_on: Cell<Bit>,
}

impl Gathering {
    pub fn new(order: Order) -> Gathering {
        Gathering { order, goes_on: Cell::new(Bit::TRUE) }
    }
}

impl<'p> Walker<'_, 'p> {
    pub(super) fn value_of(&mut self, expr: &'p Expr) -> Flow {
        use ExprKind as E;
        if let E::Comprehension { .. } | E::Rounds(_) | E::Suppose(_) = expr.kind
            && let Some(value) = self.interpreted(expr)?
        {
            return Ok(value);
        }
        match &expr.kind {
            E::Scalar(int) => Ok((*int).into()),
            E::Text(text) => Ok((&**text).into()),
            E::Format(parts) => self.format(parts),
            E::Tuple(fields) => self.eval_all(fields).map(Sym::tuple),
            E::List(items) => {
                Ok(Sym::list(self.eval_all(items)?.into_iter().map(Item::sure).collect()))
            }
            E::Map(pairs) => self.map(pairs),
            E::Range { start, end, inclusive } => {
                let (start, end) = (self.eval(start)?, self.eval(end)?);
                self.algebra.range(start, end, *inclusive)
            }
            E::Comprehension { clauses, item } => self.comprehension(clauses, item),

            E::Local(local) => Ok(self.frame.locals[local.0].clone()),
            E::Global(global) => Ok(self.machine.position().globals[global.0].clone().into()),
            E::Board | E::Intrinsic(Intrinsic::View, _) => Ok(Sym::Grid(self.board.clone())),
            E::Item(tuple, field) => {
                self.eval(tuple).and_then(|it| self.algebra.field(&it, *field))
            }
            E::Index(whole, key) => self.of_two(whole, key, Self::index),
            E::Slice(whole, indices) => {
                self.of_two(whole, indices, |this, whole, indices| match (whole, indices) {
                    (Sym::Known(whole), Sym::Known(indices)) => {
                        this.algebra.given(whole.slice(indices.list())).map(Sym::Known)
                    }
                    _ => this.algebra.slice(whole, indices),
                })
            }

            E::Negate(a) => {
                let a = self.eval(a)?;
                self.algebra.operate(Operator::Multiply, &a, &(-1_i64).into())
            }
            E::Not(a) => Ok(Sym::bit(!self.truth(a)?)),
            E::Arithmetic(how, a, b) => {
                self.of_two(a, b, |this, a, b| this.algebra.operate(*how, a, b))
            }
            E::Compare(how, a, b) => {
                self.of_two(a, b, |this, a, b| this.algebra.compare(*how, a, b).map(Sym::bit))
            }
            E::In(x, whole) => self
                .of_two(x, whole, |this, x, whole| this.algebra.contains(whole, x).map(Sym::bit)),
            E::And(a, b) => self.lazily(a, b, false),
            E::Or(a, b) => self.lazily(a, b, true),

            E::Block(statements) => self.block(statements, Self::eval),
            E::Let(binding, value) => self.declare(binding, value),
            E::Assign(target, value) => self.assign(target, value),
            E::Update(place, operator, by) => self.update(place, *operator, by),
            E::Mutate(place, mutation, item) => self.mutate(place, *mutation, item.as_deref()),
            E::If { .. } if let Some(refuted) = self.refutation(expr) => refuted,
            E::If { .. } | E::Match { .. } => self.choice(expr, &mut |this, branch| {
                this.eval(branch).map(|it| if expr.ty == Type::Unit { Sym::NOTHING } else { it })
            }),
            E::For { binding, items, body } => self.for_loop(binding, items, body),
            E::While { condition, body } => self.while_loop(condition, body),
            E::Rounds(rounds) => self.repeat(rounds),
            E::Break => self.jump(Jump::Break, Sym::NOTHING),
            E::Continue => self.jump(Jump::Continue, Sym::NOTHING),
            E::Return(value) => self.return_with(value.as_deref()),
            E::Fail { .. } => self.algebra.fail(),

            E::Call(function, args) => self.eval_all(args).and_then(|it| self.call(*function, it)),
            E::Builtin(id, args) => self.builtin(expr, *id, args),
            E::Intrinsic(Intrinsic::Around, args) => self.around(args),
            E::Intrinsic(Intrinsic::Lost, _) => Ok(false.into()),
            E::Score(arms) => self.score(arms),
            E::Find { pattern, fields } => self.find(pattern, fields),

            E::Suppose(_) | E::Rule(_) | E::Intrinsic(..) | E::Require(_) => Err(tries_moves()),
            E::OnlyPiece(_) | E::Every { .. } | E::Attribute(..) | E::Spawn { .. } => {
                unreachable!("a program with `fill` has no pieces")
            }
        }
    }

    fn of_two(
        &mut self,
        a: &'p Expr,
        b: &'p Expr,
        operation: impl FnOnce(&mut Self, &Sym, &Sym) -> Flow,
    ) -> Flow {
        let (a, b) = (self.eval(a)?, self.eval(b)?);
        operation(self, &a, &b)
    }

    /// `a and b`, or `a or b`: `a` may be the `decisive` value.
    fn lazily(&mut self, a: &'p Expr, b: &'p Expr, decisive: bool) -> Flow {
        let decides = self.truth(a)?.signed(decisive);
        self.fork(decides, |this, decides| if decides { Ok(decisive.into()) } else { this.eval(b) })
    }

    fn format(&mut self, parts: &'p [Expr]) -> Flow {
        let mut letters = vec![];
        for (part, value) in parts.iter().zip(self.eval_all(parts)?) {
            letters.extend_from_slice(&self.letters(&value, &part.ty)?);
        }
        Ok(Sym::text(letters))
    }

    /// The chars of `text(value)`.
    pub(super) fn letters(&mut self, value: &Sym, ty: &Type) -> Flow<Vec<Item>> {
        let written = match ty {
            Type::Char => {
                let is_void = self.algebra.equal(value, &crate::ir::VOID.into())?;
                return Ok(vec![Item::sure(self.algebra.either(
                    is_void,
                    ' '.into(),
                    value.clone(),
                )?)]);
            }
            Type::Text => value.clone(),
            _ => self
                .algebra
                .tabulate(std::slice::from_ref(value), |it| Ok(to_text(&it[0], ty)?.into()))?,
        };
        Ok(self.algebra.items(&written)?.to_vec())
    }

    fn map(&mut self, pairs: &'p [(Expr, Expr)]) -> Flow {
        let mut entries = Entries::new();
        for (key, value) in pairs {
            let (key, value) = (self.eval(key)?, self.eval(value)?);
            self.algebra.put(&mut entries, Bit::TRUE, &key, Some(&value))?;
        }
        Ok(Sym::map(entries))
    }

    /// The language's `whole[key]`.
    pub(super) fn index(&mut self, whole: &Sym, key: &Sym) -> Flow {
        let look_up =
            |it: &[Value]| it[0].index(&it[1])?.ok_or_else(|| Diagnostic::run("no such key"));
        let start = || Algebra::start_of(whole).filter(|_| key.is(&Sym::NOTHING));
        if let Some(value) = Algebra::value_at_start(whole, key).or_else(start) {
            return Ok(value);
        } else if whole.known().is_some() {
            return self.algebra.tabulate(&[whole.clone(), key.clone()], look_up);
        }
        self.split(key, |this, key| {
            let algebra = &mut this.algebra;
            if whole.is_grid() {
                return algebra.grid(whole).and_then(|grid| algebra.read(&grid, key.point()));
            }
            let item = match whole.is_map() {
                true => algebra.entry(whole, &key)?,
                false => algebra.items(whole).and_then(|items| algebra.nth(&items, key.int()))?,
            };
            algebra.or_else(item, None)
        })
    }

    /// What a `for` gives. A known range may be endless.
    pub(super) fn walked(
        &mut self,
        source: &'p Expr,
        order: Order,
    ) -> Flow<Box<dyn Iterator<Item = Item>>> {
        Ok(match self.eval(source)? {
            Sym::Known(known) => Box::new(known.items().map(Item::sure)),
            whole => {
                let items = match order {
                    Order::Matters => self.algebra.items(&whole)?,
                    Order::Any => self.algebra.with_repeats(&whole)?,
                };
                Box::new((0..items.len()).map(move |index| items[index].clone()))
            }
        })
    }

    fn comprehension(&mut self, clauses: &'p [Clause], item: &'p Expr) -> Flow {
        let mut items = vec![];
        self.gather(clauses, Bit::TRUE, &Gathering::new(Order::Matters), &mut |this, is_there| {
            this.eval(item).map(|value| items.push(Item { is_there, value }))
        })?;
        Ok(Sym::list(items))
    }

    /// `any` or `all` of a comprehension, which stops at the first item that is `decisive`.
    pub(super) fn decided(
        &mut self,
        clauses: &'p [Clause],
        item: &'p Expr,
        decisive: bool,
    ) -> Flow {
        let (mut deciding, gathering) = (vec![], Gathering::new(Order::Matters));
        let goes_on = &gathering.goes_on;
        self.gather(clauses, Bit::TRUE, &gathering, &mut |this, is_there| {
            let decides = this.truth(item)?.signed(decisive);
            let decides = this.algebra.circuit.and(is_there, decides);
            goes_on.set(this.algebra.circuit.and(goes_on.get(), !decides));
            deciding.push(decides);
            Ok(())
        })?;
        Ok(Sym::bit(self.algebra.circuit.any(deciding).signed(decisive)))
    }

    /// Runs the clauses of a comprehension.
    pub(super) fn gather(
        &mut self,
        clauses: &'p [Clause],
        is_there: Bit,
        gathering: &Gathering,
        sink: Sink<Self>,
    ) -> Flow<()> {
        let goes_on = &gathering.goes_on;
        match clauses {
            [] => sink(self, is_there),
            [Clause::If(condition), inner @ ..] => {
                let passes = self.truth(condition)?;
                let is_there = self.algebra.circuit.and(is_there, passes);
                self.only_if(passes, |this| this.gather(inner, is_there, gathering, sink))
            }
            [Clause::For(binding, source), inner @ ..] => {
                for item in self
                    .walked(source, gathering.order)?
                    .take_while(|_| goes_on.get() != Bit::FALSE)
                {
                    self.algebra.spend(1)?;
                    let is_there = self.algebra.circuit.and(is_there, item.is_there);
                    let mut take = |this: &mut Self| {
                        this.bind_in_loop(binding, item.value.clone())?;
                        this.gather(inner, is_there, gathering, sink)
                    };
                    self.round(|this| {
                        this.only_if(goes_on.get(), |this| this.only_if(item.is_there, &mut take))
                    })?;
                }
                Ok(())
            }
        }
    }
}

pub(super) fn tries_moves() -> Stop {
    Stop::beyond("changes the position to look at it", "say what has to hold of the board as it is")
}
