//! A perfect author: answers a work order from nothing but the text that was printed.

use super::{Run, World, reply_line};

#[track_caller]
pub fn assert_aligned(w: &World, run: &Run) {
    assert!(
        run.exit == 0 && run.first_line().starts_with("aligned: ") && w.is_aligned(),
        "{run}"
    );
}

#[track_caller]
pub fn assert_entry(w: &World, path: &str, text: &str) {
    let entry = w.entry(path).unwrap_or_default();
    assert!(entry.contains(text), "{path} has {entry:?}, not {text:?}");
}

/// The reply to `order`: a line for each new file or table, and a verdict for everything else.
pub fn reply_to(order: &Run) -> String {
    items(order)
        .into_iter()
        .map(|(_, line)| line + "\n")
        .collect()
}

/// The paths that `order` lists.
pub fn listed(order: &Run) -> Vec<String> {
    items(order).into_iter().map(|(path, _)| path).collect()
}

fn items(order: &Run) -> Vec<(String, String)> {
    let (mut heading, mut items) = ("", Vec::new());
    for line in order.stdout.lines().skip(1) {
        if let Some((old, new)) = line
            .strip_prefix("moved: ")
            .and_then(|paths| paths.rsplit_once(" (")?.0.split_once(" -> "))
        {
            items.push((new.to_owned(), format!("move {old} {new}")));
        } else if let Some(paths) = line.strip_prefix("whitespace only: ") {
            items.extend(
                paths
                    .split(' ')
                    .map(|path| (path.to_owned(), format!("keep {path}"))),
            );
        }
        let plain = |path: &str| path.split(" (").next().unwrap().to_owned();
        let file = line
            .split_once(' ')
            .filter(|(count, _)| count.parse::<usize>().is_ok())
            .map(|(_, path)| plain(path));
        let (path, verb) = match (line.split_once(": "), file) {
            _ if [
                "new (lines, path):",
                "changed:",
                "review (lines, path):",
                "tables:",
            ]
            .contains(&line) =>
            {
                heading = line;
                continue;
            }
            (Some(("orphan", path)), _) => (path.to_owned(), "remove"),
            (Some(("observed", path)), _) => (plain(path), "reviewed"),
            _ if heading == "tables:" && line.starts_with("database://") => {
                items.push((
                    line.to_owned(),
                    format!("{line}[EB5T]: F:Holds the rows of a sample table | R:- | A:- | S:-"),
                ));
                continue;
            }
            (_, Some(path)) if heading.starts_with("new") => (path, ""),
            (_, Some(path)) if !heading.is_empty() => (path, "keep"),
            _ => continue,
        };
        let line = if verb.is_empty() {
            reply_line(&path)
        } else {
            format!("{verb} {path}")
        };
        items.push((path, line));
    }
    items
}

impl World {
    pub fn maintain(&self) -> Run {
        self.run(["preset", "maintain"])
    }

    /// Answers `order` with `reply`, by its `next:` line.
    #[track_caller]
    pub fn answer(&self, order: &Run, reply: impl AsRef<[u8]>) -> Run {
        self.next(order).file(reply).run()
    }

    /// Answers each order and follows each `next:` until there is none, or a call fails.
    pub fn author_all(&self, first: Run) -> Vec<Run> {
        let mut runs = vec![first];
        while let Some(last) = runs.last().filter(|last| last.exit == 0)
            && let Some(next) = last.next()
        {
            assert!(runs.len() < 500, "the orders never end:\n{last}");
            runs.push(if next.contains(" FILE") {
                self.answer(last, reply_to(last))
            } else {
                self.next(last).run()
            });
        }
        runs
    }

    /// Like [`World::author_all`], and requires the end to be an aligned index. Returns the last call.
    #[track_caller]
    pub fn finish(&self, first: Run) -> Run {
        let last = self.author_all(first).pop().unwrap();
        assert_aligned(self, &last);
        last
    }

    /// Spares the minute for which aoci respects the lock of a dead owner.
    pub fn age_aocis_lock(&self) {
        if let Ok(lock) = std::fs::File::options()
            .write(true)
            .open(self.path(".aoci/lock"))
        {
            lock.set_modified(std::time::SystemTime::UNIX_EPOCH)
                .unwrap();
        }
    }

    pub fn unused(&self) -> String {
        self.read(".aoci/driver/unused.txt")
    }
}
