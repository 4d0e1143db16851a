//! A game in the page: the browser's front end to [`crate::game`].
//!
//! A game borrows its program and its level, and has to last from one request to the next. So the loop
//! of play is an `async fn`, which keeps them all, and which each request polls once.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde_json::{Value, json};

use super::host::BrowserHost;
use super::stage::{Shot, Stage};
use super::work::{Errors, Work, text_of};
use crate::api;
use crate::game::{
    Button, Command, Game, Input, Key, Levels, Message, Next, Page, Sight, Stop, Verdict,
};
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Settings};
use crate::world::{Bounds, Point};

/// The most steps that are shown of one move.
const MOST_GLIMPSES: usize = 30;
/// On a larger board, only so many cells around the cursor are lit.
const SIGHT: i64 = 200;
/// The page gets so many items of a list to either side of the one that is picked.
const LIST_REACH: usize = 100;

const COMMANDS: [(&str, Command); 9] = [
    ("undo", Command::Undo),
    ("redo", Command::Redo),
    ("restart", Command::Restart),
    ("hint", Command::Hint),
    ("list", Command::List),
    ("previous", Command::PreviousLevel),
    ("next", Command::NextLevel),
    ("levels", Command::Levels),
    ("newGame", Command::NewGame),
];

pub(super) struct Sitting {
    program: Rc<Program>,
    hatch: Rc<RefCell<Hatch>>,
    /// `None` once an error has ended the game.
    play: Option<Pin<Box<dyn Future<Output = Result<()>>>>>,
}

/// What passes between a request and the loop of play.
#[derive(Default)]
struct Hatch {
    input: Option<Input>,
    page: Option<(Value, Shot)>,
    is_new_level: bool,
}

impl Sitting {
    /// Also gives the first page. A `trail`, as a page has it, takes the game up where it was.
    pub fn open(
        work: &Work,
        trail: &Value,
        host: &BrowserHost,
        stage: &mut Stage,
    ) -> Result<(Sitting, Value), Errors> {
        let (program, mut settings) = (work.compile()?, work.settings());
        settings.seed = trail["seed"].as_u64().unwrap_or(settings.seed);
        let (given, hatch) = (work.given(&program)?, Rc::<RefCell<Hatch>>::default());
        let table = Table { hatch: hatch.clone(), host: host.clone() };
        let play = Box::pin(table.play(program.clone(), settings, given, trail.clone()));
        let mut sitting = Sitting { program, hatch, play: Some(play) };
        let page = sitting.advance(stage)?;
        Ok((sitting, page))
    }

    /// Gives the page that follows an input.
    pub fn answer(&mut self, input: &Value, stage: &mut Stage) -> Result<Value> {
        let Some(input) = read_input(input, stage) else { return Ok(Value::Null) };
        self.hatch.borrow_mut().input = Some(input);
        self.advance(stage)
    }

    fn advance(&mut self, stage: &mut Stage) -> Result<Value> {
        let context = &mut Context::from_waker(Waker::noop());
        if let Some(Poll::Ready(outcome)) = self.play.as_mut().map(|it| it.as_mut().poll(context)) {
            self.play = None;
            outcome?;
        }
        let Hatch { page, is_new_level, .. } = self.hatch.take();
        let (mut page, shot) =
            page.ok_or_else(|| Diagnostic::new(Code::Usage, "the game has ended"))?;
        if is_new_level {
            stage.begin(&self.program, &shot.scene);
        }
        (page["isNewLevel"], page["glimpses"]) = (is_new_level.into(), shot.passage.len().into());
        stage.show(shot);
        Ok(page)
    }
}

/// The side of the hatch where the game is played.
struct Table {
    hatch: Rc<RefCell<Hatch>>,
    host: BrowserHost,
}

impl Table {
    /// One level after another. It ends only in an error.
    async fn play(
        self,
        program: Rc<Program>,
        settings: Settings,
        given: Given,
        trail: Value,
    ) -> Result<()> {
        let host = &mut self.host.muted();
        let mut levels = Levels::open(&program, settings, given, api::machine, host)?;
        let is_there = match (levels.bookmark(), trail["level"].as_i64()) {
            (Some(mut bookmark), Some(number)) => {
                (bookmark.number, bookmark.title) =
                    (number, trail["title"].as_str().map(String::from));
                levels.return_to(&bookmark, host)?
            }
            (bookmark, number) => bookmark.is_none() && number.is_none(),
        };
        let moves = trail["moves"].as_array().into_iter().flatten().filter(|_| is_there);
        let mut moves = Vec::from_iter(moves.map(|it| text_of(it).to_owned()));
        loop {
            self.play_level(&mut levels, std::mem::take(&mut moves)).await?;
        }
    }

    async fn play_level(&self, levels: &mut Levels<'_>, moves: Vec<String>) -> Result<()> {
        let (level, mut host) = (levels.clone(), self.host.muted());
        let mut game = Game::new(level.machine(&mut host)?, level.billing())?;
        game.replay(&moves)?;
        self.hatch.borrow_mut().is_new_level = true;
        let (host, mut pan) = (&mut self.host.muted(), None);
        loop {
            game.ending = game.won_in().and_then(|moves| levels.win(moves));
            let input = self.ask(game_page(&mut game, levels, pan.take())).await;
            let has_left = match game.answer(input)? {
                Next::Search(patience) => self.search(&mut game, patience).map(|()| false)?,
                Next::Level(way) => levels.turn(way, host, &mut game.message)?,
                Next::NewGame => levels.reseed(host, &mut game.message)?,
                Next::Menu => self.pick_level(levels, &mut game).await?,
                Next::Pan(way) => {
                    pan = Some(way);
                    false
                }
                Next::Wait | Next::Step | Next::Rerun | Next::Quit => false,
            };
            if has_left {
                return Ok(());
            }
        }
    }

    fn search(&self, game: &mut Game, patience: std::time::Duration) -> Result<()> {
        self.host.tell(&json!({ "isSeekingHint": true }));
        self.host.allow(patience);
        let outcome = game.search();
        self.host.allow_any_time();
        match outcome {
            Err(error) if error.kind() == Code::Interrupted => game.resume(Stop::OutOfTime),
            outcome => outcome,
        }
    }

    /// Gives whether the level in hand is left.
    async fn pick_level(&self, levels: &mut Levels<'_>, game: &mut Game<'_>) -> Result<bool> {
        let Some(mut menu) = levels.menu() else { return Ok(false) };
        loop {
            let (mut fields, shot) = page_json(menu.page(game.scene(), levels.billing().facts));
            (fields["isMenu"], fields["trail"]) = (true.into(), trail(game, levels));
            match menu.answer(self.ask((fields, shot)).await) {
                Verdict::Undecided => {}
                Verdict::Closed | Verdict::Quit => return Ok(false),
                Verdict::Level(number) => {
                    return levels.jump(number, &mut self.host.muted(), &mut game.message);
                }
            }
        }
    }

    /// Hands a page to this request, and gives the input of the next.
    async fn ask(&self, page: (Value, Shot)) -> Input {
        self.hatch.borrow_mut().page = Some(page);
        poll_fn(|_| self.hatch.borrow_mut().input.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

fn game_page(game: &mut Game, levels: &Levels, pan: Option<Point>) -> (Value, Shot) {
    let passage = game.take_passage();
    let (whole, is_partial) = (game.scene().bounds(), false);
    let cells = match game.page(Sight { cells: Bounds::EMPTY, is_partial }).cursor {
        Some(p) if whole.area() > (SIGHT * SIGHT) as u128 => Bounds { min: p, max: p }.grown(SIGHT),
        Some(_) => whole,
        None => Bounds::EMPTY,
    };
    let (mut page, buttons) = (game.page(Sight { cells, is_partial }), game.buttons());
    page.keys.retain(|help| !buttons.command_help.contains(help));
    let (mut fields, mut shot) = page_json(page);
    let stride = passage.len().div_ceil(MOST_GLIMPSES).max(1);
    shot.passage = passage.into_iter().step_by(stride).collect();

    let commands = COMMANDS.iter().filter_map(|(name, command)| {
        let (_, key) = buttons.commands.iter().find(|(offered, _)| offered == command)?;
        Some(json!({ "name": name, "key": key }))
    });
    fields["buttons"] = json!({
        "commands": Value::from_iter(commands),
        "keys": buttons.keys,
        "ways": Value::from_iter(buttons.ways.iter().map(|way| json!([way.x, way.y]))),
        "otherClick": buttons.other_click,
    });
    (fields["isWon"], fields["trail"]) = (game.won_in().is_some().into(), trail(game, levels));
    fields["pan"] = json!(pan.map(|way| [way.x, way.y]));
    (fields, shot)
}

/// All that it takes to come back to this position in another worker.
fn trail(game: &Game, levels: &Levels) -> Value {
    let (number, title) = levels.bookmark().map(|it| (it.number, it.title)).unzip();
    json!({ "level": number, "title": title, "seed": levels.seed(), "moves": game.each_move() })
}

fn page_json(page: Page) -> (Value, Shot) {
    let message = page.message.map(|message| match message {
        Message::Note(text) => json!({ "tone": "note", "text": text }),
        Message::Good(text) => json!({ "tone": "good", "text": text }),
        Message::Bad(text) => json!({ "tone": "bad", "text": text }),
    });
    let list = page.list.map(|(items, picked)| {
        let near = picked.saturating_sub(LIST_REACH)..items.len().min(picked + LIST_REACH);
        json!({ "first": near.start, "items": items[near], "picked": picked })
    });
    let fields = json!({
        "facts": page.facts,
        "message": message,
        "list": list,
        "palette": page.palette,
        "help": page.keys,
        "isPointedAt": page.is_pointed_at,
    });
    (fields, Shot { cursor: page.cursor, lit: page.lit, ..page.scene.clone().into() })
}

/// `None` if it means nothing, as a click beside the board does.
fn read_input(input: &Value, stage: &Stage) -> Option<Input> {
    let way = || Some(Point::new(input["way"][0].as_i64()?, input["way"][1].as_i64()?));
    let cell = || stage.cell_at(&input["at"]);
    Some(match text_of(&input["kind"]) {
        "key" => Input::Key(read_key(
            text_of(&input["key"]),
            input["shift"] == true,
            input["control"] == true,
        )?),
        "arrow" => Input::Key(Key::Arrow(way()?)),
        "hexWay" => Input::HexWay(way()?),
        "press" => {
            Input::Press(cell()?, if input["other"] == true { Button::Other } else { Button::Main })
        }
        "drag" => Input::Drag(cell()?),
        "release" => Input::Release(cell()?),
        "pick" => Input::Pick(input["index"].as_u64()?.try_into().ok()?),
        "command" => Input::Command(COMMANDS.iter().find(|(name, _)| input["name"] == *name)?.1),
        _ => return None,
    })
}

/// `name` is the `key` of a keyboard event.
fn read_key(name: &str, has_shift: bool, has_control: bool) -> Option<Key> {
    let arrow = if has_shift { Key::ShiftedArrow } else { Key::Arrow };
    Some(match name {
        "ArrowUp" => arrow(Point::NORTH),
        "ArrowRight" => arrow(Point::EAST),
        "ArrowDown" => arrow(Point::SOUTH),
        "ArrowLeft" => arrow(Point::WEST),
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "F1" => Key::F1,
        _ if has_control => Key::Control(name.to_lowercase().parse().ok()?),
        _ => Key::Char(name.parse().ok()?),
    })
}
