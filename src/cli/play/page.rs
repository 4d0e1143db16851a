//! What the screen tells a player: how the game stands, and what the keys do.

use super::game::Verdict;
use super::hand::Hand;
use super::handles::Aim;
use super::keys::Command;
use super::player::Player;
use super::screen::{KeyHelp, Message, Page};
use crate::ir::{MoveId, Type};
use crate::render::Marks;
use crate::source::{Result, plural};
use crate::vm::MoveCall;
use crate::world::{Point, literal};

const ARROWS: &str = "←↑↓→";

/// A longer row of keys is shown by its ends.
const LISTED_KEYS: usize = 9;

/// The most `var`s that the heading shows.
const TALLIES: usize = 3;

impl Player<'_> {
    pub(super) fn draw(&mut self) -> Result<()> {
        let is_pointed_at = !self.handles.pointed().is_empty();
        let has_cursor = is_pointed_at && self.game.verdict == Verdict::Open;
        let page = Page {
            facts: self.facts(),
            scene: &self.game.scene,
            marks: Marks {
                chosen: &Vec::from_iter(has_cursor.then_some(self.cursor)),
                lit: &self.lit_cells(),
            },
            is_pointed_at,
            may_shrink: false,
            message: self.news(),
            list: match &self.hand {
                Hand::Listing { names, picked, .. } => Some((names, *picked)),
                _ => None,
            },
            keys: self.key_help(),
        };
        self.screen.borrow_mut().draw(&mut self.camera, &page)
    }

    /// A move as a player would say it: `walk east`, `press(1, 2)`.
    pub(super) fn describe(&self, call: &MoveCall) -> String {
        if !self.keys.0.iter().any(|(_, keyed)| keyed == call) {
            return self.game.spell(call);
        }
        let program = self.game.machine.program;
        let args = call.args.iter().zip(program[program[call.id].function].parameter_types());
        args.fold(self.name(call.id), |words, (arg, ty)| {
            let direction = ty.is_point().then(|| arg.point().direction_name()).flatten();
            words
                + " "
                + &direction.map_or_else(|| literal(arg, ty).unwrap_or_default(), String::from)
        })
    }

    fn name(&self, id: MoveId) -> String {
        let program = self.game.machine.program;
        program[program[id].function].name.replace('_', " ")
    }

    fn facts(&self) -> Vec<String> {
        let has_costs = self.game.machine.program.moves.iter().any(|each| each.cost.is_some());
        let facts = [
            self.level.map(|level| format!("level {}", level.number)),
            Some(plural(self.game.made, "move")),
            has_costs.then(|| format!("cost {}", self.game.cost())),
            self.game.score.map(|score| format!("score {score}")),
        ];
        facts.into_iter().flatten().chain(self.tallies()).collect()
    }

    /// Without a score, the numbers that moves change tell how the game goes.
    fn tallies(&self) -> impl Iterator<Item = String> {
        let (program, position) = (self.game.machine.program, self.game.machine.position());
        let vars = crate::analysis::effects_of_playing(program).writes.vars.into_iter();
        let numbers = vars.filter(|&var| program.score.is_none() && program[var].ty == Type::Int);
        numbers
            .take(TALLIES)
            .map(|var| format!("{} {}", program[var].name, position.globals[var.0].int()))
    }

    /// The first sentence of the program's comment, which mostly says what the aim is.
    fn introduction(&self) -> Message {
        let doc = self.game.machine.program.doc.replace('\n', " ");
        match doc.split(". ").next().unwrap_or_default().trim_end_matches('.') {
            "" => Message::None,
            sentence => Message::Note(sentence.to_owned()),
        }
    }

    fn hinted(&self) -> Option<&MoveCall> {
        self.solution.last().filter(|_| self.shows_hint)
    }

    fn news(&self) -> Message {
        let (made, undo) = (plural(self.game.made, "move"), self.keys.name_of(Command::Undo));
        let verdict = match self.game.verdict {
            Verdict::Won if self.level.is_some() => {
                format!("won in {made}; enter for the next level")
            }
            Verdict::Won => format!("won in {made}"),
            Verdict::Lost => format!("lost after {made}; {undo} takes one back"),
            Verdict::Stuck => format!("no move is left; {undo} takes one back"),
            Verdict::Open => String::new(),
        };
        match (&self.message, self.game.verdict, self.hinted(), &self.hand) {
            (Message::Note(note), Verdict::Won, ..) => {
                Message::Good(format!("won in {made}; {note}"))
            }
            (Message::None, Verdict::Won, ..) => Message::Good(verdict),
            (Message::None, Verdict::Lost | Verdict::Stuck, ..) => Message::Bad(verdict),
            (Message::None, _, Some(call), _) => Message::Note(format!(
                "hint: {}, with {} to go; {} again makes it",
                self.describe(call),
                plural(self.solution.len(), "move"),
                self.keys.name_of(Command::Hint),
            )),
            (Message::None, _, _, Hand::Holding { .. }) => Message::Note("where to?".into()),
            (Message::None, _, _, Hand::Listing { calls, picked, .. }) => {
                Message::Note(format!("move {} of {}", picked + 1, calls.len()))
            }
            (Message::None, ..) if self.game.made == 0 && self.camera.left_out().is_none() => {
                self.introduction()
            }
            (message, ..) => message.clone(),
        }
    }

    /// Where the moves in question are made, and where they go.
    fn lit_cells(&self) -> Vec<Point> {
        let calls = match (&self.hand, self.hinted()) {
            (Hand::Holding { calls, .. }, _) => &calls[..],
            (Hand::Listing { calls, picked, .. }, _) => &calls[*picked..=*picked],
            (Hand::Empty, Some(call)) => std::slice::from_ref(call),
            (Hand::Empty, None) => return vec![],
        };
        let origins =
            Vec::from_iter(self.camera.shown().points().filter(|&p| self.is_at(&calls[0], p)));
        let mut cells = origins.clone();
        for call in calls {
            match self.aim(call) {
                Some(Aim::Place(p)) => cells.push(p),
                Some(Aim::Way(way)) => cells.extend(origins.iter().map(|&p| self.beyond(p, way))),
                None => {}
            }
        }
        cells
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        let help = |key: &str, meaning: &str| (key.to_owned(), meaning.to_owned());
        let mut keys = match &self.hand {
            Hand::Empty => self.move_help(),
            Hand::Holding { calls, .. } if matches!(self.aim(&calls[0]), Some(Aim::Way(_))) => {
                vec![help(ARROWS, &self.name(calls[0].id)), help("esc", "let go")]
            }
            Hand::Holding { calls, .. } => {
                vec![
                    help(ARROWS, "aim"),
                    help("click/enter", &self.name(calls[0].id)),
                    help("esc", "let go"),
                ]
            }
            Hand::Listing { .. } => vec![help("↑↓", "pick"), help("enter", "move")],
        };
        let (pointed, steered) = (self.handles.pointed(), self.handles.steered());
        let is_served = |id: MoveId| {
            self.game.machine.program[id].keys.is_some()
                || pointed.contains(&id)
                || steered == Some(id)
        };
        let needs_list = !(0..self.game.machine.program.moves.len()).map(MoveId).all(is_served);
        let commands = [
            (Command::List, needs_list && !self.only_lists()),
            (Command::Undo, true),
            (Command::Redo, true),
            (Command::Restart, true),
            (Command::Hint, self.has_hints()),
            (Command::NextLevel, self.level.is_some()),
            (Command::Quit, true),
        ];
        keys.extend(
            commands.into_iter().filter(|it| it.1).map(|(command, _)| self.keys.help(command)),
        );
        keys
    }

    fn move_help(&self) -> Vec<KeyHelp> {
        let (pointed, steered) = (self.handles.pointed(), self.handles.steered());
        let mut keys = vec![];
        if !pointed.is_empty() {
            let shift = if steered.is_some() { "shift-" } else { "" };
            keys.push((format!("{shift}{ARROWS}"), "cursor".to_owned()));
        }
        for id in (0..self.game.machine.program.moves.len()).map(MoveId) {
            let own =
                Vec::from_iter(self.keys.0.iter().filter(|(_, call)| call.id == id).map(|it| it.0));
            let own = match own[..] {
                [] => None,
                [first, .., last] if own.len() > LISTED_KEYS => Some(format!("{first}…{last}")),
                _ => Some(String::from_iter(own)),
            };
            let shared = match pointed.iter().position(|&it| it == id) {
                Some(0) => Some("click/enter"),
                Some(_) => Some("right-click/space"),
                None => (steered == Some(id)).then_some(ARROWS),
            };
            let ways = Vec::from_iter(shared.map(String::from).into_iter().chain(own));
            keys.extend((!ways.is_empty()).then(|| (ways.join("/"), self.name(id))));
        }
        keys
    }
}
