//! The bundled programs and their inputs, in every way that a file gets saved.

use std::io::Write;

use flate2::write::GzEncoder;
use gridlang::{Options, Program};

use crate::support::Folder;

/// An input for each type that the bundled programs read, and the answer to it.
const SAMPLES: [(&str, &str, &str); 8] = [
    ("robot", "FFFRFF\nLFG\n", "X\n"),
    ("fifteen", "1 2 3\n4 0 6\n7 5 8\n", "2\n"),
    ("patrol", ".#....\n....#.\n.^....\n......\n...#..\n", "9\n1\n"),
    ("robot-mat", " B\n@D\n\nRFLFG\n", "B\n"),
    ("life", "#N Beacon\nx = 4, y = 4, rule = B3/S23\n2o$2o$2b2o$2b2o!\n", "8\n"),
    ("life", "!Name: Blinker\n.O.\n.O.\n.O.\n", "3\n"),
    ("life", "#Life 1.06\n0 0\n1 0\n2 0\n", "3\n"),
    ("sokoban", "; 1\n\n  #####\n###   #\n#@ $ .#\n#######\n", "3 rrr\n"),
];

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(vec![], flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn ways_to_save(text: &str) -> [(&'static str, Vec<u8>); 15] {
    let windows = text.replace('\n', "\r\n");
    [
        ("as it is", text.into()),
        ("CRLF", windows.clone().into()),
        ("CRLF twice", text.replace('\n', "\r\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte order mark", format!("\u{feff}{windows}").into()),
        ("UTF-16 LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(text, u16::to_be_bytes)),
        ("no last line end", text.trim_end_matches('\n').into()),
        ("empty lines around", format!("\n \n{text}\n\t\n\n").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("Ctrl-Z and a line end", format!("{windows}\x1a\r\n").into()),
        ("padded with Ctrl-Z", format!("{text}\x1a\x1a\x1a").into()),
        ("gzip", gzipped(&windows)),
        ("gzip padded with zeros", [gzipped(text), vec![0; 99]].concat()),
        ("gzip in two members", [gzipped(&text[..3]), gzipped(&text[3..])].concat()),
    ]
}

#[test]
fn an_input_gives_the_same_answer_however_it_was_saved() {
    for (name, input, answer) in SAMPLES {
        let program = Program::bundled(name).unwrap();
        for (way, bytes) in ways_to_save(input) {
            let outcome = program.run(bytes, &Options::new()).map_err(|error| error.report(false));
            assert_eq!(outcome.as_deref(), Ok(answer), "{name}, {way}");
        }
    }
}

#[test]
fn a_program_runs_however_it_was_saved() {
    let folder = Folder::new();
    for (way, bytes) in ways_to_save(include_str!("../../../programs/robot.grid")) {
        let outcome = folder.write("mine.grid", bytes).grid(&["mine.grid", "-i", "FFFRFFLFG"]);
        assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("X\n", ""), "{way}");
    }
}

#[test]
fn a_file_a_pipe_and_an_argument_are_read_alike() {
    let (folder, text) = (Folder::new(), "\u{feff}1\u{a0}2\r\n0 3\r");
    folder.write("tiles.txt", utf16(&text[3..], u16::to_le_bytes));
    assert_eq!(folder.grid(&["run", "fifteen", "tiles.txt"]).output(), "1\n");
    assert_eq!(folder.piped(&["run", "fifteen"], gzipped(text)).output(), "1\n");
    assert_eq!(folder.grid(&["run", "fifteen", "-i", text]).output(), "1\n");
}

#[test]
fn a_name_in_an_old_windows_encoding_is_no_obstacle() {
    let collection = b"Author: Andr\xe9\n\n#####\n#@$.#\n#####\n";
    let output = Program::bundled("sokoban").unwrap().run(collection, &Options::new());
    assert_eq!(output.unwrap(), "1 r\n");
}

#[test]
fn no_title_is_an_obstacle_whatever_its_bytes() {
    let sokoban = Program::bundled("sokoban").unwrap();
    for title in [
        &b"\xbbGru\xdf\xab"[..],
        b"caf\xc3\xa9 \xff",
        b"\xef\xbb\xbf\xa9 2001",
        b"\xd1\xea\xeb\xe0\xe4",
        b"\x91\x71\x8c\xc9\x94\xd4",
    ] {
        for file in [
            [title, b"\r\n#####\r\n#@$.#\r\n#####\r\n\x1a"].concat(),
            [
                b"<?xml version='1.0' encoding='ISO-8859-1'?><a>",
                title,
                b"<Level><L>#@$.#</L></Level></a>",
            ]
            .concat(),
        ] {
            assert_eq!(sokoban.run(&file[..], &Options::new()).unwrap(), "1 r\n", "{file:?}");
        }
    }
}

#[test]
fn text_beyond_ascii_keeps_its_chars() {
    let echo = Program::compile("echo.grid", "input all: text\nmain { print(all) }").unwrap();
    let (ascii, accents) = ("a".repeat(50_000), "été ".repeat(20_000) + "é");
    for text in ["déjà vu", "Größe\nmaß", "5 € “each”", "é", &format!("{ascii} été"), &accents]
    {
        let legacy = encoding_rs::WINDOWS_1252.encode(text).0;
        for bytes in [text.as_bytes(), &legacy] {
            assert!(echo.run(bytes, &Options::new()).unwrap().trim_end() == text, "{text:.20}");
        }
    }
}

#[test]
fn what_is_not_text_is_called_so() {
    let (life, packed) = (Program::bundled("life").unwrap(), gzipped("3o!"));
    for (bytes, cause) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "holds binary data"),
        (b"PK\x03\x04\x14\0\0\0", "holds binary data"),
        (&packed[..packed.len() - 9], "damaged gzip"),
        (&[&packed[..], b"\0more"].concat(), "damaged gzip"),
    ] {
        let error = life.run(bytes, &Options::new()).unwrap_err();
        assert!(error.message().contains(cause), "{bytes:?}: {}", error.message());
    }
}

#[test]
fn curly_quotes_in_a_program_are_pointed_at() {
    let error = Program::compile("quotes.grid", "main { print(“hello”) }").unwrap_err();
    assert_eq!(super::place(&error), "quotes.grid:1:14");
    assert!(error.report(false).contains("curly"), "{}", error.report(false));
}
