//! A work order as text. What has a draft is left out, so that nothing is written twice.

use std::collections::BTreeMap;

use serde_json::json;

use crate::base::error::Result;
use crate::base::text;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::index::baseline::Baseline;
use crate::index::config::Config;
use crate::index::limits::Limits;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::contract;
use crate::maintain::order::contract::Contract;
use crate::maintain::order::saved::Order;
use crate::maintain::order::work::{Item, Need};
use crate::store::repo;

/// What an order opens with, the first time.
pub struct Briefing<'a> {
    /// `None` for an order that has no entries to write.
    pub contract: Option<Contract>,
    pub limits: &'a Limits,
}

/// The items of `order` that still need a line.
pub fn open<'a>(order: &'a Order, drafts: &Drafts) -> Vec<&'a Item> {
    order
        .work
        .items
        .iter()
        .filter(|item| drafts.answer(item).is_none())
        .collect()
}

/// `2 entries to write, 1 orphan, 1 test file to review`.
pub fn headline(items: &[&Item], later: usize) -> String {
    let count = |needs: &[Need]| {
        items
            .iter()
            .filter(|item| needs.contains(&item.need))
            .count()
    };
    let parts = [
        (count(&[Need::New, Need::Changed]), "entry", " to write"),
        (count(&[Need::Review]), "entry", " to review"),
        (count(&[Need::Orphan]), "orphan", ""),
        (count(&[Need::Observed]), "test file", " to review"),
    ];
    let parts = parts
        .iter()
        .filter(|(n, ..)| *n > 0)
        .map(|(n, noun, task)| text::count(*n, noun) + task);
    let later = (later > 0).then(|| format!("{} more later", text::thousands(later)));
    parts.chain(later).collect::<Vec<_>>().join(", ")
}

/// Adds `items` of `order`, and the command that answers it.
pub fn add(
    ctx: &Context,
    mut report: Report,
    order: &Order,
    items: &[&Item],
    briefing: Option<Briefing>,
) -> Result<Report> {
    if let Some(Briefing { contract, limits }) = briefing {
        report = contract
            .iter()
            .fold(report, |report, contract| contract.add_to(report, limits));
        report = report.lines(contract::reply_format(&order.work));
    }
    let (drafts, changes) = (Drafts::load(ctx)?, changes(ctx, items).unwrap_or_default());
    let mut items = items.to_vec();
    items.sort_by_key(|item| (!item.need.takes_entry(), item.is_table(), item.need));
    for group in items.chunk_by(|a, b| heading(a) == heading(b)) {
        report = report.lines(heading(group[0]));
        for item in group {
            report = report.lines(lines(item, changes.get(&item.path), &drafts));
        }
    }
    let fields = items.iter().map(|item| {
        let Item { path, need, lines, existing, about, .. } = item;
        json!({"path": path, "need": need, "lines": lines, "existing_entry": existing, "about": about})
    });
    let report = report
        .field("order", order.number)
        .field("items", fields.collect::<Vec<_>>());
    Ok(report
        .field("later", order.work.later)
        .next(order.submit(ctx)))
}

fn heading(item: &Item) -> Option<&'static str> {
    match item.need {
        Need::Orphan | Need::Observed => None,
        _ if item.is_table() => Some("tables:"),
        Need::New => Some("new (lines, path):"),
        Need::Changed => Some("changed:"),
        Need::Review => Some("review (lines, path):"),
    }
}

fn lines(item: &Item, change: Option<&String>, drafts: &Drafts) -> Vec<String> {
    let Item {
        path,
        about,
        existing,
        ..
    } = item;
    let mut lines = match item.need {
        Need::Orphan => vec![format!("orphan: {path}")],
        Need::Observed if item.digest.is_empty() => vec![format!("observed: {path} (deleted)")],
        Need::Observed => vec![format!("observed: {path}")],
        _ if item.is_table() => [path.clone()]
            .into_iter()
            .chain(about.iter().map(|line| format!("  {line}")))
            .collect(),
        _ => {
            let asides: String = about
                .iter()
                .chain(change)
                .map(|aside| format!(" ({aside})"))
                .collect();
            vec![format!("{} {path}{asides}", item.lines.unwrap_or(0))]
        }
    };
    lines.extend((!existing.is_empty()).then(|| format!("  {existing}")));
    if let Some(draft) = drafts
        .get(path)
        .filter(|draft| !draft.line.is_empty() && item.need.takes_entry())
    {
        let why = if draft.faults.is_empty() {
            "for an earlier version"
        } else {
            "refused"
        };
        lines.push(format!("  draft, {why}: {}", draft.line));
        lines.extend(draft.faults.iter().map(|fault| format!("    {fault}")));
    }
    lines
}

/// `+3 -1` for each changed file of which a commit holds the version that its entry describes.
fn changes(ctx: &Context, items: &[&Item]) -> Result<BTreeMap<String, String>> {
    let changed = items
        .iter()
        .filter(|item| item.need == Need::Changed && !item.is_table());
    let (mut paths, mut changes): (Vec<_>, _) = (
        changed.map(|item| item.path.as_str()).collect(),
        BTreeMap::new(),
    );
    let Some(git) = ctx.git_if_any()?.filter(|_| !paths.is_empty()) else {
        return Ok(changes);
    };
    let baseline = Baseline::load(ctx.repo()?)?.unwrap_or_default();
    let tolerant = Config::load(ctx.repo()?)?.tolerates_line_endings();
    for commit in ["HEAD".to_owned()]
        .into_iter()
        .chain(git.commits_touching(&[repo::BASELINE], 1)?)
    {
        let described = |path: &str| {
            let bytes = git.file_at(&commit, path).ok().flatten();
            bytes
                .zip(baseline.files.get(path))
                .is_some_and(|(bytes, recorded)| recorded.matches(&bytes, tolerant))
        };
        let found: Vec<_> = paths.extract_if(.., |path| described(path)).collect();
        let sizes = git.lines_changed(&commit, &found)?.into_iter();
        changes
            .extend(sizes.map(|(path, [added, removed])| (path, format!("+{added} -{removed}"))));
    }
    Ok(changes)
}
