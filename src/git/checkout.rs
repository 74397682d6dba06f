//! Checks files out into a temporary folder, which gives them the bytes that they have in a clone.
//!
//! Those can differ from both the blob and the work tree's file, because Git converts a file on its way in and out.

use std::collections::BTreeMap;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use super::Git;
use crate::base::{Result, files};
use crate::index::ObjectId;

/// The attributes by which Git converts a file.
const ATTRIBUTES: [&str; 5] = ["filter", "ident", "working-tree-encoding", "eol", "text"];

/// The values of a file's [`ATTRIBUTES`], as `git check-attr` prints them.
#[derive(Debug, PartialEq, Eq)]
pub struct Attributes([String; 5]);

impl Attributes {
    /// True if a clone may have other content than the work tree, line ends aside.
    pub fn may_change_content(&self) -> bool {
        let [filter, ident, encoding, ..] = &self.0;
        let is_set = |value: &str| value != "unspecified" && value != "unset";
        // Git LFS stores a file under its digest, so it gives back the same bytes.
        (is_set(filter) && filter != "lfs") || is_set(ident) || is_set(encoding)
    }

    pub fn is_lfs(&self) -> bool {
        let [filter, ..] = &self.0;
        filter == "lfs"
    }

    pub fn has_crlf(&self) -> bool {
        let [.., eol, _text] = &self.0;
        eol == "crlf"
    }
}

impl Git {
    /// The attributes that the work tree gives to each of `paths`.
    pub fn attributes(&self, paths: &[&ObjectId]) -> Result<BTreeMap<ObjectId, Attributes>> {
        self.check_attr(&[], paths)
    }

    fn check_attr(
        &self,
        flags: &[&str],
        paths: &[&ObjectId],
    ) -> Result<BTreeMap<ObjectId, Attributes>> {
        let mut found = BTreeMap::new();
        if paths.is_empty() {
            return Ok(found);
        }
        let arguments = [&["check-attr", "-z", "--stdin"], flags, &ATTRIBUTES].concat();
        let output = self.output_for(&arguments, &nul_terminated(paths))?;
        let output = String::from_utf8_lossy(&output);
        // Git answers in the order of the questions, with a path, a name and a value for each attribute.
        let mut values = output.split('\0').skip(2).step_by(3);
        for &path in paths {
            let values = ATTRIBUTES.map(|_| values.next().unwrap_or_default().to_owned());
            found.insert(path.clone(), Attributes(values));
        }
        Ok(found)
    }
}

/// A private folder with its own staging area. It is deleted when this is dropped.
pub struct TemporaryCheckout {
    /// Git with that staging area.
    git: Git,
    /// Stands for the top of Git's work tree.
    top: Utf8PathBuf,
    /// Where the repository's root is below `top`.
    root: Utf8PathBuf,
    _folder: TempDir,
}

impl TemporaryCheckout {
    /// Stages the files of `commit`, or without one those that `git` has staged. No file is written yet.
    pub fn new(git: &Git, commit: Option<&str>) -> Result<Self> {
        let folder = files::private_temporary_folder()?;
        let path = files::real_path(folder.path()).context("cannot resolve a temporary folder")?;
        // The folders above the root are listed too, because their attributes apply.
        let entries = match commit {
            Some(commit) => git.output(&["ls-tree", "-z", "-r", "--full-tree", commit])?,
            None => git.output(&["ls-files", "-z", "--stage", "--full-name", "--", ":/"])?,
        };
        let prefix = git.answer("rev-parse --show-prefix", &[])?.concat();
        let git = git.with_staging_area(&path.join("index"));
        // Writing a staging area runs the hook `post-index-change`, and can write a shared part in Git's own folder.
        let no_hooks = format!("core.hooksPath={path}");
        let settings = ["-c", &no_hooks, "-c", "core.splitIndex=false"];
        let update = [&settings[..], &["update-index", "-z", "--index-info"]].concat();
        git.output_for(&update, &String::from_utf8_lossy(&entries))?;
        let top = path.join("files");
        Ok(Self {
            git,
            root: top.join(prefix),
            top,
            _folder: folder,
        })
    }

    /// The attributes that a clone gives to each of `paths`.
    pub fn attributes(&self, paths: &[&ObjectId]) -> Result<BTreeMap<ObjectId, Attributes>> {
        self.git.check_attr(&["--cached"], paths)
    }

    /// Writes the files `paths`.
    pub fn write(&self, paths: &[&ObjectId]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        files::create_dir(&self.root)?;
        let input = nul_terminated(paths);
        let checkout = [
            "-c",
            "core.longpaths=true",
            "checkout-index",
            "-f",
            "-z",
            "--stdin",
        ];
        // Git reads attributes from the work tree in which it runs, and starts filters there. A filter may be a script
        // of the repository, so the real work tree is used wherever it has the same attributes.
        if self.git.attributes(paths)? == self.attributes(paths)? {
            let prefix = format!("--prefix={}/", files::portable(&self.top));
            self.git
                .output_for(&[&checkout[..], &[&prefix]].concat(), &input)?;
        } else {
            let git = self.git.with_work_tree(&self.top, &self.root);
            git.output_for(&checkout, &input)?;
        }
        Ok(())
    }

    /// The folder that stands for the repository's root.
    pub fn root(&self) -> &Utf8Path {
        &self.root
    }
}

fn nul_terminated(paths: &[&ObjectId]) -> String {
    paths.iter().map(|path| format!("{path}\0")).collect()
}
