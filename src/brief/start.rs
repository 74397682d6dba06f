//! Whether an agent starts with a brief or with the whole index.

use crate::base::Load;
use crate::index::layout::VOLUMES;
use crate::index::{TOKEN_BYTES, Tree};

/// Under `auto`, a larger index is not loaded whole. `bundle/instructions/start-auto.md` gives this in bytes.
const MAX_WHOLE_TOKENS: usize = 100_000;

/// True if the setting `load` has an agent in `tree` start with a brief.
pub fn starts_with_brief(load: Load, tree: &dyn Tree, is_subagent: bool) -> bool {
    match load {
        Load::Whole => false,
        Load::Brief => true,
        Load::Auto => {
            let bytes: u64 = VOLUMES.iter().filter_map(|name| tree.size(name)).sum();
            is_subagent || bytes > (MAX_WHOLE_TOKENS * TOKEN_BYTES) as u64
        }
    }
}
