//! `--explain`: which engine served each rule and each `play`, or what ruled the fast paths out.

use crate::ir::{ExprKind, FunctionId, Intrinsic, Role};
use crate::source::Span;
use crate::vm::{Account, Machine, Obstacle, SearchStats, Site};

/// Its lines, after a run.
pub(crate) fn explain(machine: &Machine) -> Vec<String> {
    let (searches, mut lines) = (machine.searches(), vec![]);
    for (index, function) in machine.program.functions.iter().enumerate() {
        if let Role::Rule = function.role {
            let path = path(machine, Site::Rule(FunctionId(index)), function.span, &searches);
            lines.push(format!("{}: {path}", function.name));
        }
        function.body.traverse(&mut |expr| {
            if let ExprKind::Intrinsic(Intrinsic::Play, _) = expr.kind {
                lines.push(format!(
                    "play: {}",
                    path(machine, Site::Play(expr.span), expr.span, &[])
                ));
            }
        });
    }
    lines.extend(searches.iter().flat_map(|it| &it.remarks).map(|line| format!("solve: {line}")));
    lines
}

fn path(machine: &Machine, site: Site, span: Span, searches: &[SearchStats]) -> String {
    let (was_reached, mut accounts) = machine.accounts(site);
    let is_grounded =
        |search: &SearchStats| search.rules.iter().any(|&rule| Site::Rule(rule) == site);
    accounts.splice(..0, searches.iter().any(is_grounded).then_some(Account::Served("solver")));
    accounts.sort_by_key(|account| match account {
        Account::Helped(_) => 0,
        Account::Unfit(_) => 1,
        Account::Fits(_) => 2,
        Account::Declined(_) => 3,
        Account::Served(_) => 4,
    });
    let interpreter = |why: &Obstacle| {
        format!("interpreter ({}, at {})", why.reason, machine.sources.location(why.span))
    };
    let path = match accounts.last() {
        Some(Account::Served(engine)) => return engine.to_string(),
        Some(Account::Declined(why) | Account::Unfit(why)) => interpreter(why),
        Some(Account::Fits(_)) if was_reached && matches!(site, Site::Rule(_)) => interpreter(
            &Obstacle::new("it is not the whole body of `settle`, `loops` or `repeat`", span),
        ),
        Some(Account::Fits(kernel)) => kernel.to_string(),
        Some(Account::Helped(_)) | None => "interpreter (fast paths are off)".into(),
    };
    let help = accounts.iter().filter_map(|it| {
        if let Account::Helped(how) = it { Some(format!(" ({how})")) } else { None }
    });
    match help.collect::<String>() {
        help if help.is_empty()
            && !was_reached
            && !matches!(accounts.last(), Some(Account::Declined(_))) =>
        {
            path + " (not called)"
        }
        help => path + &help,
    }
}
