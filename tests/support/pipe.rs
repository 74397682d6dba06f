//! A bare MCP client, for talking to aoci without the driver.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::World;

pub struct Pipe {
    server: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
}

#[derive(Debug)]
pub struct Reply {
    pub text: String,
    pub is_error: bool,
}

impl World {
    pub fn pipe(&self) -> Pipe {
        self.pipe_with([])
    }

    /// A server with more variables, such as those that ask for a fault.
    pub fn pipe_with<'a>(&self, variables: impl IntoIterator<Item = (&'a str, &'a str)>) -> Pipe {
        let mut command = self.aoci_cmd(["mcp"]).into_command();
        command
            .envs(variables)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let mut pipe = Pipe {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
            last_id: 0,
        };
        let client = json!({"name": "tests", "version": "0"});
        pipe.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
        );
        pipe.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        pipe
    }
}

impl Pipe {
    fn send(&mut self, message: Value) {
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{message}\n").as_bytes())
            .unwrap();
    }

    /// The whole response, or `None` if the server ends without one.
    pub fn try_request(&mut self, method: &str, params: Value) -> Option<Value> {
        self.last_id += 1;
        self.send(
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}),
        );
        let mut messages = (&mut self.replies)
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        messages.find(|message| message["id"] == self.last_id && message.get("method").is_none())
    }

    /// The response's `result`.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self
            .try_request(method, params)
            .expect("the server ended without a reply");
        assert!(response.get("error").is_none(), "{response}");
        response["result"].take()
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Reply {
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let blocks = result["content"].as_array().unwrap().iter();
        Reply {
            text: blocks.filter_map(|block| block["text"].as_str()).collect(),
            is_error: result["isError"] == true,
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        // Waiting closes the server's input first, which is how it is asked to stop.
        let _ = self.server.wait();
    }
}

impl Reply {
    /// The JSON on the first line: the whole reply, or a chunk's receipt.
    #[track_caller]
    pub fn json(&self) -> Value {
        let line = self.text.lines().next().unwrap_or_default();
        serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {}", self.text))
    }

    /// The value on a `key: value` line.
    #[track_caller]
    pub fn field(&self, key: &str) -> &str {
        let value = self
            .text
            .lines()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no {key} in: {}", self.text))
    }
}
