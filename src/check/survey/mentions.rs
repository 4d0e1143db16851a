//! Each place where a name stands, and what it means there.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::{About, Note, Role};
use crate::check::checker::Checker;
use crate::check::constants::CONSTANTS;
use crate::check::layers::DeclarationId;
use crate::check::scope::Origin;
use crate::check::ty::Ty;
use crate::source::Span;
use crate::syntax::recovery::Recovery;
use crate::syntax::tokens::{Kind, tokens};
use crate::syntax::tree::{DeclarationKind as Declaration, Key};

pub(crate) struct Mention {
    pub span: Span,
    /// The same for all mentions of one thing. The things are counted in the order that they appear.
    pub symbol: usize,
    pub declares: bool,
    /// Where it is declared. For a variant's declaration, that is the one which it replaces.
    pub definition: Option<Span>,
    pub about: Rc<About>,
}

/// A thing that has a name.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Symbol<'a> {
    /// A declaration and all that replace it.
    Declared(Key<'a>),
    /// By the kind's name and its own.
    PieceField(&'a str, &'a str),
    /// Tuples have no declaration, so those whose fields have the same names count as one.
    TupleField(Vec<Option<Arc<str>>>, &'a str),
    Local(Span),
    BuiltIn(Role, String),
    /// A line `base`.
    Lines(Span),
}

/// The mentions so far.
struct Collector<'c, 'a> {
    checker: &'c Checker<'a>,
    declarations: HashMap<DeclarationId, Rc<About>>,
    found: Vec<(Symbol<'a>, Mention)>,
}

impl<'a> Checker<'a> {
    pub(super) fn mentions(
        &self,
        notes: Vec<(Span, Note<'a>)>,
        recovery: &Recovery,
    ) -> Vec<Mention> {
        let about = |id| (id, Rc::new(self.about_declaration(id)));
        let declarations = self.layers.in_order().map(about).collect();
        let mut collector = Collector { checker: self, declarations, found: vec![] };
        self.layers.in_order().for_each(|id| collector.declaration(id));
        // Of two notes on one name, the later knows more, such as which overload is called.
        for (span, note) in notes.into_iter().rev() {
            collector.note(span, note);
        }

        let mut found = collector.found;
        for (_, mention) in &mut found {
            mention.span = recovery.home(mention.span);
            mention.definition = mention.definition.map(|span| recovery.home(span));
        }
        // What the mending has added takes up no room.
        found.retain(|(_, mention)| !mention.span.bytes().is_empty());
        found.sort_by_key(|(symbol, mention)| (mention.span, matches!(symbol, Symbol::Local(_))));
        found.dedup_by(|a, b| a.1.span == b.1.span && a.0 == b.0);

        let (mut numbers, mut first_declared) = (HashMap::default(), HashMap::default());
        for (symbol, mention) in &mut found {
            let next = numbers.len();
            mention.symbol = *numbers.entry(symbol.clone()).or_insert(next);
            if mention.declares {
                first_declared.entry(mention.symbol).or_insert(mention.span);
            }
        }
        let defined = |(_, mention): (_, Mention)| Mention {
            definition: mention.definition.or(first_declared.get(&mention.symbol).copied()),
            ..mention
        };
        found.into_iter().map(defined).collect()
    }
}

impl<'a> Collector<'_, 'a> {
    fn declaration(&mut self, id: DeclarationId) {
        let layers = self.checker.layers;
        let declared = layers[id];
        let replaced = layers.below(declared.key, declared.layer).unwrap_or(id);
        let (symbol, about) = (Symbol::Declared(declared.key), self.declarations[&id].clone());
        self.add(declared.span(), symbol, about, Some(layers[replaced].span()), true);
        let Declaration::Piece(piece) = &declared.tree.kind else { return };
        let owner = self.checker.kinds.get(&id).map_or(Ty::Unsure, |&kind| Ty::Piece(kind));
        for name in piece.fields.iter().map(|field| &field.name) {
            let about = self.checker.about_field(&owner, &name.text).into();
            let symbol = Symbol::PieceField(declared.name(), &name.text);
            self.add(name.span, symbol, about, Some(name.span), true);
        }
    }

    fn note(&mut self, span: Span, note: Note<'a>) {
        let layers = self.checker.layers;
        match note {
            Note::Declared(id) => {
                let (symbol, about) =
                    (Symbol::Declared(layers[id].key), self.declarations[&id].clone());
                self.add(span, symbol, about, Some(layers[id].span()), false);
            }
            Note::Inherited(id) => {
                let about = About::built_in("base", Role::Keyword, "base", "").into();
                self.add(span, Symbol::Lines(span), about, Some(layers[id].span()), false);
            }
            Note::Local(local)
                if local.origin == Origin::Match && matches!(local.name, "here" | "way") =>
            {
                self.note(span, Note::Constant(local.name));
            }
            Note::Local(local) => {
                let Some(home) = self.name_within(local.span, local.name) else { return };
                let about = self.checker.about_local(&local).into();
                self.add(span, Symbol::Local(home), about, Some(home), span == local.span);
            }
            Note::Field(owner, name) => self.field(span, &owner, name, false),
            Note::NewField(owner, name) => self.field(span, &owner, name, true),
            Note::Builtin(builtin) => self.built_in(span, About::of_builtin(builtin), None),
            Note::Constant(name) => {
                let keyword = match name {
                    "won" => "win",
                    "lost" => "lose",
                    name => name,
                };
                let declared = layers.latest(Key::Keyword(keyword));
                match (declared, CONSTANTS.iter().find(|constant| constant.name == name)) {
                    (Some(id), _) if keyword == name => self.note(span, Note::Declared(id)),
                    (_, Some(constant)) => {
                        let definition = declared.map(|id| layers[id].span());
                        self.built_in(span, About::of_constant(constant), definition);
                    }
                    (_, None) => {}
                }
            }
        }
    }

    fn field(&mut self, span: Span, owner: &Ty, name: &'a str, declares: bool) {
        let about = self.checker.about_field(owner, name);
        let (symbol, definition) = match owner {
            _ if about.is_built_in => return self.built_in(span, about, None),
            Ty::Piece(kind) => {
                let piece = self.checker.pieces[kind.0].1;
                let field = piece.fields.iter().find(|field| field.name.text == name);
                (Symbol::PieceField(&piece.name.text, name), field.map(|field| field.name.span))
            }
            Ty::Tuple(fields) => {
                (Symbol::TupleField(fields.iter().map(|it| it.name.clone()).collect(), name), None)
            }
            _ => return,
        };
        self.add(span, symbol, about.into(), definition, declares);
    }

    fn built_in(&mut self, span: Span, about: About, definition: Option<Span>) {
        let symbol = Symbol::BuiltIn(about.role, about.name.clone());
        self.add(span, symbol, about.into(), definition, false);
    }

    /// Adds nothing for a name that the checker or the parser has made up.
    fn add(
        &mut self,
        code: Span,
        symbol: Symbol<'a>,
        about: Rc<About>,
        definition: Option<Span>,
        declares: bool,
    ) {
        if let Some(span) = self.name_within(code, &about.name) {
            self.found.push((symbol, Mention { span, symbol: 0, declares, definition, about }));
        }
    }

    /// The `x` of `(x)`, `base.x` or `x: crate`.
    fn name_within(&self, code: Span, name: &str) -> Option<Span> {
        let text = self.checker.sources.text(code);
        if text == name && !name.starts_with('(') {
            return Some(code);
        }
        let word = tokens(text).find(|token| token.kind == Kind::Word && token.text == name)?;
        let start = code.start as usize + word.start;
        Some(Span::new(code.file, start..start + name.len()))
    }
}
