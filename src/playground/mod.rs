//! The browser's front end to the engine, as `cli` is the terminal's. The page in `web/` sends a
//! request as JSON and gets JSON back; `web/src/engine/protocol.ts` lists them. It knows nothing of
//! JavaScript, so it is checked on any target.
//!
//! A request cannot be interrupted: the page stops one by replacing the worker that it runs in.

mod editing;
mod film;
mod host;
mod outline;
mod painting;
mod playing;
mod running;
mod stage;
mod work;

use serde_json::{Value, json};

use self::film::Film;
pub use self::host::Browser;
use self::host::BrowserHost;
use self::painting::Studio;
use self::playing::Sitting;
use self::stage::Stage;
use self::work::{Errors, Work, error_json, text_of};
use crate::formats;
use crate::source::limits::MEMORY;
use crate::source::{Code, Diagnostic};

/// What one worker keeps between requests.
pub struct Playground {
    host: BrowserHost,
    stage: Stage,
    film: Option<Film>,
    sitting: Option<Sitting>,
    studio: Option<Studio>,
}

/// The answer to a request.
pub struct Reply {
    /// `{"value": …}`, or `{"errors": […]}`.
    pub json: String,
    /// A picture or a file.
    pub bytes: Vec<u8>,
}

impl Playground {
    pub fn new(browser: Browser) -> Playground {
        let (host, stage) = (BrowserHost::new(browser), Stage::default());
        Playground { host, stage, film: None, sitting: None, studio: None }
    }

    /// `bytes` are those of a file, for the request that reads one.
    pub fn answer(&mut self, request: &str, mut bytes: Vec<u8>) -> Reply {
        let request = serde_json::from_str(request).unwrap_or_default();
        self.host.begin();
        let outcome = self.dispatch(&request, &mut bytes);
        self.host.end();
        let json = match outcome {
            Ok(value) => json!({ "value": value }),
            Err(Errors(errors)) => {
                json!({ "errors": Value::from_iter(errors.iter().map(error_json)) })
            }
        };
        Reply { json: json.to_string(), bytes }
    }

    /// What to tell the user when the allocator has no more to give.
    pub fn out_of_memory() -> String {
        MEMORY.refusal("this run").message().to_owned()
    }

    fn dispatch(&mut self, request: &Value, bytes: &mut Vec<u8>) -> Result<Value, Errors> {
        let Playground { host, stage, film, sitting, studio } = self;
        let work = || Work::read(&request["work"]);
        Ok(match text_of(&request["op"]) {
            "analyse" => editing::analyse(&work()),
            "hover" => editing::hover(&work(), &request["at"]),
            "complete" => editing::complete(&work(), &request["at"]),
            "format" => editing::format(&work())?,
            "outline" => outline::outline(&work(), host)?,
            "examples" => outline::examples(),
            "example" => outline::example(text_of(&request["name"]))?,
            "decode" => {
                json!(*formats::decode(text_of(&request["name"]), std::mem::take(bytes))?.text)
            }

            "run" => running::run(&work(), host, film, stage)?,
            "solve" => running::solve(&work(), host, film, stage)?,
            "watch" => running::watch(&work(), host, film, stage)?,
            "test" => running::test(&work(), host)?,
            "seek" => opened(film)?.seek(request["step"].as_u64(), host, stage)?,
            "gif" => opened(film)?.gif(host, bytes)?,

            "play" => {
                let (started, page) = Sitting::open(&work(), &request["trail"], host, stage)?;
                *sitting = Some(started);
                page
            }
            "input" => opened(sitting)?.answer(&request["input"], stage)?,

            "studio" => studio.insert(Studio::open(&work(), host, stage)?).kit(),
            "paint" => opened(studio)?.paint(request, host, stage)?,
            "brush" => opened(studio)?.brush(request, host, bytes)?,
            "addLevel" => painting::add_level(&work(), request)?,

            "draw" => stage.draw(request, bytes),
            "cellAt" => stage.cell_at(&request["at"]).map_or(Value::Null, |p| json!([p.x, p.y])),
            "png" => stage.png(bytes)?,
            other => return Err(usage(format!("there is no request `{other}`")).into()),
        })
    }
}

fn opened<T>(part: &mut Option<T>) -> Result<&mut T, Diagnostic> {
    part.as_mut().ok_or_else(|| usage("nothing has been started".into()))
}

fn usage(message: String) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}
