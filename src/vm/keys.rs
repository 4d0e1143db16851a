//! Moves as text: by their keys, or as `press(1, 2)`.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Machine, MoveCall};
use crate::formats::input::read_literal;
use crate::ir::{CellType, MoveId, Parts, Program, Type};
use crate::source::{Code, Diagnostic, FileId, Result, plural};
use crate::world::{List, Piece, Point, Value, World, cell_literal, literal};

#[derive(Default)]
pub(crate) struct Keyboard {
    pub keys: Vec<(char, MoveCall)>,
    /// The move of `key ' '`, which is written as one without keys is.
    space: Option<MoveCall>,
    /// The index in `keys` of each ASCII char, and of any other.
    ascii: Vec<Option<usize>>,
    others: HashMap<char, usize>,
    pub(super) keyless: Vec<MoveId>,
    /// What `win` and `lose` read, if there is either.
    pub(super) endings: Option<Parts>,
}

/// A move that was read from a text.
pub(super) struct Written {
    /// `None` if it names a piece where none stands, which makes it illegal.
    pub call: Option<MoveCall>,
    pub length: usize,
}

/// The bytes that cannot be read as a move, and why not.
pub(super) type Misread = (Range<usize>, Diagnostic);

impl Keyboard {
    pub(super) fn new(machine: &mut Machine) -> Result<Keyboard> {
        let (mut keyboard, program) = (Keyboard::default(), machine.program);
        for (index, declared) in program.moves.iter().enumerate() {
            keyboard.keyless.extend((!declared.is_keyed()).then_some(MoveId(index)));
            let Some((keys, span)) = &declared.keys else { continue };
            let mut calls = vec![];
            machine.add_calls(MoveId(index), &mut vec![], &mut calls)?;
            if calls.len() != keys.len() {
                let (keys, calls) = (plural(keys.len(), "key"), plural(calls.len(), "combination"));
                let message = format!("this move has {keys}, but {calls} of arguments");
                return Err(Diagnostic::new(Code::Declaration, message)
                    .at(*span)
                    .with_help("give one key for each combination"));
            }
            keyboard.keys.extend(keys.iter().copied().zip(calls));
        }
        let space = keyboard.keys.iter().position(|(key, _)| *key == ' ');
        keyboard.space = space.map(|index| keyboard.keys.remove(index).1);
        let endings = program.win.iter().chain(&program.lose);
        endings.for_each(|&it| {
            keyboard.endings.get_or_insert_default().include(&program[it].effects.reads)
        });
        if let Some(endings) = &mut keyboard.endings {
            endings.board |= !program.fills.is_empty();
        }
        let keys = keyboard.keys.iter().enumerate().map(|(index, (key, _))| (*key, index));
        let other_cases = keys.clone().flat_map(|(key, index)| {
            let cases = [key.to_lowercase().collect::<Vec<_>>(), key.to_uppercase().collect()];
            cases.into_iter().filter(|case| case.len() == 1).map(move |case| (case[0], index))
        });
        keyboard.others = other_cases.chain(keys).collect();
        keyboard.ascii = ('\0'..='\x7f').map(|key| keyboard.others.get(&key).copied()).collect();
        Ok(keyboard)
    }

    /// The index in `keys` of a key, in either letter case unless both are declared.
    #[inline]
    pub fn find(&self, key: char) -> Option<usize> {
        self.ascii.get(key as usize).copied().unwrap_or_else(|| self.others.get(&key).copied())
    }

    /// Whether a number is a count, as in `3r`. Elsewhere it could be a key or an argument.
    pub(super) fn reads_counts(&self) -> bool {
        self.keyless.is_empty() && !self.keys.iter().any(|(key, _)| key.is_ascii_digit())
    }

    #[cold]
    pub(super) fn unknown_key(&self, program: &Program, key: char) -> Misread {
        let keys = self.keys.iter().map(|(key, _)| format!("`{key}`"));
        let keyless = self.keyless.iter().map(|&id| format!("`{}`", pattern_of(program, id)));
        let help = match keys.chain(keyless).collect::<Vec<_>>() {
            moves if moves.is_empty() => "the program declares no `move`".into(),
            moves => format!("the moves are {}", moves.join(", ")),
        };
        let message = format!("no move has the key {}", cell_literal(CellType::Char, key as i64));
        (0..key.len_utf8(), Diagnostic::new(Code::Input, message).with_help(help))
    }

    /// Reads the move without keys that `text` starts with, if it starts with one.
    pub(super) fn read_keyless(
        &self,
        program: &Program,
        world: &mut World,
        text: &str,
    ) -> Result<Option<Written>, Misread> {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let starts_with_key = text.chars().next().is_some_and(|c| self.find(c).is_some());
        let named = self.keyless.iter().find_map(|&id| {
            let rest = text.strip_prefix(&*program[program[id].function].name)?;
            let is_bare = !rest.starts_with(is_in_word) && !starts_with_key;
            (rest.starts_with('(') || is_bare).then_some((id, rest))
        });
        let Some((id, rest)) = named else { return Ok(None) };
        let function = &program[program[id].function];
        let (words, used) = split_arguments(rest);
        let length = text.len() - rest.len() + used;
        let mut words = words.map(Vec::into_iter);
        let mut is_there = true;
        let args = words.as_mut().and_then(|words| {
            let args =
                function.parameter_types().map(|ty| read_argument(world, ty, words, &mut is_there));
            args.collect::<Option<Vec<_>>>().filter(|_| words.next().is_none())
        });
        let Some(args) = args else {
            let message = format!("cannot read the arguments of the move `{}`", function.name);
            let help = format!("it is written `{}`", pattern_of(program, id));
            return Err((0..length, Diagnostic::new(Code::Input, message).with_help(help)));
        };
        Ok(Some(Written { call: is_there.then(|| MoveCall { id, args: args.into() }), length }))
    }
}

impl Machine<'_> {
    /// Each declared key with its move, in the order declared, but Space last.
    pub fn keys(&self) -> impl Iterator<Item = (char, MoveCall)> {
        let Keyboard { keys, space, .. } = &*self.keyboard;
        keys.iter().cloned().chain(space.clone().map(|call| (' ', call)))
    }

    /// The one move that [`Machine::spell`] has written as `text`, if this program has it.
    pub fn read_move(&mut self, text: &str) -> Option<MoveCall> {
        let keyboard = &self.keyboard;
        match text.parse() {
            Ok(key) => keyboard.find(key).map(|index| keyboard.keys[index].1.clone()),
            Err(_) => keyboard.read_keyless(self.program, &mut self.state.world, text).ok()??.call,
        }
    }

    /// Appends a move to `moves` as `play` reads it, with a space where one is needed. Call it before
    /// the move is made, since a piece is written as its `pos`.
    pub fn spell(&self, call: &MoveCall, moves: &mut String) {
        let key = self.keyboard.keys.iter().find(|(_, keyed)| keyed == call).map(|(key, _)| *key);
        if !moves.is_empty() && !self.keyboard.keyless.is_empty() {
            // Apart, no keys can be taken for a name.
            moves.push(' ');
        }
        if let Some(key) = key {
            return moves.push(key);
        }
        let (function, mut words) = (&self.program[self.program[call.id].function], vec![]);
        let args = call.args.iter().zip(function.parameter_types());
        args.for_each(|(arg, ty)| flatten(&self.state.world, arg, ty, &mut words));
        moves.push_str(&format!("{}({})", function.name, words.join(", ")));
    }
}

fn flatten(world: &World, arg: &Value, ty: &Type, words: &mut Vec<String>) {
    match ty {
        Type::Piece(kind) => {
            let (pieces, slot) = (world.pieces(*kind), Piece::from_int(arg.int()).slot);
            let pos = pieces.pos(slot);
            let before = |&other: &u32| pieces.order(other, slot).is_lt();
            let rank = match world.slots_at(*kind, pos).filter(before).count() {
                0 => String::new(),
                before => format!("#{}", before + 1),
            };
            words.extend([pos.x.to_string(), format!("{}{rank}", pos.y)]);
        }
        Type::List(item) if item.holds_piece() => {
            let mut inner = vec![];
            arg.items().for_each(|each| flatten(world, &each, item, &mut inner));
            words.push(format!("[{}]", inner.join(", ")));
        }
        Type::Tuple(fields) if ty.is_point() || ty.holds_piece() => {
            (0..fields.len()).for_each(|i| flatten(world, &arg.field(i), &fields[i].ty, words));
        }
        _ => words.push(literal(arg, ty).unwrap_or_default()),
    }
}

fn read_argument(
    world: &mut World,
    ty: &Type,
    words: &mut std::vec::IntoIter<&str>,
    is_there: &mut bool,
) -> Option<Value> {
    match ty {
        Type::Int => words.next()?.parse::<i64>().ok().map(Value::Int),
        Type::Piece(kind) => {
            let (x, y) = (words.next()?.parse().ok()?, words.next()?);
            let (y, rank) = y.split_once('#').unwrap_or((y, "1"));
            let (at, rank) = (Point::new(x, y.parse().ok()?), rank.parse::<usize>().ok()?);
            let piece = world.every(*kind, Some(at)).iter().nth(rank.checked_sub(1)?);
            *is_there &= piece.is_some();
            Some(piece.unwrap_or_default())
        }
        Type::List(item) if item.holds_piece() => {
            let inner = format!("({})", words.next()?.strip_prefix('[')?.strip_suffix(']')?);
            let (mut words, mut items) = (split_arguments(&inner).0?.into_iter(), vec![]);
            while words.len() > 0 {
                items.push(read_argument(world, item, &mut words, is_there)?);
            }
            Some(items.into_iter().collect::<List>().into())
        }
        Type::Tuple(fields) if ty.is_point() || ty.holds_piece() => {
            let fields =
                fields.iter().map(|field| read_argument(world, &field.ty, words, is_there));
            fields.collect::<Option<Vec<_>>>().map(Value::tuple)
        }
        _ => read_literal("", ty, words.next()?, FileId::default()).ok(),
    }
}

/// How a move without keys is written: `press(x, y)`.
fn pattern_of(program: &Program, id: MoveId) -> String {
    let function = &program[program[id].function];
    let parameters = function.locals[..function.parameters].iter().map(|local| match local.ty {
        ref ty if ty.is_point() || matches!(ty, Type::Piece(_)) => "x, y",
        _ => &local.name,
    });
    format!("{}({})", function.name, parameters.collect::<Vec<_>>().join(", "))
}

/// The arguments in the brackets that `text` may start with, and the bytes that those take. There
/// are none to give if the brackets do not close on their line.
fn split_arguments(text: &str) -> (Option<Vec<&str>>, usize) {
    if !text.starts_with('(') {
        return (Some(vec![]), 0);
    }
    let (mut words, mut start, mut depth, mut quote, mut escaped) = (vec![], 1, 0, None, false);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (_, '\n') => return (None, at),
            (Some(_), _) if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(closing), _) => quote = quote.filter(|_| c != closing),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') if depth > 1 => depth -= 1,
            (None, ',' | ')') if depth == 1 => {
                words.extend(
                    Some(text[start..at].trim()).filter(|word| c == ',' || !word.is_empty()),
                );
                start = at + 1;
                if c == ')' {
                    return (Some(words), start);
                }
            }
            _ => {}
        }
    }
    (None, text.len())
}
