//! The position that a worker shows, and its pictures.

use std::rc::Rc;

use serde_json::{Value, json};

use crate::ir::Program;
use crate::render::{Easel, Highlights, Rectangle, Viewport, write_png};
use crate::source::{Code, Diagnostic, Result};
use crate::world::{Point, Scene};

#[derive(Default)]
pub(super) struct Stage(Option<Set>);

struct Set {
    program: Rc<Program>,
    easel: Easel,
    shot: Shot,
}

/// What there is to draw at one time.
pub(super) struct Shot {
    pub scene: Scene,
    pub cursor: Option<Point>,
    pub lit: Vec<Point>,
    /// The scenes on the way to it, within a move.
    pub passage: Vec<Scene>,
}

impl From<Scene> for Shot {
    fn from(scene: Scene) -> Shot {
        Shot { scene, cursor: None, lit: vec![], passage: vec![] }
    }
}

impl Stage {
    /// Shows a new start, from which all that follows takes its look.
    pub fn begin(&mut self, program: &Rc<Program>, first: &Scene) {
        let (easel, shot) = (Easel::new(program, first), first.clone().into());
        self.0 = Some(Set { program: program.clone(), easel, shot });
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn show(&mut self, shot: impl Into<Shot>) {
        if let Some(set) = &mut self.0 {
            set.shot = shot.into();
        }
    }

    /// Leaves the pixels in `bytes`.
    pub fn draw(&mut self, request: &Value, bytes: &mut Vec<u8>) -> Value {
        let Some(Set { easel, shot, .. }) = &mut self.0 else { return Value::Null };
        let glimpse = request["glimpse"].as_u64().and_then(|it| usize::try_from(it).ok());
        let scene = glimpse.and_then(|index| shot.passage.get(index)).unwrap_or(&shot.scene);
        let cursor = shot.cursor.filter(|_| request["isPlain"] != true);
        let highlights = Highlights { chosen: cursor.as_slice(), lit: &shot.lit };
        let picture = easel.draw(scene, highlights, &viewport(&request["viewport"]));
        let corners = |it: Rectangle| json!([it.left, it.top, it.width, it.height]);
        *bytes = picture.pixels;
        json!({
            "size": [picture.size.0, picture.size.1],
            "covers": corners(picture.covers),
            "whole": corners(picture.whole),
            "scale": picture.scale,
            "backdrop": picture.backdrop.0,
            "focus": focus(shot).map(|cell| easel.middle_of(cell)),
        })
    }

    /// `at` is in the units of the pictures.
    pub fn cell_at(&self, at: &Value) -> Option<Point> {
        self.0.as_ref()?.easel.cell_at((at[0].as_f64()?, at[1].as_f64()?))
    }

    pub fn png(&self, bytes: &mut Vec<u8>) -> Result<Value> {
        let Set { program, shot, .. } = self.0.as_ref().ok_or_else(nothing_to_show)?;
        write_png(program, &shot.scene, bytes).map(|()| Value::Null).map_err(unwritable)
    }
}

/// The cell to keep in sight when only a part of the board shows.
fn focus(shot: &Shot) -> Option<Point> {
    let figures = &shot.scene.figures;
    let first_kind = figures.iter().map(|figure| figure.kind.0).min();
    let mut leading = figures.iter().filter(|figure| Some(figure.kind.0) == first_kind);
    let lone = leading.next().filter(|_| leading.next().is_none());
    shot.cursor.or(lone.map(|figure| figure.pos))
}

pub(super) fn viewport(fields: &Value) -> Viewport {
    let number = |name: &str| fields[name].as_f64().unwrap_or(1.0);
    let camera = &fields["camera"];
    let centre = camera["x"].as_f64().zip(camera["y"].as_f64());
    Viewport {
        size: (number("width"), number("height")),
        largest_cell: number("largestCell"),
        camera: centre.zip(camera["scale"].as_f64()),
    }
}

pub(super) fn nothing_to_show() -> Diagnostic {
    Diagnostic::new(
        Code::Usage,
        "there is nothing to show: this program has no board and no pieces",
    )
}

pub(super) fn unwritable(error: std::io::Error) -> Diagnostic {
    Diagnostic::new(Code::File, format!("cannot make the picture: {error}"))
}
