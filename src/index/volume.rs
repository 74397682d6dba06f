//! Reads entries out of a Volume's text, or an overview's body, each with its file's path.
//!
//! A Volume is sections headed `===[label]ROOT/folder/===`, each with lines `name[tag]: F:…`. ROOT is
//! where the index was first built (0.1) or `/<repository>` (0.2), so it has to be worked out.

use std::collections::BTreeMap;

use camino::Utf8Path;

use super::entry::{Entry, Parts};
use super::object::{DATABASE_SCHEME, ObjectId};
use super::tree::Tree;
use crate::base::{Error, Next, Result, Status};

/// Entries by their object.
#[derive(Debug, Default)]
pub struct Volume(BTreeMap<ObjectId, Entry>);

impl Volume {
    /// The entries of the files `names`. An absent file has none.
    pub fn read(tree: &dyn Tree, names: &[&str]) -> Result<Self> {
        let mut all = BTreeMap::new();
        for name in names {
            all.extend(entries(&tree.text(name)?, tree.root()).map(|(_, id, entry)| (id, entry)));
        }
        Ok(Self(all))
    }

    /// At least the entries of `wanted` in the file `name`, in a fraction of the time. It fails for conflict markers.
    pub fn read_some(tree: &dyn Tree, name: &str, wanted: &[ObjectId]) -> Result<Self> {
        let mut kept = String::new();
        for line in tree.text(name)?.lines() {
            let is_frame = line.starts_with(['=', '#', '<']);
            if is_frame || wanted.iter().any(|id| line.starts_with(id.name())) {
                kept += line;
            }
            kept.push('\n');
        }
        refuse_conflict(name, &kept)?;
        let found = entries(&kept, tree.root()).map(|(_, id, entry)| (id, entry));
        Ok(Self(found.collect()))
    }

    pub fn get(&self, id: &ObjectId) -> Option<&Entry> {
        self.0.get(id)
    }

    /// The other objects whose line is the same as that of `id`.
    pub fn twins(&self, id: &ObjectId) -> Vec<&ObjectId> {
        self.ids()
            .filter(|other| *other != id && self.get(other) == self.get(id))
            .collect()
    }

    /// For each file or folder that an R names, the objects whose R does.
    pub fn namers(&self) -> BTreeMap<ObjectId, Vec<&ObjectId>> {
        let mut namers = BTreeMap::<_, Vec<_>>::new();
        for (id, entry) in self.iter() {
            for named in entry.named() {
                namers.entry(named).or_default().push(id);
            }
        }
        namers
    }

    /// The entries at or below `place`.
    pub fn within(&self, place: &ObjectId) -> impl Iterator<Item = (&ObjectId, &Entry)> {
        self.iter().filter(move |(id, _)| id.is_within(place))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ObjectId, &Entry)> {
        self.0.iter()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = &ObjectId> {
        self.0.keys()
    }
}

/// The entries of `text` in order, each after its line's index. `root` is the repository's present path.
pub fn entries(text: &str, root: &Utf8Path) -> impl Iterator<Item = (usize, ObjectId, Entry)> {
    let mut folders: Vec<_> = text.lines().filter_map(section).flatten().collect();
    folders.retain(|path| !path.starts_with(DATABASE_SCHEME));
    let roots = roots(&folders, &root.as_str().replace('\\', "/"));
    let mut folder = None;
    text.lines().enumerate().filter_map(move |(index, line)| {
        if let Some(path) = section(line) {
            let inside = |path| roots.iter().find_map(|root| below(path, root));
            folder = path.map(|path| inside(path).unwrap_or(path));
            return None;
        }
        if line.starts_with("<<<AOCI_") || line.starts_with("#AOCI-") {
            folder = None;
        }
        let name = Parts::of(line).filter(|parts| is_entry(line, parts))?.name;
        let id = match folder? {
            "" => ObjectId::new(name),
            folder => ObjectId::new(format!("{folder}/{name}")),
        };
        Some((index, id, Entry::parse(line)?))
    })
}

/// The number, from 1, of the first line that a merge left. aoci delivers such a Volume without a word.
pub fn conflict_marker(text: &str) -> Option<usize> {
    text.lines()
        .position(|line| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> "))
        .map(|index| index + 1)
}

/// Fails if `text`, which is that of the file `name`, has a [`conflict_marker`].
pub fn refuse_conflict(name: &str, text: &str) -> Result<()> {
    let Some(line) = conflict_marker(text) else {
        return Ok(());
    };
    let message = format!("{name} has conflict markers, from line {line}");
    Err(Error::no(Status::MergeConflict, message)
        .detail("Take the Volumes and .aoci/baseline.json from one commit that has none.")
        .next(Next::git(["log", "--oneline", "--", name])))
}

/// The error for a Volume that is a link or a folder.
pub fn not_a_file(path: &Utf8Path) -> Error {
    let message = format!("{path} is not a regular file, so it was not read");
    Error::no(Status::VolumeRefused, message)
        .detail("A Volume is never a link or a folder. Put the file itself there.")
}

/// A `#` starts a comment, except before a whole entry, which 0.2 allows for a name like `#my draft#`.
fn is_entry(line: &str, parts: &Parts) -> bool {
    let comment = line.starts_with('#')
        && (line.starts_with("# ") || parts.name.contains(':') || !parts.rest.starts_with(" F:"));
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
            .map(|(_, id, _)| id.to_string())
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
