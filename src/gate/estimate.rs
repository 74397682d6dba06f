//! An estimate of aoci's verdict, from a snapshot. It starts no aoci.

use std::collections::BTreeMap;

use super::findings::{Finding, FindingKind};
use super::{active_scope, blockers};
use crate::base::{Next, Result, Status, Version, threads};
use crate::index::layout::{ENTRY_VOLUMES, TRANSACTIONS};
use crate::index::{Drift, ObjectId, Scope, Snapshot, Tree};
use crate::store::inventory::Inventory;
use crate::store::{Repo, inventory};

pub struct Estimate<'a> {
    pub snapshot: Snapshot<'a>,
    /// Of the whole index.
    pub faults: Vec<Finding>,
    pub drift: BTreeMap<ObjectId, Drift>,
    /// How many files of the index a sparse checkout hides. They are not judged.
    pub hidden: usize,
}

impl<'a> Estimate<'a> {
    /// Of the work tree.
    pub fn of(repo: &'a Repo, version: Option<Version>) -> Result<Self> {
        let mut estimate = Self::through(repo.require_index()?, repo, version)?;
        let receipts = repo.open_transactions();
        if receipts.is_empty() && !estimate.snapshot.is_whole() && blockers::is_merging(repo) {
            let note = "Git has merged the index's files, and they do not fit each other";
            estimate.faults = vec![Finding::new(
                FindingKind::Fault,
                Status::MergeConflict,
                note,
            )];
        }
        for name in receipts {
            estimate.faults.push(Finding::new(
                FindingKind::Fault,
                Status::RecoveryPending,
                format!("{TRANSACTIONS}/{name}"),
            ));
        }
        Ok(estimate)
    }

    /// Of the work tree as `tree` shows it, without the faults of a write or a merge that is under way.
    pub fn through(tree: &'a dyn Tree, repo: &Repo, version: Option<Version>) -> Result<Self> {
        let scope = Scope::read(tree, version.as_ref());
        let (snapshot, files) = std::thread::scope(|beside| {
            let files = beside.spawn(|| inventory::take(repo, &scope));
            let snapshot = Snapshot::with_scope(tree, scope.clone());
            (snapshot, threads::joined(files))
        });
        let mut estimate = Self::of_files(repo, snapshot?, &files?)?;
        let hidden = repo.hidden_among(estimate.drift.keys())?;
        estimate.drift.retain(|id, _| !hidden.contains(id));
        Ok(Self {
            hidden: hidden.len(),
            ..estimate
        })
    }

    /// Of any tree of `repo`.
    pub fn of_files(repo: &Repo, snapshot: Snapshot<'a>, inventory: &Inventory) -> Result<Self> {
        let mut faults = Vec::new();
        let mut fault =
            |status: Status, note| faults.push(Finding::new(FindingKind::Fault, status, note));
        let unreadable: Vec<_> = snapshot
            .scope
            .faults
            .iter()
            .chain(&snapshot.baseline_fault)
            .collect();
        for error in &unreadable {
            fault(error.status, error.message.clone());
        }
        for name in snapshot.altered(&ENTRY_VOLUMES) {
            fault(
                Status::VolumeAltered,
                format!("{name} is not the one that the Baseline records"),
            );
        }

        // Without the configuration or the Baseline every file would look like work.
        let is_comparable = unreadable.is_empty() && !snapshot.baseline.files.is_empty();
        let mut drift = BTreeMap::new();
        if is_comparable && active_scope::has_changed(repo, &snapshot)? {
            fault(
                Status::ScopeChangeRequired,
                blockers::scope_change().message,
            );
        } else if is_comparable {
            drift = snapshot.drift(&inventory.files);
        }
        drift.retain(|id, _| {
            !inventory
                .absent_submodules
                .iter()
                .any(|folder| id.is_within(folder))
        });
        Ok(Self {
            snapshot,
            faults,
            drift,
            hidden: 0,
        })
    }

    /// The first step towards an aligned index.
    pub fn next(&self) -> Next {
        match self.faults.first() {
            None => Next::maintain(),
            Some(fault) if fault.target == Status::MergeConflict.to_string() => Next::merge(),
            Some(_) => Next::verify(),
        }
    }

    /// Of files and tables.
    pub fn entries(&self) -> usize {
        self.snapshot.entries.ids().len()
    }

    /// The faults first, then one finding for each file.
    pub fn findings(&self) -> Vec<Finding> {
        let mut work: Vec<_> = self
            .drift
            .iter()
            .map(|(id, drift)| Finding::of_drift(id, *drift))
            .collect();
        work.sort();
        [self.faults.clone(), work].concat()
    }
}
