//! `.slc` files: XML with a `<Level>` for each level, and in it an `<L>` for each row. Other text is
//! never decoded, so a bare `&` or an HTML entity in a title does no harm.

use hashbrown::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::level::Levels;
use crate::formats::document::Document;
use crate::formats::scan::Part;
use crate::source::{Result, limits};

pub(super) fn is_xml(text: Part) -> bool {
    let text = text.trim();
    text.text.starts_with('<') && (text.after("<?xml").is_some() || text.text.contains("<L>"))
}

pub(super) fn read(file: Document, levels: &mut Levels) -> Result<()> {
    let xml = file.whole();
    let mut reader = Reader::from_str(xml.text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let invalid = |why: String, at: usize| {
        let line = xml.line_at(at).bytes();
        file.error(format!("the `.slc` file is not valid XML: {why}"), line, "in this line")
    };
    // The start tags of the elements that are open, and the level's rows with their first bytes.
    let (mut open, mut rows) = (vec![], Vec::<(usize, String)>::new());
    let (mut entities, mut expanded) = (entities_of(""), 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let event = event.map_err(|why| invalid(why.to_string(), reader.error_position() as _))?;
        let end = reader.buffer_position() as usize;
        let row = rows.last_mut().filter(|_| open.last().is_some_and(|(tag, _)| is(tag, "L")));
        match (event, row) {
            (Event::DocType(_), _) => entities = entities_of(&xml.text[start..end]),
            (Event::Start(tag), _) => {
                if is(&tag, "L") {
                    rows.push((end, String::new()));
                } else if is(&tag, "Level") {
                    rows.clear();
                }
                open.push((tag, start..end));
                limits::NESTING.check(open.len(), "this XML")?;
            }
            (Event::End(_), _) => {
                if let Some((_, place)) = open.pop().filter(|(tag, _)| is(tag, "Level")) {
                    let lines = rows.iter().map(|(start, text)| Part { start: *start, text });
                    levels.add(&lines.map(Part::trim_end).collect::<Vec<_>>(), place)?;
                    rows.clear();
                }
            }
            (Event::Text(text), Some((_, row))) => row.push_str(&text),
            (Event::CData(text), Some((_, row))) => row.push_str(&text),
            (Event::GeneralRef(name), Some((_, row))) => match name.resolve_char_ref() {
                Ok(Some(letter)) => row.push(if letter == '\u{a0}' { ' ' } else { letter }),
                _ => {
                    let value = entities.get(&*name).copied().unwrap_or(&xml.text[start..end]);
                    expanded =
                        limits::GRID_CELLS.check(expanded + value.len(), "this collection")?;
                    row.push_str(value);
                }
            },
            (Event::Eof, _) => break,
            _ => {}
        }
    }
    match open.pop() {
        Some((_, tag)) => Err(invalid("it ends before this tag is closed".into(), tag.start)),
        None => Ok(()),
    }
}

fn is(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().as_ref().eq_ignore_ascii_case(name)
}

/// HTML's `&nbsp;`, and each `<!ENTITY name "value">` in a `<!DOCTYPE>`. No other file is read.
fn entities_of(doctype: &str) -> HashMap<&str, &str> {
    let declared = doctype.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let mut parts = declaration.split(['"', '\'']);
        Some((parts.next()?.trim(), parts.next()?))
    });
    [("nbsp", " ")].into_iter().chain(declared).collect()
}
