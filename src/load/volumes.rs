//! The index as it lies in the work tree, for a caller without aoci.

use super::chain;
use crate::aoci::overview::IndexPart;
use crate::base::{Result, files, input};
use crate::gate::blockers;
use crate::index::layout::ENTRY_VOLUMES;
use crate::index::{Tree, volume};
use crate::store::Repo;

/// The scope's Volumes, each under its name. The manifest is not asked for paths: a clone could name any file.
pub fn read(repo: &Repo, scope: IndexPart) -> Result<String> {
    let mut body = String::new();
    for name in scope.volumes() {
        let path = repo.path(name);
        match files::if_present(path.symlink_metadata()) {
            Ok(None) if scope != IndexPart::All && ENTRY_VOLUMES.contains(name) => {
                return Err(chain::scope_absent(scope));
            }
            Ok(None) => continue,
            Ok(Some(found)) if !found.is_file() => return Err(volume::not_a_file(&path)),
            _ => {}
        }
        let text = input::read(&path)?;
        refuse_conflict(repo, name, &text)?;
        body.push_str(&format!("--- {name} ---\n"));
        body.push_str(&text);
        if !body.ends_with('\n') {
            body.push('\n');
        }
    }
    Ok(body)
}

/// Fails if a merge left its markers in one of the scope's Volumes. aoci would deliver both sides as the index.
pub fn refuse_conflicts(repo: &Repo, scope: IndexPart) -> Result<()> {
    for name in scope.volumes() {
        // Anything but a regular file is for aoci to refuse.
        if repo.size(name).is_some() {
            refuse_conflict(repo, name, &repo.text(name)?)?;
        }
    }
    Ok(())
}

fn refuse_conflict(repo: &Repo, name: &str, text: &str) -> Result<()> {
    volume::refuse_conflict(name, text).map_err(|error| blockers::explain_conflict(repo, error))
}
