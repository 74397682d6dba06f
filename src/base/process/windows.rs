//! Ties a child to the driver on Windows: a job each, which the system ends when the driver does.

use std::io;
use std::os::windows::process::CommandExt;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use windows_sys::Win32::Foundation::{CloseHandle, STILL_ACTIVE};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

pub fn spawn_tied(mut command: CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    if let Ok(child) = command.wrap(KillOnDrop).wrap(JobObject).spawn() {
        return Ok(child);
    }
    // A sandbox's token may forbid the job. Such a child still ends when its input closes.
    let mut plain = command.into_command();
    plain.creation_flags(0);
    CommandWrap::from(plain).spawn()
}

/// Windows has nothing like SIGTERM. Closing the child's stdin has already asked it to end.
pub fn ask_to_end(_: &dyn ChildWrapper) -> bool {
    false
}

pub fn forget(_: &dyn ChildWrapper) {}

/// Ctrl-C ends the driver at once here, and its jobs with it.
pub fn interrupted() -> bool {
    false
}

/// Whether a process that we may query has this id.
pub fn is_alive(pid: u32) -> bool {
    let mut code = 0;
    // SAFETY: the handle is used only while it is open, and `code` outlives the call.
    unsafe {
        let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
        if !process.is_null() {
            GetExitCodeProcess(process, &mut code);
            CloseHandle(process);
        }
    }
    code == STILL_ACTIVE as u32
}
