//! What `brief`, `search` and `entries` share: opening the index, and listing entries.

use super::pages;
use crate::base::Result;
use crate::brief::{Catalog, Hit};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::gate::blockers;
use crate::store::Guarded;

/// The entries, for an agent that is about to see some. It is reminded of an open challenge.
pub fn catalog<'a>(ctx: &Context, tree: &'a Guarded) -> Result<Catalog<'a>> {
    let catalog =
        Catalog::read(tree).map_err(|error| blockers::explain_conflict(&tree.repo, error))?;
    pages::mind_open_challenge(ctx);
    Ok(catalog)
}

/// Adds the entries, and a line for each that is stale.
pub fn list(report: Report, hits: &[Hit]) -> Report {
    let stale = hits.iter().filter(|hit| hit.stale);
    let stale: Vec<_> = stale.map(|hit| &hit.path).collect();
    report
        .lines(hits.iter().map(Hit::whole_line))
        .lines(stale.iter().map(|path| format!("stale: {path}")))
        .field("entries", hits)
        .field("stale", stale)
}
