//! The lines of `status` about unfinished authoring. They start no aoci.

use crate::base::Result;
use crate::base::text::thousands;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::{Pass, Snapshot};
use crate::maintain::claims::Board;
use crate::store::Lines;

const BAR_WIDTH: usize = 40;

pub fn add(ctx: &Context, mut report: Report) -> Result<Report> {
    let repo = ctx.repo()?;
    let lines = Lines::load(repo)?;
    let drafts = lines.open().len();
    if drafts > 0 {
        report = report.line(format!("drafts: {} waiting", thousands(drafts)));
    }

    let mut optimization = None;
    if let Some(pass) = Pass::open(repo) {
        let reviewed = pass.reviewed_count;
        let left = pass.remaining_object_refs.len();
        report = report.line(format!(
            "optimization pass: open, {} reviewed, {} left",
            thousands(reviewed),
            thousands(left)
        ));
        optimization = Some(serde_json::json!({"reviewed": reviewed, "left": left}));
    }

    let board = Board::load(repo)?;
    let mut build = None;
    if board.is_open {
        let progress = build.insert(board.progress(repo, &lines, &Snapshot::read(repo)?));
        let counts = [
            progress.written,
            progress.drafted,
            progress.claimed,
            progress.free,
        ];
        let [written, drafted, claimed, free] = counts.map(thousands);
        report = report.line(format!(
            "build: {written} written, {drafted} drafted, {claimed} claimed, {free} free"
        ));
        if ctx.console.is_watched() {
            report = report.line(bar(counts));
        }
    }
    Ok(report
        .field("drafts", drafts)
        .field("optimization", optimization)
        .field("build", build))
}

/// One stretch for each count, in the order of the line above it.
fn bar(counts: [usize; 4]) -> String {
    let total = counts.iter().sum::<usize>().max(1);
    let mut sum = 0;
    let mut bar = String::new();
    for (count, mark) in counts.into_iter().zip(['#', '+', '-', ' ']) {
        sum += count;
        let width = sum * BAR_WIDTH / total - bar.len();
        bar.extend(std::iter::repeat_n(mark, width));
    }
    format!("[{bar:BAR_WIDTH$}] {}%", counts[0] * 100 / total)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bar_has_a_stretch_for_each_state() {
        assert_eq!(
            super::bar([20, 4, 6, 10]),
            "[####################++++------          ] 50%"
        );
    }
}
