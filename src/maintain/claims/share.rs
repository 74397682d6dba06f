//! Cuts a share from the free files: neighbours together, and about as many lines as any other share.

use super::board::Board;
use crate::base::{Result, clock};
use crate::index::{ObjectId, Snapshot};
use crate::maintain::drafts::Drafts;
use crate::maintain::order::{Task, Worklist};
use crate::store::Repo;

pub struct Share {
    /// Its `later` counts the files that are still free.
    pub work: Worklist,
    /// Whether the agent has not seen the contract yet.
    pub is_first: bool,
}

/// What is left of the agent's own lease, else a new share. `None` when no file is free.
pub fn lend(repo: &Repo, board: &mut Board, name: &str) -> Result<Option<Share>> {
    // A draft goes only after its entry is written, so in this order no file is missed by both.
    let (drafts, snapshot) = (Drafts::load(repo)?, Snapshot::read(repo)?);
    board.catch_up(&snapshot);

    let (drafted, held) = (board.drafted(repo, &drafts), board.held(Some(name)));
    let mean = board
        .pending
        .values()
        .sum::<usize>()
        .div_ceil(board.pending.len().max(1));
    let mut free: Vec<_> = board
        .pending
        .iter()
        .map(|(path, lines)| (path, *lines))
        .collect();
    free.retain(|(path, _)| !drafted.contains(path) && !held.contains(path));
    free.sort_by_key(|(path, _)| path.folder());

    let mut agent = board.agents.get(name).cloned().unwrap_or_default();
    let mut chosen: Vec<_> = free
        .iter()
        .filter(|(path, _)| agent.paths.contains(path))
        .collect();
    if chosen.is_empty() {
        chosen.extend(&free[..cut(&free, agent.terms.size, mean)]);
    }
    let mut work = Worklist {
        later: free.len() - chosen.len(),
        ..Worklist::default()
    };
    for (path, _) in chosen {
        work.tasks.push(Task::to_author(&snapshot, path)?);
    }
    agent.paths = work.tasks.iter().map(|task| task.path.clone()).collect();
    agent.expires = clock::now_ms().saturating_add(agent.terms.seconds.saturating_mul(1000));
    let is_first = !agent.has_contract;
    // An expired lease must not come back to life over files that have been lent again.
    for other in board.agents.values_mut() {
        other.paths.retain(|path| !agent.paths.contains(path));
    }
    board.agents.insert(name.to_owned(), agent);
    Ok((!work.tasks.is_empty()).then_some(Share { work, is_first }))
}

/// How many of the first `free` files make a share of at most `size`, where a file has `mean` lines.
fn cut(free: &[(&ObjectId, usize)], size: usize, mean: usize) -> usize {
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
    let ends_a_folder = |end: &usize| free[end - 1].0.folder() != free[*end].0.folder();
    (fitting - fitting / 4..=fitting)
        .rev()
        .find(ends_a_folder)
        .unwrap_or(fitting)
}

#[cfg(test)]
mod tests {
    use super::{ObjectId, cut};

    #[test]
    fn a_share_ends_with_its_folder_or_its_lines() {
        let [a, b] = ["a/x", "b/x"].map(ObjectId::new);
        let share = |lines, in_a, in_b| {
            cut(
                &[vec![(&a, lines); in_a], vec![(&b, lines); in_b]].concat(),
                20,
                10,
            )
        };
        assert_eq!(share(10, 30, 0), 20);
        assert_eq!(share(10, 17, 30), 17);
        assert_eq!(share(10, 5, 30), 20);
        assert_eq!(share(100, 30, 0), 2);
        assert_eq!(share(9000, 2, 0), 1);
        assert_eq!(cut(&[], 20, 0), 0);
    }
}
