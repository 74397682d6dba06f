//! `validate`.

use camino::Utf8PathBuf;

use crate::base::error::Result;
use crate::base::next::Next;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::maintain::reply::accept::Remark;
use crate::maintain::submission::{Against, Submission};

/// Check the reply to a work order, without saving it or starting aoci
#[derive(Debug, clap::Args)]
#[command(after_help = super::submit::REPLY_HELP)]
pub struct Args {
    /// The reply; - is standard input
    file: Utf8PathBuf,

    /// The order that it answers [default: this agent's latest]
    #[arg(long, value_name = "N")]
    order: Option<usize>,

    /// Check entry lines for any path, as when there is no order
    #[arg(long, conflicts_with = "order")]
    no_order: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let against = if args.no_order {
        Against::Nothing
    } else {
        args.order.into()
    };
    let Submission {
        order,
        accepted,
        lines,
        ..
    } = Submission::read(ctx, &args.file, against, false)?;
    let (bad, all) = (
        accepted.refused.len(),
        text::count(lines - accepted.ignored.len(), "line"),
    );
    let report = match bad {
        0 if accepted.ignored.len() == lines => {
            Report::no(Status::Refused, "refused: no line is an entry or a verdict")
        }
        0 => Report::done(Status::Valid, format!("valid: {all}")).next(order.map(|order| {
            let Next { program, words } = order.submit(ctx);
            let file = if args.file == "-" {
                "FILE".to_owned()
            } else {
                files::portable(&args.file)
            };
            Next::new(
                program,
                words
                    .into_iter()
                    .map(|word| if word == "FILE" { file.clone() } else { word }),
            )
        })),
        _ => Report::no(
            Status::Refused,
            format!("refused: {} of {all}", text::thousands(bad)),
        ),
    };
    Ok(report
        .lines(accepted.faults.iter().map(Remark::to_string))
        .lines(accepted.warnings.iter().map(Remark::as_warning))
        .field("faults", &accepted.faults)
        .field("warnings", &accepted.warnings))
}
