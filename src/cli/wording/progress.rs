//! The lines of `status` about unfinished authoring. They start no aoci.

use crate::base::Result;
use crate::base::text::thousands;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::Pass;
use crate::maintain::Drafts;
use crate::maintain::claims::Board;

const BAR_WIDTH: usize = 40;

pub fn add(ctx: &Context, mut report: Report) -> Result<Report> {
    let repo = ctx.repo()?;
    let (waiting, board, pass) = (
        Drafts::load(repo)?.all().len(),
        Board::load(repo)?,
        Pass::open(repo),
    );
    report = report
        .lines((waiting > 0).then(|| format!("drafts: {} waiting", thousands(waiting))))
        .field("drafts", waiting);

    let pass = pass.map(|pass| (pass.reviewed_count, pass.remaining_object_refs.len()));
    let line = pass.map(|(done, left)| {
        format!(
            "optimization pass: open, {} reviewed, {} left",
            thousands(done),
            thousands(left)
        )
    });
    report = report.lines(line).field(
        "optimization",
        pass.map(|(done, left)| serde_json::json!({"reviewed": done, "left": left})),
    );

    let build = board.is_open.then(|| board.progress(repo)).transpose()?;
    if let Some(build) = build {
        let counts = [build.written, build.drafted, build.claimed, build.free];
        let [written, drafted, claimed, free] = counts.map(thousands);
        report = report.line(format!(
            "build: {written} written, {drafted} drafted, {claimed} claimed, {free} free"
        ));
        report = report.lines(ctx.console.is_watched().then(|| bar(counts)));
    }
    Ok(report.field("build", build))
}

/// One stretch for each count, in the order of the line above it.
fn bar(counts: [usize; 4]) -> String {
    let (total, mut sum, mut bar) = (counts.iter().sum::<usize>().max(1), 0, String::new());
    for (count, mark) in counts.into_iter().zip(['#', '+', '-', ' ']) {
        sum += count;
        bar.extend(std::iter::repeat_n(
            mark,
            sum * BAR_WIDTH / total - bar.len(),
        ));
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
