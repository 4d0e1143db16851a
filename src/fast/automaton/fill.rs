//! Fills an automaton's table, for the board's values and all that they can become.

use hashbrown::HashMap;

use super::fit::{CellArm, Count, Formula};
use super::probe::{Probed, Prober, Refusal};
use crate::ir::{CellType, Expr, VOID};
use crate::kernels::automaton::{Counter, Entry, MOST_REACH, MOST_STATES, Table};
use crate::source::with_room;
use crate::world::{CellSet, Directions, Grid, HOLE, Topology, Value};

/// The most directions in one `around`: every place within the kernel's reach.
const MOST_DIRECTIONS: usize = (2 * MOST_REACH + 1).pow(2);

/// What a call of `around` counts, in values. It becomes a [`Counter`] once all states are known.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    cells: CellSet,
    is_one_value: bool,
    offsets: Vec<(i8, i8)>,
}

/// The count that each question asked so far has found, by the question's index.
type Answers = Vec<(usize, usize)>;

/// A formula applied to one cell value, with the question that each of its counts asks there. A
/// count whose arguments fail has no question: it stays in the code, to fail if it is reached.
struct Posed<'p> {
    arm: &'p CellArm<'p>,
    cell: i64,
    expr: &'p Expr,
    counts: Vec<(&'p Expr, usize)>,
}

/// An arm whose pattern matches the cell value that is being tabled.
struct Candidate<'p> {
    guard: Option<Posed<'p>>,
    result: Option<Posed<'p>>,
}

/// The decision tree of one value, as it is being built.
struct Tree<'p> {
    cell: i64,
    candidates: &'p [Candidate<'p>],
    /// A memo: the entry for each first candidate, given the answers that are still of use.
    known: HashMap<(usize, Answers), usize>,
}

struct Filler<'f, 'm, 'a> {
    prober: &'f mut Prober<'m, 'a>,
    cell_type: CellType,
    palette: Vec<i64>,
    questions: Vec<Question>,
    entries: Vec<Entry>,
    entry_index: HashMap<Entry, usize>,
}

/// Gives the table of `arms`, and its *palette*: the cell value of each state. The palette begins
/// with `seeds`, of which the first is a plane's background.
pub(super) fn fill(
    prober: &mut Prober,
    arms: &[CellArm],
    seeds: &[i64],
) -> Probed<(Table, Vec<i64>)> {
    let board = prober.vm.world().board();
    let (cell_type, topology) = (board.cell_type(), board.topology());
    let listed = prober.listed(arms)?;
    let (palette, (questions, entries, entry_index)) = (seeds.to_vec(), Default::default());
    let mut filler = Filler { prober, cell_type, palette, questions, entries, entry_index };
    let mut starts = vec![];
    while let Some(&cell) = filler.palette.get(starts.len()) {
        let matching = (arms.iter().zip(&listed))
            .filter(|(arm, listed)| cell != HOLE && listed.contains(cell) != arm.negated);
        let candidates = matching.map(|(arm, _)| filler.candidate(arm, cell));
        let candidates = &candidates.collect::<Result<Vec<_>, _>>()?;
        if topology == (Topology::Plane { background: cell }) {
            filler.try_on_background(cell, candidates)?;
        }
        let mut tree = Tree { cell, candidates, known: HashMap::new() };
        starts.push(filler.go_on(&mut tree, 0, &Answers::new())?);
    }
    let edge = if topology == Topology::Edges { filler.edge()? } else { 0 };
    if usize::from(edge) == starts.len() {
        starts.push(filler.entry(Entry::Becomes(edge)));
    }
    let counters = filler.questions.iter().map(|question| filler.counter(question)).collect();
    Ok((Table { counters, entries: filler.entries, starts, edge }, filler.palette))
}

impl Filler<'_, '_, '_> {
    fn candidate<'p>(&mut self, arm: &'p CellArm, cell: i64) -> Probed<Candidate<'p>> {
        let mut pose = |formula: &'p Formula| {
            let mut counts = vec![];
            for count in &formula.counts {
                counts.extend(self.question(arm, count, cell)?.map(|index| (count.call, index)));
            }
            Ok(Posed { arm, cell, expr: formula.expr, counts })
        };
        let guard = arm.guard.as_ref().map(&mut pose).transpose()?;
        Ok(Candidate { guard, result: arm.result.as_ref().map(pose).transpose()? })
    }

    /// The index of what `count` asks on a cell that holds `cell`, unless its arguments fail.
    fn question(&mut self, arm: &CellArm, count: &Count, cell: i64) -> Probed<Option<usize>> {
        let cells = self.prober.evaluate(arm, count.cells, cell, &[])?;
        let directions = self.prober.evaluate(arm, count.directions, cell, &[])?;
        let Some((cells, directions)) = cells.zip(directions) else { return Ok(None) };
        let near = |along: i64| (along.unsigned_abs() <= MOST_REACH as u64).then_some(along as i8);
        let directions = Directions::given_or(&directions, self.prober.vm.world().board().ring());
        let offsets = directions.ok().and_then(|directions| {
            directions.iter().map(|d| near(d.x).zip(near(d.y))).collect::<Option<Vec<_>>>()
        });
        let Some(mut offsets) = offsets.filter(|offsets| offsets.len() <= MOST_DIRECTIONS) else {
            let reason = format!("`around` looks beyond the {MOST_REACH} nearest rings of cells");
            return Err(Refusal::new(reason, count.directions.span));
        };
        offsets.sort_unstable();
        let is_one_value = matches!(cells, Value::Int(_));
        let question = Question { cells: CellSet::of(&cells), is_one_value, offsets };
        Ok(Some(index_in(&mut self.questions, question)))
    }

    /// An arm that fires on a plane's background is an error, even one that leaves it as it is.
    fn try_on_background(&mut self, cell: i64, candidates: &[Candidate]) -> Probed<()> {
        let all_or_none =
            |asked: &Question| asked.offsets.len() * usize::from(self.sees(asked, cell));
        let answers: Answers = self.questions.iter().map(all_or_none).enumerate().collect();
        for Candidate { guard, .. } in candidates {
            let holds = guard.as_ref().map_or(Ok(Some(1)), |it| self.evaluate(it, &answers))?;
            if holds != Some(0) {
                return Err(self.prober.refusal("it fires on the background"));
            }
        }
        Ok(())
    }

    /// The entry for a cell that none of the candidates before `first` has claimed.
    fn go_on(&mut self, tree: &mut Tree, first: usize, answers: &Answers) -> Probed<usize> {
        let (cell, rest) = (tree.cell, &tree.candidates[first..]);
        let Some(Candidate { guard, result }) = rest.first() else { return self.becomes(cell) };
        // Forgetting what no later arm asks keeps arms with counts of their own from multiplying.
        let posed = || rest.iter().flat_map(|later| later.guard.iter().chain(&later.result));
        let is_asked =
            |asked| posed().flat_map(|posed| &posed.counts).any(|count| count.1 == asked);
        let mut answers: Answers = answers.iter().copied().filter(|&(q, _)| is_asked(q)).collect();
        let key = (first, answers.clone());
        if let Some(&entry) = tree.known.get(&key) {
            return Ok(entry);
        }
        let fire = |filler: &mut Self, answers: &mut Answers| match result {
            Some(result) => {
                filler.ask(result, answers, &mut |it, value, _| it.becomes_result(value))
            }
            None => filler.becomes(cell),
        };
        let mut fire_or_go_on = |filler: &mut Self, holds, answers: &mut Answers| match holds {
            0 => with_room(|| filler.go_on(tree, first + 1, answers)),
            _ => fire(filler, answers),
        };
        let entry = match guard {
            Some(guard) => self.ask(guard, &mut answers, &mut fire_or_go_on)?,
            None => fire(self, &mut answers)?,
        };
        tree.known.insert(key, entry);
        Ok(entry)
    }

    /// Builds the entry that asks for each count that a formula still lacks. `then` builds the
    /// entry that follows from each value of the formula.
    fn ask(
        &mut self,
        formula: &Posed,
        answers: &mut Answers,
        then: &mut dyn FnMut(&mut Self, i64, &mut Answers) -> Probed<usize>,
    ) -> Probed<usize> {
        let mut asked = formula.counts.iter().map(|&(_, question)| question);
        let Some(counter) = asked.find(|&question| answer(answers, question).is_none()) else {
            return match self.evaluate(formula, answers)? {
                Some(value) => then(self, value, answers),
                None => Ok(self.entry(Entry::Fails)),
            };
        };
        let mut by_count = vec![];
        for count in 0..=self.most_left(counter, answers) {
            answers.push((counter, count));
            by_count.push(with_room(|| self.ask(formula, answers, then))?);
            answers.pop();
        }
        by_count.resize(self.questions[counter].offsets.len() + 1, by_count[by_count.len() - 1]);
        Ok(match by_count.iter().all(|&entry| entry == by_count[0]) {
            true => by_count[0],
            false => self.entry(Entry::Asks { counter, by_count }),
        })
    }

    /// The most that a question can find, since a neighbour that holds one value holds no other.
    /// That leaves a vote among six values 3,003 cases of 531,441.
    fn most_left(&self, question: usize, answers: &Answers) -> usize {
        let asked = &self.questions[question];
        let excludes = |other: &Question| {
            asked.is_one_value && other.is_one_value && other.offsets == asked.offsets
        };
        let taken = answers.iter().filter(|&&(other, _)| excludes(&self.questions[other]));
        asked.offsets.len() - taken.map(|&(_, count)| count).sum::<usize>()
    }

    fn evaluate(&mut self, formula: &Posed, answers: &Answers) -> Probed<Option<i64>> {
        let hole = |&(call, question)| Some((call, answer(answers, question)?));
        let Posed { arm, cell, expr, counts } = formula;
        let holes: Vec<_> = counts.iter().filter_map(hole).collect();
        Ok(self.prober.evaluate(arm, expr, *cell, &holes)?.map(|value| value.int()))
    }

    /// The entry for an arm's result, which fails if that is no value for a cell.
    fn becomes_result(&mut self, value: i64) -> Probed<usize> {
        match Grid::check_cell(self.cell_type, value) {
            Ok(cell) => self.becomes(cell),
            Err(_) => Ok(self.entry(Entry::Fails)),
        }
    }

    fn becomes(&mut self, cell: i64) -> Probed<usize> {
        let state = self.state(cell)?;
        Ok(self.entry(Entry::Becomes(state)))
    }

    fn state(&mut self, cell: i64) -> Probed<u8> {
        u8::try_from(index_in(&mut self.palette, cell)).map_err(|_| too_many_states(self.prober))
    }

    fn entry(&mut self, entry: Entry) -> usize {
        *self.entry_index.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() - 1
        })
    }

    /// Whether a question counts a neighbour that holds `cell`, or that is off the board.
    fn sees(&self, question: &Question, cell: i64) -> bool {
        match cell {
            HOLE => self.cell_type == CellType::Char && question.cells.contains(VOID),
            _ => question.cells.contains(cell),
        }
    }

    /// The state beyond a hard edge. If no question can tell some state from void, that one serves.
    fn edge(&mut self) -> Probed<u8> {
        let is_like_void = |&cell: &i64| {
            self.questions.iter().all(|asked| self.sees(asked, cell) == self.sees(asked, HOLE))
        };
        self.state(self.palette.iter().copied().find(is_like_void).unwrap_or(HOLE))
    }

    fn counter(&self, question: &Question) -> Counter {
        let states = (0..=u8::MAX).zip(&self.palette);
        let seen = states.filter(|&(_, &cell)| self.sees(question, cell)).map(|(state, _)| state);
        Counter { offsets: question.offsets.clone(), states: seen.collect() }
    }
}

pub(super) fn too_many_states(prober: &Prober) -> Refusal {
    prober.refusal(format!("its cells can hold more than {MOST_STATES} values"))
}

fn answer(answers: &Answers, question: usize) -> Option<usize> {
    answers.iter().find(|&&(asked, _)| asked == question).map(|&(_, count)| count)
}

/// Where `item` is in `items`, to which it is added if it is new.
fn index_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
