//! The clues of a nonogram: a `.non` file, or row clues, an empty line and column clues.

use super::document::Document;
use super::scan::Part;
use crate::source::{Code, Diagnostic, Result, plural};
use crate::world::{Grid, Text};

/// All that comes in pairs here is for the rows, and then for the columns.
const LINES: [&str; 2] = ["row", "column"];
const SIZES: [&str; 2] = ["height", "width"];
const MOST_RESTORED: usize = 1000;
const SHAPE: &str = "write a clue a line, with `0` for none: those of the rows, an empty line, then \
                     those of the columns; or head them with `rows` and `columns`";

struct Clue<'a> {
    line: Part<'a>,
    runs: Vec<i64>,
}

#[derive(Default)]
struct Section<'a> {
    heading: Option<Part<'a>>,
    /// How many clues the file says that there are, and where it does.
    size: Option<(usize, Part<'a>)>,
    /// One for each line, also for an empty one.
    clues: Vec<Clue<'a>>,
}

/// The clues of the rows, and those of the columns.
pub(crate) fn read_nonogram(text: &Text) -> Result<[Vec<Vec<i64>>; 2]> {
    let file = Document(text);
    let mut sections = read_sections(file)?;
    restore_the_end(file, &mut sections);
    for (index, section) in sections.iter_mut().enumerate() {
        section.settle_empty_lines();
        section.check_count(file, index)?;
    }
    let counts = sections.each_ref().map(|section| section.clues.len());
    Grid::checked_area(counts[1], counts[0])?;
    for (index, section) in sections.iter().enumerate() {
        section.check_fit(file, index, counts[1 - index])?;
    }
    Ok(sections.map(|section| section.clues.into_iter().map(|clue| clue.runs).collect()))
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;:=\"[]()".contains(letter)
}

fn read_sections(file: Document<'_>) -> Result<[Section<'_>; 2]> {
    let (mut sections, mut headless) = (<[Section; 2]>::default(), vec![]);
    let mut current: Option<usize> = None;
    for line in file.whole().lines() {
        let text = line.text.trim_start();
        if text.starts_with(['#', '%']) || text.starts_with("//") {
            continue;
        }
        let mut words = line.words(is_separator);
        let Some(key) = words.next().filter(|it| it.text.starts_with(char::is_alphabetic)) else {
            let clues = current.map_or(&mut headless, |index| &mut sections[index].clues);
            clues.push(Clue { line, runs: runs(file, line)? });
            continue;
        };
        let key = key.text.to_lowercase();
        current = [["rows", "row"], ["columns", "cols"]].iter().position(|it| it.contains(&&*key));
        if let Some(index) = current
            && sections[index].heading.replace(line).is_some()
        {
            let error = file.error(format!("`{key}` is given twice"), line.bytes(), "again");
            return Err(error.with_help("a file holds one nonogram"));
        }
        if let Some(index) = current.or(SIZES.iter().position(|size| *size == key))
            && let Some(number) = words.next().or(current.is_none().then_some(line))
        {
            let size = number.text.parse().ok().filter(|&size| size > 0);
            let wanted = format!("the number of {}s", LINES[index]);
            sections[index].size =
                Some((size.ok_or_else(|| file.expected(&wanted, number, "here"))?, line));
        }
    }
    if sections.iter().all(|section| section.heading.is_none()) {
        split(file, headless, &mut sections)?;
    } else if let Some(stray) = headless.iter().find(|clue| !clue.is_empty_line()) {
        let message = "this clue follows neither `rows` nor `columns`";
        return Err(file.error(message, stray.line.bytes(), "a clue").with_help(SHAPE));
    }
    Ok(sections)
}

/// An input loses the empty lines at its end, which may have been the clues of empty lines. They are
/// put back if the rows and the columns have as many black cells without them.
fn restore_the_end<'a>(file: Document<'a>, sections: &mut [Section<'a>; 2]) {
    let total = |section: &Section| section.clues.iter().flat_map(|it| &it.runs).sum::<i64>();
    let (is_whole, end) = (total(&sections[0]) == total(&sections[1]), file.whole().end());
    for section in sections.iter_mut().filter(|it| is_whole && it.heading.is_some()) {
        let is_last = section.clues.last().is_some_and(|clue| clue.line.end() == end);
        if let Some((size, _)) =
            section.size.filter(|&(size, _)| is_last && size > section.clues.len())
        {
            let empty = || Clue { line: file.whole().from(end), runs: vec![] };
            section.clues.resize_with(size.min(MOST_RESTORED + section.clues.len()), empty);
        }
    }
}

/// Deals out clues that have no heading, by the empty line between them.
fn split<'a>(file: Document, clues: Vec<Clue<'a>>, sections: &mut [Section<'a>; 2]) -> Result<()> {
    let (mut blocks, mut follows_a_gap) = (0, true);
    for clue in clues {
        let starts_a_block = std::mem::replace(&mut follows_a_gap, clue.is_empty_line());
        if clue.is_empty_line() {
            continue;
        }
        blocks += usize::from(starts_a_block);
        let Some(section) = sections.get_mut(blocks - 1) else {
            let message = "expected the clues of the rows and of the columns, found a third block";
            return Err(file.error(message, clue.line.bytes(), "it starts here").with_help(SHAPE));
        };
        section.clues.push(clue);
    }
    match sections[0].clues.last() {
        None => {
            Err(Diagnostic::for_no_puzzle("there is no nonogram in the input").with_help(SHAPE))
        }
        Some(last) if blocks == 1 => {
            let message = "expected an empty line and the clues of the columns, found the end";
            Err(file.error(message, last.line.bytes(), "the last clue").with_help(SHAPE))
        }
        Some(_) => Ok(()),
    }
}

fn runs(file: Document, line: Part) -> Result<Vec<i64>> {
    let length = |word: Part| match word.text.parse::<u32>() {
        Ok(length) => Ok(i64::from(length)),
        Err(_) if word.text == "-" => Ok(0),
        Err(_) => {
            let has_color = word.text.ends_with(char::is_alphabetic);
            let help = if has_color { "nonograms in several colours are not read" } else { SHAPE };
            Err(file.expected("the length of a run", word, "not a length").with_help(help))
        }
    };
    line.words(is_separator).map(length).filter(|length| !matches!(length, Ok(0))).collect()
}

impl Clue<'_> {
    /// A spreadsheet saves an empty line as separators.
    fn is_empty_line(&self) -> bool {
        self.line.text.chars().all(is_separator) && !self.line.text.contains('[')
    }
}

impl Section<'_> {
    /// Under a heading an empty line may be the clue of an empty row, or only space.
    fn settle_empty_lines(&mut self) {
        let wanted = self.size.map(|(size, _)| size);
        if wanted == Some(self.clues.iter().filter(|clue| !clue.is_empty_line()).count()) {
            return self.clues.retain(|clue| !clue.is_empty_line());
        }
        let wanted = wanted.unwrap_or(0);
        while self.clues.len() > wanted && self.clues.pop_if(|clue| clue.is_empty_line()).is_some()
        {
        }
        let leading = self.clues.iter().take_while(|clue| clue.is_empty_line()).count();
        self.clues.drain(..leading.min(self.clues.len().saturating_sub(wanted)));
    }

    fn check_count(&self, file: Document, index: usize) -> Result<()> {
        let (line, found) = (LINES[index], self.clues.len());
        let error = match (self.size, self.heading) {
            (Some((size, _)), _) if size == found => return Ok(()),
            (Some((size, stated)), _) if found > 0 => {
                let message =
                    format!("expected the clues of {}, found {found}", plural(size, line));
                let error = match self.clues.get(size) {
                    Some(extra) => file.error(message, extra.line.bytes(), "one too many"),
                    None => file.error(message, self.clues[found - 1].line.bytes(), "the last"),
                };
                file.blame(error, stated.bytes(), "the size")
            }
            _ if found > 0 => return Ok(()),
            (_, Some(heading)) => {
                file.error(format!("no {line} has a clue"), heading.bytes(), "none follows")
            }
            (_, None) => Diagnostic::new(Code::Input, format!("the nonogram has no `{line}s`")),
        };
        Err(error.with_help(SHAPE))
    }

    fn check_fit(&self, file: Document, index: usize, length: usize) -> Result<()> {
        for (number, Clue { line, runs }) in (1..).zip(&self.clues) {
            let needed = runs.iter().map(|run| run + 1).sum::<i64>() - 1;
            if needed > length as i64 {
                let name = LINES[index];
                let message = format!(
                    "the clue of {name} {number} needs {needed} cells, but a {name} has {length}"
                );
                let help =
                    "there is a cell between two runs, and a row has a cell for each column's clue";
                return Err(file.error(message, line.bytes(), "this cannot fit").with_help(help));
            }
        }
        Ok(())
    }
}
