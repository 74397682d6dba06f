//! Looks entries up through aoci, and reads paths as a caller types them.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::aoci::Server;
use crate::aoci::lookup::Found;
use crate::base::error::{Error, Result};
use crate::base::{Status, files};
use crate::cli::context::Context;
use crate::gate::blockers;
use crate::steps;
use crate::store::repo::Repo;

/// Calls one of the two tools that return entries.
pub fn ask(ctx: &Context, server: &mut Server, tool: &str, arguments: Value) -> Result<Found> {
    let reply = steps::call(ctx, server, tool, arguments)?;
    if reply.is_error
        && !["[bad_args]", "[path_unsafe]"]
            .iter()
            .any(|code| reply.text.starts_with(code))
    {
        return Err(blockers::diagnose(ctx, &reply.text));
    }
    Ok(Found::read(&reply.ok()?.text))
}

/// The repository path that `typed` means: from the working directory if it is there, else from the root.
pub fn repository_path(repo: &Repo, typed: &str) -> Result<String> {
    let path = Utf8PathBuf::from(
        typed
            .strip_prefix("code:")
            .unwrap_or(typed)
            .replace('\\', "/"),
    );
    // The file itself may be a link or be gone, so only its folder is resolved.
    let real = |path: &Utf8Path| match (path.parent().filter(|_| !path.is_dir()), path.file_name())
    {
        (Some(folder), Some(name)) => Some(files::real_path(folder).ok()?.join(name)),
        _ => files::real_path(path).ok(),
    };
    let here = Utf8Path::new(".").join(&path);
    let found = (path.is_absolute() || here.exists())
        .then(|| real(&here))
        .flatten();
    let inside = [found.as_deref(), Some(&path)]
        .into_iter()
        .flatten()
        .find_map(|path| path.strip_prefix(&repo.root).ok());
    let names = inside
        .unwrap_or(&path)
        .components()
        .filter(|part| *part != Utf8Component::CurDir)
        .map(|part| match part {
            Utf8Component::Normal(name) => Ok(name),
            _ => Err(Error::usage(
                Status::BadPath,
                format!("{typed} is not in the repository {}", repo.root),
            )),
        });
    Ok(names.collect::<Result<Vec<_>>>()?.join("/"))
}
