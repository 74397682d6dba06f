//! Results that are too long for one call, and tmp.

use std::time::{Duration, SystemTime};

use crate::support::{self, Server, World};

const OLD: &str = "other/other-old-1700000000000.txt";
const RECENT: &str = "other/other-recent-1700000000000.txt";

#[test]
fn a_long_result_is_saved_whole_and_paged() {
    let w = World::new(Server::Rc21);
    w.aligned_index(60);
    let whole = w
        .run(["entries", "src", "--max-bytes", "0"])
        .stdout
        .split_once('\n')
        .unwrap()
        .1
        .to_owned();
    let pages = w.read_all(w.run(["entries", "src", "--max-bytes", "4000"]));
    assert!(
        pages.len() > 2
            && pages
                .iter()
                .all(|page| page.exit == 0 && page.stdout.len() <= 4000)
    );
    let field = |name: &str| {
        pages[0]
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
    };
    assert_eq!(w.read(field("body_file=")), whole);
    assert_eq!(
        (field("body_sha256="), field("body_bytes=")),
        (&*support::sha256(&whole), &*whole.len().to_string())
    );
    assert_eq!(field("end_marker="), "unknown");
    let entries = pages
        .iter()
        .flat_map(|page| page.stdout.lines())
        .filter(|line| line.starts_with("src/"));
    assert!(entries.eq(whole.lines()));
}

#[test]
fn old_results_are_swept_at_most_every_few_minutes_and_clean_takes_the_rest() {
    let w = World::new(Server::Rc21);
    w.aligned_index(60);
    let tmp = w.dsh_home.join("state/aoci/tmp");
    let plant = |name: &str, days: u64| {
        w.write(tmp.join(name), "x");
        let file = std::fs::File::options()
            .write(true)
            .open(tmp.join(name))
            .unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400))
            .unwrap();
    };
    plant(OLD, 8);
    plant(RECENT, 6);
    let save = || {
        w.run(["entries", "src", "--max-bytes", "4000"])
            .exits(0)
            .clone()
    };
    save();
    assert!(!tmp.join(OLD).exists() && tmp.join(RECENT).exists());
    plant(OLD, 8);
    save();
    assert!(tmp.join(OLD).exists());
    w.write(".aoci/driver/unused.txt", "a line");
    w.run(["clean"]).exits(0).says("removed 4 files");
    w.run(["clean", "--all"]).exits(0).says("removed 2 files");
    assert_eq!(w.unused(), "a line");
}

#[test]
fn the_oldest_results_go_when_tmp_passes_200_mib() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let [older, newer] = [("older", 7200), ("newer", 3600)].map(|(name, age)| {
        let path = w.dsh_home.join(format!(
            "state/aoci/tmp/other/other-{name}-1700000000000.txt"
        ));
        w.write(&path, "");
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_len(150 << 20)
            .and_then(|()| file.set_modified(SystemTime::now() - Duration::from_secs(age)))
            .unwrap();
        path
    });
    w.run(["preset", "overview"]).exits(0);
    assert!(!older.exists() && newer.exists());
}
