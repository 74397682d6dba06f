//! How a file differs from the version that its entry was written for.

use std::collections::BTreeMap;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::index::{Baseline, ObjectId, Tree, whitespace};
use crate::store::{Repo, earlier};

/// A longer diff is no quicker to take in than the file.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 4_000;
/// How many files' versions are in memory at once.
const HELD_FILES: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Change {
    pub added: usize,
    pub removed: usize,
    /// Empty unless it is short, and shorter than the file.
    pub diff: Vec<String>,
    pub is_whitespace_only: bool,
    /// Whether most of the old lines are still there.
    pub is_slight: bool,
}

/// For each file of `pairs`, its change from the version that the Baseline records under the path beside it.
pub fn all(
    repo: &Repo,
    baseline: &Baseline,
    pairs: &[(&ObjectId, &ObjectId)],
) -> BTreeMap<ObjectId, Change> {
    let mut changes = BTreeMap::new();
    for pairs in pairs.chunks(HELD_FILES) {
        let versions = earlier::find(
            repo,
            baseline,
            &Vec::from_iter(pairs.iter().map(|(_, then)| *then)),
        );
        for &(now, then) in pairs {
            let is_small = repo
                .size(now)
                .is_some_and(|size| size <= earlier::MOST_BYTES as u64);
            if let Some(old) = versions.get(then).filter(|_| is_small)
                && let Ok(Some(new)) = repo.read(now)
                && let (Ok(old), Ok(new)) = (str::from_utf8(old), str::from_utf8(&new))
            {
                changes.insert(now.clone(), between(now, old, new));
            }
        }
    }
    changes
}

fn between(id: &ObjectId, old: &str, new: &str) -> Change {
    if whitespace::is_only_change(id, old, new) {
        return Change {
            is_whitespace_only: true,
            is_slight: true,
            ..Change::default()
        };
    }
    // As lines without their ends, because Git may store LF for a work tree's CRLF.
    let [old_lines, new_lines] = [old, new].map(|text| Vec::from_iter(text.lines()));
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(50))
        .diff_slices(&old_lines, &new_lines);
    let (mut change, hunks) = (Change::default(), diff.grouped_ops(0));
    for hunk in &hunks {
        // The end of a file, where most additions are, needs no number.
        if hunks.len() > 1 || hunk[hunk.len() - 1].new_range().end < new_lines.len() {
            change
                .diff
                .push(format!("@@ line {}", hunk[0].new_range().start + 1));
        }
        for line in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            match line.tag() {
                ChangeTag::Insert => change.added += 1,
                ChangeTag::Delete => change.removed += 1,
                ChangeTag::Equal => continue,
            }
            change.diff.push(format!("{}{}", line.tag(), line.value()));
        }
    }
    let bytes: usize = change.diff.iter().map(|line| line.len() + 1).sum();
    if change.diff.len() > MOST_LINES || bytes > MOST_BYTES || bytes >= new.len() {
        change.diff.clear();
    }
    change.is_slight = change.removed * 2 < old_lines.len();
    change
}
