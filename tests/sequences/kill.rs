//! Runs a call with a death lying in wait for it.

use super::step::Death;
use crate::support::{Cmd, Run, Server, World};

/// Also says whether the death struck.
pub fn run(w: &World, command: Cmd, death: Death) -> (Run, bool) {
    if w.server == Server::Real {
        return for_real(w, command, death);
    }
    let (variable, moment) = match death {
        Death::Before(call) => ("AOCI_STANDIN_DIE", call),
        Death::InWrite(step) => ("AOCI_STANDIN_DIE_IN_WRITE", step),
        Death::After(call) => ("AOCI_STANDIN_DIE_AFTER", call),
    };
    let run = command.env(variable, moment).run();
    let has_struck = run.exit == 3;
    (run, has_struck)
}

/// Kills aoci and the driver as soon as aoci's files show the moment.
#[cfg(target_os = "linux")]
fn for_real(w: &World, command: Cmd, death: Death) -> (Run, bool) {
    use crate::support::{ends, is_alive};

    let sign = match death {
        Death::Before(_) => ".aoci/lock",
        Death::InWrite("receipt") => ".aoci/transactions",
        Death::InWrite("volume") => "aoci.code.txt",
        Death::InWrite(_) | Death::After(_) => ".aoci/baseline.json",
    };
    let modified = || {
        w.path(sign)
            .metadata()
            .and_then(|data| data.modified())
            .ok()
    };
    let before = modified();
    let mut running = command.spawn();
    while is_alive(running.id()) && modified() == before {
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    let servers = children(running.id());
    // aoci goes first, because it would finish its write on the gentler signal of the driver's death.
    for &server in &servers {
        // SAFETY: `kill` takes no pointers, and the id is of a child of the driver that we started.
        unsafe { libc::kill(server as i32, libc::SIGKILL) };
    }
    running.kill();
    let run = running.wait();
    // Nothing may still be writing when the files are checked.
    assert!(servers.into_iter().all(ends), "aoci outlived the driver");
    w.age_aocis_lock();
    let has_struck = run.exit == 3 || run.exit > 128;
    (run, has_struck)
}

#[cfg(target_os = "linux")]
fn children(process: u32) -> Vec<u32> {
    let mut children = Vec::new();
    let threads = std::fs::read_dir(format!("/proc/{process}/task"));
    for thread in threads.into_iter().flatten().flatten() {
        let ids = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(ids.split(' ').filter_map(|id| id.parse::<u32>().ok()));
    }
    children
}

/// Elsewhere there is no telling when the killed driver's aoci has ended.
#[cfg(not(target_os = "linux"))]
fn for_real(_: &World, command: Cmd, _: Death) -> (Run, bool) {
    (command.run(), false)
}
