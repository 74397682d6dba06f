//! `install-aoci`: the official aoci, from its release, a mirror or a local archive.

use camino::{Utf8Path, Utf8PathBuf};

use crate::aoci::binary;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, input};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::setup::install::folder::{Folder, Installed};
use crate::setup::install::release;
use crate::setup::install::release::{LICENCE, SUMS};

/// Install the official aoci (licence FSL-1.1-MIT) and pin its digest
///
/// The archive is checked against the release's SHA256SUMS, and only the program is taken from it. It goes
/// under DSH_HOME, and its path and digest into the settings file. A failure leaves an earlier install as
/// it was, and a cut download goes on when you run the command again. Proxy variables are honoured.
/// With AOCI_DRIVER_OFFLINE=1 only --from works.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The release to download
    #[arg(long, value_name = "V", default_value = release::DEFAULT_VERSION, value_parser = release::parse_version)]
    version: String,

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
    let installed = match &args.from {
        Some(archive) => from_archive(ctx, archive, args.sha256),
        None => from_release(ctx, &args),
    };
    let Installed {
        path,
        version,
        sha256,
        pinned_in,
    } = installed.map_err(|error| error.detail("Nothing was installed or changed."))?;
    // The settings file now names the new program, but a flag or a variable outranks it.
    if let Some((named, source @ ("--aoci" | "AOCI_BIN"))) = &ctx.settings.binary
        && binary::find(&ctx.settings).ok().flatten().as_ref() != Some(&path)
    {
        ctx.note(format!(
            "{source} still names {named}; drop it to use the new aoci"
        ));
    }
    let version = version.map(|version| version.to_string());
    let (path, pinned_in) = (files::portable(&path), files::portable(&pinned_in));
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

fn from_archive(ctx: &Context, archive: &Utf8Path, digest: Option<String>) -> Result<Installed> {
    let name = archive.file_name().filter(|_| archive.is_file());
    let name = name.ok_or_else(|| {
        Error::usage(
            Status::BadInput,
            format!("--from names {archive}, which is not a file"),
        )
    })?;
    let digest = match digest {
        Some(digest) => digest,
        None => {
            let sums = archive.with_file_name(SUMS);
            let advice = "Put the release's SHA256SUMS beside the archive, or give --sha256.";
            release::listed_digest(
                &input::read(&sums).map_err(|error| error.detail(advice))?,
                sums.as_str(),
                name,
            )?
        }
    };
    release::require_digest(archive, name, &digest)?;
    Folder::open(&ctx.settings)?.install(archive, name)
}

fn from_release(ctx: &Context, args: &Args) -> Result<Installed> {
    let name = release::asset_name(&args.version)?;
    let base = args
        .mirror
        .as_deref()
        .or(ctx.settings.env.get("AOCI_DRIVER_MIRROR"))
        .unwrap_or(release::OFFICIAL)
        .trim();
    if !base.starts_with("https://") && !base.starts_with("http://") {
        return Err(Error::usage(
            Status::BadInput,
            format!("the mirror {base} is not an http or https address"),
        )
        .detail("For a local file, give --from ARCHIVE."));
    }
    let url = format!("{}/v{}", base.trim_end_matches('/'), args.version);
    let reason = match ctx.settings.offline {
        #[cfg(feature = "download")]
        false => return download(ctx, args, &url, &name),
        #[cfg(not(feature = "download"))]
        false => "this build has no download feature",
        true => "AOCI_DRIVER_OFFLINE is set",
    };
    Err(Error::unusable(Status::Offline, format!("cannot download aoci: {reason}")).detail(format!("Save these two files in one folder, and give the archive as FILE:\n{url}/{name}\n{url}/{SUMS}")).next(Next::driver(["install-aoci", "--from", "FILE"])))
}

#[cfg(feature = "download")]
fn download(ctx: &Context, args: &Args, url: &str, name: &str) -> Result<Installed> {
    use crate::cli::output;
    use crate::setup::install::download;

    let folder = Folder::open(&ctx.settings)?;
    let client = download::Client::default();
    output::notice(
        ctx,
        &format!("downloading {url}/{name} (licence {LICENCE})"),
    );
    let digest = match &args.sha256 {
        Some(digest) => digest.clone(),
        None => {
            let sums = format!("{url}/{SUMS}");
            release::listed_digest(&client.text(&sums)?, &sums, name)?
        }
    };
    let archive = folder.download_path(name);
    if release::require_digest(&archive, name, &digest).is_err() {
        let bar = output::progress(ctx, 0, "downloading");
        client
            .complete(&format!("{url}/{name}"), &archive, &bar)
            .map_err(|error| match error.status {
                Status::DownloadCut => error
                    .detail("What arrived is kept for the next try.")
                    .next(args.again()),
                _ => error,
            })?;
        if let Err(error) = release::require_digest(&archive, name, &digest) {
            files::remove_if_present(&archive)?;
            return Err(error.detail(
                "The download was discarded. If this happens again, take another source.",
            ));
        }
    }
    folder.install(&archive, name)
}

#[cfg(feature = "download")]
impl Args {
    fn again(&self) -> Next {
        let given = [("--mirror", &self.mirror), ("--sha256", &self.sha256)];
        let given = given
            .into_iter()
            .filter_map(|(flag, value)| Some([flag, value.as_ref()?]))
            .flatten();
        Next::driver(
            ["install-aoci", "--version", &self.version]
                .into_iter()
                .chain(given),
        )
    }
}
