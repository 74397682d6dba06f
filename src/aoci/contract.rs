//! The authoring contract: what an author has to know before the first entry.
//!
//! It is cached, so that later orders need no aoci.

use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::index::Tree;
use crate::index::layout::{CONFIG, META_VOLUME};
use crate::store::{Repo, record, workspace};

const FILE: &str = "contract.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contract {
    /// aoci's own, to be passed on word for word.
    Served(Vec<String>),
    /// Only the text of the Meta Volume, to which the driver adds its own summary of the rules.
    Own(String),
}

#[derive(Serialize, Deserialize)]
struct Cached {
    key: String,
    contract: Contract,
}

impl Contract {
    /// The cached contract for files, if it came from the aoci with the digest `program` and still holds.
    pub fn cached(repo: &Repo, program: &str) -> Option<Self> {
        let folder = workspace::existing(repo).ok()??;
        let cached: Cached = record::load_cache(&folder.join(FILE))?;
        (cached.key == key(repo, program)).then_some(cached.contract)
    }

    /// A failure to cache it costs only a start of aoci, and is ignored.
    pub fn cache(&self, repo: &Repo, program: &str) {
        let cached = Cached {
            key: key(repo, program),
            contract: self.clone(),
        };
        let _ = workspace::open(repo).and_then(|folder| record::save(&folder.join(FILE), &cached));
    }
}

/// The contract depends on the program, on Meta, and on the configuration, which has its language and limits.
fn key(repo: &Repo, program: &str) -> String {
    let digests = [META_VOLUME, CONFIG].map(|name| repo.digest(name).map(String::from));
    text::sha256(format!("{program} {digests:?}"))
}
