//! Optimization passes.

use crate::support::{self, Server, World, listed, reply_line, reply_to};

#[test]
fn a_pass_is_sized_shown_and_closed_by_keep() {
    support::for_each_server(|w| {
        w.aligned_index(25);
        w.set_config("code_cognition_batch_entries", "20");
        let volume = w.read("aoci.code.txt");
        let order = w.run(["preset", "optimize"]);
        order
            .exits(0)
            .says("This pass has 25 entries left, and stays open");
        let second = w.answer(&order, reply_to(&order));
        assert_eq!(second.exits(0).first_line(), "20 kept; 5 entries to review");
        w.run(["status"])
            .says("optimization pass: open, 20 reviewed, 5 left");
        assert!(
            w.maintain()
                .exits(0)
                .next()
                .unwrap()
                .ends_with("preset optimize")
        );
        assert_eq!(w.finish(second.clone()).first_line(), "aligned: 5 kept");
        // Neither a repeated reply nor going on opens another pass.
        w.answer(&second, reply_to(&second)).exits(0);
        w.run(["submit", "--resume"]).exits(0);
        w.run(["status"])
            .never_says("optimization pass")
            .never_says("drafts:");
        assert_eq!(w.read("aoci.code.txt"), volume);
    });
}

#[test]
fn named_entries_are_rewritten_and_later_work_still_goes_in() {
    support::for_each_server(|w| {
        let files = w.aligned_index(3);
        w.run(["preset", "optimize", "absent.rs"])
            .exits(2)
            .says("has no entry");
        let order = w.run(["preset", "optimize", &files[1]]);
        assert_eq!(listed(order.exits(0)), files[1..2]);
        w.finish(w.answer(&order, reply_line(&files[1]).replace("A:run", "A:better")));
        assert!(w.entry(&files[1]).unwrap().contains("A:better"));
        // After any pass rc5 refuses unbound updates, so this order has to end in a batch.
        w.remove(&files[0]);
        w.write("src/new.rs", "x\n");
        assert_eq!(
            w.finish(w.maintain()).first_line(),
            "aligned: 1 written, 1 removed"
        );
    });
}

#[test]
fn a_pass_needs_an_aligned_index() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        w.append(&files[0], "// edited\n");
        let refused = w.run(["preset", "optimize"]);
        refused.exits(1).says("only an aligned index");
        w.finish(w.next(&refused).run());
    });
}

#[test]
fn an_edit_during_a_pass_is_maintained_first() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        let order = w.run(["preset", "optimize"]);
        w.append(&files[0], "// edited\n");
        let detour = w.answer(&order, reply_to(&order));
        assert_eq!(detour.exits(0).first_line(), "1 entry to write");
        let last = w.author_all(detour).pop().unwrap();
        if w.server == Server::Real {
            last.exits(1).says("f0000.rs changed during it");
            w.finish(w.next(&last).run());
        }
        w.run(["status"]).never_says("optimization pass");
    });
}

#[test]
fn an_open_pass_takes_no_other_files_on_0_1() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(2);
    w.run(["preset", "optimize", &files[0]]).exits(0);
    let refused = w.run(["preset", "optimize", &files[1]]);
    assert_eq!(listed(&w.next(refused.exits(1)).run()), files[..1]);
    assert_eq!(
        listed(&w.run(["preset", "optimize", "--restart"])),
        files[..1]
    );
}
