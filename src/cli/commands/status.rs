//! `status`.

use serde_json::json;

use crate::base::{Exit, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::{progress, recorded, setup, verdict};
use crate::gate::Estimate;
use crate::index::layout::MANIFEST;
use crate::store::tmp;

/// Show aoci, the index and an estimate of its drift, without running aoci
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Exit 1 when the estimate finds drift, as a pre-commit gate
    #[arg(long)]
    exit_code: bool,
    /// Judge what is staged for the next commit, not the work tree
    #[arg(long)]
    staged: bool,
    /// Judge this commit, not the work tree [default: the one that pre-commit is about to push, else HEAD]
    ///
    /// A plain pre-push hook has to pass each commit that Git lists on its standard input.
    #[arg(long, value_name = "REV", conflicts_with = "staged")]
    rev: Option<Option<String>>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    if args.staged || args.rev.is_some() {
        let mut report = recorded::report(ctx, args.rev)?;
        report.exit = if args.exit_code {
            report.exit
        } else {
            Exit::Done
        };
        return Ok(report);
    }
    let repo = ctx.repo()?.require_checked_out()?;
    let estimate = repo.has(MANIFEST).then(|| ctx.estimate()).transpose()?;
    let findings = estimate
        .as_ref()
        .map(Estimate::findings)
        .unwrap_or_default();
    let (status, verdict, next) = match &estimate {
        None => (
            Status::NotInitialized,
            "no index: there is no aoci.txt".to_owned(),
            Some(Next::driver(["init"])),
        ),
        Some(_) if findings.is_empty() => (
            Status::NoDrift,
            "no drift seen (an estimate: verify decides)".to_owned(),
            None,
        ),
        Some(estimate) => {
            let verdict = format!(
                "drift: {} (an estimate: verify decides)",
                verdict::tally(&findings)
            );
            (Status::Drift, verdict, Some(estimate.next()))
        }
    };
    let exit = if args.exit_code && status != Status::NoDrift {
        Exit::No
    } else {
        Exit::Done
    };
    // Every next step needs aoci, so getting one comes first.
    let next = ctx.binary().err().and_then(|error| error.next).or(next);
    let mut report = Report::new(exit, status, verdict)
        .line(format!("repository: {}", repo.root))
        .field("root", &repo.root);
    report = binary(ctx, report);
    if let Some(entries) = estimate.as_ref().map(Estimate::entries) {
        report = report
            .line(format!("entries: {}", text::thousands(entries)))
            .field("entries", entries);
    }
    if let Some(hidden @ 1..) = estimate.as_ref().map(|estimate| estimate.hidden) {
        report = report.line(format!(
            "not judged: {} that a sparse checkout hides",
            text::count(hidden, "file")
        ));
    }
    let recovering = !repo.open_transactions().is_empty();
    report = heads(ctx, report)?
        .line(if recovering {
            "recovery: pending"
        } else {
            "recovery: none pending"
        })
        .field("recovery_pending", recovering);
    report = progress::add(ctx, report)?;
    let is_building = !report.fields["build"].is_null();
    let next = next.map(|next| {
        if is_building && next == Next::maintain() {
            Next::driver(["claim"])
        } else {
            next
        }
    });

    Ok(state(ctx, report)?
        .lines(findings.iter().map(verdict::line))
        .field("findings", findings)
        .next(next))
}

fn binary(ctx: &Context, report: Report) -> Report {
    match ctx.binary() {
        Ok(binary) => {
            let field = json!({"verdict": "accepted", "version": binary.version, "path": binary.path, "sha256": binary.sha256});
            report
                .line(format!("aoci: {}", setup::accepted(binary)))
                .field("aoci", field)
        }
        Err(error) => report.line(format!("aoci: unusable, {error}")).field(
            "aoci",
            json!({"verdict": error.status, "message": error.message}),
        ),
    }
}

fn heads(ctx: &Context, report: Report) -> Result<Report> {
    let (git, maintained) = (&ctx.repo()?.git, ctx.history()?.maintained_head());
    let head = git
        .as_ref()
        .map(|git| git.commit("HEAD"))
        .transpose()?
        .flatten();
    let line = match (git.as_ref().zip(head.as_deref()), maintained.as_deref()) {
        (None, _) => "none".to_owned(),
        (Some((_, head)), None) => format!("{}; no maintained HEAD is recorded", text::short(head)),
        (Some((_, head)), Some(maintained)) if head == maintained => {
            format!("{}, the maintained HEAD", text::short(head))
        }
        (Some((git, head)), Some(maintained)) => {
            let distance = git
                .commits_since(maintained)?
                .map(|commits| text::count(commits, "commit") + " after");
            let distance = distance.as_deref().unwrap_or("which does not descend from");
            format!(
                "{}, {distance} the maintained HEAD {}",
                text::short(head),
                text::short(maintained)
            )
        }
    };
    Ok(report
        .line(format!("HEAD: {line}"))
        .field("head", head)
        .field("maintained_head", maintained))
}

fn state(ctx: &Context, report: Report) -> Result<Report> {
    let (root, settings) = (ctx.state_root()?, &ctx.settings);
    let place = root.map_or("nowhere, as no folder is writable".to_owned(), |root| {
        let saved = tmp::list(&tmp::dir(root));
        let kib = saved
            .iter()
            .map(|file| file.bytes)
            .sum::<u64>()
            .div_ceil(1024);
        format!(
            "{}; {} in tmp, {kib} KiB",
            setup::state_root(root),
            text::count(saved.len(), "file")
        )
    });
    Ok(report
        .line(format!("state: {place}"))
        .line(format!(
            "governance: {}{}",
            settings.governance,
            if settings.read_only {
                ", read-only"
            } else {
                ""
            }
        ))
        .field("state_dir", root.map(|root| &root.dir)))
}
