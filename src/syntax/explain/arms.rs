//! Slips with `not` in a pattern, `spawn` in a replacement, and a legend entry's fields.

use super::{Rule, Site};
use crate::source::Diagnostic;

pub(super) fn misused(site: &Site) -> Option<Diagnostic> {
    match site.owner() {
        _ if site.is_in_pattern() => in_pattern(site),
        "rule" => in_new_piece(site),
        _ => in_legend(site),
    }
}

fn in_pattern(site: &Site) -> Option<Diagnostic> {
    let follows_not = site.statement.iter().rev().nth(1).is_some_and(|token| token.text == "not");
    let (message, help) = match (site.previous.text, site.found.text, site.next.text) {
        ("|", "not", _) | (_, "and", "not") => (
            "an element has one `not`, at its start",
            "list all that the cell must not have, kinds and values alike: `not crate | rock | '#'`",
        ),
        (_, "on", _) if follows_not => {
            ("`not` takes no `on`", "`not crate | '#'` is a cell that has no crate and is no wall")
        }
        ("empty", ..) if follows_not => (
            "`not` cannot stand before `empty`",
            "to match a cell with a piece on it, write an arm for each kind",
        ),
        (_, "spawn", _) => (
            "a pattern only looks, and cannot add a piece",
            "`spawn` goes after the arrow: `[player, _] -> [_, spawn crate]`",
        ),
        _ => return None,
    };
    site.teach(site.found, message, help)
}

fn in_new_piece(site: &Site) -> Option<Diagnostic> {
    let follows_kind = site.has_passed("spawn") && site.expects(Rule::FACING);
    let (message, help) = match site.found.text {
        _ if site.is_after("spawn") => (
            "`spawn` takes a kind of piece",
            "write `spawn crate`; to write a cell, give its value alone",
        ),
        "+" | "*" if follows_kind => (
            "`spawn` adds one piece, and cannot fill a run",
            "name the run, and use a block: `{ for n in 1..=len(run) { spawn beam at here + way * n } }`",
        ),
        "{" | "(" if follows_kind => (
            "`spawn` takes no fields",
            "set them in a block: `-> { let c = spawn crate at here; c.heavy = true }`",
        ),
        "on" if follows_kind => (
            "an item adds a piece or writes the cell, but not both",
            "write the cell, and add the piece in a block: `-> '.' then { spawn crate at here }`",
        ),
        _ => return None,
    };
    site.teach(site.found, message, help)
}

fn in_legend(site: &Site) -> Option<Diagnostic> {
    let owner = |open: &super::Open| open.statement.first().is_some_and(|it| it.text == "legend");
    let is_misplaced = site.has_passed("=") && matches!(site.found.text, "{" | "(");
    let is_misspelt = site.owner() != "legend" && site.has_passed(":") && !site.has_passed("=");
    let is_about_fields = site.open.first().is_some_and(owner) && (is_misplaced || is_misspelt);
    let help = "write `'R' = block { heavy = true } facing east on '.'`";
    let message = "an entry's fields go in braces after its kind, each with `=`";
    site.teach(site.found, message, help).filter(|_| is_about_fields)
}
