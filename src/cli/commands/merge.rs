//! `merge`.

use crate::base::{Next, Result};
use crate::cli::authoring;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::gate;
use crate::maintain::Job;

/// Settle the index after Git has merged the sources
///
/// Run it at a merge, squash, rebase stop, cherry-pick, revert or stash pop, once the sources' conflicts are resolved
/// and added, or after a merge that was committed with one side's index. It takes over what either side wrote, kept,
/// removed or reviewed. It ends aligned and staged, or with an order for the files that neither side described as they
/// are now. Running it again is safe, and Git's --abort still works.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The commit that was merged into [default: as Git knows it]
    #[arg(requires = "theirs")]
    ours: Option<String>,
    /// The commit that was merged in
    theirs: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.require_writable("merge")?;
    let repo = ctx.indexed()?;
    let mut sides = None;
    if let Some((ours, theirs)) = args.ours.zip(args.theirs) {
        let (_, ours) = gate::resolve(repo, "OURS", &ours)?;
        let (_, theirs) = gate::resolve(repo, "THEIRS", &theirs)?;
        sides = Some([ours, theirs]);
    }
    let again = Next::merge().words(sides.iter().flatten());
    let checkout = ctx.checkout()?;
    authoring::run(ctx, checkout, Job::Merge(sides), again)
}
