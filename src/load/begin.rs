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

/// Page `number`, for a sandbox where nothing can be saved. The index is fetched again, and must have `layout_digest`.
pub fn again(
    reader: &Reader,
    aoci: Option<Audited>,
    selection: Selection,
    layout_digest: &str,
    number: usize,
) -> Result<Loaded> {
    let request = LoadRequest {
        selection,
        after_compaction: false,
        fresh: false,
    };
    match gather(reader, aoci, None, &request)? {
        Ok((load, document)) if load.layout_digest() == layout_digest => {
            handover::unrecorded_page(load, &document, number).map(Ok)
        }
        Ok(_) => {
            let message = "the index, or the size of a page, changed since the last page";
            Err(Error::no(Status::IndexChanged, message).next(selection.command()))
        }
        Err(pause) => Ok(Err(pause)),
    }
}

/// Runs the preset's calls, or reads the files, and cuts the text into pages.
fn gather(
    reader: &Reader,
    aoci: Option<Audited>,
    saved: Option<&SavedLoads>,
    request: &LoadRequest,
) -> Result<Loaded<(Load, Document)>> {
    let Reader { repo, caller, .. } = reader;
    let selection = request.selection;
    let mut document = Document::default();
    let mut delivery = None;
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
    let load = Load::new(selection, delivery, &document, reader.size);
    Ok(Ok((load, document)))
}
