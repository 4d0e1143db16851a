//! A whole run: from the input to the starting position, and then `main`.

use super::{Evaluator, Flow};
use crate::formats::input::{Reader, check_default, read_setting};
use crate::ir::{GlobalId, Setup};
use crate::source::Source;

impl Evaluator<'_> {
    /// "Then `start` runs, then `main`. Without one it prints the score if there is one, else
    /// `view()`."
    pub(super) fn run(&mut self) -> Flow<()> {
        self.indivisibly(Self::declare_all)?;
        if let Some(start) = self.program.start {
            self.call(start, &[])?;
        }
        self.open = self.blank_cells();
        // Marks "change only how the board is drawn", but reading one can fail.
        for mark in &self.program.marks {
            self.call(mark.value, &[])?;
        }
        let shown = match (self.program.main, self.program.score) {
            (Some(main), _) => return self.call(main, &[]).map(drop),
            (None, _) if !self.program.fills.is_empty() => self.solution_text()?,
            (None, Some(score)) => self.call(score, &[])?.int().to_string(),
            (None, None) => self.scene().text(self.scene().bounds())?,
        };
        self.output += &(shown + "\n");
        Ok(())
    }

    /// The checker has put the declarations in order, "dependencies first".
    fn declare_all(&mut self) -> Flow<()> {
        let input = Source::new("input", &self.terms.input);
        let mut reader = Reader::new(&input, self.sources.add(input.clone()));
        for &step in &self.program.setup {
            match step {
                Setup::Global(id) => {
                    self.position.globals[id.0] = self.first_value(id, &mut reader)?;
                    if self.program.inputs.last().is_some_and(|last| last.global == id) {
                        reader.finish()?;
                    }
                }
                Setup::Board(board) => {
                    self.position.board = self.call(board, &[])?.into_grid();
                    self.position.wrap_pieces();
                    self.evaluate_legend()?;
                    self.lift_pieces()?;
                }
                Setup::Place(_, spawn) => drop(self.call(spawn, &[])?),
            }
        }
        reader.finish()?;
        self.evaluate_legend()?;
        self.keys().map(drop)
    }

    /// From `--set`, or else from the input, or else as declared.
    fn first_value(&mut self, id: GlobalId, reader: &mut Reader) -> Flow {
        let program = self.program;
        let input = program.inputs.iter().find(|input| input.global == id);
        let range = program[id].range.map(|range| self.call(range, &[]));
        let range = range.transpose()?.map(|range| range.as_list());
        let mut settings = self.terms.settings.iter();
        if let Some((name, text)) = settings.rfind(|it| program.global_named(&it.0) == Some(id)) {
            let setting = Source::new(name, text);
            let file = self.sources.add(setting.clone());
            return Ok(read_setting(program, id, &setting, file, range.as_deref())?);
        }
        if let Some(input) = input
            && let Some(value) = reader.read(program, input, range.as_deref())?
        {
            return Ok(value);
        }
        let default = program[id].value.expect("only an input with a default may be missing");
        Ok(check_default(program, id, self.call(default, &[])?, range.as_deref())?)
    }
}
