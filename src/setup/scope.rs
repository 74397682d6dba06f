//! Scope changes: adding exclusions, and making the configured scope the active one.
//!
//! Activation is a preview and an apply, which every aoci has and its own `scope activate` is made of.
//! aoci alone decides what needs a person's approval. We never change its approval mode or give one.

use camino::Utf8Path;
use serde_json::json;

use crate::aoci::refusal::Refusal;
use crate::aoci::{Aoci, Ran};
use crate::base::{Error, Next, Result, Status, files, text};
use crate::gate::{active_scope, blockers};
use crate::index::layout::BASELINE;
use crate::index::{Baseline, Config, ObjectId};
use crate::store::{Repo, workspace};

pub fn activate(repo: &Repo, aoci: &Aoci) -> Result<()> {
    blockers::require_same_generation(repo, aoci.binary.version())?;
    let folder = workspace::open(repo)?.join("scope");
    let candidates = folder.join("candidates.json");
    let none =
        json!({"version": "managed-scope-candidate-set/v1", "entries": [], "dispositions": []});
    files::write_json(&candidates, &none)?;
    let preview = aoci.write(&[
        "scope",
        "preview",
        "--candidate-file",
        candidates.as_str(),
        "--json",
    ])?;
    require_success(&preview)?;
    // Named by content, so that a second try never replaces a preview that someone is reading.
    let file = folder.join(format!(
        "preview-{}.json",
        text::short_sha256(&preview.stdout)
    ));
    files::write(&file, &preview.stdout)?;
    if preview.json()?["plan"]["interaction_required"] == true {
        return Err(approval(&file));
    }
    let applied = aoci.write(&["scope", "apply", "--preview-file", file.as_str(), "--json"])?;
    files::remove_if_present(&file)?;
    require_success(&applied)?;
    active_scope::remember(repo);
    Ok(())
}

fn approval(preview: &Utf8Path) -> Error {
    let approval = files::portable(&preview.with_extension("approval.json"));
    let step = |verb| Next::aoci(["scope", verb]).flag("--preview-file", files::portable(preview));
    Error::no(
        Status::ApprovalRequired,
        "aoci wants this scope change approved",
    )
    .needs_person(
        "in a terminal, with their own name for NAME, they run:",
        None,
    )
    .line(
        "  ",
        step("approve")
            .flag("--actor", "NAME")
            .flag("--out-file", &approval),
    )
    .line("  ", step("apply").flag("--approval-file", &approval))
}

fn require_success(ran: &Ran) -> Result<()> {
    if ran.code == 0 {
        return Ok(());
    }
    let complaint = ran.complaint();
    let error = |status, message| Error::no(status, message).detail(&complaint);
    Err(match ran.refusal() {
        Refusal::NeedsPerson => error(
            Status::ApprovalRequired,
            "aoci will not make this scope change on its own",
        )
        .needs_person(
            "they turn on review, and the second command prints what they approve:",
            None,
        )
        .line("  ", Next::aoci(["scope", "approval-mode", "review"]))
        .line("  ", Next::driver(["scope", "activate"])),
        Refusal::WorkFirst => error(
            Status::MaintenanceFirst,
            "aoci changes the scope only when the changed files are maintained",
        ),
        _ => error(Status::AociRefused, "aoci refused the scope change"),
    })
}

/// Adds a rule for each of `patterns` that has none. After the first scan, that has to be activated.
///
/// `awaits_approval` leaves the rules in place where a person has to approve them.
pub fn exclude(
    repo: &Repo,
    aoci: &Aoci,
    patterns: &[String],
    reason: &str,
    awaits_approval: bool,
) -> Result<()> {
    blockers::require_same_generation(repo, aoci.binary.version())?;
    let rules = Config::read(repo)?.managed_scope.rules;
    // Of several rules that match, the last one wins.
    let order = format!(
        "--order={}",
        rules.iter().map(|rule| rule.order).max().unwrap_or(0) + 1
    );
    let mut added = Vec::new();
    let mut attempt = || {
        for pattern in patterns {
            let id = rule_id(pattern);
            if rules.iter().all(|rule| rule.rule_id != id) && !added.contains(&id) {
                let (pattern, reason) =
                    (format!("--pattern={pattern}"), format!("--reason={reason}"));
                let mut add = vec!["scope", "rule", "add", &id, "--action", "exclude"];
                add.extend([&pattern, &reason, &order, "--created-by=aoci-driver"]);
                aoci.write(&add)?.ok()?;
                added.push(id);
            }
        }
        if repo.has(BASELINE) {
            activate(repo, aoci)
        } else {
            Ok(())
        }
    };
    let Err(mut error) = attempt() else {
        return Ok(());
    };
    if error.status == Status::ApprovalRequired && awaits_approval {
        error =
            error.detail("Until then no entry can be written. To withdraw the exclusion instead:");
        added = patterns.iter().map(|pattern| rule_id(pattern)).collect();
        for id in &added {
            error = error.line("  ", Next::aoci(["scope", "rule", "remove", id]));
        }
        return Err(error);
    }
    // A rule that is not active blocks all authoring, so none is left behind.
    for id in &added {
        aoci.write(&["scope", "rule", "remove", id])?.ok()?;
    }
    match error.status {
        Status::MaintenanceFirst => error = error.next(Next::maintain()),
        // Its commands were for the rules that are gone now.
        Status::ApprovalRequired => error.details.clear(),
        _ => {}
    }
    Err(error.detail("Nothing was excluded."))
}

fn rule_id(pattern: &str) -> String {
    format!("exclude-{}", text::short_sha256(pattern))
}

/// The glob that matches the file or folder `id`.
pub fn pattern_for(repo: &Repo, baseline: &Baseline, id: &ObjectId) -> Result<String> {
    let bad = |fault| Error::usage(Status::BadPath, format!("{id} {fault}"));
    if id.is_empty() {
        return Err(Error::usage(
            Status::BadPath,
            "the whole repository cannot be excluded",
        ));
    }
    if repo.path(id).symlink_metadata().is_err() && baseline.digest(id).is_none() {
        return Err(bad("does not exist").detail("Give files and folders, not patterns."));
    }
    if id.looks_like_a_drive() {
        let error = bad("looks like a drive to aoci, and no rule helps");
        return Err(error.detail("Rename it, or have Git ignore it."));
    }
    // aoci's globs have no escapes, so a character that they refuse or would trim becomes `?`.
    let mut pattern = String::new();
    for (at, c) in id.char_indices() {
        let is_trimmed = c.is_whitespace() && (at == 0 || at + c.len_utf8() == id.len());
        pattern.push(if is_trimmed || "[]{}*\\".contains(c) {
            '?'
        } else {
            c
        });
    }
    Ok(pattern + if repo.path(id).is_dir() { "/**" } else { "" })
}
