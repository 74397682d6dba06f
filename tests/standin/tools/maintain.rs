//! `aoci_maintain`: the verdict, the next batch, and the contract for writing it.

use camino::Utf8Path;
use serde_json::{Map, Value, json};

use super::batch::{self, Batch, Kind, Target};
use super::siblings::{self, Plan};
use super::{list, merge, optimization, review, root_overview, stop, text, update};
use crate::digest::identity;
use crate::failure::{Failure, Outcome};
use crate::repo::governance::{self, Facts, Weight};
use crate::repo::{ASSETS, Repo};
use crate::{faults, generation, texts};

/// What one process remembers between calls.
#[derive(Default)]
pub struct Memory {
    contract_sent: bool,
    /// The sibling batch that it was dealt, and is dealt again.
    sibling: Option<String>,
}

pub fn call(root: &Utf8Path, arguments: &Value, memory: &mut Memory) -> Outcome<Value> {
    root_overview::finish_pending(root)?;
    let repo = match Repo::open(root) {
        Ok(repo) => repo,
        Err(failure) => {
            return Ok(update::reply(
                "stopped",
                0,
                vec![failure.to_string().into()],
            ));
        }
    };
    let facts = governance::assess(&repo)?;
    let with_contract = !generation::is_late()
        || !memory.contract_sent
        || arguments["include_instructions"] == true;
    let mut reply = verdict(&repo, &facts, arguments);
    match text(&arguments["intent"]) {
        "observe_review" => return review::confirm(&repo, &facts, &arguments["observe_review"]),
        "human_approval" => return Ok(review::ask_a_person(&repo, &arguments["approval_request"])),
        "cognition_optimization" => merge(
            &mut reply,
            optimization::next_batch(&repo, &facts, arguments)?,
        ),
        _ if arguments.get("object_refs").is_some() => {
            return Err(Failure::bad_args("object_refs needs an intent"));
        }
        _ => plan(&repo, &facts, arguments, with_contract, memory, &mut reply)?,
    }

    let included = list(&reply["candidates"]).len();
    if included > 0 && with_contract {
        merge(
            &mut reply,
            json!({"instructions": texts::CONTRACT, "authoring_meta": repo.assets.text("meta")}),
        );
        memory.contract_sent = true;
    } else if included > 0 {
        let digest = identity(&["contract", repo.assets.sha256("meta")]);
        reply["instructions_ref"] = json!({"sha256": digest, "delivered_in_generation": 0, "recall_input": "include_instructions"});
    }
    if generation::is_late() && reply["result"] == "authoring_required" {
        lead_instructions(&mut reply);
    }
    let total = reply["optimization"]["total_targets"].as_u64().map_or(
        facts.code_work().len() + facts.database.pending.len(),
        |total| total as usize,
    );
    let remaining = match &reply["code_plan"] {
        plan if plan.get("siblings").is_some() || reply.get("optimization").is_some() => {
            plan["remaining"].clone()
        }
        _ => (total - included.min(total)).into(),
    };
    reply["authoring_batch"] = json!({
        "batch_identity": identity(&["envelope", &reply["candidates"].to_string()]),
        "total_targets": total,
        "max_entries": repo.config.batch_limit(),
        "included": included,
        "remaining": remaining.as_u64().unwrap_or(0),
        "continuation_required": included < total,
        "next_action": reply["next_action"],
    });
    reply["governance"] = sampled(facts.to_json(&repo), if included > 0 { 5 } else { 20 });
    Ok(reply)
}

/// The reply as it stands before any batch is issued.
fn verdict(repo: &Repo, facts: &Facts, arguments: &Value) -> Value {
    let orphans = facts.drift.orphan.iter().map(|path| format!("code:{path}"));
    json!({
        "version": 1,
        "status": "applied",
        "result": "aligned",
        "aligned": true,
        "next_action": "none",
        "requested_scope": text(&arguments["scope"]),
        "affected_domains": facts.affected_domains(),
        "candidates": [],
        "orphan_remove_candidates": orphans.chain(facts.database.orphans.clone()).collect::<Vec<_>>(),
        "cognition_receipt": repo.receipt(),
        "semantic_generated": false,
        "network_accessed": false,
    })
}

fn plan(
    repo: &Repo,
    facts: &Facts,
    arguments: &Value,
    with_contract: bool,
    memory: &mut Memory,
    reply: &mut Value,
) -> Outcome<()> {
    let mut weight = facts.weight();
    let review_rides = review::rides_with_batch(facts);
    if review_rides {
        weight = Weight::Authoring;
    }
    if weight == Weight::Authoring {
        if let Some(stop) = stop::find(repo, facts.code_work()) {
            let action = "resolve_unspellable_directory";
            merge(
                reply,
                json!({"status": "stopped", "result": "blocked", "aligned": false, "next_action": action, "stop": stop}),
            );
            return Ok(());
        }
        match issue(repo, facts, arguments, with_contract, memory) {
            Ok(batches) => merge(reply, batches),
            Err(failure) if generation::is_late() => {
                return Err(Failure::new(
                    failure.code,
                    format!("code_batch_issue_failed: {}", failure.message),
                ));
            }
            // 0.1 swallows the failure, and so answers "aligned" with work left.
            Err(_) => return Ok(()),
        }
    }
    let has_candidates = !list(&reply["candidates"]).is_empty();
    let (status, result, next_action) = match weight {
        _ if has_candidates => (
            "repair_required",
            "authoring_required",
            "author_complete_current_machine_batch",
        ),
        Weight::Evidence => ("stopped", "evidence_required", facts.next_action()),
        _ if weight == Weight::Blocking || review_rides => {
            ("stopped", "blocked", blocked_action(facts))
        }
        _ if !facts.drift.orphan.is_empty() => (
            "repair_required",
            "authoring_required",
            "remove_orphans_in_update_batch",
        ),
        _ => ("applied", "aligned", "none"),
    };
    merge(
        reply,
        json!({"status": status, "result": result, "aligned": status == "applied", "next_action": next_action}),
    );
    if generation::is_late() {
        if let Some(listing) = review::listing(facts, has_candidates) {
            reply["observe_review"] = listing;
        }
        if result == "blocked" {
            reply["instructions"] = json!(["Clear the blocker, then call aoci_maintain again."]);
        }
        if facts.is_aligned() {
            Plan::release(&repo.root)?;
            merge(reply, root_overview::invitation(repo));
        }
    }
    Ok(())
}

fn blocked_action(facts: &Facts) -> &'static str {
    if facts.next_action() == "review_observed_evidence" {
        return facts.next_action();
    }
    let actions = [
        ("recovery_pending", "close_pending_recovery"),
        ("baseline_missing", "scan_to_establish_baseline"),
        ("scope_change_required", "activate_scope_change"),
        ("cognition_budget_exceeded", "resolve_cognition_budget"),
    ];
    match actions.into_iter().find(|(code, _)| facts.has(code)) {
        Some((_, action)) if generation::is_late() => action,
        None if generation::is_late() && facts.database.orphans.is_empty() => "resolve_blocker",
        _ => "explicit_orphan_remove_or_resolve_blocker",
    }
}

/// The candidates and plans of both domains.
fn issue(
    repo: &Repo,
    facts: &Facts,
    arguments: &Value,
    with_contract: bool,
    memory: &mut Memory,
) -> Outcome<Value> {
    if faults::is_on("NO_BATCH") {
        return Err(Failure::new(
            "internal",
            "code_candidate_receipt_directory_unavailable",
        ));
    }
    let (mut issued, mut candidates) = (json!({}), Vec::new());
    let files: Vec<Target> = facts
        .code_work()
        .into_iter()
        .map(|path| Target::file(facts, path))
        .collect();
    if !files.is_empty() && arguments["scope"] != "database" {
        let fitting = batch::fitting(repo, &files, with_contract);
        let named = arguments["batch_id"].as_str();
        let wanted = named.or(memory.sibling.as_deref());
        let dealt = siblings::deal(repo, &files, fitting == files.len(), wanted)?;
        if named.is_some() && named != dealt.as_ref().map(|dealt| dealt.batch.id.as_str()) {
            return Err(Failure::bad_args("code_parallel_batch_unknown"));
        }
        if let Some(dealt) = dealt {
            candidates = dealt.batch.candidates(repo);
            issued["code_plan"] =
                dealt
                    .batch
                    .code_plan(repo, files.len(), files.len() - dealt.held);
            issued["code_plan"]["siblings"] = dealt.others.into();
            memory.sibling = Some(dealt.batch.id);
        } else {
            let batch = Batch::issue(repo, Kind::Ordinary, &files[..fitting])?;
            candidates = batch.candidates(repo);
            issued["code_plan"] = batch.code_plan(repo, files.len(), files.len() - fitting);
        }
    }
    let room = repo.config.batch_limit() - candidates.len();
    let tables: Vec<Target> = facts
        .database
        .pending
        .iter()
        .take(room)
        .map(|table| Target::table(facts, table))
        .collect();
    if !tables.is_empty()
        && arguments["scope"] != "code"
        && issued.pointer("/code_plan/siblings").is_none()
    {
        let batch = Batch::issue(repo, Kind::Ordinary, &tables)?;
        candidates.extend(batch.candidates(repo));
        issued["database_plan"] = batch.database_plan(facts);
    }
    issued["candidates"] = candidates.into();
    Ok(issued)
}

/// 0.2 puts a line before the contract for each thing that rides with this batch. No field marks them.
fn lead_instructions(reply: &mut Value) {
    let siblings = list(&reply["code_plan"]["siblings"]);
    let mut lines = Vec::new();
    if reply.get("observe_review").is_some() {
        lines.push(json!(texts::LEAD_REVIEW));
    }
    if !list(&reply["orphan_remove_candidates"]).is_empty() {
        lines.push(json!(texts::LEAD_REMOVALS));
    }
    if siblings.iter().any(|sibling| sibling["state"] != "applied") {
        lines.push(json!(texts::LEAD_SIBLINGS));
    }
    if !lines.is_empty() {
        lines.extend_from_slice(list(&reply["instructions"]));
        reply["instructions"] = lines.into();
    }
}

/// `governance` as Maintain sends it: each list cut to `limit`, with the true lengths.
fn sampled(mut governance: Value, limit: usize) -> Value {
    let drift_lists = governance["code_drift"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| format!("code_drift.{name}"));
    let names: Vec<String> = drift_lists
        .chain(["findings".into(), "database_cognition.items".into()])
        .collect();
    let mut totals = Map::new();
    for name in names {
        if let Some(Value::Array(items)) =
            governance.pointer_mut(&format!("/{}", name.replace('.', "/")))
            && items.len() > limit
        {
            totals.insert(name, items.len().into());
            items.truncate(limit);
        }
    }
    if !totals.is_empty() {
        governance["list_truncation"] = json!({"limit": limit, "totals": totals});
    }
    if let (true, Value::Object(fields)) = (generation::is_late(), &mut governance) {
        fields.retain(|key, _| !ASSETS.contains(&key.as_str()));
    }
    governance
}
