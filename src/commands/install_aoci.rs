//! `install-aoci`.

use crate::{
    context::Context,
    error::{Error, Result},
    output::Report,
};

/// Install the official aoci
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_ctx: &Context, _args: Args) -> Result<Report> {
    Err(Error::usage("not_built", "this command is not built yet"))
}
