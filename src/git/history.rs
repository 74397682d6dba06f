//! Recent commits with their subjects and files, from what is on this disk.

use super::command::Git;
use crate::base::Result;

/// What one commit says that it did, and to which files.
#[derive(Debug)]
pub struct CommitSummary {
    pub commit: String,
    pub subject: String,
    pub files: Vec<String>,
}

impl Git {
    /// The newest `limit` commits up to HEAD that have one parent. The last commit of a shallow clone has none.
    pub fn recent_commits(&self, limit: usize) -> Result<Vec<String>> {
        let limit = format!("--max-count={limit}");
        let list = ["rev-list", "--min-parents=1", "--max-parents=1", &limit];
        let output = self.output(&[&list[..], &["HEAD", "--"]].concat())?;
        let text = String::from_utf8_lossy(&output);
        Ok(text.lines().map(str::to_owned).collect())
    }

    /// The changes of `commits`. Git stops at the first one whose tree is missing.
    pub fn changes(&self, commits: &[&str]) -> Result<Vec<CommitSummary>> {
        let diff = "diff-tree --stdin --always -r -z --name-only --no-renames --relative --encoding=UTF-8 \
                    --format=%x00%H%n%s";
        let input: String = commits.iter().map(|id| format!("{id}\n")).collect();
        let output = self.attempt(&Vec::from_iter(diff.split(' ')), input.as_bytes())?;
        let mut changes = parse(&String::from_utf8_lossy(&output.stdout));
        if output.code != Some(0) {
            // Its list of files may be cut short.
            changes.pop();
        }
        Ok(changes)
    }
}

/// Each commit is an empty field, a field with its id and subject, and a field for each file.
fn parse(output: &str) -> Vec<CommitSummary> {
    let mut changes = Vec::new();
    for record in output.trim_matches('\0').split("\0\0") {
        // A line end stands before the first file.
        let (head, files) = record.split_once("\0\n").unwrap_or((record, ""));
        if let Some((commit, subject)) = head.split_once('\n') {
            changes.push(CommitSummary {
                commit: commit.to_owned(),
                subject: subject.to_owned(),
                files: files.split_terminator('\0').map(str::to_owned).collect(),
            });
        }
    }
    changes
}
