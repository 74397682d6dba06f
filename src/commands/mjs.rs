//! `mjs`.

use crate::{
    context::Context,
    error::{Error, Result},
    output::Report,
};

/// The mjs driver's form
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_ctx: &Context, _args: Args) -> Result<Report> {
    Err(Error::usage("not_built", "this command is not built yet"))
}

/// Puts `mjs` before a command line of that form.
pub fn translate(argv: &[std::ffi::OsString]) -> Vec<std::ffi::OsString> {
    argv.to_vec()
}
