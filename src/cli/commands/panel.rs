//! `panel`: aoci's web page for the index.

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
    let action = if args.stop { "--stop" } else { "--detach" };
    let ran = aoci.run_detaching(&["ui", action, "--json"])?;
    let complaint = ran.complaint();
    let lacks_panel = complaint.contains("unknown command") || complaint.contains("unknown flag");
    if ran.code != 0 && lacks_panel {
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
        let headline = if reply["stopped"] == true {
            "the panel is stopped"
        } else {
            "no panel was running"
        };
        return Ok(Report::done(Status::Stopped, headline));
    }
    let url = reply["url"]
        .as_str()
        .ok_or_else(|| Error::unusable(Status::BadReply, "aoci ui gave no URL"))?;
    let state = if reply["reused"] == true {
        "was running already"
    } else {
        "is running"
    };
    Ok(Report::done(Status::Running, format!("panel: {url}"))
        .line(format!("It {state}, as process {}. The URL holds its access token.", reply["pid"]))
        .line("A sandbox may end it with this command; then start it from your own terminal. --stop ends it.")
        .field("url", url)
        .field("pid", &reply["pid"])
        .field("reused", reply["reused"] == true))
}
