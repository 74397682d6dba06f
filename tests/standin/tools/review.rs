//! Review of changed test files, and the approvals that only a person may give.

use serde_json::{Value, json};

use super::{merge, text, update};
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::repo::Repo;
use crate::repo::governance::{self, Facts, Weight};
use crate::{faults, generation};

/// The longest list that can be confirmed through a tool.
const LIST_LIMIT: usize = 20;

/// Whether 0.2 issues a batch although test files wait.
pub fn rides_with_batch(facts: &Facts) -> bool {
    let mut others = facts
        .findings
        .iter()
        .filter(|finding| finding["code"] != "observed_pending");
    generation::is_late()
        && !faults::is_on("HUMAN_APPROVAL")
        && (1..=LIST_LIMIT).contains(&facts.observed().len())
        && others.all(|finding| governance::weight(finding) <= Weight::Authoring)
}

pub fn listing(facts: &Facts, beside_batch: bool) -> Option<Value> {
    let evidence =
        facts
            .observed()
            .into_iter()
            .map(|(path, change)| match facts.inventory.get(path) {
                Some(source) => {
                    json!({"path": path, "change": change, "sha256": source.fingerprint.sha256})
                }
                None => json!({"path": path, "change": change}),
            });
    let evidence: Vec<Value> = evidence.collect();
    let (digest, total) = (sha256(json!(evidence).to_string()), evidence.len());
    let mut listing = json!({"review_digest": digest, "total": total, "evidence": evidence[..total.min(LIST_LIMIT)]});
    let review = json!({"review_digest": digest, "reviewed_by": "{agent}"});
    merge(
        &mut listing,
        match total {
            0 => return None,
            _ if total > LIST_LIMIT => json!({"truncated": true}),
            _ if beside_batch => {
                json!({"confirm_request": {"tool": "aoci_update_entry", "arguments": {"observe_review": review}}})
            }
            _ => {
                json!({"confirm_request": {"tool": "aoci_maintain", "arguments": {"intent": "observe_review", "observe_review": review}}})
            }
        },
    );
    Some(listing)
}

/// Records every changed test file as reviewed.
pub fn acknowledge(repo: &Repo, facts: &Facts) -> Outcome<()> {
    let mut baseline = repo.baseline()?.unwrap_or_default();
    for (path, _) in facts.observed() {
        match facts.inventory.get(path) {
            Some(source) => baseline
                .files
                .insert(path.into(), source.fingerprint.clone()),
            None => baseline.files.remove(path),
        };
    }
    baseline.save(&repo.root)
}

/// The tools take a name of 2 to 128 letters, digits and `._@-`, with no sign first.
pub fn require_reviewer(request: &Value) -> Outcome<()> {
    if request.is_null() {
        return Err(Failure::bad_args("observe_review_request_required"));
    }
    let name = text(&request["reviewed_by"]).trim();
    let is_valid = (2..=128).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "._@-".contains(c));
    if !is_valid {
        return Err(Failure::bad_args("observe_review_reviewer_invalid"));
    }
    Ok(())
}

/// The answer to `intent=observe_review`. An update that carries a review reports from it too.
pub fn confirm(repo: &Repo, facts: &Facts, request: &Value) -> Outcome<Value> {
    require_reviewer(request)?;
    if facts.has("scope_change_required") {
        return Err(Failure::bad_args("observe_review_requires_active_policy"));
    }
    let mut reply = json!({
        "version": 1,
        "formal_writes_started": false,
        "review_digest": request["review_digest"],
        "reviewed_by": request["reviewed_by"],
        "next_action": "call_no_argument_aoci_maintain_for_current_machine_batch",
    });
    merge(
        &mut reply,
        match listing(facts, false) {
            None => json!({"status": "not_pending", "message": "No test file waits for review."}),
            Some(listing) if listing["truncated"] == true => {
                return Err(Failure::bad_args("observe_review_list_exceeds_mcp_listing"));
            }
            Some(listing) if listing["review_digest"] != request["review_digest"] => {
                json!({"status": "stale", "message": "The test files changed again.", "observe_review": listing})
            }
            Some(_) if faults::is_on("HUMAN_APPROVAL") => json!({
                "status": "human_approval_required",
                "message": "A person must approve this review.",
                "preview_file": PREVIEW_FILE,
                "next_commands": approval_commands(repo),
            }),
            Some(listing) => {
                acknowledge(repo, facts)?;
                let paths: Vec<&str> = facts.observed().into_iter().map(|(path, _)| path).collect();
                let mut done = json!({
                    "status": "acknowledged",
                    "message": "The review is recorded.",
                    "formal_writes_started": true,
                    "acknowledged": listing["total"],
                    "acknowledged_paths": paths,
                });
                let after = governance::assess(repo)?;
                if after.is_aligned() {
                    merge(
                        &mut done,
                        json!({"next_action": "none", "terminal_proof": update::terminal_proof(repo, &after)}),
                    );
                }
                done
            }
        },
    );
    Ok(reply)
}

const PREVIEW_FILE: &str = ".aoci/scope-change/preview.json";

/// The answer to `intent=human_approval` for a client that shows no dialogs.
pub fn ask_a_person(repo: &Repo, request: &Value) -> Value {
    json!({
        "version": 1,
        "status": "host_dialog_unavailable",
        "kind": request["kind"],
        "formal_writes_started": false,
        "message": "A person must approve this in a terminal.",
        "next_action": "approve_in_terminal",
        "next_commands": approval_commands(repo),
    })
}

pub fn approval_commands(repo: &Repo) -> [String; 2] {
    let program = std::env::current_exe().unwrap_or_default();
    let (preview, approval) = (
        repo.root.join(PREVIEW_FILE),
        repo.root.join(".aoci/scope-change/approval.json"),
    );
    let scope = format!("'{}' '--repo' '{}' 'scope'", program.display(), repo.root);
    [
        format!(
            "{scope} 'approve' '--preview-file' '{preview}' '--actor' '<id>' '--out-file' '{approval}'"
        ),
        format!("{scope} 'apply' '--preview-file' '{preview}' '--approval-file' '{approval}'"),
    ]
}
