//! What an author needs beside the bare tasks: which files have moved, how each has changed, and who names them.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{self, Change};
use crate::base::Result;
use crate::index::moves::{self, Moves};
use crate::index::{Need, ObjectId, Snapshot, Tree};
use crate::maintain::order::Task;
use crate::store::Repo;

#[derive(Default)]
pub struct Study {
    pub moves: Moves,
    /// The new paths of the moved files that have changed too.
    pub moved_and_changed: BTreeSet<ObjectId>,
    pub changes: BTreeMap<ObjectId, Change>,
    /// For each file or folder that is gone, the files whose R names it.
    pub namers: BTreeMap<ObjectId, Vec<ObjectId>>,
}

impl Study {
    pub fn of(repo: &Repo, snapshot: &Snapshot, tasks: &[&Task]) -> Result<Self> {
        let files = |is_wanted: &dyn Fn(&Task) -> bool| {
            Vec::from_iter(
                tasks
                    .iter()
                    .filter(|task| !task.path.is_table() && is_wanted(task))
                    .map(|task| &task.path),
            )
        };
        let gone = files(&|task| task.need == Need::Orphan && repo.size(&task.path).is_none());
        let new = if gone.is_empty() {
            Vec::new()
        } else {
            files(&|task| task.need == Need::New && task.is_current(repo))
        };
        // Git has no renames to tell before the first commit.
        let by_git = repo.moves(snapshot, Some("HEAD"), &gone, &new);
        let by_git = by_git.or_else(|_| repo.moves(snapshot, None, &gone, &new))?;
        let mut study = Self {
            moves: by_git.clone(),
            ..Self::default()
        };
        study
            .moves
            .retain(|new, old| snapshot.is_for(old, repo, new));

        let edited = files(&|task| {
            matches!(task.need, Need::Changed | Need::Observed) && task.is_current(repo)
        });
        let mut pairs = Vec::from_iter(edited.into_iter().map(|id| (id, id)));
        let mut guesses = namesakes(&study.moves, &gone, &new);
        guesses.extend(
            by_git
                .iter()
                .filter(|(new, _)| !study.moves.contains_key(*new))
                .map(|(new, old)| (new.clone(), old.clone())),
        );
        pairs.extend(&guesses);
        study.changes = change::all(repo, &snapshot.baseline, &pairs);

        let stems =
            BTreeSet::from_iter(study.moves.iter().map(|(new, old)| moves::stems(old, new)));
        let mut taken = BTreeSet::from_iter(study.moves.values().cloned());
        for (new, old) in &guesses {
            let is_likely = by_git.contains_key(new)
                || stems.contains(&moves::stems(old, new))
                || study
                    .changes
                    .get(new)
                    .is_some_and(|change| change.is_slight);
            if is_likely && taken.insert(old.clone()) {
                study.moves.insert(new.clone(), old.clone());
                study.moved_and_changed.insert(new.clone());
            } else {
                study.changes.remove(new);
            }
        }

        // The line for a folder takes these along too, however much they have changed.
        for group in moves::grouped(&study.moves) {
            for &old in gone.iter().filter(|old| ***old != group.old) {
                if let Some(to) = old.moved(&group.old, &group.new)
                    && !taken.contains(old)
                    && !study.moves.contains_key(&to)
                    && new.contains(&&to)
                {
                    taken.insert(old.clone());
                    study.moves.insert(to.clone(), old.clone());
                    study.moved_and_changed.insert(to);
                }
            }
        }

        let deleted = files(&|task| {
            matches!(task.need, Need::Orphan | Need::Observed) && repo.size(&task.path).is_none()
        });
        if !deleted.is_empty() {
            for (named, namers) in snapshot.entries.namers() {
                if !repo.has(&named) && deleted.iter().any(|id| id.is_within(&named)) {
                    // An orphan's own R goes with it.
                    let stay = namers
                        .into_iter()
                        .filter(|id| !id.is_table() && (repo.has(id) || taken.contains(*id)));
                    study.namers.insert(named, stay.cloned().collect());
                }
            }
        }
        Ok(study)
    }
}

/// Pairs files of one name that are not `paired` yet: where a folder has moved that way, or else if they are the only two.
fn namesakes(paired: &Moves, gone: &[&ObjectId], new: &[&ObjectId]) -> Moves {
    let taken = BTreeSet::from_iter(paired.values());
    let stems = BTreeSet::from_iter(paired.iter().map(|(new, old)| moves::stems(old, new)));
    let mut by_name = BTreeMap::<_, Vec<&ObjectId>>::new();
    for &old in gone.iter().filter(|old| !taken.contains(**old)) {
        by_name.entry(old.name()).or_default().push(old);
    }
    let mut pairs = Moves::new();
    for &new in new.iter().filter(|new| !paired.contains_key(**new)) {
        let olds = by_name.get(new.name()).map_or(&[][..], Vec::as_slice);
        let along = olds
            .iter()
            .find(|old| stems.contains(&moves::stems(old, new)));
        pairs.extend(
            along
                .or(olds.first().filter(|_| olds.len() == 1))
                .map(|&old| (new.clone(), old.clone())),
        );
    }
    pairs
}
