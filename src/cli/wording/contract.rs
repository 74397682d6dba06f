//! What an author has to know before the first entry: the rules, the limits and the form of a reply.

use crate::aoci::Contract;
use crate::cli::report::Report;
use crate::index::{Limits, Need, meta};
use crate::maintain::Briefing;
use crate::maintain::order::Worklist;

/// For an order that aoci issued no batch for, and so no contract.
const OWN_RULES: &str = "\
Write each entry from its source. The tag is one letter of A, one of B, the digit C and one letter of E, from this dictionary.
F is the file's responsibility. R lists the few files or tables to read with it, as code:PATH or database://SOURCE/SCHEMA/TABLE. \
A lists what it exposes. S holds only constraints that prevent mistakes and that F, R and A do not show.
Separate items with commas, and write - for an empty R, A or S.";

pub fn add(report: Report, briefing: &Briefing, work: &Worklist) -> Report {
    let report = match &briefing.contract {
        None => return report.lines(reply_format(work)),
        Some(Contract::Own(text)) => report
            .block(&format!("{OWN_RULES} {}", lengths(&briefing.limits)))
            .lines(meta::for_code(text)),
        Some(Contract::Served(texts)) => {
            let lead = "aoci's contract follows. The driver carries every id and hash that it names, and makes the tool calls.";
            texts
                .iter()
                .fold(report.line(lead), |report, text| report.block(text))
        }
    };
    let limit = |field, importance| briefing.limits.of(field, importance);
    let bounds = [
        by_importance("R bytes", |c| limit('R', c).bytes),
        by_importance("S characters", |c| Some(limit('S', c).characters)),
        by_importance("S bytes", |c| limit('S', c).bytes),
    ];
    let bounds: Vec<_> = bounds.into_iter().flatten().collect();
    let bounds = format!(
        "At most, by importance: {}. A Chinese character is 3 bytes.",
        bounds.join("; ")
    );
    report.line(bounds).lines(reply_format(work))
}

/// The limits that are the same at every importance. aoci's own contract has them.
fn lengths(limits: &Limits) -> String {
    let [f, r, a] = ['F', 'R', 'A'].map(|field| limits.of(field, 1));
    let [r_items, a_items] = [r, a].map(|limit| limit.items.unwrap_or_default());
    format!(
        "F has at most {} characters, R {} in {r_items} items, A {} in {a_items}.",
        f.characters, r.characters, a.characters
    )
}

/// `R bytes 152 (1-4), 272 (5-7), 422 (8)`.
fn by_importance(what: &str, limit: impl Fn(u8) -> Option<usize>) -> Option<String> {
    let limits: Vec<_> = (1..=9)
        .filter_map(|importance| Some((importance, limit(importance)?)))
        .collect();
    let bands = limits.chunk_by(|a, b| a.1 == b.1).map(|band| match band {
        [(low, most), .., (high, _)] => format!("{most} ({low}-{high})"),
        _ => format!("{} ({})", band[0].1, band[0].0),
    });
    (!limits.is_empty()).then(|| format!("{what} {}", bands.collect::<Vec<_>>().join(", ")))
}

/// The forms of line that `work` can take.
fn reply_format(work: &Worklist) -> Vec<&'static str> {
    let has = |need| work.has(need);
    let has_entries = work.entries().next().is_some();
    let forms = [
        (true, "Reply with one line for each item below:"),
        (has_entries, "  PATH[TAG]: F:… | R:… | A:… | S:…"),
        (
            has(Need::Changed) || has(Need::Review) || work.later > 0,
            "  keep PATH, if its entry is still true",
        ),
        (
            has(Need::Changed) || has(Need::Review) || has(Need::Orphan),
            "  amend PATH X:TEXT, to replace one of F, R, A and S and keep the rest",
        ),
        (
            has(Need::Orphan),
            "  remove PATH, to drop an orphan's entry",
        ),
        (
            has(Need::Observed),
            "  reviewed PATH, once you have read its change (or: reviewed all)",
        ),
    ];
    forms
        .into_iter()
        .filter_map(|(applies, form)| applies.then_some(form))
        .collect()
}
