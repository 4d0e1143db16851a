//! The table of figures, ratios and targets.

use super::Run;

/// A bound on a row's value: its ratio, its seconds or its figure.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[must_use]
pub struct Row {
    what: String,
    ours: String,
    peer: String,
    value: f64,
    unit: Unit,
    target: Option<Target>,
}

enum Unit {
    Seconds,
    Other(String),
}

impl Row {
    /// How many times as fast `ours` is as `peer`.
    pub fn speed(what: &str, ours: &Run, peer: &Run) -> Row {
        Row::figure(what, peer.seconds / ours.seconds, "x as fast").of(ours).beside(peer)
    }

    /// The geometric mean of several values of `speed`.
    pub fn mean_speed(what: &str, speeds: &[f64]) -> Row {
        let mean = speeds.iter().product::<f64>().powf(1.0 / speeds.len() as f64);
        Row::figure(what, mean, "x as fast")
    }

    /// How many times as long `ours` takes as `other`.
    pub fn cost(what: &str, ours: &Run, other: &Run) -> Row {
        Row::figure(what, ours.seconds / other.seconds, "x as long").of(ours).beside(other)
    }

    /// A time alone. Its target is in seconds.
    pub fn time(what: &str, ours: &Run) -> Row {
        Row::seconds(what, ours.seconds).of(ours)
    }

    pub fn seconds(what: &str, seconds: f64) -> Row {
        Row { unit: Unit::Seconds, ..Row::figure(what, seconds, "") }
    }

    /// Anything else: `Row::figure("moves", 12.5, "million/s")`.
    pub fn figure(what: &str, value: f64, unit: &str) -> Row {
        let (what, unit) = (what.to_owned(), Unit::Other(unit.to_owned()));
        Row { what, ours: String::new(), peer: String::new(), value, unit, target: None }
    }

    /// Shows the time and memory of the run that the figure comes from.
    pub fn of(self, ours: &Run) -> Row {
        Row { ours: time_and_memory(ours), ..self }
    }

    pub fn beside(self, peer: &Run) -> Row {
        Row { peer: format!("{} {}", time_and_memory(peer), peer.label), ..self }
    }

    pub fn target(self, target: Target) -> Row {
        Row { target: Some(target), ..self }
    }

    pub(super) fn verdict(&self) -> Option<(String, bool)> {
        let is_met = match self.target? {
            Target::AtLeast(least) => self.value >= least,
            Target::AtMost(most) => self.value <= most,
        };
        Some((self.what.clone(), is_met))
    }

    pub(super) fn print(&self) {
        let bound = |bound: f64| match self.unit {
            Unit::Seconds => duration(bound),
            Unit::Other(_) => bound.to_string(),
        };
        let target = match self.target {
            Some(Target::AtLeast(least)) => format!("≥ {}", bound(least)),
            Some(Target::AtMost(most)) => format!("≤ {}", bound(most)),
            None => String::new(),
        };
        let value = match &self.unit {
            Unit::Seconds => duration(self.value),
            Unit::Other(unit) => format!("{} {unit}", three_digits(self.value)),
        };
        let verdict = self.verdict().map_or("", |(_, met)| if met { "met" } else { "MISSED" });
        print_columns([&self.what, &self.ours, &self.peer, &value, &target, verdict]);
    }
}

pub(super) fn print_heading() {
    print_columns(["work", "    grid   memory", "    peer   memory", "result", "target", ""]);
}

fn print_columns([what, ours, peer, value, target, verdict]: [&str; 6]) {
    let line = format!("  {what:44} {ours:17}  {peer:30} {value:18} {target:10} {verdict}");
    println!("{}", line.trim_end());
}

fn time_and_memory(run: &Run) -> String {
    format!("{:>8} {:>4} MiB", duration(run.seconds), run.peak_bytes.div_ceil(1 << 20))
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{} ms", three_digits(seconds * 1000.0)),
        _ => format!("{} s", three_digits(seconds)),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&bound| value.abs() < bound).count();
    format!("{value:.decimals$}")
}
