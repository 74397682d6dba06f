//! Where the write loop learns what is wanted: from aoci for one agent, or from the board of a build.

use super::session::Session;
use crate::base::Result;
use crate::maintain::order::Worklist;

pub trait WorkSource {
    /// `disproved` says that the closing proof has just found more to do.
    fn next(&mut self, session: &mut Session, disproved: bool) -> Result<Wanted>;

    /// Whether an aligned index is the end. It is not while an optimization pass has more to review.
    fn may_close(&self, _session: &Session) -> bool {
        true
    }
}

pub enum Wanted {
    /// The index seems aligned. `checked` says that `aoci check` has just passed.
    Nothing {
        checked: bool,
    },
    Fresh(Worklist),
    /// A batch that aoci issued earlier, and that may be out of date.
    Saved(Worklist),
}
