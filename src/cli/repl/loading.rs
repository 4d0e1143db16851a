//! `:load`, `:reload`, `:input`, `:level` and `:set`: what a session starts from.

use std::path::{Path, PathBuf};

use clap::Parser;

use super::commands::Done;
use super::output::Output;
use super::{Repl, usage, words};
use crate::cli::args::ReplArguments;
use crate::cli::status::Errors;
use crate::cli::{files, load};
use crate::formats;
use crate::ir::{Function, GlobalRole, Program, Role};
use crate::session::{Audience, Written, ways_to_give_input};
use crate::source::limits::INPUT_SIZE;
use crate::source::{Diagnostic, Result, Source, Sources, closest};
use crate::syntax::{self, tree};
use crate::vm::Given;

/// `:load` takes what `grid repl` takes.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct LoadArguments {
    #[command(flatten)]
    arguments: ReplArguments,
}

impl Repl {
    pub(super) fn begin(&mut self, arguments: &ReplArguments, output: &mut Output) -> Done {
        let ReplArguments { program: name, file, input } = arguments;
        let program = name.as_deref().map(load::program).transpose()?.unwrap_or_default();
        let mut given = input.stated(&program, file.is_some())?;
        if let Some(file) = file {
            given.input = Some(self.read_input(file)?);
        }
        let Some(name) = name else {
            self.workspace.await_declarations(given);
            return Ok(());
        };
        given.settings.iter().try_for_each(|(name, _)| require_setting(name, &program))?;
        let is_typed = |each: &Written| !each.is_inherited && each.keyword() != "extends";
        let drops_declarations = self.workspace.written().iter().any(is_typed);
        self.workspace.load(name, given, Some(input.seed).filter(|&seed| seed != 0), output)?;
        if drops_declarations {
            output.note("the typed declarations are gone; `:undo` brings them back");
        }
        if !self.ask_for_input(output) {
            self.suggest(output);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, argument: &str, output: &mut Output) -> Done {
        let help = "write `:load PROGRAM [FILE]`; it also takes `--example`, `-i`, `--level`, `--set` and `--seed`";
        let problem = match LoadArguments::try_parse_from(words::split(argument)) {
            Ok(LoadArguments { arguments }) if arguments.program.is_some() => {
                return self.begin(&arguments, output);
            }
            Ok(_) => "`:load` needs a program".to_owned(),
            Err(error) => error.to_string().lines().next().unwrap_or("").replace("error: ", ""),
        };
        Err(usage(problem).with_help(help).into())
    }

    pub(super) fn reload(&mut self, _: &str, output: &mut Output) -> Done {
        let name = self.workspace.given().input.as_ref().map(|input| PathBuf::from(&*input.name));
        let file = name.filter(|name| self.input_files.contains(name));
        let input = file.map(|file| self.read_input(&file)).transpose()?;
        self.workspace.reload(input, output)?;
        self.ask_for_input(output);
        Ok(())
    }

    pub(super) fn input(&mut self, argument: &str, output: &mut Output) -> Done {
        let (is_first, trimmed) = (self.workspace.awaited_input().is_some(), argument.trim());
        match trimmed.split_whitespace().next() {
            Some("--example") => self.workspace.give(self.example()?, output)?,
            Some("--file") => {
                let [file] = &words::split(trimmed)[1..] else {
                    return Err(usage("`:input --file` takes one file").into());
                };
                let input = self.read_input(Path::new(file))?;
                self.workspace.give_input(input, output)?;
            }
            _ => {
                if Path::new(trimmed).is_file() {
                    output.note(&format!("this is taken as the text itself; to read the file, write `:input --file {trimmed}`"));
                }
                let input = formats::decode("input", typed_text(argument)?.into())?;
                self.workspace.give_input(input, output)?;
            }
        }
        if is_first {
            self.suggest(output);
        }
        Ok(())
    }

    pub(super) fn set(&mut self, argument: &str, output: &mut Output) -> Done {
        let (name, value) = argument.split_once('=').ok_or_else(|| {
            usage("`:set` needs a name, `=` and a value").with_help("write `:set generations=4`")
        })?;
        require_setting(name.trim(), &*self.workspace.whole_program()?)?;
        self.workspace.set(name.trim(), typed_text(value)?, output)?;
        self.ask_for_input(output);
        Ok(())
    }

    pub(super) fn level(&mut self, choice: &str, output: &mut Output) -> Done {
        self.workspace.give_level(&typed_text(choice)?, output)?;
        self.ask_for_input(output);
        Ok(())
    }

    fn example(&self) -> Result<Given, Errors> {
        let program = self.workspace.with_tests()?;
        let test = program.tests.first();
        Ok(Given::of_test(
            test.ok_or_else(|| usage("`--example` takes the first test, and there is none"))?,
        ))
    }

    fn read_input(&mut self, path: &Path) -> Result<Source> {
        if path == Path::new("-") {
            return Err(usage("the REPL reads its entries from standard input, and not the input")
                .with_help("give a file, or `-i TEXT`"));
        }
        self.input_files.push(path.to_owned());
        files::read(path, INPUT_SIZE)
    }

    /// Says so if the position waits for an input, and gives whether it does.
    pub(super) fn ask_for_input(&self, output: &mut Output) -> bool {
        let Some(input) = self.workspace.awaited_input() else { return false };
        let ways = ways_to_give_input(self.workspace.program());
        output.note(&format!("give the input `{input}` with {ways}"));
        true
    }

    /// Names a few things to try on the program, to someone at a terminal.
    fn suggest(&self, output: &mut Output) {
        let program = self.workspace.program();
        let rules = || program.functions.iter().filter(|each| matches!(each.role, Role::Rule));
        let moves = program.moves.iter().map(|each| &program[each.function]);
        let tips = [
            moves.chain(rules()).find_map(example_call),
            rules().find_map(example_call).map(|call| format!(":why {call}")),
            rules().next().map(|rule| format!(":doc {}", rule.name)),
            program.moves.first().map(|_| ":play".to_owned()),
            program.win.map(|_| ":solve".to_owned()),
            Some(":run".to_owned()),
        ];
        let tips: Vec<String> = tips.into_iter().flatten().map(|tip| format!("`{tip}`")).collect();
        if self.is_interactive {
            output.note(&format!("try {}", tips.join(", ")));
        }
    }
}

/// A call of a rule or move that takes nothing, or a direction.
fn example_call(function: &Function) -> Option<String> {
    match &function.locals[..function.parameters] {
        [] => Some(format!("{}()", function.name)),
        [only] if only.ty.is_point() && only.name.starts_with(['d', 'w']) => {
            Some(format!("{}(east)", function.name))
        }
        _ => None,
    }
}

fn require_setting(name: &str, program: &Program) -> Result<()> {
    let settable = program.globals.iter().filter(|global| {
        !global.replaced && matches!(global.role, GlobalRole::Param | GlobalRole::Input)
    });
    let names: Vec<&str> = settable.map(|global| &*global.name).collect();
    let help = match closest(name, names.iter().copied()) {
        _ if names.contains(&name) => return Ok(()),
        _ if program.global_named(name).is_some() => {
            format!("to change `{name}`, declare it again")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None if names.is_empty() => format!("declare one, as in `param {name} = 1`"),
        None => format!("these can be set: `{}`", names.join("`, `")),
    };
    Err(usage(format!("no param or input is named `{name}`")).with_help(help))
}

/// A text in quotes or a picture is its value. Anything else is itself, less the space that sets it
/// off from the command.
fn typed_text(argument: &str) -> Result<String> {
    let mut sources = Sources::default();
    let file = sources.add(Source::new("input", format!("{}\n", argument.trim_start())));
    let items = match syntax::parse_entry(file, &sources[file].text) {
        Err(error) if argument.trim_start().starts_with("\"\"\"") => {
            return Err(Diagnostic::from(error).with_sources(&sources));
        }
        items => items.unwrap_or_default(),
    };
    if let [tree::Item::Statement(statement)] = &items[..]
        && let tree::StatementKind::Expr(expr) = &statement.kind
        && let tree::ExprKind::Text(text) = &expr.kind
    {
        return Ok(text.clone());
    }
    Ok(match argument.contains('\n') {
        true => argument.strip_prefix(' ').unwrap_or(argument).to_owned(),
        false => argument.trim().to_owned(),
    })
}
