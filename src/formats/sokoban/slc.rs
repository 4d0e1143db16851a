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
fn check_size(xml: &str) -> Result<()> {
    let mut depth = 0usize;
    for (count, tag) in xml.split('<').skip(1).enumerate() {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        match tag.bytes().next() {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'?' | b'!') => {}
            _ => depth += usize::from(!is_empty),
        }
        limits::NESTING.check(depth, "this XML")?;
        limits::XML_TAGS.check(count, "this XML")?;
    }
    Ok(())
}
