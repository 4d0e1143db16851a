//! Reading and changing cells, pieces, and the insides of values.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{State, Words};
use crate::ir::{GlobalId, KindId};
use crate::source::pace::stoppable;
use crate::source::{Diagnostic, Result, limits, to_count, to_index};
use crate::vm::code::{Alteration, Boxed, Operand, Pair, PlaceEdit, PlaceRoot, Term, Word};
use crate::world::{Edit, Holder, IntRange, List, Nesting, Part, Piece, Point, Value};

impl State<'_> {
    pub fn edit_place(&mut self, place: &PlaceEdit) -> Result<()> {
        self.spend_on_copy_of(place.root)?;
        if self.edit_directly(place).is_some() {
            return Ok(());
        }
        match place.path[..] {
            [] => self.edit_along(place, &[]),
            [key] => self.edit_along(place, &[self.get(key)]),
            [row, key] => self.edit_along(place, &[self.get(row), self.get(key)]),
            _ => self.edit_along(place, &self.get_all(&place.path)),
        }
    }

    /// The list is known to be there, and the slices to fit it.
    #[inline(never)]
    pub fn rebuild(&mut self, root: PlaceRoot, path: &[Operand], terms: &[Term]) -> Result<()> {
        let mut parts = SmallVec::<[Part; 3]>::new();
        let mut work = 4;
        for &term in terms {
            parts.push(match term {
                Term::Own { ends, inclusive } => {
                    let Point { x: start, y: end } = self.stack.pair(ends);
                    Part::Kept(to_count(start)..to_count(IntRange::new(start, end, inclusive).end))
                }
                Term::Other(list) => Part::New(self.peek(list).as_list()),
            });
            work += parts[parts.len() - 1].len().min(limits::LIST_LENGTH.most) / 32;
        }
        self.spend(work)?;
        if let Some(keys) = self.flat_keys(path)
            && let Some(root) = self.unwatched(root)
            && let Some(list) = keys.iter().try_fold(root, |value, &key| value.inner_mut(key))
        {
            return stoppable(|| list.rebuild(&parts));
        }
        self.apply(Edit::Rebuild(parts.into_vec()), root, &self.get_all(path)).map(drop)
    }

    pub fn release(&mut self, root: Boxed, path: &[Operand]) {
        let keys: SmallVec<[Value; 2]> = path.iter().map(|&key| self.get(key)).collect();
        if let Some(part) = keys.iter().try_fold(self.stack.boxed(root), Value::unshared_part) {
            *part = Value::NOTHING;
        }
    }

    #[inline(always)]
    fn spend_on_copy_of(&mut self, root: PlaceRoot) -> Result<()> {
        match root {
            PlaceRoot::Local(it) | PlaceRoot::LoggedLocal(it) => {
                self.spend_on_copy(Operand::Boxed(it))
            }
            PlaceRoot::Var(var) => self.spend_on_copy(Operand::Var(var.0 as u32)),
            PlaceRoot::Field { .. } => Ok(()),
        }
    }

    /// The value at a root, if nobody needs the inverses of its edits.
    #[inline(always)]
    fn unwatched(&mut self, root: PlaceRoot) -> Option<&mut Value> {
        match root {
            PlaceRoot::Local(local) => Some(self.stack.boxed(local)),
            PlaceRoot::Var(var) if self.world.open_marks() == 0 => {
                Some(self.world.unjournaled_var(var.0))
            }
            _ => None,
        }
    }

    /// The common edits, where nobody needs their inverse and nothing fails. Any other gives `None`,
    /// with nothing changed.
    #[inline]
    fn edit_directly(&mut self, place: &PlaceEdit) -> Option<()> {
        let (Alteration::Set(item) | Alteration::Push(item) | Alteration::Add { item, .. }) =
            place.alteration
        else {
            return None;
        };
        self.unwatched(place.root)?;
        let (keys, item, most) =
            (self.flat_keys(&place.path)?, self.get(item), limits::LIST_LENGTH.most);
        let root = self.unwatched(place.root)?;
        let (&last, before) = keys.split_last()?;
        let holder = before.iter().try_fold(root, |value, &key| value.inner_mut(key))?;
        match (place.alteration, holder) {
            (Alteration::Add { changed, .. }, holder) => {
                let set = holder.inner_mut(last).filter(|set| set.len() < most)?.set_mut();
                let is_new = match item.flat() {
                    Some(key) => set.put_flat(key, ()).is_none(),
                    None => set.insert(item),
                };
                self.stack.set_word(changed, is_new.into());
            }
            (Alteration::Push(_), holder) => holder.inner_mut(last)?.list_mut().push(item).ok()?,
            (_, Value::List(list)) if let Value::Int(int) = item => {
                let List::Ints(ints) = Rc::make_mut(list) else { return None };
                *ints.get_mut(to_index(last.1.x))? = int;
            }
            (_, Value::Map(map)) if map.len() < most => _ = Rc::make_mut(map).put_flat(last, item),
            (_, holder) => holder.inner_mut(last)?.replace_by(item),
        }
        Some(())
    }

    #[inline(always)]
    fn flat_keys(&self, path: &[Operand]) -> Option<SmallVec<[(Nesting, Point); 4]>> {
        let mut keys = SmallVec::new();
        for &key in path {
            keys.push(match key {
                Operand::Word(int) => (Nesting::INT, Point::new(self.stack.word(int), 0)),
                Operand::Pair(point) => (Nesting::POINT, self.stack.pair(point)),
                _ => self.peek(key).flat()?,
            });
        }
        Some(keys)
    }

    /// Gives the inverse, and tells it to whoever has to know.
    #[inline(always)]
    fn apply(&mut self, edit: Edit, root: PlaceRoot, path: &[Value]) -> Result<Option<Edit>> {
        match root {
            PlaceRoot::Local(local) => edit.apply(self.stack.boxed(local), path),
            PlaceRoot::LoggedLocal(local) => {
                let inverse = edit.apply(self.stack.boxed(local), path)?;
                let register = self.stack.address_of(local);
                self.stack
                    .local_edits
                    .extend(inverse.clone().map(|it| (register, path.to_vec(), it)));
                Ok(inverse)
            }
            PlaceRoot::Var(var) => self.world.edit(Holder::Var(var), path, edit),
            PlaceRoot::Field { kind, piece, field } => {
                let slot = self.slot_of(kind, self.stack.word(piece))?;
                self.world.edit(Holder::Field { kind, slot, field }, path, edit)
            }
        }
    }

    fn edit_along(&mut self, place: &PlaceEdit, path: &[Value]) -> Result<()> {
        let edit = match place.alteration {
            Alteration::Set(value) => Edit::Set(self.get(value)),
            Alteration::Update(operator, by) => Edit::Update(operator, self.get(by)),
            Alteration::Push(item) => Edit::Push(self.get(item)),
            Alteration::Pop { .. } => Edit::Pop,
            Alteration::PopMin { .. } => Edit::PopMin,
            Alteration::Add { item, .. } => Edit::Add(self.get(item)),
            Alteration::Remove { item, .. } => Edit::Remove(self.get(item)),
            Alteration::Unset { .. } => Edit::Unset,
        };
        let inverse = self.apply(edit, place.root, path)?;
        match (place.alteration, inverse) {
            (Alteration::Pop { to }, Some(Edit::Push(item)))
            | (Alteration::PopMin { to }, Some(Edit::Add(item))) => self.stack.put(to, item),
            (
                Alteration::Add { changed, .. }
                | Alteration::Remove { changed, .. }
                | Alteration::Unset { changed },
                inverse,
            ) => self.stack.set_word(changed, inverse.is_some().into()),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub fn read_cell(&mut self, p: Point) -> Result<i64> {
        self.reads.note(p);
        self.world.board().read(p).map_err(|error| self.with_board(error, p))
    }

    /// Tells a trial, if there is one, that a grid is read up to `margin` cells around `p`.
    #[cold]
    pub fn note_grid(&mut self, grid: Operand, p: Point, margin: i64) {
        let grid = self.peek(grid).clone().into_grid();
        self.reads.trial.iter_mut().for_each(|trial| trial.note_grid(&grid, p, margin));
    }

    #[inline(never)]
    pub fn write_cell(&mut self, w: Words, at: Word, cell: i64) -> Result<()> {
        // Whether a write changes anything depends on the cell.
        self.reads.note(w.pair(at));
        if Rc::strong_count(&self.world.position().board) > 1 {
            self.spend(self.world.board().weight())?;
        }
        self.world.write_cell(w.pair(at), cell).map_err(|error| self.with_board(error, w.pair(at)))
    }

    #[inline(never)]
    pub fn set_pos(&mut self, w: Words, kind: KindId, piece: Word, pos: Word) -> Result<()> {
        self.slot_of(kind, w.get(piece)).map(|slot| self.world.set_pos(kind, slot, w.pair(pos)))
    }

    #[inline(never)]
    pub fn set_dir(&mut self, w: Words, kind: KindId, piece: Word, dir: Word) -> Result<()> {
        self.slot_of(kind, w.get(piece)).map(|slot| self.world.set_dir(kind, slot, w.pair(dir)))
    }

    #[inline(never)]
    pub fn set_field(
        &mut self,
        w: Words,
        kind: KindId,
        piece: Word,
        field: usize,
        from: Operand,
    ) -> Result<()> {
        let slot = self.slot_of(kind, w.get(piece))?;
        match from {
            Operand::Word(int) => self.world.set_field(kind, slot, field, Value::Int(w.get(int))),
            _ => self.world.set_field(kind, slot, field, self.get(from)),
        }
        Ok(())
    }

    #[inline(never)]
    pub fn set_var(&mut self, w: Words, var: GlobalId, from: Operand) {
        match from {
            Operand::Word(int) => self.world.set_var(var, Value::Int(w.get(int))),
            Operand::Pair(point) => self.world.set_var(var, Value::Point(w.pair(point))),
            _ => self.world.set_var(var, self.peek(from).clone()),
        }
    }

    #[inline]
    pub fn only_piece(&self, kind: KindId) -> Result<i64> {
        let pieces = self.world.pieces(kind);
        match pieces.first_from(0) {
            Some(piece) if pieces.len() == 1 => Ok(piece.to_int()),
            _ => Err(not_one(&self.program[kind].name, pieces.len())),
        }
    }

    /// The slot of a piece that is still there.
    #[inline(always)]
    pub fn slot_of(&self, kind: KindId, piece: i64) -> Result<u32> {
        let piece = Piece::from_int(piece);
        match self.world.pieces(kind).holds(piece) {
            true => Ok(piece.slot),
            false => Err(gone(&self.program[kind].name)),
        }
    }

    #[inline(never)]
    pub fn spawn(
        &mut self,
        w: Words,
        kind: KindId,
        [at, facing]: [Pair; 2],
        fields: Boxed,
    ) -> Result<i64> {
        let (pos, dir) = (w.pair(at), w.pair(facing));
        let count = self.world.pieces(kind).field_count();
        if count == 0 {
            return Ok(self.world.spawn(kind, pos, dir, &[])?.to_int());
        }
        let fields = &self.stack.values[self.stack.address_of(fields)..][..count];
        Ok(self.world.spawn(kind, pos, dir, fields)?.to_int())
    }
}

#[cold]
fn not_one(kind: &str, count: usize) -> Diagnostic {
    let found = if count == 0 { "there is none".into() } else { format!("there are {count}") };
    let adding = if count == 0 { format!(", and `spawn {kind}` adds one") } else { String::new() };
    Diagnostic::run(format!("`{kind}` means the only {kind}, but {found}"))
        .with_help(format!("`every {kind}` lists them, however many there are{adding}"))
}

#[cold]
fn gone(kind: &str) -> Diagnostic {
    Diagnostic::run(format!("this {kind} is gone: it was removed, or its `spawn` was undone"))
}
