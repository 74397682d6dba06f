//! Loading an index, and proving it.

mod attesting;
mod chains;
mod files;
mod loading;
mod sandboxes;

use crate::support::{Run, World};

/// An aligned index that takes several chunks and, under the limit set here, several pages.
fn large(w: &World) -> Vec<String> {
    let files = w.aligned_index(180);
    w.set_config("overview_delivery.chunk_tokens", "4000");
    w.set_env("AOCI_DRIVER_MAX_BYTES", "16000");
    w.set_env("AOCI_DRIVER_TIME_BUDGET", "0");
    files
}

fn load(w: &World, flags: &str) -> Vec<Run> {
    let pages = w.read_all(
        w.run(
            ["preset", "overview"]
                .into_iter()
                .chain(flags.split_whitespace()),
        ),
    );
    pages.last().unwrap().exits(0);
    pages
}

fn attest(w: &World, pages: &[Run]) -> Run {
    w.next(pages.last().unwrap())
        .file(crate::support::answer_challenge(pages))
        .n(90)
        .run()
}

fn overviews(w: &World) -> usize {
    w.tool_arguments("aoci_overview").len()
}
