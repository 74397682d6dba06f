//! Drafts, and batches that go out of date.

use super::{fresh, lines};
use crate::support::{self, Server, World, listed, reply_line, reply_to};

#[test]
fn a_reply_may_come_in_parts() {
    support::for_each_server(|w| {
        let (files, order) = fresh(w, 5);
        w.clear_calls();
        let rest = w.answer(&order, lines(&files[..2]));
        assert_eq!(
            rest.exits(0).first_line(),
            "2 saved; still 3 entries to write"
        );
        assert!(w.calls().is_empty());
        w.run(["status"]).says("drafts: 2 waiting");
        assert_eq!(listed(&w.maintain()), files[2..]);
        let flushed = w
            .next(&rest)
            .file(lines(&files[2..3]))
            .args(["--partial"])
            .run();
        assert_eq!(
            flushed.exits(0).first_line(),
            "3 written; 2 entries to write"
        );
        w.finish(flushed);
    });
}

#[test]
fn a_draft_is_never_bound_to_a_newer_source() {
    support::for_each_server(|w| {
        let (files, _) = fresh(w, 3);
        w.append(&files[1], "// edited\n");
        let submit = || w.cmd(["submit", "-"]).stdin(lines(&files)).run();
        for run in [submit(), submit()] {
            assert_eq!(listed(run.exits(0)), files[1..2]);
            run.says(format!(
                "  draft, for an earlier version: {}",
                reply_line(&files[1])
            ));
            assert_eq!(w.entry(&files[1]), None);
        }
        w.finish(w.answer(&w.maintain(), reply_line(&files[1]).replace("A:run", "A:-")));
        assert!(w.unused().contains(&reply_line(&files[1])));
    });
}

#[test]
fn drafts_outlive_a_deleted_file_a_new_one_and_a_lost_receipt() {
    support::for_each_server(|w| {
        let (files, order) = fresh(w, 4);
        w.remove(".aoci/drafts");
        w.write("src/added.rs", "fn added() {}\n");
        let next = w.answer(&order, reply_to(&order));
        assert_eq!(listed(next.exits(0)), ["src/added.rs"]);
        w.remove(&files[0]);
        w.finish(w.answer(&next, reply_to(&next)));
        assert!(files[1..].iter().all(|file| w.entry(file).is_some()));
        assert!(w.unused().contains(&reply_line(&files[0])));
    });
}

#[test]
fn a_repeated_command_changes_nothing() {
    support::for_each_server(|w| {
        let (files, order) = fresh(w, 2);
        w.finish(w.answer(&order, lines(&files)));
        let volume = w.read("aoci.code.txt");
        w.answer(&order, lines(&files))
            .exits(0)
            .says("aligned")
            .never_says("unused");
        let other = reply_line(&files[0]).replace("A:run", "A:other");
        w.answer(&order, &other).exits(0).says("preset optimize");
        assert_eq!(w.read("aoci.code.txt"), volume);
        assert!(w.unused().contains(&other));
    });
}

#[test]
fn what_only_aoci_refuses_is_shown_like_any_fault() {
    support::for_each_server(|w| {
        let (files, order) = fresh(w, 3);
        // With no version to go by, the driver takes Meta's wider quota at its word.
        let strict = w.read("aoci.meta.txt");
        w.write(
            "aoci.meta.txt",
            strict.replace("#B Module:", "#B Module: J-Joke"),
        );
        w.answer(&order, reply_line(&files[0]).replace("CG5T", "CJ5T"))
            .exits(0);
        w.write("aoci.meta.txt", strict);
        let refusal = w.answer(&order, lines(&files[1..]));
        refusal
            .exits(1)
            .says("refused by aoci: 1 line")
            .says("src/m00/f0000.rs: tag: ");
        w.maintain()
            .exits(0)
            .says("draft, refused: src/m00/f0000.rs[CJ5T]");
        assert_eq!(
            w.finish(w.answer(&refusal, lines(&files[..1])))
                .first_line(),
            "aligned: 3 written"
        );
    });
}

#[test]
fn a_write_past_the_whole_budget_needs_a_person_and_keeps_the_drafts() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.source_files(20);
        w.init_unscanned();
        w.aoci_cli(
            "scope budget set --target-tokens 1000 --warning-tokens 1100 --max-tokens 1200"
                .split(' '),
        )
        .exits(0);
        w.aoci_cli(["scan"]).exits(0);
        let order = w.maintain();
        w.answer(&order, reply_to(&order))
            .exits(1)
            .says("over its budget")
            .says("needs a person");
        w.run(["status"]).says("drafts: 20 waiting");
    });
}

#[test]
fn the_time_budget_pauses_after_progress() {
    let w = World::new(Server::Rc21);
    let (_, order) = fresh(&w, 2);
    w.set_env("AOCI_STANDIN_DELAY_MS", "1100");
    w.set_env("AOCI_DRIVER_TIME_BUDGET", "1");
    let paused = w.answer(&order, reply_to(&order));
    assert_eq!(
        paused.exits(0).first_line(),
        "paused: 2 written; the time budget is used up"
    );
    w.finish(paused);
}

#[test]
fn entries_rescued_from_a_merge_come_back_as_drafts() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        w.append(&files[0], "// edited\n");
        let line = reply_line(&files[0]).replace("A:run", "A:rescued");
        w.finish(w.answer(&w.maintain(), &line));
        w.append("aoci.code.txt", "<<<<<<< ours\n=======\n>>>>>>> theirs\n");
        let blocked = w.maintain();
        blocked.exits(1).says("conflict markers");
        w.next(&blocked).run().exits(0);
        assert_eq!(w.maintain().exits(0).first_line(), "aligned: 1 written");
        assert!(w.entry(&files[0]).unwrap().contains("A:rescued"));
    });
}
