//! The closing proof: the one that 0.2 attaches to the last write, else the checks that `governance` asks for.

use crate::aoci::Gate;
use crate::aoci::maintain::Pass;
use crate::aoci::update::Proof;
use crate::base::error::{Error, Exit, Result};
use crate::base::next::Next;
use crate::base::settings::Governance;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::verdict as gate;
use crate::gate::verdict::Filter;
use crate::maintain::drafts::Drafts;
use crate::maintain::write::request::Request;
use crate::maintain::write::retire as tidy;
use crate::maintain::write::session::Session;
use crate::maintain::write::tally::Tally;
use crate::store::history;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Aligned,
    /// `governance` is `relaxed`.
    Unverified,
}

/// `None` when the proof finds more to write.
pub fn close(session: &mut Session, proof: Option<Proof>) -> Result<Option<Closing>> {
    let ctx = session.ctx;
    let gates: &[Gate] = match ctx.settings.governance {
        _ if proof.is_some_and(|proof| proof.holds()) => &[],
        Governance::Strict => &[Gate::Verify, Gate::Check],
        Governance::Standard => &[Gate::Check],
        Governance::Relaxed => return Ok(Some(Closing::Unverified)),
    };
    let mut entries = None;
    // Drafts that arrive during the proof are about something newer than it.
    let earlier = Drafts::load(ctx)?;
    if !gates.is_empty() {
        session.pace()?;
        let verdict = session.timed(|_| gate::judge(ctx, gates, &Filter::default()))?;
        match verdict.status {
            _ if verdict.exit == Exit::Done => entries = verdict.entries,
            Status::AuthoringRequired => return Ok(None),
            status => {
                let error = Error::no(status, verdict.headline).detail(verdict.remarks.join("\n"));
                return Err(Error {
                    next: verdict.next,
                    ..error
                });
            }
        }
        if let Some(first) = verdict.warnings.first() {
            let files = text::count(verdict.warnings.len(), "indexed file");
            ctx.note(format!(
                "Git does not track {files} yet, such as {}; commit them with the index",
                first.target
            ));
        }
    }
    history::aligned(ctx, entries);
    Request::clear(ctx)?;
    tidy::leftovers(ctx, &earlier)?;
    Ok(Some(Closing::Aligned))
}

impl Closing {
    pub fn report(self, ctx: &Context, tally: Tally) -> Result<Report> {
        let report = match self {
            Self::Aligned => Report::done(Status::Aligned, format!("aligned: {tally}")),
            Self::Unverified => Report::done(Status::Unverified, format!("unverified: {tally}"))
                .line("governance is relaxed, so the closing proof was skipped"),
        };
        Ok(match Pass::open(ctx.repo()?) {
            Some(pass) => report
                .line(format!(
                    "an optimization pass is open, with {} left",
                    text::count(pass.remaining_object_refs.len(), "entry")
                ))
                .next(Next::driver(["preset", "optimize"])),
            None => report,
        })
    }
}
