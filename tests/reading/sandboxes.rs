//! Each call in its own process namespace and temp folder.

use super::large;
use crate::support::{self, Run, World};

fn load_and_attest(w: &World, may_write: bool) -> Run {
    let mut pages = vec![w.cmd(["preset", "overview"]).confined(may_write).run()];
    while !pages
        .last()
        .unwrap()
        .exits(0)
        .next()
        .unwrap()
        .contains(" attest ")
    {
        pages.push(w.next(pages.last().unwrap()).confined(may_write).run());
    }
    assert!(pages.len() > 1);
    w.next(pages.last().unwrap())
        .file(support::answer_challenge(&pages))
        .n(90)
        .confined(may_write)
        .run()
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_bwrap_only_the_workspace_is_writable() {
    support::for_each_server(|w| {
        large(w);
        w.commit("Set the chunk size");
        load_and_attest(w, true).exits(0).says("level 4");
        assert!(w.exists(".aoci/driver") && w.git(["status", "--porcelain"]).is_empty());
    });
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_bwrap_nothing_is_writable() {
    support::for_each_server(|w| {
        large(w);
        load_and_attest(w, false).exits(0).says("level 4");
        assert!(!w.exists(".aoci/driver"));
    });
}
