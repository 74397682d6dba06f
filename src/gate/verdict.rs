//! Runs aoci's gates and turns their reports into one verdict, with or without a filter.

use std::collections::BTreeSet;

use crate::aoci::{Assessment, Facts, Gate};
use crate::base::error::{Error, Exit, Result};
use crate::base::next::Next;
use crate::base::settings::Governance;
use crate::base::{Status, process, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::findings::{Item, Kind};
use crate::gate::touched::Touched;
use crate::gate::{blockers, clones, findings};
use crate::index::scope;
use crate::store::history;
use crate::store::history::Action;

/// Which findings fail the gate. By default, all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub only_code: bool,
    pub since: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub exit: Exit,
    pub status: Status,
    pub headline: String,
    /// What fails the gate.
    pub findings: Vec<Item>,
    /// Entries that will fail it in a clone.
    pub warnings: Vec<Item>,
    /// What the filter spared.
    pub left_out: Vec<Item>,
    /// What was left out and why, then the blocker's cause and advice.
    pub remarks: Vec<String>,
    pub next: Option<Next>,
    pub entries: Option<usize>,
}

impl Verdict {
    pub fn report(&self) -> Report {
        Report::new(self.exit, self.status, &self.headline)
            .lines(
                self.findings
                    .iter()
                    .chain(&self.warnings)
                    .map(Item::to_string),
            )
            .lines(&self.remarks)
            .next(self.next.clone())
            .field("entries", self.entries)
            .field("findings", &self.findings)
            .field("warnings", &self.warnings)
            .field("left_out", &self.left_out)
    }
}

/// Runs `gate`, or both gates under `strict`, and records the outcome.
pub fn run(ctx: &Context, gate: Gate, filter: &Filter) -> Result<Verdict> {
    let both = ctx.settings.governance == Governance::Strict;
    let gates = if both {
        vec![Gate::Verify, Gate::Check]
    } else {
        vec![gate]
    };
    let decides = gate == Gate::Verify && !filter.only_code && filter.since.is_none();
    let mut outcome = judge(ctx, &gates, filter);
    match &mut outcome {
        Ok(verdict) if verdict.exit != Exit::Done || !verdict.left_out.is_empty() => {
            history::drifted(ctx)
        }
        Ok(verdict) if decides => {
            history::aligned(ctx, verdict.entries);
            (verdict.status, verdict.headline) = (
                Status::Aligned,
                verdict.headline.replacen("passed", "aligned", 1),
            );
        }
        _ => {}
    }
    record(
        ctx,
        if gate == Gate::Verify {
            Action::Verify
        } else {
            Action::Check
        },
        &outcome,
    );
    outcome
}

pub fn record(ctx: &Context, action: Action, outcome: &Result<Verdict>) {
    match outcome {
        Ok(verdict) => history::log(ctx, action, verdict.exit, &verdict.headline),
        Err(error) => history::log(ctx, action, error.exit, &error.message),
    }
}

/// Runs `gates` side by side. All must pass. When aoci cannot tell, the error has exit code 3.
pub fn judge(ctx: &Context, gates: &[Gate], filter: &Filter) -> Result<Verdict> {
    let repo = ctx.repo()?;
    let touched = filter
        .since
        .as_deref()
        .map(|revision| Touched::since(ctx, revision))
        .transpose()?;
    let aoci = ctx.aoci()?;
    // Git is asked while aoci works, so that it adds nothing to the wait.
    let (assessments, untracked) = std::thread::scope(|scope| {
        let untracked = scope.spawn(|| clones::untracked_entries(ctx));
        (aoci.assess_all(gates), process::joined(untracked))
    });
    let assessments = assessments?;
    let mut reports = Vec::new();
    for assessment in &assessments {
        let cannot_tell = || Error {
            exit: Exit::Unusable,
            ..blockers::diagnose(ctx, &assessment.ran.complaint())
        };
        reports.push((
            assessment,
            assessment.facts.as_ref().ok_or_else(cannot_tell)?,
        ));
    }
    let (assessment, facts) = reports
        .iter()
        .find(|(assessment, _)| !assessment.passed())
        .unwrap_or(&reports[0]);

    let mut items = failures(assessment, facts);
    clones::explain_orphans(ctx, &mut items);
    for item in items
        .iter_mut()
        .filter(|item| item.kind == Kind::Missing && item.is_file())
    {
        item.note = scope::unfit(&repo.path(&item.target))
            .unwrap_or_default()
            .to_owned();
    }
    let named: BTreeSet<_> = items.iter().map(|item| item.target.as_str()).collect();
    let warnings = untracked
        .into_iter()
        .filter(|item| !named.contains(item.target.as_str()))
        .collect();

    let (database, items): (Vec<_>, _) = items
        .into_iter()
        .partition(|item| filter.only_code && item.is_database());
    let (failing, untouched): (Vec<_>, Vec<_>) = items
        .into_iter()
        .partition(|item| touched.as_ref().is_none_or(|touched| touched.covers(item)));
    let since = touched
        .as_ref()
        .map(|touched| format!("since {}", text::short(&touched.base)));
    let spared = [
        (&database, "by --only code".into()),
        (
            &untouched,
            format!("as untouched {}", since.as_deref().unwrap_or("")),
        ),
    ];
    let remarks = spared.iter().filter(|(items, _)| !items.is_empty());
    let remarks = remarks
        .map(|(items, why)| format!("left out {why}: {}", findings::tally(items)))
        .collect();

    let entries = facts
        .code_entry_count
        .map(|code| code + facts.database_entry_count.unwrap_or(0));
    let limits: Vec<_> = filter
        .only_code
        .then(|| "in code".to_owned())
        .into_iter()
        .chain(since)
        .collect();
    let proof = match entries {
        Some(entries) if limits.is_empty() => text::count(entries, "entry"),
        _ => format!("no findings {}", limits.join(" "))
            .trim_end()
            .to_owned(),
    };
    let names: Vec<_> = gates.iter().map(|gate| gate.name()).collect();
    let mut verdict = Verdict {
        exit: Exit::Done,
        status: Status::Passed,
        headline: format!("passed: {proof}, by aoci {}", names.join(" and ")),
        findings: failing,
        warnings,
        left_out: [database, untouched].concat(),
        remarks,
        next: None,
        entries,
    };
    if !verdict.findings.is_empty() {
        fail(ctx, &mut verdict, facts, filter);
    }
    Ok(verdict)
}

/// Never empty for a gate that failed.
fn failures(assessment: &Assessment, facts: &Facts) -> Vec<Item> {
    if assessment.passed() {
        return Vec::new();
    }
    let items = findings::of_facts(facts);
    if !items.is_empty() {
        return items;
    }
    let report = assessment.ran.json().unwrap_or_default();
    let codes = report["findings"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|finding| finding["code"].as_str());
    let exit = format!("exit {}", assessment.ran.code);
    let note: Vec<_> = [exit.as_str()].into_iter().chain(codes).collect();
    vec![Item::new(
        Kind::Fault,
        format!("{}_failed", assessment.gate.name()),
        note.join(", "),
    )]
}

fn fail(ctx: &Context, verdict: &mut Verdict, facts: &Facts, filter: &Filter) {
    verdict.exit = Exit::No;
    verdict.headline = format!("not aligned: {}", findings::tally(&verdict.findings));
    let mut facts = facts.clone();
    facts
        .findings
        .retain(|finding| !(filter.only_code && Kind::of(finding) == Some(Kind::Evidence)));
    // aoci's verdict stands even when looking for the way out fails.
    let blocker = blockers::find(ctx, &facts)
        .unwrap_or_else(Some)
        .or_else(|| {
            let unexplained = Error::no(Status::Blocked, "aoci failed the gate, and names no file");
            let fault = verdict.findings[0].kind == Kind::Fault;
            fault.then(|| {
                blockers::needs_person(unexplained, "read the whole report of `aoci check --json`.")
            })
        });
    match blocker {
        Some(Error {
            status,
            message,
            details,
            next,
            ..
        }) => {
            verdict.remarks.extend(
                [format!("cause: {message}")]
                    .into_iter()
                    .chain(details.into_iter().map(|line| line.text)),
            );
            (verdict.status, verdict.next) = (status, next);
        }
        None => {
            (verdict.status, verdict.next) = (Status::AuthoringRequired, Some(Next::maintain()))
        }
    }
}
