//! 0.2's write of Root's two overview lines, and the receipt that finishes an interrupted one.

use camino::Utf8Path;
use serde_json::{Value, json};

use super::text;
use crate::failure::{Failure, Outcome};
use crate::repo::{self, Repo, files};
use crate::{faults, generation};

const RECEIPT: &str = ".aoci/transactions/root-overview.json";

/// The advisory field of an aligned 0.2 reply while Root's invariants are unwritten.
pub fn invitation(repo: &Repo) -> Value {
    if !repo
        .assets
        .text("root")
        .lines()
        .any(|line| line == "#Global-Invariants: -")
    {
        return json!({});
    }
    json!({"root_overview": {
        "root_sha256": repo.assets.sha256("root"),
        "global_invariants": "-",
        "project_max_chars": 200,
        "global_invariants_max_chars": 600,
        "instructions": ["You may describe the project and its invariants, in one line each."],
    }})
}

pub fn write(root: &Utf8Path, overview: &Value) -> Outcome<()> {
    let _lock = repo::lock(root)?;
    let repo = Repo::open(root)?;
    if overview["root_sha256"] != repo.assets.sha256("root") {
        return Err(Failure::conflict("root_overview_root_changed"));
    }
    let mut postimage = String::new();
    for line in repo.assets.text("root").lines() {
        postimage += &match line.split_once(':') {
            Some((key @ "#Project", _)) => format!("{key}: {}\n", text(&overview["project"])),
            Some((key @ "#Global-Invariants", _)) => {
                format!("{key}: {}\n", text(&overview["global_invariants"]))
            }
            _ => format!("{line}\n"),
        };
    }
    let receipt = json!({"version": 1, "root_path": "aoci.txt", "root_postimage": postimage});
    files::write_json(&root.join(RECEIPT), &receipt)?;
    faults::write_step("receipt");
    roll_forward(root)
}

/// Maintain and updates begin with this, so the receipt needs no request to close it.
pub fn finish_pending(root: &Utf8Path) -> Outcome<()> {
    if !generation::is_late() || !root.join(RECEIPT).exists() {
        return Ok(());
    }
    let _lock = repo::lock(root)?;
    roll_forward(root)
}

fn roll_forward(root: &Utf8Path) -> Outcome<()> {
    let Some(receipt) = files::read_json::<Value>(&root.join(RECEIPT))? else {
        return Ok(());
    };
    let Some(postimage) = receipt["root_postimage"].as_str() else {
        return Err(Failure::conflict("root_overview_receipt_invalid"));
    };
    let repo = Repo::open(root)?;
    let mut baseline = repo.baseline()?.unwrap_or_default();
    repo.write_asset("root", postimage, &mut baseline)?;
    faults::write_step("volume");
    baseline.save(root)?;
    faults::write_step("baseline");
    files::remove(&root.join(RECEIPT))
}
