//! A running `aoci mcp`: its tools, the read-only gate, and its faults in our words.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::program::{Aoci, Assessment, Gate, Ran, require_writable, with_stderr};
use super::reply::Reply;
use crate::base::{Error, Result, Status, Version, json};
use crate::mcp::{Client, Failure, frame};

/// How an error calls the first request.
const HANDSHAKE: &str = "the handshake";

/// Any other tool counts as a write, so a tool that a later aoci adds is refused under `readOnly`.
const READING_TOOLS: [&str; 5] = [
    "aoci_rules",
    "aoci_overview",
    "aoci_header",
    "aoci_search",
    "aoci_get_entries",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
}

/// What maintenance and the gates ask of aoci. Their tests put a fake in its place.
pub trait Service {
    /// Calls a tool, once. A tool's own refusal is a [`Reply`]. After [`Status::AociDied`] or
    /// [`Status::AociTimeout`] nobody knows whether the call was carried out.
    fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply>;

    /// Whether this server's `tool` takes `argument`.
    fn accepts(&mut self, tool: &str, argument: &str) -> Result<bool>;

    /// Runs a command that writes.
    fn write(&mut self, args: &[&str]) -> Result<Ran>;

    /// Runs the gates side by side.
    fn assess(&mut self, gates: &[Gate]) -> Result<Vec<Assessment>>;

    fn version(&self) -> Option<Version>;

    /// The program's SHA-256.
    fn program(&self) -> &str;

    /// Starts the server in the background, so that it is ready for the first call.
    fn start_early(&mut self) {}

    /// Whether an aoci that the caller runs would see this variable.
    fn sees(&self, variable: &str) -> bool;
}

/// Its process starts with the first request, and ends when this is dropped.
pub struct Server<'a> {
    pub aoci: Aoci<'a>,
    client: Option<Client>,
    /// A server that was started early, and has not had the handshake yet.
    starting: Option<Client>,
    tools: Option<Vec<Tool>>,
    /// How long the latest request took: the best guess at the next.
    pub last_call: Duration,
}

impl<'a> Server<'a> {
    pub fn new(aoci: Aoci<'a>) -> Self {
        Self {
            aoci,
            client: None,
            starting: None,
            tools: None,
            last_call: Duration::ZERO,
        }
    }

    /// Fails when `readOnly` forbids `tool`.
    pub fn permit(&self, tool: &str) -> Result<()> {
        if READING_TOOLS.contains(&tool) {
            return Ok(());
        }
        require_writable(self.aoci.settings, tool)
    }

    pub fn tools(&mut self) -> Result<&[Tool]> {
        if self.tools.is_none() {
            let list = self.request("tools/list", "tools/list", json!({}))?;
            self.tools = Some(json::typed(list["tools"].clone(), "list of tools")?);
        }
        Ok(self.tools.as_deref().unwrap_or_default())
    }

    /// `name` is how an error calls the request.
    fn request(&mut self, name: &str, method: &str, params: Value) -> Result<Value> {
        let aoci = &self.aoci;
        let client = match &mut self.client {
            Some(client) => client,
            None => {
                let mut client = self.starting.take().map_or_else(|| start(aoci), Ok)?;
                let answer = client.initialize();
                answer.map_err(|failure| explain(aoci, &client, HANDSHAKE, failure))?;
                self.client.insert(client)
            }
        };
        let asked = Instant::now();
        let result = client.request(method, params);
        self.last_call = asked.elapsed();
        result.map_err(|failure| explain(aoci, client, name, failure))
    }
}

impl Service for Server<'_> {
    fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        self.permit(tool)?;
        let params = json!({"name": tool, "arguments": arguments});
        Ok(Reply::new(tool, self.request(tool, "tools/call", params)?))
    }

    fn accepts(&mut self, tool: &str, argument: &str) -> Result<bool> {
        let known = self.tools()?.iter().find(|known| known.name == tool);
        Ok(known.is_some_and(|known| known.input_schema["properties"].get(argument).is_some()))
    }

    fn write(&mut self, args: &[&str]) -> Result<Ran> {
        self.aoci.write(args)
    }

    fn assess(&mut self, gates: &[Gate]) -> Result<Vec<Assessment>> {
        self.aoci.assess_all(gates)
    }

    fn version(&self) -> Option<Version> {
        self.aoci.binary.version()
    }

    fn program(&self) -> &str {
        &self.aoci.binary.sha256
    }

    fn start_early(&mut self) {
        // A failure to start comes again with the first request.
        if self.client.is_none() && self.starting.is_none() {
            self.starting = start(&self.aoci).ok();
        }
    }

    fn sees(&self, variable: &str) -> bool {
        self.aoci.settings.env.get(variable).is_some()
    }
}

fn start(aoci: &Aoci) -> Result<Client> {
    Client::start(aoci.command(&["mcp"]), aoci.settings.timeout)
        .map_err(|cause| aoci.cannot_run(&cause))
}

fn explain(aoci: &Aoci, client: &Client, during: &str, failure: Failure) -> Error {
    let error = match failure {
        Failure::Refused(message) => {
            return Error::no(
                Status::RpcError,
                format!("aoci refused {during}: {message}"),
            );
        }
        Failure::Died(status) => {
            let how = status.map_or("it closed its output".into(), |status| status.to_string());
            Error::unusable(
                Status::AociDied,
                format!("aoci ended during {during} ({how})"),
            )
        }
        Failure::TimedOut if during == HANDSHAKE => {
            let timeout = aoci.settings.timeout;
            let message = format!("aoci did not answer {HANDSHAKE} within {timeout:?}");
            let advice = format!(
                "If {} is a launcher, it has to pass standard input and output on unchanged. A slow machine may need a longer --timeout-ms.",
                aoci.binary.path
            );
            Error::unusable(Status::AociTimeout, message).detail(advice)
        }
        Failure::TimedOut => aoci.timed_out(during, aoci.settings.timeout),
        Failure::FrameTooLarge => {
            let limit = frame::LIMIT_BYTES >> 20;
            let message =
                format!("aoci's reply to {during} is larger than the limit of {limit} MiB");
            Error::unusable(Status::BadReply, message)
        }
    };
    with_stderr(error, &client.stderr_tail())
}
