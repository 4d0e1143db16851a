//! What a name means as a value: a local, a declaration, a kind, a constant, or `base.NAME`.

use super::checker::{Checker, Typed};
use super::constants::{self, CONSTANTS, Value};
use super::layers::{DeclarationId, Key};
use super::scope::Meaning;
use super::ty::Ty;
use super::{MOST_EXPLAINED, habits};
use crate::builtins;
use crate::ir::{ExprKind, KindId, LocalId, VOID};
use crate::source::{Code, Diagnostic, Span, closest};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Name};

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

    /// Whether `expr` is the word `word` of the language, which no declaration hides.
    pub fn is_word(&self, expr: &tree::Expr, word: &str) -> bool {
        matches!(&expr.kind, tree::ExprKind::Name(name) if name == word && !self.is_declared(name))
    }

    pub fn name(&mut self, name: &'a str, span: Span) -> Typed {
        match self.scope.meaning(name) {
            Some(Meaning::Local(local)) => return self.local(local, span),
            Some(Meaning::SeveralPieces(pattern)) => {
                let error = Diagnostic::new(
                    Code::Name,
                    format!("this pattern matches more than one `{name}`"),
                )
                .label(span, "which one?")
                .at(pattern)
                .with_help(format!(
                    "give each a name, as in `[a: {name}, b: {name}]` or `row: {name}+`"
                ));
                return if self.reported.insert(name) {
                    self.refuse(span, error)
                } else {
                    Typed::unsure(span)
                };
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
        let name = declared.name();
        let error = Diagnostic::new(
            Code::Name,
            format!("the input `{name}` is gone: a variant's inputs replace all those of its base"),
        )
        .label(span, "still needed here")
        .with_help(format!(
            "declare `{}` in the variant too, or `let {name} = …`",
            self.quote(declared.tree.span, "this input")
        ));
        self.report_once(name, error);
        Typed::unsure(span)
    }

    fn constant(&mut self, constant: Value, name: &'a str, span: Span) -> Typed {
        match constant {
            Value::Direction(eighths) => constants::direction(eighths, span),
            Value::Directions(first, step) => constants::directions(first, step, span),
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
                    let error =
                        Diagnostic::new(Code::Name, "this program declares no `score`").at(span);
                    let help = "declare it, as in `score { '*' -> 1 }`, or keep count in a \
                        `var score = 0`";
                    self.report_once(name, error.with_help(help));
                    Typed::unsure(span)
                }
            },
            Value::OfMatch => {
                let error =
                    Diagnostic::new(Code::Name, format!("`{name}` means nothing outside a match"));
                let help = "an arm's guard and effect know it; a `fn` can take it as a parameter";
                self.refuse(span, error.with_help(help))
            }
        }
    }

    /// The declaration that `base.NAME` means, among the first of `keys` that has one.
    pub fn inherited(
        &mut self,
        keys: &[Key<'_>],
        name: &'a Name,
        span: Span,
    ) -> Option<DeclarationId> {
        let layer = self.scope.layer;
        let found = keys.iter().find_map(|&key| self.layers.below(key, layer));
        if found.is_none() {
            let error = if layer == 0 {
                no_base(span)
            } else {
                let names = self.layers.keys_visible(layer - 1).map(Key::name);
                let help = self.may_suggest().then(|| closest(&name.text, names)).flatten();
                let message = format!("the base program has no `{}` to use in this way", name.text);
                Diagnostic::new(Code::Name, message)
                    .at(name.span)
                    .with_any_help(help.map(habits::meant))
            };
            self.report(error);
        }
        found
    }

    pub fn base_value(&mut self, name: &'a Name, span: Span) -> Typed {
        let keyword = match name.text.as_str() {
            "won" => "win",
            "lost" => "lose",
            word @ ("board" | "score" | "win" | "lose" | "estimate" | "start" | "main") => word,
            _ => "",
        };
        let keys = [Key::Value(&name.text), Key::Keyword(keyword)];
        let layer = self.scope.layer;
        if matches!(keyword, "win" | "lose")
            && layer > 0
            && keys.iter().all(|&key| self.layers.below(key, layer).is_none())
        {
            return Typed::scalar(0, Ty::Bool, span);
        }
        match self.inherited(&keys, name, span) {
            None => Typed::unsure(span),
            Some(id) if matches!(self.layers[id].key, Key::Value(_) | Key::Keyword("board")) => {
                self.declared_value(id, span)
            }
            Some(id) => self.call_declared(id, vec![], name.span, span),
        }
    }

    /// The kind of this name, whatever local has the same.
    pub fn kind_named(&mut self, name: &str) -> Option<KindId> {
        let id = self.layers.visible(Key::Value(name), self.scope.layer)?;
        let kind = *self.kinds.get(&id)?;
        self.used.insert(id);
        Some(kind)
    }

    /// The kind that `expr` is the name of.
    pub fn kind_written(&mut self, expr: &tree::Expr) -> Option<KindId> {
        if let tree::ExprKind::Name(name) = &expr.kind { self.kind_named(name) } else { None }
    }

    /// As [`Self::kind_named`], where nothing but a kind may stand.
    pub fn kind(&mut self, name: &'a Name) -> Option<KindId> {
        let kind = self.kind_named(&name.text);
        if kind.is_none() {
            let kinds: Vec<_> = self
                .pieces
                .iter()
                .take(MOST_EXPLAINED)
                .map(|(_, piece)| piece.name.text.as_str())
                .collect();
            let help = self.suggest(&name.text, kinds, Key::Value);
            let help = help.unwrap_or_else(|| format!("declare it with `piece {}`", name.text));
            let error =
                Diagnostic::new(Code::Name, format!("no kind of piece is named `{}`", name.text));
            self.report_once(&name.text, error.label(name.span, "not a kind").with_help(help));
        }
        kind
    }

    fn no_such_value(&mut self, name: &'a str, span: Span) -> Typed {
        if name == "base" {
            let help =
                "write `base.NAME` for a value and `base.NAME()` for a call, as in `base.start()`";
            let error =
                Diagnostic::new(Code::Name, "`base` alone means nothing here").with_help(help);
            return self.refuse(span, if self.scope.layer == 0 { no_base(span) } else { error });
        }
        let help = self.value_help(name).unwrap_or_else(|| match self.scope.in_element {
            true => format!(
                "declare a kind with `piece {name}`, or name cells as in `let {name} = '#'`"
            ),
            false => format!("declare it with `let {name} = …`, or write `\"{name}\"` for a text"),
        });
        let error = Diagnostic::new(Code::Name, format!("no value is named `{name}`"));
        self.report_once(name, error.label(span, "not declared").with_help(help));
        Typed::unsure(span)
    }

    fn value_help(&mut self, name: &'a str) -> Option<String> {
        if let Some(id) = self.declared(Key::Function(name)) {
            return Some(format!(
                "to call the {} of that name, write `{name}()`",
                self.layers[id].keyword()
            ));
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
        self.near_value(name).or_else(|| {
            builtins::named(name)
                .next()
                .map(|_| format!("`{name}` is a function: call it, as in `{name}(…)`"))
        })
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
        self.errors.len() < MOST_EXPLAINED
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
        Some(habits::meant(meant))
    }

    /// Reports only the first error about `name`: one change will put them all right.
    pub fn report_once(&mut self, name: &'a str, error: Diagnostic) {
        if !self.reported.contains(name) {
            self.report(error);
            self.reported.insert(name);
        }
    }
}

pub(super) fn no_base(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Name, "there is no `base`: this program extends no other")
        .at(span)
        .with_help("begin a variant with `extends \"NAME\"`")
}
