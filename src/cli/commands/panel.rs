//! `panel`.

use crate::base::{Error, Result, Status};
use crate::cli::context::Context;
use crate::cli::report::Report;

/// Start aoci's web panel and print its URL
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stop the panel instead
    #[arg(long)]
    stop: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.indexed()?;
    let aoci = ctx.aoci()?;
    let ran = aoci.run_detaching(&[
        "ui",
        if args.stop { "--stop" } else { "--detach" },
        "--json",
    ])?;
    if ran.code != 0
        && ["unknown command", "unknown flag"]
            .iter()
            .any(|words| ran.complaint().contains(words))
    {
        return Err(Error::no(
            Status::NoPanel,
            format!(
                "this aoci has no panel: {} lacks `ui --detach`",
                aoci.binary.path
            ),
        )
        .detail(
            "Every supported release has one; `aoci-driver install-aoci` installs such a release.",
        ));
    }
    let reply = ran.ok()?.json()?;
    if args.stop {
        let verdict = if reply["stopped"] == true {
            "the panel is stopped"
        } else {
            "no panel was running"
        };
        return Ok(Report::done(Status::Stopped, verdict));
    }
    let url = reply["url"]
        .as_str()
        .ok_or_else(|| Error::unusable(Status::BadReply, "aoci ui gave no URL"))?;
    let since = if reply["reused"] == true {
        "was running already"
    } else {
        "is running"
    };
    Ok(Report::done(Status::Running, format!("panel: {url}"))
        .line(format!("It {since}, as process {}. The URL holds its access token.", reply["pid"]))
        .line("A sandbox may end it with this command; then start it from your own terminal. --stop ends it.")
        .field("url", url)
        .field("pid", &reply["pid"])
        .field("reused", reply["reused"] == true))
}
