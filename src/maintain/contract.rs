//! What an author has to know before the first entry. It is kept, so that later orders need no aoci.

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
    /// Only Meta's text.
    Own(String),
}

#[derive(Serialize, Deserialize)]
struct Kept {
    key: String,
    contract: Contract,
}

impl Contract {
    /// The one for files that was last given by the aoci with the digest `program`, if it still holds.
    pub fn known(repo: &Repo, program: &str) -> Option<Self> {
        let kept: Kept = record::load_cache(&workspace::existing(repo).ok()??.join(FILE))?;
        (kept.key == key(repo, program)).then_some(kept.contract)
    }

    /// A failure costs only a start of aoci.
    pub fn keep(&self, repo: &Repo, program: &str) {
        let kept = Kept {
            key: key(repo, program),
            contract: self.clone(),
        };
        let _ = workspace::open(repo).and_then(|dir| record::save(&dir.join(FILE), &kept));
    }
}

/// The configuration has the contract's language and limits.
fn key(repo: &Repo, program: &str) -> String {
    text::sha256(format!(
        "{program} {:?}",
        [META_VOLUME, CONFIG].map(|name| repo.digest(name).map(String::from))
    ))
}
