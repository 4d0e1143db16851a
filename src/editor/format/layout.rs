//! A program as a row of tokens, and which of them start a line.

use unicode_width::UnicodeWidthStr;

use crate::syntax::Rule;

/// The columns of one step of indentation.
pub(super) const STEP: usize = 4;

/// Its parts name tokens by their index.
#[derive(Default)]
pub(super) struct Layout<'a> {
    /// The last is the end of the file. Commas and `;` are no tokens, but [`Seam`]s.
    pub tokens: Vec<Token<'a>>,
    pub brackets: Vec<Brackets>,
    pub chains: Vec<Chain>,
    /// Inner ones first.
    pub joints: Vec<Joint>,
}

pub(super) struct Token<'a> {
    pub shape: Shape<'a>,
    pub rule: Rule,
    pub parent: Rule,
    /// The innermost bracket that is open before it.
    pub within: Option<usize>,
    pub seam: Seam,
    pub starts_line: bool,
    /// The comment at the end of the line before.
    pub remark: Option<&'a str>,
    /// The lines between that one and this token's: comments, and empty ones.
    pub above: Vec<&'a str>,
}

#[derive(PartialEq)]
pub(super) enum Shape<'a> {
    Plain(&'a str),
    /// The rows of a `"""` text, less their indentation.
    Picture(Vec<&'a str>),
    /// A whole pattern or replacement whose rows the author has put below one another.
    Rows {
        first: &'a str,
        /// Each further line, with its distance from the margin.
        rest: Vec<(usize, &'a str)>,
        /// Whether the margin is the opening bracket, or else the indentation of that one's line.
        hangs: bool,
    },
}

/// What joins a token to the one before.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    /// What stands between the two on one line.
    pub glue: &'static str,
    /// What ends the line before, if the token starts one.
    pub line_end: &'static str,
    pub indent: Indent,
    /// Whether the style lets a line end here without a comment.
    pub may_break: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Indent {
    Margin,
    /// So many steps further in than the line of that token.
    From(usize, usize),
    /// Below that token if it starts its line, and otherwise one step further in than its line.
    Below(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Brackets {
    pub open: usize,
    pub close: usize,
}

/// The blocks of an `if` with its `else`s.
pub(super) struct Chain(pub Vec<Brackets>);

/// Places of one kind at which a long line can be broken: before these tokens.
pub(super) struct Joint {
    pub kind: JointKind,
    pub points: Vec<usize>,
}

/// In the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum JointKind {
    /// Between statements, arguments and the like.
    Items,
    /// Between items so small that each line takes as many as fit.
    SmallItems,
    /// Inside the braces of a declaration, a loop or a choice.
    Body,
    Arrow,
    Or,
    And,
    /// Inside any other brackets. Those around less than half of the line come last of all.
    Brackets,
    Comparison,
    Sum,
    Product,
}

impl Brackets {
    /// The tokens that start a line if they are opened: none if they are empty.
    pub fn points(self) -> impl Iterator<Item = usize> {
        [self.open + 1, self.close].into_iter().filter(move |_| self.open + 1 < self.close)
    }
}

impl Token<'_> {
    pub fn spans_lines(&self) -> bool {
        !matches!(self.shape, Shape::Plain(text) if !text.contains('\n'))
    }

    pub fn has_comment(&self) -> bool {
        self.comments().next().is_some()
    }

    fn comments(&self) -> impl Iterator<Item = &str> {
        self.remark.into_iter().chain(self.above.iter().copied().filter(|line| !line.is_empty()))
    }
}

impl Layout<'_> {
    /// Opens braces that hold a line end at any depth, and other brackets that hold one directly.
    /// So `f(g(⏎…⏎))` can stay.
    pub fn open_brackets(&mut self) {
        let mut is_broken = vec![false; self.tokens.len()];
        let mut ends_before = vec![0];
        for (index, token) in self.tokens.iter().enumerate() {
            token.within.inspect(|&open| is_broken[open] |= token.starts_line);
            ends_before
                .push(ends_before[index] + usize::from(token.starts_line || token.spans_lines()));
        }
        for &Brackets { open, close } in &self.brackets {
            let is_brace = self.tokens[open].rule == Rule::OPEN_BRACE;
            is_broken[open] |= is_brace && ends_before[close] > ends_before[open + 1];
        }
        for Chain(blocks) in &self.chains {
            if blocks.iter().any(|block| is_broken[block.open]) {
                blocks.iter().for_each(|block| is_broken[block.open] = true);
                for block in &blocks[..blocks.len() - 1] {
                    let otherwise = &mut self.tokens[block.close + 1];
                    otherwise.starts_line = otherwise.has_comment();
                }
            }
        }
        let broken = self.brackets.iter().filter(|brackets| is_broken[brackets.open]);
        broken.flat_map(|it| it.points()).for_each(|point| self.tokens[point].starts_line = true);
    }

    /// Whether both have the same tokens in the same roles, and the same comments between them.
    pub fn says_the_same_as(&self, other: &Layout) -> bool {
        let role = |token: &Token| (token.rule, token.parent, token.within, token.seam.glue);
        self.tokens.len() == other.tokens.len()
            && self.tokens.iter().zip(&other.tokens).all(|(one, other)| {
                role(one) == role(other)
                    && one.shape == other.shape
                    && one.comments().eq(other.comments())
            })
    }
}

/// The columns that a part of a line takes. A tab counts as a step.
pub(super) fn width(text: &str) -> usize {
    text.split('\t').map(|part| part.width() + STEP).sum::<usize>() - STEP
}
