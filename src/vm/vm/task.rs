//! The ops that are run outside the machine's loop.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Boxed, Operand, PlaceEdit, ScopeTask, Word};
use crate::builtins::Call;
use crate::ir::{CellType, FunctionId, KindId, Type, VOID};
use crate::source::{Diagnostic, Result, Span};
use crate::vm::Machine;
use crate::vm::matcher::MatchTask;
use crate::vm::rounds::RoundsTask;
use crate::world::{CellSet, HOLE, IntRange, List, Point, Printer, Value, arithmetic};

/// Where the loop goes on after a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::vm) enum Flow {
    Next,
    Jump,
    /// Wherever the frame that is now on top says.
    Unwound,
    /// Back to the native code that started the loop.
    Halt,
}

impl Flow {
    #[inline]
    pub fn jump_if(condition: bool) -> Flow {
        if condition { Flow::Jump } else { Flow::Next }
    }
}

#[rustfmt::skip]
pub(in crate::vm) enum Task {
    Match(MatchTask),
    Scope(ScopeTask),
    Rounds(RoundsTask),
    /// Jumps if the automaton made this call of the rule.
    TryAutomaton { rule: FunctionId, args: Vec<Operand>, changed: Word },
    /// Jumps if the score could be had without matching every cell and piece.
    TryQuickScore { to: Word },

    Builtin { to: Operand, body: fn(Call<'_>) -> Result<Value>, args: Vec<Operand>, types: Vec<Type> },
    Range { to: Operand, start: Word, end: Word, inclusive: bool },
    Slice { to: Operand, items: Operand, indices: Operand },
    /// `+=` on a text or a list.
    Append { to: Boxed, more: Operand },
    Format { to: Operand, parts: Vec<(Operand, Type)> },
    /// A set's items or a map's keys, as a list.
    Items { to: Operand, of: Operand, sorted: bool },
    Edit(PlaceEdit),

    Board { to: Operand },
    BoardSize { to: Word },
    SetBoard(Operand),
    Around { to: Word, here: Word, cells: Cells, directions: Operand },
    Every { to: Operand, kind: KindId, at: Option<Word> },
    CountPieces { to: Word, kind: KindId, at: Option<Word> },
    /// Makes room for so many spawns at once.
    ExpectPieces { kind: KindId, count: usize },
    Remove { kind: KindId, piece: Word },
    View { to: Operand },

    Print(Vec<(Operand, Type)>),
    Random { to: Operand, items: Operand },
    Play { to: Operand, moves: Operand, span: Span },
    Solve { to: Operand },
    Stuck { to: Word },
    Fail { message: Operand, at: Option<Word> },
    /// A run-time error whose message is `before` and a value as its literal.
    Complain { before: &'static str, value: Operand, ty: Type, help: &'static str },
    Error(Diagnostic),
}

/// Cell values to test for.
pub(in crate::vm) enum Cells {
    Known(CellSet),
    Computed(Operand),
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn perform(&mut self, task: &Task) -> Result<Flow> {
        match task {
            Task::Match(task) => self.perform_on_matches(task),
            Task::Scope(task) => self.perform_on_scopes(task),
            Task::Rounds(task) => self.perform_on_rounds(task),
            Task::TryAutomaton { rule, args, changed } => self.try_automaton(*rule, args, *changed),
            Task::TryQuickScore { to } => {
                let score = self.quick_score()?;
                Ok(Flow::jump_if(score.map(|score| self.stack.set_word(*to, score)).is_some()))
            }
            Task::Builtin { to, body, args, types } => {
                let call =
                    |args: &[Value]| body(Call { args, types, threads: self.settings.threads });
                let value = match args[..] {
                    [a] => call(&[self.get(a)]),
                    [a, b] => call(&[self.get(a), self.get(b)]),
                    [a, b, c] => call(&[self.get(a), self.get(b), self.get(c)]),
                    _ => call(&self.get_all(args)),
                }?;
                self.spend(4 + value.weight())?;
                self.stack.put(*to, value);
                Ok(Flow::Next)
            }
            Task::Edit(place) => self.edit_place(place).map(|()| Flow::Next),
            _ => self.perform_plainly(task).map(|()| Flow::Next),
        }
    }

    #[inline(never)]
    fn perform_plainly(&mut self, task: &Task) -> Result<()> {
        let (to, value) = match *task {
            Task::Range { to, start, end, inclusive } => {
                let range = IntRange::new(self.stack.word(start), self.stack.word(end), inclusive);
                (to, List::Range(range).into())
            }
            Task::Slice { to, items, indices } => {
                (to, self.peek(items).slice(self.peek(indices).list())?)
            }
            Task::Append { to, more } => {
                let more = self.get(more);
                arithmetic::update(crate::ir::Operator::Add, self.stack.boxed(to), &more)?;
                return self.spend(more.weight());
            }
            Task::Format { to, ref parts } => (to, self.written(parts, "")?.into()),
            Task::Items { to, of, sorted } => (to, Value::List(listed(self.peek(of), sorted))),
            Task::Board { to } => {
                self.reads.note_everything();
                (to, Value::Grid(self.world.position().board.clone()))
            }
            Task::BoardSize { to } => (Operand::Pair(to), self.board_size().into()),
            Task::SetBoard(board) => {
                self.reads.note_everything();
                self.world.set_board(self.get(board).into_grid());
                return Ok(());
            }
            Task::Around { to, here, ref cells, directions } => {
                (Operand::Word(to), self.around(self.stack.pair(here), cells, directions).into())
            }
            Task::Every { to, kind, at } => {
                let at = at.map(|at| self.stack.pair(at)).inspect(|&at| self.reads.note(at));
                let pieces = Value::from(self.world.every(kind, at));
                self.spend(pieces.weight())?;
                (to, pieces)
            }
            Task::CountPieces { to, kind, at } => {
                let at = at.map(|at| self.stack.pair(at)).inspect(|&at| self.reads.note(at));
                (Operand::Word(to), self.world.count(kind, at).into())
            }
            Task::ExpectPieces { kind, count } => {
                self.world.expect_pieces(kind, count);
                return Ok(());
            }
            Task::Remove { kind, piece } => {
                self.world.remove(kind, self.slot_of(kind, self.stack.word(piece))?);
                return Ok(());
            }
            Task::View { to } => {
                self.reads.note_everything();
                (to, self.scene().view()?.into())
            }
            Task::Print(ref parts) => {
                let line = self.written(parts, " ")? + "\n";
                return self.host.write(&line);
            }
            Task::Random { to, items } => (to, self.draw(&self.get(items))?),
            Task::Play { to, moves, span } => {
                let played =
                    self.nested(|machine| machine.play_at(machine.get(moves).text(), span))?;
                let [made, refused] = [played.made, played.refused].map(|n| Value::Int(n as i64));
                (to, Value::tuple([made, refused, played.rest.into()]))
            }
            Task::Solve { to } => {
                self.reads.note_everything();
                let solution = self.nested(Machine::solve)?;
                let fields = [solution.found.into(), solution.cost.into(), solution.moves.into()];
                (to, Value::tuple(fields))
            }
            Task::Stuck { to } => (Operand::Word(to), self.nested(Machine::stuck)?.into()),
            Task::Fail { message, at } => {
                return Err(self.failure(self.get(message).str(), at.map(|at| self.stack.pair(at))));
            }
            Task::Complain { before, value, ref ty, help } => {
                let message = format!("{before} {}", self.briefly(&self.get(value), ty));
                return Err(Diagnostic::run(message).with_help(help));
            }
            Task::Error(ref error) => return Err(error.clone()),
            Task::Match(_)
            | Task::Scope(_)
            | Task::Rounds(_)
            | Task::TryAutomaton { .. }
            | Task::TryQuickScore { .. }
            | Task::Builtin { .. }
            | Task::Edit(_) => unreachable!("`perform` has seen to these"),
        };
        self.stack.put(to, value);
        Ok(())
    }

    pub(in crate::vm) fn get_all(&self, operands: &[Operand]) -> SmallVec<[Value; 4]> {
        operands.iter().map(|&operand| self.get(operand)).collect()
    }

    /// The values as `print` writes them.
    fn written(&mut self, parts: &[(Operand, Type)], separator: &str) -> Result<String> {
        let pieces = Some((self.program, self.world.position()));
        let mut printer = Printer { text: String::new(), pieces };
        for (index, (part, ty)) in parts.iter().enumerate() {
            printer.text.push_str(if index > 0 { separator } else { "" });
            printer.bare(&self.get(*part), ty)?;
        }
        let text = printer.text;
        self.spend(4 + text.len() / 8)?;
        Ok(text)
    }

    fn board_size(&mut self) -> Point {
        let board = self.world.board();
        if board.background().is_some() {
            self.reads.note_everything();
        }
        Point::new(board.width() as i64, board.height() as i64)
    }

    fn around(&mut self, here: Point, cells: &Cells, directions: Operand) -> usize {
        let computed;
        let cells = match cells {
            Cells::Known(cells) => cells,
            Cells::Computed(operand) => {
                computed = CellSet::of(&self.get(*operand));
                &computed
            }
        };
        let directions = self.peek(directions).as_list();
        let places = directions.points().iter().map(|&d| here + d);
        let board = self.world.board();
        let counts_void = board.cell_type() == CellType::Char && cells.contains(VOID);
        let is_counted = |cell| if cell == HOLE { counts_void } else { cells.contains(cell) };
        places.inspect(|&p| self.reads.note(p)).filter(|&p| is_counted(board.get(p))).count()
    }

    /// The language's `random`, on SplitMix64.
    fn draw(&mut self, items: &Value) -> Result<Value> {
        let items = items.as_list();
        let length = match *items {
            List::Range(range) => (range.end - range.start).max(0) as u128,
            _ => items.len() as u128,
        };
        if length == 0 {
            return Err(Diagnostic::run("`random` needs at least one item, but there are none"));
        }
        self.generator = self.generator.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.generator;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^= mixed >> 31;
        Ok(items.get(((u128::from(mixed) * length) >> 64) as usize))
    }
}

fn listed(items: &Value, sorted: bool) -> Rc<List> {
    match items {
        Value::Set(set) if !sorted => Rc::new(set.iter().cloned().collect()),
        Value::Map(map) if !sorted => Rc::new(map.keys().cloned().collect()),
        _ => items.as_list(),
    }
}
