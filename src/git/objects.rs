//! Reads many Git objects in one call. An object's name is an id, a revision, or a result of [`Git::file`].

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

    /// The id and size of each object, or `None` for one that does not exist.
    pub fn describe(&self, names: &[String]) -> Result<Vec<Option<Object>>> {
        let output = self.batch("--batch-check", names)?;
        let mut lines = output.split(|byte| *byte == b'\n');
        Ok(names.iter().map(|_| parse_header(lines.next()?)).collect())
    }

    /// The bytes of each object, or `None` for one that does not exist.
    pub fn read_all(&self, names: &[String]) -> Result<Vec<Option<Vec<u8>>>> {
        let output = self.batch("--batch", names)?;
        let mut rest = &output[..];
        Ok(names.iter().map(|_| take_object(&mut rest)).collect())
    }

    /// Like [`Self::read_all`], with `None` for each that has more than `max_bytes`.
    pub fn read_small(&self, names: &[String], max_bytes: usize) -> Result<Vec<Option<Vec<u8>>>> {
        let mut objects = self.describe(names)?;
        for object in &mut objects {
            object.take_if(|object| object.size > max_bytes);
        }
        let ids: Vec<String> = objects
            .iter()
            .flatten()
            .map(|object| object.id.clone())
            .collect();
        let mut contents = self.read_all(&ids)?.into_iter();
        let mut results = Vec::new();
        for object in objects {
            results.push(match object {
                Some(_) => contents.next().flatten(),
                None => None,
            });
        }
        Ok(results)
    }

    fn batch(&self, mode: &str, names: &[String]) -> Result<Vec<u8>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        // A line end would split a name in two. aoci indexes no such path, so it may as well be reported missing.
        let input: String = names
            .iter()
            .map(|name| name.replace(['\n', '\r'], "?") + "\n")
            .collect();
        self.output_for(&["cat-file", mode], &input)
    }
}

/// Takes one answer of `cat-file --batch` off the front of `rest`: a header line, then the bytes and a line end.
fn take_object(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let end = rest.iter().position(|byte| *byte == b'\n')?;
    let object = parse_header(&rest[..end]);
    *rest = &rest[end + 1..];
    let (bytes, after) = rest.split_at_checked(object?.size)?;
    *rest = after.get(1..)?;
    Some(bytes.to_vec())
}

/// Parses `ID TYPE SIZE`. `None` for `NAME missing`.
fn parse_header(line: &[u8]) -> Option<Object> {
    let mut words = str::from_utf8(line).ok()?.split(' ');
    let size = words.next_back()?.parse().ok()?;
    Some(Object {
        id: words.next()?.to_owned(),
        size,
    })
}
