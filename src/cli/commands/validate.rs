//! `validate`.

use camino::Utf8PathBuf;

use crate::base::{Result, Status, files, input, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::order;
use crate::maintain::{Against, Submission};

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
    let against = match args.order {
        None if args.no_order => Against::Nothing,
        number => number.map_or(Against::Latest, Against::Order),
    };
    let (author, file) = (ctx.author()?, &args.file);
    let (limits, text) = (
        ctx.limits()?,
        input::decode_authored(&input::read_bytes(file)?, file, ctx.settings.shell)?,
    );
    let Submission {
        order,
        accepted,
        lines,
        ..
    } = Submission::read(author, &limits, &text, input::name(file), against)?;
    let all = text::count(lines - accepted.ignored.len(), "line");
    let report = match accepted.refused.len() {
        0 if accepted.ignored.len() == lines => {
            order::refusal("refused: no line is an entry or a verdict".into(), &[])
        }
        0 => {
            let file = if file == "-" {
                "FILE".to_owned()
            } else {
                files::portable(file)
            };
            let next = order.map(|order| order.submit(&file, author.caller));
            Report::done(Status::Valid, format!("valid: {all}"))
                .field("faults", &accepted.faults)
                .next(next)
        }
        bad => order::refusal(
            format!("refused: {} of {all}", text::thousands(bad)),
            &accepted.faults,
        ),
    };
    Ok(report
        .lines(order::warnings(&accepted))
        .field("warnings", &accepted.warnings))
}
