//! Which steps of the setup some code needs, so that `solve`, `play` and the REPL read only as far
//! as the inputs that they use.

use crate::ir::{Effects, FunctionId, GlobalId, GlobalRole, Program, Setup};

#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// In the order of [`Program::setup`].
    pub steps: Vec<Setup>,
    /// Whether the steps make the whole position, which `start` and the marks then finish.
    pub position: bool,
    /// Whether input that is left over is an error.
    pub whole_input: bool,
}

impl Needs {
    /// What `grid run` needs.
    pub fn everything(program: &Program) -> Needs {
        Needs { steps: program.setup.clone(), position: true, whole_input: true }
    }

    /// What playing and solving need: the position, the moves, and the code that judges them.
    pub fn of_play(program: &Program) -> Needs {
        let moves = program.moves.iter().flat_map(|each| [Some(each.function), each.cost]);
        let judges = [program.win, program.lose, program.score, program.estimate];
        Needs::of(program, moves.chain(judges).flatten(), true)
    }

    /// What calling `functions` needs. That includes the position if they use it, or if `position`.
    pub fn of(
        program: &Program,
        functions: impl IntoIterator<Item = FunctionId>,
        position: bool,
    ) -> Needs {
        let mut used = Effects::default();
        functions.into_iter().for_each(|function| used.include(&program[function].effects));
        let (steps, mut used) = steps_for(program, used, false);
        if !position && used.reads.is_empty() && used.writes.is_empty() {
            return Needs { steps, position: false, whole_input: false };
        }
        let legend = program.legend_code();
        let keyed = program.moves.iter().filter(|each| each.keys.is_some());
        let choices = keyed.flat_map(|each| program[each.function].choices()).copied();
        let fields = program.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.value);
        let marks = program.marks.iter().map(|mark| mark.value);
        for function in legend.chain(choices).chain(fields).chain(program.start).chain(marks) {
            used.include(&program[function].effects);
        }
        used.constants.extend(&program.fills);
        Needs { steps: steps_for(program, used, true).0, position: true, whole_input: false }
    }

    /// The inputs that are read, less those that `settings` give. If there are none, no input is needed.
    pub fn inputs(&self, program: &Program, settings: &[(String, String)]) -> Vec<GlobalId> {
        let is_set = |id: GlobalId| settings.iter().any(|(name, _)| **name == *program[id].name);
        let inputs = program.inputs.iter().map(|input| input.global);
        inputs.filter(|&id| self.steps.contains(&Setup::Global(id)) && !is_set(id)).collect()
    }
}

/// The steps that code with the effects `used` needs, and those effects with the steps' own added.
/// It goes backwards, since a step comes after all that it depends on.
fn steps_for(program: &Program, mut used: Effects, position: bool) -> (Vec<Setup>, Effects) {
    let (mut steps, mut reads_input) = (vec![], false);
    for &step in program.setup.iter().rev() {
        let functions = match step {
            Setup::Board(function) | Setup::Place(_, function) if position => {
                [Some(function), None]
            }
            Setup::Board(_) | Setup::Place(..) => continue,
            Setup::Global(id) => {
                let is_needed = match program[id].role {
                    GlobalRole::Var => position,
                    GlobalRole::Input => {
                        reads_input |= used.constants.contains(&id);
                        reads_input
                    }
                    GlobalRole::Param | GlobalRole::Let => used.constants.contains(&id),
                };
                if !is_needed {
                    continue;
                }
                [program[id].value, program[id].range]
            }
        };
        functions.into_iter().flatten().for_each(|each| used.include(&program[each].effects));
        steps.push(step);
    }
    steps.reverse();
    (steps, used)
}
