//! A load from its request to its first page: the preset's calls, or the Volume files.

use super::document::Document;
use super::fetch::{Pause, fetch};
use super::handover::{self, HandedPage, Reader};
use super::paged::Load;
use super::request::{LoadRequest, Selection};
use super::saved::SavedLoads;
use super::{chain, volumes};
use crate::aoci::overview;
use crate::base::{Error, Result, Status};
use crate::gate::blockers;
use crate::steps::Audited;

/// A page, or why this call had to stop short of one.
pub type Loaded<T = HandedPage> = Result<T, Pause>;

/// Fetches the index and hands over its first page. Without `aoci` it is read from the files.
pub fn begin(reader: &Reader, aoci: Option<Audited>, request: LoadRequest) -> Result<Loaded> {
    if request.after_compaction && reader.record().was_reloading(request.selection.scope) {
        let evidence =
            "it was compacted again before the reload after the last compaction was done";
        return Err(chain::too_large(evidence));
    }
    match gather(reader, aoci, reader.saved.as_ref(), &request)? {
        Ok((load, document)) => reader
            .first_page(load, &document, request.after_compaction)
            .map(Ok),
        Err(pause) => Ok(Err(pause)),
    }
}

/// Page `number` where no call leaves anything to the next: all is fetched again, and must have `ticket`.
pub fn again(
    reader: &Reader,
    aoci: Option<Audited>,
    selection: Selection,
    ticket: &str,
    number: usize,
) -> Result<Loaded> {
    let request = LoadRequest {
        selection,
        after_compaction: false,
        fresh: false,
    };
    match gather(reader, aoci, None, &request)? {
        Ok((load, document)) if load.ticket() == ticket => {
            handover::unrecorded_page(load, &document, number).map(Ok)
        }
        Ok(_) => {
            let message = "the index, or the size of a page, changed since the last page";
            Err(Error::no(Status::IndexChanged, message).next(selection.command()))
        }
        Err(pause) => Ok(Err(pause)),
    }
}

fn gather(
    reader: &Reader,
    aoci: Option<Audited>,
    saved: Option<&SavedLoads>,
    request: &LoadRequest,
) -> Result<Loaded<(Load, Document)>> {
    let (Reader { repo, caller, .. }, selection) = (reader, request.selection);
    let (mut document, mut delivery) = (Document::default(), None);
    if let Some(mut aoci) = aoci {
        volumes::refuse_conflicts(repo, selection.scope)?;
        for step in selection.preset.steps()? {
            if step.tool != overview::TOOL {
                let reply = aoci.call(&step.tool, step.args.into())?;
                if reply.is_error {
                    return Err(blockers::diagnose(repo, &reply.text));
                }
                document.add(step.tool.trim_start_matches("aoci_"), &reply.text);
                continue;
            }
            let mut chain = match fetch(&mut aoci, saved, request)? {
                Ok(whole) => whole,
                Err(pause) => return Ok(Err(pause)),
            };
            chain.is_replayed = chain.chunks > 1 && overview::wants_whole_chain(&mut aoci.server)?;
            let body = std::mem::take(&mut chain.body);
            document.add_index(*caller, &body, Some(chain.manifest.entry_count));
            delivery = Some(chain);
        }
    } else {
        document.add_index(*caller, &volumes::read(repo, selection.scope)?, None);
    }
    Ok(Ok((
        Load::new(selection, delivery, &document, reader.size),
        document,
    )))
}
