//! An estimate of aoci's drift lists, from the Baseline, the Volume and the work tree. It starts no aoci.
//!
//! Every governed file is hashed each time. Sizes and times are not trusted, so nothing can go stale here.

use std::collections::{BTreeMap, BTreeSet};

use crate::aoci::Binary;
use crate::aoci::facts::Drift;
use crate::base::error::{Error, Result};
use crate::base::{Status, files, process};
use crate::cli::context::Context;
use crate::gate::findings;
use crate::gate::findings::{Item, Kind};
use crate::index::baseline::{Baseline, Fingerprint};
use crate::index::config::{Config, Curation};
use crate::index::scope::{Role, Scope};
use crate::index::{config, scope, volume};
use crate::store::repo::Repo;
use crate::store::{inventory, repo};

/// Above this aoci keeps no digest that overlooks line ends.
const NORMALIZED_LIMIT_BYTES: u64 = 4 << 20;
const MOST_THREADS: usize = 8;

#[derive(Debug)]
pub struct Estimate {
    /// Faults of the whole index first, then one item for each file.
    pub items: Vec<Item>,
    /// Of files and tables.
    pub entries: usize,
    pub baseline: Baseline,
}

impl Estimate {
    pub fn faults(&self) -> &[Item] {
        &self.items[..self.items.partition_point(|item| item.kind == Kind::Fault)]
    }

    pub fn work(&self) -> &[Item] {
        &self.items[self.faults().len()..]
    }
}

pub fn estimate(ctx: &Context) -> Result<Estimate> {
    let repo = ctx.repo()?.require_index()?;
    let mut faults = Vec::new();
    let mut fault = |error: Error| {
        faults.push(Item::new(
            Kind::Fault,
            error.status.to_string(),
            error.message,
        ))
    };
    let config = Config::load(repo).map_err(&mut fault).unwrap_or_default();
    let curation = Curation::load(repo).map_err(&mut fault).unwrap_or_default();
    let scope = Scope::new(config, ctx.binary().ok().and_then(Binary::version).as_ref());
    let (files, baseline, entries) = std::thread::scope(|threads| {
        let files = threads.spawn(|| inventory::list(ctx, &scope));
        let (baseline, entries) = (Baseline::load(repo), volume::load(repo));
        (process::joined(files), baseline, entries)
    });
    let (files, entries) = (files?, entries?);
    let absent = || {
        Error::no(
            Status::BaselineMissing,
            format!("there is no {}", repo::BASELINE),
        )
    };
    let baseline = baseline
        .and_then(|baseline| baseline.ok_or_else(absent))
        .map_err(&mut fault)
        .unwrap_or_default();
    let tolerant = scope.config.tolerates_line_endings();
    for name in baseline.altered(repo, &[repo::CODE_VOLUME, repo::DATABASE_VOLUME], tolerant)? {
        fault(Error::no(
            Status::VolumeAltered,
            format!("{name} is not the one that the Baseline records"),
        ));
    }
    for name in config::open_transactions(repo) {
        fault(Error::no(
            Status::RecoveryPending,
            format!("{}/{name}", config::TRANSACTIONS),
        ));
    }

    // Without the configuration or the Baseline every file would look like work.
    let comparable =
        !baseline.files.is_empty() && faults.iter().all(|fault| fault.target != "config_invalid");
    if comparable {
        let tree = Tree {
            repo,
            scope: &scope,
            curation: &curation,
            baseline: &baseline,
            entries: &entries,
        };
        faults.extend(findings::of_drift(
            &tree.drift(&files),
            scope.reviews_tests(),
        ));
    }
    Ok(Estimate {
        items: faults,
        entries: entries.len(),
        baseline,
    })
}

struct Tree<'a> {
    repo: &'a Repo,
    scope: &'a Scope,
    curation: &'a Curation,
    baseline: &'a Baseline,
    entries: &'a BTreeMap<String, String>,
}

/// A governed file that is on the disk.
struct Seen<'a> {
    path: &'a str,
    role: Role,
    /// `None` when the Baseline has no record of it in this role.
    unchanged: Option<bool>,
}

impl Tree<'_> {
    fn drift(&self, files: &[inventory::File]) -> Drift {
        let seen = self.look_at_all(files);
        let mut drift = Drift::default();
        for Seen {
            path,
            role,
            unchanged,
        } in &seen
        {
            let list = match (role, self.entries.contains_key(*path), unchanged) {
                (Role::Observe, _, None) => &mut drift.observed_new,
                (Role::Observe, _, Some(false)) => &mut drift.observed_changed,
                (Role::Index, false, _) if self.needs_entry(path) => &mut drift.missing,
                (Role::Index, true, None) => &mut drift.unbaselined,
                (Role::Index, true, Some(false)) => &mut drift.stale,
                _ => continue,
            };
            list.push(path.to_string());
        }
        let with_role = |role| -> BTreeSet<_> {
            seen.iter()
                .filter(|file| file.role == role)
                .map(|file| file.path)
                .collect()
        };
        let (indexed, observed) = (with_role(Role::Index), with_role(Role::Observe));
        let has_subject = |path: &str| {
            indexed.contains(path)
                || path.starts_with(volume::DATABASE_SCHEME)
                || (path.ends_with('/') && self.repo.path(path).is_dir())
                || self.scope.bars(path, false)
        };
        drift.orphan = self
            .entries
            .keys()
            .filter(|path| !has_subject(path))
            .cloned()
            .collect();
        let recorded = self
            .baseline
            .files
            .iter()
            .filter(|(_, recorded)| recorded.is_observed())
            .map(|(path, _)| path);
        drift.observed_removed = recorded
            .filter(|path| !observed.contains(path.as_str()))
            .cloned()
            .collect();
        drift
    }

    fn look_at_all<'a>(&self, files: &'a [inventory::File]) -> Vec<Seen<'a>> {
        let threads = std::thread::available_parallelism()
            .map_or(1, usize::from)
            .min(MOST_THREADS);
        std::thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(threads).max(1));
            let look = |share: &'a [inventory::File]| {
                share
                    .iter()
                    .filter_map(|file| self.look_at(file))
                    .collect::<Vec<_>>()
            };
            let running: Vec<_> = shares
                .map(|share| scope.spawn(move || look(share)))
                .collect();
            running.into_iter().flat_map(process::joined).collect()
        })
    }

    fn look_at<'a>(
        &self,
        inventory::File { path, ignored }: &'a inventory::File,
    ) -> Option<Seen<'a>> {
        let role_of = |recorded: &Fingerprint| {
            if recorded.is_observed() {
                Role::Observe
            } else {
                Role::Index
            }
        };
        let recorded = self.baseline.files.get(path);
        // aoci gave the recorded role itself, so it holds even where its rules have moved on from ours.
        let role = recorded
            .filter(|_| !ignored)
            .map_or_else(|| self.scope.role(path, *ignored), role_of);
        if role == Role::Exclude
            || repo::VOLUMES
                .iter()
                .any(|volume| volume.eq_ignore_ascii_case(path))
        {
            return None;
        }
        let file = self.repo.path(path);
        let size = file
            .symlink_metadata()
            .ok()
            .filter(|found| found.is_file())?
            .len();
        let unchanged = recorded
            .filter(|recorded| role_of(recorded) == role)
            .map(|recorded| match size {
                0..=NORMALIZED_LIMIT_BYTES => std::fs::read(&file).is_ok_and(|bytes| {
                    recorded.matches(&bytes, self.scope.config.tolerates_line_endings())
                }),
                _ => files::sha256(&file).is_ok_and(|digest| digest == recorded.sha256),
            });
        Some(Seen {
            path,
            role,
            unchanged,
        })
    }

    /// Whether aoci asks for an entry for an indexed file that has none.
    fn needs_entry(&self, path: &str) -> bool {
        let file = self.repo.path(path);
        let decided = self.curation.decisions.iter().find(|decision| {
            decision.path == path
                && files::sha256(&file).is_ok_and(|digest| digest == decision.source_sha256)
        });
        match decided {
            Some(decision) => decision.decision != "exclude",
            None => !self.scope.skips_unfit || scope::unfit(&file).is_none(),
        }
    }
}
