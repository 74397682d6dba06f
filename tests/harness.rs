//! Tests of the harness itself.

use std::cell::Cell;

use crate::support::{Server, World, for_each_server};

#[test]
fn a_copied_index_is_aligned_under_its_own_root() {
    for_each_server(|first| {
        let copy = World::new(first.server);
        let files = first.aligned_index(3);
        copy.aligned_index(3);
        let volume = |w: &World| w.scrub(w.read("aoci.code.txt"));
        assert_eq!(volume(&copy), volume(first));
        assert!(copy.is_aligned());
        copy.append(&files[0], "// edited\n");
        copy.finish(copy.maintain());
    });
}

#[test]
fn a_step_is_copied_only_into_a_world_that_is_the_same() {
    let builds = Cell::new(0);
    let prepare = |change: &dyn Fn(&World)| {
        let w = World::new(Server::Rc21);
        change(&w);
        w.prepare("count the builds", || {
            builds.set(builds.get() + 1);
            w.write("root.txt", w.repo.as_str());
        });
        assert_eq!(w.read("root.txt"), w.repo);
        builds.get()
    };
    assert_eq!(prepare(&|_| {}), 1);
    assert_eq!(prepare(&|_| {}), 1);
    assert_eq!(prepare(&|w| w.write("a.rs", "")), 2);
    assert_eq!(prepare(&|w| w.set_env("AOCI_STANDIN_NO_UI", "1")), 3);
}
