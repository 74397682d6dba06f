//! Moved files: which new files are deleted ones under another name, and where a path has gone.

use std::collections::{BTreeMap, BTreeSet};

use super::{Baseline, Digest, ObjectId, Tree};

/// The old path of each new one.
pub type Moves = BTreeMap<ObjectId, ObjectId>;

/// Where `path` has gone, after `moves` of files and folders, each given as its old and its new path.
///
/// The moves are tried in order, and each may go on from an earlier one. The answer is the first destination that
/// `is_there` accepts. It is told the position of the move that leads there, and that position is returned too.
pub fn follow<'a>(
    path: &ObjectId,
    moves: impl IntoIterator<Item = (&'a ObjectId, &'a ObjectId)>,
    is_there: impl Fn(usize, &ObjectId) -> bool,
) -> Option<(usize, ObjectId)> {
    // Where the moves so far have taken it, if that place is gone as well.
    let mut stopover: Option<ObjectId> = None;
    for (position, (old, new)) in moves.into_iter().enumerate() {
        let onward = stopover.as_ref().and_then(|place| place.moved(old, new));
        let direct = path.moved(old, new);
        for destination in [direct, onward].into_iter().flatten() {
            if is_there(position, &destination) {
                return Some((position, destination));
            }
            stopover = Some(destination);
        }
    }
    None
}

/// Pairs files that have the bytes which the Baseline records for one that is `gone`.
pub fn unchanged(
    baseline: &Baseline,
    tree: &dyn Tree,
    gone: &[&ObjectId],
    new: &[&ObjectId],
) -> Moves {
    let mut by_digest = BTreeMap::<_, Vec<_>>::new();
    for &old in gone {
        if let Some(recorded) = baseline.files.get(old) {
            by_digest.entry(recorded.folded()).or_default().push(old);
        }
    }
    let mut candidates = Vec::new();
    for &new in new.iter().filter(|_| !by_digest.is_empty()) {
        let bytes = tree.read(new).ok().flatten().unwrap_or_default();
        // A binary file has no folded digest in the Baseline.
        let olds = by_digest
            .get(&Digest::of_folded(&bytes))
            .or(by_digest.get(&Digest::of(&bytes)));
        for &old in olds.into_iter().flatten() {
            // All empty files are alike, so only a name can pair them.
            if !bytes.is_empty() || old.name() == new.name() {
                candidates.push((shared_names(old, new), new, old));
            }
        }
    }
    // Among copies, as of an `__init__.py`, the paths that end alike belong together.
    candidates.sort_by_key(|(shared, ..)| std::cmp::Reverse(*shared));
    let mut moves = Moves::new();
    let mut taken = BTreeSet::new();
    for (_, new, old) in candidates {
        if !moves.contains_key(new) && taken.insert(old) {
            moves.insert(new.clone(), old.clone());
        }
    }
    moves
}

/// How many trailing components two paths have in common.
fn shared_names(old: &ObjectId, new: &ObjectId) -> usize {
    old.rsplit('/')
        .zip(new.rsplit('/'))
        .take_while(|(a, b)| a == b)
        .count()
}

/// What is left of two paths without their common end: the file or folder that has moved.
pub fn stems(old: &ObjectId, new: &ObjectId) -> (ObjectId, ObjectId) {
    let shared = shared_names(old, new);
    let stem = |path: &ObjectId| {
        ObjectId::new(
            path.rsplitn(shared + 1, '/')
                .nth(shared)
                .unwrap_or_default(),
        )
    };
    (stem(old), stem(new))
}

/// Files that moved together. `old` and `new` are the file's paths if it is one, and else folders.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub old: ObjectId,
    pub new: ObjectId,
    pub files: Moves,
}

pub fn grouped(moves: &Moves) -> Vec<Group> {
    let mut by_stems = BTreeMap::<_, Moves>::new();
    for (new, old) in moves {
        by_stems
            .entry(stems(old, new))
            .or_default()
            .insert(new.clone(), old.clone());
    }
    let mut groups = Vec::new();
    for ((old_stem, new_stem), files) in by_stems {
        // The deepest path that holds them all, so that no more seems to have moved than has.
        let mut old = files.values().next().unwrap_or(&old_stem).clone();
        while !files.values().all(|file| file.is_within(&old)) {
            old = ObjectId::new(old.folder());
        }
        let new = old
            .moved(&old_stem, &new_stem)
            .filter(|_| old != old_stem)
            .unwrap_or(new_stem);
        groups.push(Group { old, new, files });
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::{ObjectId, follow, grouped};

    #[test]
    fn a_path_is_followed_to_the_first_place_that_is_there() {
        let moves = [("src", "lib"), ("lib/a.rs", "lib/b.rs"), ("src", "app")];
        let moves = moves.map(|(old, new)| (ObjectId::new(old), ObjectId::new(new)));
        let followed = |present: &str| {
            let moves = moves.iter().map(|(old, new)| (old, new));
            let found = follow(&ObjectId::new("src/a.rs"), moves, |_, to| **to == *present);
            found.map(|(position, _)| position)
        };
        assert_eq!(followed("lib/a.rs"), Some(0));
        assert_eq!(followed("lib/b.rs"), Some(1));
        assert_eq!(followed("app/a.rs"), Some(2));
        assert_eq!(followed("app/b.rs"), None);
    }

    #[test]
    fn files_are_grouped_under_the_deepest_folder_that_moved() {
        let pairs = [
            ("src/x/a.rs", "lib/x/a.rs"),
            ("src/x/y/b.rs", "lib/x/y/b.rs"),
            ("c.rs", "top/c.rs"),
            ("d.rs", "top/d.rs"),
            ("e/f.rs", "e/g.rs"),
        ];
        let moves = pairs.map(|(old, new)| (ObjectId::new(new), ObjectId::new(old)));
        let groups = grouped(&moves.into());
        let named: Vec<_> = groups
            .iter()
            .map(|group| (&*group.old, &*group.new, group.files.len()))
            .collect();
        assert_eq!(
            named,
            [
                ("", "top", 2),
                ("e/f.rs", "e/g.rs", 1),
                ("src/x", "lib/x", 2)
            ]
        );
    }
}
