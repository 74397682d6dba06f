//! Brings rescued lines in as drafts, and takes out drafts that the index no longer needs.

use crate::base::error::Result;
use crate::base::next::Next;
use crate::base::text;
use crate::cli::context::Context;
use crate::gate::rescue;
use crate::maintain::drafts::{Draft, Drafts, UNUSED};
use crate::maintain::order::work;
use crate::maintain::order::work::{Need, Written};

/// Call it only when aoci has found the Volumes whole. Until the restore the lines are still in them.
pub fn rescued(ctx: &Context) -> Result<()> {
    let (repo, mut lines) = (ctx.repo()?, rescue::load(ctx)?);
    if lines.is_empty() {
        return Ok(());
    }
    // Of a merge's two lines for a file, the one about the present source goes in last and stays.
    lines.sort_by_key(|line| work::digest_now(repo, &line.path) == line.source_sha256);
    Drafts::change(ctx, |drafts| {
        for rescue::Rescued {
            path,
            line,
            source_sha256: digest,
        } in lines.iter().cloned()
        {
            drafts.put(Draft {
                path,
                need: Need::Changed,
                digest,
                order: 0,
                line,
                faults: Vec::new(),
            });
        }
    })?;
    rescue::forget(
        ctx,
        &lines.iter().map(|line| &line.path).collect::<Vec<_>>(),
    )?;
    settled(ctx)
}

/// Drops the drafts whose work is done, as after a repeated command or when another agent was first.
pub fn settled(ctx: &Context) -> Result<()> {
    let drafts = Drafts::load(ctx)?;
    if drafts.all().next().is_none() {
        return Ok(());
    }
    let written = Written::load(ctx.repo()?)?;
    discard(
        ctx,
        &written,
        drafts
            .all()
            .filter(|draft| written.settles(&draft.path, draft.need, &draft.digest)),
    )
}

/// Drops `drafts` once the index is aligned without them. Those of an open pass stay.
pub fn leftovers(ctx: &Context, drafts: &Drafts) -> Result<()> {
    if drafts.all().next().is_none() {
        return Ok(());
    }
    let written = Written::load(ctx.repo()?)?;
    let awaited = |draft: &Draft| {
        draft.need == Need::Review && !written.settles(&draft.path, draft.need, &draft.digest)
    };
    discard(ctx, &written, drafts.all().filter(|draft| !awaited(draft)))
}

fn discard<'a>(
    ctx: &Context,
    written: &Written,
    done: impl Iterator<Item = &'a Draft>,
) -> Result<()> {
    let done: Vec<_> = done.collect();
    let is_elsewhere = |draft: &Draft| {
        draft.line.is_empty() || written.entries.get(&draft.path) == Some(&draft.line)
    };
    let unused: Vec<_> = done.iter().filter(|draft| !is_elsewhere(draft)).collect();
    if !done.is_empty() {
        Drafts::change(ctx, |drafts| {
            unused.iter().for_each(|draft| drafts.set_aside(draft));
            done.iter().for_each(|draft| drafts.retire(draft));
        })?;
    }
    if let Some(first) = unused.first() {
        let lines = text::count(unused.len(), "line");
        let reopen = ctx.spell(&Next::driver(["preset", "optimize", "--", &first.path]));
        ctx.note(format!(
            "the index did not need {lines}, kept in {UNUSED}; to replace a current entry: {reopen}"
        ));
    }
    Ok(())
}
