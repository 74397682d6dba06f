//! A command that is run above indexed folders, as in a folder of clones or at the root of a monorepo.
//!
//! If its path arguments all lie in one of those folders, it runs on that one. Otherwise it fails for want of an index,
//! and its report lists the folders, each with the same command aimed at it.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};

use super::context::Context;
use super::report::{Form, Report};
use crate::base::{Next, Status, files, text};
use crate::index::layout::MANIFEST;
use crate::store::locate;

/// The most folders that are listed as text. The JSON form has all of them.
const MAX_LISTED: usize = 50;
/// A longer command, such as `brief` with a pasted task, is not repeated for each folder.
const MAX_REPEATED_BYTES: usize = 300;

/// The arguments of a command that name files or folders of a repository.
pub fn path_arguments(definition: &clap::Command, matches: &clap::ArgMatches) -> Vec<String> {
    if let Some((name, matches)) = matches.subcommand()
        && let Some(subcommand) = definition.find_subcommand(name)
    {
        return path_arguments(subcommand, matches);
    }
    let mut paths = Vec::new();
    for argument in definition.get_arguments() {
        let value_names = argument.get_value_names().unwrap_or_default();
        let is_path = value_names
            .iter()
            .any(|name| *name == "PATH" || *name == "OBJECT");
        if is_path && !argument.is_global_set() {
            let values = matches.get_raw(argument.get_id().as_str());
            for value in values.into_iter().flatten() {
                paths.push(value.to_string_lossy().into_owned());
            }
        }
    }
    paths
}

/// Selects the index that holds all of `paths`, unless `--repo` or the working directory selects one.
pub fn select_index(ctx: &Context, paths: &[String]) {
    if paths.is_empty() || ctx.settings.repo.is_some() || locate::index_of(".".into()).is_some() {
        return;
    }
    let roots: BTreeSet<_> = paths.iter().map(|path| index_of(path)).collect();
    if roots.len() == 1
        && let Some(Some(root)) = roots.first()
        && ctx.use_repo(root.as_str()).is_ok()
    {
        let root = files::portable(root);
        ctx.note(format!(
            "this is the index of {root}, and its paths start there"
        ));
    }
}

fn index_of(path: &str) -> Option<Utf8PathBuf> {
    locate::index_of(path.replace('\\', "/").as_str().into())
}

/// Turns a report which says that there is no index into a list of the indexed folders below. Any other report stays as it is.
pub fn name_indexes(ctx: &Context, mut report: Report, paths: &[String]) -> Report {
    // aoci's own tools answer with a tool error where there is no index.
    let may_lack_index = matches!(
        report.status,
        Status::NotInitialized | Status::NoRepository | Status::ToolError
    );
    if !may_lack_index || report.form == Form::Raw {
        return report;
    }
    let Some((top, mut indexes)) = search(ctx) else {
        return report;
    };
    let named: BTreeSet<_> = paths.iter().filter_map(|path| index_of(path)).collect();
    let is_named = !named.is_empty();
    if is_named {
        indexes = named.into_iter().collect();
    }

    // The rest of the report is about the folder that has no index, and may advise `init` too.
    report.body.clear();
    report
        .next
        .take_if(|next| next.words.first().is_some_and(|word| word == "init"));
    report.headline = format!(
        "{} has no index of its own, but there is one in {} below it",
        files::portable(&top),
        text::count(indexes.len(), "folder")
    );
    let without_index = locate::unindexed_clones_in(&top);
    if let [only] = &indexes[..]
        && (without_index.is_empty() || is_named)
    {
        report = report.line(relative(only, &top));
        report.next.get_or_insert(same_command(ctx, only, paths));
    } else {
        report = list(ctx, report, &top, &indexes, paths);
        if !without_index.is_empty() {
            let names: Vec<String> = without_index
                .iter()
                .map(|root| relative(root, &top))
                .collect();
            let names = text::some_of(&names, MAX_LISTED);
            report = report.line(format!("These repositories have no index: {names}"));
        }
    }
    let roots: Vec<_> = indexes.iter().map(|root| files::portable(root)).collect();
    report.field("indexes", roots)
}

/// The folder that was searched and the indexes below it, if there are any.
fn search(ctx: &Context) -> Option<(Utf8PathBuf, Vec<Utf8PathBuf>)> {
    let mut tops = Vec::new();
    if ctx.settings.repo.is_none() {
        tops.extend(files::real_path(".").ok());
    }
    if let Ok(repo) = ctx.repo() {
        // `status --staged` can find no index in Git while the work tree has one.
        if repo.has(MANIFEST) {
            return None;
        }
        tops.push(repo.root.clone());
    }
    tops.dedup();
    for top in tops {
        let indexes = locate::indexes_below(&top);
        if !indexes.is_empty() {
            return Some((top, indexes));
        }
    }
    None
}

/// Only the caller knows which folder is meant, so none of these commands is the `next:` line.
fn list(
    ctx: &Context,
    mut report: Report,
    top: &Utf8Path,
    indexes: &[Utf8PathBuf],
    paths: &[String],
) -> Report {
    report = report.line("Choose the folder that you mean, and run its command:");
    for root in indexes.iter().take(MAX_LISTED) {
        let name = relative(root, top);
        let command = same_command(ctx, root, paths);
        let shell = ctx.settings.shell;
        if command.words.concat().len() <= MAX_REPEATED_BYTES + root.as_str().len() {
            report = report.line(format!("  {name}: {}", ctx.spell(&command)));
        } else {
            let root = shell.quote(&files::portable(root));
            report = report.line(format!("  {name}: the same command with --repo {root}"));
        }
    }
    if indexes.len() > MAX_LISTED {
        let rest = text::count(indexes.len() - MAX_LISTED, "more folder");
        report = report.line(format!("--json lists {rest}."));
    }
    report
}

fn relative(root: &Utf8Path, top: &Utf8Path) -> String {
    files::portable(root.strip_prefix(top).unwrap_or(root))
}

/// The caller's command with `--repo ROOT`, and without those of its `paths` that lie in another index.
fn same_command(ctx: &Context, root: &Utf8Path, paths: &[String]) -> Next {
    let is_elsewhere = |word: &str| {
        paths.iter().any(|path| path == word) && index_of(word).is_some_and(|other| other != root)
    };
    let mut words: Vec<String> = Vec::new();
    let mut typed = ctx.argv.iter().skip(1).map(|word| word.to_string_lossy());
    while let Some(word) = typed.next() {
        if word == "--repo" {
            typed.next();
        } else if is_elsewhere(word.trim_start_matches("--file=")) {
            words.pop_if(|flag| flag == "--file");
        } else if !word.starts_with("--repo=") {
            words.push(word.into_owned());
        }
    }
    let mut command = Next::driver(words);
    command.insert_flags(["--repo".to_owned(), files::portable(root)]);
    command
}
