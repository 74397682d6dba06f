//! `page`: a page of the index, or of a result that was too long for one call.

use crate::aoci::overview::IndexPart;
use crate::base::{Error, Result, Status};
use crate::cli::context::Context;
use crate::cli::overflow;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::load::request::Selection;
use crate::load::{self, Load};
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
    scope: Option<IndexPart>,

    #[arg(long, hide = true, requires = "digest")]
    from_files: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let Args {
        number, from_files, ..
    } = args;
    if let Some(id) = args.result {
        let gone = format!("there is no saved result {id}; run the first command again");
        return overflow::page(ctx, Some(id), number)?.ok_or(Error::no(Status::ResultGone, gone));
    }
    // The agent may mean its load or a later paged result. A load with unread pages comes first.
    let is_meant = |load: &Load| match &args.digest {
        Some(layout_digest) => Ok(load.layout_digest() == *layout_digest),
        None if !load.unread().is_empty() => Ok(true),
        None => Ok(overflow::latest(ctx)?.is_none_or(|result| result <= load.last_page_ms)),
    };
    let reader = pages::reader(ctx);
    if let Ok(reader) = &reader
        && let Some(page) = reader.page(number, is_meant)?
    {
        return Ok(pages::page(ctx, page));
    }
    let Some(layout_digest) = &args.digest else {
        return overflow::page(ctx, None, number)?
            .ok_or_else(|| reader.err().unwrap_or_else(load::nothing_loaded));
    };
    let preset = if args.preset.as_deref() == Some("read") {
        Preset::Read
    } else {
        Preset::Overview
    };
    let selection = Selection {
        preset,
        scope: args.scope.unwrap_or_default(),
        from_files,
    };
    let aoci = (!from_files).then(|| ctx.audited()).transpose()?;
    let loaded = load::again(&reader?, aoci, selection, layout_digest, number)?;
    Ok(pages::loaded(
        ctx,
        loaded,
        selection.refetch(layout_digest, number),
    ))
}
