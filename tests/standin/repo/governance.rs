//! The one assessment behind verify, check and Maintain: drift, findings and the verdict.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};

use super::baseline::{Baseline, Fingerprint, Likeness};
use super::inventory::{self, Inventory};
use super::{ASSETS, Repo, asset_path, budget, database};
use crate::failure::Outcome;
use crate::{faults, generation};

#[derive(Default, Serialize)]
pub struct Drift {
    pub missing: Vec<String>,
    pub orphan: Vec<String>,
    pub stale: Vec<String>,
    pub unbaselined: Vec<String>,
    line_ending_only: Vec<String>,
    pub observed_new: Vec<String>,
    pub observed_changed: Vec<String>,
    pub observed_removed: Vec<String>,
    skipped: Vec<String>,
    curation_excluded: Vec<String>,
}

/// What a finding means for the verdict, from the mildest up.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Weight {
    Informational,
    Authoring,
    Evidence,
    Blocking,
}

pub struct Facts {
    pub inventory: Inventory,
    pub drift: Drift,
    pub database: database::Assessment,
    pub findings: Vec<Value>,
}

pub fn assess(repo: &Repo) -> Outcome<Facts> {
    let saved = repo.baseline()?;
    let mut findings = Vec::new();
    if saved.is_none() {
        findings.push(json!({"code": "baseline_missing"}));
    }
    let baseline = saved.unwrap_or_default();
    let mut facts = Facts {
        inventory: inventory::take(&repo.root, &repo.config)?,
        drift: Drift::default(),
        database: database::assess(repo, &baseline)?,
        findings,
    };
    if baseline.managed_scope == repo.config.policy() {
        facts.measure_drift(repo, &baseline);
        facts.report_drift();
        facts.compare_assets(repo, &baseline);
    } else {
        facts
            .findings
            .push(json!({"code": "scope_change_required", "domain": "code"}));
    }
    facts.findings.extend(facts.database.findings.clone());
    if repo.config.enforces_budget() && !budget::violations(repo).is_empty() {
        facts
            .findings
            .push(json!({"code": "cognition_budget_exceeded"}));
    }
    for receipt in repo.pending_transactions() {
        let operation = receipt.split('-').next();
        facts
            .findings
            .push(json!({"code": "recovery_pending", "target": receipt, "cause": operation}));
    }
    for code in ["NOTICE", "BLOCKER"]
        .into_iter()
        .filter_map(faults::setting)
    {
        facts.findings.push(json!({"code": code}));
    }
    Ok(facts)
}

pub fn weight(finding: &Value) -> Weight {
    match finding["code"].as_str().unwrap_or_default() {
        "code_skipped" | "code_curation_excluded" => Weight::Informational,
        "database_source_engine_not_implemented" => Weight::Informational,
        code if faults::setting("NOTICE").is_some_and(|notice| notice == code) => {
            Weight::Informational
        }
        code if code.ends_with("_line_ending_only") || code.ends_with("_baseline_drift") => {
            Weight::Informational
        }
        "code_missing" | "code_stale" | "code_unbaselined" => Weight::Authoring,
        "database_cognition_missing" | "database_cognition_stale" => Weight::Authoring,
        "code_orphan" if generation::is_late() => Weight::Authoring,
        code if code.contains("evidence") => Weight::Evidence,
        _ => Weight::Blocking,
    }
}

impl Facts {
    fn measure_drift(&mut self, repo: &Repo, baseline: &Baseline) {
        let (drift, assets) = (&mut self.drift, ASSETS.map(asset_path));
        let curated = repo.config.strings("curation_exclude");
        for (path, source) in self
            .inventory
            .iter()
            .filter(|(path, _)| !assets.contains(path))
        {
            let likeness = baseline
                .files
                .get(path)
                .map(|saved| saved.compare(&source.fingerprint));
            let is_observed = source.fingerprint.is_observed();
            let has_entry = repo.code.line(&format!("code:{path}")).is_some();
            let list = match likeness {
                None if is_observed => &mut drift.observed_new,
                Some(Likeness::Different) if is_observed => &mut drift.observed_changed,
                _ if is_observed => continue,
                _ if !has_entry && curated.contains(&path.as_str()) => &mut drift.curation_excluded,
                _ if !has_entry && source.unreadable.is_some() => &mut drift.skipped,
                _ => {
                    if !has_entry {
                        drift.missing.push(path.clone());
                    }
                    match likeness {
                        None => &mut drift.unbaselined,
                        Some(Likeness::Different) => &mut drift.stale,
                        Some(Likeness::LineEndingOnly) => &mut drift.line_ending_only,
                        Some(Likeness::Same) => continue,
                    }
                }
            };
            list.push(path.clone());
        }
        let gone = baseline
            .files
            .iter()
            .filter(|(path, saved)| saved.is_observed() && !self.inventory.contains_key(*path));
        drift.observed_removed = gone.map(|(path, _)| path.clone()).collect();
        let described = repo
            .code
            .entries
            .iter()
            .filter_map(|entry| entry.object.strip_prefix("code:"));
        let absent = inventory::absent_submodules(&repo.root, &repo.config);
        let orphans = described.filter(|path| match self.inventory.get(*path) {
            Some(source) => source.fingerprint.is_observed(),
            None => !absent.iter().any(|folder| path.starts_with(folder)),
        });
        drift.orphan = orphans
            .map(String::from)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
    }

    fn report_drift(&mut self) {
        let drift = &self.drift;
        for (code, paths) in [
            ("code_missing", &drift.missing),
            ("code_stale", &drift.stale),
            ("code_unbaselined", &drift.unbaselined),
            ("code_skipped", &drift.skipped),
            ("code_curation_excluded", &drift.curation_excluded),
            ("code_orphan", &drift.orphan),
        ] {
            for path in paths {
                let mut finding = json!({"code": code, "domain": "code", "target": path});
                if code == "code_skipped" {
                    finding["cause"] = self.inventory[path].unreadable.into();
                }
                self.findings.push(finding);
            }
        }
        if !self.observed().is_empty() {
            self.findings
                .push(json!({"code": "observed_pending", "domain": "code"}));
        }
    }

    fn compare_assets(&mut self, repo: &Repo, baseline: &Baseline) {
        for asset in &repo.assets.0 {
            let (id, path) = (asset.id, asset_path(asset.id));
            let holds_objects = matches!(id, "code" | "database");
            let now = Fingerprint::of("index", asset.text.as_bytes());
            let state = match baseline.files.get(&path).map(|saved| saved.compare(&now)) {
                Some(Likeness::Same) => continue,
                Some(Likeness::LineEndingOnly) => "line_ending_only",
                _ if holds_objects => "unbaselined",
                _ => "baseline_drift",
            };
            let mut finding = json!({"code": format!("{id}_volume_{state}"), "target": path});
            if holds_objects {
                finding["domain"] = id.into();
            }
            self.findings.push(finding);
        }
    }

    /// Test files that wait for review, each with its kind of change.
    pub fn observed(&self) -> Vec<(&str, &'static str)> {
        let drift = &self.drift;
        let lists = [
            (&drift.observed_new, "new"),
            (&drift.observed_changed, "changed"),
            (&drift.observed_removed, "removed"),
        ];
        let mut observed: Vec<_> = lists
            .into_iter()
            .flat_map(|(paths, change)| paths.iter().map(move |path| (path.as_str(), change)))
            .collect();
        observed.sort_unstable();
        observed
    }

    /// The files that need an entry written, in the order of issue.
    pub fn code_work(&self) -> BTreeSet<&str> {
        let drift = &self.drift;
        drift
            .missing
            .iter()
            .chain(&drift.stale)
            .chain(&drift.unbaselined)
            .map(String::as_str)
            .collect()
    }

    pub fn has(&self, code: &str) -> bool {
        self.findings.iter().any(|finding| finding["code"] == code)
    }

    pub fn weight(&self) -> Weight {
        self.findings
            .iter()
            .map(weight)
            .max()
            .unwrap_or(Weight::Informational)
    }

    pub fn is_aligned(&self) -> bool {
        self.weight() == Weight::Informational
    }

    pub fn result(&self) -> &'static str {
        [
            "aligned",
            "authoring_required",
            "evidence_required",
            "blocked",
        ][self.weight() as usize]
    }

    pub fn next_action(&self) -> &'static str {
        let mut blockers = self
            .findings
            .iter()
            .filter(|finding| weight(finding) == Weight::Blocking);
        let only_review_blocks = self.has("observed_pending")
            && blockers.all(|finding| finding["code"] == "observed_pending");
        if generation::is_late() && only_review_blocks {
            return "review_observed_evidence";
        }
        if self.weight() == Weight::Evidence && self.has("database_evidence_bootstrap_required") {
            return "bootstrap_database_cognition";
        }
        [
            "none",
            "authoring_required",
            "snapshot_or_repair_evidence",
            "blocked",
        ][self.weight() as usize]
    }

    pub fn affected_domains(&self) -> BTreeSet<&str> {
        self.findings
            .iter()
            .filter_map(|finding| finding["domain"].as_str())
            .collect()
    }

    /// The `governance` object, with every list whole.
    pub fn to_json(&self, repo: &Repo) -> Value {
        let (config, pending) = (&repo.config, repo.pending_transactions());
        let observe_count = self
            .inventory
            .values()
            .filter(|source| source.fingerprint.is_observed())
            .count();
        let index_count = self.inventory.len() - observe_count;
        let mut facts = json!({
            "version": "volumes-governance-facts/v1",
            "layout": "volumes-v1",
            "enabled_domains": repo.assets.0.iter().skip(2).map(|asset| asset.id).collect::<Vec<_>>(),
            "structure_valid": true,
            "governance_aligned": self.is_aligned(),
            "composite_identity": repo.assets.identity(),
            "code_source_count": index_count.saturating_sub(repo.assets.0.len()),
            "code_entry_count": repo.object_count("code"),
            "database_entry_count": repo.object_count("database"),
            "code_drift": self.drift,
            "managed_scope": {
                "aligned": !self.has("scope_change_required"),
                "scope_change_required": self.has("scope_change_required"),
                "policy_identity": config.policy()["policy_identity"],
                "index_count": index_count,
                "observe_count": observe_count,
                "observed_pending_review": self.observed().len(),
            },
            "budget": {
                "mode": config.get("cognition_budget.mode"),
                "status": if repo.assets.tokens() > config.max_tokens() { "exceeded" } else { "healthy" },
                "whole_index_tokens": repo.assets.tokens(),
                "target_tokens": config.get("cognition_budget.whole_index.target_tokens"),
                "warning_tokens": config.get("cognition_budget.whole_index.warning_tokens"),
                "max_tokens": config.max_tokens(),
                "r": config.get("cognition_budget.r"),
                "s": config.get("cognition_budget.s"),
                "violations": budget::violations(repo),
            },
            "database_cognition": self.database.cognition(),
            "database_evidence": self.database.evidence(),
            "relation_findings": [],
            "pending_transactions": pending.len(),
            "recovery_pending": !pending.is_empty(),
            "third_party_conflict": false,
            "network_accessed": false,
            "result": self.result(),
            "affected_domains": self.affected_domains(),
            "next_required_action": self.next_action(),
            "findings": self.findings,
        });
        for id in ASSETS {
            let is_present = repo.assets.get(id).is_some();
            facts[id] = json!({
                "enabled": is_present,
                "asset_state": if is_present { "present" } else { "absent" },
                "path": asset_path(id),
                "object_count": repo.object_count(id),
            });
            if is_present {
                facts[id]["sha256"] = repo.assets.sha256(id).into();
            }
        }
        if !pending.is_empty() {
            facts["pending_transaction_files"] = pending.into();
        }
        facts
    }
}
