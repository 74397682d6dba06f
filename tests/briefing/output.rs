//! What a brief holds, and what it is not.

use super::{TASK, brief, paths, project};
use crate::support::{self, Server, World};

#[test]
fn a_brief_has_entries_stale_marks_and_files_without_an_entry() {
    let w = project();
    w.append("src/fs.rs", "// edited\n");
    w.remove("src/clock.rs");
    w.write("src/rename.rs", "pub fn rename() {}\n");
    insta::assert_snapshot!(brief(&w, "rename retries need wall time"));
}

#[test]
fn json_has_the_same_brief() {
    let w = project();
    w.append("src/fs.rs", "// edited\n");
    insta::assert_snapshot!(w.run(["brief", TASK, "--json"]));
}

#[test]
fn other_line_ends_make_no_entry_stale() {
    let w = project();
    let before = brief(&w, TASK).stdout;
    for path in ["src/retry.rs", "aoci.code.txt"] {
        w.write(path, w.read(path).replace('\n', "\r\n"));
    }
    assert_eq!(brief(&w, TASK).stdout, before);
}

#[test]
fn a_task_may_be_several_words_or_standard_input() {
    let w = project();
    let quoted = brief(&w, TASK).stdout;
    let unquoted = w.cmd(["brief"]).args(TASK.split(' ')).run();
    assert_eq!(unquoted.stdout, quoted);
    for bytes in support::as_saved(TASK) {
        assert_eq!(w.cmd(["brief", "-"]).stdin(bytes).run().stdout, quoted);
    }
}

#[test]
fn a_mistyped_flag_is_not_taken_for_the_task() {
    let w = project();
    w.run(["brief", "--budgte", "300", "retry"])
        .exits(2)
        .says("no flag --budgte");
    w.run(["brief", "--retry is ignored"])
        .exits(0)
        .says("src/retry.rs");
}

#[test]
fn an_empty_task_is_an_error() {
    let w = project();
    let piped = w.cmd(["brief", "-"]).stdin(" \r\n").run();
    insta::assert_snapshot!(format!("{}{piped}", brief(&w, "")));
}

#[test]
fn a_task_that_matches_nothing_gets_no_entry() {
    insta::assert_snapshot!(brief(&project(), "zeppelin ???"));
}

#[test]
fn only_the_ends_of_a_very_long_task_are_read() {
    let w = project();
    let filler = "填 zeppelin\n".repeat(200_000);
    let task = format!("basket\n{filler}shelf\n{filler}RETRY_LIMIT");
    let run = w.cmd(["brief", "-"]).stdin(task).run();
    insta::assert_snapshot!(run.never_says("shelf"));
    let endless = w.cmd(["brief", "-"]).stdin("x".repeat(17 << 20)).run();
    endless.exits(2).says("larger than the limit of 16 MiB");
}

#[test]
fn a_given_file_and_its_relations_come_first() {
    let w = project();
    let run = w.cmd(["brief", "basket", "--file", "retry.rs"]);
    let expected = [
        "src/retry.rs",
        "src/clock.rs",
        "src/fs.rs",
        "web/cart/view.js",
    ];
    assert_eq!(paths(&run.cwd("src").run()), expected);

    let run = w.run(["brief", "basket", "--file", "README.md", "--file", "web"]);
    let mut given = paths(&run);
    given.sort();
    assert_eq!(given, ["README.md", "web/cart/view.js", "web/shop/view.js"]);
}

#[test]
fn a_given_file_without_an_entry_is_named_and_a_wrong_one_is_an_error() {
    let w = project();
    w.write("src/empty.rs", "");
    let runs = ["tests/retry.rs", "src/empty.rs", "src/retyr.rs", "../x"]
        .map(|path| w.run(["brief", "basket", "--file", path]).to_string());
    insta::assert_snapshot!(runs.concat());
}

#[test]
fn tables_count_too() {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    w.database(&[("users", &["id", "email"]), ("orders", &["id"])]);
    w.finish(w.maintain());
    let users = "database://primary/public/users";
    assert_eq!(paths(brief(&w, "user").never_says("stale:")), [users]);
    let given = w.run(["brief", "orders", "--file", users]);
    assert_eq!(
        paths(&given)[..2],
        [users, "database://primary/public/orders"]
    );
}

#[test]
fn no_aoci_is_started_or_needed() {
    let w = project();
    let commands = [["brief", TASK], ["search", "retries"], ["entries", "src"]];
    let with_aoci = commands.map(|command| w.run(command).exits(0).stdout.clone());
    assert_eq!(w.calls(), []);
    w.unset_env("AOCI_BIN");
    assert_eq!(commands.map(|command| w.run(command).stdout), with_aoci);
}

#[test]
fn a_brief_is_no_load_and_no_proof() {
    let w = project();
    w.set_env("AOCI_DRIVER_LOAD", "brief");
    assert_eq!(brief(&w, TASK).says("this is not a load").next(), None);
    let attest = w.cmd("attest - --mastery 90 --confidence 90".split(' '));
    let attest = attest.stdin("1 src/retry.rs[CG5T]: Bounds rename retries\n");
    assert_ne!(attest.run().says("preset overview").exit, 0);

    // Whatever the setting says, this loads every entry.
    let load = w.run(["preset", "overview"]);
    for [_, _, entry] in super::FILES {
        load.says(entry);
    }
    brief(&w, TASK).says("the challenge of your load is still open");
}
