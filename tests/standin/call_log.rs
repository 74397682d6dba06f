//! The file, named by `AOCI_STANDIN_LOG`, in which tests see what the stand-in was asked.

use std::fs::File;
use std::io::Write;

use serde_json::Value;

use crate::faults::setting;

/// Appends one JSON line. A log that a sandbox keeps read-only is skipped.
pub fn record(mut event: Value) {
    let Some(path) = setting("LOG") else { return };
    event["pid"] = std::process::id().into();
    if let Ok(mut file) = File::options().create(true).append(true).open(path) {
        // One write, so that lines of concurrent processes do not interleave.
        let _ = file.write_all(format!("{event}\n").as_bytes());
    }
}

/// True for only the first of all processes sharing this log to ask for `name`.
pub fn claim(name: &str) -> bool {
    setting("LOG").is_none_or(|log| File::create_new(format!("{log}.{name}")).is_ok())
}
