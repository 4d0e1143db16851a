//! `for`, and comprehensions, which are fused into whatever reduces them.

use super::boxes::BoxCall;
use super::builtins::unlisted;
use super::{Compiler, Label};
use crate::analysis::{Hazard, hazards};
use crate::builtins::no_items_for;
use crate::ir::{Binding, BuiltinId, Clause, Comparison, Expr, ExprKind, Special, Type};
use crate::source::limits::LIST_LENGTH;
use crate::vm::code::{Class, Op, Operand, Pair, Task, Word};
use crate::world::arithmetic::overflow;
use crate::world::{List, Map, Point, Set};

/// Compiles a loop's body, given the labels of its next round and its exit.
pub(super) type Body<'b, 'c> = &'b mut dyn FnMut(&mut Compiler<'c>, Label, Label);

impl<'c> Compiler<'c> {
    /// Unless the loop is `ordered`, sets, maps and pieces are not sorted for it.
    pub(super) fn for_each(
        &mut self,
        binding: &Binding,
        items: &Expr,
        ordered: bool,
        body: Body<'_, 'c>,
    ) {
        let items = unlisted(items);
        if let ExprKind::Range { start, end, inclusive } = &items.kind {
            let ends = self.words(2);
            self.compute(start, Operand::Word(ends));
            self.compute(end, Operand::Word(ends + 1));
            if let Binding::Local(local) = binding {
                self.locals[local.0] = Some(Operand::Word(ends));
            }
            return self.count_up(ends, *inclusive, body);
        }
        if let Some(points) = BoxCall::of(items) {
            return self.for_each_in_box(binding, points, body);
        }
        if self.walk(binding, items, ordered, body) {
            return;
        }
        let item_type = items.ty.item().unwrap_or(&Type::Never);
        let pieces = match items.kind {
            ExprKind::Every { kind, at: None } if !ordered => Some(kind),
            _ => None,
        };
        let list = match &items.ty {
            _ if pieces.is_some() => Operand::Word(0),
            Type::Set(_) | Type::Map(..) => {
                let to = self.reserve(Class::Boxed);
                self.scoped(|c| {
                    let of = c.operand(items);
                    c.task(Task::Items { to, of, sorted: ordered });
                });
                to
            }
            _ if !ordered && let Some(values) = self.unsorted_values(items) => values,
            _ if self.may_change(items) => self.fresh(items),
            _ => self.operand(items),
        };
        binding.locals().into_iter().for_each(|local| _ = self.declare(local));
        let to = match binding {
            Binding::Local(local) => self.local(*local),
            _ => self.reserve_for(item_type),
        };
        let (cursor, [next, exit]) = (self.words(1), [self.label(), self.label()]);
        self.emit(Op::Load { to: cursor, value: 0 });
        self.jump(next);
        let target = self.label_here().0;
        self.scoped(|c| c.unpack(binding, to, item_type));
        body(self, next, exit);
        self.place(next);
        let step = match pieces {
            Some(kind) => Op::NextPiece { to: self.as_word(to), kind, cursor, target },
            None => Op::NextItem { to, items: list, cursor, target },
        };
        self.emit(step);
        self.place(exit);
    }

    /// For `values(m)` where their order cannot show.
    pub(super) fn unsorted_values(&mut self, items: &Expr) -> Option<Operand> {
        let ExprKind::Builtin(BuiltinId { special: Some(Special::Values), .. }, args) = &items.kind
        else {
            return None;
        };
        matches!(args[0].ty, Type::Map(..)).then(|| {
            let to = self.reserve(Class::Boxed);
            self.scoped_at(items.span, |c| {
                let of = c.operand(&args[0]);
                c.task(Task::Values { to, of });
            });
            to
        })
    }

    /// The plainest loop: over a list that is in a register.
    pub(super) fn each_of(
        &mut self,
        items: Operand,
        class: Class,
        body: impl FnOnce(&mut Self, Operand),
    ) {
        let (to, cursor, next) = (self.reserve(class), self.words(1), self.label());
        self.emit(Op::Load { to: cursor, value: 0 });
        self.jump(next);
        let target = self.label_here().0;
        body(self, to);
        self.place(next);
        self.emit(Op::NextItem { to, items, cursor, target });
    }

    /// Counts the first of two words up to the second.
    pub(super) fn count_up(&mut self, counter: Word, inclusive: bool, body: Body<'_, 'c>) {
        let (last, [next, exit]) = (counter + 1, [self.label(), self.label()]);
        if inclusive {
            self.emit(Op::IfLess { a: last, b: counter, target: exit.0 });
        } else {
            self.emit(Op::IfLessOrEqual { a: last, b: counter, target: exit.0 });
            self.emit(Op::AddConstant { to: last, a: last, b: -1 });
        }
        let target = self.label_here().0;
        body(self, next, exit);
        self.place(next);
        self.emit(Op::NextInRange { counter, last, target });
        self.place(exit);
    }

    /// Compiles `take` where the clauses hold, giving it the label of the next item.
    fn comprehend(
        &mut self,
        clauses: &[Clause],
        ordered: bool,
        next: Label,
        take: &mut dyn FnMut(&mut Self, Label),
    ) {
        match clauses.split_first() {
            None => self.scoped(|c| take(c, next)),
            Some((Clause::If(condition), rest)) => {
                self.branch(condition, false, next);
                self.comprehend(rest, ordered, next, take);
            }
            Some((Clause::For(binding, items), rest)) => self.scoped_at(self.span, |c| {
                c.for_each(binding, items, ordered, &mut |c, next, _| {
                    c.comprehend(rest, ordered, next, take);
                });
            }),
        }
    }

    fn each_item(
        &mut self,
        clauses: &[Clause],
        ordered: bool,
        take: &mut dyn FnMut(&mut Self, Label),
    ) {
        let end = self.label();
        self.comprehend(clauses, ordered, end, take);
        self.place(end);
    }

    pub(super) fn list_of(&mut self, clauses: &[Clause], item: &Expr, to: Operand) {
        self.build(to, List::default(), |c, list| {
            c.each_item(clauses, true, &mut |c, _| {
                let item = c.operand(item);
                c.emit(Op::Push { list, item });
            });
        });
    }

    /// Compiles a built-in of a comprehension with no list between, if it is a reducer.
    pub(super) fn reduce(&mut self, reducer: Special, items: &Expr, to: Operand) -> bool {
        let (clauses, item) = match &items.kind {
            ExprKind::Comprehension { clauses, item } => (clauses, item),
            ExprKind::List(items) => return self.reduce_literal(reducer, items, to),
            _ => return false,
        };
        let ordered =
            self.order_shows(clauses, item, matches!(reducer, Special::Any | Special::All));
        let total = Operand::Word(self.words(1));
        match reducer {
            Special::List => self.list_of(clauses, item, to),
            Special::Set => self.build(to, Set::default(), |c, set| {
                c.each_item(clauses, ordered, &mut |c, _| {
                    let (item, to) = (c.operand(item), c.as_word(total));
                    c.emit(Op::Insert { to, set, item });
                });
            }),
            Special::Map if let ExprKind::Tuple(entry) = &item.kind => {
                self.build(to, Map::default(), |c, map| {
                    c.each_item(clauses, true, &mut |c, _| {
                        let (key, item) = c.two(&entry[0], &entry[1]);
                        c.emit(Op::StoreKey { map, key, item });
                    });
                })
            }
            Special::Tally => self.build(to, Map::default(), |c, map| {
                let (counted, item_count) = (c.as_word(total), c.words(1));
                c.load(total, 0_i64);
                c.each_item(clauses, ordered, &mut |c, _| {
                    let (key, found, item) =
                        (c.operand(item), c.label(), Operand::Word(item_count));
                    c.count_item(counted);
                    c.emit(Op::Lookup { to: item, map: map.root, key, target: found.0 });
                    c.load(item, 0_i64);
                    c.place(found);
                    c.emit(Op::AddConstant { to: item_count, a: item_count, b: 1 });
                    c.emit(Op::StoreKey { map, key, item });
                });
            }),
            Special::Count | Special::Len => {
                let counted = self.as_word(total);
                self.load(total, 0_i64);
                self.each_item(clauses, ordered, &mut |c, _| {
                    c.discard(item);
                    match reducer {
                        Special::Len => c.count_item(counted),
                        _ => c.emit(Op::AddConstant { to: counted, a: counted, b: 1 }),
                    }
                });
                self.copy(to, total);
            }
            Special::Sum => self.sum(to, |c, sum| {
                c.each_item(clauses, ordered, &mut |c, _| {
                    let term = c.word(item);
                    c.emit(Op::Accumulate { sum, term });
                });
            }),
            Special::Any | Special::All => {
                let (decisive, [decided, end]) =
                    (reducer == Special::Any, [self.label(), self.label()]);
                let first = self.in_use.values;
                self.each_item(clauses, ordered, &mut |c, _| c.branch(item, decisive, decided));
                self.load(to, !decisive);
                self.jump(end);
                self.place(decided);
                self.clear_from(first);
                self.load(to, decisive);
                self.place(end);
            }
            Special::Least | Special::Greatest => self.extreme(reducer, clauses, item, ordered, to),
            _ => return false,
        }
        true
    }

    /// The same for `min([a, b, c])` and its like.
    fn reduce_literal(&mut self, reducer: Special, items: &[Expr], to: Operand) -> bool {
        if items.is_empty() || items.iter().any(|item| item.ty != Type::Int) {
            return false;
        }
        match reducer {
            Special::Sum => self.sum(to, |c, sum| {
                for item in items {
                    let term = c.word(item);
                    c.emit(Op::Accumulate { sum, term });
                }
            }),
            Special::Least | Special::Greatest => {
                let best = self.words(1);
                self.compute(&items[0], Operand::Word(best));
                for item in &items[1..] {
                    let (to, a, b) = (best, best, self.word(item));
                    let is_least = reducer == Special::Least;
                    self.emit(if is_least { Op::Min { to, a, b } } else { Op::Max { to, a, b } });
                }
                self.copy(to, Operand::Word(best));
            }
            _ => return false,
        }
        true
    }

    /// Counts an item of a list, which has its limit even if it is never made.
    fn count_item(&mut self, count: Word) {
        let fits = self.label();
        self.emit(Op::AddConstant { to: count, a: count, b: 1 });
        self.jump_within(count, (0, LIST_LENGTH.most as i128), true, fits);
        self.task(Task::Error { error: LIST_LENGTH.refusal("this list") });
        self.place(fits);
    }

    fn extreme(
        &mut self,
        end: Special,
        clauses: &[Clause],
        item: &Expr,
        ordered: bool,
        to: Operand,
    ) {
        let (best, has_best) = (self.reserve_for(&item.ty), self.words(1));
        let (name, comparison) = if end == Special::Least {
            ("min", Comparison::Less)
        } else {
            ("max", Comparison::Greater)
        };
        self.emit(Op::Load { to: has_best, value: 0 });
        self.each_item(clauses, ordered, &mut |c, _| {
            let (item, [take, keep]) = (c.operand(item), [c.label(), c.label()]);
            c.jump_on(has_best, false, take);
            c.jump_unless(comparison, item, best, keep);
            c.place(take);
            c.copy(best, item);
            c.emit(Op::Load { to: has_best, value: 1 });
            c.place(keep);
        });
        let found = self.label();
        self.jump_on(has_best, true, found);

        self.task(Task::Error { error: no_items_for(name) });
        self.place(found);
        self.hand_over(to, best);
    }

    /// `first` or `last` of a comprehension. `first` stops at its item, unless going on might show.
    pub(super) fn end_of(
        &mut self,
        end: Special,
        (clauses, item): (&[Clause], &Expr),
        otherwise: Option<&Expr>,
        to: Operand,
    ) {
        let is_first = end == Special::First;
        let stops = is_first && self.hazards_of(clauses, item).is_empty();
        let (kept, count) = (self.reserve_for(&item.ty), self.words(1));
        let (first, [stopped, missing, done]) =
            (self.in_use.values, [(); 3].map(|()| self.label()));
        self.emit(Op::Load { to: count, value: 0 });
        self.each_item(clauses, true, &mut |c, _| {
            let (item, counted) = (c.operand(item), c.label());
            if is_first {
                c.jump_on(count, true, counted);
            }
            c.copy(kept, item);
            c.place(counted);
            c.count_item(count);
            if stops {
                c.jump(stopped);
            }
        });
        self.place(stopped);
        self.clear_from(first);
        let otherwise = otherwise.map(|otherwise| self.operand(otherwise));
        self.jump_on(count, false, missing);
        self.hand_over(to, kept);
        self.jump(done);
        self.place(missing);
        match otherwise {
            Some(otherwise) => self.copy(to, otherwise),
            None => self
                .task(Task::Error { error: no_items_for(if is_first { "first" } else { "last" }) }),
        }
        self.place(done);
    }

    /// Those of all but the first list, which is evaluated once whatever happens.
    fn hazards_of<'e>(&self, clauses: &'e [Clause], item: &'e Expr) -> Vec<Hazard<'e>> {
        let parts = clauses.iter().skip(1).map(|(Clause::For(_, part) | Clause::If(part))| part);
        let misfits =
            clauses.iter().filter(|it| matches!(it, Clause::For(to, _) if to.may_misfit()));
        let hazards = parts.chain([item]).flat_map(|part| hazards(self.program, part));
        let is_there = |hazard: &Hazard| matches!(*hazard, Hazard::Missing(items, key) if clauses.iter().any(|it| gives_key(it, items, key)));
        hazards.filter(|it| !is_there(it)).chain(misfits.map(|_| Hazard::Other)).collect()
    }

    /// For `first` or `last` of a comprehension with `by`: a list of just that item, if there is one.
    pub(super) fn end_by_key(&mut self, end: Special, items: &Expr) -> Option<Operand> {
        let ExprKind::Builtin(BuiltinId { special: Some(Special::OrderedBy), .. }, keyed) =
            &items.kind
        else {
            return None;
        };
        let ExprKind::Comprehension { clauses, item } = &keyed[0].kind else { return None };
        let ExprKind::Tuple(pair) = &item.kind else { return None };
        let is_better =
            if end == Special::First { Comparison::Less } else { Comparison::GreaterOrEqual };
        let (to, has_best) = (self.reserve(Class::Boxed), self.words(1));
        let [best, best_key] = [0, 1].map(|field| self.reserve_for(&pair[field].ty));
        self.emit(Op::Load { to: has_best, value: 0 });
        self.each_item(clauses, true, &mut |c, _| {
            let ((item, key), [take, keep]) = (c.two(&pair[0], &pair[1]), [c.label(), c.label()]);
            c.jump_on(has_best, false, take);
            c.jump_unless(is_better, key, best_key, keep);
            c.place(take);
            c.copy(best, item);
            c.copy(best_key, key);
            c.emit(Op::Load { to: has_best, value: 1 });
            c.place(keep);
        });
        let done = self.label();
        self.load(to, List::default());
        self.jump_on(has_best, false, done);
        self.emit(Op::MakeList { to, items: [best].into() });
        self.place(done);
        Some(to)
    }

    fn jump_unless(&mut self, comparison: Comparison, a: Operand, b: Operand, label: Label) {
        if let (Operand::Word(a), Operand::Word(b)) = (a, b) {
            return self.compare_words(comparison.negated(), a, b, label);
        }
        let to = self.words(1);
        self.emit(Op::Compare { to, comparison, a, b });
        self.jump_on(to, false, label);
    }

    /// Whether it could show in what order a comprehension goes through sets and pieces: only by which
    /// error comes first, or by whether it `stops_early`, before one.
    fn order_shows(&self, clauses: &[Clause], item: &Expr, stops_early: bool) -> bool {
        let is_listed = |piece: &Expr| {
            clauses.iter().any(|clause| {
matches!((clause, &piece.kind), (Clause::For(Binding::Local(name), items), ExprKind::Local(local)) if name == local && matches!(items.kind, ExprKind::Every { .. }))
})
        };
        let mut hazards = self.hazards_of(clauses, item);
        hazards.retain(|hazard| !matches!(hazard, Hazard::Gone(piece) if is_listed(piece)));
        match hazards[..] {
            [] => false,
            // Every item that fails gives the same error.
            [Hazard::Overflow | Hazard::Gone(_)] => stops_early,
            _ => true,
        }
    }

    /// Adds up the terms that `add` accumulates in the pair. Only the total has to fit in an int, so
    /// their order makes no difference.
    pub(super) fn sum(&mut self, to: Operand, add: impl FnOnce(&mut Self, Pair)) {
        let (sum, fits) = (self.words(2), self.label());
        self.emit(Op::LoadPair { to: sum, value: Point::ZERO });
        add(self, sum);
        self.jump_on(sum + 1, false, fits);
        self.task(Task::Error { error: overflow() });
        self.place(fits);
        self.copy(to, Operand::Word(sum));
    }
}

/// Whether `key` goes through the keys of `items`, as in `for p in g` or `for i in 0..len(xs)`.
fn gives_key(clause: &Clause, items: &Expr, key: &Expr) -> bool {
    let (Clause::For(Binding::Local(name), keys), ExprKind::Local(local)) = (clause, &key.kind)
    else {
        return false;
    };
    let whole = match (&keys.kind, &items.ty) {
        (ExprKind::Range { start, end, inclusive: false }, Type::List(_) | Type::Text)
            if let (ExprKind::Scalar(0..), ExprKind::Builtin(id, args)) =
                (&start.kind, &end.kind)
                && id.special == Some(Special::Len) =>
        {
            &args[0]
        }
        (ExprKind::Builtin(id, args), Type::Grid(_)) if id.special == Some(Special::Points) => {
            &args[0]
        }
        (_, Type::Map(..)) => unlisted(keys),
        _ => return false,
    };
    name == local && whole.is_one_with(items)
}
