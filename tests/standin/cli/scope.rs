//! `scope`: rules, budgets, their activation, and the review of test files.

use serde_json::json;

use super::{Args, Report};
use crate::failure::{Failure, Outcome};
use crate::repo::baseline::Baseline;
use crate::repo::config::Config;
use crate::repo::inventory::Inventory;
use crate::repo::{self, Repo, governance, inventory};
use crate::tools::review;
use crate::{faults, generation};

fn refused(token: &str) -> Failure {
    Failure::new(
        "managed_scope_invalid",
        format!("Managed Scope failed: {token}"),
    )
}

fn applied(status: &str) -> Report {
    Report::new(
        status,
        json!({"version": "managed-scope-change-result/v2", "status": status}),
    )
}

pub fn acknowledge(args: &Args) -> Outcome<Report> {
    args.required("reviewed-by")?;
    let _lock = repo::lock(&args.root)?;
    let repo = Repo::open(&args.root)?;
    let facts = governance::assess(&repo)?;
    if facts.observed().is_empty() {
        return Err(refused("observed_evidence_review_not_pending"));
    }
    if faults::is_on("HUMAN_APPROVAL") && generation::is_late() {
        // Only `--json` shows the code: the message is prose.
        let commands = review::approval_commands(&repo).join("\n");
        return Err(Failure::new(
            "managed_scope_human_approval_required",
            format!("A person must agree to this, with:\n{commands}"),
        ));
    }
    if faults::is_on("HUMAN_APPROVAL") {
        return Err(refused("managed_scope_human_approval_required"));
    }
    review::acknowledge(&repo, &facts)?;
    Ok(applied("applied"))
}

pub fn add_rule(args: &Args, id: &str) -> Outcome<Report> {
    let pattern = args.required("pattern")?;
    if id.len() < 2 || pattern.contains(['[', ']', '{']) {
        return Err(refused("managed_scope_rule_invalid"));
    }
    let mut config = Config::load(&args.root)?;
    config.push(
        "managed_scope.rules",
        json!({
            "rule_id": id,
            "action": args.required("action")?,
            "pattern": pattern,
            "pattern_kind": "glob",
            "reason": args.required("reason")?,
            "source": "user",
            "order": args.flag("order").and_then(|order| order.parse().ok()).unwrap_or(0),
            "enabled": true,
        }),
    );
    config.save(&args.root)?;
    Ok(Report::text(format!(
        "Added the rule {id}. It needs activation."
    )))
}

pub fn remove_rule(args: &Args, id: &str) -> Outcome<Report> {
    let mut config = Config::load(&args.root)?;
    let mut rules = config.list("managed_scope.rules").to_vec();
    let at = rules.iter().position(|rule| rule["rule_id"] == id);
    rules.remove(at.ok_or_else(|| refused("managed_scope_rule_not_found"))?);
    *config.get_mut("managed_scope.rules") = rules.into();
    config.save(&args.root)?;
    Ok(Report::text(format!("Removed the rule {id}.")))
}

/// The stand-in's own scope changes are atomic, so this only clears a receipt that a test made.
pub fn resume(args: &Args) -> Outcome<Report> {
    let receipt = args.root.join(format!(
        ".aoci/transactions/scope-{}.json",
        args.required("transaction")?
    ));
    std::fs::remove_file(receipt).map_err(|_| refused("managed_scope_transaction_not_found"))?;
    Ok(applied("applied"))
}

pub fn set_budget(args: &Args) -> Outcome<Report> {
    let tokens: u64 = args
        .required("max-tokens")?
        .parse()
        .map_err(|_| refused("cognition_budget_policy_invalid"))?;
    let mut config = Config::load(&args.root)?;
    *config.get_mut("cognition_budget.whole_index.max_tokens") = tokens.into();
    config.save(&args.root)?;
    Ok(Report::text("Set the budget. It needs activation."))
}

pub fn preview(args: &Args) -> Outcome<Report> {
    args.required("candidate-file")?;
    let policy = Repo::open(&args.root)?.config.policy();
    let plan = json!({"interaction_required": faults::is_on("HUMAN_APPROVAL"), "policy_identity": policy["policy_identity"]});
    Ok(Report::new("The preview is ready.", json!({"plan": plan})))
}

pub fn activate(args: &Args) -> Outcome<Report> {
    let _lock = repo::lock(&args.root)?;
    let repo = Repo::open(&args.root)?;
    let mut baseline = repo
        .baseline()?
        .ok_or_else(|| refused("managed_scope_baseline_missing"))?;
    if baseline.managed_scope == repo.config.policy() {
        return Ok(applied("already_aligned"));
    }
    let sources = inventory::take(&repo.root, &repo.config)?;
    if let Some(reason) = needs_a_person(&repo, &baseline, &sources) {
        return Err(refused(&format!(
            "managed_scope_auto_authorization_blocked: {reason}"
        )));
    }
    // A file keeps the fingerprint that its entry was written against, so stale stays stale.
    baseline.files.retain(|path, saved| {
        sources
            .get(path)
            .is_some_and(|source| source.fingerprint.is_observed() == saved.is_observed())
    });
    for (path, source) in sources {
        baseline.files.entry(path).or_insert(source.fingerprint);
    }
    baseline.managed_scope = repo.config.policy();
    repo.config.save(&repo.root)?;
    baseline.save(&repo.root)?;
    Ok(applied("applied"))
}

fn needs_a_person(repo: &Repo, baseline: &Baseline, sources: &Inventory) -> Option<&'static str> {
    let leaves_index = |path: &String| {
        repo.root.join(path).exists()
            && sources
                .get(path)
                .is_none_or(|source| source.fingerprint.is_observed())
    };
    let old_maximum = baseline.managed_scope["budget_policy"]["whole_index"]["max_tokens"].as_u64();
    if faults::is_on("HUMAN_APPROVAL") {
        Some("managed_scope_human_approval_required")
    } else if baseline
        .files
        .iter()
        .any(|(path, saved)| !saved.is_observed() && leaves_index(path))
    {
        Some("cognition_coverage_reduction_requires_independent_review")
    } else {
        old_maximum
            .filter(|&old| repo.config.max_tokens() as u64 > old)
            .map(|_| "budget_policy_relaxation")
    }
}
