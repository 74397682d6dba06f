//! `aoci_update_entry`: which requests are taken, and how each outcome is reported.

use std::collections::HashSet;

use camino::Utf8Path;
use serde_json::{Value, json};

use super::batch::{Batch, Kind};
use super::siblings::Plan;
use super::write::{Item, Transaction};
use super::{list, merge, optimization, review, root_overview, stop, text};
use crate::failure::{Failure, Outcome};
use crate::repo::entry::{self, Fault};
use crate::repo::governance::{self, Facts, Weight};
use crate::repo::meta::Meta;
use crate::repo::{self, Repo, domain_of};
use crate::{faults, generation};

pub fn call(root: &Utf8Path, arguments: &Value) -> Outcome<Value> {
    root_overview::finish_pending(root)?;
    // aoci answers this fault as a tool error, and not as a finding.
    if let Some(request) = arguments.get("observe_review") {
        review::require_reviewer(request)?;
    }
    let entries = match arguments.get("new_entry") {
        Some(_) => std::slice::from_ref(arguments),
        None => list(&arguments["entries"]),
    };
    let items: Vec<Item> = entries.iter().map(Item::from_arguments).collect();
    let removals = list(&arguments["removals"]).iter();
    let removals: Vec<String> = removals
        .map(|item| format!("code:{}", text(&item["path"]).trim_start_matches("code:")))
        .collect();
    let attempted = items.len() + removals.len();
    let outcome = if let Some(overview) = arguments.get("root_overview") {
        root_overview::write(root, overview).and_then(|()| applied_reply(root, 1, 1))
    } else if (1..=200).contains(&attempted) {
        apply(root, arguments, Transaction::new(items, removals))
    } else {
        Err(Failure::bad_args("An update takes 1 to 200 entries"))
    };
    Ok(outcome.unwrap_or_else(|failure| {
        let status = if matches!(failure.code, "bad_args" | "candidate_invalid") {
            "repair_required"
        } else {
            "stopped"
        };
        reply(
            status,
            attempted,
            vec![finding(
                0,
                "",
                &Fault::new("", failure.code, "", ""),
                &failure.to_string(),
            )],
        )
    }))
}

pub fn reply(status: &str, attempted: usize, findings: Vec<Value>) -> Value {
    let mut retry_scope: Vec<&str> = findings
        .iter()
        .filter_map(|finding| finding["object_ref"].as_str())
        .collect();
    retry_scope.dedup();
    json!({
        "version": 1,
        "status": status,
        "aligned": false,
        "attempted": attempted,
        "applied": 0,
        "remaining": if status == "repair_required" { attempted } else { 0 },
        "formal_writes_started": false,
        "finding_count": findings.len(),
        "metrics": {"duplicate_applies": 0},
        "preserve_other_candidates": !retry_scope.is_empty(),
        "retry_scope": retry_scope,
        "findings": findings,
        "next_action": "Act on the findings, if there are any.",
    })
}

fn finding(index: usize, object: &str, fault: &Fault, cause: &str) -> Value {
    let mut finding = json!({
        "candidate_index": index,
        "path": object.strip_prefix("code:").unwrap_or_default(),
        "canonical_object_identity": object,
        "domain": if object.is_empty() { "" } else { domain_of(object) },
        "field": fault.field,
        "rule_code": fault.rule,
        "expected": fault.expected,
        "actual": fault.actual,
        "cause": cause,
        "safe_repair_action": "Correct this and send the whole batch again.",
        "code": fault.rule,
        "message": cause,
    });
    if !object.is_empty() {
        finding["object_ref"] = object.into();
    }
    finding
}

fn repair(index: usize, object: &str, fault: &Fault) -> Value {
    finding(
        index,
        object,
        fault,
        &format!(
            "{} has {}; it needs {}.",
            fault.field, fault.actual, fault.expected
        ),
    )
}

fn apply(root: &Utf8Path, arguments: &Value, transaction: Transaction) -> Outcome<Value> {
    if faults::lock_times_out() {
        return Err(Failure::conflict(
            "Timed out acquiring the atomic-batch index lock: .aoci/lock",
        ));
    }
    let _lock = repo::lock(root)?;
    let repo = Repo::open(root)?;
    let paths = transaction
        .items
        .iter()
        .filter_map(|item| item.object.strip_prefix("code:"));
    if let Some(stop) = stop::find(&repo, paths) {
        let mut stopped = reply("stopped", transaction.len(), Vec::new());
        merge(
            &mut stopped,
            json!({"next_action": stop["safe_next_action"], "stop": stop}),
        );
        return Ok(stopped);
    }
    let mut extras = json!({});
    if let Some(request) = arguments.get("observe_review") {
        let facts = governance::assess(&repo)?;
        let outcome = review::confirm(&repo, &facts, request)?;
        if let Some(refusal) = review_refusal(&facts, &outcome) {
            return Ok(refusal);
        }
        let kept = [
            "status",
            "review_digest",
            "reviewed_by",
            "acknowledged",
            "acknowledged_paths",
        ];
        extras["observe_review"] = kept
            .iter()
            .filter_map(|key| Some((*key, outcome.get(key)?.clone())))
            .collect();
    }

    let batch = bound_batch(&repo, arguments, &transaction)?;
    let transaction = transaction.bound_to(batch.as_ref());
    let fits = transaction.require_fitting_record(&repo);
    let is_repeat = fits.is_ok() && transaction.was_applied(&repo)?;
    if !is_repeat && !transaction.is_pending(&repo) {
        ensure_current(&repo, batch.as_ref())?;
        fits?;
        let findings = refusals(&repo, &transaction)?;
        if !findings.is_empty() {
            return Ok(reply("repair_required", transaction.len(), findings));
        }
    }
    let applied = if is_repeat {
        0
    } else {
        transaction.commit(&repo)?
    };
    match &batch {
        Some(batch) if batch.kind == Kind::Optimization => {
            extras["optimization"] = optimization::advance(root, batch, applied)?
        }
        Some(batch) if batch.kind == Kind::Sibling => Plan::record_applied(root, batch)?,
        None => Plan::release(root)?,
        Some(_) => {}
    }
    let mut reply = applied_reply(root, transaction.len(), applied)?;
    reply["metrics"]["duplicate_applies"] = usize::from(is_repeat).into();
    merge(&mut reply, extras);
    Ok(reply)
}

fn review_refusal(facts: &Facts, outcome: &Value) -> Option<Value> {
    let (mut refusal, more) = match text(&outcome["status"]) {
        "stale" => {
            let (current, sent) = (
                &outcome["observe_review"]["review_digest"],
                &outcome["review_digest"],
            );
            let fault = Fault::new(
                "observe_review.review_digest",
                "observe_review_stale",
                text(current),
                text(sent),
            );
            let more = json!({"retry_scope": ["observe_review"], "observe_review_current": review::listing(facts, true)});
            (
                reply(
                    "repair_required",
                    0,
                    vec![finding(0, "", &fault, text(&outcome["message"]))],
                ),
                more,
            )
        }
        "human_approval_required" => {
            let findings = vec!["observe_review_human_approval_required".into()];
            (
                reply("stopped", 0, findings),
                json!({"next_commands": outcome["next_commands"]}),
            )
        }
        _ => return None,
    };
    merge(&mut refusal, more);
    Some(refusal)
}

/// The batch that the request answers in full, or `None` for an unbound update.
fn bound_batch(
    repo: &Repo,
    arguments: &Value,
    transaction: &Transaction,
) -> Outcome<Option<Batch>> {
    let (domain, items) = (transaction.domain()?, &transaction.items);
    let id = text(
        &arguments[if domain == "code" {
            "code_batch_id"
        } else {
            "batch_id"
        }],
    );
    if id.is_empty() {
        return match items
            .iter()
            .find(|item| !item.candidate_id.is_empty() || item.binding.is_empty())
        {
            Some(item) => Err(Failure::bad_args(format!(
                "{} needs source_sha256, or a batch id",
                item.object
            ))),
            None if faults::is_on("NO_UNBOUND") && !items.is_empty() => {
                Err(Failure::bad_args("code_batch_id_required"))
            }
            None => Ok(None),
        };
    }
    let conflict = |problem| Failure::conflict(format!("{domain}_candidate_{problem}"));
    let batch = Batch::load(&repo.root, id)?.ok_or_else(|| conflict("receipt_missing"))?;
    if items.len() != batch.targets.len() {
        return Err(conflict("batch_incomplete"));
    }
    for target in &batch.targets {
        let item = items
            .iter()
            .find(|item| item.object == target.object)
            .ok_or_else(|| conflict("batch_incomplete"))?;
        let is_bare =
            generation::is_late() && item.candidate_id.is_empty() && item.binding.is_empty();
        let fits = item.candidate_id == batch.candidate_id(target)
            && (domain == "database" || item.binding == target.binding);
        if !fits && !is_bare {
            return Err(conflict("binding_mismatch"));
        }
    }
    Ok(Some(batch))
}

/// Refuses a request that another write has overtaken, finished or not.
fn ensure_current(repo: &Repo, batch: Option<&Batch>) -> Outcome<()> {
    let is_current = match batch {
        Some(batch) if batch.kind == Kind::Sibling => Plan::load(&repo.root)?.holds(batch),
        Some(batch) => {
            batch.volume_sha256 == repo.assets.sha256(domain_of(&batch.targets[0].object))
        }
        None => true,
    };
    match repo.pending_transactions().is_empty() {
        true if is_current => Ok(()),
        false if generation::is_late() => {
            Err(Failure::conflict("entries_other_transaction_pending"))
        }
        _ => Err(Failure::conflict("code_candidate_plan_stale")),
    }
}

fn refusals(repo: &Repo, transaction: &Transaction) -> Outcome<Vec<Value>> {
    let meta = Meta::parse(repo.assets.text("meta"), transaction.domain()?);
    let (mut findings, mut seen) = (Vec::new(), HashSet::new());
    for (index, item) in (1..).zip(&transaction.items) {
        let mut faults = entry::faults(
            &item.line,
            item.name(),
            repo.entry(&item.object),
            &meta,
            &repo.config,
        );
        if !seen.insert(&item.object) {
            faults.push(Fault::new(
                "canonical_object_identity",
                "impact_candidate_duplicate",
                "unique",
                "duplicate",
            ));
        }
        findings.extend(
            faults
                .iter()
                .map(|fault| repair(index, &item.object, fault)),
        );
    }
    // 0.1 looks at byte budgets only when every line passes the other rules.
    let is_budget = |finding: &Value| finding["rule_code"] == "entry_field_budget_exceeded";
    if !generation::is_late() && !findings.iter().all(is_budget) {
        findings.retain(|finding| !is_budget(finding));
    }
    if !transaction.removals.is_empty() {
        let orphans = governance::assess(repo)?.drift.orphan;
        for object in &transaction.removals {
            let rule = match repo.entry(object) {
                None => "removal_target_missing",
                Some(_) if !orphans.iter().any(|path| *path == object["code:".len()..]) => {
                    "removal_target_not_orphan"
                }
                Some(_) => continue,
            };
            findings.push(repair(
                0,
                object,
                &Fault::new("removals[].path", rule, "an orphan", "no orphan"),
            ));
        }
    }
    Ok(findings)
}

fn applied_reply(root: &Utf8Path, attempted: usize, applied: usize) -> Outcome<Value> {
    let repo = Repo::open(root)?;
    let facts = governance::assess(&repo)?;
    let drift = &facts.drift;
    let lists = [
        ("stale", &drift.stale),
        ("unbaselined", &drift.unbaselined),
        ("missing", &drift.missing),
        ("orphan", &drift.orphan),
    ];
    let left = lists.into_iter().flat_map(|(kind, paths)| {
        paths
            .iter()
            .map(move |path| json!(format!("{kind}: {path}")))
    });
    let mut reply = reply("applied", attempted, left.take(20).collect());
    merge(
        &mut reply,
        json!({
            "aligned": facts.is_aligned(),
            "applied": applied,
            "remaining": facts.code_work().len() + facts.database.pending.len(),
            "formal_writes_started": applied > 0,
            "cognition_receipt": repo.receipt(),
        }),
    );
    if generation::is_late() && facts.is_aligned() {
        Plan::release(root)?;
        reply["terminal_proof"] = terminal_proof(&repo, &facts);
        merge(&mut reply, root_overview::invitation(&repo));
    }
    Ok(reply)
}

pub fn terminal_proof(repo: &Repo, facts: &Facts) -> Value {
    let findings = facts
        .findings
        .iter()
        .filter(|finding| governance::weight(finding) > Weight::Informational);
    json!({
        "version": "terminal-proof/v1",
        "governance_result": facts.result(),
        "aligned": facts.is_aligned(),
        "structure_valid": true,
        "check_passed": facts.is_aligned(),
        "guide_complete": facts.is_aligned(),
        "guide_next_action": facts.next_action(),
        "composite_identity": repo.assets.identity(),
        "findings": findings.collect::<Vec<_>>(),
    })
}
