//! Turns the bytes of a program or an input into text with `\n` line ends, however it was saved.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding};
use flate2::bufread::GzDecoder;

use crate::source::pace::{pace, stoppable};
use crate::source::{Code, Diagnostic, NO_BREAK_SPACES, Result, Source, Sources, Span, limits};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const DOS_END_OF_FILE: u8 = 0x1a;
/// The bytes that are unpacked or decoded between two checks of the limits.
const CHUNK: usize = 1 << 16;

/// Clean ASCII is not copied. An error carries its own source, so it is ready to be shown.
pub(crate) fn decode(name: &str, mut bytes: Vec<u8>) -> Result<Source> {
    stoppable(move || {
        if bytes.starts_with(GZIP_MAGIC) {
            bytes = unpack(name, &bytes)?;
        }
        limits::INPUT_SIZE.check(bytes.len(), &format!("`{name}`"))?;
        if is_clean_ascii(&bytes) {
            return Ok(Source::new(name, String::from_utf8(bytes).expect("ASCII is UTF-8")));
        }
        let mut text = to_text(name, &bytes)?;
        text.truncate(end_of_text(text.as_bytes()));
        match memchr::memchr(0, text.as_bytes()) {
            Some(at) => Err(not_text(name, text, at)),
            None => Ok(Source::new(name, text)),
        }
    })
}

/// A gzip file is a series of members, which may be followed by padding.
fn unpack(name: &str, mut packed: &[u8]) -> Result<Vec<u8>> {
    let (mut bytes, mut chunk, what) = (vec![], vec![0; CHUNK], format!("`{name}`, unpacked,"));
    let damaged =
        |why| Diagnostic::new(Code::Input, format!("`{name}` is a damaged gzip file: {why}"));
    while !packed.iter().all(is_padding) {
        pace(CHUNK);
        let mut member = GzDecoder::new(&mut packed);
        while let count @ 1.. = member.read(&mut chunk).map_err(damaged)? {
            let length = limits::INPUT_SIZE.check(bytes.len() + count, &what)?;
            // A full buffer is copied to a larger one.
            pace(if length > bytes.capacity() { length } else { count });
            bytes.extend_from_slice(&chunk[..count]);
        }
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
fn to_text(name: &str, bytes: &[u8]) -> Result<String> {
    /// The detector is slow, so it sees only this much to each side of the first byte beyond ASCII.
    const SAMPLE: usize = 1 << 13;
    /// A country's domain, which is how the detector is told to expect Windows-1252.
    const WESTERN: &[u8] = b"uk";
    let ascii = Encoding::ascii_valid_up_to(bytes);
    let (start, end) = (ascii.saturating_sub(SAMPLE), bytes.len().min(ascii + SAMPLE));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    let mut decoder = detector.guess(Some(WESTERN), Utf8Detection::Allow).new_decoder();

    // Room for the longest text there could be: what is never written costs no memory.
    let mut text = String::with_capacity((limits::INPUT_SIZE.most + CHUNK).min(3 * bytes.len()));
    let (mut rest, mut returns, what) = (bytes, 0, format!("`{name}`"));
    loop {
        pace(CHUNK);
        let mut chunk = String::with_capacity(CHUNK);
        let (outcome, read, _) = decoder.decode_to_string(rest, &mut chunk, true);
        rest = &rest[read..];
        append_tidied(&mut text, chunk, &mut returns);
        limits::INPUT_SIZE.check(text.len(), &what)?;
        if outcome == CoderResult::InputEmpty {
            return Ok(text);
        }
    }
}

/// Makes spaces and line ends the usual ones. `returns` counts the CRs that came last.
fn append_tidied(text: &mut String, mut chunk: String, returns: &mut usize) {
    if !chunk.is_ascii() && chunk.contains(NO_BREAK_SPACES) {
        chunk = chunk.replace(NO_BREAK_SPACES, " ");
    }
    let mut start = 0;
    for end in memchr::memchr_iter(b'\r', chunk.as_bytes()).chain([chunk.len()]) {
        let part = &chunk[std::mem::replace(&mut start, end + 1)..end];
        if !part.is_empty() {
            // CRs before an LF end no line. A second conversion to Windows line ends leaves two.
            let surplus = if part.starts_with('\n') { *returns } else { 0 };
            text.truncate(text.len() - surplus);
            text.push_str(part);
            *returns = 0;
        }
        if !matches!(chunk.as_bytes()[end..], [] | [_, b'\n', ..]) {
            text.push('\n');
            *returns += 1;
        }
    }
}

/// Points at the zero byte.
fn not_text(name: &str, mut shown: String, at: usize) -> Diagnostic {
    shown.replace_range(at.., "\u{fffd}");
    let place = at..shown.len();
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

    #[test]
    fn chunks_may_end_anywhere_and_each_is_paced() {
        for shift in 0..8 {
            let (start, times) = ("a".repeat(shift), super::CHUNK / 2);
            let saved = start.clone() + &"é\u{a0}b\r\r\n".repeat(times);
            let (text, paced) =
                crate::source::pace::paced(|| super::to_text("long", saved.as_bytes()));
            assert!(text.unwrap() == start + &"é b\n".repeat(times));
            assert!(paced >= saved.len());
        }
    }
}
