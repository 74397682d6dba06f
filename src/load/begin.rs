//! A load from its request to its first page: the preset's calls, or the Volume files.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::aoci::overview::Scope;
use crate::aoci::{binary, overview};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::blockers;
use crate::load::chain::Chain;
use crate::load::document::Document;
use crate::load::fetch::fetch;
use crate::load::paged::Load;
use crate::load::saved::Store;
use crate::load::{chain, handover, paged, volumes};
use crate::steps;
use crate::steps::Preset;
use crate::store::tmp;

/// What is read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Source {
    pub preset: Preset,
    pub scope: Scope,
    pub from_files: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub source: Source,
    pub after_compaction: bool,
    pub fresh: bool,
}

impl Source {
    /// Adds the flags that choose this part of the index from this place.
    pub fn narrow(&self, next: Next) -> Next {
        let next = chain::scoped(next, self.scope);
        if self.from_files {
            next.word("--from-files")
        } else {
            next
        }
    }

    pub fn command(&self) -> Next {
        self.narrow(Next::driver(["preset", self.preset.name()]))
    }
}

impl Request {
    pub fn command(&self) -> Next {
        let switches = [
            ("--after-compaction", self.after_compaction),
            ("--fresh", self.fresh),
        ];
        switches
            .into_iter()
            .filter(|(_, on)| *on)
            .fold(self.source.command(), |next, (flag, _)| next.word(flag))
    }
}

/// Fetches the index and hands over its first page.
pub fn begin(ctx: &Context, mut request: Request) -> Result<Report> {
    ctx.repo()?.require_index()?;
    request.source.from_files = request.source.from_files || binary::find(&ctx.settings)?.is_none();
    let store = Store::open(ctx)?;
    if request.after_compaction
        && store
            .as_ref()
            .is_some_and(|store| store.reader().is_reloading(request.source.scope))
    {
        return Err(chain::too_large(
            ctx,
            "it was compacted again before the reload after the last compaction was done",
        ));
    }
    if let Some(root) = ctx.root()? {
        tmp::sweep_if_due(root);
    }
    match gather(ctx, store.as_ref(), &request, &request.command())? {
        ControlFlow::Break(stopped) => Ok(stopped),
        ControlFlow::Continue((document, load)) => {
            if load.is_out_of_date() {
                ctx.note("the index is out of date; where an entry and its source differ, trust the source");
            }
            handover::first_page(
                ctx,
                store.as_ref(),
                &document,
                load,
                request.after_compaction,
            )
        }
    }
}

/// Page `number` where no call leaves anything to the next: all is fetched again, and must have `digest`.
pub fn again(ctx: &Context, source: Source, digest: &str, number: usize) -> Result<Report> {
    let request = Request {
        source,
        after_compaction: false,
        fresh: false,
    };
    match gather(
        ctx,
        None,
        &request,
        &paged::refetch(&source, digest, number),
    )? {
        ControlFlow::Break(stopped) => Ok(stopped),
        ControlFlow::Continue((document, load)) if load.ticket() == digest => {
            load.unsaved_page(ctx, &document, number)
        }
        ControlFlow::Continue(_) => Err(Error::no(
            Status::IndexChanged,
            "the index, or the size of a page, changed since the last page",
        )
        .next(source.command())),
    }
}

fn gather(
    ctx: &Context,
    store: Option<&Store>,
    request: &Request,
    again: &Next,
) -> Result<ControlFlow<Report, (Document, Load)>> {
    let source = request.source;
    let mut document = Document::default();
    let mut delivery: Option<Chain> = None;
    if source.from_files {
        document.add_index(ctx, &volumes::read(ctx, source.scope)?, None);
    } else {
        volumes::refuse_conflicts(ctx, source.scope)?;
        let mut server = ctx.aoci()?.serve()?;
        for step in source.preset.steps()? {
            if step.tool == overview::TOOL {
                let whole = match fetch(ctx, &mut server, store, request, again)? {
                    ControlFlow::Break(stopped) => return Ok(ControlFlow::Break(stopped)),
                    ControlFlow::Continue(whole) => whole,
                };
                document.add_index(ctx, &whole.body, Some(whole.manifest.entry_count));
                delivery = Some(whole.outline());
                continue;
            }
            let reply = steps::call(ctx, &mut server, &step.tool, step.args.into())?;
            if reply.is_error {
                return Err(blockers::diagnose(ctx, &reply.text));
            }
            document.add(ctx, step.tool.trim_start_matches("aoci_"), &reply.text);
        }
    }
    let load = Load::new(ctx, source, &document, delivery);
    Ok(ControlFlow::Continue((document, load)))
}
