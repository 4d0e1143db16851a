//! What a name means as a value: a local, a declaration, a kind, a constant, or `base.NAME`.

use super::checker::Checker;
use super::constants::{self, CONSTANTS, Value};
use super::layers::DeclarationId;
use super::scope::Meaning;
use super::survey::{Note, Wanted};
use super::ty::Ty;
use super::typed::Typed;
use super::wording::name_error;
use super::{MOST_EXPLAINED, habits};
use crate::builtins;
use crate::ir::{ExprKind, KindId, LocalId, VOID};
use crate::source::{Diagnostic, Span, closest, did_you_mean};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Key, Name};

impl<'a> Checker<'a> {
    /// The declaration that the code being checked means by `key`, which is hereby used.
    pub fn declared(&mut self, key: Key<'_>) -> Option<DeclarationId> {
        let id = self.layers.visible(key, self.scope.layer)?;
        if self.scope.owner != Some(id) {
            self.used.insert(id);
        }
        Some(id)
    }

    /// Whether the program gives `name` a value of its own.
    pub fn is_declared(&self, name: &str) -> bool {
        self.scope.meaning(name).is_some()
            || self.layers.visible(Key::Value(name), self.scope.layer).is_some()
    }

    /// The name that `expr` is, unless the program gives it a meaning of its own.
    pub fn undeclared(&self, expr: &'a tree::Expr) -> Option<&'a str> {
        let tree::ExprKind::Name(name) = &expr.kind else { return None };
        (!self.is_declared(name)).then_some(name)
    }

    pub fn is_void(&self, expr: &'a tree::Expr) -> bool {
        matches!(self.undeclared(expr).and_then(constants::named), Some(Value::Void))
    }

    pub fn name(&mut self, name: &'a str, span: Span) -> Typed {
        self.note_cursor(name, || Wanted::Value);
        match self.scope.meaning(name) {
            Some(Meaning::Local(local)) => {
                self.note_local(span, local);
                return self.local(local, span);
            }
            Some(Meaning::SeveralPieces(pattern)) => {
                let error = name_error(format!("this pattern matches more than one `{name}`"));
                let help =
                    format!("give each a name, as in `[a: {name}, b: {name}]` or `row: {name}+`");
                let error = error.label(span, "which one?").at(pattern).with_help(help);
                return self.refuse_once(name, span, error);
            }
            None => {}
        }
        if let Some(id) = self.declared(Key::Value(name)) {
            return self.declared_value(id, span);
        }
        match constants::named(name) {
            Some(constant) => self.constant(constant, name, span),
            None => self.no_such_value(name, span),
        }
    }

    pub fn local(&self, local: LocalId, span: Span) -> Typed {
        Typed::new(ExprKind::Local(local), self.scope.locals[local.0].ty.clone(), span)
    }

    fn declared_value(&mut self, id: DeclarationId, span: Span) -> Typed {
        let declared = self.layers[id];
        self.scope.uses.push((id, span));
        self.note(span, || Note::Declared(id));
        if let Declaration::Piece(_) = declared.tree.kind {
            // A kind that is declared again is still the one kind.
            let kind = self.layers.latest(declared.key).and_then(|id| self.kinds.get(&id));
            return match kind {
                Some(&kind) => Typed::new(ExprKind::OnlyPiece(kind), Ty::Piece(kind), span),
                None => self.no_such_value(declared.name(), span),
            };
        }
        if !self.layers.is_dropped_input(id) {
            return self.read_global(id, span);
        }
        let (name, code) = (declared.name(), self.quote(declared.tree.span, "this input"));
        let message =
            format!("the input `{name}` is gone: a variant's inputs replace all those of its base");
        let help = format!("declare `{code}` in the variant too, or `let {name} = …`");
        let error = name_error(message).label(span, "still needed here").with_help(help);
        self.refuse_once(name, span, error)
    }

    fn constant(&mut self, constant: Value, name: &'a str, span: Span) -> Typed {
        self.note(span, || Note::Constant(name));
        match constant {
            Value::Direction(eighths) => constants::direction(eighths, span),
            Value::Directions(first, step) => constants::directions(first, step, span),
            Value::Hexagonal => constants::hexagonal(span),
            Value::Turn(quarters) => Typed::scalar(quarters, Ty::Int, span),
            Value::Void => Typed::scalar(VOID, Ty::Char, span),
            Value::Condition(intrinsic) => {
                Typed::new(ExprKind::Intrinsic(intrinsic, vec![]), Ty::Bool, span)
            }
            Value::Board => match self.board_type("this", span) {
                Ty::Unsure => Typed::unsure(span),
                ty => Typed::new(ExprKind::Board, ty, span),
            },
            Value::Score => match self.layers.latest(Key::Keyword("score")) {
                Some(id) => self.call_declared(id, vec![], span, span),
                None => {
                    let help = "declare it, as in `score { '*' -> 1 }`, or keep count in a \
                        `var score = 0`";
                    let error = name_error("this program declares no `score`").with_help(help);
                    self.refuse_once(name, span, error)
                }
            },
            Value::OfMatch => {
                let error = name_error(format!("`{name}` means nothing outside a match"));
                let help = "an arm's guard and effect know it; a `fn` can take it as a parameter";
                self.refuse(span, error.with_help(help))
            }
        }
    }

    /// The declaration that `base.NAME` means, among the first of `keys` that has one.
    pub fn inherited(&self, keys: [Key<'_>; 2]) -> Option<DeclarationId> {
        keys.into_iter().find_map(|key| self.layers.below(key, self.scope.layer))
    }

    pub fn not_inherited(&mut self, name: &Name, span: Span) -> Typed {
        self.note_cursor(&name.text, || Wanted::Inherited);
        let Some(below) = self.scope.layer.checked_sub(1) else {
            return self.refuse(span, no_base(span));
        };
        let names = self.layers.keys_visible(below).map(Key::name);
        let help = self.may_suggest().then(|| closest(&name.text, names)).flatten();
        let message = format!("the base program has no `{}` to use in this way", name.text);
        self.refuse(span, name_error(message).at(name.span).with_any_help(help.map(did_you_mean)))
    }

    pub fn base_value(&mut self, name: &'a Name, span: Span) -> Typed {
        let keyword = match name.text.as_str() {
            "won" => "win",
            "lost" => "lose",
            word @ ("board" | "score" | "win" | "lose" | "estimate" | "start" | "main") => word,
            _ => "",
        };
        match self.inherited([Key::Value(&name.text), Key::Keyword(keyword)]) {
            Some(id) if matches!(self.layers[id].key, Key::Value(_) | Key::Keyword("board")) => {
                self.declared_value(id, span)
            }
            Some(id) => {
                if matches!(name.text.as_str(), "won" | "lost") {
                    self.note(name.span, || Note::Constant(&name.text));
                }
                self.call_declared(id, vec![], name.span, span)
            }
            None if matches!(keyword, "win" | "lose") && self.scope.layer > 0 => {
                Typed::scalar(0, Ty::Bool, span)
            }
            None => match constants::named(&name.text).filter(|_| self.is_declared(&name.text)) {
                Some(hidden) => self.constant(hidden, &name.text, span),
                None => self.not_inherited(name, span),
            },
        }
    }

    /// The kind of this name, whatever local has the same.
    pub fn kind_named(&mut self, name: &str, span: Span) -> Option<KindId> {
        let id = self.layers.visible(Key::Value(name), self.scope.layer)?;
        let kind = *self.kinds.get(&id)?;
        self.used.insert(id);
        self.note(span, || Note::Declared(id));
        Some(kind)
    }

    /// The kind that `expr` is the name of.
    pub fn kind_written(&mut self, expr: &tree::Expr) -> Option<KindId> {
        if let tree::ExprKind::Name(name) = &expr.kind {
            self.kind_named(name, expr.span)
        } else {
            None
        }
    }

    /// As [`Self::kind_named`], where nothing but a kind may stand.
    pub fn kind(&mut self, name: &'a Name) -> Option<KindId> {
        self.note_cursor(&name.text, || Wanted::Kind);
        let kind = self.kind_named(&name.text, name.span);
        if kind.is_none() {
            let kinds = self.pieces.iter().take(MOST_EXPLAINED);
            let kinds = kinds.map(|(_, piece)| piece.name.text.as_str()).collect();
            let help = self.suggest(&name.text, kinds, Key::Value);
            let help = help.unwrap_or_else(|| format!("declare it with `piece {}`", name.text));
            let error = name_error(format!("no kind of piece is named `{}`", name.text));
            self.report_once(&name.text, error.label(name.span, "not a kind").with_help(help));
        }
        kind
    }

    fn no_such_value(&mut self, name: &'a str, span: Span) -> Typed {
        if name == "base" {
            let help =
                "write `base.NAME` for a value and `base.NAME()` for a call, as in `base.start()`";
            let error = name_error("`base` alone means nothing here").with_help(help);
            return self.refuse(span, if self.scope.layer == 0 { no_base(span) } else { error });
        }
        let help = self.value_help(name).unwrap_or_else(|| match self.scope.in_element {
            true => format!(
                "declare a kind with `piece {name}`, or name cells as in `let {name} = '#'`"
            ),
            false => format!("declare it with `let {name} = …`, or write `\"{name}\"` for a text"),
        });
        let error = name_error(format!("no value is named `{name}`"));
        self.refuse_once(name, span, error.label(span, "not declared").with_help(help))
    }

    fn value_help(&mut self, name: &'a str) -> Option<String> {
        if let Some(id) = self.declared(Key::Function(name)) {
            let keyword = self.layers[id].keyword();
            return Some(format!("to call the {keyword} of that name, write `{name}()`"));
        }
        if let Some(help) = habits::value(name) {
            return Some(help.into());
        }
        if self.scope.unmatched.iter().any(|given| given.text == name) {
            return Some(format!(
                "the pattern's own `{name}` is known only once it has matched: use it in a guard, \
                 as in `[a: _, b: _] if a == b`"
            ));
        }
        let is_function = builtins::named(name).next().is_some();
        let call = format!("`{name}` is a function: call it, as in `{name}(…)`");
        self.near_value(name).or(is_function.then_some(call))
    }

    /// Help for a name that is near one in scope, or that was in scope earlier.
    pub fn near_value(&mut self, name: &str) -> Option<String> {
        if !self.may_suggest() {
            return None;
        }
        if self.scope.locals.iter().any(|local| local.name == name) {
            return Some(format!(
                "the `{name}` above lasts only to the end of its block: declare it before the block"
            ));
        }
        let declared =
            self.layers.keys_visible(self.scope.layer).filter(|key| matches!(key, Key::Value(_)));
        let constants = CONSTANTS.iter().map(|constant| constant.name);
        let names = self.scope.names().chain(declared.map(Key::name)).chain(constants).collect();
        self.suggest(name, names, Key::Value)
    }

    pub fn may_suggest(&self) -> bool {
        self.faults.len() < MOST_EXPLAINED
    }

    /// "did you mean …?". What was meant counts as used, so no warning follows from the slip.
    pub fn suggest(
        &mut self,
        name: &str,
        names: Vec<&'a str>,
        key: fn(&'a str) -> Key<'a>,
    ) -> Option<String> {
        let meant = closest(name, names)?;
        self.declared(key(meant));
        Some(did_you_mean(meant))
    }

    /// Reports each of `names` that repeats an earlier one. They name things such as "parameters".
    pub fn distinct(&mut self, names: impl IntoIterator<Item = &'a Name>, things: &str) {
        let mut seen = foldhash::HashMap::default();
        for name in names.into_iter().filter(|name| name.text != "_") {
            if let Some(first) = seen.insert(&name.text, name.span) {
                let error = name_error(format!("two {things} are named `{}`", name.text));
                let error = error.label(name.span, "named again").label(first, "first named here");
                self.report(error.with_help("rename one"));
            }
        }
    }
}

pub(super) fn no_base(span: Span) -> Diagnostic {
    name_error("there is no `base`: this program extends no other")
        .at(span)
        .with_help("begin a variant with `extends \"NAME\"`")
}
