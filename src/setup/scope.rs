//! Scope changes: adding exclusions, and making the configured scope the active one.
//!
//! Activation is a preview and an apply, which every aoci has and its own `scope activate` is made of.
//! aoci alone decides what needs a person's approval. We never change its approval mode or give one.

use camino::Utf8Path;
use serde_json::json;

use crate::aoci::Ran;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::gate::blockers::needs_person;
use crate::index::baseline::Baseline;
use crate::index::config::Config;
use crate::index::limits;
use crate::store::repo::Repo;

/// Words in a refusal that mean that a person could approve the change.
const APPROVABLE: [&str; 4] = [
    "approval_required",
    "independent_review",
    "_relaxation",
    "auto_authorization",
];
/// Words in a refusal that mean that other work has to be done under the old scope first.
const WORK_FIRST: [&str; 2] = ["index_source_stale", "observed_evidence_review_required"];

pub fn activate(ctx: &Context) -> Result<()> {
    let (aoci, folder) = (ctx.aoci()?, ctx.workspace()?.join("scope"));
    let candidates = folder.join("candidates.json");
    files::write_json(
        &candidates,
        &json!({"version": "managed-scope-candidate-set/v1", "entries": [], "dispositions": []}),
    )?;
    let preview = aoci.write(&[
        "scope",
        "preview",
        "--candidate-file",
        candidates.as_str(),
        "--json",
    ])?;
    if preview.code != 0 {
        return Err(refusal(ctx, &preview));
    }
    // Named by content, so that a second try never replaces a preview that someone is reading.
    let file = folder.join(format!(
        "preview-{}.json",
        text::short(&text::sha256(&preview.stdout))
    ));
    files::write(&file, &preview.stdout)?;
    if preview.json()?["plan"]["interaction_required"] == true {
        return Err(approval(ctx, &file));
    }
    let applied = aoci.write(&["scope", "apply", "--preview-file", file.as_str(), "--json"])?;
    files::remove_if_present(&file)?;
    if applied.code == 0 {
        Ok(())
    } else {
        Err(refusal(ctx, &applied))
    }
}

fn for_a_person(ctx: &Context, error: Error, task: &str, steps: &[Next]) -> Error {
    steps.iter().fold(needs_person(error, task), |error, step| {
        error.detail(format!("  {}", ctx.spell(step)))
    })
}

fn approval(ctx: &Context, preview: &Utf8Path) -> Error {
    let [preview, approval] =
        [preview, &preview.with_extension("approval.json")].map(files::portable);
    let steps = [
        Next::aoci([
            "scope",
            "approve",
            "--preview-file",
            &preview,
            "--actor",
            "NAME",
            "--out-file",
            &approval,
        ]),
        Next::aoci([
            "scope",
            "apply",
            "--preview-file",
            &preview,
            "--approval-file",
            &approval,
        ]),
    ];
    let error = Error::no(
        Status::ApprovalRequired,
        "aoci wants this scope change approved",
    );
    for_a_person(
        ctx,
        error,
        "in a terminal, with their own name for NAME, they run:",
        &steps,
    )
}

fn refusal(ctx: &Context, ran: &Ran) -> Error {
    let complaint = ran.complaint();
    let says = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
    if says(&APPROVABLE) {
        let steps = [
            Next::aoci(["scope", "approval-mode", "review"]),
            Next::driver(["scope", "activate"]),
        ];
        let error = Error::no(
            Status::ApprovalRequired,
            "aoci will not make this scope change on its own",
        )
        .detail(&complaint);
        return for_a_person(
            ctx,
            error,
            "they turn on review, and the second command prints what they approve:",
            &steps,
        );
    }
    if says(&WORK_FIRST) {
        let error = Error::no(
            Status::MaintenanceFirst,
            "aoci changes the scope only when the changed files are maintained",
        );
        return error.detail(&complaint);
    }
    Error::no(Status::AociRefused, "aoci refused the scope change").detail(&complaint)
}

/// Adds a rule for each pattern that has none, and notes its id in `added`.
pub fn add_exclusions(
    ctx: &Context,
    patterns: &[String],
    reason: &str,
    added: &mut Vec<String>,
) -> Result<()> {
    let rules = Config::load(ctx.repo()?)?.managed_scope.rules;
    // Of several rules that match, the last one wins.
    let order = (rules.iter().map(|rule| rule.order).max().unwrap_or(0) + 1).to_string();
    for pattern in patterns {
        let id = format!("exclude-{}", text::short(&text::sha256(pattern)));
        if rules.iter().all(|rule| rule.rule_id != id) && !added.contains(&id) {
            let (pattern, reason) = (format!("--pattern={pattern}"), format!("--reason={reason}"));
            let add = [
                "scope", "rule", "add", &id, "--action", "exclude", &pattern, &reason,
            ];
            ctx.aoci()?
                .write(
                    &[
                        &add[..],
                        &["--order", &order, "--created-by", "aoci-driver"],
                    ]
                    .concat(),
                )?
                .ok()?;
            added.push(id);
        }
    }
    Ok(())
}

/// The glob for the file or folder that a caller named, from the repository's root.
pub fn pattern_for(repo: &Repo, baseline: &Baseline, typed: &str) -> Result<String> {
    let bad = |fault: &str| Error::usage(Status::BadPath, format!("{typed} {fault}"));
    let slashed = if repo.path(typed).exists() && !cfg!(windows) {
        typed.to_owned()
    } else {
        typed.replace('\\', "/")
    };
    let inside = slashed
        .strip_prefix(&format!("{}/", files::portable(&repo.root)))
        .unwrap_or(&slashed);
    let path = inside.trim_start_matches("./").trim_end_matches('/');
    if Utf8Path::new(path).is_absolute()
        || path.split('/').any(|name| ["", ".", ".."].contains(&name))
    {
        return Err(bad("is not a path inside the repository"));
    }
    if repo.path(path).symlink_metadata().is_err() && !baseline.files.contains_key(path) {
        return Err(bad("does not exist")
            .detail("Paths start at the repository's root, and are not patterns."));
    }
    if limits::looks_like_a_drive(path) {
        return Err(bad("looks like a drive to aoci, and no rule helps")
            .detail("Rename it, or have Git ignore it."));
    }
    // aoci's globs have no escapes, so a character that they refuse or would trim becomes `?`.
    let last = path.chars().count() - 1;
    let plain = |(at, c): (usize, char)| {
        !"[]{}*\\".contains(c) && !(c.is_whitespace() && (at == 0 || at == last))
    };
    let pattern: String = path
        .chars()
        .enumerate()
        .map(|place| if plain(place) { place.1 } else { '?' })
        .collect();
    Ok(if repo.path(path).is_dir() {
        pattern + "/**"
    } else {
        pattern
    })
}
