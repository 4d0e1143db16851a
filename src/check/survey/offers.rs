//! The names that can stand at the cursor.

use super::notes::{Cursor, Wanted};
use super::{About, Role};
use crate::builtins::{self, Body, Builtin, Scheme};
use crate::check::annotations::TYPES;
use crate::check::checker::Checker;
use crate::check::constants::{CONSTANTS, Constant, Value};
use crate::check::layers::{DeclarationId, Layer};
use crate::check::marks::MARKS;
use crate::check::schemes::{Fit, Fitting};
use crate::check::ty::{Trial, Ty};
use crate::check::typed::Typed;
use crate::ir::Intrinsic;
use crate::source::Span;
use crate::syntax::tree::{DeclarationKind as Declaration, Key};

impl Checker<'_> {
    /// The nearest first. A built-in is there once for each overload.
    pub(super) fn offers(&self, cursor: &Cursor<'_>) -> Vec<About> {
        let layer = cursor.layer;
        let is_kind = |id| self.kinds.contains_key(&id);
        match &cursor.wanted {
            Wanted::Value => [self.values_in_scope(cursor), self.callable(layer, None)].concat(),
            Wanted::Element => self.values_in_scope(cursor),
            Wanted::Member(owner) if owner.is_open() => vec![],
            Wanted::Member(owner) => {
                [self.fields(owner), self.callable(layer, Some(owner))].concat()
            }
            Wanted::Inherited => self.inherited_names(layer),
            Wanted::Kind => self.visible(layer, is_kind),
            Wanted::Type => {
                let types =
                    TYPES.map(|(name, example)| About::built_in(name, Role::Type, example, ""));
                [types.into(), self.visible(layer, is_kind)].concat()
            }
            Wanted::Setting => self.visible(layer, |id| self.can_be_set(id)),
            Wanted::StatedField(kind) => {
                self.fields(&Ty::Piece(*kind)).into_iter().filter(|it| !it.is_built_in).collect()
            }
            Wanted::Mark => {
                MARKS.map(|(name, _)| About::built_in(name, Role::Field, name, "")).into()
            }
        }
    }

    fn visible(&self, layer: Layer, is_wanted: impl Fn(DeclarationId) -> bool) -> Vec<About> {
        let all = self.layers.keys_visible(layer).filter_map(|key| self.layers.latest(key));
        all.filter(|&id| is_wanted(id)).map(|id| self.about_declaration(id)).collect()
    }

    fn values_in_scope(&self, cursor: &Cursor<'_>) -> Vec<About> {
        let is_value = |id| match self.layers[id].key {
            Key::Value(name) => !name.starts_with('(') && !self.layers.is_dropped_input(id),
            key => matches!(key, Key::Keyword("board" | "score")),
        };
        let is_anywhere =
            |it: &&Constant| !matches!(it.value, Value::OfMatch | Value::Board | Value::Score);
        let locals = cursor.locals.iter().map(|local| self.about_local(local));
        let constants = CONSTANTS.iter().filter(is_anywhere).map(About::of_constant);
        let base = (cursor.layer > 0).then(|| About::built_in("base", Role::Keyword, "base", ""));
        locals.chain(self.visible(cursor.layer, is_value)).chain(constants).chain(base).collect()
    }

    fn fields(&self, owner: &Ty) -> Vec<About> {
        self.field_names(owner).iter().map(|name| self.about_field(owner, name)).collect()
    }

    /// All that can be called, or those whose first parameter takes a `receiver`.
    fn callable(&self, layer: Layer, receiver: Option<&Ty>) -> Vec<About> {
        let can_be_called = |id| match self.layers[id].tree.kind {
            Declaration::Function(_) => true,
            Declaration::Rule(_) | Declaration::Move(_) => receiver.is_none(),
            _ => false,
        };
        let takes_it = |id, receiver| {
            let first = self.signatures.get(&id).and_then(|it| it.parameters.first());
            let mut trial = Trial::default();
            let fits = first.is_some_and(|(_, ty)| trial.unify(ty, receiver));
            trial.undo();
            fits
        };
        let mut all = self
            .visible(layer, |id| can_be_called(id) && receiver.is_none_or(|it| takes_it(id, it)));
        let is_hidden =
            |name| self.layers.visible(Key::Function(name), layer).is_some_and(can_be_called);
        let builtins = builtins::all().map(|(_, builtin)| builtin).filter(|builtin| {
            !is_hidden(builtin.name) && receiver.is_none_or(|it| takes_first(builtin, it))
        });
        all.extend(builtins.map(About::of_builtin));
        all
    }

    fn inherited_names(&self, layer: Layer) -> Vec<About> {
        let can_be_named = |key: &Key<'_>| match *key {
            Key::Keyword(word) => {
                matches!(word, "board" | "score" | "win" | "lose" | "estimate" | "start" | "main")
            }
            key => !key.name().starts_with('('),
        };
        let keys = self.layers.keys_visible(layer).filter(can_be_named);
        let inherited = keys.filter_map(|key| self.layers.below(key, layer));
        inherited.map(|id| self.about_declaration(id)).collect()
    }
}

fn takes_first(builtin: &Builtin, ty: &Ty) -> bool {
    let ty = match (builtin.parameters.first().map(|first| first.scheme), ty) {
        (None, _) => return false,
        _ if matches!(builtin.body, Body::Intrinsic(Intrinsic::Put)) => return false,
        (Some(Scheme::Walked(_)), Ty::Grid(_)) => Ty::list(Ty::point()),
        _ => ty.clone(),
    };
    let fitting = Fitting::of(builtin, &[Typed { ty, ..Typed::unsure(Span::default()) }], None);
    let orders_pieces = fitting.orders_pieces();
    !matches!(fitting.withdrawn(), Fit::Fails(_)) && !orders_pieces
}
