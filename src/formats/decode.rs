//! Turns the bytes of a program or an input into text with `\n` line ends, however it was saved.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use flate2::bufread::MultiGzDecoder;

use crate::source::{Code, Diagnostic, Result, Source, Sources, Span, limits};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const DOS_END_OF_FILE: char = '\x1a';
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// Clean UTF-8 is not copied. An error carries its own source, so it is ready to be shown.
pub(crate) fn decode(name: &str, mut bytes: Vec<u8>) -> Result<Source> {
    if bytes.starts_with(GZIP_MAGIC) {
        bytes = unpack(name, &bytes)?;
    }
    limits::INPUT_SIZE.check(bytes.len(), &format!("`{name}`"))?;
    let is_plain = is_plain(&bytes);
    let mut text = to_text(name, bytes)?;
    if text.ends_with(DOS_END_OF_FILE) {
        text.pop();
    }
    if !is_plain {
        text = tidy(text);
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            return Err(not_text(name, &text[..at]));
        }
        limits::INPUT_SIZE.check(text.len(), &format!("`{name}`"))?;
    }
    Ok(Source::new(name, text))
}

fn unpack(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = vec![];
    let mut stream = MultiGzDecoder::new(packed);
    let outcome = stream.by_ref().take(limits::INPUT_SIZE.most as u64).read_to_end(&mut bytes);
    // One more byte tells a full file from one that is too long, without a buffer twice the size.
    match outcome.and_then(|_| stream.read(&mut [0])) {
        Ok(0) => Ok(bytes),
        Ok(_) => Err(limits::INPUT_SIZE.refusal(&format!("`{name}`, unpacked,"))),
        Err(why) => {
            Err(Diagnostic::new(Code::Input, format!("`{name}` is a damaged gzip file: {why}")))
        }
    }
}

/// Whether this is ASCII with nothing to tidy or refuse. A fold, so that it runs as vector code.
fn is_plain(bytes: &[u8]) -> bool {
    let is_odd = |byte: u8| (byte as i8 <= 0) | (byte == b'\r');
    bytes.chunks(4096).all(|chunk| !chunk.iter().fold(false, |odd, &byte| odd | is_odd(byte)))
}

fn to_text(name: &str, mut bytes: Vec<u8>) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    bytes.drain(..mark);
    if encoding != UTF_8 {
        let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes);
        return match text.split_once(char::REPLACEMENT_CHARACTER) {
            Some((before, _)) if is_damaged => Err(not_text(name, before)),
            _ => Ok(text.into_owned()),
        };
    }
    String::from_utf8(bytes).or_else(|error| {
        // Old level collections name their authors in Windows-1252. Damaged UTF-8 is not that.
        let bytes = error.as_bytes();
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(bytes);
        let is_legacy = mark == 0
            && bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii())
            && text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace())
            && bytes.iter().filter(|byte| !byte.is_ascii()).count() * 2 < bytes.len();
        let before = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if is_legacy { Ok(text.into_owned()) } else { Err(not_text(name, before)) }
    })
}

fn tidy(mut text: String) -> String {
    if text.contains('\r') {
        text = without_returns(text);
    }
    if !text.is_ascii() && text.contains(NO_BREAK_SPACES) {
        text = text.replace(NO_BREAK_SPACES, " ");
    }
    text
}

/// Each CR is a line end, but for those before an LF. There may be two: a second conversion to
/// Windows line ends leaves that.
fn without_returns(text: String) -> String {
    let mut bytes = text.into_bytes();
    let (mut read, mut kept) = (0, 0);
    while read < bytes.len() {
        let length = memchr::memchr(b'\r', &bytes[read..]).unwrap_or(bytes.len() - read);
        bytes.copy_within(read..read + length, kept);
        (read, kept) = (read + length, kept + length);
        let returns = bytes[read..].iter().take_while(|&&byte| byte == b'\r').count();
        read += returns;
        if bytes.get(read) != Some(&b'\n') {
            bytes[kept..][..returns].fill(b'\n');
            kept += returns;
        }
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// Points just after the text that could be read.
fn not_text(name: &str, readable: &str) -> Diagnostic {
    let readable = readable.split('\0').next().unwrap_or_default();
    let mut shown = tidy(readable.to_owned());
    let start = shown.len();
    shown.push(char::REPLACEMENT_CHARACTER);
    let place = start..shown.len();
    let mut sources = Sources::default();
    let file = sources.add(Source::new(name, shown));
    Diagnostic::new(Code::Input, format!("`{name}` holds binary data, not text"))
        .label(Span::new(file, place), "this is not UTF-8 text")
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
