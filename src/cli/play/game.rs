//! A game in progress: the moves made, the way back and forth through them, and how things stand.

use crate::source::Result;
use crate::vm::{Machine, MoveCall};
use crate::world::{Position, Scene, Text};

/// Recent positions are kept up to so many cells and pieces in all. Older ones are played again.
const KEPT_CELLS: u128 = 1 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Open,
    Won,
    Lost,
    Stuck,
}

/// The game after some number of moves.
struct Turn {
    /// How much of [`Game::spelled`] led here.
    length: usize,
    cost: i64,
    /// The position and the state of `random`. The first turn always has them.
    kept: Option<(Position, u64)>,
}

pub(super) struct Game<'a> {
    pub machine: Machine<'a>,
    pub scene: Scene,
    pub verdict: Verdict,
    pub score: Option<i64>,
    /// How many moves have been made and not undone.
    pub made: usize,
    /// Those that were undone too, until another move is made.
    turns: Vec<Turn>,
    spelled: String,
}

impl<'a> Game<'a> {
    /// Starts from the machine's position.
    pub fn new(machine: Machine<'a>) -> Result<Game<'a>> {
        let kept = Some((machine.position().clone(), machine.generator));
        let mut game = Game {
            scene: machine.scene(),
            machine,
            verdict: Verdict::Open,
            score: None,
            made: 0,
            turns: vec![Turn { length: 0, cost: 0, kept }],
            spelled: String::new(),
        };
        game.judge()?;
        Ok(game)
    }

    /// The moves made, as `play` reads them.
    pub fn moves(&self) -> &str {
        &self.spelled[..self.turns[self.made].length]
    }

    pub fn cost(&self) -> i64 {
        self.turns[self.made].cost
    }

    pub fn spell(&self, call: &MoveCall) -> String {
        let mut text = String::new();
        self.machine.spell(call, &mut text);
        text
    }

    /// Gives whether the move was legal. After an error, [`Game::go_to`] mends the position.
    pub fn make(&mut self, call: &MoveCall) -> Result<bool> {
        let mut spelled = self.moves().to_owned();
        self.machine.spell(call, &mut spelled);
        let generator = self.machine.generator;
        if !self.machine.make_move(call)? {
            // The moves that are printed leave this one out, and must lead to the same draws.
            self.machine.generator = generator;
            return Ok(false);
        }
        let cost = self.cost().saturating_add(self.machine.move_cost(call)?);
        let kept = Some((self.machine.position().clone(), self.machine.generator));
        self.made += 1;
        self.turns.truncate(self.made);
        self.turns.push(Turn { length: spelled.len(), cost, kept });
        self.spelled = spelled;

        let size = self.scene.board.live_count() + 8 * self.scene.figures.len() as u128;
        let old = self.made.saturating_sub((KEPT_CELLS / size.max(1)) as usize + 1);
        self.turns[1..=old].iter_mut().rev().map_while(|turn| turn.kept.take()).for_each(drop);
        self.judge().map(|()| true)
    }

    /// Goes back or forth to where so many moves were made. Gives whether there is such a turn.
    pub fn go_to(&mut self, made: usize) -> Result<bool> {
        let Some(turns) = self.turns.get(..=made) else { return Ok(false) };
        let kept = turns.iter().rev().find_map(|turn| Some((turn.length, turn.kept.clone()?)));
        let Some((length, (position, generator))) = kept else { return Ok(false) };
        self.machine.reset(position);
        self.machine.generator = generator;
        if length < turns[made].length {
            self.machine.play(&Text::from(self.spelled[length..turns[made].length].to_owned()))?;
        }
        self.made = made;
        self.judge().map(|()| true)
    }

    /// Those of `calls` that are legal. Changes nothing.
    pub fn legal(&mut self, calls: Vec<MoveCall>) -> Result<Vec<MoveCall>> {
        let mut legal = vec![];
        for call in calls {
            legal.extend(self.machine.is_legal(&call)?.then_some(call));
        }
        Ok(legal)
    }

    fn judge(&mut self) -> Result<()> {
        let generator = self.machine.generator;
        self.scene = self.machine.scene();
        self.score = self.machine.score()?;
        self.verdict = match () {
            () if self.machine.lost()? => Verdict::Lost,
            () if self.machine.won()? => Verdict::Won,
            () if self.machine.stuck()? => Verdict::Stuck,
            () => Verdict::Open,
        };
        self.machine.generator = generator;
        Ok(())
    }
}
