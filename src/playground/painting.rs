//! Painting a level: which part of a program's input is a picture, what it may be painted with, and
//! the text that a painting makes.
//!
//! A *sample* input that the program can read shows how. If the program has a grid among its inputs,
//! that is the picture, and the rest of the sample stays around it. Otherwise the picture is the
//! board, if the program reads that back as it prints, as the readers of Sokoban and Sudoku files do.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value, json};

use super::host::BrowserHost;
use super::stage::{Shot, Stage, viewport};
use super::work::{Errors, INPUT, PROGRAM, Work, text_of};
use crate::analysis::Needs;
use crate::api;
use crate::ir::{CellType, ColorSubject, Input, InputForm, Program, Setup};
use crate::render::{Easel, Highlights};
use crate::source::{Code, Diagnostic, FileId, Result, Source, to_index};
use crate::syntax::{self, tree::DeclarationKind};
use crate::vm::{Given, Host, Machine, Settings};
use crate::world::{Givens, Grid, HOLE, Marks, Point, Scene, to_char};

/// The longest side of a painting, and the size of one that starts from nothing.
const LONGEST_SIDE: usize = 100;
const BLANK_SIZE: (usize, usize) = (8, 6);
const MOST_BRUSHES: usize = 64;

pub(super) struct Studio {
    program: Rc<Program>,
    settings: Settings,
    sample: Given,
    /// The sample's starting position, unless the program refuses it.
    start: Option<Scene>,
    picture: Grid,
    /// Where the picture is a grid among the inputs: the text before it, and after it.
    around: Option<(String, String)>,
    brushes: Vec<i64>,
}

impl Studio {
    pub fn open(work: &Work, host: &BrowserHost, stage: &mut Stage) -> Result<Studio, Errors> {
        let (program, host) = (work.compile()?, &mut host.muted());
        let own =
            program.levels.iter().take(1).map(|level| work.given_instead(&program, &level.input));
        let typed = work.given(&program).ok().filter(|_| !work.input.trim().is_empty());
        let samples =
            typed.into_iter().chain(own).chain(program.tests.iter().take(1).map(Given::of_test));
        let mut found = None;
        for sample in samples {
            found = found.or_else(|| Studio::of_sample(&program, work.settings(), sample, host));
        }
        let mut studio =
            found.or_else(|| Studio::of_nothing(&program, work)).ok_or_else(no_picture)?;
        studio.brushes = studio.find_brushes();
        stage.begin(&program, &studio.look(host)?);
        Ok(studio)
    }

    fn of_sample(
        program: &Rc<Program>,
        settings: Settings,
        sample: Given,
        host: &mut dyn Host,
    ) -> Option<Studio> {
        let mut start_of = |given: &Given| {
            let mut machine = api::machine(program, settings.clone(), host);
            machine.set_up(&Needs::of_play(program), given).ok().map(|()| machine.scene())
        };
        let start = start_of(&sample)?;
        let (picture, around) = if let Some(input) = grid_input(program) {
            let (picture, around) = find_grid(program, input, &sample, &settings, host)?;
            (picture, Some(around))
        } else {
            let picture = start
                .view()
                .ok()
                .filter(|_| !program.inputs.is_empty() && is_small(&start.board))?;
            let text = Scene::of_grid(picture.clone().into()).text(picture.bounds()).ok()?;
            let mut reads_as_picture = |text: String| {
                let mut given = Given { input: Some(Source::new(INPUT, text)), ..sample.clone() };
                given
                    .settings
                    .retain(|(name, _)| program.global_named(name) != program.level_param());
                start_of(&given).is_some_and(|start| start.view().is_ok_and(|view| view == picture))
            };
            // A board that is the same without any input is not made from it.
            if !reads_as_picture(text) || reads_as_picture(String::new()) {
                return None;
            }
            (picture, None)
        };
        let (program, start) = (program.clone(), Some(start));
        is_small(&picture).then(|| Studio {
            program,
            settings,
            sample,
            start,
            picture,
            around,
            brushes: vec![],
        })
    }

    /// An empty picture, for a program that has no input to go by yet.
    fn of_nothing(program: &Rc<Program>, work: &Work) -> Option<Studio> {
        let Input { form: InputForm::Grid(cells), alphabet, .. } = grid_input(program)? else {
            return None;
        };
        let letters = alphabet.as_deref().unwrap_or(".");
        let letter = letters.chars().find(|it| ". _".contains(*it)).or(letters.chars().next())?;
        let blank = if *cells == CellType::Int { 0 } else { letter as i64 };
        Some(Studio {
            program: program.clone(),
            settings: work.settings(),
            sample: work.given_instead(program, &Source::new(INPUT, "")),
            start: None,
            picture: Grid::filled(*cells, BLANK_SIZE.0, BLANK_SIZE.1, blank).ok()?,
            around: Some(Default::default()),
            brushes: vec![],
        })
    }

    /// The input's alphabet. Without one: what the sample holds, and what the program declares.
    fn find_brushes(&self) -> Vec<i64> {
        let program = &*self.program;
        if let Some(alphabet) = grid_input(program).and_then(|input| input.alphabet.as_ref()) {
            return alphabet.chars().map(|letter| letter as i64).take(MOST_BRUSHES).collect();
        }
        let mut cells = BTreeSet::from_iter(self.cells().into_iter().flatten());
        if self.picture.cell_type() == CellType::Int {
            cells.extend(0..=9);
        }
        if program.board == Some(self.picture.cell_type()) {
            cells.extend(program.legend.iter().map(|entry| entry.symbol));
            cells.extend(program.colors.iter().filter_map(|color| match &color.subject {
                ColorSubject::Cells(range) if range.start() == range.end() => Some(*range.start()),
                _ => None,
            }));
        }
        if let Some(givens) =
            self.start.as_ref().filter(|_| self.around.is_none()).and_then(|it| it.givens.as_ref())
        {
            cells.extend(givens.fills.iter().flat_map(|it| it.values.iter().chain([&it.blank])));
        }
        cells.into_iter().take(MOST_BRUSHES).collect()
    }

    /// The sample's picture, and what there is to paint with.
    pub fn kit(&self) -> Value {
        let rows = self
            .cells()
            .into_iter()
            .map(|row| Value::from_iter(row.into_iter().map(|it| self.spell(it))));
        let brush = |&cell: &i64| {
            let entry = self.program.legend.iter().find(|entry| entry.symbol == cell);
            json!({ "cell": self.spell(cell), "piece": entry.map(|entry| &*self.program[entry.kind].name) })
        };
        json!({
            "rows": Value::from_iter(rows),
            "brushes": Value::from_iter(self.brushes.iter().map(brush)),
            "isOfInts": self.picture.cell_type() == CellType::Int,
            "takesAnyCell": grid_input(&self.program).is_none_or(|input| input.alphabet.is_none()),
            "longestSide": LONGEST_SIDE,
        })
    }

    /// Shows a painting, and gives it as an input.
    pub fn paint(&self, request: &Value, host: &BrowserHost, stage: &mut Stage) -> Result<Value> {
        let (rows, cursor) = (&request["rows"], &request["cursor"]);
        let cursor = cursor[0].as_i64().zip(cursor[1].as_i64()).map(|(x, y)| Point::new(x, y));
        let length = |list: &Value| list.as_array().map_or(0, Vec::len).clamp(1, LONGEST_SIDE);
        let cell = |p: Point| self.read(&rows[to_index(p.y)][to_index(p.x)]);
        let picture =
            Grid::from_fn(self.picture.cell_type(), length(&rows[0]), length(rows), cell)?;
        stage.show(Shot { cursor, ..self.scene_of(picture.clone(), &mut host.muted())?.into() });
        let Some((before, after)) = &self.around else {
            let (bounds, picture) = (picture.bounds(), picture.with_hex(self.picture.is_hex()));
            return Scene::of_grid(picture.into()).text(bounds).map(Value::from);
        };
        let gap = if picture.cell_type() == CellType::Int { " " } else { "" };
        let line =
            |row: Vec<i64>| Vec::from_iter(row.into_iter().map(|it| self.spell(it))).join(gap);
        let lines = Vec::from_iter(rows_of(&picture).into_iter().map(line));
        Ok(format!("{before}{}{after}", lines.join("\n")).into())
    }

    /// Draws one cell as it will look.
    pub fn brush(&self, request: &Value, host: &BrowserHost, bytes: &mut Vec<u8>) -> Result<Value> {
        let (host, cell) = (&mut host.muted(), self.read(&request["cell"]));
        let scene = self.scene_of(Grid::filled(self.picture.cell_type(), 1, 1, cell)?, host)?;
        let (mut easel, first) = (
            Easel::new(&self.program, &self.look(host)?),
            self.scene_of(self.picture.clone(), host)?,
        );
        let (viewport, plain) =
            (viewport(&request["viewport"]), || Highlights { chosen: &[], lit: &[] });
        // Values get their colours in the order in which they are met.
        easel.draw(&first, plain(), &viewport);
        let picture = easel.draw(&scene, plain(), &viewport);
        *bytes = picture.pixels;
        Ok(json!({ "size": [picture.size.0, picture.size.1] }))
    }

    /// The scene from which a painting takes its colours and marks.
    fn look(&self, host: &mut dyn Host) -> Result<Scene> {
        self.scene_of(self.picture.clone(), host)
    }

    /// A picture with the legend's pieces on it. It need not be a level that the program would take.
    fn scene_of(&self, picture: Grid, host: &mut dyn Host) -> Result<Scene> {
        let program = &*self.program;
        let like = self.start.as_ref().filter(|it| it.board.bounds() == self.picture.bounds());
        let picture = Rc::new(picture.with_hex(like.is_some_and(|start| start.board.is_hex())));
        if program.board != Some(picture.cell_type()) {
            return Ok(Scene::of_grid(picture));
        }
        let fields = program.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.value);
        let mut machine = api::machine(program, self.settings.clone(), host);
        machine.set_up(
            &Needs::of(program, program.legend_code().chain(fields), false),
            &self.sample,
        )?;
        machine.load(picture)?;
        let mut scene = machine.scene();
        let is_board =
            |start: &&Scene| start.view().is_ok_and(|view| rows_of(&view) == self.cells());
        if let Some(start) = like.filter(is_board) {
            // Marks that write on cells are about the sample, but areas are as a rule about the rules.
            let Marks { labels, clues, .. } = &*start.marks;
            if start.marks.suit(&scene.board) && labels.is_empty() && clues.is_empty() {
                scene.marks = start.marks.clone();
            }
            // No cell is open, so that all that is painted looks given.
            let board = Rc::new(Grid::filled(scene.board.cell_type(), 0, 0, 0)?);
            scene.givens = start.givens.clone().map(|givens| Givens { board, ..givens });
        }
        Ok(scene)
    }

    fn cells(&self) -> Vec<Vec<i64>> {
        rows_of(&self.picture)
    }

    fn spell(&self, cell: i64) -> String {
        match self.picture.cell_type() {
            CellType::Char => to_char(cell).into(),
            CellType::Int => cell.to_string(),
        }
    }

    fn read(&self, cell: &Value) -> i64 {
        match self.picture.cell_type() {
            CellType::Char => {
                text_of(cell).chars().next().filter(|it| !it.is_control()).unwrap_or(' ') as i64
            }
            CellType::Int => text_of(cell).parse().ok().filter(|&int| int != HOLE).unwrap_or(0),
        }
    }
}

fn rows_of(picture: &Grid) -> Vec<Vec<i64>> {
    let (size, blank) = (picture.bounds().size(), picture.cell_type().blank());
    let cell =
        |x, y| Some(picture.get(Point::new(x, y))).filter(|&cell| cell != HOLE).unwrap_or(blank);
    (0..size.y).map(|y| (0..size.x).map(|x| cell(x, y)).collect()).collect()
}

fn is_small(picture: &Grid) -> bool {
    let fits = |side| (1..=LONGEST_SIDE).contains(&side);
    picture.background().is_none() && fits(picture.width()) && fits(picture.height())
}

fn grid_input(program: &Program) -> Option<&Input> {
    program.inputs.iter().find(|input| matches!(input.form, InputForm::Grid(_)))
}

/// The value of a grid `input` in a sample, and the text around it.
fn find_grid(
    program: &Program,
    input: &Input,
    sample: &Given,
    settings: &Settings,
    host: &mut dyn Host,
) -> Option<(Grid, (String, String))> {
    let step = program.setup.iter().position(|&step| step == Setup::Global(input.global))?;
    let mut read = |steps: &[Setup]| {
        let mut machine: Machine = api::machine(program, settings.clone(), host);
        let needs = Needs { steps: steps.to_vec(), ..Needs::default() };
        let end = machine.set_up_and_measure(&needs, sample).ok()?;
        Some((end, machine.position().globals[input.global.0].clone()))
    };
    let ((start, _), (end, grid)) = (read(&program.setup[..step])?, read(&program.setup[..=step])?);
    let text = &sample.input.as_ref()?.text;
    let block = text.get(start..end)?;
    let start = start + block.len() - block.trim_start_matches('\n').len();
    let end = text[..end].trim_end_matches('\n').len().max(start);
    Some((grid.grid().clone(), (text[..start].to_owned(), text[end..].to_owned())))
}

fn no_picture() -> Diagnostic {
    let help = format!(
        "a level can be painted if the program reads a grid of up to {LONGEST_SIDE} cells a side, \
         as with `input map: grid` and `board = map`"
    );
    Diagnostic::new(Code::Usage, "this program's input is not a picture").with_help(help)
}

/// The program with one more `level`, after its last or else at its end, and where that now stands.
pub(super) fn add_level(work: &Work, request: &Value) -> Result<Value, Errors> {
    let (program, wanted) = (work.compile()?, text_of(&request["title"]).trim());
    let wanted: String = wanted.chars().filter(|letter| !letter.is_control()).collect();
    let titles =
        std::iter::once(wanted.clone()).chain((2..).map(|count| format!("{wanted} {count}")));
    let mut free = titles.filter(|title| program.levels.iter().all(|level| level.title != *title));
    let (title, input) = (free.next().unwrap_or_default(), text_of(&request["input"]));

    let text = crate::formats::decode(PROGRAM, work.program.into())?.text;
    let file = syntax::parse(FileId::default(), &text)?;
    let last = file.declarations.iter().rfind(|it| matches!(it.kind, DeclarationKind::Level(_)));
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let (before, after) =
        text.split_at(last.map_or(text.trim_end().len(), |it| line_end(it.span.bytes().end)));
    let after = if after.is_empty() { "\n" } else { after };
    let added = format!("{before}\n\nlevel {} {}{after}", quoted(&title), written(input));
    Ok(json!({ "program": added, "title": title, "line": before.matches('\n').count() + 3 }))
}

/// As a picture, if one can hold it.
fn written(input: &str) -> String {
    if input.lines().any(|line| line.trim_start().starts_with("\"\"\"")) {
        return quoted(input);
    }
    let indented =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
    format!("\"\"\"\n{}    \"\"\"", String::from_iter(input.lines().map(indented)))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
