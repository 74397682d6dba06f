//! What an agent asks to read, and the commands that ask for it.

use serde::{Deserialize, Serialize};

use crate::aoci::overview::IndexPart;
use crate::base::Next;
use crate::steps::Preset;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Selection {
    pub preset: Preset,
    pub scope: IndexPart,
    pub from_files: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct LoadRequest {
    pub selection: Selection,
    pub after_compaction: bool,
    pub fresh: bool,
}

impl Selection {
    pub fn command(&self) -> Next {
        self.with_flags(Next::driver(["preset"]).word(self.preset))
    }

    /// The command for a page that may have to be fetched again.
    pub fn refetch(&self, layout_digest: &str, number: usize) -> Next {
        let page = Next::driver(["page"])
            .word(number)
            .flag("--digest", layout_digest);
        self.with_flags(page.flag("--preset", self.preset))
    }

    fn with_flags(&self, next: Next) -> Next {
        scoped(next, self.scope).words(self.from_files.then_some("--from-files"))
    }
}

impl LoadRequest {
    pub fn command(&self) -> Next {
        let next = self
            .selection
            .command()
            .words(self.after_compaction.then_some("--after-compaction"));
        next.words(self.fresh.then_some("--fresh"))
    }
}

pub fn load_again(scope: IndexPart) -> Next {
    scoped(Next::driver(["preset", "overview"]), scope)
}

pub fn scoped(next: Next, scope: IndexPart) -> Next {
    match scope {
        IndexPart::All => next,
        _ => next.flag("--scope", scope),
    }
}
