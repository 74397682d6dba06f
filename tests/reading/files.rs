//! Reading without aoci.

use super::{large, load};
use crate::support::{self, Server, World};

#[test]
fn without_aoci_the_volumes_are_paged_as_unverified() {
    let w = World::new(Server::Rc21);
    large(&w);
    let asked = load(&w, "--from-files");
    w.unset_env("AOCI_BIN");
    let pages = load(&w, "");
    assert!(
        pages[0].first_line().contains("unverified")
            && pages[0].first_line().contains("install-aoci")
    );
    assert!(pages.len() > 1 && asked.len() == pages.len() && w.calls().is_empty());
    assert_eq!(
        pages
            .last()
            .unwrap()
            .says("f0179.rs")
            .never_says("challenge")
            .next(),
        None
    );
    w.cmd(["attest", "-"])
        .stdin("1 a[CG5T]: x")
        .run()
        .exits(1)
        .says("no challenge");
}

#[test]
fn a_volume_saved_by_an_editor_reads_the_same() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(2);
    for bytes in support::as_saved(&(w.read("aoci.code.txt") + "#end")) {
        w.write("aoci.code.txt", bytes);
        load(&w, "--from-files")[0]
            .says("entries 1-2 of 2")
            .says(format!("{}\n", support::entry_for(&files[1])));
    }
}

#[cfg(unix)]
#[test]
fn a_volume_that_is_a_link_is_not_read() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    w.remove("aoci.code.txt");
    std::os::unix::fs::symlink(
        w.scratch("private", "not for the model"),
        w.path("aoci.code.txt"),
    )
    .unwrap();
    let run = w.run(["preset", "overview", "--from-files"]);
    run.exits(1).says("link").never_says("not for the model");
}
