//! Whether an agent starts with a brief or with the whole index.

use crate::base::Load;
use crate::index::layout::VOLUMES;
use crate::index::{TOKEN_BYTES, Tree};

/// Under `auto`, a larger index is not loaded whole. `bundle/instructions/start-auto.md` gives this in bytes.
const MOST_WHOLE_TOKENS: usize = 100_000;

/// What the setting `load` means for an agent in `tree`.
pub fn starts_with_brief(load: Load, tree: &dyn Tree, is_subagent: bool) -> bool {
    match load {
        Load::Whole => false,
        Load::Brief => true,
        Load::Auto => {
            let bytes: u64 = VOLUMES.iter().filter_map(|name| tree.size(name)).sum();
            is_subagent || bytes > (MOST_WHOLE_TOKENS * TOKEN_BYTES) as u64
        }
    }
}
