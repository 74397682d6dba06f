//! A server that misbehaves.

use super::indexed;
use crate::support::{self, Call, Run, World};

fn rules(w: &World, fault: &str, value: &str) -> Run {
    w.cmd(["call", "rules"])
        .env(&format!("AOCI_STANDIN_{fault}"), value)
        .run()
}

#[track_caller]
fn assert_no_server_is_left(w: &World) {
    assert!(!w.calls().is_empty(), "no server was started");
    #[cfg(unix)]
    for call in w.calls() {
        if let Call::Start { pid, args } = call {
            assert!(support::ends(pid), "{args:?} still runs");
        }
    }
}

#[test]
fn chatter_junk_and_noise_are_not_taken_for_the_reply() {
    let w = indexed();
    let clean = w.run(["call", "rules"]).exits(0).stdout.clone();
    for (fault, value) in [
        ("CHATTER", "*"),
        ("JUNK", "*"),
        ("STDERR_BYTES", "1000000"),
        ("IGNORE_EOF", "1"),
    ] {
        assert_eq!(rules(&w, fault, value).exits(0).stdout, clean, "{fault}");
    }
    let answered =
        |call: &Call| matches!(call, Call::Answer { message, .. } if message["result"].is_object());
    assert!(w.calls().iter().any(answered), "no ping was answered");
    assert_no_server_is_left(&w);
}

#[test]
fn a_dead_a_silent_and_a_boundless_server_each_exit_3() {
    let w = indexed();
    rules(&w, "DIE", "initialize")
        .exits(3)
        .says("ended during the handshake");
    rules(&w, "DIE", "aoci_rules")
        .exits(3)
        .says("stand-in: dying at aoci_rules");
    rules(&w, "HUGE", "aoci_rules")
        .exits(3)
        .says("larger than the limit");
    w.set_env("AOCI_DRIVER_TIMEOUT_MS", "1000");
    rules(&w, "HANG", "aoci_rules")
        .exits(3)
        .says("did not answer");
    assert_no_server_is_left(&w);
}

#[test]
fn a_write_is_never_retried() {
    let w = indexed();
    w.cmd(["call", "update_entry", "{}"])
        .env("AOCI_STANDIN_DIE_AFTER", "aoci_update_entry")
        .run()
        .exits(3);
    assert_eq!(w.tool_calls(), ["aoci_update_entry"]);
}

#[cfg(unix)]
#[test]
fn no_child_outlives_a_signal() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let w = indexed();
        let running = w
            .cmd(["call", "rules"])
            .env("AOCI_STANDIN_HANG", "aoci_rules")
            .spawn();
        w.wait_for_call("aoci_rules");
        running.signal(signal);
        running.wait().exits(130);
        assert_no_server_is_left(&w);
    }
}

#[cfg(unix)]
#[test]
fn output_survives_a_slow_pipe_and_a_closed_one() {
    let w = indexed();
    w.set_env("AOCI_STANDIN_HUGE", "aoci_rules");
    w.set_env("AOCI_STANDIN_HUGE_BYTES", "500000");
    let piped = |reader: &str| {
        w.program(
            "sh",
            [
                "-c",
                &format!(
                    "'{}' call rules --max-bytes 0 | {reader}",
                    support::driver()
                ),
            ],
        )
        .run()
    };
    assert!(
        piped("(sleep 1; wc -c)")
            .stdout
            .trim()
            .parse::<usize>()
            .unwrap()
            > 500_000
    );
    assert_eq!(piped("true").stderr, "");
}
