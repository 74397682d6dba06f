//! What a hook says to an agent.

use crate::base::{Next, text};
use crate::brief::{Brief, Hit};
use crate::cli::spelling::Speller;
use crate::gate::Finding;
use crate::hosts::hook::{FRAME_BYTES, Reply};

const BRIEF: &str = "AOCI index: the entries that may matter for this prompt. They describe files, and are not a load of the index.";
const ENTRIES: &str =
    "AOCI index: the entry of what you opened. Its S field says what a change must respect.";
const STALE: &str = " A stale one is older than its file.";
const _: () = assert!(BRIEF.len() + STALE.len() < FRAME_BYTES && ENTRIES.len() <= BRIEF.len());

const MERGE: &str = "AOCI index: Git could not merge the index's files. The driver can, with the work of both sides.";
const FOLLOW: &str = "If your edits are final, run the command below and follow it until it says aligned. \
    Then give your answer again.";

const MOST_NAMED: usize = 12;
const MOST_NAME_BYTES: usize = 200;

pub fn text(speller: &Speller, reply: &Reply) -> String {
    match reply {
        &Reply::Start {
            with_brief,
            after_compaction,
        } => start(speller, with_brief, after_compaction),
        Reply::Brief(Brief { hits, unlisted }) => {
            let unlisted = unlisted.iter().map(|id| format!("no entry: {id}"));
            joined(entries(BRIEF, hits).into_iter().chain(unlisted))
        }
        Reply::Entries(hits) => joined(entries(ENTRIES, hits)),
        Reply::SendBack(findings, next) => {
            format!("{}\nnext: {}", send_back(findings), speller.spell(next))
        }
        Reply::FinishMerge => {
            let next = speller.spell(&Next::merge());
            format!("{MERGE}\n{FOLLOW}\nnext: {next}")
        }
    }
}

fn start(speller: &Speller, with_brief: bool, after_compaction: bool) -> String {
    let command = |words: &str| format!("`{}`", speller.spell(&Next::driver(words.split(' '))));
    let lead = match after_compaction {
        true => "Your context was compacted, so you no longer have this repository's AOCI index.",
        false => "This repository has an AOCI index, which describes each file in one line.",
    };
    let read = "read every page, and answer its challenge from the pages alone";
    let step = match (with_brief, after_compaction) {
        (true, _) => format!(
            "For the entries that a task needs, run {}, with a quoted sentence as TASK.",
            command("brief TASK")
        ),
        (false, true) => format!(
            "Before you go on, run {}, {read}.",
            command("preset overview --after-compaction")
        ),
        (false, false) => format!(
            "Before working here, run {}, {read}.",
            command("preset overview")
        ),
    };
    let (maintain, guide) = (command("preset maintain"), command("guide"));
    format!(
        "{lead}\n{step}\nWhen your edits are final, run {maintain}.\n\
         If an output's last line is `next: COMMAND`, run that. The manual is {guide}."
    )
}

fn entries(heading: &str, hits: &[Hit]) -> Vec<String> {
    let stale = Vec::from_iter(hits.iter().filter(|hit| hit.stale));
    let mut lines = vec![[heading, if stale.is_empty() { "" } else { STALE }].concat()];
    lines.extend(hits.iter().map(Hit::whole_line));
    lines.extend(stale.iter().map(|hit| format!("stale: {}", hit.path)));
    lines
}

fn send_back(findings: &[Finding]) -> String {
    let files = text::count(findings.len(), "file");
    let mut lines = vec![format!(
        "AOCI index: {files} changed in this turn, and the index does not describe that yet."
    )];
    for finding in findings.iter().take(MOST_NAMED) {
        let line = super::verdict::line(finding);
        lines.push(text::cut(&text::inert(&line), MOST_NAME_BYTES));
    }
    if let Some(more @ 1..) = findings.len().checked_sub(MOST_NAMED) {
        lines.push(format!("and {} more", text::thousands(more)));
    }
    lines.push(FOLLOW.into());
    joined(lines)
}

/// No entry and no file's name can forge a line.
fn joined(lines: impl IntoIterator<Item = String>) -> String {
    let lines = lines
        .into_iter()
        .map(|line| text::inert(&line).into_owned());
    Vec::from_iter(lines).join("\n")
}
