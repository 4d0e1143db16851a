//! Warns of code that is valid, but seldom means what its writer had in mind.

use super::wording::quote;
use crate::ir::{
    BuiltinId, Expr, ExprKind, FunctionId, Mutation, Operator, Place, Program, Root, Special,
};
use crate::source::{Code, Diagnostic};
use crate::syntax::tree;

/// Looks at the program's own file or, if there is one, only at the `entry` of the REPL.
pub(super) fn check(
    program: &Program,
    file: &tree::File,
    entry: Option<FunctionId>,
) -> Vec<Diagnostic> {
    let own: foldhash::HashSet<_> = match entry {
        Some(entry) => [program[entry].span.file].into_iter().collect(),
        None => file.declarations.iter().map(|each| each.span.file).collect(),
    };
    let mut warnings = vec![];
    for function in program.functions.iter().filter(|it| own.contains(&it.span.file)) {
        function.body.traverse(&mut |expr| match &expr.kind {
            ExprKind::For { items, body, .. } => warnings.extend(queue(items, body, program)),
            ExprKind::Builtin(BuiltinId { special: Some(Special::Matches), .. }, args) => {
                warnings.extend(repetition(super::literals::written(&args[1], program), program));
            }
            _ => {}
        });
    }
    warnings
}

/// `for x in q { q.push(…) }`.
fn queue(items: &Expr, body: &Expr, program: &Program) -> Option<Diagnostic> {
    let is_walked = |place: &Place| {
        place.path.is_empty()
            && match (&place.root, &items.kind) {
                (Root::Local(a), ExprKind::Local(b)) => a == b,
                (Root::Var(a), ExprKind::Global(b)) => a == b,
                _ => false,
            }
    };
    let growth = body.search(|part| {
        matches!(&part.kind, ExprKind::Mutate(it, Mutation::Push, _) | ExprKind::Update(it, Operator::Add, _) if is_walked(it))
    })?;
    let name = quote(&program.sources, items.span, "q");
    let message = format!("this `for` walks `{name}` as it was, and never meets what is added");
    let help = format!(
        "for a queue, write `var i = 0; while i < len({name}) {{ let x = {name}[i]; i += 1; … }}`; \
         to walk only the old items, write `for x in {name}[..]`"
    );
    let warning = Diagnostic::new(Code::Suspicious, message).label(growth.span, "added here");
    Some(warning.label(items.span, "read once, before the loop").with_help(help))
}

/// The `{3}` in `matches(t, "a{3}")`.
fn repetition(regex: &Expr, program: &Program) -> Option<Diagnostic> {
    let ExprKind::Format(parts) = &regex.kind else { return None };
    let text = |part: &Expr| program.sources.text(part.span);
    let count = parts
        .iter()
        .find(|it| matches!(it.kind, ExprKind::Scalar(_)) && text(it).parse::<u64>().is_ok())?;
    let number = text(count);
    let message = format!("`{{{number}}}` puts the number in the text, and repeats nothing");
    let help = format!("for the regular expression's own braces, write `{{{{{number}}}}}`");
    Some(Diagnostic::new(Code::Suspicious, message).at(count.span).with_help(help))
}
