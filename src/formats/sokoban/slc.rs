//! `.slc` files: XML with a `<Level>` for each level, and in it an `<L>` for each row.

use roxmltree::Node;

use super::level::{Levels, Line};
use crate::formats::document::Document;
use crate::formats::scan::Part;
use crate::source::{Result, limits};

pub(super) fn is_xml(text: Part) -> bool {
    let text = text.trim();
    text.text.starts_with('<') && (text.after("<?xml").is_some() || text.text.contains("<L>"))
}

pub(super) fn read(file: Document, levels: &mut Levels) -> Result<()> {
    let xml = file.whole().trim();
    check_size(xml.text)?;
    let tree = roxmltree::Document::parse(xml.text).map_err(|why| {
        let line = xml.lines().nth((why.pos().row as usize).saturating_sub(1));
        let line = line.unwrap_or(xml.from(xml.end()));
        file.error(format!("the `.slc` file is not valid XML: {why}"), line.bytes(), "in this line")
    })?;
    let is = |node: &Node, name: &str| node.tag_name().name().eq_ignore_ascii_case(name);
    for level in tree.descendants().filter(|node| is(node, "Level")) {
        let rows = level.children().filter(|node| is(node, "L")).map(|row| Line {
            start: xml.start + row.first_child().unwrap_or(row).range().start,
            text: row.text().unwrap_or_default().trim_end(),
        });
        let tag =
            file.whole().from(xml.start + level.range().start).until(xml.start + level.range().end);
        levels.add(&rows.collect::<Vec<_>>(), tag.first_line().bytes())?;
    }
    Ok(())
}

/// The XML parser calls itself for each open element, and keeps a node for each.
fn check_size(mut xml: &str) -> Result<()> {
    const UNPARSED: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let (mut depth, mut tags) = (0usize, 0usize);
    while let Some((_, rest)) = xml.split_once('<') {
        tags = limits::XML_TAGS.check(tags + 1, "this XML")?;
        let unparsed =
            UNPARSED.iter().find_map(|(start, end)| Some((rest.strip_prefix(start)?, end)));
        if let Some((inside, end)) = unparsed {
            xml = inside.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let tag;
        (tag, xml) = rest.split_at(tag_length(rest));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth = limits::NESTING.check(depth + 1, "this XML")?;
        }
    }
    Ok(())
}

/// Up to the first `>` that is not in quotes.
fn tag_length(text: &str) -> usize {
    let mut open_quote = None;
    let end = text.bytes().position(|byte| {
        match (open_quote, byte) {
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (Some(quote), _) if quote == byte => open_quote = None,
            _ => {}
        }
        byte == b'>' && open_quote.is_none()
    });
    end.unwrap_or(text.len())
}
