use insta::assert_snapshot;

use super::*;

/// A diagnostic with a label on the first occurrence of each `(file, text, label)`.
fn pointing(files: &[(&str, &str)], labels: &[(usize, &str, &str)]) -> Diagnostic {
    let mut sources = Sources::default();
    let ids: Vec<_> =
        files.iter().map(|(name, text)| sources.add(Source::new(name, *text))).collect();
    let mut diagnostic = Diagnostic::run("it went wrong");
    for &(file, part, label) in labels {
        let text = files[file].1;
        let start = if part.is_empty() { text.len() } else { text.find(part).unwrap() };
        diagnostic = diagnostic.label(Span::new(ids[file], start..start + part.len()), label);
    }
    diagnostic.with_sources(&sources)
}

#[test]
fn a_report_has_message_source_notes_and_help() {
    let diagnostic =
        pointing(&[("pegs.grid", "main {\n    settle fal()\n}\n")], &[(0, "fal", "here")]);
    let report = diagnostic.with_note("in main").with_help("did you mean `fall`?").report(false);
    assert_snapshot!(report, @r"
    × it went wrong
       ╭─[pegs.grid:2:12]
     2 │     settle fal()
       ·            ─┬─
       ·             ╰── here
       ╰────
      in main
      help: did you mean `fall`?
    ");
}

#[test]
fn near_labels_share_a_box_and_the_cause_comes_first() {
    let files = [("a.grid", "one\ntwo\nthree\n"), ("input", "é😀X")];
    let labels = [(1, "X", "cause"), (0, "three", "later"), (0, "one", "")];
    assert_snapshot!(pointing(&files, &labels).report(false), @r"
    × it went wrong
       ╭─[input:1:3]
     1 │ é😀X
       ·    ┬
       ·    ╰── cause
       ╰────
       ╭─[a.grid:1:1]
     1 │ one
       · ───
     2 │ two
     3 │ three
       · ──┬──
       ·   ╰── later
       ╰────
    ");
}

#[test]
fn the_end_of_a_file_is_shown_after_its_last_char() {
    assert_snapshot!(pointing(&[("input", "1 2\n\n")], &[(0, "", "more wanted")]).report(false), @r"
    × it went wrong
       ╭─[input:1:4]
     1 │ 1 2
       ·    ▲
       ·    ╰── more wanted
       ╰────
    ");
}

#[test]
fn a_long_line_is_cut_to_a_window() {
    let line = format!("{}X{}", "F".repeat(4_999_999), "F".repeat(1000));
    let report = pointing(&[("input", &line)], &[(0, "X", "")]).report(false);
    let lines: Vec<_> = report.lines().collect();
    assert_eq!(lines[1], "   ╭─[input:1:5000000]");
    assert_eq!(lines[2], format!(" 1 │ …{}X{}…", "F".repeat(40), "F".repeat(69)));
    assert_eq!(lines[3], format!("   · {}─", " ".repeat(41)));
}

#[test]
fn control_chars_are_escaped_everywhere() {
    let evil = "\u{1b}[2J\r\u{202e}";
    let diagnostic = pointing(&[(evil, &format!("{evil}X"))], &[(0, "X", evil)]);
    let report = diagnostic.with_note(evil).with_help(evil).report(false)
        + &Diagnostic::run(evil).report(false);
    assert_eq!(report.matches(r"\u{1b}[2J\r\u{202e}").count(), 6, "{report}");
    assert!(!report.contains(['\u{1b}', '\r', '\u{202e}']));
}

#[test]
fn json_counts_lines_and_columns_in_chars_from_one() {
    let json = pointing(&[("in\"put", "a\néé\u{1}b\nc")], &[(0, "b\nc", "here")]).to_json();
    assert_snapshot!(json, @r#"{"severity":"error","code":"run","message":"it went wrong","labels":[{"file":"in\"put","line":2,"column":4,"end_line":3,"end_column":2,"text":"here"}],"notes":[],"help":null}"#);
}

#[test]
fn any_spans_in_any_text_give_a_short_report_with_every_label() {
    let mut random = fastrand::Rng::with_seed(1);
    let long = "wide 😀 ".repeat(30);
    let parts = ["a", "\n", "\n\n", "\t", "é", "\u{1b}", "\u{301}", " ", &long];
    for _ in 0..1000 {
        let text: String = (0..random.usize(..12)).map(|_| random.choice(parts).unwrap()).collect();
        let mut sources = Sources::default();
        let file = sources.add(Source::new("file", text.as_str()));
        let count = random.usize(1..4);
        let diagnostic = (0..count).fold(Diagnostic::run("wrong"), |diagnostic, _| {
            let start = random.usize(..text.len() + 3);
            diagnostic.label(Span::new(file, start..start + random.usize(..400) / 8), "LABEL")
        });
        let report = diagnostic.with_sources(&sources).report(false);
        assert_eq!(report.matches("LABEL").count(), count, "{text:?}\n{report}");
        assert!(report.lines().all(|line| line.chars().count() < 200), "{report}");
    }
}
