//! File names and contents that aoci has trouble with.

use super::fresh;
use crate::support::{self, Server, World, listed, reply_line, reply_to};

#[test]
fn odd_names_that_aoci_takes_are_authored() {
    support::for_each_server(|w| {
        let mut names = vec![
            "a b.go",
            "-x.go",
            "文件.go",
            "[slug]/p.tsx",
            "1. intro.md",
            "it's.go",
            "keep it.txt",
        ];
        names.extend(
            cfg!(unix)
                .then_some(["a|b.go", "pkg/ab:c.go", "next: x.go"])
                .into_iter()
                .flatten(),
        );
        names.iter().for_each(|name| w.write(name, "x\n"));
        w.finish(fresh(w, 0).1);
        assert!(
            names
                .iter()
                .all(|name| w.read("aoci.code.txt").contains(&support::entry_for(name)))
        );
    });
}

#[test]
fn a_name_that_cannot_be_indexed_holds_up_no_other() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.aligned_index(1);
        let mut barred = vec!["#x.go"];
        barred.extend(
            (w.server == Server::Real)
                .then_some(["app/[id].tsx", "my docs/a.md"])
                .into_iter()
                .flatten(),
        );
        barred
            .iter()
            .chain(&["good.go"])
            .for_each(|name| w.write(name, "x\n"));
        let order = w.maintain();
        assert_eq!(listed(order.exits(0)), ["good.go"]);
        let blocked = w.answer(&order, reply_to(&order));
        blocked
            .exits(1)
            .says("#x.go: aoci before 0.2.0-rc2 takes its entry for a comment")
            .says("Before that: 1 written.");
        w.finish(w.next(&blocked).run());
    });
}

#[cfg(unix)]
#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_a_name_like_a_drive_needs_a_person() {
    support::for_servers(&[Server::Real], |w| {
        w.aligned_index(1);
        w.write("a:b.go", "x\n");
        w.maintain()
            .exits(1)
            .says("a:b.go: aoci takes the start of its name for a drive")
            .says("needs a person");
    });
}

#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_a_path_that_is_reissued_stops_the_loop() {
    support::for_servers(&[Server::Real], |w| {
        // A build that names no version is taken for the latest, so nothing screens the name.
        let wrapper = w.scratch(
            "aoci",
            format!(
                "#!/bin/sh\n[ \"$1\" = --version ] && exec echo dev\nexec '{}' \"$@\"\n",
                w.aoci
            ),
        );
        w.program("chmod", ["+x", wrapper.as_str()]).run().exits(0);
        w.set_env("AOCI_BIN", wrapper);
        w.write("#x.go", "x\n");
        let (_, order) = fresh(w, 1);
        w.answer(&order, reply_to(&order))
            .exits(1)
            .says("asks again for the unchanged source\n#x.go\n");
        assert!(w.unused().contains(&reply_line("#x.go")));
    });
}

#[test]
fn empty_binary_and_huge_files_do_not_block() {
    support::for_each_server(|w| {
        w.write("empty.txt", "");
        w.write("blob.dat", [0, 1, 2]);
        w.write("huge.txt", "x\n".repeat(1 << 20));
        let runs = w.author_all(fresh(w, 1).1);
        assert!(w.is_aligned(), "{runs:?}");
        assert!(runs.iter().all(|run| !run.stdout.contains("orphan:")));
        assert_eq!(
            runs.iter()
                .any(|run| run.stdout.contains("0 empty.txt (empty)")),
            w.server == Server::Real
        );
    });
}

#[test]
fn a_crlf_checkout_is_maintained() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        let files = w.aligned_index(2);
        for name in files
            .iter()
            .map(String::as_str)
            .chain(["aoci.code.txt", "aoci.meta.txt"])
        {
            w.write(name, w.read(name).replace('\n', "\r\n"));
        }
        w.append(&files[0], "// edited\r\n");
        let order = w.maintain();
        assert_eq!(listed(&order), files[..1]);
        w.finish(w.answer(&order, reply_line(&files[0]).replace("A:run", "A:-")));
    });
}

#[cfg(unix)]
#[test]
fn a_root_reached_through_a_link_is_maintained() {
    let w = World::new(Server::Rc21);
    let (files, _) = fresh(&w, 1);
    std::os::unix::fs::symlink(&w.repo, w.root.join("link")).unwrap();
    w.finish(
        w.cmd(["submit", "-", "--repo", "link"])
            .cwd(&w.root)
            .stdin(reply_line(&files[0]))
            .run(),
    );
}
