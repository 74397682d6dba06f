//! The `stop` of a reply: a fault of the repository that no entry can mend.

use serde_json::{Value, json};

use crate::faults;
use crate::repo::Repo;

/// Why one of `paths` cannot be given a section of the Volume.
pub fn find<'a>(repo: &Repo, paths: impl IntoIterator<Item = &'a str>) -> Option<Value> {
    for path in paths {
        if faults::is_on("UNSPELLABLE_ROOT") {
            return Some(facts("code_root_unspellable", repo.root.as_str()));
        }
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        if folder.split('/').any(|name| name != name.trim_end()) {
            return Some(facts("code_directory_unspellable", folder));
        }
    }
    None
}

fn facts(rule: &str, folder: &str) -> Value {
    json!({
        "affected_asset": "aoci.code.txt",
        "field": "path",
        "rule_code": rule,
        "expected": "a folder that a section heading can spell",
        "actual": format!("{folder:?}"),
        "cause": "No section heading reads back as this folder.",
        "safe_next_action": "Rename or move the folder.",
    })
}
