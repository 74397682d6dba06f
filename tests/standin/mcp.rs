//! The server's side of newline-delimited JSON-RPC, with the faults of that layer.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use camino::Utf8Path;
use serde_json::{Value, json};

use crate::faults::{self, Moment};
use crate::tools::{Session, schema};
use crate::{call_log, generation};

pub fn serve(root: &Utf8Path) -> io::Result<()> {
    let mut session = Session::new(root);
    let mut counts = HashMap::<String, usize>::new();
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let message: Value = serde_json::from_str(&line?)?;
        let Some(method) = message["method"].as_str() else {
            call_log::record(json!({"event": "answer", "message": message}));
            continue;
        };
        let Some(id) = message.get("id") else {
            continue;
        };
        let params = &message["params"];
        let name = params["name"].as_str().unwrap_or(method);
        if method == "tools/call" {
            call_log::record(
                json!({"event": "tool", "name": name, "arguments": params["arguments"]}),
            );
        }
        let nth = *counts
            .entry(name.into())
            .and_modify(|n| *n += 1)
            .or_insert(1);
        let moment = Moment { name, nth };

        moment.before_work();
        let answer = match moment.huge_text() {
            Some(text) => Ok(tool_result(Ok(text))),
            None => answer(&mut session, method, params),
        };
        moment.before_reply();
        interrupt(&moment, id, &mut out)?;
        let reply = match answer {
            Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            Err(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
        };
        out.write_all((reply.to_string() + "\n").as_bytes())?;
    }
    if faults::is_on("IGNORE_EOF") {
        faults::hang();
    }
    Ok(())
}

fn answer(session: &mut Session, method: &str, params: &Value) -> Result<Value, Value> {
    match method {
        "initialize" => Ok(json!({
            "capabilities": {"logging": {}, "tools": {"listChanged": true}},
            "protocolVersion": params["protocolVersion"],
            "serverInfo": {"name": "aoci-code", "version": generation::version()},
        })),
        "ping" => Ok(json!({})),
        "tools/list" => Ok(json!({"tools": schema::tools()})),
        "tools/call" => {
            let name = params["name"].as_str().unwrap_or_default();
            let tool = schema::tools()
                .into_iter()
                .find(|tool| tool["name"] == name);
            let tool = tool.ok_or_else(
                || json!({"code": -32602, "message": format!("unknown tool {name:?}")}),
            )?;
            let arguments = params
                .get("arguments")
                .cloned()
                .unwrap_or_else(|| json!({}));
            let text = schema::validate(&tool["inputSchema"], &arguments)
                .map_err(|fault| format!("validating \"arguments\": validating root: {fault}"))
                .and_then(|()| {
                    session
                        .call(name, &arguments)
                        .map_err(|failure| failure.to_string())
                });
            Ok(tool_result(text))
        }
        _ => Err(json!({"code": -32601, "message": format!("method not found: {method:?}")})),
    }
}

fn tool_result(text: Result<String, String>) -> Value {
    match text {
        Ok(text) => json!({"content": [{"type": "text", "text": text}]}),
        Err(text) => json!({"content": [{"type": "text", "text": text}], "isError": true}),
    }
}

/// Sends what a careless client would take for the reply to `id`.
fn interrupt(moment: &Moment, id: &Value, out: &mut impl Write) -> io::Result<()> {
    if moment.triggers("CHATTER") {
        let note = json!({"level": "info", "data": "still working"});
        for message in [
            json!({"jsonrpc": "2.0", "method": "notifications/message", "params": note}),
            json!({"jsonrpc": "2.0", "id": id, "method": "ping"}),
            json!({"jsonrpc": "2.0", "id": id, "method": "roots/list"}),
        ] {
            writeln!(out, "{message}")?;
        }
    }
    if moment.triggers("JUNK") {
        let stray =
            json!({"jsonrpc": "2.0", "id": 987_654, "result": tool_result(Ok("stray".into()))});
        writeln!(out, "this is not JSON\n{{\"cut\": \n\n{stray}")?;
    }
    Ok(())
}
