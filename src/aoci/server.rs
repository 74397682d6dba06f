//! A running `aoci mcp`: its tools, the read-only gate, and its faults in our words.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::aoci::{Aoci, Reply};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::mcp::{Client, Fault, frame};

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

/// Dropping it shuts the server down.
pub struct Server<'a> {
    aoci: &'a Aoci,
    client: Client,
    tools: Option<Vec<Tool>>,
    /// How long the latest tool call took: the best guess at the next.
    pub last_call: Duration,
}

impl Aoci {
    pub fn serve(&self) -> Result<Server<'_>> {
        let client = Client::start(self.command(&["mcp"]), self.timeout)
            .map_err(|cause| self.cannot_run(&cause))?;
        let mut server = Server {
            aoci: self,
            client,
            tools: None,
            last_call: Duration::ZERO,
        };
        server
            .client
            .initialize()
            .map_err(|fault| server.explain("the handshake", fault))?;
        Ok(server)
    }

    /// Fails when `readOnly` forbids `tool`.
    pub fn permit(&self, tool: &str) -> Result<()> {
        if READING_TOOLS.contains(&tool) {
            Ok(())
        } else {
            self.require_writable(tool)
        }
    }
}

impl Server<'_> {
    /// Calls a tool, once. A tool's own refusal is a [`Reply`]. A JSON-RPC error has the status
    /// `rpc_error`; after `aoci_died` or `aoci_timeout` nobody knows whether the call was carried out.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        self.aoci.permit(tool)?;
        let start = Instant::now();
        let result = self
            .client
            .request("tools/call", json!({"name": tool, "arguments": arguments}));
        self.last_call = start.elapsed();
        Ok(Reply::new(
            tool,
            result.map_err(|fault| self.explain(tool, fault))?,
        ))
    }

    pub fn tools(&mut self) -> Result<&[Tool]> {
        if self.tools.is_none() {
            let mut list = self
                .client
                .request("tools/list", json!({}))
                .map_err(|fault| self.explain("tools/list", fault))?;
            self.tools = Some(crate::base::json::typed(
                list.get_mut("tools").map(Value::take).unwrap_or_default(),
                "list of tools",
            )?);
        }
        Ok(self.tools.as_deref().unwrap_or_default())
    }

    /// Whether this server's `tool` takes `argument`.
    pub fn accepts(&mut self, tool: &str, argument: &str) -> Result<bool> {
        Ok(self.tools()?.iter().any(|known| {
            known.name == tool && known.input_schema["properties"].get(argument).is_some()
        }))
    }

    fn explain(&self, during: &str, fault: Fault) -> Error {
        let error = match fault {
            Fault::Refused(message) => {
                return Error::no(
                    Status::RpcError,
                    format!("aoci refused {during}: {message}"),
                );
            }
            Fault::Died(status) => {
                let how = status.map_or("it closed its output".into(), |status| status.to_string());
                Error::unusable(
                    Status::AociDied,
                    format!("aoci ended during {during} ({how})"),
                )
            }
            Fault::TimedOut => self.aoci.timed_out(during, self.aoci.timeout),
            Fault::FrameTooLarge => Error::unusable(
                Status::BadReply,
                format!(
                    "aoci's reply to {during} is larger than the limit of {} MiB",
                    frame::LIMIT_BYTES >> 20
                ),
            ),
        };
        super::cli::with_stderr(error, &self.client.stderr_tail())
    }
}
