//! The drift that a turn has made. It is read from the disk, since a shell command names no file that it changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::site::Site;
use crate::base::Result;
use crate::gate::Estimate;
use crate::index::{Digest, ObjectId, Tree};

/// The drift at the start of a turn.
#[derive(Serialize, Deserialize)]
pub struct Before {
    /// Each file with its digest, which is `None` for one that is gone.
    drift: BTreeMap<ObjectId, Option<Digest>>,
}

impl Before {
    /// `None` for an index with a fault. Its drift is unknown, and would all seem new once the fault is mended.
    pub fn take(site: &Site) -> Result<Option<Self>> {
        let estimate = estimate(site)?;
        let with_digest = |id: ObjectId| {
            let digest = site.tree.digest(&id);
            (id, digest)
        };
        Ok(estimate.faults.is_empty().then(|| Self {
            drift: estimate.drift.into_keys().map(with_digest).collect(),
        }))
    }

    /// The present estimate, without the files that had drifted then and have not changed since.
    pub fn news<'a>(&self, site: &'a Site) -> Result<Estimate<'a>> {
        let mut now = estimate(site)?;
        now.drift.retain(|id, _| {
            let then = self.drift.get(id);
            then.is_none_or(|then| *then != site.tree.digest(id))
        });
        Ok(now)
    }
}

fn estimate<'a>(site: &'a Site) -> Result<Estimate<'a>> {
    Estimate::through(&site.tree, &site.tree.repo, site.aoci_version())
}
