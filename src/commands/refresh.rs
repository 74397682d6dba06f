//! `refresh`.

use crate::{
    context::Context,
    error::{Error, Result},
    output::Report,
};

/// Show what changed since the last maintained commit
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_ctx: &Context, _args: Args) -> Result<Report> {
    Err(Error::usage("not_built", "this command is not built yet"))
}
