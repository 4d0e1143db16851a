//! What an editor says of a name.

use crate::builtins::Builtin;
use crate::check::checker::{Checker, Subject};
use crate::check::constants::Constant;
use crate::check::layers::DeclarationId;
use crate::check::scope::{Origin, Variable};
use crate::check::ty::Ty;
use crate::syntax::tree::{self, DeclarationKind as Declaration};

#[derive(Clone)]
pub(crate) struct About {
    pub name: String,
    pub role: Role,
    /// As code, with its types: `fn cost(p: point) -> int`.
    pub heading: String,
    /// Each as it stands in the heading.
    pub parameters: Vec<String>,
    pub doc: String,
    pub is_built_in: bool,
    /// Whether the name is a word of the language, as those of `board` and `main` are.
    pub is_keyword: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A value that cannot be assigned.
    Constant,
    Variable,
    Parameter,
    /// Also a rule or a move.
    Function,
    Kind,
    Field,
    Type,
    /// Also a declaration that has no name but its keyword, such as `main`.
    Keyword,
    /// A bundled program.
    Program,
}

impl About {
    fn new(name: &str, role: Role, heading: String) -> About {
        let (parameters, doc, is_built_in) = Default::default();
        let is_keyword = matches!(role, Role::Keyword | Role::Type);
        About { name: name.into(), role, heading, parameters, doc, is_built_in, is_keyword }
    }

    pub fn built_in(name: &str, role: Role, heading: &str, doc: &str) -> About {
        About { doc: doc.into(), is_built_in: true, ..About::new(name, role, heading.into()) }
    }

    pub(super) fn of_builtin(builtin: &Builtin) -> About {
        let (code, printed) = builtin.example;
        let printed: String = printed.lines().map(|line| format!("\n// {line}")).collect();
        let doc = format!("{}\n\n```grid\n{code}{printed}\n```", builtin.doc);
        About {
            parameters: builtin.parameters.iter().map(ToString::to_string).collect(),
            ..About::built_in(builtin.name, Role::Function, &builtin.signature(), &doc)
        }
    }

    pub(super) fn of_constant(Constant { name, ty, doc, .. }: &Constant) -> About {
        About::built_in(name, Role::Constant, &format!("{name}: {ty}"), doc)
    }
}

impl Checker<'_> {
    pub(super) fn about_declaration(&self, id: DeclarationId) -> About {
        let declared = self.layers[id];
        let (name, keyword) = (declared.name(), declared.keyword());
        let typed = self.typed(name, self.found_type(Subject::Declaration(id)));
        let valued = |definition: &tree::Definition| {
            let value = if typed == name { "" } else { self.quote(definition.value.span, "") };
            // The value of a name that is unpacked is not that of the code after the `=`.
            let is_shown =
                !value.is_empty() && !matches!(definition.value.kind, tree::ExprKind::Block(_));
            format!("{keyword} {typed}{}", if is_shown { format!(" = {value}") } else { "".into() })
        };
        let about = |role, heading| About::new(name, role, heading);
        let about = match &declared.tree.kind {
            Declaration::Input(_) => about(Role::Constant, format!("input {typed}")),
            Declaration::Param(it) | Declaration::Let(it) => about(Role::Constant, valued(it)),
            Declaration::Var(it) => about(Role::Variable, valued(it)),
            Declaration::Board(_) => about(Role::Variable, typed),
            Declaration::Score(_) => about(Role::Constant, "score: int".into()),
            Declaration::Piece(piece) => about(Role::Kind, self.piece_heading(id, piece)),
            Declaration::Rule(_) | Declaration::Move(_) | Declaration::Function(_) => {
                self.about_function(id)
            }
            _ => about(Role::Keyword, keyword.into()),
        };
        About {
            doc: declared.tree.doc.clone(),
            is_keyword: declared.tree.name().is_none(),
            ..about
        }
    }

    fn about_function(&self, id: DeclarationId) -> About {
        let (declared, signature) = (self.layers[id], self.signatures.get(&id));
        let parameters = signature.into_iter().flat_map(|signature| &*signature.parameters);
        let parameters: Vec<_> =
            parameters.map(|(it, ty)| self.typed(&it.text, Some(ty))).collect();
        let mut heading =
            format!("{} {}({})", declared.keyword(), declared.name(), parameters.join(", "));
        if let Declaration::Function(function) = &declared.tree.kind {
            heading.insert_str(0, if function.is_memo { "memo " } else { "" });
            if let Some(signature) = signature.filter(|_| function.result.is_some()) {
                heading += &format!(" -> {}", signature.result.name(&self.program.kinds));
            }
        }
        About { parameters, ..About::new(declared.name(), Role::Function, heading) }
    }

    fn piece_heading(&self, id: DeclarationId, piece: &tree::Piece) -> String {
        let field = |field: &tree::Definition| match self.kinds.get(&id) {
            Some(&kind) => self.about_field(&Ty::Piece(kind), &field.name.text).heading,
            None => field.name.text.clone(),
        };
        match piece.fields.iter().map(field).collect::<Vec<_>>().join(", ") {
            fields if fields.is_empty() => format!("piece {}", piece.name.text),
            fields => format!("piece {} {{ {fields} }}", piece.name.text),
        }
    }

    pub(super) fn about_local(&self, local: &Variable<'_>) -> About {
        let (role, keyword) = match local.origin {
            Origin::Parameter => (Role::Parameter, ""),
            Origin::Let => (Role::Constant, "let "),
            Origin::Var => (Role::Variable, "var "),
            Origin::Loop | Origin::Case | Origin::Match => (Role::Constant, ""),
        };
        About::new(local.name, role, keyword.to_owned() + &self.typed(local.name, Some(&local.ty)))
    }

    /// `owner` is a piece or a tuple.
    pub(super) fn about_field(&self, owner: &Ty, name: &str) -> About {
        let own = |ty| About::new(name, Role::Field, self.typed(name, ty));
        let built_in = |ty, doc| About::built_in(name, Role::Field, &format!("{name}: {ty}"), doc);
        match (owner, name) {
            (Ty::Piece(_), "pos") => built_in("point", "Where the piece stands."),
            (Ty::Piece(_), "dir") => built_in("point", "The direction in which the piece faces."),
            (Ty::Piece(kind), _) => {
                let index = self.program[*kind].fields.iter().position(|it| &*it.name == name);
                own(index.and_then(|index| self.found_type(Subject::Field(*kind, index))))
            }
            (Ty::Tuple(fields), _) => {
                match fields.iter().find(|it| it.name.as_deref() == Some(name)) {
                    Some(field) => own(Some(&field.ty)),
                    None if name == "x" => built_in("int", "The column, which grows to the right."),
                    None => built_in("int", "The row, which grows downwards."),
                }
            }
            _ => own(None),
        }
    }

    fn found_type(&self, subject: Subject) -> Option<&Ty> {
        self.types.get(&subject)?.as_ref()
    }

    /// `name: TYPE`, or the name alone if its type is not known.
    fn typed(&self, name: &str, ty: Option<&Ty>) -> String {
        match ty.filter(|ty| !ty.is_open()) {
            Some(ty) => format!("{name}: {}", ty.name(&self.program.kinds)),
            None => name.into(),
        }
    }
}
