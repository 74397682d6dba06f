//! Work from the drift lists of `check`, for when aoci issues no batch. They also say whether an unbound update is safe.

use crate::aoci::{Facts, Gate};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::gate::findings::Kind;
use crate::gate::{blockers, findings};
use crate::index::limits::UPDATE_ITEMS;
use crate::index::scope;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::work::{Bindings, Item, Need, Work, Written};
use crate::maintain::unindexable as obstacles;
use crate::maintain::write::session::Session;

/// How many files without a draft an order takes from the lists. It is aoci's own default for a batch.
const LISTED: usize = 50;

/// What `check` lists, when nothing blocks a write.
pub struct Drift {
    /// Files that need an entry and can have one.
    pub to_author: Vec<String>,
    /// Orphans and changed test files.
    pub others: Vec<Item>,
    /// What will remain when those are settled.
    pub beyond: Option<Error>,
}

/// `None` when aoci finds the index aligned.
pub fn drift(session: &mut Session) -> Result<Option<Drift>> {
    let (ctx, repo) = (session.ctx, session.ctx.repo()?);
    // Another client's write makes a passing false alarm, so a block is believed the second time.
    let (facts, evidence) = match look(session)? {
        Ok(seen) => seen,
        Err(_) => {
            session.replay()?;
            look(session)??
        }
    };
    if facts.aligned() {
        return Ok(None);
    }
    let (mut to_author, mut others) = (Vec::new(), Vec::new());
    for finding in findings::of_facts(&facts) {
        match finding.kind {
            Kind::Stale | Kind::Missing | Kind::Unbaselined if finding.is_file() => {
                to_author.push(finding.target)
            }
            Kind::Orphan if finding.is_file() || evidence.is_none() => {
                others.push(Item::new(&finding.target, Need::Orphan))
            }
            Kind::Observed => others.push(Item::of_file(repo, &finding.target, Need::Observed)?),
            _ => {}
        }
    }
    to_author.sort();
    let (barred, to_author): (Vec<_>, _) = to_author
        .into_iter()
        .partition(|path| session.limits.obstacle(path).is_some());
    let beyond = obstacles::error(&session.limits, &barred).or(evidence);
    if let Some(error) = beyond
        .as_ref()
        .filter(|_| !to_author.is_empty() || !others.is_empty())
    {
        ctx.note(format!("after this work one thing remains: {error}"));
    }
    Ok(Some(Drift {
        to_author,
        others,
        beyond,
    }))
}

/// The facts, with the want of database evidence, which holds up no file. Any other blocker is the inner error.
fn look(session: &mut Session) -> Result<Result<(Facts, Option<Error>)>> {
    session.pace()?;
    let assessment = session.timed(|session| session.aoci.assess(Gate::Check))?;
    let Some(facts) = assessment.facts else {
        return Ok(Err(blockers::diagnose(
            session.ctx,
            &assessment.ran.complaint(),
        )));
    };
    Ok(match blockers::find(session.ctx, &facts)? {
        Some(blocker) if blocker.status != Status::EvidenceRequired => Err(blocker),
        evidence => Ok((facts, evidence)),
    })
}

/// Work from the drift lists. `review` is 0.2's digest of the changed test files, if Maintain just gave one.
pub fn work(session: &mut Session, review: String) -> Result<Option<Work>> {
    let Some(Drift {
        to_author,
        others,
        beyond,
    }) = drift(session)?
    else {
        return Ok(None);
    };
    if to_author.is_empty() && others.is_empty() {
        return Err(beyond.unwrap_or_else(|| no_batch("")));
    }
    let repo = session.ctx.repo()?;
    let (drafts, written) = (Drafts::load(session.ctx)?, Written::load(repo)?);
    let (drafted, fresh): (Vec<_>, Vec<_>) = to_author
        .iter()
        .partition(|path| drafts.get(path).is_some());
    let mut items = Vec::new();
    for path in drafted
        .into_iter()
        .take(UPDATE_ITEMS)
        .chain(fresh.into_iter().take(LISTED))
    {
        let about = scope::unfit(&repo.path(path))
            .map(str::to_owned)
            .into_iter()
            .collect();
        items.push(Item {
            about,
            ..written.item_for(repo, path)?
        });
    }
    items.sort_by(|a, b| a.path.cmp(&b.path));
    let later = to_author.len() - items.len();
    items.extend(others);
    Ok(Some(Work {
        items,
        bindings: Bindings {
            review,
            ..Bindings::default()
        },
        later,
    }))
}

/// Work exists that only a batch can carry, and aoci issues none. `said` is its refusal of anything else.
pub fn no_batch(said: &str) -> Error {
    Error::no(
        Status::NoBatch,
        "work exists, but aoci issued no batch for it",
    )
    .detail(said)
    .detail(
        "aoci does that when it cannot write in .aoci/drafts, and while anything else blocks it.",
    )
    .next(Next::driver(["verify"]))
}
