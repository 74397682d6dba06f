//! `status`.

use serde_json::json;

use crate::base::error::{Exit, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::findings::Item;
use crate::gate::{estimate as drift, findings};
use crate::index::config;
use crate::maintain::progress;
use crate::setup::doctor as checkup;
use crate::store::{history, tmp};

/// Show aoci, the index and an estimate of its drift, without running aoci
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Exit 1 when the estimate finds drift, as a pre-commit gate
    #[arg(long)]
    exit_code: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = ctx.repo()?;
    let estimate = repo.has_index().then(|| drift::estimate(ctx)).transpose()?;
    let (status, verdict, next) = match &estimate {
        None => (
            Status::NotInitialized,
            "no index: there is no aoci.txt".to_owned(),
            Some(Next::driver(["init"])),
        ),
        Some(estimate) if estimate.items.is_empty() => (
            Status::NoDrift,
            "no drift seen (an estimate: verify decides)".to_owned(),
            None,
        ),
        Some(estimate) => {
            let verdict = format!(
                "drift: {} (an estimate: verify decides)",
                findings::tally(&estimate.items)
            );
            (
                Status::Drift,
                verdict,
                Some(if estimate.faults().is_empty() {
                    Next::maintain()
                } else {
                    Next::driver(["verify"])
                }),
            )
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
    if let Some(estimate) = &estimate {
        report = report
            .line(format!("entries: {}", text::thousands(estimate.entries)))
            .field("entries", estimate.entries);
    }
    let recovering = !config::open_transactions(repo).is_empty();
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
    let items = estimate.map(|estimate| estimate.items).unwrap_or_default();
    Ok(state(ctx, report)?
        .lines(items.iter().map(Item::to_string))
        .field("findings", items)
        .next(next))
}

fn binary(ctx: &Context, report: Report) -> Report {
    match ctx.binary() {
        Ok(binary) => {
            let version = binary.version().map(|version| version.to_string());
            let field = json!({"verdict": "accepted", "version": version, "path": binary.path, "sha256": binary.sha256});
            report
                .line(format!("aoci: {}", checkup::describe(binary)))
                .field("aoci", field)
        }
        Err(error) => report.line(format!("aoci: unusable, {error}")).field(
            "aoci",
            json!({"verdict": error.status, "message": error.message}),
        ),
    }
}

fn heads(ctx: &Context, report: Report) -> Result<Report> {
    let (git, maintained) = (ctx.git_if_any()?, history::maintained_head(ctx));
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
    let (root, settings) = (ctx.root()?, &ctx.settings);
    let place = root.map_or("nowhere, as no folder is writable".to_owned(), |root| {
        let saved = tmp::list(&tmp::dir(root));
        let kib = saved
            .iter()
            .map(|file| file.bytes)
            .sum::<u64>()
            .div_ceil(1024);
        format!(
            "{} ({}); {} in tmp, {kib} KiB",
            root.dir,
            root.place.describe(),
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
