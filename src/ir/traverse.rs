//! Visits the parts of an expression, in the order in which they are evaluated.

use super::*;

type Visit<'v, 'e> = &'v mut dyn FnMut(&'e Expr);

impl Expr {
    /// Visits this and everything in it, but not the functions that it calls.
    pub fn traverse<'e>(&'e self, visit: Visit<'_, 'e>) {
        visit(self);
        self.children(&mut |child| child.traverse(visit));
    }

    /// The first of this and its parts that `test` holds for.
    pub fn search(&self, mut test: impl FnMut(&Expr) -> bool) -> Option<&Expr> {
        let mut found = None;
        self.traverse(&mut |expr| {
            if found.is_none() && test(expr) {
                found = Some(expr);
            }
        });
        found
    }

    /// The places that this expression writes, not counting those that its children write.
    pub fn places(&self) -> Vec<&Place> {
        match &self.kind {
            ExprKind::Assign(target, _) => target.places(),
            ExprKind::Update(place, ..) | ExprKind::Mutate(place, ..) => vec![place],
            _ => vec![],
        }
    }

    /// The patterns that this expression matches, not counting those of its children.
    pub fn patterns(&self) -> Vec<&Pattern> {
        match &self.kind {
            ExprKind::Rule(arms) => arms.iter().map(|arm| &arm.pattern).collect(),
            ExprKind::Score(arms) => arms.iter().map(|arm| &arm.pattern).collect(),
            ExprKind::Find { pattern, .. } => vec![pattern],
            _ => vec![],
        }
    }

    pub fn children<'e>(&'e self, visit: Visit<'_, 'e>) {
        use ExprKind::*;
        self.places().into_iter().for_each(|place| place.children(visit));
        match &self.kind {
            Scalar(_) | Text(_) | Local(_) | Global(_) | Board | OnlyPiece(_) => {}
            Break | Continue => {}
            Format(all) | Tuple(all) | List(all) | Block(all) => all.iter().for_each(visit),
            Call(_, all) | Builtin(_, all) | Intrinsic(_, all) => all.iter().for_each(visit),
            Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).for_each(visit),
            Item(one, _) | Attribute(one, _) | Negate(one) | Not(one) | Let(_, one) => visit(one),
            Assign(_, one) | Update(_, _, one) | Suppose(one) | Require(one) => visit(one),
            Every { at: maybe, .. } | Mutate(_, _, maybe) | Return(maybe) => {
                maybe.as_deref().into_iter().for_each(visit);
            }
            Range { start: a, end: b, .. }
            | Index(a, b)
            | Slice(a, b)
            | Arithmetic(_, a, b)
            | Compare(_, a, b)
            | In(a, b)
            | And(a, b)
            | Or(a, b)
            | For { items: a, body: b, .. }
            | While { condition: a, body: b } => [&**a, b].into_iter().for_each(visit),
            Fail { message: one, at: maybe } | Spawn { at: one, facing: maybe, .. } => {
                [&**one].into_iter().chain(maybe.as_deref()).for_each(visit);
            }
            If { condition, then, otherwise } => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).for_each(visit);
            }
            Comprehension { clauses, item } => {
                clauses.iter().for_each(|(Clause::For(_, expr) | Clause::If(expr))| visit(expr));
                visit(item);
            }
            Match { subject, cases } => {
                visit(subject);
                for (case, body) in cases {
                    case.children(visit);
                    visit(body);
                }
            }
            Rounds(rounds) => {
                if let RoundsForm::Repeat(count) = &rounds.form {
                    visit(count);
                }
                visit(&rounds.body);
            }
            Rule(arms) => arms.iter().for_each(|arm| arm.children(visit)),
            Score(arms) => {
                for arm in arms {
                    arm.pattern.children(visit);
                    visit(&arm.value);
                }
            }
            Find { pattern, .. } => pattern.children(visit),
        }
    }
}

impl Arm {
    pub fn children<'e>(&'e self, visit: Visit<'_, 'e>) {
        self.pattern.children(visit);
        self.items().iter().flat_map(Item::exprs).chain(&self.block).for_each(visit);
    }

    /// The replacement's items; empty if there is no replacement.
    pub fn items(&self) -> &[Item] {
        self.replacement.as_ref().map_or(&[], |replacement| &replacement.items)
    }
}

impl Item {
    pub fn exprs(&self) -> &[Expr] {
        match self {
            Item::Write(expr) | Item::Move(expr) | Item::Text(expr) => std::slice::from_ref(expr),
            Item::Fill(_, value) => value.as_slice(),
            Item::Spawn(_, parts) => parts,
            Item::Keep | Item::Run(_) => &[],
        }
    }
}

impl Pattern {
    pub fn children<'e>(&'e self, visit: Visit<'_, 'e>) {
        if let PatternForm::Text(text) = &self.form {
            visit(text);
        }
        let values = self.elements().iter().flat_map(Element::values);
        values.chain(&self.at).chain(self.along.expr()).chain(&self.guard).for_each(visit);
    }
}

impl Along {
    pub fn expr(&self) -> Option<&Expr> {
        if let Along::Given(expr) | Along::FromMatch(expr) = self { Some(expr) } else { None }
    }
}

impl Place {
    pub fn children<'e>(&'e self, visit: Visit<'_, 'e>) {
        if let Root::Piece(piece, _) = &self.root {
            visit(piece);
        }
        for access in &self.path {
            if let Access::Index(index) = access {
                visit(index);
            }
        }
    }
}

impl Target {
    pub fn places(&self) -> Vec<&Place> {
        match self {
            Target::Ignore => vec![],
            Target::Place(place) => vec![place],
            Target::Tuple(parts) => parts.iter().flat_map(Target::places).collect(),
        }
    }
}

impl Binding {
    pub fn locals(&self) -> Vec<LocalId> {
        match self {
            Binding::Ignore => vec![],
            Binding::Local(local) => vec![*local],
            Binding::Tuple(parts) | Binding::List(parts, _) => {
                parts.iter().flat_map(Binding::locals).collect()
            }
            Binding::Template(_, locals) => locals.clone(),
        }
    }

    /// Whether some value of its type does not fit it.
    pub fn may_misfit(&self) -> bool {
        match self {
            Binding::Ignore | Binding::Local(_) => false,
            Binding::Tuple(parts) => parts.iter().any(Binding::may_misfit),
            Binding::List(..) | Binding::Template(..) => true,
        }
    }
}

impl Case {
    pub fn locals(&self) -> Vec<LocalId> {
        match self {
            Case::Any | Case::Equal(_) | Case::Within(_) => vec![],
            Case::Bind(local) => vec![*local],
            Case::Template(_, locals) => locals.clone(),
            Case::Tuple(cases) | Case::List(cases) => cases.iter().flat_map(Case::locals).collect(),
            Case::Either(cases) => cases[0].locals(),
        }
    }

    pub fn children<'e>(&'e self, visit: Visit<'_, 'e>) {
        match self {
            Case::Any | Case::Bind(_) | Case::Template(..) => {}
            Case::Equal(expr) | Case::Within(expr) => visit(expr),
            Case::Tuple(cases) | Case::List(cases) | Case::Either(cases) => {
                cases.iter().for_each(|case| case.children(visit));
            }
        }
    }
}
