//! The files that aoci would consider: Git's, and the ignored ones that a scope rule can still bring in.

use std::collections::BTreeSet;

use crate::base::error::Result;
use crate::cli::context::Context;
use crate::index::config::Config;
use crate::index::scope::{Role, Scope};

#[derive(Debug)]
pub struct File {
    pub path: String,
    pub ignored: bool,
}

/// The files that would get an entry under `config`, in path order.
pub fn indexed(ctx: &Context, config: Config) -> Result<Vec<String>> {
    let (repo, scope) = (
        ctx.repo()?,
        Scope::new(config, ctx.binary()?.version().as_ref()),
    );
    let files = list(ctx, &scope)?
        .into_iter()
        .filter(|file| scope.role(&file.path, file.ignored) == Role::Index);
    let paths: BTreeSet<_> = files
        .map(|file| file.path)
        .filter(|path| repo.path(path).is_file())
        .collect();
    Ok(paths.into_iter().collect())
}

/// May name files that are tracked and gone.
pub fn list(ctx: &Context, scope: &Scope) -> Result<Vec<File>> {
    let repo = ctx.repo()?;
    // aoci asks Git only when the root is the top of a repository.
    let in_git = repo.path(".git").exists();
    let visible = if in_git {
        ctx.git()?.visible()?
    } else {
        BTreeSet::new()
    };
    let holds_visible = |prefix: &String| {
        visible
            .range(prefix.clone()..)
            .next()
            .is_some_and(|path| path.starts_with(prefix))
    };

    // Git would list ignored files too, but only by going through all of node_modules.
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in repo
            .path(&folder)
            .read_dir_utf8()
            .into_iter()
            .flatten()
            .flatten()
        {
            let path = format!("{folder}{}", entry.file_name());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let prefix = format!("{path}/");
                let ignored = in_git && !holds_visible(&prefix);
                let other_repository = in_git && entry.path().join(".git").exists();
                if !other_repository && !scope.closes(&path, ignored) {
                    folders.push(prefix);
                }
            } else if !visible.contains(&path) {
                files.push(File {
                    path,
                    ignored: in_git,
                });
            }
        }
    }
    files.extend(visible.into_iter().map(|path| File {
        path,
        ignored: false,
    }));
    Ok(files)
}
