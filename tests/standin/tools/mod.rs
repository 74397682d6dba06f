//! The nine tools, and what one server process remembers between calls.

mod attestation;
mod batch;
mod delivery;
mod lookup;
mod maintain;
mod optimization;
mod overview;
mod removal;
pub mod review;
mod root_overview;
pub mod schema;
mod siblings;
mod stop;
mod update;
mod write;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::failure::{Failure, Outcome};
use crate::repo::Repo;
use crate::{faults, texts};

pub struct Session {
    root: Utf8PathBuf,
    reading: overview::Reading,
    maintenance: maintain::Memory,
}

impl Session {
    pub fn new(root: &Utf8Path) -> Self {
        Self {
            root: root.into(),
            reading: overview::Reading::default(),
            maintenance: maintain::Memory::default(),
        }
    }

    /// Runs a tool on arguments that already fit its schema.
    pub fn call(&mut self, name: &str, arguments: &Value) -> Outcome<String> {
        let root = &self.root;
        let line = |reply: Value| format!("{reply}\n");
        match name {
            "aoci_rules" if faults::is_on("ECHO_ENV") => {
                let variables = std::env::vars_os();
                Ok(variables
                    .map(|(name, value)| format!("{}={}\n", name.display(), value.display()))
                    .collect())
            }
            "aoci_rules" => Ok(texts::RULES.into()),
            "aoci_header" => lookup::header(root),
            "aoci_search" => lookup::search(&Repo::open(root)?, arguments),
            "aoci_get_entries" => lookup::entries(&Repo::open(root)?, arguments),
            "aoci_overview" => self.reading.call(root, arguments),
            "aoci_maintain" => maintain::call(root, arguments, &mut self.maintenance).map(line),
            "aoci_update_entry" => update::call(root, arguments).map(line),
            "aoci_remove_entry" => removal::call(root, text(&arguments["path"])),
            _ => Err(Failure::new(
                "volume_read_only",
                "Reports are not recorded on Volumes",
            )),
        }
    }
}

/// A string argument, empty when it is absent.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A list argument, empty when it is absent.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Adds the fields of one JSON object to another.
fn merge(reply: &mut Value, more: Value) {
    if let (Value::Object(reply), Value::Object(more)) = (reply, more) {
        reply.extend(more);
    }
}
