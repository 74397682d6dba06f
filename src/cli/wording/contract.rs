//! What an author has to know before the first entry: the rules, the limits and the form of a reply.

use crate::aoci::Contract;
use crate::base::Status;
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

/// The text that an order for `work` opens with.
pub fn opening(briefing: &Briefing, work: &Worklist) -> String {
    let mut report = Report::done(Status::WorkOrder, "");
    match &briefing.contract {
        None => {}
        Some(Contract::Own(header)) => {
            let rules = format!("{OWN_RULES} {}", fixed_limits(&briefing.limits));
            report = report.block(&rules).lines(meta::for_code(header));
        }
        Some(Contract::Served(texts)) => {
            let lead = "aoci's contract follows. The driver carries every id and hash that it names, and makes the tool calls.";
            report = report.line(lead);
            for text in texts {
                report = report.block(text);
            }
        }
    }
    if briefing.contract.is_some() {
        report = report.line(limits_by_importance(&briefing.limits));
    }
    report.lines(reply_forms(work)).body
}

/// The limits that are the same at every importance. aoci's own contract has them.
fn fixed_limits(limits: &Limits) -> String {
    let f = limits.of('F', 1);
    let r = limits.of('R', 1);
    let a = limits.of('A', 1);
    format!(
        "F has at most {} characters, R {} in {} items, A {} in {}.",
        f.characters,
        r.characters,
        r.items.unwrap_or_default(),
        a.characters,
        a.items.unwrap_or_default()
    )
}

fn limits_by_importance(limits: &Limits) -> String {
    let mut parts = Vec::new();
    parts.extend(bands("R bytes", |importance| {
        limits.of('R', importance).bytes
    }));
    parts.extend(bands("S characters", |importance| {
        Some(limits.of('S', importance).characters)
    }));
    parts.extend(bands("S bytes", |importance| {
        limits.of('S', importance).bytes
    }));
    format!(
        "At most, by importance: {}. A Chinese character is 3 bytes.",
        parts.join("; ")
    )
}

/// One limit for each run of importances that share it: `R bytes 152 (1-4), 272 (5-7), 422 (8)`.
///
/// `None` if no importance has this limit.
fn bands(name: &str, limit_at: impl Fn(u8) -> Option<usize>) -> Option<String> {
    let importances: Vec<u8> = (1..=9).collect();
    let mut bands = Vec::new();
    for band in importances.chunk_by(|a, b| limit_at(*a) == limit_at(*b)) {
        let lowest = band[0];
        let highest = band[band.len() - 1];
        let Some(limit) = limit_at(lowest) else {
            continue;
        };
        if lowest == highest {
            bands.push(format!("{limit} ({lowest})"));
        } else {
            bands.push(format!("{limit} ({lowest}-{highest})"));
        }
    }
    if bands.is_empty() {
        return None;
    }
    Some(format!("{name} {}", bands.join(", ")))
}

/// The forms of line that `work` can take.
fn reply_forms(work: &Worklist) -> Vec<&'static str> {
    let has_existing_entries =
        work.has(Need::Changed) || work.has(Need::Conflict) || work.has(Need::Review);
    let mut forms = vec!["Reply with one line for each item below:"];
    if work.entries().next().is_some() {
        forms.push("  PATH[TAG]: F:… | R:… | A:… | S:…");
    }
    if has_existing_entries || work.later > 0 {
        forms.push("  keep PATH, if its entry is still true");
    }
    if has_existing_entries || work.has(Need::Orphan) {
        forms.push("  amend PATH X:TEXT, to replace one of F, R, A and S and keep the rest");
    }
    if work.has(Need::Orphan) {
        forms.push("  remove PATH, to drop an orphan's entry");
    }
    if work.has(Need::Observed) {
        forms.push("  reviewed PATH, once you have read its change (or: reviewed all)");
    }
    forms
}
