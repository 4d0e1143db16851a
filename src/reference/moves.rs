//! Moves: when one is legal, how it is written, and `play`.

use super::{Evaluator, Exit, Flow};
use crate::ir::{FunctionId, Move, Type};
use crate::source::{Code, Diagnostic, plural};
use crate::world::{Value, literal};

/// A move with its arguments.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    pub declared: &'a Move,
    pub args: Vec<Value>,
}

impl<'a> Evaluator<'a> {
    /// Gives whether the move was legal. If it was not, "the position is put back".
    pub(super) fn make_move(&mut self, function: FunctionId, args: &[Value]) -> Flow<bool> {
        let before = self.position.clone();
        let result = self.indivisibly(|this| {
            // "An argument outside its list makes the move illegal."
            for (index, &choices) in this.program[function].choices().iter().enumerate() {
                if !this.call(choices, &args[..index])?.contains(&args[index]) {
                    return Err(Exit::Illegal);
                }
            }
            this.call(function, args)
        });
        if let Err(Exit::Illegal) = result {
            self.position = before;
            return Ok(false);
        }
        result.map(|_| true)
    }

    pub(super) fn make(&mut self, choice: &Choice) -> Flow<bool> {
        self.make_move(choice.declared.function, &choice.args)
    }

    /// Each combination of arguments, "the last parameter varying fastest".
    pub(super) fn choices(&mut self, declared: &'a Move) -> Flow<Vec<Choice<'a>>> {
        let mut combinations = vec![vec![]];
        for &choices in self.program[declared.function].choices() {
            let mut longer = vec![];
            for args in combinations {
                let items = self.call(choices, &args)?;
                self.spend(items.len())?;
                longer.extend(items.items().map(|item| [&args[..], &[item]].concat()));
            }
            combinations = longer;
        }
        Ok(combinations.into_iter().map(|args| Choice { declared, args }).collect())
    }

    /// "`keys` gives one char for each combination."
    pub(super) fn keys(&mut self) -> Flow<Vec<(char, Choice<'a>)>> {
        let mut all = vec![];
        for declared in &self.program.moves {
            let Some((keys, span)) = &declared.keys else { continue };
            let choices = self.choices(declared)?;
            if keys.len() != choices.len() {
                let (keys, choices) =
                    (plural(keys.len(), "key"), plural(choices.len(), "combination"));
                let message = format!("this move has {keys}, but {choices} of arguments");
                return Err(Diagnostic::new(Code::Declaration, message).at(*span).into());
            }
            all.extend(keys.iter().copied().zip(choices).filter(|(key, _)| *key != ' '));
        }
        Ok(all)
    }

    pub(super) fn is_lost(&mut self) -> Flow<bool> {
        self.program.lose.map_or(Ok(false), |lose| Ok(self.call(lose, &[])?.bool()))
    }

    /// That is not yet `won`: "lost beats won".
    pub(super) fn meets_win(&mut self) -> Flow<bool> {
        if self.has_a_blank_left() {
            return Ok(false);
        }
        self.program.win.map_or(Ok(false), |win| Ok(self.call(win, &[])?.bool()))
    }

    /// "`stuck` is true when no move is legal."
    pub(super) fn is_stuck(&mut self) -> Flow<bool> {
        for declared in &self.program.moves {
            for choice in self.choices(declared)? {
                if self.suppose(|this| this.make(&choice))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// "Makes the moves that the text spells, and stops once `won` or `lost` holds, which it also
    /// tests before the first."
    pub(super) fn play(&mut self, mut text: &str) -> Flow {
        let keys = self.keys()?;
        let (mut made, mut refused) = (0_i64, 0_i64);
        // What is left of the repeat that was read last, the next move at the end.
        let mut waiting = vec![];
        while !(self.is_lost()? || self.meets_win()?) {
            while waiting.is_empty() && !text.trim_start().is_empty() {
                waiting = self.read_moves(&mut text, &keys)?;
                waiting.reverse();
            }
            match waiting.pop() {
                Some(Some(choice)) if self.make(&choice)? => made += 1,
                Some(_) => refused += 1,
                None => break,
            }
        }
        Ok(Value::tuple([made.into(), refused.into(), text.into()]))
    }

    /// Takes one move off the front of `text`, or one repeat: "`3r` is `rrr`, and `2(ul)` is `ulul`".
    /// A move whose arguments are not in their lists is `None`.
    fn read_moves(
        &mut self,
        text: &mut &str,
        keys: &[(char, Choice<'a>)],
    ) -> Flow<Vec<Option<Choice<'a>>>> {
        *text = text.trim_start();
        let keyed = |key: char| {
            let exact = keys.iter().find(|(declared, _)| *declared == key);
            exact.or(keys.iter().find(|(it, _)| it.to_lowercase().eq(key.to_lowercase())))
        };
        let first = text.chars().next().unwrap_or(' ');
        if let Some(choice) = self.read_keyless(text, keyed(first).is_some())? {
            return Ok(vec![choice]);
        }
        let counts_repeat = self.program.moves.iter().all(|each| each.is_keyed())
            && !keys.iter().any(|(key, _)| key.is_ascii_digit());
        if counts_repeat && first.is_ascii_digit() {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let count = text[..text.len() - rest.len()].parse().unwrap_or(usize::MAX);
            *text = rest.trim_start();
            let group = self.read_group(text, keys)?;
            self.spend(count.saturating_mul(group.len()))?;
            return Ok(group.iter().cycle().take(count * group.len()).cloned().collect());
        }
        let Some((_, choice)) = keyed(first) else {
            let message = format!("no move has the key {}", literal(&first.into(), &Type::Char)?);
            return Err(Diagnostic::new(Code::Input, message).into());
        };
        *text = &text[first.len_utf8()..];
        Ok(vec![Some(choice.clone())])
    }

    /// What a number repeats: a key, or all that stands in brackets.
    fn read_group(
        &mut self,
        text: &mut &str,
        keys: &[(char, Choice<'a>)],
    ) -> Flow<Vec<Option<Choice<'a>>>> {
        let Some(inside) = text.strip_prefix('(') else { return self.read_moves(text, keys) };
        *text = inside;
        let mut moves = vec![];
        while !text.trim_start().starts_with(')') {
            moves.extend(self.read_moves(text, keys)?);
        }
        *text = &text.trim_start()[1..];
        Ok(moves)
    }

    /// Takes a move without keys off the front of `text`, if one stands there: it is the choice that
    /// would be written so. Its brackets may be left out unless it starts with a key.
    fn read_keyless(&mut self, text: &mut &str, is_key: bool) -> Flow<Option<Option<Choice<'a>>>> {
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let (name, program) = (&text[..text.len() - rest.len()], self.program);
        let is_named = |it: &&Move| !it.is_keyed() && *program[it.function].name == *name;
        let Some(declared) = program.moves.iter().find(is_named) else { return Ok(None) };
        let Some(args) = brackets(rest).or((!is_key).then_some("")) else { return Ok(None) };
        *text = &rest[args.len()..];
        let bare = |args: &str| args.replace([' ', '(', ')'], "");
        let is_it = |this: &Self, choice: &Choice| bare(&this.arguments(choice)) == bare(args);
        Ok(Some(self.choices(declared)?.into_iter().find(|choice| is_it(self, choice))))
    }

    /// A move as `play` reads it, in the position before it is made.
    pub(super) fn spell(&mut self, choice: &Choice) -> Flow<String> {
        let is_it = |other: &Choice| {
            other.declared.function == choice.declared.function && other.args == choice.args
        };
        let name = &self.program[choice.declared.function].name;
        Ok(match self.keys()?.into_iter().find(|(_, other)| is_it(other)) {
            Some((key, _)) => key.to_string(),
            None => format!("{name}({})", self.arguments(choice)),
        })
    }

    fn arguments(&self, Choice { declared, args }: &Choice) -> String {
        let args = args.iter().zip(self.program[declared.function].parameter_types());
        args.map(|(arg, ty)| self.argument(arg, ty)).collect::<Vec<_>>().join(", ")
    }

    /// "With literal arguments, points flattened, and a piece as its `pos`. Where pieces of a kind
    /// share a cell, `go(3, 4#2)` means the second in the order of `every`."
    fn argument(&self, arg: &Value, ty: &Type) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match ty {
            Type::Piece(kind) => {
                let pos = self.position.piece(arg.int()).map_or(Default::default(), |it| it.pos);
                let others = self.position.every(*kind, Some(pos));
                match others.iter().position(|&other| other == arg.int()) {
                    None | Some(0) => format!("{}, {}", pos.x, pos.y),
                    Some(rank) => format!("{}, {}#{}", pos.x, pos.y, rank + 1),
                }
            }
            Type::List(item) if ty.holds_piece() => {
                format!("[{}]", joined(arg.items().map(|it| self.argument(&it, item)).collect()))
            }
            Type::Tuple(fields) if ty.is_point() || ty.holds_piece() => {
                let fields = fields.iter().enumerate();
                joined(fields.map(|(i, field)| self.argument(&arg.field(i), &field.ty)).collect())
            }
            _ => literal(arg, ty).unwrap_or_default(),
        }
    }
}

/// The round brackets that `text` starts with, and all that is in them.
fn brackets(text: &str) -> Option<&str> {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    text.starts_with('(').then(|| &text[..=end])
}
