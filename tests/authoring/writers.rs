//! Several writers at once.

use super::{fresh, lines};
use crate::support::{self, Server, World};

#[test]
fn overlapping_retries_all_end_aligned() {
    support::for_each_server(|w| {
        w.set_env("AOCI_DRIVER_TIME_BUDGET", "0");
        let (files, order) = fresh(w, 5);
        let file = w.scratch("reply.txt", lines(&files));
        let running: Vec<_> = (0..4)
            .map(|_| w.cmd(["submit", file.as_str(), "--order", "1"]).spawn())
            .collect();
        for run in running {
            assert!(
                run.wait().exits(0).first_line().starts_with("aligned"),
                "{order}"
            );
        }
        assert!(w.is_aligned() && !w.exists(".aoci/driver/unused.txt"));
    });
}

#[cfg(unix)]
#[test]
fn a_waiting_writer_says_whom_it_waits_for_and_outlives_it() {
    let w = World::new(Server::Rc21);
    let (files, order) = fresh(&w, 1);
    let submit = || w.next(&order).file(lines(&files));
    let mut first = submit()
        .args(["--session", "ann"])
        .env("AOCI_STANDIN_HANG", "aoci_update_entry")
        .spawn();
    let server = w.wait_for_call("aoci_update_entry");
    let second = submit().args(["--time-budget", "1"]).run();
    second
        .exits(1)
        .says("note: waiting for aoci-driver (agent ann, pid ");
    w.run(["call", "update_entry", "{}", "--time-budget", "1"])
        .exits(1)
        .says("is still writing the index");
    first.kill();
    first.wait();
    w.finish(w.next(&second).run());
    assert!(!cfg!(target_os = "linux") || support::ends(server));
}

#[test]
fn the_plugins_pid_lock_is_honoured() {
    let w = World::new(Server::Rc21);
    let (files, order) = fresh(&w, 1);
    let lock = w.dsh_home.join("state/aoci/locks/repo.lock");
    w.write(
        &lock,
        format!(
            "{{\"pid\":{},\"acquiredAt\":\"2026-01-01T00:00:00.000Z\"}}",
            std::process::id()
        ),
    );
    let waiting = w
        .next(&order)
        .file(lines(&files))
        .env("AOCI_DRIVER_TIME_BUDGET", "1")
        .run();
    waiting.exits(1).says(format!(
        "dsh-aoci (pid {}) is still writing",
        std::process::id()
    ));
    w.write(&lock, "{\"pid\":2147483600}");
    w.finish(w.next(&waiting).run());
}
