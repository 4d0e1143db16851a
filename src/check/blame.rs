//! Errors whose cause is a declaration somewhere else: one that a variant has replaced, or one that
//! an earlier entry of the REPL left without a type.

use foldhash::{HashMap, HashSet};

use super::checker::Fault;
use super::layers::{DeclarationId, Declared, Layer, Layers};
use super::ty::type_name;
use crate::ir::{GlobalRole, Program};
use crate::source::{Code, Diagnostic, Sources, Span};

/// Gives an error in inherited code the declaration that broke it. `program` is that of `layers`,
/// and `program_below` makes that of the layers under a given one.
pub(super) fn blame_replacements(
    faults: Vec<Fault>,
    layers: &Layers<'_>,
    program: &Program,
    program_below: impl Fn(Layer) -> Program,
) -> Vec<Diagnostic> {
    let (mut bases, mut verdicts) = (HashMap::default(), HashMap::default());
    let mut has_changed = |id: DeclarationId| {
        *verdicts.entry(id).or_insert_with(|| {
            let new = layers[id];
            let layer = if new.layer == 0 { layers.top } else { new.layer };
            let Some(old) = layers.below(new.key, layer) else { return false };
            let base = bases.entry(layer).or_insert_with(|| program_below(layer));
            interface(layers[old], base) != interface(new, program)
        })
    };
    let mut blamed = HashSet::default();
    let explain = |Fault { error, layer, mut involved }| {
        if layer == layers.top {
            return Some(error);
        }
        involved.retain(|&(id, _)| has_changed(id));
        let mut cause = culprit(&error, &involved);
        if cause.is_some_and(|id| layers[id].layer <= layer) {
            // That one is inherited too, so its type comes from something that was replaced.
            let replaced =
                layers.in_order().filter(|&id| layers[id].layer > layer && has_changed(id));
            cause =
                culprit(&error, &replaced.map(|id| (id, layers[id].span())).collect::<Vec<_>>());
        }
        let Some(cause) = cause else {
            let note = "this is inherited code, which runs with the variant's declarations";
            return Some(error.with_note(note));
        };
        let help = "keep the type that the base gives it, or replace the code that uses it too";
        let error = error.label(layers[cause].span(), "declared again, for inherited code too");
        blamed.insert(cause).then(|| error.with_help(help))
    };
    faults.into_iter().filter_map(explain).collect()
}

/// The suspect that is used where the error is, or else the only one.
fn culprit(error: &Diagnostic, suspects: &[(DeclarationId, Span)]) -> Option<DeclarationId> {
    let at_error = suspects.iter().find(|(_, used)| error.span().is_some_and(|it| it.meets(*used)));
    let only = suspects.first().filter(|first| suspects.iter().all(|other| other.0 == first.0));
    at_error.or(only).map(|(id, _)| *id)
}

/// All that other code can depend on in a declaration, spelt out so that two programs compare.
fn interface(declared: Declared<'_>, program: &Program) -> Vec<String> {
    let (span, name) = (declared.span(), |ty| type_name(ty, program));
    if let Some(global) = program.globals.iter().find(|it| it.span == span && !it.replaced) {
        vec![name(&global.ty), (global.role == GlobalRole::Var).to_string()]
    } else if let Some(kind) = program.kinds.iter().find(|it| it.span == span) {
        kind.fields.iter().map(|field| format!("{}: {}", field.name, name(&field.ty))).collect()
    } else {
        let function = program.functions.iter().filter(|it| it.span == span);
        let types = function.flat_map(|it| it.parameter_types().chain([&it.result]));
        types.map(name).chain([declared.keyword().to_owned()]).collect()
    }
}

/// Helps with a type error on a line of an entry that uses a name whose items were `defaulted`.
pub(super) fn blame_empty(
    fault: Fault,
    defaulted: &[Span],
    layers: &Layers<'_>,
    sources: &Sources,
) -> Fault {
    let Some(span) = fault.error.span().filter(|_| fault.error.kind() == Code::Type) else {
        return fault;
    };
    let is_on_line =
        |used: Span| used.start < span.end && !sources.text(used.to(span)).contains('\n');
    let used =
        fault.involved.iter().filter(|(_, used)| used.file == span.file && is_on_line(*used));
    let is_empty = |it: &Declared<'_>| defaulted.iter().any(|span| span.meets(it.tree.span));
    let help = used.map(|&(id, _)| layers[id]).rfind(is_empty).map(|declared| {
        format!(
            "`{}` was declared empty, so it holds ints: declare it \
             again with its type, as in `var seen: set[point] = set([])` or \
             `var ages: map[text, int] = [:]`",
            declared.name()
        )
    });
    Fault { error: fault.error.with_any_help(help), ..fault }
}
