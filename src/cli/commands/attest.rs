//! `attest`: prove a load.

use camino::Utf8PathBuf;

use crate::aoci::overview::Scope;
use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::load::answers::Assessment;
use crate::load::attest;

/// Confirm the delivery and answer its challenge
///
/// Write one line for each entry that the last page asks for: `36 src/retry.rs[CG5T]: Bounds rename
/// retries`. There is one graded attempt, and a malformed file does not spend it. --mastery and
/// --confidence are required, unless FILE is a JSON attestation that has them.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The answers, as lines or as a JSON attestation; - is standard input
    file: Utf8PathBuf,

    #[command(flatten)]
    assessment: Assessment,

    /// The body that was read, where nothing could be saved, as the `next:` line says
    #[arg(long, value_name = "HEX")]
    digest: Option<String>,

    #[arg(long, hide = true, requires = "digest")]
    scope: Option<Scope>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let unrecorded = args
        .digest
        .as_deref()
        .map(|digest| (args.scope.unwrap_or_default(), digest));
    attest::attest(ctx, &args.file, &args.assessment, unrecorded)
}
