//! How a file differs from the version that its entry was written for.

use std::collections::BTreeMap;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::index::{Baseline, ObjectId, Tree};
use crate::store::{Repo, earlier};

/// A longer diff is no quicker to read than the file.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 4_000;
/// How many files' earlier versions are in memory at once.
const FILES_IN_MEMORY: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub added: usize,
    pub removed: usize,
    /// The changed lines. Empty unless they are few, and shorter than the file.
    pub text: Vec<String>,
    /// True if only the line ends or the final newline differ. Any other whitespace may carry meaning.
    pub is_whitespace_only: bool,
    /// True if most of the old lines are still there.
    pub is_slight: bool,
}

/// The diff of each file whose earlier version can be found.
///
/// Each of `pairs` is a file's present path, and the path under which the Baseline records it.
pub fn all(
    repo: &Repo,
    baseline: &Baseline,
    pairs: &[(&ObjectId, &ObjectId)],
) -> BTreeMap<ObjectId, Diff> {
    let mut diffs = BTreeMap::new();
    for pairs in pairs.chunks(FILES_IN_MEMORY) {
        let recorded_paths: Vec<&ObjectId> = pairs.iter().map(|(_, recorded)| *recorded).collect();
        let versions = earlier::find(repo, baseline, &recorded_paths);
        for &(path, recorded) in pairs {
            if let Some(old) = versions.get(recorded)
                && let Some(size) = repo.size(path)
                && size <= earlier::MOST_BYTES as u64
                && let Ok(Some(new)) = repo.read(path)
                && let Ok(old) = str::from_utf8(old)
                && let Ok(new) = str::from_utf8(&new)
            {
                diffs.insert(path.clone(), between(old, new));
            }
        }
    }
    diffs
}

fn between(old: &str, new: &str) -> Diff {
    // Lines are compared without their ends, because Git may store LF for a work tree's CRLF.
    let old_lines: Vec<&str> = old.lines().collect();
    let new_lines: Vec<&str> = new.lines().collect();
    if old_lines == new_lines {
        return Diff {
            is_whitespace_only: true,
            is_slight: true,
            ..Diff::default()
        };
    }
    let comparison = TextDiff::configure()
        .timeout(Duration::from_millis(50))
        .diff_slices(&old_lines, &new_lines);

    let mut diff = Diff::default();
    let hunks = comparison.grouped_ops(0);
    for hunk in &hunks {
        // A lone change at the end of a file, where most additions are, needs no line number.
        if hunks.len() > 1 || hunk[hunk.len() - 1].new_range().end < new_lines.len() {
            let number = hunk[0].new_range().start + 1;
            diff.text.push(format!("@@ line {number}"));
        }
        for line in hunk.iter().flat_map(|op| comparison.iter_changes(op)) {
            match line.tag() {
                ChangeTag::Insert => diff.added += 1,
                ChangeTag::Delete => diff.removed += 1,
                ChangeTag::Equal => continue,
            }
            diff.text.push(format!("{}{}", line.tag(), line.value()));
        }
    }

    let bytes: usize = diff.text.iter().map(|line| line.len() + 1).sum();
    if diff.text.len() > MOST_LINES || bytes > MOST_BYTES || bytes >= new.len() {
        diff.text.clear();
    }
    diff.is_slight = diff.removed * 2 < old_lines.len();
    diff
}
