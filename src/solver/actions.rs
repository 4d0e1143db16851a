//! All that moves can do to the pieces of one crowd, and where `win` wants them. Both come from
//! tracing every answer to every question, so they hold in any state.

use hashbrown::HashSet;

use super::layout::{Field, Region, Slot};
use super::questions::{Grounds, Question};
use super::room::Misfit;
use super::trace::{Answers, Outcome, Subject, trace};
use crate::ir::{Attribute, KindId, KindSet, Program};
use crate::search::Verdict;

/// The steps that may go into listing what `win` wants, and what moves do from one place.
const MOST_WIN_STEPS: usize = 20_000;
const MOST_MOVE_STEPS: usize = 30_000;
const MOST_STEPS_IN_ALL: usize = 4_000_000;

/// Why no state is known to be dead.
pub(super) enum Unpruned {
    Because(String),
    /// It may be known under a wider layout.
    Misfit(Misfit),
}

impl From<&str> for Unpruned {
    fn from(reason: &str) -> Unpruned {
        Unpruned::Because(reason.into())
    }
}

type Path = [(Question, usize)];

/// One outcome of a move, with what it takes to come about.
pub(super) struct Case {
    /// The codes of the mover's place, before and after.
    pub from: usize,
    pub to: usize,
    pub answers: Vec<(Question, usize)>,
    pub changes: Vec<(Field, i64)>,
}

/// Traces code for every way in which its questions can be answered.
struct Survey<'s> {
    program: &'s Program,
    grounds: &'s mut Grounds,
    /// How many codes each field had when they were gone through.
    gone_through: HashSet<(Field, usize)>,
    steps_left: usize,
}

impl Survey<'_> {
    fn run(
        &mut self,
        (subject, what): (Subject, &str),
        given: Option<(Field, usize)>,
        mut steps: usize,
        mut visit: impl FnMut(&Path, Outcome),
    ) -> Result<(), Unpruned> {
        let too_much = || Unpruned::Because(format!("{what} depends on too much"));
        let mut script = vec![];
        loop {
            let trace = trace(
                self.program,
                self.grounds,
                subject,
                Answers::Script { answers: &script, given },
            );
            if trace.path.iter().any(|(question, _)| matches!(question, Question::Next { .. })) {
                return Err(too_much());
            }
            steps = steps.checked_sub(trace.steps - trace.table_steps).ok_or_else(too_much)?;
            self.steps_left = self.steps_left.checked_sub(trace.steps).ok_or_else(too_much)?;
            match trace.outcome {
                Outcome::Misfit(Misfit::Always(_)) => {
                    return Err(
                        "a move can bring a piece to a place without seeing that it is free".into(),
                    );
                }
                Outcome::Misfit(misfit) => return Err(Unpruned::Misfit(misfit)),
                Outcome::Ungrounded(obstacle) => {
                    return Err(Unpruned::Because(format!(
                        "{what} is not grounded: {}",
                        obstacle.reason
                    )));
                }
                outcome => visit(&trace.path, outcome),
            }
            let Some(last) = trace
                .path
                .iter()
                .rposition(|&(question, answer)| answer + 1 < self.answers(question))
            else {
                return Ok(());
            };
            script = trace.path[..=last].iter().map(|&(_, answer)| answer).collect();
            script[last] += 1;
        }
    }

    fn answers(&mut self, question: Question) -> usize {
        if let Question::Code(field) = question
            && let Some(codes) = self.grounds.layout.codes_in(field)
        {
            self.gone_through.insert((field, codes));
            return codes;
        }
        self.grounds.answers(question)
    }

    /// Whether no field has gained a code since its codes were gone through.
    fn is_complete(&self) -> bool {
        self.gone_through
            .iter()
            .all(|&(field, codes)| self.grounds.layout.codes_in(field) == Some(codes))
    }
}

/// What is known of every game that can be played from the start.
pub(super) struct Actions {
    /// The place of the piece that the cases are listed by.
    pub mover: Field,
    pub places: usize,
    pub cases: Vec<Case>,
    /// For each crowd and each of its places, whether a piece can stand there in a won position.
    pub homes: Vec<Vec<bool>>,
}

impl Actions {
    pub fn of(
        program: &Program,
        grounds: &mut Grounds,
        changing: &KindSet,
    ) -> Result<Actions, Unpruned> {
        if !grounds.layout.crowds.iter().any(|crowd| crowd.region.codes == 2) {
            return Err("no kind has several pieces that are alike and move".into());
        }
        let mut movers = grounds
            .layout
            .dictionaries
            .iter()
            .filter(|each| matches!(each.slot, Slot::Of(_, Attribute::Pos)));
        let mover = movers.next().ok_or("no piece that moves is the only one of its kind")?.field;
        for _ in 0..4 {
            let mut survey = Survey {
                program,
                grounds,
                gone_through: HashSet::new(),
                steps_left: MOST_STEPS_IN_ALL,
            };
            let homes = homes(&mut survey, changing)?;
            if homes.iter().flatten().all(|&is_home| is_home) {
                return Err("`win` asks nothing of every piece of a kind".into());
            }
            let (mut cases, mut places) = (vec![], 0);
            while Some(places) < survey.grounds.layout.codes_in(mover) {
                let (from, given) = (places, Some((mover, places)));
                survey.run(
                    (Subject::Move, "a move"),
                    given,
                    MOST_MOVE_STEPS,
                    |path, outcome| {
                        if let Outcome::Moved { changes, .. } = outcome {
                            let step = changes
                                .iter()
                                .find(|(field, _)| *field == mover)
                                .map_or(0, |step| step.1);
                            let to = (from as i64 + step) as usize;
                            cases.push(Case { from, to, answers: path.to_vec(), changes });
                        }
                    },
                )?;
                places += 1;
            }
            if survey.is_complete() {
                return Ok(Actions { mover, places, cases, homes });
            }
        }
        Err("a move depends on too much".into())
    }
}

fn homes(survey: &mut Survey, changing: &KindSet) -> Result<Vec<Vec<bool>>, Unpruned> {
    let mut wins = vec![];
    survey.run((Subject::Win, "`win`"), None, MOST_WIN_STEPS, |path, outcome| {
        if let Outcome::Judged(Verdict::Won) = outcome {
            wins.push(path.to_vec());
        }
    })?;
    let grounds = &*survey.grounds;
    let count = |kind: KindId| {
        (!changing.contains(&kind)).then(|| grounds.layout.start.pieces[kind.0].len())
    };
    let homes = grounds.layout.crowds.iter().map(|crowd| {
        let region = &crowd.region;
        let is_home = |index| {
            region.codes != 2
                || wins.iter().any(|win| allows(win, region, index, count(crowd.kind), grounds))
        };
        (0..region.len()).map(is_home).collect()
    });
    Ok(homes.collect())
}

/// Whether the answers could all hold with a piece at this index of a region, which has `count`
/// pieces if that never changes.
fn allows(
    path: &Path,
    region: &Region,
    index: usize,
    count: Option<usize>,
    grounds: &Grounds,
) -> bool {
    let (field, mut elsewhere) = (region.field(index), 0);
    for &(question, answer) in path {
        match question {
            Question::Code(asked) if asked == field && answer == 0 => return false,
            Question::Code(asked) if asked != field && region.index_of(asked).is_some() => {
                elsewhere += answer
            }
            Question::Total(total) => {
                // What a piece adds to the total at each place, against no piece there.
                let (mut gains, mut rest, mut slack) = (vec![0; region.len()], answer as i64, 0);
                for (field, by_code) in &grounds.totals[total as usize].terms {
                    match region.index_of(*field) {
                        Some(place) => {
                            gains[place] = i64::from(by_code[1]) - i64::from(by_code[0]);
                            rest -= i64::from(by_code[0]);
                        }
                        None => slack += by_code.iter().copied().max().map_or(0, i64::from),
                    }
                }
                rest -= gains.swap_remove(index);
                gains.sort_unstable();
                let (least, most): (i64, i64) = match count {
                    Some(count) => (
                        gains.iter().take(count - 1).sum(),
                        gains.iter().rev().take(count - 1).sum(),
                    ),
                    None => (
                        gains.iter().map(|gain| gain.min(&0)).sum(),
                        gains.iter().map(|gain| gain.max(&0)).sum(),
                    ),
                };
                if !(least..=most + slack).contains(&rest) {
                    return false;
                }
            }
            _ => {}
        }
    }
    count.is_none_or(|count| elsewhere < count)
}
