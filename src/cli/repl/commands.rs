//! The commands that begin with a colon.

use super::highlight::highlighted;
use super::output::Output;
use super::{Repl, usage};
use crate::cli::status::Errors;
use crate::cli::test::{BOTH_ENGINES, test_program};
use crate::cli::{doc, play};
use crate::session::{Audience, Written};
use crate::source::{Diagnostic, closest, escape_lines};
use crate::syntax::tokens::is_word_char;
use crate::vm::{Host, Solution};

pub(super) type Done = Result<(), Errors>;

pub(super) struct Command {
    pub name: &'static str,
    /// As `:help` writes it; in brackets if it may be left out.
    pub argument: &'static str,
    does: &'static str,
    run: Action,
}

type Action = fn(&mut Repl, &str, &mut Output) -> Done;

const fn command(
    name: &'static str,
    argument: &'static str,
    does: &'static str,
    run: Action,
) -> Command {
    Command { name, argument, does, run }
}

pub(super) static COMMANDS: [Command; 18] = [
    command(
        "load",
        "PROGRAM [FILE]",
        "begin afresh with a program; `--example` for its input",
        Repl::load,
    ),
    command("reload", "", "read the program and its input again, after an edit", Repl::reload),
    command(
        "input",
        "TEXT",
        "give the input; also `--file FILE`, `--example`, `\"\"\"`",
        Repl::input,
    ),
    command("level", "LEVEL", "start on the level with this number or title", Repl::level),
    command("set", "NAME=VALUE", "set a param or an input, and start again", Repl::set),
    command("show", "", "show the position", Repl::show),
    command("undo", "", "take back the last change", Repl::undo),
    command("reset", "", "go back to the start", Repl::reset),
    command("why", "CALL", "show each match of a rule: taken, dropped or refused", Repl::why),
    command("play", "", "play from this position with the keyboard", Repl::play),
    command("solve", "", "find a cheapest way to win from this position", Repl::solve),
    command("run", "", "run `main` from the start", Repl::run),
    command("test", "", "run the tests, with what has been typed since", Repl::test),
    command("type", "EXPR", "show an expression's type", Repl::type_of),
    command("doc", "[NAME]", "show a declaration, a keyword or a built-in", Repl::doc),
    command("save", "FILE", "write the declarations as a program", Repl::save),
    command("help", "[NAME]", "show this", Repl::help),
    command("quit", "", "leave; also Ctrl-D", Repl::quit),
];

const HELP: &str = "\
Type any declaration, statement or expression. Declaring a name again replaces it.
Tab completes; after `rule NAME` it fills in that rule, for you to change.
Alt-Enter starts a new line. Ctrl-C drops an entry, or stops one that is running.
";

/// The name of the command that `entry` is, and all that follows it.
pub(super) fn split(entry: &str) -> Option<(&str, &str)> {
    let rest = entry.trim_start().strip_prefix(':')?;
    let length = rest.find(|char| !is_word_char(char) && char != '?').unwrap_or(rest.len());
    (length > 0).then(|| rest.split_at(length))
}

pub(super) fn named(name: &str) -> Option<&'static Command> {
    let name = match name {
        "q" | "exit" => "quit",
        "h" | "?" => "help",
        name => name,
    };
    COMMANDS.iter().find(|command| command.name == name)
}

impl Command {
    fn synopsis(&self) -> String {
        format!(":{} {}", self.name, self.argument).trim_end().to_owned()
    }
}

impl Repl {
    pub(super) fn command(&mut self, name: &str, argument: &str, output: &mut Output) -> Done {
        let command = named(name).ok_or_else(|| unknown(name))?;
        let is_missing = argument.trim().is_empty();
        let problem = match command.argument {
            "" if !is_missing => "takes nothing after it",
            wanted if is_missing && wanted.starts_with(char::is_uppercase) => "needs more after it",
            // The spaces of an input may be cells.
            "TEXT" => return (command.run)(self, argument, output),
            _ => return (command.run)(self, argument.trim(), output),
        };
        let help = format!("write `{}` to {}", command.synopsis(), command.does);
        Err(usage(format!("`:{}` {problem}", command.name)).with_help(help).into())
    }

    fn show(&mut self, _: &str, output: &mut Output) -> Done {
        if !self.workspace.show(output)? {
            output.note("there is no board yet; declare one, as in `board = filled(8, 8, '.')`");
        }
        Ok(())
    }

    fn undo(&mut self, _: &str, output: &mut Output) -> Done {
        if !self.workspace.undo() {
            return Err(usage("there is nothing to undo").into());
        }
        if self.workspace.awaited_input().is_some() || !self.workspace.show(output)? {
            output.note("undone");
        }
        Ok(())
    }

    fn reset(&mut self, _: &str, output: &mut Output) -> Done {
        self.workspace.reset(output)?;
        self.ask_for_input(output);
        Ok(())
    }

    fn why(&mut self, call: &str, output: &mut Output) -> Done {
        Ok(self.workspace.why(call, output)?)
    }

    fn play(&mut self, _: &str, output: &mut Output) -> Done {
        if !self.is_interactive {
            return Err(usage("`:play` needs a terminal")
                .with_help("make moves with `play(\"…\")`")
                .into());
        }
        let colors = self.console.stdout_colors();
        let moves = self.workspace.play(output, |machine| play::play_on(machine, colors))?;
        if !moves.is_empty() {
            output.write(&format!("{moves}\n"))?;
        }
        Ok(())
    }

    fn solve(&mut self, _: &str, output: &mut Output) -> Done {
        if self.workspace.program().win.is_none() {
            return Err(usage("there is nothing to solve for")
                .with_help("declare `win when …`")
                .into());
        }
        if !self.workspace.program().fills.is_empty() {
            return Ok(self.workspace.print_solution(output)?);
        }
        Ok(match self.workspace.solve(output)? {
            Solution { found: true, cost, moves, .. } => {
                output.write(&format!("{cost}\n{moves}\n"))
            }
            _ => output.write("no solution\n"),
        }?)
    }

    fn run(&mut self, _: &str, output: &mut Output) -> Done {
        Ok(self.workspace.run(output)?)
    }

    fn test(&mut self, _: &str, output: &mut Output) -> Done {
        let (program, name) = (self.workspace.to_be_tested(output)?, self.workspace.base_name());
        let tally = test_program(name.unwrap_or("session"), &program, BOTH_ENGINES, self.console)?;
        if tally.failed == 0 { Ok(()) } else { Err(Errors(vec![])) }
    }

    fn type_of(&mut self, expression: &str, output: &mut Output) -> Done {
        Ok(output.write(&(self.workspace.type_of(expression)? + "\n"))?)
    }

    /// What the session declares by that name or keyword, then the manual's page.
    fn doc(&mut self, name: &str, output: &mut Output) -> Done {
        if let Some(command) = name.strip_prefix(':').and_then(named) {
            return Ok(output.write(&format!("{}  {}\n", command.synopsis(), command.does))?);
        }
        let is_it = |each: &Written| each.tree.name().unwrap_or(&each.tree.keyword).text == name;
        let declared: Vec<Written> = self.workspace.written().into_iter().filter(is_it).collect();
        for Written { tree, text, .. } in &declared {
            let code: String = tree
                .doc
                .lines()
                .map(|line| format!("/// {line}\n"))
                .chain([text.clone()])
                .collect();
            let code = escape_lines(&code.replace('\t', "    "));
            output.show(&(highlighted(&code, self.console.stdout_colors()) + "\n"))?;
        }
        match doc::page(Some(name).filter(|name| !name.is_empty())) {
            Ok(page) if declared.is_empty() => Ok(output.write(&page)?),
            Ok(page) if declared.iter().all(|each| each.name().is_none()) => {
                Ok(output.write(&format!("\n{page}"))?)
            }
            Err(error) if declared.is_empty() => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn help(&mut self, name: &str, output: &mut Output) -> Done {
        if !name.is_empty() {
            return self
                .doc(&named(name).map_or(name.to_owned(), |it| format!(":{}", it.name)), output);
        }
        let lines = COMMANDS.iter().map(|it| format!("  {:21} {}\n", it.synopsis(), it.does));
        Ok(output.write(&format!("{HELP}\n{}", lines.collect::<String>()))?)
    }

    fn quit(&mut self, _: &str, _: &mut Output) -> Done {
        self.is_over = true;
        Ok(())
    }
}

fn unknown(name: &str) -> Diagnostic {
    let names = || COMMANDS.iter().map(|command| command.name);
    let help = match closest(name, names()).or_else(|| names().find(|it| it.starts_with(name))) {
        Some(near) => format!("did you mean `:{near}`?"),
        None => "`:help` lists them".to_owned(),
    };
    usage(format!("there is no command `:{name}`")).with_help(help)
}
