//! 0.2's sibling batches: the plan on disk, and which batch of it each process is dealt.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::batch::{self, Batch, Kind, Target};
use crate::failure::{Failure, Outcome};
use crate::generation;
use crate::repo::{Repo, files};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Issued,
    Delivered,
    Applied,
    /// One of its sources has changed.
    Invalidated,
}

#[derive(Deserialize, Serialize)]
struct Sibling {
    batch_id: String,
    included: usize,
    state: State,
}

impl Sibling {
    fn is_outstanding(&self) -> bool {
        matches!(self.state, State::Issued | State::Delivered)
    }
}

#[derive(Default, Deserialize, Serialize)]
pub struct Plan {
    siblings: Vec<Sibling>,
    /// The Code Volume as the plan's own writes have left it. Any other write ends the plan.
    volume_sha256: String,
    /// Nobody fetched the other siblings, so the rest of this build comes in single batches.
    is_solo: bool,
}

/// A sibling, and what Maintain says of the rest of its plan.
pub struct Dealt {
    pub batch: Batch,
    pub others: Vec<Value>,
    /// How many targets the outstanding siblings hold.
    pub held: usize,
}

fn path(root: &Utf8Path) -> Utf8PathBuf {
    batch::drafts(root).join("parallel.json")
}

impl Plan {
    pub fn load(root: &Utf8Path) -> Outcome<Self> {
        Ok(files::read_json(&path(root))?.unwrap_or_default())
    }

    pub fn release(root: &Utf8Path) -> Outcome<()> {
        files::remove(&path(root))
    }

    pub fn holds(&self, batch: &Batch) -> bool {
        self.siblings
            .iter()
            .any(|sibling| sibling.batch_id == batch.id)
    }

    pub fn record_applied(root: &Utf8Path, batch: &Batch) -> Outcome<()> {
        let mut plan = Self::load(root)?;
        for sibling in &mut plan.siblings {
            if sibling.batch_id == batch.id {
                sibling.state = State::Applied;
            }
        }
        plan.volume_sha256 = Repo::open(root)?.assets.sha256("code").into();
        files::write_json(&path(root), &plan)
    }

    fn has(&self, state: State) -> bool {
        self.siblings.iter().any(|sibling| sibling.state == state)
    }

    /// Forgets the siblings once none of them can or will be answered.
    fn refresh(&mut self, repo: &Repo, work: &[Target]) -> Outcome<()> {
        for sibling in &mut self.siblings {
            let batch = Batch::load(&repo.root, &sibling.batch_id)?;
            let is_current =
                batch.is_some_and(|batch| batch.targets.iter().all(|target| work.contains(target)));
            if sibling.is_outstanding() && !is_current {
                sibling.state = State::Invalidated;
            }
        }
        if self.has(State::Applied) && self.has(State::Issued) && !self.has(State::Delivered) {
            self.is_solo = true;
        }
        let is_overtaken = self.volume_sha256 != repo.assets.sha256("code");
        if self.is_solo || is_overtaken || !self.siblings.iter().any(Sibling::is_outstanding) {
            self.siblings.clear();
        }
        Ok(())
    }

    fn cut(&mut self, repo: &Repo, mut work: &[Target], most: usize) -> Outcome<()> {
        self.volume_sha256 = repo.assets.sha256("code").into();
        while self.siblings.len() < most && !work.is_empty() {
            let targets;
            (targets, work) = work.split_at(batch::fitting(repo, work, true));
            self.siblings.push(Sibling {
                batch_id: Batch::issue(repo, Kind::Sibling, targets)?.id,
                included: targets.len(),
                state: State::Issued,
            });
        }
        Ok(())
    }

    /// The place of the sibling `wanted`; else of the first that nobody has; else of the first.
    fn choose(&self, wanted: Option<&str>) -> Option<usize> {
        let find = |fits: &dyn Fn(&Sibling) -> bool| {
            self.siblings
                .iter()
                .position(|sibling| sibling.is_outstanding() && fits(sibling))
        };
        find(&|sibling| wanted == Some(&sibling.batch_id))
            .or_else(|| find(&|sibling| sibling.state == State::Issued))
            .or_else(|| find(&|_| true))
    }
}

/// A sibling for the process that was last dealt `wanted`. `None` when the work comes in single batches.
pub fn deal(
    repo: &Repo,
    work: &[Target],
    fits_one: bool,
    wanted: Option<&str>,
) -> Outcome<Option<Dealt>> {
    let most = repo.config.number("code_cognition_parallel_batches", 3);
    if !generation::is_late() || most < 2 || (fits_one && !path(&repo.root).exists()) {
        return Ok(None);
    }
    let mut plan = Plan::load(&repo.root)?;
    plan.refresh(repo, work)?;
    if plan.siblings.is_empty() && !plan.is_solo && !fits_one {
        plan.cut(repo, work, most)?;
    }
    let chosen = plan.choose(wanted);
    if let Some(at) = chosen {
        plan.siblings[at].state = State::Delivered;
    }
    files::write_json(&path(&repo.root), &plan)?;
    let Some(at) = chosen else { return Ok(None) };

    let outstanding = plan
        .siblings
        .iter()
        .filter(|sibling| sibling.is_outstanding());
    let held = outstanding.map(|sibling| sibling.included).sum();
    let id = plan.siblings.remove(at).batch_id;
    let batch = Batch::load(&repo.root, &id)?
        .ok_or_else(|| Failure::new("internal", "code_parallel_plan_issue_failed"))?;
    let others = plan.siblings.iter().map(|sibling| json!(sibling)).collect();
    Ok(Some(Dealt {
        batch,
        others,
        held,
    }))
}
