//! Reads entries out of a Volume's text, or an overview's body, each with its file's path.
//!
//! A Volume is sections headed `===[label]ROOT/folder/===`, each with lines `name[tag]: F:…`. ROOT is
//! where the index was first built (0.1) or `/<repository>` (0.2), so it has to be worked out.

use std::collections::BTreeMap;

use camino::Utf8Path;

use crate::base::error::Result;
use crate::base::files;
use crate::store::repo;
use crate::store::repo::Repo;

pub const DATABASE_SCHEME: &str = "database://";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// The repository path, or `database://source/namespace/table`.
    pub path: String,
    pub line: &'a str,
    /// Counted from 0.
    pub line_index: usize,
}

/// The parts of `name[tag]: rest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts<'a> {
    pub name: &'a str,
    pub tag: &'a str,
    pub rest: &'a str,
}

/// Splits at the first `]:` that closes a tag, so a name may hold brackets, as `[id].tsx` does.
pub fn split(line: &str) -> Option<Parts<'_>> {
    let close = line.find("]: F:").or_else(|| line.find("]:"))?;
    let (name, tag) = line[..close].rsplit_once('[')?;
    (!name.trim().is_empty()).then(|| Parts {
        name: name.trim(),
        tag,
        rest: &line[close + 2..],
    })
}

/// The entries of `text` in order. `root` is the repository's present path.
pub fn entries<'a>(text: &'a str, root: &Utf8Path) -> Vec<Entry<'a>> {
    let folders: Vec<_> = text
        .lines()
        .filter_map(section)
        .flatten()
        .filter(|path| !path.starts_with(DATABASE_SCHEME))
        .collect();
    let roots = roots(&folders, &root.as_str().replace('\\', "/"));
    let mut folder = None;
    let mut entries = Vec::new();
    for (line_index, line) in text.lines().enumerate() {
        if let Some(path) = section(line) {
            folder = path.map(|path| {
                roots
                    .iter()
                    .find_map(|root| below(path, root))
                    .unwrap_or(path)
            });
        } else if line.starts_with("<<<AOCI_") || line.starts_with("#AOCI-") {
            folder = None;
        } else if let (Some(folder), Some(parts)) =
            (folder, split(line).filter(|parts| is_entry(line, parts)))
        {
            let path = if folder.is_empty() {
                parts.name.to_owned()
            } else {
                format!("{folder}/{}", parts.name)
            };
            entries.push(Entry {
                path,
                line,
                line_index,
            });
        }
    }
    entries
}

/// The text of one of the index's files, or nothing if it is absent.
pub fn read(repo: &Repo, name: &str) -> Result<String> {
    let bytes = files::read_if_present(&repo.path(name))?.unwrap_or_default();
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The lines of the Code and Database Volumes on the disk, by path.
pub fn load(repo: &Repo) -> Result<BTreeMap<String, String>> {
    let mut lines = BTreeMap::new();
    for name in [repo::CODE_VOLUME, repo::DATABASE_VOLUME] {
        lines.extend(
            entries(&read(repo, name)?, &repo.root)
                .into_iter()
                .map(|entry| (entry.path, entry.line.to_owned())),
        );
    }
    Ok(lines)
}

/// The number, from 1, of the first line that a merge left. aoci delivers such a Volume without a word.
pub fn conflict_marker(text: &str) -> Option<usize> {
    text.lines()
        .position(|line| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> "))
        .map(|index| index + 1)
}

/// A `#` starts a comment, except before a whole entry, which 0.2 allows for a name like `#x.go`.
fn is_entry(line: &str, parts: &Parts) -> bool {
    let comment = line.starts_with('#')
        && (parts.name.contains([' ', ':']) || !parts.rest.starts_with(" F:"));
    !comment && !line.starts_with(char::is_whitespace)
}

/// For a heading, its path if it has one. A merge's `=======` is no heading.
fn section(line: &str) -> Option<Option<&str>> {
    let inner = line
        .trim_end()
        .strip_prefix("===")?
        .strip_suffix("===")
        .filter(|inner| *inner != "=")?;
    let start = inner.find(DATABASE_SCHEME).or_else(|| {
        let slash = inner.find('/')?;
        let has_drive = matches!(&inner.as_bytes()[..slash], [.., letter, b':'] if letter.is_ascii_alphabetic());
        Some(if has_drive { slash - 2 } else { slash })
    });
    Some(start.map(|start| inner[start..].trim_end_matches('/')))
}

/// What a heading may start with, most certain first.
///
/// Under a root that holds a space, `=` or `(`, aoci writes the first heading whole and hangs the
/// others from the root cut at that character.
fn roots(folders: &[&str], here: &str) -> Vec<String> {
    fn cut(path: &str) -> &str {
        path.split([' ', '=', '(', '（'])
            .next()
            .unwrap_or(path)
            .trim_end_matches('/')
    }
    let Some(first) = folders.first() else {
        return Vec::new();
    };
    let mut common = cut(first);
    while !common.is_empty()
        && !folders
            .iter()
            .all(|folder| below(cut(folder), common).is_some())
    {
        common = common.rsplit_once('/').map_or("", |(parent, _)| parent);
    }
    let whole_first = (cut(first) == common).then_some(*first);
    let mut roots: Vec<_> = whole_first
        .into_iter()
        .chain([common, here])
        .map(str::to_owned)
        .collect();
    // aoci prefers the present root, but a first heading above it proves that the clone was made inside the original.
    if below(first, here).is_some() {
        roots.insert(0, here.to_owned());
    }
    roots
}

fn below<'a>(path: &'a str, root: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(root).filter(|_| !root.is_empty())?;
    if rest.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix('/')
    }
}

#[cfg(test)]
mod tests {
    fn paths(text: &str) -> Vec<String> {
        super::entries(text, "/clone".into())
            .into_iter()
            .map(|entry| entry.path)
            .collect()
    }

    #[test]
    fn paths_are_found_under_any_root() {
        let volume = |root: &str, cut: &str| {
            format!(
                "#AOCI-CODE-VOLUME: 1\n==={root}/===\na[CG5T]: F:x\n\n===Web {cut}/app/(home)/===\n[id].tsx[CG5T]: F:y\n"
            )
        };
        for (root, cut) in [
            ("/<repository>", "/<repository>"),
            ("C:/Users/Li Lei/r", "C:/Users/Li"),
            ("/clone", "/clone"),
        ] {
            assert_eq!(paths(&volume(root, cut)), ["a", "app/(home)/[id].tsx"]);
        }
    }

    #[test]
    fn the_root_need_not_have_a_section() {
        assert_eq!(paths("===/clone/src/a/===\nx[CG5T]: F:x\n"), ["src/a/x"]);
    }

    #[test]
    fn tables_comments_and_conflicts_are_told_apart() {
        let text = "#Code Entry example: file.go[EG7T]: F:z\n===/r/===\n# see a[b]: c\n#x.go[CG5T]: F:x\n=======\nb[CG5T]: F:x\n\
                    ===database://main/public/===\nusers[EB7T]: F:u\n";
        assert_eq!(paths(text), ["#x.go", "b", "database://main/public/users"]);
    }
}
