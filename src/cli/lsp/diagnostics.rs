//! What is underlined in a document: its errors, its warnings and its failed tests.

use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag};

use super::convert::{Locator, range};
use super::documents::{Document, Documents};
use crate::editor::Problem;
use crate::source::{Code, escape};

pub(super) fn all(documents: &Documents, document: &Document) -> Vec<Diagnostic> {
    let (analysis, mut locator) = (documents.analysis(document), Locator::new(documents));
    let problems = analysis.problems().map(|problem| of_problem(problem, document, &mut locator));
    let failures = analysis.tests().enumerate().filter_map(|(index, keyword)| {
        let message = document.tests.as_ref()?.failures.get(&index)?;
        Some(error("test", range(&document.lines, keyword), message.clone()))
    });
    problems.chain(failures).collect()
}

pub(super) fn of_problem(
    problem: Problem,
    document: &Document,
    locator: &mut Locator,
) -> Diagnostic {
    let Problem { diagnostic, bytes, message, related, .. } = problem;
    let related = related.into_iter().filter_map(|(place, words)| {
        Some(DiagnosticRelatedInformation {
            location: locator.locate(place)?,
            message: escape(words).into(),
        })
    });
    let related: Vec<_> = related.collect();
    let is_needless = matches!(diagnostic.kind(), Code::Unused | Code::Unreachable);
    let mut shown = error(diagnostic.code(), range(&document.lines, bytes), message);
    if diagnostic.is_warning() {
        shown.severity = Some(DiagnosticSeverity::Warning);
    }
    shown.tags = is_needless.then(|| vec![DiagnosticTag::Unnecessary]);
    shown.related_information = (!related.is_empty()).then_some(related);
    shown
}

fn error(code: &str, range: lsp_types::Range, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::Error),
        code: Some(code.to_owned().into()),
        source: Some("grid".into()),
        message: message.into(),
        ..Diagnostic::default()
    }
}
