//! Assignments, and the built-ins that change their first argument.

use super::Compiler;

use crate::analysis::{Locals, effects, hazards};

use crate::ir::{
    Access, Attribute, Expr, ExprKind, GlobalId, KindId, Mutation, Operator, Place, Root, Target,
    Type,
};
use crate::vm::code::{
    Alteration, Boxed, Class, Container, Op, Operand, PlaceEdit, PlaceRoot, Task, Word,
};
use crate::world::Nesting;

/// A place whose indexes have been evaluated.
#[derive(Clone)]
pub(super) struct Located {
    start: Start,
    path: Vec<Step>,
    ty: Type,
}

#[derive(Clone, Copy)]
enum Start {
    Local(Operand),
    Var(GlobalId),
    Board,
    Piece(KindId, Word, Attribute),
}

#[derive(Clone)]
struct Step {
    /// Of the value that it goes into.
    ty: Type,
    key: Selector,
}

#[derive(Clone, Copy)]
enum Selector {
    Field(usize),
    Index(Operand),
}

impl Step {
    fn list_index(&self) -> Option<Word> {
        match (&self.ty, self.key) {
            (Type::List(_), Selector::Index(Operand::Word(index))) => Some(index),
            _ => None,
        }
    }
}

impl Located {
    /// The cell of this grid at a point.
    pub(super) fn cell(mut self, at: Operand) -> Located {
        self.path.push(Step { ty: self.ty.clone(), key: Selector::Index(at) });
        self
    }
}

/// `x`, if the list is written `[x]`.
fn only_item(list: &Expr) -> Option<&Expr> {
    match &list.kind {
        ExprKind::List(items) if items.len() == 1 => items.first(),
        _ => None,
    }
}

/// The collection at the end of `path`, if an op can reach it.
fn container(start: Start, path: &[Step]) -> Option<Container> {
    let root = match start {
        Start::Local(local) => local,
        Start::Var(var) => Operand::Var(var.0 as u32),
        Start::Board | Start::Piece(..) => return None,
    };
    match path {
        [] => Some(Container::new(root, None)),
        [row] => Some(Container::new(root, Some(row.list_index()?))),
        _ => None,
    }
}

impl Compiler<'_> {
    /// With `pinned`, the indexes are copied, since what they name may change before they are used.
    pub(super) fn locate(&mut self, place: &Place, mut pinned: bool) -> Located {
        place.children(&mut |part| pinned |= self.disturbs(part));
        let operand = |c: &mut Self, expr| match pinned && c.may_change(expr) {
            true => c.fresh(expr),
            false => c.operand(expr),
        };
        let program = self.program;
        let (mut start, mut ty) = match &place.root {
            Root::Local(id) => (Start::Local(self.local(*id)), self.function[*id].ty.clone()),
            Root::Var(var) => (Start::Var(*var), program[*var].ty.clone()),
            Root::Board => (Start::Board, program.board.map_or(Type::Never, Type::Grid)),
            Root::Piece(piece, attribute) => {
                let (kind, piece) = (piece.piece_kind(), operand(self, piece));
                let kind = kind.expect("only a piece has attributes");
                let ty = match attribute {
                    Attribute::Field(field) => program[kind].fields[*field].ty.clone(),
                    Attribute::Pos | Attribute::Dir => Type::point(),
                };
                (Start::Piece(kind, self.as_word(piece), *attribute), ty)
            }
        };
        let mut path = vec![];
        for access in &place.path {
            let (key, inner) = match (access, &ty) {
                (Access::Item(index), _) => {
                    (Selector::Field(*index), ty.fields()[*index].ty.clone())
                }
                (Access::Index(key), Type::Grid(cell)) => {
                    (Selector::Index(operand(self, key)), cell.ty())
                }
                (Access::Index(key), Type::List(item) | Type::Map(_, item)) => {
                    (Selector::Index(operand(self, key)), Type::clone(item))
                }
                (Access::Index(_), _) => unreachable!("the checker lets nothing else be indexed"),
            };
            match (start, key) {
                (Start::Local(Operand::Pair(first)), Selector::Field(index)) => {
                    (start, ty) = (Start::Local(Operand::Word(first + index as Word)), inner);
                }
                _ => path.push(Step { ty: std::mem::replace(&mut ty, inner), key }),
            }
        }
        Located { start, path, ty }
    }

    pub(super) fn assign(&mut self, target: &Target, value: &Expr) {
        match target {
            Target::Place(place) => self.assign_place(place, value),
            _ => self.assign_parts(target, value),
        }
    }

    pub(super) fn assign_place(&mut self, place: &Place, value: &Expr) {
        if self.assign_in_place(place, value) {
            return;
        }
        let located = self.locate(place, self.disturbs(value));
        if let (Start::Local(local), []) = (located.start, &located.path[..])
            && !self.is_logged(local)
        {
            return self.compute(value, local);
        }
        let value = self.operand(value);
        self.span = place.span;
        self.store(&located, value);
    }

    pub(super) fn is_logged(&self, local: Operand) -> bool {
        matches!(local, Operand::Boxed(it) if self.logged.contains(&it))
    }

    fn may_write(&self, expr: &Expr, root: &Root) -> bool {
        match root {
            Root::Local(local) => Locals::of(self.program, [expr]).written.contains(local),
            Root::Var(var) => effects(self.program, expr).writes.vars.contains(var),
            Root::Board | Root::Piece(..) => self.disturbs(expr),
        }
    }

    fn assign_parts(&mut self, target: &Target, value: &Expr) {
        let places = target.places().into_iter().map(|place| self.locate(place, true));
        let places: Vec<_> = places.collect();
        let mut parts = vec![];
        self.split_expr(target, value, &mut parts);
        places.iter().zip(parts).for_each(|(place, part)| self.store(place, part));
    }

    /// Adds a register for each place of `target`, with the part of `value` that goes there.
    fn split_expr(&mut self, target: &Target, value: &Expr, parts: &mut Vec<Operand>) {
        if let (Target::Tuple(targets), ExprKind::Tuple(values)) = (target, &value.kind) {
            return targets.iter().zip(values).for_each(|(t, v)| self.split_expr(t, v, parts));
        }
        let whole = self.fresh(value);
        self.split(target, whole, &value.ty, parts);
    }

    fn split(&mut self, target: &Target, whole: Operand, ty: &Type, parts: &mut Vec<Operand>) {
        match target {
            Target::Ignore => {}
            Target::Place(_) => parts.push(whole),
            Target::Tuple(targets) => {
                for (index, (target, field)) in targets.iter().zip(ty.fields()).enumerate() {
                    let part = self.reserve_for(&field.ty);
                    self.typed_field(part, whole, ty, index);
                    self.split(target, part, &field.ty, parts);
                }
            }
        }
    }

    pub(super) fn update(&mut self, place: &Place, operator: Operator, by: &Expr) {
        let located = self.locate(place, self.disturbs(by));
        let is_boxed = Class::of(&located.ty) == Class::Boxed;
        let total = match (located.start, &located.path[..], self.root_of(&located)) {
            _ if self.may_write(by, &place.root) => None,
            (_, [], Some(PlaceRoot::Local(to))) => return self.update_boxed(operator, to, by),
            (.., Some(root)) if is_boxed => {
                if !hazards(self.program, by).is_empty() {
                    // A place that is not there fails first.
                    self.scoped(|c| c.fetch(&located));
                }
                let alteration = match only_item(by) {
                    Some(item) => Alteration::Push(self.operand(item)),
                    None => Alteration::Update(operator, self.operand(by)),
                };
                return self.edit(root, &located, alteration);
            }
            (Start::Local(total), [], _) => Some(total),
            _ => None,
        };
        let total = total.unwrap_or_else(|| self.fetch(&located));
        match (total, self.constant(by)) {
            (Operand::Boxed(to), _) => self.update_boxed(operator, to, by),
            (_, Some(by)) => self.apply_constant(operator, total, total, &by),
            (_, None) => {
                let by = self.operand(by);
                self.apply(operator, total, total, by);
            }
        }
        self.store(&located, total);
    }

    pub(super) fn update_boxed(&mut self, operator: Operator, to: Boxed, by: &Expr) {
        if let Some(item) = only_item(by) {
            let item = self.operand(item);
            return self.emit(Op::Push { list: Container::new(Operand::Boxed(to), None), item });
        }
        let by = self.operand(by);
        self.task(Task::Update { operator, to, by });
    }

    pub(super) fn mutate(&mut self, place: &Place, how: Mutation, arg: Option<&Expr>, to: Operand) {
        let located = self.locate(place, arg.is_some_and(|arg| self.disturbs(arg)));
        let item = arg.map_or(to, |arg| self.operand(arg));
        self.alter(located, how, item, to);
    }

    pub(super) fn alter(
        &mut self,
        mut located: Located,
        how: Mutation,
        item: Operand,
        to: Operand,
    ) {
        let changed = if let (Operand::Word(to), Mutation::Add | Mutation::Remove) = (to, how) {
            to
        } else {
            self.words(1)
        };
        let quick = container(located.start, &located.path).map(|container| match how {
            Mutation::Push => Op::Push { list: container, item },
            Mutation::Pop => Op::Pop { to, list: container },
            Mutation::Add => Op::Insert { to: changed, set: container, item },
            Mutation::Remove => Op::Remove { to: changed, table: container, key: item },
            Mutation::PopMin => Op::PopMin { to, set: container },
        });
        let alteration = match how {
            Mutation::Push => Alteration::Push(item),
            Mutation::Pop => Alteration::Pop { to },
            Mutation::PopMin => Alteration::PopMin { to },
            Mutation::Add => Alteration::Add { item, changed },
            Mutation::Remove if matches!(located.ty, Type::Map(..)) => {
                located.path.push(Step { ty: located.ty.clone(), key: Selector::Index(item) });
                Alteration::Unset { changed }
            }
            Mutation::Remove => Alteration::Remove { item, changed },
        };
        self.change(&located, quick, alteration);
        if let Mutation::Add | Mutation::Remove = how {
            self.copy(to, Operand::Word(changed));
        }
    }

    /// Changes a collection by the `quick` op, if there is one and no journal needs to know.
    fn change(&mut self, place: &Located, quick: Option<Op>, alteration: Alteration) {
        let root = self.root_of(place).expect("no cell, point or direction is a collection");
        let [journaled, end] = [self.label(), self.label()];
        match (quick, root) {
            (Some(quick), PlaceRoot::Local(_)) => return self.emit(quick),
            (Some(quick), PlaceRoot::Var(_)) => {
                self.emit(Op::IfRecording { target: journaled.0 });
                self.emit(quick);
                self.jump(end);
            }
            _ => {}
        }
        self.place(journaled);
        self.edit(root, place, alteration);
        self.place(end);
    }

    /// The value at a place, in a register of its own.
    fn fetch(&mut self, place: &Located) -> Operand {
        let to = self.reserve_for(&place.ty);
        self.scoped(|c| {
            let register = |c: &mut Self, depth: usize| match place.path.get(depth) {
                Some(step) => c.reserve_for(&step.ty),
                None => to,
            };
            if let (Start::Board, [Step { key: Selector::Index(at), .. }]) =
                (place.start, &*place.path)
            {
                let (to, at) = (c.as_word(to), c.as_pair(*at));
                return c.emit(Op::Cell { to, at });
            }
            let mut whole = match place.start {
                Start::Local(local) if !place.path.is_empty() => local,
                Start::Var(var)
                    if place.path.first().is_some_and(|it| Class::of(&it.ty) == Class::Boxed) =>
                {
                    Operand::Var(var.0 as u32)
                }
                start => {
                    let whole = register(c, 0);
                    c.fetch_start(start, whole);
                    whole
                }
            };
            if let [rows, row] = &place.path[..]
                && let (Some(row), Some(index)) = (rows.list_index(), row.list_index())
            {
                return c.emit(Op::RowItem { to, rows: whole, row, index });
            }
            for (depth, step) in place.path.iter().enumerate() {
                let part = register(c, depth + 1);
                match step.key {
                    Selector::Field(index) => c.typed_field(part, whole, &step.ty, index),
                    Selector::Index(key) => c.item(part, whole, &step.ty, key),
                }
                whole = part;
            }
        });
        to
    }

    fn fetch_start(&mut self, start: Start, to: Operand) {
        match start {
            Start::Local(local) => self.copy(to, local),
            Start::Var(var) => self.copy(to, Operand::Var(var.0 as u32)),
            Start::Board => self.task(Task::Board { to }),
            Start::Piece(kind, piece, attribute) => self.attribute(to, kind, piece, attribute),
        }
    }

    pub(super) fn store(&mut self, place: &Located, item: Operand) {
        use Start::{Board, Local, Piece, Var};
        let op = match (place.start, &place.path[..]) {
            (Local(local), []) if !self.is_logged(local) => return self.copy(local, item),
            (Var(var), []) => Op::SetVar { var, from: item },
            (Board, []) => return self.task(Task::SetBoard { board: item }),
            (Board, [Step { key: Selector::Index(at), .. }]) => {
                Op::WriteCell { at: self.as_pair(*at), cell: self.as_word(item) }
            }
            (Piece(kind, piece, Attribute::Pos), []) => {
                Op::SetPos { piece, pos: self.as_pair(item), kind }
            }
            (Piece(kind, piece, Attribute::Dir), []) => {
                Op::SetDir { piece, dir: self.as_pair(item), kind }
            }
            (Piece(kind, piece, Attribute::Field(field)), []) => {
                Op::SetField { piece, field: field as u32, from: item, kind }
            }
            // A key that a map lacks would fail as a read, which is worded otherwise.
            (start, [before @ .., Step { ty, key: Selector::Field(index) }])
                if Nesting::of(ty).is_some()
                    && Class::of(&place.ty) != Class::Boxed
                    && !before.iter().any(|step| matches!(step.ty, Type::Map(..))) =>
            {
                let whole = Located { start, path: before.to_vec(), ty: ty.clone() };
                let tuple = self.fetch(&whole);
                self.replace_field(tuple, ty, *index, item);
                return self.store(&whole, tuple);
            }
            (start, path) => {
                let quick = path.split_last().and_then(|(last, before)| {
                    let (container, Selector::Index(key)) = (container(start, before)?, last.key)
                    else {
                        return None;
                    };
                    Some(match last.ty {
                        Type::List(_) => {
                            Op::StoreItem { list: container, index: self.as_word(key), item }
                        }
                        Type::Map(..) => Op::StoreKey { map: container, key, item },
                        _ => Op::StoreCell {
                            grid: container,
                            at: self.as_pair(key),
                            cell: self.as_word(item),
                        },
                    })
                });
                return self.change(place, quick, Alteration::Set(item));
            }
        };
        self.emit(op);
    }

    /// The value that holds a place, unless that is held in words or is the board.
    pub(super) fn root_of(&self, place: &Located) -> Option<PlaceRoot> {
        match place.start {
            Start::Local(Operand::Boxed(local)) if self.logged.contains(&local) => {
                Some(PlaceRoot::LoggedLocal(local))
            }
            Start::Local(Operand::Boxed(local)) => Some(PlaceRoot::Local(local)),
            Start::Var(var) => Some(PlaceRoot::Var(var)),
            Start::Piece(kind, piece, Attribute::Field(field)) => {
                Some(PlaceRoot::Field { kind, piece, field })
            }
            _ => None,
        }
    }

    pub(super) fn path_of(&mut self, place: &Located) -> Vec<Operand> {
        let key = |step: &Step| match step.key {
            Selector::Field(index) => self.pooled(index),
            Selector::Index(key) => key,
        };
        place.path.iter().map(key).collect()
    }

    fn edit(&mut self, root: PlaceRoot, place: &Located, alteration: Alteration) {
        let path = self.path_of(place);
        self.task(Task::Edit { place: PlaceEdit { root, path, alteration } });
    }
}
