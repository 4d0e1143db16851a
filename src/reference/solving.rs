//! `solve()`: Dijkstra's search over whole positions. It ignores `estimate`, which "only makes the
//! search faster".

use std::collections::{BTreeMap, HashSet, VecDeque};

use super::moves::Choice;
use super::position::Position;
use super::rounds::can_call;
use super::{Evaluator, Exit, Flow, NoAnswer, error};
use crate::ir::Intrinsic;
use crate::source::Diagnostic;
use crate::world::Value;

/// A position, and the moves that lead to it.
struct Way {
    end: Position,
    moves: Vec<String>,
}

#[derive(Default)]
struct Search {
    /// The ways still to be followed, by their cost.
    waiting: BTreeMap<i128, VecDeque<Way>>,
    /// Which of these an engine meets, if any, depends on the order of its search.
    errors: Vec<Diagnostic>,
    /// Whether some way costs more than an int can hold, where an engine may give up.
    has_overflowed: bool,
}

impl Evaluator<'_> {
    /// "A cheapest way from the current position to a won one, never into a lost one."
    pub(super) fn solve(&mut self) -> Flow {
        self.suppose(|this| {
            this.refuse_chance()?;
            let mut search = Search::default();
            let best = this.search(&mut search)?;
            let is_first = |it: &Diagnostic| {
                (it.message(), it.span()) == (search.errors[0].message(), search.errors[0].span())
            };
            let has_keys = this.program.moves.iter().all(|each| each.is_keyed());
            match (best, &search.errors[..]) {
                (None, _) if search.has_overflowed => Err(Exit::NoAnswer(NoAnswer::SearchMayFail)),
                (None, []) => Ok(Value::tuple([false.into(), 0_i64.into(), "".into()])),
                (Some((cost, moves)), []) => {
                    let cost = i64::try_from(cost).map_err(|_| too_costly())?;
                    let moves = moves.join(if has_keys { "" } else { " " });
                    Ok(Value::tuple([true.into(), cost.into(), moves.into()]))
                }
                (None, [first, others @ ..]) if others.iter().all(is_first) => {
                    Err(first.clone().into())
                }
                _ => Err(Exit::NoAnswer(NoAnswer::SearchMayFail)),
            }
        })
    }

    /// "Moves that call `random` cannot be solved."
    pub(super) fn refuse_chance(&self) -> Flow<()> {
        for function in self.program.moves.iter().map(|each| &self.program[each.function]) {
            let lists = function.choices().iter().map(|&list| &self.program[list]);
            let mut code = lists.chain([function]).map(|it| &it.body);
            if code.any(|code| can_call(self.program, code, &[Intrinsic::Random])) {
                let name = &function.name;
                let message = format!("the move `{name}` calls `random`, so it cannot be solved");
                return Err(error(message).or_at(function.span));
            }
        }
        Ok(())
    }

    /// Follows every way that costs no more than the best, so as to meet any error that a search in
    /// another order could.
    fn search(&mut self, search: &mut Search) -> Flow<Option<(i128, Vec<String>)>> {
        let (mut best, mut seen) = (None, HashSet::new());
        self.arrive(search, 0, vec![])?;
        while best.is_none()
            && let Some(&cost) = search.waiting.keys().next()
        {
            while let Some(way) = search.waiting.entry(cost).or_default().pop_front() {
                if !seen.insert(way.end.contents(self.program)) {
                    continue;
                }
                self.position = way.end.clone();
                if self.meets_win()? {
                    best.get_or_insert((cost, way.moves));
                } else {
                    self.try_every_move(search, cost, &way)?;
                }
            }
            search.waiting.remove(&cost);
        }
        Ok(best)
    }

    fn try_every_move(&mut self, search: &mut Search, cost: i128, way: &Way) -> Flow<()> {
        for declared in &self.program.moves {
            self.position = way.end.clone();
            for choice in search.noting(self.choices(declared))? {
                self.position = way.end.clone();
                let moves = [&way.moves[..], &[self.spell(&choice)?]].concat();
                if let Some(price) = search.noting(self.pay_for(&choice))? {
                    search.has_overflowed |= cost + i128::from(price) > i64::MAX.into();
                    let arrival = self.arrive(search, cost + i128::from(price), moves);
                    search.noting(arrival)?;
                }
            }
        }
        Ok(())
    }

    /// Makes a move as the outermost one. Its "`cost` is 1 unless given, is read after a legal move,
    /// and is never negative", and `pay` adds to that.
    pub(super) fn pay_for(&mut self, choice: &Choice) -> Flow<Option<i64>> {
        self.position.paid = 0;
        if !self.make(choice)? {
            return Ok(None);
        }
        let mut price = 1;
        if let Some(cost) = choice.declared.cost {
            price = self.call(cost, &choice.args)?.int();
            if price < 0 {
                return Err(error(format!("a cost is never negative, but this one is {price}"))
                    .or_at(self.program[cost].body.span));
            }
        }
        i64::try_from(i128::from(price) + self.position.paid).map(Some).map_err(|_| {
            error("overflow: this move costs more than an int can hold")
                .or_at(self.program[choice.declared.function].span)
        })
    }

    /// Keeps the position for later, unless it is lost. An engine may test `win` as early as this.
    fn arrive(&mut self, search: &mut Search, cost: i128, moves: Vec<String>) -> Flow<()> {
        if !self.is_lost()? {
            self.meets_win()?;
            let way = Way { end: self.position.clone(), moves };
            search.waiting.entry(cost).or_default().push_back(way);
        }
        Ok(())
    }
}

impl Search {
    /// Notes an error, and goes on as if there had been nothing.
    fn noting<T: Default>(&mut self, result: Flow<T>) -> Flow<T> {
        let Err(Exit::Error(error)) = result else { return result };
        self.errors.push(error);
        Ok(T::default())
    }
}

pub(super) fn too_costly() -> Exit {
    error("overflow: every way that is left to try costs more than an int can hold")
}
