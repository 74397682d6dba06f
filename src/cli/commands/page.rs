//! `page`: a page of the index, or of a result that was too long for one call.

use crate::aoci::overview::Scope;
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::cli::context::Context;
use crate::cli::output::{Report, overflow};
use crate::load::begin::Source;
use crate::load::{begin as load, handover};
use crate::steps::Preset;

/// Print a page of what is being delivered
///
/// That is this agent's unfinished load of the index, else the latest thing that it was handed.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The page, counted from 1
    #[arg(value_name = "N")]
    number: usize,

    /// Page this saved result, as its `next:` line says
    #[arg(long, value_name = "ID")]
    result: Option<u64>,

    /// Fetch the index again if it was not saved, and require this digest, as the `next:` line says
    #[arg(long, value_name = "HEX", conflicts_with = "result")]
    digest: Option<String>,

    #[arg(long, hide = true, requires = "digest", value_parser = ["overview", "read"])]
    preset: Option<String>,

    #[arg(long, hide = true, requires = "digest")]
    scope: Option<Scope>,

    #[arg(long, hide = true, requires = "digest")]
    from_files: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    if let Some(id) = args.result {
        return overflow::page(ctx, Some(id), args.number)?.ok_or_else(|| {
            Error::no(
                Status::ResultGone,
                format!("there is no saved result {id}; run the first command again"),
            )
        });
    }
    match (
        handover::page(ctx, args.number, args.digest.as_deref())?,
        args.digest,
    ) {
        (Some(page), _) => Ok(page),
        (None, Some(digest)) => {
            let preset = if args.preset.as_deref() == Some("read") {
                Preset::Read
            } else {
                Preset::Overview
            };
            let source = Source {
                preset,
                scope: args.scope.unwrap_or_default(),
                from_files: args.from_files,
            };
            load::again(ctx, source, &digest, args.number)
        }
        (None, None) => match overflow::page(ctx, None, args.number)? {
            Some(page) => Ok(page),
            None => ctx.repo().and(Err(handover::nothing_loaded())),
        },
    }
}
