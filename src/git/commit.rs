//! A commit as a tree that an index can be read from.

use camino::Utf8Path;

use super::command::Git;
use crate::base::Result;
use crate::index::Tree;

struct Commit<'a> {
    git: &'a Git,
    revision: &'a str,
}

impl Git {
    pub fn tree<'a>(&'a self, revision: &'a str) -> impl Tree {
        Commit {
            git: self,
            revision,
        }
    }
}

impl Tree for Commit<'_> {
    fn root(&self) -> &Utf8Path {
        &self.git.root
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let blob = format!("{}:./{path}", self.revision);
        let output = self.git.attempt(&["cat-file", "blob", &blob], &[])?;
        Ok((output.code == Some(0)).then_some(output.stdout))
    }
}
