//! How far an agent has got with the index, for a caller outside that agent's shell.

use camino::Utf8Path;

use super::record::ReaderRecord;
use crate::aoci::overview::IndexPart;
use crate::base::files;
use crate::index::Tree;
use crate::store::{Guarded, StateRoot, record};

#[derive(Debug, Default)]
pub struct Progress {
    /// True if it has begun a load, and has not answered that load's challenge.
    pub awaits_attest: bool,
    /// True if it has been given every file's entry.
    pub is_whole: bool,
}

impl Progress {
    /// Looks at the agent's latest load in any of `roots`. A load with no page after `since_ms` is ignored.
    pub fn of(tree: &Guarded, roots: &[StateRoot], agent: &str, since_ms: u64) -> Self {
        let stem = |root: &StateRoot| root.agent_stem(&tree.repo, Some(agent));
        let records = roots
            .iter()
            .filter_map(|root| read(tree, &stem(root).with_extension("json")));
        let latest = records.max_by_key(|record| Some(record.load.as_ref()?.last_page_ms));
        let record = latest.unwrap_or_default();
        let load = record.load.as_ref();
        let Some(load) = load.filter(|load| load.last_page_ms > since_ms) else {
            return Self::default();
        };
        let has_files = matches!(load.source.scope, IndexPart::All | IndexPart::Code);
        Self {
            awaits_attest: load.challenge().is_some() && record.grade().is_none(),
            is_whole: has_files && load.unread().is_empty(),
        }
    }
}

fn read(tree: &Guarded, path: &Utf8Path) -> Option<ReaderRecord> {
    match path.strip_prefix(tree.root()) {
        Ok(inside) => record::decode(&tree.read(&files::portable(inside)).ok()??, path).ok(),
        Err(_) => record::load_cache(path),
    }
}
