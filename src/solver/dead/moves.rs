//! Lists every outcome that a move can have, and the places where `win` allows each crowd's pieces.
//! Both come from tracing with every possible answer to every question, so they hold in any state.

use hashbrown::HashSet;

use crate::ir::{Attribute, KindId, KindSet, Program};
use crate::search::Verdict;
use crate::solver::keys::{BitField, Dictionary, Misfit, Region, Variable};
use crate::solver::questions::{Grounds, Question};
use crate::solver::trace::{Answers, Conclusion, Subject, Trace, trace};
use crate::vm::Obstacle;

/// The steps that may go into listing what `win` wants, and what moves do from one place.
const MOST_WIN_STEPS: usize = 20_000;
const MOST_MOVE_STEPS: usize = 30_000;
const MOST_STEPS_IN_ALL: usize = 4_000_000;
const MAY_COLLIDE: &str = "a move can bring a piece to a place without seeing that it is free";

/// Why the search cannot prune dead states.
pub(crate) enum Unpruned {
    Because(String),
    /// A wider layout might allow it.
    Misfit(Misfit),
}

impl From<&str> for Unpruned {
    fn from(reason: &str) -> Unpruned {
        Unpruned::Because(reason.into())
    }
}

type Path = [(Question, usize)];

/// One way in which a move can go: the answers that it needs, and what it then adds to each field.
pub(super) struct GroundMove {
    /// The codes of the mover's place, before and after.
    pub from: usize,
    pub to: usize,
    pub answers: Vec<(Question, usize)>,
    pub changes: Vec<(BitField, i64)>,
}

/// Traces code for every way in which its questions can be answered.
struct Survey<'s> {
    program: &'s Program,
    grounds: &'s mut Grounds,
    /// How many codes each field had when its answers were enumerated.
    gone_through: HashSet<(BitField, usize)>,
    steps_left: usize,
}

impl Survey<'_> {
    fn run(
        &mut self,
        subject: Subject,
        given: Option<(BitField, usize)>,
        mut visit: impl FnMut(&Path, Conclusion),
    ) -> Result<(), Unpruned> {
        let (what, mut allowance) = match subject {
            Subject::Move => ("a move", MOST_MOVE_STEPS),
            _ => ("`win`", MOST_WIN_STEPS),
        };
        let too_much = || Unpruned::Because(format!("{what} depends on too much"));
        let mut script = vec![];
        loop {
            let answers = Answers::Script { answers: &script, given };
            let Trace { path, conclusion, steps, table_steps } =
                trace(self.program, self.grounds, subject, answers);
            if path.iter().any(|(question, _)| matches!(question, Question::Next { .. })) {
                return Err(too_much());
            }
            allowance = allowance.checked_sub(steps - table_steps).ok_or_else(too_much)?;
            self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(too_much)?;
            match conclusion {
                Conclusion::Misfit(Misfit::Always(_)) => return Err(MAY_COLLIDE.into()),
                Conclusion::Misfit(misfit) => return Err(Unpruned::Misfit(misfit)),
                Conclusion::Ungrounded(Obstacle { reason, .. }) => {
                    return Err(Unpruned::Because(format!("{what} is not grounded: {reason}")));
                }
                conclusion => visit(&path, conclusion),
            }
            let has_more = |&(question, answer): &_| answer + 1 < self.answers(question);
            let Some(last) = path.iter().rposition(has_more) else { return Ok(()) };
            script = path[..=last].iter().map(|&(_, answer)| answer).collect();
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

    /// True if no field has gained a code since its answers were enumerated.
    fn is_complete(&self) -> bool {
        self.gone_through
            .iter()
            .all(|&(field, codes)| self.grounds.layout.codes_in(field) == Some(codes))
    }
}

/// All that moves can do, in any game played from the start.
pub(super) struct GroundMoves {
    /// The place of the *mover*: a piece that moves and is the only one of its kind, like a player.
    pub mover: BitField,
    pub places: usize,
    pub cases: Vec<GroundMove>,
    /// For each crowd and place, whether it is a *home*: a piece can stand there in a won position.
    pub homes: Vec<Vec<bool>>,
}

impl GroundMoves {
    pub fn of(
        program: &Program,
        grounds: &mut Grounds,
        changing: &KindSet,
    ) -> Result<GroundMoves, Unpruned> {
        if !grounds.layout.crowds.iter().any(|crowd| crowd.region.codes == 2) {
            return Err("no kind has several pieces that are alike and move".into());
        }
        let is_place =
            |each: &&Dictionary| matches!(each.variable, Variable::Of(_, Attribute::Pos));
        let mover = grounds.layout.dictionaries.iter().find(is_place);
        let mover = mover.ok_or("no piece that moves is the only one of its kind")?.field;
        // Tracing can meet new values, whose codes the earlier traces did not try.
        for _ in 0..4 {
            let (gone_through, steps_left) = (HashSet::new(), MOST_STEPS_IN_ALL);
            let mut survey = Survey { program, grounds, gone_through, steps_left };
            let homes = homes(&mut survey, changing)?;
            if homes.iter().flatten().all(|&is_home| is_home) {
                return Err("`win` asks nothing of every piece of a kind".into());
            }
            let (mut cases, mut places) = (vec![], 0);
            while Some(places) < survey.grounds.layout.codes_in(mover) {
                let from = places;
                survey.run(Subject::Move, Some((mover, from)), |path, conclusion| {
                    if let Conclusion::Moved { changes, .. } = conclusion {
                        let step = changes.iter().find(|(field, _)| *field == mover);
                        let to = (from as i64 + step.map_or(0, |step| step.1)) as usize;
                        cases.push(GroundMove { from, to, answers: path.to_vec(), changes });
                    }
                })?;
                places += 1;
            }
            if survey.is_complete() {
                return Ok(GroundMoves { mover, places, cases, homes });
            }
        }
        Err("a move depends on too much".into())
    }
}

fn homes(survey: &mut Survey, changing: &KindSet) -> Result<Vec<Vec<bool>>, Unpruned> {
    let mut wins = vec![];
    survey.run(Subject::Win, None, |path, conclusion| {
        if let Conclusion::Judged(Verdict::Won) = conclusion {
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
