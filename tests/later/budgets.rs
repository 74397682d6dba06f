//! The two budgets: of the whole index, and of one entry's fields.

use super::late_index;
use crate::support::{self, Server, World, entry_for, reply_line};

/// 205 bytes, where an entry of importance 3 may have 152.
fn long_relation() -> String {
    format!("code:{}", "x".repeat(200))
}

/// Scans a Volume that has `line` for `a.rs`, under a whole-index maximum of `max_tokens`.
fn scanned(w: &World, line: &str, max_tokens: &str) {
    w.write("a.rs", "x\n");
    w.init_unscanned();
    let set = "scope budget set --target-tokens 10 --warning-tokens 20 --max-tokens";
    w.aoci_cli(set.split(' ').chain([max_tokens])).exits(0);
    let origin = w.repo.as_str().replace('\\', "/");
    w.append("aoci.code.txt", format!("\n==={origin}/===\n{line}\n"));
    w.aoci_cli(["scan"]).exits(0);
}

fn over_its_band() -> String {
    format!("a.rs[CG3T]: F:Runs | R:{} | A:- | S:-", long_relation())
}

#[test]
fn the_whole_index_maximum_blocks_nothing_in_0_2() {
    let w = World::new(Server::Late);
    scanned(&w, &entry_for("a.rs"), "30");
    w.run(["verify"]).exits(0);
    w.write("b.rs", "x\n");
    w.finish(w.maintain());
}

#[test]
fn an_entry_over_its_band_is_not_sent_to_the_whole_index_maximum() {
    support::for_each_server(|w| {
        // Where that maximum does not block, being over it changes nothing.
        let max_tokens = if w.server == Server::Late {
            "30"
        } else {
            "400000"
        };
        scanned(w, &over_its_band(), max_tokens);
        w.run(["verify"])
            .exits(1)
            .says("a.rs")
            .never_says("--max-tokens")
            .never_says("the whole index:");
    });
}

#[test]
fn an_entry_over_its_band_is_ordered_and_a_shorter_one_aligns_the_index() {
    support::for_each_server(|w| {
        scanned(w, &over_its_band(), "400000");
        let order = w.maintain();
        order.exits(0).says("a.rs");
        w.finish(w.answer(&order, reply_line("a.rs")));
        assert_eq!(w.entry("a.rs").unwrap(), entry_for("a.rs"));
    });
}

#[test]
fn a_tables_line_over_its_byte_limit_is_refused_before_it_is_sent() {
    let (w, _) = late_index(1);
    w.database(&[("users", &["id"])]);
    let order = w.maintain();
    let line = format!(
        "database://primary/public/users[EB3T]: F:Holds accounts | R:{} | A:- | S:-",
        long_relation()
    );
    w.clear_calls();
    w.answer(&order, line).exits(1).says("152");
    assert_eq!(w.tool_arguments("aoci_update_entry").len(), 0);
}
