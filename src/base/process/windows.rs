//! Ties a child to the driver on Windows: a job each, which the system ends when the driver does.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, STILL_ACTIVE};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

/// A child's job, until it is killed or released.
pub struct Tether(Option<OwnedHandle>);

pub fn spawn(mut command: Command) -> io::Result<(Child, Tether)> {
    // SAFETY: both arguments may be null.
    let job = owned(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })
        .ok_or_else(io::Error::last_os_error)?;
    set_limits(&job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    let child = command.spawn()?;
    // SAFETY: both handles are open. This fails for a child that has already ended, which needs no job.
    unsafe {
        AssignProcessToJobObject(
            job.as_raw_handle() as HANDLE,
            child.as_raw_handle() as HANDLE,
        )
    };
    Ok((child, Tether(Some(job))))
}

impl Tether {
    /// Windows has no polite signal; closing stdin was the request.
    pub fn ask_to_end(&self) -> bool {
        false
    }

    pub fn kill(&mut self) {
        if let Some(job) = self.0.take() {
            // SAFETY: the handle is open.
            unsafe { TerminateJobObject(job.as_raw_handle() as HANDLE, 1) };
        }
    }

    pub fn release(&mut self) {
        if let Some(job) = self.0.take() {
            set_limits(&job, 0);
        }
    }
}

/// Ctrl-C ends the driver at once here, and its jobs with it.
pub fn interrupted() -> bool {
    false
}

/// Whether a process that we may query has this id.
pub fn is_alive(pid: u32) -> bool {
    // SAFETY: OpenProcess takes no pointers.
    let Some(process) = owned(unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid) })
    else {
        return false;
    };
    let mut code = 0;
    // SAFETY: the handle is open and `code` outlives the call.
    unsafe { GetExitCodeProcess(process.as_raw_handle() as HANDLE, &mut code) };
    code == STILL_ACTIVE as u32
}

fn owned(handle: HANDLE) -> Option<OwnedHandle> {
    // SAFETY: callers pass a handle that was just opened, or null.
    (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle as _) })
}

fn set_limits(job: &OwnedHandle, flags: u32) {
    // SAFETY: all zeroes is a valid value of this C struct, and it outlives the call.
    unsafe {
        let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = std::mem::zeroed();
        limits.BasicLimitInformation.LimitFlags = flags;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        SetInformationJobObject(
            job.as_raw_handle() as HANDLE,
            class,
            ptr::from_ref(&limits).cast(),
            size,
        );
    }
}
