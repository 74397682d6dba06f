//! Questions about files and commits. Paths go in and come out as they are, relative to the repository.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::error::Result;
use crate::git::{Git, fields};

const DIFF: [&str; 6] = [
    "diff",
    "-z",
    "--no-ext-diff",
    "--no-textconv",
    "--relative",
    "--ignore-submodules",
];

impl Git {
    fn paths(&self, args: &[&str]) -> Result<BTreeSet<String>> {
        Ok(fields(&self.output(args)?).collect())
    }

    /// The first line of a command's output, or nothing when Git has no answer.
    fn answer(&self, args: &[&str]) -> Result<Option<String>> {
        let output = self.attempt(args, &[])?;
        let line = String::from_utf8_lossy(&output.stdout)
            .lines()
            .next()
            .map(str::to_owned);
        Ok(line.filter(|_| output.code == Some(0)))
    }

    pub fn tracked(&self) -> Result<BTreeSet<String>> {
        self.paths(&["ls-files", "-z"])
    }

    /// Files that are neither tracked nor ignored, new folders file by file.
    pub fn untracked(&self) -> Result<BTreeSet<String>> {
        self.paths(&["ls-files", "-z", "--others", "--exclude-standard"])
    }

    /// Tracked and untracked files together.
    pub fn visible(&self) -> Result<BTreeSet<String>> {
        self.paths(&[
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ])
    }

    /// Those of `paths` that Git ignores, whether or not they exist.
    pub fn ignored(&self, paths: &[&str]) -> Result<BTreeSet<String>> {
        // The `./` keeps a leading colon from being read as pathspec magic.
        let input: String = paths.iter().map(|path| format!("./{path}\0")).collect();
        let output = self.attempt(&["check-ignore", "-z", "--stdin"], input.as_bytes())?;
        Ok(fields(&output.stdout)
            .filter_map(|path| Some(path.strip_prefix("./")?.to_owned()))
            .collect())
    }

    /// Those of `paths` that some commit up to HEAD holds.
    pub fn ever_committed(&self, paths: &[&str]) -> Result<BTreeSet<String>> {
        let named = paths
            .iter()
            .filter(|path| !path.contains('\n'))
            .map(|path| format!(":(literal){path}\n"));
        let input = format!("HEAD\n--\n{}", named.collect::<String>());
        let log = [
            "log",
            "-z",
            "--format=",
            "--name-only",
            "--no-renames",
            "--relative",
            "--full-history",
            "--stdin",
        ];
        Ok(fields(&self.attempt(&log, input.as_bytes())?.stdout).collect())
    }

    /// The files that differ between two commits, or between one and the work tree. A rename counts as both names.
    pub fn changed(&self, commits: &[&str]) -> Result<BTreeSet<String>> {
        self.paths(
            &[
                &DIFF[..],
                &["--name-only", "--no-renames"],
                commits,
                &["--"],
            ]
            .concat(),
        )
    }

    /// The old name of each tracked file that was renamed since `commit`.
    pub fn renamed(&self, commit: &str) -> Result<BTreeMap<String, String>> {
        let output = self.output(
            &[
                &DIFF[..],
                &["--name-status", "-M", "--diff-filter=R", commit, "--"],
            ]
            .concat(),
        )?;
        let fields: Vec<_> = fields(&output).collect();
        Ok(fields
            .as_chunks()
            .0
            .iter()
            .map(|[_score, old, new]| (new.clone(), old.clone()))
            .collect())
    }

    /// The lines added to and removed from each of `paths` since `commit`. Binary files are left out.
    pub fn lines_changed(
        &self,
        commit: &str,
        paths: &[&str],
    ) -> Result<BTreeMap<String, [usize; 2]>> {
        let mut sizes = BTreeMap::new();
        // Windows limits a command line to 32,767 characters.
        for paths in paths.chunks(50) {
            let options = ["--numstat", "--no-renames", commit, "--"];
            let output =
                self.output(&[&["--literal-pathspecs"], &DIFF[..], &options, paths].concat())?;
            sizes.extend(fields(&output).filter_map(|field| {
                let [added, removed, path] = field.splitn(3, '\t').collect::<Vec<_>>()[..] else {
                    return None;
                };
                Some((
                    path.to_owned(),
                    [added.parse().ok()?, removed.parse().ok()?],
                ))
            }));
        }
        Ok(sizes)
    }

    /// The newest `limit` commits up to HEAD that changed any of `paths`.
    pub fn commits_touching(&self, paths: &[&str], limit: usize) -> Result<Vec<String>> {
        let output = self.attempt(
            &[&["rev-list", "-n", &limit.to_string(), "HEAD", "--"], paths].concat(),
            &[],
        )?;
        Ok(String::from_utf8_lossy(&output.stdout)
            .lines()
            .map(str::to_owned)
            .collect())
    }

    /// A file's bytes in a commit.
    pub fn file_at(&self, commit: &str, path: &str) -> Result<Option<Vec<u8>>> {
        let output = self.attempt(&["cat-file", "blob", &format!("{commit}:./{path}")], &[])?;
        Ok((output.code == Some(0)).then_some(output.stdout))
    }

    /// A file's text in a commit, or nothing if it is absent.
    pub fn text_at(&self, commit: &str, path: &str) -> Result<String> {
        Ok(encoding_rs::UTF_8
            .decode(&self.file_at(commit, path)?.unwrap_or_default())
            .0
            .into_owned())
    }

    /// Where HEAD's history and `commit`'s meet. A shallow clone may not know.
    pub fn fork_point(&self, commit: &str) -> Result<Option<String>> {
        self.answer(&["merge-base", commit, "HEAD"])
    }

    /// How many commits HEAD is ahead of `commit`, if `commit` is in its history.
    pub fn commits_since(&self, commit: &str) -> Result<Option<usize>> {
        let range = format!("{commit}...HEAD");
        let counts = self.answer(&[
            "rev-list",
            "--count",
            "--left-right",
            "--end-of-options",
            &range,
            "--",
        ])?;
        Ok(counts.and_then(|counts| counts.strip_prefix("0\t")?.parse().ok()))
    }

    pub fn is_shallow(&self) -> Result<bool> {
        Ok(self
            .answer(&["rev-parse", "--is-shallow-repository"])?
            .as_deref()
            == Some("true"))
    }
}
