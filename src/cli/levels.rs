//! `grid solve --levels`: how hard each level is, and which arms the levels leave idle. With `fill`,
//! whether each has one solution.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::args::SolveArguments;
use super::console::{self, Console};
use super::job::{self, Job};
use super::status::{Outcome, Status};
use super::{fillings, outbox};
use crate::analysis::{Needs, reachable};
use crate::api::Found;
use crate::game::Level;
use crate::ir::{ArmId, Program};
use crate::search::Count;
use crate::source::{Diagnostic, Result, Span, escape};
use crate::vm::{CheapestWays, Host, Machine, Progress};

/// What became of one level.
struct Row {
    level: Level,
    /// `None` if it has no solution.
    ways: Result<Option<CheapestWays>>,
    states: u64,
}

pub(super) fn solve(arguments: &SolveArguments, console: Console) -> Outcome {
    let SolveArguments { file, options, .. } = arguments;
    let program = &job::load(&arguments.program, options, console)?;
    fillings::check_options(arguments, program)?;
    let (needs, mut job) = (Needs::of_play(program), Job::new(program, options, console));
    let levels =
        options.input.levels(program, file.as_deref(), &options.settings(), &mut job.host)?;
    let mut levels = levels.peekable();
    let table = Table::new(program, levels.peek().is_some_and(|level| level.title.is_some()));
    if !program.fills.is_empty() {
        return Ok(fill_each(levels, &table, &mut job, arguments)?);
    }
    if !console.json {
        console::print_text(&table.line(["level", "title", "cost", "ways", "states"]))?;
    }

    let (mut unused, mut status, mut has_failed) = (arms_of_moves(program), Status::Done, false);
    for level in levels {
        // A short search never polls, and would leave Ctrl-C unanswered.
        job.host.poll(Progress::Running)?;
        let mut states = 0;
        let search = |machine: &mut Machine| {
            machine.set_up(&needs, &level.given)?;
            let (earlier, ways) = (machine.searches().len(), machine.cheapest_ways(&unused));
            states = machine.searches()[earlier..].last().map_or(0, |search| search.states);
            ways
        };
        let ways = job.perform(search, |_| false);
        job.host.flush()?;
        match &ways {
            Ok(Some(ways)) => unused.clone_from(&ways.unused),
            Ok(None) => status = Status::NoSolution,
            Err(error) if Status::of(error) != Status::Failed => return Err(error.clone().into()),
            Err(_) => (status, has_failed) = (status.max(Status::Failed), true),
        }
        let row = Row { level, ways, states };
        if console.json {
            outbox::release_in("level", row.to_json(arguments, &job))?;
        } else {
            row.print(&table, console)?;
        }
    }
    // A level that failed may be the one that needs an arm.
    if !has_failed {
        print_unused(program, &unused, arguments, console)?;
    }
    Ok(status)
}

fn fill_each(
    levels: impl Iterator<Item = Level>,
    table: &Table,
    job: &mut Job,
    arguments: &SolveArguments,
) -> Result<Status> {
    let (needs, console, mut status) =
        (Needs::of_play(job.program), job.host.console, Status::Done);
    let print_line = |number: &str, title: &str, solutions: &str| {
        console::print_text(&format!("{}  {solutions}\n", table.start(number, title)))
    };
    if !console.json {
        print_line("level", "title", "solutions")?;
    }
    for Level { number, title, given } in levels {
        job.host.poll(Progress::Running)?;
        let search = |machine: &mut Machine| {
            machine.set_up(&needs, &given)?;
            Found::search(machine, Some(2), |_, _| Ok(()))
        };
        let found = job.perform(search, |_| false);
        job.host.flush()?;
        status = status.max(match &found {
            Ok(found) => fillings::status(found.count, arguments.unique),
            Err(error) if Status::of(error) != Status::Failed => return Err(error.clone()),
            Err(_) => Status::Failed,
        });
        let count = found.as_ref().ok().map(|found| found.count as usize);
        let solutions = count.map(|count| ["none", "one", "several"][count]);
        if console.json {
            let fields = json!({
                "program": arguments.program,
                "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
                "number": number,
                "title": title,
                "found": count.map(|count| count > 0),
                "cost": null,
                "ways": null,
                "states": null,
                "output": null,
                "error": found.as_ref().err().map(Diagnostic::to_json),
                "searches": job.searches(),
                "solutions": solutions,
            });
            outbox::release_in("level", fields)?;
            continue;
        }
        let title = title.unwrap_or_default();
        print_line(&number.to_string(), &escape(&title), solutions.unwrap_or("error"))?;
        if let Err(error) = found {
            console.report(&error.with_note(format!("in level {number}")));
        }
    }
    Ok(status)
}

/// The arms of all the rules that moves can call.
fn arms_of_moves(program: &Program) -> BTreeSet<ArmId> {
    let called = reachable(program, program.moves.iter().map(|each| each.function));
    let rules = program.rules().filter(|(rule, _)| called.contains(rule));
    rules.flat_map(|(rule, arms)| (0..arms.len()).map(move |index| ArmId(rule, index))).collect()
}

/// Rows are printed as they come, so the columns are made wide enough beforehand.
struct Table {
    /// `None` where the levels have no titles.
    title_width: Option<usize>,
}

impl Table {
    fn new(program: &Program, has_titles: bool) -> Table {
        let widths = program.levels.iter().map(|level| escape(&level.title).width());
        Table { title_width: has_titles.then(|| widths.fold("title".len(), usize::max)) }
    }

    /// The first columns of a line.
    fn start(&self, number: &str, title: &str) -> String {
        let padded = |width: usize| format!("  {title}{}", " ".repeat(width - title.width()));
        format!("{number:>5}{}", self.title_width.map(padded).unwrap_or_default())
    }

    fn line(&self, [number, title, cost, ways, states]: [&str; 5]) -> String {
        format!("{}  {cost:>11}  {ways:>8}  {states:>9}\n", self.start(number, title))
    }
}

impl Row {
    /// `None` for many.
    fn count(ways: &Option<CheapestWays>) -> Option<i64> {
        match ways.as_ref().map(|ways| ways.count) {
            None => Some(0),
            Some(Count::Exactly(count)) => Some(count),
            Some(Count::TooMany | Count::Endless) => None,
        }
    }

    fn print(self, table: &Table, console: Console) -> Result<()> {
        let Row { level: Level { number, title, .. }, ways, states } = self;
        let (cost, count) = match &ways {
            Ok(ways) => (
                ways.as_ref().map_or("no solution".into(), |ways| ways.cost.to_string()),
                Row::count(ways).map_or("many".into(), |count| count.to_string()),
            ),
            Err(_) => ("error".into(), "-".into()),
        };
        let title = title.unwrap_or_default();
        let cells = [&number.to_string(), &*escape(&title), &cost, &count, &states.to_string()];
        console::print_text(&table.line(cells))?;
        if let Err(error) = ways {
            console.report(&error.with_note(format!("in level {number}")));
        }
        Ok(())
    }

    fn to_json(&self, arguments: &SolveArguments, job: &Job) -> Value {
        let ways = self.ways.as_ref().ok();
        json!({
            "program": arguments.program,
            "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
            "number": self.level.number,
            "title": self.level.title,
            "found": ways.map(Option::is_some),
            "cost": ways.and_then(Option::as_ref).map(|ways| ways.cost),
            "ways": ways.map(|ways| Row::count(ways).map_or(json!("many"), Value::from)),
            "states": self.states,
            "output": null,
            "error": self.ways.as_ref().err().map(Diagnostic::to_json),
            "searches": job.searches(),
        })
    }
}

fn print_unused(
    program: &Program,
    unused: &BTreeSet<ArmId>,
    arguments: &SolveArguments,
    console: Console,
) -> Result<()> {
    let mut arms: Vec<(&str, usize, Span)> = vec![];
    for (rule, all) in program.rules() {
        let idle =
            all.iter().enumerate().filter(|&(index, _)| unused.contains(&ArmId(rule, index)));
        arms.extend(idle.map(|(index, arm)| (&*program[rule].name, index + 1, arm.span)));
    }
    let sources = &program.sources;
    if console.json {
        let fields = |&(rule, number, span): &(&str, usize, Span)| json!({ "rule": rule, "number": number, "place": sources.location(span), "text": sources.text(span) });
        let arms: Value = arms.iter().map(fields).collect();
        return console::print_json(
            "unused",
            json!({ "program": arguments.program, "arms": arms }),
        );
    }
    if arms.is_empty() {
        return Ok(());
    }
    let mut text = "\nno cheapest way uses these arms:\n".to_owned();
    for (rule, _, span) in arms {
        let first_line = sources.text(span).lines().next().unwrap_or_default();
        let line = format!("{} in `{rule}`: {first_line}", sources.location(span));
        text += &format!("  {}\n", escape(&line));
    }
    console::print_text(&text)
}
