//! Calls: which function a name means, and the arguments of those that the program declares.

use super::checker::Checker;
use super::layers::DeclarationId;
use super::survey::{Note, Wanted};
use super::ty::Ty;
use super::typed::{Typed, lower_all};
use super::wording::{name_error, type_error};
use super::{constants, habits};
use crate::builtins;
use crate::ir::ExprKind;
use crate::source::{Diagnostic, Span, plural};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Key, Name};

impl<'a> Checker<'a> {
    fn call_base(&mut self, name: &'a Name, arguments: &'a [tree::Expr], span: Span) -> Typed {
        let keyword =
            if matches!(name.text.as_str(), "start" | "main") { name.text.as_str() } else { "" };
        if let Some(id) = self.inherited([Key::Function(&name.text), Key::Keyword(keyword)]) {
            return self.call_declared(id, arguments.iter().collect(), name.span, span);
        }
        let arguments = self.arguments_of(name, arguments.iter().collect());
        let is_declared =
            self.layers.visible(Key::Function(&name.text), self.scope.layer).is_some();
        if is_declared && builtins::named(&name.text).next().is_some() {
            return self.call_builtin(name, arguments, false, span);
        }
        self.not_inherited(name, span)
    }

    pub fn call(
        &mut self,
        name: &'a Name,
        receiver: Option<&'a tree::Expr>,
        arguments: &'a [tree::Expr],
        span: Span,
    ) -> Typed {
        if receiver.is_some_and(|receiver| self.undeclared(receiver) == Some("base")) {
            return self.call_base(name, arguments, span);
        }
        let key = Key::Function(&name.text);
        let arguments: Vec<_> = receiver.into_iter().chain(arguments).collect();
        let can_be_called = |&id: &DeclarationId| {
            receiver.is_none() || matches!(self.layers[id].tree.kind, Declaration::Function(_))
        };
        if let Some(id) = self.layers.visible(key, self.scope.layer).filter(can_be_called) {
            self.declared(key);
            return self.call_declared(id, arguments, name.span, span);
        }
        if let Some(help) = habits::higher_order(&name.text)
            && let Some(at) = arguments.iter().position(|each| self.names_function(each))
        {
            let mut others = arguments;
            let function = others.remove(at);
            self.values(others);
            let error = type_error("a function is not a value, so it cannot be an argument");
            return self.refuse(span, error.at(function.span).with_help(help));
        }
        let arguments = self.arguments_of(name, arguments);
        self.note_cursor(&name.text, || match receiver {
            Some(_) => Wanted::Member(arguments[0].ty.clone()),
            None => Wanted::Value,
        });
        // In `math.gcd(a, b)`, the one mistake is `math`.
        if receiver.is_some() && arguments[0].ty.is_unsure() {
            return Typed::unsure(span);
        }
        // `put` is a move, and no move follows a `.`.
        let is_move = receiver.is_some() && name.text == "put";
        if let Some((_, first)) = builtins::named(&name.text).next().filter(|_| !is_move) {
            self.note(name.span, || Note::Builtin(first));
            return self.call_builtin(name, arguments, receiver.is_some(), span);
        }
        let error = self.no_such_function(name, receiver.and(arguments.first()));
        self.refuse_once(&name.text, span, error)
    }

    /// Whether `expr` is the bare name of a function, which then counts as used.
    fn names_function(&mut self, expr: &'a tree::Expr) -> bool {
        let name = self.undeclared(expr).filter(|name| constants::named(name).is_none());
        name.is_some_and(|name| {
            self.declared(Key::Function(name)).is_some() || builtins::named(name).next().is_some()
        })
    }

    pub fn call_declared(
        &mut self,
        id: DeclarationId,
        arguments: Vec<&'a tree::Expr>,
        name_span: Span,
        span: Span,
    ) -> Typed {
        let (function, declared) = (self.function(id), self.layers[id]);
        let name = declared.name();
        self.scope.uses.push((id, span));
        self.note(name_span, || Note::Declared(id));
        let is_sure = self.mended(id).is_none_or(|mended| mended.has_whole_heading);
        let Some(signature) = self.signature(id, name_span).filter(|_| is_sure) else {
            self.values(arguments);
            return Typed::unsure(span);
        };
        if arguments.len() != signature.parameters.len() {
            let (takes, given) = (plural(signature.parameters.len(), "argument"), arguments.len());
            self.values(arguments);
            let parameter = |(name, ty): &(&Name, Ty)| {
                format!("{}: {}", name.text, ty.name(&self.program.kinds))
            };
            let parameters: Vec<_> = signature.parameters.iter().map(parameter).collect();
            let mut help = format!("it is `{name}({})`", parameters.join(", "));
            if builtins::named(name).next().is_some() {
                help += &format!(", and hides the built-in `{name}`");
            }
            let error = type_error(format!("`{name}` takes {takes}, but is given {given}"));
            let error = error.at(span).label(declared.span(), "declared here");
            return self.refuse(span, error.with_help(help));
        }
        let arguments =
            arguments.into_iter().zip(&*signature.parameters).map(|(argument, (parameter, ty))| {
                self.expect(argument, ty, &format!("the `{}` of `{name}`", parameter.text))
            });
        Typed::new(ExprKind::Call(function, lower_all(arguments)), signature.result, span)
    }

    fn no_such_function(&mut self, name: &'a Name, receiver: Option<&Typed>) -> Diagnostic {
        let text = name.text.as_str();
        if let Some(id) = self.declared(Key::Function(text)) {
            let message =
                format!("`{text}` is a {}, so it cannot follow a `.`", self.layers[id].keyword());
            let help = format!("call it by itself, as in `{text}()`");
            return name_error(message).at(name.span).with_help(help);
        }
        let message = match receiver {
            Some(receiver) if !receiver.ty.is_open() => {
                format!("{} has no method `{text}`", self.a(&receiver.ty))
            }
            _ => format!("no rule or function is named `{text}`"),
        };
        let help = self.function_help(text, name.span, receiver).unwrap_or_else(|| {
            format!("declare it with `fn {text}(…)`, or see `grid doc` for the built-ins")
        });
        name_error(message).label(name.span, "not declared").with_help(help)
    }

    fn function_help(
        &mut self,
        name: &'a str,
        span: Span,
        receiver: Option<&Typed>,
    ) -> Option<String> {
        let fields = receiver.map(|receiver| self.field_names(&receiver.ty));
        if fields.into_iter().flatten().any(|field| field == name) {
            return Some(format!("`{name}` is a field: leave the brackets out"));
        }
        if receiver.is_none() {
            if self.kind_named(name, span).is_some() {
                return Some(format!("to make a piece, write `spawn {name} at (x, y)`"));
            }
            if self.is_declared(name) || constants::named(name).is_some() {
                self.declared(Key::Value(name));
                return Some(format!(
                    "`{name}` is a value: leave the `()` out; an index goes in `[ ]`"
                ));
            }
        }
        if let Some(help) = habits::function(name, receiver.map(|receiver| &receiver.ty)) {
            return Some(help.into());
        }
        if !self.may_suggest() {
            return None;
        }
        let visible = self.layers.keys_visible(self.scope.layer);
        let declared = visible.filter(|key| matches!(key, Key::Function(_)));
        let names = declared.map(Key::name).chain(builtins::all().map(|(_, builtin)| builtin.name));
        self.suggest(name, names.collect(), Key::Function)
    }
}
