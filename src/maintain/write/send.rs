//! Sends a request, settles its drafts by the answer, and replays one whose answer never came.

use std::time::{Duration, Instant};

use crate::aoci::facts::Budget;
use crate::aoci::update;
use crate::aoci::update::{Objection, Outcome, Proof, Refusal};
use crate::base::error::{Error, Result};
use crate::base::{Status, files, text};
use crate::cli::output;
use crate::gate::blockers;
use crate::index::config;
use crate::index::rules::Fault;
use crate::maintain::drafts::Drafts;
use crate::maintain::reply::accept::Remark;
use crate::maintain::write::request::{Act, Request};
use crate::maintain::write::session::Session;

/// aoci breaks a dead owner's lock when it is 60 seconds old, and each try waits 10.
const LOCK_PATIENCE: Duration = Duration::from_secs(75);

#[derive(Debug)]
pub enum Sent {
    /// `aligned` says that it is time for the closing proof.
    Applied { aligned: bool, proof: Option<Proof> },
    /// Nothing was written, and the drafts at fault are marked.
    Objected,
    /// Nothing was written, and aoci has to be asked again what it wants.
    Outdated(String),
}

impl Session<'_> {
    pub fn send(&mut self, request: &Request) -> Result<Sent> {
        self.pace()?;
        if let Some(path) = request.save(self.ctx)? {
            return Ok(Sent::Outdated(format!("{path} changed")));
        }
        let before = config::open_transactions(self.ctx.repo()?);
        let outcome = self.deliver(request)?;
        // aoci can write, refuse all the same, and leave a transaction that only this request closes.
        let left_open = config::open_transactions(self.ctx.repo()?)
            .iter()
            .any(|name| !before.contains(name));
        let sent = self.conclude(request, outcome);
        if !left_open {
            Request::clear(self.ctx)?;
        }
        sent
    }

    /// Sends the saved request again, if there is one.
    pub fn replay(&mut self) -> Result<()> {
        let is_pending = || Ok::<_, Error>(!config::open_transactions(self.ctx.repo()?).is_empty());
        let request = match Request::load(self.ctx) {
            // With nothing to close, the drafts are all that is needed.
            Err(error) if error.status == Status::StateDamaged && !is_pending()? => {
                return Request::clear(self.ctx);
            }
            Err(error) if error.status == Status::StateDamaged => {
                let task = format!(
                    "move the receipt out of {}. The drafts are safe.",
                    config::TRANSACTIONS
                );
                return Err(blockers::needs_person(
                    error.detail("Only it could close the interrupted write."),
                    task,
                ));
            }
            loaded => loaded?,
        };
        // Only a batch is safe to send blindly. Anything else that left no transaction is planned anew.
        let pending = is_pending()?;
        let Some(mut request) = request.filter(|request| pending || request.is_batch()) else {
            return Ok(());
        };
        if request.act == Act::Acknowledge {
            let Some(id) = config::open_scope_change(self.ctx.repo()?) else {
                return Ok(());
            };
            request.arguments = ["scope", "resume", "--transaction", &id].into();
        }
        match self.deliver(&request)? {
            applied @ Outcome::Applied { .. } => drop(self.conclude(&request, applied)?),
            _ if config::open_transactions(self.ctx.repo()?).is_empty() => {}
            Outcome::Refused(_, cause) => return Err(self.cannot_close(&request, &cause)?),
            Outcome::Lines(objections) => {
                return Err(self.cannot_close(&request, &objections[0].cause)?);
            }
        }
        Request::clear(self.ctx)
    }

    fn cannot_close(&self, request: &Request, cause: &str) -> Result<Error> {
        let changed = request.changed_sources(self.ctx)?;
        if changed.is_empty() {
            let error = Error::no(
                Status::RecoveryRefused,
                "aoci refuses the request that would close its interrupted write",
            );
            let task = format!(
                "move the receipt out of {}. The drafts are safe.",
                config::TRANSACTIONS
            );
            return Ok(blockers::needs_person(error.detail(cause), task));
        }
        let headline = format!(
            "an interrupted write cannot be closed, because {} changed since",
            text::count(changed.len(), "source")
        );
        let error = changed.iter().fold(
            Error::no(Status::SourceChanged, headline),
            |error, (path, copy)| {
                error.detail(text::inline(&format!(
                    "{path}: as it was, in {}",
                    files::portable(copy)
                )))
            },
        );
        Ok(error.detail("Set the present version aside, put the copy in its place, go on, and then bring yours back."))
    }

    /// Makes the call, again and again while aoci's own lock is in the way.
    fn deliver(&mut self, request: &Request) -> Result<Outcome> {
        let start = Instant::now();
        for attempt in 0.. {
            let outcome = match request.act {
                Act::Update => Outcome::read(self.call(update::TOOL, request.arguments.clone())?)?,
                Act::Remove => {
                    Outcome::of_removal(self.call(update::REMOVE_TOOL, request.arguments.clone())?)
                }
                Act::Acknowledge => {
                    let words: Vec<_> = request
                        .arguments
                        .as_array()
                        .into_iter()
                        .flatten()
                        .filter_map(|w| w.as_str())
                        .collect();
                    Outcome::of_command(&self.timed(|session| session.aoci.write(&words))?)
                }
            };
            if !matches!(outcome, Outcome::Refused(Refusal::Locked, _)) {
                return Ok(outcome);
            }
            if attempt == 0 {
                output::notice(
                    self.ctx,
                    "waiting for aoci's lock, which a killed writer holds for 60 s",
                );
            }
            if start.elapsed() > LOCK_PATIENCE {
                break;
            }
            self.afford("aoci's lock is still held")?;
            std::thread::sleep(Duration::from_millis(200));
        }
        Err(Error::no(
            Status::WriterBusy,
            "another client has held aoci's lock for more than a minute",
        ))
    }

    fn conclude(&mut self, request: &Request, outcome: Outcome) -> Result<Sent> {
        let (kind, cause) = match outcome {
            Outcome::Applied { aligned, proof } => {
                self.settled(request)?;
                return Ok(Sent::Applied { aligned, proof });
            }
            Outcome::Lines(objections) if self.mark(request, &objections)? => {
                return Ok(Sent::Objected);
            }
            Outcome::Lines(objections) => (Refusal::Other, objections[0].cause.clone()),
            Outcome::Refused(kind, cause) => (kind, cause),
        };
        match kind {
            Refusal::Unbound if !request.is_batch() => {
                self.refuses_unbound = Some(cause.clone());
                Ok(Sent::Outdated(cause))
            }
            Refusal::Outdated | Refusal::Unbound | Refusal::Locked => Ok(Sent::Outdated(cause)),
            Refusal::OverBudget => Err(blockers::over_budget(
                self.ctx,
                "these entries would put the index over its budget",
                &Budget::default(),
            )),
            Refusal::NeedsPerson => Err(approval(&cause)),
            Refusal::Other => {
                Err(Error::no(Status::AociRefused, "aoci refused the write").detail(cause))
            }
        }
    }

    /// Counts a request that aoci has carried out, and drops its drafts.
    pub fn settled(&mut self, request: &Request) -> Result<()> {
        self.tally.add(request);
        self.applied.extend(request.drafts.iter().cloned());
        Drafts::change(self.ctx, |drafts| {
            request.drafts.iter().for_each(|draft| drafts.retire(draft))
        })
    }

    /// Marks the drafts that aoci objects to. Returns whether there were any.
    fn mark(&mut self, request: &Request, objections: &[Objection]) -> Result<bool> {
        let known = self.objections.len();
        Drafts::change(self.ctx, |drafts| {
            for draft in &request.drafts {
                let own = objections
                    .iter()
                    .filter(|objection| objection.subject() == draft.path);
                let faults: Vec<_> = own.map(Fault::from).collect();
                let remark = |fault: &Fault| Remark {
                    line: None,
                    path: draft.path.clone(),
                    fault: fault.clone(),
                };
                self.objections.extend(faults.iter().map(remark));
                drafts.refuse(draft, faults);
            }
        })?;
        Ok(self.objections.len() > known)
    }
}

/// `said` is aoci's reason, and the commands that it gives for the approval.
pub fn approval(said: &str) -> Error {
    let error = Error::no(
        Status::ApprovalRequired,
        "aoci wants the review of the test files approved",
    );
    blockers::needs_person(error, "in a terminal, they follow what aoci says:").detail(said)
}
