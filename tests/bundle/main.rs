//! `bundle` and `guide`. `tests/dsh` repeats the main paths against a real DSH.

#[path = "../support/mod.rs"]
mod support;

mod export;
mod guide;
mod hosts;
#[cfg(unix)]
mod profiles;
