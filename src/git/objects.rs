//! Many objects in one call. A name is an id, a revision, or what [`Git::file`] makes.

use super::Git;
use crate::base::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub id: String,
    pub size: usize,
}

impl Git {
    /// The name of a file in a commit. The revisions `:1` to `:3` are the sides of a conflict.
    pub fn file(revision: &str, path: &str) -> String {
        format!("{revision}:./{path}")
    }

    /// `None` for each that does not exist.
    pub fn describe(&self, names: &[String]) -> Result<Vec<Option<Object>>> {
        let output = self.batch("--batch-check", names)?;
        let mut lines = output.split(|byte| *byte == b'\n');
        Ok(names.iter().map(|_| header(lines.next()?)).collect())
    }

    pub fn read_all(&self, names: &[String]) -> Result<Vec<Option<Vec<u8>>>> {
        let output = self.batch("--batch", names)?;
        let mut rest = &output[..];
        let mut next = || {
            let end = rest.iter().position(|byte| *byte == b'\n')?;
            let object = header(&rest[..end]);
            rest = &rest[end + 1..];
            let (bytes, after) = rest.split_at_checked(object?.size)?;
            rest = after.get(1..)?;
            Some(bytes.to_vec())
        };
        Ok(names.iter().map(|_| next()).collect())
    }

    /// Like [`Self::read_all`], with `None` for each that has more than `most_bytes`.
    pub fn read_small(&self, names: &[String], most_bytes: usize) -> Result<Vec<Option<Vec<u8>>>> {
        let mut small = self.describe(names)?;
        small
            .iter_mut()
            .for_each(|found| drop(found.take_if(|found| found.size > most_bytes)));
        let ids = small.iter().flatten().map(|found| found.id.clone());
        let mut read = self.read_all(&Vec::from_iter(ids))?.into_iter();
        Ok(small
            .iter()
            .map(|found| found.as_ref().and_then(|_| read.next()?))
            .collect())
    }

    fn batch(&self, mode: &str, names: &[String]) -> Result<Vec<u8>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        // aoci indexes no path with a line end, so such a name may as well be missing.
        let input: String = names
            .iter()
            .map(|name| name.replace(['\n', '\r'], "?") + "\n")
            .collect();
        self.output_for(&["cat-file", mode], &input)
    }
}

/// `ID TYPE SIZE`, as opposed to `NAME missing`.
fn header(line: &[u8]) -> Option<Object> {
    let mut words = str::from_utf8(line).ok()?.split(' ');
    let size = words.next_back()?.parse().ok()?;
    Some(Object {
        id: words.next()?.to_owned(),
        size,
    })
}
