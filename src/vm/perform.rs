//! Runs the tasks: the instructions that are too large or too rare for the machine's loop.

use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::code::{Cells, Operand, Task};
use super::execute::Flow;
use super::state::State;
use super::{Machine, Observed, legend, matcher, plane, rounds, scopes};
use crate::builtins::{
    Body, Builtin, Call, MOST_PARAMETERS, few_changes, first_choice, listable_bounds, next_choice,
    no_items_for, unzipped,
};
use crate::formats::template;
use crate::ir::{CellType, Operator, Template, Type, VOID};
use crate::source::pace::stoppable;
use crate::source::{Code, Diagnostic, Result, limits};
use crate::world::{
    CellSet, Directions, HOLE, IntRange, List, Point, Printer, Value, arithmetic, wrong_length,
};

/// In bytes. A buffer of this size is kept for the next text.
const SHORT_TEXT: usize = 256;

#[inline(never)]
pub(super) fn perform(machine: &mut Machine, task: &Task) -> Result<Flow> {
    perform_inline(machine, task)
}

/// Has the frequent tasks. A caller that knows which it has gets only the code of that one.
#[inline(always)]
pub(super) fn perform_inline(machine: &mut Machine, task: &Task) -> Result<Flow> {
    match *task {
        Task::Match { step, ref arm } => return matcher::perform(machine, step, arm),
        Task::MatchInline { ref demands } => return Ok(Flow::jump_if(!demands.are_met(machine))),
        Task::OpenMatching => machine.matcher.open(),
        Task::CloseMatching => machine.matcher.depth -= 1,
        Task::Apply => return machine.matcher.top().apply(&mut machine.state),
        Task::EnterRule => scopes::enter_rule(machine),
        Task::LeaveRule { changed } => scopes::leave_rule(machine, changed)?,
        Task::EnterMove => {
            scopes::enter_move(machine);
            return Ok(Flow::Jump);
        }
        Task::Refuse => return scopes::refuse(machine),
        Task::Bar => machine.is_barred = !machine.is_moving(),
        Task::EnterSuppose => scopes::enter_suppose(&mut machine.state),
        Task::Leave => scopes::leave(&mut machine.state)?,
        Task::BeginRounds { ref schedule } => {
            return Ok(rounds::begin(&mut machine.state, schedule));
        }
        Task::OfferRounds { .. } | Task::StartRound | Task::EndRound | Task::EndRounds { .. } => {
            return rounds::perform(machine, task);
        }
        Task::Builtin { to, builtin, ref args, ref types } => {
            call_builtin(machine, to, builtin, args, types)?
        }
        Task::Part { to, items, start, end, inclusive } => {
            let state = &mut machine.state;
            let range = IntRange::new(state.stack.word(start), state.stack.word(end), inclusive);
            stoppable(|| {
                let part = state.peek(items).slice(&List::Range(range));
                put_result(state, to, part)
            })?;
        }
        Task::CheckPart { items, start, end, inclusive } => {
            let state = &machine.state;
            let range = IntRange::new(state.stack.word(start), state.stack.word(end), inclusive);
            state.peek(items).checked_part(range)?;
        }
        Task::Rebuild { root, ref path, ref terms } => machine.state.rebuild(root, path, terms)?,
        Task::Release { root, ref path } => machine.state.release(root, path),
        Task::FewChanges { to, ref args } => {
            let changes = few_changes(&machine.state.get_all(args));
            // A trial on a plane has to hear of the call.
            let Some(changes) = changes.filter(|_| !machine.state.reads.is_on) else {
                return Ok(Flow::Jump);
            };
            machine.state.stack.put(to, changes.into());
        }
        Task::Stamp { grid, shape, at } => {
            return machine.state.stamp(grid, shape, at).map(Flow::jump_if);
        }
        Task::Cut { items, start, end, inclusive } => {
            let stack = &mut machine.state.stack;
            let range = IntRange::new(stack.word(start), stack.word(end), inclusive);
            stoppable(|| stack.boxed(items).cut(range))?;
        }
        Task::Survey { min, max, holed, held, grid } => {
            let state = &mut machine.state;
            let grid = state.get(grid);
            let bounds = listable_bounds(grid.grid().sound()?)?;
            let may_have_holes = grid.grid().may_have_holes();
            state.spend(4 + grid.weight() / 64)?;
            state.stack.set_pair(min, bounds.min);
            state.stack.set_pair(max, bounds.max);
            state.stack.set_word(holed, may_have_holes.into());
            state
                .stack
                .put(Operand::Boxed(held), if may_have_holes { grid } else { Value::NOTHING });
            return Ok(Flow::jump_if(bounds.is_empty()));
        }
        Task::FirstChoice { items, indices, of, ref args } => {
            let state = &mut machine.state;
            let Some((list, first)) = stoppable(|| first_choice(of, &state.get_all(args)))? else {
                return Ok(Flow::Jump);
            };
            state.spend(4 + list.len() / 2)?;
            *state.stack.boxed(items) = Value::List(list);
            *state.stack.boxed(indices) = List::Ints(first).into();
        }
        Task::NextChoice { items, indices, of } => {
            let stack = &mut machine.state.stack;
            let len = stack.boxed(items).len();
            let List::Ints(indices) = stack.boxed(indices).list_mut() else {
                unreachable!("they are ints")
            };
            let (has_next, work) = (next_choice(of, indices, len), 1 + indices.len() / 2);
            return machine.state.spend(work).map(|()| Flow::jump_if(has_next));
        }
        Task::Choose { to, items, indices } => machine.state.choose(to, items, indices),
        Task::Edit { ref place } => machine.state.edit_place(place)?,
        Task::TakeApart { text, ref template, ref holes, must } => {
            return take_apart(&mut machine.state, text, template, holes, must);
        }
        _ => compute(machine, task)?,
    }
    Ok(Flow::Next)
}

/// A `Value` is written in parts, and the CPU stalls if it is then moved whole. So the arguments are
/// made where the built-in reads them, and a scalar or a point is read from where it was returned.
#[inline(never)]
fn call_builtin(
    machine: &mut Machine,
    to: Operand,
    builtin: &Builtin,
    args: &[Operand],
    types: &[Type],
) -> Result<()> {
    let (state, threads) = (&mut machine.state, machine.settings.threads);
    let Body::Native(body) = builtin.body else {
        unreachable!("the others have nodes of their own")
    };
    if state.reads.is_on {
        plane::note_search(state, builtin, args);
    }
    let mut room = ManuallyDrop::new([Value::NOTHING; MOST_PARAMETERS]);
    let values = &mut room[..args.len()];
    for (value, &arg) in values.iter_mut().zip(args) {
        match arg {
            Operand::Word(int) => value.replace_by(Value::Int(state.stack.word(int))),
            Operand::Pair(point) => value.replace_by(Value::Point(state.stack.pair(point))),
            _ => value.replace_by(state.peek(arg).clone()),
        }
    }
    let outcome = stoppable(|| put_result(state, to, body(Call { args: values, types, threads })));
    values.iter_mut().for_each(|value| value.replace_by(Value::NOTHING));
    outcome?;
    state.spend(4 + if let Operand::Boxed(_) = to { state.peek(to).weight() } else { 0 })
}

#[inline(always)]
fn put_result(state: &mut State, to: Operand, result: Result<Value>) -> Result<()> {
    match (to, &result) {
        (Operand::Word(to), Ok(Value::Int(int))) => state.stack.set_word(to, *int),
        (Operand::Pair(to), Ok(Value::Point(point))) => state.stack.set_pair(to, *point),
        _ => return result.map(|value| state.stack.put(to, value)),
    }
    std::mem::forget(result);
    Ok(())
}

#[inline(never)]
fn compute(machine: &mut Machine, task: &Task) -> Result<()> {
    let state = &mut machine.state;
    let (to, value) = match *task {
        Task::Range { to, start, end, inclusive } => {
            let range = IntRange::new(state.stack.word(start), state.stack.word(end), inclusive);
            (to, List::Range(range).into())
        }
        Task::Slice { to, items, indices } => {
            (to, stoppable(|| state.peek(items).slice(state.peek(indices).list()))?)
        }
        Task::Values { to, of } => {
            let values = Value::from(stoppable(|| Ok(state.peek(of).map().values(false)))?);
            state.spend(values.weight())?;
            (to, values)
        }
        Task::Unzip { firsts, seconds, count, of, ref args, sorted } => {
            let (first, second, pairs) = stoppable(|| unzipped(of, &state.get_all(args), sorted))?;
            state.stack.put(Operand::Boxed(firsts), first);
            state.stack.put(Operand::Boxed(seconds), second);
            state.stack.set_word(count, pairs as i64);
            return state.spend(4 + pairs / 2);
        }
        Task::Update { operator, to, by } => {
            let by = state.get(by);
            state.spend_on_copy(Operand::Boxed(to))?;
            stoppable(|| arithmetic::update(operator, state.stack.boxed(to), &by))?;
            let made = if operator == Operator::Add { &by } else { state.peek(Operand::Boxed(to)) };
            return state.spend(made.weight());
        }
        Task::Format { to, ref parts, ref types } => {
            write(state, parts, types, "")?;
            // A long text takes the buffer with it.
            let is_short = state.written.len() <= SHORT_TEXT;
            (
                to,
                if is_short {
                    state.written.as_str().into()
                } else {
                    take(&mut state.written).into()
                },
            )
        }
        Task::Items { to, of, sorted } => {
            (to, Value::List(stoppable(|| Ok(listed(state.peek(of), sorted)))?))
        }
        Task::Guess { to } => {
            let guess = state.reads.trial.as_mut().map_or(Ok(false), |it| it.guess())?;
            (Operand::Word(to), guess.into())
        }

        Task::Board { to } => {
            state.reads.everything = true;
            (to, Value::Grid(state.world.position().board.clone()))
        }
        Task::BoardSize { to } => {
            let board = state.world.board();
            state.reads.everything |= board.background().is_some();
            (Operand::Pair(to), board.bounds().size().into())
        }
        Task::SetBoard { board } => {
            state.reads.everything = true;
            state.peek(board).grid().sound()?;
            state.world.set_board(state.get(board).into_grid());
            return Ok(());
        }
        Task::LoadPicture { picture } => {
            state.reads.everything = true;
            let picture = state.get(picture).into_grid();
            return nested(machine, |machine| legend::load(machine, picture));
        }
        Task::Around { to, here, ref cells, directions } => {
            (Operand::Word(to), around(state, state.stack.pair(here), cells, directions)?.into())
        }
        Task::Every { to, kind, at } => {
            let at = at.map(|at| state.stack.pair(at)).inspect(|&at| state.reads.note(at));
            let pieces = Value::from(state.world.every(kind, at));
            state.spend(pieces.weight())?;
            (to, pieces)
        }
        Task::ExpectPieces { kind, count } => {
            state.world.expect_pieces(kind, count);
            return Ok(());
        }
        Task::Remove { kind, piece } => {
            state.world.remove(kind, state.slot_of(kind, state.stack.word(piece))?);
            return Ok(());
        }
        Task::View { to } => {
            state.reads.everything = true;
            (to, stoppable(|| state.scene().view())?.into())
        }

        Task::Print { ref parts, ref types } => {
            write(state, parts, types, " ")?;
            state.written.push('\n');
            let printed = state.meter.host.write(&state.written);
            state.written.clear();
            state.written.shrink_to(SHORT_TEXT);
            return printed;
        }
        Task::Random { to, items } => (to, draw(&mut machine.generator, state.peek(items))?),
        Task::Play { to, moves, span } => {
            let moves = state.get(moves);
            let played = nested(machine, |machine| machine.play_at(moves.text(), span))?;
            let [made, refused] = [played.made, played.refused].map(|n| Value::Int(n as i64));
            (to, Value::tuple([made, refused, played.rest.into()]))
        }
        Task::Solve { to } => {
            let solution = searching(machine, Machine::solve)?;
            (to, Value::tuple([solution.found.into(), solution.cost.into(), solution.moves.into()]))
        }
        Task::Reachable { to, function, ref args } => {
            let x = Observed { function, args: state.get_all(args).into_vec() };
            (to, searching(machine, |machine| machine.reachable(&x))?)
        }
        Task::OnCheapest { to, function, ref args } => {
            let x = Observed { function, args: state.get_all(args).into_vec() };
            (to, searching(machine, |machine| machine.on_cheapest(&x))?)
        }
        Task::Ways { to } => (to, searching(machine, Machine::ways)?.into()),
        Task::Solutions { to, limit } => {
            let limit = state.stack.word(limit);
            let limit = usize::try_from(limit.min(i32::MAX.into())).map_err(|_| {
                Diagnostic::run(format!(
                    "`solutions` needs a limit of 0 or more, but this is {limit}"
                ))
            })?;
            let boards = searching(machine, |machine| machine.solutions(limit))?;
            (to, boards.into_iter().map(Value::Grid).collect::<List>().into())
        }
        Task::GuessBoard { to } => (to, searching(machine, Machine::guess)?.into()),
        Task::PutChoices { to, at } => {
            let at = at.map(|at| state.stack.pair(at));
            let choices = Value::from(stoppable(|| Ok(machine.put_choices(at)))?);
            machine.state.spend(choices.weight())?;
            (to, choices)
        }
        Task::HasBlank { to } => {
            let area = state.world.board().weight();
            state.spend(area)?;
            (Operand::Word(to), machine.has_a_blank_left().into())
        }
        Task::Pay { amount } => return state.world.pay(state.stack.word(amount)),
        Task::Stuck { to } => (Operand::Word(to), nested(machine, Machine::stuck)?.into()),
        Task::Fail { message, at } => {
            let (message, at) = (state.get(message), at.map(|at| state.stack.pair(at)));
            return Err(state.failure(message.str(), at, &machine.sources));
        }
        Task::Complain { before, value, ref ty, help } => {
            let message = format!("{before} {}", state.briefly(&state.get(value), ty));
            return Err(Diagnostic::run(message).with_help(help));
        }
        Task::WrongLength { list, wanted } => {
            return Err(wrong_length(state.peek(list).len(), wanted));
        }
        Task::Error { ref error } => return Err(error.clone()),
        _ => unreachable!("`perform` has seen to the others"),
    };
    machine.state.stack.put(to, value);
    Ok(())
}

/// Runs `play`, `load`, `solve` or `stuck` for code that one of them may be running already.
fn nested<'a, T>(
    machine: &mut Machine<'a>,
    work: impl FnOnce(&mut Machine<'a>) -> Result<T>,
) -> Result<T> {
    limits::PLAY_DEPTH.check(machine.state.stack.games + 1, "this")?;
    machine.state.stack.games += 1;
    let outcome = work(machine);
    machine.state.stack.games -= 1;
    outcome
}

fn searching<'a, T>(
    machine: &mut Machine<'a>,
    search: impl FnOnce(&mut Machine<'a>) -> Result<T>,
) -> Result<T> {
    machine.state.reads.everything = true;
    nested(machine, search)
}

#[inline(never)]
fn take_apart(
    state: &mut State,
    text: Operand,
    template: &Template,
    holes: &[Operand],
    must: bool,
) -> Result<Flow> {
    let text = state.peek(text).text();
    let values = stoppable(|| match must {
        true => template::take_apart(template, text, Code::Run).map(Some),
        false => template::try_apart(template, text),
    })?;
    state.spend(4 + text.as_str().len() / 8)?;
    let Some(values) = values else { return Ok(Flow::Jump) };
    holes.iter().zip(values).for_each(|(&hole, value)| state.stack.put(hole, value));
    Ok(Flow::Next)
}

/// Puts the values in [`State::written`], as `print` writes them.
fn write(state: &mut State, parts: &[Operand], types: &[Type], separator: &str) -> Result<()> {
    state.written.clear();
    let text = take(&mut state.written);
    let mut printer = Printer { text, pieces: Some((state.program, state.world.position())) };
    stoppable(|| {
        parts.iter().zip(types).enumerate().try_for_each(|(index, (&part, ty))| {
            printer.text.push_str(if index > 0 { separator } else { "" });
            printer.bare(&state.get(part), ty)
        })
    })?;
    state.written = printer.text;
    state.spend(4 + state.written.len() / 8)
}

fn around(state: &mut State, here: Point, cells: &Cells, directions: Operand) -> Result<usize> {
    let cells = match cells {
        Cells::Known(cells) => cells,
        Cells::Computed(operand) => &CellSet::of(&state.get(*operand)),
    };
    let board = state.world.board();
    let directions = Directions::given_or(&state.get(directions), board.ring())?;
    let places = directions.iter().map(|&d| here + d);
    let counts_void = board.cell_type() == CellType::Char && cells.contains(VOID);
    let is_counted = |cell| if cell == HOLE { counts_void } else { cells.contains(cell) };
    Ok(places.inspect(|&p| state.reads.note(p)).filter(|&p| is_counted(board.get(p))).count())
}

/// The language's `random`.
fn draw(generator: &mut u64, items: &Value) -> Result<Value> {
    let items = items.as_list();
    let length = match *items {
        List::Range(range) => (range.end - range.start).max(0) as u128,
        _ => items.len() as u128,
    };
    if length == 0 {
        return Err(no_items_for("random"));
    }
    let index = draw_below(generator, length);
    Ok(match *items {
        List::Range(range) => Value::Int((range.start + index.cast_signed()) as i64),
        _ => items.get(index as usize),
    })
}

/// The next number of SplitMix64, scaled to `0..length`.
pub(super) fn draw_below(generator: &mut u64, length: u128) -> u128 {
    *generator = generator.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut mixed = *generator;
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^= mixed >> 31;
    (u128::from(mixed) * length) >> 64
}

fn listed(items: &Value, sorted: bool) -> Rc<List> {
    match items {
        Value::Set(set) => Rc::new(set.listed(sorted)),
        Value::Map(map) => Rc::new(map.listed(sorted)),
        _ => items.as_list(),
    }
}
