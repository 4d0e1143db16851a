//! Declarations that are called: functions, rules and moves, and `score`, `main` and their like.

use super::checker::{Checker, Signature, Subject};
use super::layers::{DeclarationId, Layer};
use super::scope::{Origin, Variable};
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::type_error;
use crate::ir::{Effects, Function, FunctionId, Local, Move, Role};
use crate::source::Span;
use crate::syntax::tree::{self, DeclarationKind as Declaration, Name};

impl<'a> Checker<'a> {
    /// The function of a declaration. From now on it is reached, so its body will be checked.
    pub fn function(&mut self, id: DeclarationId) -> FunctionId {
        if let Some(&function) = self.functions.get(&id) {
            return function;
        }
        let declared = self.layers[id];
        let function = self.reserve(declared.name(), declared.span());
        self.program.functions[function.0].doc = declared.tree.doc.clone();
        self.functions.insert(id, function);
        self.waiting.push_back(id);
        function
    }

    /// A function that can be called before [`Self::define`] gives it a body.
    pub fn reserve(&mut self, name: &str, span: Span) -> FunctionId {
        let body = Typed::unsure(span).lower();
        self.program.functions.push(Function {
            name: name.into(),
            doc: String::new(),
            span,
            role: Role::Body,
            is_memo: false,
            parameters: 0,
            locals: vec![],
            result: body.ty.clone(),
            body,
            effects: Effects::default(),
        });
        FunctionId(self.program.functions.len() - 1)
    }

    /// Gives `function` the body that `check` makes, and that body's type as its result.
    pub fn define(
        &mut self,
        function: FunctionId,
        layer: Layer,
        parameters: &[(&'a Name, Ty)],
        check: impl FnOnce(&mut Self) -> Typed,
    ) -> Ty {
        self.apart(layer, |this| {
            for (name, ty) in parameters {
                this.scope.declare(name, ty.clone(), Origin::Parameter);
            }
            let body = check(this);
            let ty = body.ty.clone();
            let lower = |each: &Variable<'_>| Local {
                name: each.name.into(),
                ty: each.ty.lower(),
                mutable: each.origin == Origin::Var,
            };
            let function = &mut this.program.functions[function.0];
            if this.scope.owner.is_none() && (ty.has_gap() || ty.is_unsure()) {
                this.unknowns.inferred.borrow_mut().push(function.name.clone());
            }
            function.parameters = parameters.len();
            function.locals = this.scope.locals.iter().map(lower).collect();
            function.body = body.lower();
            function.result = function.body.ty.clone();
            ty
        })
    }

    /// A function with no parameters, for an expression that a declaration holds.
    pub fn code(
        &mut self,
        name: &str,
        span: Span,
        layer: Layer,
        check: impl FnOnce(&mut Self) -> Typed,
    ) -> FunctionId {
        let function = self.reserve(name, span);
        self.define(function, layer, &[], check);
        function
    }

    /// For a call at `span`. None for a move that is called from its own lists.
    pub fn signature(&mut self, id: DeclarationId, span: Span) -> Option<Signature<'a>> {
        let declared = self.layers[id];
        if let Declaration::Move(_) = declared.tree.kind {
            self.type_of(Subject::Declaration(id), span);
        } else if !self.signatures.contains_key(&id) {
            let signature =
                self.apart(declared.layer, |this| this.written_signature(&declared.tree.kind));
            self.signatures.insert(id, signature);
        }
        self.signatures.get(&id).cloned()
    }

    fn written_signature(&mut self, declaration: &'a Declaration) -> Signature<'a> {
        let (parameters, result): (&[tree::Parameter], _) = match declaration {
            Declaration::Function(tree::Function { parameters, result, .. }) => {
                (parameters, result.as_ref().map_or(Ty::Unit, |result| self.annotation(result)))
            }
            Declaration::Rule(rule) => (&rule.parameters, Ty::Bool),
            Declaration::Win(_) | Declaration::Lose(_) => (&[], Ty::Bool),
            Declaration::Score(_) | Declaration::Estimate(_) => (&[], Ty::Int),
            _ => (&[], Ty::Unit),
        };
        self.distinct(parameters.iter().map(|each| &each.name), "parameters");
        let parameters =
            parameters.iter().map(|each| (&each.name, self.annotation(&each.annotation)));
        Signature { parameters: parameters.collect(), result }
    }

    /// Checks a move's lists, which give its parameters their types. Gives the move's result.
    pub fn move_parameters(&mut self, id: DeclarationId, declared: &'a tree::Move) -> Ty {
        self.distinct(declared.parameters.iter().map(|each| &each.name), "parameters");
        let (mut parameters, mut choices) = (vec![], vec![]);
        for tree::MoveParameter { name, choices: list } in &declared.parameters {
            let function = self.reserve(&declared.name.text, name.span);
            let mut item = Ty::Unsure;
            self.define(function, self.scope.layer, &parameters, |this| {
                let list = this.walked(list);
                item = this.item_of(&list, "a move's parameter");
                list
            });
            parameters.push((name, item));
            choices.push(function);
        }
        let function = self.function(id);
        self.program.functions[function.0].role = Role::Move { choices };
        self.signatures.insert(id, Signature { parameters: parameters.into(), result: Ty::Bool });
        Ty::Bool
    }

    /// Lists a move among those that a player may make.
    pub fn offer_move(&mut self, id: DeclarationId, declared: &'a tree::Move) {
        let Some(signature) = self.signature(id, declared.name.span) else { return };
        let cost = declared.cost.as_ref().map(|cost| {
            let function = self.reserve("cost", cost.span);
            self.define(function, self.layers[id].layer, &signature.parameters, |this| {
                this.initial_value(cost, Some(&Ty::Int), "a move's cost")
            });
            function
        });
        let keys = declared.keys.as_ref().map(|keys| (keys.value.chars().collect(), keys.span));
        let function = self.function(id);
        self.program.moves.push(Move { function, keys, cost });
    }

    pub fn function_body(&mut self, id: DeclarationId) {
        let (declared, function) = (self.layers[id], self.functions[&id]);
        let Some(Signature { parameters, result }) = self.signature(id, declared.span()) else {
            return;
        };
        self.define(function, declared.layer, &parameters, |this| {
            this.scope.owner = Some(id);
            this.body_of(id, &result)
        });
        if let Declaration::Function(tree::Function { is_memo: true, .. }) = declared.tree.kind {
            for (name, ty) in parameters.iter().filter(|(_, ty)| ty.holds_piece()) {
                let error =
                    type_error("a `memo fn` cannot take a piece").label(name.span, self.a(ty));
                self.report(error.with_help("a piece may change between calls: pass its `pos`"));
            }
        }
        let function = &mut self.program.functions[function.0];
        function.result = result.lower();
        match declared.tree.kind {
            Declaration::Function(tree::Function { is_memo, .. }) => {
                (function.role, function.is_memo) = (Role::Fn, is_memo)
            }
            Declaration::Rule(_) => function.role = Role::Rule,
            _ => {}
        }
    }

    fn body_of(&mut self, id: DeclarationId, result: &Ty) -> Typed {
        let declared = self.layers[id];
        self.scope.flow.result = Some(result.clone());
        match &declared.tree.kind {
            Declaration::Rule(rule) => self.rule(id, rule),
            Declaration::Score(_) => self.score(id),
            Declaration::Win(value) | Declaration::Lose(value) | Declaration::Estimate(value) => {
                let role = if let Ty::Bool = result { "a condition" } else { "an estimate" };
                self.expect(value, result, role)
            }
            Declaration::Function(tree::Function { body, result: Some(_), .. }) => {
                let role = format!("the result of `{}`", declared.name());
                self.block(body, Want::Type(result, &role))
            }
            Declaration::Function(tree::Function { body, .. })
            | Declaration::Move(tree::Move { body, .. })
            | Declaration::Start(body)
            | Declaration::Main(body) => {
                self.scope.flow.result = Some(Ty::Unit);
                self.block(body, Want::Nothing)
            }
            _ => unreachable!("no other declaration is called"),
        }
    }
}
