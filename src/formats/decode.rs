//! Turns the bytes of a program or an input into text with `\n` line ends, however it was saved.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use flate2::bufread::GzDecoder;
use memchr::memmem;

use crate::source::{Code, Diagnostic, Result, Source, Sources, Span, limits};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const DOS_END_OF_FILE: u8 = 0x1a;
/// A lone CR and the no-break spaces, each with the char that it stands for.
const RESPELLED: [(&str, &str); 4] =
    [("\r", "\n"), ("\u{a0}", " "), ("\u{2007}", " "), ("\u{202f}", " ")];

/// Clean ASCII is not copied. An error carries its own source, so it is ready to be shown.
pub(crate) fn decode(name: &str, mut bytes: Vec<u8>) -> Result<Source> {
    if bytes.starts_with(GZIP_MAGIC) {
        bytes = unpack(name, &bytes)?;
    }
    limits::INPUT_SIZE.check(bytes.len(), &format!("`{name}`"))?;
    if is_clean_ascii(&bytes) {
        return Ok(Source::new(name, String::from_utf8(bytes).expect("ASCII is UTF-8")));
    }
    let text = tidy(&to_text(&bytes));
    limits::INPUT_SIZE.check(text.len(), &format!("`{name}`"))?;
    match memchr::memchr(0, text.as_bytes()) {
        Some(at) => Err(not_text(name, &text[..at])),
        None => Ok(Source::new(name, text)),
    }
}

/// A gzip file is a series of members, which may be followed by padding.
fn unpack(name: &str, mut packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = vec![];
    while !packed.iter().all(is_padding) {
        let mut member = GzDecoder::new(&mut packed);
        let room = limits::INPUT_SIZE.most - bytes.len();
        // One more byte tells a full file from one that is too long, without a buffer twice the size.
        let outcome = member.by_ref().take(room as u64).read_to_end(&mut bytes);
        let excess = outcome.and_then(|_| member.read(&mut [0])).map_err(|why| {
            Diagnostic::new(Code::Input, format!("`{name}` is a damaged gzip file: {why}"))
        })?;
        limits::INPUT_SIZE.check(bytes.len() + excess, &format!("`{name}`, unpacked,"))?;
    }
    Ok(bytes)
}

/// What tapes, old systems and editors add to the end of a file.
fn is_padding(byte: &u8) -> bool {
    matches!(*byte, 0 | DOS_END_OF_FILE) || byte.is_ascii_whitespace()
}

/// Whether there is nothing to decode, tidy or refuse. A fold, so that it runs as vector code.
fn is_clean_ascii(bytes: &[u8]) -> bool {
    let is_odd = |byte: u8| (byte as i8 <= 0) | (byte == b'\r');
    end_of_text(bytes) == bytes.len()
        && bytes.chunks(4096).all(|chunk| !chunk.iter().fold(false, |odd, &b| odd | is_odd(b)))
}

/// A Ctrl-Z ends the text, if only padding follows it.
fn end_of_text(bytes: &[u8]) -> usize {
    let padding = bytes.iter().rposition(|byte| !is_padding(byte)).map_or(0, |last| last + 1);
    memchr::memchr(DOS_END_OF_FILE, &bytes[padding..]).map_or(bytes.len(), |at| padding + at)
}

/// In the encoding that a byte order mark names, or else in the one that `chardetng` guesses.
fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    /// The detector is slow, so it sees only this much from the first byte beyond ASCII on.
    const SAMPLE: usize = 1 << 13;
    /// A country's domain, which is how the detector is told to expect Windows-1252.
    const WESTERN: &[u8] = b"uk";
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}

fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for line in text[..end_of_text(text.as_bytes())].split_inclusive('\n') {
        // A second conversion to Windows line ends leaves two CRs before the LF.
        match line.strip_suffix('\n') {
            Some(line) => tidied.extend([line.trim_end_matches('\r'), "\n"]),
            None => tidied += line,
        }
    }
    for (odd, usual) in RESPELLED {
        if memmem::find(tidied.as_bytes(), odd.as_bytes()).is_some() {
            tidied = tidied.replace(odd, usual);
        }
    }
    tidied
}

/// Points just after the text that could be read.
fn not_text(name: &str, readable: &str) -> Diagnostic {
    let shown = format!("{readable}{}", char::REPLACEMENT_CHARACTER);
    let place = readable.len()..shown.len();
    let mut sources = Sources::default();
    let file = sources.add(Source::new(name, shown));
    Diagnostic::new(Code::Input, format!("`{name}` holds binary data, not text"))
        .label(Span::new(file, place), "a zero byte")
        .with_help("save it as plain text, in UTF-8")
        .with_sources(&sources)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_mix_of_line_ends_becomes_line_feeds() {
        let source = super::decode("mixed", "\ré\r\nb\r\r\nc\r\rd\n\re\r\x1a".into()).unwrap();
        assert_eq!(*source.text, "\né\nb\nc\n\nd\n\ne\n");
    }
}
