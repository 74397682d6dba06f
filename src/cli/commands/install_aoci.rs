//! `install-aoci`: the official aoci, from its release, a mirror or a local archive.

use camino::Utf8PathBuf;

use crate::aoci::binary;
use crate::base::{Next, Result, Status, files};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::Config;
use crate::setup::install::release::{self, LICENCE};
use crate::setup::install::{self, Installed};

/// Install the official aoci (licence FSL-1.1-MIT) and pin its digest
///
/// The archive is checked against the release's SHA256SUMS, and only the program is taken from it. It goes
/// under DSH_HOME, and its path and digest into the settings file. A failure leaves an earlier install as
/// it was, and a cut download goes on when you run the command again. Proxy variables are honoured.
/// With AOCI_DRIVER_OFFLINE=1 only --from works.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The release to download [default: 0.1.1, or 0.2.0-rc4 in a repository whose index 0.2 made]
    #[arg(long, value_name = "V", value_parser = release::parse_version)]
    version: Option<String>,

    /// Install this zip or tar.gz, checked against the SHA256SUMS beside it
    #[arg(long, value_name = "ARCHIVE", conflicts_with_all = ["version", "mirror"])]
    from: Option<Utf8PathBuf>,

    /// Download from URL/vV/ [default: AOCI_DRIVER_MIRROR, else aoci's releases on GitHub]
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,

    /// The archive's digest, in place of the one in SHA256SUMS
    #[arg(long, value_name = "HEX", value_parser = release::parse_digest)]
    sha256: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let settings = &ctx.settings;
    let digest = args.sha256.clone();
    let is_0_2 = ctx
        .repo()
        .and_then(|repo| Config::read(repo))
        .is_ok_and(|config| config.is_from_0_2());
    let default = if is_0_2 {
        release::DEFAULT_VERSION_0_2
    } else {
        release::DEFAULT_VERSION
    };
    let wanted = args.version.as_deref().unwrap_or(default);
    let installed = match &args.from {
        Some(archive) => install::from_archive(settings, archive, digest),
        None => install::from_release(
            settings,
            ctx.caller(),
            wanted,
            args.mirror.as_deref(),
            digest,
        ),
    };
    let Installed {
        path,
        version,
        sha256,
        pinned_in,
    } = installed.map_err(|mut error| {
        if error.status == Status::DownloadCut {
            error = error
                .detail("What arrived is kept for the next try.")
                .next(args.again(wanted));
        }
        error.detail("Nothing was installed or changed.")
    })?;
    // The settings file now names the new program, but a flag or a variable outranks it.
    if let Some((named, source @ ("--aoci" | "AOCI_BIN"))) = &ctx.settings.binary
        && binary::find(&ctx.settings).ok().flatten().as_ref() != Some(&path)
    {
        ctx.note(format!(
            "{source} still names {named}; drop it to use the new aoci"
        ));
    }
    let version = version.map(|version| version.to_string());
    let path = files::portable(&path);
    let pinned_in = files::portable(&pinned_in);
    Ok(Report::done(
        Status::Installed,
        format!(
            "installed aoci {} at {path}",
            version.as_deref().unwrap_or("(no version)")
        ),
    )
    .line(format!(
        "licence: {LICENCE}, aoci's own (https://github.com/aoci-spec/aoci-code/blob/HEAD/LICENSE)"
    ))
    .line(format!("pinned: SHA-256 {sha256} in {pinned_in}"))
    .field("path", path)
    .field("version", version)
    .field("sha256", sha256)
    .field("licence", LICENCE)
    .next(Next::driver(["doctor"])))
}

impl Args {
    fn again(&self, version: &str) -> Next {
        let mut again = Next::driver(["install-aoci", "--version", version]);
        for (flag, value) in [("--mirror", &self.mirror), ("--sha256", &self.sha256)] {
            if let Some(value) = value {
                again = again.flag(flag, value);
            }
        }
        again
    }
}
