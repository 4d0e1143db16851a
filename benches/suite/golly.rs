//! Runs every pattern of Golly's collection whose rule `life` accepts, and has `bgolly` check the
//! population and read what `write_rle` wrote. `GOLLY_PATTERNS` names the collection's folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Case, Outcome, Problem, Row, Suite, Target};

const INSTALL: &str = "install the Debian package golly";
const GENERATIONS: u32 = 30;
/// Above so many live cells, a pattern is not written as RLE.
const MOST_WRITTEN: u128 = 2_000_000;

pub fn run(suite: &mut Suite) {
    suite.case("golly/collection", |case| {
        drop(case.peer("bgolly", &[], INSTALL)?);
        let folder =
            std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
        let mut files = vec![];
        collect(Path::new(&folder), &mut files).map_err(|_| {
            Problem::Skipped(format!("no patterns in {}: {INSTALL}", folder.display()))
        })?;
        files.sort();

        let (mut agreed, mut written, mut refused) = (0, 0, 0);
        for file in &files {
            let file = &*file.to_string_lossy();
            let Some(ours) = life(case, file, GENERATIONS, "population")? else {
                refused += 1;
                continue;
            };
            let ours = ours.trim().parse()?;
            case.agree((file, ours), (file, golly(case, file, GENERATIONS)?))?;
            agreed += 1;
            if ours <= MOST_WRITTEN {
                // Half of the generations on each side, so that the cells' places count too.
                let halfway = life(case, file, GENERATIONS / 2, "rle")?.unwrap_or_default();
                case.write("written.rle", halfway)?;
                case.agree((file, ours), (file, golly(case, "written.rle", GENERATIONS / 2)?))?;
                written += 1;
            }
        }
        let patterns = |what, count: u32| Row::figure(what, count.into(), "patterns");
        case.report(patterns("the same population", agreed).target(Target::AtLeast(150.0)));
        case.report(patterns("written, and read back by bgolly", written));
        case.report(patterns("rule or topology refused by name", refused));
        Ok(())
    });
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.to_string_lossy();
        if path.is_dir() {
            collect(&path, files)?;
        } else if [".rle", ".lif", ".mc"]
            .iter()
            .any(|end| name.trim_end_matches(".gz").ends_with(end))
        {
            files.push(path);
        }
    }
    Ok(())
}

/// `None` if the file's rule or topology is refused.
fn life(case: &Case, file: &str, generations: u32, output: &str) -> Outcome<Option<String>> {
    let settings = [format!("--set=generations={generations}"), format!("--set=output={output}")];
    let run = Command::new(case.binary()).args(["run", "life", file]).args(settings).output()?;
    match String::from_utf8(run.stderr)? {
        _ if run.status.success() => Ok(Some(String::from_utf8(run.stdout)?)),
        error if error.contains("is not supported") => Ok(None),
        error => Err(Problem::Failed(format!("{file}\n{error}"))),
    }
}

/// The population, by the first algorithm that takes the file.
fn golly(case: &Case, file: &str, generations: u32) -> Outcome<u128> {
    let generations = generations.to_string();
    let first = if file.contains(".mc") { "HashLife" } else { "QuickLife" };
    for algorithm in [first, "Generations"] {
        let args = ["-a", algorithm, "-m", &generations, "-i", &generations, file];
        let run = Command::new("bgolly").args(args).current_dir(case.folder()).output()?;
        let output = String::from_utf8(run.stdout)?;
        let last = output.lines().last().unwrap_or_default();
        if let Some(population) = last.strip_prefix(&format!("{generations}: ")) {
            return Ok(population.replace(',', "").parse()?);
        }
    }
    Err(Problem::Failed(format!("bgolly cannot run {file}")))
}
