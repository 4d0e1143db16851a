//! `grid fmt`.

use std::path::{Path, PathBuf};

use super::args::FormatArguments;
use super::console::{self, Console};
use super::files;
use super::status::{Outcome, Status};
use crate::editor::format::format;
use crate::formats;
use crate::source::limits::PROGRAM_SIZE;
use crate::source::{Code, Diagnostic, Result, Source, Sources, Span, escape};

pub(super) fn fmt(arguments: &FormatArguments, console: Console) -> Outcome {
    let mut paths = arguments.files.clone();
    if paths.is_empty() {
        let help = "name the files to format, or `-` for standard input";
        paths.extend(files::programs_here(help)?.into_iter().map(PathBuf::from));
    }
    let mut status = Status::Done;
    for path in &paths {
        status = status.max(match format_file(path, arguments.check) {
            Ok(status) => status,
            Err(error) => console.conclude(&error.into()),
        });
    }
    Ok(status)
}

fn format_file(path: &Path, only_checks: bool) -> Result<Status> {
    let is_piped = path == Path::new("-");
    let (name, saved) = match is_piped {
        true => (files::STANDARD_INPUT.into(), files::bytes_of_stdin(PROGRAM_SIZE)?),
        false => (path.to_string_lossy(), files::bytes_of(path, PROGRAM_SIZE)?),
    };
    let is_utf8 = str::from_utf8(&saved).is_ok();
    if !is_utf8 && is_partly_utf8(&saved) {
        let message = format!("`{name}` is only partly UTF-8, so formatting could garble it");
        return Err(Diagnostic::new(Code::File, message).with_help("save the file in UTF-8"));
    }
    let formatted = formatted(formats::decode(&name, saved.clone())?, is_utf8)?;
    let changes = formatted.as_bytes() != saved;
    if only_checks {
        if changes {
            // The status tells of it, even if nobody reads on.
            console::print(&format!("{}\n", escape(&name))).ok();
        }
        return Ok(Status::done_if(!changes));
    }
    // A pipe that has a name cannot be written back to either.
    if is_piped || !path.is_file() {
        console::print_text(&formatted)?;
    } else if changes {
        files::replace(path, formatted.as_bytes())?;
        if !is_utf8 {
            console::note(&format!(
                "`{}` was in another encoding, and is now in UTF-8\n",
                escape(&name)
            ));
        }
    }
    Ok(Status::Done)
}

/// A run may guess the encoding of such a file, but a wrong guess must not be saved.
fn is_partly_utf8(saved: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(saved).is_none()
        && saved.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
}

fn formatted(source: Source, was_utf8: bool) -> Result<String> {
    let mut sources = Sources::default();
    let file = sources.add(source);
    let text = &sources[file].text;
    let formatted = match text.match_indices(char::REPLACEMENT_CHARACTER).next() {
        Some((at, lost)) if !was_utf8 => {
            Err(Diagnostic::new(Code::File, "formatting would lose a byte that is no char")
                .at(Span::new(file, at..at + lost.len()))
                .with_help("save the file in UTF-8"))
        }
        _ => format(file, text),
    };
    formatted.map_err(|error| error.with_sources(&sources))
}
