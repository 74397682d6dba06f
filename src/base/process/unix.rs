//! Ties a child to the driver on Unix: a process group each, ended on Ctrl-C, SIGTERM and SIGHUP.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};

use super::wait::{GRACE, poll};
use crate::base::error::Exit;

static GROUPS: Mutex<Vec<i32>> = Mutex::new(Vec::new());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn spawn_tied(mut command: CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    static HANDLER: Once = Once::new();
    // Without the handler a signal still ends the driver, and the child then sees its stdin close.
    HANDLER.call_once(|| drop(ctrlc::set_handler(end_all)));
    // This covers SIGKILL, which no handler sees.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::default());
    // Held across the spawn, so that the handler cannot miss a child.
    let mut groups = groups();
    let child = command.wrap(ProcessGroup::leader()).spawn()?;
    groups.push(child.id().cast_signed());
    Ok(child)
}

/// Sends SIGTERM to the child's group. False if no process was left in it.
pub fn ask_to_end(child: &dyn ChildWrapper) -> bool {
    child.signal(libc::SIGTERM).is_ok()
}

pub fn forget(child: &dyn ChildWrapper) {
    groups().retain(|group| *group != child.id().cast_signed());
}

/// Whether a signal is ending the driver, which explains a child's sudden death.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// Whether a process that we may signal has this id. That is dsh-aoci's test for its lock.
pub fn is_alive(pid: u32) -> bool {
    i32::try_from(pid).is_ok_and(|pid| pid > 0 && signal(pid, 0))
}

fn groups() -> MutexGuard<'static, Vec<i32>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn signal(target: i32, signal: i32) -> bool {
    // SAFETY: kill takes no pointers.
    unsafe { libc::kill(target, signal) == 0 }
}

#[expect(clippy::exit, reason = "the main thread may be blocked on input")]
fn end_all() {
    INTERRUPTED.store(true, Ordering::SeqCst);
    // Never unlocked: no child may start from here on.
    let groups = groups();
    // Returns how many groups still had a process. Signal 0 only tests for that.
    let signal_all = |number| {
        groups
            .iter()
            .filter(|group| signal(-**group, number))
            .count()
    };
    signal_all(libc::SIGTERM);
    poll(GRACE, || (signal_all(0) == 0).then_some(()));
    signal_all(libc::SIGKILL);
    std::process::exit(Exit::Interrupted as i32);
}
