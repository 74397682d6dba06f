//! The closing proof: the one that 0.2 attaches to the last write, else the checks that `governance` asks for.

use super::request::Request;
use super::retire;
use super::send::Known;
use super::session::Session;
use crate::aoci::Gate;
use crate::base::{Governance, Notice, Result};
use crate::gate::{self, Filter};
use crate::maintain::drafts::Drafts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// With the number of entries, if aoci gave it.
    Aligned(Option<usize>),
    /// `governance` is `relaxed`.
    Unverified,
}

/// `None` when the proof finds more to write.
pub fn close(session: &mut Session, known: Known) -> Result<Option<Closing>> {
    let author = session.author;
    let gates: &[Gate] = match (session.governance, known) {
        (_, Known::Proven) => &[],
        (Governance::Strict, _) => &[Gate::Verify, Gate::Check],
        (_, Known::Checked) => &[],
        (Governance::Standard, _) => &[Gate::Check],
        (Governance::Relaxed, _) => return Ok(Some(Closing::Unverified)),
    };
    // Drafts that arrive during the proof are about something newer than it.
    let (earlier, mut entries) = (Drafts::load(author.repo)?, None);
    if !gates.is_empty() {
        session.pace()?;
        let verdict =
            session.timed(|aoci| gate::judge(author.repo, aoci, gates, &Filter::default()))?;
        if !verdict.findings.is_empty() {
            return verdict.blocker.map_or(Ok(None), Err);
        }
        if !verdict.warnings.is_empty() {
            let paths = verdict.warnings.into_iter().map(|warning| warning.target);
            author.caller.tell(Notice::Untracked(paths.collect()));
        }
        entries = verdict.entries;
    }
    Request::clear(author.repo)?;
    retire::leftovers(author, &earlier)?;
    Ok(Some(Closing::Aligned(entries)))
}
