//! Scope changes: adding exclusions, and making the configured scope the active one.
//!
//! Activation is a preview and an apply, which every aoci has and its own `scope activate` is made of.
//! aoci alone decides what needs a person's approval. We never change its approval mode or give one.

use camino::Utf8Path;
use serde_json::json;

use super::{adopt, config};
use crate::aoci::refusal::Refusal;
use crate::aoci::{Aoci, Ran};
use crate::base::{Error, Next, Result, Status, files, text};
use crate::gate::{active_scope, blockers};
use crate::index::layout::{BASELINE, CONFIG, VOLUMES};
use crate::index::scope::{glob, literal_glob};
use crate::index::{Baseline, ObjectId, Scope, Tree};
use crate::store::{Repo, inventory, workspace};

pub fn activate(repo: &Repo, aoci: &Aoci) -> Result<()> {
    blockers::require_same_generation(repo, aoci.binary.version())?;
    let folder = workspace::open(repo)?.join("scope");
    let candidates = folder.join("candidates.json");
    let no_candidates =
        json!({"version": "managed-scope-candidate-set/v1", "entries": [], "dispositions": []});
    files::write_json(&candidates, &no_candidates)?;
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
    let is_scanned = repo.has(BASELINE);
    if !is_scanned {
        adopt::complete_config(repo, aoci, None)?;
    }
    let config_before = repo.read(CONFIG)?;
    let mut outcome = config::add_rules(repo, aoci, "exclude", patterns, reason);
    if is_scanned && outcome.is_ok() {
        outcome = activate(repo, aoci);
    }
    let Err(mut error) = outcome else {
        return Ok(());
    };
    if error.status == Status::ApprovalRequired && awaits_approval {
        error =
            error.detail("Until then no entry can be written. To withdraw the exclusion instead:");
        for pattern in patterns {
            let id = config::rule_id("exclude", pattern);
            error = error.line("  ", Next::aoci(["scope", "rule", "remove", &id]));
        }
        return Err(error);
    }
    // An interrupted change can only be resumed with the rules that it began with.
    if repo.open_scope_change().is_some() {
        return Err(error.next(Next::verify()));
    }
    // A rule that is not active blocks all authoring, so none is left behind.
    match config_before {
        Some(bytes) => files::write(&repo.path(CONFIG), bytes)?,
        None => files::remove_if_present(&repo.path(CONFIG))?,
    }
    match error.status {
        Status::MaintenanceFirst => error = error.next(Next::maintain()),
        // Its commands were for the rules that are gone now.
        Status::ApprovalRequired => error.details.clear(),
        _ => {}
    }
    Err(error.detail("Nothing was excluded."))
}

/// The glob for each of `arguments`, which are files, folders or globs. A name that exists is never taken for a glob.
pub fn patterns_for(repo: &Repo, baseline: &Baseline, arguments: &[String]) -> Result<Vec<String>> {
    let mut known_files = Vec::new();
    if arguments.iter().any(|argument| has_wildcard(argument)) {
        let inventory = inventory::take(repo, &Scope::read(repo, None))?;
        known_files.extend(inventory.files.into_iter().map(|file| file.id));
        known_files.extend(baseline.files.keys().cloned());
    }
    let exists =
        |id: &ObjectId| repo.path(id).symlink_metadata().is_ok() || baseline.digest(id).is_some();
    let mut patterns = Vec::new();
    for argument in arguments {
        // Reading a path strips Markdown's `**`, which in a glob is no decoration.
        let is_glob = argument.starts_with("**")
            || (has_wildcard(argument) && !repo.argument(argument).is_ok_and(|id| exists(&id)));
        let pattern = if is_glob {
            checked_glob(repo, argument, &known_files)?
        } else {
            let id = repo.argument(argument)?;
            if !exists(&id) {
                return Err(bad_path(&id, "does not exist"));
            }
            pattern_for_path(repo, &id)?
        };
        if !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    Ok(patterns)
}

fn has_wildcard(argument: &str) -> bool {
    argument.contains(['*', '?'])
}

fn bad_path(path: &str, fault: &str) -> Error {
    Error::usage(Status::BadPath, format!("{path} {fault}"))
}

fn whole_repository() -> Error {
    bad_path("the whole repository", "cannot be excluded")
}

fn pattern_for_path(repo: &Repo, id: &ObjectId) -> Result<String> {
    if id.is_empty() {
        return Err(whole_repository());
    }
    if VOLUMES.contains(&&**id) {
        return Err(bad_path(id, "is a file of the index, and needs no entry"));
    }
    if id.looks_like_a_drive() {
        let error = bad_path(id, "looks like a drive to aoci, and no rule helps");
        return Err(error.detail("Rename it, or have Git ignore it."));
    }
    let mut pattern = literal_glob(id);
    if repo.path(id).is_dir() {
        pattern.push_str("/**");
    }
    Ok(pattern)
}

/// `typed` as aoci takes it. It has to match one of `files`, since a rule that matches nothing is likely a mistake.
fn checked_glob(repo: &Repo, typed: &str, files: &[ObjectId]) -> Result<String> {
    let path = typed.trim().replace('\\', "/");
    let root = format!("{}/", files::portable(&repo.root));
    let path = path.strip_prefix(&root).unwrap_or(&path);
    // aoci refuses a bracket, which is common in the folders of web routes.
    let pattern = path
        .trim_start_matches("./")
        .trim_matches('/')
        .replace(['[', ']'], "?");
    if pattern
        .split('/')
        .any(|part| ["", ".", ".."].contains(&part))
        || ObjectId::new(&pattern).looks_like_a_drive()
    {
        return Err(bad_path(typed, "is not a glob from the repository's root"));
    }
    if pattern.contains("**")
        && pattern
            .split('/')
            .all(|part| part.trim_matches('*').is_empty())
    {
        return Err(whole_repository());
    }
    let matches_a_file = |pattern: &str| files.iter().any(|id| glob(pattern, id));
    if !path.ends_with('/') && matches_a_file(&pattern) {
        return Ok(pattern);
    }
    let as_folders = format!("{pattern}/**");
    if matches_a_file(&as_folders) {
        return Ok(as_folders);
    }
    let at_any_depth = format!("**/{pattern}");
    let advice = if matches_a_file(&at_any_depth) {
        format!("A glob starts at the repository's root. For any folder, write {at_any_depth}.")
    } else {
        "A glob starts at the repository's root, and has only the wildcards ?, * and **.".to_owned()
    };
    Err(bad_path(typed, "matches no file").detail(advice))
}
