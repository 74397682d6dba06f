//! `bundle` and `guide`. `tests/dsh` repeats the main paths against a real DSH.

mod export;
mod guide;
mod hosts;
#[cfg(unix)]
mod profiles;
