//! The moves made in a game, the way back and forth through them, and how things stand.

use crate::ir::MoveId;
use crate::source::Result;
use crate::vm::{Machine, MoveCall};
use crate::world::{Point, Position, Scene, Text, literal};

/// Recent positions are kept up to so many cells and pieces in all. Older ones are played again.
const KEPT_CELLS: u128 = 1 << 25;

/// The legal moves that an input may mean. The game makes one, and lists several.
pub(super) type Choices = Vec<MoveCall>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    Won,
    Lost,
    Stuck,
}

/// A position and the state of `random`: all that moves can change.
#[derive(Clone)]
pub(crate) struct Snapshot(Position, u64);

impl Snapshot {
    pub fn of(machine: &Machine) -> Snapshot {
        Snapshot(machine.position().clone(), machine.generator)
    }

    pub fn restore(&self, machine: &mut Machine) {
        machine.reset(self.0.clone());
        machine.generator = self.1;
    }
}

/// The game after some number of moves.
struct Turn {
    /// The move that led here. The first turn has none.
    call: Option<MoveCall>,
    /// How much of [`Timeline::spelled`] led here.
    length: usize,
    cost: i64,
    /// The position, unless it was dropped to save memory. The first turn always has it.
    kept: Option<Snapshot>,
}

pub(super) struct Timeline<'a> {
    pub machine: Machine<'a>,
    pub scene: Scene,
    /// The scenes within the last move, before the one in which it ended.
    pub passage: Vec<Scene>,
    pub standing: Standing,
    pub score: Option<i64>,
    /// How many moves have been made and not undone.
    pub made: usize,
    /// Turns that were undone stay, for redo, until another move is made.
    turns: Vec<Turn>,
    spelled: String,
}

impl<'a> Timeline<'a> {
    /// Starts from the machine's position.
    pub fn new(machine: Machine<'a>) -> Result<Timeline<'a>> {
        let mut timeline = Timeline {
            scene: machine.scene(),
            passage: vec![],
            standing: Standing::Open,
            score: None,
            made: 0,
            turns: vec![Turn {
                call: None,
                length: 0,
                cost: 0,
                kept: Some(Snapshot::of(&machine)),
            }],
            spelled: String::new(),
            machine,
        };
        timeline.judge().map(|()| timeline)
    }

    /// The moves made, as `play` reads them.
    pub fn moves(&self) -> &str {
        &self.spelled[..self.turns[self.made].length]
    }

    pub fn each_move(&self) -> impl Iterator<Item = &str> {
        let turns = self.turns[..=self.made].windows(2);
        turns.map(|pair| self.spelled[pair[0].length..pair[1].length].trim_start())
    }

    pub fn calls(&self) -> impl Iterator<Item = &MoveCall> {
        self.turns[..=self.made].iter().filter_map(|turn| turn.call.as_ref())
    }

    pub fn cost(&self) -> i64 {
        self.turns[self.made].cost
    }

    pub fn is_open(&self) -> bool {
        self.standing == Standing::Open
    }

    /// The legal moves that are wanted. Trying a move may be slow, so the others are not tried.
    pub fn choices(&mut self, wants: impl Fn(&MoveCall, &Position) -> bool) -> Result<Choices> {
        let mut choices = vec![];
        if self.is_open() {
            for call in self.machine.candidate_moves()? {
                if wants(&call, self.machine.position()) && self.machine.is_legal(&call)? {
                    choices.push(call);
                }
            }
        }
        Ok(choices)
    }

    /// A move as a player would say it: `walk east`, `press(1, 2)`.
    pub fn describe(&self, call: &MoveCall) -> String {
        let (program, mut words) = (self.machine.program, String::new());
        if program[call.id].keys.is_none() {
            self.machine.spell(call, &mut words);
            return words;
        }
        words = self.name_of(call.id);
        let function = &program[program[call.id].function];
        for (arg, ty) in call.args.iter().zip(function.parameter_types()) {
            let direction = ty.is_point().then(|| self.direction_name(arg.point())).flatten();
            words += " ";
            words += &direction.map_or_else(|| literal(arg, ty).unwrap_or_default(), String::from);
        }
        words
    }

    /// On a hex board `south` is drawn at a slant, so the words say how a direction looks.
    fn direction_name(&self, way: Point) -> Option<&'static str> {
        const NAMES: [&str; 6] =
            ["right", "down-right", "down-left", "left", "up-left", "up-right"];
        let hex = Point::HEXAGONAL.iter().position(|&it| it == way && self.scene.board.is_hex());
        hex.map(|index| NAMES[index]).or(way.direction_name())
    }

    pub fn name_of(&self, id: MoveId) -> String {
        let program = self.machine.program;
        program[program[id].function].name.replace('_', " ")
    }

    /// Gives whether the move was legal. After an error, [`Timeline::go_to`] mends the position.
    pub fn make(&mut self, call: &MoveCall) -> Result<bool> {
        let mut spelled = self.moves().to_owned();
        self.machine.spell(call, &mut spelled);
        let generator = self.machine.generator;
        if !self.is_open() {
            return Ok(false);
        }
        let (price, mut passage) = self.machine.filming(|machine| machine.make_and_cost(call))?;
        let Some(price) = price else {
            // The moves that are printed leave this one out, and must lead to the same draws.
            self.machine.generator = generator;
            return Ok(false);
        };
        let cost = self.cost().saturating_add(price);
        let kept = Some(Snapshot::of(&self.machine));
        self.made += 1;
        self.turns.truncate(self.made);
        self.turns.push(Turn { call: Some(call.clone()), length: spelled.len(), cost, kept });
        self.spelled = spelled;

        let size = self.scene.board.live_count() + 8 * self.scene.figures.len() as u128;
        let old = self.made.saturating_sub((KEPT_CELLS / size.max(1)) as usize + 1);
        self.turns[1..=old].iter_mut().rev().map_while(|turn| turn.kept.take()).for_each(drop);
        self.judge()?;
        passage.pop_if(|last| *last == self.scene);
        self.passage = passage;
        Ok(true)
    }

    /// Goes back or forth to where so many moves were made. Gives whether there is such a turn.
    pub fn go_to(&mut self, made: usize) -> Result<bool> {
        let Some(turns) = self.turns.get(..=made) else { return Ok(false) };
        let kept = turns.iter().rev().find_map(|turn| Some((turn.length, turn.kept.as_ref()?)));
        let Some((length, snapshot)) = kept else { return Ok(false) };
        snapshot.restore(&mut self.machine);
        if length < turns[made].length {
            self.machine.play(&Text::from(self.spelled[length..turns[made].length].to_owned()))?;
        }
        self.made = made;
        self.judge().map(|()| true)
    }

    fn judge(&mut self) -> Result<()> {
        let generator = self.machine.generator;
        self.scene = self.machine.scene();
        self.score = self.machine.score()?;
        self.standing = match () {
            () if self.machine.lost()? => Standing::Lost,
            () if self.machine.won()? => Standing::Won,
            () if self.machine.stuck()? => Standing::Stuck,
            () => Standing::Open,
        };
        self.machine.generator = generator;
        Ok(())
    }
}
