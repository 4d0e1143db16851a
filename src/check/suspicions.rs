//! Warns of code that is valid, but seldom means what its writer had in mind.

use super::wording::quote;
use crate::builtins;
use crate::ir::{
    BuiltinId, Comparison, Expr, ExprKind, FunctionId, Mutation, Operator, Place, Program, Root,
    Special, Type,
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
            ExprKind::Builtin(BuiltinId { special: Some(Special::Join), .. }, args) => {
                warnings.extend(separator_first(args, program));
            }
            ExprKind::Compare(comparison, set, _)
                if matches!(set.ty, Type::Set(_))
                    && !matches!(comparison, Comparison::Equal | Comparison::NotEqual) =>
            {
                let message = "this compares the sets' sorted items, not whether one holds the other";
                let help = "for a subset, write `all(x in b for x in a)`; to keep this, compare `list(a)` and `list(b)`";
                warnings.push(Diagnostic::new(Code::Suspicious, message).at(expr.span).with_help(help));
            }
            _ => {}
        });
    }
    warnings
}

/// `for x in q { q.push(…) }`.
fn queue(items: &Expr, body: &Expr, program: &Program) -> Option<Diagnostic> {
    let items = match &items.kind {
        ExprKind::Builtin(id, args) if builtins::get(*id).name == "enumerate" => &args[0],
        _ => items,
    };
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

/// `", ".join(word)`, which joins the chars of `", "`.
fn separator_first(args: &[Expr], program: &Program) -> Option<Diagnostic> {
    let [items, _] = args else { return None };
    let written = program.sources.text(items.span).strip_prefix('"')?.strip_suffix('"')?;
    let is_separator = written.len() <= 2 && !written.contains(char::is_alphanumeric);
    let warning = Diagnostic::new(Code::Suspicious, "this text gives the items, not the separator");
    is_separator
        .then(|| warning.at(items.span).with_help("the items come first, as in `word.join(\"-\")`"))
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
