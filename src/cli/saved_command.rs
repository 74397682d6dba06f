//! A next step that is too long to print or to type, such as one with 700 paths, goes through a file.

use std::ffi::OsString;

use super::context::Context;
use crate::base::{Next, Program, Result, files, input};
use crate::store::{StateRoot, tmp};

const FLAG: &str = "--saved-command=";

/// A short command that does the same as `next`, if that is one of ours and can be saved.
pub fn shorten(ctx: &Context, next: &Next) -> Option<Next> {
    if next.program != Program::Driver {
        return None;
    }
    let root = ctx.state_root().ok()??;
    save(root, &ctx.slug(), next)
}

/// Saves one of our commands among the results of `slug`, and returns the command that runs it.
pub fn save(root: &StateRoot, slug: &str, next: &Next) -> Option<Next> {
    let words = serde_json::to_string(&next.words).ok()?;
    let saved = tmp::save(root, slug, "command", &words).ok()?;
    Some(Next::driver([format!(
        "{FLAG}{}",
        files::portable(&saved.body_file)
    )]))
}

/// Replaces `--saved-command=FILE` with the words in that file. They go last, because they may hold a `--`.
pub fn expand(argv: &[OsString]) -> Result<Vec<OsString>> {
    let Some(file) = argv
        .get(1)
        .and_then(|word| word.to_str()?.strip_prefix(FLAG))
    else {
        return Ok(argv.to_vec());
    };
    let saved: Vec<String> = input::parse_json(&input::read(file.into())?, file)?;
    let mut words = [&argv[..1], &argv[2..]].concat();
    words.extend(saved.into_iter().map(OsString::from));
    Ok(words)
}
