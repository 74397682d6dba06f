//! `scope`.

use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::blockers;
use crate::index::baseline::Baseline;
use crate::index::config::CONFIG;
use crate::setup::scope as activation;

/// Take files out of the index's scope, or activate a changed scope
///
/// Where aoci wants a person's approval, this stops and prints what that person runs.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Make the scope and budget in .aoci/config.json the active ones
    Activate,
    /// Add a rule that excludes each file or folder, and activate it
    Exclude {
        /// Files or folders, from the repository's root
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<String>,

        /// Why, for the team to read in the rule
        #[arg(
            long,
            value_name = "TEXT",
            default_value = "Excluded with aoci-driver scope exclude"
        )]
        reason: String,
    },
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.require_writable("a scope change")?;
    let baseline = Baseline::load(ctx.repo()?.require_index()?)
        .map_err(|error| error.next(Next::driver(["verify"])))?;
    match args.action {
        Action::Activate if baseline.is_none() => Err(Error::no(
            Status::BaselineMissing,
            "there is no Baseline, so no scope to change",
        )
        .next(Next::driver(["verify"]))),
        Action::Activate => activate(ctx),
        Action::Exclude { paths, reason } => exclude(ctx, baseline, &paths, &reason),
    }
}

fn activate(ctx: &Context) -> Result<Report> {
    activation::activate(ctx).map_err(|error| match error.status {
        Status::MaintenanceFirst => blockers::needs_person(
            error,
            format!("take the change out of {CONFIG}, maintain, and make it again."),
        ),
        Status::AociRefused => blockers::needs_person(
            error,
            format!("mend what aoci names, or take the change out of {CONFIG}."),
        ),
        _ => error,
    })?;
    Ok(
        Report::done(Status::Activated, "the configured scope is active")
            .next(Next::driver(["verify"])),
    )
}

fn exclude(
    ctx: &Context,
    baseline: Option<Baseline>,
    paths: &[String],
    reason: &str,
) -> Result<Report> {
    let (repo, scanned, baseline) = (
        ctx.repo()?,
        baseline.is_some(),
        baseline.unwrap_or_default(),
    );
    let patterns: Vec<_> = paths
        .iter()
        .map(|path| activation::pattern_for(repo, &baseline, path))
        .collect::<Result<_>>()?;
    let mut added = Vec::new();
    // Rules that are there before the first scan need no activation.
    let outcome = activation::add_exclusions(ctx, &patterns, reason, &mut added).and_then(|()| {
        if scanned {
            activation::activate(ctx)
        } else {
            Ok(())
        }
    });
    match outcome {
        Ok(()) => Ok(Report::done(
            Status::Excluded,
            format!("excluded {}", text::count(patterns.len(), "path")),
        )
        .lines(patterns.iter().map(|pattern| format!("rule: {pattern}")))
        .field("patterns", &patterns)
        .next(if scanned {
            Next::maintain()
        } else {
            Next::driver(["init"])
        })),
        Err(error) if error.status == Status::ApprovalRequired && !added.is_empty() => {
            let error = error
                .detail("Until then no entry can be written. To withdraw the exclusion instead:");
            Err(added.iter().fold(error, |error, id| {
                error.detail(format!(
                    "  {}",
                    ctx.spell(&Next::aoci(["scope", "rule", "remove", id]))
                ))
            }))
        }
        // A rule that is not active blocks all authoring, so none is left behind.
        Err(error) => {
            for id in &added {
                ctx.aoci()?.write(&["scope", "rule", "remove", id])?.ok()?;
            }
            let next = (error.status == Status::MaintenanceFirst)
                .then(Next::maintain)
                .or(error.next.clone());
            Err(Error {
                next,
                ..error.detail("Nothing was excluded.")
            })
        }
    }
}
