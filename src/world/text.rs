//! Texts, indexed by char.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;

use super::{List, Value, to_char};
use crate::source::pace::pace;
use crate::source::{FileId, Result, Source, Span, limits};

#[derive(Clone, Debug)]
pub(crate) struct Text {
    store: Store,
    /// Worked out when first needed: where each char starts, or `None` if each is one byte.
    starts: OnceCell<Option<Vec<u32>>>,
    /// Worked out when first needed too: see [`Text::brief`].
    brief: Cell<u64>,
}

#[derive(Clone, Debug)]
enum Store {
    /// A short one needs no memory of its own.
    Owned(CompactString),
    /// A part of an input, which is not copied, and which errors can point into.
    Input(Arc<String>, Span),
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text::new(Store::Owned(string.into()))
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Text {
        Text::new(Store::Owned(string.into()))
    }
}

impl Text {
    pub const NO_BRIEF: u64 = 0;
    /// Where native code finds the brief.
    #[cfg(feature = "jit")]
    pub const BRIEF: usize = std::mem::offset_of!(Text, brief);

    fn new(store: Store) -> Text {
        Text { store, starts: OnceCell::new(), brief: Cell::new(Text::NO_BRIEF) }
    }

    /// These bytes of an input, as they stand.
    pub fn of_input(source: &Source, file: FileId, bytes: Range<usize>) -> Text {
        Text::new(Store::Input(source.text.clone(), Span::new(file, bytes)))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.store {
            Store::Owned(string) => string,
            Store::Input(whole, span) => &whole[span.bytes()],
        }
    }

    /// Quicker than through [`Text::as_str`], which checks where chars begin.
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.store {
            Store::Owned(string) => string.as_bytes(),
            Store::Input(whole, span) => &whole.as_bytes()[span.bytes()],
        }
    }

    /// The first seven bytes and then the length, which tell most texts apart in one comparison, and
    /// put them in order.
    #[inline]
    pub fn brief(&self) -> u64 {
        if self.brief.get() == Text::NO_BRIEF {
            self.work_out_brief();
        }
        self.brief.get()
    }

    #[inline(never)]
    fn work_out_brief(&self) {
        let bytes = self.as_bytes();
        let start =
            bytes.iter().zip((1..8).rev()).map(|(&byte, place)| u64::from(byte) << (8 * place));
        self.brief.set(start.sum::<u64>() + bytes.len().min(254) as u64 + 1);
    }

    /// Whether every text with the same brief is the same.
    #[inline]
    pub fn is_told_by_brief(&self) -> bool {
        self.brief() & 0xff <= 8
    }

    /// Where these bytes of the text stand in the input, if it came from there unchanged.
    pub fn span_of(&self, bytes: Range<usize>) -> Option<Span> {
        let Store::Input(_, span) = &self.store else { return None };
        let start = span.start as usize;
        Some(Span::new(span.file, start + bytes.start..start + bytes.end))
    }

    fn starts(&self) -> Option<&[u32]> {
        let string = self.as_str();
        self.starts.get_or_init(|| (!string.is_ascii()).then(|| starts_of(string))).as_deref()
    }

    /// The chars, as a list.
    pub fn letters(&self) -> List {
        pace(8 * self.as_bytes().len());
        List::Ints(match self.as_bytes() {
            bytes if bytes.is_ascii() => bytes.iter().map(|&byte| byte.into()).collect(),
            _ => self.as_str().chars().map(|letter| letter as i64).collect(),
        })
    }

    /// The inverse of [`Text::letters`].
    pub fn of_letters(codes: &[i64]) -> Text {
        pace(codes.len());
        let string = match codes.iter().fold(0, |all, code| all | code) {
            0..0x80 if let Some(short) = [0; 24].get_mut(..codes.len()) => {
                short.iter_mut().zip(codes).for_each(|(byte, &code)| *byte = code as u8);
                CompactString::from_utf8(short).expect("they are ASCII")
            }
            0..0x80 => {
                let bytes = codes.iter().map(|&code| code as u8).collect();
                String::from_utf8(bytes).expect("they are ASCII").into()
            }
            _ => codes.iter().map(|&code| to_char(code)).collect(),
        };
        Text::new(Store::Owned(string))
    }

    /// In chars.
    pub fn len(&self) -> usize {
        self.starts().map_or(self.as_str().len(), <[u32]>::len)
    }

    /// The byte at which the char of this index starts; the length in bytes, after the last.
    fn offset(&self, index: usize) -> usize {
        let Some(starts) = self.starts() else { return index };
        starts.get(index).map_or(self.as_str().len(), |&start| start as usize)
    }

    /// The char at an index, if there is one and the text is known to be ASCII.
    #[inline]
    pub fn ascii_at(&self, index: usize) -> Option<char> {
        let is_ascii = matches!(self.starts.get(), Some(None));
        self.as_bytes().get(index).filter(|_| is_ascii).map(|&byte| byte.into())
    }

    pub fn char_at(&self, index: usize) -> char {
        self.as_str()[self.offset(index)..].chars().next().expect("the index was checked")
    }

    pub fn slice(&self, chars: Range<usize>) -> Text {
        self.part(self.offset(chars.start)..self.offset(chars.end))
    }

    /// By bytes. A part of an input stays one.
    pub fn part(&self, bytes: Range<usize>) -> Text {
        let store = match (&self.store, self.span_of(bytes.clone())) {
            (Store::Input(whole, _), Some(span)) => Store::Input(whole.clone(), span),
            _ => {
                pace(bytes.len());
                Store::Owned(self.as_str()[bytes].into())
            }
        };
        // Otherwise `t = t[1..]` would look through all of the rest each time.
        let is_ascii = matches!(self.starts.get(), Some(None));
        Text {
            starts: if is_ascii { OnceCell::from(None) } else { OnceCell::new() },
            ..Text::new(store)
        }
    }

    /// The bytes of the first occurrence of a char or a text.
    pub fn find(&self, wanted: &Value) -> Option<Range<usize>> {
        let mut buffer = [0; 4];
        let wanted = match wanted {
            Value::Int(crate::ir::VOID) => return None,
            Value::Int(code) => to_char(*code).encode_utf8(&mut buffer),
            _ => wanted.str(),
        };
        let start = match wanted.as_bytes() {
            &[byte] => memchr::memchr(byte, self.as_str().as_bytes()),
            wanted => memchr::memmem::find(self.as_bytes(), wanted),
        }?;
        Some(start..start + wanted.len())
    }

    pub fn append(&mut self, more: &str) -> Result<()> {
        let end = self.as_str().len();
        limits::TEXT_LENGTH.check(end + more.len(), "this text")?;
        self.owned().push_str(more);
        match self.starts.get_mut() {
            Some(Some(starts)) => {
                starts.extend(more.char_indices().map(|(at, _)| (end + at) as u32))
            }
            Some(None) if !more.is_ascii() => self.starts = OnceCell::new(),
            _ => {}
        }
        Ok(())
    }

    pub fn truncate(&mut self, bytes: usize) {
        self.owned().truncate(bytes);
        if let Some(Some(starts)) = self.starts.get_mut() {
            starts.truncate(starts.partition_point(|&start| (start as usize) < bytes));
        }
    }

    fn owned(&mut self) -> &mut CompactString {
        self.brief.set(Text::NO_BRIEF);
        if let Store::Input(..) = self.store {
            self.store = Store::Owned(self.as_str().into());
        }
        let Store::Owned(string) = &mut self.store else { unreachable!("it was just copied") };
        string
    }
}

/// The byte at which each char starts. The length of the next cannot be foreseen, so no branch asks.
fn starts_of(string: &str) -> Vec<u32> {
    let (mut starts, mut count) = (vec![0; string.chars().count() + 1], 0);
    for (at, byte) in (0..).zip(string.bytes()) {
        starts[count] = at;
        count += usize::from(byte >> 6 != 0b10);
    }
    starts.truncate(count);
    starts
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Text) -> Ordering {
        let (a, b) = (self.brief(), other.brief());
        if a >> 8 != b >> 8 || self.is_told_by_brief() {
            return a.cmp(&b);
        }
        pace(self.as_bytes().len() / 16);
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Text) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.is_told_by_brief() {
            return state.write_u64(self.brief());
        }
        pace(self.as_bytes().len());
        self.as_bytes().hash(state);
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        self.brief() == other.brief() && (self.is_told_by_brief() || self.cmp(other).is_eq())
    }
}

impl Eq for Text {}
