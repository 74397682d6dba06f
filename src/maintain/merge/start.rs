//! Gives a merge a whole index to start from.

use crate::base::{Error, Next, Notice, Result, Status, files};
use crate::gate::rescue;
use crate::git::{Git, Operation, Sides};
use crate::index::layout::{DATABASE_BASELINE, DATABASE_VOLUME, WRITTEN};
use crate::index::{Config, Snapshot, Tree};
use crate::maintain::drafts::Author;
use crate::store::Repo;

/// Leaves a whole index in the work tree: the one that is there if it will do, and else a side's.
pub fn prepare(author: Author, git: &Git, sides: &Sides) -> Result<()> {
    let repo = author.repo;
    // After a merge that was committed, HEAD may have more work than either side.
    let trees = ["HEAD", &sides.ours, &sides.theirs].map(|commit| git.tree(commit));
    let base = git.tree(sides.base.as_ref().unwrap_or(&sides.ours));
    let mut known = Vec::new();
    for tree in &trees {
        known.push(Snapshot::read(tree)?);
    }
    let needs = Needs::of(repo, &trees[1], &trees[2], &base);
    let Some(start) = known
        .iter()
        .find(|index| index.is_whole() && needs.are_met_by(index.tree))
    else {
        return Err(needs.refusal());
    };

    let here = Snapshot::read(repo)?;
    let has_its_scope =
        needs.scope.is_none() || here.baseline.managed_scope == start.baseline.managed_scope;
    let will_do = here.is_whole() && has_its_scope && needs.are_met_by(repo);
    if !will_do {
        // With `merge.conflictStyle=diff3` the conflict has the base's lines too.
        let in_base = Snapshot::read(&base)?;
        let known = Vec::from_iter(known.iter().chain([&in_base]));
        let (folder, lines) = rescue::save(repo, &known, &WRITTEN)?;
        if lines > 0 {
            author.caller.tell(Notice::Rescued(lines, folder.into()));
        }
    }
    if sides.operation != Operation::Committed {
        git.mark_unmerged(sides, &WRITTEN)?;
    }
    for name in WRITTEN.into_iter().filter(|_| !will_do) {
        match start.tree.read(name)? {
            Some(bytes) => files::write(&repo.path(name), bytes)?,
            None => files::remove_if_present(&repo.path(name))?,
        }
    }
    Ok(())
}

/// What no draft can carry, so that the index to start from has to have it.
struct Needs {
    /// The merged scope, if the sides differ in theirs.
    scope: Option<Option<serde_json::Map<String, serde_json::Value>>>,
    /// The tables' entries and evidence, for each side that has changed them.
    tables: Vec<[String; 2]>,
}

impl Needs {
    fn of(repo: &Repo, ours: &dyn Tree, theirs: &dyn Tree, base: &dyn Tree) -> Self {
        let (mut changed, in_base) = (vec![tables(ours), tables(theirs)], tables(base));
        changed.retain(|side| *side != in_base);
        let scopes_differ = Config::scope_keys(ours) != Config::scope_keys(theirs);
        Self {
            scope: scopes_differ.then(|| Config::scope_keys(repo)),
            tables: changed,
        }
    }

    fn are_met_by(&self, tree: &dyn Tree) -> bool {
        self.scope
            .as_ref()
            .is_none_or(|scope| *scope == Config::scope_keys(tree))
            && self.tables.iter().all(|side| *side == tables(tree))
    }

    fn refusal(&self) -> Error {
        let (cause, task) = match (self.scope.is_some(), self.tables.len()) {
            (_, 2) => (
                "both sides have changed the tables",
                "take the database's files from one side, take a new snapshot, and describe the tables again",
            ),
            (true, 1) => (
                "the sides differ in their scope and in their tables",
                "take the scope from the side that has changed the tables, and change it again afterwards",
            ),
            (true, _) => (
                "both sides have changed the scope",
                "take the scope from one side, and change it again afterwards",
            ),
            (false, _) => (
                "no side has a whole index to start from",
                "take the index from a commit that has a whole one",
            ),
        };
        let take = Next::git(["checkout", "COMMIT", "--", "aoci*.txt", ".aoci/*.json"]);
        Error::no(
            Status::MergeRefused,
            format!("{cause}, so nothing was changed"),
        )
        .needs_person(
            format!("{task}. This takes all of one commit's index: "),
            take,
        )
        .line(
            "The entries of the other side's files are then carried by ",
            Next::maintain(),
        )
    }
}

fn tables(tree: &dyn Tree) -> [String; 2] {
    [DATABASE_VOLUME, DATABASE_BASELINE]
        .map(|name| tree.text(name).unwrap_or_default().replace('\r', ""))
}
