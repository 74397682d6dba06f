//! The closing proof: the one that 0.2 attaches to the last write, else the checks that `governance` asks for.

use super::request::Request;
use super::retire;
use super::send::Known;
use super::session::Session;
use crate::aoci::Gate;
use crate::base::{Governance, Notice, Result};
use crate::gate::{self, Filter};
use crate::index::Snapshot;
use crate::maintain::drafts::Drafts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// With the number of entries.
    Aligned(usize),
    /// `governance` is `relaxed`.
    Unverified,
}

/// `None` when the proof finds more to write. The `earlier` drafts were there before aoci was last asked.
pub fn close(session: &mut Session, known: Known, earlier: &Drafts) -> Result<Option<Closing>> {
    let author = session.author;
    let gates: &[Gate] = match (session.governance, known) {
        (_, Known::Proven) => &[],
        (Governance::Strict, _) => &[Gate::Verify, Gate::Check],
        (_, Known::Checked) => &[],
        (Governance::Standard, _) => &[Gate::Check],
        (Governance::Relaxed, _) => return Ok(Some(Closing::Unverified)),
    };
    let untracked = if gates.is_empty() {
        gate::untracked_entries(author.repo).unwrap_or_default()
    } else {
        session.pace()?;
        let verdict =
            session.timed(|aoci| gate::judge(author.repo, aoci, gates, &Filter::default()))?;
        if !verdict.findings.is_empty() {
            return verdict.blocker.map_or(Ok(None), Err);
        }
        verdict.warnings
    };
    if !untracked.is_empty() {
        let paths = untracked.into_iter().map(|warning| warning.target);
        author.caller.tell(Notice::Untracked(paths.collect()));
    }
    Request::clear(author.repo)?;
    retire::leftovers(author, earlier)?;
    gate::active_scope::remember(author.repo);
    Ok(Some(Closing::Aligned(
        Snapshot::read(author.repo)?.entries.ids().len(),
    )))
}
