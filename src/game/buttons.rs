//! What a front end offers a player who has no keyboard.

use super::input::Command;
use super::page::KeyHelp;
use super::player::Game;
use crate::ir::MoveId;
use crate::world::Point;

pub(crate) struct Buttons {
    /// The commands that apply, each with its key.
    pub commands: Vec<(Command, String)>,
    /// What a page says of their keys, which a button makes needless.
    pub command_help: Vec<KeyHelp>,
    /// Each of the program's keys whose move no arrow makes, with that move.
    pub keys: Vec<(char, String)>,
    /// The directions that steer, if any do.
    pub ways: &'static [Point],
    /// The move of the other mouse button, if it has one of its own.
    pub other_click: Option<String>,
}

impl Game<'_> {
    pub fn buttons(&self) -> Buttons {
        let (handles, timeline) = (&self.hand.handles, &self.timeline);
        let mut commands = Vec::from_iter(self.commands());
        let command_help = commands.iter().map(|&it| self.keys.help(it)).collect();
        commands.extend(commands.contains(&Command::NextLevel).then_some(Command::PreviousLevel));
        let has_button =
            |id: MoveId| handles.steered() != Some(id) && !handles.pointed().contains(&id);
        let keys = self.keys.moves.iter().filter(|(_, call)| has_button(call.id));
        Buttons {
            commands: commands.into_iter().map(|it| (it, self.keys.name_of(it))).collect(),
            command_help,
            keys: keys.map(|(key, call)| (*key, timeline.describe(call))).collect(),
            ways: if handles.steered().is_some() { timeline.scene.board.sides() } else { &[] },
            other_click: handles.pointed().get(1).map(|&id| timeline.name_of(id)),
        }
    }
}
