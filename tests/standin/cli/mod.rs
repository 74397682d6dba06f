//! The command line: arguments in, a report and an exit code out.

mod database;
mod reports;
mod scope;
mod setup;

use std::collections::HashMap;
use std::io::Write;

use camino::Utf8PathBuf;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::faults::{self, Moment};
use crate::{generation, mcp};

const SWITCHES: [&str; 8] = [
    "json", "quiet", "force", "version", "detach", "stop", "open", "discover",
];

pub struct Args {
    words: Vec<String>,
    flags: HashMap<String, String>,
    pub root: Utf8PathBuf,
}

impl Args {
    fn parse(args: &[String]) -> Self {
        let (mut words, mut flags, mut rest) =
            (Vec::new(), HashMap::<String, String>::new(), args.iter());
        while let Some(arg) = rest.next() {
            let Some(flag) = arg.strip_prefix("--") else {
                words.push(arg.clone());
                continue;
            };
            let (name, value) = match flag.split_once('=') {
                Some(pair) => pair,
                None if SWITCHES.contains(&flag) => (flag, ""),
                None => (flag, rest.next().map_or("", String::as_str)),
            };
            flags.insert(name.into(), value.into());
        }
        let root = flags.get("repo").map_or(".", String::as_str);
        let root = camino::absolute_utf8(root).unwrap_or_else(|_| root.into());
        Self { words, flags, root }
    }

    pub fn flag(&self, name: &str) -> Option<&str> {
        self.flags.get(name).map(String::as_str)
    }

    pub fn required(&self, name: &str) -> Outcome<&str> {
        self.flag(name)
            .ok_or_else(|| Failure::new("usage", format!("required flag(s) {name:?} not set")))
    }
}

pub struct Report {
    exit: u8,
    text: String,
    /// What `--json` prints instead of the text, for the commands that honour it.
    json: Option<Value>,
}

impl Report {
    pub fn text(text: impl ToString) -> Self {
        Self {
            exit: 0,
            text: text.to_string(),
            json: None,
        }
    }

    pub fn new(text: impl ToString, json: Value) -> Self {
        Self {
            json: Some(json),
            ..Self::text(text)
        }
    }

    pub fn exit(self, exit: u8) -> Self {
        Self { exit, ..self }
    }
}

pub fn run(args: &[String]) -> u8 {
    let args = Args::parse(args);
    let name = args.words.first().map_or("--version", String::as_str);
    let moment = Moment { name, nth: 1 };
    moment.before_work();
    if name == "mcp" {
        return u8::from(mcp::serve(&args.root).is_err());
    }
    let outcome = dispatch(&args);
    moment.before_reply();

    let wants_json = args.flag("json").is_some();
    let (exit, output) = match outcome {
        Ok(report) if moment.triggers("JUNK") => (report.exit, "this is not JSON".into()),
        Ok(Report {
            exit,
            json: Some(json),
            ..
        }) if wants_json => (exit, format!("{json:#}")),
        Ok(Report { exit, text, .. }) => (exit, text),
        Err(failure) if wants_json && failure.code != "usage" => {
            let code = if failure.code == "not_initialized" {
                "config"
            } else {
                failure.code
            };
            let exit = failure.exit_code();
            let envelope = json!({"version": 1, "ok": false, "exit_code": exit, "error_code": code, "message": failure.message});
            (exit, format!("{envelope:#}"))
        }
        Err(failure) => {
            let _ = writeln!(std::io::stderr(), "Error: {}", failure.message);
            return failure.exit_code();
        }
    };
    let _ = writeln!(
        std::io::stdout(),
        "{}",
        moment.huge_text().unwrap_or(output)
    );
    exit
}

fn dispatch(args: &Args) -> Outcome<Report> {
    match args.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Ok(Report::text(
            faults::setting("VERSION_TEXT").unwrap_or_else(|| {
                format!(
                    "aoci version {} (commit 0000000, built 2026-01-01T00:00:00Z)",
                    generation::version()
                )
            }),
        )),
        ["init"] => setup::init(args),
        ["scan"] => setup::scan(args),
        ["config", "get", key] => setup::get(args, key),
        ["config", "set", key, value] => setup::set(args, key, value),
        ["verify"] => reports::verify(args),
        ["check"] => reports::check(args),
        ["cognition", "system", "relations"] => reports::relations(args),
        ["cognition", "system", "lineage"] => reports::lineage(args),
        ["cognition", "system", "impact"] => reports::impact(args),
        ["ui"] if !faults::is_on("NO_UI") => reports::panel(args),
        ["scope", "acknowledge"] => scope::acknowledge(args),
        ["scope", "rule", "add", id] => scope::add_rule(args, id),
        ["scope", "rule", "remove", id] => scope::remove_rule(args, id),
        ["scope", "resume"] => scope::resume(args),
        ["scope", "budget", "set"] => scope::set_budget(args),
        ["scope", "preview"] => scope::preview(args),
        ["scope", "activate" | "apply"] => scope::activate(args),
        ["scope", "approve"] => Err(Failure::new("invalid", "approval needs a terminal")),
        ["database", "source", "add"] => database::add_source(args),
        ["database", "source", "access"] => database::access(args),
        ["database", "cognition", "bootstrap"] => database::bootstrap(args),
        ["database", "snapshot"] => database::snapshot(args),
        ["database", "baseline", "accept"] => database::accept(args),
        _ => Err(Failure::new(
            "usage",
            format!("unknown command {:?} for \"aoci\"", args.words.join(" ")),
        )),
    }
}
