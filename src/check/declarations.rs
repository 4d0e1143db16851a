//! The program as a whole, and its values: constants, `var`s, the board and kinds of piece.

use super::checker::{Checker, Subject};
use super::layers::DeclarationId;
use super::setup;
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::{invalid, name_error, type_error};
use crate::ir::{
    CellType, ExprKind, FunctionId, Global, GlobalId, GlobalRole, Kind, KindId, PieceField, Setup,
    Type,
};
use crate::source::{Span, with_room};
use crate::syntax::tree::{self, DeclarationKind as Declaration, InputShape, Key};

impl<'a> Checker<'a> {
    /// Checks all that the program reaches.
    pub fn whole_program(mut self, entry: Option<&'a tree::Block>) -> Self {
        let roots = self.layers.roots();
        // Numbering comes first, so that the program lists things as they are written.
        roots.iter().for_each(|&id| self.number(id));
        roots.iter().for_each(|&id| self.declaration(id));
        self.define_put();
        self.tests();
        self.levels();
        self.entry = entry.map(|block| {
            let check = |this: &mut Self| this.block(block, Want::Anything);
            self.code("entry", block.span, self.layers.top, check)
        });
        let placements: Vec<_> =
            (0..self.pieces.len()).map(|kind| self.placement(KindId(kind))).collect();
        while let Some(id) = self.waiting.pop_front() {
            self.function_body(id);
        }
        self.put_inputs_in_order();
        for id in self.layers.in_order() {
            let placement = self.kinds.get(&id).and_then(|kind| placements[kind.0]);
            let steps =
                [self.globals.get(&id).copied().map(Setup::Global), self.board_step(id), placement];
            self.program.setup.extend(steps.into_iter().flatten());
        }
        self
    }

    fn number(&mut self, id: DeclarationId) {
        match (&self.layers[id].tree.kind, self.layers[id].key) {
            (Declaration::Piece(piece), _) => self.add_kind(id, piece),
            (Declaration::Fill(_), _) => self.add_fill(id),
            (_, Key::Value(_)) => _ = self.global(id),
            (_, Key::Function(_)) => _ = self.function(id),
            (_, Key::Keyword(_)) => {}
        }
    }

    fn declaration(&mut self, id: DeclarationId) {
        let tree = self.layers[id].tree;
        match &tree.kind {
            Declaration::Puzzle(title) => {
                self.program.title = Some(title.value.clone());
                self.program.doc = tree.doc.clone();
            }
            Declaration::Input(_)
            | Declaration::Param(_)
            | Declaration::Let(_)
            | Declaration::Var(_) => {
                self.type_of(Subject::Declaration(id), tree.keyword.span);
            }
            Declaration::Board(_) => {
                if let Ty::Grid(cell) = self.type_of(Subject::Declaration(id), tree.keyword.span) {
                    self.program.board = Some(cell);
                }
            }
            Declaration::Piece(piece) => {
                for (index, field) in piece.fields.iter().enumerate() {
                    self.type_of(Subject::Field(self.kinds[&id], index), field.name.span);
                }
            }
            Declaration::Legend(_) => self.legend(id),
            Declaration::Colors(_) => self.colors(id),
            Declaration::Marks(_) => self.marks(id),
            Declaration::Fill(fill) => self.fill_declaration(id, fill),
            Declaration::Move(each) => self.offer_move(id, each),
            Declaration::Score(_) => self.program.score = Some(self.function(id)),
            Declaration::Win(_) => self.program.win = Some(self.function(id)),
            Declaration::Lose(_) => self.program.lose = Some(self.function(id)),
            Declaration::Estimate(_) => self.program.estimate = Some(self.function(id)),
            Declaration::Start(_) => self.program.start = Some(self.function(id)),
            Declaration::Main(_) => self.program.main = Some(self.function(id)),
            Declaration::Rule(_) | Declaration::Function(_) => {}
            Declaration::Extends(_) | Declaration::Test(_) | Declaration::Level(_) => {}
        }
    }

    /// The global of an input, `param`, `let`, `var` or `fill`; or of a board that `base.board` reads.
    pub fn global(&mut self, id: DeclarationId) -> GlobalId {
        let declared = self.layers[id];
        *self.globals.entry(id).or_insert_with(|| {
            let is_board = matches!(declared.tree.kind, Declaration::Board(_));
            self.program.globals.push(Global {
                name: if is_board { "base.board" } else { declared.name() }.into(),
                doc: declared.tree.doc.clone(),
                span: declared.span(),
                ty: Type::Never,
                role: match declared.tree.kind {
                    Declaration::Input(_) => GlobalRole::Input,
                    Declaration::Param(_) => GlobalRole::Param,
                    Declaration::Var(_) => GlobalRole::Var,
                    _ => GlobalRole::Let,
                },
                value: None,
                range: None,
                replaced: is_board || self.layers.is_replaced(id),
            });
            GlobalId(self.program.globals.len() - 1)
        })
    }

    pub fn read_global(&mut self, id: DeclarationId, span: Span) -> Typed {
        let global = self.global(id);
        let ty = self.type_of(Subject::Declaration(id), span);
        if ty.is_unsure() {
            return Typed::unsure(span);
        }
        if let Declaration::Board(_) = self.layers[id].tree.kind {
            self.complete_global(id, &ty, self.functions.get(&id).copied());
        }
        Typed::new(ExprKind::Global(global), ty, span)
    }

    pub fn complete_global(&mut self, id: DeclarationId, ty: &Ty, value: Option<FunctionId>) {
        let global = self.global(id);
        let global = &mut self.program.globals[global.0];
        (global.ty, global.value) = (ty.lower(), value);
    }

    /// The type of `subject`, for a use at `span`. Checks its code the first time.
    pub fn type_of(&mut self, subject: Subject, span: Span) -> Ty {
        match self.types.get(&subject) {
            Some(Some(ty)) => return ty.clone(),
            Some(None) => return self.circular(subject, span),
            None => self.types.insert(subject, None),
        };
        self.underway.push(subject);
        let layer = match subject {
            Subject::Declaration(id) => self.layers[id].layer,
            Subject::Field(kind, _) => self.layers[self.pieces[kind.0].0].layer,
        };
        let ty = with_room(|| self.apart(layer, |this| this.work_out(subject)));
        self.underway.pop();
        // What is left of a value with a syntax error may have quite another type.
        let is_mended = matches!(subject, Subject::Declaration(id) if self.mended(id).is_some());
        let ty = if is_mended { Ty::Unsure } else { ty };
        self.types.insert(subject, Some(ty.clone()));
        ty
    }

    fn work_out(&mut self, subject: Subject) -> Ty {
        let id = match subject {
            Subject::Declaration(id) => id,
            Subject::Field(kind, index) => {
                let field = &self.pieces[kind.0].1.fields[index];
                let function = self.program[kind].fields[index].value;
                let ty = self.definition(subject, field, function, "a piece's field");
                self.program.kinds[kind.0].fields[index].ty = ty.lower();
                return ty;
            }
        };
        let declared = self.layers[id];
        match &declared.tree.kind {
            Declaration::Input(input) => self.input(id, input),
            Declaration::Board(value) => self.board(id, value),
            Declaration::Move(each) => self.move_parameters(id, each),
            Declaration::Param(each) | Declaration::Let(each) | Declaration::Var(each) => {
                let function = self.reserve(declared.name(), declared.span());
                let place = format!("a top-level `{}`", declared.keyword());
                let ty = self.definition(subject, each, function, &place);
                self.complete_global(id, &ty, Some(function));
                if let Some(range) = each.range.as_ref().filter(|_| !ty.unify(&Ty::Int)) {
                    let error = type_error("only a `param` that is an `int` takes `in`");
                    self.report(error.at(range.span).label(each.value.span, self.a(&ty)));
                } else {
                    self.limit(id, each.range.as_ref(), "a `param`'s range");
                }
                ty
            }
            _ => unreachable!("no other declaration has a type to work out"),
        }
    }

    fn definition(
        &mut self,
        subject: Subject,
        definition: &'a tree::Definition,
        function: FunctionId,
        place: &str,
    ) -> Ty {
        let tree::Definition { name, annotation, value, .. } = definition;
        let annotated = annotation.as_ref().map(|each| self.annotation(each));
        self.types.insert(subject, annotated.clone());
        let ty = self.define(function, self.scope.layer, &[], |this| {
            this.initial_value(value, annotated.as_ref(), &format!("`{}`", name.text))
        });
        self.without_pieces(ty, place, name.span)
    }

    fn circular(&mut self, subject: Subject, span: Span) -> Ty {
        let first = self.underway.iter().rposition(|each| *each == subject).unwrap_or(0);
        let names = self.underway[first..].iter().map(|each| match *each {
            Subject::Declaration(id) => self.layers[id].name(),
            Subject::Field(kind, index) => &self.pieces[kind.0].1.fields[index].name.text,
        });
        let mut error = setup::circle(names).label(span, "needed here before it has a value");
        if let Subject::Declaration(id) = subject
            && self.layers.below(self.layers[id].key, self.layers[id].layer).is_some()
        {
            let name = self.layers[id].name();
            error = error.with_help(format!("the one that it replaces is `base.{name}`"));
        }
        self.report(error);
        self.types.insert(subject, Some(Ty::Unsure));
        Ty::Unsure
    }

    fn board(&mut self, id: DeclarationId, value: &'a tree::Expr) -> Ty {
        let declared = self.layers[id];
        let function = self.reserve("board", declared.span());
        self.functions.insert(id, function);
        self.define(function, declared.layer, &[], |this| {
            let board = this.value(value);
            if matches!(board.ty, Ty::Grid(_)) || board.ty.is_open() {
                return board;
            }
            let found = this.a(&board.ty);
            let help = this.conversion_help(&board, &Ty::Grid(CellType::Char));
            let help = help.unwrap_or("make one with `grid(\"…\")` or `filled(8, 8, '.')`".into());
            let error = type_error(format!("the board must be a grid, but this is {found}"));
            this.refuse(board.span, error.label(board.span, found).with_help(help))
        })
    }

    /// The step that sets up the board, if `id` declares the program's.
    fn board_step(&mut self, id: DeclarationId) -> Option<Setup> {
        let declared = self.layers[id];
        if self.layers.latest(Key::Keyword("board")) != Some(id) {
            return None;
        }
        if !self.globals.contains_key(&id) {
            return Some(Setup::Board(self.functions[&id]));
        }
        // It is `base.board` too, and must be evaluated only once.
        let span = declared.span();
        let read = self.code("board", span, declared.layer, |this| this.read_global(id, span));
        Some(Setup::Board(read))
    }

    /// The type of the board, which `user` ("a legend") cannot do without.
    pub fn board_type(&mut self, user: &str, span: Span) -> Ty {
        if let Some(id) = self.layers.latest(Key::Keyword("board")) {
            self.scope.uses.push((id, span));
            return self.type_of(Subject::Declaration(id), span);
        }
        if self.reported.insert("board") {
            let message = format!("{user} needs a board, but this program declares none");
            let is_grid = |id: &DeclarationId| {
                let Declaration::Input(input) = &self.layers[*id].tree.kind else { return false };
                matches!(input.shape, InputShape::Grid | InputShape::IntGrid)
            };
            let help = match self.layers.inputs().find(is_grid).map(|id| self.layers[id].name()) {
                _ if self.layers.latest(Key::Value("board")).is_some() => {
                    "a value that is only named `board` is \
                     not the board: rename it, and add `board = NAME`"
                        .into()
                }
                Some(input) => format!("make the input the board: `board = {input}`"),
                None => "declare one, as in `board = filled(8, 8, '.')`".into(),
            };
            self.report(invalid(message).at(span).with_help(help));
        }
        Ty::Unsure
    }

    /// The type of the board's cells.
    pub fn cell_type(&mut self, user: &str, span: Span) -> Ty {
        let Ty::Grid(cell) = self.board_type(user, span).known() else { return Ty::Unsure };
        Ty::cell(cell)
    }

    fn add_kind(&mut self, id: DeclarationId, piece: &'a tree::Piece) {
        self.distinct(piece.fields.iter().map(|field| &field.name), "fields");
        let mut fields = vec![];
        for tree::Definition { name, .. } in &piece.fields {
            if matches!(name.text.as_str(), "pos" | "dir") {
                let message = format!("every piece has a `{}` already", name.text);
                let kind = &piece.name.text;
                let help = format!("to place one, write `piece {kind} at (0, 0) facing east`");
                self.report(name_error(message).at(name.span).with_help(help));
            }
            let value = self.reserve(&name.text, name.span);
            fields.push(PieceField { name: name.text.as_str().into(), ty: Type::Never, value });
        }
        self.kinds.insert(id, KindId(self.pieces.len()));
        self.pieces.push((id, piece));
        let tree::Name { text, span } = &piece.name;
        self.program.kinds.push(Kind { name: text.as_str().into(), span: *span, fields });
    }

    fn placement(&mut self, kind: KindId) -> Option<Setup> {
        let (id, tree::Piece { name, at, facing, .. }) = self.pieces[kind.0];
        let (at, declared) = (at.as_ref()?, self.layers[id]);
        self.used.insert(id);
        let function = self.code(&name.text, name.span, declared.layer, |this| {
            this.spawn(Some(kind), at, facing.as_ref(), declared.tree.span)
        });
        Some(Setup::Place(kind, function))
    }
}
