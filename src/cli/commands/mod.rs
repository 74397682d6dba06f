//! One file per command: its arguments, whose doc comments are its help, and its function.

pub mod attest;
pub mod audit;
pub mod bundle;
pub mod call;
pub mod check;
pub mod claim;
pub mod clean;
pub mod completions;
pub mod doctor;
pub mod entries;
pub mod guide;
pub mod init;
pub mod install_aoci;
pub mod mjs;
pub mod page;
pub mod panel;
pub mod preset;
pub mod projects;
pub mod query;
pub mod refresh;
pub mod runs;
pub mod scope;
pub mod search;
pub mod status;
pub mod steps;
pub mod submit;
pub mod tools;
pub mod validate;
pub mod verify;

use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Preset(preset::Args),
    Page(page::Args),
    Attest(attest::Args),
    Search(search::Args),
    Entries(entries::Args),
    Submit(submit::Args),
    Validate(validate::Args),
    Claim(claim::Args),
    Init(init::Args),
    Status(status::Args),
    Refresh(refresh::Args),
    Verify(verify::Args),
    Check(check::Args),
    Scope(scope::Args),
    Audit(audit::Args),
    Runs(runs::Args),
    Query(query::Args),
    Panel(panel::Args),
    Projects(projects::Args),
    Call(call::Args),
    Steps(steps::Args),
    Tools(tools::Args),
    Clean(clean::Args),
    Doctor(doctor::Args),
    InstallAoci(install_aoci::Args),
    Bundle(bundle::Args),
    Guide(guide::Args),
    Completions(completions::Args),
    #[command(hide = true)]
    Mjs(mjs::Args),
}

impl Command {
    pub fn run(self, ctx: &Context) -> Result<Report> {
        match self {
            Self::Preset(args) => preset::run(ctx, args),
            Self::Page(args) => page::run(ctx, args),
            Self::Attest(args) => attest::run(ctx, args),
            Self::Search(args) => search::run(ctx, args),
            Self::Entries(args) => entries::run(ctx, args),
            Self::Submit(args) => submit::run(ctx, args),
            Self::Validate(args) => validate::run(ctx, args),
            Self::Claim(args) => claim::run(ctx, args),
            Self::Init(args) => init::run(ctx, args),
            Self::Status(args) => status::run(ctx, args),
            Self::Refresh(args) => refresh::run(ctx, args),
            Self::Verify(args) => verify::run(ctx, args),
            Self::Check(args) => check::run(ctx, args),
            Self::Scope(args) => scope::run(ctx, args),
            Self::Audit(args) => audit::run(ctx, args),
            Self::Runs(args) => runs::run(ctx, args),
            Self::Query(args) => query::run(ctx, args),
            Self::Panel(args) => panel::run(ctx, args),
            Self::Projects(args) => projects::run(ctx, args),
            Self::Call(args) => call::run(ctx, args),
            Self::Steps(args) => steps::run(ctx, args),
            Self::Tools(args) => tools::run(ctx, args),
            Self::Clean(args) => clean::run(ctx, args),
            Self::Doctor(args) => doctor::run(ctx, args),
            Self::InstallAoci(args) => install_aoci::run(ctx, args),
            Self::Bundle(args) => bundle::run(ctx, args),
            Self::Guide(args) => guide::run(ctx, args),
            Self::Completions(args) => completions::run(ctx, args),
            Self::Mjs(args) => mjs::run(ctx, args),
        }
    }

    /// Whether the command's own `--format json` stands for `--json`.
    pub fn asks_for_json(&self) -> bool {
        matches!(self, Self::Verify(verify::Args { options }) | Self::Check(check::Args { options })
            if options.format == verify::Format::Json)
    }

    /// Whether a bad setting stops the command. Those that help to mend one go on.
    pub fn needs_settings(&self) -> bool {
        !matches!(
            self,
            Self::Doctor(_) | Self::Guide(_) | Self::Completions(_)
        )
    }
}
