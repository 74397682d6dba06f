//! `bundle`.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::hosts::dsh::package;
use crate::hosts::dsh::setup::Setup;

/// Install the bundle that teaches DeepSeek Harness (DSH) agents to use this program
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Add the bundle to a DSH profile, or bring it up to date
    Install(Target),
    /// Take the bundle out of a DSH profile
    Uninstall(Target),
    /// Write the bundle's npm package to a folder
    Export {
        dir: Utf8PathBuf,
        /// Replace files in DIR that differ from the bundle's
        #[arg(long)]
        force: bool,
    },
}

#[derive(Debug, clap::Args)]
struct Target {
    /// The DSH profile [default: DSH_PROFILE, else web, or desktop if only that exists]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    match args.action {
        Action::Install(target) => Setup::new(ctx, target.profile.as_deref())?.install(),
        Action::Uninstall(target) => Setup::new(ctx, target.profile.as_deref())?.uninstall(),
        Action::Export { dir, force } => export(&dir, force),
    }
}

fn export(dir: &Utf8Path, force: bool) -> Result<Report> {
    let changed = package::compare(dir)?.changed;
    if !force && !changed.is_empty() {
        return Err(Error::usage(
            Status::WouldOverwrite,
            format!("{dir} has files of its own: {}", changed.join(", ")),
        )
        .detail("Name an empty folder, or add --force to replace them."));
    }
    package::write(dir)?;
    Ok(Report::done(
        Status::Exported,
        format!("exported {} to {dir}", package::NAME),
    )
    .field("bundle", dir))
}
