//! The driver knows or asks. It never guesses what a change, a line or a file means.

use super::*;
use crate::support::{Server, World};

#[test]
fn a_change_of_whitespace_within_or_between_lines_gets_its_diff() {
    let changes = [
        ("split.js", "split(/, /)\n", "split(/,/)\n"),
        ("return.js", "return [1]\n", "return\n[1]\n"),
        ("macro.c", "#define SQ(x) x\n", "#define SQ (x) x\n"),
        ("Makefile", "OUT = build\n", "OUT = build \n"),
        ("text.rs", "\"a\n  b\"\n", "\"a\nb\"\n"),
        ("folded.yml", "a: >\n  b\n  c\n", "a: >\n  b\n\n  c\n"),
        ("kept.yml", "a: |+\n  b\n", "a: |+\n  b\n\n"),
        ("table.tsv", "a\t\tb\n", "a\tb\t\n"),
        ("clean.sh", "rm -rf /tmp/x/out\n", "rm -rf /tmp/x /out\n"),
    ];
    let head = "# A line that makes the file longer than its diff\n".repeat(3);
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    for (path, old, _) in changes {
        w.write(path, head.clone() + old);
    }
    assert_aligned(w, &follow(w, w.maintain()));
    for (path, _, new) in changes {
        w.write(path, head.clone() + new);
    }

    let order = w.run(["preset", "maintain", "--json"]).json();
    let items = order["items"].as_array().unwrap();
    assert_eq!(items.len(), changes.len());
    for item in items {
        assert_eq!(item["whitespace_only"], false, "{item}");
        assert!(!item["diff"].as_array().unwrap().is_empty(), "{item}");
    }
}

#[test]
fn only_reviewed_all_reviews_every_observed_file() {
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    w.write("tests/a_test.go", "// a\n");
    w.write("tests/b_test.go", "// b\n");
    let order = w.maintain();
    for heading in ["Reviewed:", "reviewed", "- `reviewed`"] {
        let refused = pipe(w, &order, format!("{heading}\nreviewed tests/a_test.go\n"));
        refused.exits(1).says("reviewed PATH, or reviewed all");
        refused.says("observed: tests/b_test.go");
    }
    pipe(w, &order, "Reviewed all but the second\n").exits(1);
    assert!(!w.is_aligned());
    assert_aligned(w, pipe(w, &order, "reviewed all\n").says("2 reviewed"));
}
