//! Finds the sides of a merge, and gives it a whole index to start from.
//!
//! An index is *whole* if its Volumes are the ones that its Baseline records. Git's own merge of two indexes never is.

use serde_json::{Map, Value};

use super::staging::Unstaged;
use super::{mend, questions, sides};
use crate::base::{Error, Next, Notice, Result, Status, files, text};
use crate::gate::{blockers, rescue};
use crate::git::{Git, Operation, Sides};
use crate::index::layout::{DATABASE_BASELINE, DATABASE_VOLUME, WRITTEN};
use crate::index::{Config, Need, Snapshot, Tree};
use crate::maintain::session::{Checkout, Session};
use crate::maintain::write;
use crate::store::Repo;

/// Leaves a whole index, and drafts of both sides' work. The session must hold the writers' lock.
///
/// The sides are the `named` commits, or else those of the open or the last merge.
pub fn begin(session: &mut Session, named: Option<[String; 2]>) -> Result<()> {
    let repo = session.checkout.repo;
    let Some(git) = &repo.git else {
        let message = format!("merge needs Git, and {} is not in Git", repo.root);
        return Err(Error::usage(Status::BadUsage, message));
    };
    require_sources_resolved(git)?;

    let mut sides = git.last_merge()?;
    if let Some([ours, theirs]) = named {
        sides = Some(Sides {
            operation: sides.map_or(Operation::Committed, |found| found.operation),
            ..git.sides(&ours, &theirs)?
        });
    }
    if let Some(sides) = &sides {
        // A write that was killed has left the index in a state that only its own request can close.
        if !repo.open_transactions().is_empty() {
            write::replay(session)?;
        }
        restore_whole_index(&mut session.checkout, git, sides)?;
    }
    let withdrawn = questions::withdraw(&mut session.checkout)?;
    carry(session, git, sides.as_ref())?;
    questions::give_up(&session.checkout, &withdrawn)
}

/// Does the same for maintenance, where the author has taken one side's index by hand or has had Git choose.
///
/// The open questions stand while an order `is_being_answered`. Else only those of a merge that is still there do.
pub fn resume(session: &mut Session, is_being_answered: bool) -> Result<()> {
    let repo = session.checkout.repo;
    let Some(git) = repo
        .git
        .as_ref()
        .filter(|_| repo.open_transactions().is_empty())
    else {
        return Ok(());
    };
    // A fault of Git's is passed over here, because aoci's report explains it better.
    let Ok(open) = git.open_merge() else {
        return Ok(());
    };
    let sides = open.or_else(|| git.offline().mixed_merge().ok()?);
    if sides.is_some() {
        if !session.checkout.index()?.is_whole() {
            return Err(blockers::diagnose(repo, ""));
        }
        require_sources_resolved(git)?;
    }

    let mut withdrawn = Vec::new();
    if !is_being_answered {
        withdrawn = questions::withdraw(&mut session.checkout)?;
    }
    carry(session, git, sides.as_ref())?;
    questions::give_up(&session.checkout, &withdrawn)
}

fn carry(session: &mut Session, git: &Git, sides: Option<&Sides>) -> Result<()> {
    if let Some(sides) = sides {
        sides::carry(session, git, sides)?;
    }
    if !session.checkout.index()?.is_whole() {
        return Ok(());
    }
    match mend::wrong_pairs(&mut session.checkout, &git.offline()) {
        // A partial clone may lack the history, and the index is then taken as it is.
        Err(error) if error.status == Status::GitFailed => Ok(()),
        outcome => outcome,
    }
}

/// Fails while anything but an index conflicts. A monorepo may have several, and each is merged by itself.
fn require_sources_resolved(git: &Git) -> Result<()> {
    let mut sources = git.unmerged()?;
    let is_written = |path: &str, name: &str| path == name || path.ends_with(&format!("/{name}"));
    sources.retain(|path| !WRITTEN.iter().any(|name| is_written(path, name)));
    if sources.is_empty() {
        return Ok(());
    }
    let files = text::count(sources.len(), "file");
    let message = format!("Git still has conflicts in {files}, so nothing was changed");
    let mut error = Error::no(Status::SourcesConflict, message);
    for path in sources {
        error = error.line(format!("conflict: {path}"), None);
    }
    let advice = "Resolve each and `git add` it. Leave the index's files alone, and run ";
    Err(error.line(advice, Next::merge()))
}

/// Leaves a whole index in the work tree: the one that is there if it will do, and else a commit's.
fn restore_whole_index(checkout: &mut Checkout, git: &Git, sides: &Sides) -> Result<()> {
    let repo = checkout.repo;
    // After a merge that was committed, HEAD may have more work than either side.
    let head = git.tree("HEAD");
    let ours = git.tree(&sides.ours);
    let theirs = git.tree(&sides.theirs);
    let base = git.tree(sides.bases.first().unwrap_or(&sides.ours));
    let candidates = [
        Snapshot::read(&head)?,
        Snapshot::read(&ours)?,
        Snapshot::read(&theirs)?,
    ];
    let required = Requirements::of(repo, &ours, &theirs, &base);
    let will_do = |index: &Snapshot| index.is_whole() && required.are_met_by(index.tree);
    let usable: Vec<&Snapshot> = candidates.iter().filter(|index| will_do(index)).collect();
    let Some(start) = best_start(repo, git, &usable)? else {
        return Err(required.refusal());
    };

    let here = checkout.index()?;
    let has_its_scope =
        required.scope.is_none() || here.baseline.managed_scope == start.baseline.managed_scope;
    let keeps_work_tree = will_do(&here) && has_its_scope;
    if !keeps_work_tree {
        // With `merge.conflictStyle=diff3` the conflict has the base's lines too.
        let base = Snapshot::read(&base)?;
        let known: Vec<&Snapshot> = candidates.iter().chain([&base]).collect();
        let (folder, lines) = rescue::save(repo, &known, &WRITTEN)?;
        if lines > 0 {
            checkout.caller.tell(Notice::Rescued(lines, folder.into()));
        }
    }
    if sides.operation != Operation::Committed {
        git.mark_unmerged(sides, &WRITTEN)?;
    }
    if keeps_work_tree {
        return Ok(());
    }
    for name in WRITTEN {
        match start.tree.read(name)? {
            Some(bytes) => files::write(&repo.path(name), bytes)?,
            None => files::remove_if_present(&repo.path(name))?,
        }
    }
    checkout.reload()
}

/// The first of the `usable` indexes, unless unstaged edits make another the better one.
///
/// aoci can describe no staged file that has other bytes in the work tree, and takes no review beside such a file. So
/// the best index is the one that needs neither.
fn best_start<'s, 'a>(
    repo: &Repo,
    git: &Git,
    usable: &[&'s Snapshot<'a>],
) -> Result<Option<&'s Snapshot<'a>>> {
    let Some(unstaged) = Unstaged::find(repo, git)? else {
        return Ok(usable.first().copied());
    };
    let mut ranked = Vec::new();
    for &index in usable {
        let drift = unstaged.drift_with(index.tree)?;
        let undescribed = drift.keys().filter(|path| unstaged.contains(path)).count();
        let needs_review = drift.values().any(|drift| drift.need() == Need::Observed);
        ranked.push(((undescribed, needs_review), index));
    }
    let best = ranked.into_iter().min_by_key(|(rank, _)| *rank);
    Ok(best.map(|(_, index)| index))
}

/// The scope settings of a configuration. `None` if it cannot be read.
type ScopeKeys = Option<Map<String, Value>>;

/// What no line can carry, so that the index to start from has to have it.
struct Requirements {
    /// The merged scope, if the sides differ in theirs.
    scope: Option<ScopeKeys>,
    /// The tables' entries and evidence, for each side that has changed them.
    tables: Vec<[String; 2]>,
}

impl Requirements {
    fn of(repo: &Repo, ours: &dyn Tree, theirs: &dyn Tree, base: &dyn Tree) -> Self {
        let in_base = table_files(base);
        let mut tables = vec![table_files(ours), table_files(theirs)];
        tables.retain(|side| *side != in_base);
        let scopes_differ = Config::scope_keys(ours) != Config::scope_keys(theirs);
        Self {
            scope: scopes_differ.then(|| Config::scope_keys(repo)),
            tables,
        }
    }

    fn are_met_by(&self, tree: &dyn Tree) -> bool {
        let scope = self.scope.as_ref();
        scope.is_none_or(|scope| *scope == Config::scope_keys(tree))
            && self.tables.iter().all(|side| *side == table_files(tree))
    }

    /// The error for a merge in which no index meets them.
    fn refusal(&self) -> Error {
        let cause;
        let task;
        if self.tables.len() == 2 {
            cause = "both sides have changed the tables";
            task = "take the database's files from one side, take a new snapshot, and describe the tables again";
        } else if self.scope.is_some() && self.tables.len() == 1 {
            cause = "the sides differ in their scope and in their tables";
            task = "take the scope from the side that has changed the tables, and change it again afterwards";
        } else if self.scope.is_some() {
            cause = "both sides have changed the scope";
            task = "take the scope from one side, and change it again afterwards";
        } else {
            cause = "no side has a whole index to start from";
            task = "take the index from a commit that has a whole one";
        }
        let checkout = Next::git(["checkout", "COMMIT", "--", "aoci*.txt", ".aoci/*.json"]);
        let afterwards = "The entries of the other side's files are then carried by ";
        Error::no(
            Status::MergeRefused,
            format!("{cause}, so nothing was changed"),
        )
        .needs_person(
            format!("{task}. This takes all of one commit's index: "),
            checkout,
        )
        .line(afterwards, Next::maintain())
    }
}

fn table_files(tree: &dyn Tree) -> [String; 2] {
    let text = |name| tree.text(name).unwrap_or_default().replace('\r', "");
    [text(DATABASE_VOLUME), text(DATABASE_BASELINE)]
}
