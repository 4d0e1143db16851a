//! Which levels a program has, and the input and settings of each.
//!
//! There are two sorts. *Declared* levels are the program's `level`s, each an input. *Numbered*
//! levels are the values of its `param level`, all on one input.

use std::rc::Rc;

use crate::analysis::Needs;
use crate::ir::{GlobalId, Program, Setup};
use crate::source::{Code, Diagnostic, Result, Source, closest, plural};
use crate::vm::{Given, Host, Machine, Settings};
use crate::world::{IntRange, List};

/// Levels whose `param` has no range are counted no further.
const MOST_COUNTED: i64 = 10_000;

/// The most titles that a message lists.
const LISTED_TITLES: usize = 8;

/// Makes a machine with its engines. That is the work of `api`, which `game` may not import.
pub(crate) type MakeMachine = for<'a> fn(&'a Program, Settings, &'a mut dyn Host) -> Machine<'a>;

#[derive(Clone)]
pub(crate) struct Level {
    pub number: i64,
    /// A numbered level has none.
    pub title: Option<String>,
    /// What sets it up.
    pub given: Given,
}

#[derive(Clone)]
pub(crate) struct Catalog<'p> {
    program: &'p Program,
    /// What all the levels share.
    given: Given,
    /// The `param level`, if the levels are numbered.
    param: Option<GlobalId>,
    /// `None` where nothing says at which number they end.
    numbers: Option<Rc<List>>,
}

impl<'p> Catalog<'p> {
    /// The declared levels, unless `given` has some other input; or else the numbered ones, if what
    /// is `needed` depends on their number.
    pub fn of(
        program: &'p Program,
        given: &Given,
        needed: &Needs,
        machine: &mut Machine,
    ) -> Result<Option<Catalog<'p>>> {
        let mut catalog = Catalog { program, given: given.clone(), param: None, numbers: None };
        if !program.levels.is_empty() && !has_own_input(given) {
            catalog.numbers = Some(from_to(1, program.levels.len() as i64));
            return Ok(Some(catalog));
        }
        catalog.param =
            program.level_param().filter(|&id| needed.steps.contains(&Setup::Global(id)));
        let Some(param) = catalog.param else { return Ok(None) };
        if let Some(range) = program[param].range {
            machine.set_up(&Needs::of(program, [range], false), given)?;
            catalog.numbers = Some(machine.call(range, &[])?.as_list());
        }
        Ok(Some(catalog))
    }

    /// Every level, in order, for solving. Without a range, they go from 1 up to the first two in a
    /// row that cannot be set up.
    pub fn list(
        program: &'p Program,
        given: &Given,
        settings: &Settings,
        make: MakeMachine,
        host: &mut dyn Host,
    ) -> Result<impl Iterator<Item = Level> + use<'p>> {
        let needs = Needs::of_play(program);
        let catalog =
            Catalog::of(program, given, &needs, &mut make(program, settings.clone(), host))?;
        let catalog = catalog.ok_or_else(|| no_levels(program))?;
        let mut set_up = |number| {
            make(program, settings.clone(), host).set_up(&needs, &catalog.level(number).given)
        };
        let numbers = match &catalog.numbers {
            Some(numbers) => numbers.clone(),
            None => from_to(1, count_by_trying(&mut set_up)?),
        };
        Ok((0..numbers.len()).map(move |index| catalog.level(numbers.get(index).int())))
    }

    pub(super) fn numbers(&self) -> Option<&List> {
        self.numbers.as_deref()
    }

    /// Where a level stands among the [`Catalog::numbers`].
    pub(super) fn place_of(&self, number: i64) -> Option<usize> {
        match self.numbers()? {
            List::Range(range) => usize::try_from(i128::from(number) - range.start).ok(),
            numbers => numbers.iter().position(|each| each.int() == number),
        }
    }

    /// The next level (`way` is 1) or the previous (-1), unless it is known that there is none.
    pub(super) fn neighbour(&self, number: i64, way: i64) -> Option<i64> {
        let Some(numbers) = self.numbers() else { return number.checked_add(way) };
        let place = self.place_of(number)?.checked_add_signed(way as isize)?;
        (place < numbers.len()).then(|| numbers.get(place).int())
    }

    /// The number of the level that `machine` has set up, from `given`.
    pub(super) fn number_of(&self, given: &Given, machine: &Machine) -> i64 {
        match self.param {
            Some(param) => machine.position().globals[param.0].int(),
            None => 1 + index_of(self.program, given).unwrap_or(0) as i64,
        }
    }

    pub(super) fn title(&self, number: i64) -> Option<&'p str> {
        self.param.is_none().then(|| &*self.program.levels[number as usize - 1].title)
    }

    pub(super) fn level(&self, number: i64) -> Level {
        let mut given = self.given.clone();
        match self.param {
            Some(param) => given.set(&self.program[param].name, number.to_string()),
            None => given.input = Some(self.program.levels[number as usize - 1].input.clone()),
        }
        Level { number, title: self.title(number).map(String::from), given }
    }
}

/// `--level`: gives the declared level that has this number or title. Where there are none, or there
/// `is_other_input`, it sets the `param level`.
pub(crate) fn choose_level(
    program: &Program,
    choice: &str,
    is_other_input: bool,
    given: &mut Given,
) -> Result<()> {
    if !program.levels.is_empty() && !is_other_input {
        given.input = Some(declared_level(program, choice)?.clone());
        return Ok(());
    }
    let param = program.level_param().ok_or_else(|| no_levels(program))?;
    let number: i64 = choice.trim().parse().map_err(|_| {
        usage(format!("expected a level's number, found `{choice}`"))
            .with_help("the levels of a `param level` have no titles")
    })?;
    given.set(&program[param].name, number.to_string());
    Ok(())
}

/// Whether there is an input that is not one of the program's levels.
fn has_own_input(given: &Given) -> bool {
    given.input.as_ref().is_some_and(|input| !input.is_within_a_program())
}

/// Which of the declared levels is the input. It is known by its title, so it may have been edited.
pub(crate) fn index_of(program: &Program, given: &Given) -> Option<usize> {
    let input = given.input.as_ref().filter(|input| input.is_within_a_program())?;
    program.levels.iter().position(|level| level.input.name == input.name)
}

fn declared_level<'p>(program: &'p Program, choice: &str) -> Result<&'p Source> {
    let (levels, number) = (&program.levels, choice.trim().parse::<i64>().ok());
    let numbered = number.and_then(|it| levels.get(usize::try_from(it).ok()?.checked_sub(1)?));
    let found = numbered
        .or_else(|| levels.iter().find(|level| *level.title == *choice))
        .or_else(|| levels.iter().find(|it| it.title.to_lowercase() == choice.to_lowercase()));
    if let Some(level) = found {
        return Ok(&level.input);
    }
    let titles = || levels.iter().map(|level| &*level.title);
    let mut listed =
        Vec::from_iter((1..).zip(titles()).map(|(number, title)| format!("{number} \"{title}\"")));
    if listed.len() > LISTED_TITLES {
        listed.splice(LISTED_TITLES - 1..listed.len() - 1, ["…".to_owned()]);
    }
    let help = match closest(choice, titles()).filter(|_| number.is_none()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("the levels are {}", listed.join(", ")),
    };
    let message = match number {
        Some(number) => {
            format!("there is no level {number}: the program has {}", plural(levels.len(), "level"))
        }
        None => format!("no level has the title \"{choice}\""),
    };
    Err(usage(message).with_help(help))
}

fn no_levels(program: &Program) -> Diagnostic {
    match program.levels.is_empty() {
        true => usage("the program has no levels".into()).with_help(
            "declare one, as in `level \"Title\" \"INPUT\"`; or let a `param level` pick one from the input",
        ),
        false => usage("a level is an input, and another input is given".into())
            .with_help("leave out the file, `-i` or `--example`, to take the program's own levels"),
    }
}

/// An error in the input is a faulty level. Any other may only mean that the levels have run out.
fn count_by_trying(set_up: &mut dyn FnMut(i64) -> Result<()>) -> Result<i64> {
    set_up(1)?;
    let mut last = 1;
    for number in 2..=MOST_COUNTED {
        match set_up(number) {
            Err(error) if !error.is_the_programs() => return Err(error),
            Err(error) if error.kind() != Code::Input && number > last + 1 => return Ok(last),
            Err(error) if error.kind() != Code::Input => {}
            _ => last = number,
        }
    }
    Err(usage("nothing says where the levels end".into())
        .with_help("give the param a range, as in `param level: int in 1..=20 = 1`"))
}

fn from_to(first: i64, last: i64) -> Rc<List> {
    Rc::new(List::Range(IntRange::new(first, last, true)))
}

fn usage(message: String) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}
