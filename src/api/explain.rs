//! `--explain`: which engine served each rule and each `play`, or what ruled the fast paths out.

use crate::ir::{ExprKind, FunctionId, Intrinsic, Role, Rounds, RoundsForm};
use crate::source::{Span, plural};
use crate::vm::{Account, Finding, Machine, Obstacle, SearchStats, Site};

/// The lines of `--explain`, for a machine that has finished its run.
pub(crate) fn explain(machine: &Machine) -> Vec<String> {
    let (searches, mut lines) = (machine.searches(), vec![]);
    for (index, function) in machine.program.functions.iter().enumerate() {
        if let Role::Rule = function.role {
            let path = path(machine, Site::Rule(FunctionId(index)), function.span, &searches);
            lines.push(format!("{}: {path}", function.name));
        }
        function.body.traverse(&mut |expr| {
            if let ExprKind::Intrinsic(Intrinsic::Play, _) = expr.kind {
                let path = path(machine, Site::Play(expr.span), expr.span, &[]);
                lines.push(format!("play: {path}"));
            } else if let ExprKind::Rounds(rounds) = &expr.kind {
                lines.extend(rounds_of_a_body(machine, rounds, expr.span));
            }
        });
    }
    let native =
        machine.native_functions().into_iter().map(|it| format!("`{}`", machine.program[it].name));
    let native: Vec<_> = native.collect();
    lines.extend((!native.is_empty()).then(|| format!("native code: {}", native.join(", "))));
    lines.extend(machine.repeats().map(|(span, finding)| {
        let place = machine.sources.location(span);
        match finding {
            Finding::Skips { period } => format!(
                "repeat: skips cycles (of {}, at {place})",
                plural(period as usize, "round")
            ),
            Finding::Hindered(why) => format!("repeat: runs every round ({why}, at {place})"),
        }
    }));
    lines.extend(searches.iter().flat_map(|it| &it.remarks).map(|line| format!("solve: {line}")));
    lines
}

/// A line for rounds whose whole body has been offered to a fast path.
fn rounds_of_a_body(machine: &Machine, rounds: &Rounds, span: Span) -> Option<String> {
    let form = match rounds.form {
        RoundsForm::Settle => "settle",
        RoundsForm::Loops => "loops",
        RoundsForm::Repeat(_) => "repeat",
    };
    let place = |span| machine.sources.location(span);
    Some(match machine.accounts(Site::Body(rounds.body.id)).1.pop()? {
        Account::Served(engine) => format!("{form}: {engine} (at {})", place(span)),
        Account::Declined(why) => {
            format!("{form}: interpreter ({}, at {})", why.reason, place(why.span))
        }
        _ => return None,
    })
}

/// Names the engine that served `site`, or says why the interpreter had to.
fn path(machine: &Machine, site: Site, span: Span, searches: &[SearchStats]) -> String {
    let (was_reached, mut accounts) = machine.accounts(site);
    if matches!(site, Site::Rule(rule) if machine.program[rule].effects.pays)
        && !accounts.is_empty()
    {
        accounts = vec![Account::Unfit(Obstacle::new("it calls a move that pays", span))];
    }
    if searches.iter().flat_map(|search| &search.rules).any(|&rule| Site::Rule(rule) == site) {
        accounts.insert(0, Account::Served("solver"));
    }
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
    let help: String = help.collect();
    let was_called = was_reached || matches!(accounts.last(), Some(Account::Declined(_)));
    path + if help.is_empty() && !was_called { " (not called)" } else { &help }
}
