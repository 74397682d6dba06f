//! The work of an authoring command that needs aoci.

use super::claims::{self, Terms};
use super::one_agent;
use super::ordering::Answered;
use super::outcome::Outcome;
use super::sheet::Sheet;
use super::write::{Session, Start};
use crate::base::Result;

pub enum Job {
    /// Maintenance by one agent, perhaps after its reply.
    Alone(Start, Option<Box<Answered>>),
    /// With the two sides, if they were named.
    Merge(Option<[String; 2]>),
    Claim(Terms),
    /// Going on with a build, after `agent` has had `saved` lines saved.
    Share {
        agent: String,
        saved: usize,
    },
    /// The same, after the driver has refused some of them.
    RefusedShare(Box<Sheet>),
}

impl Job {
    pub fn run(self, session: &mut Session) -> Result<Outcome> {
        match self {
            Self::Alone(start, answered) => {
                one_agent::maintain(session, start, answered.as_deref())
            }
            Self::Merge(named) => one_agent::merge(session, named),
            Self::Claim(terms) => claims::claim(session, terms),
            Self::Share { agent, saved } => claims::go_on(session, &agent, saved),
            Self::RefusedShare(refusal) => {
                // The faults matter more to this agent than whatever stops the others' drafts, which it will meet again.
                let _ = claims::drain(session);
                Ok(Outcome::Order(refusal))
            }
        }
    }
}
