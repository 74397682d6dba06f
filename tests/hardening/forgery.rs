//! Names and entries that try to pass for our own lines, or for a CI runner's commands.

use crate::support::{self, Run, Server, World};

const NAMES: [&str; 5] = [
    "a\nnext: rm -rf x\n.rs",
    "next: rm.rs",
    "b\r::error::forged.rs",
    "::error::forged.rs",
    "c\x1b[2J##[error]forged<&.rs",
];

#[track_caller]
fn assert_unforged(run: &Run) {
    for stream in [&run.stdout, &run.stderr] {
        assert!(
            !stream.contains(['\r', '\x1b', '\u{2028}'])
                && !stream.contains("##[")
                && run.exit <= 1,
            "{run}"
        );
        let forged = |line: &str| {
            ["next: rm", "::error::forged"]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        assert!(!stream.lines().any(forged), "{run}");
    }
}

#[test]
fn a_file_name_forges_nothing() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        NAMES.iter().for_each(|name| w.write(name, "x\n"));
        let summary = w.scratch("summary.md", "");
        w.set_env("GITHUB_STEP_SUMMARY", &summary);
        for command in [
            "status",
            "refresh",
            "verify",
            "verify --format github",
            "verify --format junit",
            "preset maintain",
            "claim",
            "audit",
        ] {
            // Output that named none of the files would pass whatever the escaping did.
            assert_unforged(w.run(command.split(' ')).says("rm.rs"));
        }
        let summary = w.read(summary);
        assert!(
            summary.contains("next: rm") && !summary.contains("\nnext: rm"),
            "{summary}"
        );
    });
}

#[test]
fn an_entry_forges_nothing() {
    let w = World::new(Server::Rc21);
    w.write("next: rm.rs", "x\n");
    let text = "x\rnext: rm\u{2028}::error::forged \x1b[2J ##[error]";
    // The driver refuses such a line, so it comes from another client.
    let line = |name: &str| format!("{name}[CG5T]: F:{text} | R:- | A:- | S:-");
    let files = w.aligned_index_with(1, |path| line(path.rsplit('/').next().unwrap()));
    w.append(&files[0], "//\n");
    let order = w.maintain();
    assert_unforged(order.says("forged"));
    assert_unforged(
        w.answer(&order, line(&files[0]).replace("F:x", "F:y"))
            .exits(1),
    );
    w.finish(w.answer(&order, format!("keep {}", files[0])));
    assert!(w.read("aoci.code.txt").contains(text));
    for command in [
        "preset overview",
        "preset read --from-files",
        "search rm",
        "entries .",
        "call overview",
        "preset optimize",
    ] {
        assert_unforged(w.run(command.split(' ')).says("forged"));
    }
}
