//! Cuts a share from the free files: neighbours together, and about as many lines as any other share.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::next::Next;
use crate::cli::context::Context;
use crate::maintain::claims::board::Board;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::work::{Work, Written};

/// What an agent asked for. Its later shares follow the same terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub size: usize,
    pub seconds: u64,
}

impl Terms {
    pub const DEFAULT: Self = Self {
        size: 20,
        seconds: 1200,
    };

    pub fn command(self) -> Next {
        Next::driver(["claim"])
            .flag("--size", self.size)
            .flag("--lease", self.seconds)
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self::DEFAULT
    }
}

pub struct Share {
    /// Its `later` counts the files that are still free.
    pub work: Work,
    /// Whether the agent has not seen the contract yet.
    pub is_first: bool,
}

/// What is left of the agent's own lease, else a new share. `None` when no file is free.
pub fn lend(ctx: &Context, name: &str) -> Result<Option<Share>> {
    let repo = ctx.repo()?;
    Board::change(ctx, |board| {
        // A draft goes only after its entry is written, so in this order no file is missed by both.
        let drafts = Drafts::load(ctx)?;
        let written = Written::load(repo)?;
        board.catch_up(repo, &written);
        board
            .pending
            .retain(|path, _| written.entries.contains_key(path) || repo.path(path).is_file());
        let (drafted, held) = (board.drafted(repo, &drafts), board.held(Some(name)));
        let mut free: Vec<_> = board
            .pending
            .iter()
            .map(|(path, lines)| (path.as_str(), *lines))
            .collect();
        let mean = free
            .iter()
            .map(|(_, lines)| lines)
            .sum::<usize>()
            .div_ceil(free.len().max(1));
        free.retain(|(path, _)| !drafted.contains(path) && !held.contains(path));
        free.sort_by_key(|(path, _)| (folder(path), *path));

        let mut agent = board.agents.get(name).cloned().unwrap_or_default();
        let mut chosen: Vec<_> = free
            .iter()
            .filter(|(path, _)| agent.paths.iter().any(|own| own == path))
            .collect();
        if chosen.is_empty() {
            chosen = free[..cut(&free, agent.terms.size, mean)].iter().collect();
        }
        let items = chosen
            .iter()
            .map(|(path, _)| written.item_for(repo, path))
            .collect::<Result<Vec<_>>>()?;
        let work = Work {
            later: free.len() - items.len(),
            items,
            ..Work::default()
        };
        agent.paths = work.items.iter().map(|item| item.path.clone()).collect();
        agent.expires =
            crate::base::clock::now_ms().saturating_add(agent.terms.seconds.saturating_mul(1000));
        let share = (!work.items.is_empty()).then(|| Share {
            work,
            is_first: !std::mem::replace(&mut agent.has_contract, true),
        });
        // An expired lease must not come back to life over files that have been lent again.
        for other in board.agents.values_mut() {
            other.paths.retain(|path| !agent.paths.contains(path));
        }
        board.agents.insert(name.to_owned(), agent);
        Ok(share)
    })?
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// How many of the first `free` files make a share of at most `size`, where a file has `mean` lines.
fn cut(free: &[(&str, usize)], size: usize, mean: usize) -> usize {
    let most_lines = size.saturating_mul(mean).saturating_mul(5) / 4;
    let totals = free.iter().take(size).scan(0, |total, (_, lines)| {
        *total += lines;
        Some(*total)
    });
    let fitting = totals
        .take_while(|total| *total <= most_lines)
        .count()
        .max(1);
    if fitting >= free.len() {
        return free.len();
    }
    // A share gives up its last quarter rather than take the start of a folder.
    let ends_a_folder = |end: &usize| folder(free[end - 1].0) != folder(free[*end].0);
    (fitting - fitting / 4..=fitting)
        .rev()
        .find(ends_a_folder)
        .unwrap_or(fitting)
}

#[cfg(test)]
mod tests {
    use super::cut;

    #[test]
    fn a_share_ends_with_its_folder_or_its_lines() {
        let files = |spec: &[(&'static str, usize, usize)]| -> Vec<_> {
            spec.iter()
                .flat_map(|(path, lines, count)| vec![(*path, *lines); *count])
                .collect()
        };
        assert_eq!(cut(&files(&[("a/x", 10, 30)]), 20, 10), 20);
        assert_eq!(cut(&files(&[("a/x", 10, 17), ("b/x", 10, 30)]), 20, 10), 17);
        assert_eq!(cut(&files(&[("a/x", 10, 5), ("b/x", 10, 30)]), 20, 10), 20);
        assert_eq!(cut(&files(&[("a/x", 100, 30)]), 20, 10), 2);
        assert_eq!(cut(&files(&[("a/x", 9000, 2)]), 20, 10), 1);
        assert_eq!(cut(&[], 20, 0), 0);
    }
}
