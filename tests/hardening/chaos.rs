//! Kills, edits and a full disk in the middle of authoring.

use std::{
    os::unix::process::CommandExt,
    sync::Mutex,
    time::{Duration, Instant},
};

use super::samples;
use crate::support::{self, Run, Server, World, listed, reply_line, reply_to};

const LEASE: Duration = Duration::from_secs(5);

/// A time in which an agent surely held a file.
struct Hold {
    agent: usize,
    path: String,
    from: Instant,
    until: Instant,
}

/// Claims and submits until no share is left. Each of `fates` befalls one of its first replies.
fn agent(w: &World, number: usize, fates: &[(u8, u64)], holds: &Mutex<Vec<Hold>>) {
    let (mut fates, mut life) = (fates.iter(), 0);
    let claim = |life| {
        w.cmd([
            "claim",
            "--size",
            "6",
            "--lease",
            "5",
            "--session",
            &format!("a{number}-{life}"),
        ])
    };
    let mut asked = Instant::now();
    let mut run = claim(life).confined(true).run();
    let mut calls = 0..200;
    while let Some(next) = run.next() {
        assert!(calls.next().is_some(), "the next: lines never end:\n{run}");
        if !next.contains(" FILE") {
            asked = Instant::now();
            run = w.next(&run).confined(true).run();
            continue;
        }
        let (paths, from, fate) = (listed(run.exits(0)), Instant::now(), fates.next());
        assert!(!paths.is_empty(), "a reply to nothing is asked for:\n{run}");
        if let Some((0, _)) = fate {
            w.append(&paths[0], "// edited\n");
        }
        // An agent that dies before it replies holds its share until the lease ends.
        let until = if matches!(fate, Some((1, _))) {
            asked + LEASE
        } else {
            Instant::now().min(asked + LEASE)
        };
        holds
            .lock()
            .unwrap()
            .extend(paths.into_iter().map(|path| Hold {
                agent: number * 100 + life,
                path,
                from,
                until,
            }));
        let submit = w.next(&run).file(reply_to(&run)).confined(true);
        match fate {
            Some((1, _)) => {}
            Some((2, delay)) => {
                // As a group, because bubblewrap's second process outlives a first that is killed at its start.
                let running = submit.spawn_with(|command| {
                    command.process_group(0);
                });
                std::thread::sleep(Duration::from_millis(
                    *delay * if w.server == Server::Real { 20 } else { 1 },
                ));
                // SAFETY: `kill` takes no pointers, and the group is of a child that we have not yet reaped.
                unsafe { libc::kill(-(running.id() as i32), libc::SIGKILL) };
                running.wait();
            }
            _ => {
                asked = Instant::now();
                run = submit.run();
                continue;
            }
        }
        (life, asked) = (life + 1, Instant::now());
        run = claim(life).confined(true).run();
    }
    run.exits(0);
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_bwrap_a_build_survives_random_kills_and_edits() {
    support::for_each_server(|w| {
        let files = w.source_files(150);
        w.init();
        let (fates, holds) = (samples((0..4_u8, 0..120_u64), 16), Mutex::default());
        std::thread::scope(|scope| {
            for (number, fates) in fates.chunks(4).enumerate() {
                let holds = &holds;
                scope.spawn(move || agent(w, number, fates, holds));
            }
        });
        // What the dead still hold is lent again, to one more agent.
        std::thread::sleep(LEASE);
        agent(w, 9, &[], &holds);
        assert!(
            w.is_aligned()
                && files
                    .iter()
                    .all(|file| w.entry(file) == Some(support::entry_for(file)))
        );
        w.run(["status"]).never_says("drafts:");
        let holds = holds.into_inner().unwrap();
        assert!(!holds.is_empty(), "no share was recorded");
        let clash = |a: &Hold, b: &Hold| {
            a.path == b.path && a.agent != b.agent && a.from <= b.from && b.from < a.until
        };
        assert!(!holds.iter().any(|a| holds.iter().any(|b| clash(a, b))));
    });
}

#[test]
fn a_kill_at_any_moment_of_a_submit_costs_no_line() {
    for delay in (0..90).step_by(6) {
        support::for_each_standin(|w| {
            w.write("tests/a.rs", "x\n");
            let files = w.aligned_index(2);
            w.remove(&files[0]);
            ["tests/a.rs", "src/new.rs"]
                .iter()
                .for_each(|path| w.write(path, "y\n"));
            let order = w.maintain();
            let submit = || w.next(&order).file(reply_to(&order));
            let mut running = submit().spawn();
            std::thread::sleep(Duration::from_millis(delay));
            running.kill();
            running.wait();
            assert!(w.calls().iter().all(
                |call| !matches!(call, support::Call::Start { pid, .. } if !support::ends(*pid))
            ));
            w.finish(submit().run());
        });
    }
}

/// Runs the driver with a limit on the size of any file that it writes, which fails as a full disk does.
fn with_room(w: &World, blocks: usize, words: &str) -> Run {
    w.program(
        "sh",
        [
            "-c",
            &format!(
                "trap '' XFSZ; ulimit -f {blocks}; exec '{}' {words}",
                support::driver()
            ),
        ],
    )
    .run()
}

#[test]
fn a_full_disk_is_named_and_costs_no_draft() {
    for blocks in [0, 4, 12] {
        let w = World::new(Server::Rc21);
        let files = w.source_files(15);
        w.init();
        let order = w.maintain();
        w.answer(&order, reply_line(&files[0])).exits(0);
        let reply = w.scratch(
            "reply.txt",
            files[1..]
                .iter()
                .map(|file| reply_line(file) + "\n")
                .collect::<String>(),
        );
        w.unset_env("AOCI_STANDIN_LOG");
        with_room(&w, blocks, &format!("submit '{reply}'"))
            .exits(3)
            .says("cannot write ")
            .says(".aoci/driver/");
        assert_eq!(
            w.finish(w.run(["submit", reply.as_str()])).first_line(),
            "aligned: 15 written"
        );
    }
}
