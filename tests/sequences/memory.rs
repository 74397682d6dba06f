//! Whatever was written, kept or reviewed for a file's present bytes is never asked for again.

use std::collections::BTreeSet;

use super::commits::Commits;
use super::fault::{Checked, Rule};
use super::index::Index;
use super::ledger::{STORE, is_drafted, open_records};
use super::order::{Need, Order};
use super::output::{Output, Written};
use super::said::Meaning;
use super::step::Path;
use super::tree::{self, Digests};
use crate::support::World;

type Versions = BTreeSet<(Path, String)>;

#[derive(Default)]
pub struct Memory {
    /// The versions of files that were answered for in this checkout.
    answered: Versions,
    /// Those that any index has covered. Only they can be in a commit.
    indexed: Versions,
}

impl Memory {
    pub fn note_index(&mut self, index: &Index) {
        self.indexed.extend(index.covered());
    }

    pub fn note_reply(
        &mut self,
        w: &World,
        reply: &Written,
        output: &Output,
        [before, after]: [&Index; 2],
    ) {
        // A driver that was killed may not have read the reply.
        let is_taken = reply.is_taken(output) && output.exit <= 128;
        let files = tree::digests(w);
        for said in &reply.says {
            // A line for a file that has changed since its order is only shown.
            let present = files.get(said.path);
            if present.is_some() && present != said.seen.as_ref() {
                continue;
            }
            let is_saved = said.mark.as_ref().is_some_and(|mark| is_drafted(w, mark));
            if (is_taken || is_saved) && !matches!(said.meaning, Meaning::Move(_) | Meaning::Remove)
            {
                self.answered
                    .extend(said.seen.clone().map(|digest| (said.path, digest)));
            }
        }
        if !before.is_torn {
            self.answered.extend(&after.covered() - &before.covered());
        }
    }

    /// As in a colleague's clone, only the commits know what was written.
    pub fn forget(&mut self, w: &World) {
        self.answered.clear();
        if w.exists(STORE) {
            w.write(STORE, open_records(w));
        }
    }

    /// `order` has the items that were just printed. A file that has moved back is listed as a move, which is no entry.
    pub fn check(
        &self,
        w: &World,
        commits: &mut Commits,
        order: &Order,
        files: &Digests,
    ) -> Checked {
        for item in &order.items {
            let Some(digest) = files.get(item.path) else {
                continue;
            };
            let is_asked = matches!(item.need, Need::Entry | Need::Reformatted | Need::Review);
            if !is_asked || order.seen.get(item.path) != Some(digest) {
                continue;
            }
            let path = item.path;
            let version = (path, digest.clone());
            if self.answered.contains(&version) {
                return Rule::AskedTwice.broken(format!("{path} was answered for as it is now"));
            }
            if self.indexed.contains(&version) {
                for id in w.git(["rev-list", "--branches", "HEAD"]).lines() {
                    if commits.get(w, id).index.covered().contains(&version) {
                        return Rule::AskedTwice
                            .broken(format!("a commit covers {path} as it is now"));
                    }
                }
            }
        }
        Ok(())
    }
}
