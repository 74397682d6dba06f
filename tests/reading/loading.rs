//! Pages, their limits, and reuse.

use super::{attest, large, load, overviews};
use crate::support::{self, Server, World};

#[test]
fn the_next_lines_reach_level_4_with_no_hash() {
    support::for_each_server(|w| {
        let files = large(w);
        let pages = load(w, "");
        assert!(
            pages.len() > 1
                && pages[0]
                    .first_line()
                    .starts_with(&format!("page 1 of {}: rules", pages.len()))
        );
        assert!(
            pages
                .iter()
                .all(|page| page.stdout.len() + page.stderr.len() <= 16_000)
        );
        let printed: String = pages.iter().map(|page| page.stdout.as_str()).collect();
        assert!(
            files
                .iter()
                .all(|file| printed.contains(&format!("\n{}\n", support::entry_for(file))))
        );
        assert!(printed.contains(&format!(
            "--- entry 41 ---\n{}\n",
            support::entry_for(&files[40])
        )));
        assert!(
            pages
                .last()
                .unwrap()
                .next()
                .unwrap()
                .ends_with("attest FILE --mastery N --confidence N")
        );
        assert_eq!(
            attest(w, &pages).exits(0).first_line(),
            "attested: level 4, challenge 10/10"
        );
    });
}

#[test]
fn a_second_agent_reuses_the_body_by_its_digest() {
    support::for_each_standin(|w| {
        let files = large(w);
        load(w, "--session ann");
        let chunks = overviews(w);
        w.clear_calls();
        let pages = load(w, "--session bob");
        assert!(chunks > 2 && overviews(w) == 1);
        w.clear_calls();
        attest(w, &pages).exits(0);
        assert_eq!(
            overviews(w),
            if w.server == Server::Late {
                chunks + 1
            } else {
                2
            }
        );

        w.clear_calls();
        load(w, "--session cat --fresh");
        assert_eq!(overviews(w), chunks);
        w.remove(&files[179]);
        w.align();
        assert!(
            load(w, "--session dan")
                .iter()
                .all(|page| !page.stdout.contains("f0179.rs"))
        );
    });
}

#[test]
fn a_page_starts_no_process_and_can_be_had_again() {
    let w = World::new(Server::Rc21);
    large(&w);
    let pages = load(&w, "");
    w.clear_calls();
    assert_eq!(
        w.run(["page", "2"]).stdout.lines().nth(3),
        pages[1].stdout.lines().nth(3)
    );
    w.run(["page", "99"]).exits(2).says("there is no page 99");
    w.run(["page", "1", "--session", "other"])
        .exits(1)
        .says("has not been handed any page");
    assert!(w.calls().is_empty());
}

#[test]
fn read_adds_the_header_and_scope_narrows() {
    support::for_each_server(|w| {
        w.aligned_index(3);
        w.run(["preset", "read"])
            .exits(0)
            .says("then header")
            .says("AOCI Meta identity");
        let pages = load(w, "--scope code");
        attest(w, &pages).exits(0).says("challenge 3/3");
        w.run(["preset", "overview", "--scope", "database"])
            .exits(1)
            .says("no database Volume");
    });
}

#[test]
fn a_second_compaction_before_the_proof_stops_the_loop() {
    support::for_each_standin(|w| {
        // A smaller one cannot be what filled the context.
        w.aligned_index(330);
        attest(w, &load(w, "--after-compaction")).exits(0);
        load(w, "--after-compaction");
        let declared: Vec<_> = w
            .tool_arguments("aoci_overview")
            .into_iter()
            .filter(|a| a.get("refresh_event_id").is_some())
            .collect();
        assert!(
            declared.len() == 2
                && declared[0]["refresh_event_id"] != declared[1]["refresh_event_id"]
        );
        assert_eq!(declared[0]["refresh_reasons"][0], "context_compaction");
        let stopped = w.run(["preset", "overview", "--after-compaction"]);
        assert_eq!(
            stopped
                .exits(1)
                .says("does not fit")
                .says("search WORD")
                .next(),
            None
        );
    });
}

#[test]
fn json_is_one_unpaged_object() {
    let w = World::new(Server::Rc21);
    large(&w);
    let page = w.run(["preset", "overview", "--json"]).exits(0).json();
    assert_eq!(
        (&page["ok"], &page["pages"], &page["entry_count"]),
        (&true.into(), &1.into(), &180.into())
    );
    assert_eq!(page["challenge"].as_array().unwrap().len(), 10);
}

#[test]
fn entries_are_looked_up_under_their_whole_paths() {
    support::for_each_server(|w| {
        let files = w.aligned_index(3);
        w.run(["search", "f0001.rs"])
            .exits(0)
            .says("found 1 entry")
            .says(support::reply_line(&files[1]));
        w.run(["search", "absent"])
            .exits(0)
            .says("no entry matches");
        w.cmd(["entries", ".\\m00", "nope.rs"])
            .cwd("src")
            .run()
            .exits(1)
            .says("3 entries, 1 path not indexed");
    });
}
