//! Which new files are deleted ones under another name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Baseline, Digest, ObjectId, Tree};

/// The old path of each new one.
pub type Moves = BTreeMap<ObjectId, ObjectId>;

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
    let (mut moves, mut taken) = (Moves::new(), BTreeSet::new());
    for (_, new, old) in candidates {
        if !moves.contains_key(new) && taken.insert(old) {
            moves.insert(new.clone(), old.clone());
        }
    }
    moves
}

/// How many names two paths end with alike.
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
    use super::{ObjectId, grouped};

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
