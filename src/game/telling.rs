//! What a game's page tells the player: how things stand, and what the keys do.

use super::hand::{Grip, beyond};
use super::handles::Aim;
use super::input::Command;
use super::page::{ARROWS, KeyHelp, Message, Page, Sight, key_help};
use super::pencil::Pencil;
use super::player::Game;
use super::timeline::{Standing, Timeline};
use crate::ir::{MoveId, Program, Type};
use crate::source::plural;
use crate::world::{Bounds, Point};

/// A longer row of keys is shown by its ends.
const LISTED_KEYS: usize = 9;

/// The most `var`s that the heading shows.
const TALLIES: usize = 3;

impl Game<'_> {
    pub fn page(&self, sight: Sight) -> Page<'_> {
        let pencil = self.pencil.as_ref();
        let is_pointed_at = pencil.is_some() || !self.hand.handles.pointed().is_empty();
        let cursor = pencil.map_or(self.hand.cursor, Pencil::cursor);
        // Where the board is cut, the front end needs the line to say which part shows.
        let is_opening = self.timeline.made == 0 && !sight.is_partial;
        Page {
            facts: self.facts(),
            scene: &self.timeline.scene,
            cursor: (is_pointed_at && self.timeline.is_open()).then_some(cursor),
            lit: pencil.map_or_else(|| self.lit_cells(sight.cells), Pencil::lit_cells),
            is_pointed_at,
            may_shrink: false,
            message: self.news().or_else(|| introduction(self.program()).filter(|_| is_opening)),
            list: match &self.hand.grip {
                Grip::Listing { names, picked, .. } => Some((names, *picked)),
                _ => None,
            },
            palette: pencil.map(Pencil::palette).unwrap_or_default(),
            keys: self.grip_help().into_iter().chain(self.command_help()).collect(),
        }
    }

    fn program(&self) -> &Program {
        self.timeline.machine.program
    }

    fn facts(&self) -> Vec<String> {
        let has_costs =
            self.program().pays() || self.program().moves.iter().any(|each| each.cost.is_some());
        let facts = [
            Some(plural(self.made(), "move")),
            has_costs.then(|| format!("cost {}", self.timeline.cost())),
            self.timeline.score.map(|score| format!("score {score}")),
        ];
        let billed = self.keys.billing.facts.iter().cloned();
        let filling = self.pencil.iter().flat_map(Pencil::facts);
        billed.chain(facts.into_iter().flatten()).chain(self.tallies()).chain(filling).collect()
    }

    /// Without a score, the numbers that moves change tell how the game goes.
    fn tallies(&self) -> impl Iterator<Item = String> {
        let (program, position) = (self.program(), self.timeline.machine.position());
        let vars = crate::analysis::effects_of_playing(program).writes.vars.into_iter();
        let numbers = vars.filter(|&var| program.score.is_none() && program[var].ty == Type::Int);
        let shown = numbers.take(TALLIES);
        shown.map(|var| format!("{} {}", program[var].name, position.globals[var.0].int()))
    }

    fn news(&self) -> Option<Message> {
        let (made, undo) = (plural(self.made(), "move"), self.keys.name_of(Command::Undo));
        let won = |more: &str| Message::Good(format!("won in {made}{more}"));
        Some(match (&self.message, self.timeline.standing) {
            (Some(Message::Note(note)), Standing::Won) => won(&format!("; {note}")),
            (Some(message), _) => message.clone(),
            (_, Standing::Won) if let Some(ending) = &self.ending => won(&format!("; {ending}")),
            (_, Standing::Won) if self.keys.billing.has_levels => won("; enter for the next level"),
            (_, Standing::Won) => won(""),
            (_, Standing::Lost) => {
                Message::Bad(format!("lost after {made}; {undo} takes one back"))
            }
            _ if let Some(pencil) = &self.pencil => {
                pencil.news(&self.keys.name_of(Command::Hint), &self.timeline.machine.sources)?
            }
            (_, Standing::Stuck) => Message::Bad(format!("no move is left; {undo} takes one back")),
            (_, Standing::Open) => Message::Note(self.prompt()?),
        })
    }

    /// What the player is being asked or offered.
    fn prompt(&self) -> Option<String> {
        match (self.hints.shown(), &self.hand.grip) {
            (Some((call, left)), _) => Some(format!(
                "hint: {}, with {} to go; {} again makes it",
                self.timeline.describe(call),
                plural(left, "move"),
                self.keys.name_of(Command::Hint),
            )),
            (_, Grip::Holding { .. }) => Some("where to?".into()),
            (_, Grip::Listing { calls, picked, .. }) => {
                Some(format!("move {} of {}", picked + 1, calls.len()))
            }
            (_, Grip::Empty) => None,
        }
    }

    fn lit_cells(&self, in_sight: Bounds) -> Vec<Point> {
        let calls = match (&self.hand.grip, self.hints.shown()) {
            (Grip::Holding { calls, .. }, _) => &calls[..],
            (Grip::Listing { calls, picked, .. }, _) => &calls[*picked..=*picked],
            (Grip::Empty, Some((call, _))) => std::slice::from_ref(call),
            (Grip::Empty, None) => return vec![],
        };
        let (handles, Timeline { machine, scene, .. }) = (&self.hand.handles, &self.timeline);
        let is_origin = |&p: &Point| handles.is_at(&calls[0], p, machine.position());
        let origins = Vec::from_iter(in_sight.points().filter(is_origin));
        let mut cells = origins.clone();
        for aim in calls.iter().filter_map(|call| handles.aim(call, machine.position())) {
            match aim {
                Aim::Place(p) => cells.push(p),
                Aim::Way(way) => cells.extend(origins.iter().map(|&p| beyond(scene, p, way))),
            }
        }
        cells
    }

    fn grip_help(&self) -> Vec<KeyHelp> {
        let call = match &self.hand.grip {
            Grip::Empty => return self.move_help(),
            Grip::Listing { .. } => return vec![key_help("↑↓", "pick"), key_help("enter", "move")],
            Grip::Holding { calls, .. } => &calls[0],
        };
        let (name, let_go) = (self.timeline.name_of(call.id), key_help("esc", "let go"));
        match self.hand.handles.aim(call, self.timeline.machine.position()) {
            Some(Aim::Way(_)) => vec![key_help(&self.keys.ways(), &name), let_go],
            _ => vec![key_help(&self.keys.ways(), "aim"), key_help("click/enter", &name), let_go],
        }
    }

    fn move_help(&self) -> Vec<KeyHelp> {
        let handles = &self.hand.handles;
        let keys = match (handles.steered(), self.keys.ways()) {
            (Some(_), _) => format!("shift-{ARROWS}"),
            (None, ways) if ways == ARROWS => ways,
            (None, ways) => format!("{ARROWS}/{ways}"),
        };
        if let Some(pencil) = &self.pencil {
            return pencil.key_help(&keys);
        }
        let cursor = key_help(&keys, "cursor");
        let cursor = Some(cursor).filter(|_| !handles.pointed().is_empty());
        let help = |id| Some((self.controls(id)?, self.timeline.name_of(id)));
        cursor.into_iter().chain(self.move_ids().filter_map(help)).collect()
    }

    /// How a move is made, unless that is only from the list.
    fn controls(&self, id: MoveId) -> Option<String> {
        let space = self.keys.moves.iter().find(|(key, _)| *key == ' ').map(|(_, call)| call.id);
        let shared = match self.hand.handles.pointed().iter().position(|&it| it == id) {
            Some(0) => Some("click/enter".into()),
            Some(_) if space.is_some() => Some("right-click".into()),
            Some(_) => Some("right-click/space".into()),
            None => (self.hand.handles.steered() == Some(id)).then(|| self.keys.ways()),
        };
        let own = self.keys.moves.iter().filter(|(key, call)| call.id == id && *key != ' ');
        let own = Vec::from_iter(own.map(|&(key, _)| key));
        let own = match own[..] {
            [] => None,
            [first, .., last] if own.len() > LISTED_KEYS => Some(format!("{first}…{last}")),
            _ => Some(String::from_iter(own)),
        };
        let space = (space == Some(id)).then(|| "space".to_owned());
        shared.into_iter().chain(own).chain(space).reduce(|first, next| first + "/" + &next)
    }

    fn command_help(&self) -> impl Iterator<Item = KeyHelp> {
        self.commands().map(|it| self.keys.help(it))
    }

    /// Those that the player is told of.
    pub(super) fn commands(&self) -> impl Iterator<Item = Command> {
        let needs_list =
            self.pencil.is_none() && self.move_ids().any(|id| self.controls(id).is_none());
        let commands = [
            (Command::List, needs_list && !self.only_lists()),
            (Command::Undo, true),
            (Command::Redo, true),
            (Command::Restart, true),
            (Command::Hint, self.hints.refusal.is_none()),
        ];
        let commands = commands.into_iter().filter(|it| it.1).map(|(command, _)| command);
        commands.chain(self.keys.onward()).chain([Command::Quit])
    }

    fn move_ids(&self) -> impl Iterator<Item = MoveId> {
        (0..self.program().moves.len()).map(MoveId)
    }
}

/// The first sentence of the program's comment, which mostly says what the aim is.
fn introduction(program: &Program) -> Option<Message> {
    let doc = program.doc.replace('\n', " ");
    let sentence = doc.split(". ").next()?.trim_end_matches('.');
    (!sentence.is_empty()).then(|| Message::Note(sentence.to_owned()))
}
