//! `projects`: the repositories that have a record in the state folder.

use crate::base::{Error, Exit, Next, Result, Status, files, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::store::projects::{self, Project};
use crate::store::{Action, Repo};

/// List or forget the repositories that the driver and dsh-aoci know
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// List them (the default)
    List,
    /// Drop a repository's record. The repository and its index are left alone
    Unbind {
        /// A slug or a path [default: this repository]
        project: Option<String>,
    },
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    match args.action {
        None | Some(Subcommand::List) => list(ctx),
        Some(Subcommand::Unbind { project }) => unbind(ctx, project.as_deref()),
    }
}

fn list(ctx: &Context) -> Result<Report> {
    let mut all = Vec::new();
    for root in ctx.readable_roots() {
        all.extend(projects::load(&root)?);
    }
    all.extend(projects::declared(&ctx.settings));
    all.sort_by(|a, b| (a.slug(), a.root()).cmp(&(b.slug(), b.root())));
    all.dedup_by(|a, b| (a.slug(), a.root()) == (b.slug(), b.root()));
    Ok(
        Report::done(Status::Listed, text::count(all.len(), "project"))
            .lines(all.iter().map(describe))
            .field("projects", all),
    )
}

fn describe(project: &Project) -> String {
    format!(
        "{}  {}  ({})",
        project.slug(),
        project.root(),
        state(project)
    )
}

fn state(project: &Project) -> String {
    if !project.root().is_dir() {
        return "the folder is gone".to_owned();
    }
    if project.0["declared"] == true {
        return "declared in the settings file".to_owned();
    }
    let Some(time) = project.text("lastMaintainAt") else {
        return "never verified".to_owned();
    };
    let mut state = format!("maintained {time}");
    if let Some(head) = project.text("lastHead") {
        state += &format!(" at {}", text::short(head));
    }
    if !project.is_aligned() {
        state += ", drifted since";
    }
    state
}

fn unbind(ctx: &Context, name: Option<&str>) -> Result<Report> {
    let mut removed = Vec::new();
    for root in ctx.readable_roots() {
        let known = projects::load(&root)?;
        // A slug comes first, because a folder of that name may happen to lie in the working directory.
        let slug = name.filter(|name| known.iter().any(|project| project.slug() == *name));
        let repo = match name {
            None => Some(ctx.repo()?.clone()),
            Some(path) => files::real_folder(path.into())
                .or(camino::absolute_utf8(path).ok())
                .map(|root| Repo::open(root, &ctx.settings)),
        };
        let unwanted = |project: &Project| match slug {
            Some(slug) => project.slug() == slug,
            None => repo.as_ref().is_some_and(|repo| project.is_of(repo)),
        };
        if known.iter().any(unwanted) {
            removed.extend(projects::remove(&root, unwanted)?);
        }
    }
    let Some(project) = removed.first() else {
        return Err(Error::no(
            Status::NotBound,
            format!(
                "{} is not a recorded project",
                name.unwrap_or("this repository")
            ),
        )
        .next(Next::driver(["projects", "list"])));
    };
    let repo = Repo::open(project.root().to_owned(), &ctx.settings);
    ctx.history_of(&repo)
        .log_as(project.slug(), Action::Unbind, Exit::Done, "");
    Ok(Report::done(
        Status::Unbound,
        format!("unbound {}: {}", project.slug(), project.root()),
    )
    .line("Its index and its history are untouched.")
    .field("projects", &removed))
}
