//! Walks what the grammar matched, and lists its tokens with the comments and line ends between them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::{Brackets, Chain, Indent, Joint, JointKind, Layout, Seam, Shape, Token};
use super::{pictures, spacing};
use crate::source::{FileId, Result, with_room};
use crate::syntax::{Node, Rule, parse_concrete};

/// An item of up to so many tokens is small, as `(1, -1)` and `'#' = "gray"` are.
const SMALL_ITEM: usize = 6;

pub(super) fn read(file: FileId, source: &str) -> Result<Layout<'_>> {
    let mut reader = Reader { source, ..Reader::default() };
    for node in parse_concrete(file, source)?.iter().filter(|node| node.rule() != Rule::END) {
        let first = reader.layout.tokens.len();
        reader.seam =
            Some(Seam { glue: "", line_end: "", indent: Indent::Margin, may_break: true });
        let continued = Indent::From(first, 1);
        reader.part(node, Context { parent: Rule::program, within: None, continued });
        reader.layout.tokens[first].starts_line = true;
    }
    let mut layout = reader.layout;
    let leading = layout.tokens[0].above.iter().take_while(|line| line.is_empty()).count();
    layout.tokens[0].above.drain(..leading);
    if let Some(end) = layout.tokens.last_mut() {
        while end.above.pop_if(|line| line.is_empty()).is_some() {}
    }
    Ok(layout)
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    layout: Layout<'a>,
    /// The byte after the last token.
    read: usize,
    /// The seam of the next token, if that begins an item or closes a bracket.
    seam: Option<Seam>,
    /// Whether the last token was an operator that began a line, and is to end the one before.
    owes_line_end: bool,
}

/// What a node stands in.
#[derive(Clone, Copy)]
struct Context {
    parent: Rule,
    within: Option<usize>,
    /// The indentation of a line that goes on with the statement or item.
    continued: Indent,
}

impl<'a> Reader<'a> {
    fn next_index(&self) -> usize {
        self.layout.tokens.len()
    }

    fn part(&mut self, node: &Node<'a>, context: Context) {
        let (rule, text) = (node.rule(), node.text());
        let has_rows = matches!(rule, Rule::pattern | Rule::replacement) && has_rows(node);
        let shape = match rule {
            _ if has_rows && let Some(rows) = pictures::rows(self.source, node.bytes()) => rows,
            Rule::picture => pictures::picture(text),
            Rule::operator if text.starts_with("not") => Shape::Plain("not in"),
            Rule::shebang => Shape::Plain(text.trim_end()),
            _ if rule == Rule::text || node.parts().len() == 0 => Shape::Plain(text),
            _ => return with_room(|| self.form(node, Context { parent: rule, ..context })),
        };
        self.token(shape, rule, node.bytes(), context);
    }

    /// Reads the parts of a node that is no single token.
    fn form(&mut self, node: &Node<'a>, context: Context) {
        let (parts, first) = (own_parts(node), self.next_index());
        let has_body =
            node.rule() != Rule::block && parts.iter().any(|it| it.rule() == Rule::OPEN_BRACE);
        let (mut head, mut bodies, mut joints) = (first, vec![], BTreeMap::<_, Vec<_>>::new());
        let mut rest = &parts[..];
        while let [part, after @ ..] = rest {
            rest = after;
            let index = self.next_index();
            match part.rule() {
                Rule::OPEN_PAREN | Rule::OPEN_BRACKET | Rule::OPEN_BRACE => {
                    let inside;
                    (inside, rest) =
                        after.split_at(1 + after.iter().take_while(|it| !closes(it)).count());
                    let is_body = has_body && part.rule() == Rule::OPEN_BRACE;
                    let continued = if is_body { Indent::From(head, 0) } else { context.continued };
                    self.part(part, Context { continued, ..context });
                    let brackets =
                        self.bracketed(inside, if is_body { head } else { index }, context);
                    if is_body {
                        bodies.push(brackets);
                    } else if !has_rows(node) {
                        self.joint(JointKind::Brackets, brackets.points().collect());
                    }
                }
                // Between the settings of a test.
                Rule::COMMA if after.first().is_some_and(|next| next.rule() == Rule::setting) => {
                    let indent = context.continued;
                    self.seam = Some(Seam { glue: ", ", line_end: ",", indent, may_break: true });
                    joints.entry(JointKind::Sum).or_default().push(index);
                }
                Rule::COMMA => {}
                Rule::ELSE => {
                    head = index;
                    self.part(part, Context { continued: Indent::Below(first), ..context });
                }
                // Two steps set the head of a loop or choice off from its body.
                Rule::expr | Rule::sum | Rule::search if has_body && !node.has(Rule::THEN) => {
                    self.part(part, Context { continued: Indent::From(head, 2), ..context });
                }
                rule => {
                    head = if rule == Rule::THEN { index } else { head };
                    self.part(part, context);
                    if self.next_index() == index + 1
                        && let Some(kind) = spacing::joint_after(&self.layout.tokens[index])
                    {
                        joints.entry(kind).or_default().push(index + 1);
                    }
                }
            }
        }
        joints.into_iter().for_each(|(kind, points)| self.joint(kind, points));
        self.joint(JointKind::Body, bodies.iter().flat_map(|body| body.points()).collect());
        if bodies.len() > 1 {
            self.layout.chains.push(Chain(bodies));
        }
    }

    /// Reads the `parts` that follow an opening bracket, of which the last closes it. They are
    /// indented from the line of the token `anchor`.
    fn bracketed(&mut self, parts: &[Node<'a>], anchor: usize, outer: Context) -> Brackets {
        let (closer, inside) = parts.split_last().expect("the grammar closes every bracket");
        let (open, is_brace) = (self.next_index() - 1, closer.rule() == Rule::CLOSE_BRACE);
        let mut context = Context { within: Some(open), ..outer };
        let (mut starts, mut separator, mut is_list) = (vec![], None, false);
        for part in inside {
            if matches!(part.rule(), Rule::COMMA | Rule::SEMICOLON | Rule::END) {
                separator = Some(part.text()).filter(|&it| it != "\n").or(separator);
                continue;
            }
            let ends = match separator.take() {
                _ if starts.is_empty() => Some((if is_brace { " " } else { "" }, "")),
                // At the end of a line, the `+` of a run could be read as an operator.
                Some(_) if is_brace && self.last_rule() == Rule::run => Some(("; ", ";")),
                _ if is_brace => Some(("; ", "")),
                Some(";") => Some(("; ", ";")),
                Some(_) => Some((", ", ",")),
                None if matches!(part.rule(), Rule::for_clause | Rule::IF | Rule::order) => {
                    Some((" ", ""))
                }
                None => None,
            };
            if let Some((glue, line_end)) = ends {
                is_list |= line_end == ",";
                starts.push(self.next_index());
                context.continued = Indent::From(self.next_index(), 1);
                self.seam =
                    Some(Seam { glue, line_end, indent: Indent::From(anchor, 1), may_break: true });
            }
            self.part(part, context);
        }
        let (close, is_filled) = (self.next_index(), !starts.is_empty());
        let glue = if is_brace && is_filled { " " } else { "" };
        let line_end = if is_list { "," } else { "" };
        self.seam =
            Some(Seam { glue, line_end, indent: Indent::From(anchor, 0), may_break: is_filled });
        self.part(closer, context);

        let is_table =
            matches!(outer.parent, Rule::collection | Rule::colors) && (is_list || is_brace);
        let ends = starts.iter().skip(1).chain([&close]);
        let are_small = starts.iter().zip(ends).all(|(start, end)| end - start <= SMALL_ITEM);
        let kind = if is_table && are_small { JointKind::SmallItems } else { JointKind::Items };
        self.joint(kind, starts.into_iter().skip(1).collect());
        self.layout.brackets.push(Brackets { open, close });
        Brackets { open, close }
    }

    fn last_rule(&self) -> Rule {
        self.layout.tokens.last().map_or(Rule::EOI, |token| token.rule)
    }

    fn joint(&mut self, kind: JointKind, mut points: Vec<usize>) {
        points.retain(|&point| self.layout.tokens[point].seam.may_break);
        if !points.is_empty() {
            self.layout.joints.push(Joint { kind, points });
        }
    }

    fn token(&mut self, shape: Shape<'a>, rule: Rule, bytes: Range<usize>, context: Context) {
        let gap = &self.source[std::mem::replace(&mut self.read, bytes.end)..bytes.start];
        let (remark, above) = comments(gap, self.layout.tokens.is_empty());
        let Context { parent, within, continued } = context;
        let seam = Seam { glue: "", line_end: "", indent: continued, may_break: false };
        let mut token =
            Token { shape, rule, parent, within, seam, starts_line: false, remark, above };
        if let Some(seam) = self.seam.take() {
            token.seam = seam;
        } else if let [earlier @ .., before] = &self.layout.tokens[..] {
            let follows_number = earlier.last().is_some_and(|it| it.rule == Rule::integer);
            if spacing::has_space_between(before, &token, follows_number) {
                token.seam.glue = " ";
            }
            token.seam.may_break = spacing::may_break_between(before, &token);
        }
        let has_line_end = gap.contains('\n') || self.owes_line_end;
        token.starts_line = token.has_comment() || has_line_end && token.seam.may_break;
        self.owes_line_end =
            has_line_end && !token.starts_line && matches!(rule, Rule::operator | Rule::BAR);
        self.layout.tokens.push(token);
    }
}

/// The parts of a node, with those of its body, its rows and its clauses in their place.
fn own_parts<'a>(node: &Node<'a>) -> Vec<Node<'a>> {
    use Rule::*;
    let owns_blocks = matches!(
        node.rule(),
        start | main | function | move_declaration | arm | statement | conditional
    );
    let mut own = vec![];
    for each in node.parts() {
        match each.rule() {
            elements | items | clauses => own.extend(each.parts()),
            block if owns_blocks => own.extend(each.parts()),
            _ => own.push(each),
        }
    }
    own
}

fn closes(node: &Node) -> bool {
    matches!(node.rule(), Rule::CLOSE_PAREN | Rule::CLOSE_BRACKET | Rule::CLOSE_BRACE)
}

fn has_rows(node: &Node) -> bool {
    node.all(Rule::elements).chain(node.all(Rule::items)).count() > 1
}

/// Of the text between two tokens: the comment on the line of the first, and the lines that are
/// empty or only a comment.
fn comments(gap: &str, starts_file: bool) -> (Option<&str>, Vec<&str>) {
    fn comment(line: &str) -> Option<&str> {
        line.find("//").map(|start| line[start..].trim_end())
    }
    let mut lines = gap.split_inclusive('\n');
    let remark = if starts_file { None } else { lines.next().and_then(comment) };
    let is_empty = |line: &str| line.ends_with('\n') && !line.contains([',', ';']);
    (remark, lines.filter_map(|line| comment(line).or(is_empty(line).then_some(""))).collect())
}
